//! `outwit.rps`.

use std::path::PathBuf;

use outwit::rps::{
    self, Cell, Entrant, Grid, Program, RecordedGame, Round, Rules, Scoring, Session, Settings, Setup, Start, Sweep,
    Tournament, Variant,
};
use outwit::{BotLimits, Error, Result, Rng, Source, report};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::call::{Answer, Call, encode};
use crate::players::{Described, Guest};

fn variant(call: &Call) -> Result<Variant> {
    Ok(call.parsed("variant")?.unwrap_or_default())
}

fn entrant(call: &Call, described: Described) -> Result<Entrant> {
    match described {
        Described::Callable { name, callable } => {
            let (start, stop) = (call.player(callable)?, call.stop.clone());
            Ok(Entrant::new(name, move || Ok(Box::new(Guest::new(&start, &stop)))))
        }
        Described::Program { name, program } => {
            let name = name.unwrap_or_else(|| "program".to_owned());
            let program = Program::parse(&Source::new(&name, program), variant(call)?)?;
            Ok(Entrant::program(name, program))
        }
        Described::Renamed { name, player } => {
            let inner = entrant(call, *player)?;
            Ok(match inner.as_program() {
                Some(program) => Entrant::program(name, program.clone()),
                None => Entrant::new(name, move || inner.player()),
            })
        }
        Described::Name(text) => {
            let mut limits = BotLimits::default();
            limits.move_time = call.seconds("move_time")?.unwrap_or(limits.move_time);
            limits.start_time = call.seconds("start_time")?.unwrap_or(limits.start_time);
            Entrant::open(&text, variant(call)?, limits)
        }
    }
}

fn named(call: &Call, key: &str) -> Result<Entrant> {
    entrant(call, call.get(key)?)
}

fn program(call: &Call, key: &str) -> Result<Program> {
    let entrant = named(call, key)?;
    let mend = "give a program's file, or a built-in program such as cycle, copy or evolved";
    let wrong = || Error::input(format!("\"{}\" is a player, but not a program of rules: {mend}", entrant.name()));
    entrant.as_program().cloned().ok_or_else(wrong)
}

fn rules(call: &Call) -> Result<Rules> {
    let mut rules = Rules::default();
    (rules.variant, rules.rounds, rules.games) = (variant(call)?, call.get("rounds")?, call.get("games")?);
    (rules.scoring, rules.seed) =
        if call.get("exact")? { (Scoring::Exact, 0) } else { (Scoring::Sampled, call.seed()?) };
    Ok(rules)
}

/// A round, as `"rock,paper"` or as a pair.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a pair of moves")]
enum Written {
    Text(String),
    Pair(String, String),
}

