//! Runs the walk, and makes a world of what it saw.

use std::collections::HashSet;
use std::fs;

use serde::Deserialize;

use super::slip::{SlipCode, Slips};
use super::workshop::{Stop, Workshop};
use crate::input::names;
use crate::market::world::builder::{Builder, DEFAULT_CURRENCY, Draft, STARTING_MONEY};
use crate::market::{Good, GoodId, World};
use crate::{Error, Result};

/// What `walk.c` writes. A good that has no name and is never traded is absent, as is a trade that is `NULL`.
#[derive(Deserialize)]
struct Survey {
    goods: Vec<Option<SeenGood>>,
    exchanges: Vec<SeenExchange>,
}

#[derive(Deserialize, PartialEq)]
struct SeenGood {
    name: Vec<u8>,
    value: u32,
    supply: u32,
}

#[derive(Deserialize)]
struct SeenExchange {
    name: Vec<u8>,
    trades: Vec<Option<SeenTrade>>,
}

/// `bought` and `sold` are from the exchange's side.
#[derive(Deserialize)]
struct SeenTrade {
    bought: Vec<(usize, u32)>,
    sold: Vec<(usize, u32)>,
    to: Option<usize>,
}

pub(super) fn world(workshop: &Workshop, name: String, swap: bool, slips: &mut Slips) -> Result<World> {
    let mut survey = walk(workshop, &[])?;
    let named = |survey: &Survey| {
        let goods = survey.goods.iter().flatten().filter(|good| !good.name.is_empty());
        goods.map(|good| (good.name.clone(), good.value, good.supply)).collect::<Vec<_>>()
    };
    if !walk(workshop, &["early"]).is_ok_and(|early| named(&early) == named(&survey)) {
        slips.note(SlipCode::LateTables, "the goods are right only after starting_stockex(): it is called first");
    }
    if swap {
        for trade in survey.exchanges.iter_mut().flat_map(|exchange| &mut exchange.trades).flatten() {
            std::mem::swap(&mut trade.bought, &mut trade.sold);
        }
    }
    let world = assemble(&survey, name, slips).map_err(Error::input)?;
    let first = || survey.exchanges.iter().take(1).flat_map(|exchange| &exchange.trades).flatten();
    let is_affordable =
        |side: &[_]| side.iter().all(|&(good, amount)| good == 0 && u64::from(amount) <= STARTING_MONEY);
    if !first().any(|trade| is_affordable(&trade.bought)) {
        let hint = match (first().any(|trade| is_affordable(&trade.sold)), swap) {
            (true, false) => ": if in and out are reversed, try --swap",
            (true, true) => ": try without --swap",
            (false, _) => ", with or without --swap",
        };
        slips.note(SlipCode::NoFirstTrade, format!("no first trade is affordable{hint}"));
    }
    if let Some(excess) = super::over_limits(&world) {
        slips.note(SlipCode::OverLimits, excess);
    }
    Ok(world)
}

fn walk(workshop: &Workshop, mode: &[&str]) -> Result<Survey> {
    let [program, output, place] = ["walk", "seen.json", "place"].map(|name| workshop.own(name));
    let ending = workshop.execute(&[&[&*program, &output, &place], mode].concat())?;
    let survey = ending.and_then(|()| {
        let seen = serde_json::from_slice(&fs::read(output).unwrap_or_default());
        seen.map_err(|_| Stop { how: "exited early".to_owned(), advice: "", said: String::new() })
    });
    survey.map_err(|Stop { how, advice, said }| {
        let function = fs::read_to_string(place).unwrap_or_default();
        let place = if function.is_empty() { String::new() } else { format!(" in {}()", function.trim()) };
        Error::input(format!("the C code {how}{place}{advice}\n{said}").trim_end())
    })
}

