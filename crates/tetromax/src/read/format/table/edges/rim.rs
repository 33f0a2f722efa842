//! The outer rows and columns of a table, kept while it streams by. A small table is all rim.

use std::collections::VecDeque;
use std::ops::Range;

use super::values::{KEPT, Part};
use crate::grid::{Cells, Stored, with_numbers};

/// This many rows and columns are added up in full, which is enough to know a total by.
const SUMMED: usize = 6;

/// A longer row is not added up, for the time it takes. Its total would lie far outside the rest.
const LONGEST_SUMMED: usize = 100_000;

/// Where a row is in the file: as a spreadsheet counts, from 0, and as an editor does.
#[derive(Clone, Copy)]
pub(in crate::read) struct RowPlace {
    pub row: usize,
    pub line: u64,
}

pub(super) struct RimRow {
    /// Its number in the grid.
    pub number: usize,
    pub place: RowPlace,
    /// One for each kept column. NaN is a missing cell.
    pub values: Vec<f64>,
    /// What the columns that are not kept add up to, if that is known.
    pub between: Option<Part>,
}

pub(in crate::read) struct Rim {
    width: usize,
    /// The column of the file that is the grid's first.
    pub(super) first_col: usize,
    pub(super) kept_cols: Vec<usize>,
    /// The first and the last rows that have a value.
    pub(super) rows: VecDeque<RimRow>,
    has_dropped_rows: bool,
    /// The totals of the first columns.
    totals: Vec<Part>,
}

impl Rim {
    pub fn new(width: usize, first_col: usize) -> Self {
        let between = columns_between(width);
        Self {
            width,
            first_col,
            kept_cols: (0..between.start).chain(between.end..width).collect(),
            rows: VecDeque::new(),
            has_dropped_rows: false,
            totals: vec![Part::default(); SUMMED.min(width)],
        }
    }

    /// Takes whole rows, the first of which is row `top` of the grid.
    pub fn add(&mut self, cells: &Cells<'_>, top: usize, place: impl Fn(usize) -> RowPlace) {
        for (col, total) in self.totals.iter_mut().enumerate() {
            *total += add_up(cells, col..cells.len(), self.width);
        }
        let (width, between) = (self.width, columns_between(self.width));
        let keep = |row: usize| {
            let value =
                |col: &usize| cells.get(row * width + col).map_or(f64::NAN, |value| value.to_f64());
            let values: Vec<f64> = self.kept_cols.iter().map(value).collect();
            let between = between.is_empty().then(Part::default);
            let has_value = values.iter().any(|value| !value.is_nan());
            has_value.then(|| RimRow { number: top + row, place: place(row), values, between })
        };
        let mut rows = (0..cells.len() / width).filter_map(keep);
        while self.rows.len() < KEPT
            && let Some(mut row) = rows.next()
        {
            if self.rows.len() < SUMMED && width <= LONGEST_SUMMED {
                let start = (row.number - top) * width;
                row.between = Some(add_up(cells, start + between.start..start + between.end, 1));
            }
            self.rows.push_back(row);
        }
        // One more than is kept shows that some are dropped.
        let last: Vec<RimRow> = rows.rev().take(KEPT + 1).collect();
        self.rows.extend(last.into_iter().rev());
        if self.rows.len() > 2 * KEPT {
            self.rows.drain(KEPT..self.rows.len() - KEPT);
            self.has_dropped_rows = true;
        }
    }

    /// Leaves the first column out of every test.
    pub fn remove_first_column(&mut self) {
        for row in &mut self.rows {
            row.values[0] = f64::NAN;
        }
    }

    /// What the rows that are not kept add up to in a kept column, if that is known.
    pub(super) fn between_rows(&self, col: usize) -> Option<Part> {
        if !self.has_dropped_rows {
            return Some(Part::default());
        }
        let kept: Part = self.rows.iter().map(|row| row.values[col]).collect();
        let total = self.totals.get(col)?;
        Some(Part { sum: total.sum - kept.sum, count: total.count - kept.count })
    }
}

fn columns_between(width: usize) -> Range<usize> {
    let start = KEPT.min(width);
    start..start.max(width.saturating_sub(KEPT))
}

fn add_up(cells: &Cells<'_>, range: Range<usize>, step: usize) -> Part {
    let missing = cells.missing.as_deref();
    let present =
        range.step_by(step).filter(|&index| missing.is_none_or(|missing| !missing[index]));
    with_numbers!(&cells.numbers, numbers => present.map(|index| numbers[index].to_f64()).collect())
}
