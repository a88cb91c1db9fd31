//! Tags, which nest, and add up across packs.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use crate::economy::formats::minecraft::names;
use crate::economy::formats::minecraft::recipe::{Registry, Tag};
use crate::{Error, Place, Result};

/// What one pack says of one tag.
#[derive(Debug)]
pub(super) struct TagFile {
    tag: Tag,
    pub(super) place: Place,
    replaces: bool,
    added: Vec<Entry>,
    removed: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    /// An id, or a `#tag`.
    id: String,
    is_required: bool,
}

impl TagFile {
    pub(super) fn parse(tag: Tag, place: Place, json: &Value) -> Result<Self> {
        let entries = |key: &str, is_required: bool| {
            let wrong = || Error::input(format!("\"{key}\" is not a list of ids")).in_place(place.clone());
            let entry = |json: &Value| {
                let id = json.as_str().or(json["id"].as_str()).ok_or_else(wrong)?.to_owned();
                Ok(Entry { id, is_required: is_required && json["required"] != false })
            };
            match &json[key] {
                Value::Null => Ok(Vec::new()),
                list => list.as_array().ok_or_else(wrong)?.iter().map(entry).collect::<Result<Vec<_>>>(),
            }
        };
        let (mut added, removed) = (entries("values", true)?, entries("remove", false)?);
        added.append(&mut entries("optional", false)?);
        Ok(Self { tag, place, replaces: json["replace"] == true, added, removed })
    }

    /// Whether it is one of the tags that loaders define for all mods.
    pub(super) fn is_a_loaders(&self) -> bool {
        matches!(names::namespace(&self.tag.id), "forge" | "c")
    }
}

/// The tags of all packs.
pub(super) struct Tags<'p> {
    files: HashMap<&'p Tag, Vec<&'p TagFile>>,
    mods: &'p HashSet<&'p str>,
}

/// The goods of a tag or of an ingredient.
#[derive(Debug, Clone, Default)]
pub(super) struct Members {
    pub(super) goods: BTreeSet<String>,
    /// The tags that it needs and that no file defines, so that goods may be missing.
    pub(super) undefined: BTreeSet<Tag>,
}

impl Members {
    pub(super) fn add(&mut self, other: &Self) {
        self.goods.extend(other.goods.iter().cloned());
        self.undefined.extend(other.undefined.iter().cloned());
    }
}

/// Tags that nest deeper than this are taken to be undefined.
const MOST_DEPTH: usize = 100;

/// The members of the tags that were asked for so far.
pub(super) type Known = HashMap<Tag, Members>;

impl<'p> Tags<'p> {
    /// `in_order` is in the order of loading; `mods` are those that are loaded.
    pub(super) fn new(in_order: impl Iterator<Item = &'p TagFile>, mods: &'p HashSet<&'p str>) -> Self {
        let mut files: HashMap<&Tag, Vec<&TagFile>> = HashMap::new();
        for file in in_order {
            let of_tag = files.entry(&file.tag).or_default();
            if file.replaces {
                of_tag.clear();
            }
            of_tag.push(file);
        }
        Self { files, mods }
    }

    /// Recipes do not always show whether a tag is one of items. If only that one is defined, it is the one meant.
    pub(super) fn as_defined(&self, tag: &Tag) -> Tag {
        let of_items = Tag { registry: Registry::Item, ..tag.clone() };
        if !self.files.contains_key(tag) && self.files.contains_key(&of_items) { of_items } else { tag.clone() }
    }

    /// The last file that speaks of a tag.
    pub(super) fn place(&self, tag: &Tag) -> Option<&'p Place> {
        self.files.get(tag)?.last().map(|file| &file.place)
    }

    pub(super) fn members<'k>(&self, tag: &Tag, known: &'k mut Known) -> &'k Members {
        self.resolve(tag, known, 0);
        &known[tag]
    }

    fn resolve(&self, tag: &Tag, known: &mut Known, depth: usize) {
        if known.contains_key(tag) {
            return;
        }
        // This stays for a tag with no file, and is what a tag that holds itself finds.
        known.insert(tag.clone(), Members { goods: BTreeSet::new(), undefined: [tag.clone()].into() });
        let Some(files) = self.files.get(tag).filter(|_| depth < MOST_DEPTH) else { return };
        let mut members = Members::default();
        for file in files {
            for entry in &file.added {
                members.add(&self.of_entry(entry, tag.registry, known, depth));
            }
            for entry in &file.removed {
                for good in self.of_entry(entry, tag.registry, known, depth).goods {
                    members.goods.remove(&good);
                }
            }
        }
        known.insert(tag.clone(), members);
    }

    fn of_entry(&self, entry: &Entry, registry: Registry, known: &mut Known, depth: usize) -> Members {
        if entry.id.starts_with('#') {
            let inner = Tag::new(registry, &entry.id);
            if !entry.is_required && !self.files.contains_key(&inner) {
                return Members::default();
            }
            self.resolve(&inner, known, depth + 1);
            return known[&inner].clone();
        }
        let id = names::short(&entry.id);
        let exists = entry.is_required || self.mods.contains(names::namespace(&id));
        // A fluid's tag also lists its flowing form, which no machine holds.
        let is_flowing = registry == Registry::Fluid && id.contains("flowing");
        Members {
            goods: (exists && !is_flowing).then(|| registry.good(&id)).into_iter().collect(),
            ..Members::default()
        }
    }
}
