//! Turns lengths and areas into cells, and notes what they came to.

use super::measure::{Area, Length, as_typed};
use super::question::checked_size;
use crate::disc::Ground;
use crate::grid::Cell;
use crate::map::{CellSize, Map, Unit};
use crate::message::{Error, Hint, Result, Setting, Warning};
use crate::piece::Distance;

/// A cell whose area is less than its sides make, by more than this share, is skewed.
const SKEW: f64 = 1e-6;

/// On a round map, the share by which a measure may be wrong in the worst row.
const MOST_ERROR: f64 = 0.05;

/// The worst row is at an end or at the equator, where sizes hardly change. So many steps find it.
const LATITUDE_STEPS: usize = 64;

pub(super) struct Ruler<'a> {
    pub map: Option<&'a Map>,
    size: Cell,
    /// How many cells hold a value. Only a size in percent needs it.
    pub present: usize,
    /// The amounts as the user wrote them.
    typed: &'a [String],
    pub notes: Vec<String>,
    pub warning: Option<Warning>,
}

impl<'a> Ruler<'a> {
    pub fn new(map: Option<&'a Map>, size: Cell, typed: &'a [String]) -> Self {
        Self { map, size, present: 0, typed, notes: Vec::new(), warning: None }
    }

    pub fn cells(&mut self, area: Area) -> Result<usize> {
        let name = as_typed(area, self.typed);
        let (cells, of) = match area {
            Area::Cells(cells) => return Ok(cells),
            Area::Percent(percent) => {
                let present = self.present;
                (percent / 100.0 * present as f64, format!("of the {present} that hold a value"))
            }
            Area::SquareMetres(square_metres) => {
                let (cell, place) = self.middle_cell(&name, |cell| [cell.area; 2])?;
                (
                    square_metres / cell.area,
                    format!("of {} by {} m{place}", rounded(cell.height), rounded(cell.width)),
                )
            }
        };
        let cells = cells.round() as usize;
        self.note(format!("{name} is {cells} cell{} {of}", if cells == 1 { "" } else { "s" }));
        checked_size(cells)
    }

    /// A radius, or a distance in any direction.
    pub fn distance(&mut self, length: Length) -> Result<Distance> {
        let (distance, place) = self.convert(length)?;
        if let Length::Metres(_) = length {
            let (rows, cols) = (rounded(distance.in_rows), rounded(distance.in_cols));
            let cells = if rows == cols {
                format!("{rows} cells")
            } else {
                format!("{rows} rows or {cols} columns")
            };
            self.note(format!("{} is {cells}{place}", as_typed(length, self.typed)));
        }
        Ok(distance)
    }

    /// What a disc is measured on: cells, or in metres the map. Without a `radius` it is the map if there is one.
    pub fn ground(&mut self, radius: Option<Length>) -> Result<Ground> {
        let size = (self.size.0, self.size.1);
        let name = match radius {
            Some(length @ Length::Metres(_)) => as_typed(length, self.typed),
            None if self.map.is_some() => "a radius".into(),
            _ => return Ok(Ground::plane(size, 1.0, 1.0)),
        };
        let map = self.map_for(&name)?;
        if !map.is_round() {
            radius.map(|radius| self.distance(radius)).transpose()?;
            let (cell, _) = self.upright_cell(&name)?;
            return Ok(Ground::plane(size, cell.height, cell.width));
        }
        map.cell_size((size.0 as f64 - 1.0) / 2.0).ok_or_else(|| turned(&name))?;
        Ground::sphere(size, map)
            .ok_or_else(|| Error::query("this map goes round the globe more than once"))
    }

    /// The rows and columns of a rectangle.
    pub fn sides(&mut self, height: Length, width: Length) -> Result<(usize, usize)> {
        let ((down, place), (across, other_place)) = (self.convert(height)?, self.convert(width)?);
        let (rows, cols) = (down.in_rows.round() as usize, across.in_cols.round() as usize);
        if !matches!((height, width), (Length::Cells(_), Length::Cells(_))) {
            let [height, width] = [height, width].map(|side| as_typed(side, self.typed));
            self.note(format!(
                "{height} by {width} is {rows} by {cols} cells{}",
                place.max(other_place)
            ));
        }
        if rows.min(cols) == 0 {
            return Err(Error::query("a side of the rectangle comes to no cell"));
        }
        Ok((rows, cols))
    }

    fn convert(&mut self, length: Length) -> Result<(Distance, String)> {
        let Length::Metres(wanted) = length else {
            return Ok((Distance::in_cells(length.number()), String::new()));
        };
        let (cell, place) = self.upright_cell(&as_typed(length, self.typed))?;
        Ok((Distance { in_rows: wanted / cell.height, in_cols: wanted / cell.width }, place))
    }

