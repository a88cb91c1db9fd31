//! A set of coins.

use std::str::FromStr;

use serde::Serialize;

use crate::input::{names, number};
use crate::{Error, Result};

const MOST_COINS: usize = 100;
const LARGEST_COIN: u64 = 10u64.pow(6);

/// From 1 to 100 different coins, each from 1 to 10^6. The default is [`System::euro`].
///
/// ```
/// use outwit::puzzles::coins::System;
/// assert_eq!("1, 4, 3, 4".parse::<System>()?.coins(), [4, 3, 1]);
/// assert_eq!("british".parse::<System>()?, System::british());
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct System(Vec<u64>);

impl System {
    /// These coins, in any order. Repeated coins are one coin.
    ///
    /// # Errors
    /// If there is no coin or over 100, or one is 0 or over 10^6.
    pub fn new(coins: impl IntoIterator<Item = u64>) -> Result<Self> {
        let mut coins: Vec<u64> = coins.into_iter().collect();
        coins.sort_unstable_by(|a, b| b.cmp(a));
        coins.dedup();
        if coins.is_empty() {
            return Err(Error::input("there are no coins: give some, as in 1,3,4"));
        }
        if let Some(coin) = coins.iter().find(|coin| !(1..=LARGEST_COIN).contains(coin)) {
            let largest = number::limit(LARGEST_COIN);
            return Err(Error::input(format!("a coin is {coin}: it must be from 1 to {largest}")));
        }
        if coins.len() > MOST_COINS {
            return Err(Error::input(format!("{} coins are too many: the limit is {MOST_COINS}", coins.len())));
        }
        Ok(Self(coins))
    }

    /// 50, 20, 10, 5, 2 and 1.
    #[must_use]
    pub fn euro() -> Self {
        Self(vec![50, 20, 10, 5, 2, 1])
    }

    /// 30, 24, 12, 6, 2 and 1.
    #[must_use]
    pub fn british() -> Self {
        Self(vec![30, 24, 12, 6, 2, 1])
    }

    /// The coins, largest first.
    #[must_use]
    pub fn coins(&self) -> &[u64] {
        &self.0
    }

    /// The product of the two largest coins. Above it, the answers repeat with each added largest coin.
    pub(super) fn horizon(&self) -> u64 {
        self.0.iter().take(2).product()
    }
}

impl Default for System {
    fn default() -> Self {
        Self::euro()
    }
}

/// Reads `euro`, `british`, or numbers set apart by commas, semicolons or spaces.
impl FromStr for System {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match names::key(text).as_str() {
            "euro" => Ok(Self::euro()),
            "british" => Ok(Self::british()),
            name if name.starts_with(char::is_alphabetic) => {
                Err(Error::input(names::unknown("system of coins", text, ["euro", "british"])))
            }
            list => {
                let words = list.split([',', ';']).flat_map(str::split_whitespace);
                let coins: Result<Vec<_>, _> = words.map(|word| number::whole(word, LARGEST_COIN)).collect();
                Self::new(coins.map_err(|cause| Error::input(format!("the coins: {cause}")))?)
            }
        }
    }
}
