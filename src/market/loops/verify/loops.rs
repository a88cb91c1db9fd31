//! Checks a loop by acting it out.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Checker, require, rounded, whole};
use crate::Result;
use crate::input::document::Fields;
use crate::market::world::{GoodId, TradeId};

/// Yields are told rounded, and no verdict rests on them.
const YIELD_TOLERANCE: f64 = 1e-6;

/// What one round of a loop does. Zeros are left out.
#[derive(Default)]
struct Round {
    net: BTreeMap<GoodId, IBig>,
    stake: BTreeMap<GoodId, IBig>,
    value_paid: UBig,
}

impl Checker<'_> {
    /// Returns the trades of the loop.
    pub(super) fn check_loop(&self, claim: Fields<'_, '_>, bound: Option<f64>) -> Result<BTreeSet<TradeId>> {
        let steps = self.closed_walk(claim)?;
        let round = self.act_out(&steps);
        let Round { net, stake, .. } = &round;
        let told = |amounts: &BTreeMap<GoodId, IBig>| {
            self.world.tell_amounts(amounts.iter().map(|(&good, amount)| (good, amount)))
        };
        let is_positive = net.values().all(|change| *change > IBig::ZERO) && net.keys().any(|&good| self.counts(good));
        require(is_positive, || format!("the loop is not positive: it gives {}", told(net)))?;
        require(self.amounts(claim.required("gain")?)? == *net, || format!("the gain is {}", told(net)))?;
        require(self.amounts(claim.required("stake")?)? == *stake, || format!("the stake is {}", told(stake)))?;
        self.check_yield(&round, claim.get("yield").map(rounded).transpose()?, bound)?;
        Ok(steps.into_iter().map(|(id, _)| id).collect())
    }

    /// The steps, which must each lead to the next, and be within reach of the start.
    fn closed_walk(&self, claim: Fields<'_, '_>) -> Result<Vec<(TradeId, UBig)>> {
        let mut steps = Vec::new();
        for step in claim.required("steps")?.list()? {
            let step = step.open_fields()?;
            steps.push((self.trade(step)?, whole(step.required("times")?)?));
        }
        require(steps.first().is_some_and(|(id, _)| self.reachable.contains(id)), || {
            "the loop cannot be reached from the start".into()
        })?;
        for ((id, times), (next, _)) in steps.iter().zip(steps.iter().cycle().skip(1)) {
            require(!times.is_zero(), || format!("{} is made 0 times", self.world.address(*id)))?;
            require(self.world.trade(*id).to() == next.exchange, || {
                format!("{} does not lead to the next step", self.world.address(*id))
            })?;
        }
        Ok(steps)
    }

    fn value(&self, good: GoodId) -> u64 {
        self.world.good(good).value.max(1)
    }

    fn act_out(&self, steps: &[(TradeId, UBig)]) -> Round {
        let mut round = Round::default();
        for (id, times) in steps {
            let [give, get] = self.sides(*id);
            for (good, amount) in give {
                let held = round.net.entry(good).or_default();
                *held -= times * amount;
                let owed = -&*held;
                if owed > *round.stake.get(&good).unwrap_or(&IBig::ZERO) {
                    round.stake.insert(good, owed);
                }
                round.value_paid += times * amount * self.value(good);
            }
            for (good, amount) in get {
                *round.net.entry(good).or_default() += times * amount;
            }
        }
        round.net.retain(|_, change| !change.is_zero());
        round
    }

    fn check_yield(&self, round: &Round, told: Option<f64>, bound: Option<f64>) -> Result<()> {
        let gained = round.net.iter().map(|(&good, gain)| gain * self.value(good)).sum();
        let paid = round.value_paid.clone();
        let due = (!paid.is_zero()).then(|| RBig::from_parts(gained, paid).to_f64().value());
        let agrees = match (told, due) {
            (Some(told), Some(due)) => (told - due).abs() <= YIELD_TOLERANCE * due,
            (told, due) => told == due,
        };
        require(agrees, || format!("the yield is {}", due.map_or("null".to_owned(), |due| due.to_string())))?;
        let is_within = |bound: f64| due.is_some_and(|due| due <= bound * (1.0 + YIELD_TOLERANCE));
        require(bound.is_none_or(is_within), || "a loop beats the yield_bound".into())
    }
}
