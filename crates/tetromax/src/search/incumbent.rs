//! The best pieces so far.

use super::problem::Problem;
use crate::engine::BestSoFar;

/// Each piece is its sorted cells.
pub(super) type Incumbent = BestSoFar<Vec<u32>>;

impl Incumbent {
    /// Takes a connected set of cells of the right size.
    pub(super) fn offer(&mut self, problem: &Problem<'_>, mut cells: Vec<u32>) {
        debug_assert_eq!(cells.len(), problem.size);
        let weight = cells.iter().map(|&cell| problem.weight(cell)).sum();
        // Most pieces are too light to be worth sorting.
        if weight >= self.needed() {
            cells.sort_unstable();
            debug_assert!(cells.is_sorted_by(|a, b| a < b), "a cell is repeated");
            self.add(weight, cells, problem.goal.keep, |weight| weight + problem.grid.unit);
        }
    }
}
