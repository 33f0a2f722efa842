//! A rectangle of anchors and the cells around them, copied into lanes and padded with missing cells.

use std::ops::Range;

use fearless_simd::Level;

use super::lane::Lane;
use super::pattern::{Offset, Pattern};
use crate::grid::{Band, Cell, Stored, with_numbers};
use crate::machine::memory;
use crate::message::Result;

/// Kernels work in whole groups of vectors, so they may read and write this far past a row's end.
pub(super) const SLACK: usize = 160;

/// Rows of up to so many lanes are packed tight, and scanned several at a time as one long row.
/// Alone, each would fill only a part of a group of vectors.
const NARROW: usize = 64;

/// The lanes in such a long row.
const JOINED: usize = 8 * NARROW;

/// Where a tile lies: its anchors, in rows and columns of the whole grid.
#[derive(PartialEq, Eq)]
pub(super) struct Area {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Tile<'a, T> {
    pub lanes: &'a [T],
    /// The cells as they are, where `lanes` holds them rounded up.
    pub exact: Option<&'a [T]>,
    /// Whether any placement will do, and not only the best.
    pub is_sample: bool,
    pub stride: usize,
    /// The rows and columns of anchors.
    pub rows: usize,
    pub cols: usize,
    /// The rows and columns of the grid that the lanes hold, from the first anchor on.
    filled: (usize, usize),
    origin: Cell,
    left: usize,
}

/// The bytes of a cache line. A vector that straddles two costs twice as much to load or store.
const LINE: usize = 64;

/// Rounds a count of lanes up to whole cache lines.
pub(super) fn full_lines<T>(lanes: usize) -> usize {
    lanes.next_multiple_of(LINE / size_of::<T>())
}

/// Memory that serves as lanes of any type, from the start of a cache line.
#[derive(Default)]
pub(super) struct Buffer(Vec<u64>);

impl Buffer {
    pub fn lanes<T: Lane>(&mut self, len: usize) -> Result<&mut [T]> {
        let words = (len * size_of::<T>() + LINE).div_ceil(size_of::<u64>());
        if self.0.len() < words {
            self.0 = memory::filled(0, words)?;
        }
        let start = self.0.as_ptr().addr().wrapping_neg() % LINE / size_of::<u64>();
        Ok(&mut bytemuck::cast_slice_mut(&mut self.0[start..])[..len])
    }
}

impl<'a, T: Lane> Tile<'a, T> {
    /// Copies `area` out of `band`. Gives `None` if a value is too large for these lanes.
    pub fn fill(
        buffer: &'a mut Buffer,
        band: &Band<'_>,
        area: &Area,
        pattern: &Pattern,
        negate: bool,
        level: Level,
    ) -> Result<Option<Self>> {
        let (mut left, mut stride) = (pattern.left, pattern.left + area.cols.len() + pattern.right);
        if stride > NARROW {
            left = full_lines::<T>(left);
            stride = full_lines::<T>(left + area.cols.len() + pattern.right);
        }
        let rows = area.rows.start..area.rows.end + pattern.below;
        let cols = area.cols.start.saturating_sub(pattern.left)
            ..band.cols().min(area.cols.end + pattern.right);
        let margin = left - (area.cols.start - cols.start);
        let limit = T::limit(pattern.most_size);
        let lanes = buffer.lanes::<T>(rows.len() * stride + SLACK)?;

        let mut filled = 0;
        for (top, part) in band.numbered_parts() {
            let wanted = rows.start.max(top)..rows.end.min(top + part.rows());
            if wanted.is_empty() {
                continue;
            }
            let first = (wanted.start - top) * part.cols() + cols.start;
            let copy = RowCopy {
                first,
                source_stride: part.cols(),
                len: cols.len(),
                margin,
                stride,
                limit,
            };
            let target = &mut lanes[filled * stride..][..wanted.len() * stride];
            let missing = part.cells().missing.as_deref();
            if !with_numbers!(&part.cells().numbers, numbers => copy.run(level, numbers, missing, target))
            {
                return Ok(None);
            }
            filled += wanted.len();
        }
        lanes[filled * stride..].fill(T::MISSING);
        if negate {
            for lane in lanes.iter_mut() {
                *lane = if *lane == T::MISSING { *lane } else { -*lane };
            }
        }
        let origin = (area.rows.start, area.cols.start);
        Ok(Some(Self {
            lanes,
            exact: None,
            is_sample: false,
            stride,
            rows: area.rows.len(),
            cols: area.cols.len(),
            filled: (filled, cols.end - area.cols.start),
            origin,
            left,
        }))
    }

