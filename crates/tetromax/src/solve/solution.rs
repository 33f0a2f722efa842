//! The answer to a query.

use crate::number::Value;
use crate::piece::Placement;

/// The placements that a query asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solution {
    pub(super) placements: Vec<Placement>,
    pub(super) bound: Option<Value>,
}

impl Solution {
    /// The placements, best first. Empty if nothing fits.
    ///
    /// Of equal sums, the one whose sorted cells come first wins. For a size above 6 it is any one of
    /// them, the same on every run.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The best placement, unless nothing fits.
    pub fn best(&self) -> Option<&Placement> {
        self.placements.first()
    }

    /// Whether the answer is proven. It is not if a deadline or a cancel handle cut the work short.
    pub fn is_optimal(&self) -> bool {
        self.bound.is_none()
    }

    /// How many placements, from the first, are proven.
    pub fn proven(&self) -> usize {
        match (self.best(), self.bound) {
            (Some(best), Some(bound)) => usize::from(best.sum() == bound),
            _ => self.placements.len(),
        }
    }

    /// For an answer that is not proven: a limit that no placement's sum is better than.
    pub fn bound(&self) -> Option<Value> {
        self.bound
    }
}
