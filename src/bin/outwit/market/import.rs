//! `market import`: worlds from the course's C files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use outwit::market::Format;
use outwit::market::course::{self, ImportOptions, Marking};
use outwit::{Control, Error, Result};

use super::convert;
use crate::flags::{Json, seconds};
use crate::output::{self, counted};

#[derive(Args)]
pub(crate) struct Import {
    /// Folder with good.[ch] and stockex.[ch], in it or in its src/, latest/ or achievN/, or so a level down
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// File to write; its ending (.toml, .json, .csv) gives the format [default: TOML on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// For a class: write a world for each DIR in this folder, go on past failures, and show a row a team
    #[arg(long, value_name = "FOLDER", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// Read the "in" wallet as what a teddy gets, and "out" as what it gives
    #[arg(long)]
    swap: bool,
    #[command(flatten)]
    rigour: Rigour,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    json: Json,
}

#[derive(Args)]
pub(super) struct Running {
    /// How long each run of the C code may take [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl Running {
    /// The options with this time limit, and the compiler that `CC` names.
    pub(super) fn options(&self) -> ImportOptions {
        let mut options = ImportOptions::default();
        options.time_limit = self.time_limit.unwrap_or(options.time_limit);
        options.compiler = std::env::var("CC").ok().filter(|name| !name.trim().is_empty()).unwrap_or(options.compiler);
        options
    }
}

#[derive(Args)]
struct Rigour {
    /// Forgive no slip in what the world needs (`market mark` tests every function)
    #[arg(long)]
    strict: bool,
    /// Refuse more than the brief's 20 goods, 100 exchanges and 100 trades at each
    #[arg(long)]
    brief_limits: bool,
}

impl Import {
    pub(super) fn run(self) -> Result<()> {
        let mut options = self.running.options();
        options.swap = self.swap;
        options.strict = self.rigour.strict;
        options.brief_limits = self.rigour.brief_limits;
        match (&self.out_dir, &self.folders[..]) {
            (Some(output), folders) => {
                let marking =
                    course::mark(folders, output, &options, &output::with_progress(Control::default(), "teams"))?;
                for team in &marking.teams {
                    team.notes.iter().for_each(|note| output::note(format!("{}: {note}", team.folder)));
                }
                self.json.show(&marking, table)?;
                let failures = marking.teams.iter().filter_map(|team| Some((&team.folder, team.error.as_ref()?)));
                match failures.inspect(|(folder, why)| output::error(format!("{folder}: {why}"))).count() {
                    0 => Ok(()),
                    failed => Err(Error::input(format!("no world for {}", counted(failed, "team")))),
                }
            }
            (None, [folder]) => {
                self.output
                    .iter()
                    .filter(|path| *path != Path::new("-"))
                    .try_for_each(|path| Format::of(path).map(drop))?;
                let imported = course::import(folder, &options)?;
                imported.notes.iter().for_each(output::diagnostic);
                imported.slips.iter().for_each(output::warning);
                convert::write(&imported.world, self.output.as_deref(), false, &self.json)
            }
            (None, _) => Err(Error::input("several folders make several worlds: add --out-dir FOLDER")),
        }
    }
}

fn table(marking: &Marking) -> String {
    let rows = marking.teams.iter().map(|team| {
        let sizes = [team.goods, team.exchanges, team.trades].map(|size| size.map_or(String::new(), output::grouped));
        let slips: Vec<_> = team.slips.iter().map(|slip| slip.code.to_string()).collect();
        let result = if team.error.is_some() { "failed" } else { "imported" };
        [&[team.team.clone(), result.to_owned()][..], &sizes, &[slips.join(" ")]].concat()
    });
    let imported = marking.teams.iter().filter(|team| team.error.is_none()).count();
    let table = output::table(&["team", "result", ">goods", ">exchanges", ">trades", "slips"], rows);
    format!("Imported {imported} of {}.\n\n{table}", counted(marking.teams.len(), "team"))
}
