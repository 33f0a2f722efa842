//! From the coordinates of some shapes to a grid's columns and rows.
//!
//! Between projections the way leads through longitude and latitude. There a path is cut down to the
//! grid's surroundings, since a projection may go wild far from them, and drawn once for each turn
//! of the globe that meets the grid.

use super::path::{close_round_the_globe, cut, divided, range_of};
use super::{Coordinates, Shapes, Sheet};
use crate::map::globe::{Globe, Parallels, Point, WGS_84, turned_near};
use crate::map::{Map, Unit};
use crate::message::{Error, Hint, Message, Result, Setting, Warning};
use crate::piece::Site;

/// Longitudes and latitudes may be a hair beyond their range, from rounding.
const MOST_DEGREES: Point = (360.001, 90.001);

/// An edge is divided until it is straight to within this share of a cell.
const STRAIGHT: f64 = 0.001;

/// The grid's surroundings reach this share of its longer side beyond it, and are found from so many
/// points along each side.
const SURROUNDINGS: f64 = 0.05;
const SAMPLES: usize = 17;

/// Where the world has an edge, paths are cut this many degrees from its middle, which is off the map.
const PAST_THE_EDGE: f64 = 200.0;

pub(super) struct Way<'a> {
    name: &'a str,
    shapes: &'a Shapes,
    sheet: Sheet<'a>,
    /// `None` for coordinates that are the grid's own, and no angles.
    round: Option<Round<'a>>,
}

/// The way through longitude and latitude.
struct Round<'a> {
    source: &'a Globe,
    target: &'a Globe,
    /// The least and the greatest around the grid. Round a pole, any longitude serves as it is.
    longitudes: Option<Point>,
    latitudes: Point,
}

impl<'a> Way<'a> {
    pub fn new(
        shapes: &'a Shapes,
        name: &'a str,
        sheet: Sheet<'a>,
    ) -> Result<(Self, Option<Warning>)> {
        let mut way = Self { name, shapes, sheet, round: None };
        let could_be_degrees =
            |&(x, y): &Point| x.abs() <= MOST_DEGREES.0 && y.abs() <= MOST_DEGREES.1;
        let (named, source) = match &shapes.coordinates {
            Coordinates::Named(named) | Coordinates::Certain(named) => (Some(named), named.globe()),
            Coordinates::Table => (None, Some(&*WGS_84)),
            Coordinates::Unnamed if shapes.points().all(could_be_degrees) => (None, Some(&*WGS_84)),
            Coordinates::Unnamed | Coordinates::Own => (None, None),
        };
        let Some(map) = sheet.map.filter(|map| map.states_projection()) else {
            return way.without_projection().map(|doubt| (way, doubt));
        };

        let target = map.projection.globe();
        let is_own = named.map_or(source.is_none(), |named| map.is_in(named, sheet.size));
        way.round = match (source, target) {
            _ if is_own => target
                .filter(|own| own.metres().is_none())
                .map(|own| Round::new(own, own, map, sheet)),
            (Some(source), Some(target)) if source.joins(target) => {
                Some(Round::new(source, target, map, sheet))
            }
            _ if shapes.is_empty() => None,
            _ => return Err(way.refusal()),
        };
        Ok((way, None))
    }

    /// On a grid that states no projection, the coordinates can only be its own.
    fn without_projection(&self) -> Result<Option<Warning>> {
        let lacks =
            if self.sheet.map.is_some() { "states no projection" } else { "lies on no map" };
        let name = self.name.into();
        match self.shapes.coordinates {
            _ if self.shapes.is_empty() => Ok(None),
            Coordinates::Own | Coordinates::Unnamed => Ok(None),
            Coordinates::Named(_) => Ok(Some(Warning::without_hint(format!(
                "{name} names a projection and the grid {lacks}, so its coordinates are taken for the grid's own"
            )))),
            Coordinates::Certain(_) | Coordinates::Table => {
                let error = Error::query(Message::MaskWithoutMap {
                    name,
                    has_map: self.sheet.map.is_some(),
                });
                Err(match self.sheet.map {
                    Some(map) if map.unit() == Unit::Unstated && map.could_be_degrees(self.sheet.size) => {
                        error.hint(Hint::new("if the grid is in degrees, pass {}", [Setting::value("map_unit", "degrees")]))
                    }
                    Some(_) => error.hint("give the grid its projection: `gdal_translate -a_srs EPSG:CODE in.tif out.tif`"),
                    None => error,
                })
            }
        }
    }

