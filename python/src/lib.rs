//! The compiled half of the Python package: each command is arguments in, one library call, and JSON out.
//!
//! Signatures, docstrings and result types are in the Python half, `outwit/`.

mod call;
mod market;
mod players;
mod puzzles;
mod rps;
mod table;
mod wonders;

use outwit::{Error, Result};
use pyo3::prelude::*;

use crate::call::{Answer, Call, Reply};

fn dispatch(command: &str, call: &Call) -> Result<Answer> {
    let run = match command {
        "market.play" => market::play,
        "market.simulate" => market::simulate,
        "market.simulate.plan" => market::plan,
        "market.simulate.part" => market::part,
        "market.simulate.merge" => market::merge,
        "market.replay" => market::replay,
        "market.solve" => market::solve,
        "market.loops" => market::loops,
        "market.verify" => market::verify,
        "market.check" => market::check,
        "market.convert" => market::convert,
        "market.generate" => market::generate,
        "market.import" => market::import,
        "market.mark" => market::mark,
        "rps.play" => rps::play,
        "rps.match" => rps::play_match,
        "rps.tournament" => rps::tournament,
        "rps.tournament.plan" => rps::plan_tournament,
        "rps.tournament.part" => rps::tournament_part,
        "rps.tournament.merge" => rps::merge_tournament,
        "rps.evaluate" => rps::evaluate,
        "rps.evolve" => rps::evolve,
        "rps.sweep" => rps::sweep,
        "rps.sweep.plan" => rps::plan_sweep,
        "rps.sweep.part" => rps::sweep_part,
        "rps.sweep.merge" => rps::merge_sweep,
        "rps.program" => rps::parse,
        "rps.move" => rps::next_move,
        "rps.drop" => rps::drop,
        "rps.cross" => rps::cross,
        "rps.mutate" => rps::mutate,
        "rps.extract" => rps::extract,
        "wonders.cost" => wonders::cost,
        "wonders.costs" => wonders::costs,
        "wonders.options" => wonders::options,
        "wonders.cards" => wonders::cards,
        "puzzles.search" => puzzles::search,
        "puzzles.squares" => puzzles::squares,
        "puzzles.coins" => puzzles::coins,
        "puzzles.wall" => puzzles::wall,
        "puzzles.gift" => puzzles::gift,
        _ => return Err(Error::input(format!("there is no command \"{command}\""))),
    };
    run(call)
}

/// Runs a command on arguments in JSON, which name the Python players by their places in `players`.
#[pyfunction]
fn run(py: Python<'_>, command: &str, arguments: &str, players: Vec<Py<PyAny>>) -> PyResult<Reply> {
    let call = Call::new(arguments, players)?;
    let answer = call.watch(py, || dispatch(command, &call))?;
    Ok(call.reply(answer))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_class::<Reply>()?;
    module.add_class::<table::Table>()
}
