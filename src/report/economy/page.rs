//! The page for a colleague who will never open a terminal.

use std::collections::HashSet;

use super::{check, exploits, fix, items, picture};
use crate::economy::{Answer, Exploit, Fix, Items};
use crate::report::Report;
use crate::report::words::Block;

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
        let picture = picture::draw(exploit, answer.reading.currency.as_deref());
        vec![Block::Illustrated { picture, blocks: exploits::steps(exploit) }]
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
