//! `outwit.wonders`.

use std::borrow::Cow;

use outwit::wonders::{self, Card, Cost, Deck, Needs, Player, Position, Query};
use outwit::{Error, Result};

use crate::call::{Answer, Call, Json, decode};

fn deck(call: &Call) -> Result<Cow<'static, Deck>> {
    call.source("deck")?.map_or(Ok(Cow::Borrowed(Deck::base())), |source| Deck::parse(&source).map(Cow::Owned))
}

/// A card by its name, or written out as a dict.
fn card(deck: &Deck, key: &str, json: &Json) -> Result<Card> {
    if json.get().starts_with('{') {
        return deck.parse_card(json.get());
    }
    deck.parse_card(&decode::<String>(key, json.get())?)
}

/// The seat whose keywords start with `side`.
fn seat(call: &Call, deck: &Deck, side: &str) -> Result<Player> {
    let key = |name: &str| format!("{side}{name}");
    let (stages, units) = (call.get::<Option<usize>>(&key("stages"))?, call.list::<String>(&key("produces"))?);
    let mut player = match call.get::<Option<String>>(&key("civilization"))? {
        Some(name) if units.is_empty() => Player::of(deck.civilization(&name)?, stages.unwrap_or(0))?,
        Some(_) => return Err(Error::input(format!("{side}civilization cannot be used with {side}produces"))),
        None if stages.is_some() => return Err(Error::input(format!("{side}stages needs {side}civilization"))),
        None => Player::default(),
    };
    for unit in units {
        player.produces.push(deck.unit(&unit)?);
    }
    for built in call.list(&key("cards"))? {
        player.cards.push(card(deck, &key("cards"), &built)?);
    }
    player.gold = call.get(&key("gold"))?;
    Ok(player)
}

fn position(call: &Call, deck: &Deck) -> Result<Position> {
    match call.source("position")? {
        Some(source) => Position::parse(&source, deck),
        None => Position::new(seat(call, deck, "")?, seat(call, deck, "left_")?, seat(call, deck, "right_")?),
    }
}

/// The cost of what each position of the file, or the dict, says to build.
fn queries(call: &Call, deck: &Deck) -> Result<Vec<Cost>> {
    let method = call.parsed("method")?.unwrap_or_default();
    let source = call.source("position")?.ok_or_else(|| Error::input("give a position, build or needs"))?;
    let answer = |query: Result<Query>| query.map(|query| wonders::cost(&query.position, &query.build, method));
    Query::parse_all(&source, deck).take_while(|_| !call.stop.is_set()).map(answer).collect()
}

pub(crate) fn costs(call: &Call) -> Result<Answer> {
    Answer::plain(&queries(call, &*deck(call)?)?)
}

pub(crate) fn cost(call: &Call) -> Result<Answer> {
    let (deck, needs) = (deck(call)?, call.list::<String>("needs")?);
    let wanted = match call.get::<Option<Json>>("build")? {
        Some(build) if needs.is_empty() => card(&deck, "build", &build)?,
        Some(_) => return Err(Error::input("build cannot be used with needs")),
        None if needs.is_empty() => {
            let [cost] = &queries(call, &deck)?[..] else {
                return Err(Error::input("this is a batch of positions: costs() answers it"));
            };
            return Answer::plain(cost);
        }
        None => {
            let mut card = Card::new("The card");
            card.needs =
                Needs::new(needs.iter().map(|name| deck.resource(name).cloned()).collect::<Result<Vec<_>>>()?)?;
            card
        }
    };
    Answer::plain(&wonders::cost(&position(call, &deck)?, &wanted, call.parsed("method")?.unwrap_or_default()))
}

pub(crate) fn options(call: &Call) -> Result<Answer> {
    let (deck, method) = (deck(call)?, call.parsed("method")?.unwrap_or_default());
    Answer::plain(&wonders::options(&position(call, &deck)?, &deck, call.get("age")?, method)?)
}

pub(crate) fn cards(call: &Call) -> Result<Answer> {
    let deck = deck(call)?;
    match call.get("age")? {
        None => Answer::plain(&*deck),
        age => Answer::plain(&std::collections::BTreeMap::from([("cards", deck.cards_of(age)?)])),
    }
}
