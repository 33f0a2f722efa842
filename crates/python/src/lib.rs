//! The Python binding: arrays and keywords in, one library call, plain tuples out.

mod array;
mod options;

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use array::Array;
use options::Options;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tetromax::{Cancel, Cell, Value};

const SIGNAL_POLL: Duration = Duration::from_millis(50);

type Number = Py<PyAny>;

/// A sum, the cells, and the letter.
type Placement = (Number, Vec<Cell>, Option<char>);

/// An `int` or a `float`.
#[derive(FromPyObject, Clone, Copy)]
enum Given {
    Integer(i128),
    Decimal(f64),
}

impl From<Given> for Value {
    fn from(number: Given) -> Self {
        match number {
            Given::Integer(whole) => Self::Integer(whole),
            Given::Decimal(decimal) => Self::Decimal(decimal),
        }
    }
}

fn number(py: Python<'_>, value: Value) -> PyResult<Number> {
    value.as_integer().map_or_else(|| value.to_f64().into_py_any(py), |whole| whole.into_py_any(py))
}

fn refusal(error: tetromax::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Runs `work` on a thread without the GIL, and meanwhile lets Python handle signals such as Ctrl-C.
fn interruptibly<T: Send>(
    py: Python<'_>,
    cancel: &Cancel,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            std::thread::Builder::new().spawn_scoped(scope, move || {
                _ = sender.send(catch_unwind(AssertUnwindSafe(work)))
            })?;
            loop {
                match receiver.recv_timeout(SIGNAL_POLL) {
                    Ok(Ok(result)) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?
                    }
                    _ => {
                        return Err(PyRuntimeError::new_err(
                            "tetromax failed; this is a bug in it",
                        ));
                    }
                }
            }
        })
    })
}

/// The placements, and a bound if they are not proven.
#[pyfunction]
fn solve(
    py: Python<'_>,
    array: Array<'_>,
    nodata: Option<Given>,
    options: Options<'_>,
) -> PyResult<(Vec<Placement>, Option<Number>)> {
    let cancel = Cancel::new();
    let (grid, query) = (array.grid()?, options.query()?.cancel_with(&cancel));
    let solution = interruptibly(py, &cancel, || {
        query.solve(&nodata.into_iter().fold(grid, tetromax::Grid::with_nodata))
    })?
    .map_err(refusal)?;
    let placement = |found: &tetromax::Placement| {
        Ok((number(py, found.sum())?, found.cells().to_vec(), found.shape().letter()))
    };
    let placements = solution.placements().iter().map(placement).collect::<PyResult<_>>()?;
    Ok((placements, solution.bound().map(|bound| number(py, bound)).transpose()?))
}

#[pyfunction]
fn heat_map(
    py: Python<'_>,
    array: Array<'_>,
    nodata: Option<Given>,
    pieces: Vec<(Given, Vec<Cell>)>,
    bound: Option<Given>,
) -> PyResult<String> {
    let grid = nodata.into_iter().fold(array.grid()?, tetromax::Grid::with_nodata);
    let pieces: Vec<(Value, &[Cell])> =
        pieces.iter().map(|(sum, cells)| ((*sum).into(), &cells[..])).collect();
    let svg = interruptibly(py, &Cancel::new(), || {
        tetromax_cli::heat_map_svg(&grid, &pieces, bound.map(Value::from))
    })?;
    svg.map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

/// Runs the `tetromax` command, and gives its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| tetromax_cli::run(args))
}

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(solve, module)?)?;
    module.add_function(wrap_pyfunction!(heat_map, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
