//! Lists the regions of a block whose outer box is within the cap, by A* over the states of
//! [`paths`](super::paths) and the number of cells taken.
//!
//! A partial region with c cells taken gains no more than the heaviest path on from its state at some
//! cell price, plus that price for each of the size − c cells to come. The guide is the least of this
//! at three prices: the best one, and one on either side, which rule out taking too many or too few.
//! Weights themselves are added as integers.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::best::Best;
use super::block::Block;
use super::paths::{Filled, LEFT_TURNED, PHASES, Paths, RIGHT_TURNED, Terms, line_room};
use super::problem::Problem;
use super::window::{BARRED, Window};
use crate::machine::memory;
use crate::message::Result;
use crate::piece::Run;

/// The ceiling on the guides of all threads together.
pub(super) const TABLE_BYTES: usize = 2 << 30;

/// How far the outer prices lie from the best one, as a share of the spread of the weights.
const PRICE_OFFSETS: [f64; 3] = [0.0, -0.1, 0.1];

/// A guide keeps three of the four phases from each pass. A run with both edges turned cannot grow,
/// and one with neither cannot shrink.
const KEPT: usize = PHASES - 1;

/// A price within this share of the spread from a cell's weight is taken to be that weight. On a
/// plateau, only its very weight gives a bound that ties.
const SNAP: f64 = 1e-4;

const LABELS_BETWEEN_LOOKS: usize = 4096;
const NONE: u32 = u32::MAX;

/// The last move. Moves go in this order within a row, so each region has exactly one path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Move {
    Take,
    ShrinkLeft,
    ShrinkRight,
    GrowLeft,
    GrowRight,
}

/// A run on its way to becoming `row`, after so many `cells` above.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    row: u16,
    start: u16,
    end: u16,
    cells: u16,
    phase: u8,
    last: Move,
}

#[derive(Clone, Copy)]
struct Label {
    state: State,
    weight: i64,
    /// The label that took the row above.
    above: u32,
    /// The label that reached the same state before.
    rival: u32,
    /// How many other labels have reached it and are no worse.
    beaten: u32,
}

/// The bytes of the guides for a box.
pub(super) fn table_bytes(rows: usize, cols: usize) -> usize {
    let table: usize = (0..=cols + 1).map(line_room).sum();
    PRICE_OFFSETS.len() * (rows + 1) * 2 * KEPT * table * size_of::<f64>()
}

#[derive(Default)]
pub(super) struct Exact {
    /// For each price and row, the kept tables of both passes.
    guides: Vec<f64>,
    labels: Vec<Label>,
    /// The last label at each state.
    latest: FxHashMap<State, u32>,
    /// By bound. Among equals the newest goes first, which is the furthest along.
    open: BinaryHeap<(i64, u32)>,
}

pub(super) struct Leaf<'a> {
    pub problem: &'a Problem<'a>,
    pub block: Block,
    pub window: &'a Window,
    /// A bound on the block.
    pub bound: i64,
}

impl Exact {
    /// Offers the block's regions to `best`, until it has made `budget` labels or is told to stop.
    /// Gives a bound on the regions that it has not seen. The `price` counts from the window's base.
    pub fn solve(
        &mut self,
        leaf: Leaf<'_>,
        paths: &mut Paths,
        (price, spread): (f64, f64),
        budget: usize,
        best: &mut Best,
    ) -> Result<i64> {
        let price = leaf.snapped(price, spread);
        let prices = PRICE_OFFSETS.map(|offset| price + offset * spread);
        let (rows, cols) = (leaf.window.rows, leaf.window.cols);
        let len = table_bytes(rows, cols) / size_of::<f64>();
        if self.guides.len() < len {
            self.guides = Vec::new();
            self.guides = memory::filled(BARRED, len)?;
        }
        for (number, price) in prices.into_iter().enumerate() {
            let mut keep = |row: usize, filled: Filled, tables: &[f64]| {
                let table = tables.len() / PHASES;
                let (pass, kept) = match filled {
                    Filled::Growing => (0, &tables[..KEPT * table]),
                    Filled::Shrinking => (1, &tables[table..]),
                };
                let at = ((number * (rows + 1) + row) * 2 + pass) * KEPT * table;
                self.guides[at..][..kept.len()].copy_from_slice(kept);
            };
            let terms = Terms { stride: 1, price, mark: |sum, _| sum, per_side: 0.0 };
            if paths.heaviest(leaf.problem, leaf.block, leaf.window, terms, &mut keep).is_none() {
                return Ok(leaf.bound);
            }
        }
        let roundings = prices.map(|price| leaf.window.rounding(price));
        let grain =
            1 << (leaf.problem.next_above(leaf.bound) - leaf.bound).ilog2().saturating_sub(2);
        let search =
            Search { exact: self, leaf, lines: &paths.lines, prices, roundings, grain, best };
        Ok(search.run(budget))
    }
}

