//! `page.wonders.*`.

use serde::Deserialize;

use crate::api::Reply;
use crate::api::call::Call;
use crate::api::wonders::{Game, Seats};
use crate::{Result, wonders};

#[derive(Deserialize)]
pub(super) struct Hand {
    hand: Vec<String>,
}

/// What each card of a hand costs, and the next stage.
pub(super) fn hand(call: &Call<'_>, (game, seats, Hand { hand }): (Game, Seats, Hand)) -> Result<Reply> {
    let deck = game.deck(call)?;
    let cards = hand.iter().map(|name| deck.card(name)).collect::<Result<Vec<_>>>()?;
    Reply::plain(&wonders::hand(&seats.position(call, &deck)?, cards, game.method()?))
}
