//! `fix`: the least change of prices that ends every profit.

mod edits;
mod prices;
mod repriced;
mod search;

use std::str::FromStr;

use dashu_ratio::RBig;
use serde::{Serialize, Serializer};

use self::edits::Edit;
use self::prices::Price;
pub(crate) use self::repriced::{ListedPrice, Repriced, TypedPrice};
use self::search::Mended;
use super::culprits::Blamed;
use super::exploit::Exploit;
use super::solver::{Solver, change_of, ratio};
use crate::economy::assumptions::share_of_a_price;
use crate::economy::bag::Bag;
use crate::economy::model::{Economy, Reading};
use crate::economy::trade::Trade;
use crate::input::names;
use crate::{Amounts, Control, Error, ErrorKind, Exact, Place, Result};

/// Which prices a fix may change.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Side {
    /// Selling prices go down.
    #[default]
    Sell,
    /// Buying prices go up.
    Buy,
}

impl FromStr for Side {
    type Err = Error;

    /// Reads `sell` or `buy`, in any letter case. Anything else is an error.
    fn from_str(text: &str) -> Result<Self> {
        names::choose("side", text, &[("sell", Self::Sell), ("buy", Self::Buy)]).map_err(Error::input)
    }
}

/// What a fix may change, and how safe it must be.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FixOptions {
    /// The prices to change.
    pub change: Side,
    /// The result stays clean at this discount, from 0 to 1.
    pub margin: Option<Exact>,
}

/// New prices, at which the economy is proved to have no exploit but the `unfixed`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// In the order of the files. None could be one step of its file's decimals nearer its old value.
    pub changes: Vec<PriceChange>,
    /// The exploits that no price of the side mends. JSON has their culprits.
    #[serde(serialize_with = "culprits")]
    pub unfixed: Vec<Exploit>,
    /// For duplications among the `unfixed`: what each culprit may give, if it alone is changed.
    pub amounts: Vec<SafeYield>,
    /// The side that was changed.
    pub change: Side,
    /// The discount at which the result stays clean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// What was read, doubted and assumed.
    #[serde(flatten)]
    pub reading: Reading,
    #[serde(skip)]
    edits: Vec<Edit>,
    #[serde(skip)]
    writing: Writing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Writing {
    Ready,
    /// A price lies in a workbook, in an archive or in memory.
    ByHand,
    /// The edited files would not hold what was proved.
    ReadsBackWrong,
}

/// One number of a file, and its new value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PriceChange {
    /// The key of the trade whose price it is.
    pub key: String,
    /// Where the number is written.
    #[serde(flatten)]
    pub written: Place,
    /// As the file has it, before any tax or discount.
    pub from: Exact,
    /// What to put in its place.
    pub to: Exact,
}

/// The most that a recipe may give without a duplication.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SafeYield {
    /// The recipe's key.
    pub key: String,
    /// What it gives today.
    pub from: Amounts<Exact>,
    /// What breaks even.
    pub to: Amounts<Exact>,
    /// Whether it must give less than `to`, as a by-product is still gained there.
    pub is_exclusive: bool,
}

fn culprits<S: Serializer>(exploits: &[Exploit], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(exploits.iter().map(|exploit| &exploit.culprit))
}

