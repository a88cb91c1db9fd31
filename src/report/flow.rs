//! A loop as a flow of goods: its trades in a column, and an arrow from each good's maker to its next user.

use maud::{Markup, html};

use super::chart::{colour, drawing, px};
use super::numbers::number;
use super::text::{clipped, sum};
use crate::input::counts::counted;
use crate::market::Amounts;
use crate::market::loops::{Loop, Step, Whole};

const MOST_STEPS: usize = 10;
/// Of the goods that one step gets.
const MOST_GOODS: usize = 4;
const LANES: usize = 5;
const WIDTH: f64 = 360.0;
const LEFT: f64 = 48.0;
const RIGHT: f64 = WIDTH - LEFT;
const BOX: f64 = 62.0;
const LINE: f64 = 18.0;

fn amount(whole: &Whole) -> String {
    let digits = whole.to_string();
    if digits.len() < 300 { number(whole.to_f64()) } else { format!("{}e{}", &digits[..1], digits.len() - 1) }
}

fn amounts(amounts: &Amounts<Whole>, most: usize) -> String {
    let terms = amounts.iter().map(|(good, count)| format!("{} {}", amount(count), clipped(good, 60)));
    if amounts.is_empty() { "nothing".to_owned() } else { sum(terms, most) }
}

fn trade_name(step: &Step) -> String {
    let name = step.trade.name.clone().unwrap_or_else(|| format!("Trade {}", step.trade.trade));
    format!("{name} ×{}", amount(step.times_as_written.as_ref().unwrap_or(&step.times)))
}

/// A step that is drawn.
struct Stop<'a> {
    index: usize,
    step: &'a Step,
    top: f64,
    /// What it gets: each is a line of text under its box.
    goods: Vec<(&'a str, &'a Whole)>,
}

/// Of a long loop, the steps that make the gain come first, then those that could end it; travel comes last.
fn stops(found: &Loop) -> (Vec<Stop<'_>>, f64) {
    let is_gained = |good: &str| found.gain.get(good).is_some();
    let mut steps: Vec<_> = found.steps.iter().enumerate().collect();
    steps.sort_by_key(|(_, step)| {
        (!step.get.iter().any(|(good, _)| is_gained(good)), step.break_even.is_none(), step.get.is_empty())
    });
    steps.truncate(MOST_STEPS);
    steps.sort_by_key(|(index, _)| *index);
    let mut bottom = 2.0;
    let stops = steps.into_iter().map(|(index, step)| {
        let mut goods: Vec<_> = step.get.iter().collect();
        goods.sort_by_key(|(good, _)| !is_gained(good));
        goods.truncate(MOST_GOODS);
        let top = bottom;
        bottom += if step.is_travel() { 30.0 } else { BOX + LINE * goods.len().max(1) as f64 + 22.0 };
        Stop { index, step, top, goods }
    });
    (stops.collect(), bottom)
}

/// The stops to which a good goes from this one: its next user, and any later one before it is made again.
fn users(found: &Loop, stops: &[Stop<'_>], maker: usize, good: &str) -> Vec<usize> {
    let mut users = Vec::new();
    for index in (maker + 1..found.steps.len()).chain(0..=maker) {
        let step = &found.steps[index];
        users.extend(step.give.get(good).map(|_| index));
        if step.get.get(good).is_some() && !users.is_empty() {
            break;
        }
    }
    (0..stops.len()).filter(|&place| users.contains(&stops[place].index)).collect()
}

/// The place of a good in a list, to which it is added if it is new.
fn rank<'a>(known: &mut Vec<&'a str>, good: &'a str) -> usize {
    known.iter().position(|&other| other == good).unwrap_or_else(|| {
        known.push(good);
        known.len() - 1
    })
}

/// Each good's label under the step that gets it, and its arrows.
fn flows(found: &Loop, stops: &[Stop<'_>]) -> Markup {
    let (mut known, mut lanes, mut flows) = (Vec::new(), [Vec::new(), Vec::new()], Vec::new());
    for (place, stop) in stops.iter().enumerate() {
        for (line, &(good, count)) in stop.goods.iter().enumerate() {
            let hue = rank(&mut known, good);
            let y = stop.top + BOX + LINE * (line as f64 + 1.0);
            // Each good leaves from its own point, to the left of the goods above it.
            let x = LEFT + 14.0 + 10.0 * (stop.goods.len() - 1 - line) as f64;
            // Goods go back up on the left, and skip ahead on the right.
            let mut way = |user: usize| {
                if user == place + 1 {
                    return format!("V{}", px(stops[user].top - 1.0));
                }
                let side = usize::from(user > place);
                let lane = (rank(&mut lanes[side], good) % LANES) as f64;
                let (edge, outward) = [(LEFT - 1.0, -1.0), (RIGHT + 1.0, 1.0)][side];
                let (out, entry) = (edge + outward * (15.0 + 7.0 * lane), stops[user].top + 14.0 + 9.0 * lane);
                format!("V{}H{}V{}H{}", px(y + 5.0), px(out), px(entry), px(edge))
            };
            let label = LEFT + 20.0 + 10.0 * stop.goods.len() as f64;
            flows.push(html! { g class=(colour(hue)) {
                @for user in users(found, stops, stop.index, good) {
                    path.line d={ "M" (px(x)) " " (px(stop.top + BOX)) (way(user)) } marker-end="url(#head)" {}
                }
                circle.solid cx=(px(label)) cy=(px(y - 4.0)) r="4" {}
                text x=(px(label + 9.0)) y=(px(y)) { (clipped(&format!("{} {good}", amount(count)), 28)) }
            } });
        }
    }
    html! { @for flow in flows { (flow) } }
}

pub(super) fn draw(found: &Loop) -> Markup {
    let (stops, bottom) = stops(found);
    let x = px(LEFT + 10.0);
    let content = html! {
        (flows(found, &stops))
        @for Stop { index, step, top, .. } in &stops { g transform={ "translate(0 " (px(*top)) ")" } {
            title { (trade_name(step)) ": " (amounts(&step.give, 8)) " → " (amounts(&step.get, 8)) }
            @if step.is_travel() {
                text.soft x=(x) y="12" { (index + 1) ". Go to " (clipped(&step.to, 26)) }
            } @else {
                rect.box x=(px(LEFT)) width=(px(RIGHT - LEFT)) height=(px(BOX)) rx="8" {}
                text.bold x=(x) y="19" { (clipped(&format!("{}. {}", index + 1, trade_name(step)), 33)) }
                text.soft x=(x) y="36" { "at " (clipped(&step.trade.exchange, 33)) }
                text x=(x) y="53" { "pays " (clipped(&amounts(&step.give, 3), 32)) }
            }
        } }
        g.c2 transform={ "translate(0 " (px(bottom)) ")" } {
            rect.tint width=(px(WIDTH)) height="32" rx="16" {}
            text.middle.bold x=(px(WIDTH / 2.0)) y="20" { "Gain: " (clipped(&amounts(&found.gain, 1), 38)) }
        }
    };
    html! {
        (drawing("The loop as a flow of goods", [WIDTH, bottom + 34.0], 1.2, &content))
        @if stops.len() < found.steps.len() { p.note {
            (stops.len()) " of " (counted(found.steps.len(), "step"))
            " are drawn: first of all those that make the gain."
        } }
    }
}
