//! Polygons, lines and points, to the cells that they take.
//!
//! [`way`] brings their coordinates to the grid's columns and rows, and [`raster`] finds the cells.

mod path;
mod raster;
mod way;

use std::sync::Arc;

use raster::{centres_inside, entered};
use way::Way;

use super::globe::Point;
use super::{Map, Polygon, Projection};
use crate::grid::Dimensions;
use crate::message::{Result, Warning};
use crate::piece::{Run, Site, merged};

/// A polygon that reaches into a cell by less than this share of a side only lies against it, given
/// the digits that files keep. So the outline of some cells takes just those.
const TOUCHING: f64 = 0.01;

#[derive(Debug)]
pub(crate) struct Shapes {
    pub features: Vec<Feature>,
    pub coordinates: Coordinates,
}

#[derive(Debug, Default)]
pub(crate) struct Feature {
    pub polygons: Vec<Polygon>,
    pub lines: Vec<Vec<Point>>,
    pub points: Vec<Point>,
    /// A JSON object.
    pub properties: Option<Arc<str>>,
}

/// What is known of the coordinates of some shapes.
#[derive(Debug)]
pub(crate) enum Coordinates {
    /// They are the map's own.
    Own,
    /// Longitude and latitude if they could be, and else the map's own.
    Unnamed,
    /// By a `crs` member, which programs write even where nobody knew the projection.
    Named(Projection),
    /// The caller's word.
    Certain(Projection),
    /// The longitudes and latitudes of a table.
    Table,
}

/// Which cells a polygon takes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Taking {
    /// All that it reaches into.
    Reached,
    /// Those whose centres it holds, or if there is none, all that it reaches into.
    Held,
}

/// The cells to lay shapes on: those of a grid, and so many rows and columns all round it.
#[derive(Clone, Copy)]
pub(crate) struct Sheet<'a> {
    pub map: Option<&'a Map>,
    pub size: Dimensions,
    pub margin: Dimensions,
}

impl Sheet<'_> {
    pub fn size_with_margin(self) -> Dimensions {
        (self.size.0 + 2 * self.margin.0, self.size.1 + 2 * self.margin.1)
    }
}

/// What one feature takes.
pub(crate) struct Taken {
    /// The cells of its polygons and lines, counted from the corner of the margin.
    pub runs: Vec<Run>,
    /// The cells that its points lie in, counted from the corner of the grid. One that lies nowhere
    /// on the map is `None`.
    pub points: Vec<Option<Site>>,
    /// Whether the box around any of its polygons and lines meets the sheet.
    pub is_near: bool,
}

impl Shapes {
    /// Hands over what each feature takes, and gives any doubt about their coordinates. Messages call
    /// the shapes by their `name`.
    pub fn lay(
        &self,
        name: &str,
        sheet: Sheet<'_>,
        taking: Taking,
        mut take: impl FnMut(&Feature, Taken),
    ) -> Result<Option<Warning>> {
        let (way, doubt) = Way::new(self, name, sheet)?;
        let size = sheet.size_with_margin();
        for feature in &self.features {
            let (mut runs, mut is_near) = (Vec::new(), false);
            for polygon in &feature.polygons {
                let mut rings = Vec::new();
                for ring in polygon {
                    rings.extend(way.paths(ring, true)?);
                }
                is_near |= box_meets(&rings, size);
                let held = centres_inside(&rings, size);
                if taking == Taking::Reached || held.is_empty() {
                    runs.extend(entered(&rings, TOUCHING, size));
                }
                runs.extend(held);
            }
            for line in &feature.lines {
                let paths = way.paths(line, false)?;
                is_near |= box_meets(&paths, size);
                runs.extend(entered(&paths, 0.0, size));
            }
            let points = feature.points.iter().map(|&point| way.site(point)).collect();
            take(feature, Taken { runs: merged(runs), points, is_near });
        }
        Ok(doubt)
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.features.iter().flat_map(|feature| {
            let paths = feature.polygons.iter().flatten().chain(&feature.lines);
            paths.flatten().chain(&feature.points)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.points().next().is_none()
    }
}

fn box_meets(paths: &[Vec<Point>], (rows, cols): Dimensions) -> bool {
    let any = |holds: &dyn Fn(&Point) -> bool| paths.iter().flatten().any(holds);
    any(&|at| at.0 >= 0.0)
        && any(&|at| at.1 >= 0.0)
        && any(&|at| at.0 < cols as f64)
        && any(&|at| at.1 < rows as f64)
}
