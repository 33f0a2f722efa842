//! The Python binding: a grid and keywords in, one library call, plain data out.

mod answer;
mod blocks;
mod interrupt;
mod keywords;
mod number;
mod query;
mod runs;
mod source;
mod wording;

use std::ffi::OsString;
use std::sync::Arc;

use answer::{Found, Selected};
use interrupt::{Raised, interruptibly};
use keywords::{Keywords, wrong_type};
use number::Number;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use source::{Place, Source, map_of};
use tetromax::{Cancel, Progress, Query};
use wording::{Remarks, exception};

#[pyfunction]
fn solve<'py>(
    py: Python<'py>,
    source: Source<'py>,
    keywords: Keywords<'py>,
) -> PyResult<Found<'py>> {
    let (cancel, raised) = (Cancel::new(), Arc::new(Raised::default()));
    let mut remarks = Remarks::default();
    let mut query = query::query(&keywords, &mut remarks)?.cancel_with(&cancel);
    if let Some(progress) = keywords.any("progress")? {
        query = query.on_progress(listener(progress, cancel.clone(), raised.clone())?);
    }
    let (solution, size, map) = match &source {
        Source::Array(array) => {
            let (grid, map) = (array.grid(&mut remarks)?, array.map()?);
            let query = map.iter().fold(query, Query::map);
            let solved = interruptibly(py, &cancel, || query.solve(&grid))?;
            (solved.map_err(exception)?, (grid.rows(), grid.cols()), map)
        }
        Source::File(file) => {
            let (solution, layout) = file.read(py, &cancel, |reader| query.solve_reader(reader))?;
            remarks.add(layout.notes(), layout.warnings(), "");
            (solution, (layout.rows(), layout.cols()), layout.map().cloned())
        }
    };
    raised.check()?;
    Found::new(py, &solution, size, map.as_ref(), remarks)
}

/// Calls `progress`, and stops the work if that returns true or raises.
fn listener(
    progress: Bound<'_, PyAny>,
    cancel: Cancel,
    raised: Arc<Raised>,
) -> PyResult<impl Fn(Progress) + use<>> {
    if !progress.is_callable() {
        return Err(wrong_type(&progress, "progress", "a function"));
    }
    let progress = progress.unbind();
    Ok(move |Progress { best, bound, .. }| {
        let call = |py: Python<'_>| {
            progress.call1(py, (Number::as_printed(best), Number::as_printed(bound)))?.is_truthy(py)
        };
        if raised.keep(Python::attach(call)) != Ok(false) {
            cancel.cancel();
        }
    })
}

/// The SVG that a notebook shows.
#[pyfunction]
fn heat_map(py: Python<'_>, source: Source<'_>, selected: Selected) -> PyResult<String> {
    let cancel = Cancel::new();
    let answer = selected.into_answer(None);
    let svg = match &source {
        Source::Array(array) => {
            let grid = array.grid(&mut Remarks::default())?;
            let map = array.map()?;
            interruptibly(py, &cancel, || tetromax_cli::heat_map(&grid, map.as_ref(), &answer))?
        }
        Source::File(file) => file.read(py, &cancel, |reader| {
            let (grid, layout) = reader.into_grid()?;
            Ok(tetromax_cli::heat_map(&grid, layout.map(), &answer))
        })?,
    };
    svg.map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

/// GeoJSON on a map, or in columns and rows.
#[pyfunction]
fn geojson(selected: Selected, place: Option<Place>) -> PyResult<String> {
    let map = map_of(place.as_ref())?;
    Ok(tetromax_cli::feature_collection(map.as_ref(), &selected.into_answer(map.as_ref())))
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
    module.add_class::<blocks::Plan>()?;
    module.add_function(wrap_pyfunction!(blocks::marked_runs, module)?)?;
    module.add_function(wrap_pyfunction!(blocks::count_values, module)?)?;
    module.add_function(wrap_pyfunction!(heat_map, module)?)?;
    module.add_function(wrap_pyfunction!(geojson, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
