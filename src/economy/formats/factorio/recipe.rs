//! The ingredients and products of one recipe, in the shape of any version.

use std::collections::HashSet;

use dashu_ratio::RBig;
use serde_json::{Value, json};

use super::dump::Fields;
use crate::economy::formats::json::number;
use crate::input::names::shortened;

pub(super) struct Recipe {
    pub(super) ingredients: Vec<Entry>,
    pub(super) products: Vec<Entry>,
    /// In seconds.
    pub(super) time: RBig,
}

/// An ingredient or a product.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) is_fluid: bool,
    /// The mean, when it comes at all.
    amount: RBig,
    chance: RBig,
    /// How much of it productivity does not repeat, where the recipe says.
    exempt: Option<RBig>,
}

/// The items of a list. Lua writes an empty list, or one with gaps, as an object.
pub(super) fn list(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten().chain(json.as_object().into_iter().flat_map(|object| object.values()))
}

impl Recipe {
    /// The error is the cause, for the caller to give a place.
    pub(super) fn of(fields: &Fields) -> Result<Self, String> {
        // In version 1.1 a recipe may have a form for each difficulty.
        let form = [&fields.normal, &fields.expensive].into_iter().find(|form| form.is_object());
        let field = |key: &str, own| form.map_or(own, |form| &form[key]);
        let entries = |json| list(json).filter(|entry| !entry.is_null()).map(Entry::of).collect::<Result<Vec<_>, _>>();
        let (results, result) = (field("results", &fields.results), field("result", &fields.result));
        let products = if results.is_null() && !result.is_null() {
            let count = field("result_count", &fields.result_count);
            vec![Entry::of(&json!([result, if count.is_null() { json!(1) } else { count.clone() }]))?]
        } else {
            entries(results)?
        };
        let time = amount(field("energy_required", &fields.energy_required))?;
        Ok(Self {
            ingredients: entries(field("ingredients", &fields.ingredients))?,
            products,
            time: time.unwrap_or(RBig::ONE / RBig::from(2)),
        })
    }

    /// How much of a product is also an ingredient.
    pub(super) fn taken(&self, product: &Entry) -> RBig {
        let same =
            self.ingredients.iter().find(|entry| entry.name == product.name && entry.is_fluid == product.is_fluid);
        same.map_or(RBig::ZERO, Entry::mean)
    }
}

/// A number that is not negative, or `None` if there is none.
fn amount(json: &Value) -> Result<Option<RBig>, String> {
    match number(json) {
        None if json.is_null() => Ok(None),
        Some(amount) if amount >= RBig::ZERO => Ok(Some(amount)),
        _ => Err(format!("{} is no amount", shortened(&json.to_string()))),
    }
}

impl Entry {
    fn of(json: &Value) -> Result<Self, String> {
        let name = [&json["name"], &json[0], &json["1"]].into_iter().find_map(Value::as_str);
        let name =
            name.filter(|name| !name.trim().is_empty()).ok_or("an ingredient or a product has no name")?.to_owned();
        let is_fluid = json["type"] == "fluid";
        // The game keeps an item's amount as a whole number.
        let count =
            |json| amount(json).map(|count| count.map(|count| if is_fluid { count } else { count.floor().into() }));
        let fixed = count(&json["amount"])?.or(count(&json[1])?).or(count(&json["2"])?);
        let mean = match (fixed, count(&json["amount_min"])?, count(&json["amount_max"])?) {
            (Some(fixed), _, _) => fixed,
            (None, Some(least), Some(most)) => (most.max(least.clone()) + least) / RBig::from(2),
            _ => return Err(format!("{name} has no amount")),
        };
        let share = |json, usual| amount(json).map(|share| share.unwrap_or(usual).min(RBig::ONE));
        let shared = &json["shared_probability"];
        let width = (share(&shared["max"], RBig::ONE)? - share(&shared["min"], RBig::ZERO)?).max(RBig::ZERO);
        let chance =
            share(&json["probability"], RBig::ONE)? * share(&json["independent_probability"], RBig::ONE)? * width;
        let exempt =
            ["ignored_by_productivity", "ignored_by_stats", "catalyst_amount"].iter().find_map(|&key| json.get(key));
        Ok(Self {
            name,
            is_fluid,
            amount: mean + amount(&json["extra_count_fraction"])?.unwrap_or_default(),
            chance,
            exempt: exempt.map_or(Ok(None), amount)?,
        })
    }

    /// Its name as a good. A fluid may have the name of one of the `items`.
    pub(super) fn good(&self, items: &HashSet<&str>) -> String {
        if self.is_fluid && items.contains(&*self.name) { format!("{} (fluid)", self.name) } else { self.name.clone() }
    }

    pub(super) fn mean(&self) -> RBig {
        &self.amount * &self.chance
    }

    /// What a productivity of 100% adds, where `usually_exempt` holds unless the recipe says otherwise.
    pub(super) fn boosted(&self, usually_exempt: &RBig) -> RBig {
        (&self.amount - self.exempt.as_ref().unwrap_or(usually_exempt)).max(RBig::ZERO) * &self.chance
    }
}
