//! Checks an answer in whole numbers. It shares no code with the solver, so one fault cannot fool both.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use serde::Serialize;

use crate::input::document::{self, Fields, Node};
use crate::market::world::{ExchangeId, GoodId, TradeId, World};
use crate::{Error, Result, Source};

/// Whether an answer shows what it claims.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether every loop is one, or, with no loop, the proof is complete.
    pub valid: bool,
    /// What was shown, and under which assumptions; or the first fault.
    pub reason: String,
}

/// Checks the JSON of an [`Answer`](super::Answer) against a world, under the assumptions that it repeats and those
/// that the world states.
///
/// # Errors
/// If the text is not a JSON object with a list of `loops`. Any other fault makes the answer invalid.
pub fn verify(world: &World, answer: &Source) -> Result<Verdict> {
    let root = document::parse_json(answer, answer.text())?;
    let answer = root.open_fields()?;
    let loops = answer.required("loops")?.list()?;
    let checked = Checker::new(world, answer).and_then(|checker| {
        for claim in loops {
            checker.check_loop(claim.open_fields()?, answer.get("yield_bound"))?;
        }
        if loops.is_empty() {
            checker.check_proof(answer.required("proof")?.list()?)?;
        }
        let shown = if loops.is_empty() { "there is no positive loop" } else { "there is a positive loop" };
        let (free, ignored, gain) = (checker.free.len(), checker.ignored.len(), checker.gain.len());
        let assumed = [(free, "free goods"), (ignored, "ignored trades"), (gain, "goods to gain")];
        let assumed =
            assumed.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("; {what} assumed: {count}"));
        let unreachable = world.trades().count() - checker.reachable.len();
        let unreachable = (unreachable > 0).then(|| format!("; trades that cannot be reached: {unreachable}"));
        Ok(std::iter::once(shown.to_owned()).chain(assumed).chain(unreachable).collect())
    });
    Ok(Verdict { valid: checked.is_ok(), reason: checked.unwrap_or_else(|fault| fault.cause().to_owned()) })
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::input(fault())) }
}

fn whole(node: &Node<'_>) -> Result<UBig> {
    node.digits()?.parse().map_err(|_| node.error("expected a whole number, 0 or more"))
}

struct Checker<'a> {
    world: &'a World,
    free: BTreeSet<GoodId>,
    ignored: BTreeSet<TradeId>,
    gain: BTreeSet<GoodId>,
    reachable: BTreeSet<TradeId>,
}

impl<'a> Checker<'a> {
    fn new(world: &'a World, answer: Fields<'_, '_>) -> Result<Self> {
        let mut checker = Self {
            world,
            free: world.good_ids().filter(|&good| world.good(good).free).collect(),
            ignored: world.trades().filter(|(_, trade)| trade.is_intended()).map(|(id, _)| id).collect(),
            gain: BTreeSet::new(),
            reachable: BTreeSet::new(),
        };
        if let Some(assumed) = answer.get("assumed").map(Node::open_fields).transpose()? {
            for (key, goods) in [("free", &mut checker.free), ("gain", &mut checker.gain)] {
                for name in assumed.list(key)? {
                    goods.insert(world.find_good(name.text()?)?);
                }
            }
            for trade in assumed.list("ignored")? {
                let id = checker.trade(trade.open_fields()?)?;
                checker.ignored.insert(id);
            }
        }
        let (mut seen, mut to_visit) = (BTreeSet::from([world.start()]), vec![world.start()]);
        while let Some(exchange) = to_visit.pop() {
            for (id, trade) in world.trades_at(exchange) {
                checker.reachable.insert(id);
                to_visit.extend(seen.insert(trade.to()).then_some(trade.to()));
            }
        }
        Ok(checker)
    }

