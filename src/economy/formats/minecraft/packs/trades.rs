//! The recipes that exist once all packs are loaded, as trades.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use dashu_ratio::RBig;

use super::groups::Groups;
use super::order::Layer;
use super::pack::{Pack, RecipeFile};
use super::remarks::{self, Remarks};
use super::tags::{Known, Tags};
use crate::economy::bag::Bag;
use crate::economy::draft::{Draft, FileRead};
use crate::economy::formats::minecraft::names;
use crate::economy::formats::minecraft::recipe::{Body, Making, Recipe, Tag};
use crate::economy::trade::{Trade, TradeKind};
use crate::{Control, Place, Result};

pub(super) fn add(packs: &[(Layer, Pack)], control: &Control, draft: &mut Draft) -> Result<()> {
    let mods = loaded_mods(packs);
    let tags = Tags::new(packs.iter().flat_map(|(_, pack)| &pack.tags), &mods);
    let known = RefCell::new(Known::new());
    let is_filled = |tag: &Tag| !tags.members(tag, &mut known.borrow_mut()).goods.is_empty();
    let is_loaded = |name: &str| mods.contains(name);
    let latest: HashMap<&str, &RecipeFile> =
        packs.iter().flat_map(|(_, pack)| &pack.recipes).map(|file| (&*file.id, file)).collect();
    let (mut groups, mut remarks) = (Groups::new(&tags), Remarks::default());
    let bucket = bucket_size(packs);
    let mut unbucketed = vec!["water", "lava", "milk"];
    for (layer, pack) in packs.iter().filter(|(_, pack)| pack.has_data() || pack.manifest.has_filters()) {
        control.check()?;
        let mut trades = 0;
        for file in pack.recipes.iter().filter(|&file| std::ptr::eq(latest[&*file.id], file)) {
            let mut branches = file.branches.iter().map(|one| (one, one.condition.holds(&is_loaded, &is_filled)));
            let Some((recipe, holds)) = branches.find(|(_, holds)| *holds != Ok(false)) else {
                remarks.absent.add("a condition is not met", &file.place, "");
                continue;
            };
            if let Err(condition) = holds {
                remarks.unknown_conditions.add(condition, &file.place, "");
            }
            if let Some(trade) = trade(file, recipe, &mut groups, &mut remarks, draft)? {
                add_buckets(&mut unbucketed, &trade, bucket, draft)?;
                draft.add(trade)?;
                trades += 1;
            }
        }
        draft.read.push(FileRead::new(pack.name(), layer.format(), trades));
    }
    draft.diagnostics.append(&mut remarks.diagnostics());
    draft.diagnostics.extend(groups.undefined.into_iter().map(|(tag, place)| remarks::unknown_group(&tag, place)));
    Ok(())
}

/// Those that a manifest names and, for a pack with no manifest, the one that most of its recipes belong to.
fn loaded_mods(packs: &[(Layer, Pack)]) -> HashSet<&str> {
    let mut mods = HashSet::from(["minecraft", "forge", "neoforge"]);
    for (_, pack) in packs {
        mods.extend(pack.manifest.mods.iter().map(String::as_str));
        mods.extend(pack.main_namespace().filter(|_| pack.manifest.mods.is_empty()));
    }
    mods
}

/// The trade of a recipe, or else a remark on why there is none.
fn trade<'p>(
    file: &'p RecipeFile,
    recipe: &'p Recipe,
    groups: &mut Groups<'p>,
    remarks: &mut Remarks<'p>,
    draft: &mut Draft,
) -> Result<Option<Trade>> {
    let (kind, place) = (&*recipe.kind, &file.place);
    match &recipe.body {
        Body::NothingNew => remarks.nothing_new.add(kind, place, ""),
        Body::Removed => remarks.absent.add("the file makes nothing", place, ""),
        Body::Unread(reason) => remarks.unread.add(kind, place, reason),
        Body::Makes(making) => match bags(making, place, groups, draft)? {
            None => remarks.absent.add("a tag is empty", place, ""),
            Some((give, get)) => {
                if making.is_by_shape {
                    remarks.by_shape.add(kind, place, "");
                }
                let trade = Trade::new(&*file.id, give, get, place.clone()).of_kind(TradeKind::Recipe);
                return Ok(Some(Trade { venue: Some(venue(kind).to_owned()), ..trade }));
            }
        },
    }
    Ok(None)
}

/// What a recipe takes and gives; `None` if nothing fits one of its ingredients, or any of its results.
fn bags<'p>(
    making: &'p Making,
    place: &Place,
    groups: &mut Groups<'p>,
    draft: &mut Draft,
) -> Result<Option<(Bag, Bag)>> {
    let (mut give, mut get) = (Vec::new(), Vec::new());
    for output in &making.outputs {
        get.extend(groups.result(&output.choice, place, draft)?.map(|good| (good, output.amount.clone())));
    }
    if get.is_empty() {
        return Ok(None);
    }
    for input in &making.inputs {
        let Some(slot) = groups.ingredient(&input.choice, making.returns_containers, place, draft)? else {
            return Ok(None);
        };
        give.push((slot.good, input.amount.clone()));
        get.extend(slot.container.map(|container| (container, input.amount.clone())));
    }
    if !making.fuel.is_zero() {
        give.push((groups.fuel(place, draft)?, making.fuel.clone()));
    }
    Ok(Some((give.into_iter().collect(), get.into_iter().collect())))
}

fn venue(kind: &str) -> &str {
    match kind {
        "smelting" => "furnace",
        "blasting" => "blast furnace",
        "smoking" => "smoker",
        "campfire_cooking" => "campfire",
        "stonecutting" => "stonecutter",
        _ if kind.starts_with("smithing") => "smithing table",
        _ if kind.starts_with("crafting_") => "crafting table",
        _ => kind,
    }
}

/// Forge counts fluids in thousandths of a bucket, and Fabric in droplets.
fn bucket_size(packs: &[(Layer, Pack)]) -> u32 {
    let mods = packs.iter().map(|(_, pack)| &pack.manifest).filter(|manifest| !manifest.mods.is_empty());
    let (fabric, forge): (Vec<_>, Vec<_>) = mods.partition(|manifest| manifest.is_for_fabric);
    if fabric.len() > forge.len() { 81_000 } else { 1_000 }
}

/// Any tank fills and empties buckets, with no recipe. Adds both trades for each of `fluids` that has been named,
/// and takes it off that list. They come before the first `trade` with that fluid, so that they are never blamed.
fn add_buckets(fluids: &mut Vec<&str>, trade: &Trade, size: u32, draft: &mut Draft) -> Result<()> {
    if !trade.give.goods().chain(trade.get.goods()).any(|good| draft.goods.name(good).ends_with("(fluid)")) {
        return Ok(());
    }
    let (named, others): (Vec<&str>, Vec<&str>) =
        fluids.iter().partition(|id| draft.goods.get(&names::fluid(id)).is_some());
    *fluids = others;
    for id in named {
        let full = Bag::of(draft.goods.add(&format!("{id}_bucket"))?, 1);
        let apart = [(draft.goods.add("bucket")?, RBig::ONE), (draft.goods.add(&names::fluid(id))?, size.into())];
        let apart: Bag = apart.into_iter().collect();
        for (verb, give, get) in [("empty", full.clone(), apart.clone()), ("fill", apart, full)] {
            let key = format!("{verb} {id}_bucket");
            draft.add(Trade::new(key, give, get, trade.written.clone()).of_kind(TradeKind::Recipe))?;
        }
    }
    Ok(())
}
