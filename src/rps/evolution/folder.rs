//! An evolution kept in a folder, so that it can be killed at any moment and resumed.
//!
//! The checkpoint is the whole truth, people's games included. The other files are made from it, after it, and
//! again on resuming.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Evolution, Generation, Run, Settings};
use crate::input::{self, document};
use crate::rps::{Program, RecordedGame, Round, Variant, lock};
use crate::{Control, Error, Result, Source};

const FORMAT: u64 = 1;
const CHECKPOINT: &str = "checkpoint.json";
const BEST: &str = "best.rps";
const POPULATION: &str = "population";
/// Where each file is written before it takes its name. One fixed name, so that a kill leaves no litter for good.
const PARTIAL: &str = ".partial";

/// What to do where the folder holds a run already.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// Refuse.
    #[default]
    New,
    /// Go on with it. Where there is none yet, start one.
    Resume,
    /// Replace it.
    Overwrite,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Checkpoint {
    format: u64,
    settings: Settings,
    history: Vec<Generation>,
    population: Vec<Program>,
    /// Each game's name, and its rounds as two keys each.
    people: Vec<(String, String)>,
}

/// [`evolve`](super::evolve), writing `best.rps` and `checkpoint.json`, which holds the population, after each
/// generation, and a file for each program in `population/` after the last.
///
/// A resumed run ends with the same files as an unbroken one. It must have the settings that it started with (see
/// [`Settings::saved_in`]), but for more generations, and the same `games` or none, which stands for the same.
///
/// # Errors
/// As `evolve`; if the folder cannot be written, or is in use; if it holds a run that `start` does not allow for,
/// or that differs from the one asked for.
pub fn evolve_in(
    folder: impl AsRef<Path>,
    start: Start,
    settings: &Settings,
    games: &[RecordedGame],
    control: &Control,
) -> Result<Evolution> {
    let folder = folder.as_ref();
    let saved = if start == Start::Resume { Checkpoint::read(folder)? } else { None };
    let is_resumed = saved.is_some();
    let (mut run, people) = match saved {
        Some(saved) => saved.resume(folder, settings, games)?,
        None => (Run::new(settings, games)?, pack(games)),
    };
    fs::create_dir_all(folder).map_err(|why| Error::io("create", folder, &why))?;
    // Not every system opens a folder as a file.
    let claim = File::open(folder).ok();
    claim.iter().try_for_each(|claim| lock(claim, folder))?;
    let taken = [CHECKPOINT, BEST, POPULATION].into_iter().find(|name| folder.join(name).exists());
    if let Some(name) = taken.filter(|_| !is_resumed && start != Start::Overwrite) {
        let resume = if name == CHECKPOINT { "go on with it with --resume, " } else { "" };
        let mend = format!("{resume}replace it with --force, or choose another folder");
        return Err(Error::input(format!("{} holds a run already ({name}): {mend}", folder.display())));
    }
    let save = |run: &Run| save(folder, run, &people);
    save(&run)?;
    run.complete(control, save)?;
    Ok(run.result())
}

impl Settings {
    /// The settings of the run in a folder, if there is one.
    ///
    /// # Errors
    /// If its checkpoint is damaged, or of a newer format.
    pub fn saved_in(folder: impl AsRef<Path>) -> Result<Option<Self>> {
        Ok(Checkpoint::read(folder.as_ref())?.map(|saved| saved.settings))
    }
}

impl Checkpoint {
    fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(CHECKPOINT);
        // It is not held to the limit on users' files, since a large run may write more.
        let source = match fs::read_to_string(&path) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(None),
            text => Source::new(path.display().to_string(), text.map_err(|why| Error::io("read", &path, &why))?),
        };
        let root = document::parse(&source)?;
        input::format::require(root.open_fields()?.required("format")?, FORMAT)?;
        serde_json::from_str(source.text()).map(Some).map_err(|why| source.error(format!("damaged checkpoint: {why}")))
    }

    fn resume(self, folder: &Path, asked: &Settings, games: &[RecordedGame]) -> Result<(Run, Vec<(String, String)>)> {
        let differs = |how: &str| Error::input(format!("the run in {} {how}", folder.display()));
        if let Some((name, value)) = difference(&self.settings, asked) {
            return Err(differs(&format!("has --{name} {value}: resume it with that, or without the flag")));
        }
        if asked.generations < self.history.len() {
            return Err(differs(&format!("has {} generations already: ask for no fewer", self.history.len())));
        }
        if !games.is_empty() && pack(games) != self.people {
            return Err(differs("was started on other games: resume it without --humans, or start another"));
        }
        let damaged = || Error::input("damaged checkpoint").in_file(&folder.join(CHECKPOINT).display().to_string());
        let games: Option<Vec<_>> = self.people.iter().map(|(name, keys)| unpack(name, keys)).collect();
        let mut run = Run::new(asked, &games.ok_or_else(damaged)?)?;
        let size = if self.history.is_empty() { 0 } else { asked.population };
        if self.population.len() != size || self.population.iter().any(|program| program.check(asked.variant).is_err())
        {
            return Err(damaged());
        }
        (run.population, run.history) = (self.population, self.history);
        Ok((run, self.people))
    }
}

