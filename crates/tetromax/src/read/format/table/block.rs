//! A block of a sample that holds the data: the one under its head, or the likeliest one.

use std::collections::HashSet;
use std::ops::Range;

use super::head::Head;
use super::notation::MOST_FIELDS;
use super::sample::{Row, Sample, usual_width};
use crate::read::text::{Dialect, Field, Rest, Token};

/// Above the data, this many rows may hold as many numbers as a row of it, and be labels.
const MOST_ROWS_OF_LABELS: usize = 2;

/// Some columns, from a row of the sample down.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Block {
    pub top: usize,
    pub cols: Range<usize>,
    /// Whether more fields follow them.
    pub is_cut: bool,
}

impl Block {
    /// All that is not in the head.
    pub fn under(head: &Head, sample: &Sample) -> Self {
        let cols = usize::from(head.index)..sample.rows[head.data].width;
        Self { top: head.data, cols, is_cut: false }
    }

    /// The longest run of rows that have only cells in the widest run of columns without text.
    /// `None` where what lies above it is data with a fault, sooner than labels.
    pub fn likeliest(head: &Head, sample: &Sample) -> Option<Self> {
        let rows = &sample.rows[head.data..];
        let width = usual_width(rows);
        let mut cols = widest_without_text(sample, rows, usize::from(head.index)..width)?;
        let fits = |row: &Row| {
            row.is_bare() || row.width == width && row.within(&cols).iter().all(is_cell)
        };
        let top = longest_run(0..rows.len(), |row| fits(&rows[row]))?.start;

        if let Some(above) = rows[..top].last() {
            let numbers =
                |row: &Row| row.within(&cols).iter().filter(|field| is_number(field)).count();
            let is_text =
                |row: &Row| 2 * numbers(row) < cols.len().min(MOST_FIELDS) && row.words() > 0;
            if rows[..top].iter().filter(|row| row.width == width && !is_text(row)).count()
                > MOST_ROWS_OF_LABELS
            {
                return None;
            }
            // A word above a column of numbers, beside a row of numbers, is the corner of both.
            let is_corner = above.width == width
                && matches!(above.within(&cols), [corner, labels @ ..]
                    if corner.token == Token::Word && labels.iter().all(is_cell) && labels.iter().any(is_number));
            let is_first_line = top == 1 && head.header.is_none();
            if top == 1 && is_corner {
                cols.start += 1;
            } else if !is_text(above) && !is_first_line {
                return None;
            }
        }
        Some(Self { top: head.data + top, is_cut: cols.end < width, cols })
    }

    pub fn dialect(&self, sample: &Sample, index: bool) -> Dialect {
        Dialect {
            skip: sample.margin + self.cols.start,
            index,
            rest: if self.is_cut { Rest::Ignored } else { Rest::Empty },
            ..Dialect::bare(sample.separator, sample.notation, Some(self.cols.len()))
        }
    }
}

fn is_cell(field: &Field) -> bool {
    field.token.is_cell()
}

fn is_number(field: &Field) -> bool {
    field.token.is_number()
}

/// A column holds text if it has more different words than numbers: one word that recurs among
/// numbers marks missing cells.
fn widest_without_text(sample: &Sample, rows: &[Row], cols: Range<usize>) -> Option<Range<usize>> {
    let full: Vec<&Row> =
        rows.iter().filter(|row| row.width == cols.end && row.has_number()).collect();
    let parsed = cols.start..cols.end.min(full.first()?.fields.len());
    let column = |col: usize| full.iter().map(move |row| &row.fields[col]);
    let is_text = |col: usize| {
        let words = column(col).filter(|field| field.token == Token::Word);
        let different: HashSet<&[u8]> = words.map(|word| sample.text_of(word)).collect();
        !different.is_empty()
            && different.len() > column(col).filter(|field| is_number(field)).count()
    };
    // The empty columns of a margin must not pass for the widest run.
    let first = parsed.clone().find(|&col| column(col).any(|field| field.token != Token::Empty))?;
    let mut run = longest_run(first..parsed.end, |col| !is_text(col))?;
    if run.start == first {
        run.start = cols.start;
    }
    if run.end == parsed.end {
        run.end = cols.end;
    }
    Some(run)
}

/// The first of the longest runs of indices that pass `test`.
fn longest_run(all: Range<usize>, test: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    let (mut longest, mut start) = (0..0, all.start);
    for index in all {
        if !test(index) {
            start = index + 1;
        } else if index + 1 - start > longest.len() {
            longest = start..index + 1;
        }
    }
    (!longest.is_empty()).then_some(longest)
}
