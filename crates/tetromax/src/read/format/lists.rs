//! Nested lists, as pasted from Python, NumPy, JSON or C, where each innermost list is a row; and
//! MATLAB's one list, where a semicolon ends a row.

use std::ops::Range;

use super::check_cols;
use crate::grid::{Cells, Grid};
use crate::message::{Error, Message, Result, Warning};
use crate::read::chunks::{Chunk, Chunks, Cut, MAX_LINE, too_long_without_values};
use crate::read::layout::Layout;
use crate::read::lines::{is_comment, lines, trim};
use crate::read::nodata::Nodata;
use crate::read::text::{Column, Field, Fields, Notation, Separator, Token};
use crate::read::{Format, ReadOptions, Reader, check_fits_memory};

const OPENING: &[u8] = b"[({";
const CLOSING: &[u8] = b"])}";

const CHUNK_BYTES: usize = 256 << 10;

/// The `=` after the name of a variable stands within this many bytes.
const LONGEST_NAME: usize = 80;

/// Calls nest no deeper than `array([np.int64(1)])` does, with room to spare.
const MOST_CALLS: usize = 8;

/// Whether a word before a bracket only wraps what follows, as `array` and `np.int64` do.
fn is_wrapper(word: &[u8]) -> bool {
    word.starts_with(b"np.")
        || [&b"array"[..], b"tensor", b"matrix"].iter().any(|end| word.ends_with(end))
}

/// Where the lists start, after something like `grid = ` or `np.array`.
fn start_in(text: &[u8]) -> Option<usize> {
    let line = &text[lines(text).next()?];
    let mut from = 0;
    if !OPENING.contains(line.first()?) {
        from = line.iter().take(LONGEST_NAME).position(|&byte| byte == b'=').map_or(0, |at| at + 1);
    }
    let start = from + line[from..].iter().position(|byte| OPENING.contains(byte))?;
    let name = &line[trim(line, from..start)];
    (name.is_empty() || is_wrapper(name)).then_some(start)
}

pub(super) fn is_at_start(text: &[u8]) -> bool {
    let Some(start) = start_in(text) else { return false };
    let inside = text[start + 1..].trim_ascii_start();
    let first = inside.split(|byte| is_mark(*byte) || byte.is_ascii_whitespace()).next();
    let first = first.unwrap_or_default();
    inside.first().is_some_and(|byte| OPENING.contains(byte))
        || first.starts_with(b"np.")
        || is_wrapper(first) && inside[first.len()..].starts_with(b"(")
        || !first.is_empty() && Notation::POINT.parse(first).is_cell()
}

fn is_mark(byte: u8) -> bool {
    b",;".contains(&byte) || OPENING.contains(&byte) || CLOSING.contains(&byte)
}

pub(super) fn open<'a>(mut chunks: Chunks<'a>, options: &ReadOptions) -> Result<Reader<'a>> {
    chunks.skip(start_in(chunks.held()).unwrap_or(0));
    let mut lists = Lists { nodata: options.markers(), ..Lists::default() };
    let (mut chunk, mut all) = (Chunk::default(), Cells::default());
    let (mut position, mut idle_bytes) = (chunks.position, 0);
    while chunks.next(&mut chunk, CHUNK_BYTES, Cut::LineOrGap(b", "))? {
        let text = chunk.bytes();
        lists.column.clear();
        lists.read(text).map_err(|(error, range)| error.at(position.place(text, range)))?;
        position = position.after(text);
        idle_bytes = if lists.column.len() == 0 { idle_bytes + text.len() } else { 0 };
        if idle_bytes > MAX_LINE {
            return Err(too_long_without_values());
        }
        check_fits_memory(all.len() + lists.column.len())?;
        all.append(&lists.column.cells())?;
    }
    if lists.depth > 0 {
        let line = position.line();
        return Err(Error::input(format!("the input ends on line {line} inside a list")));
    }
    let cols = lists.cols.ok_or_else(|| Error::input("the lists are empty: they hold no data"))?;
    let mut layout = Layout::new(Format::Text, cols);
    if lists.row_spans_lines && lists.row_depth == Some(1) && all.len() == cols {
        layout.warnings.push(Warning::new(
            "the lines of this list count as one row, as NumPy prints a long one",
            "if each is a row, as in MATLAB, end it with a semicolon",
        ));
    }
    lists.nodata.mark(&mut all);
    layout.mark_placeholders(&mut all);
    Ok(Reader::loaded(Grid::of_rows(cols, all), layout))
}

