//! A piece on a grid.

use super::Shape;
use crate::grid::{Cell, Grid};
use crate::number::{Tally, Value};

/// Where a piece lies, and the sum that it covers.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub(crate) sum: Value,
    pub(crate) cells: Vec<Cell>,
}

impl Placement {
    /// Adds up `cells` directly.
    pub(crate) fn on(grid: &Grid<'_>, mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        let tally: Tally = cells.iter().filter_map(|&(row, col)| grid.get(row, col)).collect();
        Self { sum: tally.total(), cells }
    }

    /// The sum of the covered cells.
    pub fn sum(&self) -> Value {
        self.sum
    }

    /// The covered cells, sorted.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The shape of the covered cells.
    pub fn shape(&self) -> Shape {
        Shape::normalised(self.cells.clone())
    }
}
