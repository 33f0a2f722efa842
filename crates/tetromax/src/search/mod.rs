//! The engine for pieces too many to list: best-first branch and bound over connected sets of cells.
//!
//! | Part | Job |
//! |---|---|
//! | [`region`] | some of the cells, as a graph |
//! | [`incumbent`] | the best pieces so far, and the heuristics that find good ones |
//! | [`bounds`] | limits on the weight of a piece |
//! | [`filter`] | bounds all cells of a region at once, and drops the hopeless |
//! | [`roots`] | picks the cells that branches start from, and scouts for pieces there |
//! | [`branch`] | bounds the pieces that hold given cells, and splits them in two |
//! | [`growth`] | lists pieces under the tree bound, where the other bound is weak |
//! | [`agenda`] | decides what to do next |
//!
//! It runs on one thread, and steers by work done, never by time, so every run gives the same piece.

mod agenda;
mod bounds;
mod branch;
mod filter;
mod growth;
mod incumbent;
mod region;
mod roots;
mod state;
#[cfg(test)]
mod tests;

use crate::engine::Weights;
use agenda::Agenda;
use state::Search;

use crate::engine::Control;
use crate::engine::{Found, Goal};
use crate::grid::Grid;
use crate::machine::Machine;
use crate::message::{Error, Result};
use crate::piece::Placement;

/// The search needs about 150 bytes a cell.
const MAX_CELLS: usize = 50_000_000;

/// Finds the best connected pieces of `size` cells.
pub(crate) fn search(
    grid: &Grid<'_>,
    size: usize,
    diagonal: bool,
    goal: Goal,
    _machine: &Machine,
    control: &Control,
) -> Result<Found> {
    if grid.rows() * grid.cols() > MAX_CELLS {
        return Err(Error::limit(format!(
            "a search for a piece of this size has the limit of {MAX_CELLS} cells"
        )));
    }
    grid.check_values(size, 0)?;
    let mut field = Weights::new(grid, size, goal, f64::NEG_INFINITY);
    loop {
        let (pieces, bound) = if diagonal {
            Agenda::<8>::new(Search::new(&field, goal.keep, control)).solve()
        } else {
            Agenda::<4>::new(Search::new(&field, goal.keep, control)).solve()
        };
        let placement = |piece: &Vec<u32>| {
            Placement::on(grid, piece.iter().map(|&cell| field.position(cell)).collect())
        };
        let placements: Vec<Placement> = pieces.iter().map(placement).collect();
        // One far outlier below the rest makes decimal weights coarse. Once a piece shows that it
        // cannot matter, the search is repeated without it.
        let last = placements.get(goal.keep - 1).filter(|_| bound.is_none());
        match last.and_then(|last| field.floor_worth_repeating(goal.signed(last.sum()).to_f64())) {
            Some(floor) => field = Weights::new(grid, size, goal, floor),
            None => return Ok(Found { placements, bound: bound.map(|bound| field.bound(bound)) }),
        }
    }
}
