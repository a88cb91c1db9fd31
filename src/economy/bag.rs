//! Exact amounts of goods.

use dashu_ratio::RBig;

use super::goods::GoodId;

/// Goods with an amount each, in the order of goods. No good is in it twice, and no amount is 0.
///
/// Collecting into a bag adds up the amounts of a good.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bag(Vec<(GoodId, RBig)>);

impl Bag {
    pub(crate) fn of(good: GoodId, amount: impl Into<RBig>) -> Self {
        [(good, amount.into())].into_iter().collect()
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (GoodId, &RBig)> + Clone {
        self.0.iter().map(|(good, amount)| (*good, amount))
    }

    pub(crate) fn goods(&self) -> impl ExactSizeIterator<Item = GoodId> + Clone {
        self.0.iter().map(|&(good, _)| good)
    }

    /// The amount of a good; 0 if it is not in the bag.
    pub(crate) fn amount(&self, good: GoodId) -> &RBig {
        const NONE: &RBig = &RBig::ZERO;
        self.0.binary_search_by_key(&good, |&(good, _)| good).map_or(NONE, |at| &self.0[at].1)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds to the amount of a good; a negative amount takes from it.
    pub(crate) fn add(&mut self, good: GoodId, amount: RBig) {
        *self = std::mem::take(self).into_iter().chain([(good, amount)]).collect();
    }

    /// The same bag with another amount of one good.
    pub(crate) fn with(&self, good: GoodId, amount: RBig) -> Self {
        let others = self.iter().filter(|&(other, _)| other != good).map(|(other, amount)| (other, amount.clone()));
        others.chain([(good, amount)]).collect()
    }

    pub(crate) fn times(&self, factor: &RBig) -> Self {
        self.iter().map(|(good, amount)| (good, amount * factor)).collect()
    }
}

impl FromIterator<(GoodId, RBig)> for Bag {
    fn from_iter<I: IntoIterator<Item = (GoodId, RBig)>>(amounts: I) -> Self {
        let mut amounts: Vec<(GoodId, RBig)> = amounts.into_iter().collect();
        amounts.sort_by_key(|&(good, _)| good);
        amounts.dedup_by(|(good, amount), (kept, total)| {
            let is_repeat = good == kept;
            if is_repeat {
                *total += &*amount;
            }
            is_repeat
        });
        amounts.retain(|(_, amount)| !amount.is_zero());
        amounts.shrink_to_fit();
        Self(amounts)
    }
}

impl IntoIterator for Bag {
    type Item = (GoodId, RBig);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
