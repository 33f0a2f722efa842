//! A grid under its masks and its fill.

use super::exact::MISSING;
use super::values::Values;
use crate::grid::{Cell, Dimensions, Grid, Numbers};
use crate::message::Result;
use crate::number::Value;
use crate::piece::{Region, Run, Window};

/// The cells that masks single out.
#[derive(Clone, Debug)]
pub(crate) struct Zones {
    /// No piece covers these.
    pub barred: Region,
    /// A disc may hang over these, and gains nothing.
    pub void: Region,
    /// A cover has these already.
    pub covered: Region,
    /// Where a disc's centre may lie, if not everywhere.
    pub centres: Option<Region>,
    /// Centres that need no value, as a clinic on a coast.
    pub sites: Region,
}

impl Zones {
    /// For the sum that shares are of, in which barred cells count.
    pub fn unbarred(&self) -> Self {
        Self { barred: Region::new(self.barred.size(), []), ..self.clone() }
    }

    /// The same change to each.
    pub fn map(&self, change: impl Fn(&Region) -> Region) -> Self {
        Self {
            barred: change(&self.barred),
            void: change(&self.void),
            covered: change(&self.covered),
            centres: self.centres.as_ref().map(&change),
            sites: change(&self.sites),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub grid: &'a Grid<'a>,
    pub zones: &'a Zones,
    /// What the user counts a missing cell as.
    pub fill: Option<Value>,
    /// Whether a piece may hang over missing cells and the grid's edge.
    pub overhang: bool,
}

impl Terrain<'_> {
    /// What a missing cell counts as, if a piece may cover one.
    pub fn filler(&self) -> Option<Value> {
        self.fill.or(self.overhang.then_some(0.into()))
    }

    /// Where a disc's centre may lie, if not everywhere, given the cells that are `missing`.
    pub fn centres(&self, missing: &Region) -> Option<Region> {
        let Zones { centres, sites, .. } = self.zones;
        if !self.overhang || self.fill.is_some() || missing.is_empty() {
            return centres.clone();
        }
        let unfit = missing.without(sites);
        Some(centres.as_ref().map_or_else(|| unfit.complement(), |own| own.without(&unfit)))
    }

    /// All of the grid's numbers, row after row, if they need no change in a window. NaN adds nothing there.
    pub fn as_stored(&self, window: Window) -> Option<&Numbers<'_>> {
        let is_masked = |run: Run| self.zones.void.meets(run) || self.zones.barred.meets(run);
        let is_filled = self.fill.is_some_and(|fill| fill.to_f64() != 0.0);
        self.grid.plain_numbers().filter(|_| !is_filled && !window.runs().any(is_masked))
    }

    fn mask<T: Copy + Default>(&self, run: Run, items: &mut [T], barred: T) {
        for (zone, item) in [(&self.zones.void, T::default()), (&self.zones.barred, barred)] {
            zone.within(run)
                .for_each(|part| items[part.start - run.start..part.end - run.start].fill(item));
        }
    }

    /// The part of the grid that pieces can lie in, if that is under half of it and so worth a copy.
    pub fn window(&self) -> Window {
        let all = Window::all(self.grid.size());
        if self.overhang || self.zones.barred.is_empty() {
            return all;
        }
        let open = Window::around(self.zones.barred.complement().runs());
        open.filter(|open| 2 * open.rows * open.cols < all.rows * all.cols).unwrap_or(all)
    }

    /// Hands over a window as a plain grid, for engines that know nothing of masks. It is filled,
    /// and its barred cells are missing.
    pub fn as_grid<T>(
        &self,
        window: Window,
        work: impl FnOnce(&Grid<'_>) -> Result<T>,
    ) -> Result<T> {
        let part = self.grid.part(window.row_range(), window.col_range());
        let void = self.zones.void.part(window);
        // A decimal to fill with decides the type of the sums, even where nothing is missing.
        let fill = self.filler().filter(|fill| fill.as_integer().is_none() || part.has_missing());
        let mut changed = fill.map(|fill| part.filled(fill)).transpose()?;
        if !void.is_empty() {
            changed = Some(void.taken_from(changed.as_ref().unwrap_or(&part))?.filled(0.into())?);
        }
        work(&self.zones.barred.part(window).taken_from(changed.as_ref().unwrap_or(&part))?)
    }
}

impl Values for Terrain<'_> {
    fn size(&self) -> Dimensions {
        self.grid.size()
    }

    fn has_decimals(&self) -> bool {
        self.grid.has_decimals() || self.fill.is_some_and(|fill| fill.as_integer().is_none())
    }

    fn value(&self, cell: Cell) -> Option<Value> {
        if self.zones.barred.contains(cell) {
            None
        } else if self.zones.void.contains(cell) {
            Some(0.into())
        } else {
            self.grid.value(cell).or(self.filler())
        }
    }

    fn floats(&self, run: Run) -> Vec<f64> {
        let mut floats = self.grid.floats(run);
        if let Some(fill) = self.filler().map(Value::to_f64) {
            floats.iter_mut().for_each(|float| *float = if float.is_nan() { fill } else { *float });
        }
        self.mask(run, &mut floats, f64::NAN);
        floats
    }

    fn integers(&self, run: Run) -> Vec<i64> {
        let mut integers = self.grid.integers(run);
        if let Some(fill) = self.filler().and_then(Value::as_integer) {
            // One beyond 63 bits stays beyond the limit for sums.
            let fill = fill.clamp((-i64::MAX).into(), i64::MAX.into()) as i64;
            integers
                .iter_mut()
                .for_each(|whole| *whole = if *whole == MISSING { fill } else { *whole });
        }
        self.mask(run, &mut integers, MISSING);
        integers
    }
}
