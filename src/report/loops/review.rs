//! The answer of `market check`: the findings, and then the verdict on loops.

use super::answer;
use crate::input::counts::counted;
use crate::market::loops::{Answer, Finding, FindingKind, Review};
use crate::report::words::{Block, Item, Words};

const MOST_DOUBTS: usize = 12;

pub(super) fn words(review: &Review) -> Words {
    let sizes = [(review.goods, "good"), (review.exchanges, "exchange"), (review.written_trades, "trade")];
    let sizes = sizes.map(|(count, noun)| counted(count, noun)).join(", ");
    let mut words = Words::new(format!("{} in {sizes}", counted(review.findings.len(), "finding")));
    words.blocks.push(Block::List(review.findings.iter().map(finding).collect()));
    words.blocks.extend(review.answer.iter().flat_map(verdict));
    words
}

fn finding(finding: &Finding) -> Item {
    let item = Item::from(finding.diagnostic());
    if finding.kind != FindingKind::Doubts {
        return item;
    }
    let left_out = finding.items.len().saturating_sub(MOST_DOUBTS);
    let more = (left_out > 0).then(|| format!("… and {}, which --json lists.", counted(left_out, "more doubt")));
    item.with_notes(finding.items.iter().take(MOST_DOUBTS).cloned()).with_notes(more)
}

/// A page has room for the whole answer. In text a loop is one of the findings, and an all-clear is one line.
fn verdict(answer: &Answer) -> Vec<Block> {
    let Words { headline, summary, blocks } = answer::words(answer);
    let mut text = Vec::new();
    if answer.loops.is_empty() {
        text.push(Block::Paragraph(format!("{headline}. {}", answer::examined(answer))));
    }
    text.extend(answer::pointer_to_economy(answer));
    let mut page = vec![Block::Heading(headline)];
    page.extend(summary.into_iter().map(Block::Paragraph));
    page.extend(blocks);
    vec![Block::TextOnly(text), Block::PageOnly(page)]
}
