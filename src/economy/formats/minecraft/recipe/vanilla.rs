//! The game's own types of recipe, from version 1.13 on.

use dashu_ratio::RBig;
use serde_json::Value;

use super::stack::{self, Registry, Stack};
use super::{Body, Making, Object, Parsed, listed, required};
use crate::economy::formats::minecraft::facts::TICKS_AN_ITEM;

pub(super) fn read(kind: &str, recipe: &Object) -> Parsed<Body> {
    let one = |key: &str| item(required(recipe, key)?);
    let (mut inputs, fuel) = match kind {
        "crafting_shaped" => (grid(required(recipe, "pattern")?, required(recipe, "key")?)?, RBig::ZERO),
        "crafting_shapeless" => {
            (listed(required(recipe, "ingredients")?).iter().map(item).collect::<Parsed<_>>()?, RBig::ZERO)
        }
        "smelting" => (vec![one("ingredient")?], fuel(recipe, TICKS_AN_ITEM)?),
        // These are twice as quick, and burn their fuel twice as fast.
        "blasting" | "smoking" => (vec![one("ingredient")?], fuel(recipe, TICKS_AN_ITEM / 2)?),
        "campfire_cooking" | "stonecutting" => (vec![one("ingredient")?], RBig::ZERO),
        "smithing" | "smithing_transform" => {
            let optional = ["template", "addition"].into_iter().filter(|&key| recipe.contains_key(key));
            (optional.chain(["base"]).map(one).collect::<Parsed<_>>()?, RBig::ZERO)
        }
        "crafting_transmute" if !recipe.contains_key("material_count") => {
            (vec![one("input")?, one("material")?], RBig::ZERO)
        }
        "crafting_imbue" => (vec![one("source")?, one("material")?.times(&8.into())], RBig::ZERO),
        // A transmutation with a count of its material copies a map.
        "smithing_trim" | "crafting_decorated_pot" | "crafting_dye" | "crafting_transmute" => {
            return Ok(Body::NothingNew);
        }
        _ if kind.starts_with("crafting_special_") => return Ok(Body::NothingNew),
        _ => return Err("this type is not known".to_owned()),
    };
    inputs.retain(|input| !input.is_nothing());
    if inputs.is_empty() {
        return Ok(Body::Removed);
    }
    let result = match (required(recipe, "result")?, recipe.get("count")) {
        (id @ Value::String(_), Some(count)) if kind == "stonecutting" => item(id)?.times(&stack::count(count)?),
        (result, _) => item(result)?,
    };
    let outputs = if result.is_nothing() { Vec::new() } else { vec![result] };
    let returns_containers = kind.starts_with("crafting");
    Ok(Body::Makes(Making { inputs, outputs, fuel, returns_containers, is_by_shape: false }))
}

fn item(json: &Value) -> Parsed<Stack> {
    Stack::parse(json, Some(Registry::Item))
}

fn fuel(recipe: &Object, usual_ticks: u32) -> Parsed<RBig> {
    recipe.get("cookingtime").map_or(Ok(RBig::ONE), |ticks| Ok(stack::count(ticks)? / RBig::from(usual_ticks)))
}

/// The ingredients of a pattern, each as often as its symbol stands there.
pub(super) fn grid(pattern: &Value, key: &Value) -> Parsed<Vec<Stack>> {
    let mut counts = std::collections::BTreeMap::new();
    for row in listed(pattern).iter().flat_map(listed) {
        for symbol in row.as_str().ok_or("a row of its pattern is no text")?.chars().filter(|&symbol| symbol != ' ') {
            *counts.entry(symbol).or_insert(0u32) += 1;
        }
    }
    let stack = |(symbol, count): (char, u32)| {
        let ingredient = key.get(symbol.to_string()).ok_or_else(|| format!("its key lacks the symbol \"{symbol}\""))?;
        Ok(Stack::parse(ingredient, None)?.times(&count.into()))
    };
    counts.into_iter().map(stack).collect()
}
