//! Turns lengths and areas into cells, and notes what they came to.

use super::measure::{Area, Length, as_typed};
use super::question::checked_size;
use crate::disc::Ground;
use crate::grid::Dimensions;
use crate::map::{Areas, Footing, Map, Measured, Patch, Quantity, Unit};
use crate::message::{Error, Hint, Message, Result, Setting};
use crate::piece::{Distance, Window};

/// The share by which one size for all cells may be wrong.
const MOST_ERROR: f64 = 0.05;

/// In metres. Lambert's azimuthal projection keeps lengths within that share, in a square that reaches so
/// far from its middle.
const FLAT_REACH: f64 = 2_500_000.0;

pub(super) struct Ruler<'a> {
    pub map: Option<&'a Map>,
    size: Dimensions,
    /// The cells that a measure must hold for.
    counted: Window,
    /// How many cells hold a value. Only a size in percent needs it.
    pub present: usize,
    /// The amounts as the user wrote them.
    typed: &'a [String],
    pub notes: Vec<String>,
}

impl<'a> Ruler<'a> {
    pub fn new(
        map: Option<&'a Map>,
        size: Dimensions,
        counted: Window,
        typed: &'a [String],
    ) -> Self {
        Self { map, size, counted, present: 0, typed, notes: Vec::new() }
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
                let (Patch { height, width, area, .. }, place) =
                    self.patch(&name, Quantity::Area)?;
                (
                    square_metres / area,
                    format!("of {} by {} m{place}", rounded(height), rounded(width)),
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
        let name = match radius {
            Some(length @ Length::Metres(_)) => as_typed(length, self.typed),
            None if self.map.is_some() => "a radius".into(),
            _ => return Ok(Ground::plane(self.size, 1.0, 1.0)),
        };
        let map = self.map_for(&name, Quantity::Length)?;
        if map.is_round() {
            return Ground::sphere(self.size, map)
                .ok_or_else(|| Error::query("this map goes round the globe more than once"));
        }
        let (Patch { height, width, .. }, place) = self.patch(&name, Quantity::Length)?;
        match radius {
            Some(radius) => _ = self.distance(radius)?,
            None if place.is_empty() => {}
            None => {
                self.note(format!("cells are {} by {} m{place}", rounded(height), rounded(width)))
            }
        }
        Ok(Ground::plane(self.size, height, width))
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

    /// The areas that densities are multiplied by.
    pub fn areas(&mut self) -> Result<Areas> {
        let map = self.map_for("a density", Quantity::Area)?;
        Ok(map.areas(self.counted).unwrap_or(Areas::Equal(map.cell_area())))
    }

    fn convert(&mut self, length: Length) -> Result<(Distance, String)> {
        let Length::Metres(wanted) = length else {
            return Ok((Distance::in_cells(length.number()), String::new()));
        };
        let (patch, place) = self.patch(&as_typed(length, self.typed), Quantity::Length)?;
        Ok((Distance { in_rows: wanted / patch.height, in_cols: wanted / patch.width }, place))
    }

    /// One size for all cells that count. Unless it is in the map's own metres, it comes with words on its error.
    fn patch(&mut self, wanted: &str, quantity: Quantity) -> Result<(Patch, String)> {
        let map = self.map_for(wanted, quantity)?;
        let Measured { patch, error, middle } = map.measure(self.counted, quantity);
        let Some(error) = error else { return Ok((patch, String::new())) };
        if error <= MOST_ERROR {
            let place = middle.map(|(_, latitude)| format!(" at latitude {}", rounded(latitude)));
            let percent = (rounded(100.0 * error) * 10.0).ceil() / 10.0;
            let words = format!(
                "{}, on a scale that is wrong by at most {percent:.1}%",
                place.unwrap_or_default()
            );
            return Ok((patch, words));
        }

        let (remedy, options) = match middle {
            Some(middle) => self.projection_around(middle, map, quantity),
            None => ("make the cells upright", String::new()),
        };
        let how =
            if error < 1.0 { format!("up to {:.0}%", 100.0 * error) } else { "over 100%".into() };
        let why = format!(
            "is no fixed number of cells on this map, where one size for all cells would be wrong by {how}"
        );
        // Without the last two options, GDAL would cut sums to the input's type, and fill the margins with 0.
        Err(Error::query(Message::Unmeasurable { wanted: wanted.into(), why })
        .hint(format!(
            "give it in cells, or {remedy}: `gdalwarp {options}-r sum -ot Float32 -dstnodata nan in.tif out.tif` (for densities or scores, -r average)"
        )))
    }

    /// How to get a map on which one size holds for all cells: in words, and as options of `gdalwarp`.
    fn projection_around(
        &self,
        middle: (f64, f64),
        map: &Map,
        quantity: Quantity,
    ) -> (&'static str, String) {
        let source = if map.crs().is_none() { "-s_srs EPSG:4326 " } else { "" };
        let (longitude, latitude) = (rounded(middle.0), rounded(middle.1));
        let target = format!("{source}-t_srs \"+proj=laea +lat_0={latitude} +lon_0={longitude}\" ");
        if quantity == Quantity::Area || map.farthest(self.counted, middle) <= FLAT_REACH {
            return ("project the map", target);
        }
        let square = format!("-te -{FLAT_REACH} -{FLAT_REACH} {FLAT_REACH} {FLAT_REACH} ");
        ("project a part, since no flat map holds it all, such as its middle", target + &square)
    }

    /// The map to measure `wanted` on.
    fn map_for(&mut self, wanted: &str, quantity: Quantity) -> Result<&'a Map> {
        let Some(map) = self.map.filter(|map| map.cell_area().is_normal()) else {
            return Err(Error::query(Message::NoMap { wanted: wanted.into() }).hint(
                "give it as a number of cells, or read the grid from a GeoTIFF or an Esri grid",
            ));
        };
        let unit = |name: &str| Setting::value("map_unit", name);
        let refuse = |why: &str, hint: Hint| {
            let why = format!("cannot be measured on this map, {why}");
            Err(Error::query(Message::Unmeasurable { wanted: wanted.into(), why }).hint(hint))
        };
        let as_they_are = Hint::new(
            "to take its coordinates as they are, name their unit with {}",
            [Setting::Named("map_unit")],
        );
        match (map.footing(), map.unit(), map.could_be_degrees(self.size)) {
            (Footing::OtherPlanet, Unit::Length(_), _) => {
                return refuse("which is not of the Earth", as_they_are);
            }
            (Footing::OtherPlanet, ..) => {
                return refuse("which is not of the Earth", "give it in cells".into());
            }
            (Footing::OtherAngles, ..) => {
                let hint = "convert it: `gdalwarp -t_srs EPSG:4326 -r sum -ot Float32 -dstnodata nan in.tif out.tif` (for densities or scores, -r average)";
                return refuse("whose angles are not in degrees", hint.into());
            }
            (Footing::UnknownMethod, Unit::Length(_), _) if quantity == Quantity::Area => {
                self.note("the projection is not known, so areas are those on the map".into());
            }
            (Footing::UnknownMethod, ..) => {
                return refuse("whose projection is not known", as_they_are);
            }
            (Footing::UnknownCode, ..) => {
                self.note("the projection is not known, so its own metres are taken".into());
            }
            (_, Unit::Unstated, true) => {
                let hint = Hint::new("say which, with {} or {}", [unit("degrees"), unit("m")]);
                return refuse("which states no unit and could be in degrees or in metres", hint);
            }
            (_, Unit::Unstated, false) => {
                self.note("the file states no unit, so its map is taken to be in metres".into());
            }
            (_, Unit::Degrees, false) => {
                let why =
                    "which is said to be in degrees, but has coordinates beyond those of the globe";
                return refuse(
                    why,
                    Hint::new("name its true unit with {}", [Setting::Named("map_unit")]),
                );
            }
            _ => {}
        }
        Ok(map)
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
