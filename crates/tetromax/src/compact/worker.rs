//! One step on one family: bound it, solve it, or split it.

use std::cmp::Ordering;

use super::best::Best;
use super::crop::{Crop, Fixed, MAX_FIXED};
use super::exact::Exact;
use super::family::Family;
use super::guides::{Guides, Leaf, TABLE_BYTES, table_bytes};
use super::largest::largest;
use super::paths::Paths;
use super::prices::{Prices, Relaxation};
use super::problem::Problem;
use crate::engine::Clock;
use crate::grid::Cell;
use crate::machine::sort_by;
use crate::message::Result;
use crate::piece::Run;

/// Buckets are this many times narrower than a family's widest interval. While its sides are that
/// vague, the bound loses little by them, and its cost falls with their square.
const BUCKETS_PER_SLACK: usize = 6;

/// Beyond this many cells in its outer box, a family is split on the first bound alone.
const MAX_WINDOW_CELLS: usize = 1 << 20;

/// The labels that a family gets, for each cell of the region, before it is split. With no budget the
/// search would stick on plateaus.
const LABELS_PER_CELL: usize = 50;
const LEAST_LABELS: usize = 10_000;

/// A single box cannot be split, so its budget doubles. This many labels take about 500 MB.
const MAX_LABELS: usize = 1 << 23;

/// The exact search soon closes a jump of less than this share of the size.
const LEAST_JUMP: f64 = 0.05;

/// Before a leaf is split on a cell, it gets a budget this many times smaller. That is enough where
/// the jump is only a plateau's.
const SHORT_TRY: usize = 20;

/// A family that may hold a region that counts.
#[derive(Clone, Debug)]
pub(super) struct Open {
    pub family: Family,
    pub fixed: Vec<Fixed>,
    pub bound: i64,
    /// The best so far for this family, or else for the one that it came from.
    pub prices: Option<Prices>,
    /// The widest buckets that served here.
    pub stride: usize,
    /// Whether the bound is the family's own.
    pub is_bounded: bool,
    /// How often the exact search has run out of labels here.
    pub failures: u32,
}

impl Open {
    pub fn new(family: Family, bound: i64) -> Self {
        Self {
            family,
            fixed: Vec::new(),
            bound,
            prices: None,
            stride: usize::MAX,
            is_bounded: false,
            failures: 0,
        }
    }
}

/// The greatest is the most promising: by bound, and then the nearest to a leaf.
impl Ord for Open {
    fn cmp(&self, other: &Self) -> Ordering {
        let smaller =
            || (other.family.span(), other.family).cmp(&(self.family.span(), self.family));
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

/// What is left of a family after a step.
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
    crop: Crop,
    paths: Paths,
    guides: Vec<f64>,
    exact: Exact,
}

impl Worker {
    pub fn step(&mut self, problem: &Problem<'_>, mut open: Open, best: &mut Best) -> Result<Rest> {
        let family = open.family;
        if !open.is_bounded || Clock::new(problem.job.control).look().is_err() {
            self.bound(problem, &mut open, best.needed());
            return Ok(Rest::Open(vec![open]));
        }
        if family.span() <= problem.shape.span {
            let budget = (LABELS_PER_CELL * problem.shape.size + LEAST_LABELS) << open.failures;
            let is_affordable = budget <= MAX_LABELS
                && table_bytes(family.rows.outer().len(), family.cols.outer().len()) <= TABLE_BYTES;
            if is_affordable && let Some(cell) = self.solve(problem, &mut open, budget, best)? {
                let part = |is_held: bool| Open {
                    fixed: [&open.fixed[..], &[Fixed { cell, is_held }]].concat(),
                    ..open
                };
                return Ok(self.bounded(problem, [true, false].map(part).into(), best));
            }
            if open.bound < best.needed() {
                return Ok(Rest::Open(vec![open]));
            }
            if family.slack() == 1 {
                return Ok(if is_affordable {
                    Rest::Open(vec![Open { failures: open.failures + 1, ..open }])
                } else {
                    Rest::GivenUp(open.bound)
                });
            }
        }
        let halves = family.halves(problem.shape).map(|family| Open { family, ..open.clone() });
        Ok(self.bounded(problem, halves.collect(), best))
    }

    fn bounded(&mut self, problem: &Problem<'_>, mut parts: Vec<Open>, best: &Best) -> Rest {
        for part in &mut parts {
            part.is_bounded = false;
            self.bound(problem, part, best.needed());
        }
        sort_by(&mut parts, Ord::cmp);
        Rest::Open(parts)
    }