    fn refusal(&self) -> Error {
        let target = self.sheet.map.map(Map::gdal_target).unwrap_or_default();
        let line = match self.shapes.coordinates {
            Coordinates::Table => format!(
                "ogr2ogr -s_srs EPSG:4326 {target}-oo \"X_POSSIBLE_NAMES=lon*,lng\" -oo \"Y_POSSIBLE_NAMES=lat*\" fit.geojson mask.csv"
            ),
            _ => format!("ogr2ogr {target}fit.geojson mask.geojson"),
        };
        let grid_crs = self.sheet.map.and_then(Map::crs);
        Error::query(Message::ForeignMask { name: self.name.into(), grid_crs })
            .hint(format!("bring it there: `{line}`"))
    }

    /// The cell that a point lies in.
    pub fn site(&self, point: Point) -> Option<Site> {
        let (col, row) = match &self.round {
            None => self.on_grid(point),
            Some(round) => {
                let (longitude, latitude) = round.lonlat(point, None)?;
                // The last of a turn is the first of the next, which is the one on a map of the world.
                let middle = round.middle(self.sheet).unwrap_or(longitude);
                let turns = ((longitude - middle) / 360.0 + 0.5).floor();
                self.on_grid(round.target.xy((longitude - 360.0 * turns, latitude))?)
            }
        };
        let cell = |at: f64| at.floor().clamp(i32::MIN.into(), i32::MAX.into()) as isize;
        Some((cell(row), cell(col)))
    }

    fn on_grid(&self, point: Point) -> Point {
        self.sheet.map.map_or(point, |map| map.col_and_row(point))
    }

    /// A line or a ring, as paths in the columns and rows of the sheet.
    pub fn paths(&self, path: &[Point], is_ring: bool) -> Result<Vec<Vec<Point>>> {
        let mut path = path.to_vec();
        // A ring ends where it begins, and a line has two ends even if they are one point.
        if is_ring && path.first() != path.last() || path.len() == 1 {
            path.push(path[0]);
        }
        let on_sheet = |point: Point| {
            let (col, row) = self.on_grid(point);
            (col + self.sheet.margin.1 as f64, row + self.sheet.margin.0 as f64)
        };
        let Some(round) = self.round.as_ref().filter(|_| !path.is_empty()) else {
            return Ok(vec![path.into_iter().map(on_sheet).collect()]);
        };

        let (rows, cols) = self.sheet.size_with_margin();
        let degrees_in_cell = (round.latitudes.1 - round.latitudes.0) / rows.max(cols) as f64;
        let lonlat = |point: Point, near: Option<Point>| round.lonlat(point, near);
        let mut path =
            divided(&path, &lonlat, STRAIGHT * degrees_in_cell).ok_or_else(|| self.refusal())?;
        if is_ring {
            close_round_the_globe(&mut path);
        }
        let projected = |point: Point, _| round.target.xy(point).map(on_sheet);
        let parts = round.parts(&path, is_ring).into_iter();
        parts
            .map(|part| divided(&part, &projected, STRAIGHT).ok_or_else(|| self.refusal()))
            .collect()
    }
}

