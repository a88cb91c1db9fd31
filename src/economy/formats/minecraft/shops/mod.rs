//! The shops of a server's plugins: `EssentialsX`, `EconomyShopGUI` and `ShopGUI+`.

mod economy_shop_gui;
mod essentials;
mod find;
mod item;
mod offer;
mod shop_file;
mod shop_gui_plus;

use std::collections::BTreeSet;

use self::find::Plugin;
use self::offer::Offer;
use self::shop_file::ShopFile;
use super::{facts, layout};
use crate::economy::draft::{Draft, FileRead};
use crate::economy::formats::Input;
use crate::economy::trade::TradeKind;
use crate::input::names::{listed, shortened};
use crate::{Diagnostic, Place, Result};

pub(crate) fn read(input: &Input<'_>, draft: &mut Draft) -> Result<()> {
    let mut files = find::shop_files(input, &mut draft.diagnostics)?;
    // EssentialsX writes names without underscores, so others get to spell them first.
    files.sort_by_key(|(plugin, _)| *plugin);
    let mut shops: Vec<(Plugin, &ShopFile, Vec<Offer>)> = Vec::new();
    for (plugin, file) in &files {
        input.control.check()?;
        let offers = match plugin {
            Plugin::EconomyShopGui => economy_shop_gui::offers(file, draft)?,
            Plugin::ShopGuiPlus => shop_gui_plus::offers(file, draft)?,
            Plugin::Essentials => essentials::offers(file, shops.iter().flat_map(|(_, _, offers)| offers), draft)?,
        };
        shops.push((*plugin, file, offers));
    }
    let offers = || shops.iter().flat_map(|(_, _, offers)| offers);
    // On a server that has no money, its first other currency is what loops gain.
    if let Some(currency) = offers().map(|offer| offer.currency.as_ref()).collect::<Option<Vec<_>>>()
        && let Some(first) = currency.first()
    {
        draft.money_named(first)?;
    }
    let in_menus = shops.iter_mut().filter(|(plugin, _, _)| *plugin != Plugin::Essentials);
    settle_old_names(in_menus.flat_map(|(_, _, offers)| offers).collect(), draft);
    let mut adder = offer::Adder::default();
    for (plugin, file, offers) in &shops {
        if *plugin == Plugin::Essentials {
            essentials::note_unknown_items(file, offers, draft);
        }
        doubt_odd_materials(offers, draft);
        offers.iter().try_for_each(|offer| adder.add(offer, draft))?;
        draft.read.push(FileRead::new(file.place.file(), plugin.name(), offers.len()));
    }
    adder.add_recipes_for_variants(draft)
}

/// A material with letters that no id has would join no recipe.
fn doubt_odd_materials(offers: &[Offer], draft: &mut Draft) {
    let is_odd = |material: &str| {
        !material.contains(':') && !material.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    if let Some(offer) = offers.iter().find(|offer| is_odd(&offer.item.material)) {
        let message = format!("\"{}\" cannot be the name of a material", shortened(&offer.item.material));
        let doubt = Diagnostic::doubt("unread-item", message, "write it as the game does, such as OAK_LOG");
        draft.diagnostics.push(doubt.about(&offer.shop).at(offer.price.place.clone()));
    }
}

/// Plugins still understand old names, so a stray one is read as today's. More of them mean an old server.
fn settle_old_names(offers: Vec<&mut Offer>, draft: &mut Draft) {
    const STRAY_IF_ONE_IN: usize = 20;
    let total = offers.len();
    let mut old: Vec<&mut Offer> =
        offers.into_iter().filter(|offer| facts::is_old_name(&offer.item.material)).collect();
    let Some(place) = old.first().map(|first| first.price.place.clone()) else { return };
    let names: BTreeSet<String> = old.iter().map(|offer| offer.item.material.to_uppercase()).collect();
    let names = listed(names.into_iter());
    let new_names: Option<Vec<&str>> = old.iter().map(|offer| facts::new_name(&offer.item.material)).collect();
    let found = if let Some(new_names) = new_names.filter(|_| old.len() * STRAY_IF_ONE_IN <= total) {
        for (offer, name) in old.iter_mut().zip(new_names) {
            name.clone_into(&mut offer.item.material);
        }
        Diagnostic::note("old-names", format!("names from before Minecraft 1.13 were read as today's: {names}"))
    } else {
        let message = format!("the shop has names from before Minecraft 1.13, which no recipe has ({names})");
        let hint =
            "write today's names; versions before 1.13 keep their recipes in code, where outwit cannot read them";
        Diagnostic::doubt("unjoined", message, hint).about("old-names")
    };
    draft.diagnostics.push(found.at(place));
}

/// Doubts a shop that was given without the game's recipes. Those of mods and data packs only add to them.
pub(crate) fn doubt_missing_recipes(draft: &mut Draft) {
    let Some(shop) = draft.read.iter().find(|read| Plugin::ALL.iter().any(|plugin| plugin.name() == read.format))
    else {
        return;
    };
    let mut recipes = draft.trades().iter().filter(|trade| trade.kind() == TradeKind::Recipe);
    if recipes.all(|recipe| layout::is_added(recipe.written.file())) {
        let message = "the shop was given without the game's recipes, so loops through crafting cannot be seen";
        let hint = "add the game's jar as a path: a server keeps it at the top of its folder, or under versions/ or \
            cache/, and the launcher under .minecraft/versions/";
        let doubt = Diagnostic::doubt("no-recipes", message, hint).at(Place::in_file(&*shop.file));
        draft.diagnostics.push(doubt);
    }
}
