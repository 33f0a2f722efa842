//! Which families go next: those with the highest bounds, so that a stopped search has a true bound.

use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::best::Best;
use super::family::{Family, Interval};
use super::guides::{TABLE_BYTES, table_bytes};
use super::problem::Problem;
use super::seed::Seeds;
use super::worker::{Open, Rest, Worker};
use crate::engine::{Clock, Doubt, Goal, Heaviest, Job, Progress};
use crate::machine::map_in_order;
use crate::message::Result;
use crate::piece::{Run, merged};

/// The least side of the tiles that the first families have their corners in. It keeps their number down.
const LEAST_TILE: usize = 32;

/// Batches start small, while each family may change what the next is worth, and grow by a family for
/// so many that were taken.
const LEAST_BATCH: usize = 2;
const MAX_BATCH: usize = 256;
const TAKEN_PER_GROWTH: usize = 32;

/// Beyond this many open families, about 250 MB, it finishes families before it opens more.
const MAX_OPEN: usize = 1 << 21;

#[derive(Default)]
pub(super) struct Agenda {
    open: BinaryHeap<Open>,
    /// Families that are followed down to a leaf, the last first, whatever their bounds.
    diving: Vec<Open>,
    /// A bound on the boxes that would take too much memory.
    given_up: Option<i64>,
    taken: usize,
    seeds: Seeds,
    workers: Vec<Worker>,
    /// Whether more picks follow, for which the families that lose now may count.
    is_repeated: bool,
    /// Whether the families still hold every region, so that the next pick can go on with them.
    holds_all: bool,
}

impl Agenda {
    pub fn new(is_repeated: bool) -> Self {
        Self { is_repeated, ..Self::default() }
    }

    /// Between two calls the weights may lose cells, and change in no other way.
    pub fn solve(&mut self, problem: &Problem<'_>) -> Result<Heaviest> {
        let mut best = Best::new(0);
        self.open.extend(self.diving.drain(..));
        self.seeds.offer(problem, &mut best);
        if best.best().is_none() && !offer_any(problem, &mut best)? {
            return Ok(Heaviest { pieces: Vec::new(), bound: None });
        }
        if !self.holds_all {
            (self.open, self.holds_all) = (first_blocks(problem), self.is_repeated);
        }
        self.search(problem, best)
    }

    fn search(&mut self, problem: &Problem<'_>, mut best: Best) -> Result<Heaviest> {
        let mut clock = Clock::new(problem.job.control);
        (self.taken, self.given_up) = (0, None);
        self.workers.resize_with(worker_count(problem), Worker::default);
        loop {
            let mut is_close_enough = false;
            if let (Some(heaviest), Some(bound)) = (best.heaviest(), self.bound(&best)) {
                let (best, bound) = (problem.weights.sum(heaviest), problem.weights.bound(bound));
                clock.note(Progress { best, bound });
                is_close_enough = problem.job.goal.is_close_enough(best, bound);
            }
            if clock.look().is_err() || is_close_enough {
                return Ok(self.conclude(problem, best, Doubt::Stopped));
            }
            if !self.advance(problem, &mut best)? {
                return Ok(self.conclude(problem, best, Doubt::Memory));
            }
        }
    }

    /// Works on a batch of families, and says whether there was any.
    fn advance(&mut self, problem: &Problem<'_>, best: &mut Best) -> Result<bool> {
        let needed = best.needed();
        let batch = self.next_batch(needed);
        let has_work = !batch.is_empty();
        let steps = map_in_order(&mut self.workers, batch, |worker, (open, is_diving)| {
            let mut best = Best::new(needed);
            worker.step(problem, open, &mut best).map(|rest| (rest, best, is_diving))
        });
        for step in steps {
            let (rest, found, is_diving) = step?;
            for (weight, runs) in found.into_pieces() {
                best.offer(problem, weight, runs);
            }
            match rest {
                Rest::GivenUp(bound) => {
                    (self.given_up, self.holds_all) = (self.given_up.max(Some(bound)), false);
                }
                Rest::Open(families) => self.add(families, best.needed(), is_diving),
            }
        }
        Ok(has_work)
    }

