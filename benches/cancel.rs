//! How long after a cancel the library returns, as Markdown: `cargo bench --bench cancel -- economy|loops FILE`.
//!
//! The file is read and solved once in full. Then that is done again and again, each time with a cancel at another of
//! some evenly spaced moments. A wait includes freeing what the call had built, but not an economy or a world that the
//! caller already holds.

use std::time::{Duration, Instant};

use outwit::economy::{CheckOptions, Economy, Options};
use outwit::market::loops::{self, Query};
use outwit::market::{ReadOptions, World};
use outwit::{Control, ErrorKind, Files, Result};

const MOMENTS: u32 = 20;

/// The moment at which a call returned, with an answer or for a cancel.
fn end_of<T>(result: &Result<T>) -> Instant {
    let end = Instant::now();
    if let Err(error) = result {
        assert!(error.kind() == ErrorKind::Cancelled, "{error}");
    }
    end
}

fn economy(files: &Files, control: &Control) -> Instant {
    match &Economy::read(files, &Options::default(), control) {
        Ok(economy) => end_of(&economy.check(&CheckOptions::default(), control)),
        stopped => end_of(stopped),
    }
}

fn loops(files: &Files, control: &Control) -> Instant {
    let mut options = ReadOptions::default();
    options.control = control.clone();
    match &World::read(files, &options) {
        Ok(world) => end_of(&loops::find(world, &Query::default(), control)),
        stopped => end_of(stopped),
    }
}

fn main() -> std::io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let (job, path): (fn(&Files, &Control) -> Instant, _) = match &arguments[..] {
        [job, path] if job == "economy" => (economy, path),
        [job, path] if job == "loops" => (loops, path),
        _ => {
            eprintln!("give `economy FILE` or `loops FILE`");
            return Ok(());
        }
    };
    let files = Files::default().with_bytes(path, std::fs::read(path)?);
    let start = Instant::now();
    let whole = job(&files, &Control::default()) - start;
    let wait = |moment: u32| {
        let cancel = Instant::now() + whole * moment / MOMENTS;
        job(&files, &Control::default().cancel_when(move || Instant::now() >= cancel)).saturating_duration_since(cancel)
    };
    let mut waits: Vec<Duration> = (0..MOMENTS).map(wait).collect();
    waits.sort_unstable();
    let [whole, median, longest] = [whole, waits[waits.len() / 2], waits[waits.len() - 1]].map(|it| it.as_secs_f64());
    println!("| `{}` | {path} | {whole:.2} | {median:.3} | {longest:.3} |", arguments[0]);
    Ok(())
}
