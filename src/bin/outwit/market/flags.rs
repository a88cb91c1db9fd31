//! Flags that several market commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use outwit::market::{Batch, Options, Player, ReadOptions, Rules, World};
use outwit::{Control, Result};

use crate::flags::{Seed, seconds};
use crate::output;

#[derive(Args)]
pub(super) struct WorldFlags {
    /// A TOML or JSON file, one or more CSV files, or a built-in world: sicily, catane, fair [default: sicily]
    #[arg(value_name = "WORLD")]
    pub(super) files: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(Args)]
pub(super) struct ReadFlags {
    /// Replace the starting wallet, as in "50 Ore + 10 Coal"
    #[arg(long, value_name = "GOODS", allow_hyphen_values = true)]
    wallet: Option<String>,
    /// For a CSV world: a table of goods, with the columns name, value, supply and free
    #[arg(long, value_name = "FILE")]
    goods: Option<PathBuf>,
    /// For a CSV world: the good that prices are in [default: Honey]
    #[arg(long, value_name = "GOOD")]
    currency: Option<String>,
    /// For a CSV world: what a column holds, as in "Resale=sell"; the role skip leaves it out
    #[arg(long, value_name = "HEADING=ROLE")]
    column: Vec<String>,
    /// The encoding of the world's files, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl ReadFlags {
    pub(super) fn open(&self, files: &[PathBuf]) -> Result<World> {
        let mut options = ReadOptions::default();
        options.wallet.clone_from(&self.wallet);
        options.goods.clone_from(&self.goods);
        options.currency.clone_from(&self.currency);
        options.columns.clone_from(&self.column);
        options.encoding.clone_from(&self.encoding);
        let world = World::open(files, &options)?;
        world.warnings().iter().for_each(output::warning);
        Ok(world)
    }
}

impl WorldFlags {
    pub(super) fn open(&self) -> Result<World> {
        self.reading.open(&self.files)
    }
}

#[derive(Args)]
pub(super) struct GameFlags {
    /// Number of teddies, 1 to 20 [default: one for each player named, or 2]
    #[arg(short = 'n', long, value_name = "N", allow_negative_numbers = true)]
    teddies: Option<usize>,
    /// Length of a game: no turn starts at or after this time
    #[arg(short, long, value_name = "TIME", default_value_t = Rules::default().max_time(), allow_negative_numbers = true)]
    max_time: u64,
    /// Rules in force: 0 one exchange, 1 and 2 travel, 3 scarcity, 4 and 5 theft
    #[arg(long, default_value_t = Rules::default().level(), allow_negative_numbers = true)]
    level: u8,
    /// Strategies, seated in turn: random, single, explorer, greedy, positional, loop, planner, champion,
    /// exec:COMMAND and, in play, human
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    players: Vec<String>,
    /// One more player, after those of --players; for a label, or a command that holds a comma
    #[arg(long, value_name = "[LABEL=]STRATEGY")]
    player: Vec<String>,
    /// Time that an outside program has for each answer [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    move_time: Option<Duration>,
    /// Time that it has for its first answer [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    start_time: Option<Duration>,
    #[command(flatten)]
    seed: Seed,
}

impl GameFlags {
    /// `seat` makes a player of each one named.
    pub(super) fn batch(&self, world: &World, seat: impl Fn(&str) -> Result<Player>) -> Result<Batch> {
        let mut options = Options::default();
        options.rules = Rules::new(self.level, self.max_time)?;
        options.players = self.players.iter().chain(&self.player).map(|player| seat(player)).collect::<Result<_>>()?;
        options.teddies = self.teddies;
        options.seed = self.seed.resolve();
        options.move_time = self.move_time;
        options.start_time = self.start_time;
        world.idle_warning(options.rules.has_travel()).into_iter().for_each(output::warning);
        Batch::new(world, &options, &Control::default())
    }

    /// How many players were named.
    pub(super) fn player_count(&self) -> usize {
        self.players.len() + self.player.len()
    }
}
