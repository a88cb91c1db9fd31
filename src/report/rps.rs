//! Rock-paper-scissors: an evolution's progress, and who beats whom.

use maud::{Markup, html};

use super::Report;
use super::chart::{self, Series, drawing, px};
use super::numbers::signed;
use super::scale::Scale;
use super::text::{clipped, row, table};
use crate::Estimate;
use crate::input::counts::counted;
use crate::rps::{Evolution, Fitness, Generation, Rule, Scoring, Standings};

const MOST_GENERATIONS: usize = 1000;
const MOST_PLAYERS: usize = 30;

fn interval(estimate: Estimate) -> String {
    format!("{} to {}", signed(estimate.low, 3), signed(estimate.high, 3))
}

/// The training and held-out scores by generation, and the best program.
#[must_use]
pub fn evolution(evolution: &Evolution) -> Report {
    let Evolution { best, held_out, history, settings, .. } = evolution;
    // Counted from the end, so that the last generation is drawn.
    let shown = || history.iter().rev().step_by(history.len().div_ceil(MOST_GENERATIONS).max(1)).rev();
    let points = |score: fn(&Generation) -> Option<f64>| {
        shown().filter_map(move |row| Some((row.generation as f64, score(row)?)))
    };
    let plot = |series: &[Series], unit| {
        let scores = Scale::linear(chart::heights(series).chain([0.0]));
        chart::lines(series, ("Generation", Scale::counting(1.0, history.len() as f64)), (unit, scores), false)
    };
    let mut unseen =
        Series::new("held out, with its 95% interval", 1, points(|row| Some(row.held_out.as_ref()?.score)));
    unseen.band.extend(points(|row| Some(row.held_out.as_ref()?.interval.low)));
    unseen.band.extend(points(|row| Some(row.held_out.as_ref()?.interval.high)).rev());
    let people = [Series::new("trained on", 0, points(|row| Some(row.trained.as_ref()?.score))), unseen];
    let fitness = [
        Series::new("best", 0, points(|row| Some(row.best))),
        Series::new("median", 2, points(|row| Some(row.median))),
    ];
    let generations = counted(history.len(), "generation");
    let headline = held_out.as_ref().map_or_else(
        || format!("The best program after {generations}"),
        |result| format!("{} points a round against people held out", signed(result.score, 3)),
    );
    let body = html! {
        @if let Some(result) = held_out {
            p { "After " (generations) ". The 95% interval is " (interval(result.interval)) "." }
            h2 { "The best program against people" }
            p.note { "Scores on recorded games. The people held out had no part in making the program." }
            (plot(&people, "Points a round"))
        } @else { p { "It has met no person, so there is no held-out score." } }
        h2 { "Fitness of the population" }
        @let is_by_people = settings.fitness == Fitness::Humans;
        (plot(&fitness, if is_by_people { "Points a round" } else { "Points a game in the round robin" }))
        h2 { "The best program" }
        p.note {
            (counted(best.rules().len(), "rule")) ". A round is its own move, then the opponent's. "
            "The longest rule that fits the last rounds is played."
        }
        (table(["Last rounds, oldest first", "Play"], best.rules().iter().map(rule)))
    };
    Report::new("Rock-paper-scissors evolution", headline, Some(settings.seed), body)
}

fn rule(rule: &Rule) -> [Markup; 2] {
    let rounds: Vec<_> = rule.after.iter().map(ToString::to_string).collect();
    row![if rounds.is_empty() { "otherwise".to_owned() } else { rounds.join(" → ") }, rule.play.to_string()]
}

/// Who beats whom as a heat map, and the ranking.
#[must_use]
pub fn tournament(standings: &Standings) -> Report {
    let Standings { ranking, rules, .. } = standings;
    let headline = ranking.first().map_or(String::new(), |best| {
        format!("{} leads with {} points a game", clipped(&best.player, 40), signed(best.score, 3))
    });
    let is_sampled = rules.scoring == Scoring::Sampled;
    let rows = ranking.iter().zip(1_usize..).map(|(row, rank)| {
        let interval = if !is_sampled {
            "exact".to_owned()
        } else if rules.games > 1 {
            interval(row.interval)
        } else {
            "one game".to_owned()
        };
        row![rank, row.player, signed(row.score, 3), interval]
    });
    let body = html! {
        p {
            (counted(ranking.len(), "player")) ", in games of " (counted(rules.rounds, "round")) ". "
            @if is_sampled { "Each pair plays " (counted(rules.games, "game")) "." }
            @else { "Each pair is scored by its exact expectation." }
        }
        h2 { "Who beats whom" }
        p.note {
            "Mean points a game of the row's player against the column's."
            @if ranking.len() > MOST_PLAYERS { " The best " (MOST_PLAYERS) " are drawn." }
        }
        (heat_map(standings))
        h2 { "Ranking" }
        (table(["Rank", "Player", ">Points", "95% interval"], rows))
    };
    Report::new("Rock-paper-scissors tournament", headline, is_sampled.then_some(rules.seed), body)
}

fn heat_map(Standings { ranking, matrix, .. }: &Standings) -> Markup {
    let count = ranking.len().min(MOST_PLAYERS);
    let names: Vec<_> = ranking[..count].iter().map(|row| clipped(&row.player, 16)).collect();
    let margin = 12.0 + 7.0 * names.iter().map(|name| name.chars().count()).max().unwrap_or(0) as f64;
    let cell = if count <= 14 { 42.0 } else { 20.0 };
    let side = margin + cell * count as f64;
    let most = matrix[..count].iter().flat_map(|row| &row[..count]).fold(0.0, |most, score| score.abs().max(most));
    let decimals = if most < 10.0 { 1 + usize::from(most < 1.0) } else { 0 };
    let shade = |score: f64| {
        let opacity = 0.04 + 0.6 * score.abs() / most.max(f64::MIN_POSITIVE);
        format!("fill:var(--c{});fill-opacity:{opacity:.2}", u8::from(score < 0.0))
    };
    let content = html! { @for (down, name) in names.iter().enumerate() {
        @let y = margin + cell * (down as f64 + 0.5);
        text.end x=(px(margin - 8.0)) y=(px(y + 4.0)) { (name) }
        text transform={ "translate(" (px(y + 4.0)) " " (px(margin - 8.0)) ") rotate(-90)" } { (name) }
        @for (across, &score) in matrix[down][..count].iter().enumerate().filter(|(across, _)| *across != down) {
            @let x = margin + cell * (across as f64 + 0.5);
            g {
                title { (name) " against " (names[across]) ": " (signed(score, 3)) }
                rect x=(px(x - cell / 2.0)) y=(px(y - cell / 2.0)) width=(px(cell - 2.0)) height=(px(cell - 2.0))
                    rx="3" style=(shade(score)) {}
                @if cell > 40.0 { text.middle x=(px(x - 1.0)) y=(px(y + 3.0)) { (signed(score, decimals)) } }
            }
        }
    } };
    html! {
        .legend { @for (score, meaning) in [(most, "the row wins"), (-most, "the row loses")] {
            span {
                svg width="14" height="14" { rect width="14" height="14" rx="3" style=(shade(score)) {} }
                (meaning) ", up to " (signed(score, decimals))
            }
        } }
        // Past this width its text would be too small, so it scrolls instead.
        .scroll { div style={ "min-width:" (px(side * 0.8)) "px" } {
            (drawing("Who beats whom", [side, side], 1.25, &content))
        } }
    }
}
