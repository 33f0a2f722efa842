//! Breadth-first search: a queue of walks. Take the oldest, and put back each way to lengthen it.
//!
//! Many walks are under way at once, and they cross each other. So each carries its own cells: with
//! one visited grid for all, the first walk to reach a cell would shut the others out. The T comes
//! from the [`cross`]. Cost: up to 53 queue entries a cell.

use std::collections::VecDeque;

use super::board::{Board, Observer, neighbours};
use super::cross;
use super::step::{Obstacle, Spot, Step};
use super::walk::Walk;
use crate::number::Value;

pub(super) fn solve(board: &mut Board<'_, impl Observer>, starts: impl Iterator<Item = Spot>) {
    let mut queue: VecDeque<(Walk, Value)> = VecDeque::new();
    for start in starts {
        let Some(value) = board.step_onto(start) else { continue };
        queue.push_back((Walk::starting_at(start), value));
        board.report(Step::Enqueue { cell: start, sum: value });

        while let Some((walk, sum)) = queue.pop_front() {
            board.report(Step::Dequeue { cell: walk.last(), sum });
            if let Some(piece) = walk.piece() {
                board.offer(piece, sum);
                continue;
            }
            for next in neighbours(walk.last()) {
                let Some(value) = board.step_onto(next) else { continue };
                if walk.contains(next) {
                    board.report(Step::Blocked { spot: next, obstacle: Obstacle::Visited });
                    continue;
                }
                queue.push_back((walk.then(next), sum + value));
                board.report(Step::Enqueue { cell: next, sum: sum + value });
            }
        }
        cross::best_tee(board, start);
    }
}
