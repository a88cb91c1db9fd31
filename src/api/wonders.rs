//! `wonders.*`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::Reply;
use super::arguments::{Json, List, decode, is_object, parsed};
use super::call::Call;
use crate::wonders::{self, Card, Cost, Deck, Method, Needs, Player, Position, Query};
use crate::{Error, Result};

/// The deck, and how costs are found.
#[derive(Deserialize)]
pub(super) struct Game {
    deck: Option<Json>,
    edition: Option<u8>,
    #[serde(default)]
    add_deck: List<Json>,
    method: Option<String>,
}

impl Game {
    pub(super) fn deck(&self, call: &Call<'_>) -> Result<Cow<'static, Deck>> {
        let mut deck = match (&self.deck, self.edition) {
            (Some(_), Some(_)) => return Err(Error::input("deck cannot be used with edition")),
            (Some(json), None) => Cow::Owned(Deck::parse(&call.document("deck", json)?)?),
            (None, edition) => Cow::Borrowed(Deck::edition(edition.unwrap_or(1))?),
        };
        for json in &self.add_deck.0 {
            deck = Cow::Owned(deck.with(&call.document("add_deck", json)?)?);
        }
        Ok(deck)
    }

    pub(super) fn method(&self) -> Result<Method> {
        Ok(parsed(self.method.as_deref())?.unwrap_or_default())
    }
}

/// A card by its name, or written out as an object.
pub(super) fn card(deck: &Deck, key: &str, json: &Json) -> Result<Card> {
    if is_object(json) {
        return deck.parse_card(json.get());
    }
    deck.parse_card(&decode::<String>(key, json)?)
}

/// A position: a file's name, the object that the file would hold, or else each seat by its own keys.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Seats {
    position: Option<Json>,
    gold: Option<u64>,
    civilization: Option<String>,
    stages: Option<usize>,
    produces: List<String>,
    cards: List<Json>,
    left_civilization: Option<String>,
    left_stages: Option<usize>,
    left_produces: List<String>,
    left_cards: List<Json>,
    right_civilization: Option<String>,
    right_stages: Option<usize>,
    right_produces: List<String>,
    right_cards: List<Json>,
}

impl Seats {
    pub(super) fn position(self, call: &Call<'_>, deck: &Deck) -> Result<Position> {
        if let Some(json) = &self.position {
            return Position::parse(&call.document("position", json)?, deck);
        }
        let mut own = seat(deck, "", self.civilization, self.stages, self.produces, self.cards)?;
        own.gold = self.gold;
        let left = seat(deck, "left_", self.left_civilization, self.left_stages, self.left_produces, self.left_cards)?;
        let right =
            seat(deck, "right_", self.right_civilization, self.right_stages, self.right_produces, self.right_cards)?;
        Position::new(own, left, right)
    }
}

/// The seat whose keys start with `side`.
fn seat(
    deck: &Deck,
    side: &str,
    civilization: Option<String>,
    stages: Option<usize>,
    List(units): List<String>,
    List(cards): List<Json>,
) -> Result<Player> {
    let mut player = match civilization {
        Some(name) if units.is_empty() => Player::of(deck.civilization(&name)?, stages.unwrap_or(0))?,
        Some(_) => return Err(Error::input(format!("{side}civilization cannot be used with {side}produces"))),
        None if stages.is_some() => return Err(Error::input(format!("{side}stages needs {side}civilization"))),
        None => Player::default(),
    };
    for unit in units {
        player.produces.push(deck.unit(&unit)?);
    }
    for built in cards {
        player.cards.push(card(deck, &format!("{side}cards"), &built)?);
    }
    Ok(player)
}

/// The cost of what each position of the file, or the object, says to build.
fn queries(call: &Call<'_>, game: &Game, deck: &Deck, position: Option<&Json>) -> Result<Vec<Cost>> {
    let (method, control) = (game.method()?, call.control());
    let source = call.document("position", position.ok_or_else(|| Error::input("give a position, build or needs"))?)?;
    let answer = |query: Result<Query>| {
        control.check()?;
        query.map(|query| wonders::cost(&query.position, &query.build, method))
    };
    Query::parse_all(&source, deck).map(answer).collect()
}

#[derive(Deserialize)]
pub(super) struct Batch {
    position: Option<Json>,
}

pub(super) fn costs(call: &Call<'_>, (game, batch): (Game, Batch)) -> Result<Reply> {
    Reply::plain(&queries(call, &game, &*game.deck(call)?, batch.position.as_ref())?)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Wanted {
    build: Option<Json>,
    needs: List<String>,
}

pub(super) fn cost(call: &Call<'_>, (game, seats, request): (Game, Seats, Wanted)) -> Result<Reply> {
    let (deck, needs) = (game.deck(call)?, request.needs.0);
    let wanted = match request.build {
        Some(build) if needs.is_empty() => card(&deck, "build", &build)?,
        Some(_) => return Err(Error::input("build cannot be used with needs")),
        None if needs.is_empty() => {
            let [cost] = &queries(call, &game, &deck, seats.position.as_ref())?[..] else {
                return Err(Error::input("this is a batch of positions: costs() answers it"));
            };
            return Reply::plain(cost);
        }
        None => {
            let mut card = Card::new("The card");
            card.needs =
                Needs::new(needs.iter().map(|name| deck.resource(name).cloned()).collect::<Result<Vec<_>>>()?)?;
            card
        }
    };
    Reply::plain(&wonders::cost(&seats.position(call, &deck)?, &wanted, game.method()?))
}

#[derive(Deserialize)]
pub(super) struct Age {
    age: Option<u8>,
}

#[derive(Deserialize)]
pub(super) struct Hand {
    hand: Option<List<Json>>,
}

pub(super) fn options(
    call: &Call<'_>,
    (game, seats, Age { age }, Hand { hand }): (Game, Seats, Age, Hand),
) -> Result<Reply> {
    let (deck, method) = (game.deck(call)?, game.method()?);
    let position = seats.position(call, &deck)?;
    match (hand, age) {
        (Some(_), Some(_)) => Err(Error::input("hand cannot be used with age")),
        (Some(List(hand)), None) => {
            let cards = hand.iter().map(|json| card(&deck, "hand", json)).collect::<Result<Vec<_>>>()?;
            Reply::plain(&wonders::hand(&position, &cards, method))
        }
        (None, _) => Reply::plain(&wonders::options(&position, &deck, age, method)?),
    }
}

pub(super) fn cards(call: &Call<'_>, (game, Age { age }): (Game, Age)) -> Result<Reply> {
    let deck = game.deck(call)?;
    match age {
        None => Reply::plain(&*deck),
        age => Reply::plain(&BTreeMap::from([("cards", deck.cards_of(age)?)])),
    }
}
