//! `outwit.market`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use outwit::market::course::{self, ImportOptions};
use outwit::market::loops::{self as analysis, Query};
use outwit::market::{self, Batch, Format, Options, Player, ReadOptions, Rules, Shape, Totals, World};
use outwit::report::{self, Chronicle};
use outwit::{Error, Result, write_file};

use crate::call::{Answer, Call, Json, encode};
use crate::players::{Described, Guest, open_seat};

/// The wallet as the command line writes it, also if it was given as a dict.
fn wallet(call: &Call) -> Result<Option<String>> {
    call.get("wallet").or_else(|_| {
        let held: BTreeMap<String, u64> = call.get("wallet")?;
        let terms = held.iter().filter(|&(_, &amount)| amount > 0).map(|(good, amount)| format!("{amount} {good}"));
        Ok(Some(terms.collect::<Vec<_>>().join(" + ")))
    })
}

pub(crate) fn world(call: &Call) -> Result<World> {
    let mut options = ReadOptions::default();
    options.wallet = wallet(call)?;
    options.goods = call.get("goods")?;
    options.currency = call.get("currency")?;
    let is_dict = call.get::<Json>("world")?.get().starts_with('{');
    let dict = if is_dict { call.source("world")? } else { None };
    let world = match dict {
        None => World::open(&call.list::<PathBuf>("world")?, &options)?,
        Some(_) if options.goods.is_some() || options.currency.is_some() => {
            return Err(Error::input("goods and currency are for CSV worlds: this one states its own"));
        }
        Some(source) => {
            let world = World::parse(&source)?;
            match &options.wallet {
                Some(wallet) => world.with_wallet(wallet)?,
                None => world,
            }
        }
    };
    call.warn(world.warnings());
    Ok(world)
}

fn player(call: &Call, described: Option<Described>) -> Result<Player> {
    match described {
        Some(Described::Name(name)) => name.parse(),
        Some(Described::Callable { name, callable }) => {
            let (start, stop) = (call.player(callable)?, call.stop.clone());
            Ok(Player::custom(name, move || Guest::new(&start, &stop)))
        }
        None if call.get::<Option<bool>>("open_seats")?.is_some() => Ok(open_seat()),
        _ => Err(Error::input("a market player is a strategy's name or a callable")),
    }
}

pub(crate) fn options(call: &Call, world: &World) -> Result<Options> {
    let mut options = Options::default();
    options.rules = Rules::new(call.get("level")?, call.get("max_time")?)?;
    options.players = call.list("players")?.into_iter().map(|one| player(call, one)).collect::<Result<_>>()?;
    options.teddies = call.get("teddies")?;
    options.seed = call.seed()?;
    options.move_time = call.seconds("move_time")?;
    options.start_time = call.seconds("start_time")?;
    call.warn(world.idle_warning(options.rules.has_travel()));
    Ok(options)
}

fn batch(call: &Call, world: &World) -> Result<Batch> {
    Batch::new(world, &options(call, world)?, &call.control()?)
}

pub(crate) fn play(call: &Call) -> Result<Answer> {
    let (batch, number) = (batch(call, &world(call)?)?, call.get("game")?);
    let mut log = call.get::<Option<PathBuf>>("log")?.map(|path| batch.log(number, path)).transpose()?;
    let mut chronicle = Chronicle::new(&batch.seating(number), call.seed()?);
    let ending = batch.watch(number, &call.control()?, |game, event| {
        chronicle.record(game, event);
        log.as_mut().map_or(Ok(()), |log| log.record(game, event))
    })?;
    log.map(|log| log.finish(&ending)).transpose()?;
    Answer::drawn(ending, move |ending| report::game(&chronicle, ending))
}

pub(crate) fn simulate(call: &Call) -> Result<Answer> {
    let batch = batch(call, &world(call)?)?;
    Answer::drawn(batch.simulate_from(call.get("game")?, call.get("games")?, &call.control()?)?, report::simulation)
}

pub(crate) fn plan(call: &Call) -> Result<Answer> {
    let world = world(call)?;
    // Wrong options are told here, and not by each worker.
    batch(call, &world)?;
    let read = ["wallet", "goods", "currency"].map(|key| (key, "null".to_owned()));
    let settled = [("world", encode(&world)?), ("seed", encode(&call.seed()?)?)];
    let (first, games): (u64, u64) = (call.get("game")?, call.get("games")?);
    // With no parts, `merge` leaves it to the library to refuse the range.
    let count = first.checked_add(games).map_or(0, |_| games);
    Ok(Answer::plan(count, &[&read[..], &settled].concat()))
}

