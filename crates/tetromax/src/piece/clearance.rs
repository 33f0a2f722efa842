//! The cells that are too near a placement for another one.

use std::ops::Range;

use super::distance::{Distance, reaches};
use super::run::{Run, Span, merged};
use super::window::Window;
use crate::grid::{Cell, Dimensions};

#[derive(Clone, Debug)]
pub(crate) struct Clearance {
    pub apart: Distance,
    /// For 0, 1, 2… rows away, how many columns to either side.
    reaches: Vec<usize>,
    /// On a map that goes round the globe: for each row, the columns in one turn.
    pub laps: Vec<usize>,
}

impl Clearance {
    /// For cells that are fewer rows and columns from each other than `most`.
    pub fn new(apart: Distance, most: Cell) -> Self {
        let reaches = reaches(|rows, cols| apart.is_too_near(rows, cols), most.0, most.1);
        Self { apart, reaches, laps: Vec::new() }
    }

    /// The same with rows and columns exchanged.
    pub fn transposed(&self) -> Self {
        let (Distance { in_rows, in_cols }, (rows, cols)) = (self.apart, self.reach());
        Self::new(Distance { in_rows: in_cols, in_cols: in_rows }, (cols + 1, rows + 1))
    }

    /// How many rows and columns it reaches.
    pub fn reach(&self) -> Dimensions {
        (self.reaches.len() - 1, self.reaches[0])
    }

    /// Some cells and all that are too near them, as merged runs of a `window`.
    pub fn around(&self, cells: impl Iterator<Item: Into<Span>>, window: Window) -> Vec<Run> {
        let mut spans: Vec<Span> = cells.map(Into::into).collect();
        if let Some(last_row) = self.laps.len().checked_sub(1) {
            for Span { row, start, end } in spans.clone() {
                let lap = self.laps[(row.max(0) as usize).min(last_row)] as isize;
                spans.extend([-lap, lap].map(|by| Span { row, start: start + by, end: end + by }));
            }
        }
        if self.reach() != (0, 0) {
            let rows = window.row_range();
            let (top, end) = (rows.start as isize, rows.end as isize);
            let upside_down = |span: Span| Span { row: -span.row, ..span };
            let flipped = spans.iter().copied().map(upside_down).collect();
            let above = self.below(flipped, 1 - end..1 - top);
            spans = self.below(spans, top..end);
            spans.extend(above.into_iter().map(upside_down));
        }
        merged(spans.into_iter().filter_map(|span| window.clip(span)).collect())
    }

    /// The cells of `rows` that are too near a span in their own row or above it. In each column only
    /// the nearest span counts, so the work does not grow with the number of spans times the distance.
    fn below(&self, mut spans: Vec<Span>, rows: Range<isize>) -> Vec<Span> {
        spans.sort_unstable();
        let (Some(first), Some(last)) = (spans.first(), spans.last()) else { return spans };
        let rows = rows.start.max(first.row)..rows.end.min(last.row + self.reaches.len() as isize);

        // The columns between two edges lie in the same spans.
        let mut edges: Vec<isize> = spans.iter().flat_map(|span| [span.start, span.end]).collect();
        edges.sort_unstable();
        edges.dedup();
        let index = |col: isize| edges.partition_point(|&edge| edge < col);
        let mut nearest_rows = vec![None; edges.len()];

        let mut waiting = spans.iter().peekable();
        let mut near: Vec<Span> = Vec::new();
        for row in rows {
            while let Some(span) = waiting.next_if(|span| span.row <= row) {
                nearest_rows[index(span.start)..index(span.end)].fill(Some(span.row));
            }
            for (ends, nearest) in edges.windows(2).zip(&nearest_rows) {
                let reach = nearest.and_then(|nearest| self.reaches.get(row.abs_diff(nearest)));
                let Some(&reach) = reach else { continue };
                let (mut start, mut end) = (ends[0] - reach as isize, ends[1] + reach as isize);
                while let Some(met) = near.pop_if(|last| last.row == row && last.end >= start) {
                    (start, end) = (start.min(met.start), end.max(met.end));
                }
                near.push(Span { row, start, end });
            }
        }
        near
    }
}
