//! Files that hold shapes and no grid: GeoJSON, and tables of points.

mod geojson;
mod points;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use geojson::geojson;

use super::layout::Layout;
use super::{Format, encoding, source};
use crate::map::Shapes;
use crate::message::{Error, Result};

/// What a file holds shows within so many bytes.
const HEAD_BYTES: u64 = 64 << 10;

/// The outlines of all countries at their finest take a fifth of this.
const MAX_BYTES: u64 = 4 << 30;

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub(crate) fn is_geojson(path: &Path) -> bool {
    ["geojson", "json"].contains(&extension(path).as_str())
}

/// What a file of shapes is called that is not read.
pub(crate) fn foreign_shapes(path: &Path) -> Option<&'static str> {
    Some(match extension(path).as_str() {
        "shp" | "shx" | "dbf" => "a shapefile",
        "gpkg" => "a GeoPackage",
        "kml" | "kmz" => "KML",
        "gml" => "GML",
        "gpx" => "GPX",
        "fgb" => "FlatGeobuf",
        _ => return None,
    })
}

/// The shapes in a file and how they were read, or `None` if it may be a grid.
pub(crate) fn read_shapes(path: &Path) -> Result<Option<(Shapes, Layout)>> {
    let file = File::open(path)?;
    if let Some(what) = foreign_shapes(path) {
        return Err(Error::input(format!("this file is {what}, which tetromax does not read"))
            .hint("convert it: `ogr2ogr -t_srs EPSG:4326 out.geojson FILE`, followed by a layer's name if it has several"));
    }
    // A pipe can be read only once, so nothing but its name may say what it holds.
    if !file.metadata()?.is_file() && !is_geojson(path) {
        return Ok(None);
    }
    let (start, bytes) = source::unpack(Box::new(file))?;
    let mut bytes = encoding::transcode(bytes, &start, None);
    let mut text = Vec::new();
    bytes.by_ref().take(HEAD_BYTES).read_to_end(&mut text)?;
    let head = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).trim_ascii_start();
    let is_json = is_geojson(path)
        || head.starts_with(b"{") && head[1..].trim_ascii_start().starts_with(b"\"");
    let header = points::Header::find(&text).filter(|_| !is_json);
    if !is_json && header.is_none() {
        return Ok(None);
    }

    if bytes.take(MAX_BYTES).read_to_end(&mut text)? as u64 == MAX_BYTES {
        return Err(Error::limit(format!(
            "a file of shapes has the limit of {} GiB",
            MAX_BYTES >> 30
        )));
    }
    let mut layout = Layout::new(Format::Text, 0);
    let shapes = match header {
        Some(header) => header.read(&text, &mut layout)?,
        None => geojson(&String::from_utf8_lossy(&text))?,
    };
    Ok(Some((shapes, layout)))
}
