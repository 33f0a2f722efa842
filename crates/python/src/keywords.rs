//! The keywords of `tetromax.solve`. An error about a type names its keyword; the library checks values.

use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::wording::exception;

#[derive(FromPyObject)]
pub struct Keywords<'py>(Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    /// `None` for one that is not given.
    pub fn any(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(self.0.get_item(name)?.filter(|value| !value.is_none()))
    }

    pub fn get<T: FromPyObjectOwned<'py>>(
        &self,
        name: &str,
        expected: &str,
    ) -> PyResult<Option<T>> {
        self.any(name)?.map(|value| typed(&value, name, expected)).transpose()
    }

    pub fn is_on(&self, name: &str) -> PyResult<bool> {
        self.any(name)?.map_or(Ok(false), |value| value.is_truthy())
    }

    /// No other type will do: to pandas, `header=0` means what `header=True` does here.
    pub fn switch(&self, name: &str) -> PyResult<Option<bool>> {
        self.get(name, "True or False")
    }

    pub fn parsed<T: FromStr<Err = tetromax::Error>>(&self, name: &str) -> PyResult<Option<T>> {
        let text: Option<String> = self.get(name, "a string")?;
        text.map(|text| text.parse().map_err(exception)).transpose()
    }

    /// One string or several.
    pub fn texts(&self, name: &str) -> PyResult<Option<Vec<String>>> {
        let Some(value) = self.any(name)? else { return Ok(None) };
        if let Ok(text) = value.extract() {
            return Ok(Some(vec![text]));
        }
        let expected = "a string or several";
        let items = value.try_iter().map_err(|_| wrong_type(&value, name, expected))?;
        items.map(|item| typed(&item?, name, expected)).collect::<PyResult<_>>().map(Some)
    }
}

pub fn typed<'py, T: FromPyObjectOwned<'py>>(
    value: &Bound<'py, PyAny>,
    name: &str,
    expected: &str,
) -> PyResult<T> {
    value.extract().map_err(|_| wrong_type(value, name, expected))
}

pub fn wrong_type(value: &Bound<'_, PyAny>, name: &str, expected: &str) -> PyErr {
    let found = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{name} must be {expected}, not {found}"))
}
