//! What a user can say about the input, where the content alone does not decide.

use std::fmt;
use std::str::FromStr;

use super::encoding::Encoding;
use super::nodata::{Marker, Nodata};
use super::range::CellRange;
use crate::map::Unit;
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
    /// Lines in which every digit is a cell. It is never detected.
    Digits,
}

const NAMES: [(&str, Format); 7] = [
    ("judge", Format::Judge),
    ("text", Format::Text),
    ("csv", Format::Csv),
    ("npy", Format::Npy),
    ("asc", Format::Asc),
    ("tiff", Format::Tiff),
    ("digits", Format::Digits),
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
                "no format is called {name:?}; they are judge, text, csv, npy, asc, tiff and digits"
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
    pub(super) range: Option<CellRange>,
    pub(super) encoding: Option<Encoding>,
    pub(super) decimal_comma: Option<bool>,
    pub(super) nodata: Vec<Marker>,
    nodata_words: Vec<String>,
    /// From 1.
    pub(super) band: Option<usize>,
    pub(super) any_band: bool,
    pub(super) map_unit: Option<Unit>,
    pub(super) crs: Option<String>,
    pub(super) is_mask: bool,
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

    /// Whether a table's first row holds labels. With `false` every row of numbers is data, and
    /// none draws a warning. With a [`range`](Self::range), the labels are the row above it.
    pub fn header(self, labels: bool) -> Self {
        Self { header: Some(labels), ..self }
    }

    /// As [`header`](Self::header), for the first column.
    pub fn index(self, labels: bool) -> Self {
        Self { index: Some(labels), ..self }
    }

    /// Reads only these cells of a table. All of them are data.
    pub fn range(self, range: CellRange) -> Self {
        Self { range: Some(range), ..self }
    }

    /// The encoding of a text, and so of its labels.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// Whether decimals are written with a comma. The other mark may then group thousands.
    pub fn decimal_comma(self, comma: bool) -> Self {
        Self { decimal_comma: Some(comma), ..self }
    }

    /// Treats this value as missing, besides any others.
    pub fn nodata(mut self, value: impl Into<Value>) -> Self {
        self.nodata.push(Marker::new(value.into()));
        self
    }

    /// Treats a cell of a text that is this word as missing, besides any others.
    pub fn nodata_word(mut self, word: impl Into<String>) -> Self {
        let word = word.into();
        // A number must match however it is written.
        let number = word.replace(',', ".");
        if let Ok(whole) = number.parse() {
            self.nodata.push(Marker::new(Value::Integer(whole)));
        } else if let Ok(decimal) = number.parse() {
            self.nodata.push(Marker::new(Value::Decimal(decimal)));
        } else {
            self.nodata_words.push(word);
        }
        self
    }

    /// Reads this band of a TIFF image, counted from 1. An image with several bands needs it.
    pub fn band(self, band: usize) -> Self {
        Self { band: Some(band), ..self }
    }

    /// Reads the first band of several, where none is chosen. Other formats ignore this.
    pub fn any_band(self) -> Self {
        Self { any_band: true, ..self }
    }

    /// What the map's coordinates are, where the file does not say or is wrong. A unit of length makes any map flat.
    pub fn map_unit(self, unit: Unit) -> Self {
        Self { map_unit: Some(unit), ..self }
    }

    /// The map's projection, as [`Map::crs`](crate::Map::crs) gives one, in place of what the file states or lacks.
    pub fn crs(self, crs: impl Into<String>) -> Self {
        Self { crs: Some(crs.into()), ..self }
    }

    /// For a footprint or a mask, where a first line of zeros and ones is data.
    pub(crate) fn for_mask() -> Self {
        Self { is_mask: true, ..Self::default() }
    }

    /// A copy for one input, whose markers no cell has met.
    pub(super) fn afresh(&self) -> Self {
        Self {
            nodata: self.nodata.iter().map(|marker| Marker::new(marker.value)).collect(),
            ..self.clone()
        }
    }

    pub(super) fn markers(&self) -> Nodata {
        Nodata { values: self.nodata.clone(), words: self.nodata_words.clone(), was_float32: false }
    }

    /// The name of an option that is set, and that only a table can have.
    pub(super) fn table_option(&self) -> Option<&'static str> {
        if self.range.is_some() {
            Some("range")
        } else if self.header == Some(true) {
            Some("header")
        } else if self.index == Some(true) {
            Some("index")
        } else {
            None
        }
    }

    /// Refuses options that mean nothing in `format`.
    pub(super) fn check_for(&self, format: Format) -> Result<()> {
        let is_table = matches!(format, Format::Text | Format::Csv);
        let is_text = !matches!(format, Format::Npy | Format::Tiff);
        let (name, meant_for) = if let Some(name) = self.table_option()
            && !is_table
        {
            (name, "tables")
        } else if self.encoding.is_some() && !is_text {
            ("encoding", "text")
        } else if !self.nodata_words.is_empty() && !is_text {
            ("nodata", "numbers here, and takes words only for text")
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
