//! Depth-first search: from every cell, walk four cells in every way, marking cells on the way in
//! and unmarking them on the way out.
//!
//! A walk is a line with two ends, and a T has three, so no walk makes a T. The four Ts are tried
//! around each cell instead. Cost: up to 36 walks and 4 Ts a cell.

use super::board::{Board, Observer, laid_at, neighbours};
use super::step::{Obstacle, Spot, Step};
use super::walk::Walk;

/// ㅗ, ㅜ, ㅏ and ㅓ, as offsets from the middle cell.
const TEES: [[Spot; 4]; 4] = [
    [(0, 0), (0, -1), (0, 1), (-1, 0)],
    [(0, 0), (0, -1), (0, 1), (1, 0)],
    [(0, 0), (-1, 0), (1, 0), (0, 1)],
    [(0, 0), (-1, 0), (1, 0), (0, -1)],
];

pub(super) fn solve(board: &mut Board<'_, impl Observer>, starts: impl Iterator<Item = Spot>) {
    // One grid serves every start, since each search leaves it as it found it.
    let mut visited = vec![false; board.cell_count()];
    for start in starts {
        let Some(value) = board.step_onto(start) else { continue };
        search(board, &mut visited, Walk::starting_at(start, value));

        board.report(Step::Tees { centre: start });
        for tee in TEES {
            board.try_piece(laid_at(start, tee));
        }
    }
}

/// Tries every way to bring `walk` to four cells.
fn search(board: &mut Board<'_, impl Observer>, visited: &mut [bool], walk: Walk) {
    let cell = walk.last();
    visited[board.index(cell)] = true;
    board.report(Step::Enter { cell, sum: walk.sum });

    // The piece counts on entering its fourth cell. Waiting for a fifth would fail on 2x2.
    if let Some(piece) = walk.piece() {
        board.offer(piece, walk.sum);
    } else {
        for next in neighbours(cell) {
            let Some(value) = board.step_onto(next) else { continue };
            if visited[board.index(next)] {
                board.report(Step::Blocked { spot: next, obstacle: Obstacle::Visited });
                continue;
            }
            search(board, visited, walk.then(next, value));
        }
    }

    visited[board.index(cell)] = false;
    board.report(Step::Leave { cell });
}
