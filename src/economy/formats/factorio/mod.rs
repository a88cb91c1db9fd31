//! Factorio's `data-raw-dump.json`, from version 1.1 to 2.1.

mod dump;
mod recipe;

use std::collections::HashSet;

use dashu_ratio::RBig;
use serde_json::Value;

use self::dump::{Dump, Prototype};
use self::recipe::{Entry, Recipe, list};
use super::{Input, json};
use crate::economy::bag::Bag;
use crate::economy::draft::{Draft, FileRead};
use crate::economy::trade::{Productivity, Trade, TradeKind};
use crate::input::files::File;
use crate::input::names::listed;
use crate::{Diagnostic, Error, Place, Result};

const USUAL_NAME: &str = "data-raw-dump.json";

const TICKS_A_SECOND: u32 = 60;

pub(super) fn read(input: &Input<'_>, draft: &mut Draft) -> Result<()> {
    for file in json::candidates(input, draft, USUAL_NAME) {
        input.control.check()?;
        if let Some(dump) = parse(file)? {
            let before = draft.trades().len();
            add_perishables(&dump, &file.place(), draft)?;
            add_recipes(&dump, &file.place(), draft)?;
            draft.diagnostics.extend(note_harvests(&dump, file.place()));
            draft.read.push(FileRead::new(file.name(), "Factorio", draft.trades().len() - before));
        }
    }
    Ok(())
}

/// `None` for other JSON.
fn parse(file: &File) -> Result<Option<Dump>> {
    let mut dump = Dump::default();
    let outcome = file.stream(|bytes| Ok(dump::read(bytes, &mut dump)));
    let is_dump = !dump.recipes.is_empty();
    match outcome {
        Ok(Ok(())) => Ok(is_dump.then_some(dump)),
        _ if !is_dump && !file.name().ends_with(USUAL_NAME) => Ok(None),
        Ok(Err(why)) if why.is_io() => Err(file.unreadable(&why.into())),
        Ok(Err(why)) => Err(json::error(&file.place(), &why)),
        Err(error) => Err(error),
    }
}

fn add_perishables(dump: &Dump, file: &Place, draft: &mut Draft) -> Result<()> {
    for Prototype { name, line, fields } in dump.items.iter().chain(&dump.modules) {
        let spoiling = json::number(&fields.spoil_ticks).map(|ticks| ticks / RBig::from(TICKS_A_SECOND));
        for (verb, result, time) in [("spoil", &fields.spoil_result, spoiling), ("burn", &fields.burnt_result, None)] {
            let Some(result) = result.as_str().filter(|result| !result.is_empty()) else { continue };
            let (give, get) = (Bag::of(draft.goods.add(name)?, 1), Bag::of(draft.goods.add(result)?, 1));
            let trade = Trade::new(format!("{verb} {name}"), give, get, file.on_line(*line));
            draft.add(Trade { time, ..trade.of_kind(TradeKind::Recipe) })?;
        }
    }
    Ok(())
}

fn note_harvests(dump: &Dump, file: Place) -> Option<Diagnostic> {
    let items = dump.items.iter().filter(|item| item.fields.is_planted_or_launched());
    let items = listed(items.map(|item| item.name.clone()));
    let message = format!("what comes of planting or launching is taken as meant, like mining, and left out: {items}");
    (!items.is_empty()).then(|| Diagnostic::note("harvests", message).at(file))
}

fn add_recipes(dump: &Dump, file: &Place, draft: &mut Draft) -> Result<()> {
    let mut recipes = Vec::new();
    for prototype in dump.recipes.iter().filter(|recipe| recipe.fields.parameter != true) {
        let wrong = |cause| Error::input(format!("in the recipe {}, {cause}", prototype.name));
        let recipe =
            Recipe::of(&prototype.fields).map_err(|cause| wrong(cause).in_place(file.on_line(prototype.line)))?;
        recipes.push((prototype, recipe));
    }
    let entries = recipes.iter().flat_map(|(_, recipe)| recipe.ingredients.iter().chain(&recipe.products));
    let items: HashSet<&str> = entries.filter(|entry| !entry.is_fluid).map(|entry| &*entry.name).collect();
    let modules = OldModules::of(dump);
    for (Prototype { name, line, fields }, recipe) in &recipes {
        let mut bag = |entries: &[Entry], amount: &dyn Fn(&Entry) -> RBig| -> Result<Bag> {
            entries.iter().map(|entry| Ok((draft.goods.add(&entry.good(&items))?, amount(entry)))).collect()
        };
        let (give, get) = (bag(&recipe.ingredients, &Entry::mean)?, bag(&recipe.products, &Entry::mean)?);
        if get.is_empty() {
            continue;
        }
        let productivity = if fields.allow_productivity == true {
            let most = json::number(&fields.maximum_productivity).unwrap_or(3.into());
            Some(Productivity {
                boosted: bag(&recipe.products, &|product| product.boosted(&RBig::ZERO))?,
                most: Some(most),
            })
        } else if modules.allow(name) {
            // Version 1.1 exempts, by itself, as much of a product as went in.
            let boosted = bag(&recipe.products, &|product| product.boosted(&recipe.taken(product)))?;
            Some(Productivity { boosted, most: None })
        } else {
            None
        };
        let category = list(&fields.categories).chain([&fields.category]).find_map(Value::as_str);
        draft.add(Trade {
            venue: Some(category.unwrap_or("crafting").to_owned()),
            time: Some(recipe.time.clone()),
            productivity: productivity.map(Box::new),
            ..Trade::new(name, give, get, file.on_line(*line)).of_kind(TradeKind::Recipe)
        })?;
    }
    Ok(())
}

/// In version 1.1 it is the modules that say which recipes take productivity.
#[derive(Default)]
struct OldModules<'d> {
    allow_all: bool,
    allowed: HashSet<&'d str>,
}

impl<'d> OldModules<'d> {
    fn of(dump: &'d Dump) -> Self {
        let mut modules = Self::default();
        for Prototype { fields, .. } in &dump.modules {
            if fields.effect["productivity"]["bonus"].as_f64().is_some_and(|bonus| bonus > 0.0) {
                modules.allow_all |= list(&fields.limitation).next().is_none();
                modules.allowed.extend(list(&fields.limitation).filter_map(Value::as_str));
            }
        }
        modules
    }

    fn allow(&self, recipe: &str) -> bool {
        self.allow_all || self.allowed.contains(recipe)
    }
}
