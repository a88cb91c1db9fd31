//! `ShopGUI+`: `shops/*.yml` or, formerly, `shops.yml`; and the ranks of `pricemodifiers.yml`.

use dashu_ratio::RBig;

use super::item::Item;
use super::offer::{self, Offer};
use super::shop_file::ShopFile;
use crate::economy::draft::{Draft, Rank};
use crate::economy::formats::minecraft::facts::is_among;
use crate::economy::trade::{TradeKind, WrittenPrice};
use crate::input::counts::counted;
use crate::input::names::shortened;
use crate::input::yaml::Node;
use crate::{Diagnostic, Result};

/// The keys of an `item` that leave it the same good. Any other is an effect, a pattern or another plugin's item.
const NO_DETAILS: &str = "material quantity amount name lore flags glow slot";

/// The types of entry that trade no goods.
const NO_GOODS: &str = "command permission enchantment dummy special shop_link";

pub(super) fn offers(file: &ShopFile, draft: &mut Draft) -> Result<Vec<Offer>> {
    if file.folder.is_first_visit()
        && let Some(modifiers) = file.beside("pricemodifiers.yml")?
    {
        add_ranks(&modifiers, draft);
    }
    let config = file.beside("config.yml")?.map(|config| config.root);
    let setting = |key| config.as_ref().and_then(|config| config.get(key));
    let economy = setting("economyTypes").or(setting("economyType")).and_then(|types| types.items().first());
    let shops = file.root.get("shops").filter(|shops| shops.get("items").is_none()).unwrap_or(&file.root);
    let (mut offers, mut commands) = (Vec::new(), Vec::new());
    for (name, shop) in shops.entries() {
        let currency = shop.get("economy").or(economy).and_then(Node::text).and_then(offer::currency);
        let menu = Menu { file, name, currency, defaults: setting("defaultItemSettings") };
        for (_, entry) in shop.get("items").into_iter().flat_map(Node::entries) {
            match &*entry.get("type").and_then(Node::text).unwrap_or("item").to_lowercase() {
                "item" => offers.append(&mut menu.offers(entry, draft)),
                "command" if entry.get("buyPrice").is_some() => commands.push(entry),
                other if is_among(other, NO_GOODS) || entry.get("buyPrice").or(entry.get("sellPrice")).is_none() => {}
                other => {
                    let message = format!("this entry has a price, and the unknown type \"{}\"", shortened(other));
                    let doubt = Diagnostic::doubt("unread-item", message, "write type: item, if it trades an item");
                    draft.diagnostics.push(doubt.about(name).at(file.place_of(entry)));
                }
            }
        }
    }
    if let Some(first) = commands.first() {
        let message =
            format!("left out {} on sale, as what they give is not known", counted(commands.len(), "command"));
        draft.diagnostics.push(Diagnostic::note("commands", message).at(file.place_of(first)));
    }
    Ok(offers)
}

/// One shop of a file.
struct Menu<'f> {
    file: &'f ShopFile,
    name: &'f str,
    currency: Option<String>,
    defaults: Option<&'f Node>,
}

impl Menu<'_> {
    fn offers(&self, entry: &Node, draft: &mut Draft) -> Vec<Offer> {
        let file = self.file;
        file.doubt_other_prices(entry, "buyPrice sellPrice", draft);
        let sides = [(TradeKind::Purchase, "buyPrice"), (TradeKind::Sale, "sellPrice")];
        let prices: Vec<_> = sides
            .into_iter()
            .filter_map(|(kind, key)| Some((kind, file.price(entry.get(key), kind, draft)?)))
            .collect();
        let Some(written) = entry.get("item").filter(|item| item.is_table()) else {
            if !prices.is_empty() {
                let doubt = Diagnostic::doubt(
                    "unread-item",
                    "this entry has a price, but no item",
                    "add its item, or take it out",
                );
                draft.diagnostics.push(doubt.about(self.name).at(file.place_of(entry)));
            }
            return Vec::new();
        };
        // A price that is indented too far stands in the item.
        file.doubt_other_prices(written, "", draft);
        let mut item = Item::of(written.get("material").and_then(Node::text).unwrap_or("custom_item"));
        for (key, value) in written.entries().filter(|(key, _)| !is_among(key, NO_DETAILS)) {
            item.add_detail(key, value);
        }
        let is_set =
            |key| entry.get(key).or(self.defaults.and_then(|all| all.get(key))).and_then(Node::flag) == Some(true);
        if is_set("compareMeta") {
            item.add_label(written);
        }
        let Some(quantity) = file.quantity(written.get("quantity").or(written.get("amount")), draft) else {
            return Vec::new();
        };
        let offer = |(kind, price): (TradeKind, WrittenPrice)| Offer {
            kind,
            shop: self.name.to_owned(),
            item: if kind == TradeKind::Purchase && is_set("stripItemMeta") {
                item.without_label()
            } else {
                item.clone()
            },
            quantity: quantity.clone(),

            price,
            currency: self.currency.clone(),
            stock: None,
        };
        prices.into_iter().map(offer).collect()
    }
}

/// A modifier for one shop or one item says so in its name, and counts as if it were for all.
fn add_ranks(file: &ShopFile, draft: &mut Draft) {
    for (name, modifier) in file.root.get("priceModifiers").into_iter().flat_map(Node::entries) {
        let value = modifier.get("value").and_then(|value| file.number(value, draft));
        let Some(value) = value.filter(|value| *value >= RBig::ZERO) else { continue };
        let word = |key| modifier.get(key).and_then(Node::text).unwrap_or_default();
        let (buying, selling) = match &*word("type").to_uppercase() {
            "BUY" => (value, RBig::ONE),
            "SELL" => (RBig::ONE, value),
            _ => (value.clone(), value),
        };
        let name = match &*word("scope").to_uppercase() {
            "SHOP" => format!("{name} (in {})", word("shop")),
            "ITEM" => format!("{name} (on item {} of {})", word("shopItem"), word("shop")),
            _ => name.to_owned(),
        };
        draft.ranks.push(Rank { name, buying, selling, written: file.place_of(modifier) });
    }
}