impl Leaf<'_> {
    fn snapped(&self, price: f64, spread: f64) -> f64 {
        let weights =
            self.block.rows.outer().flat_map(|row| &self.problem.row(row)[self.block.cols.outer()]);
        let distance = |weight: &f64| (weight - price).abs();
        let nearest = weights
            .map(|weight| (weight - self.window.base) as f64)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|nearest| distance(nearest) < SNAP * spread).unwrap_or(price)
    }
}

struct Search<'a> {
    exact: &'a mut Exact,
    leaf: Leaf<'a>,
    lines: &'a [usize],
    prices: [f64; 3],
    roundings: [f64; 3],
    /// A power of two, well below the least difference in weight that counts.
    grain: i64,
    best: &'a mut Best,
}

impl Search<'_> {
    fn run(mut self, budget: usize) -> i64 {
        self.exact.labels.clear();
        self.exact.latest.clear();
        self.exact.open.clear();
        let tops = self.leaf.block.rows.first;
        for row in 0..=(tops.high - tops.low) as u16 {
            for start in 0..self.leaf.window.cols as u16 {
                let state =
                    State { row, start, end: start + 1, cells: 0, phase: 0, last: Move::GrowRight };
                self.push(state, 0, NONE);
            }
        }

        let mut expanded = 0;
        while let Some((bound, id)) = self.exact.open.pop() {
            expanded += 1;
            let should_stop =
                expanded % LABELS_BETWEEN_LOOKS == 0 && self.leaf.problem.job.control.should_stop();
            if bound < self.best.needed() || self.exact.labels.len() > budget || should_stop {
                return self.leaf.problem.weights.attainable(bound.min(self.leaf.bound));
            }
            let label = self.exact.labels[id as usize];
            if (label.beaten as usize) < self.leaf.problem.job.goal.keep {
                self.expand(label, id);
            }
        }
        i64::MIN
    }

    fn expand(&mut self, Label { state, weight, above, .. }: Label, id: u32) {
        let State { start, end, last, .. } = state;
        let above = if last == Move::Take { id } else { above };
        let has_turned = |edge: usize| usize::from(state.phase) & edge != 0;
        let turned = |edge: usize| state.phase | edge as u8;
        let (may_turn_left, may_turn_right) = self.may_turn(state);

        if end - start > 1 {
            if last <= Move::ShrinkLeft && (has_turned(LEFT_TURNED) || may_turn_left) {
                self.push(
                    State {
                        start: start + 1,
                        phase: turned(LEFT_TURNED),
                        last: Move::ShrinkLeft,
                        ..state
                    },
                    weight,
                    above,
                );
            }
            if last <= Move::ShrinkRight && (has_turned(RIGHT_TURNED) || may_turn_right) {
                self.push(
                    State {
                        end: end - 1,
                        phase: turned(RIGHT_TURNED),
                        last: Move::ShrinkRight,
                        ..state
                    },
                    weight,
                    above,
                );
            }
        }
        if last <= Move::GrowLeft && !has_turned(LEFT_TURNED) && start > 0 {
            self.push(State { start: start - 1, last: Move::GrowLeft, ..state }, weight, above);
        }
        if !has_turned(RIGHT_TURNED) && usize::from(end) < self.leaf.window.cols {
            self.push(State { end: end + 1, last: Move::GrowRight, ..state }, weight, above);
        }
        self.take(state, weight, above);
    }

    fn take(&mut self, state: State, weight: i64, above: u32) {
        let Leaf { problem, window, .. } = self.leaf;
        let (row, cols) =
            (usize::from(state.row), usize::from(state.start)..usize::from(state.end));
        let cells = usize::from(state.cells) + cols.len();
        if cells > problem.shape.size || !window.is_usable(row, cols) {
            return;
        }
        let run = self.on_grid(row, state);
        let weight = weight + problem.row(run.row)[run.start..run.end].iter().sum::<i64>();
        if cells < problem.shape.size {
            if row + 1 < window.rows {
                self.push(
                    State { row: state.row + 1, cells: cells as u16, last: Move::Take, ..state },
                    weight,
                    above,
                );
            }
        } else if weight >= self.best.needed() {
            let (mut runs, mut id) = (vec![run], above);
            while let Some(label) = self.exact.labels.get(id as usize) {
                runs.push(self.on_grid(usize::from(label.state.row) - 1, label.state));
                id = label.above;
            }
            runs.reverse();
            self.best.offer(problem, weight, runs);
        }
    }

    fn push(&mut self, state: State, weight: i64, above: u32) {
        let bound = self.bound(state, weight);
        if bound < self.best.needed() {
            return;
        }
        // Whatever follows a label follows its rivals too, so only as many are kept as regions are wanted.
        let Exact { labels, latest, open, .. } = self.exact;
        let latest = latest.entry(state).or_insert(NONE);
        let (mut id, mut beaten) = (*latest, 0);
        while let Some(rival) = labels.get_mut(id as usize) {
            if rival.weight >= weight {
                beaten += 1;
            } else {
                rival.beaten += 1;
            }
            if beaten as usize == self.leaf.problem.job.goal.keep {
                return;
            }
            id = rival.rival;
        }
        let id = labels.len() as u32;
        labels.push(Label { state, weight, above, rival: std::mem::replace(latest, id), beaten });
        open.push((bound, id));
    }

    fn bound(&self, state: State, weight: i64) -> i64 {
        let Leaf { problem, window, .. } = self.leaf;
        let to_come = problem.shape.size - usize::from(state.cells);
        let gains = (0..self.prices.len()).map(|price| {
            self.guide(price, state) + self.prices[price] * to_come as f64 + self.roundings[price]
        });
        let gain = gains.fold(f64::INFINITY, f64::min);
        // The conversion saturates, and drops less than 1.
        let bound = (weight + window.base * to_come as i64 + 1).saturating_add(gain as i64);
        // Rounding up to the grain lets labels on a plateau tie, so that one is followed to its end.
        problem.weights.attainable(bound) | (self.grain - 1)
    }

    /// The heaviest path on from `state`, at price number `price`.
    fn guide(&self, price: usize, state: State) -> f64 {
        let table = self.lines[self.lines.len() - 1];
        let first = (price * (self.leaf.window.rows + 1) + usize::from(state.row)) * 2 * KEPT;
        let at = self.lines[usize::from(state.end - state.start)] + usize::from(state.start);
        let growing = |phase: usize| self.exact.guides[(first + phase) * table + at];
        let shrinking = |phase: usize| self.exact.guides[(first + KEPT + phase - 1) * table + at];
        match (state.last, usize::from(state.phase)) {
            (Move::GrowLeft | Move::GrowRight, phase) => growing(phase),
            (_, 0) => {
                let (may_turn_left, may_turn_right) = self.may_turn(state);
                let left = if may_turn_left { shrinking(LEFT_TURNED) } else { BARRED };
                let right = if may_turn_right { shrinking(RIGHT_TURNED) } else { BARRED };
                growing(0).max(left).max(right)
            }
            (_, phase) => shrinking(phase),
        }
    }

    /// Whether each edge is within the interval for its side of the box.
    fn may_turn(&self, state: State) -> (bool, bool) {
        let (run, cols) = (self.on_grid(0, state), self.leaf.block.cols);
        (run.start <= cols.first.high, run.end > cols.last.low)
    }

    fn on_grid(&self, row: usize, state: State) -> Run {
        let corner = (self.leaf.block.rows.first.low, self.leaf.block.cols.first.low);
        Run { row, start: state.start.into(), end: state.end.into() }.moved(corner)
    }
}
