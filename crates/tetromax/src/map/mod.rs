//! Where a grid lies: on its map, and on the ground. Nothing is ever resampled.
//!
//! | Part | Job |
//! |---|---|
//! | [`geotiff`], [`keys`], [`methods`], [`wkt`], [`epsg`] | what files say of a [`projection`] and its [`unit`](mod@unit) |
//! | [`globe`] | x and y to longitude and latitude, and back |
//! | [`sphere`], [`ground`] | where cells lie on the globe, and how large they are there |
//! | [`shapes`], [`sameness`] | masks to cells |
//! | [`polygon`] | cells to polygons |

mod epsg;
mod geotiff;
mod globe;
mod ground;
mod keys;
mod methods;
mod polygon;
mod projection;
mod sameness;
mod shapes;
mod sphere;
mod unit;
mod wkt;

pub(crate) use geotiff::GeoTags;
pub(crate) use ground::{Areas, HECTARE, Measured, Patch, Quantity};
pub use polygon::{Polygon, polygons};
use projection::is_same_unit;
pub(crate) use projection::{Footing, Projection};
pub(crate) use shapes::{Coordinates, Feature, Shapes, Sheet, Taken, Taking};
pub(crate) use sphere::{EARTH_RADIUS, SAME_ANGLE};
use tiff_core::TagValue;
pub(crate) use unit::FOOT;
pub use unit::Unit;

use crate::grid::Cell;
use crate::message::{Error, Result};
use crate::number::{Tally, Value};

/// Where a grid lies on a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// x and y of the outer corner of the first cell.
    origin: [f64; 2],
    /// How x and y change from a column to the next, and from a row to the next.
    col_step: [f64; 2],
    row_step: [f64; 2],
    projection: Projection,
    /// The GeoTIFF tags that all this was read from, which another image can take over.
    tags: Vec<(u16, TagValue)>,
}

impl Map {
    pub(crate) fn new(
        origin: [f64; 2],
        col_step: [f64; 2],
        row_step: [f64; 2],
        unit: Unit,
    ) -> Self {
        let mut projection = Projection::default();
        projection.set_unit(unit);
        Self { origin, col_step, row_step, projection, tags: Vec::new() }
    }

    /// A map from its [`transform`](Self::transform) and its projection, as [`crs`](Self::crs) gives one.
    /// A `unit` overrules the projection's.
    ///
    /// # Errors
    /// If the cells have no area, or the text is no projection.
    pub fn from_transform(
        transform: [f64; 6],
        crs: Option<&str>,
        unit: Option<Unit>,
    ) -> Result<Self> {
        let [x, x_across, x_down, y, y_across, y_down] = transform;
        let mut map = Self::new([x, y], [x_across, y_across], [x_down, y_down], Unit::Unstated);
        if !(map.cell_area().is_normal() && x.is_finite() && y.is_finite()) {
            return Err(Error::query("the transform must be finite, and give the cells an area"));
        }
        if let Some(crs) = crs {
            map.set_projection(Projection::named(crs)?);
        }
        if let Some(unit) = unit {
            map.set_unit(unit);
        }
        Ok(map)
    }

    /// The same map, if its transform was in the `unit` that a NetCDF file names, such as `km` or
    /// `degrees_east`. It is converted to the projection's own, if there is one.
    ///
    /// # Errors
    /// If the unit is not known, or is an angle where the projection has lengths, or the reverse.
    pub fn with_coordinates_in(mut self, unit: &str) -> Result<Self> {
        let refusal = || {
            Error::query(format!("the coordinates are in {unit:?}, which is no unit of this map"))
        };
        match (Unit::of_coordinates(unit).ok_or_else(refusal)?, self.unit()) {
            (stated, _) if !self.states_projection() => self.set_unit(stated),
            (stated, own) if is_same_unit(stated, own) || own == Unit::Unstated => {}
            (Unit::Length(stated), Unit::Length(own)) => {
                for pair in [&mut self.origin, &mut self.col_step, &mut self.row_step] {
                    *pair = pair.map(|length| length * stated / own);
                }
            }
            _ => return Err(refusal()),
        }
        Ok(self)
    }

    pub(crate) fn set_projection(&mut self, projection: Projection) {
        (self.projection, self.tags) = (projection, Vec::new());
    }

