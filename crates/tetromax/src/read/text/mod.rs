//! Decodes chunks of text. [`vector`] is tried first, and takes only clean rows of short integers.
//! [`plain`] takes everything, defines what is right, and words every error.

mod fields;
mod number;
mod plain;
mod vector;

use fearless_simd::Level;
pub(super) use fields::{Field, Fields, Separator, is_comment, lines, trim};
pub(super) use number::{Notation, Token};
pub(super) use plain::Column;

use super::chunks::{Chunk, Cut};
use super::position::Position;
use crate::grid::Cells;
use crate::message::Error;
use crate::number::Value;

/// How the data of a text is written.
#[derive(Clone, Debug)]
pub(super) struct Dialect {
    pub separator: Separator,
    pub notation: Notation,
    /// The values on a line, or `None` where lines are not rows.
    pub cols: Option<usize>,
    /// Whether a label comes before them.
    pub index: bool,
}

/// Buffers that a thread reuses.
#[derive(Default)]
pub(super) struct Scratch {
    vector: vector::Buffers,
    plain: Column,
}

pub(super) struct Decoded<'a> {
    pub cells: Cells<'a>,
    pub lines: u64,
    pub comments: usize,
    pub labels: Vec<Vec<u8>>,
    /// Cells up to the end of the last row that is more than separators.
    pub written_cells: usize,
    /// Whether any row has something in its last field.
    pub last_column_written: bool,
}

impl<'a> Decoded<'a> {
    /// Cells that were all written out, with nothing else between them.
    pub fn whole(cells: Cells<'a>, lines: u64) -> Self {
        let written_cells = cells.len();
        Self {
            cells,
            lines,
            comments: 0,
            labels: Vec::new(),
            written_cells,
            last_column_written: written_cells > 0,
        }
    }
}

impl Dialect {
    pub fn blanks(notation: Notation, cols: Option<usize>) -> Self {
        Self { separator: Separator::Blanks, notation, cols, index: false }
    }

    pub fn cut(&self) -> Cut {
        if self.cols.is_some() { Cut::Line } else { Cut::LineOrGap(b" \t") }
    }

    /// Gives `None` for a malformed chunk; [`fault`](Self::fault) then says why.
    pub fn decode<'a>(
        &self,
        chunk: &Chunk,
        scratch: &'a mut Scratch,
        nodata: &[Value],
        level: Level,
    ) -> Option<Decoded<'a>> {
        vector::decode(level, self, chunk.padded(), &mut scratch.vector).or_else(|| {
            plain::decode(self, chunk.bytes(), usize::MAX, nodata, &mut scratch.plain).ok()
        })
    }

    /// The first fault in `text`. A value beyond the first `room` is the error that `surplus` makes.
    pub fn fault(
        &self,
        text: &[u8],
        start: Position,
        room: usize,
        nodata: &[Value],
        surplus: impl FnOnce() -> Error,
    ) -> Error {
        match plain::decode(self, text, room, nodata, &mut Column::default()) {
            Err(fault) => fault.error.unwrap_or_else(surplus).at(start.place(text, fault.range)),
            Ok(_) => surplus(),
        }
    }
}

/// Panics if the vector parser, at any level, accepts `text` and differs from the plain parser.
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub fn compare_parsers(text: &[u8], separator: Option<u8>, cols: Option<usize>) -> bool {
    use super::chunks::PADDING;

    let separator = separator.map_or(Separator::Blanks, Separator::Byte);
    let dialect = Dialect { separator, ..Dialect::blanks(Notation::POINT, cols) };
    let padded = [&[b'\n'; PADDING], text, &[b'\n'; PADDING]].concat();
    let facts = |decoded: Decoded<'_>| {
        let values: Vec<Option<Value>> =
            (0..decoded.cells.len()).map(|index| decoded.cells.get(index)).collect();
        (
            values,
            decoded.lines,
            decoded.comments,
            decoded.written_cells,
            decoded.last_column_written,
        )
    };
    let expected =
        plain::decode(&dialect, text, usize::MAX, &[], &mut Column::default()).ok().map(facts);
    let mut accepted = true;
    for (name, level) in crate::machine::supported_levels() {
        let found =
            vector::decode(level, &dialect, &padded, &mut vector::Buffers::default()).map(facts);
        assert!(found.is_none() || found == expected, "{name}: {found:?}, not {expected:?}");
        accepted &= found.is_some();
    }
    accepted
}
