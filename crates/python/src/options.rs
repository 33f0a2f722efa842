//! The keywords of `tetromax.solve`, as a query.

use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyInt;
use tetromax::{Query, Shape};

use crate::array::Array;
use crate::refusal;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options<'py> {
    size: Option<Bound<'py, PyInt>>,
    diagonal: bool,
    shapes: Option<Vec<String>>,
    shape: Option<Vec<String>>,
    footprint: Option<Array<'py>>,
    orient: Option<String>,
    min: bool,
    top: Option<Bound<'py, PyInt>>,
    allow_overlap: bool,
    method: String,
    threads: Option<Bound<'py, PyInt>>,
    time_limit: Option<f64>,
}

impl Options<'_> {
    pub fn query(&self) -> PyResult<Query> {
        let mut query = Query::new()
            .diagonal(self.diagonal)
            .minimize(self.min)
            .allow_overlap(self.allow_overlap);
        query = query.method(self.method.parse().map_err(refusal)?);
        query = self.size.iter().map(count).fold(query, Query::size);
        query = self.top.iter().map(count).fold(query, Query::top);
        query = self.threads.iter().map(count).fold(query, Query::threads);
        if let Some(letters) = &self.shapes {
            query = query.shapes(parse_all(letters, Shape::tetromino)?);
        }
        if let Some(drawings) = &self.shape {
            query = query.shapes(parse_all(drawings, str::parse)?);
        }
        if let Some(footprint) = &self.footprint {
            query = query.shapes([Shape::from_footprint(&footprint.grid()?).map_err(refusal)?]);
        }
        if let Some(orient) = &self.orient {
            query = query.orient(orient.parse().map_err(refusal)?);
        }
        if let Some(seconds) = self.time_limit {
            let deadline = Duration::try_from_secs_f64(seconds)
                .ok()
                .and_then(|limit| Instant::now().checked_add(limit));
            query = query.deadline(deadline.ok_or_else(|| {
                PyValueError::new_err("time_limit must be a finite number of seconds, from 0")
            })?);
        }
        Ok(query)
    }
}

/// A count that is out of range becomes one that the library refuses in its own words.
fn count(number: &Bound<'_, PyInt>) -> usize {
    number.extract().unwrap_or(if number.gt(0).unwrap_or(false) { usize::MAX } else { 0 })
}

fn parse_all(texts: &[String], parse: fn(&str) -> tetromax::Result<Shape>) -> PyResult<Vec<Shape>> {
    texts.iter().map(|text| parse(text).map_err(refusal)).collect()
}
