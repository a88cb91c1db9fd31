//! From files to an economy: the readers' draft, with its names settled and the user's options applied.

use std::sync::Arc;

use foldhash::{HashMap, HashSet, HashSetExt};

use super::allow::allow;
use super::assumptions::Assumptions;
use super::bag::Bag;
use super::draft::{DEFAULT_CURRENCY, Draft};
use super::formats;
use super::goods::{GoodId, Goods};
use super::ignore::Pattern;
use super::model::{Assumed, Economy, Joined, Origin, Reading};
use super::options::Options;
use super::trade::{Trade, TradeKind};
use crate::input::files::Root;
use crate::input::names;
use crate::{Control, Diagnostic, Error, Exact, Files, Result, Severity};

impl Economy {
    /// Reads every price and recipe that the files hold. What is not understood becomes a doubt of the
    /// [`reading`](Self::reading). No file is changed. The control's progress counts the files of large packs.
    ///
    /// # Errors
    /// If a file is broken or past a limit, or a path holds nothing usable; if an option names a good, a column or a
    /// trade that is not there, or is out of range; if the caller cancels.
    pub fn read(files: &Files, options: &Options, control: &Control) -> Result<Self> {
        Self::from_roots(formats::list(files)?, options, control)
    }

    pub(super) fn from_roots(roots: Vec<Root>, options: &Options, control: &Control) -> Result<Self> {
        let mut draft = formats::read(&roots, options, control)?;
        settle_currency(&mut draft, options)?;
        settle_trades(&mut draft, control)?;
        require_money(&draft, options)?;
        doubt_a_borrowed_gain(&mut draft, options);
        let mut assumptions = Assumptions::new(options, &draft.goods, &draft.free, &draft.gain)?;
        assumptions.exported_rate = std::mem::take(&mut draft.charged_rate);
        let ignored = set_aside(&mut draft, options, control)?;
        note_idle_assumptions(&mut draft, options);
        allow(&mut draft.diagnostics, &options.allow);

        let (doubts, notes) = draft.diagnostics.into_iter().partition(|found| found.severity == Severity::Doubt);
        let reading = Reading {
            doubts,
            notes,
            assumed: assumed(options, &assumptions, &draft.goods, ignored),
            read: draft.read,
            joined: joined(&draft.goods),
            currency: draft.currency,
        };
        let mut economy = Self {
            goods: draft.goods,
            trades: draft.trades,
            as_written: HashMap::default(),
            assumptions,
            ranks: draft.ranks,
            reading,
            origin: Arc::new(Origin { roots, options: options.clone() }),
        };
        control.check()?;
        economy.apply_assumptions();
        Ok(economy)
    }
}

fn settle_currency(draft: &mut Draft, options: &Options) -> Result<()> {
    if draft.currency.is_none() && draft.trades.iter().any(|trade| trade.has_a_price() || trade.has_money()) {
        draft.money_named(DEFAULT_CURRENCY)?;
    }
    if options.currency.as_ref().is_some_and(|name| name.trim().is_empty()) {
        return Err(Error::input("the currency needs a name"));
    }
    Ok(())
}

/// An assumption about money that meets none would prove the economy clean of what was never tested.
fn require_money(draft: &Draft, options: &Options) -> Result<()> {
    let has_money = draft.trades.iter().any(Trade::has_money);
    let has_prices = draft.trades.iter().any(Trade::has_a_price);
    let needs = [
        ("--discount", options.discount.is_some() && !has_prices),
        ("--sell-bonus", options.sell_bonus.is_some() && !has_prices),
        ("--round", options.round.is_some() && !has_money),
        ("--max-rate", options.max_rate.is_some() && !has_money),
    ];
    let Some((flag, _)) = needs.into_iter().find(|&(_, is_unmet)| is_unmet) else { return Ok(()) };
    let money = draft.currency.as_deref().unwrap_or("money");
    let others = draft.goods.ids().filter(|&good| good != GoodId::MONEY).map(|good| draft.goods.name(good));
    let hint = match names::closest(money, others).filter(|_| options.currency.is_some()) {
        Some(good) => format!("did you mean --currency {good}?"),
        None => "say which good is money with --currency".to_owned(),
    };
    Err(Error::input(format!("{flag} is about prices, and no trade here has one in {money}")).with_hint(hint))
}

/// A file's own `gain` narrows the question for every other file too.
fn doubt_a_borrowed_gain(draft: &mut Draft, options: &Options) {
    if !draft.gain.is_empty() && options.gain.is_empty() && draft.read.len() > 1 {
        let goods = names::listed(draft.gain.iter().map(|&good| draft.goods.name(good).to_owned()));
        let message = format!("an export counts only loops that gain {goods}, and that holds for the other files too");
        draft.diagnostics.push(Diagnostic::doubt("narrowed-gain", message, "say what counts with --gain GOOD"));
    }
}

