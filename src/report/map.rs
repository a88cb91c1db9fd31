//! The map of the exchanges, and the slider that moves the teddies over it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::chart::{colour, drawing, px, share};
use super::chronicle::{Chronicle, Frame};
use super::numbers::number;
use super::scale::Scale;
use super::text::{clipped, row, table};
use crate::input::counts::counted;
use crate::market::{ExchangeId, Outcome, World};

/// So many exchanges stand in a ring, with their names. More stand in a grid.
const MOST_NAMED: usize = 12;
const MOST_DRAWN: usize = 100;
const MOST_ROADS: usize = 60;
const WIDTH: f64 = 360.0;

type Point = (f64, f64);

struct Layout {
    spots: BTreeMap<ExchangeId, Point>,
    /// Where teddies stand whose exchange is not drawn, if there is such an exchange.
    elsewhere: Option<Point>,
    radius: f64,
    height: f64,
}

impl Layout {
    /// Places the busiest exchanges.
    fn new(chronicle: &Chronicle, world: &World) -> Self {
        let mut visits = BTreeMap::from([(world.start(), u64::MAX / 2)]);
        for (&(_, to), count) in &chronicle.roads {
            *visits.entry(to).or_default() += count;
        }
        let mut drawn: Vec<_> = world.exchange_ids().collect();
        drawn.sort_by_key(|exchange| Reverse(visits.get(exchange)));
        drawn.truncate(MOST_DRAWN);
        drawn.sort();
        let (count, is_ring) = (drawn.len() as f64, drawn.len() <= MOST_NAMED);
        let (tall, columns) = ((35.0 * (count - 1.0)).min(150.0), count.sqrt().ceil());
        let spot = |index: f64| {
            if is_ring {
                let angle = TAU * (index + if count > 2.0 { 0.0 } else { 0.5 }) / count;
                (WIDTH / 2.0 + (2.0 * tall).min(135.0) * angle.sin(), 45.0 + tall * (1.0 - angle.cos()))
            } else {
                let gap = WIDTH / columns;
                (gap * (index % columns + 0.5), gap * ((index / columns).floor() + 0.5))
            }
        };
        let spots: BTreeMap<_, _> = drawn.into_iter().zip((0..).map(f64::from).map(spot)).collect();
        let foot = spots.values().map(|spot| spot.1).fold(0.0, f64::max) + 40.0;
        let elsewhere = (world.exchanges().len() > MOST_DRAWN).then_some((WIDTH / 2.0, foot + 20.0));
        let height = foot + if elsewhere.is_some() { 50.0 } else { 0.0 };
        Self { spots, elsewhere, radius: if is_ring { 15.0 } else { 6.0 }, height }
    }

    /// A curve from one circle to another, bent so that the way back does not hide it.
    fn road(&self, from: ExchangeId, to: ExchangeId) -> Option<String> {
        let (&a, &b) = self.spots.get(&from).zip(self.spots.get(&to)).filter(|_| from != to)?;
        let bend = (f64::midpoint(a.0, b.0) + (b.1 - a.1) * 0.12, f64::midpoint(a.1, b.1) - (b.0 - a.0) * 0.12);
        let rim = |centre: Point| {
            let part = (self.radius + 2.0) / (bend.0 - centre.0).hypot(bend.1 - centre.1);
            format!("{} {}", px(centre.0 + (bend.0 - centre.0) * part), px(centre.1 + (bend.1 - centre.1) * part))
        };
        Some(format!("M{}Q{} {} {}", rim(a), px(bend.0), px(bend.1), rim(b)))
    }
}

fn road_name(from: ExchangeId, to: ExchangeId) -> String {
    format!("{}-{}", from.index(), to.index())
}

/// A teddy's number in its colour, and its label.
pub(super) fn teddy(chronicle: &Chronicle, seat: usize) -> Markup {
    html! { span.badge.(colour(chronicle.colour(seat))) { (seat) } (clipped(chronicle.label(seat), 40)) }
}

