//! Depth-first search: from every cell, walk four cells in every way, marking cells on the way in
//! and unmarking them on the way out.
//!
//! A walk is a line with two ends, and a T has three, so no walk makes a T. The four Ts are tried
//! around each cell instead. Cost: up to 36 walks and 4 Ts a cell.

use super::board::{Board, Observer, laid_at, neighbours};
use super::step::{Spot, Step};
use crate::number::Value;

/// ㅗ, ㅜ, ㅏ and ㅓ, as offsets from the middle cell.
const TEES: [[Spot; 4]; 4] = [
    [(0, 0), (0, -1), (0, 1), (-1, 0)],
    [(0, 0), (0, -1), (0, 1), (1, 0)],
    [(0, 0), (-1, 0), (1, 0), (0, 1)],
    [(0, 0), (-1, 0), (1, 0), (0, -1)],
];

pub(super) fn solve(board: &mut Board<'_, impl Observer>, starts: impl Iterator<Item = Spot>) {
    let cols = board.grid.cols();
    let mut walk = Walk { visited: vec![false; board.grid.rows() * cols], cols, path: [(0, 0); 4] };
    for start in starts {
        walk.step(board, start, 0, 0.into());
        board.tell(Step::Tees { centre: start });
        for tee in TEES {
            board.try_piece(laid_at(start, tee));
        }
    }
}

struct Walk {
    visited: Vec<bool>,
    cols: usize,
    /// Only kept to say where the best piece is. The search itself looks at `visited`.
    path: [Spot; 4],
}

impl Walk {
    /// Steps onto `cell` after `length` cells that add up to `sum`.
    fn step(
        &mut self,
        board: &mut Board<'_, impl Observer>,
        cell: Spot,
        length: usize,
        sum: Value,
    ) {
        let Some(value) = board.step_onto(cell, || *self.mark(cell)) else { return };
        let sum = sum + value;
        *self.mark(cell) = true;
        self.path[length] = cell;
        board.tell(Step::Enter { cell, sum });

        // The piece counts on entering its fourth cell. Waiting for a fifth would fail on 2x2.
        if length + 1 == 4 {
            board.offer(self.path, sum);
        } else {
            for next in neighbours(cell) {
                self.step(board, next, length + 1, sum);
            }
        }

        *self.mark(cell) = false;
        board.tell(Step::Leave { cell });
    }

    fn mark(&mut self, (row, col): Spot) -> &mut bool {
        &mut self.visited[row as usize * self.cols + col as usize]
    }
}
