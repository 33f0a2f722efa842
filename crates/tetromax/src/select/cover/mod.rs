//! The discs whose union has the largest sum (the maximal covering location problem), or the fewest
//! whose union holds an amount.
//!
//! | Part | Job |
//! |---|---|
//! | [`sites`] | values in a line, and the ranges of them that each site reaches |
//! | [`patches`], [`matrix`] | those for all cells of a grid, and written out for a few |
//! | [`greedy`], [`choices`], [`annealing`] | good answers |
//! | [`bound`], [`tuning`] | a Lagrangian bound, and the prices that make it tight |
//! | [`branch`], [`round`], [`search`] | where the bound leaves a gap |
//! | [`problem`] | the two questions, in whole numbers |

mod annealing;
mod bound;
mod branch;
mod choices;
mod greedy;
mod matrix;
mod patches;
mod problem;
mod round;
mod search;
mod sites;
#[cfg(test)]
mod tests;
mod tuning;

use patches::Patches;
use problem::{Cover, MAX_COUNT, Problem};

use super::Selected;
use crate::disc::{Disc, Ground};
use crate::engine::{Attempt, Doubt, Job, Mass, Scale, Terrain, Values, prove};
use crate::grid::Cell;
use crate::machine::sort_by;
use crate::message::{Error, Result};
use crate::number::{Amount, Value};
use crate::piece::{Placement, Region, Run, Window};

/// No value may be negative.
pub(super) fn select(
    disc: &Disc,
    amount: Option<Amount>,
    terrain: Terrain<'_>,
    job: Job<'_>,
) -> Result<Selected> {
    if job.goal.keep > MAX_COUNT {
        return Err(Error::limit(format!("a cover has the limit of {MAX_COUNT} discs")));
    }
    let all = Terrain { zones: &terrain.zones.unbarred(), ..terrain };
    let (mass, covered) =
        (Mass::of(&all, job)?, terrain.zones.covered.runs().collect::<Vec<Run>>());
    let mut zones = terrain.zones.clone();
    zones.void.add(covered.iter().copied());
    let catchment = Catchment {
        disc,
        demand: Terrain { zones: &zones, ..terrain },
        centres: centres(disc, terrain),
        window: Window::around(terrain.zones.void.complement().runs()).expect("some cell counts"),
    };
    let selected = match amount {
        None => catchment.most(job)?,
        Some(amount) => {
            catchment.fewest(mass, mass.part(amount) - mass.of_runs(&all, &covered), job)?
        }
    };
    Ok(Selected { grid_sum: Some(mass.value()), before: Some(all.sum(&covered)), ..selected })
}

/// Where discs may lie, and what they may gain.
struct Catchment<'a> {
    disc: &'a Disc,
    /// What is covered already counts as 0.
    demand: Terrain<'a>,
    centres: Region,
    /// It holds all centres, and all values above 0.
    window: Window,
}