fn parse_rounds(rounds: &[Written], variant: Variant) -> Result<Vec<Round>> {
    let parse = |round: &Written| match round {
        Written::Text(text) => variant.parse_round(text),
        Written::Pair(own, opponent) => variant.parse_round(&format!("{own},{opponent}")),
    };
    rounds.iter().map(parse).collect()
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a path, or a dict with a game's name and rounds")]
enum Recording {
    File(PathBuf),
    Game { name: String, rounds: Vec<Written> },
}

fn recordings(call: &Call, variant: Variant) -> Result<Vec<RecordedGame>> {
    let columns = call.parsed("columns")?.unwrap_or_default();
    let read = |recording| match recording {
        Recording::File(path) => RecordedGame::read_all(&Source::read(path)?, &columns, variant),
        Recording::Game { name, rounds } => Ok(vec![RecordedGame::new(name, parse_rounds(&rounds, variant)?)]),
    };
    Ok(call.list("humans")?.into_iter().map(read).collect::<Result<Vec<_>>>()?.concat())
}

pub(crate) fn play(call: &Call) -> Result<Answer> {
    let variant = variant(call)?;
    let mut session = Session::new(&named(call, "against")?, Setup::new(variant, Session::OPEN_ENDED, call.seed()?))?;
    for own in call.list::<String>("moves")? {
        session.play(variant.parse_move(&own)?)?;
    }
    Answer::plain(&session.summary())
}

pub(crate) fn play_match(call: &Call) -> Result<Answer> {
    Answer::plain(&rps::play_match([&named(call, "a")?, &named(call, "b")?], &rules(call)?, &call.control()?)?)
}

fn round_robin(call: &Call) -> Result<Tournament> {
    let entrants = call.list("players")?.into_iter().map(|one| entrant(call, one)).collect::<Result<_>>()?;
    Tournament::new(entrants, rules(call)?, call.get("keep")?)
}

pub(crate) fn tournament(call: &Call) -> Result<Answer> {
    Answer::drawn(round_robin(call)?.play(&call.control()?)?, report::tournament)
}

pub(crate) fn plan_tournament(call: &Call) -> Result<Answer> {
    let mut players: Vec<Described> = call.list("players")?;
    for player in &mut players {
        let entrant = entrant(call, player.clone())?;
        if let Some(program) = entrant.as_program() {
            *player = Described::Program { name: Some(entrant.name().to_owned()), program: program.to_string() };
        }
    }
    Ok(Answer::plan(round_robin(call)?.pairs(), &[("players", encode(&players)?), ("seed", encode(&call.seed()?)?)]))
}

pub(crate) fn tournament_part(call: &Call) -> Result<Answer> {
    Answer::plain(&round_robin(call)?.play_part(call.get("start")?..call.get("stop")?, &call.control()?)?)
}

pub(crate) fn merge_tournament(call: &Call) -> Result<Answer> {
    Answer::drawn(round_robin(call)?.rank(call.get("parts")?)?, report::tournament)
}

pub(crate) fn evaluate(call: &Call) -> Result<Answer> {
    let (entrant, variant) = (named(call, "player")?, variant(call)?);
    let (mut games, rounds) = (recordings(call, variant)?, call.get::<Option<usize>>("rounds")?);
    for game in &mut games {
        game.rounds.truncate(rounds.unwrap_or(usize::MAX));
    }
    Answer::plain(&rps::evaluate(&entrant, &games, variant, call.seed()?, &call.control()?)?)
}

/// The settings of a saved run, or the defaults, with the arguments that `evolve` and `sweep` share on top.
fn settings(call: &Call, saved: Option<Settings>) -> Result<Settings> {
    let mut settings = saved.unwrap_or_default();
    settings.variant = call.parsed("variant")?.unwrap_or(settings.variant);
    call.set("folds", &mut settings.folds)?;
    if saved.is_none() {
        settings.seed = call.seed()?;
    }
    call.set("seed", &mut settings.seed)?;
    Ok(settings)
}

/// Runs a statement for each numeric setting that `evolve` takes once and `sweep` as a list.
macro_rules! each_tunable {
    ($apply:ident) => {
        $apply!(population, generations, max_rules, length, rate, keep, rounds, games)
    };
}

pub(crate) fn evolve(call: &Call) -> Result<Answer> {
    let out: Option<PathBuf> = call.get("out")?;
    let start = match (call.get("resume")?, call.get("force")?) {
        (true, true) => return Err(Error::input("resume cannot be used with force")),
        (true, _) if out.is_none() => return Err(Error::input("resume needs out, the folder of the run")),
        (true, _) => Start::Resume,
        (_, true) => Start::Overwrite,
        _ => Start::New,
    };
    let saved = out.as_ref().filter(|_| matches!(start, Start::Resume)).map(Settings::saved_in);
    let mut settings = settings(call, saved.transpose()?.flatten())?;
    macro_rules! set {
        ($($name:ident),*) => { $(call.set(stringify!($name), &mut settings.$name)?;)* };
    }
    each_tunable!(set);
    set!(fold);
    settings.fitness = call.parsed("fitness")?.unwrap_or(settings.fitness);
    let (games, control) = (recordings(call, settings.variant)?, call.control()?);
    let evolution = match out {
        Some(out) => rps::evolve_in(&out, start, &settings, &games, &control)?,
        None => rps::evolve(&settings, &games, &control)?,
    };
    Answer::drawn(evolution, report::evolution)
}

fn grid(call: &Call) -> Result<(Grid, Vec<RecordedGame>)> {
    let mut grid = Grid::default();
    grid.base = settings(call, None)?;
    macro_rules! set {
        ($($name:ident),*) => { $(grid.$name = call.list(stringify!($name))?;)* };
    }
    each_tunable!(set);
    grid.fitness = call.list::<String>("fitness")?.iter().map(|name| name.parse()).collect::<Result<_>>()?;
    let games = recordings(call, grid.base.variant)?;
    Ok((grid, games))
}

pub(crate) fn sweep(call: &Call) -> Result<Answer> {
    let (grid, games) = grid(call)?;
    Answer::plain(&grid.sweep(&games, &call.control()?)?)
}

pub(crate) fn plan_sweep(call: &Call) -> Result<Answer> {
    let (grid, games) = grid(call)?;
    let write = |round: &Round| Written::Pair(round.own.to_string(), round.opponent.to_string());
    let inline =
        |game: RecordedGame| Recording::Game { rounds: game.rounds.iter().map(write).collect(), name: game.name };
    let humans: Vec<_> = games.into_iter().map(inline).collect();
    Ok(Answer::plan(grid.cells()?.len() as u64, &[("humans", encode(&humans)?), ("seed", encode(&grid.base.seed)?)]))
}

pub(crate) fn sweep_part(call: &Call) -> Result<Answer> {
    let ((grid, games), control) = (grid(call)?, call.control()?);
    let cells = grid.cells()?.into_iter().take(call.get("stop")?).skip(call.get("start")?);
    Answer::plain(&cells.map(|cell| Cell::measure(&cell, &games, &control)).collect::<Result<Vec<_>>>()?)
}

pub(crate) fn merge_sweep(call: &Call) -> Result<Answer> {
    Answer::plain(&Sweep::new(call.get::<Vec<Vec<Cell>>>("parts")?.concat()))
}

pub(crate) fn parse(call: &Call) -> Result<Answer> {
    Answer::plain(&json!({ "program": program(call, "program")? }))
}

pub(crate) fn next_move(call: &Call) -> Result<Answer> {
    let (program, mut history) = (program(call, "program")?, parse_rounds(&call.list("rounds")?, variant(call)?)?);
    match &*call.get::<String>("side")?.to_lowercase() {
        "left" => {}
        "right" => history = history.into_iter().map(Round::flipped).collect(),
        other => return Err(Error::input(format!("invalid value for side: expected left or right, not \"{other}\""))),
    }
    let chosen = program.play(&history, &mut Rng::new(call.seed()?));
    Answer::plain(&json!({ "move": chosen, "choices": program.choices(&history) }))
}

fn made(call: &Call, operator: impl FnOnce(&mut Rng) -> Result<Program>) -> Result<Answer> {
    let seed = call.seed()?;
    Answer::plain(&json!({ "program": operator(&mut Rng::new(seed))?, "seed": seed }))
}

pub(crate) fn drop(call: &Call) -> Result<Answer> {
    made(call, |rng| Ok(program(call, "program")?.drop_rule(rng)))
}

pub(crate) fn cross(call: &Call) -> Result<Answer> {
    made(call, |rng| program(call, "first")?.cross(&program(call, "second")?, call.get("max_rules")?, rng))
}

pub(crate) fn mutate(call: &Call) -> Result<Answer> {
    made(call, |rng| program(call, "program")?.mutate(variant(call)?, call.get("rate")?, rng))
}

pub(crate) fn extract(call: &Call) -> Result<Answer> {
    let games = recordings(call, variant(call)?)?;
    let game = RecordedGame::pick(&games, call.get::<Option<String>>("game")?.as_deref())?;
    made(call, |rng| Program::extract(&game.rounds, call.get("length")?, call.get("max_rules")?, rng))
}
