//! A world as the four C files.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::FILES;
use crate::input::diagnostic::as_warnings;
use crate::market::world::builder::STARTING_MONEY;
use crate::market::world::map::flood;
use crate::market::{ExchangeId, GoodId, Trade, World};
use crate::{Diagnostic, Error, Result, write_file};

/// The four C files of a world.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CFiles {
    /// The name and text of each.
    pub files: Vec<(String, String)>,
    /// What the world has and they do not.
    pub diagnostics: Vec<Diagnostic>,
    /// The same as text.
    pub warnings: Vec<String>,
}

impl CFiles {
    /// Writes them in a folder, which is made if need be.
    ///
    /// # Errors
    /// If the folder cannot be made or written to.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        std::fs::create_dir_all(folder).map_err(|why| Error::io("make", folder, &why))?;
        self.files.iter().try_for_each(|(name, text)| write_file(folder.join(name), text))
    }
}

/// Writes a world in C99, with the brief's whole interface. The currency becomes the first good, `HONEY`.
///
/// # Errors
/// If an amount, a value or a supply does not fit an `unsigned int`.
pub fn to_c(world: &World) -> Result<CFiles> {
    let mut goods: Vec<_> = world.good_ids().collect();
    goods.sort_by_key(|&good| good != world.currency());
    let constants = constants(world, &goods);
    let (mut members, mut rows) = (Vec::new(), Vec::new());
    for id in &goods {
        let (good, constant) = (world.good(*id), &constants[id]);
        let value = fitted(good.value, u32::MAX, || format!("the value of \"{}\"", good.name))?;
        // UINT_MAX itself means that there is no limit.
        let supply = |supply| fitted(supply, u32::MAX - 1, || format!("the supply of \"{}\"", good.name));
        let supply = good.supply.map_or(Ok("UINT_MAX".to_owned()), supply)?;
        members.push(format!("    {constant},"));
        rows.push(format!("    [{constant}] = {{{}, {value}, {supply}}},", literal(&good.name)));
    }
    let reached = flood(world, |_| true);
    let fill = |template: &str, lines: Vec<String>| template.replacen("    /* TABLE */", &lines.join("\n"), 1);
    let texts = [
        fill(include_str!("template/good.h"), members),
        fill(include_str!("template/good.c"), rows),
        include_str!("template/stockex.h").to_owned(),
        fill(include_str!("template/stockex.c"), exchanges(world, &reached, &constants)?),
    ];
    let files = FILES.map(str::to_owned).into_iter().zip(texts).collect();
    let diagnostics = losses(world, &reached);
    Ok(CFiles { files, warnings: as_warnings(&diagnostics), diagnostics })
}

fn exchanges(world: &World, reached: &[ExchangeId], constants: &HashMap<GoodId, String>) -> Result<Vec<String>> {
    let places: HashMap<_, _> = reached.iter().zip(0..).collect();
    let mut lines = Vec::new();
    for (place, &id) in reached.iter().enumerate() {
        let exchange = world.exchange(id);
        let side = |side: &[(GoodId, u64)]| {
            let items = side.iter().map(|(good, amount)| {
                let what = || format!("an amount of \"{}\" at {}", world.good(*good).name, exchange.name);
                Ok(format!("{{{}, {}}}, ", constants[good], fitted(*amount, u32::MAX, what)?))
            });
            items.collect::<Result<String>>().map(|items| format!("ITEMS({items}END)"))
        };
        let head = format!("    [{place}] = {{{}, {}", literal(&exchange.name), exchange.trades.len());
        if exchange.trades.is_empty() {
            lines.push(format!("{head}, NULL}},"));
            continue;
        }
        lines.push(format!("{head}, (const struct transac[]){{"));
        for trade in &exchange.trades {
            let to: usize = places[&trade.to()];
            lines.push(format!("        {{{place}, {to}, {}, {}}},", side(trade.give())?, side(trade.get())?));
        }
        lines.push("    }},".to_owned());
    }
    Ok(lines)
}

/// A distinct member of `enum good` for each good. The prefix keeps them apart from the C library's macros.
fn constants(world: &World, goods: &[GoodId]) -> HashMap<GoodId, String> {
    let mut taken = HashSet::new();
    let constant = |(index, &good): (usize, &GoodId)| {
        let plain: String = world.good(good).name.nfd().filter(char::is_ascii).collect();
        let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let words = words.collect::<Vec<_>>().join("_").to_ascii_uppercase();
        let mut constant = if index == 0 { "HONEY".to_owned() } else { format!("GOOD_{words}") };
        while !taken.insert(constant.clone()) {
            constant = format!("{constant}_{index}");
        }
        (good, constant)
    };
    goods.iter().enumerate().map(constant).collect()
}

fn fitted(number: u64, most: u32, what: impl FnOnce() -> String) -> Result<String> {
    if number > u64::from(most) {
        return Err(Error::input(format!("{} is {number}, over the limit of {most} for an unsigned int", what())));
    }
    Ok(number.to_string())
}

fn literal(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        // Two question marks may start a trigraph.
        '"' | '\\' | '?' => format!("\\{letter}"),
        _ if letter == ' ' || letter.is_ascii_graphic() || letter.is_alphanumeric() => letter.to_string(),
        _ => letter.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect::<Vec<_>>().concat(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn losses(world: &World, reached: &[ExchangeId]) -> Vec<Diagnostic> {
    let any_trade = |has: fn(&Trade) -> bool| world.trades().any(|(_, trade)| has(trade));
    let usual = |good| if good == world.currency() { STARTING_MONEY } else { 0 };
    let (unreached, currency) = (world.exchanges().len() - reached.len(), &world.good(world.currency()).name);
    let lost = [
        (
            !world.good_ids().map(usual).eq(world.wallet().iter().copied()),
            format!("the starting wallet: a teddy starts with {STARTING_MONEY} {currency}"),
        ),
        (any_trade(|trade| trade.name().is_some()), "trade names".to_owned()),
        (unreached > 0, format!("unreachable exchanges: {unreached} left out")),
        (any_trade(|trade| trade.scale() > 1), "decimal amounts: those trades are scaled to whole ones".to_owned()),
        (any_trade(Trade::is_intended), "the mark \"intended\" on trades".to_owned()),
        (world.goods().iter().any(|good| good.free), "the mark \"free\" on goods".to_owned()),
    ];
    let lost = lost
        .into_iter()
        .filter(|(is_lost, _)| *is_lost)
        .map(|(_, what)| Diagnostic::note("not-written", format!("C cannot carry {what}")));
    lost.chain(super::over_limits(world).map(|message| Diagnostic::note("over-limits", message))).collect()
}
