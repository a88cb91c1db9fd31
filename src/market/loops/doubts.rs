//! Signs that a world does not say what its designer means, which could hide a loop.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;

use super::network::Assumptions;
use crate::Diagnostic;
use crate::input::names;
use crate::market::world::{GoodId, World};

const MOST_TYPOS_TOLD: usize = 5;

/// A name that more goods than this are near to is a family, such as the colours of wool.
const LARGEST_FAMILY: usize = 12;

pub(super) fn all(world: &World, assumed: &Assumptions) -> Vec<Diagnostic> {
    let mut doubts = lost_sources(world, assumed);
    let typos = typos(world);
    for (a, b) in typos.iter().take(MOST_TYPOS_TOLD) {
        let hint = "if that is a typo, mend it, since it can hide a loop";
        doubts.push(Diagnostic::doubt("likely-typo", format!("\"{a}\" and \"{b}\" are taken as two goods"), hint));
    }
    if typos.len() > MOST_TYPOS_TOLD {
        let message = format!("{} pairs of goods have names that close", typos.len());
        doubts.push(Diagnostic::doubt("likely-typo", message, "`market check --json` lists them"));
    }
    doubts
}

/// Goods that trades need, and that only ignored trades make.
fn lost_sources(world: &World, assumed: &Assumptions) -> Vec<Diagnostic> {
    if assumed.ignored.is_empty() {
        return Vec::new();
    }
    let (mut needed, mut made, mut ignored_sources) = (BTreeSet::new(), BTreeSet::new(), BTreeMap::new());
    for (id, trade) in world.trades() {
        for &(good, change) in trade.changes() {
            if assumed.ignored.contains(&id) {
                if change > 0 {
                    ignored_sources.entry(good).or_insert(id);
                }
            } else if change > 0 {
                made.insert(good);
            } else {
                needed.insert(good);
            }
        }
    }
    let is_lost = |good: &GoodId| needed.contains(good) && !made.contains(good) && !assumed.free.contains(good);
    let doubt = |(good, id)| {
        let good = &world.good(good).name;
        let trade = world.trade(id).name().map_or_else(|| world.address(id), str::to_owned);
        let message = format!(
            "the ignored trade \"{trade}\" is the only source of {good}, so no loop that uses {good} can be found"
        );
        let hint = format!("if it is there for the taking, pass --free \"{good}\"");
        Diagnostic::doubt("lost-source", message, hint).about(good)
    };
    ignored_sources.into_iter().filter(|(good, _)| is_lost(good)).map(doubt).collect()
}

/// How many trades pay a good, and how many receive it.
#[derive(Clone, Copy, Default)]
struct Uses {
    paid: usize,
    received: usize,
}

impl Uses {
    fn of_each_good(world: &World) -> Vec<Self> {
        let mut uses = vec![Self::default(); world.goods().len()];
        for (_, trade) in world.trades() {
            for (good, _) in trade.give() {
                uses[good.index()].paid += 1;
            }
            for (good, _) in trade.get() {
                uses[good.index()].received += 1;
            }
        }
        uses
    }

    fn total(self) -> usize {
        self.paid + self.received
    }

    /// A typo is made in few places, so it leaves a good that is only paid or only received.
    fn is_one_sided(self) -> bool {
        self.paid == 0 || self.received == 0
    }
}

/// Pairs of goods that are likely one good spelled in two ways, the likeliest first.
pub(super) fn typos(world: &World) -> Vec<(&str, &str)> {
    let uses = Uses::of_each_good(world);
    let letters: Vec<Vec<char>> = world.goods().iter().map(|good| letters_of(&good.name)).collect();
    let used = || world.good_ids().filter(|good| uses[good.index()].total() > 0);
    let forms_of = |good: GoodId| forms(&letters[good.index()]).into_iter().map(move |form| (form, good));
    // Every pair has a good that is one-sided, or that has the very letters of an earlier one.
    let mut spellings = HashSet::default();
    let suspects = used().filter(|good| !spellings.insert(&letters[good.index()]) || uses[good.index()].is_one_sided());
    let suspect_forms: HashSet<u64> = suspects.flat_map(forms_of).map(|(form, _)| form).collect();
    if suspect_forms.is_empty() {
        return Vec::new();
    }
    let mut by_form: Vec<_> = used().flat_map(forms_of).filter(|(form, _)| suspect_forms.contains(form)).collect();
    by_form.sort_unstable();
    by_form.dedup();
    let mut pairs = BTreeSet::new();
    for family in by_form.chunk_by(|a, b| a.0 == b.0).filter(|family| family.len() <= LARGEST_FAMILY) {
        for (a, b) in family.iter().enumerate().flat_map(|(at, a)| family[at + 1..].iter().map(move |b| (a.1, b.1))) {
            let (first, second) = (&letters[a.index()], &letters[b.index()]);
            let (uses_of_a, uses_of_b) = (uses[a.index()], uses[b.index()]);
            if first == second || (uses_of_a.is_one_sided() || uses_of_b.is_one_sided()) && is_slip(first, second) {
                pairs.insert((first != second, uses_of_a.total().min(uses_of_b.total()), a, b));
            }
        }
    }
    pairs.into_iter().map(|(_, _, a, b)| (&*world.good(a).name, &*world.good(b).name)).collect()
}

/// A name without its case, accents, spaces and punctuation.
fn letters_of(name: &str) -> Vec<char> {
    let key = names::key(name);
    let mut letters: Vec<char> =
        if key.is_ascii() { key.bytes().map(char::from).collect() } else { key.nfkd().collect() };
    letters.retain(|c| c.is_alphanumeric());
    letters
}

/// A name, the name without a leading number, and the name with each letter left out. Two names within one edit of
/// each other share a form, so only those that do need comparing.
fn forms(name: &[char]) -> Vec<u64> {
    if !(1..100).contains(&name.len()) {
        return Vec::new();
    }
    let mut forms = vec![hash(name), hash(name.iter().skip_while(|c| c.is_ascii_digit()))];
    if name.len() > 3 {
        forms.extend((0..name.len()).map(|at| hash(name[..at].iter().chain(&name[at + 1..]))));
    }
    forms
}

/// FNV-1a, which spares a copy of each form. Forms that collide only bring more names to compare.
fn hash<'a>(letters: impl IntoIterator<Item = &'a char>) -> u64 {
    let step = |hash: u64, &letter: &char| (hash ^ u64::from(letter)).wrapping_mul(0x100_0000_01b3);
    letters.into_iter().fold(0xcbf2_9ce4_8422_2325, step)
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
