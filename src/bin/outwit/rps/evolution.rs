//! The commands that learn from people: `evolve` and `sweep`.

use std::path::PathBuf;

use clap::Args;
use outwit::rps::{self, Cell, Evaluation, Evolution, Fitness, Generation, Grid, Scoring, Settings, Start, Variant};
use outwit::{Result, report};

use super::contests::tell_evaluation;
use super::flags::Recordings;
use super::{interval, with_interval};
use crate::flags::{Json, Seed, Threads};
use crate::output::{self, counted};
use crate::report::ReportFlag;

/// Declares the settings that `evolve` takes once and `sweep` takes as lists.
macro_rules! tunable {
    ($($(#[$help:meta])* $name:ident: $kind:ty as $value:literal,)*) => {
        #[derive(Args)]
        struct Values {
            $($(#[$help])* #[arg(long, value_name = $value)] $name: Option<$kind>,)*
        }

        #[derive(Args)]
        struct Lists {
            $($(#[$help])* #[arg(long, value_delimiter = ',', value_name = "LIST")] $name: Vec<$kind>,)*
        }

        impl Values {
            fn apply(&self, settings: &mut Settings) {
                $(settings.$name = self.$name.unwrap_or(settings.$name);)*
            }
        }

        impl Lists {
            fn apply(self, grid: &mut Grid) {
                $(grid.$name = self.$name;)*
            }
        }

        /// The flag of each of those settings, and its value.
        fn tuned(settings: &Settings) -> Vec<(String, String)> {
            vec![$((stringify!($name).replace('_', "-"), settings.$name.to_string()),)*]
        }
    };
}

tunable! {
    /// What to select on: tournament (a round robin) or humans (the replay score) [default: tournament]
    fitness: Fitness as "FITNESS",
    /// Programs in a generation [default: 100]
    population: usize as "N",
    /// How many generations [default: 50]
    generations: usize as "N",
    /// The most rules in a program [default: 20]
    max_rules: usize as "N",
    /// Rounds in a rule that is extracted or drawn [default: 3]
    length: usize as "N",
    /// The probability that mutation changes an element [default: 0.1]
    rate: f64 as "P",
    /// The percentage of a generation that is kept to breed [default: 10]
    keep: f64 as "PERCENT",
    /// Rounds a game of the round robin [default: 9]
    rounds: u32 as "N",
    /// Games sampled for each pair, where that is less work than its exact score [default: 1000]
    games: u64 as "G",
}

#[derive(Args)]
struct Common {
    /// People's recorded games (repeatable)
    #[arg(long, value_name = "GAMES.csv", num_args = 1..)]
    humans: Vec<PathBuf>,
    /// Deal the people into so many groups, of which a run holds one out [default: 5]
    #[arg(long, value_name = "N")]
    folds: Option<usize>,
    /// classic, or spock, which adds lizard and spock [default: classic]
    #[arg(long)]
    variant: Option<Variant>,
    #[command(flatten)]
    recordings: Recordings,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
}

impl Common {
    /// The settings of a saved run, or the defaults, with these flags on top.
    fn settings(&self, saved: Option<Settings>) -> Settings {
        let mut settings = saved.unwrap_or_default();
        settings.variant = self.variant.unwrap_or(settings.variant);
        settings.folds = self.folds.unwrap_or(settings.folds);
        settings.seed = self.seed.seed.or(saved.map(|saved| saved.seed)).unwrap_or_else(|| self.seed.resolve());
        settings
    }
}

#[derive(Args)]
pub(crate) struct Evolve {
    /// The folder for best.rps, the population and the checkpoint
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Go on with the run in that folder, with its own settings and people
    #[arg(long)]
    resume: bool,
    /// Replace the run in that folder
    #[arg(long, conflicts_with = "resume")]
    force: bool,
    #[command(flatten)]
    values: Values,
    /// Which group of people to hold out, from 0 [default: 0]
    #[arg(long, value_name = "N")]
    fold: Option<usize>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    report: ReportFlag,
}

impl Evolve {
    pub(super) fn run(self) -> Result<()> {
        let Self { out, resume, force, values, fold, common, report } = self;
        let saved = if resume { Settings::saved_in(&out)? } else { None };
        if resume && saved.is_none() {
            output::note(format!("there is no checkpoint in {}, so the run starts from the beginning", out.display()));
        }
        let mut settings = common.settings(saved);
        values.apply(&mut settings);
        settings.fold = fold.unwrap_or(settings.fold);
        let start = match (resume, force) {
            (true, _) => Start::Resume,
            (_, true) => Start::Overwrite,
            _ => Start::New,
        };
        let games = common.recordings.read(&common.humans, settings.variant)?;
        let result = rps::evolve_in(&out, start, &settings, &games, &common.threads.control("generations"))?;
        let text = |result: &Evolution| tell_evolution(result, &out.join("best.rps").display().to_string());
        report.beside(|| report::evolution(&result), || common.json.show(&result, text))
    }
}

fn tell_evolution(Evolution { best, held_out, history, settings, .. }: &Evolution, file: &str) -> String {
    let rules = counted(best.rules().len(), "rule");
    let verdict = match held_out {
        Some(score) => format!("On people held out it scores {}.", tell_evaluation(score)),
        None => "It has met no person: give --humans GAMES.csv to train and judge it on people.".to_owned(),
    };
    let score = |score: &Option<Evaluation>| score.as_ref().map(|score| format!("{:+.3}", score.score));
    let row = |row: &Generation| {
        let fitness = [row.generation.to_string(), format!("{:+.3}", row.best), format!("{:+.3}", row.median)];
        fitness.into_iter().chain(score(&row.trained)).chain(score(&row.held_out)).collect()
    };
    let step = history.len().div_ceil(10);
    let shown = history.iter().filter(|row| row.generation % step == 0 || [1, history.len()].contains(&row.generation));
    let headings = [">generation", ">best fitness", ">median", ">people trained on", ">people held out"];
    let table = output::table(&headings[..if held_out.is_some() { 5 } else { 3 }], shown.map(row));
    let all = |scoring| history.iter().all(|row| row.scoring == Some(scoring));
    let fitness = match settings.fitness {
        Fitness::Humans => "the exact replay score on the people trained on, in points a round",
        _ if all(Scoring::Exact) => "points a game in the round robin, each pair scored by its exact expectation",
        _ if all(Scoring::Sampled) => "points a game in the round robin, each pair scored by sampled games",
        _ => "points a game in the round robin: the exact expectation for a pair where that is cheaper, else sampled",
    };
    format!("The best program has {rules}, and is in {file}.\n{verdict}\n\n{table}\n\nFitness is {fitness}.")
}

#[derive(Args)]
#[command(override_usage = "outwit rps sweep [OPTIONS] --humans <GAMES.csv>...")]
pub(crate) struct Sweep {
    #[command(flatten)]
    lists: Lists,
    #[command(flatten)]
    common: Common,
}

impl Sweep {
    pub(super) fn run(self) -> Result<()> {
        let Self { lists, common } = self;
        let mut grid = Grid::default();
        grid.base = common.settings(None);
        lists.apply(&mut grid);
        let games = common.recordings.read(&common.humans, grid.base.variant)?;
        let result = grid.sweep(&games, &common.threads.control("runs"))?;
        common.json.show(&result, |result| tell_sweep(&result.table))
    }
}

fn tell_sweep(cells: &[Cell]) -> String {
    let best = tuned(&cells[0].settings);
    let is_swept = |at: usize| cells.iter().any(|cell| tuned(&cell.settings)[at] != best[at]);
    let varied: Vec<usize> = (0..best.len()).filter(|&at| is_swept(at)).collect();
    let flags = varied.iter().map(|&at| format!("--{} {}", best[at].0, best[at].1)).collect::<Vec<_>>().join(" ");
    let answer = if flags.is_empty() { "These settings".to_owned() } else { format!("The best settings, {flags},") };
    let names = varied.iter().map(|&at| best[at].0.as_str());
    let headings: Vec<&str> = names.chain([">held out", "95% interval", ">trained on"]).collect();
    let rows = cells.iter().map(|cell| {
        let scores = [format!("{:+.3}", cell.score), interval(cell.interval), format!("{:+.3}", cell.trained)];
        varied.iter().map(|&at| tuned(&cell.settings).swap_remove(at).1).chain(scores).collect()
    });
    let (score, table) = (with_interval(cells[0].interval), output::table(&headings, rows));
    format!("{answer} score {score} a round on people held out.\n\n{table}")
}
