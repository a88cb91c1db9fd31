//! `market play` and `market replay`: one game.

use std::path::PathBuf;

use clap::Args;
use outwit::market::{self, Ending, Event, Game, Order};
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
    let world = game.world();
    let who = |seat: usize| labels.get(seat).map_or("Swiper".to_owned(), |label| format!("teddy {seat} ({label})"));
    let what = |Order { trade, times }: Order| {
        let name = world.trade(trade).name().map_or(format!("trade {}", trade.index), |name| format!("\"{name}\""));
        let times_in_file = grouped(u128::from(times) * u128::from(world.trade(trade).scale()));
        format!(
            "{name} ×{times_in_file} at {}: {}",
            world.exchange(trade.exchange).name,
            world.tell_trade(trade, times)
        )
    };
    let told = match event {
        Event::Theft { thief, victim, took, gave } => {
            let (took, gave) = (&world.good(took).name, &world.good(gave).name);
            format!("{} robs {} of 1 {took}, and leaves 1 {gave}", who(thief), who(victim))
        }
        Event::Trade { teddy, order } => match game.teddies()[teddy].exchange() {
            to if to == order.trade.exchange => format!("{} makes {}", who(teddy), what(order)),
            to => format!("{} makes {}, and goes to {}", who(teddy), what(order), world.exchange(to).name),
        },
        Event::Refused { teddy, order } => format!("{} is refused {}", who(teddy), what(order)),
        Event::Price { good, value } => format!("{} is now worth {value}", world.good(good).name),
        Event::Pass { teddy } => format!("{} passes", who(teddy)),
        Event::Evicted { teddy, offence, orders } => {
            // The trade may not exist, so it is told as it was ordered.
            let ordered = orders.iter().take(3).map(|Order { trade, times }| {
                let exchange = world.exchanges().get(trade.exchange.index()).map_or("nowhere", |at| &at.name);
                format!("; it ordered trade {} ×{times} at {exchange}", trade.index)
            });
            let here = &world.exchange(game.teddies()[teddy].exchange()).name;
            format!("{} is evicted at {here}: {offence}{}", who(teddy), ordered.collect::<String>())
        }
        other => format!("{other:?}"),
    };
    format!("{:>5}  {told}", game.time())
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
