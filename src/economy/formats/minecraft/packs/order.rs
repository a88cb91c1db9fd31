//! The order in which the game loads packs, and what each is to it.

use std::collections::HashMap;

use super::pack::Pack;
use super::tags::TagFile;
use crate::economy::formats::minecraft::layout::{self, file_name, split_at_data};
use crate::{Diagnostic, Place};

/// The game has had more recipes of its own than this in every version with data packs.
const FEWEST_RECIPES_OF_THE_GAME: usize = 500;

/// In the order of loading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Game,
    Loader,
    Mod,
    DataPack,
}

impl Layer {
    fn of(pack: &Pack) -> Self {
        let parent = layout::folders(pack.name()).next_back();
        let manifest = &pack.manifest;
        let is_minecrafts = pack.main_namespace() == Some("minecraft");
        let is_whole_game = pack.is_in_jar() || pack.recipes.len() >= FEWEST_RECIPES_OF_THE_GAME;
        if parent == Some("datapacks") {
            Self::DataPack
        } else if manifest.mods.iter().any(|id| id == "forge" || id == "neoforge") {
            Self::Loader
        } else if !manifest.mods.is_empty() {
            Self::Mod
        } else if is_minecrafts && pack.tags.iter().any(TagFile::is_a_loaders) && !manifest.has_mcmeta {
            Self::Loader
        } else if layout::is_added(pack.name()) {
            Self::Mod
        } else if manifest.world_version.is_some() || (is_minecrafts && is_whole_game) {
            Self::Game
        } else if pack.is_in_jar() || (pack.folder.ends_with("!/") && !manifest.has_mcmeta) {
            Self::Mod
        } else {
            Self::DataPack
        }
    }

    pub(super) fn format(self) -> &'static str {
        match self {
            Self::Game => "Minecraft",
            Self::Loader | Self::Mod => "Minecraft mod",
            Self::DataPack => "Minecraft data pack",
        }
    }
}

/// One game, the loader, mods, then data packs; with overlays applied, and without the files that a later pack hides.
pub(super) fn as_the_game_loads(packs: Vec<Pack>, diagnostics: &mut Vec<Diagnostic>) -> Vec<(Layer, Pack)> {
    let (mut packs, mut overlays) = split_off_overlays(packs);
    keep_newest_game(&mut packs, diagnostics);
    packs.sort_by_key(|&(layer, _)| layer);
    let format = packs.first().and_then(|(_, game)| game.manifest.pack_format);
    for (_, pack) in &mut packs {
        apply_overlays(pack, &mut overlays, format);
    }
    for at in 0..packs.len() {
        let (earlier, later) = packs.split_at_mut(at);
        let manifest = &later[0].1.manifest;
        let is_shown =
            |place: &Place| split_at_data(place.file()).is_none_or(|(_, ns, path)| !manifest.hides(ns, path));
        for (_, pack) in earlier.iter_mut().filter(|_| manifest.has_filters()) {
            pack.recipes.retain(|file| is_shown(&file.place));
            pack.tags.retain(|file| is_shown(&file.place));
        }
    }
    packs
}

/// The packs, and the folders that one of them names as an overlay.
fn split_off_overlays(packs: Vec<Pack>) -> (Vec<(Layer, Pack)>, HashMap<String, Pack>) {
    let folders = |pack: &Pack| -> Vec<String> {
        pack.manifest.overlays.iter().map(|overlay| format!("{}{}/", pack.folder, overlay.folder)).collect()
    };
    let named: Vec<String> = packs.iter().flat_map(folders).collect();
    let (overlays, packs): (Vec<Pack>, Vec<Pack>) = packs.into_iter().partition(|pack| named.contains(&pack.folder));
    (
        packs.into_iter().map(|pack| (Layer::of(&pack), pack)).collect(),
        overlays.into_iter().map(|pack| (pack.folder.clone(), pack)).collect(),
    )
}

/// Where the game does not say which format it reads, the newest that the pack has an overlay for is taken.
fn apply_overlays(pack: &mut Pack, overlays: &mut HashMap<String, Pack>, format: Option<u64>) {
    let format = format.or(pack.manifest.overlays.iter().map(|overlay| *overlay.formats.end()).max());
    for overlay in &pack.manifest.overlays {
        let files = overlays.remove(&format!("{}{}/", pack.folder, overlay.folder));
        if let Some(mut files) = files.filter(|_| format.is_some_and(|format| overlay.formats.contains(&format))) {
            pack.recipes.append(&mut files.recipes);
            pack.tags.append(&mut files.tags);
        }
    }
}

fn keep_newest_game(packs: &mut Vec<(Layer, Pack)>, diagnostics: &mut Vec<Diagnostic>) {
    let games: Vec<&Pack> = packs.iter().filter(|(layer, _)| *layer == Layer::Game).map(|(_, pack)| pack).collect();
    let all_say = games.iter().all(|game| game.manifest.world_version.is_some());
    let age = |game: &&&Pack| {
        let stated = game.manifest.world_version.filter(|_| all_say);
        let named = version_in(game.name());
        // A name says more than a count of recipes, but only against another name.
        let named = named.filter(|_| games.iter().all(|game| version_in(game.name()).is_some()));
        (game.has_data(), stated, named, game.recipes.len())
    };
    let Some(newest) = games.iter().max_by_key(age) else { return };
    for other in games.iter().filter(|game| game.folder != newest.folder) {
        let message =
            format!("passed over: of {} copies of the game, the newest was read, {}", games.len(), newest.name());
        diagnostics.push(Diagnostic::note("several-games", message).at(Place::in_file(other.name())));
    }
    let kept = newest.folder.clone();
    packs.retain(|(layer, pack)| *layer != Layer::Game || pack.folder == kept);
}

/// `[1, 20, 1]` for `versions/paper-1.20.1-196.jar`.
fn version_in(path: &str) -> Option<Vec<u64>> {
    let runs = file_name(path).split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    runs.map(|run| run.split('.').filter_map(|part| part.parse().ok()).collect::<Vec<u64>>()).find(|run| run.len() > 1)
}
