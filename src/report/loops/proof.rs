//! The proof that there is no loop.

use maud::{Markup, html};

use crate::input::counts::grouped;
use crate::market::Amounts;
use crate::market::loops::{Answer, ProofStep};
use crate::report::chart;
use crate::report::numbers::number;
use crate::report::scale::Scale;
use crate::report::text::some;
use crate::report::words::{Block, Column, Row, Table};

const MOST_PRICES_DRAWN: usize = 20;
const MOST_PRICES_IN_A_STEP: usize = 12;

pub(super) fn blocks(answer: &Answer) -> Vec<Block> {
    let sentence = |text: &str| vec![Block::Paragraph(text.to_owned())];
    match (&answer.fair_prices, answer.proof.as_deref().unwrap_or_default()) {
        (Some(prices), _) if prices.is_empty() => sentence("No trade changes a good that counts."),
        (Some(prices), _) => one_list(prices),
        (None, []) => sentence("No series of trades comes back to where it began."),
        (None, steps) => by_groups(steps),
    }
}

fn one_list(prices: &Amounts<f64>) -> Vec<Block> {
    let rows = prices.iter().map(|(good, &price)| Row::new([good.to_owned(), number(price)]));
    let table = Table::new([Column::text("good"), Column::number("price")], rows);
    let caveat = "These prices are a proof, one of many, and do not say what the goods are worth.";
    vec![
        Block::Paragraph("At these prices no trade gains, so no series of trades can:".to_owned()),
        Block::Illustrated {
            picture: picture(prices),
            blocks: vec![Block::TextOnly(vec![Block::Table(table)]), Block::Aside(caveat.to_owned())],
        },
    ]
}

/// Of many prices, some that are evenly spaced in rank, so that the picture spans the dearest and the cheapest.
fn picture(prices: &Amounts<f64>) -> Markup {
    let mut prices: Vec<_> = prices.iter().collect();
    prices.sort_by(|a, b| b.1.total_cmp(a.1));
    let (count, drawn) = (prices.len(), prices.len().min(MOST_PRICES_DRAWN));
    let shown = || (0..drawn).map(|index| prices[index * (count - 1) / (drawn - 1).max(1)]);
    let scale = Scale::amounts(shown().map(|(_, &price)| price));
    let rows: Vec<_> = shown().map(|(good, &price)| chart::Row::amount(good, price, scale)).collect();
    html! {
        (chart::rows(&rows, ("Price", scale)))
        @if count > drawn { p.note { (drawn) " of " (grouped(count)) " goods, from the dearest to the cheapest." } }
    }
}

fn by_groups(steps: &[ProofStep]) -> Vec<Block> {
    let row = |step: &ProofStep| {
        let prices = step.prices.iter().map(|(good, price)| format!("{good} {price}"));
        Row::new([step.exchange.clone(), some(prices, MOST_PRICES_IN_A_STEP, ", ")])
    };
    let why = "No one list of prices shows it: the trades that would gain together cannot be joined in a round trip.";
    let how = "Each step prices a group of exchanges so that none of its trades gains, and drops those that lose:";
    vec![
        Block::Paragraph(why.to_owned()),
        Block::Paragraph(how.to_owned()),
        Block::Table(Table::new(["group of", "prices (others: 0)"].map(Column::text), steps.iter().map(row))),
    ]
}
