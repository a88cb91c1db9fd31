//! Resources, and units of production.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::{Error, Result};

/// The kind of a resource, which is what a discount applies to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    /// In the base game: wood, stone, clay and ore.
    Material,
    /// In the base game: glass, papyrus and cloth.
    Goods,
}

/// Something that cards need and produce. [`Deck::resource`](super::Deck::resource) gives those of a deck.
///
/// Two are equal if their names and categories are. In JSON it is its name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Resource {
    category: Category,
    name: Arc<str>,
}

impl Resource {
    pub(super) fn new(name: &str, category: Category) -> Self {
        Self { category, name: name.into() }
    }

    /// Its name, as the deck spells it.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its category.
    #[must_use]
    pub fn category(&self) -> Category {
        self.category
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl Serialize for Resource {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

/// One unit of production: a resource, or any one of several. It is shown, also in JSON, as `wood/clay`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Unit(Vec<Resource>);

impl Unit {
    /// A unit that yields any one of these.
    ///
    /// # Errors
    /// If there are none.
    pub fn either(resources: impl IntoIterator<Item = Resource>) -> Result<Self> {
        let mut choices = Vec::new();
        for resource in resources {
            if !choices.contains(&resource) {
                choices.push(resource);
            }
        }
        if choices.is_empty() { Err(Error::input("a unit must yield some resource")) } else { Ok(Self(choices)) }
    }

    /// What it can yield: one resource or more, all different.
    #[must_use]
    pub fn choices(&self) -> &[Resource] {
        &self.0
    }

    pub(super) fn spans_categories(&self) -> bool {
        self.0.iter().any(|resource| resource.category != self.0[0].category)
    }
}

impl From<Resource> for Unit {
    fn from(resource: Resource) -> Self {
        Self(vec![resource])
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(Resource::name).collect::<Vec<_>>().join("/"))
    }
}

impl Serialize for Unit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
