//! A plan whose blocks Dask schedules.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use tetromax::{BlockAnswer, Cancel, Cell, Dimensions, Map, Run, Value};

use crate::answer::Found;
use crate::interrupt::{Raised, interruptibly};
use crate::keywords::Keywords;
use crate::number::Number;
use crate::query::query;
use crate::runs::{packed, unpacked};
use crate::source::{Array, Place, map_of};
use crate::wording::{Remark, Remarks, exception};

/// A [`BlockAnswer`] as tuples that Python can pickle and need not look into.
type Pickled<Runs> =
    (Vec<(Number, Runs, Option<Cell>, u32, Option<u8>)>, Option<Number>, usize, bool, bool);

#[pyclass(frozen)]
pub struct Plan {
    plan: tetromax::Plan,
    size: Dimensions,
    map: Option<Map>,
    cancel: Cancel,
    remarks: Remarks,
}

#[pymethods]
impl Plan {
    /// For a size in percent, `count_values` is asked how many cells of some runs hold a value.
    #[new]
    fn new(
        keywords: Keywords<'_>,
        size: Dimensions,
        place: Option<Place>,
        count_values: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let (map, cancel, raised) = (map_of(place.as_ref())?, Cancel::new(), Raised::default());
        let mut remarks = Remarks::default();
        let query = map.iter().fold(query(&keywords, &mut remarks)?, tetromax::Query::map);
        let plan = query.cancel_with(&cancel).plan(size, &mut |runs| {
            let runs = packed(count_values.py(), runs.into_iter());
            raised.keep(runs.and_then(|runs| count_values.call1((runs,))?.extract()))
        });
        Ok(Self { plan: raised.or(plan)?, size, map, cancel, remarks })
    }

    #[getter]
    fn span(&self) -> Option<Dimensions> {
        self.plan.span()
    }

    /// It also gives the doubts about how the block was read.
    fn solve_block<'py>(
        &self,
        py: Python<'py>,
        block: Array<'py>,
        corner: Cell,
        lost: &[u8],
    ) -> PyResult<(Pickled<Bound<'py, PyBytes>>, Vec<Remark>)> {
        let mut remarks = Remarks::default();
        let (grid, lost) = (block.grid(&mut remarks)?, unpacked(lost));
        let answer =
            interruptibly(py, &self.cancel, || self.plan.solve_block(&grid, corner, &lost))?;
        let BlockAnswer { placements, bound, doubt, has_missing, has_placeholders } =
            answer.map_err(exception)?;
        let mut pickled = Vec::new();
        for (sum, runs, centre, missing, marker) in placements {
            pickled.push((sum.into(), packed(py, runs.into_iter())?, centre, missing, marker));
        }
        Ok((
            (pickled, bound.map(Number::from), doubt, has_missing, has_placeholders),
            remarks.warnings,
        ))
    }

    /// `solve` takes the numbers of some blocks and the runs that are lost, and gives their answers.
    fn solve_in_blocks<'py>(
        &self,
        blocks: usize,
        solve: &Bound<'py, PyAny>,
    ) -> PyResult<Found<'py>> {
        let (py, raised) = (solve.py(), Raised::default());
        let answers = |numbers: &[usize], lost: &[Run]| -> PyResult<Vec<BlockAnswer>> {
            let pickled: Vec<Pickled<PyBackedBytes>> =
                solve.call1((numbers, packed(py, lost.iter().copied())?))?.extract()?;
            Ok(pickled.into_iter().map(unpickled).collect())
        };
        let solution = self
            .plan
            .solve_in_blocks(blocks, &mut |numbers, lost| raised.keep(answers(numbers, lost)));
        Found::new(py, &raised.or(solution)?, self.size, self.map.as_ref(), self.remarks.clone())
    }
}

fn unpickled(
    (pickled, bound, doubt, has_missing, has_placeholders): Pickled<PyBackedBytes>,
) -> BlockAnswer {
    let mut placements = Vec::new();
    for (sum, runs, centre, missing, marker) in pickled {
        placements.push((sum.into(), unpacked(&runs), centre, missing, marker));
    }
    BlockAnswer { placements, bound: bound.map(Value::from), doubt, has_missing, has_placeholders }
}

/// The cells of a mask's block that are neither zero nor missing, where its first lies at `corner`.
#[pyfunction]
pub fn marked_runs<'py>(
    py: Python<'py>,
    block: Array<'py>,
    corner: Cell,
) -> PyResult<Bound<'py, PyBytes>> {
    let runs = tetromax::marked_runs(&block.grid(&mut Remarks::default())?, corner);
    packed(py, runs.into_iter())
}

/// How many cells of some runs hold a value in a block whose first cell lies at `corner`.
#[pyfunction]
pub fn count_values(block: Array<'_>, corner: Cell, runs: &[u8]) -> PyResult<usize> {
    Ok(tetromax::count_values(&block.grid(&mut Remarks::default())?, corner, &unpacked(runs)))
}
