//! The heaviest path through a crop, where a path is a region of any size.
//!
//! Going down a region that is unbroken in every row and column, its left edge first moves out and
//! then turns inward for good, and so does its right edge. So a region is a path through states: a run
//! in a row, and a phase that says which edges have turned. Between two rows the run first shrinks, at
//! turned edges, and then grows, at the others, so that the rows always share a column. An edge may turn
//! only within its family's interval, since it turns at the side of the box.
//!
//! The plain way tries every pair of runs in neighbouring rows. Here a run changes by one column at a
//! time, so a row costs two passes over its runs: O(rows × cols²) in all. Rows go from the bottom up,
//! in place. A table holds a line for each length of run, indexed by the run's first column, so that
//! each pass works on vectors.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4};

use super::crop::{BARRED, Crop, RowRuns};
use super::family::Family;
use super::problem::Problem;
use crate::engine::{Clock, Running};

/// The bits of a phase.
pub(super) const LEFT_TURNED: usize = 1;
pub(super) const RIGHT_TURNED: usize = 2;
pub(super) const PHASES: usize = 4;

const LANES: usize = 4;
type Lanes = [f64; LANES];

/// What paths are worth.
pub(super) struct Terms<F> {
    /// The columns in a bucket.
    pub stride: usize,
    /// What each cell costs.
    pub price: f64,
    /// See [`Crop::runs`].
    pub mark: F,
    /// What each row and column of the bounding box adds.
    pub per_side: f64,
}

/// Which tables a row's pass has just filled: the worth of going on from each state.
#[derive(Clone, Copy)]
pub(super) enum Filled {
    /// When the run may still grow before it is taken as this row.
    Growing,
    /// When it is the run of the row above.
    Shrinking,
}

#[derive(Default)]
pub(super) struct Paths {
    /// A table for each phase.
    tables: Vec<f64>,
    /// Where each line starts in a table, for the lengths from 0 to one beyond the longest, and then
    /// the table's end. Between lines is a barred margin.
    pub lines: Vec<usize>,
    buckets: usize,
    runs: RowRuns,
    /// What an edge adds by turning in each bucket.
    left_turn: Vec<f64>,
    right_turn: Vec<f64>,
}

/// The room for a line of `count` states, with its margin.
pub(super) fn line_room(count: usize) -> usize {
    count.next_multiple_of(LANES) + LANES
}

impl Paths {
    /// The worth of the heaviest path. `keep` sees the tables of all phases after each pass.
    pub fn heaviest<F: Fn(f64, f64) -> f64>(
        &mut self,
        problem: &Problem<'_>,
        family: Family,
        crop: &Crop,
        terms: Terms<F>,
        keep: &mut dyn FnMut(usize, Filled, &[f64]),
    ) -> Running<f64> {
        let mut clock = Clock::new(problem.job.control);
        self.prepare(problem, family, terms.stride, terms.per_side);
        let (top, level) = (family.rows.first.low, problem.job.machine.level);
        let mut heaviest = BARRED;
        for row in (0..=crop.rows).rev() {
            if row < crop.rows {
                dispatch!(level, _simd => crop.runs(row, terms.stride, terms.price, &terms.mark, &mut self.runs));
                dispatch!(level, simd => self.take_and_grow(simd, terms.per_side));
            }
            keep(row, Filled::Growing, &self.tables);
            if top + row <= family.rows.first.high {
                // A path starts as a single cell that may grow.
                let starts = &self.tables[self.lines[1]..][..self.buckets];
                heaviest = starts.iter().copied().fold(heaviest, f64::max);
            }
            let ending = if top + row > family.rows.last.low { 0.0 } else { BARRED };
            dispatch!(level, simd => self.turn_and_shrink(simd, ending));
            keep(row, Filled::Shrinking, &self.tables);
            clock.tick(self.tables.len())?;
        }
        Ok(heaviest)
    }

    fn prepare(&mut self, problem: &Problem<'_>, family: Family, stride: usize, per_side: f64) {
        let outer = family.cols.outer();
        self.buckets = outer.len().div_ceil(stride);
        let longest = self.buckets.min((family.widest(problem.shape) - 1).div_ceil(stride) + 1);
        self.lines.clear();
        self.lines.push(0);
        for length in 0..=longest + 1 {
            self.lines.push(self.lines[length] + line_room(self.buckets + 1 - length));
        }
        self.tables.clear();
        self.tables.resize(PHASES * self.lines[longest + 2], BARRED);

        let room = line_room(self.buckets);
        self.runs.reset(room);
        for turns in [&mut self.left_turn, &mut self.right_turn] {
            turns.clear();
            turns.resize(room, BARRED);
        }
        // The width is the right side less the left. Within a bucket, the narrowest box counts.
        for col in 0..=family.cols.first.high - outer.start {
            self.left_turn[col / stride] = -per_side * col as f64;
        }
        for col in (family.cols.last.low - outer.start..outer.len()).rev() {
            self.right_turn[col / stride] = per_side * (col + 1) as f64;
        }
    }

