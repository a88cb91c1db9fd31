//! Checks an answer against the economy's trades, by keys and names. It shares no code with the search.

use dashu_ratio::RBig;
use foldhash::{HashMap, HashSet};

use super::answer::Answer;
use super::exploit::{Exploit, ExploitKind};
use crate::economy::model::Economy;
use crate::economy::trade::Trade;
use crate::{Control, Error, ErrorKind, Result};

/// An error unless each exploit is one and the proof, where there is one, rules out any other.
pub(super) fn verify(economy: &Economy, answer: &Answer, control: &Control) -> Result<()> {
    let checker = Checker {
        economy,
        by_key: economy.trades.iter().map(|trade| (&*trade.key, trade)).collect(),
        gain: answer.reading.assumed.gain.iter().map(String::as_str).collect(),
        currency: answer.reading.currency.as_deref().unwrap_or_default(),
    };
    checker.answer(answer, control)
}

pub(super) fn failed(reason: &str) -> Error {
    Error::new(ErrorKind::Check, format!("outwit's own answer fails its check ({reason}), which is a bug"))
        .with_hint("please report it, with the output of `outwit economy export`")
}

fn require(holds: bool, subject: &str, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(failed(&format!("{subject}: {fault}"))) }
}

struct Checker<'a> {
    economy: &'a Economy,
    by_key: HashMap<&'a str, &'a Trade>,
    gain: HashSet<&'a str>,
    currency: &'a str,
}

impl<'a> Checker<'a> {
    fn answer(&self, answer: &Answer, control: &Control) -> Result<()> {
        let mut culprits = HashSet::default();
        for exploit in answer.exploits.iter().chain(answer.accepted.iter().map(|accepted| &accepted.exploit)) {
            control.check()?;
            self.exploit(exploit)?;
            require(culprits.insert(&*exploit.culprit), &exploit.culprit, "is blamed twice")?;
        }
        let Some(proof) = &answer.proof else { return Ok(()) };
        let prices: HashMap<&str, &RBig> = proof.iter().map(|(good, price)| (good, &price.0)).collect();
        require(prices.values().all(|&price| *price >= RBig::ZERO), "the proof", "a price is negative")?;
        for (done, trade) in self.economy.trades.iter().filter(|trade| !culprits.contains(&*trade.key)).enumerate() {
            control.check_at(done)?;
            let mut profit = RBig::ZERO;
            for (good, amount) in self.change(trade) {
                let price = prices.get(good).filter(|price| !price.is_zero());
                require(price.is_some() || !self.counts(good), &trade.key, "a good has no price")?;
                profit += price.map_or(RBig::ZERO, |&price| price * amount);
            }
            require(profit <= RBig::ZERO, &trade.key, "gains at the proof's prices")?;
        }
        Ok(())
    }

    fn exploit(&self, exploit: &Exploit) -> Result<()> {
        let name = &*exploit.culprit;
        require(exploit.steps.iter().any(|step| step.key == name), name, "the culprit is not a step")?;
        let (mut net, mut changes) = (HashMap::<&str, RBig>::default(), Vec::new());
        let (mut paid, mut received) = (RBig::ZERO, RBig::ZERO);
        for step in &exploit.steps {
            let trade =
                self.by_key.get(&*step.key).ok_or_else(|| failed(&format!("{}: there is no such trade", step.key)))?;
            require(!step.times.0.is_zero(), name, "a step is never made")?;
            let change: Vec<_> = self.change(trade).map(|(good, amount)| (good, amount * &step.times.0)).collect();
            for (good, amount) in &change {
                *net.entry(good).or_default() += amount;
            }
            paid += trade.paid() * &step.times.0;
            received += trade.received() * &step.times.0;
            changes.push(change);
        }
        net.retain(|_, amount| !amount.is_zero());
        let gains = net.keys().filter(|good| self.counts(good)).count();
        require(gains > 0 && net.values().all(|amount| *amount > RBig::ZERO), name, "is not a loop")?;
        let told: HashMap<&str, RBig> = exploit.gain.iter().map(|(good, amount)| (good, amount.0.clone())).collect();
        require(told == net, name, "the gain is wrong")?;
        require(exploit.paid.0 == paid && exploit.received.0 == received, name, "the sums are wrong")?;
        require((exploit.kind == ExploitKind::Profit) == net.contains_key(self.currency), name, "the kind is wrong")?;
        require(!changes.iter().any(|change| self.is_needless(change, &net, gains)), name, "a step is needless")
    }

    /// Whether a loop with this net change, in which `gains` goods that count increase, is one without the step.
    fn is_needless(&self, step: &[(&str, RBig)], net: &HashMap<&str, RBig>, mut gains: usize) -> bool {
        for (good, amount) in step {
            let rest = net.get(good).unwrap_or(&RBig::ZERO) - amount;
            if rest < RBig::ZERO {
                return false;
            }
            if self.counts(good) {
                gains = gains + usize::from(!rest.is_zero()) - usize::from(net.contains_key(good));
            }
        }
        gains > 0
    }

    fn counts(&self, good: &str) -> bool {
        self.gain.is_empty() || self.gain.contains(good)
    }

    fn change(&self, trade: &Trade) -> impl Iterator<Item = (&'a str, RBig)> {
        trade.change().into_iter().map(|(good, amount)| (self.economy.goods.name(good), amount))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::economy::{CheckOptions, Options};
    use crate::{Amounts, Exact, Files};

    #[test]
    fn a_forged_answer_is_refused() {
        let export = r#"{"currency":"Coin","trades":[{"give":{"Coin":10},"get":{"Iron":1}},
            {"give":{"Iron":1},"get":{"Coin":12}}, {"give":{"Coin":1},"get":{"Tin":1}},
            {"give":{"Tin":1},"get":{"Coin":1}}]}"#;
        let (files, control) = (Files::default().with_bytes("shop.json", export), Control::default());
        let economy = Economy::read(&files, &Options::default(), &control).unwrap();
        let sound = economy.check(&CheckOptions::default(), &control).unwrap();
        let fault = |forge: fn(&mut Answer)| {
            let mut answer = sound.clone();
            forge(&mut answer);
            verify(&economy, &answer, &control).unwrap_err().to_string()
        };
        assert!(fault(|answer| answer.exploits.clear()).contains("gains at the proof's prices"));
        assert!(fault(|answer| answer.exploits.push(answer.exploits[0].clone())).contains("blamed twice"));
        assert!(fault(|answer| answer.proof = Some(Amounts::named([]))).contains("no price"));
        assert!(fault(|answer| drop(answer.exploits[0].steps.remove(0))).contains("not a loop"));
        assert!(fault(|answer| answer.exploits[0].paid = Exact::default()).contains("sums"));
        assert!(fault(|answer| answer.exploits[0].kind = ExploitKind::Duplication).contains("kind"));
        assert!(fault(|answer| answer.exploits[0].gain = Amounts::named([])).contains("gain is wrong"));
    }
}
