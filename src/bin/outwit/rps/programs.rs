//! The commands on single programs.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use outwit::rps::{Move, Program, RecordedGame, Round, Settings};
use outwit::{Result, Rng};
use serde::Serialize;

use super::flags::{Game, Recordings};
use crate::flags::{Json, Seed};

#[derive(Args)]
struct Common {
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    json: Json,
}

impl Common {
    fn print(&self, operator: impl FnOnce(&mut Rng) -> Result<Program>) -> Result<()> {
        #[derive(Serialize)]
        struct Made {
            program: Program,
            seed: u64,
        }
        let seed = self.seed.resolve();
        self.json.show(&Made { program: operator(&mut Rng::new(seed))?, seed }, |made| made.program.to_string())
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Left,
    Right,
}

#[derive(Args)]
pub(crate) struct NextMove {
    /// A program's file, or a built-in program
    program: String,
    /// The rounds so far, oldest first, each as left,right
    #[arg(value_name = "ROUND")]
    rounds: Vec<String>,
    /// Which move of each round is the program's: left or right
    #[arg(long, default_value = "left", hide_possible_values = true, ignore_case = true)]
    side: Side,
    #[command(flatten)]
    common: Common,
}

impl NextMove {
    pub(super) fn run(self) -> Result<()> {
        #[derive(Serialize)]
        struct Answer {
            r#move: Move,
            choices: Vec<Move>,
        }
        let Common { game, seed, json } = &self.common;
        let program = game.program(&self.program)?;
        let seen = |round: Round| if matches!(self.side, Side::Left) { round } else { round.flipped() };
        let history = self.rounds.iter().map(|round| game.variant.parse_round(round).map(seen));
        let history = history.collect::<Result<Vec<_>>>()?;
        let choices = program.choices(&history);
        let mut rng = Rng::new(if choices.len() > 1 { seed.resolve() } else { 0 });
        json.show(&Answer { r#move: program.play(&history, &mut rng), choices }, |answer| answer.r#move.to_string())
    }
}

#[derive(Args)]
pub(crate) struct Drop {
    /// A program's file, or a built-in program
    program: String,
    #[command(flatten)]
    common: Common,
}

impl Drop {
    pub(super) fn run(self) -> Result<()> {
        let program = self.common.game.program(&self.program)?;
        self.common.print(|rng| Ok(program.drop_rule(rng)))
    }
}

#[derive(Args)]
pub(crate) struct Cross {
    /// A program's file, or a built-in program
    first: String,
    /// The program to cross it with
    second: String,
    /// The most rules to keep
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_rules)]
    max_rules: usize,
    #[command(flatten)]
    common: Common,
}

impl Cross {
    pub(super) fn run(self) -> Result<()> {
        let (first, second) = (self.common.game.program(&self.first)?, self.common.game.program(&self.second)?);
        self.common.print(|rng| first.cross(&second, self.max_rules, rng))
    }
}

#[derive(Args)]
pub(crate) struct Mutate {
    /// A program's file, or a built-in program
    program: String,
    /// The probability that each round or move is changed
    #[arg(long, value_name = "P", default_value_t = Settings::default().rate)]
    rate: f64,
    #[command(flatten)]
    common: Common,
}

impl Mutate {
    pub(super) fn run(self) -> Result<()> {
        let program = self.common.game.program(&self.program)?;
        self.common.print(|rng| program.mutate(self.common.game.variant, self.rate, rng))
    }
}

#[derive(Args)]
pub(crate) struct Extract {
    /// Recorded games
    #[arg(value_name = "GAMES.csv")]
    file: PathBuf,
    /// The game to imitate, where there are several
    #[arg(long = "game", value_name = "ID")]
    name: Option<String>,
    /// Rounds in a rule
    #[arg(long, value_name = "N", default_value_t = Settings::default().length)]
    length: usize,
    /// The most rules to keep; those of the opening always stay
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_rules)]
    max_rules: usize,
    #[command(flatten)]
    recordings: Recordings,
    #[command(flatten)]
    common: Common,
}

impl Extract {
    pub(super) fn run(self) -> Result<()> {
        let games = self.recordings.read(&[self.file], self.common.game.variant)?;
        let game = RecordedGame::pick(&games, self.name.as_deref())?;
        self.common.print(|rng| Program::extract(&game.rounds, self.length, self.max_rules, rng))
    }
}
