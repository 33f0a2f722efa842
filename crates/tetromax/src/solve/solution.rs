//! The answer to a query.

use std::sync::Arc;

use super::advice::Outcome;
use super::marks::Marks;
use super::plan::Plan;
use crate::grid::{Dimensions, PLACEHOLDER_NOTE};
use crate::map::Map;
use crate::message::Warning;
use crate::number::Value;
use crate::piece::{Placement, Run};
use crate::select::Selected;

/// The placements that a query asked for.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    placements: Vec<Placement>,
    bound: Option<Value>,
    proven: usize,
    has_total: bool,
    counts_discs: bool,
    radius: Option<f64>,
    grid_sum: Option<Value>,
    before: Option<Value>,
    map: Option<Map>,
    marks: Option<Arc<Marks>>,
    shortfall: Option<Warning>,
    warnings: Vec<Warning>,
    notes: Vec<String>,
}

impl Plan {
    /// The solution on a grid that has turned out to have this `size`.
    pub(super) fn conclude(
        &self,
        mut selected: Selected,
        size: Dimensions,
        has_missing: bool,
    ) -> Solution {
        for placement in &mut selected.placements {
            placement.may_fill = self.query.fill.is_some() || self.query.overhangs();
            if self.given.iter().any(|given| given.is_disc && given.shape == placement.shape()) {
                placement.mark_centre();
            }
        }
        self.marks.name_sites(&mut selected.placements);
        let outcome =
            Outcome { query: &self.query, plan: self, selected: &selected, size, has_missing };
        Solution {
            shortfall: outcome.shortfall(),
            warnings: outcome.warnings(),
            notes: outcome.notes(),
            has_total: outcome.has_total(),
            before: selected.before,
            map: self.map.clone(),
            marks: Some(self.marks.clone()),
            counts_discs: self.selection.counts_discs(),
            radius: selected.radius,
            grid_sum: selected.grid_sum,
            placements: selected.placements,
            bound: selected.bound,
            proven: selected.proven,
        }
    }
}

impl Solution {
    /// For a grid in memory. Those of a file are in the notes of its layout.
    pub(super) fn noting_placeholders(mut self, has_any: bool) -> Self {
        self.notes.splice(..0, has_any.then(|| PLACEHOLDER_NOTE.into()));
        self
    }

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
        let grid_sum = self.grid_sum.filter(|_| !self.placements.is_empty())?;
        Some(share(Placement::total(&self.placements), grid_sum))
    }

    /// For a [cover](crate::Query::cover): the sum that the [existing](crate::Query::existing) sites cover.
    pub fn before(&self) -> Option<Value> {
        self.before
    }

    /// For a cover: [`before`](Self::before) and the [`total`](Self::total) together, as a share of the
    /// grid's sum.
    pub fn coverage(&self) -> Option<f64> {
        let covered = self.before? + self.total().unwrap_or(0.into());
        Some(share(covered, self.grid_sum?))
    }

    /// The cells that were [excluded](crate::Query::exclude), for a picture.
    pub fn excluded(&self) -> Vec<Run> {
        self.marks.iter().flat_map(|marks| marks.excluded.runs()).collect()
    }

    /// The cells that are not [within](crate::Query::within) the mask, or lie beyond the edge of the world.
    pub fn outside(&self) -> Vec<Run> {
        self.marks.iter().flat_map(|marks| marks.outside.runs()).collect()
    }

    /// The cells of the [existing](crate::Query::existing) sites.
    pub fn existing(&self) -> Vec<Run> {
        self.marks.iter().flat_map(|marks| marks.existing_cells()).collect()
    }

    /// The area of each placement on the ground, if the map states its unit. It is measured as an area
    /// in the query is, but cell by cell where the map's own metres do not serve.
    pub fn hectares(&self) -> Option<Vec<f64>> {
        let areas = self.map.as_ref()?.areas(self.marks.as_ref()?.window)?;
        Some(self.placements.iter().map(|found| areas.hectares(found.runs())).collect())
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
    /// choice or a cover no total. Where it [counts discs](Self::counts_discs), no fewer will do.
    pub fn bound(&self) -> Option<Value> {
        self.bound
    }

    /// Whether it is the fewest discs that [cover](crate::Query::cover) an [amount](crate::Query::reach).
    pub fn counts_discs(&self) -> bool {
        self.counts_discs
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

/// Any part of a grid of zeros is all of it.
pub(super) fn share(part: Value, grid_sum: Value) -> f64 {
    (part.to_f64() / grid_sum.to_f64()).min(1.0)
}

/// Solutions are equal if their placements and bounds are, whatever is said about them.
impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        (&self.placements, self.bound) == (&other.placements, other.bound)
    }
}
