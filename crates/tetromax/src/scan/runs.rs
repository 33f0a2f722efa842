//! The kernel for a large footprint. Its cost is the number of row runs, not of cells.
//!
//! For each row of the grid it computes the sums of all windows of each length that a run has, and
//! adds them to the rows of anchors that see that grid row through such a run. A window is a shorter
//! window plus windows whose lengths are powers of two. Differences of prefix sums would cost the
//! same, but one huge decimal would wipe out the digits of every sum to its right. Here nothing is
//! subtracted: a sum depends on the covered cells alone, and missing cells need no count of their own.

use fearless_simd::prelude::*;

use super::lane::{GROUP, Lane, load, store};
use super::leaders::{Leaders, Sums};
use super::pattern::{Offset, anchor_col};
use super::tile::{SLACK, Tile, full_lines};
use crate::engine::{Clock, Running};
use crate::piece::{Run, Shape};

/// The rows below a tile count as at least one in so many. A stopped scan still copies them for each
/// tile, and with flatter tiles it would copy the grid hundreds of times.
const LEAST_OVERLAP: usize = 2;

/// What a pass over a row of sums in memory costs, in additions.
const LOAD_AND_STORE: usize = 2;

/// One orientation, as its runs.
pub(super) struct Runs {
    /// Shortest first.
    sets: Vec<RunSet>,
    /// How far the orientation reaches from its anchor.
    reach: Offset,
    leftmost: isize,
    /// How many powers of two it takes to get from each length to the next.
    power_count: usize,
}

/// The runs of one length in one row.
struct RunSet {
    length: usize,
    down: usize,
    /// Where each starts, from the orientation's leftmost column.
    starts: Vec<usize>,
}

impl Runs {
    pub fn new(shape: &Shape) -> Self {
        let mut runs = shape.runs().to_vec();
        runs.sort_unstable_by_key(|&run| (run.len(), run));
        let set = |runs: &[Run]| RunSet {
            length: runs[0].len(),
            down: runs[0].row,
            starts: runs.iter().map(|run| run.start).collect(),
        };
        let sets: Vec<RunSet> =
            runs.chunk_by(|a, b| (a.len(), a.row) == (b.len(), b.row)).map(set).collect();
        let steps = sets.windows(2).map(|pair| pair[1].length - pair[0].length);
        let power_count = steps.fold(sets[0].length, usize::max).ilog2() as usize + 1;
        let leftmost = -(anchor_col(shape) as isize);
        Self {
            sets,
            reach: (shape.rows() - 1, shape.cols() as isize - 1 + leftmost),
            leftmost,
            power_count,
        }
    }

    /// In the units of the other kernels, which work in registers where this one works in memory.
    pub fn cost(&self) -> usize {
        self.cost_of_runs() + self.cost_of_windows()
    }

    /// What the windows of the rows below a tile cost, in rows of anchors.
    pub fn overlap_in_rows(&self) -> usize {
        let below = self.reach.0;
        (below * self.cost_of_windows())
            .div_ceil(self.cost_of_runs())
            .clamp(below / LEAST_OVERLAP, below)
    }

    fn cost_of_runs(&self) -> usize {
        self.sets.iter().map(|set| set.starts.len() + LOAD_AND_STORE).sum()
    }

    fn cost_of_windows(&self) -> usize {
        (1 + LOAD_AND_STORE)
            * (self.sets.chunk_by(|a, b| a.length == b.length).count() + self.power_count)
    }

    /// The lanes in a row of windows and in a row of sums, and the rows of sums that are open at once.
    fn layout<T: Lane>(&self, tile: &Tile<'_, T>) -> (usize, usize, usize) {
        let cells = tile.cols + self.reach.1.abs_diff(self.leftmost);
        let (long, wide) = (full_lines::<T>(cells) + SLACK, full_lines::<T>(tile.cols) + SLACK);
        (long, wide, tile.rows.min(self.reach.0 + 1))
    }

    /// The lanes that [`scan`](Self::scan) needs to work in.
    pub fn room<T: Lane>(&self, tile: &Tile<'_, T>) -> usize {
        let (long, wide, open_rows) = self.layout(tile);
        (self.power_count + 1) * long + open_rows * wide
    }

    /// Offers every row of anchors to `leaders`, as orientation number `orientation`.
    #[inline(always)]
    pub fn scan<S: Simd, T: Lane>(
        &self,
        simd: S,
        tile: &Tile<'_, T>,
        lanes: &mut [T],
        leaders: &mut Leaders<'_>,
        orientation: usize,
        clock: &mut Clock<'_>,
    ) -> Running<()> {
        let Some(tile) = tile.where_fits(self.reach) else { return Ok(()) };
        clock.look()?;
        let (below, power_count) = (self.reach.0, self.power_count);
        let first = tile.index((0, 0), (0, self.leftmost));
        let len = tile.cols + self.reach.1.abs_diff(self.leftmost);
        let (long, wide, open_rows) = self.layout(&tile);
        let lanes = &mut lanes[..self.room(&tile)];
        lanes.fill(T::default());
        let (window, rest) = lanes.split_at_mut(long);
        let (powers, sums) = rest.split_at_mut(power_count * long);

        for row in 0..tile.rows + below {
            clock.tick(len + self.sets.len())?;
            powers[..len].copy_from_slice(&tile.lanes[row * tile.stride + first..][..len]);
            for power in 1..power_count {
                let (half, doubled) = powers[(power - 1) * long..].split_at_mut(long);
                let shift = 1 << (power - 1);
                doubled[..len].copy_from_slice(&half[..len]);
                add_to(simd, doubled, half, &[shift], len - shift);
            }

            window.fill(T::default());
            let mut length = 0;
            for set in &self.sets {
                while length < set.length {
                    let power = (set.length - length).ilog2() as usize;
                    add_to(simd, window, &powers[power * long..], &[length], len - length);
                    length += 1 << power;
                }
                if let Some(anchor_row) = row.checked_sub(set.down).filter(|&row| row < tile.rows) {
                    add_to(
                        simd,
                        &mut sums[anchor_row % open_rows * wide..],
                        window,
                        &set.starts,
                        tile.cols,
                    );
                }
            }

            if let Some(done) = row.checked_sub(below) {
                let sums = &mut sums[done % open_rows * wide..][..wide];
                leaders.offer_row(simd, &tile, done, sums, Sums::Of(orientation));
                sums.fill(T::default());
            }
        }
        Ok(())
    }
}

/// Adds the terms from each of `starts` on to the first `len` sums, and to a few more.
#[inline(always)]
fn add_to<S: Simd, T: Lane>(simd: S, sums: &mut [T], terms: &[T], starts: &[usize], len: usize) {
    let width = T::Vector::<S>::LEN;
    let span = GROUP * width;
    for (group, sums) in sums[..len.next_multiple_of(span)].chunks_exact_mut(span).enumerate() {
        let mut totals = [load(simd, sums, 0); GROUP];
        for (i, total) in totals.iter_mut().enumerate() {
            *total = load(simd, sums, i * width);
        }
        for start in starts {
            let terms = &terms[group * span + start..][..span];
            for (i, total) in totals.iter_mut().enumerate() {
                *total = T::accumulate::<S>(*total, load(simd, terms, i * width));
            }
        }
        for (i, total) in totals.into_iter().enumerate() {
            store(total, sums, i * width);
        }
    }
}