    /// From the worth of going on below this row, to that of growing a run and taking it as this row.
    #[inline(always)]
    fn take_and_grow<S: Simd>(&mut self, simd: S, per_side: f64) {
        let Self { tables, lines, runs, buckets, .. } = self;
        let get = |lanes: &Lanes| f64x4::from_slice(simd, lanes);
        let [free, left_turned, right_turned, both_turned] = phases(tables);
        for length in (1..lines.len() - 2).rev() {
            let count = (*buckets + 1 - length).div_ceil(LANES);
            let (at, next) = (lines[length], lines[length + 1]);
            let (free, free_longer) = free.split_at_mut(next - 1);
            let (left_turned, left_turned_longer) = left_turned.split_at_mut(next - 1);
            let (right_turned, right_turned_longer) = right_turned.split_at_mut(next - 1);
            // A run that grows at its left starts one column earlier in the next line.
            let (free_leftward, free_rightward) =
                (vectors(free_longer, 0, count), vectors(free_longer, 1, count));
            let (leftward, rightward) =
                (vectors(right_turned_longer, 0, count), vectors(left_turned_longer, 1, count));
            let (free, both_turned) =
                (vectors_mut(free, at, count), vectors_mut(both_turned, at, count));
            let (left_turned, right_turned) =
                (vectors_mut(left_turned, at, count), vectors_mut(right_turned, at, count));
            let (start, end) =
                (vectors(&runs.start, 0, count), vectors(&runs.end, length - 1, count));
            let (inside, room) = (vectors(&runs.inside, 0, count), vectors(&runs.room, 0, count));

            let (barred, wanted) = (f64x4::splat(simd, BARRED), f64x4::splat(simd, length as f64));
            for i in 0..count {
                let run = if length == 1 {
                    get(&inside[i])
                } else {
                    get(&room[i]).simd_ge(wanted).select(get(&start[i]) + get(&end[i]), barred)
                } + per_side;
                let grown = get(&free_leftward[i]).max(get(&free_rightward[i]));
                (run + get(&free[i])).max(grown).store_slice(&mut free[i]);
                (run + get(&left_turned[i]))
                    .max(get(&rightward[i]))
                    .store_slice(&mut left_turned[i]);
                (run + get(&right_turned[i]))
                    .max(get(&leftward[i]))
                    .store_slice(&mut right_turned[i]);
                (run + get(&both_turned[i])).store_slice(&mut both_turned[i]);
            }
        }
    }

    /// From the worth of growing, to that of first turning and shrinking. `ending` is the worth of
    /// having no more rows, which takes both edges to have turned.
    #[inline(always)]
    fn turn_and_shrink<S: Simd>(&mut self, simd: S, ending: f64) {
        let Self { tables, lines, buckets, left_turn, right_turn, .. } = self;
        let get = |lanes: &Lanes| f64x4::from_slice(simd, lanes);
        let [free, left_turned, right_turned, both_turned] = phases(tables);
        for length in 1..lines.len() - 2 {
            let count = (*buckets + 1 - length).div_ceil(LANES);
            let (at, shorter) = (lines[length], lines[length - 1]);
            let (left_shorter, left_turned) = left_turned.split_at_mut(at);
            let (right_shorter, right_turned) = right_turned.split_at_mut(at);
            let (both_shorter, both_turned) = both_turned.split_at_mut(at);
            // A run that shrinks at its left starts one column later in the line before.
            let (from_left, from_right) =
                (vectors(left_shorter, shorter + 1, count), vectors(right_shorter, shorter, count));
            let (both_from_left, both_from_right) =
                (vectors(both_shorter, shorter + 1, count), vectors(both_shorter, shorter, count));
            let (free, both_turned) =
                (vectors_mut(free, at, count), vectors_mut(both_turned, 0, count));
            let (left_turned, right_turned) =
                (vectors_mut(left_turned, 0, count), vectors_mut(right_turned, 0, count));
            let (left_turn, right_turn) =
                (vectors(left_turn, 0, count), vectors(right_turn, length - 1, count));

            for i in 0..count {
                let (turn_left, turn_right) = (get(&left_turn[i]), get(&right_turn[i]));
                let shrunk = get(&both_from_left[i]).max(get(&both_from_right[i]));
                let both = get(&both_turned[i]).max(ending).max(shrunk);
                let left = get(&left_turned[i]).max(get(&from_left[i])).max(both + turn_right);
                let right = get(&right_turned[i]).max(get(&from_right[i])).max(both + turn_left);
                get(&free[i])
                    .max((left + turn_left).max(right + turn_right))
                    .store_slice(&mut free[i]);
                left.store_slice(&mut left_turned[i]);
                right.store_slice(&mut right_turned[i]);
                both.store_slice(&mut both_turned[i]);
            }
        }
    }
}

#[inline(always)]
fn phases(tables: &mut [f64]) -> [&mut [f64]; PHASES] {
    let len = tables.len() / PHASES;
    let (free, rest) = tables.split_at_mut(len);
    let (left_turned, rest) = rest.split_at_mut(len);
    let (right_turned, both_turned) = rest.split_at_mut(len);
    [free, left_turned, right_turned, both_turned]
}

/// `count` vectors from `at` on. Slicing to that count here spares the loops their bounds checks.
#[inline(always)]
fn vectors(line: &[f64], at: usize, count: usize) -> &[Lanes] {
    &line[at..].as_chunks().0[..count]
}

#[inline(always)]
fn vectors_mut(line: &mut [f64], at: usize, count: usize) -> &mut [Lanes] {
    &mut line[at..].as_chunks_mut().0[..count]
}
