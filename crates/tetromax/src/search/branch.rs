//! Bounds the pieces that hold some forced cells, shrinks their region, and splits them in two: those
//! that hold one more cell, and those that do not.

use super::Search;
use super::bounds::{Paths, heaviest};
use super::incumbent::{Forest, improve, weight_of};
use super::region::Region;
use crate::engine::Running;

/// Multipliers tried for a new root, and for a branch that starts from its parent's.
pub(super) const ROOT_TRIES: usize = 16;
const BRANCH_TRIES: usize = 6;

/// The pieces in `region` that hold its forced nodes, of which node 0 is one.
pub(super) struct Branch<const D: usize> {
    pub region: Region<D>,
    pub bound: i64,
    pub lambda: i64,
    /// The node to split on.
    pub pivot: usize,
}

impl<const D: usize> Search<'_, D> {
    /// Bounds the pieces in `region` that hold its forced nodes and only nodes that pass `keep`.
    /// Gives `None` if none of them can be better.
    pub(super) fn evaluate(
        &mut self,
        region: &Region<D>,
        keep: impl Fn(usize) -> bool,
        mut bound: i64,
        lambda: i64,
        mut tries: usize,
    ) -> Running<Option<Branch<D>>> {
        let Some(mut region) = self.reachable(region, keep)? else { return Ok(None) };
        let mut multiplier = Multiplier::new(
            lambda,
            self.incumbent.needed() / self.size as i64 / 100 + self.field.unit / 16 + 1,
        );
        let mut best = (i64::MAX, lambda);
        while tries > 0 {
            tries -= 1;
            let lambda = multiplier.lambda;
            let Some(relaxed) = self.ascent.rooted(&region, self.size, lambda, &mut self.clock)?
            else {
                multiplier.flooded();
                best.1 = multiplier.lambda;
                continue;
            };
            if relaxed < self.incumbent.needed() {
                return Ok(None);
            }
            let paths = Paths::new(&region, &self.ascent, relaxed - self.incumbent.needed());
            self.clock.tick(2 * paths.order.len())?;
            let forest = Forest::new(&region, &paths, lambda);
            if relaxed < best.0 {
                best = (relaxed, lambda);
                self.try_forest(&region, &forest)?;
            }

            let slack = relaxed - self.incumbent.needed();
            for node in region.nodes() {
                region.forced[node] |= self.ascent.loss_without(&region, lambda, node) > slack;
            }
            let before = region.len();
            let Some(smaller) = self.reachable(&region, |node| paths.distance(node) <= slack)?
            else {
                return Ok(None);
            };
            region = smaller;
            let shrank = region.len() * 10 < before * 8;
            tries += usize::from(shrank && tries == 0);
            let slope = self.size as i64 - forest.profitable_size() as i64;
            if !multiplier.advance(relaxed, slope, self.incumbent.needed(), shrank) {
                break;
            }
        }

        let (relaxed, lambda) = best;
        bound = bound.min(relaxed).min(heaviest(&region, self.size));
        // The heaviest open node changes the most, whichever way it is decided.
        let pivot = region
            .nodes()
            .filter(|&node| !region.forced[node])
            .max_by_key(|&node| region.weights[node]);
        Ok(pivot.filter(|_| bound >= self.incumbent.needed()).map(|pivot| Branch {
            region,
            bound,
            lambda,
            pivot,
        }))
    }

    /// Evaluates the pieces of `branch` with its pivot, and then those without.
    pub(super) fn split(&mut self, branch: &mut Branch<D>) -> Running<[Option<Branch<D>>; 2]> {
        let (bound, lambda, pivot) = (branch.bound, branch.lambda, branch.pivot);
        branch.region.forced[pivot] = true;
        let with = self.evaluate(&branch.region, |_| true, bound, lambda, BRANCH_TRIES)?;
        branch.region.forced[pivot] = false;
        let without =
            self.evaluate(&branch.region, |node| node != pivot, bound, lambda, BRANCH_TRIES)?;
        Ok([with, without])
    }

    /// The part of `region` that the cells left to spend can reach. Gives `None` if that leaves no choice.
    fn reachable(
        &mut self,
        region: &Region<D>,
        keep: impl Fn(usize) -> bool,
    ) -> Running<Option<Region<D>>> {
        let count_forced =
            |region: &Region<D>| region.forced.iter().filter(|&&forced| forced).count();
        let forced = count_forced(region);
        let Some(budget) = self.size.checked_sub(forced).filter(|_| keep(0)) else {
            return Ok(None);
        };
        let nodes = region.within(0, budget, &mut self.numbers, keep);
        let part = region.part(&nodes, &mut self.numbers);
        self.clock.tick(nodes.len())?;
        if nodes.len() == self.size {
            self.incumbent.offer(region, &nodes);
        }
        Ok((nodes.len() > self.size && count_forced(&part) == forced).then_some(part))
    }

    fn try_forest(&mut self, region: &Region<D>, forest: &Forest<'_>) -> Running<()> {
        let Some(piece) = forest.best_piece(region, self.size) else { return Ok(()) };
        self.clock.tick(self.size * self.size.min(200) / 8)?;
        // Swaps seldom gain more than a share of one cell.
        let needed = self.incumbent.needed();
        if weight_of(region, &piece) >= needed - needed / self.size as i64 / 2 {
            improve(self, region, piece)
        } else {
            Ok(())
        }
    }
}

/// The search for the multiplier with the lowest bound. The bound is nearly convex in it.
struct Multiplier {
    lambda: i64,
    step: i64,
    /// Points where the bound was falling, and rising.
    below: Option<Tangent>,
    above: Option<Tangent>,
}

#[derive(Clone, Copy)]
struct Tangent {
    lambda: i64,
    bound: i64,
    slope: i64,
}

impl Multiplier {
    /// Keeps `size * lambda` within 64 bits, whatever the slopes say.
    const MOST_STEP: i64 = 1 << 58;

    fn new(lambda: i64, step: i64) -> Self {
        Self { lambda, step, below: None, above: None }
    }

    fn flooded(&mut self) {
        *self = Self::new(self.lambda + self.step, (4 * self.step).min(Self::MOST_STEP));
    }

    /// Moves on from a bound and its slope. Gives `false` if another try promises little.
    fn advance(&mut self, bound: i64, slope: i64, needed: i64, region_shrank: bool) -> bool {
        if slope == 0 {
            return region_shrank;
        }
        *if slope < 0 { &mut self.below } else { &mut self.above } =
            Some(Tangent { lambda: self.lambda, bound, slope });
        let Some((low, high)) =
            self.below.zip(self.above).filter(|(low, high)| low.lambda < high.lambda)
        else {
            let enough = ((bound - needed) / slope.abs()).saturating_mul(2).saturating_add(1);
            // Far below the best multiplier the bound is so steep that the way back is slow.
            self.lambda =
                (self.lambda - slope.signum() * self.step.min(enough)).max(self.lambda / 2);
            self.step = (3 * self.step).min(Self::MOST_STEP);
            return true;
        };
        // Where the two tangents cross.
        let width = (high.lambda - low.lambda) as f64;
        let crossing = ((low.bound - high.bound) as f64 + high.slope as f64 * width)
            / (high.slope - low.slope) as f64;
        let hoped = low.bound as f64 + low.slope as f64 * crossing;
        self.lambda = low.lambda + crossing.clamp(0.2 * width, 0.8 * width) as i64;
        if region_shrank {
            *self = Self::new(self.lambda, (width / 4.0) as i64 + 1);
        }
        region_shrank || hoped - (needed as f64) < 0.7 * (low.bound.min(high.bound) - needed) as f64
    }
}
