//! `--output`: the placements on their map, as polygons, as a raster or as a table.

mod csv;
mod geojson;
mod geotiff;

use std::path::Path;

use anyhow::{Result, bail};
pub use geojson::feature_collection;
use tetromax::{Layout, Map, Unit};
use tetromax_terminal::file;

use super::answer::Answer;

#[derive(Clone, Copy)]
pub enum Kind {
    GeoJson,
    GeoTiff,
    Csv,
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("geojson") => Ok(Self::GeoJson),
            Some("tif" | "tiff") => Ok(Self::GeoTiff),
            Some("csv") => Ok(Self::Csv),
            _ => {
                bail!(
                    "--output writes .geojson, .tif or .csv, and {} ends in none of them",
                    file::name(path)
                )
            }
        }
    }

    pub fn render(self, layout: &Layout, answer: &Answer) -> Result<Vec<u8>> {
        match self {
            Self::GeoJson => Ok(feature_collection(layout.map(), answer).into_bytes()),
            Self::Csv => Ok(csv::table(layout.map(), answer).into_bytes()),
            Self::GeoTiff => geotiff::ranks(layout, &answer.pieces),
        }
    }

    /// What keeps GIS software from putting such a file in its place, if anything does.
    pub fn caveat(self, map: Option<&Map>) -> Option<&'static str> {
        let Some(map) = map else {
            return Some("the grid lies on no map, so the coordinates are its columns and rows");
        };
        match (self, map.crs(), map.unit()) {
            (Self::GeoTiff | Self::Csv, ..) | (_, Some(_), _) | (.., Unit::Degrees) => None,
            (_, None, Unit::Unstated) => Some(
                "the input names no projection, so GIS software will take this file for longitude and latitude; `ogr2ogr -a_srs EPSG:CODE out.gpkg in.geojson` assigns one",
            ),
            (_, None, _) => Some(
                "the input's projection has no code and no text, so GIS software will take this file for longitude and latitude; `ogr2ogr -a_srs \"$(gdalsrsinfo -o wkt1 --single-line in.tif)\" out.gpkg in.geojson` assigns it",
            ),
        }
    }
}

/// A short name for a unit, if it is stated.
pub fn unit_name(unit: Unit) -> Option<String> {
    match unit {
        Unit::Length(1.0) => Some("m".into()),
        Unit::Length(1000.0) => Some("km".into()),
        Unit::Length(0.3048) => Some("ft".into()),
        Unit::Length(0.304_800_6..0.304_800_7) => Some("US ft".into()),
        Unit::Length(metres) => Some(format!("units of {metres:.4} m")),
        Unit::Degrees => Some("degrees".into()),
        _ => None,
    }
}
