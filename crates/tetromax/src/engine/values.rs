//! The numbers that an engine adds: those of a grid, or of a grid under its masks.

use super::exact::MISSING;
use crate::grid::{Cell, Dimensions, Grid, check_value};
use crate::message::Result;
use crate::number::Value;
use crate::piece::{Run, Window};

pub(crate) trait Values: Sync {
    fn size(&self) -> Dimensions;

    fn has_decimals(&self) -> bool;

    /// `None` for a cell that no piece may cover.
    fn value(&self, cell: Cell) -> Option<Value>;

    /// A run's values, with NaN where there is none.
    fn floats(&self, run: Run) -> Vec<f64>;

    /// The same for integers, with `MISSING`. Those beyond 63 bits stay beyond the limit for sums.
    fn integers(&self, run: Run) -> Vec<i64>;

    /// The sum that is reported for some runs.
    fn sum(&self, runs: &[Run]) -> Value {
        if self.has_decimals() {
            let decimals = runs.iter().flat_map(|&run| self.floats(run));
            let terms = decimals.filter(|decimal| decimal.abs() > 0.0).chain([0.0]);
            return terms.map(Value::Decimal).sum();
        }
        let integers = runs.iter().flat_map(|&run| self.integers(run));
        Value::Integer(integers.filter(|&whole| whole != MISSING).map(i128::from).sum())
    }
}

impl dyn Values + '_ {
    /// Every cell that has a value, row after row.
    pub fn all(&self) -> impl Iterator<Item = (Cell, Value)> {
        let cells = Window::all(self.size()).runs().flat_map(Run::cells);
        cells.filter_map(|cell| Some((cell, self.value(cell)?)))
    }

    /// Refuses the first value that `size` cells could not add up safely.
    pub fn check(&self, size: usize) -> Result<()> {
        self.all().try_for_each(|(cell, value)| check_value(value, size, cell))
    }
}

impl Values for Grid<'_> {
    fn size(&self) -> Dimensions {
        (self.rows(), self.cols())
    }

    fn has_decimals(&self) -> bool {
        self.cells().has_decimals()
    }

    fn value(&self, (row, col): Cell) -> Option<Value> {
        self.get(row, col)
    }

    fn floats(&self, run: Run) -> Vec<f64> {
        self.floats_of(run.row, run.start..run.end)
    }

    fn integers(&self, run: Run) -> Vec<i64> {
        self.integers_of(run.row, run.start..run.end, MISSING)
    }
}