    fn trade(&self, named: Fields<'_, '_>) -> Result<TradeId> {
        let exchange = self.world.find_exchange(named.required("exchange")?.text()?)?;
        let id = TradeId { exchange, index: usize::try_from(whole(named.required("trade")?)?).unwrap_or(usize::MAX) };
        require(id.index < self.world.exchange(exchange).trades.len(), || {
            format!("there is no trade {}", self.world.address(id))
        })?;
        Ok(id)
    }

    fn counts(&self, good: GoodId) -> bool {
        self.gain.is_empty() || self.gain.contains(&good)
    }

    /// What a trade gives and gets under the assumptions.
    fn sides(&self, id: TradeId) -> [Vec<(GoodId, u64)>; 2] {
        let trade = self.world.trade(id);
        let is_kept = |(good, _): &(GoodId, u64)| !self.ignored.contains(&id) && !self.free.contains(good);
        [trade.give(), trade.get()].map(|side| side.iter().copied().filter(is_kept).collect())
    }

    fn amounts(&self, node: &Node<'_>) -> Result<BTreeMap<GoodId, IBig>> {
        let mut amounts = BTreeMap::new();
        for (good, amount) in node.entries()? {
            let is_new = amounts.insert(self.world.find_good(good.text()?)?, IBig::from(whole(amount)?)).is_none();
            require(is_new, || "a good is listed twice".into())?;
        }
        amounts.retain(|_, amount| !amount.is_zero());
        Ok(amounts)
    }

    fn check_loop(&self, claim: Fields<'_, '_>, bound: Option<&Node<'_>>) -> Result<()> {
        let step =
            |step: &Node<'_>| Ok((self.trade(step.open_fields()?)?, whole(step.open_fields()?.required("times")?)?));
        let steps = claim.required("steps")?.list()?.iter().map(step).collect::<Result<Vec<_>>>()?;
        require(steps.first().is_some_and(|(id, _)| self.reachable.contains(id)), || {
            "the loop cannot be reached from the start".into()
        })?;
        let weight = |good: GoodId| self.world.good(good).value.max(1);
        let (mut net, mut stake, mut paid) =
            (BTreeMap::<GoodId, IBig>::new(), BTreeMap::<GoodId, IBig>::new(), UBig::ZERO);
        for ((id, times), (next, _)) in steps.iter().zip(steps.iter().cycle().skip(1)) {
            require(!times.is_zero(), || format!("{} is made 0 times", self.world.address(*id)))?;
            require(self.world.trade(*id).to() == next.exchange, || {
                format!("{} does not lead to the next step", self.world.address(*id))
            })?;
            let [give, get] = self.sides(*id);
            for (good, amount) in give {
                let (held, lowest) = (net.entry(good).or_default(), stake.entry(good).or_default());
                *held -= times * amount;
                *lowest = (-&*held).max(lowest.clone());
                paid += times * amount * weight(good);
            }
            for (good, amount) in get {
                *net.entry(good).or_default() += times * amount;
            }
        }
        net.retain(|_, change| !change.is_zero());
        stake.retain(|_, amount| !amount.is_zero());
        let told = |amounts: &BTreeMap<GoodId, IBig>| {
            self.world.tell_amounts(amounts.iter().map(|(&good, amount)| (good, amount)))
        };
        let is_positive = net.values().all(|change| *change > IBig::ZERO) && net.keys().any(|&good| self.counts(good));
        require(is_positive, || format!("the loop is not positive: it gives {}", told(&net)))?;
        require(self.amounts(claim.required("gain")?)? == net, || format!("the gain is {}", told(&net)))?;
        require(self.amounts(claim.required("stake")?)? == stake, || format!("the stake is {}", told(&stake)))?;

        // Yields are told rounded, and no verdict rests on them.
        let gained = net.iter().map(|(&good, gain)| gain * weight(good)).sum();
        let due = (!paid.is_zero()).then(|| RBig::from_parts(gained, paid).to_f64().value());
        let number = |node: Option<&Node<'_>>| {
            node.map(|node| node.digits()?.parse::<f64>().map_err(|_| node.error("expected a number"))).transpose()
        };
        let agrees = match (number(claim.get("yield"))?, due) {
            (Some(told), Some(due)) => (told - due).abs() <= 1e-6 * due,
            (told, due) => told == due,
        };
        require(agrees, || format!("the yield is {}", due.map_or("null".to_owned(), |due| due.to_string())))?;
        require(number(bound)?.is_none_or(|bound| due.is_some_and(|due| due <= bound * (1.0 + 1e-6))), || {
            "a loop beats the yield_bound".into()
        })
    }

    fn check_proof(&self, steps: &[Node<'_>]) -> Result<()> {
        let mut live = Groups::default();
        live.add(self.world, &self.reachable.iter().copied().collect::<Vec<_>>());
        for step in steps {
            let step = step.open_fields()?;
            let (exchange, prices) = (step.required("exchange")?.text()?, self.amounts(step.required("prices")?)?);
            let group = live.take(self.world.find_exchange(exchange)?);
            require(!group.is_empty(), || format!("no trades are left at {exchange}"))?;
            let (mut even, mut is_settled) = (Vec::new(), true);
            for id in group {
                let [give, get] = self.sides(id);
                let worth = |side: &[(GoodId, u64)]| {
                    side.iter().filter_map(|(good, amount)| Some(prices.get(good)? * amount)).sum::<IBig>()
                };
                let profit = worth(&get) - worth(&give);
                require(profit <= IBig::ZERO, || {
                    format!("{} gains at the prices given for {exchange}", self.world.address(id))
                })?;
                if profit.is_zero() {
                    let mut changed =
                        give.iter().chain(&get).filter(|entry| !(give.contains(entry) && get.contains(entry)));
                    is_settled &= changed.all(|(good, _)| prices.contains_key(good) || !self.counts(*good));
                    even.push(id);
                }
            }
            if !is_settled {
                live.add(self.world, &even);
            }
        }
        let left: usize = live.trades.iter().map(Vec::len).sum();
        require(left == 0, || format!("{left} trades are not ruled out"))
    }
}

