//! A recipe of an unknown type, read by what its keys mostly mean. It is not read at all if an item or an amount in
//! it is left over.

use dashu_ratio::RBig;
use serde_json::Value;

use super::stack::{self, FLUID_KEYS, ITEM_KEYS, Registry, Stack};
use super::{Making, Object, Parsed, first_of, mentions, plain_key, vanilla};
use crate::economy::formats::minecraft::facts::is_among;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Side {
    Input,
    Output,
    /// A tool, a mould or a catalyst, which is not used up.
    Kept,
}

/// What stands under one key.
struct Part {
    key: String,
    side: Side,
    stacks: Vec<Stack>,
}

/// The side that a key, in its plain form, stands for.
fn side_of(key: &str) -> Option<Side> {
    const INPUTS: &str = "in base addition additions additive additives template reagent reagents pedestalitems \
        container material materials source top middle bottom left right center seed sapling solvent bottle";
    const OUTPUTS: &str = "out secondary secondaries drop drops slag bonus extra extras remainder remainders";
    const KEPT: &str = "tool tools catalyst catalysts mold mould die cast soil press circumstance stripped";
    if is_among(key, KEPT) {
        Some(Side::Kept)
    } else if is_among(key, OUTPUTS) || mentions(key, "result output product") {
        Some(Side::Output)
    } else if is_among(key, INPUTS) || mentions(key, "ingredient input") {
        Some(Side::Input)
    } else {
        None
    }
}

/// Whether a word under this key is an id, even with no namespace.
fn names_an_item(key: &str) -> bool {
    is_among(key, ITEM_KEYS) || ["product", "result", "output"].iter().any(|ending| key.ends_with(ending))
}

fn is_worded(value: &Value) -> bool {
    matches!(value, Value::String(_) | Value::Array(_) | Value::Object(_))
}

/// Whether something stands under a key such as `result`.
pub(super) fn has_output(recipe: &Object) -> bool {
    recipe.iter().any(|(key, value)| is_worded(value) && side_of(&plain_key(key)) == Some(Side::Output))
}

pub(super) fn read(kind: &str, recipe: &Object) -> Parsed<Making> {
    let grid = recipe.get("pattern").zip(first_of(recipe, &["key", "keys"]));
    let mut parts = Vec::new();
    if let Some((pattern, key)) = grid {
        parts.push(Part { key: "pattern".to_owned(), side: Side::Input, stacks: vanilla::grid(pattern, key)? });
    }
    let entries: Vec<(String, &Value)> = recipe.iter().map(|(key, value)| (plain_key(key), value)).collect();

    for (key, value) in entries.iter().filter(|(_, value)| is_worded(value)) {
        let side = match side_of(key) {
            _ if grid.is_some() && is_among(key, "pattern key keys") => continue,
            // Tinkers' Construct says so where a cast is lost.
            Some(Side::Kept) if recipe.get(&format!("{key}_consumed")) == Some(&Value::Bool(true)) => Side::Input,
            Some(Side::Kept) => continue,
            // A word such as `"inputMode": "any"`.
            Some(_) if value.is_string() && !names_an_item(key) && !stack::holds_item(key, value) => continue,
            Some(side) => side,
            // A bare `fluid` is what a machine makes, unless it makes something else.
            None if is_among(key, "fluid fluids") && !has_output(recipe) => Side::Output,
            None if is_among(key, "fluid fluids item items") => Side::Input,
            None if stack::holds_item(key, value) => {
                return Err(format!("an item stands under \"{key}\", which was not read"));
            }
            None => continue,
        };
        parts.push(Part { key: key.clone(), side, stacks: slots(key, value, side, Registry::under(key))? });
    }
    for (key, value) in
        entries.iter().filter(|(key, value)| value.is_number() || is_worded(value) && side_of(key).is_none())
    {
        apply_number(key, value, &mut parts)?;
    }
    if !parts.iter().any(|part| part.side == Side::Output) {
        return Err("it has no result".to_owned());
    }
    let (inputs, outputs): (Vec<Part>, Vec<Part>) = parts.into_iter().partition(|part| part.side == Side::Input);
    let stacks = |parts: Vec<Part>| parts.into_iter().flat_map(|part| part.stacks).collect();
    let returns_containers = mentions(kind, "shaped shapeless");
    Ok(Making { inputs: stacks(inputs), outputs: stacks(outputs), returns_containers, ..Making::default() })
}

