//! The one pass over the grid: the sums of small squares, the range of the values, and the missing cells.

use fearless_simd::dispatch;

use crate::engine::{Extent, Job, Terrain, Values};
use crate::machine::{map_in_order, memory};
use crate::message::Result;
use crate::piece::{Region, Run, Span, merged};

/// The side of a square. Smaller ones would bound little better, since blocks of centres are larger.
pub(super) const SIDE: usize = 8;

/// The rows of a band are read so many columns at a time, which stay in the first-level cache.
const CHUNK: usize = 512;

pub(super) struct Survey {
    /// For each band of `SIDE` rows, running sums over its squares: of the values above 0, rounded up.
    gains: Vec<Vec<f64>>,
    /// The same for the sizes of those below 0, rounded down. It is empty for a band with none.
    losses: Vec<Vec<f64>>,
    cols: usize,
    /// The values are negated where the smallest sum is the best.
    pub extent: Extent,
    /// Empty if the user fills them.
    pub missing: Region,
}

struct Band {
    gains: Vec<f64>,
    losses: Vec<f64>,
    extent: Extent,
    missing: Vec<Run>,
}

impl Survey {
    pub fn new(terrain: Terrain<'_>, job: Job<'_>) -> Result<Self> {
        let (rows, cols) = terrain.grid.size();
        memory::expect_room(rows.div_ceil(SIDE) * cols.div_ceil(SIDE) * 2 * size_of::<f64>())?;
        let tops = (0..rows).step_by(SIDE).collect();
        let bands = map_in_order(
            &mut job.machine.workers(rows * cols),
            tops,
            |(), top| dispatch!(job.machine.level, _simd => Band::new(terrain, top, job.goal.minimize)),
        );
        let missing =
            Region::new((rows, cols), bands.iter().flat_map(|band| &band.missing).copied());
        let extent = bands.iter().map(|band| band.extent).fold(Extent::NONE, Extent::with);
        let (gains, losses) = bands.into_iter().map(|band| (band.gains, band.losses)).unzip();
        Ok(Self { gains, losses, cols, extent, missing })
    }

    /// The gains of the squares that a span of a band touches.
    #[inline]
    pub fn gains(&self, span: Span) -> f64 {
        let (start, end) = self.clipped(span);
        let sums = &self.gains[span.row as usize];
        if start < end { sums[end.div_ceil(SIDE)] - sums[start / SIDE] } else { 0.0 }
    }

    /// The losses of the squares that it holds.
    #[inline]
    pub fn losses(&self, span: Span) -> f64 {
        let (start, end) = self.clipped(span);
        let (first, after) =
            (start.div_ceil(SIDE), if end == self.cols { end.div_ceil(SIDE) } else { end / SIDE });
        let sums = &self.losses[span.row as usize];
        if first < after && !sums.is_empty() { sums[after] - sums[first] } else { 0.0 }
    }

    fn clipped(&self, span: Span) -> (usize, usize) {
        let on_grid = |col: isize| (col.max(0) as usize).min(self.cols);
        (on_grid(span.start), on_grid(span.end))
    }
}

impl Band {
    #[inline(always)]
    fn new(terrain: Terrain<'_>, top: usize, minimize: bool) -> Self {
        let (rows, cols) = terrain.grid.size();
        let sign = if minimize { -1.0 } else { 1.0 };
        let mut band =
            Self { gains: vec![0.0], losses: vec![0.0], extent: Extent::NONE, missing: Vec::new() };
        for start in (0..cols).step_by(CHUNK) {
            let end = cols.min(start + CHUNK);
            let mut lines = Vec::with_capacity(SIDE);
            for run in (top..rows.min(top + SIDE)).map(|row| Run { row, start, end }) {
                let mut line = terrain.grid.floats(run);
                if terrain.fill.is_none() {
                    let missing = Run::all_where(run.row, &line, f64::is_nan);
                    band.missing.extend(missing.into_iter().map(|run| run.moved((0, start))));
                }
                terrain.adjust_floats(run, &mut line);
                line.resize(line.len().next_multiple_of(SIDE), f64::NAN);
                lines.push(line);
            }
            band.add(&lines, sign);
        }
        let total = |sums: &[f64]| sums[sums.len() - 1];
        band.extent.mass = total(&band.gains) + total(&band.losses);
        if band.extent.least >= 0.0 {
            band.losses = Vec::new();
        }
        band.missing = merged(band.missing);
        band
    }

    /// Adds the squares of some rows. NaN is neither less nor more than anything, and so counts for nothing.
    #[inline(always)]
    fn add(&mut self, lines: &[Vec<f64>], sign: f64) {
        let (mut least, mut most) = ([f64::INFINITY; SIDE], [f64::NEG_INFINITY; SIDE]);
        for first in (0..lines[0].len()).step_by(SIDE) {
            let (mut gains, mut losses) = ([0.0; SIDE], [0.0; SIDE]);
            for line in lines {
                let values: &[f64; SIDE] = line[first..].first_chunk().expect("lines are padded");
                for lane in 0..SIDE {
                    let value = sign * values[lane];
                    gains[lane] += if value > 0.0 { value } else { 0.0 };
                    losses[lane] -= if value < 0.0 { value } else { 0.0 };
                    least[lane] = if value < least[lane] { value } else { least[lane] };
                    most[lane] = if value > most[lane] { value } else { most[lane] };
                }
            }
            push_sum(&mut self.gains, gains, f64::next_up);
            push_sum(&mut self.losses, losses, f64::next_down);
        }
        for (least, most) in least.into_iter().zip(most) {
            self.extent = self.extent.with(Extent { least, most, mass: 0.0 });
        }
    }
}

/// Adds a square to running sums, rounded one way. One of nothing leaves them just as they are.
#[inline(always)]
fn push_sum(sums: &mut Vec<f64>, columns: [f64; SIDE], rounded: impl Fn(f64) -> f64) {
    let halves: [f64; SIDE / 2] =
        std::array::from_fn(|lane| columns[lane] + columns[lane + SIDE / 2]);
    let (before, square) = (sums[sums.len() - 1], halves.into_iter().sum::<f64>());
    sums.push(if square > 0.0 { rounded(before + square).max(before) } else { before });
}
