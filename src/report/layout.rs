//! Where a world's exchanges and roads lie on its map.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use serde::Serialize;

use super::chart::px;
use super::text::clipped;
use crate::market::{ExchangeId, World};

/// So many exchanges stand in a ring, with their names. More stand in a grid.
const MOST_NAMED: usize = 12;
const MOST_DRAWN: usize = 100;
const MOST_ROADS: usize = 60;
const WIDTH: f64 = 360.0;

type Point = (f64, f64);

/// How often each way from one exchange to another, or to itself, was taken.
pub(crate) type Traffic = BTreeMap<(ExchangeId, ExchangeId), u64>;

/// The busiest exchanges, and the roads between them. Exchanges go by their index.
#[derive(Serialize)]
pub(crate) struct Map {
    pub(super) size: [f64; 2],
    pub(super) radius: f64,
    pub(super) spots: BTreeMap<usize, Spot>,
    /// Where teddies stand whose exchange is not drawn, if there is such an exchange.
    pub(super) elsewhere: Option<Point>,
    pub(super) roads: Vec<Road>,
}

#[derive(Serialize)]
pub(super) struct Spot {
    pub(super) at: Point,
    pub(super) name: String,
    /// The name as it fits on the map, where there is room for names.
    pub(super) label: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Road {
    pub(super) from: usize,
    pub(super) to: usize,
    /// In SVG's notation.
    pub(super) path: String,
    pub(super) is_taken: bool,
}

impl Map {
    pub(crate) fn new(world: &World, traffic: &Traffic) -> Self {
        let drawn = busiest_exchanges(world, traffic);
        let (count, is_ring) = (drawn.len(), drawn.len() <= MOST_NAMED);
        let spot = |(rank, id): (usize, ExchangeId)| {
            let name = &world.exchange(id).name;
            let at = if is_ring { in_a_ring(rank, count) } else { in_a_grid(rank, count) };
            let label = is_ring.then(|| clipped(name, if count > 8 { 11 } else { 14 }));
            (id.index(), Spot { at, name: clipped(name, 80), label })
        };
        let spots: BTreeMap<_, _> = drawn.into_iter().enumerate().map(spot).collect();
        let foot = spots.values().map(|spot| spot.at.1).fold(0.0, f64::max) + 40.0;
        let elsewhere = (world.exchanges().len() > MOST_DRAWN).then_some((WIDTH / 2.0, foot + 20.0));
        let size = [WIDTH, foot + if elsewhere.is_some() { 50.0 } else { 0.0 }];
        let mut map = Self { size, radius: if is_ring { 15.0 } else { 6.0 }, spots, elsewhere, roads: Vec::new() };
        let ways = if is_ring { all_ways(world) } else { busiest_ways(traffic) };
        let road = |way| map.road(way, traffic.contains_key(&way));
        map.roads = ways.into_iter().filter_map(road).collect();
        map
    }

    pub(super) fn has_names(&self) -> bool {
        self.spots.len() <= MOST_NAMED
    }

    /// A curve from one circle to another, bent so that the way back does not hide it.
    fn road(&self, (from, to): (ExchangeId, ExchangeId), is_taken: bool) -> Option<Road> {
        let (from, to) = (from.index(), to.index());
        let (a, b) = (self.spots.get(&from)?.at, self.spots.get(&to).filter(|_| from != to)?.at);
        let bend = (f64::midpoint(a.0, b.0) + (b.1 - a.1) * 0.12, f64::midpoint(a.1, b.1) - (b.0 - a.0) * 0.12);
        let rim = |centre: Point| {
            let part = (self.radius + 2.0) / (bend.0 - centre.0).hypot(bend.1 - centre.1);
            format!("{} {}", px(centre.0 + (bend.0 - centre.0) * part), px(centre.1 + (bend.1 - centre.1) * part))
        };
        Some(Road { from, to, path: format!("M{}Q{} {} {}", rim(a), px(bend.0), px(bend.1), rim(b)), is_taken })
    }
}

/// In the world's order. The start is always among them.
fn busiest_exchanges(world: &World, traffic: &Traffic) -> Vec<ExchangeId> {
    let mut visits = BTreeMap::from([(world.start(), u64::MAX / 2)]);
    for (&(_, to), count) in traffic {
        *visits.entry(to).or_default() += count;
    }
    let mut drawn: Vec<_> = world.exchange_ids().collect();
    drawn.sort_by_key(|exchange| Reverse(visits.get(exchange)));
    drawn.truncate(MOST_DRAWN);
    drawn.sort();
    drawn
}

fn in_a_ring(rank: usize, count: usize) -> Point {
    let (rank, count) = (rank as f64, count as f64);
    let tall = (35.0 * (count - 1.0)).min(150.0);
    let angle = TAU * (rank + if count > 2.0 { 0.0 } else { 0.5 }) / count;
    (WIDTH / 2.0 + (2.0 * tall).min(135.0) * angle.sin(), 45.0 + tall * (1.0 - angle.cos()))
}

fn in_a_grid(rank: usize, count: usize) -> Point {
    let (rank, columns) = (rank as f64, (count as f64).sqrt().ceil());
    let gap = WIDTH / columns;
    (gap * (rank % columns + 0.5), gap * ((rank / columns).floor() + 0.5))
}

fn all_ways(world: &World) -> Vec<(ExchangeId, ExchangeId)> {
    world.trades().map(|(id, trade)| (id.exchange, trade.to())).collect::<BTreeSet<_>>().into_iter().collect()
}

fn busiest_ways(traffic: &Traffic) -> Vec<(ExchangeId, ExchangeId)> {
    let mut taken: Vec<_> = traffic.keys().copied().filter(|(from, to)| from != to).collect();
    taken.sort_by_key(|way| Reverse(traffic[way]));
    taken.truncate(MOST_ROADS);
    taken
}
