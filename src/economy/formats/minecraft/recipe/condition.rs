//! The conditions under which Forge, `NeoForge` and Fabric load a recipe.

use serde_json::Value;

use super::listed;
use super::stack::{Registry, Tag};
use crate::economy::formats::minecraft::names;

pub(super) const KEYS: [&str; 5] =
    ["conditions", "forge:condition", "forge:conditions", "neoforge:conditions", "fabric:load_conditions"];

#[derive(Debug)]
pub(crate) enum Condition {
    Always,
    ModLoaded(String),
    TagFilled(Tag),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
    /// Of this type, such as a mod's setting.
    Unknown(String),
}

impl Condition {
    /// All the conditions that stand in a recipe.
    pub(super) fn of(recipe: &Value) -> Self {
        let conditions = KEYS.iter().filter_map(|&key| recipe.get(key)).flat_map(listed);
        Self::All(conditions.map(Self::parse).collect())
    }

    fn parse(json: &Value) -> Self {
        let kind = json["type"].as_str().or(json["condition"].as_str()).unwrap_or("(no type)");
        let values = || listed(&json["values"]).iter();
        let texts = || values().filter_map(Value::as_str);
        let text = |key: &str| json[key].as_str().unwrap_or_default();
        let loaded = |name: &str| Self::ModLoaded(name.to_owned());
        let exists = |id: &str| loaded(names::namespace(id));
        let filled = |id: &str| Self::TagFilled(Tag::new(Registry::Item, id));
        let (loader, test) = kind.split_once(':').unwrap_or_default();
        match test {
            _ if !matches!(loader, "forge" | "neoforge" | "fabric") => Self::Unknown(kind.to_owned()),
            "true" | "always" => Self::Always,
            "false" | "never" => Self::Always.not(),
            "not" => Self::parse(&json["value"]).not(),
            "and" => Self::All(values().map(Self::parse).collect()),
            "or" => Self::Any(values().map(Self::parse).collect()),
            "mod_loaded" => loaded(text("modid")),
            "all_mods_loaded" => Self::All(texts().map(loaded).collect()),
            "any_mod_loaded" | "any_mods_loaded" => Self::Any(texts().map(loaded).collect()),
            "item_exists" => exists(text("item")),
            "registered" => exists(text("value")),
            "registry_contains" => Self::All(texts().map(exists).collect()),
            "tag_empty" => filled(text("tag")).not(),
            "tags_populated" | "item_tags_populated" => Self::All(texts().map(filled).collect()),
            _ => Self::Unknown(kind.to_owned()),
        }
    }

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// Whether it holds. The error is the type of an unknown condition on which that depends.
    pub(crate) fn holds(
        &self,
        is_loaded: &impl Fn(&str) -> bool,
        is_filled: &impl Fn(&Tag) -> bool,
    ) -> Result<bool, &str> {
        let (parts, deciding) = match self {
            Self::Always => return Ok(true),
            Self::ModLoaded(name) => return Ok(is_loaded(name)),
            Self::TagFilled(tag) => return Ok(is_filled(tag)),
            Self::Not(inner) => return inner.holds(is_loaded, is_filled).map(|holds| !holds),
            Self::Unknown(kind) => return Err(kind),
            Self::All(parts) => (parts, false),
            Self::Any(parts) => (parts, true),
        };
        let mut outcome = Ok(!deciding);
        for part in parts {
            match part.holds(is_loaded, is_filled) {
                Ok(holds) if holds == deciding => return Ok(deciding),
                Ok(_) => {}
                Err(kind) => outcome = Err(kind),
            }
        }
        outcome
    }
}
