//! What `check` answers.

use serde::{Serialize, Serializer};

use super::exploit::Exploit;
use super::steps::Step;
use crate::economy::model::Reading;
use crate::{Amounts, Error, ErrorKind, Exact, Place, Result};

/// The answer in a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// There is an exploit that the baseline does not accept.
    Exploits,
    /// There is none, proved, and all that was read was understood.
    Clean,
    /// There is none among what was understood, but there is a doubt.
    Unsure,
}

/// Every exploit of an economy, and the proof that there is no other. It has passed a check that shares no code with
/// the solver.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The answer in a word.
    pub verdict: Verdict,
    /// The loops with no sale, then the profits from the worst down, then any other.
    pub exploits: Vec<Exploit>,
    /// Prices, above 0 for each good that counts, at which no trade gains but the culprits and the accepted. They are
    /// evidence, not advice. None if the time ran out, so that there may be more exploits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Amounts<Exact>>,
    /// The exploits that the baseline accepts. JSON has their culprits.
    pub accepted: Vec<Accepted>,
    /// How near the other trades come to an exploit.
    #[serde(flatten)]
    pub headroom: Headroom,
    /// How many purchases, sales and recipes were examined.
    pub trades: usize,
    /// What was read, doubted and assumed.
    #[serde(flatten)]
    pub reading: Reading,
}

impl Answer {
    /// Passes only a verdict of [`Verdict::Clean`], as a check in CI should.
    ///
    /// # Errors
    /// Of kind [`ErrorKind::Check`], if there is an exploit or a doubt.
    pub fn all_clear(&self) -> Result<()> {
        match self.verdict {
            Verdict::Clean => Ok(()),
            Verdict::Exploits => Err(Error::new(ErrorKind::Check, "the economy can be exploited")),
            Verdict::Unsure => Err(Error::new(ErrorKind::Check, "a doubt could hide an exploit")),
        }
    }
}

/// An exploit that a baseline accepts.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Accepted {
    /// As it is today.
    pub exploit: Exploit,
    /// Why it is accepted; may be empty.
    pub reason: String,
}

impl Serialize for Accepted {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.exploit.culprit.serialize(serializer)
    }
}

/// How near an economy is to an exploit, with its culprits set aside. Shares are fractions of 1.
///
/// A figure is left out where it has no value, or if the time ran out.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Headroom {
    /// The highest multiple of any mix that spends money and loses no other good; at most 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_multiple: Option<f64>,
    /// Any smaller discount on every purchase brings no new exploit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub safe_discount: Option<f64>,
    /// Any smaller bonus on every sale brings no new exploit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub safe_sell_bonus: Option<f64>,
    /// The most productivity, to a percentage point, that brings no new exploit. No more is tried than the game
    /// allows, or than 1,000% where it sets no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub safe_productivity: Option<f64>,
    /// The ten sales that come closest to gaining alone, the closest first.
    pub near_misses: Vec<NearMiss>,
    /// The ranks of players for whom prices are multiplied.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ranks: Vec<RankMargin>,
}

/// A sale that does not gain, with the cheapest way to supply it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NearMiss {
    /// The sale's key.
    pub key: String,
    /// Where the sale is written.
    #[serde(flatten)]
    pub written: Place,
    /// Money received over money paid; at most 1.
    pub multiple: f64,
    /// In an order that can be played.
    pub steps: Vec<Step>,
}

/// What a rank's multipliers do to the best multiple.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankMargin {
    /// The rank's name.
    pub name: String,
    /// What its buying prices are multiplied by.
    pub buying: f64,
    /// What its selling prices are multiplied by.
    pub selling: f64,
    /// Whether it stays within the headroom.
    pub is_safe: bool,
    /// Where the rank is written.
    #[serde(flatten)]
    pub written: Place,
}
