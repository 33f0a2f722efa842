//! Prefix sums along rows, with which a disc's sum costs one subtraction a row.
//!
//! They are made a tile at a time, when a disc's rim first crosses that tile. Each thread has its own.
//! The sums may wrap, which leaves a difference right wherever that fits.

use fearless_simd::{Level, dispatch};

use crate::engine::{MISSING, Scale, Terrain};
use crate::piece::{Run, Span};

/// So many sums side by side fill half the vector registers of AVX2.
pub(super) const LANES: usize = 32;

/// The most centres of a row that are added up in one go. A tile repeats so many columns of the next.
pub(super) const WIDTH: usize = 4 * LANES;

/// A tile stays in the second-level cache.
const ROWS: usize = 32;
const COLS: usize = 256;

/// Where bounds prune nothing every tile is needed, so they are dropped once they take this many sums,
/// and as many again as so many rims of a disc do.
const KEPT_SUMS: usize = 4 << 20;
const KEPT_RIMS: usize = 2;

pub(super) struct Tiles<'a> {
    terrain: Terrain<'a>,
    scale: Scale,
    level: Level,
    /// The tiles side by side. The first begins `WIDTH` columns before the grid.
    across: usize,
    /// The sums that a tile has for each row.
    stride: usize,
    /// For each tile, where its sums begin among the `prefixes`.
    places: Vec<Option<usize>>,
    prefixes: Vec<i64>,
    /// For each tile, the sum of each row. They take little room, and are kept for good.
    totals: Vec<Option<Box<[i64; ROWS]>>>,
}

impl<'a> Tiles<'a> {
    pub fn new(terrain: Terrain<'a>, scale: Scale, level: Level) -> Self {
        let (rows, cols) = terrain.grid.size();
        let across = (WIDTH + cols) / COLS + 1;
        let stride = COLS.min(WIDTH + cols + 1) + WIDTH;
        let count = rows.div_ceil(ROWS) * across;
        let (places, totals) = (vec![None; count], vec![None; count]);
        Self { terrain, scale, level, across, stride, places, prefixes: Vec::new(), totals }
    }

    /// The sum of a disc.
    pub fn sum(&mut self, spans: &[Span]) -> i64 {
        let (ends, between) = self.locate(spans, 1);
        let of_ends =
            |&(start, end): &(usize, usize)| self.prefixes[end].wrapping_sub(self.prefixes[start]);
        ends.iter().map(of_ends).fold(between, i64::wrapping_add)
    }

    /// The sums of a disc and of those that lie up to `count` columns to its right.
    pub fn sums(&mut self, spans: &[Span], count: usize) -> [i64; WIDTH] {
        let (ends, between) = self.locate(spans, count);
        let mut sums = [between; WIDTH];
        for (first, lanes) in (0..count).step_by(LANES).zip(sums.as_chunks_mut().0) {
            dispatch!(self.level, _simd => add_lanes(lanes, &self.prefixes[first..], &ends));
        }
        sums
    }

    /// Where the sums before and after each span lie, and the sum of the whole tiles between those.
    fn locate(&mut self, spans: &[Span], count: usize) -> (Vec<(usize, usize)>, i64) {
        if self.prefixes.len() > KEPT_SUMS + KEPT_RIMS * 2 * spans.len() * self.stride {
            self.prefixes.clear();
            self.places.fill(None);
        }
        let (rows, cols) = self.terrain.grid.size();
        let (mut ends, mut between) = (Vec::with_capacity(spans.len()), 0_i64);
        for span in spans {
            let row = span.row as usize;
            if row >= rows || span.end + count as isize <= 1 || span.start >= cols as isize {
                continue;
            }
            // Before the grid and after it, the sums stay as they are.
            let padded = |col: isize| ((col + WIDTH as isize).max(0) as usize).min(WIDTH + cols);
            let (start, end, first_tile) =
                (padded(span.start), padded(span.end), row / ROWS * self.across);
            let mut place = |col: usize| {
                self.place_of(first_tile + col / COLS) + row % ROWS * self.stride + col % COLS
            };
            ends.push((place(start), place(end)));
            for tile in first_tile + start / COLS..first_tile + end / COLS {
                between = between.wrapping_add(self.totals_of(tile)[row % ROWS]);
            }
        }
        (ends, between)
    }

    #[inline]
    fn place_of(&mut self, tile: usize) -> usize {
        match self.places[tile] {
            Some(place) => place,
            None => self.build(tile),
        }
    }

    #[cold]
    fn build(&mut self, tile: usize) -> usize {
        let place = self.prefixes.len();
        for (before, wholes) in self.rows_of(tile, self.stride - 1) {
            let (row_end, mut sum) = (self.prefixes.len() + self.stride, 0_i64);
            self.prefixes.resize(self.prefixes.len() + before + 1, 0);
            self.prefixes.extend(wholes.into_iter().map(|whole| {
                sum = sum.wrapping_add(counted(whole));
                sum
            }));
            self.prefixes.resize(row_end, sum);
        }
        *self.places[tile].insert(place)
    }

    #[inline]
    fn totals_of(&mut self, tile: usize) -> &[i64; ROWS] {
        if self.totals[tile].is_none() {
            self.totals[tile] = Some(self.add_up(tile));
        }
        self.totals[tile].as_ref().expect("they were just made")
    }

    #[cold]
    fn add_up(&self, tile: usize) -> Box<[i64; ROWS]> {
        let mut totals = Box::new([0; ROWS]);
        if let Some(place) = self.places[tile] {
            let rows = self.rows_of(tile, 0).count();
            (0..rows).for_each(|row| totals[row] = self.prefixes[place + row * self.stride + COLS]);
        } else {
            for (total, (_, wholes)) in totals.iter_mut().zip(self.rows_of(tile, COLS)) {
                *total = wholes.into_iter().map(counted).fold(0, i64::wrapping_add);
            }
        }
        totals
    }

    /// For each row of a tile's first columns: how many lie before the grid, and the numbers of those on it.
    fn rows_of(
        &self,
        tile: usize,
        width: usize,
    ) -> impl Iterator<Item = (usize, Vec<i64>)> + use<'a> {
        let Self { terrain, scale, across, .. } = *self;
        let (rows, cols) = terrain.grid.size();
        let (top, left) = (tile / across * ROWS, tile % across * COLS);
        let [start, end] = [left, left + width].map(|col| col.saturating_sub(WIDTH).min(cols));
        let numbers = move |row: usize| scale.wholes(&terrain, Run { row, start, end });
        (top..rows.min(top + ROWS)).map(move |row| (WIDTH.saturating_sub(left), numbers(row)))
    }
}

/// No disc that covers a missing cell is chosen, so it may count as anything.
#[inline]
fn counted(whole: i64) -> i64 {
    if whole == MISSING { 0 } else { whole }
}

#[inline(always)]
fn add_lanes(sums: &mut [i64; LANES], prefixes: &[i64], ends: &[(usize, usize)]) {
    let window = |place: usize| prefixes[place..].first_chunk::<LANES>().expect("tiles overlap");
    let mut lanes = *sums;
    for &(start, end) in ends {
        let (before, after) = (window(start), window(end));
        for lane in 0..LANES {
            lanes[lane] = lanes[lane].wrapping_add(after[lane].wrapping_sub(before[lane]));
        }
    }
    *sums = lanes;
}
