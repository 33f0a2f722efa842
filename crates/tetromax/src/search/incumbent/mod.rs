//! The best pieces found so far. The better they are, the more the bounds prune.

mod greedy;
mod knapsack;
mod swaps;

use std::cmp::Reverse;
use std::collections::BTreeSet;

pub(super) use greedy::{grow, seed};
pub(super) use knapsack::Forest;
pub(super) use swaps::improve;

use super::region::Region;

pub(super) struct Incumbent {
    keep: usize,
    unit: i64,
    /// Heaviest first, each as its sorted cells.
    pieces: BTreeSet<(Reverse<i64>, Vec<u32>)>,
    needed: i64,
}

impl Incumbent {
    pub fn new(keep: usize, unit: i64) -> Self {
        Self { keep, unit, pieces: BTreeSet::new(), needed: 0 }
    }

    /// The weight that a new piece must reach. Whatever is bounded below it can be dropped.
    #[inline]
    pub fn needed(&self) -> i64 {
        self.needed
    }

    pub fn best(&self) -> Option<i64> {
        self.pieces.first().map(|(weight, _)| weight.0)
    }

    /// Takes a connected set of nodes of the right size.
    pub fn offer<const D: usize>(&mut self, region: &Region<D>, piece: &[usize]) {
        let weight = weight_of(region, piece);
        if weight < self.needed {
            return;
        }
        let mut cells: Vec<u32> = piece.iter().map(|&node| region.cells[node]).collect();
        cells.sort_unstable();
        self.pieces.insert((Reverse(weight), cells));
        if self.pieces.len() > self.keep {
            self.pieces.pop_last();
        }
        if let Some((last, _)) = self.pieces.last().filter(|_| self.pieces.len() == self.keep) {
            self.needed = last.0 + self.unit;
        }
    }

    pub fn into_pieces(self) -> Vec<Vec<u32>> {
        self.pieces.into_iter().map(|(_, cells)| cells).collect()
    }
}

pub(super) fn weight_of<const D: usize>(region: &Region<D>, piece: &[usize]) -> i64 {
    piece.iter().map(|&node| region.weights[node]).sum()
}
