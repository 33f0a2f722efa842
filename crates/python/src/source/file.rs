//! A grid in a file, with the keywords that say how to read it.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tetromax::{Cancel, ReadOptions, Reader};

use crate::interrupt::interruptibly;
use crate::keywords::Keywords;
use crate::number::{Count, Number};
use crate::wording::exception_after;

#[derive(FromPyObject)]
pub struct File<'py> {
    pub path: PathBuf,
    /// The path as the user gave it, safe to print.
    pub name: String,
    reading: Keywords<'py>,
    nodata: Vec<Marker>,
}

#[derive(FromPyObject)]
enum Marker {
    Number(Number),
    Word(String),
}

impl File<'_> {
    /// Opens the file for `read`, and puts its name to any error.
    pub fn read<T: Send>(
        &self,
        py: Python<'_>,
        cancel: &Cancel,
        read: impl FnOnce(Reader<'_>) -> tetromax::Result<T> + Send,
    ) -> PyResult<T> {
        let (path, options) = (&self.path, self.options()?);
        interruptibly(py, cancel, || read(Reader::open(path, &options)?))?
            .map_err(|error| exception_after(&format!("{}: ", self.name), &error))
    }

    fn options(&self) -> PyResult<ReadOptions> {
        let (reading, mut options) = (&self.reading, ReadOptions::new());
        if let Some(format) = reading.parsed("format")? {
            options = options.format(format);
        }
        if let Some(Count(band)) = reading.get("band", "an integer")? {
            options = options.band(band);
        }
        if let Some(range) = reading.parsed("range")? {
            options = options.range(range);
        }
        if let Some(header) = reading.switch("header")? {
            options = options.header(header);
        }
        if let Some(index) = reading.switch("index")? {
            options = options.index(index);
        }
        if let Some(mark) = reading.get::<String>("decimal", "a string")? {
            options = options.decimal_comma(is_comma(&mark)?);
        }
        if let Some(encoding) = reading.parsed("encoding")? {
            options = options.encoding(encoding);
        }
        if let Some(unit) = reading.parsed("map_unit")? {
            options = options.map_unit(unit);
        }
        if let Some(crs) = reading.get::<String>("crs", "a string")? {
            options = options.crs(crs);
        }
        for marker in &self.nodata {
            options = match marker {
                Marker::Number(number) => options.nodata(*number),
                Marker::Word(word) => options.nodata_word(word),
            };
        }
        Ok(options)
    }
}

/// The command names the marks, and pandas writes them.
fn is_comma(mark: &str) -> PyResult<bool> {
    match mark {
        "comma" | "," => Ok(true),
        "point" | "." => Ok(false),
        _ => Err(PyValueError::new_err(format!(r#"decimal is "point" or "comma", not {mark:?}"#))),
    }
}
