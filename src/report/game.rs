//! One game of the market.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::chart::{self, COLOURS, Row, Series};
use super::chronicle::{Chronicle, Frame};
use super::numbers::number;
use super::scale::Scale;
use super::text::{clipped, row, sum, table};
use super::{Report, map};
use crate::input::counts::counted;
use crate::market::{Ending, GoodId, World};

/// Wealth over time, the values of goods, and a map with a slider that steps through the game.
///
/// Requires that `ending` is that of the game which `chronicle` watched.
#[must_use]
pub fn game(chronicle: &Chronicle, ending: &Ending) -> Report {
    let frames = chronicle.frames(ending);
    let body = html! {
        @if let Some(game) = &chronicle.opening {
            @let (world, rules) = (game.world(), game.rules());
            @let time = ("Time", Scale::counting(0.0, rules.max_time() as f64));
            p {
                @if let Some(name) = world.name() { (name) ": " }
                (counted(ending.turns, "turn")) " at level " (rules.level()) "."
                @if chronicle.stride > 1 { " The pictures show one turn in " (number(chronicle.stride as f64)) "." }
            }
            h2 { "Wealth" }
            (wealth(chronicle, &frames, world, time))
            h2 { "The game, turn by turn" }
            (map::stepper(chronicle, &frames, world, time.1))
            h2 { "Values of goods" }
            (values(&frames, world, time))
        }
        h2 { "Ranking" }
        (ranking(chronicle, ending))
    };
    Report::new("Market game", headline(ending), Some(chronicle.seed), body)
}

pub(super) fn headline(ending: &Ending) -> String {
    let winners: Vec<_> = ending.ranking.iter().filter(|standing| standing.rank == 1).collect();
    match winners[..] {
        [] => "Nobody wins: every teddy was evicted".to_owned(),
        [one] => format!("Teddy {} ({}) wins with {}", one.teddy, clipped(&one.strategy, 40), number(one.value as f64)),
        [one, ..] => format!("{} teddies tie with {}", winners.len(), number(one.value as f64)),
    }
}

fn in_currency(world: &World, what: &str) -> String {
    format!("{what} in {}", clipped(&world.good(world.currency()).name, 20))
}

fn wealth(chronicle: &Chronicle, frames: &[Frame], world: &World, time: (&str, Scale)) -> Markup {
    let line = |seat: usize| {
        let label = chronicle.label(seat);
        let name = if chronicle.has_own_colours() { format!("{seat} {label}") } else { label.to_owned() };
        let alive = frames.iter().filter(|frame| frame.places[seat].is_some());
        Series::new(name, chronicle.colour(seat), alive.map(|frame| (frame.time as f64, frame.wealth[seat])))
    };
    let series: Vec<_> = (0..frames[0].places.len()).map(line).collect();
    chart::lines(&series, time, (&in_currency(world, "Wealth"), Scale::amounts(chart::heights(&series))), true)
}

pub(super) fn value_in(frame: &Frame, good: GoodId, world: &World) -> u64 {
    frame.values.get(&good).copied().unwrap_or(world.good(good).value)
}

/// The goods whose value strayed furthest from where it began, as many as there are colours.
pub(super) fn most_moved(frames: &[Frame], world: &World) -> Vec<GoodId> {
    let mut goods: Vec<_> = frames.last().into_iter().flat_map(|frame| frame.values.keys().copied()).collect();
    goods.sort_by_cached_key(|&good| {
        Reverse(frames.iter().map(|frame| value_in(frame, good, world).abs_diff(world.good(good).value)).max())
    });
    goods.truncate(COLOURS);
    goods
}

/// The values that moved most, over time; if none moved, the highest.
fn values(frames: &[Frame], world: &World, time: (&str, Scale)) -> Markup {
    let (axis, mut goods) = (in_currency(world, "Value"), most_moved(frames, world));
    if goods.is_empty() {
        goods.extend(world.good_ids());
        goods.sort_by_key(|&good| Reverse(world.good(good).value));
        let shown = || goods.iter().take(12).map(|&good| world.good(good));
        let scale = Scale::amounts(shown().map(|good| good.value as f64));
        let rows: Vec<_> = shown().map(|good| Row::amount(&good.name, good.value as f64, scale)).collect();
        return html! {
            p.note { "No value moved." @if goods.len() > rows.len() { " These are the highest of " (goods.len()) "." } }
            (chart::rows(&rows, (&axis, scale)))
        };
    }
    let line = |(colour, good): (usize, GoodId)| {
        let points = frames.iter().map(|frame| (frame.time as f64, value_in(frame, good, world) as f64));
        Series::new(&world.good(good).name, colour, points)
    };
    let series: Vec<_> = goods.into_iter().enumerate().map(line).collect();
    let moved = frames.last().map_or(0, |frame| frame.values.len());
    html! {
        p.note { "The goods whose value moved" @if moved > COLOURS { " most" } "." }
        (chart::lines(&series, time, (&axis, Scale::amounts(chart::heights(&series))), true))
    }
}

fn ranking(chronicle: &Chronicle, ending: &Ending) -> Markup {
    let rows = ending.ranking.iter().map(|standing| {
        let goods = standing.wallet.iter().map(|(good, &amount)| format!("{} {good}", number(amount as f64)));
        row![standing.rank, map::teddy(chronicle, standing.teddy), number(standing.value as f64), sum(goods, 6)]
    });
    html! {
        (table(["Rank", "Teddy", ">Value", "Wallet"], rows))
        @for out in &ending.evicted { p {
            (map::teddy(chronicle, out.teddy)) " was evicted at time " (out.time) ": " (out.reason)
            @if let Some(detail) = &out.detail { " (" (detail) ")" } "."
        } }
    }
}
