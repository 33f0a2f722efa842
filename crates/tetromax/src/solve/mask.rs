//! Cells that a user marks: as a grid, or as shapes on the map.

use std::sync::Arc;

use crate::grid::{Dimensions, Grid};
use crate::map::{Coordinates, Feature, Map, Polygon, Projection, Shapes, Sheet, Taken, Taking};
use crate::message::{Error, Message, Result, Warning};
use crate::piece::{Region, Run, Site, Window};
use crate::read::geojson;

/// Some of a grid's cells, for [`Query::exclude`](crate::Query::exclude) and its like.
///
/// Shapes are brought to the map's projection. A point or a line takes the cells that it lies in, and
/// each option says which cells a polygon takes.
#[derive(Clone, Debug)]
pub struct Mask(Arc<Marked>);

#[derive(Debug)]
enum Marked {
    Cells(Region, Option<Map>),
    Shapes(Shapes),
}

/// A mask on its grid.
pub(super) struct Laid {
    /// All but the cells of points, counted from the corner of the sheet's margin.
    pub areas: Region,
    /// The cells that points lie in, on the grid or off it.
    pub points: Vec<Site>,
    /// How many points lie nowhere on the map.
    pub lost_points: usize,
    /// Whether it has shapes, and none near the sheet.
    pub is_away: bool,
    pub doubt: Option<Warning>,
}

impl Laid {
    /// For a sheet with no margin.
    pub fn points_on_grid(&self) -> impl Iterator<Item = Run> {
        self.points.iter().filter_map(|&point| Window::all(self.areas.size()).clip(point))
    }
}

impl Mask {
    /// The cells that are neither zero nor missing. The grid must have the size of the one that is
    /// solved, and if both have a `map`, lie in the same place in the same projection. Its rows
    /// and columns may then run in other directions.
    pub fn from_grid(grid: &Grid<'_>, map: Option<&Map>) -> Self {
        Self(Marked::Cells(Region::marked(grid), map.cloned()).into())
    }

    /// The same for the runs of a grid with so many rows and columns.
    pub fn from_runs(
        size: (usize, usize),
        runs: impl IntoIterator<Item = Run>,
        map: Option<&Map>,
    ) -> Self {
        Self(Marked::Cells(Region::new(size, runs), map.cloned()).into())
    }

    /// Polygons and points in the projection of this `epsg` code. With none they are in the map's own
    /// coordinates, or without a map in columns and rows.
    pub fn from_geometry(
        polygons: Vec<Polygon>,
        points: Vec<(f64, f64)>,
        epsg: Option<u16>,
    ) -> Self {
        let features = vec![Feature { polygons, points, ..Feature::default() }];
        let coordinates =
            epsg.map_or(Coordinates::Own, |code| Coordinates::Named(Projection::of_code(code)));
        Self::of_shapes(Shapes { features, coordinates })
    }

    /// The shapes of a GeoJSON document, in the projection that `crs` names, or else the document does.
    /// With none they are in longitude and latitude if they could be, and else in the map's own coordinates.
    ///
    /// # Errors
    /// If the text is not GeoJSON.
    pub fn from_geojson(text: &str, crs: Option<&str>) -> Result<Self> {
        let mut shapes = geojson(text)?;
        if let Some(crs) = crs {
            shapes.coordinates = Coordinates::Certain(
                Projection::parse(crs).unwrap_or_else(|| Projection::unknown(crs)),
            );
        }
        Ok(Self::of_shapes(shapes))
    }

    pub(super) fn of_shapes(shapes: Shapes) -> Self {
        Self(Marked::Shapes(shapes).into())
    }

    /// Messages call it by its `name`. Each feature is shown to `note`, with what it takes.
    pub(super) fn laid(
        &self,
        name: &str,
        sheet: Sheet<'_>,
        taking: Taking,
        mut note: impl FnMut(&Feature, &Taken),
    ) -> Result<Laid> {
        let areas = Region::new(sheet.size_with_margin(), []);
        let mut laid =
            Laid { areas, points: Vec::new(), lost_points: 0, is_away: false, doubt: None };
        match &*self.0 {
            Marked::Cells(cells, map) => {
                let aligned =
                    map.as_ref().zip(sheet.map).map(|(own, grid)| own.aligned_with(grid, cells));
                let (map, cells) =
                    aligned.as_ref().map_or((None, cells), |(map, cells)| (Some(map), cells));
                check_fit(name, (cells.size(), map), sheet)?;
                laid.areas.add(cells.runs().map(|run| run.moved(sheet.margin)));
            }
            Marked::Shapes(shapes) => {
                let mut is_near = false;
                laid.doubt = shapes.lay(name, sheet, taking, |feature, taken| {
                    note(feature, &taken);
                    is_near |= taken.is_near;
                    laid.areas.add(taken.runs);
                    laid.lost_points += taken.points.iter().filter(|point| point.is_none()).count();
                    laid.points.extend(taken.points.into_iter().flatten());
                })?;
                laid.is_away =
                    !shapes.is_empty() && !is_near && laid.points_on_grid().next().is_none();
            }
        }
        Ok(laid)
    }
}

fn check_fit(name: &str, (size, own): (Dimensions, Option<&Map>), sheet: Sheet<'_>) -> Result<()> {
    let ((rows, cols), maps) = (sheet.size, sheet.map.zip(own));
    let misfit = if size == sheet.size {
        maps.and_then(|(map, own)| map.misfit(own, size))
    } else {
        Some(format!("is {}x{}, and the grid {rows}x{cols}", size.0, size.1))
    };
    let Some(misfit) = misfit else { return Ok(()) };
    let error = Error::query(Message::MisfitMask { name: name.into(), how: misfit });
    let Some((map, _)) = maps else {
        return Err(error.hint("a mask is a grid of the same size, GeoJSON, or a table with columns called longitude and latitude"));
    };

    let ((x, y), (other_x, other_y)) = (map.corner((0, 0)), map.corner((rows, cols)));
    let extent = [x.min(other_x), y.min(other_y), x.max(other_x), y.max(other_y)];
    let (target, extent) = (map.gdal_target(), extent.map(|number| number.to_string()).join(" "));
    let (width, height) = if map.has_x_down_the_rows() { (rows, cols) } else { (cols, rows) };
    Err(error.hint(format!(
        "make it fit: `gdalwarp {target}-te {extent} -ts {width} {height} mask.tif fit.tif`"
    )))
}
