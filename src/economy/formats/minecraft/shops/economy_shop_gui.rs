//! `EconomyShopGUI`: `shops/*.yml` with `sections/*.yml` or, before version 6, `shops.yml` with `sections.yml`.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::item::Item;
use super::offer::{self, Offer};
use super::shop_file::ShopFile;
use crate::economy::draft::{Draft, Rank};
use crate::economy::formats::minecraft::facts::is_among;
use crate::economy::trade::TradeKind;
use crate::input::yaml::Node;
use crate::{Diagnostic, Result};

/// The keys that make another good of a material. The plugin ignores keys that it does not know.
const DETAILS: &str = "enchantments potiontypes spawnertype instrument duration colors fade-colors flicker trail \
    shape ominous-strength skullowner skull-texture armorcolor armor-trim armor-trims trim-type trim-pattern recipe \
    recipes stew-effect patterns banner-patterns damage durability data CustomModelData custom-model-data model-data \
    item-model NBTData nbt-data components unbreakable";

pub(super) fn offers(file: &ShopFile, draft: &mut Draft) -> Result<Vec<Offer>> {
    let config = file.beside("config.yml")?;
    if let Some(config) = config.as_ref().filter(|_| file.folder.is_first_visit()) {
        add_ranks(config, draft);
        doubt_moving_prices(config, &config.root, draft);
    }
    let economy = config.as_ref().and_then(|config| config.root.get("economy-provider")?.text());
    let mut offers = Vec::new();
    for Section { name, settings, entries } in sections(file)? {
        let setting = |key| settings.as_ref().and_then(|settings| settings.get(key));
        if is(setting("enable"), false) || is(setting("display-item"), true) {
            continue;
        }
        let economy = setting("economy").and_then(Node::text).or(economy);
        for entry in entries {
            offers.append(&mut of_entry(file, name, entry, economy, draft));
        }
    }
    Ok(offers)
}

struct Section<'f> {
    name: &'f str,
    settings: Option<Node>,
    entries: Vec<&'f Node>,
}

fn sections(file: &ShopFile) -> Result<Vec<Section<'_>>> {
    if let Some(pages) = file.root.get("pages") {
        let settings = file.beside(&format!("sections/{}.yml", file.stem()))?.map(|section| section.root);
        // An item that is indented too little, or too much, is still meant to be on sale.
        return Ok(vec![Section { name: file.stem(), settings, entries: entries_in(pages) }]);
    }
    let all = file.beside("sections.yml")?;
    let settings = |name| all.as_ref().and_then(|all| all.root.get("ShopSections")?.get(name)).cloned();
    let section = |(name, items)| Section { name, settings: settings(name), entries: entries_in(items) };
    Ok(file.root.entries().map(section).collect())
}

/// The tables with a material or a price, at any depth.
fn entries_in(node: &Node) -> Vec<&Node> {
    if ["material", "buy", "sell"].iter().any(|key| node.get(key).is_some_and(|value| !value.is_table())) {
        return vec![node];
    }
    let inner: Vec<&Node> = match node.text() {
        Some(_) => Vec::new(),
        None if node.is_table() => node.entries().map(|(_, inner)| inner).collect(),
        None => node.items().iter().collect(),
    };
    inner.into_iter().flat_map(entries_in).collect()
}

fn is(setting: Option<&Node>, value: bool) -> bool {
    setting.and_then(Node::flag) == Some(value)
}

fn of_entry(file: &ShopFile, shop: &str, entry: &Node, economy: Option<&str>, draft: &mut Draft) -> Vec<Offer> {
    // One that only decorates, or leads to another section, trades nothing.
    if is(entry.get("display-item"), true) || entry.get("section").is_some() {
        return Vec::new();
    }
    file.doubt_other_prices(entry, "buy sell", draft);
    doubt_moving_prices(file, entry, draft);
    let Some(material) = entry.get("material").and_then(Node::text) else {
        let message = "this entry has a price, but no material";
        let doubt = Diagnostic::doubt("unread-item", message, "add its material, or take it out");
        draft.diagnostics.push(doubt.about(shop).at(file.place_of(entry)));
        return Vec::new();
    };
    let mut item = Item::of(material);
    for (key, value) in entry.entries().filter(|(key, _)| is_among(key, DETAILS)) {
        item.add_detail(key, value);
    }
    if !is(entry.get("matchMeta"), false) {
        item.add_label(entry);
    }
    let Some(quantity) = file.quantity(entry.get("stack-size"), draft) else { return Vec::new() };
    let currency = entry.get("economy").and_then(Node::text).or(economy).and_then(offer::currency);
    let mut offers = Vec::new();
    for (kind, key, limit) in [(TradeKind::Purchase, "buy", "stock-limit"), (TradeKind::Sale, "sell", "sell-limit")] {
        let Some(price) = file.price(entry.get(key), kind, draft) else { continue };
        let limits = ["player", "global"].into_iter().filter_map(|whose| entry.get(&format!("{limit}-{whose}")));
        let stock = limits.filter_map(|limit| file.number(limit, draft)).filter(|limit| *limit > RBig::ZERO).min();
        let (shop, item, quantity) = (shop.to_owned(), item.clone(), quantity.clone());
        offers.push(Offer { kind, shop, item, quantity, price, currency: currency.clone(), stock });
    }
    offers
}

/// The premium version can move prices with supply and demand, away from those in the files.
fn doubt_moving_prices(file: &ShopFile, settings: &Node, draft: &mut Draft) {
    let Some(setting) = settings.get("dynamic-pricing") else { return };
    let is_on = [Some(setting), setting.get("enable"), setting.get("enabled")].into_iter().any(|flag| is(flag, true));
    if is_on && !draft.diagnostics.iter().any(|doubt| doubt.name.as_deref() == Some("dynamic-pricing")) {
        let message = "prices move with supply and demand, and only those in the files were checked";
        let hint = "check the furthest that they can move, with --discount and --sell-bonus";
        let doubt = Diagnostic::doubt("unread-setting", message, hint).about("dynamic-pricing");
        draft.diagnostics.push(doubt.at(file.place_of(setting)));
    }
}

/// Discounts and sell multipliers are percentages, by section and then by group. A group counts at its best.
fn add_ranks(config: &ShopFile, draft: &mut Draft) {
    let mut ranks: BTreeMap<&str, Rank> = BTreeMap::new();
    for key in ["discounts", "sell-multipliers"] {
        let sections = config.root.get(key).filter(|_| is(config.root.get(&format!("enable-{key}")), true));
        for (group, percent) in sections.into_iter().flat_map(Node::entries).flat_map(|(_, groups)| groups.entries()) {
            let Some(share) = config.number(percent, draft).map(|percent| percent / RBig::from(100)) else { continue };
            let written = config.place_of(percent);
            let rank = ranks.entry(group).or_insert(Rank {
                name: group.to_owned(),
                buying: RBig::ONE,
                selling: RBig::ONE,
                written,
            });
            if key == "discounts" {
                rank.buying = (RBig::ONE - share).clamp(RBig::ZERO, rank.buying.clone());
            } else {
                rank.selling = (RBig::ONE + share).max(rank.selling.clone());
            }
        }
    }
    draft.ranks.extend(ranks.into_values());
}
