//! An ingredient or a result: what it may be, and how much of it.

use dashu_base::Abs;
use dashu_ratio::RBig;
use serde_json::Value;

use super::{Object, Parsed, first_of, listed, mentions, plain_key, required};
use crate::economy::formats::json;
use crate::economy::formats::minecraft::facts::is_among;
use crate::economy::formats::minecraft::names;
use crate::input::names::shortened;

/// The kind of thing that an id names. Mods' gases and slurries count as fluids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Registry {
    Item,
    Block,
    Fluid,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Tag {
    pub(crate) registry: Registry,
    pub(crate) id: String,
}

/// The goods of which any one will do.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Choice {
    Good(String),
    Tag(Tag),
    Any(Vec<Self>),
    /// Those that are in every one of these.
    Common(Vec<Self>),
    /// Those of the first that are not in the second.
    Except(Box<Self>, Box<Self>),
}

#[derive(Debug, Clone)]
pub(crate) struct Stack {
    pub(crate) choice: Choice,
    /// The mean, where there is a chance or a range.
    pub(crate) amount: RBig,
}

/// Keys that hold the id of a fluid, or of a mod's like of one.
pub(super) const FLUID_KEYS: &str = "fluid fluidname gas chemical slurry pigment infusetype";

/// Keys that hold an id, or another stack.
pub(super) const ITEM_KEYS: &str = "item id items ingredient baseingredient basepredicate stack itemstack input output result content value block name";

/// Words for an amount whose meaning differs from mod to mod.
pub(super) const OTHER_AMOUNTS: &str = "qty yield multiplier";

impl Registry {
    pub(crate) fn good(self, id: &str) -> String {
        if self == Self::Fluid { names::fluid(id) } else { id.to_owned() }
    }

    /// What a key such as `fluid_inputs` says of the ids under it.
    pub(super) fn under(key: &str) -> Option<Self> {
        if mentions(key, "fluid liquid gas chemical slurry pigment infusion") {
            Some(Self::Fluid)
        } else {
            key.contains("item").then_some(Self::Item)
        }
    }
}

impl Tag {
    pub(crate) fn new(registry: Registry, id: &str) -> Self {
        Self { registry, id: names::short(id.trim_start_matches('#')) }
    }

    /// Its name as a good: `#planks`.
    pub(crate) fn name(&self) -> String {
        match self.registry {
            Registry::Block => format!("#{} (block)", self.id),
            registry => format!("#{}", registry.good(&self.id)),
        }
    }
}

impl Stack {
    pub(super) fn one(choice: Choice) -> Self {
        Self { choice, amount: RBig::ONE }
    }

    pub(super) fn times(self, factor: &RBig) -> Self {
        Self { amount: self.amount * factor, ..self }
    }

    /// Air, and an empty list, stand for an empty slot.
    pub(super) fn is_nothing(&self) -> bool {
        match &self.choice {
            Choice::Good(good) if good == "air" => true,
            Choice::Any(choices) if choices.is_empty() => true,
            _ => self.amount.is_zero(),
        }
    }

    /// Reads an id, a `#tag`, an object, or a list of which any one will do. `registry` is what its place suggests.
    pub(super) fn parse(json: &Value, registry: Option<Registry>) -> Parsed<Self> {
        match json {
            Value::String(id) => choice_of_id(id, registry.unwrap_or(Registry::Item)).map(Self::one),
            Value::Array(options) => {
                let options: Vec<Self> = options.iter().map(|one| Self::parse(one, registry)).collect::<Parsed<_>>()?;
                let amount = options.first().map_or(RBig::ONE, |first| first.amount.clone());
                if options.iter().any(|option| option.amount != amount) {
                    return Err("the options of an ingredient have different amounts".to_owned());
                }
                Ok(Self { choice: Choice::Any(options.into_iter().map(|option| option.choice).collect()), amount })
            }
            Value::Object(object) if object.is_empty() => Ok(Self::one(Choice::Any(Vec::new()))),
            Value::Object(object) => Ok(content(object, registry)?.times(&amount(object)?)),
            _ => Err(format!("{json} is no item")),
        }
    }
}

fn choice_of_id(id: &str, registry: Registry) -> Parsed<Choice> {
    let bare = id.strip_prefix('#').unwrap_or(id);
    if bare.is_empty() || !bare.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-.:/".contains(letter)) {
        return Err(format!("\"{}\" is no id", shortened(id)));
    }
    Ok(if bare == id { Choice::Good(registry.good(&names::short(id))) } else { Choice::Tag(Tag::new(registry, id)) })
}

/// What an object holds, before its own count and chance.
fn content(object: &Object, registry: Option<Registry>) -> Parsed<Stack> {
    let kind = first_of(object, &["type", "fabric:type", "neoforge:ingredient_type"]).and_then(Value::as_str);
    let kind = kind.and_then(|kind| kind.rsplit(':').next()).unwrap_or_default();
    // Beside an id or a tag, items have a `count` and fluids an `amount`.
    let is_measured = object.contains_key("amount") && first_of(object, &["id", "tag", "name"]).is_some();
    let registry = Registry::under(kind).or(registry).or(is_measured.then_some(Registry::Fluid));
    let choice = |json: &Value| Stack::parse(json, registry).map(|stack| stack.choice);
    let parts = || -> Parsed<Vec<Choice>> {
        let parts = first_of(object, &["children", "ingredients"]).ok_or("a compound ingredient has no parts")?;
        listed(parts).iter().map(choice).collect()
    };
    let stack = match kind {
        "compound" | "any" | "or" => Stack::one(Choice::Any(parts()?)),
        "intersection" | "all" | "and" => Stack::one(Choice::Common(parts()?)),
        "difference" => {
            let (base, subtracted) = (choice(required(object, "base")?)?, choice(required(object, "subtracted")?)?);
            Stack::one(Choice::Except(Box::new(base), Box::new(subtracted)))
        }
        _ if kind.contains("block_tag") => named(object, Some(Registry::Block))?,
        _ => named(object, registry)?,
    };
    Ok(Stack { choice: with_data(stack.choice, object), ..stack })
}

