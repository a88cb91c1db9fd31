//! What an economy's files do not say themselves.

use super::trade::Rounding;
use crate::Exact;

/// How to read an economy's files, and what to assume of them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The good that prices are in; by default the one that they name, else `Coin`.
    pub currency: Option<String>,
    /// The encoding of text files that have no byte order mark, such as `windows-1252`; by default UTF-8.
    pub encoding: Option<String>,
    /// What columns of sheets hold, each as `HEADING=ROLE`; the role `skip` leaves a column out.
    pub columns: Vec<String>,
    /// Doubts to accept, each as `CODE` or `CODE:NAME`.
    pub allow: Vec<String>,
    /// Goods to erase from every trade, such as water.
    pub free: Vec<String>,
    /// If not empty, only loops that increase one of these goods count.
    pub gain: Vec<String>,
    /// Globs; a trade whose key or file fits one is left out.
    pub ignore: Vec<String>,
    /// The share that comes off every purchase, from 0 to 1.
    pub discount: Option<Exact>,
    /// The share that is added to every sale.
    pub sell_bonus: Option<Exact>,
    /// The share more that each recipe gives, where its game allows it.
    pub productivity: Option<Exact>,
    /// How the money of each order is rounded, at the size of order that suits the player.
    pub round: Option<Rounding>,
    /// The money charged for each unit of a trade's time, so that only loops that earn faster count.
    pub max_rate: Option<Exact>,
}
