//! What an engine is asked for, and what it hands back.

use super::control::Control;
use crate::grid::Grid;
use crate::machine::{Machine, sort_by};
use crate::message::Result;
use crate::number::Value;
use crate::piece::{Placement, Region, Run};

/// A way to find the best placements of one kind of piece.
pub(crate) trait Engine {
    fn find(&self, grid: &Grid<'_>, job: Job<'_>) -> Result<Found>;

    /// Prepares to pick as many placements as the job keeps, one after another. An engine that can
    /// use its work again does so here.
    fn picks<'a>(&'a self, _: &Grid<'_>, _: Job<'a>) -> Result<Picks<'a>> {
        Ok(Box::new(|left, _, job| self.find(left, job)))
    }
}

/// Finds the best placement on what is left of a grid, which is stored row after row and has lost
/// these runs since the last call.
pub(crate) type Picks<'a> = Box<dyn FnMut(&Grid<'_>, &[Run], Job<'_>) -> Result<Found> + 'a>;

/// What to find, on what, and until when.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub goal: Goal,
    pub machine: &'a Machine,
    pub control: &'a Control,
    /// Where the corners of the scan's shapes may lie, if not everywhere.
    pub centres: Option<&'a Region>,
}

impl Job<'_> {
    /// The same with no tolerance.
    pub fn exact(self) -> Self {
        Self { goal: Goal { tolerance: 0.0, ..self.goal }, ..self }
    }

    pub fn keeping(self, keep: usize) -> Self {
        Self { goal: Goal { keep, ..self.goal }, ..self }
    }
}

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

    /// Puts the best first, and keeps the order of equal sums.
    pub fn sort(self, placements: &mut [Placement]) {
        sort_by(placements, |a, b| self.signed(b.sum()).rank(self.signed(a.sum())));
    }

    /// A sum is cleaned of binary noise, which may lift it past a bound that is not.
    pub fn at_least(self, bound: Value, best: Option<Value>) -> Value {
        best.filter(|&best| self.signed(best) > self.signed(bound)).unwrap_or(bound)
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
    /// A proven limit on the best sum, if the engine has no proof.
    pub bound: Option<Value>,
    pub doubt: Doubt,
}

/// Why there is a bound in place of a proof.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Doubt {
    /// By a deadline, a tolerance or a cancel handle.
    #[default]
    Stopped,
    /// The decimals lie too far apart for whole numbers of 64 bits.
    Rounding,
    /// The proof would outgrow the engine's ceiling on memory.
    Memory,
}