/// The one thing that an object names.
fn named(object: &Object, registry: Option<Registry>) -> Parsed<Stack> {
    let mut found = Vec::new();
    for (key, value) in object.iter().filter(|(_, value)| !value.is_number() && !value.is_boolean()) {
        match (&*plain_key(key), value.as_str()) {
            ("tag", Some(id)) => found.push(Stack::one(Choice::Tag(Tag::new(registry.unwrap_or(Registry::Item), id)))),
            ("fluidtag", Some(id)) => found.push(Stack::one(Choice::Tag(Tag::new(Registry::Fluid, id)))),
            ("item", _) => found.push(Stack::parse(value, Some(Registry::Item))?),
            ("base", _) => found.push(Stack::parse(value, registry)?),
            (key, _) if is_among(key, FLUID_KEYS) => found.push(Stack::parse(value, Some(Registry::Fluid))?),
            (key, _) if is_among(key, ITEM_KEYS) => found.push(Stack::parse(value, registry)?),
            (key, _) if is_among(key, "nbt components conditions") || !holds_item(key, value) => {}
            _ => return Err(format!("an item stands under \"{key}\", which was not read")),
        }
    }
    match <[Stack; 1]>::try_from(found) {
        Ok([stack]) => Ok(stack),
        Err(_) => Err(format!("{} names no one item", shortened(&Value::Object(object.clone()).to_string()))),
    }
}

/// Whether something like an item's id stands under a key, given in its plain form.
pub(super) fn holds_item(key: &str, value: &Value) -> bool {
    const NO_ITEMS: &str = "type group category sound particle render icon texture model advancement research \
        dimension biome condition comment translat recipebook tier heat serializer";
    match value {
        _ if mentions(key, NO_ITEMS) => false,
        Value::String(id) => (id.contains(':') || key == "item") && choice_of_id(id, Registry::Item).is_ok(),
        Value::Array(values) => values.iter().any(|value| holds_item(key, value)),
        Value::Object(object) => object.iter().any(|(key, value)| holds_item(&plain_key(key), value)),
        _ => false,
    }
}

/// NBT and components make a different good of an item.
fn with_data(choice: Choice, object: &Object) -> Choice {
    let data = first_of(object, &["nbt", "components"]).map(Value::to_string).unwrap_or_default();
    let details = data.replace(['"', '\\'], "").replace("minecraft:", "");
    let details = details.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(&details);
    match choice {
        Choice::Good(good) => Choice::Good(names::variant(&good, details)),
        other => other,
    }
}

/// The count of an object, times its chance.
fn amount(object: &Object) -> Parsed<RBig> {
    let (mut amount, mut range) = (RBig::ONE, Vec::new());
    for (key, value) in object {
        match &*plain_key(key) {
            "count" | "amount" | "quantity" | "rolls" => amount *= count(value)?,
            "chance" | "probability" | "percentchance" => amount *= chance(value, object.get("maxChance"))?,
            "min" | "max" | "mincount" | "maxcount" | "countmin" | "countmax" | "minamount" | "maxamount"
            | "minrolls" | "maxrolls" => range.push(count(value)?),
            "maxchance" | "tierchanceboost" => {}
            plain if changes_the_amount(plain, value) => return Err(format!("\"{key}\" was not understood")),
            _ => {}
        }
    }
    match &range[..] {
        [] => Ok(amount),
        [one, other] => Ok(amount * (one + other) / RBig::from(2)),
        _ => Err("a range has only one end".to_owned()),
    }
}

/// Whether a key of a stack, in its plain form, seems to say how much is made or used up.
fn changes_the_amount(key: &str, value: &Value) -> bool {
    match value.as_bool() {
        Some(true) => mentions(key, "keep"),
        Some(false) => mentions(key, "consum"),
        None => mentions(key, "count amount chance probab weight size") || mentions(key, OTHER_AMOUNTS),
    }
}

/// A number, or the mean of a range.
pub(super) fn count(json: &Value) -> Parsed<RBig> {
    let end = |keys: [&str; 2]| keys.iter().find_map(|&key| json::number(json.get(key)?));
    let mean = || Some((end(["min", "min_inclusive"])? + end(["max", "max_inclusive"])?) / RBig::from(2));
    let count = json::number(json).or_else(mean).filter(|count| *count >= RBig::ZERO);
    count.ok_or_else(|| format!("{} is no count", shortened(&json.to_string())))
}

/// A chance is a share of 1 or of a stated whole or, from 5 up, a percentage. Thermal's mods write
/// 2.5 for two and a half items, and a minus sign where no upgrade changes it.
pub(super) fn chance(json: &Value, whole: Option<&Value>) -> Parsed<RBig> {
    let unread = || format!("{} is no chance", shortened(&json.to_string()));
    let chance = json::number(json).ok_or_else(unread)?.abs();
    match whole.and_then(json::number).filter(|whole| *whole > RBig::ZERO) {
        Some(whole) => Ok(chance / whole),
        None if chance > 100.into() => Err(unread()),
        None if chance >= 5.into() => Ok(chance / RBig::from(100)),
        None => Ok(chance),
    }
}
