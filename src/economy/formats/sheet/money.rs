//! Which of the units that the tables name is the currency, and which spellings are that one.

use dashu_ratio::RBig;
use foldhash::{HashMap, HashSet};

use super::entry::{Amount, Entry, Good, Naming};
use super::findings::{Findings, ODD_NAME, ODD_NUMBER};
use super::lexicon::Lexicon;
use super::words::{self, Unit};
use super::{Purpose, Request};
use crate::{Diagnostic, Place, Result};

const COIN: Unit = Unit::Plain("coin");
const GOLD: Unit = Unit::Metal(2);

/// One name that is, or may be, money.
#[expect(clippy::struct_excessive_bools, reason = "each is a separate thing that was seen")]
struct Candidate {
    name: String,
    place: Place,
    unit: Option<Unit>,
    /// How often it is written as the unit of a price.
    votes: usize,
    is_in_currency_column: bool,
    is_item: bool,
    is_paid: bool,
    is_received: bool,
    /// The candidates that some trade has beside it, and whether a trade has it beside money with no unit.
    met: HashSet<usize>,
    meets_bare: bool,
}

impl Candidate {
    fn is_plain(&self) -> bool {
        matches!(self.unit, Some(Unit::Metal(_) | Unit::Plain(_))) && !self.is_item
    }

    fn metal(&self) -> Option<usize> {
        if let Some(Unit::Metal(rank)) = self.unit { Some(rank) } else { None }
    }
}

struct Census {
    purpose: Purpose,
    candidates: Vec<Candidate>,
    positions: HashMap<String, usize>,
    has_bare: bool,
    /// Some price is a sum of metals, such as `1 gold 20 silver`.
    has_sums: bool,
}

/// Makes every amount of the currency [`Good::Money`], and returns the currency's name if it has one.
pub(super) fn settle(
    entries: &mut [Entry],
    request: &Request<'_>,
    lexicon: &Lexicon,
    findings: &mut Findings,
) -> Result<Option<String>> {
    let census = Census::of(entries, request, lexicon)?;
    let base = census.base_metal(request.currency);
    let currency =
        request.currency.map(str::to_owned).or_else(|| census.choose(base).map(|chosen| chosen.name.clone()));
    let worths: Vec<Option<RBig>> =
        (0..census.candidates.len()).map(|at| census.worth(at, currency.as_deref(), base)).collect();
    census.report(&worths, request, base, findings);
    for (done, amount) in entries.iter_mut().flat_map(Entry::amounts_mut).enumerate() {
        request.control.check_at(done)?;
        let position = census.position(amount);
        let is_currency = |name: &str| {
            currency.as_deref().is_some_and(|currency| request.purpose.key(name) == request.purpose.key(currency))
        };
        if let Some(to_best) = amount.to_best.take()
            && (amount.name().is_none_or(is_currency) || position.is_some_and(|at| worths[at].is_some()))
        {
            amount.scale(&to_best);
        }
        let Some(at) = position else { continue };
        if let Some(worth) = &worths[at] {
            amount.good = Good::Money;
            amount.scale(worth);
        } else if amount.naming != Naming::Good {
            // `Gem` and `gems` are one unit.
            let unit = census.candidates[at].unit;
            let first = census.candidates.iter().find(|other| unit.is_some() && other.unit == unit && other.votes > 0);
            if let Some(first) = first {
                amount.good = Good::Named(first.name.clone());
            }
        }
    }
    Ok(currency)
}

impl Census {
    fn of(entries: &[Entry], request: &Request<'_>, lexicon: &Lexicon) -> Result<Self> {
        let (purpose, has_bare) = (request.purpose, request.has_prices);
        let mut census =
            Self { purpose, candidates: Vec::new(), positions: HashMap::default(), has_bare, has_sums: false };
        for (done, entry) in entries.iter().enumerate() {
            request.control.check_at(done)?;
            let has_bare = entry.amounts().any(|amount| amount.good == Good::Money);
            census.has_bare |= has_bare;
            let mut here = Vec::new();
            for (side, is_paid) in [(&entry.give, true), (&entry.get, false)] {
                let before = here.len();
                here.extend(side.iter().filter_map(|amount| census.count(amount, is_paid, &entry.place, lexicon)));
                let is_metal =
                    |&&at: &&usize| census.candidates[at].metal().is_some() && census.candidates[at].votes > 0;
                census.has_sums |= entry.is_priced() && here[before..].iter().filter(is_metal).count() > 1;
            }
            here.sort_unstable();
            here.dedup();
            for &at in &here {
                census.candidates[at].met.extend(here.iter().filter(|&&other| other != at));
                census.candidates[at].meets_bare |= has_bare && entry.is_priced();
            }
        }
        Ok(census)
    }

    /// A letter that stands alone, such as `G`, is a good unless it is written as a unit.
    fn position(&self, amount: &Amount) -> Option<usize> {
        if self.positions.is_empty() {
            return None;
        }
        let name =
            amount.name().filter(|name| amount.naming != Naming::Good || name.len() > 1 || words::is_sign(name))?;
        self.positions.get(&self.purpose.key(name)).copied()
    }

    fn count(&mut self, amount: &Amount, is_paid: bool, place: &Place, lexicon: &Lexicon) -> Option<usize> {
        let name = amount.name()?;
        let is_unit = amount.naming != Naming::Good;
        if !is_unit && (name.len() == 1 || self.purpose == Purpose::World || words::unit(name).is_none()) {
            return None;
        }
        let at = *self.positions.entry(self.purpose.key(name)).or_insert(self.candidates.len());
        if at == self.candidates.len() {
            let unit = words::unit(name);
            self.candidates.push(Candidate {
                name: name.to_owned(),
                place: place.clone(),
                unit,
                votes: 0,
                is_in_currency_column: false,
                is_item: name.len() > 1 && lexicon.is_listed(name) || unit.is_none() && lexicon.is_known(name),
                is_paid: false,
                is_received: false,
                met: HashSet::default(),
                meets_bare: false,
            });
        }
        let candidate = &mut self.candidates[at];
        candidate.votes += usize::from(is_unit);
        candidate.is_in_currency_column |= amount.naming == Naming::Currency;
        candidate.is_paid |= is_paid;
        candidate.is_received |= !is_paid;
        Some(at)
    }