/// Brings joined goods into line, fixes each trade's kind as written, and numbers the keys that repeat.
fn settle_trades(draft: &mut Draft, control: &Control) -> Result<()> {
    let goods = &draft.goods;
    let settle = |bag: &mut Bag| {
        if bag.goods().any(|good| goods.resolve(good) != good) {
            *bag = std::mem::take(bag).into_iter().map(|(good, amount)| (goods.resolve(good), amount)).collect();
        }
    };
    for (done, trade) in draft.trades.iter_mut().enumerate() {
        control.check_at(done)?;
        settle(&mut trade.give);
        settle(&mut trade.get);
        if let Some(productivity) = &mut trade.productivity {
            settle(&mut productivity.boosted);
        }
        trade.stated_kind = Some(trade.kind());
    }
    for (position, key) in numbered_keys(&draft.trades) {
        draft.trades[position].key = key;
    }
    control.check()
}

/// A new key, `sell Iron #2`, for each trade whose key an earlier one has.
fn numbered_keys(trades: &[Trade]) -> Vec<(usize, String)> {
    let mut taken = HashSet::with_capacity(trades.len());
    let repeats: Vec<usize> = (0..trades.len()).filter(|&position| !taken.insert(&*trades[position].key)).collect();
    let mut last_number = HashMap::<&str, usize>::default();
    let numbered = |position: usize| {
        let number = last_number.entry(&trades[position].key).or_insert(1);
        loop {
            *number += 1;
            let key = format!("{} #{number}", trades[position].key);
            if !taken.contains(&*key) {
                return (position, key);
            }
        }
    };
    repeats.into_iter().map(numbered).collect()
}

/// Takes out the sources, with a note, and the trades that are ignored or intended, whose keys it returns.
fn set_aside(draft: &mut Draft, options: &Options, control: &Control) -> Result<Vec<String>> {
    let patterns = options.ignore.iter().map(|text| Pattern::new(text, &draft.trades)).collect::<Result<Vec<_>>>()?;
    let (mut kept, mut ignored, mut sources) = (Vec::with_capacity(draft.trades.len()), Vec::new(), Vec::new());
    for (position, trade) in std::mem::take(&mut draft.trades).into_iter().enumerate() {
        control.check_at(position)?;
        if trade.is_intended || patterns.iter().any(|pattern| pattern.fits(&trade)) {
            ignored.push(trade.key);
        } else if trade.give.is_empty() && trade.kind() != TradeKind::Purchase && !draft.exported.contains(&position) {
            sources.push(trade);
        } else {
            kept.push(trade);
        }
    }
    draft.trades = kept;
    // What is doubted of a file that is left out can hide nothing.
    let is_ignored = |file: &str| patterns.iter().any(|pattern| pattern.fits_file(file));
    draft.diagnostics.retain(|found| {
        !is_about_one_file(found) || !found.place.as_ref().is_some_and(|place| is_ignored(place.file()))
    });
    if let Some(first) = sources.first() {
        let keys = names::listed(sources.iter().map(|trade| trade.key.clone()));
        let message = format!("recipes with no input are taken as meant, and set aside: {keys}");
        let hint = "if what they give costs nothing, say so with --free GOOD";
        draft.diagnostics.push(Diagnostic::note("source", message).with_hint(hint).at(first.written.clone()));
    }
    Ok(ignored)
}

/// Other doubts are counted over many files, and their place is only the first of those.
fn is_about_one_file(found: &Diagnostic) -> bool {
    matches!(&*found.code, "unread-column" | "odd-number")
}

/// An assumption that touches no trade would let a user believe that it was tested.
fn note_idle_assumptions(draft: &mut Draft, options: &Options) {
    let mut note = |message: &str| draft.diagnostics.push(Diagnostic::note("idle-option", message));
    if options.productivity.is_some() && draft.trades.iter().all(|trade| trade.productivity.is_none()) {
        note("--productivity changes nothing, as no recipe here allows it");
    }
    if options.max_rate.is_some() && draft.trades.iter().all(|trade| trade.time.is_none()) {
        note("--max-rate changes nothing, as no trade here has a time");
    }
}

fn assumed(options: &Options, assumptions: &Assumptions, goods: &Goods, ignored: Vec<String>) -> Assumed {
    let name = |good: &GoodId| goods.name(*good).to_owned();
    Assumed {
        gain: assumptions.gain.iter().map(name).collect(),
        free: assumptions.free.iter().map(name).collect(),
        ignored,
        discount: options.discount.as_ref().map(Exact::to_f64),
        sell_bonus: options.sell_bonus.as_ref().map(Exact::to_f64),
        productivity: options.productivity.as_ref().map(Exact::to_f64),
        round: options.round,
        max_rate: options.max_rate.as_ref().map(Exact::to_f64),
        edited: Vec::new(),
    }
}

fn joined(goods: &Goods) -> Vec<Joined> {
    let respelled = goods.ids().filter(|&good| !goods.other_spellings(good).is_empty());
    respelled
        .map(|good| Joined { good: goods.name(good).to_owned(), spellings: goods.other_spellings(good).to_vec() })
        .collect()
}
