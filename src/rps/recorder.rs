//! A recording that grows as a game is played.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use super::{RecordedGame, Round, lock};
use crate::{Error, Result, Source};

const HEADER: &str = "game,round,move,opponent_move";

fn line(game: u64, number: u64, round: Round) -> String {
    format!("{game},{number},{round}\n")
}

/// The file that recording these games, one after another, would give.
pub(crate) fn recording_of(games: &[RecordedGame]) -> String {
    let mut text = format!("{HEADER}\n");
    for (game, RecordedGame { rounds, .. }) in (1..).zip(games) {
        text.extend((1..).zip(rounds).map(|(number, &round)| line(game, number, round)));
    }
    text
}

/// Appends one game to a CSV file, a whole line at a time, so that the file is sound whenever the program stops.
#[derive(Debug)]
pub struct Recorder {
    file: File,
    path: PathBuf,
    game: u64,
    rounds: u64,
}

impl Recorder {
    /// Creates the file, or opens one that has the columns `game,round,move,opponent_move`. The new game is
    /// numbered after those in it.
    ///
    /// # Errors
    /// If the file cannot be written, is being recorded to already, or holds anything else. It is then unchanged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let failed = |why| Error::io("write", path, &why);
        let file = File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
        lock(&file, path)?;
        let mut bytes = Vec::new();
        // A device has no length, and may have no end. A file over the limit is refused from one byte more.
        let length = file.metadata().map_err(failed)?.len().min((64 << 20) + 1);
        (&file).take(length).read_to_end(&mut bytes).map_err(failed)?;
        let source = Source::from_bytes(path.display().to_string(), &bytes)?;
        let mut lines = source.text().lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let header = lines.next();
        if header.is_some_and(|header| !header.eq_ignore_ascii_case(HEADER)) || bytes.contains(&0) {
            let cause = format!("rounds can only be added to a UTF-8 file that starts with {HEADER}");
            return Err(source.error(format!("{cause}: record to a new file")));
        }
        let numbers = lines.filter_map(|line| line.split(',').next()?.trim_matches([' ', '"']).parse::<u64>().ok());
        let game = numbers.max().map_or(1, |last| last.wrapping_add(1));
        let mut recorder = Self { file, path: path.to_owned(), game, rounds: 0 };
        if bytes.last().is_some_and(|&last| last != b'\n') {
            recorder.append("\n")?;
        }
        if header.is_none() {
            recorder.append(&format!("{HEADER}\n"))?;
        }
        Ok(recorder)
    }

    /// The number of the game being recorded.
    #[must_use]
    pub fn game(&self) -> u64 {
        self.game
    }

    /// Appends a round, in which `own` is the person's move.
    ///
    /// # Errors
    /// If it cannot be written; the file then ends with its last whole line.
    pub fn record(&mut self, round: Round) -> Result<()> {
        self.append(&line(self.game, self.rounds + 1, round))?;
        self.rounds += 1;
        Ok(())
    }

    fn append(&mut self, line: &str) -> Result<()> {
        let failed = |why| Error::io("write", &self.path, &why);
        let length = self.file.metadata().map_err(failed)?.len();
        self.file.write_all(line.as_bytes()).map_err(|why| {
            // A full disk may have taken part of the line.
            let _ = self.file.set_len(length);
            failed(why)
        })
    }
}
