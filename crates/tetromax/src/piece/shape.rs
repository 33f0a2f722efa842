//! Shapes, and how they are turned and mirrored.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::orient::Orient;
use super::region::Region;
use super::run::{Run, merged, shared, transposed};
use crate::grid::{Cell, Grid};
use crate::message::{Error, Result};

/// The most rows or columns that a given shape may span.
pub(super) const MAX_SIDE: usize = 10_000;

/// A set of cells in one orientation. It may have holes or gaps.
///
/// It is parsed from a drawing, and prints as one: `#` is a cell, `.` is none, `/` ends a row.
///
/// ```
/// let shape: tetromax::Shape = ".../.##/##.".parse()?;
/// assert_eq!(shape.to_string(), ".##/##.");
/// assert_eq!(shape.letter(), Some('S'));
/// # Ok::<(), tetromax::Error>(())
/// ```
#[derive(Clone)]
pub struct Shape(Arc<Body>);

struct Body {
    /// Merged, and pushed against row 0 and column 0.
    runs: Vec<Run>,
    size: usize,
    cols: usize,
    /// Listed only for a caller who asks.
    cells: OnceLock<Vec<Cell>>,
}

impl Shape {
    /// The shape of `cells`, moved to row 0 and column 0.
    ///
    /// # Errors
    /// If there is no cell, or the shape spans more than 10,000 rows or columns.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let cells: Vec<Cell> = cells.into_iter().collect();
        // Moving them first keeps the end of a run within `usize`.
        let left = cells.iter().map(|&(_, col)| col).min().unwrap_or(0);
        let moved = cells.into_iter().map(|(row, col)| (row, (col - left).min(MAX_SIDE)));
        Self::normalised(moved.collect()).within_limits()
    }

    /// The cells of a grid that are neither zero nor missing.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_footprint(footprint: &Grid<'_>) -> Result<Self> {
        Self::of_runs(Region::marked(footprint).runs().collect()).within_limits()
    }

    /// The cells, sorted. The topmost is in row 0 and the leftmost in column 0.
    pub fn cells(&self) -> &[Cell] {
        self.0.cells.get_or_init(|| self.runs().iter().flat_map(|run| run.cells()).collect())
    }

    /// The number of rows that the shape spans.
    pub fn rows(&self) -> usize {
        self.runs().last().map_or(0, |run| run.row.saturating_add(1))
    }

    /// The number of columns that the shape spans.
    pub fn cols(&self) -> usize {
        self.0.cols
    }

    /// The length of the outline in cell edges, around holes too.
    pub fn perimeter(&self) -> usize {
        let lowered: Vec<Run> = self.runs().iter().map(|run| run.moved((1, 0))).collect();
        let stacked: usize = shared(self.runs(), &lowered).map(Run::len).sum();
        2 * self.runs().len() + 2 * (self.size() - stacked)
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.0.runs
    }

    /// The number of cells.
    pub(crate) fn size(&self) -> usize {
        self.0.size
    }

    pub(crate) fn fits(&self, rows: usize, cols: usize) -> bool {
        self.rows() <= rows && self.cols() <= cols
    }

    pub(crate) fn normalised(cells: Vec<Cell>) -> Self {
        Self::of_runs(merged(cells.into_iter().map(Run::from).collect()))
    }

    /// The shape of merged runs.
    pub(crate) fn of_runs(mut runs: Vec<Run>) -> Self {
        let top = runs.first().map_or(0, |run| run.row);
        let left = runs.iter().map(|run| run.start).min().unwrap_or(0);
        for run in &mut runs {
            *run = Run { row: run.row - top, start: run.start - left, end: run.end - left };
        }
        let size = runs.iter().map(|run| run.len()).sum();
        let cols = runs.iter().map(|run| run.end).max().unwrap_or(0);
        Self(Arc::new(Body { runs, size, cols, cells: OnceLock::new() }))
    }

    fn within_limits(self) -> Result<Self> {
        if self.size() == 0 {
            return Err(Error::query("the shape is empty: it needs at least one cell"));
        }
        if self.rows().max(self.cols()) > MAX_SIDE {
            return Err(too_large());
        }
        Ok(self)
    }

    /// With rows and columns exchanged.
    pub(crate) fn transposed(&self) -> Self {
        Self::of_runs(transposed(self.runs(), self.cols()))
    }

    /// A quarter turn clockwise.
    pub(crate) fn turned(&self) -> Self {
        self.transposed().mirrored()
    }

    /// The same as two quarter turns, with nothing to sort.
    fn half_turned(&self) -> Self {
        let (bottom, cols) = (self.rows() - 1, self.cols());
        let turn =
            |run: &Run| Run { row: bottom - run.row, start: cols - run.end, end: cols - run.start };
        Self::of_runs(self.runs().iter().rev().map(turn).collect())
    }

    /// Left and right exchanged.
    pub(crate) fn mirrored(&self) -> Self {
        let cols = self.cols();
        let flip = |run: &Run| Run { row: run.row, start: cols - run.end, end: cols - run.start };
        let rows = self.runs().chunk_by(|a, b| a.row == b.row);
        Self::of_runs(rows.flat_map(|row| row.iter().rev().map(flip)).collect())
    }

    /// The shape as it lies on another grid. The four cosines are those of `Map::alignment`, from the
    /// shape's grid to the other.
    pub(crate) fn realigned(&self, [down, down_across, across_down, across]: [f64; 4]) -> Self {
        if down_across.abs() > down.abs() {
            // A quarter turn clockwise takes down to the left, and across to down.
            return self.turned().realigned([across_down, 0.0, 0.0, -down_across]);
        }
        let shape = if down < 0.0 { self.half_turned() } else { self.clone() };
        if (down < 0.0) == (across < 0.0) { shape } else { shape.mirrored() }
    }

    /// The orientations that `orient` allows. A symmetric shape repeats.
    pub(crate) fn orientations(&self, orient: Orient) -> Vec<Self> {
        let mut all = vec![self.clone()];
        if orient != Orient::Fixed {
            let turned = self.turned();
            all.extend([turned.clone(), self.half_turned(), turned.half_turned()]);
        }
        if orient == Orient::Free {
            for turns in 0..4 {
                all.push(all[turns].mirrored());
            }
        }
        all
    }

    /// Compares the sorted lists of cells, with each shape moved right by its own number of columns.
    pub(crate) fn cmp_moved(&self, right: usize, other: &Self, other_right: usize) -> Ordering {
        let ours = self.runs().iter().map(|run| run.moved((0, right)));
        let theirs = other.runs().iter().map(|run| run.moved((0, other_right)));
        let alike = ours.clone().zip(theirs.clone()).take_while(|(a, b)| a == b).count();
        ours.skip(alike).flat_map(Run::cells).cmp(theirs.skip(alike).flat_map(Run::cells))
    }
}

pub(super) fn too_large() -> Error {
    Error::limit(format!("a shape has the limit of {MAX_SIDE} rows and columns"))
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.runs() == other.runs()
    }
}

impl Eq for Shape {}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.runs().hash(state);
    }
}

/// Shapes are ordered as their sorted lists of cells are.
impl Ord for Shape {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cmp_moved(0, other, 0)
    }
}

impl PartialOrd for Shape {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shape({self})")
    }
}