    /// The most promising of the `families` comes last.
    fn add(&mut self, mut families: Vec<Open>, needed: i64, is_diving: bool) {
        if self.holds_all && self.open.len() > MAX_OPEN {
            self.open.retain(|open| open.bound >= needed);
            self.holds_all = false;
        }
        for lost in families.extract_if(.., |open| open.bound < needed) {
            if self.holds_all && lost.bound >= 0 {
                // Its bound was lowered only as far as this pick needed.
                self.open.push(Open { is_bounded: false, ..lost });
            }
        }
        if self.open.len() > MAX_OPEN {
            self.diving.append(&mut families);
        } else if is_diving {
            self.diving.extend(families.pop_if(|open| open.failures == 0));
        }
        self.open.extend(families);
    }

    /// Each family comes with whether to dive from it.
    fn next_batch(&mut self, needed: i64) -> Vec<(Open, bool)> {
        let size = (LEAST_BATCH + self.taken / TAKEN_PER_GROWTH).min(MAX_BATCH);
        let mut batch = Vec::new();
        while batch.len() < size {
            if let Some(open) = self.diving.pop() {
                if open.bound >= needed {
                    batch.push((open, true));
                } else {
                    self.open.push(open);
                }
            } else if let Some(open) =
                self.open.peek_mut().filter(|open| open.bound >= needed).map(PeekMut::pop)
            {
                // Diving from the 1st, 2nd, 4th… family finds good regions early, at little cost.
                self.taken += usize::from(open.is_bounded);
                let is_diving = open.is_bounded && self.taken.is_power_of_two();
                batch.push((open, is_diving));
            } else {
                break;
            }
        }
        batch
    }

    /// A limit on every region, unless none is left that counts.
    fn bound(&self, best: &Best) -> Option<i64> {
        let bounds = self.diving.iter().chain(self.open.peek()).map(|open| open.bound);
        let bound = bounds.chain(self.given_up).max().filter(|&bound| bound >= best.needed())?;
        Some(bound.max(best.heaviest().unwrap_or(0)))
    }

    fn conclude(&self, problem: &Problem<'_>, best: Best, doubt: Doubt) -> Heaviest {
        let bound = self.bound(&best).map(|bound| (bound, doubt));
        let cells = |runs: Vec<Run>| {
            let cells = runs.into_iter().flat_map(Run::cells);
            cells.map(|(row, col)| (row * problem.weights.cols + col) as u32).collect()
        };
        Heaviest { pieces: best.into_pieces().map(|(_, runs)| cells(runs)).collect(), bound }
    }
}

/// Offers any region, where missing cells leave no room for a square, and says whether one may fit.
/// On flat weights that is settled far sooner, since the first region found is a best one.
fn offer_any(problem: &Problem<'_>, best: &mut Best) -> Result<bool> {
    let goal = Goal { keep: 1, tolerance: 0.0, ..problem.job.goal };
    let job = Job { goal, control: &problem.job.control.silent(), ..problem.job };
    let flat = Problem { weights: &problem.weights.flattened()?, job, ..*problem };
    let mut agenda = Agenda { open: first_blocks(&flat), ..Agenda::default() };
    let Heaviest { pieces, bound } = agenda.search(&flat, Best::new(0))?;
    for piece in &pieces {
        let weight = piece.iter().map(|&cell| problem.weights.weights[cell as usize]).sum();
        let cells = piece.iter().map(|&cell| Run::from(problem.weights.position(cell)));
        best.offer(problem, weight, merged(cells.collect()));
    }
    Ok(!pieces.is_empty() || bound.is_some())
}

/// As many threads as the largest guides leave room for.
fn worker_count(problem: &Problem<'_>) -> usize {
    let span = problem.shape.span;
    // Guides grow with the height and the square of the width.
    let cols = (2 * span / 3).min(problem.weights.cols);
    let largest = table_bytes((span - cols).min(problem.weights.rows), cols);
    problem.job.machine.thread_count().min(TABLE_BYTES / largest).max(1)
}

/// A family for each tile that a region's top left corner may lie in. No region weighs more than its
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
    let family = |index: usize| {
        let family = Family::starting(
            tile(index / across, rows),
            tile(index % across, cols),
            (rows, cols),
            problem.shape,
        )?;
        let reached = |cells: std::ops::Range<usize>| cells.start / side..=(cells.end - 1) / side;
        let tiles = reached(family.rows.outer())
            .flat_map(|row| &heaviest[row * across..][reached(family.cols.outer())]);
        Some(Open::new(family, tiles.max()? * problem.shape.size as i64))
    };
    (0..heaviest.len()).filter_map(family).collect()
}
