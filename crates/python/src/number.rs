//! Python numbers, to and from those of the library.

use pyo3::prelude::*;
use tetromax::Value;

/// An `int` or a `float`.
#[derive(FromPyObject, IntoPyObject, Clone, Copy)]
pub enum Number {
    Integer(i128),
    Decimal(f64),
}

impl Number {
    /// With the digits that a result has, so that the two compare.
    pub fn as_printed(value: Value) -> Self {
        match value.into() {
            Self::Decimal(decimal) => Self::Decimal(value.to_string().parse().unwrap_or(decimal)),
            integer => integer,
        }
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        match number {
            Number::Integer(whole) => Self::Integer(whole),
            Number::Decimal(decimal) => Self::Decimal(decimal),
        }
    }
}

impl From<Value> for Number {
    fn from(value: Value) -> Self {
        match value.as_integer() {
            Some(whole) => Self::Integer(whole),
            None => Self::Decimal(value.to_f64()),
        }
    }
}

/// An `int`. One that is out of range becomes one that the library refuses in its own words.
#[derive(FromPyObject, Clone, Copy)]
pub struct Count(#[pyo3(from_py_with = saturated)] pub usize);

fn saturated(number: &Bound<'_, PyAny>) -> PyResult<usize> {
    let number = number.call_method0("__index__")?;
    if number.lt(0)? {
        return Ok(0);
    }
    Ok(number.extract().unwrap_or(usize::MAX))
}
