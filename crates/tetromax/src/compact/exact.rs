//! Lists the regions of a family whose outer box is within the cap, by A* over the states of
//! [`paths`](super::paths) and the number of cells taken.
//!
//! A partial region with c cells taken gains no more than the heaviest path on from its state at some
//! cell price, plus that price for each of the size − c cells to come. The least of this at the prices
//! of the [`guides`](super::guides) counts; the outer two rule out taking too many or too few.
//! Weights themselves are added as integers.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::best::Best;
use super::guides::{Guides, Leaf, Move, State};
use crate::engine::Clock;
use crate::piece::Run;

/// What expanding a label costs, in the clock's steps.
const WORK_PER_LABEL: usize = 5;

const NONE: u32 = u32::MAX;

/// A partial region: the state that it has reached, and how.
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

#[derive(Default)]
pub(super) struct Exact {
    labels: Vec<Label>,
    /// The last label at each state.
    latest: FxHashMap<State, u32>,
    /// By bound. Among equals the newest goes first, which is the furthest along.
    open: BinaryHeap<(i64, u32)>,
}

impl Exact {
    /// Offers the regions of a leaf with this `bound` to `best`, until it has made `budget` labels or is
    /// told to stop. Gives a bound on the regions that it has not seen.
    pub fn solve(
        &mut self,
        guides: &Guides<'_>,
        bound: i64,
        budget: usize,
        best: &mut Best,
    ) -> i64 {
        let leaf = guides.leaf;
        let roundings = guides.prices.map(|price| leaf.crop.rounding(price));
        let grain = 1 << (leaf.problem.weights.next_above(bound) - bound).ilog2().saturating_sub(2);
        Listing { exact: self, leaf, guides, roundings, grain, best }.run(budget).min(bound)
    }
}

struct Listing<'a> {
    exact: &'a mut Exact,
    leaf: Leaf<'a>,
    guides: &'a Guides<'a>,
    roundings: [f64; 3],
    /// A power of two, well below the least difference in weight that counts.
    grain: i64,
    best: &'a mut Best,
}

impl Listing<'_> {
    fn run(mut self, budget: usize) -> i64 {
        self.exact.labels.clear();
        self.exact.latest.clear();
        self.exact.open.clear();
        for state in self.guides.leaf.starts() {
            self.push(state, 0, NONE);
        }

        let mut clock = Clock::new(self.leaf.problem.job.control);
        while let Some((bound, id)) = self.exact.open.pop() {
            let should_stop = clock.tick(WORK_PER_LABEL).is_err();
            if bound < self.best.needed() || self.exact.labels.len() > budget || should_stop {
                return self.leaf.problem.weights.attainable(bound);
            }
            let label = self.exact.labels[id as usize];
            if (label.beaten as usize) < self.leaf.problem.job.goal.keep {
                self.expand(label, id);
            }
        }
        i64::MIN
    }

    fn expand(&mut self, Label { state, weight, above, .. }: Label, id: u32) {
        let above = if state.last == Move::Take { id } else { above };
        for moved in self.leaf.moves(state) {
            self.push(moved, weight, above);
        }
        self.take(state, weight, above);
    }

    fn take(&mut self, state: State, weight: i64, above: u32) {
        let Leaf { problem, crop, .. } = self.leaf;
        let (below, size) = (state.taken(), problem.shape.size);
        if usize::from(below.cells) > size || !crop.is_usable(state.run()) {
            return;
        }
        let run = self.leaf.on_grid(state.run());
        let weight = weight + problem.row(run.row)[run.start..run.end].iter().sum::<i64>();
        if usize::from(below.cells) < size {
            if usize::from(below.row) < crop.rows {
                self.push(below, weight, above);
            }
        } else if weight >= self.best.needed() {
            let (mut runs, mut id) = (vec![run], above);
            while let Some(label) = self.exact.labels.get(id as usize) {
                let run = label.state.run();
                runs.push(self.leaf.on_grid(Run { row: run.row - 1, ..run }));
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
        let Leaf { problem, crop, .. } = self.leaf;
        let to_come = problem.shape.size - usize::from(state.cells);
        let gains = (0..self.roundings.len()).map(|price| {
            self.guides.worth(price, state)
                + self.guides.prices[price] * to_come as f64
                + self.roundings[price]
        });
        let gain = gains.fold(f64::INFINITY, f64::min);
        // The conversion saturates, and drops less than 1.
        let beside = crop.base * to_come as i64 + crop.excess_from[usize::from(state.row)];
        let bound = (weight + beside + 1).saturating_add(gain as i64);
        // Rounding up to the grain lets labels on a plateau tie, so that one is followed to its end.
        problem.weights.attainable(bound) | (self.grain - 1)
    }
}
