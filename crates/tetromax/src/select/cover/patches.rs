//! The cells of a grid as sites, too many to write out. They are numbered patch by patch.
//!
//! All that any disc of a patch covers limits the weight of each, and the discs of one row are added up
//! side by side.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};

use super::sites::{Id, Prefixes, Sites};
use crate::disc::{Disc, Stencil, Takers};
use crate::engine::{Job, Scale, Values};
use crate::grid::Cell;
use crate::machine::memory;
use crate::message::{Error, Result};
use crate::piece::{Region, Run, Span, Window};

/// The side of a patch: so many sums side by side fill four vector registers of AVX2.
const SIDE: usize = 16;
const PATCH: usize = SIDE * SIDE;

const MAX_CELLS: usize = 200_000_000;
const BYTES_A_CELL: usize = 40;

pub(super) struct Patches<'a> {
    pub disc: &'a Disc,
    /// The part of the grid that has all sites, and all values above 0.
    window: Window,
    /// Row after row, each with `SIDE` zeros at either end.
    values: Vec<i64>,
    /// The whole numbers are all multiples of this. Values count those, so no total lies between two.
    grain: i64,
    /// The value of one grain. It is as large as sums allow, so that multipliers can be fractions of one.
    pub unit: i64,
    /// For the discs of each row, and for all of a band of patches together.
    row_stencils: Vec<OnceLock<Stencil>>,
    band_stencils: Vec<OnceLock<Stencil>>,
    level: Level,
}

impl<'a> Patches<'a> {
    pub fn new(
        disc: &'a Disc,
        window: Window,
        demand: &dyn Values,
        scale: &Scale,
        job: Job<'_>,
    ) -> Result<Self> {
        let padded = window.rows.next_multiple_of(SIDE) * (window.cols + 2 * SIDE);
        if window.rows * window.cols > MAX_CELLS || padded > Id::MAX as usize {
            return Err(Error::limit(format!("a cover has the limit of {MAX_CELLS} cells"))
                .hint("crop the grid, or give a mask to stay within"));
        }
        memory::expect_room(padded * BYTES_A_CELL)?;
        let mut values = Vec::with_capacity(padded);
        for run in window.runs() {
            values.extend([0; SIDE]);
            values.extend(scale.wholes(demand, run).into_iter().map(|whole| whole.max(0)));
            values.extend([0; SIDE]);
        }
        let grain = values.iter().fold(0, |grain, &value| common_divisor(value, grain)).max(1);
        let total = values.iter().map(|&value| i128::from(value)).sum::<i128>() / i128::from(grain);
        let unit = (i128::from(i64::MAX / 2) / (total + 1)).max(1) as i64;
        if grain > 1 {
            values.iter_mut().for_each(|value| *value /= grain);
        }
        values.iter_mut().for_each(|value| *value *= unit);
        let stencils = |count: usize| (0..count).map(|_| OnceLock::new()).collect();
        Ok(Self {
            disc,
            window,
            values,
            unit,
            grain,
            row_stencils: stencils(window.rows),
            band_stencils: stencils(window.rows.div_ceil(SIDE)),
            level: job.machine.level,
        })
    }

    /// The whole number of the scale for a sum of values, rounded down.
    pub fn whole(&self, sum: i128) -> i128 {
        sum / i128::from(self.unit) * i128::from(self.grain)
    }

    /// The greatest total that stands for less than a whole number above 0.
    pub fn short_of(&self, whole: i128) -> i128 {
        (whole - 1) / i128::from(self.grain) * i128::from(self.unit)
    }

    /// For a cell beyond the window, it is some number nearby.
    pub fn number(&self, (row, col): Cell) -> Id {
        let (down, across) =
            (row.saturating_sub(self.window.corner.0), col.saturating_sub(self.window.corner.1));
        let patch = down / SIDE * self.across() + across / SIDE;
        (patch * PATCH + down % SIDE * SIDE + across % SIDE) as Id
    }

    /// The sorted numbers of some centres.
    pub fn numbers(&self, centres: &Region) -> Vec<Id> {
        let (mut sites, patches) = (Vec::new(), self.window.rows.div_ceil(SIDE) * self.across());
        for first in (0..patches * PATCH).step_by(SIDE) {
            let (row, start) = self.centre(first as Id);
            for part in centres.within(Run { row, start, end: start + SIDE }) {
                sites.extend((part.start..part.end).map(|col| (first + col - start) as Id));
            }
        }
        sites
    }

    pub fn cells(&self) -> usize {
        self.window.rows * self.window.cols
    }

    fn across(&self) -> usize {
        self.window.cols.div_ceil(SIDE)
    }

    pub fn stride(&self) -> usize {
        self.window.cols + 2 * SIDE
    }

