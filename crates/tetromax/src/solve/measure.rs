//! Lengths and areas as a user gives them: in cells, or on the map.

use std::fmt;
use std::str::FromStr;

use crate::map::{FOOT, HECTARE};
use crate::message::{Error, Result};
use crate::number::Value;

const KILOMETRE: f64 = 1000.0;
const MILE: f64 = 5280.0 * FOOT;
const ACRE: f64 = MILE * MILE / 640.0;

/// Each unit in metres, or in square metres.
const LENGTHS: [(&str, f64); 4] = [("m", 1.0), ("km", KILOMETRE), ("ft", FOOT), ("mi", MILE)];
const AREAS: [(&str, f64); 8] = [
    ("m2", 1.0),
    ("ha", HECTARE),
    ("km2", KILOMETRE * KILOMETRE),
    ("ft2", FOOT * FOOT),
    ("ac", ACRE),
    ("acre", ACRE),
    ("acres", ACRE),
    ("mi2", MILE * MILE),
];

/// A radius, a side or a distance. It is parsed from `12`, `300m`, `2.5km`, `900ft` or `3mi`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// In sides of a cell.
    Cells(f64),
    /// On the grid's map.
    Metres(f64),
}

/// The size of a piece. It is parsed from `64`, `900m2`, `500ha`, `2km2`, `900ft2`, `50acres`,
/// `2mi2` or `1%`.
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

/// What a [density](crate::Query::density) is for. It is parsed from `m2`, `ha`, `km2`, `ft2`, `acre` or `mi2`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AreaUnit(pub(super) f64);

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
    let start = text.find(|letter: char| letter == '%' || letter.is_alphabetic() && letter != 'e');
    let (number, unit) = text.split_at(start.unwrap_or(text.len()));
    Some((number.trim().parse().ok()?, unit.into()))
}

/// The number in `text` times the size of its unit, if that is among `units`.
fn converted(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let (number, unit) = number_and_unit(text)?;
    units.iter().find(|(name, _)| *name == unit).map(|(_, size)| number * size)
}

/// An amount in the unit of the first of the `typed` texts that means it.
pub(super) fn as_typed<T: FromStr + PartialEq + fmt::Display>(
    amount: T,
    typed: &[String],
) -> String {
    let text = typed.iter().find(|text| text.parse().is_ok_and(|parsed: T| parsed == amount));
    match text.and_then(|text| number_and_unit(text)) {
        Some((number, unit)) if unit.len() > 1 || unit == "m" => {
            format!("{} {unit}", Value::from(number))
        }
        _ => amount.to_string(),
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let length = converted(text, &[("", 1.0)])
            .map(Self::Cells)
            .or(converted(text, &LENGTHS).map(Self::Metres));
        length.ok_or_else(|| {
            Error::query(format!(
                "a length is a number of cells, or ends in m, km, ft or mi; {text:?} is neither"
            ))
        })
    }
}

impl FromStr for Area {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match number_and_unit(text) {
            Some((number, unit)) if unit.is_empty() && number >= 0.0 && number.fract() == 0.0 => {
                Ok(Self::Cells(number as usize))
            }
            Some((number, unit)) if unit == "%" => Ok(Self::Percent(number)),
            _ => converted(text, &AREAS).map(Self::SquareMetres).ok_or_else(|| {
                Error::query(format!(
                    "a size is a whole number of cells, or ends in m2, ha, km2, ft2, acres, mi2 or %; {text:?} is neither"
                ))
            }),
        }
    }
}

impl FromStr for AreaUnit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase().replace('²', "2");
        let found = AREAS.iter().find(|(known, _)| *known == name).map(|&(_, size)| Self(size));
        found.ok_or_else(|| {
            Error::query(format!("a unit of area is m2, ha, km2, ft2, acre or mi2, not {text:?}"))
        })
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
