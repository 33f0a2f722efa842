//! A family's outer box as sums along its rows, from which the worth of any run follows.

use super::family::Family;
use super::largest::Largest;
use super::problem::Problem;
use crate::engine::ABSENT;
use crate::grid::Cell;
use crate::piece::Run;

/// A cell is clipped at so many times the way from the first bound down to what is needed. From 1 on
/// no bound is lost at the base price; the rest is room for other prices.
const CLIPPED_SLACKS: i64 = 4;

/// The worth of what cannot be.
pub(super) const BARRED: f64 = f64::NEG_INFINITY;

/// Beyond so many fixed cells, splitting on more has stopped paying.
pub(super) const MAX_FIXED: usize = 16;

/// A cell that all regions of a family hold, or none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fixed {
    pub cell: Cell,
    pub is_held: bool,
}

#[derive(Default)]
pub(super) struct Crop {
    pub rows: usize,
    pub cols: usize,
    /// Subtracted from every weight, so that sums stay small.
    pub base: i64,
    /// For each row, what was clipped off the cells from that row on. A bound must add it back.
    pub excess_from: Vec<i64>,
    /// A limit on the regions that hold a cell which is not usable.
    pub passed_over: i64,
    /// For each row, the sums of its first 0, 1, … `cols` cells.
    sums: Vec<f64>,
    /// For each cell, whether a region that counts may hold it.
    usable: Vec<bool>,
    /// The sum of the usable cells' magnitudes, which limits the rounding.
    mass: f64,
}

/// The runs of one row. Columns are grouped in buckets, and a run is known by the buckets of its ends.
/// It is worth as much as the best true run with ends there: exactly so for buckets of one column.
#[derive(Default)]
pub(super) struct RowRuns {
    /// A run over several buckets is worth the `start` of its first plus the `end` of its last.
    pub start: Vec<f64>,
    pub end: Vec<f64>,
    /// The worth of a run inside one bucket.
    pub inside: Vec<f64>,
    /// The most buckets that a run from each may touch.
    pub room: Vec<f64>,
}

impl Crop {
    pub fn load(
        &mut self,
        problem: &Problem<'_>,
        family: Family,
        fixed: &[Fixed],
        largest: &Largest,
        needed: i64,
    ) {
        (self.rows, self.cols) = (family.rows.outer().len(), family.cols.outer().len());
        (self.base, self.mass) = (largest.last, 0.0);
        // A lighter cell, even with the k - 1 heaviest, falls short. So does a missing one, at -1.
        let slack = largest.bound - needed;
        let lightest = (largest.last - slack).max(0);
        // Likewise no region that counts lacks a far heavier cell. Whole, that would cost the floats
        // their digits. Clipped, it still rules out the regions without it.
        let most_worth = slack.max(problem.weights.unit).saturating_mul(CLIPPED_SLACKS);
        let mut heaviest_unusable = ABSENT;
        self.sums.resize(self.rows * (self.cols + 1), 0.0);
        self.usable.clear();
        self.excess_from.clear();
        for (row, sums) in family.rows.outer().zip(self.sums.chunks_exact_mut(self.cols + 1)) {
            let weights = &problem.row(row)[family.cols.outer()];
            self.usable.extend(weights.iter().map(|&weight| weight >= lightest));
            let (mut sum, mut mass, mut excess) = (0.0, 0.0, 0);
            sums[0] = 0.0;
            for (&weight, after) in weights.iter().zip(&mut sums[1..]) {
                let mut worth = 0.0;
                if weight >= lightest {
                    worth = (weight - self.base).min(most_worth) as f64;
                    excess += (weight - self.base).max(most_worth) - most_worth;
                } else {
                    heaviest_unusable = heaviest_unusable.max(weight);
                }
                sum += worth;
                mass += worth.abs();
                *after = sum;
            }
            for &Fixed { cell, is_held } in fixed.iter().filter(|fixed| fixed.cell.0 == row) {
                let Some(col) = family.cols.outer().position(|col| col == cell.1) else { continue };
                if is_held {
                    // A bonus that is taken back from all leaves the bound only to the regions that get it.
                    let bonus = most_worth.min(largest.bound / MAX_FIXED as i64);
                    sums[col + 1..].iter_mut().for_each(|sum| *sum += bonus as f64);
                    (mass, excess) = (mass + bonus as f64, excess - bonus);
                } else {
                    self.usable[(row - family.rows.first.low) * self.cols + col] = false;
                }
            }
            self.mass += mass;
            self.excess_from.push(excess);
        }
        for row in (1..self.rows).rev() {
            self.excess_from[row - 1] += self.excess_from[row];
        }
        self.passed_over = match heaviest_unusable {
            ABSENT => i64::MIN,
            weight => largest.bound - largest.last + weight,
        };
    }

