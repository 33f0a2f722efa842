//! The smallest disc that holds an amount, on values from 0.
//!
//! Whenever the search finds a centre that holds enough, the radius shrinks to just below what that
//! centre needs. Once none does, the best disc of the last radius that did is the answer.

use super::field::Field;
use super::frontier::{Frontier, Until};
use super::survey::Survey;
use super::{Disc, Ground};
use crate::engine::{Doubt, Found, Job, Mass, Terrain};
use crate::grid::Cell;
use crate::message::Result;
use crate::number::Amount;

/// The disc that holds an `amount` of the `mass`, and its radius.
pub(crate) fn smallest(
    ground: &Ground,
    terrain: Terrain<'_>,
    mass: Mass,
    amount: Amount,
    job: Job<'_>,
) -> Result<(Found, Option<f64>)> {
    let (scale, need) = (mass.scale, mass.part(amount));
    // The tolerance is of the radius, and not of the sums on the way.
    let (tolerance, job) = (job.goal.tolerance, job.exact());
    let largest = Disc::new(ground.clone(), ground.diameter());
    let mut field = Field::new(terrain, &largest, Survey::new(terrain, job)?, scale);
    field.stops_short = true;
    let mut frontier = Frontier::new(field, job);
    frontier.floor = need;
    let mut least = None;
    while frontier.field.disc.radius >= 0.0 {
        frontier.run(job, Until::AnyFound);
        let Some((_, centre)) = frontier.best() else { break };
        let radius = least_radius(&mut frontier, centre, need);
        least = Some((centre, radius));
        frontier.has_fallback = true;
        frontier.shrink(ground.excluding(radius / (1.0 + tolerance)));
    }
    let unfinished = frontier.bound().filter(|_| frontier.field.disc.radius >= 0.0);
    let Some((centre, radius)) = least else {
        let bound = unfinished.map(|bound| scale.bound(bound, scale.size));
        return Ok((Found { bound, ..Found::default() }, None));
    };

    let own = frontier.sum(centre, ground.including(radius));
    frontier.field.disc.radius = ground.including(radius);
    frontier.field.stops_short = false;
    frontier.floor = own;
    frontier.restart();
    frontier.run(job, Until::Proven);
    let (sum, centre) = frontier.best().unwrap_or((own, centre));

    let size = frontier.field.disc.most_cells();
    let is_blurred = radius > 0.0 && mass.blurs(need, size);
    let is_stopped =
        unfinished.is_some() || frontier.bound().is_some() || tolerance > 0.0 && radius > 0.0;
    let bound =
        (is_stopped || is_blurred).then(|| scale.bound(frontier.bound().unwrap_or(sum), size));
    let doubt = if is_stopped { Doubt::Stopped } else { Doubt::Rounding };
    let placements = vec![frontier.field.disc.laid(&terrain, centre)];
    Ok((Found { placements, bound, doubt }, Some(radius)))
}

/// The distance to the farthest cell of the least disc around `centre` that holds `need`.
fn least_radius(frontier: &mut Frontier<'_>, centre: Cell, need: i128) -> f64 {
    let Disc { ground, radius } = frontier.field.disc.clone();
    let (mut low, mut high) = (0.0, radius);
    if frontier.sum(centre, ground.including(low)) >= need {
        return low;
    }
    while ground.including(low) < high {
        let middle = low.midpoint(high);
        if frontier.sum(centre, middle) >= need {
            high = middle;
        } else {
            low = middle;
        }
    }
    let runs = ground.runs((centre.0 as isize, centre.1 as isize), high);
    runs.into_iter().flat_map(|run| ground.extremes(centre, run)).fold(0.0, f64::max)
}