pub(super) fn stepper(chronicle: &Chronicle, frames: &[Frame], world: &World, time: Scale) -> Markup {
    let (layout, seats) = (Layout::new(chronicle, world), 0..frames[0].places.len());
    let roads: Vec<_> = if layout.spots.len() <= MOST_NAMED {
        world.trades().map(|(id, trade)| (id.exchange, trade.to())).collect::<BTreeSet<_>>().into_iter().collect()
    } else {
        let mut taken: Vec<_> = chronicle.roads.keys().copied().filter(|(from, to)| from != to).collect();
        taken.sort_by_key(|road| Reverse(chronicle.roads[road]));
        taken.into_iter().take(MOST_ROADS).collect()
    };
    let map = html! {
        @for (from, to) in roads { @if let Some(path) = layout.road(from, to) {
            path.edge.d2[!chronicle.roads.contains_key(&(from, to))].faint[layout.spots.len() > MOST_NAMED]
                d=(path) data-road=(road_name(from, to)) marker-end="url(#head)" {}
        } }
        @for (&id, &(x, y)) in &layout.spots {
            @let name = &world.exchange(id).name;
            circle.box cx=(px(x)) cy=(px(y)) r=(px(layout.radius)) { title { (clipped(name, 80)) } }
            @if layout.spots.len() <= MOST_NAMED {
                @let letters = if layout.spots.len() > 8 { 11 } else { 14 };
                text.middle.halo x=(px(x)) y=(px(y + 29.0)) { (clipped(name, letters)) }
            }
        }
        @if let Some((x, y)) = layout.elsewhere { text.middle.soft x=(px(x)) y=(px(y + 24.0)) { "other exchanges" } }
        @for seat in seats.clone() {
            g.teddy.(colour(chronicle.colour(seat))) { circle r="8" {} text.middle y="3.5" { (seat) } }
        }
    };
    html! {
        .controls {
            button data-step="-1" aria-label="Earlier" { "‹" }
            input #turn type="range" min="0" max=(frames.len() - 1) value="0" aria-label="Turn";
            button data-step="1" aria-label="Later" { "›" }
        }
        output #story for="turn" {}
        .panels {
            div {
                (drawing("Map of the exchanges", [WIDTH, layout.height], 1.2, &map))
                p.note { @match layout.spots.len() {
                    1 => "This world has one exchange.",
                    2..=MOST_NAMED => "Arrows show where trades lead. Nobody took the dotted ones.",
                    _ => "Arrows show the busiest roads. Point at an exchange for its name.",
                } }
            }
            #seats { (table(["Teddy", "At", ">Wealth"], seats.map(|seat| row![teddy(chronicle, seat), "", ""]))) }
        }
        script #film type="application/json" { (PreEscaped(film(chronicle, frames, world, &layout, time))) }
        script { (PreEscaped(include_str!("map.js"))) }
    }
}

/// What `map.js` reads, as JSON that cannot end its `script` element.
fn film(chronicle: &Chronicle, frames: &[Frame], world: &World, layout: &Layout, time: Scale) -> String {
    let stood: BTreeSet<_> = frames.iter().flat_map(|frame| frame.places.iter().flatten()).collect();
    let spots = stood.into_iter().map(|id| {
        let (x, y) = layout.spots.get(id).copied().or(layout.elsewhere).unwrap_or_default();
        (id.index(), json!({ "x": x.round(), "y": y.round(), "name": clipped(&world.exchange(*id).name, 30) }))
    });
    let frames = frames.iter().map(|frame| {
        let road = frame.deed.and_then(|(seat, _, order)| Some(road_name(order?.trade.exchange, frame.places[seat]?)));
        let teddies = frame.places.iter().zip(&frame.wealth).map(|(at, &has)| (at.map(ExchangeId::index), number(has)));
        let (story, share) = (story(chronicle, frame, world), share(time.place(frame.time as f64)));
        json!({ "story": story, "share": share, "road": road, "teddies": teddies.collect::<Vec<_>>() })
    });
    let film = json!({ "spots": spots.collect::<BTreeMap<_, _>>(), "frames": frames.collect::<Vec<_>>() });
    film.to_string().replace('<', "\\u003c")
}

fn story(chronicle: &Chronicle, frame: &Frame, world: &World) -> String {
    let Some((seat, outcome, order)) = frame.deed else { return "Before the first turn.".to_owned() };
    let trade = order.map_or(String::new(), |order| {
        let at = clipped(&world.exchange(order.trade.exchange).name, 30);
        format!("at {at}: {}", clipped(&world.tell_trade(order.trade, order.times), 100))
    });
    let deed = match outcome {
        Outcome::Trade => format!("trades {trade}"),
        Outcome::Refused => format!("is refused {trade}"),
        Outcome::Pass => "passes".to_owned(),
        Outcome::Evicted => "is evicted".to_owned(),
    };
    let (turn, time, label) =
        (number(frame.turn as f64), number(frame.time as f64), clipped(chronicle.label(seat), 30));
    let thefts = format!(", after {}", counted(frame.thefts, "theft"));
    format!("Turn {turn}, time {time}{}. Teddy {seat} ({label}) {deed}.", if frame.thefts > 0 { &thefts } else { "" })
}
