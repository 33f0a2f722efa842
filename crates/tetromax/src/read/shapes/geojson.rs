//! GeoJSON: its polygons, lines and points, wherever they are nested.
//!
//! Each object is taken apart only when it is reached, so that memory goes to coordinates and not to a
//! tree of the document.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use serde_json::value::RawValue;

use crate::map::{Coordinates, Feature, Projection, Shapes};
use crate::message::{Error, Result};

/// Real files nest collections twice at most.
const MAX_DEPTH: usize = 32;

/// The members of an object, each as its text.
struct Object<'a>(BTreeMap<String, &'a RawValue>);

type Point = (f64, f64);

pub(crate) fn geojson(text: &str) -> Result<Shapes> {
    let members = serde_json::from_str(text.trim_start_matches('\u{feff}'));
    let document =
        Object(members.map_err(|error| Error::input(format!("it is not GeoJSON: {error}")))?);
    let mut features = Vec::new();
    if document.kind()? == "FeatureCollection" {
        for (number, feature) in (1..).zip(list(document.get("features"), "features")?) {
            let feature = Object::of(feature).and_then(|feature| feature.feature());
            features
                .push(feature.map_err(|error| Error::input(format!("feature {number}: {error}")))?);
        }
    } else {
        features.push(document.feature()?);
    }

    let crs: Json = serde_json::from_str(document.get("crs")).unwrap_or_default();
    let name = match (&crs["properties"]["name"], &crs["properties"]["code"]) {
        _ if crs.is_null() => return Ok(Shapes { features, coordinates: Coordinates::Unnamed }),
        (Json::String(name), _) => name.clone(),
        (_, Json::Number(code)) => format!("EPSG:{code}"),
        _ => crs.to_string(),
    };
    let projection = Projection::parse(&name).unwrap_or_else(|| Projection::unknown(&name));
    Ok(Shapes { features, coordinates: Coordinates::Named(projection) })
}

impl<'a> Object<'a> {
    fn of(text: &'a str) -> Result<Self> {
        serde_json::from_str(text).map(Self).map_err(|_| Error::input("expected an object"))
    }

    fn get(&self, name: &str) -> &'a str {
        self.0.get(name).map_or("null", |member| member.get())
    }

    fn kind(&self) -> Result<String> {
        serde_json::from_str(self.get("type"))
            .map_err(|_| Error::input("an object has no \"type\""))
    }

    /// A feature, or a geometry as one.
    fn feature(&self) -> Result<Feature> {
        let properties = Some(self.get("properties")).filter(|text| text.starts_with('{'));
        let mut feature = Feature { properties: properties.map(Into::into), ..Feature::default() };
        self.add_to(&mut feature, 0)?;
        Ok(feature)
    }

    fn add_to(&self, feature: &mut Feature, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(Error::limit(format!("collections have the limit of {MAX_DEPTH} levels")));
        }
        let coordinates = self.get("coordinates");
        match self.kind()?.as_str() {
            "Feature" if self.get("geometry") == "null" => {}
            "Feature" => Self::of(self.get("geometry"))?.add_to(feature, depth + 1)?,
            "GeometryCollection" => {
                for part in list(self.get("geometries"), "geometries")? {
                    Self::of(part)?.add_to(feature, depth + 1)?;
                }
            }
            "Point" if list(coordinates, "numbers")?.is_empty() => {}
            "Point" => feature.points.push(point(coordinates)?),
            "MultiPoint" => feature.points.extend(path(coordinates)?),
            "LineString" => feature.lines.push(path(coordinates)?),
            "MultiLineString" => feature.lines.extend(paths(coordinates)?),
            "Polygon" => feature.polygons.push(paths(coordinates)?),
            "MultiPolygon" => {
                for polygon in list(coordinates, "polygons")? {
                    feature.polygons.push(paths(polygon)?);
                }
            }
            other => return Err(Error::input(format!("{other:?} is no type of GeoJSON"))),
        }
        Ok(())
    }
}

fn list<'a>(text: &'a str, of: &str) -> Result<Vec<&'a str>> {
    let items: Vec<&RawValue> =
        serde_json::from_str(text).map_err(|_| Error::input(format!("expected a list of {of}")))?;
    Ok(items.into_iter().map(RawValue::get).collect())
}

fn paths(text: &str) -> Result<Vec<Vec<Point>>> {
    list(text, "lines or rings")?.into_iter().map(path).collect()
}

fn path(text: &str) -> Result<Vec<Point>> {
    list(text, "points")?.into_iter().map(point).collect()
}

fn point(text: &str) -> Result<Point> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let numbers = list(text, "numbers").unwrap_or_default();
    let point = numbers.first_chunk().and_then(|&[x, y]| number(x).zip(number(y)));
    point.ok_or_else(|| Error::input("expected a point, as two numbers"))
}
