//! A block's outer box as sums along its rows, from which the worth of any run follows.

use std::ops::Range;

use super::block::Block;
use super::largest::Largest;
use super::problem::Problem;

/// The worth of what cannot be.
pub(super) const BARRED: f64 = f64::NEG_INFINITY;

#[derive(Default)]
pub(super) struct Window {
    pub rows: usize,
    pub cols: usize,
    /// Subtracted from every weight, so that sums stay small.
    pub base: i64,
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

impl Window {
    pub fn load(&mut self, problem: &Problem<'_>, block: Block, largest: &Largest, needed: i64) {
        (self.rows, self.cols) = (block.rows.outer().len(), block.cols.outer().len());
        (self.base, self.mass) = (largest.last, 0.0);
        // A lighter cell, even with the k - 1 heaviest, falls short. So does a missing one, at -1.
        let lightest = (largest.last - (largest.bound - needed)).max(0);
        self.sums.resize(self.rows * (self.cols + 1), 0.0);
        self.usable.clear();
        for (row, sums) in block.rows.outer().zip(self.sums.chunks_exact_mut(self.cols + 1)) {
            let weights = &problem.row(row)[block.cols.outer()];
            self.usable.extend(weights.iter().map(|&weight| weight >= lightest));
            let (mut sum, mut mass) = (0.0, 0.0);
            sums[0] = 0.0;
            for (&weight, after) in weights.iter().zip(&mut sums[1..]) {
                let worth = if weight >= lightest { (weight - self.base) as f64 } else { 0.0 };
                sum += worth;
                mass += worth.abs();
                *after = sum;
            }
            self.mass += mass;
        }
    }

    pub fn is_usable(&self, row: usize, cols: Range<usize>) -> bool {
        !self.usable[row * self.cols..][cols].contains(&false)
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
            let (mut start, mut end, mut inside, mut is_whole) = (BARRED, BARRED, BARRED, true);
            for (&sum, &is_usable) in sums.iter().zip(usable) {
                col += 1.0;
                let after = mark(sum - price * col, col);
                if is_usable {
                    start = higher(start, -before);
                    inside = higher(inside, start + after);
                    end = if is_whole { higher(end, after) } else { end };
                } else {
                    (start, is_whole) = (BARRED, false);
                }
                before = after;
            }
            (runs.start[bucket], runs.end[bucket], runs.inside[bucket]) = (start, end, inside);
            runs.room[bucket] = f64::from(is_whole);
        }
        // Only the buckets between a run's ends must be whole.
        let mut whole_after = 0.0;
        for room in runs.room[..self.cols.div_ceil(stride)].iter_mut().rev() {
            let is_whole = *room > 0.0;
            *room = whole_after + 2.0;
            whole_after = if is_whole { whole_after + 1.0 } else { 0.0 };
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
