//! A grid and a query, to a solution.
//!
//! | Step | Where |
//! |---|---|
//! | The options, as they were put | [`query`] |
//! | Checked against each other | [`question`] |
//! | Resolved against the grid's size and map | [`plan`], with [`ruler`], [`pieces`] and [`marks`] |
//! | Carried out | here, on a grid or a stream; or in [`blocks`] |
//! | Explained | [`advice`], [`solution`] |

mod advice;
mod blocks;
mod files;
mod filling;
mod marks;
mod mask;
mod measure;
mod pieces;
mod plan;
mod query;
mod question;
mod ruler;
mod solution;
#[cfg(test)]
mod tests;

pub use blocks::{BlockAnswer, BlockPlacement, count_values, marked_runs};
use filling::Filling;
pub use mask::Mask;
pub use measure::{Area, AreaUnit, Length};
pub use plan::Plan;
use plan::UNKNOWN_ROWS;
pub use query::Query;
use question::Question;
pub use solution::Solution;

use crate::engine::{Goal, Job, Terrain, Values};
use crate::grid::Grid;
use crate::machine::{Machine, memory};
use crate::map::{Areas, Map};
use crate::message::Result;
use crate::number::Value;
use crate::piece::Window;
use crate::read::{Layout, Reader};
use crate::select::{Finder, Selected, Selection, ShortList};

impl Query {
    /// Checks the query without a grid. Solving does so too.
    ///
    /// # Errors
    /// If options contradict each other or are beyond a limit.
    pub fn validate(&self) -> Result<()> {
        self.question()?;
        Machine::new(self.threads).map(drop)
    }

    /// Answers the query on a grid in memory.
    ///
    /// # Errors
    /// If the query is not [valid](Self::validate), or a value is infinite or too large to add exactly.
    pub fn solve(&self, grid: &Grid<'_>) -> Result<Solution> {
        self.solve_on(grid, &Machine::new(self.threads)?)
    }

    pub(crate) fn solve_on(&self, grid: &Grid<'_>, machine: &Machine) -> Result<Solution> {
        self.plan_for(self.question()?, grid, self.map.as_ref())?.solve_on(grid, machine)
    }

    /// Answers the query on an input, and says how that was read.
    ///
    /// Given shapes and sizes up to 8 are streamed, in memory that depends on the width alone. The
    /// grid is loaded for the other engines, a joint choice, or a long list of placements that share no cell.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), and if the input is malformed.
    pub fn solve_reader(&self, reader: Reader<'_>) -> Result<(Solution, Layout)> {
        self.solve_reader_on(reader, &Machine::new(self.threads)?)
    }

    /// As [`Reader::into_grid`], with no more [`threads`](Self::threads) than the query allows.
    ///
    /// # Errors
    /// As for [`Reader::into_grid`].
    pub fn load(&self, reader: Reader<'_>) -> Result<(Grid<'static>, Layout)> {
        reader.load(&Machine::new(self.threads)?)
    }

    pub(crate) fn solve_reader_on(
        &self,
        mut reader: Reader<'_>,
        machine: &Machine,
    ) -> Result<(Solution, Layout)> {
        let question = self.question()?;
        let map = self.map.as_ref().or(reader.map()).cloned();
        let early = self.plan_by_header(question, reader.layout(), map.as_ref())?;
        if let Some(plan) = &early
            && let Some(solution) = plan.stream(&mut reader, machine)?
        {
            return Ok((solution, reader.into_layout()));
        }
        // Other engines may run for minutes, in which a mapped file could well be written anew.
        if let Some(plan) = &early
            && let Some(Finder::Disc(_)) = plan.selection.finder()
            && let Some(solution) = reader.in_place(|grid| plan.solve_on(grid, machine))
        {
            return Ok((solution?, reader.into_layout()));
        }
        let (grid, layout) = reader.load(machine)?;
        let plan = match early.filter(|plan| plan.size == grid.size()) {
            Some(plan) => plan,
            None => self.plan_for(question, &grid, map.as_ref())?,
        };
        Ok((plan.solve_on(&grid, machine)?, layout))
    }

