//! Depth-first search without a visited grid: each walk carries its own cells, so there is nothing to
//! unmark. The T comes from the [`cross`]. Cost: up to 36 walks and one T a cell.

use super::board::{Board, Observer, neighbours};
use super::cross;
use super::step::{Obstacle, Spot, Step};
use super::walk::Walk;
use crate::number::Value;

pub(super) fn solve(board: &mut Board<'_, impl Observer>, starts: impl Iterator<Item = Spot>) {
    for start in starts {
        let Some(value) = board.step_onto(start) else { continue };
        search(board, &Walk::starting_at(start), value);
        cross::best_tee(board, start);
    }
}

/// Tries every way to bring `walk`, which adds up to `sum`, to four cells.
fn search(board: &mut Board<'_, impl Observer>, walk: &Walk, sum: Value) {
    let cell = walk.last();
    board.report(Step::Enter { cell, sum });

    if let Some(piece) = walk.piece() {
        board.offer(piece, sum);
    } else {
        for next in neighbours(cell) {
            let Some(value) = board.step_onto(next) else { continue };
            if walk.contains(next) {
                board.report(Step::Blocked { spot: next, obstacle: Obstacle::Visited });
                continue;
            }
            search(board, &walk.then(next), sum + value);
        }
    }
    board.report(Step::Leave { cell });
}
