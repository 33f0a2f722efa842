//! Distances across cells, which need not be square: discs, rectangles, and gaps.

use super::run::Run;
use super::shape::{MAX_SIDE, Shape, too_large};
use crate::message::Result;

/// Lengths within this share of each other are equal, so that 3 cells of 0.1 km make 0.3 km.
const ROUNDING: f64 = 1e-12;

/// A distance, as so many cell heights and as so many cell widths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Distance {
    pub in_rows: f64,
    pub in_cols: f64,
}

impl Distance {
    pub fn in_cells(cells: f64) -> Self {
        Self { in_rows: cells, in_cols: cells }
    }

    /// The square of the way over some rows and columns, where this distance counts as 1.
    fn squared(self, rows: usize, cols: usize) -> f64 {
        let share = |cells: usize, all: f64| if cells == 0 { 0.0 } else { cells as f64 / all };
        let (down, right) = (share(rows, self.in_rows), share(cols, self.in_cols));
        down * down + right * right
    }

    /// The cells whose centres lie within this distance of one cell's centre, the rim included.
    pub fn disc(self) -> Result<Shape> {
        let covers = |rows: usize, cols: usize| self.squared(rows, cols) <= 1.0 + ROUNDING;
        let beyond = MAX_SIDE.div_ceil(2);
        if covers(beyond, 0) || covers(0, beyond) {
            return Err(too_large());
        }
        let reaches = reaches(covers, beyond, beyond);
        let (middle_row, middle_col) = (reaches.len() - 1, reaches[0]);
        let run = |row: usize| {
            let reach = reaches[row.abs_diff(middle_row)];
            Run { row, start: middle_col - reach, end: middle_col + reach + 1 }
        };
        Ok(Shape::of_runs((0..=2 * middle_row).map(run).collect()))
    }

    /// Whether two cells so many rows and columns apart are one, or have less than this distance
    /// between their edges.
    pub fn is_too_near(self, rows: usize, cols: usize) -> bool {
        if self.in_rows == 0.0 {
            return (rows, cols) == (0, 0);
        }
        self.squared(rows.saturating_sub(1), cols.saturating_sub(1)) < 1.0 - ROUNDING
    }
}

/// A solid rectangle, whose sides are not 0.
pub(crate) fn rectangle(rows: usize, cols: usize) -> Result<Shape> {
    if rows.max(cols) > MAX_SIDE {
        return Err(too_large());
    }
    Ok(Shape::of_runs((0..rows).map(|row| Run { row, start: 0, end: cols }).collect()))
}

/// For 0, 1, 2… rows from a cell, the most columns from it at which `holds` is still true. It looks
/// at fewer than `rows` and `cols`, and `holds` never turns true again further out.
pub(super) fn reaches(
    holds: impl Fn(usize, usize) -> bool,
    rows: usize,
    cols: usize,
) -> Vec<usize> {
    let mut reach = (0..cols).take_while(|&col| holds(0, col)).count() - 1;
    let mut reaches = Vec::new();
    for row in (0..rows).take_while(|&row| holds(row, 0)) {
        while !holds(row, reach) {
            reach -= 1;
        }
        reaches.push(reach);
    }
    reaches
}