    fn upright_cell(&mut self, wanted: &str) -> Result<(CellSize, String)> {
        let (cell, place) = self.middle_cell(wanted, |cell| [cell.height, cell.width])?;
        if cell.area < cell.height * cell.width * (1.0 - SKEW) {
            return Err(no_fixed_cells(wanted, "whose cells are skewed")
                .hint(warp("make the cells upright", "")));
        }
        Ok((cell, place))
    }

    /// The cell in the map's middle row. For a round map it comes with words on how far the `measures`
    /// of the other rows differ.
    fn middle_cell(
        &mut self,
        wanted: &str,
        measures: fn(CellSize) -> [f64; 2],
    ) -> Result<(CellSize, String)> {
        let map = self.map_for(wanted)?;
        let last = self.size.0.saturating_sub(1) as f64;
        let turned = || turned(wanted);
        let middle = map.cell_size(last / 2.0).ok_or_else(turned)?;
        if !map.is_round() {
            return Ok((middle, String::new()));
        }
        let mut error: f64 = 0.0;
        for step in 0..=LATITUDE_STEPS {
            let cell =
                map.cell_size(last * step as f64 / LATITUDE_STEPS as f64).ok_or_else(turned)?;
            for (there, here) in measures(cell).into_iter().zip(measures(middle)) {
                error = error.max((there / here - 1.0).abs());
            }
        }
        let (longitude, latitude) =
            map.on_sphere(self.size.0 as f64 / 2.0, self.size.1 as f64 / 2.0);
        let [longitude, latitude, percent] =
            [longitude.to_degrees(), latitude.to_degrees(), 100.0 * error].map(rounded);
        if error > MOST_ERROR {
            let source = if map.crs().is_none() { "-s_srs EPSG:4326 " } else { "" };
            let options =
                format!("{source}-t_srs \"+proj=laea +lat_0={latitude} +lon_0={longitude}\" ");
            let how = format!(
                "whose cells differ from those at its middle latitude by up to {percent:.0}%"
            );
            return Err(no_fixed_cells(wanted, &how).hint(warp("project the map", &options)));
        }
        Ok((
            middle,
            format!(
                " at latitude {latitude}, and wrong by at most {:.1}% elsewhere",
                (percent * 10.0).ceil() / 10.0
            ),
        ))
    }

    /// The map to measure `wanted` on.
    fn map_for(&mut self, wanted: &str) -> Result<&'a Map> {
        let (map, (rows, cols)) = (self.map, self.size);
        let Some(map) = map.filter(|map| map.cell_area().is_normal()) else {
            return Err(Error::query(format!(
                "{wanted} needs the size of a cell, and this grid has no map"
            ))
            .hint(
                "give it as a number of cells, or read the grid from a GeoTIFF or an Esri grid",
            ));
        };
        match (map.unit(), map.could_be_degrees(rows, cols)) {
            (Unit::Unstated, false) => {
                self.note("the file states no unit, so its map is taken to be in metres".into())
            }
            (Unit::Unstated, true) => {
                let units = ["degrees", "m"].map(|unit| Setting::value("map_unit", unit));
                self.warning = Some(Warning::new(
                    "the file states no unit, so its map is taken to be in metres, though it could be in degrees",
                    Hint::new("say which, with {} or {}", units),
                ));
            }
            (Unit::Degrees, false) => {
                return Err(Error::query("this map is said to be in degrees, but its coordinates lie beyond those of the globe")
                    .hint(Hint::new("name its true unit with {}", [Setting::Named("map_unit")])));
            }
            _ => {}
        }
        Ok(map)
    }

    /// Adds what the units came to, which may be why a piece is too large or too small.
    pub fn explain(&self, error: Error) -> Error {
        if self.notes.is_empty() {
            return error;
        }
        let notes = self.notes.join("; ");
        match self.warning {
            Some(_) => error.hint(Hint::new(
                format!("{notes}, in metres; for degrees, pass {{}}"),
                [Setting::value("map_unit", "degrees")],
            )),
            None => error.hint(notes),
        }
    }

    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

fn turned(wanted: &str) -> Error {
    no_fixed_cells(wanted, "whose rows are no parallels").hint(warp("make the cells upright", ""))
}

fn no_fixed_cells(wanted: &str, why: &str) -> Error {
    Error::query(format!("{wanted} is no fixed number of cells on this map, {why}"))
}

/// Without the last two options, GDAL would cut sums to the input's type, and fill the margins with 0.
fn warp(what: &str, options: &str) -> String {
    format!(
        "give it in cells, or {what}: `gdalwarp {options}-r sum -ot Float32 -dstnodata nan in.tif out.tif` (for densities or scores, -r average)"
    )
}

/// A number with about four digits.
pub(super) fn rounded(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}
