//! How near an economy is to a new exploit.

use super::{short_place, times};
use crate::economy::{Answer, Headroom, NearMiss, RankMargin};
use crate::input::names::listed;
use crate::report::numbers::{number, percent};
use crate::report::words::{Block, Cell, Column, Row, Table};

use super::steps::Folded;

pub(super) fn blocks(answer: &Answer) -> Vec<Block> {
    let headroom = &answer.headroom;
    let sentences: Vec<String> =
        [prices(headroom), productivity(headroom), safe_ranks(&headroom.ranks)].into_iter().flatten().collect();
    if sentences.is_empty() {
        return Vec::new();
    }
    let has_culprits = !answer.exploits.is_empty() || !answer.accepted.is_empty();
    let title = if has_culprits { "Headroom, with the culprits set aside" } else { "Headroom" };
    let mut blocks = vec![Block::Heading(title.to_owned()), Block::Paragraph(sentences.join(" "))];
    if !headroom.near_misses.is_empty() {
        let columns = [Column::number("pays"), Column::text("nearest miss"), Column::text("where")];
        let most = if answer.exploits.is_empty() { headroom.near_misses.len() } else { 3 };
        blocks.push(Block::Table(Table::new(columns, headroom.near_misses.iter().map(near_miss)).most_in_text(most)));
    }
    blocks
}

/// Rounded down, so that the figure shown is itself safe.
fn safe_percent(share: f64) -> String {
    let scale = if share >= 0.001 { 1e3 } else { 1e9 };
    percent((share * scale + 1e-9).floor() / scale)
}

fn prices(headroom: &Headroom) -> Option<String> {
    let discount = headroom.safe_discount?;
    Some(match headroom.safe_sell_bonus {
        None if discount >= 1.0 => "Nothing that can be bought leads to a sale, so any discount is safe.".to_owned(),
        None => format!("Safe up to a discount of {}.", safe_percent(discount)),
        Some(bonus) if discount == 0.0 && bonus == 0.0 => {
            "A loop breaks even, so any discount or bonus makes it an exploit.".to_owned()
        }
        Some(bonus) => {
            format!(
                "Safe up to a discount of {}, or a bonus of {} on sales.",
                safe_percent(discount),
                safe_percent(bonus)
            )
        }
    })
}

fn productivity(headroom: &Headroom) -> Option<String> {
    Some(format!("A productivity of up to {} brings no new exploit.", percent(headroom.safe_productivity?)))
}

fn told(rank: &RankMargin) -> String {
    format!("{} (buying ×{}, selling ×{})", rank.name, number(rank.buying), number(rank.selling))
}

fn safe_ranks(ranks: &[RankMargin]) -> Option<String> {
    let safe = listed(ranks.iter().filter(|rank| rank.is_safe).map(told));
    (!safe.is_empty()).then(|| format!("These ranks stay within it: {safe}."))
}

/// A sentence without its stop. The verdict is about listed prices, so this must stand beside it.
pub(super) fn unsafe_ranks(answer: &Answer) -> Option<String> {
    let over = listed(answer.headroom.ranks.iter().filter(|rank| !rank.is_safe).map(told));
    (!over.is_empty()).then(|| {
        format!("That is at the listed prices. These ranks pass the headroom, and have exploits of their own: {over}")
    })
}

fn near_miss(miss: &NearMiss) -> Row {
    let sale = miss.steps.iter().find(|step| step.key == miss.key);
    let steps = sale.map(|sale| Folded::new(&miss.steps, sale.times.0.clone().into(), None).blocks());
    let cells = [
        Cell::ranked(times(miss.multiple) + "×", miss.multiple),
        (&miss.key).into(),
        short_place(&miss.written).into(),
    ];
    Row::new(cells).named(&miss.key).opening_to(steps.unwrap_or_default())
}
