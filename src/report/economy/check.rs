//! The answer of `check`: the verdict, what was read, the exploits, and the headroom.

use super::exploits::{self, Details};
use super::{headroom, reading, times};
use crate::economy::{Accepted, Answer, ExploitKind, Verdict};
use crate::input::counts::counted;
use crate::report::words::{Block, Item, Words};

/// The answer as plain text with no control sequence. Long lists are cut, and say so.
#[must_use]
pub fn check_text(answer: &Answer) -> String {
    words(answer, &|_| Vec::new()).text()
}

pub(super) fn words(answer: &Answer, details: Details<'_>) -> Words {
    let mut words = Words::new(headline(answer));
    words.summary = summary(answer);
    words.blocks.extend(reading::files(&answer.reading));
    words.blocks.extend(reading::doubts(&answer.reading));
    words.blocks.extend(exploits::blocks(&answer.exploits, details));
    words.blocks.extend(accepted(answer));
    words.blocks.extend(headroom::blocks(answer));
    words.blocks.extend(reading::notes(&answer.reading));
    if answer.exploits.iter().any(|exploit| exploit.kind == ExploitKind::Profit) {
        let next = "`outwit economy fix` with the same paths gives the least change of prices that ends the profits.";
        words.blocks.push(Block::TextOnly(vec![Block::Aside(next.to_owned())]));
    }
    words
}

pub(super) fn summary(answer: &Answer) -> Vec<String> {
    let ranks = headroom::unsafe_ranks(answer).map(|ranks| format!("{ranks}."));
    [Some(examined(answer)), ranks, reading::assumed(&answer.reading)].into_iter().flatten().collect()
}

/// With no prices there is nothing to say of money.
fn noun(answer: &Answer) -> String {
    let new = if answer.accepted.is_empty() { "" } else { "new " };
    format!("{new}{}", if answer.reading.currency.is_some() { "exploit" } else { "duplication" })
}

pub(super) fn headline(answer: &Answer) -> String {
    let noun = noun(answer);
    match answer.verdict {
        Verdict::Clean => format!("Clean: no {noun}, proved"),
        Verdict::Unsure => {
            let doubts = counted(answer.reading.doubts.len(), "doubt");
            format!("Unsure: no {noun} among what was understood, but {doubts} could hide one")
        }
        Verdict::Exploits => {
            let at_least = if answer.proof.is_some() { "" } else { "At least " };
            let profits = || answer.exploits.iter().filter(|exploit| exploit.kind == ExploitKind::Profit);
            let which = if answer.exploits.len() == 1 { ": it" } else { ": the worst" };
            let worst = match profits().map(|profit| profit.multiple.unwrap_or(f64::INFINITY)).reduce(f64::max) {
                None => String::new(),
                Some(f64::INFINITY) => format!("{which} gives money for nothing"),
                Some(multiple) => format!("{which} pays {} times what it costs", times(multiple)),
            };
            format!("{at_least}{}{worst}", counted(answer.exploits.len(), &noun))
        }
    }
}

fn examined(answer: &Answer) -> String {
    let examined = format!("Examined {}", counted(answer.trades, "trade"));
    if answer.exploits.is_empty() || answer.proof.is_none() {
        return examined + ".";
    }
    let understood = if answer.reading.doubts.is_empty() { "" } else { " among what was understood" };
    let culprits = if answer.exploits.len() == 1 { "its culprit" } else { "their culprits" };
    format!("{examined}. Without {culprits} there is no other{understood}, proved.")
}

fn accepted(answer: &Answer) -> Vec<Block> {
    let item = |accepted: &Accepted| {
        let reason = Some(accepted.reason.trim()).filter(|reason| !reason.is_empty());
        Item::new(exploits::title(&accepted.exploit)).with_notes(reason.map(str::to_owned))
    };
    reading::titled("Accepted by the baseline", answer.accepted.iter().map(item).collect(), "exploit")
}
