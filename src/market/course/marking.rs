//! A whole class at once.

use std::collections::HashSet;
use std::path::Path;

use serde::Serialize;

use super::slip::{Slip, Slips};
use super::{ImportOptions, examine};
use crate::market::Format;
use crate::{Control, Diagnostic, Error, Result, write_file};

/// What became of each team's files.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Marking {
    /// In the order given.
    pub teams: Vec<Team>,
}

/// What became of one team's files: it has either a `file` and sizes, or an `error`.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Team {
    /// The name of its folder, numbered if another has the same.
    pub team: String,
    /// The folder, as given.
    pub folder: String,
    /// The world written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// How many goods the world has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goods: Option<usize>,
    /// How many exchanges.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exchanges: Option<usize>,
    /// How many trades.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trades: Option<usize>,
    /// The slips found, up to any failure.
    pub slips: Vec<Slip>,
    /// As [`Imported::notes`](super::Imported::notes).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Diagnostic>,
    /// Why there is no world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// [Imports](super::import) each folder, which **runs its code**, and writes `TEAM.toml` in `output`.
///
/// Ensures that one team's failure does not stop the others.
///
/// # Errors
/// If `output` cannot be made or written to, or the control stops the work.
pub fn mark(
    folders: &[impl AsRef<Path>],
    output: &Path,
    options: &ImportOptions,
    control: &Control,
) -> Result<Marking> {
    std::fs::create_dir_all(output).map_err(|why| Error::io("make", output, &why))?;
    let (mut taken, mut teams) = (HashSet::new(), Vec::new());
    for folder in folders.iter().map(AsRef::as_ref) {
        control.check()?;
        let mut team = Team { team: team_name(folder), folder: folder.display().to_string(), ..Team::default() };
        while !taken.insert(team.team.to_lowercase()) {
            team.team = format!("{}-{}", team.team, teams.len() + 1);
        }
        let mut slips = Slips::default();
        match examine(folder, options, &mut slips, &mut team.notes) {
            Ok(world) => {
                let file = output.join(format!("{}.toml", team.team));
                write_file(&file, world.to_text(Format::Toml))?;
                team.file = Some(file.display().to_string());
                (team.goods, team.exchanges) = (Some(world.goods().len()), Some(world.exchanges().len()));
                team.trades = Some(world.trades().count());
            }
            Err(why) => team.error = Some(why.cause().to_owned()),
        }
        teams.push(Team { slips: slips.into_list(), ..team });
        control.report(teams.len() as u64, folders.len() as u64);
    }
    Ok(Marking { teams })
}

/// The last part of the path that is not one which every team has.
pub(super) fn team_name(folder: &Path) -> String {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let mut parts = folder.ancestors().filter_map(Path::file_name).map(|part| part.to_string_lossy());
    let name = parts.find(|part| !matches!(part.trim(), "src" | "latest" | ""));
    name.map_or("team".to_owned(), Into::into)
}
