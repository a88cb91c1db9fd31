//! What a hand, or every card of an age, costs in one position.

use serde::Serialize;

use super::cost::{caveats, without_caveats};
use super::{Card, Cost, Deck, Method, Position};
use crate::Result;

/// What a player could build.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choices {
    /// The age, if only one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub age: Option<u8>,
    /// The cards: those that can be built first, then by cost, then in the order of the deck or the hand.
    pub options: Vec<Cost>,
    /// The next stage of the player's wonder, if one is left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<Cost>,
    /// The player's powers that these prices leave out, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub caveats: Vec<String>,
}

/// The cost of every card of an age, or of all ages, and of the player's next wonder stage.
///
/// ```
/// use outwit::wonders::{Deck, Method, Player, Position, options};
/// let alone = Position::new(Player::default(), Player::default(), Player::default())?;
/// let choices = options(&alone, Deck::base(), Some(3), Method::Exact)?;
/// assert!(choices.options.iter().all(|option| !option.buildable));
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// If the deck has no card of that age.
pub fn options(position: &Position, deck: &Deck, age: Option<u8>, method: Method) -> Result<Choices> {
    Ok(Choices { age, ..hand(position, deck.cards_of(age)?, method) })
}

/// The cost of each of these cards, and of the player's next wonder stage.
///
/// ```
/// use outwit::wonders::{Deck, Method, Player, Position, hand};
/// let alone = Position::new(Player::default(), Player::default(), Player::default())?;
/// let choices = hand(&alone, [Deck::base().card("Baths")?, Deck::base().card("Mine")?], Method::Exact);
/// assert_eq!(choices.options.iter().map(|option| option.cost).collect::<Vec<_>>(), [Some(1), None]);
/// # Ok::<(), outwit::Error>(())
/// ```
pub fn hand<'a>(position: &Position, cards: impl IntoIterator<Item = &'a Card>, method: Method) -> Choices {
    let mut options: Vec<_> = cards.into_iter().map(|card| without_caveats(position, card, method)).collect();
    options.sort_by_key(|option| (!option.buildable, option.cost.is_none(), option.cost));
    let stage = position.player().next_stage.as_ref().map(|stage| without_caveats(position, stage, method));
    Choices { age: None, options, stage, caveats: caveats(position) }
}
