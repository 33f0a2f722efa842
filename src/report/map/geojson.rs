//! The placements as GeoJSON, in the map's own coordinates.

use serde_json::{Value as Json, json};
use tetromax::{Map, Polygon, Run, polygons};

use crate::report::answer::Answer;
use crate::report::json::{add_disc, add_shares, decimal, number};

/// The EPSG code of longitude and latitude on WGS 84, which by that name has latitude first.
const WGS_84: u16 = 4326;

/// A GeoJSON document, with a line for each placement.
pub fn feature_collection(map: Option<&Map>, answer: &Answer) -> String {
    let mut document = String::from(r#"{"type":"FeatureCollection","#);
    // The standard has dropped this member, but GDAL, and so QGIS, still follows it.
    if let Some((code, crs)) = map.and_then(|map| Some((map.epsg(), map.crs()?))) {
        let name = match code {
            Some(WGS_84) => "urn:ogc:def:crs:OGC:1.3:CRS84".into(),
            Some(code) => format!("urn:ogc:def:crs:EPSG::{code}"),
            None => crs,
        };
        document += &format!(r#""crs":{},"#, json!({"type": "name", "properties": {"name": name}}));
    }
    document += r#""features":["#;
    for (rank, piece) in (1..).zip(&answer.pieces) {
        let (sum, cells) = (piece.sum, piece.size());
        let area = cells as f64 * map.map_or(1.0, Map::cell_area);
        // In a cover, a sum is only that of the cells which a disc adds.
        let is_cover = answer.total.is_some() && answer.shares.share.is_some();
        let mut properties = json!({
            "rank": rank,
            "sum": number(sum),
            "cells": cells,
            "area": decimal(area),
            "hectares": piece.hectares.map(decimal),
            "proven": rank <= answer.proven,
            "mean": (!is_cover).then(|| decimal(sum.to_f64() / cells as f64)),
        });
        add_disc(&mut properties, piece.centre, piece.filled, piece.site.as_deref(), map);
        add_shares(&mut properties, answer.shares);
        let feature = json!({"type": "Feature", "properties": properties, "geometry": geometry(&piece.runs, map)});
        document += if rank == 1 { "\n" } else { ",\n" };
        document += &feature.to_string();
    }
    document + "\n]}\n"
}

fn geometry(runs: &[Run], map: Option<&Map>) -> Json {
    let point = |&(x, y): &(f64, f64)| json!([decimal(x), decimal(y)]);
    let rings = |polygon: &Polygon| -> Json {
        polygon.iter().map(|ring| ring.iter().map(point).collect::<Json>()).collect()
    };
    match &polygons(runs, map)[..] {
        [polygon] => json!({"type": "Polygon", "coordinates": rings(polygon)}),
        several => {
            let coordinates: Json = several.iter().map(rings).collect();
            json!({"type": "MultiPolygon", "coordinates": coordinates})
        }
    }
}
