//! Turns lengths and areas into cells, and notes what they came to.

use std::fmt::Display;

use super::measure::{Area, Length};
use crate::map::{Map, Unit};
use crate::message::{Error, Result};
use crate::piece::Distance;

/// A cell whose area is less than its sides make, by more than this share, is skewed.
const SKEW: f64 = 1e-6;

pub(super) struct Ruler<'a> {
    map: Option<&'a Map>,
    /// How many cells hold a value. Only a size in percent needs it.
    present: usize,
    pub notes: Vec<String>,
}

impl<'a> Ruler<'a> {
    pub fn new(map: Option<&'a Map>, present: usize) -> Self {
        Self { map, present, notes: Vec::new() }
    }

    pub fn cells(&mut self, area: Area) -> Result<usize> {
        let (cells, of) = match area {
            Area::Cells(cells) => return Ok(cells),
            Area::Percent(percent) => (
                percent / 100.0 * self.present as f64,
                format!("of the {} that hold a value", self.present),
            ),
            Area::SquareMetres(square_metres) => {
                let (map, metres) = self.map_for(area)?;
                let (height, width) = map.cell_sides();
                let sides =
                    format!("of {} by {} m", rounded(height * metres), rounded(width * metres));
                (square_metres / (map.cell_area() * metres * metres), sides)
            }
        };
        let cells = cells.round() as usize;
        self.note(format!("{area} is {cells} cell{} {of}", if cells == 1 { "" } else { "s" }));
        Ok(cells)
    }

    /// A radius, or a distance in any direction.
    pub fn distance(&mut self, length: Length) -> Result<Distance> {
        let distance = self.convert(length)?;
        if let Length::Metres(_) = length {
            let (rows, cols) = (rounded(distance.in_rows), rounded(distance.in_cols));
            let cells = if rows == cols {
                format!("{rows} cells")
            } else {
                format!("{rows} rows or {cols} columns")
            };
            self.note(format!("{length} is {cells}"));
        }
        Ok(distance)
    }

    /// The rows and columns of a rectangle.
    pub fn sides(&mut self, height: Length, width: Length) -> Result<(usize, usize)> {
        let rows = self.convert(height)?.in_rows.round() as usize;
        let cols = self.convert(width)?.in_cols.round() as usize;
        if !matches!((height, width), (Length::Cells(_), Length::Cells(_))) {
            self.note(format!("{height} by {width} is {rows} by {cols} cells"));
        }
        if rows.min(cols) == 0 {
            return Err(Error::query("a side of the rectangle comes to no cell"));
        }
        Ok((rows, cols))
    }

    fn convert(&mut self, length: Length) -> Result<Distance> {
        let Length::Metres(wanted) = length else { return Ok(Distance::in_cells(length.number())) };
        let (map, metres) = self.map_for(length)?;
        let (height, width) = map.cell_sides();
        if map.cell_area() < height * width * (1.0 - SKEW) {
            return Err(Error::query(format!(
                "{length} is no fixed number of cells on this map, whose cells are skewed"
            ))
            .hint("give it in cells, or make the cells upright: gdalwarp in.tif out.tif"));
        }
        Ok(Distance { in_rows: wanted / (height * metres), in_cols: wanted / (width * metres) })
    }

    /// The map to measure `wanted` on, and the metres in its unit.
    fn map_for(&mut self, wanted: impl Display) -> Result<(&'a Map, f64)> {
        let Some(map) = self.map.filter(|map| map.cell_area().is_normal()) else {
            return Err(Error::query(format!(
                "{wanted} needs the size of a cell, and this grid has no map"
            ))
            .hint(
                "give it as a number of cells, or read the grid from a GeoTIFF or an Esri grid",
            ));
        };
        match map.unit() {
            Unit::Length(metres) => Ok((map, metres)),
            Unit::Unstated => {
                self.note("the file states no unit, so its map is taken to be in metres".into());
                Ok((map, 1.0))
            }
            Unit::Degrees => Err(Error::query(format!("{wanted} is no fixed number of cells on this map, which is in degrees")).hint(
                "give it in cells, or project the map first, as in: gdalwarp -t_srs EPSG:CODE in.tif out.tif (add -r sum for counts)",
            )),
        }
    }

    /// Adds what the units came to, which may be why a piece is too large or too small.
    pub fn explain(&self, error: Error) -> Error {
        if self.notes.is_empty() { error } else { error.hint(self.notes.join("; ")) }
    }

    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

/// A number with about four digits.
pub(super) fn rounded(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}
