//! The engine for compact regions: connected, unbroken in every row and column, and with a cap on
//! height plus width. It is a best-first branch and bound over the region's bounding box.
//!
//! | Part | Job |
//! |---|---|
//! | [`problem`] | what every thread knows |
//! | [`best`] | the best regions so far |
//! | [`seed`] | a first region, at once |
//! | [`block`] | the regions whose box has its sides within four intervals |
//! | [`largest`] | the first bound: the heaviest cells of a block |
//! | [`window`], [`paths`] | a region as a path from row to row, and the heaviest such path |
//! | [`prices`] | the second bound: the heaviest path, where cells and box are priced and not capped |
//! | [`exact`] | lists the regions of a block whose whole box is within the cap |
//! | [`worker`] | bounds, solves or splits one block |
//! | [`agenda`] | decides which blocks go next |
//!
//! Blocks are worked on in batches that do not depend on the threads, so every run gives the same region.

mod agenda;
mod best;
mod block;
mod exact;
mod largest;
mod paths;
mod prices;
mod problem;
mod seed;
#[cfg(test)]
mod tests;
mod window;
mod worker;

pub(crate) use problem::Compact;
use problem::Problem;

use crate::engine::{Engine, Found, Job, solve_on_weights};
use crate::grid::Grid;
use crate::message::Result;

impl Engine for Compact {
    fn find(&self, grid: &Grid<'_>, job: Job<'_>) -> Result<Found> {
        solve_on_weights(grid, self.size, job.goal, |weights| {
            agenda::solve(&Problem { shape: *self, weights, job })
        })
    }
}
