//! The placements with the best total, chosen together.
//!
//! Picking in turn gives a first choice. Then the best choices of 2, 3, … placements are proven one
//! after another, since each narrows the next: a better choice of n holds no placement that scores below
//! the best total known for n less the optimum for n − 1. Two methods take turns on the candidates
//! that are left, with budgets that grow.
//!
//! | Part | Job |
//! |---|---|
//! | [`candidates`] | the placements above a floor, with whole scores |
//! | [`conflicts`] | which of them are too near each other |
//! | [`groups`] | sets of candidates that cannot conflict across |
//! | [`boxes`] | branches on where each placement lies: good for few and large pieces |
//! | [`prices`], [`sweep`] | prices the ground, and covers it in reading order: good for many small pieces |
//! | [`polish`] | chooses a few neighbours anew, for a good answer where there is no proof |
//! | [`rounds`] | decides what to try next |

mod boxes;
mod budget;
mod candidates;
mod choice;
mod conflicts;
mod groups;
mod polish;
mod prices;
mod rounds;
mod sweep;
#[cfg(test)]
mod tests;

use candidates::Candidates;
use conflicts::Conflicts;
use rounds::{FIRST_STEPS, Rounds};

use super::{Selected, in_turn};
use crate::engine::Job;
use crate::grid::Grid;
use crate::message::{Error, Result};
use crate::piece::{Distance, Shape};
use crate::scan::Scan;

/// Every smaller count is proven on the way, so the work grows with at least the square of this.
const MAX_COUNT: usize = 1000;

pub(super) fn select(
    shapes: &[Shape],
    grid: &Grid<'_>,
    apart: Distance,
    job: Job<'_>,
) -> Result<Selected> {
    select_from_steps(shapes, grid, apart, job, FIRST_STEPS)
}

/// Tests begin with few `steps`, so that small grids too go through rounds that prove nothing.
fn select_from_steps(
    shapes: &[Shape],
    grid: &Grid<'_>,
    apart: Distance,
    job: Job<'_>,
    steps: usize,
) -> Result<Selected> {
    if job.goal.keep > MAX_COUNT {
        return Err(Error::limit(format!(
            "a joint choice has the limit of {MAX_COUNT} placements"
        )));
    }
    let least_size = shapes.iter().map(Shape::size).min();
    if least_size.is_none_or(|size| grid.values().nth(size * job.goal.keep - 1).is_none()) {
        grid.check_values(1, 0)?;
        return Ok(Selected::default());
    }
    let conflicts = Conflicts::new(shapes, apart, grid.rows(), grid.cols())?;
    let in_turn = in_turn::select(&Scan(shapes.to_vec()), grid, apart, job)?;
    let Some(greatest) = in_turn.bound.or(in_turn.placements.first().map(|best| best.sum())) else {
        return Ok(Selected::default());
    };
    let candidates = Candidates::new(grid, shapes, job, &in_turn.placements, greatest);
    Rounds::new(candidates, conflicts, &in_turn.placements, greatest).run(steps)
}