    fn plan_for(&self, question: Question<'_>, grid: &Grid<'_>, map: Option<&Map>) -> Result<Plan> {
        Plan::new(self, question, grid.size(), map, &mut |runs| {
            Ok(count_values(grid, (0, 0), &runs))
        })
    }

    /// The plan, if it can be made before any row is read.
    fn plan_by_header(
        &self,
        question: Question<'_>,
        layout: &Layout,
        map: Option<&Map>,
    ) -> Result<Option<Plan>> {
        let needs_rows = self.overhangs() || self.masks.has_any() || map.is_some();
        let rows = match layout.rows() {
            _ if self.needs_cell_count() => return Ok(None),
            0 if needs_rows => return Ok(None),
            0 => UNKNOWN_ROWS,
            rows => rows,
        };
        Plan::new(self, question, (rows, layout.cols()), map, &mut |_| Ok(0)).map(Some)
    }

    fn job<'a>(&'a self, keep: usize, machine: &'a Machine) -> Job<'a> {
        let goal = Goal { minimize: self.minimize, keep, tolerance: self.tolerance / 100.0 };
        Job { goal, machine, control: &self.control, centres: None }
    }
}

impl Plan {
    fn solve_on(&self, grid: &Grid<'_>, machine: &Machine) -> Result<Solution> {
        let amounts = self
            .densities
            .as_ref()
            .map(|(areas, unit)| self.amounts(grid, areas, *unit))
            .transpose()?;
        let (values, job) = (amounts.as_ref().unwrap_or(grid), self.query.job(self.count, machine));
        let select = |values: &Grid<'_>, given: &Grid<'_>| {
            let selected = self.selection.select(self.terrain(values), &self.clearance, job)?;
            Ok(selected.inspected(self.terrain(given)))
        };
        let selected = match self.is_turned {
            true => Selected::from_turned(select(&values.transposed(), &grid.transposed())),
            false => select(values, grid),
        }?;
        let has_missing =
            self.minds_missing && selected.has_missing.unwrap_or_else(|| grid.has_missing());
        Ok(self
            .conclude(selected, self.size, has_missing)
            .noting_placeholders(grid.has_placeholders()))
    }

    /// What the cells hold, where the grid has densities for so many square metres.
    fn amounts(&self, grid: &Grid<'_>, areas: &Areas, unit: f64) -> Result<Grid<'static>> {
        let fill = self.query.fill.map_or(f64::NAN, Value::to_f64);
        let mut amounts = memory::with_room(grid.rows() * grid.cols())?;
        for row in Window::all(grid.size()).runs() {
            let densities =
                grid.floats(row).into_iter().map(|value| if value.is_nan() { fill } else { value });
            amounts.extend(
                densities.zip(areas.of(row)).map(|(density, area)| density * (area / unit)),
            );
        }
        Grid::new(grid.rows(), grid.cols(), amounts)
    }

    fn terrain<'a>(&'a self, grid: &'a Grid<'_>) -> Terrain<'a> {
        Terrain {
            grid,
            zones: &self.zones,
            fill: self.query.fill,
            overhang: self.query.overhangs(),
        }
    }

    /// Solves while the input streams in, or reads nothing and gives `None` if that cannot be done.
    fn stream(&self, reader: &mut Reader<'_>, machine: &Machine) -> Result<Option<Solution>> {
        let list = match &self.selection {
            Selection::Overlapping(Finder::Scan(scan)) => ShortList::new(scan, None, self.count),
            Selection::InTurn(Finder::Scan(scan)) => {
                ShortList::new(scan, Some(&self.clearance), self.count)
            }
            _ => None,
        };
        let heeds_missing = self.minds_missing || self.query.fill.is_some();
        let is_as_read = !self.is_turned
            && self.densities.is_none()
            && (reader.streams_only_data() || !heeds_missing);
        let Some(list) = list.filter(|_| is_as_read) else {
            return Ok(None);
        };
        let mut source = Filling::new(reader, self);
        let selected = list.select(&mut source, self.size, self.query.job(self.count, machine))?;
        let has_missing = source.has_missing();
        let size = (reader.layout().rows(), reader.layout().cols());
        Ok(Some(self.conclude(selected, size, has_missing)))
    }
}
