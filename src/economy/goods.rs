//! Goods, and which spellings are one good.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::input::names;
use crate::{Error, Result};

const MOST_GOODS: usize = 100_000;

/// A good of one economy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GoodId(usize);

impl GoodId {
    /// The currency. Its name is settled once every file is read; with no prices, no trade has it.
    pub(crate) const MONEY: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0
    }
}

#[derive(Debug, Clone, Default)]
struct Good {
    /// As first written.
    name: String,
    other_spellings: Vec<String>,
    /// The good that this one turned out to be.
    same_as: Option<GoodId>,
}

/// The goods that files have named so far.
#[derive(Debug, Clone)]
pub(crate) struct Goods {
    goods: Vec<Good>,
    by_key: HashMap<String, GoodId>,
}

impl Default for Goods {
    fn default() -> Self {
        Self { goods: vec![Good::default()], by_key: HashMap::default() }
    }
}

/// The form in which names are compared: without case, spaces, `_`, `-` or the namespace `minecraft:`.
///
/// A gap between two digits counts, so that `Key 1-2` is not `Key 12`.
pub(crate) fn key(name: &str) -> String {
    let lower: String =
        if name.is_ascii() { name.trim().to_ascii_lowercase() } else { name.trim().to_lowercase().nfc().collect() };
    let (mark, rest) = lower.split_at(usize::from(lower.starts_with('#')));
    let rest = rest.strip_prefix("minecraft:").unwrap_or(rest);
    let mut key = String::with_capacity(lower.len());
    key.push_str(mark);
    for word in rest.split(|c: char| c.is_whitespace() || c == '_' || c == '-') {
        if key.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit()) {
            key.push(' ');
        }
        key.push_str(word);
    }
    key
}

impl Goods {
    /// The good of this name, which is added if it is new. It is an error to pass the limit on goods.
    pub(crate) fn add(&mut self, name: &str) -> Result<GoodId> {
        let (name, key) = (name.trim(), key(name));
        if let Some(&known) = self.by_key.get(&key) {
            let good = self.resolve(known);
            self.record_spelling(good, name);
            return Ok(good);
        }
        if self.goods.len() > MOST_GOODS {
            return Err(Error::over_limit("there are more goods than the limit of 100,000"));
        }
        let good = GoodId(self.goods.len());
        self.goods.push(Good { name: name.to_owned(), ..Good::default() });
        self.by_key.insert(key, good);
        Ok(good)
    }

    fn record_spelling(&mut self, good: GoodId, spelling: &str) {
        let Good { name, other_spellings, .. } = &mut self.goods[good.0];
        if name != spelling && !other_spellings.iter().any(|known| known == spelling) {
            other_spellings.push(spelling.to_owned());
        }
    }

    /// The good of this name, in any spelling.
    pub(crate) fn get(&self, name: &str) -> Option<GoodId> {
        self.by_key.get(&key(name)).map(|&good| self.resolve(good))
    }

    /// The good that a user asks for; the error suggests a near name.
    pub(crate) fn find(&self, name: &str) -> Result<GoodId> {
        let known = self.ids().map(|good| self.name(good)).filter(|name| !name.is_empty());
        self.get(name).ok_or_else(|| Error::input(names::unknown("good", name, known)))
    }

    /// Makes `other` a spelling of `good`. Trades that name either are brought into line when the draft is finished.
    pub(crate) fn join(&mut self, other: GoodId, good: GoodId) {
        let (other, good) = (self.resolve(other), self.resolve(good));
        if other == good {
            return;
        }
        let Good { name, other_spellings, .. } = self.goods[other.0].clone();
        self.goods[other.0].same_as = Some(good);
        for spelling in std::iter::once(name).chain(other_spellings) {
            self.record_spelling(good, &spelling);
        }
    }

    /// Gives [`GoodId::MONEY`] its name. A good that had that name becomes the currency.
    pub(super) fn name_money(&mut self, name: &str) {
        name.trim().clone_into(&mut self.goods[GoodId::MONEY.0].name);
        if let Some(good) = self.by_key.insert(key(name), GoodId::MONEY) {
            self.join(good, GoodId::MONEY);
        }
    }

    /// The good that this one was joined to, or itself.
    pub(crate) fn resolve(&self, mut good: GoodId) -> GoodId {
        while let Some(same) = self.goods[good.0].same_as {
            good = same;
        }
        good
    }

    pub(crate) fn name(&self, good: GoodId) -> &str {
        &self.goods[self.resolve(good).0].name
    }

    pub(super) fn other_spellings(&self, good: GoodId) -> &[String] {
        &self.goods[good.0].other_spellings
    }

    /// Every good once, money first, then as first named.
    pub(crate) fn ids(&self) -> impl Iterator<Item = GoodId> {
        (0..self.goods.len()).map(GoodId).filter(|good| self.goods[good.0].same_as.is_none())
    }

    /// One more than the highest [`GoodId::index`].
    pub(crate) fn bound(&self) -> usize {
        self.goods.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_are_one_good() {
        let mut goods = Goods::default();
        let planks = ["oak_planks", "OAK_PLANKS", " Oak Planks", "minecraft:oak_planks", "oakplanks"];
        let ids = planks.map(|name| goods.add(name).unwrap());
        assert_eq!(ids, [ids[0]; 5]);
        assert_eq!((goods.name(ids[0]), goods.other_spellings(ids[0]).len()), ("oak_planks", 4));
        assert_ne!(key("Key 1-2"), key("Key 12"));
        assert_ne!(key("create:oak_planks"), key("oak_planks"));
        assert_ne!(key("#minecraft:planks"), key("planks"));
    }
}
