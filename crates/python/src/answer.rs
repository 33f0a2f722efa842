//! A solution as plain Python data, and back.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use tetromax::{Cell, Dimensions, Map, Solution, Unit, Value};
use tetromax_cli::{Answer, Shares};

use crate::number::Number;
use crate::runs::{packed, unpacked};
use crate::wording::{Remark, Remarks};

/// It becomes the dictionary `Found` of `_core.pyi`.
#[derive(IntoPyObject)]
pub struct Found<'py> {
    /// What the command prints for `--json --brief`.
    report: String,
    /// Whether the sums are floats.
    is_decimal: bool,
    runs: Vec<Bound<'py, PyBytes>>,
    hectares: Option<Vec<f64>>,
    proven: usize,
    counts_discs: bool,
    shortfall: Option<Remark>,
    notes: Vec<String>,
    warnings: Vec<Remark>,
    transform: Option<(f64, f64, f64, f64, f64, f64)>,
    crs: Option<String>,
    is_in_degrees: bool,
}

impl<'py> Found<'py> {
    /// For a grid of this `size`. The `remarks` are those from before the solving.
    pub fn new(
        py: Python<'py>,
        solution: &Solution,
        size: Dimensions,
        map: Option<&Map>,
        mut remarks: Remarks,
    ) -> PyResult<Self> {
        remarks.add(solution.notes(), solution.warnings(), "");
        let placements = solution.placements();
        Ok(Self {
            report: tetromax_cli::brief_json(solution, size, map).to_string(),
            is_decimal: placements.iter().any(|found| found.sum().as_integer().is_none()),
            runs: placements
                .iter()
                .map(|found| packed(py, found.runs()))
                .collect::<PyResult<_>>()?,
            hectares: solution.hectares(),
            proven: solution.proven(),
            counts_discs: solution.counts_discs(),
            shortfall: solution.shortfall().map(|shortfall| Remark::of_warning(shortfall, "")),
            notes: remarks.notes,
            warnings: remarks.warnings,
            transform: map.map(|map| map.transform().into()),
            crs: map.and_then(Map::crs),
            is_in_degrees: map.is_some_and(|map| map.unit() == Unit::Degrees),
        })
    }
}

/// What pictures and polygons need of a Python `Solution`.
#[derive(FromPyObject)]
pub struct Selected {
    placements: Vec<Placed>,
    #[pyo3(attribute("_proven"))]
    proven: usize,
    #[pyo3(attribute("_counts_discs"))]
    counts_discs: bool,
    bound: Option<Number>,
    total: Option<Number>,
    radius: Option<f64>,
    share: Option<f64>,
    before: Option<Number>,
    coverage: Option<f64>,
}

#[derive(FromPyObject)]
struct Placed {
    sum: Number,
    #[pyo3(attribute("_runs"))]
    runs: PyBackedBytes,
    centre: Option<Cell>,
    filled: Option<usize>,
    #[pyo3(attribute("_hectares"))]
    hectares: Option<f64>,
    #[pyo3(attribute("_site"))]
    site: Option<String>,
}

impl Selected {
    pub fn into_answer(self, map: Option<&Map>) -> Answer {
        let Self { radius, share, coverage, .. } = self;
        let proven = if self.bound.is_none() { self.placements.len() } else { self.proven };
        let piece = |Placed { sum, runs, centre, filled, hectares, site }| {
            let runs = unpacked(&runs);
            // A pickle of version 3 has none.
            let hectares = Option::or_else(hectares, || map?.hectares(&runs));
            tetromax_cli::Placed { sum: Value::from(sum), runs, centre, filled, hectares, site }
        };
        Answer {
            pieces: self.placements.into_iter().map(piece).collect(),
            proven,
            bound: self.bound.map(Value::from),
            counts_discs: self.counts_discs,
            total: self.total.map(Value::from),
            shares: Shares { radius, share, before: self.before.map(Value::from), coverage },
        }
    }
}
