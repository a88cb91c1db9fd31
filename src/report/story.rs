//! The events of a market game, a line each.

use super::chronicle::{Chronicle, Frame, Theft};
use super::numbers::number;
use super::text::clipped;
use crate::input::counts::{counted, grouped};
use crate::market::{Event, Game, Order, Outcome, World};

/// An event in words, with no final stop, as in `teddy 0 (greedy) passes`. Users' names are in it as they are written.
///
/// Requires the game as its observer was given it with the event, and the label of each player's seat.
#[must_use]
pub fn story(game: &Game, event: Event<'_>, labels: &[impl AsRef<str>]) -> String {
    let (world, who) = (game.world(), |seat| teddy(labels, seat));
    match event {
        Event::Theft { thief, victim, took, gave } => theft(world, labels, &Theft { thief, victim, took, gave }),
        Event::Trade { teddy, order } => match game.teddies()[teddy].exchange() {
            to if to == order.trade.exchange => format!("{} makes {}", who(teddy), deal(world, order)),
            to => format!("{} makes {}, and goes to {}", who(teddy), deal(world, order), world.exchange(to).name),
        },
        Event::Refused { teddy, order } => format!("{} is refused {}", who(teddy), deal(world, order)),
        Event::Price { good, value } => format!("{} is now worth {value}", world.good(good).name),
        Event::Pass { teddy } => format!("{} passes", who(teddy)),
        Event::Evicted { teddy, offence, orders } => {
            // The trade may not exist, so it is told as it was ordered.
            let ordered = orders.iter().take(3).map(|Order { trade, times }| {
                let exchange = world.exchanges().get(trade.exchange.index()).map_or("nowhere", |at| &at.name);
                format!("; it ordered trade {} ×{times} at {exchange}", trade.index)
            });
            let here = &world.exchange(game.teddies()[teddy].exchange()).name;
            format!("{} is evicted at {here}: {offence}{}", who(teddy), ordered.collect::<String>())
        }
    }
}

pub(super) fn theft(world: &World, labels: &[impl AsRef<str>], theft: &Theft) -> String {
    let (took, gave) = (&world.good(theft.took).name, &world.good(theft.gave).name);
    format!("{} robs {} of 1 {took}, and leaves 1 {gave}", teddy(labels, theft.thief), teddy(labels, theft.victim))
}

fn teddy(labels: &[impl AsRef<str>], seat: usize) -> String {
    labels.get(seat).map_or("Swiper".to_owned(), |label| format!("teddy {seat} ({})", label.as_ref()))
}

fn deal(world: &World, Order { trade, times }: Order) -> String {
    let name = world.trade(trade).name().map_or(format!("trade {}", trade.index), |name| format!("\"{name}\""));
    let times_in_file = grouped(u128::from(times) * u128::from(world.trade(trade).scale()));
    format!("{name} ×{times_in_file} at {}: {}", world.exchange(trade.exchange).name, world.tell_trade(trade, times))
}

/// A frame of a film, in whole sentences and with long names clipped.
pub(super) fn caption(chronicle: &Chronicle, frame: &Frame, world: &World) -> String {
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
    let thefts = format!(", after {}", counted(frame.thefts.len(), "theft"));
    format!(
        "Turn {turn}, time {time}{}. Teddy {seat} ({label}) {deed}.",
        if frame.thefts.is_empty() { "" } else { &thefts }
    )
}
