//! The doubt `unjoined`: prices and recipes that name their goods differently prove nothing together.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use crate::economy::draft::Draft;
use crate::economy::goods::GoodId;
use crate::economy::trade::{Trade, TradeKind};
use crate::input::names;
use crate::{Control, Diagnostic, Place, Result};

/// Names are few if under one in this many is shared. In a sound server about three in four are.
const ONE_IN: usize = 5;

/// The goods that have a price in files of one format.
struct PriceList {
    goods: BTreeSet<GoodId>,
    first: Place,
}

/// Doubts each format's prices, if they share few goods with the recipes. Formats are taken apart, so that one
/// plugin's sound names do not hide another's.
pub(super) fn doubt_unjoined(draft: &mut Draft, control: &Control) -> Result<()> {
    let lists = price_lists(draft, control)?;
    if lists.is_empty() {
        return Ok(());
    }
    let of_kind = |kind| draft.trades().iter().filter(move |trade| trade.kind() == kind && !trade.give.is_empty());
    let in_recipes: HashSet<GoodId> = of_kind(TradeKind::Recipe).flat_map(|trade| goods(draft, trade)).collect();
    let in_groups: HashSet<GoodId> = of_kind(TradeKind::As).flat_map(|trade| goods(draft, trade)).collect();
    let mut doubts = Vec::new();
    for (format, prices) in lists {
        let is_shared = |good: &&GoodId| in_recipes.contains(*good) || in_groups.contains(*good);
        let (shared, alone): (Vec<&GoodId>, Vec<&GoodId>) = prices.goods.iter().partition(is_shared);
        // A short list can share no more than its own length with a long one.
        if shared.len() * ONE_IN >= prices.goods.len().min(in_recipes.len()) {
            continue;
        }
        let message = format!(
            "prices and recipes share few names: {} of {} priced goods are in no recipe ({})",
            alone.len(),
            prices.goods.len(),
            names::listed(alone.iter().map(|&&good| draft.goods.name(good).to_owned())),
        );
        let hint = "give prices and recipes of the same game and version, which name their goods alike";
        doubts.push(Diagnostic::doubt("unjoined", message, hint).about(format).at(prices.first));
    }
    draft.diagnostics.append(&mut doubts);
    Ok(())
}

fn price_lists(draft: &Draft, control: &Control) -> Result<BTreeMap<&'static str, PriceList>> {
    let formats: HashMap<&str, &'static str> = draft.read.iter().map(|read| (&*read.file, read.format)).collect();
    let mut lists = BTreeMap::new();
    let priced = draft.trades().iter().filter(|trade| matches!(trade.kind(), TradeKind::Purchase | TradeKind::Sale));
    for (done, trade) in priced.enumerate() {
        control.check_at(done)?;
        let Some(&format) = formats.get(trade.written.file()).filter(|format| !is_one_whole(format)) else { continue };
        let new = || PriceList { goods: BTreeSet::new(), first: Place::in_file(trade.written.file()) };
        // No recipe is expected to name a variant such as `potion[healing]`.
        let plain = goods(draft, trade).filter(|&good| !draft.goods.name(good).ends_with(']'));
        lists.entry(format).or_insert_with(new).goods.extend(plain);
    }
    Ok(lists)
}

/// Whether a format holds prices and recipes in one vocabulary. An export also brings the doubts of its files.
fn is_one_whole(format: &str) -> bool {
    format.contains("export") || format.contains("world")
}

fn goods(draft: &Draft, trade: &Trade) -> impl Iterator<Item = GoodId> {
    let named = trade.give.goods().chain(trade.get.goods());
    named.map(|good| draft.goods.resolve(good)).filter(|&good| good != GoodId::MONEY)
}
