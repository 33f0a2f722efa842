//! Where a map's cells lie on the globe, and which lie beyond its edge.

use std::f64::consts::{PI, TAU};

use super::Map;
use super::globe::{Globe, Parallels, Point, WGS_84, turned_near};
use crate::grid::{Cell, Dimensions};
use crate::piece::{Region, Run};

/// The mean radius of the Earth, in metres.
pub(crate) const EARTH_RADIUS: f64 = 6_371_008.8;

/// Files give the size of a cell with few digits, so angles within this share of a cell are equal.
pub(crate) const SAME_ANGLE: f64 = 0.01;

/// A row on a pole may be stated to lie so many degrees beyond it, as 32-bit floats make it.
const PAST_THE_POLE: f64 = 1e-5;

/// So many cells of a row are tried for one that is on the world.
const PROBES: usize = 64;

/// The centres of a row of cells. Angles are in radians.
#[derive(Clone, Copy)]
pub(crate) struct Parallel {
    pub latitude: f64,
    /// The longitude from one to the next.
    pub step: f64,
}

impl Map {
    /// Whether its rows or its columns are parallels, so that a disc on it is measured on the sphere itself.
    pub fn is_round(&self) -> bool {
        self.has_parallel_rows() || self.has_parallel_columns()
    }

    pub(crate) fn has_parallel_rows(&self) -> bool {
        self.has_straight_parallels() && self.col_step[1] == 0.0 && self.row_step[0] == 0.0
    }

    pub(crate) fn has_parallel_columns(&self) -> bool {
        self.has_straight_parallels() && self.has_x_down_the_rows()
    }

    fn has_straight_parallels(&self) -> bool {
        self.ground().is_some_and(|globe| globe.parallels != Parallels::Curved)
    }

    /// The globe to measure on, unless the map is taken as it is.
    pub(super) fn ground(&self) -> Option<&Globe> {
        self.projection.globe().filter(|_| !self.projection.is_flat)
    }

    /// The longitude and the latitude of a cell's centre on WGS 84, where the projection and its datum are known.
    pub fn centre_lonlat(&self, cell: Cell) -> Option<(f64, f64)> {
        self.lonlat_of(self.centre(cell))
    }

    /// The same for any x and y. The longitude is from -180 to 180.
    pub fn lonlat_of(&self, point: (f64, f64)) -> Option<(f64, f64)> {
        let globe = self.projection.globe()?;
        let (longitude, latitude) = globe.shifted(globe.lonlat(point)?, &WGS_84)?;
        Some((
            if longitude.abs() > 180.0 { turned_near(longitude, 0.0) } else { longitude },
            latitude,
        ))
    }

    /// On the map's own datum: what lies so many rows and columns from the first corner.
    pub(super) fn lonlat_at(&self, row: f64, col: f64) -> Option<Point> {
        self.projection.globe()?.lonlat(self.point_at(row, col))
    }

    /// Where rows are parallels: the one so many rows from the first corner. `None` beyond a pole,
    /// and on one that is drawn as a point.
    pub(crate) fn parallel(&self, row: f64) -> Option<Parallel> {
        let globe = self.ground()?;
        let (meridian, equator) = globe.origin();
        let y = self.point_at(row, 0.0).1;
        let (_, latitude) = globe.lonlat((meridian, y))?;
        // All rows of a cylinder get the very same step.
        let y = if globe.parallels == Parallels::Even { equator } else { y };
        let degrees_over =
            |x: f64| Some(globe.lonlat((meridian + x, y))?.0 - globe.lonlat((meridian, y))?.0);
        // The first try has few digits, and says how far to go for a quarter turn.
        let quarter = 90.0 / degrees_over(1.0)?;
        let step = (degrees_over(quarter)? / quarter * self.col_step[0]).abs().to_radians();
        let parallel = Parallel { latitude: latitude.clamp(-90.0, 90.0).to_radians(), step };
        (latitude.abs() <= 90.0 + PAST_THE_POLE && step.is_normal()).then_some(parallel)
    }

