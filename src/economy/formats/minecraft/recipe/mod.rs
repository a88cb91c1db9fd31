//! One recipe file, in any version's or any mod's shape. Nothing here knows which tags or mods there are.

pub(super) mod condition;
mod mods;
mod shape;
mod stack;
mod vanilla;

use dashu_ratio::RBig;
use serde_json::{Map, Value};

use self::condition::Condition;
pub(super) use self::stack::{Choice, Registry, Stack, Tag};
use super::names;

type Object = Map<String, Value>;

/// What was made of a part of a recipe, or why nothing was: a clause such as "it has no result".
type Parsed<T> = Result<T, String>;

#[derive(Debug)]
pub(super) struct Recipe {
    /// Its type, such as `create:milling`, or `smelting` for the game's own.
    pub(super) kind: String,
    pub(super) condition: Condition,
    pub(super) body: Body,
}

#[derive(Debug)]
pub(super) enum Body {
    Makes(Making),
    /// It dyes, copies, repairs or decorates, and so makes nothing new.
    NothingNew,
    /// An empty file, or a recipe for air: how a pack takes out an earlier pack's recipe.
    Removed,
    /// Why it was not understood.
    Unread(String),
}

#[derive(Debug, Default)]
pub(super) struct Making {
    /// What is used up. A tool that stays is left out.
    pub(super) inputs: Vec<Stack>,
    pub(super) outputs: Vec<Stack>,
    /// The fuel that it burns, where 1 smelts an item.
    pub(super) fuel: RBig,
    /// Whether the buckets and bottles of its ingredients come back.
    pub(super) returns_containers: bool,
    /// Its type is not known, and its keys were taken to mean what they mostly do.
    pub(super) is_by_shape: bool,
}

/// The recipes of one file. The first whose condition holds is the one that exists.
pub(super) fn parse(json: &Value) -> Vec<Recipe> {
    let kind = names::short(json["type"].as_str().unwrap_or("(no type)"));
    let Some(recipe) = json.as_object() else {
        return vec![Recipe { kind, condition: Condition::Always, body: Body::Unread("it is no JSON object".into()) }];
    };
    if let ("forge:conditional", Some(branches)) = (&*kind, json["recipes"].as_array()) {
        return branches.iter().flat_map(|branch| parse_branch(json, branch)).collect();
    }
    let body = match body(&kind, recipe) {
        Ok(Body::Makes(making)) if making.outputs.is_empty() => Body::Removed,
        Ok(body) => body,
        Err(why) => Body::Unread(why),
    };
    vec![Recipe { kind, condition: Condition::of(json), body }]
}

fn parse_branch(whole: &Value, branch: &Value) -> Vec<Recipe> {
    let guard = |recipe: Recipe| {
        let condition = Condition::All(vec![Condition::of(whole), Condition::of(branch), recipe.condition]);
        Recipe { condition, ..recipe }
    };
    parse(&branch["recipe"]).into_iter().map(guard).collect()
}

fn body(kind: &str, recipe: &Object) -> Parsed<Body> {
    if recipe.keys().all(|key| condition::KEYS.contains(&&**key)) {
        Ok(Body::Removed)
    } else if names::namespace(kind) == "minecraft" {
        vanilla::read(kind, recipe)
    } else {
        mods::read(kind, recipe)
    }
}

fn required<'r>(object: &'r Object, key: &str) -> Parsed<&'r Value> {
    object.get(key).ok_or_else(|| format!("it has no \"{key}\""))
}

/// The value of the first of these keys that is there.
fn first_of<'r>(object: &'r Object, keys: &[&str]) -> Option<&'r Value> {
    keys.iter().find_map(|&key| object.get(key))
}

/// The items of a list. Any other value is a list of itself.
fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// A key in the form in which it is compared: `itemInput` and `item_input` are `iteminput`.
fn plain_key(key: &str) -> String {
    key.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

fn mentions(key: &str, words: &str) -> bool {
    words.split_ascii_whitespace().any(|word| key.contains(word))
}
