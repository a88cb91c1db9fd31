//! Many games of the market.

use maud::html;

use super::Report;
use super::chart::{self, Row};
use super::numbers::{fixed_percent, number};
use super::scale::Scale;
use super::text::{clipped, row, table};
use crate::input::counts::counted;
use crate::market::{Simulation, StrategyResult};

/// Win rates with their intervals, and the spread of final values.
#[must_use]
pub fn simulation(simulation: &Simulation) -> Report {
    let mut results: Vec<_> = simulation.strategies.iter().filter(|result| result.games > 0).enumerate().collect();
    results.sort_by(|(_, a), (_, b)| b.win_rate.total_cmp(&a.win_rate).then(b.mean_value.total_cmp(&a.mean_value)));
    let headline = results.first().map_or("No game was played".to_owned(), |(_, best)| {
        format!("{} wins most: {} of its games", clipped(&best.strategy, 40), fixed_percent(best.win_rate))
    });
    let named = |colour, result: &StrategyResult| Row { name: result.strategy.clone(), colour, ..Row::default() };
    let wins = results.iter().map(|&(colour, result)| Row {
        figure: format!(
            "{} ({})",
            fixed_percent(result.win_rate),
            result.win_rate_interval.map(fixed_percent).join(" to ")
        ),
        bar: Some([0.0, 100.0 * result.win_rate]),
        whisker: Some(result.win_rate_interval.map(|rate| 100.0 * rate)),
        ..named(colour, result)
    });
    let spreads = results.iter().map(|&(colour, result)| {
        let [low, lower, median, upper, high] = result.value_percentiles;
        let (figure, bar, whisker) = (format!("median {}", number(median)), Some([lower, upper]), Some([low, high]));
        Row { figure, bar, whisker, dot: Some(median), ..named(colour, result) }
    });
    let values = Scale::amounts(results.iter().flat_map(|(_, result)| result.value_percentiles));
    let means = results.iter().map(|(_, result)| {
        let interval =
            if result.games > 1 { result.mean_value_interval.map(number).join(" to ") } else { "unknown".to_owned() };
        row![result.strategy, number(result.games as f64), number(result.mean_value), interval]
    });
    let body = html! {
        p { (counted(simulation.games, "game")) ", " (counted(simulation.turns, "turn")) "." }
        h2 { "Win rates" }
        p.note { "Whiskers are 95% intervals. A shared win is split." }
        (chart::rows(&wins.collect::<Vec<_>>(), ("Games won, %", Scale::linear([0.0, 100.0]))))
        h2 { "Spread of results" }
        p.note { "The dot is the median. The bar holds the middle half of the results, and the whisker 90% of them." }
        (chart::rows(&spreads.collect::<Vec<_>>(), ("Final value", values)))
        h2 { "Mean values" }
        (table(["Strategy", ">Games", ">Mean", "95% interval"], means))
        @for (_, result) in &results { @for eviction in &result.evictions { p {
            (result.strategy) " was evicted " (counted(eviction.count, "time")) ": " (eviction.reason)
            ". The first was in game " (eviction.first_game) "."
        } } }
    };
    Report::new("Market simulation", headline, Some(simulation.seed), body)
}
