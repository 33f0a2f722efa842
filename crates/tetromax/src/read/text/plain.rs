//! The plain decoder: line by line, field by field.

use std::ops::Range;

use super::Decoded;
use super::dialect::{Dialect, RecordKind, Rest};
use super::fields::{Field, Fields};
use super::number::Token;
use crate::grid::Cells;
use crate::message::{Error, Message};
use crate::read::lines::trim;
use crate::read::nodata::Nodata;
use crate::read::position::count_line_ends;

pub(in crate::read) struct Fault {
    pub range: Range<usize>,
    /// `None` for a value that there is no room for.
    pub error: Option<Error>,
}

/// Cells as they are parsed: integers, until a decimal turns them all into floats.
#[derive(Default)]
pub(in crate::read) struct Column {
    integers: Vec<i64>,
    decimals: Vec<f64>,
    /// The indices of the missing cells among the integers.
    missing: Vec<usize>,
}

impl Column {
    pub fn len(&self) -> usize {
        self.integers.len() + self.decimals.len()
    }

    pub fn clear(&mut self) {
        self.integers.clear();
        self.decimals.clear();
        self.missing.clear();
    }

    /// Adds the cell that `field` of `text` holds.
    #[inline(always)]
    pub fn push(&mut self, field: &Field, text: &[u8], nodata: &Nodata) -> Result<(), Error> {
        match field.meaning(text, nodata) {
            Token::Integer(whole) if self.decimals.is_empty() => self.integers.push(whole),
            Token::Integer(whole) => self.decimals.push(whole as f64),
            Token::Decimal(decimal) => {
                if self.decimals.is_empty() {
                    self.decimals.extend(self.integers.drain(..).map(|whole| whole as f64));
                    for index in self.missing.drain(..) {
                        self.decimals[index] = f64::NAN;
                    }
                }
                self.decimals.push(decimal);
            }
            Token::Empty | Token::Missing => self.push_missing(),
            Token::Extreme(extreme) if nodata.has_number(extreme) => self.push_missing(),
            token => return Err(token.refusal(&text[field.range.clone()])),
        }
        Ok(())
    }

    fn push_missing(&mut self) {
        if self.decimals.is_empty() {
            self.missing.push(self.integers.len());
            self.integers.push(0);
        } else {
            self.decimals.push(f64::NAN);
        }
    }

    pub fn cells(&self) -> Cells<'_> {
        let mut cells = if self.decimals.is_empty() {
            Cells::new(&self.integers)
        } else {
            Cells::new(&self.decimals)
        };
        for &index in &self.missing {
            cells.missing_mut()[index] = true;
        }
        cells
    }
}

/// Decodes at most `room` cells.
pub(in crate::read) fn decode<'a>(
    dialect: &Dialect,
    text: &[u8],
    room: usize,
    nodata: &Nodata,
    column: &'a mut Column,
) -> Result<Decoded<'a>, Fault> {
    column.clear();
    let mut decoded = Decoded::plain(Cells::default(), count_line_ends(text));
    for record in dialect.records(text) {
        let kind = dialect.kind_of(text, record.clone(), nodata);
        decoded.comments += usize::from(kind == RecordKind::Comment);
        decoded.comment_like_rows += usize::from(kind == RecordKind::CommentLikeRow);
        if !kind.is_row() {
            continue;
        }

        let mut fields = dialect.fields(text, record.clone());
        let label = fields.skip_fields(dialect.skip);
        if dialect.index {
            decoded.labels.push(&text[label.unwrap_or_default()]);
        }
        let row_start = column.len();
        let mut last_written = false;
        for field in fields.by_ref().take(dialect.cols.unwrap_or(usize::MAX)) {
            if column.len() == room {
                return Err(Fault { range: field.range, error: None });
            }
            column
                .push(&field, text, nodata)
                .map_err(|error| Fault { range: field.range, error: Some(error) })?;
            last_written = field.token != Token::Empty;
        }
        if let Some(cols) = dialect.cols {
            while dialect.pads && column.len() < row_start + cols {
                column.push_missing();
                last_written = false;
            }
            let end = trim(text, record).end;
            check_length(column.len() - row_start, cols, fields, dialect.rest, end)?;
        }
        decoded.last_column_written |= last_written;
        if kind != RecordKind::BareRow {
            decoded.written_cells = column.len();
        }
    }
    Ok(Decoded { cells: column.cells(), ..decoded })
}

/// Refuses a row that ends at `end` with fewer than `cols` values, or has more among its `others`.
fn check_length(
    found: usize,
    cols: usize,
    others: Fields<'_>,
    rest: Rest,
    end: usize,
) -> Result<(), Fault> {
    let fault = |found: usize, range: Range<usize>| {
        let message = Message::RowLength { found, expected: cols };
        Err(Fault { range, error: Some(Error::input(message)) })
    };
    if found < cols {
        return fault(found, end..end);
    }
    if rest == Rest::Empty
        && let Some(extra) = others.clone().find(|field| field.token != Token::Empty)
    {
        return fault(found + others.count_rest(), extra.range);
    }
    Ok(())
}