impl<'a> Catchment<'a> {
    fn problem(&self, scale: Scale, job: Job<'a>) -> Result<Problem<'a>> {
        let patches = Patches::new(self.disc, self.window, &self.demand, &scale, job)?;
        Ok(Problem { sites: patches.numbers(&self.centres), patches: patches.into(), scale, job })
    }

    fn most(&self, job: Job<'a>) -> Result<Selected> {
        if self.centres.is_empty() {
            return Ok(Selected::default());
        }
        let Window { rows, cols, .. } = self.window;
        let cells = (job.goal.keep * self.disc.most_cells()).min(rows * cols);
        let scale = Scale::by_mass(&self.demand, cells.max(cols), job)?;
        let found = prove(&self.demand, scale, cells, job.keeping(1), &mut |&scale| {
            let Cover { centres, total, bound } = self.problem(scale, job)?.most();
            let (answers, doubt) = (vec![self.by_addition(centres)], bound.map(|_| Doubt::Stopped));
            Ok(Attempt { answers, bound: bound.unwrap_or(total), doubt })
        })?;
        let proven = if found.bound.is_none() { found.placements.len() } else { 0 };
        Ok(Selected { proven, ..found.into() })
    }

    /// `need` is in the whole numbers of the `mass`.
    fn fewest(&self, mass: Mass, need: i128, job: Job<'a>) -> Result<Selected> {
        if need <= 0 {
            return Ok(Selected::default());
        }
        let Cover { centres, total, bound } = self.problem(mass.scale, job)?.fewest(need)?;
        if total < need {
            return Ok(Selected {
                coverable: Some(mass.scale.value(total)),
                ..Selected::default()
            });
        }
        let is_blurred =
            centres.len() > 1 && mass.blurs(need, centres.len() * self.disc.most_cells());
        let (bound, doubt) =
            if is_blurred { (Some(1), Doubt::Rounding) } else { (bound, Doubt::Stopped) };
        let placements = self.by_addition(centres);
        let bound = bound.filter(|&bound| bound < placements.len() as i128).map(Value::Integer);
        let proven = if bound.is_none() { placements.len() } else { 0 };
        Ok(Selected { placements, bound, doubt, proven, ..Selected::default() })
    }

    /// Each disc with the sum that it adds to those before it, the greatest first. One that adds nothing
    /// is left out.
    fn by_addition(&self, centres: Vec<Cell>) -> Vec<Placement> {
        let mut left: Vec<Placement> =
            centres.into_iter().map(|centre| self.disc.laid(&self.demand, centre)).collect();
        let rank = |a: &Placement, b: &Placement| a.sum.rank(b.sum).then(b.centre.cmp(&a.centre));
        sort_by(&mut left, rank);
        let (mut covered, mut ranked) = (Region::new(self.demand.size(), []), Vec::new());
        // What a disc adds only falls, so it is the next if it still leads once that is up to date.
        while let Some(mut next) = left.pop() {
            let added: Vec<Run> = next.runs().flat_map(|run| covered.beside(run)).collect();
            next.sum = self.demand.sum(&added);
            let place = left.partition_point(|other| rank(other, &next).is_le());
            if place < left.len() {
                left.insert(place, next);
            } else if next.sum.to_f64() > 0.0 || ranked.is_empty() {
                covered.add(next.runs());
                ranked.push(next);
            }
        }
        ranked
    }
}

/// The centres whose discs cover no barred cell.
fn centres(disc: &Disc, terrain: Terrain<'_>) -> Region {
    let (ground, barred) = (&disc.ground, &terrain.zones.barred);
    let allowed = terrain.centres(&Region::of(terrain.grid, f64::is_nan));
    let allowed = allowed.unwrap_or_else(|| Region::new(ground.size(), []).complement());
    let mut centres = allowed.without(&near(ground, barred, |_| disc.radius));
    if !ground.has_even_steps() {
        // Where rows taper, a disc may touch a barred run just between two of its cells.
        let step = |run: Run| ground.distance((run.row, run.start), (run.row, run.start + 1));
        let surely_near = near(ground, barred, |run| disc.radius - step(run));
        let is_clear = |&(row, col): &Cell| {
            !disc.runs((row as isize, col as isize)).into_iter().any(|run| barred.meets(run))
        };
        let doubtful = allowed.without(&centres).without(&surely_near);
        centres.add(doubtful.runs().flat_map(Run::cells).filter(is_clear).map(Run::from));
    }
    centres
}

/// The cells within some distance of the runs of a region.
fn near(ground: &Ground, region: &Region, distance: impl Fn(Run) -> f64) -> Region {
    let (grid, mut near) = (Window::all(ground.size()), Region::new(ground.size(), []));
    for runs in region.runs().collect::<Vec<Run>>().chunk_by(|a, b| a.row == b.row) {
        let least = runs.iter().copied().map(&distance).fold(f64::INFINITY, f64::min);
        let stencil = ground.row_stencil(runs[0].row, least);
        for run in runs {
            let cols = run.start as isize..run.end as isize;
            ground.each_span(&stencil, cols, |span| near.add(grid.clip(span)));
        }
    }
    near
}
