//! `market simulate`: many games.

use clap::Args;
use outwit::market::{Batch, Simulation, StrategyResult};
use outwit::{Result, report};

use super::flags::{GameFlags, WorldFlags};
use crate::flags::{Json, Threads};
use crate::output::{self, counted, grouped};
use crate::report::ReportFlag;

#[derive(Args)]
pub(crate) struct Simulate {
    #[command(flatten)]
    world: WorldFlags,
    /// Number of games
    #[arg(long, value_name = "G", default_value_t = Simulation::DEFAULT_GAMES, allow_negative_numbers = true)]
    games: u64,
    /// Number of the first game, to go on from an earlier run with the same seed
    #[arg(long, value_name = "I", default_value_t = 0)]
    game: u64,
    #[command(flatten)]
    flags: GameFlags,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    report: ReportFlag,
}

impl Simulate {
    pub(super) fn run(self) -> Result<()> {
        let batch = self.flags.batch(&self.world.open()?, str::parse)?;
        let simulation = batch.simulate_from(self.game, self.games, &self.threads.control("games"))?;
        self.report.beside(|| report::simulation(&simulation), || self.json.show(&simulation, |it| tell(it, &batch)))
    }
}

fn value(value: f64) -> String {
    if value < 1e12 { grouped(format!("{value:.0}")) } else { format!("{value:.3e}") }
}

fn tell(simulation: &Simulation, batch: &Batch) -> String {
    let mut results: Vec<&StrategyResult> = simulation.strategies.iter().collect();
    results.sort_by(|a, b| b.win_rate.total_cmp(&a.win_rate).then(b.mean_value.total_cmp(&a.mean_value)));
    let percent = |rate: f64| format!("{:.1}%", 100.0 * rate);
    let rows = results.iter().map(|result| {
        vec![
            result.strategy.clone(),
            grouped(result.games),
            percent(result.win_rate),
            result.win_rate_interval.map(percent).join(" to "),
            value(result.mean_value),
            if result.games > 1 { result.mean_value_interval.map(value).join(" to ") } else { "unknown".to_owned() },
        ]
    });
    let table = output::table(&["strategy", ">games", ">wins", "95% interval", ">mean value", "95% interval"], rows);
    let (games, turns) = (counted(simulation.games, "game"), counted(simulation.turns, "turn"));
    let leader = results.first().map(|best| format!("{} wins most: {}", best.strategy, percent(best.win_rate)));
    let mut lines = vec![format!("{} ({games}, {turns}).\n\n{table}\n", leader.unwrap_or_default())];
    for result in results {
        for eviction in &result.evictions {
            let (times, again) =
                (counted(eviction.count, "time"), format!("--seed {} --game {}", simulation.seed, eviction.first_game));
            lines.push(format!(
                "{} was evicted {times}: {} (see it with play {again})",
                result.strategy, eviction.reason
            ));
        }
    }
    lines.extend(cautions(simulation, batch).map(str::to_owned));
    lines.join("\n")
}

/// Where the seats would teach a wrong lesson.
fn cautions(simulation: &Simulation, batch: &Batch) -> impl Iterator<Item = &'static str> {
    let is_uneven = batch.has_strategy("positional") && batch.has_strategy("random") && !batch.has_strategy("single");
    let swiper_wins = simulation.strategies.iter().any(|row| row.strategy == "swiper" && row.win_rate > 0.5);
    let cautions = [
        (is_uneven, "positional trades one unit a turn, and random in bulk: for an even match, seat single instead."),
        (swiper_wins, "Swiper, who never trades, wins most games: these seats gain less than he steals."),
    ];
    cautions.into_iter().filter_map(|(applies, caution)| applies.then_some(caution))
}
