//! The small steps of the 7 Wonders exercise.

use serde::Deserialize;
use serde_json::json;

use super::Reply;
use super::arguments::{Json, List};
use super::call::Call;
use super::wonders::{Game, Seats, card};
use crate::Result;
use crate::wonders::steps::{self, Pool};
use crate::wonders::{Category, Resource, Side};

#[derive(Deserialize)]
pub(super) struct Units {
    units: List<String>,
}

/// For each unit, the name and category of each resource that it can yield.
pub(super) fn units(call: &Call<'_>, (game, Units { units }): (Game, Units)) -> Result<Reply> {
    let deck = game.deck(call)?;
    let describe = |resource: &Resource| (resource.name().to_owned(), resource.category());
    let choices = |unit: &String| Ok(deck.unit(unit)?.choices().iter().map(describe).collect());
    Reply::plain(&units.0.iter().map(choices).collect::<Result<Vec<Vec<_>>>>()?)
}

/// The player's own pool, then the left neighbour's, then the right's.
pub(super) fn pools(call: &Call<'_>, (game, seats): (Game, Seats)) -> Result<Reply> {
    let position = seats.position(call, &*game.deck(call)?)?;
    let of_neighbour = |side| {
        let [material, goods] = [Category::Material, Category::Goods].map(|category| position.price(side, category));
        json!({"units": Pool::neighbour(&position, side).units(), "price": {"material": material, "goods": goods}})
    };
    let own = json!({"units": Pool::own(&position).units(), "price": 0});
    Reply::plain(&[own, of_neighbour(Side::Left), of_neighbour(Side::Right)])
}

#[derive(Deserialize)]
pub(super) struct Build {
    build: Json,
}

pub(super) fn prices(call: &Call<'_>, (game, seats, Build { build }): (Game, Seats, Build)) -> Result<Reply> {
    let deck = game.deck(call)?;
    let (position, card) = (seats.position(call, &deck)?, card(&deck, "build", &build)?);
    Reply::plain(&json!({
        "free_by_chain": steps::free_by_chain(position.player(), &card),
        "price_without_chain": steps::price_without_chain(&position, &card),
        "price": steps::price(&position, &card),
    }))
}