/// Trades by strongly connected set of exchanges.
#[derive(Default)]
struct Groups {
    trades: Vec<Vec<TradeId>>,
    of_exchange: HashMap<ExchangeId, usize>,
}

impl Groups {
    fn take(&mut self, exchange: ExchangeId) -> Vec<TradeId> {
        self.of_exchange.get(&exchange).map(|&group| std::mem::take(&mut self.trades[group])).unwrap_or_default()
    }

    /// Kosaraju's method: order the exchanges by when a forward search leaves them, then search backwards.
    fn add(&mut self, world: &World, trades: &[TradeId]) {
        let (mut ahead, mut behind) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for &id in trades {
            ahead.entry(id.exchange).or_default().push(world.trade(id).to());
            behind.entry(world.trade(id).to()).or_default().push(id.exchange);
        }
        let (mut seen, mut left) = (BTreeSet::new(), Vec::new());
        for id in trades {
            let mut path = Vec::from_iter(seen.insert(id.exchange).then_some(id.exchange));
            while let Some(at) = path.last() {
                match ahead.get_mut(at).and_then(Vec::pop) {
                    Some(next) => path.extend(seen.insert(next).then_some(next)),
                    None => left.extend(path.pop()),
                }
            }
        }
        for &leader in left.iter().rev() {
            let mut to_visit = vec![leader];
            while let Some(at) = to_visit.pop() {
                if seen.remove(&at) {
                    self.of_exchange.insert(at, self.trades.len());
                    to_visit.extend(behind.remove(&at).unwrap_or_default());
                }
            }
            self.trades.push(Vec::new());
        }
        for &id in trades {
            let group = self.of_exchange[&id.exchange];
            if group == self.of_exchange[&world.trade(id).to()] {
                self.trades[group].push(id);
            }
        }
    }
}
