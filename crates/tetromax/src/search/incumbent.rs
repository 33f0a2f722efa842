//! The best pieces found so far. The better they are, the more the bounds prune.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::problem::Problem;

pub(super) struct Incumbent {
    /// Heaviest first, each as its sorted cells.
    pieces: BTreeSet<(Reverse<i64>, Vec<u32>)>,
    needed: i64,
}

impl Incumbent {
    /// Takes no piece that weighs less than `needed`.
    pub fn new(needed: i64) -> Self {
        Self { pieces: BTreeSet::new(), needed }
    }

    /// The weight that a new piece must reach. Whatever is bounded below it can be dropped.
    #[inline]
    pub fn needed(&self) -> i64 {
        self.needed
    }

    /// The heaviest piece, after its weight.
    pub fn best(&self) -> Option<(i64, &[u32])> {
        self.pieces.first().map(|(weight, cells)| (weight.0, &cells[..]))
    }

    /// Takes a connected set of cells of the right size.
    pub fn offer(&mut self, problem: &Problem<'_>, mut cells: Vec<u32>) {
        debug_assert_eq!(cells.len(), problem.size);
        let weight = cells.iter().map(|&cell| problem.weight(cell)).sum();
        if weight < self.needed {
            return;
        }
        cells.sort_unstable();
        debug_assert!(cells.is_sorted_by(|a, b| a < b), "a cell is repeated");
        self.pieces.insert((Reverse(weight), cells));
        if self.pieces.len() > problem.goal.keep {
            self.pieces.pop_last();
        }
        if self.pieces.len() == problem.goal.keep
            && let Some((Reverse(lightest), _)) = self.pieces.last()
        {
            self.needed = self.needed.max(lightest + problem.grid.unit);
        }
    }

    /// Heaviest first.
    pub fn into_pieces(self) -> Vec<Vec<u32>> {
        self.pieces.into_iter().map(|(_, cells)| cells).collect()
    }
}
