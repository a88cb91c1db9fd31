//! An exploit as a picture: its steps in stages, from what is bought to what is sold.
//!
//! The boxes are HTML and not SVG, so that a long name wraps and is never cut.

use std::collections::HashMap;

use maud::{Markup, html};

use super::exploits::{self, folded};
use super::steps::{FoldedStep, Terms, tell};
use crate::Exact;
use crate::economy::{Exploit, ExploitKind, TradeKind};
use crate::input::counts::counted;
use crate::report::chart::colour;
use crate::report::numbers::amount;
use crate::report::words::Block;

const MOST_STEPS: usize = 24;

/// The picture, beside the steps in words.
pub(super) fn with_steps(exploit: &Exploit, currency: Option<&str>) -> Block {
    Block::Illustrated { picture: draw(exploit, currency), blocks: exploits::steps(exploit) }
}

fn draw(exploit: &Exploit, currency: Option<&str>) -> Markup {
    let folded = folded(exploit);
    let mut steps: Vec<FoldedStep<'_>> = folded.steps().collect();
    // The culprit comes last, so it is the end that is kept.
    let left_out = steps.drain(..steps.len().saturating_sub(MOST_STEPS)).count();
    let hues = hues(&steps);
    let goods = |terms: &Terms<'_>| {
        html! { .goods { @for term in terms { span class={ "good " (colour(hues[term.0])) } { (tell(std::slice::from_ref(term))) } } } }
    };
    html! { figure.flow {
        @if left_out > 0 { p.note { (counted(left_out, "earlier step")) " are not drawn." } }
        @for stage in stages(&steps, currency) { .stage { @for step in stage {
            .step.culprit[step.step.key == exploit.culprit] {
                (goods(&step.give)) (arrow()) b { (action(step)) } (arrow()) (goods(&step.get))
            }
        } } }
        @if exploit.kind == ExploitKind::Profit { (money_bars(exploit)) }
        figcaption.c2 { "Gain: " (folded.total(&exploit.gain)) }
    } }
}

/// A good has one colour wherever it appears.
fn hues<'a>(steps: &[FoldedStep<'a>]) -> HashMap<&'a str, usize> {
    let mut hues = HashMap::new();
    for (good, _) in steps.iter().flat_map(|step| step.give.iter().chain(&step.get)) {
        let next = hues.len();
        hues.entry(*good).or_insert(next);
    }
    hues
}

/// Each step goes one stage below the last step that supplies it with a good.
fn stages<'s, 'a>(steps: &'s [FoldedStep<'a>], currency: Option<&str>) -> Vec<Vec<&'s FoldedStep<'a>>> {
    let (mut stages, mut ready_at) = (Vec::<Vec<_>>::new(), HashMap::<&str, usize>::new());
    for step in steps {
        let stage = step.give.iter().filter_map(|(good, _)| ready_at.get(good).copied()).max().unwrap_or(0);
        for (good, _) in step.get.iter().filter(|(good, _)| Some(*good) != currency) {
            let ready = ready_at.entry(good).or_default();
            *ready = (*ready).max(stage + 1);
        }
        if stage == stages.len() {
            stages.push(Vec::new());
        }
        stages[stage].push(step);
    }
    stages
}

fn action(step: &FoldedStep<'_>) -> String {
    let verb = match step.step.kind {
        TradeKind::Purchase => "Buy",
        TradeKind::Sale => "Sell",
        TradeKind::Recipe | TradeKind::As => "Make",
    };
    step.step.venue.as_ref().map_or_else(|| verb.to_owned(), |venue| format!("{verb}: {venue}"))
}

fn arrow() -> Markup {
    html! { svg width="12" height="12" viewBox="0 0 12 12" aria-hidden="true" { path.edge d="M6 0V11M2 7L6 11L10 7" {} } }
}

fn money_bars(exploit: &Exploit) -> Markup {
    let each = |money: &Exact| amount(&Exact(&money.0 / &exploit.culprit_step().times.0));
    let share_paid = 100.0 / exploit.multiple.unwrap_or(f64::INFINITY);
    html! { .bars {
        @for (label, money, width, hue) in [("Paid", &exploit.paid, share_paid, "c1"), ("Received", &exploit.received, 100.0, "c2")] {
            span { (label) }
            svg class=(hue) width="100%" height="14" aria-hidden="true" { rect.bar width=(format!("{:.1}%", width.max(0.5))) height="14" rx="3" {} }
            span.number { (each(money)) }
        }
    } }
}
