//! Breadth-first search: a queue of walks, each known by its last cell, the cell before that, its
//! length and its sum.
//!
//! A walk needs five cells to come round to its start, so one that never steps straight back visits
//! no cell twice. The T comes from the [`cross`]. Cost: up to 53 queue entries a cell.

use super::board::{Board, Observer, neighbours};
use super::cross;
use super::step::{Spot, Step};
use crate::number::Value;

#[derive(Clone, Copy)]
struct Entry {
    cell: Spot,
    /// The entry of the previous cell.
    previous: Option<usize>,
    length: usize,
    sum: Value,
}

pub(super) fn solve(board: &mut Board<'_, impl Observer>, starts: impl Iterator<Item = Spot>) {
    // Entries that have been taken stay before `front`, so a walk can be traced back to its start.
    let mut queue: Vec<Entry> = Vec::new();
    for start in starts {
        let Some(sum) = board.step_onto(start, || false) else { continue };
        queue.clear();
        queue.push(Entry { cell: start, previous: None, length: 1, sum });
        board.tell(Step::Enqueue { cell: start, sum });

        let mut front = 0;
        while let Some(&Entry { cell, previous, length, sum }) = queue.get(front) {
            board.tell(Step::Dequeue { cell, sum });
            if length == 4 {
                board.offer(path(&queue, front), sum);
            } else {
                let came_from = previous.map(|entry| queue[entry].cell);
                for next in neighbours(cell) {
                    let Some(value) = board.step_onto(next, || came_from == Some(next)) else {
                        continue;
                    };
                    queue.push(Entry {
                        cell: next,
                        previous: Some(front),
                        length: length + 1,
                        sum: sum + value,
                    });
                    board.tell(Step::Enqueue { cell: next, sum: sum + value });
                }
            }
            front += 1;
        }
        cross::best_tee(board, start);
    }
}

fn path(queue: &[Entry], last: usize) -> [Spot; 4] {
    let mut path = [(0, 0); 4];
    for entry in std::iter::successors(Some(last), |&entry| queue[entry].previous) {
        path[queue[entry].length - 1] = queue[entry].cell;
    }
    path
}