    /// The tile with each decimal raised by `share` of its size.
    pub fn rounded_up(&self, buffer: &'a mut Buffer, share: f64) -> Result<Self> {
        let lanes = buffer.lanes::<T>(self.lanes.len())?;
        for (raised, lane) in lanes.iter_mut().zip(self.lanes) {
            *raised = T::from_element(lane.to_f64() + share * lane.to_f64().abs());
        }
        Ok(Self { lanes, exact: Some(self.lanes), ..*self })
    }

    /// The index in `lanes` of the cell at `offset` from an anchor of the tile.
    #[inline(always)]
    pub fn index(&self, (row, col): Cell, (down, right): Offset) -> usize {
        (row + down) * self.stride + (self.left + col).wrapping_add_signed(right)
    }

    /// The anchors that have the grid at `offset` from them, if there are any.
    pub fn where_fits(&self, (down, right): Offset) -> Option<Self> {
        let rows = self.rows.min(self.filled.0.checked_sub(down)?);
        let cols = self.cols.min(self.filled.1.checked_add_signed(-right)?);
        (rows > 0 && cols > 0).then_some(Self { rows, cols, ..*self })
    }

    /// How many rows of anchors to scan at a time.
    pub fn joined_rows(&self) -> usize {
        if self.stride <= NARROW { JOINED / self.stride } else { 1 }
    }

    /// The tile in which each row runs on through `rows` rows, and the margins between them.
    pub fn joining(&self, rows: usize) -> Self {
        Self { cols: (rows - 1) * self.stride + self.cols, ..*self }
    }

    /// About `count` of the anchors, from the first on.
    pub fn sample(&self, count: usize) -> Self {
        let rows = (count / self.cols).clamp(1, self.rows);
        Self { rows, cols: count.clamp(1, self.cols), is_sample: true, ..*self }
    }

    /// Where an anchor of the tile is in the whole grid.
    pub fn on_grid(&self, (row, col): Cell) -> Cell {
        (self.origin.0 + row, self.origin.1 + col)
    }
}

/// Copies `len` cells of each row, from cell `first` on, to `margin` lanes into each row of a tile.
struct RowCopy {
    first: usize,
    source_stride: usize,
    len: usize,
    margin: usize,
    stride: usize,
    limit: i64,
}

impl RowCopy {
    /// Gives `false` if a value is too large for the lanes.
    fn run<E: Stored, T: Lane>(
        &self,
        #[allow(unused_variables, reason = "only x86 has levels to choose from")] level: Level,
        numbers: &[E],
        missing: Option<&[bool]>,
        target: &mut [T],
    ) -> bool {
        if const { E::DECIMAL && !T::DECIMAL } {
            return false;
        }
        // Copying waits for memory, so one wide level will do. The other pairs of types are rare, or
        // meet pieces so large that copying does not count.
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if const { E::DECIMAL == T::DECIMAL && size_of::<T>() <= 2 * size_of::<E>() }
            && let Some(avx2) = level.as_avx2()
        {
            return fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || self.rows(numbers, missing, target),
            );
        }
        self.rows(numbers, missing, target)
    }

    /// Plain loops without early exits, which the compiler turns into vector code.
    #[inline(always)]
    fn rows<E: Stored, T: Lane>(
        &self,
        numbers: &[E],
        missing: Option<&[bool]>,
        target: &mut [T],
    ) -> bool {
        let (least, most) = E::allowed(self.limit);
        for (row, target) in target.chunks_exact_mut(self.stride).enumerate() {
            let source = self.first + row * self.source_stride;
            target[..self.margin].fill(T::MISSING);
            target[self.margin + self.len..].fill(T::MISSING);
            let pairs = target[self.margin..][..self.len].iter_mut().zip(&numbers[source..]);
            let mut too_large = false;
            if let Some(missing) = missing {
                for ((lane, &number), &missing) in pairs.zip(&missing[source..]) {
                    too_large |= !missing & ((number < least) | (number > most));
                    *lane = if missing { T::MISSING } else { T::from_element(number) };
                }
            } else {
                // Tracking the extremes is the faster test, but only integers get vector code for it.
                let (mut low, mut high) = (least, most);
                for (lane, &number) in pairs {
                    if E::DECIMAL {
                        too_large |= (number < least) | (number > most);
                    } else {
                        low = if number < low { number } else { low };
                        high = if number > high { number } else { high };
                    }
                    *lane = T::from_element(number);
                }
                too_large |= (low < least) | (high > most);
            }
            if too_large {
                return false;
            }
        }
        true
    }
}
