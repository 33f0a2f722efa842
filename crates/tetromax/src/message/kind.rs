//! What a message says, as a kind and its data. The English words are made from those.

use std::fmt;

/// What an [`Error`](crate::Error), a [`Warning`](crate::Warning) or a [`Hint`](crate::Hint) says.
///
/// Go by this to translate a message or to act on it, since its words may change. In the words of a
/// hint, each `{}` stands for one of its settings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the words of each kind, below, say what it means")]
pub enum Message {
    /// One that has only its words.
    Other(String),

    NoSuchFile(String),
    EmptyInput,
    NoSize,
    SwappedSize {
        rows: usize,
        cols: usize,
    },
    NoNumber {
        found: String,
    },
    RowLength {
        found: usize,
        expected: usize,
    },
    TooFewValues {
        rows: usize,
        cols: usize,
        found: usize,
    },
    TooManyValues {
        rows: usize,
        cols: usize,
    },

    MaskWithoutMap {
        name: String,
        has_map: bool,
    },
    MisfitMask {
        name: String,
        how: String,
    },
    ForeignMask {
        name: String,
        grid_crs: Option<String>,
    },
    NoMap {
        wanted: String,
    },
    Unmeasurable {
        wanted: String,
        why: String,
    },
    BadCell {
        row: usize,
        col: usize,
        what: String,
    },
    PieceTooLarge {
        rows: usize,
        cols: usize,
        size: usize,
    },
    UnusedNodata {
        value: String,
    },

    SizeMayBeData,
    SwapTheSize {
        rows: usize,
        cols: usize,
    },
    NoRowOfNumbers,
    WordMayBeMissing,
    LabelOrMissing,
    BlockAlone,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Other(words) | Self::NoSuchFile(words) => f.write_str(words),
            Self::EmptyInput => f.write_str("the input is empty: it holds no data"),
            Self::NoSize => f.write_str("expected the size: two positive integers, N and M"),
            Self::SwappedSize { rows, cols } => write!(
                f,
                "N and M are swapped: the header says {rows} rows of {cols} values, but the rows have {rows}"
            ),
            Self::NoNumber { found } => write!(f, "expected a number, found \"{found}\""),
            Self::RowLength { found, expected } => {
                write!(f, "this row has {found} value(s), where {expected} are expected")
            }
            Self::TooFewValues { rows, cols, found } => {
                write!(f, "the header promises {rows} rows of {cols} values, but the input ends ")?;
                match found % cols {
                    0 => write!(f, "after {} rows", found / cols),
                    _ => write!(f, "after {found} of the {} values", rows * cols),
                }
            }
            Self::TooManyValues { rows, cols } => write!(
                f,
                "the input goes on after the {rows} rows of {cols} values that the header promises"
            ),
            Self::MaskWithoutMap { name, has_map: true } => {
                write!(f, "{name} has a projection, and the grid's map states none")
            }
            Self::MaskWithoutMap { name, has_map: false } => {
                write!(f, "{name} has a projection, and the grid lies on no map")
            }
            Self::MisfitMask { name, how } => write!(f, "{name} {how}"),
            Self::ForeignMask { name, .. } => write!(
                f,
                "{name} cannot be brought to the grid's projection: one of the two, or the shift of its datum, is not known there"
            ),
            Self::NoMap { wanted } => {
                write!(f, "{wanted} needs the size of a cell, and this grid has no map")
            }
            Self::Unmeasurable { wanted, why } => write!(f, "{wanted} {why}"),
            Self::BadCell { row, col, what } => {
                write!(f, "the cell at row {row}, column {col} (from 0) {what}")
            }
            Self::PieceTooLarge { rows, cols, size } => {
                write!(f, "no placement fits on this {rows}x{cols} grid: the piece has {size} cells")
            }
            Self::UnusedNodata { value } => write!(f, "no cell holds the nodata value {value}"),
            Self::SizeMayBeData => f.write_str(
                "a first line of two positive integers is read as the size; if it is data, pass {}",
            ),
            Self::SwapTheSize { rows, cols } => {
                write!(f, "the first line should be \"{cols} {rows}\"; if it is data, pass {{}}")
            }
            Self::NoRowOfNumbers => f.write_str("no row of numbers was found"),
            Self::WordMayBeMissing => f.write_str("if a word marks missing cells, pass it to {}"),
            Self::LabelOrMissing => f.write_str(
                "if this is a label or a remark, pass {}; if a word marks missing cells, pass it to {}",
            ),
            Self::BlockAlone => f.write_str("for one block of numbers alone, pass {}"),
        }
    }
}

impl From<String> for Message {
    fn from(words: String) -> Self {
        Self::Other(words)
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Self {
        Self::Other(words.into())
    }
}
