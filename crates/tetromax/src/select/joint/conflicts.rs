//! Which placements are too near each other. That depends only on their orientations and on the
//! offset between them, so it is looked up, also for whole rectangles of offsets.

use rustc_hash::FxHashMap;

use super::choice::Candidate;
use crate::grid::Cell;
use crate::message::{Error, Result};
use crate::piece::{Clearance, Distance, Run, Shape, Window, shared};

/// The offsets in all tables at once: 128 MiB. Beyond that, tables are dropped and made again.
const MAX_OFFSETS: usize = 1 << 25;

/// A table takes a step for each pair of runs, and should be made within a fraction of a second.
const MAX_RUNS: usize = 10_000;

/// Some placements: a rectangle that holds their middle cells, with both ends included.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub first: Cell,
    pub last: Cell,
    /// `None` if they have several.
    pub orientation: Option<usize>,
}

pub(super) struct Conflicts<'a> {
    pub shapes: &'a [Shape],
    pub apart: Distance,
    /// Placements whose middles are more rows or columns apart than this never conflict.
    pub reach: (usize, usize),
    /// For each orientation, its cell that is nearest to the centre of its box.
    middles: Vec<Cell>,
    clearance: Clearance,
    /// The cells that all orientations share when their middles lie on `reach`.
    core: Vec<Run>,
    /// For a pair of orientations: how many offsets up to each row and column are conflicts.
    tables: FxHashMap<(Option<usize>, Option<usize>), Vec<u32>>,
}

impl<'a> Conflicts<'a> {
    /// For placements of `shapes`, of which there is at least one, on a grid of `rows` and `cols`.
    pub fn new(shapes: &'a [Shape], apart: Distance, rows: usize, cols: usize) -> Result<Self> {
        let clearance = Clearance::new(apart, (rows, cols));
        let middles: Vec<Cell> = shapes.iter().map(middle).collect();
        let most = |of: fn(&Shape, Cell) -> usize| {
            shapes.iter().zip(&middles).map(|(shape, &middle)| of(shape, middle)).max().unwrap_or(0)
        };
        let height = most(|_, middle| middle.0) + most(|shape, middle| shape.rows() - 1 - middle.0);
        let width = most(|_, middle| middle.1) + most(|shape, middle| shape.cols() - 1 - middle.1);
        let reach = (height + clearance.reach().0, width + clearance.reach().1);
        if (2 * reach.0 + 2) * (2 * reach.1 + 2) > MAX_OFFSETS
            || most(|shape, _| shape.runs().len()) > MAX_RUNS
        {
            return Err(Error::limit(format!(
                "a joint choice has the limit of {MAX_RUNS} runs of cells in a piece, and of {} cells in the box around a piece and its distance",
                MAX_OFFSETS / 4
            )));
        }
        let mut conflicts = Self {
            shapes,
            apart,
            reach,
            middles,
            clearance,
            core: Vec::new(),
            tables: FxHashMap::default(),
        };
        let all = (0..shapes.len()).map(|orientation| conflicts.runs(Some(orientation)));
        conflicts.core =
            all.reduce(|core, runs| shared(&core, &runs).collect()).unwrap_or_default();
        Ok(conflicts)
    }

    pub fn extent(&self, candidate: &Candidate) -> Extent {
        let (down, right) = self.middles[candidate.orientation];
        let middle = (candidate.corner.0 + down, candidate.corner.1 + right);
        Extent { first: middle, last: middle, orientation: Some(candidate.orientation) }
    }

    pub fn clash(&mut self, a: &Candidate, b: &Candidate) -> bool {
        self.clash_throughout(&self.extent(a), &self.extent(b))
    }

    /// Whether every placement in `a` surely conflicts with every one in `b`. For two single
    /// placements the answer is exact.
    pub fn clash_throughout(&mut self, a: &Extent, b: &Extent) -> bool {
        // Offsets run from `a` to `b`, and count from minus the reach.
        let (rows, cols) = self.reach;
        let (Some(top), Some(left)) =
            ((b.first.0 + rows).checked_sub(a.last.0), (b.first.1 + cols).checked_sub(a.last.1))
        else {
            return false;
        };
        let (bottom, right) = (b.last.0 + rows - a.first.0 + 1, b.last.1 + cols - a.first.1 + 1);
        if bottom > 2 * rows + 1 || right > 2 * cols + 1 {
            return false;
        }
        let table = self.table(a.orientation, b.orientation);
        let up_to = |row: usize, col: usize| table[row * (2 * cols + 2) + col] as usize;
        up_to(bottom, right) + up_to(top, left) - up_to(top, right) - up_to(bottom, left)
            == (bottom - top) * (right - left)
    }

    fn table(&mut self, a: Option<usize>, b: Option<usize>) -> &[u32] {
        if !self.tables.contains_key(&(a, b)) {
            let table = self.make_table(a, b);
            if (self.tables.len() + 1) * table.len() > MAX_OFFSETS {
                self.tables.clear();
            }
            self.tables.insert((a, b), table);
        }
        &self.tables[&(a, b)]
    }

    fn make_table(&self, a: Option<usize>, b: Option<usize>) -> Vec<u32> {
        let ((rows, cols), others) = (self.reach, self.runs(b));
        let (height, width) = (2 * rows + 1, 2 * cols + 2);
        // A run of `b` meets a run around `a` over a stretch of offsets. Note where each begins and ends.
        let mut changes = vec![0_i32; height * width];
        for near in self.clearance.around(self.runs(a).into_iter(), Window::all((height, width))) {
            for other in &others {
                let row = (near.row + rows - other.row) * width;
                changes[row + near.start + cols + 1 - other.end] += 1;
                changes[row + near.end + cols - other.start] -= 1;
            }
        }
        let mut table = vec![0; (height + 1) * width];
        for row in 0..height {
            let (mut stretches, mut conflicts) = (0, 0);
            for col in 0..width - 1 {
                stretches += changes[row * width + col];
                conflicts += u32::from(stretches > 0);
                table[(row + 1) * width + col + 1] = table[row * width + col + 1] + conflicts;
            }
        }
        table
    }

    /// An orientation, or the core of all, with its middle on `reach`.
    fn runs(&self, orientation: Option<usize>) -> Vec<Run> {
        let Some(orientation) = orientation else { return self.core.clone() };
        let (down, right) = self.middles[orientation];
        let corner = (self.reach.0 - down, self.reach.1 - right);
        self.shapes[orientation].runs().iter().map(|run| run.moved(corner)).collect()
    }
}

fn middle(shape: &Shape) -> Cell {
    let (row, col) = (shape.rows() / 2, shape.cols() / 2);
    let nearest = shape.runs().iter().map(|run| (run.row, col.clamp(run.start, run.end - 1)));
    nearest.min_by_key(|cell| cell.0.abs_diff(row) + cell.1.abs_diff(col)).unwrap_or_default()
}
