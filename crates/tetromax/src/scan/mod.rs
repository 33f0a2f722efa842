//! The engine for given pieces: every orientation at every anchor, a vector of anchors at a time.
//!
//! Bands of rows arrive on any thread. Each is cut into tiles that fit the cache, each tile is copied
//! into the narrowest lanes that its values allow, and a kernel computes its sums.

mod kernel;
mod lane;
mod leaders;
mod pattern;
mod runs;
mod tetromino;
mod tile;
mod trie;

use fearless_simd::dispatch;
use kernel::Kernel;
use lane::{Lane, greatest};
use leaders::{Leader, Leaders, value};
use pattern::Pattern;
use tile::{Area, Buffer, Tile};

use crate::engine::Control;
use crate::engine::{Found, Goal};
use crate::grid::{Band, Bands, Split};
use crate::machine::Machine;
use crate::message::{Error, Result};
use crate::number::{TIE_WIDTH, Value};
use crate::piece::{Placement, Shape};

/// Finds the best placements of `shapes`, which are distinct orientations.
pub(crate) fn scan(
    source: &mut impl Bands,
    shapes: &[Shape],
    goal: Goal,
    machine: &Machine,
    control: &Control,
) -> Result<Found> {
    let pattern = Pattern::new(shapes.iter());
    let kernel = Kernel::new(&pattern);
    let split = kernel.split(&pattern);
    let scan = Scan { kernel, split, pattern: &pattern, goal, machine, control };
    let start = || Worker {
        leaders: Leaders::new(&pattern, goal.keep),
        tile: Buffer::default(),
        sums: Buffer::default(),
        greatest_skipped: None,
        saw_decimals: false,
    };
    let workers = source.visit(split, machine, start, |worker, band| scan.band(worker, band))?;
    Ok(scan.conclude(workers))
}

struct Scan<'a> {
    pattern: &'a Pattern,
    kernel: Kernel,
    split: Split,
    goal: Goal,
    machine: &'a Machine,
    control: &'a Control,
}

/// What one thread keeps from band to band.
struct Worker<'a> {
    leaders: Leaders<'a>,
    tile: Buffer,
    sums: Buffer,
    /// The greatest cell in the tiles that were skipped after the order to stop.
    greatest_skipped: Option<Value>,
    saw_decimals: bool,
}

impl Scan<'_> {
    fn band(&self, worker: &mut Worker<'_>, band: &Band<'_>) -> Result<()> {
        let (height, width) = self.tile_size(band.cols());
        let decimal = band.parts.iter().any(|part| part.cells().has_decimals());
        worker.saw_decimals |= decimal;

        let end = band.top + band.owned;
        for top in (band.top..end).step_by(height) {
            for left in (0..band.cols()).step_by(width) {
                let area = Area {
                    rows: top..end.min(top + height),
                    cols: left..band.cols().min(left + width),
                };
                let done = if decimal {
                    self.tile::<f64>(worker, band, &area)
                } else {
                    self.tile::<i16>(worker, band, &area)
                        .or_else(|| self.tile::<i32>(worker, band, &area))
                        .or_else(|| self.tile::<i64>(worker, band, &area))
                };
                if done.is_none() {
                    band.numbered_parts().try_for_each(|(top, part)| {
                        part.check_values(self.pattern.sizes[1], top)
                    })?;
                    return Err(Error::limit("a value is too large to add up"));
                }
            }
        }
        Ok(())
    }

    /// The rows and columns of anchors in a tile.
    fn tile_size(&self, cols: usize) -> (usize, usize) {
        let Pattern { left, right, .. } = *self.pattern;
        let Machine { tile_cols, overlap_ratio, .. } = *self.machine;
        // The runs kernel keeps a row of sums for each row of the piece, and costly tiles delay a stop.
        let tile_cols = if self.split.cost > 200 { tile_cols / 16 } else { tile_cols };
        let widest = tile_cols.max((left + right) * overlap_ratio).max(1);
        let width = cols.div_ceil(cols.div_ceil(widest));
        let least = 2 * self.split.repeated_rows * overlap_ratio;
        ((16 * tile_cols / width.max(64)).max(least).max(1), width)
    }

    /// Scans one tile in lanes of type `T`, or gives `None` if they are too narrow for it.
    fn tile<T: Lane>(&self, worker: &mut Worker<'_>, band: &Band<'_>, area: &Area) -> Option<()> {
        let level = self.machine.level;
        let tile =
            Tile::<T>::fill(&mut worker.tile, band, area, self.pattern, self.goal.minimize, level)?;
        if worker.leaders.heap.is_empty() || !self.control.should_stop() {
            dispatch!(level, simd => self.kernel.run(simd, &tile, &mut worker.sums, &mut worker.leaders));
        } else {
            let cell = dispatch!(level, simd => greatest(simd, tile.lanes));
            if cell != T::MISSING && worker.greatest_skipped < Some(value(cell)) {
                worker.greatest_skipped = Some(value(cell));
            }
        }
        Some(())
    }

    fn conclude(&self, workers: Vec<Worker<'_>>) -> Found {
        let decimal = workers.iter().any(|worker| worker.saw_decimals);
        let report = |sum: Value| self.goal.signed(if decimal { sum.to_f64().into() } else { sum });
        let mut leaders: Vec<&Leader> =
            workers.iter().flat_map(|worker| &worker.leaders.heap).collect();
        leaders.sort_unstable();
        leaders.truncate(self.goal.keep);

        // A placement that was skipped sums to no more than its size times the greatest cell there.
        let skipped = workers.iter().filter_map(|worker| worker.greatest_skipped);
        let ceilings = skipped.flat_map(|cell| self.pattern.sizes.map(|size| times(cell, size)));
        let greater = |a: Value, b: Value| if b > a { b } else { a };
        let bound = ceilings.reduce(greater).map(|bound| {
            leaders.iter().map(|leader| leader.tally.total()).take(1).fold(bound, greater)
        });
        let placement = |leader: &&Leader| Placement {
            sum: report(leader.tally.total()),
            cells: self.pattern.cells(leader.anchor, leader.orientation),
        };
        Found { placements: leaders.iter().map(placement).collect(), bound: bound.map(report) }
    }
}

/// The product, rounded up.
fn times(cell: Value, size: usize) -> Value {
    match cell {
        Value::Integer(whole) => Value::Integer(whole * size as i128),
        Value::Decimal(decimal) => {
            Value::Decimal((decimal + decimal.abs() * TIE_WIDTH) * size as f64)
        }
    }
}