    fn voted(&self) -> impl DoubleEndedIterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.votes > 0)
    }

    /// Where prices are in several metals, as `9s 99c` is: the metal that money is counted in.
    fn base_metal(&self, currency: Option<&str>) -> Option<usize> {
        let given = if let Some(Unit::Metal(rank)) = currency.and_then(words::unit) { Some(rank) } else { None };
        let metals: HashSet<usize> = self.voted().filter_map(Candidate::metal).chain(given).collect();
        let is_short = self.voted().any(|it| it.metal().is_some_and(|rank| rank < 2) && it.name.len() <= 2);
        let smallest = metals.iter().copied().min().filter(|_| metals.len() > 1 && (is_short || self.has_sums));
        smallest.map(|smallest| given.unwrap_or(smallest))
    }

    /// The unit that most prices name. Beside prices with no unit, that cannot be an item or a token.
    fn choose(&self, base: Option<usize>) -> Option<&Candidate> {
        let may_be = |it: &&Candidate| match base {
            Some(_) => it.metal() == base,
            None => !self.has_bare || it.is_plain() || it.unit.is_none() && !it.is_item && !it.is_in_currency_column,
        };
        // Rows that take coins, beside rows that give them, are prices in all but their headings.
        let is_coin =
            |it: &&Candidate| it.unit == Some(COIN) && !it.is_item && (self.has_bare || it.is_paid && it.is_received);
        let best = self.voted().rev().filter(may_be).max_by_key(|it| (it.is_plain(), !it.is_item, it.votes));
        best.or_else(|| self.candidates.iter().find(is_coin))
    }

    /// How much of the currency one of a candidate is, if it is a spelling or a part of it.
    fn worth(&self, at: usize, currency: Option<&str>, base: Option<usize>) -> Option<RBig> {
        let (candidate, currency) = (&self.candidates[at], currency?);
        let own = self.positions.get(&self.purpose.key(currency));
        // `Gold` that is priced, or that is made into `Gold Coin`, is a metal.
        let is_apart = candidate.is_item || own.is_some_and(|own| candidate.met.contains(own)) && candidate.votes == 0;
        if let (Some(base), Some(rank), false) = (base, candidate.metal(), is_apart) {
            let is_money = candidate.votes > 0 || rank == 2 || candidate.name.len() <= 2;
            return is_money.then(|| RBig::from(100).pow(rank.cast_signed() - base.cast_signed()));
        }
        let is_spelling = candidate.unit.is_some() && candidate.unit == words::unit(currency) && !is_apart;
        let is_alone = self
            .voted()
            .all(|other| other.unit == candidate.unit || !other.is_plain() || other.unit == words::unit(currency));
        let is_unrivalled =
            words::is_sign(&candidate.name) && !words::is_sign(currency) || own.is_none() && !self.has_bare;
        let stands_for_it = candidate.votes > 0 && candidate.is_plain() && is_alone && is_unrivalled;
        (own == Some(&at) || is_spelling || stands_for_it).then_some(RBig::ONE)
    }

    fn report(&self, worths: &[Option<RBig>], request: &Request<'_>, base: Option<usize>, findings: &mut Findings) {
        let is_money = |at: &usize| worths[*at].is_some();
        let has_money = self.has_bare || worths.iter().any(Option::is_some);
        for (at, candidate) in self.candidates.iter().enumerate() {
            let name = &candidate.name;
            let is_exchanged = candidate.meets_bare || candidate.met.iter().any(is_money);
            let is_unknown = candidate.unit.is_none() && !candidate.is_item && !candidate.is_in_currency_column;
            let is_rival = candidate.is_plain()
                && !candidate.is_in_currency_column
                && (candidate.votes > 0
                    || candidate.unit == Some(GOLD) && request.currency.is_none()
                    || candidate.metal().is_none());
            let message = if is_money(&at) {
                let is_guess = is_unknown && self.has_bare && request.currency.is_none();
                is_guess.then(|| format!("prices with no unit were taken to be in \"{name}\""))
            } else {
                let is_odd = is_rival || is_unknown && (self.has_bare || candidate.is_paid != candidate.is_received);
                (is_odd && has_money && !is_exchanged)
                    .then(|| format!("\"{name}\" was taken as a good of its own, not as the money that prices are in"))
            };
            if let Some(message) = message {
                let hint = "name the money with --currency, write it one way, or add the trade that changes one money for the other";
                findings.add(Diagnostic::doubt(ODD_NAME, message, hint).about(name).at(candidate.place.clone()));
            }
        }
        if let Some(first) = self.voted().find(|it| base.is_some() && it.metal().is_some()) {
            let message = "1 gold is taken to be 100 silver, and 1 silver 100 copper";
            // Games that write `sp` and `cp` often count by tens.
            let is_unsure = self.has_bare || self.voted().any(|it| matches!(&*it.name.to_lowercase(), "sp" | "cp"));
            let found = if is_unsure {
                Diagnostic::doubt(
                    ODD_NUMBER,
                    message,
                    "write every price in one unit, or accept this with --allow odd-number:coins",
                )
            } else {
                Diagnostic::note("denominations", message)
            };
            findings.add(found.about("coins").at(first.place.clone()));
        }
    }
}
