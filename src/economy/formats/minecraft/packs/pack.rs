//! The recipes and tags of one pack, as its files have them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde_json::Value;

use super::manifest::{self, Manifest};
use super::tags::TagFile;
use crate::economy::formats::minecraft::layout::{file_name, folder_of, split_at_data};
use crate::economy::formats::minecraft::names;
use crate::economy::formats::minecraft::recipe::{self, Recipe, Registry, Tag};
use crate::economy::formats::{Input, json};
use crate::input::files::File;
use crate::{Error, Place, Result, Source};

/// The most bytes of one recipe, tag or manifest. Parsed, JSON takes many times its size.
const MOST_BYTES: u64 = 8 << 20;

/// The most recipe files of all packs together.
const MOST_RECIPES: usize = 500_000;

#[derive(Debug, Default)]
pub(super) struct Pack {
    /// With the `/` that ends it: `world/datapacks/ores/`, `mods/create.jar!/`.
    pub(super) folder: String,
    pub(super) manifest: Manifest,
    pub(super) recipes: Vec<RecipeFile>,
    pub(super) tags: Vec<TagFile>,
}

#[derive(Debug)]
pub(super) struct RecipeFile {
    /// With its namespace: `minecraft:torch`.
    pub(super) id: String,
    pub(super) place: Place,
    /// The first whose condition holds is the recipe.
    pub(super) branches: Vec<Recipe>,
}

impl Pack {
    /// The folder or the archive, as a user would name it.
    pub(super) fn name(&self) -> &str {
        let name = self.folder.trim_end_matches(['/', '!']);
        if name.is_empty() { "." } else { name }
    }

    pub(super) fn is_in_jar(&self) -> bool {
        self.folder.contains(".jar!/")
    }

    pub(super) fn has_data(&self) -> bool {
        !self.recipes.is_empty() || !self.tags.is_empty()
    }

    /// The namespace that has over half of its recipes.
    pub(super) fn main_namespace(&self) -> Option<&str> {
        let mut counts = BTreeMap::new();
        for recipe in &self.recipes {
            *counts.entry(names::namespace(&recipe.id)).or_insert(0) += 1;
        }
        counts.into_iter().find(|&(_, count)| count * 2 > self.recipes.len()).map(|(namespace, _)| namespace)
    }
}

/// `a/b/` for `a/b/c/`.
pub(super) fn parent_folder(folder: &str) -> &str {
    folder_of(folder.trim_end_matches('/'))
}

/// What a file is to its pack.
enum Role<'p> {
    Manifest(&'p str),
    Recipe(String),
    Tag(Tag),
}

fn role<'p>(folder: &str, path: &'p str) -> Option<Role<'p>> {
    let Some((_, namespace, rest)) = split_at_data(path) else {
        return path.strip_prefix(folder).filter(|path| manifest::FILES.contains(path)).map(Role::Manifest);
    };
    let (kind, rest) = rest.strip_suffix(".json")?.split_once('/')?;
    if kind != "tags" {
        // Forge passes over names that start so, such as `_factories.json`.
        return (!rest.starts_with('_')).then(|| Role::Recipe(format!("{namespace}:{rest}")));
    }
    let (registry, id) = match rest.split_once('/')? {
        ("item" | "items", id) => (Registry::Item, id),
        ("block" | "blocks", id) => (Registry::Block, id),
        ("fluid" | "fluids", id) => (Registry::Fluid, id),
        ("mekanism", chemical) => (Registry::Fluid, chemical.split_once('/')?.1),
        _ => return None,
    };
    Some(Role::Tag(Tag::new(registry, &format!("{namespace}:{id}"))))
}

/// Reads packs, from any thread, and counts their recipes against the limit.
pub(super) struct Loader<'a> {
    input: &'a Input<'a>,
    recipes: AtomicUsize,
}

impl<'a> Loader<'a> {
    pub(super) fn new(input: &'a Input<'a>) -> Self {
        Self { input, recipes: AtomicUsize::new(0) }
    }

    /// The pack in a folder, and why each of its broken files could not be read. It is an error to pass a limit.
    pub(super) fn load(&self, folder: &str, files: &[&File]) -> Result<(Pack, Vec<Error>)> {
        let mut files: Vec<_> = files.iter().filter_map(|&file| Some((file, role(folder, file.name())?))).collect();
        // Where a pack has both, the `recipe/` of today comes after `recipes/`, and so replaces it.
        files.sort_by_key(|(file, _)| (file.name().contains("/recipe/"), file.name()));
        files.iter().try_for_each(|(file, _)| file.reserve())?;
        let recipes = files.iter().filter(|(_, role)| matches!(role, Role::Recipe(_))).count();
        if self.recipes.fetch_add(recipes, Relaxed) + recipes > MOST_RECIPES {
            return Err(Error::over_limit("there are more recipes than the limit of 500,000").in_file(folder));
        }
        let (mut pack, mut broken) = (Pack { folder: folder.to_owned(), ..Pack::default() }, Vec::new());
        for (file, role) in files {
            self.input.control.check()?;
            match self.add(&mut pack, file, role) {
                Err(error) if error.is_over_limit() => return Err(error),
                Err(error) => broken.push(error.in_file(file.name())),
                Ok(()) => {}
            }
        }
        Ok((pack, broken))
    }

    /// A pack of one file that the user named, if that is a recipe.
    pub(super) fn single(&self, file: &File) -> Option<Pack> {
        file.size().ok().filter(|&size| size <= 64 << 10)?;
        let source = self.source(file).ok()?;
        let json = parse(file, &source).ok().filter(|json| json["type"].is_string())?;
        let id = file_name(file.name()).rsplit_once('.')?.0.to_owned();
        let recipes = vec![recipe_file(id, file, &source, &json)];
        Some(Pack { folder: file.name().to_owned(), recipes, ..Pack::default() })
    }

    fn add(&self, pack: &mut Pack, file: &File, role: Role<'_>) -> Result<()> {
        match role {
            Role::Manifest(path) => {
                if let Ok(source) = self.source(file) {
                    pack.manifest.add(path, &source);
                }
            }
            Role::Recipe(id) => {
                let source = self.source(file)?;
                pack.recipes.push(recipe_file(id, file, &source, &parse(file, &source)?));
            }
            Role::Tag(tag) => pack.tags.push(TagFile::parse(tag, file.place(), &parse(file, &self.source(file)?)?)?),
        }
        Ok(())
    }

    fn source(&self, file: &File) -> Result<Source> {
        if file.size()? > MOST_BYTES {
            let cause = format!("the file is over the limit of {} MiB for a recipe or a tag", MOST_BYTES >> 20);
            return Err(Error::over_limit(cause).in_file(file.name()));
        }
        file.source(self.input.encoding)
    }
}

/// An empty file counts as an empty object.
fn parse(file: &File, source: &Source) -> Result<Value> {
    let text = if source.text().trim().is_empty() { "{}" } else { source.text() };
    serde_json::from_str(text).map_err(|why| json::error(&file.place(), &why))
}

/// Its place is the line of its result, which is what a mend would mostly change.
fn recipe_file(id: String, file: &File, source: &Source, json: &Value) -> RecipeFile {
    let before = source.text().rfind("\"result").map_or("", |at| &source.text()[..at]);
    RecipeFile { id, place: file.place().on_line(before.matches('\n').count() + 1), branches: recipe::parse(json) }
}
