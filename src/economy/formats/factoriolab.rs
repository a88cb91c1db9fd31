//! `FactorioLab`'s `data.json`, for Factorio, Satisfactory, Dyson Sphere Program and other factory games.

use std::collections::HashSet;

use dashu_ratio::RBig;

use super::{Input, json};
use crate::economy::bag::Bag;
use crate::economy::draft::{Draft, FileRead};
use crate::economy::trade::{Productivity, Trade, TradeKind};
use crate::input::document::{self, Fields, Node};
use crate::input::exact;
use crate::{Place, Result};

pub(super) fn read(input: &Input<'_>, draft: &mut Draft) -> Result<()> {
    for file in json::candidates(input, draft, "data.json") {
        let Ok(source) = file.source(input.encoding) else { continue };
        if !["\"items\"", "\"recipes\"", "\"out\""].iter().all(|key| source.text().contains(key)) {
            continue;
        }
        let root = document::parse(&source)?;
        let Ok(data) = root.open_fields() else { continue };
        if !["items", "recipes"].iter().all(|key| data.get(key).is_some_and(Node::is_list)) {
            continue;
        }
        let (before, line_of, modules) = (draft.trades().len(), source.line_finder(), Modules::of(data)?);
        for recipe in data.list("recipes")? {
            add(recipe.open_fields()?, file.place().on_line(line_of(recipe.offset())), &modules, draft)?;
        }
        draft.read.push(FileRead::new(file.name(), "FactorioLab", draft.trades().len() - before));
    }
    Ok(())
}

fn add(recipe: Fields<'_, '_>, place: Place, modules: &Modules<'_>, draft: &mut Draft) -> Result<()> {
    let flags = texts(recipe, "flags")?;
    if recipe.flag("isTechnology")? || flags.contains(&"technology") {
        return Ok(());
    }
    let id = recipe.required("id")?.text()?;
    // Mining is a source, even where it takes something, as uranium takes acid.
    let is_mining = recipe.flag("isMining")? || flags.contains(&"mining");
    let give = if is_mining { Bag::default() } else { bag(recipe.get("in"), draft)? };
    let (get, catalysts) = (bag(recipe.get("out"), draft)?, bag(recipe.get("catalyst"), draft)?);
    if get.is_empty() {
        return Ok(());
    }
    let boosted = get.iter().map(|(good, amount)| (good, (amount - catalysts.amount(good)).max(RBig::ZERO))).collect();
    let takes_productivity = modules.allow(id) && !texts(recipe, "disallowedEffects")?.contains(&"productivity");
    draft.add(Trade {
        venue: texts(recipe, "producers")?.first().map(|&producer| producer.to_owned()),
        time: recipe.get("time").map(amount).transpose()?,
        productivity: takes_productivity.then(|| Box::new(Productivity { boosted, most: None })),
        ..Trade::new(id, give, get, place).of_kind(TradeKind::Recipe)
    })
}

fn texts<'n>(fields: Fields<'n, '_>, key: &str) -> Result<Vec<&'n str>> {
    fields.list(key)?.iter().map(Node::text).collect()
}

fn bag(amounts: Option<&Node<'_>>, draft: &mut Draft) -> Result<Bag> {
    let entries = amounts.map_or(Ok(&[][..]), Node::entries)?;
    entries.iter().map(|(good, value)| Ok((draft.goods.add(good.text()?)?, amount(value)?))).collect()
}

/// A number, or a text such as `1/3` or `1 1/3`.
fn amount(node: &Node<'_>) -> Result<RBig> {
    let text = node.digits()?.trim();
    let (whole, rest) = text.split_once([' ', '+']).filter(|(_, rest)| rest.contains('/')).unwrap_or(("0", text));
    let amount =
        exact::as_meant(whole).and_then(|whole| Ok(whole + exact::as_meant(rest.trim_start_matches([' ', '+']))?));
    match amount {
        Ok(amount) if amount < RBig::ZERO => Err(node.error("an amount cannot be negative")),
        amount => amount.map_err(|cause| node.error(cause)),
    }
}

/// The recipes that some module gives productivity to.
#[derive(Default)]
struct Modules<'n> {
    allow_all: bool,
    allowed: HashSet<&'n str>,
}

impl<'n> Modules<'n> {
    fn of(data: Fields<'n, '_>) -> Result<Self> {
        let mut modules = Self::default();
        let limitations = data.get("limitations").map(Node::open_fields).transpose()?;
        let mut lists = vec!["productivity"];
        for item in data.list("items")? {
            let Some(module) = item.open_fields()?.get("module").map(Node::open_fields).transpose()? else { continue };
            if module.get("productivity").is_some_and(|bonus| amount(bonus).is_ok_and(|bonus| !bonus.is_zero())) {
                match module.get("limitation") {
                    Some(list) => lists.push(list.text()?),
                    None => modules.allow_all = true,
                }
            }
        }
        for list in lists {
            modules.allowed.extend(limitations.map_or(Ok(Vec::new()), |limitations| texts(limitations, list))?);
        }
        Ok(modules)
    }

    fn allow(&self, recipe: &str) -> bool {
        self.allow_all || self.allowed.contains(recipe)
    }
}