fn assemble(survey: &Survey, name: String, slips: &mut Slips) -> Result<World, String> {
    let (mut builder, goods) = goods(&survey.goods, slips)?;
    builder.name = Some(name);
    let mut namer = Namer { what: "exchange", taken: HashSet::new() };
    let names: Vec<_> =
        survey.exchanges.iter().enumerate().map(|(at, seen)| namer.name(&seen.name, at, slips)).collect();
    let ids = names.iter().map(|name| builder.add_exchange(name)).collect::<Result<Vec<_>, _>>()?;
    let side = |side: &[(usize, u32)]| {
        let term = |&(good, amount): &(usize, u32)| Some(((*goods.get(good)?)?, amount.into()));
        side.iter().map(term).collect::<Option<Vec<_>>>().ok_or("the C code overwrote memory that is not its own")
    };
    for ((exchange, name), &at) in survey.exchanges.iter().zip(&names).zip(&ids) {
        for (index, trade) in exchange.trades.iter().enumerate() {
            let mut note = |code, what| slips.note(code, format!("trade {index} at {name} {what}"));
            let Some(trade) = trade else {
                note(SlipCode::NullTrade, "is NULL: it is left out");
                continue;
            };
            if trade.to.is_none() {
                note(SlipCode::NoNextStockex, "leads to NULL: taken as staying there");
            }
            if trade.bought.iter().any(|(good, _)| trade.sold.iter().any(|(other, _)| good == other)) {
                note(SlipCode::BothSides, "has one good on both sides: the world allows catalysts");
                builder.catalysts = true;
            }
            let (give, get, to) = (side(&trade.bought)?, side(&trade.sold)?, trade.to.and_then(|to| ids.get(to)));
            builder.add_trade(at, Draft { give, get, to: to.copied(), ..Draft::default() })?;
        }
    }
    builder.finish()
}

/// Starts a world with these goods, and tells the id of each.
fn goods(seen: &[Option<SeenGood>], slips: &mut Slips) -> Result<(Builder, Vec<Option<GoodId>>), String> {
    let mut namer = Namer { what: "good", taken: HashSet::new() };
    let first = seen.first().and_then(Option::as_ref).ok_or("there are no goods")?;
    let currency = namer.name(&first.name, 0, slips);
    if !names::same(&currency, DEFAULT_CURRENCY) || first.value != 1 {
        let message = format!("the first good is {currency}, worth {}: taken as the currency, worth 1", first.value);
        slips.note(SlipCode::NoHoney, message);
    }
    let mut builder = Builder::new(&currency, std::iter::empty())?;
    let mut ids = vec![Some(builder.good(&currency)?)];
    for (index, good) in seen.iter().enumerate().skip(1) {
        let Some(good) = good else {
            slips.note(SlipCode::Unnamed, "MAX_GOOD counts goods that have no name and no trade: they are left out");
            ids.push(None);
            continue;
        };
        let supply = (good.supply != u32::MAX).then_some(good.supply.into());
        let name = namer.name(&good.name, index, slips);
        ids.push(Some(builder.add_good(Good { value: good.value.into(), supply, ..Good::named(&name) })?));
    }
    Ok((builder, ids))
}

/// Makes the names of one kind of thing tidy and distinct.
struct Namer {
    what: &'static str,
    taken: HashSet<String>,
}

impl Namer {
    fn name(&mut self, bytes: &[u8], index: usize, slips: &mut Slips) -> String {
        let (what, written) = (self.what, String::from_utf8_lossy(bytes));
        let mut name = written.trim().to_owned();
        if name.is_empty() {
            name = format!("{what} {index}");
            slips.note(SlipCode::Unnamed, format!("{name} has no name: it is called so"));
        } else if name != written {
            slips.note(SlipCode::UntidyName, format!("the name {written:?} is trimmed"));
        }
        while !self.taken.insert(names::key(&name)) {
            slips.note(SlipCode::RepeatedName, format!("two {what}s are named {name}: the later is numbered"));
            name = format!("{name} ({index})");
        }
        name
    }
}
