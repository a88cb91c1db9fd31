//! The page for a colleague who will never open a terminal.

use std::collections::HashSet;

use super::{check, fix, items, picture};
use crate::economy::{Answer, Economy, Exploit, Fix, FixOptions, Items};
use crate::report::Report;
use crate::report::words::Block;
use crate::{Control, Error};

/// More pictures than this make a page too slow to open.
const MOST_PICTURES: usize = 500;

/// The verdict, what was read and doubted, and the exploits, each of which opens to its picture and steps. Then the
/// proposed prices and the table of goods, where they are given; they must be of the same economy as the answer.
#[must_use]
pub fn page(answer: &Answer, fix: Option<&Fix>, items: Option<&Items>) -> Report {
    let drawn: HashSet<&str> = answer.exploits.iter().take(MOST_PICTURES).map(|exploit| &*exploit.culprit).collect();
    let details = |exploit: &Exploit| {
        if !drawn.contains(&*exploit.culprit) {
            return vec![Block::Aside(format!(
                "Only the worst {MOST_PICTURES} are drawn. The JSON has the steps of all."
            ))];
        }
        vec![picture::with_steps(exploit, answer.reading.currency.as_deref())]
    };
    let mut words = check::words(answer, &details);
    if let Some(fix) = fix.filter(|fix| !fix.changes.is_empty() || !fix.unfixed.is_empty()) {
        words.blocks.push(Block::Heading("Proposed prices".to_owned()));
        words.blocks.push(Block::Paragraph(fix::headline(fix) + "."));
        words.blocks.extend(fix::blocks(fix));
    }
    if let Some(items) = items {
        words.blocks.push(Block::Heading(items::headline(items)));
        words.blocks.extend(items::blocks(items));
    }
    words.page("Economy")
}

/// The [`page`] of an answer, with the proposed prices and the table of goods, which it works out. The verdict stands
/// without those, so a failure of either is only told to `warn`.
pub fn whole_page(economy: &Economy, answer: &Answer, control: &Control, warn: impl Fn(String)) -> Report {
    let left_out = |part: &str, error: &Error| warn(format!("the report leaves out {part}: {error}"));
    let fix = (!answer.exploits.is_empty()).then(|| economy.fix(&FixOptions::default(), control));
    let fix = fix.and_then(|fix| fix.inspect_err(|error| left_out("the proposed prices", error)).ok());
    let items = answer.reading.currency.as_ref().map(|_| economy.items(control));
    let items = items.and_then(|items| items.inspect_err(|error| left_out("the table of goods", error)).ok());
    page(answer, fix.as_ref(), items.as_ref())
}
