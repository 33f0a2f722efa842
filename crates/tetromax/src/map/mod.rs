//! Where a grid lies on a map.

use crate::grid::Cell;
use crate::number::{Tally, Value};

/// What a map's coordinates are measured in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    /// A unit of length that is this many metres.
    Length(f64),
    Degrees,
    /// The file does not say.
    Unstated,
}

/// Where a grid lies on a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// x and y of the outer corner of the first cell.
    origin: [f64; 2],
    /// How x and y change from a column to the next, and from a row to the next.
    col_step: [f64; 2],
    row_step: [f64; 2],
    unit: Unit,
}

impl Map {
    pub(crate) fn new(
        origin: [f64; 2],
        col_step: [f64; 2],
        row_step: [f64; 2],
        unit: Unit,
    ) -> Self {
        Self { origin, col_step, row_step, unit }
    }

    /// The height and the width of a cell, in the map's unit.
    pub fn cell_sides(&self) -> (f64, f64) {
        let length = |[x, y]: [f64; 2]| (x * x + y * y).sqrt();
        (length(self.row_step), length(self.col_step))
    }

    pub(crate) fn unit(&self) -> Unit {
        self.unit
    }

    /// x and y of a cell's centre.
    pub(crate) fn centre(&self, (row, col): Cell) -> (f64, f64) {
        let along = |axis: usize| {
            let across = (col as f64 + 0.5) * self.col_step[axis];
            let down = (row as f64 + 0.5) * self.row_step[axis];
            Tally::from_iter([self.origin[axis], across, down].map(Value::from)).total().to_f64()
        };
        (along(0), along(1))
    }
}
