//! Which orientations of a shape may be placed.

use std::str::FromStr;

use crate::message::{Error, Result};

/// Which orientations of a given shape may be placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orient {
    /// Turned and mirrored at will.
    #[default]
    Free,
    /// Turned, but not mirrored.
    Rotate,
    /// Only as drawn.
    Fixed,
}

impl Orient {
    /// The orientations of a shape with no symmetry.
    pub(crate) fn count(self) -> usize {
        match self {
            Self::Free => 8,
            Self::Rotate => 4,
            Self::Fixed => 1,
        }
    }
}

impl FromStr for Orient {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "free" => Ok(Self::Free),
            "rotate" => Ok(Self::Rotate),
            "fixed" => Ok(Self::Fixed),
            _ => Err(Error::query(format!("orient is free, rotate or fixed, not {name:?}"))),
        }
    }
}
