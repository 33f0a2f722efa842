//! One step on one block: bound it, solve it, or split it.

use std::cmp::Ordering;

use super::best::Best;
use super::block::Block;
use super::exact::{Exact, Leaf, TABLE_BYTES, table_bytes};
use super::largest::largest;
use super::paths::Paths;
use super::prices::{Prices, Relaxation};
use super::problem::Problem;
use super::window::Window;
use crate::message::Result;

/// Buckets are this many times narrower than a block's widest interval. While its sides are that
/// vague, the bound loses little by them, and its cost falls with their square.
const BUCKETS_PER_SLACK: usize = 6;

/// Beyond this many cells in its outer box, a block is split on the first bound alone.
const MAX_WINDOW_CELLS: usize = 1 << 20;

/// The labels that a block gets, for each cell of the region, before it is split. With no budget the
/// search would stick on plateaus.
const LABELS_PER_CELL: usize = 50;
const LEAST_LABELS: usize = 10_000;

/// A single box cannot be split, so its budget doubles. This many labels take about 500 MB.
const MAX_LABELS: usize = 1 << 23;

/// A block that may hold a region that counts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Open {
    pub block: Block,
    pub bound: i64,
    /// The best so far for this block, or else for the one that it came from.
    prices: Option<Prices>,
    /// The widest buckets that served here.
    stride: usize,
    /// Whether the bound is the block's own.
    pub is_bounded: bool,
    /// How often the exact search has run out of labels here.
    pub failures: u32,
}

impl Open {
    pub fn new(block: Block, bound: i64) -> Self {
        Self { block, bound, prices: None, stride: usize::MAX, is_bounded: false, failures: 0 }
    }
}

/// The greatest is the most promising: by bound, and then the nearest to a leaf.
impl Ord for Open {
    fn cmp(&self, other: &Self) -> Ordering {
        let smaller = || (other.block.span(), other.block).cmp(&(self.block.span(), self.block));
        self.bound.cmp(&other.bound).then_with(smaller)
    }
}

impl PartialOrd for Open {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Open {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Open {}

/// What is left of a block after a step.
pub(super) enum Rest {
    /// The least promising comes first.
    Open(Vec<Open>),
    /// A single box that would take too much memory, with its bound.
    GivenUp(i64),
}

/// One thread's memory. No result depends on what it holds.
#[derive(Default)]
pub(super) struct Worker {
    cells: Vec<i64>,
    window: Window,
    paths: Paths,
    exact: Exact,
}

impl Worker {
    pub fn step(&mut self, problem: &Problem<'_>, mut open: Open, best: &mut Best) -> Result<Rest> {
        let block = open.block;
        if !open.is_bounded || problem.job.control.should_stop() {
            self.bound(problem, &mut open, best.needed());
            return Ok(Rest::Open(vec![open]));
        }
        if block.span() <= problem.shape.span {
            let budget = (LABELS_PER_CELL * problem.shape.size + LEAST_LABELS) << open.failures;
            let is_affordable = budget <= MAX_LABELS
                && table_bytes(block.rows.outer().len(), block.cols.outer().len()) <= TABLE_BYTES;
            if is_affordable {
                self.solve(problem, &mut open, budget, best)?;
            }
            if block.slack() == 1 {
                let again = Open { failures: open.failures + 1, ..open };
                return Ok(if is_affordable {
                    Rest::Open(vec![again])
                } else {
                    Rest::GivenUp(open.bound)
                });
            }
        }
        let mut halves = Vec::new();
        if open.bound >= best.needed() {
            for block in block.halves(problem.shape) {
                let mut half = Open { block, is_bounded: false, ..open };
                self.bound(problem, &mut half, best.needed());
                halves.push(half);
            }
        }
        halves.sort_unstable();
        Ok(Rest::Open(halves))
    }

    /// Lowers the bound, until it is below `needed` or as low as it will go.
    pub fn bound(&mut self, problem: &Problem<'_>, open: &mut Open, needed: i64) {
        let block = open.block;
        if problem.job.control.should_stop() {
            return;
        }
        open.is_bounded = true;
        let Some(largest) = largest(problem, block, &mut self.cells) else {
            open.bound = i64::MIN;
            return;
        };
        open.bound = open.bound.min(largest.bound);
        if open.bound < needed || self.cells.len() > MAX_WINDOW_CELLS {
            return;
        }

        self.window.load(problem, block, &largest, needed);
        let (base, spread) = (self.window.base, largest.spread);
        let mut start = match open.prices {
            Some(prices) => Prices { cell: prices.cell - base as f64, ..prices },
            None => Prices::guess(spread),
        };
        let is_leaf = block.span() <= problem.shape.span;
        if is_leaf {
            // Where no box exceeds the cap, a price on sides could only raise the bound.
            start.side = 0.0;
        }
        let stride =
            if is_leaf { 1 } else { (block.slack() / BUCKETS_PER_SLACK).clamp(1, open.stride) };
        let mut relaxation =
            Relaxation { problem, block, window: &self.window, paths: &mut self.paths, stride };
        let at_base = base * problem.shape.size as i64;
        if let Some((bound, prices)) = relaxation.refine(start, spread, (needed - at_base) as f64) {
            // The conversion saturates, and drops less than 1.
            let bound = (at_base + 1).saturating_add(bound as i64);
            open.bound = problem.weights.attainable(open.bound.min(bound));
            open.prices = Some(Prices { cell: prices.cell + base as f64, ..prices });
            open.stride = relaxation.stride;
        }
    }

    fn solve(
        &mut self,
        problem: &Problem<'_>,
        open: &mut Open,
        budget: usize,
        best: &mut Best,
    ) -> Result<()> {
        let Some(largest) = largest(problem, open.block, &mut self.cells) else { return Ok(()) };
        self.window.load(problem, open.block, &largest, best.needed());
        let price = open.prices.map_or(0.0, |prices| prices.cell - self.window.base as f64);
        let leaf = Leaf { problem, block: open.block, window: &self.window, bound: open.bound };
        open.bound =
            self.exact.solve(leaf, &mut self.paths, (price, largest.spread), budget, best)?;
        Ok(())
    }
}
