//! How large a map's cells are on the ground, and how far one size is from holding for them all.

use super::globe::Point;
use super::sphere::EARTH_RADIUS;
use super::{Footing, Map, Unit};
use crate::piece::{Run, Window};

pub(crate) const HECTARE: f64 = 10_000.0;

/// A map's own metres serve if they are within this share of the ground's. Those of UTM and of national
/// grids are, and their users expect 500 ha to be 500 cells of 100 m.
const OWN_ERROR: f64 = 0.02;

/// Cells change slowly, so this many along each side of a window find the worst.
const SAMPLES: usize = 33;

/// Between cells that are up to so many metres apart, areas are interpolated to about 6 digits.
const INTERPOLATED: f64 = 10_000.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quantity {
    Length,
    Area,
}

/// In metres and square metres.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub height: f64,
    pub width: f64,
    pub area: f64,
    /// The cosine of the angle between its sides.
    shear: f64,
}

/// One size for all cells of a window.
pub(crate) struct Measured {
    pub patch: Patch,
    /// The share by which it is wrong at most, unless the map's own metres serve.
    pub error: Option<f64>,
    /// The longitude and the latitude of the cell that has this size, if they are known.
    pub middle: Option<Point>,
}

impl Patch {
    /// The share by which taking this cell for an upright `model` is wrong: in its area, or in a length
    /// in the worst direction.
    fn error(self, model: Self, quantity: Quantity) -> f64 {
        if quantity == Quantity::Area {
            return (self.area / model.area - 1.0).abs();
        }
        // The most and the least that a length is stretched are the singular values of the two sides.
        let (down, across) = (self.height / model.height, self.width / model.width);
        let mean = (down * down + across * across) / 2.0;
        let spread = libm::hypot((down * down - across * across) / 2.0, down * across * self.shear);
        ((mean + spread).sqrt() - 1.0).max(1.0 - (mean - spread).max(0.0).sqrt())
    }
}

impl Map {
    /// The area of some cells on the ground, if the map states its unit.
    pub fn hectares<R: Into<Run> + Copy>(&self, cells: &[R]) -> Option<f64> {
        let runs = cells.iter().map(|&cells| cells.into());
        Some(self.areas(Window::around(runs.clone())?)?.hectares(runs))
    }

    /// A unit that is not stated counts as a metre.
    pub(crate) fn measure(&self, window: Window, quantity: Quantity) -> Measured {
        let own = self.own_patch();
        let samples = self.samples(window);
        let worst = |model: Patch| {
            samples.iter().map(|(_, patch)| patch.error(model, quantity)).fold(0.0, f64::max)
        };
        if self.unit() != Unit::Degrees && !samples.is_empty() && worst(own) <= OWN_ERROR {
            return Measured { patch: own, error: None, middle: None };
        }

        let halfway = |first: usize, len: usize| first as f64 + (len - 1) as f64 / 2.0;
        let middle = (halfway(window.corner.0, window.rows), halfway(window.corner.1, window.cols));
        let (patch, error) = match self.patch_at(middle) {
            Some(patch) => (patch, worst(patch)),
            None => (own, f64::INFINITY),
        };
        let mut cells = [middle].into_iter().chain(samples.iter().map(|&(cell, _)| cell));
        let middle = cells.find_map(|(row, col)| self.lonlat_at(row + 0.5, col + 0.5));
        Measured { patch, error: Some(error), middle }
    }

    /// How many metres a window reaches from a longitude and a latitude.
    pub(crate) fn farthest(&self, window: Window, from: Point) -> f64 {
        let samples = self.samples(window).into_iter();
        let places = samples.filter_map(|((row, col), _)| self.lonlat_at(row + 0.5, col + 0.5));
        let cosines = places.map(|place| dot(on_sphere(from), on_sphere(place)));
        EARTH_RADIUS * libm::acos(cosines.fold(1.0, f64::min).max(-1.0))
    }

    /// Cells that are spread evenly over a window, and lie on the world.
    fn samples(&self, window: Window) -> Vec<(Point, Patch)> {
        let along = |first: usize, len: usize| {
            let steps = (len - 1).clamp(1, SAMPLES - 1);
            (0..=steps).map(move |step| first as f64 + ((len - 1) * step / steps) as f64)
        };
        let rows = along(window.corner.0, window.rows);
        let cells =
            rows.flat_map(|row| along(window.corner.1, window.cols).map(move |col| (row, col)));
        cells.filter_map(|cell| Some((cell, self.patch_at(cell)?))).collect()
    }