/// The stacks under a key, all of which are used or made.
fn slots(key: &str, json: &Value, side: Side, registry: Option<Registry>) -> Parsed<Vec<Stack>> {
    let mut stacks = Vec::new();
    match json {
        Value::Array(list) if side == Side::Output && list.iter().any(|entry| entry.get("weight").is_some()) => {
            return one_of(list, "weight", registry);
        }
        Value::Array(list) if side == Side::Output || is_list_of_slots(key, list) => {
            for entry in list {
                stacks.append(&mut slots("slot", entry, side, registry)?);
            }
        }
        Value::Object(object) if is_table_of_slots(object) => {
            for (inner, value) in object {
                let inner = plain_key(inner);
                stacks.append(&mut slots(&inner, value, side, Registry::under(&inner).or(registry))?);
            }
        }
        _ => stacks.push(Stack::parse(json, registry)?),
    }
    Ok(stacks)
}

/// Under a singular key, a list is one ingredient with options, as in the game's own recipes, unless it has amounts.
fn is_list_of_slots(key: &str, list: &[Value]) -> bool {
    let has_amount = |entry: &Value| ["count", "amount", "content"].iter().any(|&key| entry.get(key).is_some());
    // Mekanism wraps each option, with its amount, as `{"ingredient": …}`.
    let is_wrapped = list.iter().all(|entry| entry.get("ingredient").is_some());
    key.ends_with('s') || (key != "slot" && !is_wrapped && list.iter().any(|one| one.is_array() || has_amount(one)))
}

/// Whether an object is no stack, but names several: `{"top": …, "bottom": …}` or `{"item": […], "fluid": […]}`.
fn is_table_of_slots(object: &Object) -> bool {
    object.iter().all(|(key, value)| {
        let key = plain_key(key);
        let is_of_a_stack = is_among(&key, ITEM_KEYS) || is_among(&key, FLUID_KEYS) || key.ends_with("tag");
        match value {
            Value::Array(_) => !is_among(&key, "ingredient value"),
            Value::Object(_) => !is_among(&key, "ingredient nbt components count amount"),
            _ => !is_of_a_stack && stack::holds_item(&key, value),
        }
    })
}

/// The mean of drawing one entry of a list, by the weights under `weight_key`.
pub(super) fn one_of(list: &[Value], weight_key: &str, registry: Option<Registry>) -> Parsed<Vec<Stack>> {
    let (mut stacks, mut total) = (Vec::new(), RBig::ZERO);
    for entry in list {
        let mut entry = entry.clone();
        let weight = entry.as_object_mut().and_then(|entry| entry.remove(weight_key));
        let weight = weight.as_ref().map_or(Ok(RBig::ONE), stack::count)?;
        stacks.push(Stack::parse(&entry, registry)?.times(&weight));
        total += weight;
    }
    if total.is_zero() {
        return Err("its weights add up to 0".to_owned());
    }
    let share = RBig::ONE / total;
    Ok(stacks.into_iter().map(|stack| stack.times(&share)).collect())
}

/// Applies a number that stands beside its item, as `count`, `inputCount` or `secondaryChance` do.
fn apply_number(key: &str, value: &Value, parts: &mut [Part]) -> Parsed<()> {
    if mentions(key, "energy power mana experience xp heat time tick") {
        return Ok(());
    }
    let Some(word) = ["count", "amount", "quantity", "chance", "probability"].into_iter().find(|&w| key.contains(w))
    else {
        let is_an_amount = mentions(key, stack::OTHER_AMOUNTS) || is_among(key, "min max size");
        return if is_an_amount { Err(format!("\"{key}\" was not understood")) } else { Ok(()) };
    };
    let owner = key.replacen(word, "", 1);
    let side = if owner.is_empty() { Some(Side::Output) } else { side_of(&owner) };
    let only = |fits: &dyn Fn(&Part) -> bool| {
        let mut fitting = parts.iter().enumerate().filter(|(_, part)| fits(part));
        fitting.next().filter(|_| fitting.next().is_none()).map(|(at, _)| at)
    };
    let at = only(&|part| part.key == owner)
        .or_else(|| only(&|part| !owner.is_empty() && part.key.starts_with(&owner)))
        .or_else(|| only(&|part| Some(part.side) == side));
    let Some([stack]) = at.map(|at| &mut parts[at].stacks[..]) else {
        return Err(format!("it is not clear what \"{key}\" belongs to"));
    };
    stack.amount *=
        if matches!(word, "chance" | "probability") { stack::chance(value, None)? } else { stack::count(value)? };
    Ok(())
}
