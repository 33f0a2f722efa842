//! What a map's coordinates are measured in.

use std::str::FromStr;

use crate::message::{Error, Result};

pub(crate) const FOOT: f64 = 0.3048;
pub(super) const SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// What a map's coordinates are measured in. It is parsed from `m`, `ft`, `us-ft` or `degrees`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Unit {
    /// A unit of length that is this many metres.
    Length(f64),
    /// Longitude and latitude.
    Degrees,
    /// The file does not say.
    #[default]
    Unstated,
}

impl Unit {
    /// From a name that the CF conventions allow. A length may have a factor, as in `0.3048 metre`.
    pub(super) fn of_coordinates(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let with_factor =
            name.split_once(' ').and_then(|(factor, rest)| Some((factor.parse().ok()?, rest)));
        let (factor, name): (f64, &str) = with_factor.unwrap_or((1.0, &name));
        let metres = match name.replace(' ', "_").trim_end_matches('s') {
            angle if angle.starts_with("degree") => return Some(Self::Degrees),
            "m" | "metre" | "meter" => 1.0,
            "km" | "kilometre" | "kilometer" => 1000.0,
            "ft" | "foot" | "feet" => FOOT,
            "us_survey_foot" | "us_survey_feet" | "us-ft" => SURVEY_FOOT,
            _ => return None,
        };
        (factor > 0.0 && factor.is_finite()).then_some(Self::Length(factor * metres))
    }

    pub(crate) fn metres(self) -> Option<f64> {
        if let Self::Length(metres) = self { Some(metres) } else { None }
    }
}

impl FromStr for Unit {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "m" => Ok(Self::Length(1.0)),
            "ft" => Ok(Self::Length(FOOT)),
            "us-ft" => Ok(Self::Length(SURVEY_FOOT)),
            "degrees" => Ok(Self::Degrees),
            _ => {
                Err(Error::query(format!("a map's unit is m, ft, us-ft or degrees, not {name:?}")))
            }
        }
    }
}
