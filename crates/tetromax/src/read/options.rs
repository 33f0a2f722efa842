//! What a user can say about the input, where the content alone does not decide.

use std::fmt;
use std::str::FromStr;

use crate::message::{Error, Hint, Result, Setting};
use crate::number::Value;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line `N M`, then N lines of M numbers.
    Judge,
    /// Rows of numbers split by blanks, or nested lists.
    Text,
    /// Rows of numbers split by commas, semicolons, tabs or bars.
    Csv,
    /// A NumPy array.
    Npy,
    /// An Esri ASCII grid.
    Asc,
    /// A TIFF or GeoTIFF image.
    Tiff,
}

const NAMES: [(&str, Format); 6] = [
    ("judge", Format::Judge),
    ("text", Format::Text),
    ("csv", Format::Csv),
    ("npy", Format::Npy),
    ("asc", Format::Asc),
    ("tiff", Format::Tiff),
];

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMES.iter().filter(|(_, format)| format == self).try_for_each(|(name, _)| f.pad(name))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = NAMES.iter().find(|(known, _)| *known == name).map(|&(_, format)| format);
        found.ok_or_else(|| {
            Error::query(format!(
                "no format is called {name:?}; they are judge, text, csv, npy, asc and tiff"
            ))
        })
    }
}

/// How to read a grid. Whatever is not set is detected from the content.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) format: Option<Format>,
    pub(super) header: Option<bool>,
    pub(super) index: Option<bool>,
    pub(super) decimal_comma: Option<bool>,
    pub(super) nodata: Vec<Value>,
    /// From 1.
    pub(super) band: Option<usize>,
}

impl ReadOptions {
    /// Options that leave everything to the content.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the input as this format.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Whether a table's first row holds labels.
    pub fn header(self, labels: bool) -> Self {
        Self { header: Some(labels), ..self }
    }

    /// Whether a table's first column holds labels.
    pub fn index(self, labels: bool) -> Self {
        Self { index: Some(labels), ..self }
    }

    /// Whether decimals are written with a comma. The other mark may then group thousands.
    pub fn decimal_comma(self, comma: bool) -> Self {
        Self { decimal_comma: Some(comma), ..self }
    }

    /// Treats this value as missing, besides any others.
    pub fn nodata(mut self, value: impl Into<Value>) -> Self {
        self.nodata.push(value.into());
        self
    }

    /// Reads this band of a TIFF image, counted from 1. An image with several bands needs it.
    pub fn band(self, band: usize) -> Self {
        Self { band: Some(band), ..self }
    }

    /// Refuses options that mean nothing in `format`.
    pub(super) fn check_for(&self, format: Format) -> Result<()> {
        let is_table = matches!(format, Format::Text | Format::Csv);
        let is_text = !matches!(format, Format::Npy | Format::Tiff);
        let (name, meant_for) = if self.header == Some(true) && !is_table {
            ("header", "tables")
        } else if self.index == Some(true) && !is_table {
            ("index", "tables")
        } else if self.decimal_comma.is_some() && !is_text {
            ("decimal", "text")
        } else if self.band.is_some() && format != Format::Tiff {
            ("band", "TIFF images")
        } else {
            return Ok(());
        };
        Err(Error::query(format!("an option does not apply to the format, which is {format}"))
            .hint(Hint::new(format!("{{}} is for {meant_for}"), [Setting::Named(name)])))
    }
}
