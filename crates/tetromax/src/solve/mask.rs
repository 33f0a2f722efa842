//! Cells that a user marks: as a grid, or as polygons and points on the map.

use crate::grid::{Cell, Grid};
use crate::map::{Map, Polygon, Unit};
use crate::message::{Error, Result};
use crate::piece::{Region, Run};

/// Corners within this share of a cell are the same, given the digits that files keep.
const SAME_CORNER: f64 = 0.01;

type Point = (f64, f64);

/// Some of a grid's cells, for [`Query::exclude`](crate::Query::exclude) and its like.
#[derive(Clone, Debug)]
pub struct Mask(Marks);

#[derive(Clone, Debug)]
enum Marks {
    Cells(Region, Option<Map>),
    Geometry { polygons: Vec<Polygon>, points: Vec<Point>, epsg: Option<u16> },
}

/// A mask on its grid.
pub(super) struct Laid {
    pub cells: Region,
    /// The cells that points lie in. They are among the others.
    pub points: Vec<Cell>,
}

impl Mask {
    /// The cells that are neither zero nor missing. The grid must have the size of the one that is
    /// solved, and if both have a `map`, lie in the same place.
    pub fn from_grid(grid: &Grid<'_>, map: Option<&Map>) -> Self {
        Self(Marks::Cells(Region::of(grid, |value| value.abs() > 0.0), map.cloned()))
    }

    /// The cells whose centres lie in a polygon, and those that a point lies in. Coordinates are the
    /// map's own, or without one columns and rows. If their `epsg` code is given, it is compared with
    /// the map's.
    pub fn from_geometry(
        polygons: Vec<Polygon>,
        points: Vec<(f64, f64)>,
        epsg: Option<u16>,
    ) -> Self {
        Self(Marks::Geometry { polygons, points, epsg })
    }

    /// Errors call it by its `name`.
    pub(super) fn laid(&self, name: &str, size: Cell, map: Option<&Map>) -> Result<Laid> {
        let differ = |epsg: Option<u16>| match (epsg, map.and_then(Map::epsg)) {
            (Some(own), Some(grid)) if own != grid => {
                Some(format!("{name} is in EPSG:{own}, and the grid in EPSG:{grid}"))
            }
            _ => None,
        };
        match &self.0 {
            Marks::Cells(cells, own) => {
                let (rows, cols) = cells.size();
                let misfit = differ(own.as_ref().and_then(Map::epsg)).or_else(|| {
                    if (rows, cols) != size {
                        return Some(format!(
                            "{name} is {rows}x{cols}, and the grid {}x{}",
                            size.0, size.1
                        ));
                    }
                    let (own, map) = own.as_ref().zip(map)?;
                    let is_moved = |corner: Cell| {
                        let (col, row) = map.col_and_row(own.corner(corner));
                        (col - corner.1 as f64).abs().max((row - corner.0 as f64).abs())
                            > SAME_CORNER
                    };
                    let is_elsewhere = [(0, 0), (rows, 0), (0, cols)].into_iter().any(is_moved);
                    is_elsewhere.then(|| format!("{name} lies elsewhere on the map than the grid"))
                });
                match (misfit, own.as_ref().and(map)) {
                    (None, _) => Ok(Laid { cells: cells.clone(), points: Vec::new() }),
                    (Some(misfit), Some(map)) => Err(Error::query(misfit).hint(warp(size, map))),
                    (Some(misfit), None) => Err(Error::query(misfit)),
                }
            }
            Marks::Geometry { polygons, points, epsg } => {
                let (laid, meets_grid) = lay_geometry(polygons, points, size, map);
                let is_away = !(meets_grid || polygons.is_empty() && points.is_empty());
                let misfit = differ(*epsg).or(is_away.then(|| format!("{name} misses the grid")));
                match misfit {
                    Some(misfit) => Err(Error::query(misfit).hint(reproject(map))),
                    None => Ok(laid),
                }
            }
        }
    }
}

/// Also says whether any polygon's box or any point meets the grid.
fn lay_geometry(
    polygons: &[Polygon],
    points: &[Point],
    (rows, cols): Cell,
    map: Option<&Map>,
) -> (Laid, bool) {
    let (mut runs, mut cells, mut meets_grid) = (Vec::new(), Vec::new(), false);
    // Longitudes run from -180 or from 0.
    let in_degrees = map.is_some_and(|map| map.unit() == Unit::Degrees);
    for turn in if in_degrees { &[-360.0, 0.0, 360.0][..] } else { &[0.0] } {
        let on_grid = |&(x, y): &Point| map.map_or((x, y), |map| map.col_and_row((x + turn, y)));
        for polygon in polygons {
            let rings: Polygon =
                polygon.iter().map(|ring| ring.iter().map(on_grid).collect()).collect();
            let any = |holds: &dyn Fn(&Point) -> bool| rings.iter().flatten().any(holds);
            meets_grid |= any(&|at| at.0 > 0.0)
                && any(&|at| at.1 > 0.0)
                && any(&|at| at.0 < cols as f64)
                && any(&|at| at.1 < rows as f64);
            runs.extend(inside(&rings, rows));
        }
        for (col, row) in points.iter().map(on_grid) {
            if (0.0..cols as f64).contains(&col) && (0.0..rows as f64).contains(&row) {
                cells.push((row as usize, col as usize));
                meets_grid = true;
            }
        }
    }
    runs.extend(cells.iter().copied().map(Run::from));
    (Laid { cells: Region::new((rows, cols), runs), points: cells }, meets_grid)
}

/// The cells whose centres lie within rings of columns and rows, by the even-odd rule.
fn inside(rings: &Polygon, rows: usize) -> Vec<Run> {
    let first_centre = |from: f64| (from - 0.5).ceil() as usize;
    let mut crossings: Vec<Cell> = Vec::new();
    for ring in rings {
        for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let (upper, lower) = if a.1 < b.1 { (a, b) } else { (b, a) };
            for row in first_centre(upper.1)..first_centre(lower.1).min(rows) {
                let share = (row as f64 + 0.5 - upper.1) / (lower.1 - upper.1);
                crossings.push((row, first_centre(upper.0 + share * (lower.0 - upper.0))));
            }
        }
    }
    crossings.sort_unstable();
    let run = |pair: &[Cell]| Run { row: pair[0].0, start: pair[0].1, end: pair[1].1 };
    crossings.chunks_exact(2).map(run).collect()
}

/// The option that tells GDAL the map's projection.
fn target(map: &Map) -> String {
    match map.epsg() {
        Some(code) => format!("-t_srs EPSG:{code} "),
        None if map.crs().is_some() => {
            "-t_srs \"$(gdalsrsinfo -o wkt1 --single-line grid.tif)\" ".into()
        }
        None => String::new(),
    }
}

fn warp((rows, cols): Cell, map: &Map) -> String {
    let ((x, y), (other_x, other_y)) = (map.corner((0, 0)), map.corner((rows, cols)));
    let extent = [x.min(other_x), y.min(other_y), x.max(other_x), y.max(other_y)];
    let extent = extent.map(|number| number.to_string()).join(" ");
    format!(
        "make it fit: `gdalwarp {}-te {extent} -ts {cols} {rows} mask.tif fit.tif`",
        target(map)
    )
}

fn reproject(map: Option<&Map>) -> String {
    match map.map(target) {
        None => "the grid lies on no map, so x counts its columns and y its rows".into(),
        Some(target) => {
            let target = if target.is_empty() { "-t_srs EPSG:CODE " } else { &target };
            format!(
                "it must be in the grid's coordinates: `ogr2ogr {target}fit.geojson mask.geojson`"
            )
        }
    }
}
