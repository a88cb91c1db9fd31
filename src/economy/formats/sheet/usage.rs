//! How each good is used, which tells a plural or a slip from a good of its own.

use foldhash::{HashMap, HashSet};

use super::entry::Entry;
use super::words::is_among;
use super::{Purpose, Request};
use crate::economy::TradeKind;
use crate::{Place, Result};

/// How far a chain of trades is followed to see whether two goods are related.
const MOST_STEPS: usize = 500;

const IRREGULAR: [(&str, &str); 7] = [
    ("teeth", "tooth"),
    ("feet", "foot"),
    ("mice", "mouse"),
    ("geese", "goose"),
    ("oxen", "ox"),
    ("cacti", "cactus"),
    ("staves", "staff"),
];
const ENDINGS: [(&str, &str); 6] = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("aux", "au")];

#[derive(Debug, Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "a good may be used in any of these ways, or in all")]
pub(crate) struct Usage {
    pub(crate) name: String,
    pub(crate) is_bought: bool,
    pub(crate) is_sold: bool,
    pub(crate) is_made: bool,
    pub(crate) is_used: bool,
    /// Where a table first names it; `None` if it is known from other files.
    pub(super) place: Option<Place>,
    /// The shop of its first price.
    pub(super) shop: Option<String>,
    /// The positions of the entries that name it, in order.
    entries: Vec<usize>,
}

impl Usage {
    /// A good that other files name.
    pub(crate) fn known(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Records that a trade takes it or gives it.
    pub(super) fn record(&mut self, is_priced: bool, is_received: bool) {
        match (is_priced, is_received) {
            (true, true) => self.is_bought = true,
            (true, false) => self.is_sold = true,
            (false, true) => self.is_made = true,
            (false, false) => self.is_used = true,
        }
    }

    pub(super) fn is_supplied(&self) -> bool {
        self.is_bought || self.is_made
    }

    pub(super) fn is_consumed(&self) -> bool {
        self.is_sold || self.is_used
    }

    pub(super) fn is_priced(&self) -> bool {
        self.is_bought || self.is_sold
    }

    pub(super) fn is_in_recipe(&self) -> bool {
        self.is_made || self.is_used
    }

    /// Whether one trade names both.
    pub(super) fn meets(&self, other: &Self) -> bool {
        let (few, many) = if self.entries.len() < other.entries.len() { (self, other) } else { (other, self) };
        few.entries.iter().any(|entry| many.entries.binary_search(entry).is_ok())
    }
}

pub(super) struct Usages {
    purpose: Purpose,
    /// As first named.
    all: Vec<Usage>,
    positions: HashMap<String, usize>,
    /// The positions of the goods that the entries give, entry by entry.
    products: Vec<usize>,
    /// Where each entry's products start, and where the last one's end.
    product_starts: Vec<usize>,
}

impl Usages {
    /// `plurals` are counted as their singulars.
    pub(super) fn of(entries: &[Entry], plurals: &[(String, String)], request: &Request<'_>) -> Result<Self> {
        let (known, purpose) = (request.known, request.purpose);
        let singulars: HashMap<String, &str> =
            plurals.iter().map(|(plural, one)| (purpose.key(plural), &**one)).collect();
        let mut usages = Self {
            purpose,
            all: known.to_vec(),
            positions: HashMap::default(),
            products: Vec::new(),
            product_starts: vec![0],
        };
        usages.positions.extend(known.iter().enumerate().map(|(at, usage)| (purpose.key(&usage.name), at)));
        for (position, entry) in entries.iter().enumerate() {
            request.control.check_at(position)?;
            let sides =
                entry.give.iter().map(|amount| (amount, false)).chain(entry.get.iter().map(|amount| (amount, true)));
            for (amount, is_received) in sides {
                let Some(name) = amount.name() else { continue };
                let key = purpose.key(name);
                let (name, key) = singulars.get(&key).map_or((name, key), |&one| (one, purpose.key(one)));
                let at = *usages.positions.entry(key).or_insert(usages.all.len());
                if at == usages.all.len() {
                    usages.all.push(Usage { place: Some(entry.place.clone()), ..Usage::known(name) });
                }
                let usage = &mut usages.all[at];
                // The goods that an item is paid with are used as a recipe's are.
                let is_item = entry.is_priced() && is_received == (entry.kind == Some(TradeKind::Purchase));
                if is_item && !usage.is_priced() {
                    usage.shop = Some(entry.venue.as_deref().unwrap_or(entry.place.file()).to_owned());
                }
                usage.record(is_item, is_received);
                usage.entries.push(position);
                usages.products.extend(is_received.then_some(at));
            }
            usages.product_starts.push(usages.products.len());
        }
        Ok(usages)
    }

    pub(super) fn all(&self) -> &[Usage] {
        &self.all
    }

    pub(super) fn get(&self, name: &str) -> Option<&Usage> {
        self.positions.get(&self.purpose.key(name)).map(|&at| &self.all[at])
    }

    /// Whether trades make one good from another, or the search for that gives up.
    pub(super) fn leads_to(&self, from: &Usage, to: &Usage) -> bool {
        let mut reached = vec![from];
        let mut seen = HashSet::default();
        let mut steps = 0;
        let products = |&entry: &usize| &self.products[self.product_starts[entry]..self.product_starts[entry + 1]];
        while let Some(usage) = reached.pop() {
            for &product in usage.entries.iter().flat_map(products) {
                steps += 1;
                if steps > MOST_STEPS || self.all[product].name == to.name {
                    return true;
                }
                reached.extend(seen.insert(product).then(|| &self.all[product]));
            }
        }
        false
    }

    /// Each plural with its singular, unless both have prices, one trade has both, or a game has both.
    pub(super) fn plurals(&self) -> Vec<(String, String)> {
        let is_same = |plural: &Usage, one: &Usage| {
            !(plural.is_priced() && one.is_priced()
                || plural.meets(one)
                || plural.place.is_none() && one.place.is_none())
        };
        let pair = |plural: &Usage| {
            let one =
                singulars(&plural.name).iter().filter_map(|name| self.get(name)).find(|one| is_same(plural, one))?;
            Some((plural.name.clone(), one.name.clone()))
        };
        self.all.iter().filter_map(pair).collect()
    }
}

/// The names of which this one may be the plural, in any one word or in all: `Bars of Iron`, `Épées longues`.
fn singulars(name: &str) -> Vec<String> {
    let lower = name.to_lowercase();
    let words: Vec<&str> = lower.split([' ', '_']).take(9).collect();
    if words.len() > 8 {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (at, word) in words.iter().enumerate().filter(|(_, word)| word.len() > 3 && !word.ends_with("ss")) {
        let regular = ENDINGS.iter().filter_map(|(many, one)| {
            let stem = word.strip_suffix(many)?;
            // `Planes` is no plural of `Plan`.
            let takes_es = stem.ends_with(['s', 'x', 'z', 'o'])
                || stem.get(stem.len().saturating_sub(2)..).is_some_and(|end| is_among("ch sh", end));
            (*many != "es" || takes_es).then(|| format!("{stem}{one}"))
        });
        let irregular = IRREGULAR.iter().filter(|(many, _)| many == word).map(|(_, one)| (*one).to_owned());
        found.extend(regular.chain(irregular).map(|one| [&words[..at], &[&*one], &words[at + 1..]].concat().join(" ")));
    }
    if found.len() > 1 {
        found.push(words.iter().map(|word| word.strip_suffix('s').unwrap_or(word)).collect::<Vec<_>>().join(" "));
    }
    found
}
