//! The resources of a deck: the base game's seven, and those that a file lists.

use super::card::MOST_KINDS;
use super::read::{self, Placed};
use super::{Category, Resource, same};
use crate::input::document::Node;
use crate::{Error, Result};

/// Each with its name in French.
const BASE: [(&str, &str, Category); 7] = [
    ("wood", "bois", Category::Material),
    ("stone", "pierre", Category::Material),
    ("clay", "argile", Category::Material),
    ("ore", "minerai", Category::Material),
    ("glass", "verre", Category::Goods),
    ("papyrus", "papyrus", Category::Goods),
    ("cloth", "tissu", Category::Goods),
];

fn named<'a>(resources: &'a [Resource], name: &str) -> Option<&'a Resource> {
    resources.iter().find(|resource| same(resource.name(), name))
}

/// The resource of this name or, if there is none, the one that has this name in French, singular or plural.
pub(super) fn find<'a>(resources: &'a [Resource], name: &str) -> Option<&'a Resource> {
    named(resources, name).or_else(|| {
        let singular = name.trim().trim_end_matches(['s', 'S']);
        let (english, ..) = BASE.iter().find(|(_, french, _)| same(french, name) || same(french, singular))?;
        named(resources, english)
    })
}

/// The resources known, then the new ones that are listed, then those of the base game that are still missing.
pub(super) fn extended(known: &[Resource], listed: Option<&Node<'_>>) -> Result<Vec<Resource>> {
    let mut resources = known.to_vec();
    for (node, category) in listed.map_or(Ok(&[][..]), Node::entries)? {
        let (name, category) = (read::name(node)?, read::category(category)?);
        if name.contains('/') {
            return Err(node.error("a resource's name cannot hold \"/\", which means either-or"));
        }
        if named(known, name).is_some_and(|resource| resource.category() == category) {
            continue;
        }
        if named(&resources, name).is_some() {
            return Err(read::twice(name)).at(node);
        }
        resources.push(Resource::new(name, category));
        if resources.len() + missing_from_base(&resources).len() > MOST_KINDS {
            let cause = format!("too many resources: the limit is {MOST_KINDS}, with the base game's");
            return Err(Error::input(cause)).at(node);
        }
    }
    resources.extend(missing_from_base(&resources));
    Ok(resources)
}

fn missing_from_base(resources: &[Resource]) -> Vec<Resource> {
    let missing = BASE.iter().filter(|(name, ..)| named(resources, name).is_none());
    missing.map(|&(name, _, category)| Resource::new(name, category)).collect()
}
