//! Steps as a player would follow them, with each group of goods folded into the step that uses it.

use std::collections::HashMap;

use dashu_ratio::RBig;

use crate::economy::{Step, TradeKind};
use crate::input::counts::counted;
use crate::report::numbers::amount;
use crate::report::words::{Block, Item};
use crate::{Amounts, Exact};

const MOST_STEPS: usize = 40;

/// Groups may hold groups, but no file nests them this deep unless they hold each other.
const MOST_NESTING: usize = 8;

/// Amounts by name, in order.
pub(super) type Terms<'a> = Vec<(&'a str, RBig)>;

/// A step with its amounts multiplied out, and with members in place of groups.
pub(super) struct FoldedStep<'a> {
    pub(super) step: &'a Step,
    pub(super) give: Terms<'a>,
    pub(super) get: Terms<'a>,
}

/// Steps, divided by `per`: the number of sales, say, that they are for.
pub(super) struct Folded<'a> {
    steps: &'a [Step],
    per: RBig,
    /// For each group: what is put into it, and how much of it that makes.
    groups: HashMap<&'a str, (Terms<'a>, RBig)>,
    /// A step that is shown even if it only puts a good into a group.
    kept: Option<&'a str>,
}

impl<'a> Folded<'a> {
    pub(super) fn new(steps: &'a [Step], per: RBig, kept: Option<&'a str>) -> Self {
        let mut folded = Self { steps, per, groups: HashMap::new(), kept };
        for step in steps {
            if let Some((group, made)) = step.get.iter().next().filter(|_| folded.is_folded(step)) {
                let (members, total) = folded.groups.entry(group).or_default();
                members.extend(step.give.iter().map(|(member, amount)| (member, &amount.0 * &step.times.0)));
                *total += &made.0 * &step.times.0;
            }
        }
        folded
    }

    fn is_folded(&self, step: &Step) -> bool {
        step.kind == TradeKind::As && step.get.iter().len() == 1 && Some(&*step.key) != self.kept
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = FoldedStep<'a>> {
        self.steps.iter().filter(|step| !self.is_folded(step)).map(|step| {
            let times = RBig::from(step.times.0.clone());
            FoldedStep { step, give: self.terms(&step.give, &times), get: self.terms(&step.get, &times) }
        })
    }

    /// A sum over all the steps, such as their gain, as the steps are shown.
    pub(super) fn total(&self, amounts: &'a Amounts<Exact>) -> String {
        tell(&self.terms(amounts, &RBig::ONE))
    }

    fn terms(&self, amounts: &'a Amounts<Exact>, times: &RBig) -> Terms<'a> {
        let mut terms = Terms::new();
        for (good, amount) in amounts.iter() {
            self.add(&mut terms, good, &amount.0 * times / &self.per, 0);
        }
        terms
    }

    fn add(&self, terms: &mut Terms<'a>, good: &'a str, amount: RBig, depth: usize) {
        if let Some((members, total)) = self.groups.get(good).filter(|_| depth < MOST_NESTING) {
            for (member, used) in members {
                self.add(terms, member, used * &amount / total, depth + 1);
            }
        } else if let Some((_, sum)) = terms.iter_mut().find(|(known, _)| *known == good) {
            *sum += amount;
        } else {
            terms.push((good, amount));
        }
    }

    /// The numbered list, and a line for the steps that are too many to list.
    pub(super) fn blocks(&self) -> Vec<Block> {
        let listed: Vec<Item> = self.steps().take(MOST_STEPS).map(|step| step.item()).collect();
        let left_out = self.steps.iter().filter(|step| !self.is_folded(step)).count() - listed.len();
        let more = (left_out > 0).then(|| Block::Aside(format!("The JSON lists {}.", counted(left_out, "more step"))));
        [Block::Steps(listed)].into_iter().chain(more).collect()
    }
}

impl FoldedStep<'_> {
    fn item(&self) -> Item {
        let (give, get) = (tell(&self.give), tell(&self.get));
        let action = match self.step.kind {
            TradeKind::Purchase => format!("Buy {get} for {give}"),
            TradeKind::Sale => format!("Sell {give} for {get}"),
            TradeKind::As => format!("Use {give} as {get}"),
            TradeKind::Recipe => format!("Turn {give} into {get}"),
        };
        let venue = self.step.venue.as_ref().map(|venue| format!(" ({venue})")).unwrap_or_default();
        Item::new(format!("{action}{venue}.")).with_notes([self.step.written.to_string()])
    }
}

/// `3 Iron + 0.5 Coal`.
pub(super) fn tell(terms: &[(&str, RBig)]) -> String {
    crate::input::amounts::tell(terms.iter().map(|(good, size)| (*good, amount(&Exact(size.clone())))))
}
