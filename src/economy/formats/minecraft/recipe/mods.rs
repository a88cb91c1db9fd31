//! The types of mods whose shape misleads. All others are read by their shape.

use dashu_ratio::RBig;
use serde_json::Value;

use super::stack::{self, Choice, Registry, Stack};
use super::{Body, Making, Object, Parsed, first_of, listed, mentions, required, shape};
use crate::economy::formats::minecraft::facts::{container_of, is_among};

/// Create's machines that turn a list of ingredients into a list of results.
const CREATE_MACHINES: &str = "compacting crushing cutting deploying emptying filling haunting item_application \
    milling mixing pressing sandpaper_polishing splashing";

pub(super) fn read(kind: &str, recipe: &Object) -> Parsed<Body> {
    let mut making = match kind.split_once(':').unwrap_or_default() {
        ("create", "toolbox_dyeing" | "item_copying") | ("farmersdelight", "food_serving") => {
            return Ok(Body::NothingNew);
        }
        ("create", "sequenced_assembly") => sequenced_assembly(recipe)?,
        ("create", machine) if is_among(machine, CREATE_MACHINES) => Making {
            inputs: used_up(recipe)?,
            outputs: create_stacks(required(recipe, "results")?)?,
            returns_containers: matches!(machine, "mixing" | "compacting"),
            ..Making::default()
        },
        ("farmersdelight", "cooking") => cooking_pot(recipe)?,
        // The shape is right for these: a `tool` stays.
        ("farmersdelight", "cutting") | ("create", "mechanical_crafting") => shape::read(kind, recipe)?,
        ("mekanism", "rotary") => return Err("it can run either way".to_owned()),
        // These say how long a generator burns something, or how much it speeds a machine up.
        (_, name) if mentions(name, "fuel catalyst boost coolant") && !shape::has_output(recipe) => {
            return Ok(Body::NothingNew);
        }
        _ => Making { is_by_shape: true, ..by_shape(kind, recipe)? },
    };
    making.inputs.retain(|input| !input.is_nothing());
    making.outputs.retain(|output| !output.is_nothing());
    Ok(Body::Makes(making))
}

/// Reads by shape, and corrects it where a mod lists a tool among its ingredients, or a result as a bare `fluid`.
fn by_shape(kind: &str, recipe: &Object) -> Parsed<Making> {
    let mut making = shape::read(kind, recipe)?;
    match kind {
        "thermal:press" | "thermal:chiller" => making.inputs.retain(
            |input| !matches!(&input.choice, Choice::Good(item) if item.ends_with("_die") || item.ends_with("_cast")),
        ),
        "ae2:inscriber" | "appliedenergistics2:inscriber"
            if recipe.get("mode").is_some_and(|mode| mode == "inscribe") =>
        {
            making.inputs = vec![Stack::parse(&required(recipe, "ingredients")?["middle"], None)?];
        }
        "immersiveengineering:fermenter" | "immersiveengineering:squeezer" if shape::has_output(recipe) => {
            making.inputs = vec![Stack::parse(required(recipe, "input")?, None)?];
            making
                .outputs
                .extend(recipe.get("fluid").map(|json| Stack::parse(json, Some(Registry::Fluid))).transpose()?);
        }
        _ => {}
    }
    Ok(making)
}

/// In Create, only a fluid has an `amount`.
fn create_stacks(list: &Value) -> Parsed<Vec<Stack>> {
    listed(list).iter().map(|json| Stack::parse(json, json.get("amount").map(|_| Registry::Fluid))).collect()
}

/// The ingredients of one of Create's machines, without the second if a deployer keeps it in its hand.
fn used_up(recipe: &Object) -> Parsed<Vec<Stack>> {
    let mut inputs = create_stacks(required(recipe, "ingredients")?)?;
    if first_of(recipe, &["keepHeldItem", "keep_held_item"]) == Some(&Value::Bool(true)) {
        inputs.truncate(1);
    }
    Ok(inputs)
}

/// The steps are gone through `loops` times, and then one of the results is drawn, with its `chance` as a weight.
fn sequenced_assembly(recipe: &Object) -> Parsed<Making> {
    // The default went from 5 to 1 when the keys lost their capitals.
    let usual_loops = if recipe.contains_key("transitionalItem") { 5 } else { 1 };
    let loops = recipe.get("loops").map_or(Ok(usual_loops.into()), stack::count)?;
    let mut inputs = vec![Stack::parse(required(recipe, "ingredient")?, None)?];
    for step in listed(required(recipe, "sequence")?) {
        // A step's first ingredient is the unfinished item.
        let added = used_up(step.as_object().ok_or("a step is no JSON object")?)?.into_iter().skip(1);
        inputs.extend(added.map(|stack| stack.times(&loops)));
    }
    let outputs = shape::one_of(listed(required(recipe, "results")?), "chance", None)?;
    Ok(Making { inputs, outputs, ..Making::default() })
}

/// Each serving uses up a container: the one that is named, or else the one that the dish comes in.
fn cooking_pot(recipe: &Object) -> Parsed<Making> {
    let ingredients = listed(required(recipe, "ingredients")?).iter().map(|json| Stack::parse(json, None));
    let mut inputs: Vec<Stack> = ingredients.collect::<Parsed<_>>()?;
    let dish = Stack::parse(required(recipe, "result")?, None)?;
    let container = match (recipe.get("container"), &dish.choice) {
        (Some(container), _) => Some(Stack::parse(container, None)?.choice),
        (None, Choice::Good(dish)) => container_of(dish).map(|container| Choice::Good(container.to_owned())),
        (None, _) => None,
    };
    inputs.extend(container.map(|choice| Stack { choice, amount: dish.amount.clone() }));
    Ok(Making { inputs, outputs: vec![dish], fuel: RBig::ZERO, returns_containers: true, is_by_shape: false })
}
