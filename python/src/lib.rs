//! The compiled half of the Python package: each command is arguments in, one library call, and JSON out.
//!
//! Signatures, docstrings and result types are in the Python half, `outwit/`.

mod call;
mod players;
mod table;

use outwit::api;
use pyo3::prelude::*;

use crate::call::Call;

/// What a call gives Python.
#[pyclass(frozen, module = "outwit._native")]
struct Reply(api::Reply);

#[pymethods]
impl Reply {
    #[getter]
    fn json(&self) -> &str {
        self.0.json()
    }

    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    /// The report as a whole page and as a part of one, if the result has a report.
    fn draw(&self, py: Python<'_>) -> Option<(String, String)> {
        py.detach(|| self.0.report().map(|report| (report.html(), report.embedded())))
    }
}

/// Runs a command on arguments in JSON, which name the Python players by their places in `players`.
#[pyfunction]
fn run(py: Python<'_>, command: &str, arguments: &str, players: Vec<Py<PyAny>>) -> PyResult<Reply> {
    let call = Call::new(players);
    call.watch(py, || api::call(command, arguments, &call)).map(Reply)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_class::<Reply>()?;
    module.add_class::<table::Table>()
}
