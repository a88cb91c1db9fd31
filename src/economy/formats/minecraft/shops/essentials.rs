//! `EssentialsX`: `worth.yml`, what `/sell` pays for one of each item.

use std::collections::{BTreeMap, HashMap};

use dashu_ratio::RBig;

use super::item::Item;
use super::offer::Offer;
use super::shop_file::ShopFile;
use crate::economy::draft::{Draft, Rank};
use crate::economy::goods;
use crate::economy::trade::{TradeKind, WrittenPrice};
use crate::input::counts::counted;
use crate::input::names::listed;
use crate::input::yaml::Node;
use crate::{Diagnostic, Result};

/// `/sell` looks at the material alone, so it also takes each variant that one of the `others` lets players buy.
pub(super) fn offers<'o>(
    file: &ShopFile,
    others: impl Iterator<Item = &'o Offer>,
    draft: &mut Draft,
) -> Result<Vec<Offer>> {
    let mut variants: HashMap<String, BTreeMap<String, Item>> = HashMap::new();
    for item in others.filter(|offer| offer.kind == TradeKind::Purchase).map(|offer| offer.item.without_label()) {
        if item.name() != item.material {
            variants.entry(goods::key(&item.material)).or_default().insert(item.name(), item);
        }
    }
    let multiplier = multipliers(file, draft)?;
    let mut offers = Vec::new();
    for (material, worth) in file.root.get("worth").into_iter().flat_map(Node::entries) {
        let Some(price) = file.price(price_of(worth), TradeKind::Sale, draft) else { continue };
        let price = WrittenPrice { money_per_unit: multiplier.clone(), ..price };
        let variants = variants.get(&goods::key(material)).into_iter().flat_map(BTreeMap::values).cloned();
        offers.extend(std::iter::once(Item::of(material)).chain(variants).map(|item| Offer {
            kind: TradeKind::Sale,
            shop: "Essentials".to_owned(),
            item,
            quantity: RBig::ONE,

            price: price.clone(),
            currency: None,
            stock: None,
        }));
    }
    Ok(offers)
}

/// Of a table of data values, the plugin takes `0` if that is the only one, and else `*`.
fn price_of(worth: &Node) -> Option<&Node> {
    if !worth.is_table() {
        return Some(worth);
    }
    worth.get("0").filter(|_| worth.entries().count() == 1).or(worth.get("*"))
}

/// Adds the ranks of `config.yml`, and returns what everyone's prices are multiplied by.
fn multipliers(file: &ShopFile, draft: &mut Draft) -> Result<RBig> {
    let Some(config) = file.beside("config.yml")? else { return Ok(RBig::ONE) };
    let Some(multipliers) = config.root.get("sell-multipliers") else { return Ok(RBig::ONE) };
    let usual = multipliers.get("default").and_then(|node| config.number(node, draft));
    let usual = usual.filter(|usual| *usual > RBig::ZERO).unwrap_or(RBig::ONE);
    for (name, node) in multipliers.entries().filter(|&(name, _)| name != "default") {
        if let Some(selling) = config.number(node, draft).filter(|multiplier| *multiplier > usual) {
            let (name, written) = (format!("{name} (in Essentials)"), config.place_of(node));
            draft.ranks.push(Rank { name, buying: RBig::ONE, selling: selling / &usual, written });
        }
    }
    Ok(usual)
}

/// The plugin's own file still has names from before version 1.13, which sell nothing today.
pub(super) fn note_unknown_items(file: &ShopFile, offers: &[Offer], draft: &mut Draft) {
    let unknown = offers.iter().map(|offer| offer.item.name()).filter(|name| draft.goods.get(name).is_none());
    let unknown: Vec<String> = unknown.collect();
    if !unknown.is_empty() {
        let keys = counted(unknown.len(), "key");
        let message = format!("no recipe or shop has an item for {keys}: {}", listed(unknown.into_iter()));
        draft.diagnostics.push(Diagnostic::note("unknown-items", message).at(file.place.clone()));
    }
}
