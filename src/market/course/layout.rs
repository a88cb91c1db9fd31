//! Where a team's four files are, in the folder that was handed in.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use super::FILES;
use crate::input::names;
use crate::{Error, Result};

pub(super) struct Layout {
    /// The folder given or, if the project is a level down, the project's.
    pub(super) project: PathBuf,
    /// From there to the four files.
    pub(super) place: PathBuf,
    /// From the folder given to the four files.
    pub(super) found_in: String,
    /// Each other version that the team may have meant, and why it is not the one.
    pub(super) passed_over: Vec<String>,
}

/// Where the files may be, outside the folders of versions.
const UNVERSIONED: [&str; 2] = ["", "src"];

/// Looks in the folder and then, if it has no project, in each folder within it.
pub(super) fn find(folder: &Path) -> Result<Layout> {
    let folder = folder.canonicalize().map_err(|why| Error::input(format!("cannot read this folder: {why}")))?;
    if !folder.is_dir() {
        return Err(Error::input("this is a file: give the folder that holds good.[ch] and stockex.[ch]"));
    }
    let shown = |path: &Path| {
        let parts: Vec<_> =
            path.strip_prefix(&folder).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
        parts.join("/")
    };
    let layout_of = |project: &PathBuf| {
        let place = places(project).into_iter().find(|place| missing(&project.join(place)).is_empty())?;
        let told = |place: &Path| match shown(&project.join(place)) {
            place if place.is_empty() => "the folder itself".to_owned(),
            place => format!("{place}/"),
        };
        let passed_over = passed_over(project, &place, told);
        Some(Layout { found_in: shown(&project.join(&place)), project: project.clone(), place, passed_over })
    };
    if let Some(layout) = layout_of(&folder) {
        return Ok(layout);
    }
    let inner: Vec<_> = subfolders(&folder).iter().map(|name| folder.join(name)).collect();
    let mut layouts: Vec<_> = inner.iter().filter_map(layout_of).collect();
    if layouts.len() > 1 {
        let projects = names::listed(layouts.iter().map(|layout| shown(&layout.project)));
        return Err(Error::input(format!("this folder holds several projects ({projects}): name each of them")));
    }
    layouts.pop().ok_or_else(|| {
        let projects = std::iter::once(&folder).chain(&inner);
        let tried = projects.flat_map(|project| places(project).into_iter().map(|place| project.join(place)));
        let nearest = tried.min_by_key(|place| missing(place).len()).unwrap_or_else(|| folder.clone());
        let place = match shown(&nearest) {
            place if place.is_empty() => "this folder or in its src/, latest/ or achievN/".to_owned(),
            place => format!("{place}/"),
        };
        Error::input(format!("no {} in {place}", missing(&nearest).join(", ")))
    })
}

/// The incomplete versions that come before the chosen one, and the first version that unversioned files hide.
fn passed_over(project: &Path, chosen: &Path, told: impl Fn(&Path) -> String) -> Vec<String> {
    let is_versioned = |place: &Path| !UNVERSIONED.map(Path::new).contains(&place);
    let is_begun = |place: &PathBuf| {
        let folder = project.join(place);
        missing(&folder).len() < FILES.len() || is_versioned(place) && holds_c_files(&folder)
    };
    let mut versions = places(project).into_iter().filter(is_begun);
    let taken = told(chosen);
    let incomplete = |place: PathBuf| {
        let lacking = missing(&project.join(&place)).join(", ");
        format!("{} is passed over for {taken}, as it lacks {lacking}", told(&place))
    };
    let mut remarks: Vec<_> = versions.by_ref().take_while(|place| place != chosen).map(incomplete).collect();
    if let Some(hidden) = versions.next().filter(|_| !is_versioned(chosen)) {
        let hidden = told(&hidden);
        remarks.push(format!("{hidden} is passed over, as the files in {taken} come first: to use it, give its path"));
    }
    remarks
}

fn holds_c_files(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension().is_some_and(|ending| ending == "c"))
}

/// Where the files of a project may be, the most advanced version first.
fn places(project: &Path) -> Vec<PathBuf> {
    let mut copies: Vec<_> =
        subfolders(project).into_iter().filter_map(|name| Some((achievement(&name)?, name))).collect();
    copies.sort_by_key(|&(number, _)| Reverse(number));
    let versions = std::iter::once("latest".into()).chain(copies.into_iter().map(|(_, name)| name));
    UNVERSIONED
        .map(PathBuf::from)
        .into_iter()
        .chain(versions.flat_map(|version: PathBuf| [version.join("src"), version]))
        .collect()
}

/// The number in `achiev2`, or in `achievement-2`.
fn achievement(name: &Path) -> Option<u32> {
    let name = name.to_str()?.to_lowercase();
    name.strip_prefix("achiev")?.trim_start_matches(|letter: char| !letter.is_ascii_digit()).parse().ok()
}

/// The names of the folders in a folder, in order, without the hidden ones.
fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible =
        entries.filter(|entry| entry.path().is_dir() && !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut names: Vec<PathBuf> = visible.map(|entry| entry.file_name().into()).collect();
    names.sort();
    names
}

fn missing(place: &Path) -> Vec<&'static str> {
    FILES.into_iter().filter(|file| !place.join(file).is_file()).collect()
}
