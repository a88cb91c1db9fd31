//! The commands that make players play against each other, or against recordings.

use std::path::PathBuf;

use clap::Args;
use outwit::rps::{self, Entrant, Evaluation, Faults, Rules, Scoring, Standings};
use outwit::{Control, Result, report};

use super::flags::{BotFlags, Game, Recordings};
use super::{interval, players, with_interval};
use crate::flags::{Json, Seed, Threads};
use crate::output::{self, counted};
use crate::report::ReportFlag;

#[derive(Args)]
struct Common {
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
}

impl Common {
    fn entrants(&self, players: &[String]) -> Result<Vec<Entrant>> {
        players::open_all(players, self.game.variant, self.bots.limits())
    }

    /// A person plays one game at a time, and wants no progress bar.
    fn control(&self, players: &[String], unit: &'static str) -> Control {
        if has_human(players) { Control::default().threads(1) } else { self.threads.control(unit) }
    }
}

fn has_human(players: &[String]) -> bool {
    players.iter().any(|player| players::is_human(player))
}

#[derive(Args)]
struct Terms {
    /// Rounds a game
    #[arg(long, value_name = "N", default_value_t = Rules::default().rounds)]
    rounds: u32,
    /// Games for each pair of players [default: 1000, or 1 with a human]
    #[arg(long, value_name = "G")]
    games: Option<u64>,
    /// Compute the expected score itself, where all players are programs
    #[arg(long)]
    exact: bool,
}

impl Terms {
    fn rules(&self, common: &Common, players: &[String]) -> Rules {
        let mut rules = Rules::default();
        rules.variant = common.game.variant;
        rules.rounds = self.rounds;
        rules.games = self.games.unwrap_or(if has_human(players) { 1 } else { rules.games });
        rules.scoring = if self.exact { Scoring::Exact } else { Scoring::Sampled };
        rules.seed = if self.exact { 0 } else { common.seed.resolve() };
        rules
    }
}

fn tell_method(rules: &Rules) -> String {
    let rounds = counted(rules.rounds, "round");
    match rules.scoring {
        Scoring::Exact => format!("the exact expectation of a game of {rounds}"),
        _ => format!("sampled from {} of {rounds}", counted(rules.games, "game")),
    }
}

fn tell_faults(faults: &[Faults]) -> String {
    let tell = |Faults { player, reason, games, first_game, round, detail, .. }: &Faults| {
        let (games, reason) = (counted(games, "game"), reason.name());
        format!("\n{player} lost {games} to a fault, first in game {first_game}, round {round}: {reason}: {detail}")
    };
    faults.iter().map(tell).collect()
}

#[derive(Args)]
pub(crate) struct Match {
    /// The player whose score is told: a program's file, exec:COMMAND, human, or a built-in
    a: String,
    /// Its opponent
    b: String,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    common: Common,
}

impl Match {
    pub(super) fn run(self) -> Result<()> {
        let Self { a, b, terms, common } = self;
        let players = [a, b];
        let (entrants, rules) = (common.entrants(&players)?, terms.rules(&common, &players));
        let result = rps::play_match([&entrants[0], &entrants[1]], &rules, &common.control(&players, "games"))?;
        common.json.show(&result, |rps::Match { score, rules, faults, .. }| {
            let names = players::shown_names(&players);
            let (a, b) = (&names[0], &names[1]);
            let has_interval = rules.scoring == Scoring::Sampled && rules.games > 1;
            let spread =
                if has_interval { format!("; 95% interval {}", interval(result.interval)) } else { String::new() };
            format!(
                "{a} scores {score:+.3} a game against {b}\n({}{spread}){}",
                tell_method(rules),
                tell_faults(faults)
            )
        })
    }
}

#[derive(Args)]
pub(crate) struct Tournament {
    /// Two or more, each a program's file, exec:COMMAND, human, or a built-in
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// The percentage of the players to select, rounded up
    #[arg(long, value_name = "PERCENT", default_value_t = rps::Tournament::KEEP)]
    keep: f64,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    report: ReportFlag,
}

impl Tournament {
    pub(super) fn run(self) -> Result<()> {
        let Self { players, keep, terms, common, report } = self;
        let tournament = rps::Tournament::new(common.entrants(&players)?, terms.rules(&common, &players), keep)?;
        let standings = tournament.play(&common.control(&players, "pairs"))?;
        let names = players::shown_names(&players);
        let show = || common.json.show(&standings, |standings| tell_standings(standings, &names));
        report.beside(|| report::tournament(&standings), show)
    }
}

fn tell_standings(Standings { ranking, kept, rules, faults, .. }: &Standings, names: &[String]) -> String {
    let columns = if rules.scoring == Scoring::Sampled && rules.games > 1 { 4 } else { 3 };
    let rows = ranking.iter().zip(1..).map(|(row, rank): (_, u32)| {
        [rank.to_string(), names[row.index].clone(), format!("{:+.3}", row.score), interval(row.interval)][..columns]
            .to_vec()
    });
    let table = output::table(&[">rank", "player", ">points a game", "95% interval"][..columns], rows);
    let kept: Vec<_> = ranking[..kept.len()].iter().map(|row| names[row.index].as_str()).collect();
    let kept = if kept.is_empty() { "none".to_owned() } else { kept.join(", ") };
    format!("Kept: {kept}\n\n{table}\n\nEach pair's score is {}.{}", tell_method(rules), tell_faults(faults))
}

#[derive(Args)]
pub(crate) struct Evaluate {
    /// A program's file, exec:COMMAND, or a built-in
    player: String,
    /// Recorded games
    #[arg(value_name = "GAMES.csv", required = true)]
    files: Vec<PathBuf>,
    /// Score only the first rounds of each game [default: all]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    #[command(flatten)]
    recordings: Recordings,
    #[command(flatten)]
    common: Common,
}

impl Evaluate {
    pub(super) fn run(self) -> Result<()> {
        let Self { player, files, rounds, recordings, common } = self;
        let (players, variant) = ([player], common.game.variant);
        let entrant = common.entrants(&players)?.remove(0);
        let mut games = recordings.read(&files, variant)?;
        for game in &mut games {
            game.rounds.truncate(rounds.unwrap_or(usize::MAX));
        }
        let seed = if entrant.as_program().is_some() { 0 } else { common.seed.resolve() };
        let result = rps::evaluate(&entrant, &games, variant, seed, &common.control(&players, "games"))?;
        common.json.show(&result, |result| format!("{} scores {}", entrant.name(), tell_evaluation(result)))
    }
}

pub(super) fn tell_evaluation(Evaluation { interval, rounds, games, faults, .. }: &Evaluation) -> String {
    let (score, rounds, games) = (with_interval(*interval), counted(rounds, "round"), counted(games, "game"));
    format!("{score} a round, over {rounds} of {games} replayed{}", tell_faults(faults))
}
