//! `exec:COMMAND`: an outside program in a seat.

use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::Strategy;
use crate::arena::process::{Bot, read_answer};
use crate::market::Amounts;
use crate::market::game::{Action, Ending, Offence, Order, Outcome, Teddy, View};
use crate::market::world::{TradeId, World, held};
use crate::{BotLimits, Result, Rng};

/// The strategy that runs `command`.
pub(super) fn strategy(command: &str, limits: BotLimits) -> Result<Box<dyn Strategy>> {
    Ok(Box::new(Exec(Bot::launch(command, limits)?)))
}

struct Exec(Bot);

#[derive(Serialize)]
#[serde(tag = "event", rename = "start")]
struct Start<'a> {
    game: &'static str,
    teddy: usize,
    level: u8,
    max_time: u64,
    seed: u64,
    world: &'a World,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "turn")]
struct Turn<'a> {
    #[serde(flatten)]
    me: Seat<'a>,
    values: Amounts,
    left: Amounts,
    rivals: Vec<Seat<'a>>,
}

#[derive(Serialize)]
struct Seat<'a> {
    teddy: usize,
    time: u64,
    exchange: &'a str,
    wallet: Amounts,
    last: Option<&'static str>,
}

impl<'a> Seat<'a> {
    fn of(world: &'a World, seat: usize, teddy: &Teddy) -> Self {
        Self {
            teddy: seat,
            time: teddy.clock(),
            exchange: &world.exchange(teddy.exchange()).name,
            wallet: Amounts::of(world, held(teddy.wallet())),
            last: teddy.last().map(Outcome::name),
        }
    }
}

#[derive(Deserialize)]
struct Answer {
    orders: Vec<Placed>,
}

#[derive(Deserialize)]
struct Placed {
    exchange: String,
    trade: Number,
    times: Number,
}

impl Strategy for Exec {
    fn start(&mut self, view: View<'_>, rng: &mut Rng) -> Result<()> {
        let (level, max_time) = (view.rules().level(), view.rules().max_time());
        // 32 bits, which any language's generator takes.
        let seed = rng.bits() >> 32;
        self.0.tell(&Start { game: "market", teddy: view.seat(), level, max_time, seed, world: view.world() });
        Ok(())
    }

    fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
        let world = view.world();
        let turn = Turn {
            me: Seat::of(world, view.seat(), view.me()),
            values: Amounts::of(world, world.good_ids().zip(view.values().iter().copied())),
            left: Amounts::of(world, world.good_ids().filter_map(|good| Some((good, view.left(good)?)))),
            rivals: view.rivals().map(|(seat, teddy)| Seat::of(world, seat, teddy)).collect(),
        };
        let action = self.0.ask(&turn, |line| action(world, &read_answer::<Answer>(line)?.orders));
        action.unwrap_or_else(|fault| Action::Forfeit(fault.into()))
    }

    fn end(&mut self, ending: &dyn Fn() -> Ending) {
        self.0.end_game(&ending());
    }
}

/// What the referee is to judge, or why the orders are nonsense.
fn action(world: &World, placed: &[Placed]) -> Result<Action, String> {
    let mut orders = Vec::new();
    for Placed { exchange, trade, times } in placed {
        let times = whole(times).filter(|&times| times > 0).ok_or("`times` must be a whole number from 1")?;
        let index = whole(trade).ok_or("`trade` must be a whole number from 0")?.try_into().unwrap_or(usize::MAX);
        match world.find_exchange(exchange) {
            Ok(exchange) => orders.push(Order { trade: TradeId { exchange, index }, times }),
            Err(unknown) => {
                let offence = if placed.len() > 1 { Offence::SeveralOrders } else { Offence::TradeElsewhere };
                return Ok(Action::Forfeit(Offence::fault(&offence.to_string(), unknown.cause())));
            }
        }
    }
    Ok(Action::Orders(orders))
}

/// `3` or, as some languages write it, `3.0`. One past 64 bits counts as the largest, which no wallet can pay for.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is whole, not negative, and saturates")]
fn whole(number: &Number) -> Option<u64> {
    number
        .as_u64()
        .or_else(|| number.as_f64().filter(|real| *real >= 0.0 && real.fract() == 0.0).map(|real| real as u64))
}
