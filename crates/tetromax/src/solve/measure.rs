//! Lengths and areas as a user gives them: in cells, or on the map.

use std::fmt;
use std::str::FromStr;

use crate::message::{Error, Result};
use crate::number::Value;

const KILOMETRE: f64 = 1000.0;
const HECTARE: f64 = 10_000.0;

/// A radius, a side or a distance. It is parsed from `12`, `300m` or `2.5km`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// In sides of a cell.
    Cells(f64),
    /// On the grid's map.
    Metres(f64),
}

/// The size of a piece. It is parsed from `64`, `900m2`, `500ha`, `2km2` or `1%`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Area {
    /// Exactly so many cells.
    Cells(usize),
    /// On the grid's map, rounded to the nearest count of cells.
    SquareMetres(f64),
    /// Of the cells that hold a value, rounded to the nearest count of cells.
    Percent(f64),
}

impl Length {
    pub(super) fn number(self) -> f64 {
        let (Self::Cells(number) | Self::Metres(number)) = self;
        number
    }

    pub(super) fn check(self, what: &str) -> Result<()> {
        if !(0.0..f64::INFINITY).contains(&self.number()) {
            return Err(Error::query(format!("{what} must be a number from 0, not {self}")));
        }
        Ok(())
    }
}

/// Refuses a count that is 0 or above `most`.
pub(super) fn check_count(name: &str, count: usize, most: usize) -> Result<usize> {
    match count {
        0 => Err(Error::query(format!("{name} must be at least 1"))),
        _ if count > most => Err(Error::limit(format!("{name} has the limit {most}"))),
        _ => Ok(count),
    }
}

impl From<f64> for Length {
    fn from(cells: f64) -> Self {
        Self::Cells(cells)
    }
}

/// The number, and the unit after it in lower case.
fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim().to_lowercase().replace('²', "2");
    let (number, unit) = text.split_at(text.find(['k', 'm', 'h', '%']).unwrap_or(text.len()));
    Some((number.trim().parse().ok()?, unit.into()))
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match number_and_unit(text) {
            Some((number, unit)) if unit.is_empty() => Ok(Self::Cells(number)),
            Some((number, unit)) if unit == "m" => Ok(Self::Metres(number)),
            Some((number, unit)) if unit == "km" => Ok(Self::Metres(number * KILOMETRE)),
            _ => Err(Error::query(format!(
                "a length is a number of cells, or ends in m or km; {text:?} is neither"
            ))),
        }
    }
}

impl FromStr for Area {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match number_and_unit(text) {
            Some((number, unit)) if unit.is_empty() && number >= 0.0 && number.fract() == 0.0 => {
                Ok(Self::Cells(number as usize))
            }
            Some((number, unit)) if unit == "m2" => Ok(Self::SquareMetres(number)),
            Some((number, unit)) if unit == "ha" => Ok(Self::SquareMetres(number * HECTARE)),
            Some((number, unit)) if unit == "km2" => {
                Ok(Self::SquareMetres(number * KILOMETRE * KILOMETRE))
            }
            Some((number, unit)) if unit == "%" => Ok(Self::Percent(number)),
            _ => Err(Error::query(format!(
                "a size is a whole number of cells, or ends in m2, ha, km2 or %; {text:?} is neither"
            ))),
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cells(cells) => write!(f, "{}", Value::from(cells)),
            Self::Metres(metres) if metres >= KILOMETRE => {
                write!(f, "{} km", Value::from(metres / KILOMETRE))
            }
            Self::Metres(metres) => write!(f, "{} m", Value::from(metres)),
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cells(cells) => write!(f, "{cells}"),
            Self::SquareMetres(area) if area >= HECTARE => {
                write!(f, "{} ha", Value::from(area / HECTARE))
            }
            Self::SquareMetres(area) => write!(f, "{} m2", Value::from(area)),
            Self::Percent(percent) => write!(f, "{}%", Value::from(percent)),
        }
    }
}