    /// How the areas of a window's cells are found, if the map states its unit.
    pub(crate) fn areas(&self, window: Window) -> Option<Areas> {
        let is_measurable = match (self.unit(), &self.projection.footing) {
            (Unit::Degrees, Footing::Known(_)) => {
                self.could_be_degrees((window.row_range().end, window.col_range().end))
            }
            (Unit::Degrees, _) => false,
            (unit, _) => unit != Unit::Unstated,
        };
        is_measurable.then(|| match self.measure(window, Quantity::Area) {
            Measured { patch, error: None, .. } => Areas::Equal(patch.area),
            Measured { patch, .. } => {
                let stride = (INTERPOLATED / patch.width).max(1.0) as usize;
                Areas::Each { map: self.clone().into(), stride }
            }
        })
    }

    fn own_patch(&self) -> Patch {
        let (metres, (height, width)) = (self.unit().metres().unwrap_or(1.0), self.cell_sides());
        let [_, shear, ..] = self.alignment(self);
        let area = self.cell_area() * metres * metres;
        Patch { height: height * metres, width: width * metres, area, shear }
    }

    /// The cell in a row and a column, which may be fractions. `None` at the edge of the world.
    fn patch_at(&self, (row, col): Point) -> Option<Patch> {
        if self.ground().is_none() {
            return Some(self.own_patch());
        }
        let at = |down: f64, across: f64| self.lonlat_at(row + down, col + across).map(on_sphere);
        let chord = |from: [f64; 3], to: [f64; 3]| [0, 1, 2].map(|axis| to[axis] - from[axis]);
        let down = chord(at(0.0, 0.5)?, at(1.0, 0.5)?);
        let across = chord(at(0.5, 0.0)?, at(0.5, 1.0)?);
        let lengths = [down, across].map(|side| dot(side, side).sqrt());
        let [height, width] = lengths.map(|chord| 2.0 * EARTH_RADIUS * libm::asin(chord / 2.0));
        let shear = dot(down, across) / (lengths[0] * lengths[1]).max(f64::MIN_POSITIVE);
        let area =
            self.zone_area((row, col)).unwrap_or(height * width * (1.0 - shear * shear).sqrt());
        Some(Patch { height, width, area, shear })
    }

    /// The exact area of a cell that lies between two parallels.
    fn zone_area(&self, (row, col): Point) -> Option<f64> {
        if self.has_parallel_columns() {
            return self.transposed().zone_area((col, row));
        }
        if !self.has_parallel_rows() {
            return None;
        }
        let step = self.parallel(row + 0.5)?.step;
        let globe = self.ground()?;
        let (meridian, equator) = globe.origin();
        let sine = |row: f64| {
            let (_, y) = self.point_at(row, 0.0);
            match globe.lonlat((meridian, y)) {
                Some((_, latitude)) => libm::sin(latitude.clamp(-90.0, 90.0).to_radians()),
                // The row reaches past a pole.
                None => (y - equator).signum(),
            }
        };
        Some(EARTH_RADIUS.powi(2) * step * (sine(row) - sine(row + 1.0)).abs())
    }
}

/// On the sphere of radius 1.
fn on_sphere((longitude, latitude): Point) -> [f64; 3] {
    let (sin, cos) = libm::sincos(longitude.to_radians());
    let (height, radius) = libm::sincos(latitude.clamp(-90.0, 90.0).to_radians());
    [radius * cos, radius * sin, height]
}

fn dot(one: [f64; 3], other: [f64; 3]) -> f64 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

/// The areas of cells, in square metres.
#[derive(Clone, Debug)]
pub(crate) enum Areas {
    Equal(f64),
    /// Each has its own, which is computed for every so many columns and interpolated between.
    Each {
        map: Box<Map>,
        stride: usize,
    },
}

impl Areas {
    pub fn of(&self, run: Run) -> Vec<f64> {
        let (map, stride) = match self {
            Self::Equal(area) => return vec![*area; run.len()],
            Self::Each { map, stride } => (map, *stride),
        };
        let at = |col: usize| {
            let cell = (run.row as f64, col as f64);
            map.zone_area(cell).or_else(|| Some(map.patch_at(cell)?.area))
        };
        if map.has_parallel_rows() {
            return vec![at(run.start).unwrap_or(0.0); run.len()];
        }
        let mut areas = Vec::with_capacity(run.len());
        for start in (run.start..run.end).step_by(stride) {
            let len = stride.min(run.end - start);
            match at(start).zip(at(start + len)) {
                Some((first, next)) => {
                    areas.extend(
                        (0..len).map(|col| first + (next - first) * col as f64 / len as f64),
                    );
                }
                None => areas.extend((start..start + len).map(|col| at(col).unwrap_or(0.0))),
            }
        }
        areas
    }

    pub fn hectares(&self, runs: impl Iterator<Item = Run>) -> f64 {
        let area = match self {
            Self::Equal(area) => runs.map(Run::len).sum::<usize>() as f64 * area,
            Self::Each { .. } => runs.map(|run| self.of(run).iter().sum::<f64>()).sum(),
        };
        area / HECTARE
    }
}
