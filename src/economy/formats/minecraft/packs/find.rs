//! Finds the packs among the user's files, and reads them on all cores.

use std::collections::HashMap;

use super::pack::{self, Loader, Pack};
use crate::arena::batch;
use crate::economy::formats::Input;
use crate::economy::formats::minecraft::layout::{self, after, file_name, folder_of, split_at_data};
use crate::input::files::File;
use crate::{Diagnostic, Error, Result};

enum Job<'a> {
    /// A pack whose files are listed already: its folder, with the final `/`, and its files.
    Listed(&'a str, Vec<&'a File>),
    /// An archive that lies in a folder, or in another archive.
    Archive(&'a File),
    /// A JSON file that the user named, which may be a recipe.
    Single(&'a File),
}

#[derive(Default)]
struct Found {
    packs: Vec<Pack>,
    /// Why archives, or files in mods, could not be read.
    failures: Vec<Error>,
    notes: Vec<Diagnostic>,
}

/// Every pack, in the order given. A damaged jar is a doubt, unless nothing else could be read.
pub(super) fn packs(input: &Input<'_>, diagnostics: &mut Vec<Diagnostic>) -> Result<Vec<Pack>> {
    let (jobs, loader) = (jobs(input), Loader::new(input));
    let (mut packs, mut failures) = (Vec::new(), Vec::new());
    for mut found in batch::map(jobs.len(), input.control, |index| run(&jobs[index], &loader))? {
        packs.append(&mut found.packs);
        failures.append(&mut found.failures);
        diagnostics.append(&mut found.notes);
    }
    if packs.is_empty() && !failures.is_empty() {
        return Err(failures.swap_remove(0));
    }
    for failure in failures {
        let name = file_name(failure.file().unwrap_or_default().split("!/").next().unwrap_or_default());
        let message = format!("recipes may be missing, as this was not read: {}", failure.diagnostic().message);
        let doubt = Diagnostic::doubt("unread-file", message, "copy or download it again, or take it out").about(name);
        diagnostics.push(Diagnostic { place: failure.diagnostic().place.clone(), ..doubt });
    }
    Ok(packs)
}

fn jobs<'a>(input: &Input<'a>) -> Vec<Job<'a>> {
    let (mut jobs, mut by_folder) = (Vec::new(), HashMap::new());
    for (path, file) in layout::files_in_use(input) {
        if after(path, "plugins").is_some() {
            continue;
        }
        if let Some(folder) = pack_folder(file.name()) {
            let at = *by_folder.entry(folder).or_insert_with(|| {
                jobs.push(Job::Listed(folder, Vec::new()));
                jobs.len() - 1
            });
            if let Job::Listed(_, files) = &mut jobs[at] {
                files.push(file);
            }
        } else if file.is_archive() {
            jobs.push(Job::Archive(file));
        } else if file.is_named() && file.extension() == "json" {
            jobs.push(Job::Single(file));
        }
    }
    jobs
}

/// The folder of the pack that a recipe, a tag or a manifest belongs to.
fn pack_folder(path: &str) -> Option<&str> {
    let folder = match split_at_data(path) {
        Some((folder, _, _)) => folder,
        None => super::manifest::FILES.iter().find_map(|name| path.strip_suffix(name))?,
    };
    // The game and mods carry packs that are off until a player turns them on.
    let is_optional =
        folder.contains("data/minecraft/datapacks/") || (folder.contains(".jar!/") && !folder.ends_with("!/"));
    (folder == folder_of(folder) && !is_optional).then_some(folder)
}

fn run(job: &Job<'_>, loader: &Loader<'_>) -> Result<Found> {
    let mut found = Found::default();
    match job {
        Job::Listed(folder, files) => found.load(folder, files, loader)?,
        Job::Archive(file) => found.open(file, loader)?,
        Job::Single(file) => found.packs.extend(loader.single(file)),
    }
    Ok(found)
}

impl Found {
    fn load(&mut self, folder: &str, files: &[&File], loader: &Loader<'_>) -> Result<()> {
        let (pack, mut broken) = loader.load(folder, files)?;
        // Users can mend their own data packs, but not a mod's jar.
        if !broken.is_empty() && !pack.is_in_jar() && after(folder, "mods").is_none() {
            return Err(broken.swap_remove(0));
        }
        self.failures.append(&mut broken);
        if pack.has_data() || pack.manifest.says_anything() {
            self.packs.push(pack);
        }
        Ok(())
    }

    fn open(&mut self, archive: &File, loader: &Loader<'_>) -> Result<()> {
        let entries = match archive.unpack() {
            Ok(entries) => entries,
            Err(error) if error.is_over_limit() => return Err(error),
            Err(error) => {
                self.could_not_open(archive, error);
                return Ok(());
            }
        };
        let top = format!("{}!/", archive.name());
        let mut by_folder: Vec<(&str, Vec<&File>)> = vec![(&top, Vec::new())];
        for (folder, entry) in entries.iter().filter_map(|entry| Some((pack_folder(entry.name())?, entry))) {
            // A folder at the top may be an overlay. Deeper ones are in a backup, which the game does not load.
            match by_folder.iter_mut().find(|(known, _)| *known == folder) {
                Some((_, files)) => files.push(entry),
                None if pack::parent_folder(folder) == top => by_folder.push((folder, vec![entry])),
                None => {}
            }
        }
        let is_pack = !by_folder[0].1.is_empty();
        if is_pack || layout::is_added(archive.name()) || archive.is_archived() {
            by_folder.iter().try_for_each(|(folder, files)| self.load(folder, files, loader))?;
        }
        for inner in entries.iter().filter(|entry| entry.is_archive()) {
            let path = &inner.name()[top.len()..];
            let is_bundled_mod = path.starts_with("META-INF/jars/") || path.starts_with("META-INF/jarjar/");
            if is_bundled_mod && archive.is_archived() {
                let message = "this library of a mod lies three archives deep, and was not opened";
                self.notes.push(Diagnostic::note("unopened-archive", message).at(inner.place()));
            } else if is_bundled_mod || path.starts_with("META-INF/versions/") || (archive.is_archived() && !is_pack) {
                self.open(inner, loader)?;
            }
        }
        Ok(())
    }

    fn could_not_open(&mut self, archive: &File, error: Error) {
        if archive.extension() == "jar" || layout::is_added(archive.name()) {
            self.failures.push(error.in_file(archive.name()));
        } else {
            let message = format!("passed over: {}", error.diagnostic().message);
            self.notes.push(Diagnostic::note("unopened-archive", message).at(archive.place()));
        }
    }
}
