//! What lies where in the folder of a server or a modpack.

use std::path::Path;

use super::facts::is_among;
use crate::economy::formats::Input;
use crate::input::files::{File, Root};

/// Under `libraries/`, Forge and `NeoForge` keep the game's jar and their own.
const LIBRARIES_WITH_DATA: [&str; 3] = ["net/minecraft/server", "net/minecraftforge/forge", "net/neoforged/neoforge"];

/// Whether a folder holds a server's bulk, which is not worth walking: a world's regions, backups, assets.
pub(crate) fn is_bulk(folder: &Path, exists: impl Fn(&Path) -> bool) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let is_beside = |others: &[&str]| others.iter().any(|other| exists(&folder.with_file_name(other)));
    if is_among(&name, "region entities poi playerdata stats advancements dimensions DIM1 DIM-1") {
        return is_beside(&["level.dat", "datapacks"]);
    }
    if is_backup(&name) || is_among(&name, "logs crash-reports assets resourcepacks shaderpacks") {
        return is_beside(&["server.properties", "plugins", "mods", "versions", "pack.mcmeta"]);
    }
    is_among(&name, "tiles maps userdata") && folder.iter().any(|part| part == "plugins")
}

fn is_backup(folder: &str) -> bool {
    let folder = folder.to_lowercase();
    folder.contains("backup") || is_among(&folder, "old disabled __macosx")
}

/// The files that the game would load or that the user named, each with its path from what the user gave.
pub(super) fn files_in_use<'a>(input: &Input<'a>) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
    let files = input.roots.iter().flat_map(|root| root.files.iter().map(move |file| (root.path_of(file), file)));
    files.filter(|&(path, _)| is_in_use(path))
}

/// The files of a root that other readers may try. A server's logs, settings and packs are full of JSON and CSV that
/// is no economy.
pub(crate) fn users_own_files(root: &Root) -> impl Iterator<Item = &File> {
    const KEPT_BY_SERVERS: &str = "plugins mods config defaultconfigs serverconfig datapacks kubejs logs versions";
    let is_of_a_server = |file: &File| match &*file.extension() {
        "jar" => true,
        "yml" => after(file.name(), "plugins").is_some(),
        _ => file_name(file.name()) == "server.properties",
    };
    let is_server = root.files.iter().any(is_of_a_server);
    root.files.iter().filter(move |file| {
        let path = root.path_of(file);
        let is_kept = !is_in_use(path) || folders(path).any(|folder| is_among(folder, KEPT_BY_SERVERS));
        let is_in_pack = split_at_data(path).is_some() && file.extension() == "json";
        !(is_in_pack || (is_server && is_kept))
    })
}

fn is_in_use(path: &str) -> bool {
    // A pack's own folders, and its name, may be any words.
    let mut outside_packs = folders(path).take_while(|folder| !is_among(folder, "data datapacks"));
    let is_spare = outside_packs.any(is_backup) || file_name(path).starts_with("._");
    let library = after(path, "libraries").filter(|_| split_at_data(path).is_none());
    !is_spare && library.is_none_or(|library| LIBRARIES_WITH_DATA.iter().any(|known| library.starts_with(known)))
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The path up to its file's name, with the `/` that ends it.
pub(super) fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// The names of the folders and archives on the way to a file.
pub(super) fn folders(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    folder_of(path).split_terminator('/')
}

/// The rest of a path, after the last folder of this name.
pub(super) fn after<'p>(path: &'p str, folder: &str) -> Option<&'p str> {
    let rests = starts_of_parts(path).filter_map(|at| path[at..].strip_prefix(folder)?.strip_prefix('/'));
    rests.last()
}

fn starts_of_parts(path: &str) -> impl Iterator<Item = usize> {
    std::iter::once(0).chain(path.match_indices('/').map(|(at, _)| at + 1))
}

/// Splits the path of a recipe or a tag into the pack's folder, with its final `/`, the namespace, and the rest:
/// `pack/`, `create` and `recipes/shaft.json`.
pub(super) fn split_at_data(path: &str) -> Option<(&str, &str, &str)> {
    starts_of_parts(path).find_map(|at| {
        let (namespace, rest) = path[at..].strip_prefix("data/")?.split_once('/')?;
        is_among(rest.split_once('/')?.0, "recipe recipes tags").then(|| (&path[..at], namespace, rest))
    })
}

/// Whether a pack, or a file of it, was added to a game: it lies in `mods/` or `datapacks/`.
pub(super) fn is_added(path: &str) -> bool {
    let pack = split_at_data(path).map_or(path, |(pack, _, _)| pack);
    let pack = pack.split("!/META-INF/").next().unwrap_or(pack).trim_end_matches('/');
    folders(pack).next_back().is_some_and(|folder| is_among(folder, "mods datapacks"))
}