    pub fn is_usable(&self, run: Run) -> bool {
        !self.usable[run.row * self.cols..][run.start..run.end].contains(&false)
    }

    /// The worth of one run, where each cell costs `price`.
    pub fn worth(&self, run: Run, price: f64) -> f64 {
        let sums = &self.sums[run.row * (self.cols + 1)..];
        if self.is_usable(run) {
            sums[run.end] - sums[run.start] - price * run.len() as f64
        } else {
            BARRED
        }
    }

    /// A limit on the magnitude of any sum along a path, when each cell costs `price`.
    pub fn magnitude(&self, price: f64) -> f64 {
        2.0 * (self.mass + price.abs() * (self.rows * self.cols) as f64)
    }

    /// A limit on the rounding in the worth of a path: a sum along a row takes `cols` additions, and a
    /// path adds two of them for each row, with a few more steps to price them.
    pub fn rounding(&self, price: f64) -> f64 {
        (self.cols + 2 * self.rows + 8) as f64 * f64::EPSILON * self.magnitude(price)
    }

    /// Fills `runs` for buckets of `stride` columns, where each cell costs `price`. `mark` turns the
    /// priced sum of the cells before a column into the number that paths add up.
    #[inline(always)]
    pub fn runs(
        &self,
        row: usize,
        stride: usize,
        price: f64,
        mark: impl Fn(f64, f64) -> f64,
        runs: &mut RowRuns,
    ) {
        let sums = &self.sums[row * (self.cols + 1)..][..self.cols + 1];
        let usable = &self.usable[row * self.cols..][..self.cols];
        let higher = |a: f64, b: f64| if a > b { a } else { b };
        let (mut col, mut before) = (0.0, mark(0.0, 0.0));
        for (bucket, (sums, usable)) in
            sums[1..].chunks(stride).zip(usable.chunks(stride)).enumerate()
        {
            let [mut start, mut end, mut inside] = [BARRED; 3];
            let mut is_unbroken = true;
            for (&sum, &is_usable) in sums.iter().zip(usable) {
                col += 1.0;
                let after = mark(sum - price * col, col);
                if is_usable {
                    start = higher(start, -before);
                    inside = higher(inside, start + after);
                    end = if is_unbroken { higher(end, after) } else { end };
                } else {
                    (start, is_unbroken) = (BARRED, false);
                }
                before = after;
            }
            (runs.start[bucket], runs.end[bucket], runs.inside[bucket]) = (start, end, inside);
            runs.room[bucket] = f64::from(is_unbroken);
        }
        // Only the buckets between a run's ends must be whole.
        let mut unbroken_after = 0.0;
        for room in runs.room[..self.cols.div_ceil(stride)].iter_mut().rev() {
            let is_unbroken = *room > 0.0;
            *room = unbroken_after + 2.0;
            unbroken_after = if is_unbroken { unbroken_after + 1.0 } else { 0.0 };
        }
    }
}

impl RowRuns {
    /// Makes room for `len` buckets, all barred.
    pub fn reset(&mut self, len: usize) {
        for line in [&mut self.start, &mut self.end, &mut self.inside, &mut self.room] {
            line.clear();
            line.resize(len, BARRED);
        }
    }
}
