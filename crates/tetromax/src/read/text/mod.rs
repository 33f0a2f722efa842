//! Decodes chunks of text. [`vector`] is tried first, and takes only clean rows of short integers;
//! then [`decimals`]. Both get their rows without labels, from [`strip`]. [`plain`] takes
//! everything, defines what is right, and words every error.

mod decimals;
mod dialect;
mod fields;
mod number;
pub(super) mod plain;
mod strip;
mod vector;

pub(super) use dialect::{Dialect, Rest};
use fearless_simd::Level;
pub(super) use fields::{Field, Fields, Separator};
pub(super) use number::{Notation, Token, currency_sign, is_nan};
pub(super) use plain::Column;

use super::chunks::{Chunk, PADDING};
use super::label_list::LabelList;
use super::nodata::Nodata;
use super::position::{Position, count_line_ends};
use crate::grid::Cells;
use crate::message::Error;

/// Buffers that a thread reuses.
#[derive(Default)]
pub(super) struct Scratch {
    fast: FastBuffers,
    plain: Column,
}

#[derive(Default)]
struct FastBuffers {
    stripped: Vec<u8>,
    vector: vector::Buffers,
    decimals: decimals::Buffers,
}

pub(super) struct Decoded<'a> {
    pub cells: Cells<'a>,
    pub lines: u64,
    pub comments: usize,
    pub comment_like_rows: usize,
    pub labels: LabelList,
    /// Cells up to the end of the last row that is more than separators.
    pub written_cells: usize,
    /// Whether any row has something in its last field.
    pub last_column_written: bool,
}

impl<'a> Decoded<'a> {
    /// Cells that were all written out, with nothing else between them.
    pub fn plain(cells: Cells<'a>, lines: u64) -> Self {
        let written_cells = cells.len();
        Self {
            cells,
            lines,
            comments: 0,
            comment_like_rows: 0,
            labels: LabelList::default(),
            written_cells,
            last_column_written: written_cells > 0,
        }
    }
}

impl Dialect {
    /// Gives `None` for a malformed chunk; [`fault`](Self::fault) then says why.
    pub fn decode<'a>(
        &self,
        chunk: &Chunk,
        scratch: &'a mut Scratch,
        nodata: &Nodata,
        level: Level,
    ) -> Option<Decoded<'a>> {
        self.decode_fast(chunk.padded(), &mut scratch.fast, nodata, level).or_else(|| {
            plain::decode(self, chunk.bytes(), usize::MAX, nodata, &mut scratch.plain).ok()
        })
    }

    fn decode_fast<'a>(
        &self,
        padded: &[u8],
        FastBuffers { stripped, vector, decimals }: &'a mut FastBuffers,
        nodata: &Nodata,
        level: Level,
    ) -> Option<Decoded<'a>> {
        let text = &padded[PADDING..padded.len() - PADDING];
        let (mut values, mut labelled) = (padded, None);
        if self.has_text() {
            labelled = Some(strip::values_of_rows(self, text, stripped)?);
            values = stripped;
        }
        let decoded = vector::decode(level, self, values, vector)
            .or_else(|| decimals::decode(level, self, values, nodata, decimals))?;
        let Some((rows, labels)) = labelled else { return Some(decoded) };
        // A row of a label alone has become a blank line, which they pass over.
        if decoded.cells.len() != rows * self.cols? {
            return None;
        }
        Some(Decoded { labels, lines: count_line_ends(text), ..decoded })
    }

    /// The first fault in `text`. A value beyond the first `room` is the error that `surplus` makes.
    pub fn fault(
        &self,
        text: &[u8],
        start: Position,
        room: usize,
        nodata: &Nodata,
        surplus: impl FnOnce() -> Error,
    ) -> Error {
        match plain::decode(self, text, room, nodata, &mut Column::default()) {
            Err(fault) => fault.error.unwrap_or_else(surplus).at(start.place(text, fault.range)),
            Ok(_) => surplus(),
        }
    }
}

/// Panics if a fast parser, at any level, accepts `text` and differs from the plain parser, with
/// row labels or without. Says whether the vector parser accepts it, and whether either does.
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub fn compare_parsers(text: &[u8], separator: Option<u8>, cols: Option<usize>) -> (bool, bool) {
    let separator = separator.map_or(Separator::Blanks, Separator::Byte);
    let bare = Dialect::bare(separator, Notation::POINT, cols);
    let mut dialects = vec![bare, Dialect { notation: Notation::COMMA, ..bare }];
    if let Some(cols @ 2..) = cols {
        let narrower = Dialect { cols: Some(cols - 1), ..bare };
        dialects.push(Dialect { skip: 1, index: true, ..narrower });
        dialects.push(Dialect { rest: Rest::Ignored, pads: true, ..narrower });
    }
    let padded = [&[b'\n'; PADDING], text, &[b'\n'; PADDING]].concat();
    let nodata = Nodata::default();
    let facts = |decoded: Decoded<'_>| {
        let Decoded { cells, lines, comments, labels, written_cells, last_column_written, .. } =
            decoded;
        let values: Vec<_> = (0..cells.len()).map(|index| cells.get(index)).collect();
        (values, cells.has_decimals(), lines, comments, labels, written_cells, last_column_written)
    };
    let levels = crate::machine::supported_levels();
    let mut buffers = FastBuffers::default();
    for dialect in dialects {
        let expected = plain::decode(&dialect, text, usize::MAX, &nodata, &mut Column::default())
            .ok()
            .map(facts);
        for &(name, level) in &levels {
            let found = dialect.decode_fast(&padded, &mut buffers, &nodata, level).map(facts);
            assert!(
                found.is_none() || found == expected,
                "{name}, {dialect:?}: {found:?}, not {expected:?}"
            );
        }
    }
    let mut accepted = (true, true);
    for (_, level) in levels {
        accepted.0 &= vector::decode(level, &bare, &padded, &mut buffers.vector).is_some();
        accepted.1 &= bare.decode_fast(&padded, &mut buffers, &nodata, level).is_some();
    }
    accepted
}
