//! The engine for pieces too many to list: best-first branch and bound over connected sets of cells.
//! docs/search.md gives the method. Imports point down this table.
//!
//! | Part | Job |
//! |---|---|
//! | [`rounds`] | hands out turns, and gathers what they find |
//! | [`agenda`] | the open tasks, by their bounds |
//! | [`turns`] | what a worker may do in a turn: tighten a task, split it, or list its pieces |
//! | [`worker`] | what one worker has to itself, and one thread's scratch |
//! | [`task`], [`prices`] | a set of pieces still to be searched, and its best price for a cell |
//! | [`pieces`] | the heuristics that find good pieces |
//! | [`bounds`] | limits on the weight of a piece |
//! | [`incumbent`] | the best pieces so far |
//! | [`tile`], [`region`] | some of the cells, as a rectangle and as a graph |
//! | [`problem`], [`tuning`] | what all workers know |
//! | [`halt`] | the two ways in which work ends early |
//!
//! It steers by work done, never by time, and no worker sees what another of its round finds. So every
//! run gives the same piece, with any number of threads.

mod agenda;
mod bounds;
mod halt;
mod incumbent;
mod pieces;
mod prices;
mod problem;
mod region;
mod rounds;
mod task;
#[cfg(test)]
mod tests;
mod tile;
mod tuning;
mod turns;
mod worker;

use problem::Problem;
use tuning::Tuning;

use crate::engine::{Clock, Engine, Found, Job, Scale, Weights, prove};
use crate::grid::Grid;
use crate::message::{Error, Result};

/// The search needs up to 150 bytes a cell for each thread.
const MAX_CELLS: usize = 50_000_000;

/// Connected pieces of `size` cells.
#[derive(Clone, Copy)]
pub(crate) struct Search {
    pub size: usize,
    pub diagonal: bool,
}

impl Engine for Search {
    fn find(&self, grid: &Grid<'_>, job: Job<'_>) -> Result<Found> {
        self.find_with(&Tuning::DEFAULT, grid, job)
    }
}

impl Search {
    fn find_with(&self, tuning: &Tuning, grid: &Grid<'_>, job: Job<'_>) -> Result<Found> {
        if grid.rows() * grid.cols() > MAX_CELLS {
            return Err(Error::limit(format!(
                "a search for a piece of this size has the limit of {MAX_CELLS} cells"
            )));
        }
        prove(grid, Scale::of(grid, self.size, job)?, self.size, job, &mut |scale| {
            let weights = Weights::new(grid, scale, &mut Clock::new(job.control))?;
            let problem = Problem::new(&weights, job.goal, tuning);
            let solve = if self.diagonal { rounds::solve::<8> } else { rounds::solve::<4> };
            Ok(weights.attempt(grid, solve(&problem, job.machine, job.control)?))
        })
    }
}
