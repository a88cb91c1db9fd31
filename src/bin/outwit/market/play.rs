//! `market play` and `market replay`: one game.

use std::path::PathBuf;

use clap::Args;
use outwit::market::{self, Ending, Event, Game};
use outwit::{Control, Error, Result, report};

use super::flags::{GameFlags, WorldFlags};
use super::human::{self, Presence};
use crate::flags::Json;
use crate::output::{self, counted, grouped};
use crate::report::ReportFlag;

#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    world: WorldFlags,
    #[command(flatten)]
    flags: GameFlags,
    /// Which game of the seed's batch to play, as `simulate` numbers them
    #[arg(long, value_name = "I", default_value_t = 0)]
    game: u64,
    /// Write every event to this file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Tell the story of the game, a line an event
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    report: ReportFlag,
}

impl Play {
    pub(super) fn run(self) -> Result<()> {
        let world = self.world.open()?;
        let person = Presence::default();
        let batch = self.flags.batch(&world, |player| person.player(player))?;
        if person.is_there() && self.flags.player_count() > batch.seating(self.game).len() {
            return Err(Error::input("there are more players than seats, so the human may be left out: raise -n"));
        }
        let mut log = self.log.map(|path| batch.log(self.game, path)).transpose()?;
        let writes_files = log.is_some() || self.report.is_wanted();
        let labels = batch.seating(self.game);
        let mut chronicle = report::Chronicle::new(&labels, batch.seed());
        let ending = batch.watch(self.game, &Control::default(), |game, event| {
            if self.report.is_wanted() {
                chronicle.record(game, event);
            }
            match (self.verbose, self.json.json) {
                (false, _) if person.is_there() && !matches!(event, Event::Pass { .. }) => {
                    human::tell(&format!("{}\n", story(game, event, &labels)));
                }
                (false, _) => {}
                (true, false) if writes_files => output::line(story(game, event, &labels))?,
                (true, false) => output::stream(&outwit::printable(&format!("{}\n", story(game, event, &labels))))?,
                (true, true) => output::note(story(game, event, &labels)),
            }
            log.as_mut().map_or(Ok(()), |log| log.record(game, event))
        })?;
        log.map(|log| log.finish(&ending)).transpose()?;
        let text = |ending: &Ending| format!("{}{}", if self.verbose { "\n" } else { "" }, ranking(ending));
        self.report.beside(|| report::game(&chronicle, &ending), || self.json.show(&ending, text))
    }
}

#[derive(Args)]
pub(crate) struct Replay {
    /// A log written by `play --log`, or - for standard input
    log: PathBuf,
    #[command(flatten)]
    json: Json,
}

impl Replay {
    pub(super) fn run(self) -> Result<()> {
        let ending = market::replay(&self.log, &Control::default())?;
        self.json.show(&ending, |ending| format!("The log follows the rules. {}", ranking(ending)))
    }
}

fn story(game: &Game, event: Event<'_>, labels: &[&str]) -> String {
    format!("{:>5}  {}", game.time(), report::story(game, event, labels))
}

fn ranking(ending: &Ending) -> String {
    const MOST_GOODS_SHOWN: usize = 6;
    let turns = counted(ending.turns, "turn");
    let winners: Vec<_> = ending.ranking.iter().filter(|standing| standing.rank == 1).collect();
    let mut lines = vec![match winners[..] {
        [] => format!("Nobody wins: every teddy was evicted, after {turns}."),
        [winner] => {
            format!("Teddy {} ({}) wins with {}, after {turns}.", winner.teddy, winner.strategy, grouped(winner.value))
        }
        [winner, ..] => format!("{} teddies tie with {}, after {turns}.", winners.len(), grouped(winner.value)),
    }];
    let rows = ending.ranking.iter().map(|standing| {
        let mut goods: Vec<String> =
            standing.wallet.iter().map(|(good, amount)| format!("{} {good}", grouped(amount))).collect();
        if goods.len() > MOST_GOODS_SHOWN + 1 {
            let others = goods.split_off(MOST_GOODS_SHOWN).len();
            goods.push(format!("{others} other goods"));
        }
        let (rank, teddy) = (standing.rank.to_string(), standing.teddy.to_string());
        vec![rank, teddy, standing.strategy.clone(), grouped(standing.value), goods.join(" + ")]
    });
    if !winners.is_empty() {
        lines.push(format!("\n{}", output::table(&[">rank", ">teddy", "strategy", ">value", "wallet"], rows)));
    }
    for out in &ending.evicted {
        let why = out.detail.as_ref().map_or(format!("{}.", out.reason), |detail| format!("{}: {detail}", out.reason));
        lines.push(format!("Teddy {} ({}) was evicted at time {}: {why}", out.teddy, out.strategy, out.time));
    }
    lines.join("\n")
}
