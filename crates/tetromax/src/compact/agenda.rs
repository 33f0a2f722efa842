//! Which blocks go next: those with the highest bounds, so that a stopped search has a true bound.

use std::collections::BinaryHeap;

use super::best::Best;
use super::block::{Block, Interval};
use super::exact::{TABLE_BYTES, table_bytes};
use super::problem::Problem;
use super::seed;
use super::worker::{Open, Rest, Worker};
use crate::engine::{Clock, Heaviest, Progress};
use crate::machine::map_in_order;
use crate::message::Result;
use crate::piece::Run;

/// The least side of the tiles that the first blocks have their corners in. It keeps their number down.
const LEAST_TILE: usize = 32;

/// Batches start small, while each block may change what the next is worth, and grow by a block for
/// so many that were taken.
const LEAST_BATCH: usize = 2;
const MAX_BATCH: usize = 256;
const TAKEN_PER_GROWTH: usize = 32;

/// Beyond this many open blocks, about 250 MB, it finishes blocks before it opens more.
const MAX_OPEN: usize = 1 << 21;

pub(super) fn solve(problem: &Problem<'_>) -> Result<Heaviest> {
    let mut agenda = Agenda {
        problem,
        best: Best::new(0),
        open: first_blocks(problem),
        diving: Vec::new(),
        given_up: i64::MIN,
        taken: 0,
    };
    seed::offer(problem, &mut agenda.best);
    let mut workers: Vec<Worker> = (0..worker_count(problem)).map(|_| Worker::default()).collect();
    let mut clock = Clock::new(problem.job.control);
    loop {
        let mut is_close_enough = false;
        if let Some(progress) = agenda.progress() {
            clock.note(progress);
            is_close_enough = problem.job.goal.is_close_enough(progress.best, progress.bound);
        }
        if clock.look().is_err() || is_close_enough || !agenda.advance(&mut workers)? {
            return Ok(agenda.conclude());
        }
    }
}

/// As many threads as the largest guides leave room for.
fn worker_count(problem: &Problem<'_>) -> usize {
    let span = problem.shape.span;
    // Guides grow with the height and the square of the width.
    let cols = (2 * span / 3).min(problem.weights.cols);
    let largest = table_bytes((span - cols).min(problem.weights.rows), cols);
    problem.job.machine.thread_count().min(TABLE_BYTES / largest).max(1)
}

/// A block for each tile that a region's top left corner may lie in. No region weighs more than its
/// size times the heaviest cell of the tiles that it can reach.
fn first_blocks(problem: &Problem<'_>) -> BinaryHeap<Open> {
    let (rows, cols) = (problem.weights.rows, problem.weights.cols);
    let side = problem.shape.span.max(LEAST_TILE);
    let across = cols.div_ceil(side);
    let mut heaviest = vec![-1; rows.div_ceil(side) * across];
    for row in 0..rows {
        for (tile, cells) in
            heaviest[row / side * across..].iter_mut().zip(problem.row(row).chunks(side))
        {
            *tile = cells.iter().copied().fold(*tile, i64::max);
        }
    }

    let tile = |number: usize, count: usize| Interval {
        low: number * side,
        high: count.min((number + 1) * side) - 1,
    };
    let block = |index: usize| {
        let block = Block::starting(
            tile(index / across, rows),
            tile(index % across, cols),
            (rows, cols),
            problem.shape,
        )?;
        let reached = |cells: std::ops::Range<usize>| cells.start / side..=(cells.end - 1) / side;
        let tiles = reached(block.rows.outer())
            .flat_map(|row| &heaviest[row * across..][reached(block.cols.outer())]);
        Some(Open::new(block, tiles.max()? * problem.shape.size as i64))
    };
    (0..heaviest.len()).filter_map(block).collect()
}

struct Agenda<'a> {
    problem: &'a Problem<'a>,
    best: Best,
    open: BinaryHeap<Open>,
    /// Blocks that are followed down to a leaf, the last first, whatever their bounds.
    diving: Vec<Open>,
    /// A bound on the boxes that would take too much memory.
    given_up: i64,
    taken: usize,
}

impl Agenda<'_> {
    /// Works on a batch of blocks, and says whether there was any.
    fn advance(&mut self, workers: &mut [Worker]) -> Result<bool> {
        let (problem, needed) = (self.problem, self.best.needed());
        let batch = self.next_batch();
        let has_work = !batch.is_empty();
        let steps = map_in_order(workers, batch, |worker, (open, is_diving)| {
            let mut best = Best::new(needed);
            worker.step(problem, open, &mut best).map(|rest| (rest, best, is_diving))
        });
        for step in steps {
            let (rest, found, is_diving) = step?;
            for (weight, runs) in found.into_pieces() {
                self.best.offer(problem, weight, runs);
            }
            match rest {
                Rest::GivenUp(bound) => self.given_up = self.given_up.max(bound),
                Rest::Open(mut blocks) => {
                    blocks.retain(|open| open.bound >= self.best.needed());
                    if self.open.len() > MAX_OPEN {
                        self.diving.append(&mut blocks);
                    } else if is_diving {
                        self.diving.extend(blocks.pop_if(|open| open.failures == 0));
                    }
                    self.open.extend(blocks);
                }
            }
        }
        Ok(has_work)
    }

    /// Each block comes with whether to dive from it.
    fn next_batch(&mut self) -> Vec<(Open, bool)> {
        let size = (LEAST_BATCH + self.taken / TAKEN_PER_GROWTH).min(MAX_BATCH);
        let mut batch = Vec::new();
        while batch.len() < size {
            let (open, is_diving) = if let Some(open) = self.diving.pop() {
                (open, true)
            } else if let Some(open) = self.open.pop() {
                // Diving from the 1st, 2nd, 4th… block finds good regions early, at little cost.
                self.taken += usize::from(open.is_bounded);
                (open, open.is_bounded && self.taken.is_power_of_two())
            } else {
                break;
            };
            if open.bound >= self.best.needed() {
                batch.push((open, is_diving));
            }
        }
        batch
    }

    /// A limit on every region, unless none is left that counts.
    fn bound(&self) -> Option<i64> {
        let bounds = self.diving.iter().chain(self.open.peek()).map(|open| open.bound);
        let bound = bounds.fold(self.given_up, i64::max);
        (bound >= self.best.needed()).then(|| bound.max(self.best.heaviest().unwrap_or(0)))
    }

    fn progress(&self) -> Option<Progress> {
        let weights = self.problem.weights;
        Some(Progress {
            best: weights.sum(self.best.heaviest()?),
            bound: weights.bound(self.bound()?),
        })
    }

    fn conclude(self) -> Heaviest {
        let (bound, width) = (self.bound(), self.problem.weights.cols);
        let cells = |runs: Vec<Run>| {
            runs.into_iter()
                .flat_map(|run| run.cells())
                .map(|(row, col)| (row * width + col) as u32)
                .collect()
        };
        Heaviest { pieces: self.best.into_pieces().map(|(_, runs)| cells(runs)).collect(), bound }
    }
}