    /// Hands over the values that a stencil takes around some columns. What leaves a side ends in the padding.
    fn each_range(&self, stencil: &Stencil, cols: Range<usize>, mut take: impl FnMut(Range<u32>)) {
        let (top, left) = self.window.corner;
        let place = |row: usize, col: isize| {
            let padded = (col + SIDE as isize - left as isize).max(0) as usize;
            (row * self.stride() + padded.min(self.window.cols + SIDE)) as u32
        };
        self.disc.ground.each_span(
            stencil,
            cols.start as isize..cols.end as isize,
            |Span { row, start, end }| {
                if let Some(row) =
                    usize::try_from(row - top as isize).ok().filter(|&row| row < self.window.rows)
                {
                    take(place(row, start)..place(row, end));
                }
            },
        );
    }

    /// A limit on the weights in the patch of a site.
    pub fn limit(&self, site: Id, weights: &Prefixes) -> i64 {
        let (Disc { ground, radius }, (top, left)) =
            (self.disc, self.centre(site - site % PATCH as Id));
        let stencil = self.band_stencils[(top - self.window.corner.0) / SIDE].get_or_init(|| {
            let on_globe = ground.centres().map_or(0..0, |centres| centres.signed_rows());
            let rows = on_globe.start.max(top as isize)..on_globe.end.min((top + SIDE) as isize);
            ground.stencil(rows, ground.including(*radius), Takers::Any, 1)
        });
        let mut limit = 0_i64;
        self.each_range(stencil, left..left + SIDE, |range| {
            limit = limit.saturating_add(weights.of(&range))
        });
        limit
    }

    /// The weights of some sites of one patch.
    pub fn weigh_patch(&self, sites: &[Id], weights: &Prefixes) -> Vec<i64> {
        if !self.disc.ground.has_even_steps() {
            return sites.iter().map(|&site| weights.sum(&self.ranges(site))).collect();
        }
        let mut found = Vec::with_capacity(sites.len());
        for row in sites.chunk_by(|a, b| a / SIDE as Id == b / SIDE as Id) {
            let ranges = self.padded_ranges(row[0]);
            let sums = dispatch!(self.level, _simd => side_by_side(&weights.0, &ranges));
            found.extend(row.iter().map(|&site| sums[(site - row[0]) as usize]));
        }
        found
    }

    fn padded_ranges(&self, site: Id) -> Vec<Range<u32>> {
        let (row, col) = self.centre(site);
        let stencil = self.row_stencils[row - self.window.corner.0]
            .get_or_init(|| self.disc.ground.row_stencil(row, self.disc.radius));
        let mut ranges = Vec::with_capacity(stencil.len());
        self.each_range(stencil, col..col + 1, |range| ranges.push(range));
        ranges
    }
}

impl Sites for Patches<'_> {
    fn values(&self) -> &[i64] {
        &self.values
    }

    fn centre(&self, site: Id) -> Cell {
        let ((top, left), patch, within) =
            (self.window.corner, site as usize / PATCH, site as usize % PATCH);
        (
            top + patch / self.across() * SIDE + within / SIDE,
            left + patch % self.across() * SIDE + within % SIDE,
        )
    }

    fn ranges(&self, site: Id) -> Cow<'_, [Range<u32>]> {
        let mut ranges = self.padded_ranges(site);
        ranges.retain(|range| !range.is_empty());
        ranges.sort_unstable_by_key(|range| range.start);
        ranges.into()
    }

    fn weigh(&self, sites: &[Id], weights: &Prefixes, floor: i64) -> Vec<i64> {
        let mut found = Vec::with_capacity(sites.len());
        for patch in sites.chunk_by(share_a_patch) {
            match self.limit(patch[0], weights) {
                limit if limit <= floor => found.resize(found.len() + patch.len(), limit),
                _ => found.extend(self.weigh_patch(patch, weights)),
            }
        }
        found
    }
}

pub(super) fn share_a_patch(one: &Id, other: &Id) -> bool {
    one / PATCH as Id == other / PATCH as Id
}

/// The sums of some ranges, and of the same moved on by 1, 2 and so on.
#[inline(always)]
fn side_by_side(prefixes: &[i64], ranges: &[Range<u32>]) -> [i64; SIDE] {
    let window = |at: u32| prefixes[at as usize..].first_chunk::<SIDE>().expect("rows are padded");
    let mut sums = [0_i64; SIDE];
    for range in ranges {
        let (before, after) = (window(range.start), window(range.end));
        for lane in 0..SIDE {
            sums[lane] = sums[lane].wrapping_add(after[lane].wrapping_sub(before[lane]));
        }
    }
    sums
}

fn common_divisor(one: i64, other: i64) -> i64 {
    match other {
        0 => one,
        1 => 1,
        _ => common_divisor(other, one % other),
    }
}
