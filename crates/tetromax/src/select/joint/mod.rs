//! The placements with the best total, chosen together.
//!
//! Picking in turn gives a first choice. Then the best choices of 2, 3, … placements are proven one
//! after another, since each narrows the next: a better choice of n holds no placement that scores below
//! the best total known for n less the optimum for n − 1. Two methods take turns on the candidates
//! that are left, with budgets that grow.
//!
//! | Part | Job |
//! |---|---|
//! | [`pool`] | the placements above a floor |
//! | [`conflicts`] | which of them are too near each other |
//! | [`groups`] | sets of candidates that cannot conflict across |
//! | [`boxes`] | branches on where each placement lies: good for few and large pieces |
//! | [`prices`], [`sweep`] | prices the ground, and covers it in reading order: good for many small pieces |
//! | [`polish`] | chooses a few neighbours anew, for a good answer where there is no proof |
//! | [`rounds`] | decides what to try next |

mod boxes;
mod choice;
mod conflicts;
mod groups;
mod polish;
mod pool;
mod prices;
mod rounds;
mod sweep;
#[cfg(test)]
mod tests;

use choice::{Candidate, UNIT};
use conflicts::Conflicts;
use pool::{Pool, score};
use rounds::{FIRST_STEPS, Rounds};

use super::{Selected, in_turn};
use crate::engine::{Attempt, Clock, Found, Goal, Job, MISSING, Scale, prove};
use crate::grid::Grid;
use crate::machine::sort_by;
use crate::message::{Error, Result};
use crate::piece::{Clearance, Distance, Placement, Run, Shape, Window};
use crate::scan::Scan;

/// Every smaller count is proven on the way, so the work grows with at least the square of this.
const MAX_COUNT: usize = 1000;

pub(super) fn select(
    scan: &Scan,
    grid: &Grid<'_>,
    apart: Distance,
    job: Job<'_>,
) -> Result<Selected> {
    select_from_steps(scan, grid, apart, job, FIRST_STEPS)
}

/// Tests begin with few `steps`, so that small grids too go through rounds that prove nothing.
fn select_from_steps(
    scan: &Scan,
    grid: &Grid<'_>,
    apart: Distance,
    job: Job<'_>,
    steps: usize,
) -> Result<Selected> {
    let (count, sizes) = (job.goal.keep, || scan.0.iter().map(Shape::size));
    if count > MAX_COUNT {
        return Err(Error::limit(format!(
            "a joint choice has the limit of {MAX_COUNT} placements"
        )));
    }
    let scale = Scale::of(grid, sizes().max().unwrap_or(1), job)?;
    let has_cells = sizes().min().is_some_and(|size| grid.values().nth(size * count - 1).is_some());
    if !has_cells || is_too_crowded(grid, apart, count) {
        return Ok(Selected::default());
    }
    let Found { mut placements, bound, doubt } =
        prove(grid, scale, scale.size * count, job.keeping(1), &mut |scale| {
            attempt(scan, grid, apart, scale, job, steps)
        })?;
    // Equal sums go by their cells.
    sort_by(&mut placements, |a, b| {
        a.runs().flat_map(Run::cells).cmp(b.runs().flat_map(Run::cells))
    });
    job.goal.sort(&mut placements);
    let proven = if bound.is_none() { placements.len() } else { 0 };
    Ok(Selected { placements, bound, doubt, proven, ..Selected::default() })
}

/// Whether the grid can be cut into fewer than `count` parts, each too small for two placements.
fn is_too_crowded(grid: &Grid<'_>, apart: Distance, count: usize) -> bool {
    (1..count).any(|down| {
        let across = (count - 1) / down;
        apart.is_too_near(grid.rows().div_ceil(down) - 1, grid.cols().div_ceil(across) - 1)
    })
}

/// The best choice on the whole numbers of `scale`.
fn attempt(
    scan: &Scan,
    grid: &Grid<'_>,
    apart: Distance,
    scale: &Scale,
    job: Job<'_>,
    steps: usize,
) -> Result<Attempt> {
    let shapes = &scan.0;
    let conflicts = Conflicts::new(shapes, apart, grid.rows(), grid.cols())?;
    let wholes = scale.rows(grid, &mut Clock::new(job.control))?;
    let wholes = Grid::new(wholes.len() / grid.cols(), grid.cols(), wholes)?.with_nodata(MISSING);
    let control = &job.control.silent();
    let on_wholes = Job { goal: Goal { minimize: false, ..job.goal }, control, ..job };
    let clearance = Clearance::new(apart, grid.size());
    let picked =
        in_turn::on_grid(scan, &wholes, Window::all(wholes.size()), &clearance, on_wholes)?;
    let greatest = if wholes.rows() < grid.rows() {
        shapes.iter().map(|shape| shape.size() as i128 * i128::from(scale.most) * UNIT).max()
    } else {
        picked.bound.or(picked.placements.first().map(Placement::sum)).map(score)
    };
    let Some(greatest) = greatest else {
        return Ok(Attempt { answers: Vec::new(), bound: 0, doubt: None });
    };

    let pool = Pool::new(&wholes, shapes, on_wholes, greatest);
    let mut rounds = Rounds::new(pool, conflicts, scale, job, &picked.placements, greatest);
    let doubt = rounds.run(steps)?;
    let (candidates, bound) = rounds.best();
    let lay = |candidate: &Candidate| {
        Placement::at(grid, shapes[candidate.orientation].clone(), candidate.corner)
    };
    let choice: Vec<Placement> = candidates.iter().map(lay).collect();
    Ok(Attempt { answers: if choice.is_empty() { Vec::new() } else { vec![choice] }, bound, doubt })
}
