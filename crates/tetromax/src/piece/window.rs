//! A rectangle of a grid's cells, with rows and columns of its own.

use std::ops::Range;

use super::run::{Run, Span};
use crate::grid::{Cell, Dimensions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    /// Where its first cell lies on the grid.
    pub corner: Cell,
    pub rows: usize,
    pub cols: usize,
}

impl Window {
    /// All of a grid with so many rows and columns.
    pub fn all((rows, cols): Dimensions) -> Self {
        Self { corner: (0, 0), rows, cols }
    }

    /// The smallest one that holds some runs.
    pub fn around(runs: impl Iterator<Item = Run>) -> Option<Self> {
        let boxes = runs.map(|run| ((run.row, run.start), (run.row + 1, run.end)));
        let (corner, end) = boxes.reduce(|(first, end), (other_first, other_end)| {
            let first = (first.0.min(other_first.0), first.1.min(other_first.1));
            (first, (end.0.max(other_end.0), end.1.max(other_end.1)))
        })?;
        Some(Self { corner, rows: end.0 - corner.0, cols: end.1 - corner.1 })
    }

    pub fn size(self) -> Dimensions {
        (self.rows, self.cols)
    }

    /// The grid's rows that it spans.
    pub fn row_range(self) -> Range<usize> {
        self.corner.0..self.corner.0 + self.rows
    }

    pub fn col_range(self) -> Range<usize> {
        self.corner.1..self.corner.1 + self.cols
    }

    /// Its cells on the grid.
    pub fn runs(self) -> impl Iterator<Item = Run> {
        let Range { start, end } = self.col_range();
        self.row_range().map(move |row| Run { row, start, end })
    }

    /// What it holds of some of the grid's cells, in its own rows and columns.
    pub fn clip(self, cells: impl Into<Span>) -> Option<Run> {
        let (span, (top, left)) = (cells.into(), self.corner);
        let row = usize::try_from(span.row - top as isize).ok().filter(|&row| row < self.rows)?;
        let own = |col: isize| ((col - left as isize).max(0) as usize).min(self.cols);
        let (start, end) = (own(span.start), own(span.end));
        (start < end).then_some(Run { row, start, end })
    }
}