impl Economy {
    /// Finds the least change of prices that ends every profit. No file is changed before [`Fix::write`].
    ///
    /// # Errors
    /// If the margin is out of range, a file can no longer be read, the time limit (60 s by default) passes, or the
    /// caller cancels.
    pub fn fix(&self, options: &FixOptions, control: &Control) -> Result<Fix> {
        let margin = share_of_a_price("margin", options.margin.as_ref())?;
        let discounted = (!margin.is_zero()).then(|| self.assuming(self.assumptions.with_further_discount(&margin)));
        let solver = &Solver::new(discounted.as_ref().unwrap_or(self), control)?.counting_money();
        let prices = prices::changeable(self, options.change);
        let mut mended = search::mend(solver, &prices, options.change)?;
        mended.values.sort_by_key(|&(at, _)| at);
        let values: Vec<(&Price<'_>, &RBig)> = mended.values.iter().map(|(at, value)| (&prices[*at], value)).collect();
        let (edits, writing) = self.edit(&values, control)?;
        let yields = mended.unfixed.iter().filter_map(|blamed| safe_yield(solver, &mended, blamed).transpose());
        Ok(Fix {
            changes: values.iter().map(|&(price, value)| self.change_of(price, value)).collect(),
            unfixed: mended.unfixed.iter().map(|blamed| Exploit::new(solver.economy, blamed)).collect(),
            amounts: yields.collect::<Result<_>>()?,
            change: options.change,
            margin: options.margin.as_ref().map(|_| ratio(&margin)),
            reading: self.reading.clone(),
            edits,
            writing,
        })
    }

    fn change_of(&self, price: &Price<'_>, value: &RBig) -> PriceChange {
        PriceChange {
            key: self.trade(price.trades[0]).key.clone(),
            written: price.written.place.clone(),
            from: Exact(price.written.value.clone()),
            to: Exact(value.clone()),
        }
    }

    fn edit(&self, values: &[(&Price<'_>, &RBig)], control: &Control) -> Result<(Vec<Edit>, Writing)> {
        let edits = edits::prepare(self, values)?;
        let is_on_disk = |file: &str| edits.iter().any(|edit| edit.name == file && edit.path.is_some());
        if !values.iter().all(|(price, _)| price.written.span.is_some() && is_on_disk(price.written.place.file())) {
            return Ok((edits, Writing::ByHand));
        }
        if values.is_empty() {
            return Ok((edits, Writing::Ready));
        }
        let mut mended = self.clone();
        for &(price, value) in values {
            for &id in &price.trades {
                mended.replace(id, prices::repriced(self.as_written(id), value));
            }
        }
        if edits::read_back_as(&mended, &edits, control)? {
            Ok((edits, Writing::Ready))
        } else {
            Ok((Vec::new(), Writing::ReadsBackWrong))
        }
    }
}

fn safe_yield(solver: &Solver<'_>, mended: &Mended, blamed: &Blamed) -> Result<Option<SafeYield>> {
    let Some(growth) = &blamed.growth else { return Ok(None) };
    let trade = solver.economy.trade(blamed.culprit);
    let products: Bag = trade.change().into_iter().filter(|(_, amount)| *amount > RBig::ZERO).collect();
    // A recipe that uses nothing up breaks even only when it gives back what it took.
    let uses_something_up = products.goods().len() < trade.change().goods().len();
    let share_kept = if uses_something_up { RBig::ONE / growth } else { RBig::ZERO };
    let excess = products.times(&(share_kept - RBig::ONE));
    let even = Trade { get: trade.get.clone().into_iter().chain(excess).collect(), ..trade.clone() };
    let mut altered = mended.altered.clone();
    altered.insert(blamed.culprit, change_of(even.change()));
    let found = solver.loop_with(&[&mended.clean[..], &[blamed.culprit]].concat(), &altered)?;
    Ok(Some(SafeYield {
        key: trade.key.clone(),
        from: solver.economy.named(&trade.get),
        to: solver.economy.named(&even.get),
        is_exclusive: found.is_some(),
    }))
}

impl Fix {
    /// The changes as a unified diff of the text files. It leaves out workbooks.
    #[must_use]
    pub fn diff(&self) -> String {
        self.edits.iter().map(|edit| &*edit.diff).collect()
    }

    /// Whether a price lies where [`Fix::write`] cannot put it: in a workbook, in an archive or in memory.
    #[must_use]
    pub fn needs_a_hand(&self) -> bool {
        self.writing == Writing::ByHand
    }

    /// Changes those numbers and no other byte, and returns the names of the files. It writes all or none, and each
    /// file is whole at every moment, old or new.
    ///
    /// # Errors
    /// If it [needs a hand](Fix::needs_a_hand); if a file has changed since it was read, or cannot be written.
    pub fn write(&self) -> Result<Vec<String>> {
        let cause = match self.writing {
            Writing::Ready => {
                edits::write(&self.edits)?;
                return Ok(self.edits.iter().map(|edit| edit.name.clone()).collect());
            }
            Writing::ByHand => "only text files on disk can be written, so none was",
            Writing::ReadsBackWrong => {
                "a file has changed since it was read, or would not read back with these prices, so none was written"
            }
        };
        Err(Error::input(cause).with_hint("change the numbers that are listed by hand"))
    }

    /// Passes a fix that leaves no exploit.
    ///
    /// # Errors
    /// Of kind [`ErrorKind::Check`], if some are `unfixed`.
    pub fn all_clear(&self) -> Result<()> {
        if self.unfixed.is_empty() {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Check, "there are exploits that these prices do not mend"))
    }
}
