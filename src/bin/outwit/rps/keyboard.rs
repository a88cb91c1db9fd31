//! A person's moves: one key each on a terminal, one line each otherwise.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;
use outwit::rps::{Move, Variant};
use outwit::{Error, ErrorKind, Result};

/// While it lives, a terminal gives single keys and shows none.
pub(super) struct Keyboard {
    variant: Variant,
    is_terminal: bool,
    lines_read: usize,
}

fn unreadable(why: &io::Error) -> Error {
    Error::io("read", Path::new("standard input"), why)
}

impl Keyboard {
    pub(super) fn open(variant: Variant) -> Result<Self> {
        let keyboard = Self { variant, is_terminal: io::stdin().is_terminal(), lines_read: 0 };
        if keyboard.is_terminal {
            terminal::enable_raw_mode().map_err(|why| unreadable(&why))?;
            let keys = variant.moves().iter().map(|played| format!("{} {played}", played.key()));
            keyboard.aside(&format!("Keys: {}, q to stop.", keys.collect::<Vec<_>>().join(", ")));
        }
        Ok(keyboard)
    }

    /// What ends a line on this stream: a terminal that gives single keys does not return by itself.
    pub(super) fn line_end(&self, stream: &impl IsTerminal) -> &'static str {
        if self.is_terminal && stream.is_terminal() { "\r\n" } else { "\n" }
    }

    /// Tells the person something on standard error.
    pub(super) fn aside(&self, text: &str) {
        // Where that is closed there is nobody left to tell.
        let _ = write!(io::stderr(), "{text}{}", self.line_end(&io::stderr()));
    }

    /// The next move, or none if the person stops. Ctrl-C is an error of kind `Cancelled`.
    pub(super) fn read(&mut self) -> Result<Option<Move>> {
        if self.is_terminal { self.read_key() } else { self.read_line() }
    }

    fn read_key(&self) -> Result<Option<Move>> {
        loop {
            let Event::Key(key) = event::read().map_err(|why| unreadable(&why))? else { continue };
            match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                _ if key.kind == KeyEventKind::Release => {}
                (KeyCode::Char('c'), true) => return Err(Error::new(ErrorKind::Cancelled, "interrupted")),
                (KeyCode::Char('d'), true) | (KeyCode::Char('q' | 'Q') | KeyCode::Esc, _) => return Ok(None),
                (KeyCode::Char(letter), false) => {
                    if let Ok(played) = self.variant.parse_move(&letter.to_string()) {
                        return Ok(Some(played));
                    }
                }
                _ => {}
            }
        }
    }

    fn read_line(&mut self) -> Result<Option<Move>> {
        loop {
            let mut line = Vec::new();
            if io::stdin().lock().take(4096).read_until(b'\n', &mut line).map_err(|why| unreadable(&why))? == 0 {
                return Ok(None);
            }
            self.lines_read += 1;
            let placed =
                |error: Error| Error::input(format!("standard input, line {}: {}", self.lines_read, error.cause()));
            let line = outwit::Source::from_bytes("standard input", &line).map_err(placed)?;
            match line.text().trim().to_lowercase().as_str() {
                "" => {}
                "q" | "quit" => return Ok(None),
                text => return self.variant.parse_move(text).map(Some).map_err(placed),
            }
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // If the terminal is gone, there is nothing to put right.
        let _ = terminal::disable_raw_mode();
    }
}
