//! A world as the search for loops sees it: reachable trades as columns, under the designer's assumptions.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::{IBig, UBig};
use foldhash::HashMap;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::Result;
use crate::lp::{self, Activity, Alternative, Column, Meter, Mix, Numbering};
use crate::market::world::{ExchangeId, GoodId, TradeId, World, map};

/// A row that is no good, which marks the columns that a question is about.
pub(super) const MARK: usize = usize::MAX;

/// How a designer narrows the question.
#[derive(Debug, Clone, Default)]
pub(in crate::market) struct Assumptions {
    pub(super) free: BTreeSet<GoodId>,
    pub(super) ignored: BTreeSet<TradeId>,
    /// Empty if every good counts.
    pub(super) gain: BTreeSet<GoodId>,
}

/// A reachable trade. The solver knows it by its position in [`Network::offers`].
#[derive(Debug, Clone)]
pub(super) struct Offer {
    pub(super) id: TradeId,
    pub(super) to: ExchangeId,
    pub(super) give: Vec<(usize, u64)>,
    pub(super) change: Column,
}

impl Offer {
    pub(super) fn takes(&self) -> impl Iterator<Item = usize> {
        self.change.iter().filter(|(_, change)| *change < IBig::ZERO).map(|&(good, _)| good)
    }

    pub(super) fn makes(&self) -> impl Iterator<Item = usize> {
        self.change.iter().filter(|(_, change)| *change > IBig::ZERO).map(|&(good, _)| good)
    }

    pub(super) fn costs_nothing(&self) -> bool {
        self.takes().next().is_none()
    }

    pub(super) fn stays(&self) -> bool {
        self.id.exchange == self.to
    }
}

#[derive(Debug, Clone)]
pub(super) struct Network {
    pub(super) offers: Vec<Offer>,
    /// For each good, its value, with 0 counting as 1.
    pub(super) weights: Vec<u64>,
    /// For each good, whether a gain of it makes a loop.
    pub(super) counted: Vec<bool>,
    pub(super) wallet: Vec<u64>,
    pub(super) currency: usize,
}

impl Network {
    pub(super) fn new(world: &World, assumed: &Assumptions) -> Self {
        let mut reachable = map::flood(world, |_| true);
        reachable.sort_unstable();
        let offers = reachable.into_iter().flat_map(|exchange| world.trades_at(exchange)).map(|(id, trade)| {
            let is_kept = |good: &GoodId| !assumed.free.contains(good) && !assumed.ignored.contains(&id);
            let give =
                trade.give().iter().filter(|(good, _)| is_kept(good)).map(|&(good, amount)| (good.index(), amount));
            let change =
                trade.changes().iter().filter(|(good, _)| is_kept(good)).map(|&(good, by)| (good.index(), by.into()));
            Offer { id, to: trade.to(), give: give.collect(), change: change.collect() }
        });
        Self {
            offers: offers.collect(),
            weights: world.goods().iter().map(|good| good.value.max(1)).collect(),
            counted: world.good_ids().map(|good| assumed.gain.is_empty() || assumed.gain.contains(&good)).collect(),
            wallet: world.wallet().to_vec(),
            currency: world.currency().index(),
        }
    }

    pub(super) fn everything(&self) -> Vec<usize> {
        (0..self.offers.len()).collect()
    }

    /// A mix of these offers that gains, wherever they are made, or prices at which none does.
    pub(super) fn pool(&self, offers: &[usize], meter: &Meter<'_>) -> Result<Alternative> {
        let columns = offers.iter().map(|&offer| &self.offers[offer].change);
        Ok(renumbered(lp::solve(columns, |good| self.counted[good], meter)?, offers))
    }

    /// What a mix adds to each good that it changes.
    pub(super) fn net(&self, mix: &[(usize, UBig)]) -> BTreeMap<usize, IBig> {
        let mut net = BTreeMap::<usize, IBig>::new();
        for (offer, times) in mix {
            for (good, change) in &self.offers[*offer].change {
                *net.entry(*good).or_default() += change * times;
            }
        }
        net.retain(|_, change| !change.is_zero());
        net
    }

    /// Whether no good falls and one that counts rises.
    pub(super) fn is_positive(&self, mix: &[(usize, UBig)]) -> bool {
        let net = self.net(mix);
        net.values().all(|change| *change > IBig::ZERO) && net.keys().any(|&good| self.counted[good])
    }

    /// The value that an offer gains, and the value that it pays.
    pub(super) fn gained_and_paid(&self, offer: usize) -> (IBig, UBig) {
        let Offer { give, change, .. } = &self.offers[offer];
        let paid = give.iter().map(|&(good, amount)| UBig::from(amount) * self.weights[good]).sum();
        (change.iter().map(|(good, change)| change * self.weights[*good]).sum(), paid)
    }

    /// An offer as an activity whose cost is the value that it loses.
    pub(super) fn activity(&self, offer: usize, rows: &mut Numbering) -> Activity {
        Activity { cost: (-self.gained_and_paid(offer).0).into(), change: rows.change(&self.offers[offer].change) }
    }

    /// The offers grouped by strongly connected set of exchanges, without those between groups.
    pub(super) fn regions(&self, offers: &[usize]) -> Vec<Vec<usize>> {
        let mut graph = DiGraph::<(), ()>::new();
        let mut nodes = HashMap::default();
        let mut ends = Vec::with_capacity(offers.len());
        for offer in offers.iter().map(|&offer| &self.offers[offer]) {
            let [from, to] =
                [offer.id.exchange, offer.to].map(|at| *nodes.entry(at).or_insert_with(|| graph.add_node(())));
            if from != to {
                graph.add_edge(from, to, ());
            }
            ends.push((from.index(), to.index()));
        }
        let components = kosaraju_scc(&graph);
        let mut group_of = vec![0; graph.node_count()];
        for (group, members) in components.iter().enumerate() {
            for member in members {
                group_of[member.index()] = group;
            }
        }
        let mut regions = vec![Vec::new(); components.len()];
        for (&offer, (from, to)) in offers.iter().zip(ends) {
            if group_of[from] == group_of[to] {
                regions[group_of[from]].push(offer);
            }
        }
        regions.retain(|region| !region.is_empty());
        regions.sort_unstable_by_key(|region| region[0]);
        regions
    }
}

/// Names the columns of a mix by their offers. A column past the last offer is named [`MARK`].
pub(super) fn renumbered(answer: Alternative, offers: &[usize]) -> Alternative {
    let rename =
        |mix: Mix| mix.into_iter().map(|(at, times)| (offers.get(at).copied().unwrap_or(MARK), times)).collect();
    match answer {
        Alternative::Mix(mix) => Alternative::Mix(rename(mix)),
        prices @ Alternative::Prices(_) => prices,
    }
}
