//! Depth-first search: from every cell, walk four cells in every way, marking cells on the way in
//! and unmarking them on the way out.
//!
//! A walk is a line with two ends, and a T has three, so no walk makes a T. The four Ts are tried
//! around each cell instead. Cost: up to 36 walks and 4 Ts a cell.

use super::board::{Board, Observer, laid_at, neighbours};
use super::step::{Obstacle, Spot, Step};
use crate::number::Value;

/// ㅗ, ㅜ, ㅏ and ㅓ, as offsets from the middle cell.
const TEES: [[Spot; 4]; 4] = [
    [(0, 0), (0, -1), (0, 1), (-1, 0)],
    [(0, 0), (0, -1), (0, 1), (1, 0)],
    [(0, 0), (-1, 0), (1, 0), (0, 1)],
    [(0, 0), (-1, 0), (1, 0), (0, -1)],
];

/// Where the search is. One trail serves every start, since each call leaves it as it found it.
struct Trail {
    visited: Vec<bool>,
    /// Only kept to say where the best piece is. The search itself looks at `visited`.
    path: [Spot; 4],
}

pub(super) fn solve(board: &mut Board<'_, impl Observer>, starts: impl Iterator<Item = Spot>) {
    let mut trail = Trail { visited: vec![false; board.cell_count()], path: [(0, 0); 4] };
    for start in starts {
        let Some(value) = board.step_onto(start) else { continue };
        search(board, &mut trail, start, 1, value);

        board.report(Step::Tees { centre: start });
        for tee in TEES {
            board.try_piece(laid_at(start, tee));
        }
    }
}

/// Enters `cell`, which brings the walk to `depth` cells and to `sum`, and tries every way to go on.
fn search(
    board: &mut Board<'_, impl Observer>,
    trail: &mut Trail,
    cell: Spot,
    depth: usize,
    sum: Value,
) {
    trail.visited[board.index(cell)] = true;
    trail.path[depth - 1] = cell;
    board.report(Step::Enter { cell, sum });

    // The piece counts on entering its fourth cell. Waiting for a fifth would fail on 2x2.
    if depth == 4 {
        board.offer(trail.path, sum);
    } else {
        for next in neighbours(cell) {
            let Some(value) = board.step_onto(next) else { continue };
            if trail.visited[board.index(next)] {
                board.report(Step::Blocked { spot: next, obstacle: Obstacle::Visited });
                continue;
            }
            search(board, trail, next, depth + 1, sum + value);
        }
    }

    trail.visited[board.index(cell)] = false;
    board.report(Step::Leave { cell });
}
