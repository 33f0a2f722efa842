//! Nested lists, as pasted from Python, NumPy, JSON or C. Each innermost list is a row.

use std::ops::Range;

use crate::grid::{Cells, Grid};
use crate::message::{Error, Result};
use crate::read::chunks::{Chunk, Chunks, Cut, MAX_LINE, too_long_without_values};
use crate::read::layout::Layout;
use crate::read::position::Position;
use crate::read::text::{
    Column, Field, Fields, Notation, Separator, Token, is_comment, lines, trim,
};
use crate::read::{Format, ReadOptions, Reader, check_fits_memory};

const OPENING: &[u8] = b"[({";
const CLOSING: &[u8] = b"])}";

/// Where the lists start, after something like `grid = ` or `np.array`.
fn start_in(text: &[u8]) -> Option<usize> {
    let line = &text[lines(text).next()?];
    let from = line
        .iter()
        .take(80)
        .position(|&byte| byte == b'=')
        .filter(|_| !OPENING.contains(&line[0]))
        .map_or(0, |at| at + 1);
    let start = from + line[from..].iter().position(|byte| OPENING.contains(byte))?;
    let name = &line[trim(line, from..start)];
    (name.is_empty()
        || name.ends_with(b"array")
        || name.ends_with(b"tensor")
        || name.ends_with(b"matrix"))
    .then_some(start)
}

pub(super) fn is_at_start(text: &[u8]) -> bool {
    start_in(text).is_some_and(|start| {
        let mut items = text[start..]
            .split(|byte| OPENING.contains(byte) || byte.is_ascii_whitespace())
            .filter(|item| !item.is_empty());
        let first = items
            .next()
            .and_then(|item| item.split(|byte| *byte == b',' || CLOSING.contains(byte)).next());
        let nested =
            text[start + 1..].trim_ascii_start().first().is_some_and(|byte| OPENING.contains(byte));
        nested
            || first.is_some_and(|item| {
                !matches!(Notation::POINT.parse(item), Token::Word | Token::Marred | Token::Empty)
            })
    })
}

pub(super) fn open<'a>(mut chunks: Chunks<'a>, options: &ReadOptions) -> Result<Reader<'a>> {
    chunks.skip(start_in(chunks.held()).unwrap_or(0));
    let (mut chunk, mut all, mut lists) = (Chunk::default(), Cells::default(), Lists::default());
    let (mut position, mut idle_bytes): (Position, usize) = (chunks.position, 0);
    while chunks.next(&mut chunk, 1 << 18, Cut::LineOrGap(b", "))? {
        let text = chunk.bytes();
        lists.column.clear();
        lists
            .read(text, options)
            .map_err(|(error, range)| error.at(position.place(text, range)))?;
        position = position.after(text);
        idle_bytes = if lists.column.len() == 0 { idle_bytes + text.len() } else { 0 };
        if idle_bytes > MAX_LINE {
            return Err(too_long_without_values());
        }
        check_fits_memory(all.len() + lists.column.len())?;
        all.append(&lists.column.cells())?;
    }
    match lists.cols {
        _ if lists.depth > 0 => {
            Err(Error::input(format!("the input ends on line {} inside a list", position.line())))
        }
        None => Err(Error::input("the lists are empty: they hold no data")),
        Some(cols) => {
            options.nodata.iter().for_each(|&value| all.mark_missing(value));
            Ok(Reader::loaded(Grid::of_rows(cols, all), Layout::new(Format::Text, cols)))
        }
    }
}

#[derive(Default)]
struct Lists {
    column: Column,
    depth: usize,
    /// How deep the values lie.
    row_depth: Option<usize>,
    in_row: usize,
    cols: Option<usize>,
    /// Whether the list around the rows has closed.
    closed: bool,
    /// Whether a value or a list came after the last comma or opening bracket.
    has_item: bool,
}

impl Lists {
    fn read(
        &mut self,
        text: &[u8],
        options: &ReadOptions,
    ) -> std::result::Result<(), (Error, Range<usize>)> {
        let is_mark =
            |byte: &u8| b",;".contains(byte) || OPENING.contains(byte) || CLOSING.contains(byte);
        for line in lines(text).filter(|line| !is_comment(&text[trim(text, line.clone())])) {
            let mut start = line.start;
            for end in line.clone().filter(|&at| is_mark(&text[at])).chain([line.end]) {
                for field in Fields::new(text, start..end, Separator::Blanks, Notation::POINT) {
                    self.value(&field, text, options).map_err(|error| (error, field.range))?;
                }
                if end < line.end {
                    self.mark(text[end]).map_err(|error| (error, end..end + 1))?;
                }
                start = end + 1;
            }
        }
        Ok(())
    }

    fn value(&mut self, field: &Field, text: &[u8], options: &ReadOptions) -> Result<()> {
        self.has_item = true;
        if self.closed && text[field.range.clone()].starts_with(b"dtype=") {
            return Ok(());
        }
        self.column.push(field, text, &options.nodata)?;
        if self.closed || self.depth == 0 || *self.row_depth.get_or_insert(self.depth) != self.depth
        {
            return Err(Error::input(
                "this value is not in a row: a grid is one list of lists of numbers",
            ));
        }
        self.in_row += 1;
        Ok(())
    }

    fn mark(&mut self, mark: u8) -> Result<()> {
        if OPENING.contains(&mark) {
            self.depth += 1;
        } else if CLOSING.contains(&mark) {
            if self.row_depth.is_none_or(|depth| depth == self.depth) && !self.closed {
                let (found, cols) = (self.in_row, *self.cols.get_or_insert(self.in_row));
                if found != cols || found == 0 {
                    return Err(Error::input(format!(
                        "this row has {found} value(s), where {} are expected",
                        cols.max(1)
                    )));
                }
                self.in_row = 0;
            }
            self.closed |= self.row_depth.is_some_and(|depth| self.depth < depth);
            self.depth = self
                .depth
                .checked_sub(1)
                .ok_or_else(|| Error::input("this bracket closes no list"))?;
        } else if mark == b';' && self.depth > 0 {
            return Err(Error::input(
                "a semicolon inside a list: each row needs brackets of its own",
            ));
        } else if !self.has_item {
            return Err(Error::input("expected a value before this comma")
                .hint("write a missing cell as NaN, None or null"));
        }
        self.has_item = CLOSING.contains(&mark);
        Ok(())
    }
}
