//! List first, compare later: write down every placement on the board, then take the best.
//!
//! It looks at no more placements than the table does, but it stores them all: 19 a cell, and so
//! 150 MB for a board of 500x500 whose values take 1 MB. Each is used once, right after all others
//! have pushed it out of the cache. That is why it is slow, and why the other methods keep only the best.

use super::board::{Board, Observer, laid_at};
use super::step::{Spot, Step};
use crate::message::{Error, Result};
use crate::piece::connected_shapes;

/// Four cells, in half the room that spots take.
type Entry = [(i32, i32); 4];

const MAX_BYTES: usize = 1 << 30;

pub(super) fn solve(
    board: &mut Board<'_, impl Observer>,
    starts: impl ExactSizeIterator<Item = Spot>,
) -> Result<()> {
    let orientations: Vec<[Spot; 4]> =
        connected_shapes(4, false).iter().map(super::transform::offsets).collect();
    let most = starts.len() * orientations.len();
    let mut list: Vec<Entry> = Vec::new();
    if most > MAX_BYTES / size_of::<Entry>() || list.try_reserve_exact(most).is_err() {
        let needed = (most >> 20) * size_of::<Entry>();
        let message = format!(
            "collect would list up to {most} placements in {needed} MiB of memory; its limit is {} MiB",
            MAX_BYTES >> 20
        );
        return Err(Error::limit(message).hint("every other method keeps only the best placement"));
    }

    for start in starts {
        for &orientation in &orientations {
            let cells = laid_at(start, orientation);
            if board.sum_if_fits(cells).is_some() {
                list.push(cells.map(|(row, col)| (row as i32, col as i32)));
                board.tell(Step::Listed { cells, number: list.len() });
            }
        }
    }

    for entry in list {
        board.try_piece(entry.map(|(row, col)| (row as isize, col as isize)));
    }
    Ok(())
}
