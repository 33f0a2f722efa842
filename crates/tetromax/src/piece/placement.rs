//! A piece on a grid.

use std::sync::{Arc, OnceLock};

use super::region::Region;
use super::run::Run;
use super::shape::Shape;
use crate::grid::{Cell, Covered, Grid};
use crate::number::Value;

/// Where a piece lies, and the sum that it covers.
#[derive(Clone, Debug)]
pub struct Placement {
    pub(crate) sum: Value,
    shape: Shape,
    /// Where the shape's row 0 and column 0 lie.
    corner: Cell,
    pub(crate) centre: Option<Cell>,
    pub(crate) site: Option<Arc<str>>,
    pub(crate) covered: Covered,
    /// Whether it was allowed to cover missing cells.
    pub(crate) may_fill: bool,
    /// Listed only for a caller who asks.
    cells: OnceLock<Vec<Cell>>,
}

impl Placement {
    pub(crate) fn new(sum: Value, shape: Shape, corner: Cell, covered: Covered) -> Self {
        Self {
            sum,
            shape,
            corner,
            centre: None,
            site: None,
            covered,
            may_fill: false,
            cells: OnceLock::new(),
        }
    }

    /// From merged runs.
    pub(crate) fn of_runs(sum: Value, runs: Vec<Run>, centre: Option<Cell>) -> Self {
        let corner = (runs[0].row, runs.iter().map(|run| run.start).min().unwrap_or(0));
        Self { centre, ..Self::new(sum, Shape::of_runs(runs), corner, Covered::default()) }
    }

    /// Adds up `cells` directly.
    pub(crate) fn on(grid: &Grid<'_>, cells: Vec<Cell>) -> Self {
        let top = cells.iter().map(|&(row, _)| row).min().unwrap_or(0);
        let left = cells.iter().map(|&(_, col)| col).min().unwrap_or(0);
        Self::at(grid, Shape::normalised(cells), (top, left))
    }

    /// Adds up the cells under `shape` directly.
    pub(crate) fn at(grid: &Grid<'_>, shape: Shape, corner: Cell) -> Self {
        let cells = shape.runs().iter().flat_map(|run| run.moved(corner).cells());
        let sum = cells.filter_map(|(row, col)| grid.get(row, col)).sum();
        Self::new(sum, shape, corner, Covered::default())
    }

    /// Looks at the cells as the user gave them. Those that are `void` count as missing.
    pub(crate) fn inspect(&mut self, grid: &Grid<'_>, void: &Region) {
        let cells = self.runs().flat_map(|run| void.beside(run)).flat_map(Run::cells);
        let mut covered = Covered::of(cells.map(|(row, col)| grid.get(row, col)));
        let void = self.runs().flat_map(|run| void.within(run));
        covered.missing += void.map(Run::len).sum::<usize>() as u32;
        self.covered = covered;
    }

    /// For a disc that was placed as a shape.
    pub(crate) fn mark_centre(&mut self) {
        let (top, left) = self.corner;
        self.centre.get_or_insert((top + self.shape.rows() / 2, left + self.shape.cols() / 2));
    }

    /// The sums of some placements together.
    pub(crate) fn total(placements: &[Self]) -> Value {
        match placements {
            [only] => only.sum,
            _ => placements.iter().map(Self::sum).sum(),
        }
    }

    /// The sum of the covered cells.
    pub fn sum(&self) -> Value {
        self.sum
    }

    /// The covered cells, sorted.
    pub fn cells(&self) -> &[Cell] {
        self.cells.get_or_init(|| self.runs().flat_map(Run::cells).collect())
    }

    /// For a disc: the cell at its centre.
    pub fn centre(&self) -> Option<Cell> {
        self.centre
    }

    /// For a disc on one of the [centres](crate::Query::centres): that candidate's properties or
    /// columns, as a JSON object. They are the user's text, and may hold any character.
    pub fn site(&self) -> Option<&str> {
        self.site.as_deref()
    }

    /// With a [fill](crate::Query::fill) or an [overhang](crate::Query::overhang): how many of the
    /// covered cells are missing.
    pub fn filled(&self) -> Option<usize> {
        self.may_fill.then_some(self.covered.missing as usize)
    }

    /// The shape of the covered cells.
    pub fn shape(&self) -> Shape {
        self.shape.clone()
    }

    pub(crate) fn size(&self) -> usize {
        self.shape.size()
    }

    pub(crate) fn corner(&self) -> Cell {
        self.corner
    }

    /// The covered cells as sorted runs, which take room by the outline and not by the area.
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone {
        self.shape.runs().iter().map(|run| run.moved(self.corner))
    }

    /// The same placement on the grid with rows and columns exchanged.
    pub(crate) fn transposed(self) -> Self {
        let swapped = |(row, col): Cell| (col, row);
        let (corner, centre) = (swapped(self.corner), self.centre.map(swapped));
        Self { shape: self.shape.transposed(), corner, centre, cells: OnceLock::new(), ..self }
    }

    /// The same placement on a grid where this one's first cell lies at `corner`.
    pub(crate) fn moved(self, corner: Cell) -> Self {
        let moved = |(row, col): Cell| (row + corner.0, col + corner.1);
        let (corner, centre) = (moved(self.corner), self.centre.map(moved));
        Self { corner, centre, cells: OnceLock::new(), ..self }
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        (self.sum, self.corner, &self.shape) == (other.sum, other.corner, &other.shape)
    }
}