    /// Overrules what the file says. A unit of length makes any map flat.
    pub(crate) fn set_unit(&mut self, unit: Unit) {
        self.projection.set_unit(unit);
    }

    pub(crate) fn footing(&self) -> &Footing {
        &self.projection.footing
    }

    pub(crate) fn has_x_down_the_rows(&self) -> bool {
        self.col_step[0] == 0.0 && self.row_step[1] == 0.0
    }

    /// The map of the same cells with rows and columns exchanged.
    pub(crate) fn transposed(&self) -> Self {
        let Self { origin, col_step, row_step, .. } = *self;
        let projection = self.projection.clone();
        Self { origin, col_step: row_step, row_step: col_step, projection, tags: Vec::new() }
    }

    /// The height and the width of a cell, in the map's unit.
    pub fn cell_sides(&self) -> (f64, f64) {
        let length = |[x, y]: [f64; 2]| (x * x + y * y).sqrt();
        (length(self.row_step), length(self.col_step))
    }

    /// The area of a cell, in the square of the map's unit.
    pub fn cell_area(&self) -> f64 {
        self.determinant().abs()
    }

    /// What the coordinates are measured in.
    pub fn unit(&self) -> Unit {
        self.projection.unit
    }

    /// The EPSG code of the projection, if it has one.
    pub fn epsg(&self) -> Option<u16> {
        self.projection.epsg
    }

    /// The projection as GIS software takes it: `EPSG:32652`, or else its well-known text or its
    /// definition for PROJ.
    pub fn crs(&self) -> Option<String> {
        self.projection.crs()
    }

    /// What the file calls its projection. It is the user's text, and may hold any character.
    pub fn projection_name(&self) -> Option<&str> {
        self.projection.name.as_deref()
    }

    /// The affine transform `t`, in GDAL's order. A corner of cells lies at
    /// x = `t[0] + col * t[1] + row * t[2]` and y = `t[3] + col * t[4] + row * t[5]`.
    pub fn transform(&self) -> [f64; 6] {
        let Self { origin, col_step, row_step, .. } = self;
        [origin[0], col_step[0], row_step[0], origin[1], col_step[1], row_step[1]]
    }

    /// x and y of the corner that a cell shares with the row and the column before it.
    pub fn corner(&self, (row, col): Cell) -> (f64, f64) {
        self.point_at(row as f64, col as f64)
    }

    /// x and y of what lies so many rows and columns from the first corner.
    pub fn point_at(&self, row: f64, col: f64) -> (f64, f64) {
        let along =
            |axis: usize| self.origin[axis] + col * self.col_step[axis] + row * self.row_step[axis];
        (along(0), along(1))
    }

    /// How many columns and rows a point lies from the first corner.
    pub(crate) fn col_and_row(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let Self { origin, col_step: across, row_step: down, .. } = self;
        let (x, y) = (x - origin[0], y - origin[1]);
        let determinant = across[0] * down[1] - across[1] * down[0];
        ((x * down[1] - y * down[0]) / determinant, (y * across[0] - x * across[1]) / determinant)
    }

    /// x and y of a cell's centre, without binary noise in their last digits.
    pub fn centre(&self, (row, col): Cell) -> (f64, f64) {
        let along = |axis: usize| {
            let across = (col as f64 + 0.5) * self.col_step[axis];
            let down = (row as f64 + 0.5) * self.row_step[axis];
            Tally::from_iter([self.origin[axis], across, down].map(Value::from)).total().to_f64()
        };
        (along(0), along(1))
    }

    /// The cosines of the angles from this map's rows and columns to those of `other`: down to down, down
    /// to across, across to down, and across to across.
    pub(crate) fn alignment(&self, other: &Self) -> [f64; 4] {
        let cosine = |a: [f64; 2], b: [f64; 2]| {
            (a[0] * b[0] + a[1] * b[1]) / (libm::hypot(a[0], a[1]) * libm::hypot(b[0], b[1]))
        };
        let (ours, theirs) = ([self.row_step, self.col_step], [other.row_step, other.col_step]);
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(our, their)| cosine(ours[our], theirs[their]))
    }

    /// Negative where the map mirrors columns and rows, as one with north up does.
    fn determinant(&self) -> f64 {
        self.col_step[0] * self.row_step[1] - self.col_step[1] * self.row_step[0]
    }
}