    /// Lowers the bound, until it is below `needed` or as low as it will go.
    pub fn bound(&mut self, problem: &Problem<'_>, open: &mut Open, needed: i64) {
        let family = open.family;
        if Clock::new(problem.job.control).look().is_err() {
            return;
        }
        open.is_bounded = true;
        let Some(largest) = largest(problem, family, &mut self.cells) else {
            open.bound = i64::MIN;
            return;
        };
        open.bound = open.bound.min(largest.bound);
        if open.bound < needed || self.cells.len() > MAX_WINDOW_CELLS {
            return;
        }

        self.crop.load(problem, family, &open.fixed, &largest, needed);
        let (base, spread) = (self.crop.base, largest.spread);
        let mut start = match open.prices {
            Some(prices) => Prices { cell: prices.cell - base as f64, ..prices },
            None => Prices::guess(spread),
        };
        let is_leaf = family.span() <= problem.shape.span;
        if is_leaf {
            // Where no box exceeds the cap, a price on sides could only raise the bound.
            start.side = 0.0;
        }
        let stride =
            if is_leaf { 1 } else { (family.slack() / BUCKETS_PER_SLACK).clamp(1, open.stride) };
        let mut relaxation =
            Relaxation { problem, family, crop: &self.crop, paths: &mut self.paths, stride };
        let at_base = base * problem.shape.size as i64 + self.crop.excess_from[0];
        if let Some((bound, prices)) = relaxation.refine(start, spread, (needed - at_base) as f64) {
            // The conversion saturates, and drops less than 1.
            let bound = (at_base + 1).saturating_add(bound as i64).max(self.crop.passed_over);
            open.bound = problem.weights.attainable(open.bound.min(bound));
            open.prices = Some(Prices { cell: prices.cell + base as f64, ..prices });
            open.stride = relaxation.stride;
        }
    }

    /// Lists the regions of a leaf as far as the `budget` goes, or gives a cell to split it on.
    fn solve(
        &mut self,
        problem: &Problem<'_>,
        open: &mut Open,
        budget: usize,
        best: &mut Best,
    ) -> Result<Option<Cell>> {
        let Some(largest) = largest(problem, open.family, &mut self.cells) else {
            open.bound = i64::MIN;
            return Ok(None);
        };
        self.crop.load(problem, open.family, &open.fixed, &largest, best.needed());
        let price = open.prices.map_or(0.0, |prices| prices.cell - self.crop.base as f64);
        let leaf = Leaf { problem, family: open.family, crop: &self.crop };
        let Some(guides) =
            Guides::new(leaf, (price, largest.spread), &mut self.paths, &mut self.guides)?
        else {
            return Ok(None);
        };
        let cell = branching_cell(&guides, &open.fixed);
        let budget = if cell.is_some() { budget / SHORT_TRY } else { budget };
        let unseen = self.exact.solve(&guides, open.bound, budget, best);
        // The regions that it has seen or passed over may count for a later pick.
        open.bound = open.bound.min(unseen.max(best.needed() - 1));
        Ok(cell.filter(|_| open.bound >= best.needed()))
    }
}

/// A cell to split a leaf on, if no price suits it.
///
/// The heaviest path may jump past the size as the price falls, say from going round a costly knoll to
/// covering it. The bound then lies between the two, where no region does. Of the cells that jump in,
/// the one furthest from the price tells the two kinds of region apart best.
fn branching_cell(guides: &Guides<'_>, fixed: &[Fixed]) -> Option<Cell> {
    let Leaf { problem, crop, .. } = guides.leaf;
    let [larger, smaller] = [0, 2].map(|price| guides.heaviest_path(price));
    let is_new = |&(row, col): &Cell| {
        !smaller.iter().any(|run| run.row == row && (run.start..run.end).contains(&col))
    };
    let jump: Vec<Cell> = larger.into_iter().flat_map(Run::cells).filter(is_new).collect();
    if (jump.len() as f64) < LEAST_JUMP * problem.shape.size as f64 || fixed.len() == MAX_FIXED {
        return None;
    }
    let price = crop.base.saturating_add(guides.prices[1] as i64);
    let free = jump.into_iter().filter(|&cell| fixed.iter().all(|fixed| fixed.cell != cell));
    free.max_by_key(|&(row, col)| problem.row(row)[col].abs_diff(price))
}
