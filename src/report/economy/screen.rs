//! The answers in parts, for a screen on which the user changes the question.

use serde::Serialize;

use super::steps::tell;
use super::{check, exploits, fix, headroom, items, picture, reading, short_place};
use crate::economy::{Answer, Exploit, Fix, Items, ListedPrice, Reading};
use crate::report::words::{Block, Part, markup, parts};

/// An answer's headline, without its final stop, and what bears it out.
#[derive(Serialize)]
pub(crate) struct Screen {
    headline: String,
    summary: Vec<String>,
    parts: Vec<Part>,
}

/// The verdict, the exploits and the headroom. A row is named by its culprit.
pub(crate) fn verdict(answer: &Answer) -> Screen {
    let mut blocks = exploits::blocks(&answer.exploits, &|_| Vec::new());
    blocks.extend(headroom::blocks(answer));
    blocks.extend(reading::notes(&answer.reading));
    Screen { headline: check::headline(answer), summary: check::summary(answer), parts: parts(&blocks) }
}

/// The picture and the steps of one exploit, as markup.
pub(crate) fn exploit(exploit: &Exploit, reading: &Reading) -> String {
    markup(&[picture::with_steps(exploit, reading.currency.as_deref())])
}

/// The files that were read, and the spellings that were joined.
pub(crate) fn files(reading: &Reading) -> Vec<Part> {
    let blocks: Vec<Block> = [reading::formats(reading)].into_iter().chain(reading::spellings(reading)).collect();
    parts(&blocks)
}

/// The table of goods. A row is named by its good.
pub(crate) fn goods(items: &Items) -> Screen {
    Screen { headline: items::headline(items), summary: Vec::new(), parts: parts(&items::blocks(items)) }
}

/// The ways to get and to sell a good, as markup.
pub(crate) fn routes(items: &Items) -> String {
    let none = || vec![Block::Aside("No trade leads from money to it, or from it to money.".to_owned())];
    markup(&Some(items::routes(items)).filter(|routes| !routes.is_empty()).unwrap_or_else(none))
}

pub(crate) fn mend(fix: &Fix) -> Screen {
    Screen { headline: fix::headline(fix), summary: Vec::new(), parts: parts(&fix::blocks(fix)) }
}

/// A price, to show beside a field that changes it.
#[derive(Serialize)]
pub(crate) struct PriceRow {
    id: String,
    key: String,
    wares: String,
    value: String,
    file: String,
    place: String,
}

pub(crate) fn price(price: ListedPrice) -> PriceRow {
    let wares: Vec<_> = price.wares.iter().map(|(good, amount)| (good, amount.0.clone())).collect();
    PriceRow {
        wares: tell(&wares),
        value: price.value.to_string(),
        file: price.written.file().to_owned(),
        place: short_place(&price.written),
        id: price.id,
        key: price.key,
    }
}
