//! The hidden command `fit-reader`, which makes and tests the weights that are built into `reader`.

use std::path::PathBuf;

use clap::Args;
use outwit::rps::{self, Variant};
use outwit::{Result, write_file};

use super::contests::tell_evaluation;
use super::flags::Recordings;
use crate::flags::{Json, Threads};

#[derive(Args)]
#[command(group = clap::ArgGroup::new("job").required(true))]
pub(crate) struct FitReader {
    /// Recorded classic games to fit on
    #[arg(value_name = "GAMES.csv", required = true)]
    files: Vec<PathBuf>,
    /// Write the parameters here
    #[arg(long, value_name = "FILE", group = "job")]
    out: Option<PathBuf>,
    /// Score the fit on these games
    #[arg(long, value_name = "GAMES.csv", group = "job")]
    test: Option<PathBuf>,
    /// Score each person of the first file by a fit on all games but those of their fold
    #[arg(long, group = "job")]
    folds: Option<usize>,
    #[command(flatten)]
    recordings: Recordings,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
}

impl FitReader {
    pub(super) fn run(self) -> Result<()> {
        let read = |files: &[PathBuf]| self.recordings.read(files, Variant::Classic);
        let scores = match (self.out, self.test, self.folds) {
            (Some(out), ..) => return write_file(out, rps::fit_reader(&read(&self.files)?)),
            (_, Some(test), _) => rps::test_reader(&read(&self.files)?, &read(&[test])?),
            (.., folds) => {
                let (judged, others) = (read(&self.files[..1])?, read(&self.files[1..])?);
                rps::cross_validate_reader(&judged, &others, folds.unwrap_or(0), &self.threads.control("folds"))?
            }
        };
        self.json.show(&scores, |scores| {
            format!(
                "Whole games: {}\nFirst nine rounds: {}",
                tell_evaluation(&scores.whole),
                tell_evaluation(&scores.opening)
            )
        })
    }
}
