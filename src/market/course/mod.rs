//! Worlds as the market brief has them: the four C files `good.[ch]` and `stockex.[ch]`.
//!
//! [`import`] compiles and runs a team's files, [`mark`] does so for a class, and [`to_c`] writes them.
//! [`assess`] tests each of their functions against the brief.

mod assess;
mod compile;
mod export;
mod layout;
mod marking;
mod slip;
mod survey;
mod workshop;

use std::path::Path;
use std::time::Duration;

pub use assess::{Assessment, Finding, Marks, Part, assess};
pub use export::{CFiles, to_c};
pub use marking::{Marking, Team, mark};
pub use slip::{Slip, SlipCode};

use super::World;
use crate::{Diagnostic, Error, Result};

const FILES: [&str; 4] = ["good.h", "good.c", "stockex.h", "stockex.c"];

/// How C files are imported.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The C compiler, with any flags, split as a shell splits words; `cc` by default.
    pub compiler: String,
    /// Whether the "in" wallet is what a teddy gets. By the brief it is what a teddy gives.
    pub swap: bool,
    /// Whether every slip is an error.
    pub strict: bool,
    /// Whether [`SlipCode::OverLimits`] is an error.
    pub brief_limits: bool,
    /// How long the imported code may run; 5 s by default. Each run of the compiler has a minute more.
    pub time_limit: Duration,
}

impl Default for ImportOptions {
    fn default() -> Self {
        let time_limit = Duration::from_secs(5);
        Self { compiler: "cc".to_owned(), swap: false, strict: false, brief_limits: false, time_limit }
    }
}

/// A world read from C files.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Imported {
    /// The exchanges that can be reached, nearest first. The first good is the currency.
    pub world: World,
    /// Where the files stray from the brief, one for each code.
    pub slips: Vec<Slip>,
    /// What is no slip and is worth knowing: an encoding that was guessed, or which of several versions was read.
    pub notes: Vec<Diagnostic>,
}

/// Compiles the C files of `folder`, **runs them**, and returns the world that they describe.
///
/// The four files are in the folder, its `src/`, its `latest/` or else its highest `achievN/`, or so a level down.
///
/// The code runs in a child process, in a temporary folder, with limits on time, memory and output. That guards
/// against mistakes, not malice: it has the caller's rights. Requires a Unix system with a C compiler and `nm`.
///
/// # Errors
/// If a file or the compiler is missing; if the code does not compile, crashes or hangs; or on a slip that the
/// options do not forgive.
pub fn import(folder: impl AsRef<Path>, options: &ImportOptions) -> Result<Imported> {
    let folder = folder.as_ref();
    let mut slips = slip::Slips::default();
    let mut notes = Vec::new();
    let world =
        examine(folder, options, &mut slips, &mut notes).map_err(|why| why.in_file(&folder.display().to_string()))?;
    Ok(Imported { world, slips: slips.into_list(), notes })
}

/// Notes the slips as it goes, so that those found before a failure are known too.
fn examine(
    folder: &Path,
    options: &ImportOptions,
    slips: &mut slip::Slips,
    notes: &mut Vec<Diagnostic>,
) -> Result<World> {
    let layout = layout::find(folder)?;
    if !matches!(&*layout.found_in, "" | "src" | "latest" | "latest/src") {
        notes.push(Diagnostic::note("found-in", format!("the files are those of {}/", layout.found_in)));
    }
    notes.extend(layout.passed_over.iter().map(|remark| Diagnostic::note("passed-over", remark)));
    let workshop = workshop::Workshop::open(&layout, options)?;
    notes.extend(workshop.warnings());
    compile::build(&workshop, slips)?;
    let world = survey::world(&workshop, marking::team_name(folder), options.swap, slips)?;
    let is_refused = |slip: &&Slip| options.strict || options.brief_limits && slip.code == SlipCode::OverLimits;
    let refused: Vec<_> = slips.iter().filter(is_refused).map(Slip::to_string).collect();
    if refused.is_empty() {
        return Ok(world);
    }
    Err(Error::input(format!("these files stray from the brief:\n  {}", refused.join("\n  "))))
}

/// Says which of the brief's limits a world passes, if any.
fn over_limits(world: &World) -> Option<String> {
    let trades = world.exchanges().iter().map(|exchange| exchange.trades.len()).max().unwrap_or(0);
    let sizes = [
        (world.goods().len(), 20, "goods"),
        (world.exchanges().len(), 100, "exchanges"),
        (trades, 100, "trades at one exchange"),
    ];
    let (count, most, what) = sizes.into_iter().find(|(count, most, _)| count > most)?;
    Some(format!("there are {count} {what}, and the brief's limit is {most}"))
}
