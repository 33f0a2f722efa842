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

use agenda::Agenda;
use state::Search;

use crate::engine::Control;
use crate::engine::{Found, Goal, Heaviest, solve_on_weights};
use crate::grid::Grid;
use crate::machine::Machine;
use crate::message::{Error, Result};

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
    solve_on_weights(grid, size, goal, |weights| {
        let (pieces, bound) = if diagonal {
            Agenda::<8>::new(Search::new(weights, goal.keep, control)).solve()
        } else {
            Agenda::<4>::new(Search::new(weights, goal.keep, control)).solve()
        };
        Ok(Heaviest { pieces, bound })
    })
}
