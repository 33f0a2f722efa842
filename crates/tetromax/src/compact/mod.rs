//! The engine for compact regions: connected, unbroken in every row and column, and with a cap on
//! height plus width. It is a best-first branch and bound over the region's bounding box.
//!
//! | Part | Job |
//! |---|---|
//! | [`problem`] | what every thread knows |
//! | [`best`] | the best regions so far |
//! | [`seed`] | a first region, at once |
//! | [`family`] | the regions whose box has its sides within four intervals |
//! | [`largest`] | the first bound: the heaviest cells of a family |
//! | [`crop`], [`paths`] | a region as a path from row to row, and the heaviest such path |
//! | [`prices`] | the second bound: the heaviest path, where cells and box are priced and not capped |
//! | [`guides`], [`exact`] | list the regions of a leaf: a family whose whole box is within the cap |
//! | [`worker`] | bounds, solves or splits one family |
//! | [`agenda`] | decides which families go next |
//!
//! Families are worked on in batches that do not depend on the threads, so every run gives the same region.

mod agenda;
mod best;
mod crop;
mod exact;
mod family;
mod guides;
mod largest;
mod paths;
mod prices;
mod problem;
mod seed;
#[cfg(test)]
mod tests;
mod worker;

use agenda::Agenda;
pub(crate) use problem::Compact;
use problem::Problem;

use crate::engine::{Clock, Engine, Found, Job, Picks, Scale, Weights, prove};
use crate::grid::Grid;
use crate::message::Result;

impl Engine for Compact {
    fn find(&self, grid: &Grid<'_>, job: Job<'_>) -> Result<Found> {
        self.picks(grid, job.keeping(1))?(grid, &[], job)
    }

    /// A bound stays true as the grid loses cells, so each pick goes on with the families of the one before.
    fn picks<'a>(&'a self, grid: &Grid<'_>, job: Job<'a>) -> Result<Picks<'a>> {
        let first_scale = Scale::of(grid, self.size, job)?;
        let is_repeated = job.goal.keep > 1;
        let mut earlier: Option<(Weights, Agenda)> = None;
        Ok(Box::new(move |left, lost, job| {
            if let Some((weights, _)) = &mut earlier {
                lost.iter().for_each(|&run| weights.lose(run));
            }
            prove(left, first_scale, self.size, job, &mut |scale| {
                earlier.take_if(|(weights, _)| !weights.are_on(scale));
                let (weights, agenda) = match &mut earlier {
                    Some(earlier) => earlier,
                    None => earlier.insert((
                        Weights::new(left, scale, &mut Clock::new(job.control))?,
                        Agenda::new(is_repeated),
                    )),
                };
                let heaviest = agenda.solve(&Problem { shape: *self, weights, job })?;
                Ok(weights.attempt(left, heaviest))
            })
        }))
    }
}
