//! Depth-first search without a visited grid: each walk carries its own path, so there is nothing to
//! unmark. The T comes from the [`cross`]. Cost: up to 36 walks and one T a cell.

use super::board::{Board, Observer, neighbours};
use super::cross;
use super::step::{Spot, Step};
use crate::number::Value;

pub(super) fn solve(board: &mut Board<'_, impl Observer>, starts: impl Iterator<Item = Spot>) {
    for start in starts {
        walk(board, start, [start; 4], 0, 0.into());
        cross::best_tee(board, start);
    }
}

/// Steps onto `cell` after the first `length` cells of `path`, which add up to `sum`.
fn walk(
    board: &mut Board<'_, impl Observer>,
    cell: Spot,
    mut path: [Spot; 4],
    length: usize,
    sum: Value,
) {
    let Some(value) = board.step_onto(cell, || path[..length].contains(&cell)) else { return };
    let sum = sum + value;
    path[length] = cell;
    board.tell(Step::Enter { cell, sum });

    if length + 1 == 4 {
        board.offer(path, sum);
    } else {
        for next in neighbours(cell) {
            walk(board, next, path, length + 1, sum);
        }
    }
    board.tell(Step::Leave { cell });
}
