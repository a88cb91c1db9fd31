//! Names that have likely swallowed a quantity, as in `10g` or `Gold (10)`.
//!
//! Each would be a good of its own, which cuts the chain of trades and can hide a loop. But `Belt 1` and `Belt 2` are
//! honest names, so these are only pointed out.

use std::collections::BTreeMap;

use crate::Diagnostic;
use crate::input::names;
use crate::market::world::{GoodId, World};

/// A name without the number at either end, if it has one: `gold` for `10 k Gold`, `2xGold` or `Gold (12)`.
fn stem(name: &str) -> Option<String> {
    let key = names::key(name);
    let is_numeric = |c: char| c.is_ascii_digit() || " .,()[]$€£".contains(c);
    let stem = if key.trim_start_matches(['(', '[', '$', '€', '£']).starts_with(|c: char| c.is_ascii_digit()) {
        let rest = key.trim_start_matches(is_numeric);
        ["x", "k ", "m "].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest)
    } else {
        let rest = key.trim_end_matches(is_numeric);
        let number = &key[rest.len()..];
        (number.starts_with([' ', '(', '[']) && number.contains(|c: char| c.is_ascii_digit())).then_some(rest)?
    };
    Some(stem.trim().to_owned())
}

/// A warning about the goods past the `listed` ones whose names seem to hold a quantity, if there are any.
pub(super) fn warning(world: &World, listed: usize) -> Option<Diagnostic> {
    let mut sides = vec![(false, false); world.goods().len()];
    for (_, trade) in world.trades() {
        for (good, _) in trade.give() {
            sides[good.index()].0 = true;
        }
        for (good, _) in trade.get() {
            sides[good.index()].1 = true;
        }
    }
    let mut families = BTreeMap::<String, Vec<GoodId>>::new();
    for good in world.good_ids() {
        let name = &world.good(good).name;
        families.entry(stem(name).unwrap_or_else(|| names::key(name))).or_default().push(good);
    }
    let is_suspect = |good: &GoodId| {
        let name = &world.good(*good).name;
        let is_sum = [" and ", " & "].iter().filter_map(|mark| name.split_once(mark)).any(|(first, rest)| {
            rest.starts_with(|c: char| c.is_ascii_digit())
                || world.find_good(first).is_ok() && world.find_good(rest).is_ok()
        });
        // A swallowed quantity leaves a good that is only paid or only received, beside others of its stem.
        let has_kin = || stem(name).is_some_and(|stem| families[&stem].len() > 1);
        good.index() >= listed && sides[good.index()] != (true, true) && (is_sum || has_kin())
    };
    let suspects: Vec<String> =
        world.good_ids().filter(is_suspect).map(|good| format!("\"{}\"", world.good(good).name)).collect();
    (!suspects.is_empty()).then(|| {
        let suspects = names::listed(suspects.into_iter());
        Diagnostic::doubt(
            "quantity-in-name",
            format!("these are each read as the name of one good, which can hide a loop: {suspects}"),
            "if they hold quantities, write them like \"10 Gold + 2 Nail\"; if they are names, list them with --goods",
        )
    })
}