impl<'a> Round<'a> {
    fn new(source: &'a Globe, target: &'a Globe, map: &Map, sheet: Sheet<'_>) -> Self {
        let (rows, cols) = sheet.size_with_margin();
        let spare = 1.0 + SURROUNDINGS * rows.max(cols) as f64;
        let [rows, cols] = [(rows, sheet.margin.0), (cols, sheet.margin.1)]
            .map(|(len, margin)| (-spare - margin as f64, spare + (len - margin) as f64));
        let along = |(low, high): Point| {
            (0..SAMPLES).map(move |step| low + (high - low) * step as f64 / (SAMPLES - 1) as f64)
        };
        let samples: Vec<Point> = along(rows)
            .flat_map(|row| along(cols).filter_map(move |col| map.lonlat_at(row, col)))
            .collect();
        let is_all_on_the_world = samples.len() == SAMPLES * SAMPLES;
        let mut latitudes = range_of(samples.iter().map(|sample| sample.1));
        if !is_all_on_the_world {
            latitudes = (-90.0, 90.0);
        }

        let meridian = target.central_meridian();
        let mut longitudes = Some(range_of(samples.iter().map(|sample| sample.0)));
        if target.parallels == Parallels::Curved {
            let holds = |latitude: f64| {
                let pole = target.xy((meridian, latitude)).map(|point| map.col_and_row(point));
                pole.is_some_and(|(col, row)| {
                    (rows.0..rows.1).contains(&row) && (cols.0..cols.1).contains(&col)
                })
            };
            let (holds_south, holds_north) = (holds(-90.0), holds(90.0));
            latitudes = (
                if holds_south { -90.0 } else { latitudes.0 },
                if holds_north { 90.0 } else { latitudes.1 },
            );
            longitudes = (is_all_on_the_world && !holds_south && !holds_north).then(|| {
                range_of(
                    samples
                        .iter()
                        .map(|sample| turned_near(sample.0, samples[samples.len() / 2].0)),
                )
            });
        } else if samples.is_empty()
            || target.parallels == Parallels::Tapering && !is_all_on_the_world
        {
            longitudes = Some((meridian - PAST_THE_EDGE, meridian + PAST_THE_EDGE));
        }
        Self { source, target, longitudes, latitudes }
    }

    /// The longitude that points are drawn nearest to, where the map has more than one turn to choose from.
    fn middle(&self, sheet: Sheet<'_>) -> Option<f64> {
        match self.target.parallels {
            Parallels::Even => {
                let (x, _) =
                    sheet.map?.point_at(sheet.size.0 as f64 / 2.0, sheet.size.1 as f64 / 2.0);
                Some(self.target.lonlat((x, self.target.origin().1))?.0)
            }
            _ => Some(self.target.central_meridian()),
        }
    }

    /// On the grid's datum. A projected point gets the longitude that is `near` the one before it.
    fn lonlat(&self, point: Point, near: Option<Point>) -> Option<Point> {
        let (mut longitude, latitude) = self.source.lonlat(point)?;
        if let Some(near) = near.filter(|_| self.source.parallels == Parallels::Curved) {
            longitude = turned_near(longitude, near.0);
        }
        let is_on_the_globe =
            longitude.abs() <= 3.0 * MOST_DEGREES.0 && latitude.abs() <= MOST_DEGREES.1;
        let point = is_on_the_globe.then_some((longitude, latitude.clamp(-90.0, 90.0)))?;
        if self.source == self.target {
            Some(point)
        } else {
            self.source.shifted(point, self.target)
        }
    }

    /// What lies around the grid of a path, in each turn.
    fn parts(&self, path: &[Point], is_ring: bool) -> Vec<Vec<Point>> {
        let (south, north) = self.latitudes;
        let path = cut(path, is_ring, |point| point.1 - south);
        let path = cut(&path, is_ring, |point| north - point.1);
        let Some((west, east)) = self.longitudes.filter(|_| !path.is_empty()) else {
            return vec![path];
        };
        let (least, most) = range_of(path.iter().map(|point| point.0));
        let turns = ((west - most) / 360.0).ceil() as i32..=((east - least) / 360.0).floor() as i32;
        let part = |turn: i32| {
            let moved: Vec<Point> =
                path.iter().map(|&(x, y)| (x + 360.0 * f64::from(turn), y)).collect();
            cut(&cut(&moved, is_ring, |point| point.0 - west), is_ring, |point| east - point.0)
        };
        turns.map(part).collect()
    }
}
