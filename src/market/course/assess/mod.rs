//! Tests teams' C files against the brief's interfaces, function by function.

mod build;
mod interface;
mod probe;

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

pub use self::interface::Part;
use self::interface::{ACHIEVEMENTS, Function, QUEUE, TRADES, WORLD};
use self::probe::Probe;
use super::compile::{self, Object};
use super::slip::{SlipCode, Slips};
use super::workshop::{self, Workshop};
use super::{ImportOptions, layout};
use crate::arena::batch;
use crate::{Control, Error, Result};

/// How each team's C files fare against the brief.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Assessment {
    /// In the order given.
    pub teams: Vec<Marks>,
}

/// How one team's C files fare.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Marks {
    /// Its folder, as given.
    pub team: String,
    /// Where in that folder the files were found, if not in the folder itself.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub found_in: String,
    /// For achievements 0, 1 and 3, whether each function that it adds keeps its promise.
    pub achievements: BTreeMap<u8, bool>,
    /// Whether the queue keeps its promises; `None` if the team has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<bool>,
    /// Why each part that fails does.
    pub findings: Vec<Finding>,
    /// What is worth mending, and fails no part.
    pub remarks: Vec<String>,
}

/// One reason for which a part fails.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// `missing`, `signature`, `wrong`, `stopped` (a crash, a hang or an exit), `untested` or `build`.
    pub code: &'static str,
    /// The part that fails; `None` if all do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    /// The function at fault, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<&'static str>,
    /// What was seen, and what the brief asks for.
    pub message: String,
}

impl Finding {
    fn about(function: &Function, code: &'static str, message: String) -> Self {
        Self { code, part: Some(function.part), function: Some(function.name), message }
    }

    fn of_build(part: Option<Part>, why: &Error) -> Self {
        Self { code: "build", part, function: None, message: why.cause().to_owned() }
    }
}

/// Compiles each team's files, **runs them**, and tests each function of achievements 0, 1 and 3 and of the queue.
///
/// The files are found and run as [`import`](super::import) does; of `options`, only the compiler and the time limit
/// count. The limit is for each function. Ensures that one team's failure does not stop the others.
///
/// # Errors
/// If a path does not exist, the compiler or `nm` is missing, or the control stops the work.
pub fn assess(folders: &[impl AsRef<Path>], options: &ImportOptions, control: &Control) -> Result<Assessment> {
    let folders: Vec<&Path> = folders.iter().map(AsRef::as_ref).collect();
    for folder in &folders {
        folder.metadata().map_err(|why| Error::io("read", folder, &why))?;
    }
    workshop::require_tools(options)?;
    Ok(Assessment { teams: batch::map(folders.len(), control, |index| marks(folders[index], options, control))? })
}

fn marks(folder: &Path, options: &ImportOptions, control: &Control) -> Result<Marks> {
    let mut marks = Marks { team: folder.display().to_string(), ..Marks::default() };
    if let Err(why) = examine(folder, options, control, &mut marks) {
        marks.findings.push(Finding::of_build(None, &why));
    }
    // Work that was cancelled is no fault of the team's.
    control.check()?;
    marks.findings.sort_by_key(|finding| finding.part);
    let passes = |part| marks.findings.iter().all(|finding| finding.part.is_some_and(|other| other != part));
    marks.achievements = ACHIEVEMENTS.into_iter().map(|number| (number, passes(Part::Achievement(number)))).collect();
    marks.queue = marks.queue.map(|_| passes(Part::Queue));
    Ok(marks)
}

/// An error fails every part.
fn examine(folder: &Path, options: &ImportOptions, control: &Control, marks: &mut Marks) -> Result<()> {
    let layout = layout::find(folder)?;
    marks.found_in.clone_from(&layout.found_in);
    marks.remarks.extend_from_slice(&layout.passed_over);
    let workshop = Workshop::open(&layout, options)?;
    marks.remarks.extend(workshop.warnings().iter().map(ToString::to_string));
    marks.queue = build::has_queue(&workshop).then_some(false);

    let mut slips = Slips::default();
    let mut objects = compile::team_files(&workshop, &mut slips)?;
    let mut spare = compile::neighbours(&workshop, &objects)?;
    spare.sort_by_key(|object| object.name() != build::QUEUE_FILE);
    compile::add_needed(&mut objects, &mut spare, &WORLD.map(|function| function.name), &mut slips);
    // The brief's own headers need a given order, and a probe tells of Honey in its own words.
    let remarks = slips.iter().filter(|slip| !matches!(slip.code, SlipCode::IncludeOrder | SlipCode::NoHoney));
    marks.remarks.extend(remarks.map(|slip| match slip.code {
        SlipCode::ExtraSource => {
            format!("{}, so the four files would not work alone in another team's project", slip.message)
        }
        SlipCode::ExtraHeader => {
            format!("{}, and would not work alone in another team's project", slip.message)
        }
        _ => slip.message.clone(),
    }));
    marks.remarks.extend(build::undeclared(&workshop, &objects)?);

    let mut world = Probe::new(&workshop, &WORLD, build::world(&workshop, &objects)?, control);
    world.test_each()?;
    marks.remarks.extend(world.remark("first-trade", &[TRADES, &["transac__in_wallet"]].concat())?);
    if let Some(stays) = world.remark("travel", &[TRADES, &["transac__next_stockex"]].concat())? {
        let needs = [TRADES, &["transac__stockex", "stockex__name"]].concat();
        if !world.convicts("unreached", &needs)? {
            marks.remarks.push(stays);
        }
    }
    marks.findings.extend(world.findings());

    if marks.queue.is_some() {
        let findings = queue_findings(&workshop, objects, spare, control, &mut marks.remarks);
        marks.findings.extend(findings.unwrap_or_else(|why| vec![Finding::of_build(Some(Part::Queue), &why)]));
    }
    Ok(())
}

fn queue_findings(
    workshop: &Workshop,
    objects: Vec<Object>,
    mut spare: Vec<Object>,
    control: &Control,
    remarks: &mut Vec<String>,
) -> Result<Vec<Finding>> {
    remarks.extend(build::choose_queue(workshop, &objects, &mut spare)?);
    let mut queue = Probe::new(workshop, &QUEUE, build::queue(workshop, objects, spare)?, control);
    queue.test_each()?;
    Ok(queue.findings())
}
