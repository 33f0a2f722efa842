//! The kernel for a large footprint. Its cost is the number of row runs, not of cells.
//!
//! For each row of the grid it computes the sums of all windows of each length that a run has, and
//! adds them to the rows of anchors that see that grid row through such a run. A window is a shorter
//! window plus windows whose lengths are powers of two. Differences of prefix sums would cost the
//! same, but one huge decimal would wipe out the digits of every sum to its right. Here nothing is
//! subtracted: a sum depends on the covered cells alone, and missing cells need no count of their own.

use fearless_simd::prelude::*;

use super::lane::{Lane, load, store};
use super::leaders::{Leaders, Sums};
use super::pattern::Offset;
use super::tile::{Buffer, SLACK, Tile};

/// One orientation, as its runs.
pub(super) struct Runs {
    /// The length and first cell of each run, shortest first.
    runs: Vec<(usize, Offset)>,
    rows: usize,
}

impl Runs {
    pub fn new(offsets: &[Offset]) -> Self {
        let runs = offsets.chunk_by(|a, b| *b == (a.0, a.1 + 1));
        let mut runs: Vec<(usize, Offset)> = runs.map(|run| (run.len(), run[0])).collect();
        runs.sort_unstable();
        Self { runs, rows: offsets[offsets.len() - 1].0 + 1 }
    }

    /// In the units of the other kernels, which work in registers where this one works in memory.
    pub fn cost(&self) -> usize {
        3 * (self.runs.len() + self.windows())
    }

    /// What the windows of the rows below a tile cost, in rows of anchors.
    pub fn overlap_in_rows(&self) -> usize {
        (self.rows * self.windows()).div_ceil(self.runs.len()).min(self.rows)
    }

    /// About how many rows of windows each row of the grid needs.
    fn windows(&self) -> usize {
        self.runs.chunk_by(|a, b| a.0 == b.0).count() + self.powers()
    }

    /// How many powers of two the longest run can need.
    fn powers(&self) -> usize {
        self.runs[self.runs.len() - 1].0.ilog2() as usize + 1
    }

    /// Offers every row of anchors to `leaders`, as orientation number `orientation`.
    #[inline(always)]
    pub fn scan<S: Simd, T: Lane>(
        &self,
        simd: S,
        tile: &Tile<'_, T>,
        buffer: &mut Buffer,
        leaders: &mut Leaders<'_>,
        orientation: usize,
    ) {
        let anchor_rows = tile.rows.min((tile.filled + 1).saturating_sub(self.rows));
        if anchor_rows == 0 {
            return;
        }
        let (long, wide) = (tile.stride + SLACK, tile.cols + SLACK);
        let open_rows = self.rows.min(anchor_rows);
        let lanes = buffer.lanes::<T>((self.powers() + 1) * long + open_rows * wide);
        lanes.fill(T::default());
        let (window, rest) = lanes.split_at_mut(long);
        let (powers, sums) = rest.split_at_mut(self.powers() * long);

        for row in 0..anchor_rows + self.rows - 1 {
            powers[..tile.stride].copy_from_slice(&tile.lanes[row * tile.stride..][..tile.stride]);
            for power in 1..self.powers() {
                let (half, whole) = powers[(power - 1) * long..].split_at_mut(long);
                let shift = 1 << (power - 1);
                whole[..tile.stride].copy_from_slice(&half[..tile.stride]);
                add_to(simd, whole, &half[shift..], tile.stride - shift);
            }

            window.fill(T::default());
            let mut length = 0;
            for &(run_length, (down, right)) in &self.runs {
                while length < run_length {
                    let power = (run_length - length).ilog2() as usize;
                    add_to(simd, window, &powers[power * long + length..], tile.stride - length);
                    length += 1 << power;
                }
                if let Some(anchor_row) = row.checked_sub(down).filter(|&row| row < anchor_rows) {
                    let start = tile.index((0, 0), (0, right));
                    add_to(
                        simd,
                        &mut sums[anchor_row % open_rows * wide..],
                        &window[start..],
                        tile.cols,
                    );
                }
            }

            if let Some(done) = (row + 1).checked_sub(self.rows) {
                let sums = &mut sums[done % open_rows * wide..][..wide];
                leaders.offer_row(simd, tile, done, sums, Sums::Of(orientation));
                sums.fill(T::default());
            }
        }
    }
}

/// Adds the first `len` terms, rounded up to whole vectors, to the sums.
#[inline(always)]
fn add_to<S: Simd, T: Lane>(simd: S, sums: &mut [T], terms: &[T], len: usize) {
    let width = T::Vector::<S>::LEN;
    let len = len.next_multiple_of(width);
    for (sums, terms) in sums[..len].chunks_exact_mut(width).zip(terms[..len].chunks_exact(width)) {
        store(T::accumulate::<S>(load(simd, sums, 0), load(simd, terms, 0)), sums, 0);
    }
}