#[derive(Default)]
struct Lists {
    nodata: Nodata,
    column: Column,
    depth: usize,
    /// The depth at which each wrapper that is still open began.
    calls: Vec<usize>,
    /// How deep the values lie.
    row_depth: Option<usize>,
    in_row: usize,
    cols: Option<usize>,
    /// Whether the list around the rows has closed.
    closed: bool,
    /// Whether a value or a list came after the last comma or opening bracket.
    has_item: bool,
    /// Whether a semicolon has ended a row. The end of a line then does so too.
    is_matlab: bool,
    row_spans_lines: bool,
}

impl Lists {
    fn read(&mut self, text: &[u8]) -> std::result::Result<(), (Error, Range<usize>)> {
        for line in lines(text).filter(|line| !is_comment(&text[trim(text, line.clone())])) {
            let mut start = line.start;
            for end in line.clone().filter(|&at| is_mark(text[at])).chain([line.end]) {
                let mut opens_call = false;
                for field in Fields::new(text, start..end, Separator::Blanks, Notation::POINT) {
                    opens_call = text.get(field.range.end) == Some(&b'(')
                        && is_wrapper(&text[field.range.clone()])
                        && self.calls.len() < MOST_CALLS;
                    if !opens_call {
                        self.value(&field, text).map_err(|error| (error, field.range))?;
                    }
                }
                if opens_call {
                    self.calls.push(self.depth);
                } else if end < line.end {
                    self.mark(text[end]).map_err(|error| (error, end..end + 1))?;
                } else if end < text.len() {
                    self.end_line().map_err(|error| (error, end..end))?;
                }
                start = end + 1;
            }
        }
        Ok(())
    }

    fn value(&mut self, field: &Field, text: &[u8]) -> Result<()> {
        self.has_item = true;
        let word = &text[field.range.clone()];
        if (self.closed || !self.calls.is_empty()) && word.starts_with(b"dtype=") {
            return Ok(());
        }
        let mut field = field.clone();
        // NumPy 2 prints `np.True_`, and people type `np.nan`.
        if let (Token::Word, Some(name)) = (field.token, word.strip_prefix(b"np.")) {
            field.token = Notation::POINT.parse(name.strip_suffix(b"_").unwrap_or(name));
        }
        self.column.push(&field, text, &self.nodata)?;
        if self.closed || self.depth == 0 || *self.row_depth.get_or_insert(self.depth) != self.depth
        {
            return Err(Error::input(
                "this value is not in a row: a grid is one list of lists of numbers",
            ));
        }
        self.in_row += 1;
        check_cols(self.in_row)
    }

    fn mark(&mut self, mark: u8) -> Result<()> {
        if OPENING.contains(&mark) {
            self.depth += 1;
        } else if mark == b')' && self.calls.last() == Some(&self.depth) {
            self.calls.pop();
        } else if CLOSING.contains(&mark) {
            self.close_list()?;
        } else if mark == b';' && self.in_row > 0 {
            self.is_matlab = true;
            self.end_row()?;
        } else if !self.has_item {
            return Err(Error::input("expected a value before this separator")
                .hint("write a missing cell as NaN, None or null"));
        }
        self.has_item = CLOSING.contains(&mark);
        Ok(())
    }

    fn close_list(&mut self) -> Result<()> {
        let is_row = self.row_depth.is_none_or(|depth| depth == self.depth) && !self.closed;
        let has_ended = self.is_matlab && self.in_row == 0;
        if is_row && !has_ended {
            self.end_row()?;
        }
        self.closed |= self.row_depth.is_some_and(|depth| self.depth < depth);
        self.depth =
            self.depth.checked_sub(1).ok_or_else(|| Error::input("this bracket closes no list"))?;
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        if self.in_row > 0 && self.has_item {
            if self.is_matlab {
                return self.end_row();
            }
            self.row_spans_lines = true;
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        let found = std::mem::take(&mut self.in_row);
        let cols = *self.cols.get_or_insert(found.max(1));
        if found != cols {
            return Err(Error::input(Message::RowLength { found, expected: cols }));
        }
        Ok(())
    }
}
