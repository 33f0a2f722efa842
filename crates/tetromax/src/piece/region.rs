//! A set of a grid's cells that can be asked and added to row by row.

use super::run::{Run, shared, transposed};
use super::window::Window;
use crate::grid::{Cell, Dimensions, Grid};
use crate::message::Result;

#[derive(Clone, Debug)]
pub(crate) struct Region {
    /// The merged runs of each row. It may end early, so that an empty region takes no room.
    rows: Vec<Vec<Run>>,
    size: Dimensions,
}

impl Region {
    /// The cells of `runs`, as far as they are on a grid of this size.
    pub fn new(size: Dimensions, runs: impl IntoIterator<Item = Run>) -> Self {
        let mut region = Self::of_rows(size, Vec::new());
        region.add(runs);
        region
    }

    /// From the merged runs of each row.
    pub fn of_rows(size: Dimensions, rows: Vec<Vec<Run>>) -> Self {
        Self { rows, size }
    }

    /// The cells whose value is `wanted`. A missing one has the value NaN.
    pub fn of(grid: &Grid<'_>, wanted: impl Fn(f64) -> bool) -> Self {
        let row = |row: usize| Run::all_where(row, &grid.floats_of(row, 0..grid.cols()), &wanted);
        Self::of_rows(grid.size(), (0..grid.rows()).map(row).collect())
    }

    /// The cells that are neither zero nor missing.
    pub fn marked(grid: &Grid<'_>) -> Self {
        Self::of(grid, |value| value.abs() > 0.0)
    }

    /// The rows and columns of its grid.
    pub fn size(&self) -> Dimensions {
        self.size
    }

    pub fn add(&mut self, runs: impl IntoIterator<Item = Run>) {
        let grid = Window::all(self.size);
        for mut new in runs.into_iter().filter_map(|run| grid.clip(run)) {
            if new.row >= self.rows.len() {
                self.rows.resize(new.row + 1, Vec::new());
            }
            let row = &mut self.rows[new.row];
            let first = row.partition_point(|own| own.end < new.start);
            let after = row.partition_point(|own| own.start <= new.end);
            if first < after {
                new.start = new.start.min(row[first].start);
                new.end = new.end.max(row[after - 1].end);
            }
            row.splice(first..after, [new]);
        }
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone {
        self.rows.iter().flatten().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.runs().next().is_none()
    }

    /// Its parts that lie within `run`.
    pub fn within(&self, run: Run) -> impl Iterator<Item = Run> {
        let row = self.rows.get(run.row).map_or(&[][..], Vec::as_slice);
        let first = row.partition_point(|own| own.end <= run.start);
        let met = row[first..].iter().take_while(move |own| own.start < run.end);
        met.map(move |own| Run {
            start: own.start.max(run.start),
            end: own.end.min(run.end),
            ..run
        })
    }

    /// The parts of `run` that lie outside it.
    pub fn beside(&self, run: Run) -> impl Iterator<Item = Run> {
        let starts = [run.start].into_iter().chain(self.within(run).map(|own| own.end));
        let ends = self.within(run).map(|own| own.start).chain([run.end]);
        let gaps = starts.zip(ends).filter(|(start, end)| start < end);
        gaps.map(move |(start, end)| Run { start, end, ..run })
    }

    pub fn meets(&self, run: Run) -> bool {
        self.within(run).next().is_some()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.meets(cell.into())
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let both = self.rows.iter().zip(&other.rows).map(|(a, b)| shared(a, b).collect());
        Self::of_rows(self.size, both.collect())
    }

    pub fn complement(&self) -> Self {
        let gaps = Window::all(self.size).runs().map(|row| self.beside(row).collect());
        Self::of_rows(self.size, gaps.collect())
    }

    pub fn without(&self, other: &Self) -> Self {
        Self::new(self.size, self.runs().flat_map(|run| other.beside(run)))
    }

    /// What a window holds of it, in the window's rows and columns.
    pub fn part(&self, window: Window) -> Self {
        let held = window.runs().flat_map(|row| self.within(row));
        Self::new(window.size(), held.filter_map(|run| window.clip(run)))
    }

    /// With rows and columns exchanged.
    pub fn transposed(&self) -> Self {
        let (rows, cols) = self.size;
        Self::new((cols, rows), transposed(&self.runs().collect::<Vec<Run>>(), cols))
    }

    /// `grid` with these cells missing.
    pub fn taken_from<'a>(&self, grid: &'a Grid<'_>) -> Result<Grid<'a>> {
        if self.is_empty() {
            return Ok(grid.view());
        }
        let mut left = grid.losable()?;
        self.runs().for_each(|run| left.lose(run.row, run.start..run.end));
        Ok(left)
    }
}
