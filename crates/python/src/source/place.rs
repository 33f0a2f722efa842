//! Where an array lies on a map.

use pyo3::prelude::*;
use tetromax::Map;

use crate::wording::exception;

#[derive(FromPyObject)]
pub struct Place {
    transform: [f64; 6],
    crs: Option<String>,
    unit: Option<String>,
    coordinates_unit: Option<String>,
}

pub fn map_of(place: Option<&Place>) -> PyResult<Option<Map>> {
    let map = |place: &Place| {
        let unit = place.unit.as_deref().map(str::parse).transpose()?;
        let map = Map::from_transform(place.transform, place.crs.as_deref(), unit)?;
        match place.coordinates_unit.as_deref().filter(|_| unit.is_none()) {
            Some(stated) => map.with_coordinates_in(stated),
            None => Ok(map),
        }
    };
    place.map(map).transpose().map_err(exception)
}