    /// Where rows are parallels that end at the edge of the world: the column whose centres would lie on
    /// the central meridian.
    pub(crate) fn meridian_col(&self) -> Option<f64> {
        let globe = self.ground().filter(|globe| globe.parallels == Parallels::Tapering)?;
        Some(self.col_and_row(globe.origin()).0 - 0.5)
    }

    /// Where rows are parallels: for each, the columns in one turn of the globe. It is empty unless
    /// the two ends of some row come within a `gap` of so many columns of each other.
    pub(crate) fn laps(&self, (rows, cols): Dimensions, gap: usize) -> Vec<usize> {
        let meridian = self.meridian_col();
        let mut comes_round = false;
        let mut lap_of = |row: usize| {
            let Some(parallel) = self.parallel(row as f64 + 0.5) else { return 0 };
            let lap = TAU / parallel.step;
            let width = match meridian {
                Some(col) => (col + lap / 2.0).min(cols as f64) - (col - lap / 2.0).max(0.0),
                None => cols as f64,
            };
            comes_round |= width + gap as f64 > lap;
            (lap + SAME_ANGLE) as usize
        };
        let laps = (0..rows).map(&mut lap_of).collect();
        if comes_round { laps } else { Vec::new() }
    }

    /// The cells that lie nowhere on the globe, as those in the corners of Mollweide's map.
    ///
    /// The world is convex, so each row has one run on it at most.
    pub(crate) fn beyond_the_edge(&self, (rows, cols): Dimensions) -> Region {
        if self.has_parallel_columns() {
            return self.transposed().beyond_the_edge((cols, rows)).transposed();
        }
        let has_its_corners = || {
            let mut ends = [0, rows - 1].into_iter().map(|row| self.test_for_the_world(row));
            ends.all(|is_on| is_on(0) && is_on(cols - 1))
        };
        let Some(globe) = self.ground().filter(|_| !has_its_corners()) else {
            return Region::new((rows, cols), []);
        };
        let middle = (self.col_and_row(globe.origin()).0 as usize).min(cols - 1);
        let on_the_world = |row: usize| {
            let is_on = self.test_for_the_world(row);
            let mut probes = [middle].into_iter().chain((0..cols).step_by(cols.div_ceil(PROBES)));
            let inside = probes.find(|&col| is_on(col))?;
            let start = first_where(0, inside, &is_on);
            Some(Run { row, start, end: first_where(inside, cols, |col| !is_on(col)) })
        };
        Region::new((rows, cols), (0..rows).filter_map(on_the_world)).complement()
    }

    /// Tells whether a column of this row lies on the globe.
    fn test_for_the_world(&self, row: usize) -> impl Fn(usize) -> bool {
        let row = row as f64 + 0.5;
        // Discs go by a row's step, which may round the other way for a cell on the very edge.
        let turn = match self.meridian_col().filter(|_| self.has_parallel_rows()) {
            Some(meridian) => self.parallel(row).map(|parallel| {
                let half = PI / parallel.step;
                meridian - half..=meridian + half
            }),
            None => Some(f64::NEG_INFINITY..=f64::INFINITY),
        };
        move |col| {
            turn.as_ref().is_some_and(|turn| turn.contains(&(col as f64)))
                && self.lonlat_at(row, col as f64 + 0.5).is_some()
        }
    }

    /// Whether the coordinates of so many rows and columns could be longitudes and latitudes.
    pub(crate) fn could_be_degrees(&self, (rows, cols): Dimensions) -> bool {
        // The centres of the outer cells, since the cells themselves may reach past a pole.
        let corners = [(0, 0), (rows - 1, cols - 1)].map(|cell| self.centre(cell));
        corners.iter().all(|(x, y)| x.abs() <= 360.0 && y.abs() <= 90.0 + PAST_THE_POLE)
    }
}

/// The first number from `low` up to `high` from which on something `holds`.
fn first_where(mut low: usize, mut high: usize, holds: impl Fn(usize) -> bool) -> usize {
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}
