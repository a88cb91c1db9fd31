//! 7 Wonders: whether a card can be built, and every cheapest way to pay for it.
//!
//! A [`Deck`] names the cards. A [`Position`] is a player between two neighbours, built in code or read as a
//! [`Query`]. [`cost`] prices one card there, [`hand`] several, and [`options`] all those of an age. [`steps`] solves the
//! same problem in the small steps of a classroom exercise.
//!
//! ```
//! use outwit::wonders::{Deck, Method, Player, Position, cost};
//!
//! let deck = Deck::base();
//! let player = Player::of(deck.civilization("Giza A")?, 0)?.with_card(deck.card("West Trading Post")?.clone());
//! let left = Player::default().with_card(deck.card("Timber Yard")?.clone());
//! let right = Player::default().with_card(deck.card("Quarry")?.clone());
//! let position = Position::new(player, left, right)?;
//!
//! let aqueduct = cost(&position, deck.card("Aqueduct")?, Method::Exact);
//! assert_eq!(aqueduct.cost, Some(3));
//! let shares: Vec<_> = aqueduct.payments.iter().map(|payment| (payment.left, payment.right)).collect();
//! assert_eq!(shares, [(1, 2), (0, 4)]);
//! # Ok::<(), outwit::Error>(())
//! ```

mod card;
mod cost;
mod deck;
mod exact;
mod matching;
mod options;
mod payment;
mod position;
mod query;
mod read;
mod resource;
mod resource_list;
pub mod steps;

pub use card::{Card, Civilization, Discount, Needs};
pub use cost::{Cost, Method, cost};
pub use deck::Deck;
pub use options::{Choices, hand, options};
pub use payment::{Payment, Purchase};
pub use position::{Player, Position, Side};
pub use query::Query;
pub use resource::{Category, Resource, Unit};

use crate::input::names;

/// What people leave out or swap when they type a name: `lumber-yard` is `Lumber Yard`.
fn is_filler(c: char) -> bool {
    c.is_whitespace() || matches!(c, '-' | '_' | '\'' | '’')
}

/// The form in which names are compared.
fn key(name: &str) -> String {
    names::key(name).replace(is_filler, "")
}

/// Whether two names have one [`key`]. It is asked of every card built, so the common cases take no memory.
fn same(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|&byte| !is_filler(byte.into())).map(|byte| byte.to_ascii_lowercase())
    }
    if let ([first, next, ..], [other, after, ..]) = (a.as_bytes(), b.as_bytes())
        && [first, next, other, after].iter().all(|byte| byte.is_ascii_alphabetic())
        && !first.eq_ignore_ascii_case(other)
    {
        return false;
    }
    if a.is_ascii() && b.is_ascii() { letters(a).eq(letters(b)) } else { key(a) == key(b) }
}
