//! The engine for given pieces: every orientation at every anchor, a vector of anchors at a time.
//!
//! Bands of rows arrive on any thread. Each is cut into tiles that fit the cache, each tile is copied
//! into the narrowest lanes that its values allow, and a kernel computes its sums.

mod lane;
mod leaders;
mod pattern;
mod runs;
mod tetromino;
mod tile;
mod trie;

use fearless_simd::{Simd, dispatch};
use lane::{Lane, greatest};
use leaders::{Leader, Leaders, Sums, value};
use pattern::Pattern;
use runs::Runs;
use tile::{Area, Buffer, SLACK, Tile};
use trie::Trie;

use crate::error::{Error, Result};
use crate::goal::{Found, Goal};
use crate::grid::{Band, Bands, Split};
use crate::machine::Machine;
use crate::number::{TIE_WIDTH, Value};
use crate::piece::{Placement, Shape};
use crate::watch::Watch;

/// Finds the best placements of `shapes`, which are distinct orientations.
pub(crate) fn scan(
    source: &mut impl Bands,
    shapes: &[Shape],
    goal: Goal,
    machine: &Machine,
    watch: &Watch,
) -> Result<Found> {
    let pattern = Pattern::new(shapes.iter());
    let scan = Scan { kernel: Kernel::new(&pattern), pattern: &pattern, goal, machine, watch };
    let split = Split { overlap: pattern.below, cost: scan.kernel.cost() };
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

enum Kernel {
    Tetromino,
    Trie(Trie),
    Runs(Vec<Runs>),
}

impl Kernel {
    /// The cheapest kernel that can do the pattern.
    fn new(pattern: &Pattern) -> Self {
        let orientations = &pattern.orientations;
        let is_tetromino = |offsets: &Vec<pattern::Offset>| {
            let touch = |(a, b): (&pattern::Offset, &pattern::Offset)| {
                a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
            };
            // Four cells with three shared sides are connected, since a grid has no triangles.
            offsets
                .iter()
                .flat_map(|a| offsets.iter().map(move |b| (a, b)))
                .filter(|&pair| touch(pair))
                .count()
                >= 6
        };
        if pattern.sizes == [4, 4]
            && orientations.len() == 19
            && orientations.iter().all(is_tetromino)
        {
            return Self::Tetromino;
        }
        if pattern.sizes[1] <= trie::MAX_SIZE {
            return Self::Trie(Trie::new(orientations));
        }
        Self::Runs(orientations.iter().map(|offsets| Runs::new(offsets)).collect())
    }

    fn cost(&self) -> usize {
        match self {
            Self::Tetromino => tetromino::COST,
            Self::Trie(trie) => trie.cost(),
            Self::Runs(orientations) => orientations.iter().map(Runs::cost).sum(),
        }
    }

    #[inline(always)]
    fn run<S: Simd, T: Lane>(
        &self,
        simd: S,
        tile: &Tile<'_, T>,
        buffer: &mut Buffer,
        leaders: &mut Leaders<'_>,
    ) {
        let program = match self {
            Self::Tetromino => None,
            Self::Trie(trie) => Some(trie.for_tile(tile)),
            Self::Runs(orientations) => {
                for (orientation, runs) in orientations.iter().enumerate() {
                    runs.scan(simd, tile, buffer, leaders, orientation);
                }
                return;
            }
        };
        let sums = buffer.lanes::<T>(tile.cols + SLACK);
        for row in 0..tile.rows {
            match &program {
                None => tetromino::best_sums(simd, tile, row, sums),
                Some(program) => program.best_sums(simd, tile, row, sums),
            }
            leaders.offer_row(simd, tile, row, sums, Sums::BestOfAll);
        }
    }
}

struct Scan<'a> {
    pattern: &'a Pattern,
    kernel: Kernel,
    goal: Goal,
    machine: &'a Machine,
    watch: &'a Watch,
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
        let Pattern { below, left, right, .. } = *self.pattern;
        let Machine { tile_cols, overlap_ratio, .. } = *self.machine;
        // The runs kernel keeps a row of sums for each row of the piece, and costly tiles delay a stop.
        let tile_cols = if self.kernel.cost() > 200 { tile_cols / 4 } else { tile_cols };
        let widest = tile_cols.max((left + right) * overlap_ratio).max(1);
        let width = cols.div_ceil(cols.div_ceil(widest));
        // Each tile repeats some work for the rows below it, and is tall enough to make that pay.
        let repeated = match &self.kernel {
            Kernel::Runs(orientations) => {
                orientations.iter().map(Runs::overlap_in_rows).fold(0, usize::max)
            }
            _ => below,
        };
        ((16 * tile_cols / width).max(2 * repeated * overlap_ratio).max(1), width)
    }

    /// Scans one tile in lanes of type `T`, or gives `None` if they are too narrow for it.
    fn tile<T: Lane>(&self, worker: &mut Worker<'_>, band: &Band<'_>, area: &Area) -> Option<()> {
        let level = self.machine.level;
        let tile =
            Tile::<T>::fill(&mut worker.tile, band, area, self.pattern, self.goal.minimize, level)?;
        if worker.leaders.heap.is_empty() || !self.watch.says_stop() {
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