pub(crate) fn part(call: &Call) -> Result<Answer> {
    let number = |key| Ok::<_, Error>(call.get::<u64>("game")?.saturating_add(call.get(key)?));
    Answer::plain(&batch(call, &world(call)?)?.run(number("start")?..number("stop")?, &call.control()?)?)
}

pub(crate) fn merge(call: &Call) -> Result<Answer> {
    let mut parts: Vec<Totals> = call.get("parts")?;
    let Some(mut totals) = parts.pop() else { return simulate(call) };
    parts.iter().try_for_each(|part| totals.merge(part))?;
    Answer::drawn(totals.summary(), report::simulation)
}

pub(crate) fn replay(call: &Call) -> Result<Answer> {
    Answer::plain(&market::replay(call.get::<PathBuf>("log")?, &call.control()?)?)
}

pub(crate) fn solve(call: &Call) -> Result<Answer> {
    let (strategy, world) = (call.parsed("strategy")?.unwrap_or_default(), world(call)?);
    call.warn(world.idle_warning(true));
    let rules = market::Rules::new(call.get("level")?, call.get("max_time")?)?;
    Answer::plain(&market::solve_under(&world, strategy, rules, &call.control()?)?)
}

pub(crate) fn loops(call: &Call) -> Result<Answer> {
    let mut query = Query::default();
    query.best = call.get("best")?;
    query.all = call.get("all")?;
    query.limit = call.get("limit")?;
    query.free = call.list("free")?;
    query.ignore = call.list("ignore")?;
    query.gain = call.list("gain")?;
    let world = world(call)?;
    let answer = analysis::find(&world, &query, &call.control()?)?;
    // The world's own warnings were given when it was opened.
    call.warn(answer.warnings.iter().skip(world.warnings().len()));
    if call.get("fail_on_loop")? {
        answer.all_clear(call.get("allow_unreachable")?)?;
    }
    Answer::drawn(answer, report::loops)
}

pub(crate) fn verify(call: &Call) -> Result<Answer> {
    let answer = call.source("answer")?.ok_or_else(|| Error::input("there is no answer to verify"))?;
    Answer::plain(&analysis::verify(&world(call)?, &answer)?)
}

pub(crate) fn check(call: &Call) -> Result<Answer> {
    Answer::drawn(analysis::check(&world(call)?, &call.control()?)?, report::review)
}

/// Writes the world to the files that were asked for, and returns it.
fn deliver(call: &Call, world: &World) -> Result<Answer> {
    let goods: Option<PathBuf> = call.get("goods_output")?;
    if let Some(path) = call.get::<Option<PathBuf>>("output")? {
        let format = Format::of(&path)?;
        write_file(path, world.to_text(format))?;
        call.warn(world.losses(format, goods.is_some()));
    }
    goods.map(|path| write_file(path, world.goods_to_csv())).transpose()?;
    if let Some(folder) = call.get::<Option<PathBuf>>("to_c")? {
        let files = course::to_c(world)?;
        files.write(folder)?;
        call.warn(files.warnings);
    }
    Answer::plain(world)
}

pub(crate) fn convert(call: &Call) -> Result<Answer> {
    deliver(call, &world(call)?)
}

pub(crate) fn generate(call: &Call) -> Result<Answer> {
    let mut shape = Shape::default();
    (shape.goods, shape.exchanges, shape.trades, shape.loop_free) =
        (call.get("goods")?, call.get("exchanges")?, call.get("trades")?, call.get("loop_free")?);
    deliver(call, &World::generate(&shape, call.seed()?)?)
}

fn import_options(call: &Call) -> Result<ImportOptions> {
    let mut options = ImportOptions::default();
    (options.swap, options.strict, options.brief_limits) =
        (call.get("swap")?, call.get("strict")?, call.get("brief_limits")?);
    options.time_limit = call.seconds("time_limit")?.unwrap_or(options.time_limit);
    call.set("compiler", &mut options.compiler)?;
    Ok(options)
}

pub(crate) fn import(call: &Call) -> Result<Answer> {
    let imported = course::import(call.get::<PathBuf>("folder")?, &import_options(call)?)?;
    call.warn(&imported.slips);
    deliver(call, &imported.world)
}

pub(crate) fn mark(call: &Call) -> Result<Answer> {
    let (folders, output) = (call.list::<PathBuf>("folders")?, call.get::<PathBuf>("out_dir")?);
    Answer::plain(&course::mark(&folders, &output, &import_options(call)?, &call.control()?)?)
}
