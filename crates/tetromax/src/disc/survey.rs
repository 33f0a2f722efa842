//! The one pass over the grid: the sums of small squares, the range of the values, and the missing cells.

use fearless_simd::dispatch;

use crate::engine::{Extent, Job, Terrain, Values};
use crate::grid::{Stored, with_numbers};
use crate::machine::{map_in_order, memory};
use crate::message::Result;
use crate::piece::{Region, Run, Span, Window, merged};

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

struct Strip {
    gains: Vec<f64>,
    losses: Vec<f64>,
    extent: Extent,
    missing: Vec<Run>,
}

/// What each column of a chunk holds. The least and the most are of all chunks so far.
struct Columns {
    gains: [f64; CHUNK],
    losses: [f64; CHUNK],
    least: [f64; CHUNK],
    most: [f64; CHUNK],
}

impl Survey {
    pub fn new(terrain: Terrain<'_>, job: Job<'_>) -> Result<Self> {
        let (rows, cols) = terrain.grid.size();
        memory::expect_room(rows.div_ceil(SIDE) * cols.div_ceil(SIDE) * 2 * size_of::<f64>())?;
        let tops = (0..rows).step_by(SIDE).collect();
        let bands = map_in_order(
            &mut job.machine.workers(rows * cols),
            tops,
            |(), top| dispatch!(job.machine.level, _simd => Strip::new(terrain, top, job.goal.minimize)),
        );
        let missing =
            Region::new((rows, cols), bands.iter().flat_map(|band| &band.missing).copied());
        // A missing cell may count as 0.
        let none = Extent { least: 0.0, most: 0.0, mass: 0.0 };
        let first = if terrain.filler().is_some() { none } else { Extent::NONE };
        let extent = bands.iter().map(|band| band.extent).fold(first, Extent::with);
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

impl Strip {
    #[inline(always)]
    fn new(terrain: Terrain<'_>, top: usize, minimize: bool) -> Self {
        let (rows, cols) = terrain.grid.size();
        let sign = if minimize { -1.0 } else { 1.0 };
        let sums = || Vec::from_iter([0.0]);
        let mut band =
            Self { gains: sums(), losses: sums(), extent: Extent::NONE, missing: Vec::new() };
        let mut columns = Columns {
            gains: [0.0; CHUNK],
            losses: [0.0; CHUNK],
            least: [f64::INFINITY; CHUNK],
            most: [f64::NEG_INFINITY; CHUNK],
        };
        for start in (0..cols).step_by(CHUNK) {
            let part = Window {
                corner: (top, start),
                rows: SIDE.min(rows - top),
                cols: CHUNK.min(cols - start),
            };
            let has_gaps = match terrain.as_stored(part).filter(|_| part.rows == SIDE) {
                Some(numbers) => {
                    with_numbers!(numbers, numbers => columns.add(&numbers[top * cols + start..], cols, part.cols, sign))
                }
                None => {
                    let mut floats = vec![f64::NAN; SIDE * part.cols];
                    for (line, run) in floats.chunks_mut(part.cols).zip(part.runs()) {
                        line.copy_from_slice(&terrain.floats(run));
                    }
                    columns.add(&floats, part.cols, part.cols, sign);
                    true
                }
            };
            let squares = part.cols.div_ceil(SIDE);
            push_sums(&mut band.gains, &columns.gains.as_chunks().0[..squares], f64::next_up);
            push_sums(&mut band.losses, &columns.losses.as_chunks().0[..squares], f64::next_down);
            if has_gaps && terrain.fill.is_none() {
                for run in part.runs() {
                    let missing = Run::all_where(run.row, &terrain.grid.floats(run), f64::is_nan);
                    band.missing.extend(missing.into_iter().map(|run| run.moved((0, start))));
                }
            }
        }
        for (least, most) in columns.least.into_iter().zip(columns.most) {
            band.extent = band.extent.with(Extent { least, most, mass: 0.0 });
        }
        let total = |sums: &[f64]| sums[sums.len() - 1];
        band.extent.mass = total(&band.gains) + total(&band.losses);
        if band.extent.least >= 0.0 {
            band.losses = Vec::new();
        }
        band.missing = merged(band.missing);
        band
    }
}

impl Columns {
    /// Adds up `SIDE` rows of this `width`, which begin every `stride` numbers, and says whether
    /// any is NaN. That is neither less nor more than anything, and so counts for nothing.
    #[inline(always)]
    fn add<E: Stored>(&mut self, numbers: &[E], stride: usize, width: usize, sign: f64) -> bool {
        let lines: [&[E]; SIDE] = std::array::from_fn(|row| &numbers[row * stride..][..width]);
        let Self { gains, losses, least, most } = self;
        let mut has_gaps = false;
        for col in 0..width.min(CHUNK) {
            let (mut gain, mut loss, mut low, mut high) = (0.0, 0.0, least[col], most[col]);
            for line in lines {
                let value = sign * line[col].to_f64();
                gain += if value > 0.0 { value } else { 0.0 };
                loss -= if value < 0.0 { value } else { 0.0 };
                low = if value < low { value } else { low };
                high = if value > high { value } else { high };
                has_gaps |= value.is_nan();
            }
            (gains[col], losses[col], least[col], most[col]) = (gain, loss, low, high);
        }
        // The last square of a band may reach beyond the grid.
        gains[width..].fill(0.0);
        losses[width..].fill(0.0);
        has_gaps
    }
}

/// Adds squares, given by their columns, to running sums, rounded one way. One of nothing leaves them
/// just as they are.
#[inline(always)]
fn push_sums(sums: &mut Vec<f64>, squares: &[[f64; SIDE]], rounded: impl Fn(f64) -> f64) {
    let mut sum = sums[sums.len() - 1];
    sums.extend(squares.iter().map(|[a, b, c, d, e, f, g, h]| {
        let square = ((a + e) + (b + f)) + ((c + g) + (d + h));
        if square > 0.0 {
            sum = rounded(sum + square).max(sum);
        }
        sum
    }));
}
