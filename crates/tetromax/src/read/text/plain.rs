//! The plain decoder: line by line, field by field.

use std::ops::Range;

use super::fields::{Field, Fields, is_comment, lines, trim};
use super::number::Token;
use super::{Decoded, Dialect};
use crate::grid::Cells;
use crate::message::Error;
use crate::number::Value;

pub(super) struct Fault {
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
    pub fn push(&mut self, field: &Field, text: &[u8], nodata: &[Value]) -> Result<(), Error> {
        match field.token {
            Token::Integer(whole) if self.decimals.is_empty() => self.integers.push(whole),
            Token::Integer(whole) => self.decimals.push(whole as f64),
            Token::Decimal(decimal) => {
                if self.decimals.is_empty() {
                    self.decimals.extend(self.integers.drain(..).map(|whole| whole as f64));
                    self.missing.drain(..).for_each(|index| self.decimals[index] = f64::NAN);
                }
                self.decimals.push(decimal);
            }
            Token::Empty | Token::Missing => self.push_missing(),
            Token::Extreme(extreme) if is_marker(extreme, nodata) => self.push_missing(),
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
        self.missing.iter().for_each(|&index| cells.missing_mut()[index] = true);
        cells
    }
}

fn is_marker(extreme: f64, nodata: &[Value]) -> bool {
    let mut cell = Cells::new(vec![extreme]);
    nodata.iter().for_each(|&value| cell.mark_missing(value));
    cell.get(0).is_none()
}

/// Decodes at most `room` cells.
pub(super) fn decode<'a>(
    dialect: &Dialect,
    text: &[u8],
    room: usize,
    nodata: &[Value],
    column: &'a mut Column,
) -> Result<Decoded<'a>, Fault> {
    column.clear();
    let mut decoded = Decoded::whole(Cells::default(), 0);
    for line in lines(text) {
        decoded.lines += u64::from(line.end < text.len());
        let content = trim(text, line.clone());
        if is_comment(&text[content.clone()]) {
            decoded.comments += 1;
            continue;
        }
        let fields = || Fields::new(text, line.clone(), dialect.separator, dialect.notation);
        let width = dialect.cols.map(|cols| cols + usize::from(dialect.index));
        // Bare separators are a row of missing cells if they are as many as in a row.
        let is_bare = fields().all(|field| field.token == Token::Empty);
        if is_bare
            && (content.is_empty() && width == Some(1)
                || width.is_none_or(|width| fields().count() < width))
        {
            continue;
        }

        let mut values = fields();
        if dialect.index {
            decoded.labels.extend(values.next().map(|label| text[label.range].to_vec()));
        }
        let row_start = column.len();
        let mut last_written = false;
        for field in values.by_ref().take(dialect.cols.unwrap_or(usize::MAX)) {
            if column.len() == room {
                return Err(Fault { range: field.range, error: None });
            }
            column
                .push(&field, text, nodata)
                .map_err(|error| Fault { range: field.range, error: Some(error) })?;
            last_written = field.token != Token::Empty;
        }
        if let Some(cols) = dialect.cols {
            let found = column.len() - row_start;
            let extra = values.by_ref().find(|field| field.token != Token::Empty);
            if found < cols || extra.is_some() {
                let found = fields().count() - usize::from(dialect.index);
                let error = Error::input(format!(
                    "this row has {found} value(s), where {cols} are expected"
                ));
                return Err(Fault {
                    range: extra.map_or(content.end..content.end, |field| field.range),
                    error: Some(error),
                });
            }
        }
        decoded.last_column_written |= last_written;
        if !is_bare {
            decoded.written_cells = column.len();
        }
    }
    Ok(Decoded { cells: column.cells(), ..decoded })
}