/// The flag and the saved value of a setting that differs, other than the number of generations.
fn difference(saved: &Settings, asked: &Settings) -> Option<(String, String)> {
    let asked = serde_json::to_value(Settings { generations: saved.generations, ..*asked }).ok()?;
    let saved = serde_json::to_value(saved).ok()?;
    let (name, value) = saved.as_object()?.iter().find(|&(name, value)| asked[name] != *value)?;
    Some((name.replace('_', "-"), value.to_string().replace('"', "")))
}

fn pack(games: &[RecordedGame]) -> Vec<(String, String)> {
    let keys =
        |game: &RecordedGame| game.rounds.iter().flat_map(|round| [round.own.key(), round.opponent.key()]).collect();
    games.iter().map(|game| (game.name.clone(), keys(game))).collect()
}

fn unpack(name: &str, keys: &str) -> Option<RecordedGame> {
    let played = |at: usize| Variant::Spock.parse_move(keys.get(at..=at)?).ok();
    let rounds = (0..keys.len()).step_by(2).map(|at| Some(Round { own: played(at)?, opponent: played(at + 1)? }));
    Some(RecordedGame::new(name, rounds.collect::<Option<_>>()?))
}

fn save(folder: &Path, run: &Run, people: &[(String, String)]) -> Result<()> {
    let (settings, history, population) = (run.settings, run.history.clone(), run.population.clone());
    let checkpoint = Checkpoint { format: FORMAT, settings, history, population, people: people.to_vec() };
    let put = |path: &Path, text: String, is_durable: bool| {
        replace(&folder.join(PARTIAL), path, &text, is_durable).map_err(|why| Error::io("write", path, &why))
    };
    let text = serde_json::to_string(&checkpoint).expect("a checkpoint has only text for keys");
    put(&folder.join(CHECKPOINT), text + "\n", true)?;
    let members = folder.join(POPULATION);
    let Some(best) = run.population.first() else {
        return clear(folder).map_err(|why| Error::io("clear", folder, &why));
    };
    put(&folder.join(BEST), best.to_string(), false)?;
    // Replacing a hundred files can take far longer than a generation, so until the end they are in the checkpoint.
    if run.history.len() < settings.generations {
        return Ok(());
    }
    fs::create_dir_all(&members).map_err(|why| Error::io("create", &members, &why))?;
    let digits = settings.population.to_string().len();
    for (program, rank) in run.population.iter().zip(1..) {
        put(&members.join(format!("{rank:0digits$}.rps")), program.to_string(), false)?;
    }
    Ok(())
}

/// Only the checkpoint waits for the disk: the rest can be made again.
fn replace(partial: &Path, path: &Path, text: &str, is_durable: bool) -> io::Result<()> {
    let mut file = File::create(partial)?;
    file.write_all(text.as_bytes())?;
    if is_durable {
        file.sync_all()?;
    }
    fs::rename(partial, path)
}

/// Removes the programs of an earlier run, and nothing else.
fn clear(folder: &Path) -> io::Result<()> {
    let is_member = |path: &std::path::PathBuf| {
        let rank = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".rps"));
        rank.is_some_and(|rank| rank.parse::<u32>().is_ok())
    };
    let listed = fs::read_dir(folder.join(POPULATION)).into_iter().flatten().flatten().map(|entry| entry.path());
    listed.filter(is_member).chain([folder.join(BEST)]).filter(|path| path.exists()).try_for_each(fs::remove_file)
}
