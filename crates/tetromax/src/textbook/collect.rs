//! List first, compare later: write down every placement on the board, then take the best.
//!
//! It looks at no more placements than the table does, but it stores them all: 19 a cell, and so
//! 150 MB for a board of 500x500 whose values take 1 MB. Each is used once, right after all others
//! have pushed it out of the cache. That is why it is slow, and why the other methods keep only the best.

use super::board::{Board, Observer, laid_at};
use super::step::{Spot, Step};
use super::table::ORIENTATIONS;
use crate::message::{Error, Result};

pub(super) fn solve(
    board: &mut Board<'_, impl Observer>,
    starts: impl ExactSizeIterator<Item = Spot>,
) -> Result<()> {
    let mut list = list_for(starts.len())?;
    for start in starts {
        for orientation in ORIENTATIONS {
            let cells = laid_at(start, orientation);
            if board.sum_if_fits(cells).is_some() {
                list.push(Entry::new(cells));
                board.report(Step::Listed { cells, number: list.len() });
            }
        }
    }

    for entry in list {
        board.try_piece(entry.cells());
    }
    Ok(())
}

/// Four cells, in half the room that spots take.
struct Entry([(i32, i32); 4]);

impl Entry {
    #[inline]
    fn new(cells: [Spot; 4]) -> Self {
        Self(cells.map(|(row, col)| (row as i32, col as i32)))
    }

    #[inline]
    fn cells(&self) -> [Spot; 4] {
        self.0.map(|(row, col)| (row as isize, col as isize))
    }
}

const MIB: usize = 1024 * 1024;

/// The longest list: seven times the exercise's, and still within a laptop's memory.
const MAX_MIB: usize = 1024;

/// An empty list, with room for every placement from so many starts.
fn list_for(starts: usize) -> Result<Vec<Entry>> {
    let most = starts * ORIENTATIONS.len();
    let needed = most.div_ceil(MIB / size_of::<Entry>());
    let mut list = Vec::new();
    if needed > MAX_MIB || list.try_reserve_exact(most).is_err() {
        let message = format!(
            "collect would list up to {most} placements in {needed} MiB of memory; its limit is {MAX_MIB} MiB"
        );
        return Err(Error::limit(message).hint("every other method keeps only the best placement"));
    }
    Ok(list)
}
