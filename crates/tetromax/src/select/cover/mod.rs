//! The discs whose union has the largest sum: the maximal covering location problem, with every cell a site.
//!
//! | Part | Job |
//! |---|---|
//! | [`demand`], [`tree`] | the cells worth covering, and the heaviest discs on any weights for them |
//! | [`choices`] | good answers |
//! | [`bound`], [`tuning`] | a Lagrangian bound, and the prices that make it tight |
//! | [`branch`], [`search`] | where the bound leaves a gap |

mod bound;
mod branch;
mod choices;
mod demand;
mod search;
#[cfg(test)]
mod tests;
mod tree;
mod tuning;

use demand::Demand;
use search::{Effort, USUAL, best_cover};
use tree::Tree;

use super::Selected;
use crate::disc::Disc;
use crate::engine::{Attempt, Clock, Found, Job, Scale, Terrain, prove};
use crate::grid::{Cell, Grid};
use crate::message::{Error, Result};
use crate::number::Value;
use crate::piece::{Placement, Region, Run, Window};

/// Each move of a disc takes a pass over the grid, so the work grows with at least the square of this.
const MAX_COUNT: usize = 1000;
/// About 40 bytes each.
const MAX_CELLS: usize = 200_000_000;

/// No value may be negative, and no disc covers a missing cell.
pub(super) fn select(disc: &Disc, terrain: Terrain<'_>, job: Job<'_>) -> Result<Selected> {
    let mut zones = terrain.zones.clone();
    zones.void.add(terrain.zones.covered.runs());
    let centres = terrain.centres(&Region::of(terrain.grid, f64::is_nan));
    let job = Job { centres: centres.as_ref(), ..job };
    let all = Window::all(terrain.grid.size());
    Terrain { zones: &zones, ..terrain }.as_grid(all, |grid| select_with(disc, grid, job, USUAL))
}

fn select_with(disc: &Disc, grid: &Grid<'_>, job: Job<'_>, effort: Effort) -> Result<Selected> {
    let all_cells = grid.rows() * grid.cols();
    if job.goal.keep > MAX_COUNT || all_cells > MAX_CELLS {
        return Err(Error::limit(format!(
            "a cover has the limits of {MAX_COUNT} discs and a grid of {MAX_CELLS} cells"
        )));
    }
    let sites = sites(disc, grid, job.centres);
    let job = job.keeping(job.goal.keep.min(sites.runs().map(Run::len).sum()));
    if job.goal.keep == 0 {
        return Ok(Selected::default());
    }
    let cells = (job.goal.keep * disc.most_cells()).min(all_cells);
    let scale = Scale::by_mass(grid, cells.max(grid.cols()), job)?;
    let Found { placements, bound, doubt } =
        prove(grid, scale, cells, job.keeping(1), &mut |scale| {
            let demand = Demand::new(grid, scale)?;
            let mut tree = Tree::new(disc, &sites, &demand, Clock::new(job.control));
            let (ids, bound, doubt) = best_cover(&mut tree, scale, job.goal, effort);
            let centres = ids.into_iter().map(|id| tree.nodes[id].block.first).collect();
            Ok(Attempt { answers: vec![by_addition(disc, grid, centres)], bound, doubt })
        })?;
    let proven = if bound.is_none() { placements.len() } else { 0 };
    Ok(Selected { placements, bound, doubt, proven, ..Selected::default() })
}

/// The centres whose discs cover no missing cell: those beyond the radius from all such cells.
fn sites(disc: &Disc, grid: &Grid<'_>, centres: Option<&Region>) -> Region {
    let barred: Vec<Run> = Region::of(grid, f64::is_nan).runs().collect();
    let mut near = Region::new((grid.rows(), grid.cols()), []);
    for runs in barred.chunk_by(|a, b| a.row == b.row) {
        let stencil = disc.ground.row_stencil(runs[0].row, disc.radius);
        for run in runs {
            let cols = run.start as isize..run.end as isize;
            disc.ground
                .each_span(&stencil, cols, |span| near.add(Window::all(grid.size()).clip(span)));
        }
    }
    centres.map_or(near.complement(), |centres| centres.intersection(&near.complement()))
}

/// Each disc with the sum that it adds to those before it, the greatest first. One that adds nothing is left out.
fn by_addition(disc: &Disc, grid: &Grid<'_>, mut centres: Vec<Cell>) -> Vec<Placement> {
    centres.sort_unstable();
    let mut left: Vec<Placement> =
        centres.into_iter().map(|centre| disc.laid(grid, centre)).collect();
    let mut covered = Region::new((grid.rows(), grid.cols()), []);
    let mut ranked: Vec<Placement> = Vec::new();
    while let Some(index) = (0..left.len()).rev().max_by(|&a, &b| left[a].sum.rank(left[b].sum)) {
        let next = left.remove(index);
        if next.sum.to_f64() == 0.0 && !ranked.is_empty() {
            break;
        }
        let own = Region::new(covered.size(), next.runs());
        covered.add(next.runs());
        for other in left.iter_mut().filter(|other| other.runs().any(|run| own.meets(run))) {
            let added = other.runs().flat_map(|run| covered.beside(run)).flat_map(Run::cells);
            let sum: Value = added.filter_map(|(row, col)| grid.get(row, col)).sum();
            other.sum = sum;
        }
        ranked.push(next);
    }
    ranked
}
