//! A game of the market as data, for a screen that moves the teddies itself.

use serde::Serialize;

use super::chronicle::{Chronicle, Frame, Theft};
use super::game::{headline, most_moved, value_in};
use super::layout::Map;
use super::story::{caption, theft};
use crate::market::{Ending, ExchangeId, Game};

#[derive(Serialize)]
pub(crate) struct Film {
    headline: String,
    map: Map,
    seats: Vec<Seat>,
    swiper: Option<usize>,
    currency: String,
    max_time: u64,
    /// The goods whose value moved most.
    goods: Vec<String>,
    /// One turn in this many has a frame.
    stride: u64,
    frames: Vec<Shot>,
}

#[derive(Serialize)]
struct Seat {
    label: String,
    colour: usize,
}

#[derive(Serialize)]
struct Shot {
    time: u64,
    story: String,
    /// The exchanges that the teddy who played went from and to.
    road: Option<[usize; 2]>,
    thefts: Vec<Robbery>,
    /// Each teddy's exchange, unless it is evicted.
    places: Vec<Option<usize>>,
    wealth: Vec<f64>,
    /// Of the film's `goods`.
    values: Vec<u64>,
}

#[derive(Serialize)]
struct Robbery {
    thief: usize,
    victim: usize,
    story: String,
}

/// Requires that `chronicle` has watched `game` up to where it stands, and that `ending` is its ranking there.
pub(crate) fn film(chronicle: &Chronicle, game: &Game, ending: &Ending) -> Film {
    let (world, frames) = (game.world(), chronicle.frames(ending));
    let goods = most_moved(&frames, world);
    let robbery =
        |one: &Theft| Robbery { thief: one.thief, victim: one.victim, story: theft(world, &chronicle.labels, one) };
    let shot = |frame: &Frame| Shot {
        time: frame.time,
        story: caption(chronicle, frame, world),
        road: frame.road().map(|(from, to)| [from.index(), to.index()]),
        thefts: frame.thefts.iter().map(robbery).collect(),
        places: frame.places.iter().map(|place| place.map(ExchangeId::index)).collect(),
        wealth: frame.wealth.clone(),
        values: goods.iter().map(|&good| value_in(frame, good, world)).collect(),
    };
    let seat = |seat| Seat { label: chronicle.label(seat).to_owned(), colour: chronicle.colour(seat) };
    Film {
        headline: headline(ending),
        map: Map::new(world, &chronicle.roads),
        seats: (0..game.teddies().len()).map(seat).collect(),
        swiper: game.swiper(),
        currency: world.good(world.currency()).name.clone(),
        max_time: game.rules().max_time(),
        goods: goods.iter().map(|&good| world.good(good).name.clone()).collect(),
        stride: chronicle.stride,
        frames: frames.iter().map(shot).collect(),
    }
}
