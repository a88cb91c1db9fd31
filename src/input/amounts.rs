//! Goods by name with their amounts, as results show them.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

/// Names of goods with a number each, in order. In JSON it is an object; as text, `10 Honey + 1 Monkey Wrench`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Amounts<T = u64>(Vec<(String, T)>);

impl<T> Amounts<T> {
    pub(crate) fn named(amounts: impl IntoIterator<Item = (String, T)>) -> Self {
        Self(amounts.into_iter().collect())
    }

    pub(crate) fn into_pairs(self) -> Vec<(String, T)> {
        self.0
    }

    /// Each good's name with its number.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &T)> {
        self.0.iter().map(|(name, amount)| (&**name, amount))
    }

    /// The number of the good with exactly this name, unless it is left out.
    #[must_use]
    pub fn get(&self, good: &str) -> Option<&T> {
        self.iter().find(|&(name, _)| name == good).map(|(_, amount)| amount)
    }

    /// Whether there is no good in it.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T: Serialize> Serialize for Amounts<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<T: Display> Display for Amounts<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tell(self.iter()))
    }
}

pub(crate) fn tell<'a, T: Display>(amounts: impl Iterator<Item = (&'a str, T)>) -> String {
    let terms: Vec<String> = amounts.map(|(name, amount)| format!("{amount} {name}")).collect();
    if terms.is_empty() { "nothing".to_owned() } else { terms.join(" + ") }
}
