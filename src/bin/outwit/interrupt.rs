//! What Ctrl-C does: it ends every bot, puts the terminal right, and exits.
//!
//! Bots lead process groups of their own, so the terminal's signal does not reach them. Files need no care here:
//! each is written whole, or a whole line at a time.

use std::io::{self, IsTerminal, Write};

/// For a terminal that gives single keys, where Ctrl-C is a key and no signal.
pub(crate) fn as_by_ctrl_c() -> ! {
    exit_on(2)
}

/// Exits as a shell reports a process that this signal ended.
fn exit_on(signal: i32) -> ! {
    // The prompt is not to follow a progress bar on its line.
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r\n");
    }
    exit(128 + signal)
}

/// Exits at once, leaving no bot behind and the terminal as it was found.
pub(crate) fn exit(code: i32) -> ! {
    outwit::end_bots(|| {
        // It does nothing unless single keys were being read.
        let _ = crossterm::terminal::disable_raw_mode();
        std::process::exit(code)
    })
}

#[cfg(unix)]
pub(crate) fn install() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // `nohup` takes every stream off the terminal, and a hang-up must then stay ignored.
    let is_attended = io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal();
    let wanted = [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(is_attended.then_some(SIGHUP));
    // Where this fails the signals keep their usual effect, and bots see their input end.
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) {
        let _ = std::thread::Builder::new().spawn(move || signals.forever().next().map(exit_on));
    }
}

#[cfg(not(unix))]
pub(crate) fn install() {}
