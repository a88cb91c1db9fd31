//! Signs that a world does not say what its designer means, which could hide a loop.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::network::Assumptions;
use crate::input::names;
use crate::market::world::{GoodId, World};

const MOST_TYPOS_TOLD: usize = 5;

/// A warning for each doubt.
pub(super) fn all(world: &World, assumed: &Assumptions) -> Vec<String> {
    let (mut warnings, typos) = (lost_sources(world, assumed), typos(world));
    warnings.extend(typos.iter().take(MOST_TYPOS_TOLD).map(|(a, b)| {
        format!("\"{a}\" and \"{b}\" are taken as two goods: if that is a typo, mend it, since it can hide a loop")
    }));
    if typos.len() > MOST_TYPOS_TOLD {
        warnings
            .push(format!("{} pairs of goods have names that close: `market check --json` lists them", typos.len()));
    }
    warnings
}

/// Goods that trades need, and that only ignored trades make.
fn lost_sources(world: &World, assumed: &Assumptions) -> Vec<String> {
    let (mut needed, mut made, mut lost) = (BTreeSet::new(), BTreeSet::new(), BTreeMap::new());
    for (id, trade) in world.trades() {
        for &(good, change) in trade.changes() {
            match (assumed.ignored.contains(&id), change > 0) {
                (true, true) => drop(lost.entry(good).or_insert(id)),
                (true, false) => {}
                (false, true) => drop(made.insert(good)),
                (false, false) => drop(needed.insert(good)),
            }
        }
    }
    let lost = lost
        .into_iter()
        .filter(|(good, _)| needed.contains(good) && !made.contains(good) && !assumed.free.contains(good));
    let tell = |(good, id)| {
        let (good, trade) =
            (&world.good(good).name, world.trade(id).name().map_or_else(|| world.address(id), str::to_owned));
        format!(
            "the ignored trade \"{trade}\" is the only source of {good}, so no loop that uses {good} can be found: \
             if it is there for the taking, pass --free \"{good}\""
        )
    };
    lost.map(tell).collect()
}

/// Pairs of goods that are likely one good spelled in two ways, the likeliest first.
pub(super) fn typos(world: &World) -> Vec<(&str, &str)> {
    let (mut given, mut got) = (vec![0; world.goods().len()], vec![0; world.goods().len()]);
    for (_, trade) in world.trades() {
        for (side, counts) in [(trade.give(), &mut given), (trade.get(), &mut got)] {
            for (good, _) in side {
                counts[good.index()] += 1;
            }
        }
    }
    let uses = |good: GoodId| given[good.index()] + got[good.index()];
    // A slip is made in few places, so it leaves a good that is only paid or only received.
    let is_loose = |good: GoodId| given[good.index()] == 0 || got[good.index()] == 0;
    let letters = |name: &str| -> Vec<char> { names::key(name).nfkd().filter(|c| c.is_alphanumeric()).collect() };
    let plain: Vec<Vec<char>> = world.goods().iter().map(|good| letters(&good.name)).collect();

    // Two names within one edit share a form with at most one letter left out.
    let mut forms = BTreeMap::<String, Vec<GoodId>>::new();
    for good in world.good_ids().filter(|&good| uses(good) > 0 && (1..100).contains(&plain[good.index()].len())) {
        let name = &plain[good.index()];
        let shorter =
            (0..name.len()).filter(|_| name.len() > 3).map(|at| name[..at].iter().chain(&name[at + 1..]).collect());
        let uncounted = name.iter().skip_while(|c| c.is_ascii_digit()).collect();
        for form in shorter.chain([name.iter().collect(), uncounted]).collect::<BTreeSet<String>>() {
            forms.entry(form).or_default().push(good);
        }
    }
    let mut pairs = BTreeSet::new();
    for goods in forms.values().filter(|goods| goods.len() <= 12) {
        for (&a, &b) in goods.iter().enumerate().flat_map(|(at, a)| goods[at + 1..].iter().map(move |b| (a, b))) {
            let (first, second) = (&plain[a.index()], &plain[b.index()]);
            if first == second || (is_loose(a) || is_loose(b)) && is_slip(first, second) {
                pairs.insert((first != second, uses(a).min(uses(b)), a, b));
            }
        }
    }
    pairs.into_iter().map(|(_, _, a, b)| (&*world.good(a).name, &*world.good(b).name)).collect()
}

/// One edit apart, or a quantity stuck to the name; but not `Tier 1` and `Tier 2`.
fn is_slip(a: &[char], b: &[char]) -> bool {
    let digits = |name: &[char]| name.iter().filter(|c| c.is_ascii_digit()).collect::<String>();
    let is_counted = |long: &[char], name: &[char]| {
        long.strip_suffix(name).is_some_and(|count| count.iter().all(char::is_ascii_digit))
    };
    let (text_a, text_b): (String, String) = (a.iter().collect(), b.iter().collect());
    is_counted(a, b) || is_counted(b, a) || digits(a) == digits(b) && strsim::osa_distance(&text_a, &text_b) == 1
}
