//! One price of a shop, and the trade that it makes.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use dashu_ratio::RBig;

use super::item::Item;
use crate::economy::bag::Bag;
use crate::economy::draft::Draft;
use crate::economy::goods::GoodId;
use crate::economy::trade::{Trade, TradeKind, WrittenPrice};
use crate::{Exact, Result};

#[derive(Debug, Clone)]
pub(super) struct Offer {
    /// A purchase or a sale, as the player sees it.
    pub(super) kind: TradeKind,
    pub(super) shop: String,
    pub(super) item: Item,
    /// How many items the price is for.
    pub(super) quantity: RBig,
    pub(super) price: WrittenPrice,
    /// The good that it is paid in, if that is not the server's money.
    pub(super) currency: Option<String>,
    /// How many items can be traded between two restocks.
    pub(super) stock: Option<RBig>,
}

/// The good that a plugin's `economy` setting names; `None` for the server's money, which Vault keeps.
pub(super) fn currency(economy: &str) -> Option<String> {
    let economy = economy.trim().to_lowercase();
    // `ITEM:material:EMERALD name:&aGems`, or `ITEM:EMERALD`.
    if let Some(item) = economy.strip_prefix("item:") {
        let material = item.split_once("material:").map_or(item, |(_, rest)| rest);
        return material.split_whitespace().next().map(|material| Item::of(material).name());
    }
    (!matches!(&*economy, "vault" | "")).then_some(economy)
}

/// Adds offers to a draft.
#[derive(Default)]
pub(super) struct Adder {
    keys: HashSet<String>,
    labelled: HashSet<GoodId>,
    /// For each material, the goods on sale that are that material with details, such as an enchantment.
    variants: BTreeMap<GoodId, BTreeSet<GoodId>>,
}

impl Adder {
    pub(super) fn add(&mut self, offer: &Offer, draft: &mut Draft) -> Result<()> {
        let Offer { kind, shop, item, quantity, price, .. } = offer;
        let place = &price.place;
        let good = draft.goods.add(&item.name())?;
        if item.label.is_some() && *kind == TradeKind::Purchase && self.labelled.insert(good) {
            let plain = draft.goods.add(&item.without_label().name())?;
            draft.add_member(plain, good, RBig::ONE, place.clone())?;
        }
        if *kind == TradeKind::Purchase
            && let Some(material) = draft.goods.get(&Item::of(&item.material).name())
            && let Some(variant) = draft.goods.get(&item.without_label().name()).filter(|&variant| variant != material)
        {
            self.variants.entry(material).or_default().insert(variant);
        }
        let currency = offer.currency.as_ref().map_or(Ok(GoodId::MONEY), |name| draft.goods.add(name))?;
        let (goods, money) = (Bag::of(good, quantity.clone()), Bag::of(currency, &price.value * &price.money_per_unit));
        let (verb, give, get) = if *kind == TradeKind::Sale { ("sell", goods, money) } else { ("buy", money, goods) };
        let mut key = format!("{verb} {shop}/{}", draft.goods.name(good));
        // A shop may have an item twice, alone and by the stack.
        if !self.keys.insert(key.clone()) {
            key = format!("{key} x{}", Exact(quantity.clone()));
        }
        draft.add(Trade {
            venue: Some(shop.clone()),
            limit: offer.stock.as_ref().map(|stock| stock / quantity),
            price: (currency == GoodId::MONEY).then(|| Box::new(price.clone())),
            ..Trade::new(key, give, get, place.clone()).of_kind(*kind)
        })
    }

    /// Crafting takes no notice of an ingredient's details, as a shop does. So each recipe that takes a material is
    /// added again for each variant of it that is on sale.
    pub(super) fn add_recipes_for_variants(&self, draft: &mut Draft) -> Result<()> {
        let mut recipes = Vec::new();
        for recipe in draft.trades().iter().filter(|trade| !trade.has_a_price()) {
            for (material, amount) in recipe.give.iter() {
                for &variant in self.variants.get(&material).into_iter().flatten() {
                    let key = format!("{} with {}", recipe.key, draft.goods.name(variant));
                    let give = recipe.give.with(material, RBig::ZERO).with(variant, amount.clone());
                    recipes.push(Trade { key, give, ..recipe.clone() });
                }
            }
        }
        recipes.into_iter().try_for_each(|recipe| draft.add(recipe))
    }
}
