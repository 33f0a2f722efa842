//! The answer to a query.

use super::advice::Outcome;
use super::plan::Plan;
use crate::grid::Cell;
use crate::message::Warning;
use crate::number::Value;
use crate::piece::Placement;
use crate::select::Selected;

/// The placements that a query asked for.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    placements: Vec<Placement>,
    bound: Option<Value>,
    proven: usize,
    has_total: bool,
    radius: Option<f64>,
    grid_sum: Option<Value>,
    shortfall: Option<Warning>,
    warnings: Vec<Warning>,
    notes: Vec<String>,
}

impl Plan {
    /// The solution on a grid that has turned out to have this `size`.
    pub(super) fn conclude(
        &self,
        mut selected: Selected,
        size: Cell,
        has_missing: bool,
    ) -> Solution {
        for placement in &mut selected.placements {
            placement.may_fill = self.query.fill.is_some() || self.query.overhangs();
            let (shape, (top, left)) = (placement.shape(), placement.corner());
            if self.given.iter().any(|given| given.is_disc && given.shape == shape) {
                placement.centre.get_or_insert((top + shape.rows() / 2, left + shape.cols() / 2));
            }
        }
        let outcome =
            Outcome { query: &self.query, plan: self, selected: &selected, size, has_missing };
        Solution {
            shortfall: outcome.shortfall(),
            warnings: outcome.warnings(),
            notes: outcome.notes(),
            has_total: outcome.has_total(),
            radius: selected.radius,
            grid_sum: selected.grid_sum,
            placements: selected.placements,
            bound: selected.bound,
            proven: selected.proven,
        }
    }
}

impl Solution {
    /// The placements, best first. Empty if nothing fits, or if the work was stopped before any was found.
    ///
    /// Of equal sums, the one whose sorted cells come first wins. For a size above 6, a compact piece
    /// or a joint choice it is any one of them, the same on every run.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The best placement, if there is any.
    pub fn best(&self) -> Option<&Placement> {
        self.placements.first()
    }

    /// For a [joint](crate::Query::joint) choice or a [cover](crate::Query::cover) that was found: all its
    /// sums together.
    pub fn total(&self) -> Option<Value> {
        (self.has_total && !self.placements.is_empty()).then(|| Placement::total(&self.placements))
    }

    /// With [`reach`](crate::Query::reach): the distance to the disc's farthest cell, in metres on a map
    /// and else in cells.
    pub fn radius(&self) -> Option<f64> {
        self.radius
    }

    /// With [`reach`](crate::Query::reach) or a [cover](crate::Query::cover): the share of the grid's sum
    /// that the placements hold, from 0 to 1.
    pub fn share(&self) -> Option<f64> {
        let grid_sum = self.grid_sum.filter(|_| !self.placements.is_empty())?.to_f64();
        // A grid of zeros gives NaN, which this takes for 1.
        Some((Placement::total(&self.placements).to_f64() / grid_sum).min(1.0))
    }

    /// Whether the answer is proven. It is not if a deadline, a tolerance or a cancel handle cut the
    /// work short, or if rounding or memory stood in the way. The [`shortfall`](Self::shortfall) says which.
    pub fn is_optimal(&self) -> bool {
        self.bound.is_none()
    }

    /// How many placements, from the first, are proven.
    pub fn proven(&self) -> usize {
        self.proven
    }

    /// For an answer that is not proven: a limit that no placement's sum is better than, or for a joint
    /// choice or a cover no total.
    pub fn bound(&self) -> Option<Value> {
        self.bound
    }

    /// Why there is no placement, or what is not proven. `None` for a proven answer.
    pub fn shortfall(&self) -> Option<&Warning> {
        self.shortfall.as_ref()
    }

    /// Signs that this may answer another question than the user meant. Show them to the user.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// What lengths and areas on the map came to in cells, and whether fewer placements fit than were asked for.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Solutions are equal if their placements and bounds are, whatever is said about them.
impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        (&self.placements, self.bound) == (&other.placements, other.bound)
    }
}
