//! A rectangle of centres.

use std::ops::Range;

use super::ground::Ground;
use crate::grid::{Cell, Dimensions};
use crate::piece::Run;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Block {
    pub first: Cell,
    pub last: Cell,
}

impl Block {
    pub fn single(centre: Cell) -> Self {
        Self { first: centre, last: centre }
    }

    /// `None` if there is no row or no column.
    pub fn of(rows: Range<usize>, cols: Range<usize>) -> Option<Self> {
        Some(Self { first: (rows.start, cols.start), last: (rows.last()?, cols.last()?) })
    }

    pub fn rows(self) -> Range<usize> {
        self.first.0..self.last.0 + 1
    }

    pub fn cols(self) -> Range<usize> {
        self.first.1..self.last.1 + 1
    }

    pub fn signed_rows(self) -> Range<isize> {
        self.first.0 as isize..self.last.0 as isize + 1
    }

    pub fn signed_cols(self) -> Range<isize> {
        self.first.1 as isize..self.last.1 as isize + 1
    }

    /// The number of its centres.
    pub fn len(self) -> usize {
        self.rows().len() * self.cols().len()
    }

    /// The blocks in its corners that have at most so many rows and columns.
    pub fn corners(self, (rows, cols): Dimensions) -> [Self; 4] {
        let (down, across) = (rows.min(self.rows().len()) - 1, cols.min(self.cols().len()) - 1);
        let (top, left) = self.first;
        let (bottom, right) = (self.last.0 - down, self.last.1 - across);
        [(top, left), (bottom, right), (top, right), (bottom, left)]
            .map(|first| Self { first, last: (first.0 + down, first.1 + across) })
    }

    pub fn runs(self) -> impl Iterator<Item = Run> {
        self.rows().map(move |row| Run { row, start: self.first.1, end: self.last.1 + 1 })
    }

    pub fn middle(self) -> Cell {
        (self.first.0.midpoint(self.last.0), self.first.1.midpoint(self.last.1))
    }

    /// Halves the side that is longer on the ground, of those with more than the `least` rows and
    /// columns. The first half gets a multiple of those.
    pub fn halves(self, ground: &Ground, least: Dimensions) -> Option<[Self; 2]> {
        let (rows, cols, middle) = (self.rows(), self.cols(), self.middle());
        let cut = |range: &Range<usize>, least: usize| {
            (range.len() > least).then(|| range.start + (range.len() / 2).next_multiple_of(least))
        };
        let is_wide = || {
            ground.distance(middle, (middle.0, self.last.1))
                >= ground.distance(middle, (self.last.0, middle.1))
        };
        let halves = match (cut(&rows, least.0), cut(&cols, least.1)) {
            (row, Some(col)) if row.is_none() || is_wide() => {
                [Self::of(rows.clone(), cols.start..col), Self::of(rows, col..cols.end)]
            }
            (row, _) => [Self::of(rows.start..row?, cols.clone()), Self::of(row?..rows.end, cols)],
        };
        Some([halves[0]?, halves[1]?])
    }

    /// The other centres.
    pub fn without(self, (row, col): Cell) -> impl Iterator<Item = Self> {
        let (rows, cols) = (self.rows(), self.cols());
        let parts = [
            Self::of(rows.start..row, cols.clone()),
            Self::of(row..row + 1, cols.start..col),
            Self::of(row..row + 1, col + 1..cols.end),
            Self::of(row + 1..rows.end, cols),
        ];
        parts.into_iter().flatten()
    }
}
