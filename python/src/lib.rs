//! The compiled half of the Python package: `outwit::api`, with what only Python has (its lock, its signals, its
//! exceptions, its callables and the disk), and the games that environments step through.
//!
//! Signatures, docstrings and result types are in the Python half, `outwit/`.

mod call;
mod encoder;
mod opponent;
mod players;
mod table;

use outwit::api;
use pyo3::prelude::*;

use crate::call::{Call, Memory};

/// What a call gives Python.
#[pyclass(frozen, module = "outwit._native")]
struct Reply {
    reply: api::Reply,
    /// The paths that it depends on; `None` if the call cannot be repeated harmlessly.
    #[pyo3(get)]
    inputs: Option<Vec<String>>,
}

#[pymethods]
impl Reply {
    #[getter]
    fn json(&self) -> &str {
        self.reply.json()
    }

    #[getter]
    fn seed(&self) -> Option<u64> {
        self.reply.seed()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.reply.warnings().to_vec()
    }

    #[getter]
    fn has_report(&self) -> bool {
        self.reply.has_report()
    }

    /// The report as a whole page and as a part of one, if the result has a report.
    fn draw(&self, py: Python<'_>) -> Option<(String, String)> {
        py.detach(|| self.reply.report().map(|report| (report.html(), report.embedded())))
    }
}

/// Runs a command on arguments in JSON, which name Python's players by their places, and its files by their keys.
#[pyfunction]
fn run(py: Python<'_>, command: &str, arguments: &str, players: Vec<Py<PyAny>>, files: Memory) -> PyResult<Reply> {
    let call = Call::new(players, files);
    let reply = call.watch(py, || api::call(command, arguments, &call))?;
    Ok(Reply { reply, inputs: call.inputs() })
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_class::<Reply>()?;
    module.add_class::<encoder::Encoder>()?;
    module.add_class::<opponent::Opponent>()?;
    module.add_class::<table::Table>()
}
