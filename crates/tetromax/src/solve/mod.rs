//! A grid and a query, to the engine that suits them, to placements.

mod query;
mod solution;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

pub use query::Query;
pub use solution::Solution;

use crate::engine::{Found, Goal};
use crate::grid::{Cell, Grid};
use crate::machine::Machine;
use crate::message::{Error, Result};
use crate::piece::{Placement, Shape};
use crate::read::{Layout, Reader};
use crate::scan::scan;
use crate::search::search;
use crate::textbook::Method;

/// The largest sizes that are scanned, without and with diagonals: 2,725 and 3,832 orientations.
const SCANNED_SIZES: [usize; 2] = [8, 6];

/// The most cells in a solution, and in the candidates of one round.
const MAX_REPORTED_CELLS: usize = 100_000_000;
const ROUND_CELLS: usize = 200_000;

enum Engine {
    Textbook,
    Scan(Vec<Shape>),
    Search,
}

impl Query {
    /// Answers the query on a grid in memory.
    ///
    /// # Errors
    /// If the query is not [valid](Self::validate), or a value is infinite or too large to add exactly.
    pub fn solve(&self, grid: &Grid<'_>) -> Result<Solution> {
        self.solve_on(grid, &self.engine()?, &Machine::new(self.threads)?)
    }

    /// Answers the query on an input, and says how that was read.
    ///
    /// Given shapes and sizes up to 8 are streamed, in memory that depends on the width alone. The
    /// grid is loaded for a search, a textbook method, or a long list of placements that share no cell.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), and if the input is malformed.
    pub fn solve_reader(&self, reader: Reader<'_>) -> Result<(Solution, Layout)> {
        self.solve_reader_on(reader, &Machine::new(self.threads)?)
    }

    pub(crate) fn solve_reader_on(
        &self,
        mut reader: Reader<'_>,
        machine: &Machine,
    ) -> Result<(Solution, Layout)> {
        let engine = self.engine()?;
        if let Engine::Scan(shapes) = &engine
            && let (keep, true) = self.candidates(shapes, self.count())
        {
            let mut solution = Solution::default();
            self.pick(
                scan(&mut reader, shapes, self.goal(keep), machine, &self.control)?,
                &mut solution,
            );
            return Ok((solution, reader.into_layout()));
        }
        let (grid, layout) = reader.load(machine)?;
        Ok((self.solve_on(&grid, &engine, machine)?, layout))
    }

    fn engine(&self) -> Result<Engine> {
        self.validate()?;
        let largest = self
            .shapes
            .iter()
            .flatten()
            .map(|shape| shape.cells().len())
            .max()
            .unwrap_or(self.cells());
        if largest.saturating_mul(self.count()) > MAX_REPORTED_CELLS {
            return Err(Error::limit(format!(
                "all placements together have the limit of {MAX_REPORTED_CELLS} cells"
            )));
        }
        Ok(match self.method {
            Method::Auto
                if self.shapes.is_some()
                    || self.cells() <= SCANNED_SIZES[usize::from(self.diagonal)] =>
            {
                Engine::Scan(self.orientations()?)
            }
            Method::Auto => Engine::Search,
            _ => Engine::Textbook,
        })
    }

    /// Runs rounds. Each lists the best placements on the cells that are left, and picks from the list.
    fn solve_on(&self, grid: &Grid<'_>, engine: &Engine, machine: &Machine) -> Result<Solution> {
        let (mut left, mut solution) = (grid.view(), Solution::default());
        loop {
            let picked = solution.placements.len();
            let wanted = self.count() - picked;
            let keep = match engine {
                Engine::Scan(shapes) => self.candidates(shapes, wanted).0,
                _ if self.allow_overlap => wanted,
                _ => 1,
            };
            let found = match engine {
                Engine::Textbook => Found {
                    placements: self.method.trace(grid, None, |_| {})?.into_iter().collect(),
                    bound: None,
                },
                Engine::Scan(shapes) => {
                    scan(&mut left, shapes, self.goal(keep), machine, &self.control)?
                }
                Engine::Search => search(
                    &left,
                    self.cells(),
                    self.diagonal,
                    self.goal(keep),
                    machine,
                    &self.control,
                )?,
            };
            let listed_all = found.placements.len() < keep;
            self.pick(found, &mut solution);
            if listed_all || !solution.is_optimal() || solution.placements.len() == self.count() {
                return Ok(solution);
            }
            if self.control.should_stop() {
                solution.bound = solution.best().map(Placement::sum);
                return Ok(solution);
            }
            solution.placements[picked..]
                .iter()
                .for_each(|placement| left.remove(placement.cells()));
        }
    }

    /// How many placements a scan should list, and whether `wanted` picks are sure to be among them.
    ///
    /// A pick rules out only the placements that share a cell with it: for each of its cells, at most
    /// one for each cell of each orientation.
    fn candidates(&self, shapes: &[Shape], wanted: usize) -> (usize, bool) {
        if self.allow_overlap {
            return (wanted, true);
        }
        let sizes = shapes.iter().map(|shape| shape.cells().len());
        let largest = sizes.clone().max().unwrap_or(1);
        let enough =
            (wanted - 1).saturating_mul(largest).saturating_mul(sizes.sum()).saturating_add(1);
        let affordable = (ROUND_CELLS / largest).max(1);
        (enough.min(affordable), enough <= affordable)
    }

    /// Adds to `solution` each placement that shares no cell with a better one of this round.
    fn pick(&self, found: Found, solution: &mut Solution) {
        // The best sum of all is proven if an earlier round found it.
        solution.bound = found.bound.map(|bound| solution.best().map_or(bound, Placement::sum));
        let mut taken: HashSet<Cell> = HashSet::new();
        let is_free = |placement: &Placement| {
            let free =
                self.allow_overlap || placement.cells().iter().all(|cell| !taken.contains(cell));
            taken.extend(placement.cells().iter().filter(|_| free && !self.allow_overlap));
            free
        };
        let wanted = self.count() - solution.placements.len();
        solution.placements.extend(found.placements.into_iter().filter(is_free).take(wanted));
    }

    fn goal(&self, keep: usize) -> Goal {
        Goal { minimize: self.minimize, keep, tolerance: 0.0 }
    }
}
