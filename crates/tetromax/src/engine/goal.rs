//! What an engine is asked for, and what it hands back.

use crate::number::Value;
use crate::piece::Placement;

/// The `keep` best distinct placements. Engines always maximise, on negated values if need be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub minimize: bool,
    pub keep: usize,
    /// The share of the best sum by which the bound may exceed it when the engine stops.
    pub tolerance: f64,
}

impl Goal {
    /// Turns a user's value into an engine's, and back.
    pub fn signed(self, value: Value) -> Value {
        if self.minimize { -value } else { value }
    }

    /// Whether the user is content with `best`, given this `bound` on it.
    pub fn is_close_enough(self, best: Value, bound: Value) -> bool {
        let (best, bound) = (best.to_f64(), bound.to_f64());
        self.tolerance > 0.0 && (bound - best).abs() <= self.tolerance * best.abs()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Found {
    /// Best first.
    pub placements: Vec<Placement>,
    /// A proven limit on the best sum, if the engine was stopped before it had its proof.
    pub bound: Option<Value>,
}
