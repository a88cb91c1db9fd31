//! The map of the exchanges, and the slider that moves the teddies over it.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::chart::{colour, drawing, px, share};
use super::chronicle::{Chronicle, Frame};
use super::layout::{Map, Spot};
use super::numbers::number;
use super::scale::Scale;
use super::story::caption;
use super::text::{clipped, row, table};
use crate::market::{ExchangeId, World};

fn road_name(from: usize, to: usize) -> String {
    format!("{from}-{to}")
}

/// A teddy's number in its colour, and its label.
pub(super) fn teddy(chronicle: &Chronicle, seat: usize) -> Markup {
    html! { span.badge.(colour(chronicle.colour(seat))) { (seat) } (clipped(chronicle.label(seat), 40)) }
}

pub(super) fn stepper(chronicle: &Chronicle, frames: &[Frame], world: &World, time: Scale) -> Markup {
    let (layout, seats) = (Map::new(world, &chronicle.roads), 0..frames[0].places.len());
    let map = html! {
        @for road in &layout.roads {
            path.edge.d2[!road.is_taken].faint[!layout.has_names()]
                d=(road.path) data-road=(road_name(road.from, road.to)) marker-end="url(#head)" {}
        }
        @for Spot { at: (x, y), name, label } in layout.spots.values() {
            circle.box cx=(px(*x)) cy=(px(*y)) r=(px(layout.radius)) { title { (name) } }
            @if let Some(label) = label { text.middle.halo x=(px(*x)) y=(px(y + 29.0)) { (label) } }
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
                (drawing("Map of the exchanges", layout.size, 1.2, &map))
                p.note { @match layout.spots.len() {
                    1 => "This world has one exchange.",
                    _ if layout.has_names() => "Arrows show where trades lead. Nobody took the dotted ones.",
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
fn film(chronicle: &Chronicle, frames: &[Frame], world: &World, layout: &Map, time: Scale) -> String {
    let stood: BTreeSet<_> = frames.iter().flat_map(|frame| frame.places.iter().flatten()).collect();
    let spots = stood.into_iter().map(|id| {
        let (x, y) = layout.spots.get(&id.index()).map(|spot| spot.at).or(layout.elsewhere).unwrap_or_default();
        (id.index(), json!({ "x": x.round(), "y": y.round(), "name": clipped(&world.exchange(*id).name, 30) }))
    });
    let frames = frames.iter().map(|frame| {
        let road = frame.road().map(|(from, to)| road_name(from.index(), to.index()));
        let teddies = frame.places.iter().zip(&frame.wealth).map(|(at, &has)| (at.map(ExchangeId::index), number(has)));
        let (story, share) = (caption(chronicle, frame, world), share(time.place(frame.time as f64)));
        json!({ "story": story, "share": share, "road": road, "teddies": teddies.collect::<Vec<_>>() })
    });
    let film = json!({ "spots": spots.collect::<BTreeMap<_, _>>(), "frames": frames.collect::<Vec<_>>() });
    film.to_string().replace('<', "\\u003c")
}
