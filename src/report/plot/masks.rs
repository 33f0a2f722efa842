//! The cells that masks single out.

use std::ops::Range;

use tetromax::{Run, Solution};

use super::scale::{EXCLUDED, OUTSIDE};

/// Each is sorted, but for the last.
#[derive(Default)]
pub struct Masks {
    pub excluded: Vec<Run>,
    pub outside: Vec<Run>,
    pub existing: Vec<Run>,
}

impl Masks {
    pub fn of(solution: &Solution) -> Self {
        Self {
            excluded: solution.excluded(),
            outside: solution.outside(),
            existing: solution.existing(),
        }
    }

    /// The palette's entry for cells that share a pixel, if a mask has them. One excluded cell is
    /// enough, so that a river shows.
    pub fn entry(&self, rows: Range<usize>, cols: Range<usize>) -> Option<u8> {
        let (row, col) = (rows.start.midpoint(rows.end), cols.start.midpoint(cols.end));
        if meets(&self.outside, row, col..col + 1) {
            return Some(OUTSIDE);
        }
        rows.into_iter().any(|row| meets(&self.excluded, row, cols.clone())).then_some(EXCLUDED)
    }
}

fn meets(runs: &[Run], row: usize, cols: Range<usize>) -> bool {
    let run = runs.get(runs.partition_point(|run| (run.row, run.end) <= (row, cols.start)));
    run.is_some_and(|run| run.row == row && run.start < cols.end)
}
