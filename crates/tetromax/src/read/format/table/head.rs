//! Finds the titles, the header and the row names, and so where the data starts.
//!
//! Words are labels: the last row of words above the numbers is the header, and a first column of
//! words names the rows. For a first row or column of numbers there are the [`rules`].

use std::ops::Range;

use super::rules::{self, Verdict};
use super::sample::{Row, Sample, holds_values, usual_width};
use crate::message::{Error, Hint, Message, Result, Setting};
use crate::read::ReadOptions;
use crate::read::format::preamble::empty_input;
use crate::read::lines::lines;
use crate::read::text::Token;

/// A header follows a line like `Year,2024` within this many rows, if that is a title.
const MOST_TITLES: usize = 20;

pub(super) struct Head {
    pub header: Option<Header>,
    pub index: bool,
    /// The first row of data.
    pub data: usize,
    /// The header, or the row names, or both, where they could be data too.
    pub doubts: Vec<Doubt>,
}

pub(super) struct Doubt {
    pub error: Error,
    /// The option that decides.
    pub switch: &'static str,
    /// Whether the table could be one column with decimal commas instead.
    pub may_be_decimals: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub row: usize,
    /// The field that names the first column of data.
    pub first_label: usize,
}

impl Head {
    pub fn detect(sample: &Sample, options: &ReadOptions) -> Result<Self> {
        let rows = &sample.rows;
        let width = usual_width(rows);
        let valued = first_valued(sample, width)?;
        // Short lines without values, such as the name of pandas' index, may follow a header.
        let data_from = |start: usize| {
            (start..rows.len()).find(|&row| rows[row].width >= width || holds_values(&rows[row]))
        };

        let in_words = (0..valued).rfind(|&row| names_columns(&rows[row], width));
        let header_verdict = match (in_words, options.header, data_from(valued + 1)) {
            (Some(_), _, _) | (_, Some(true), _) => Verdict::Labels,
            (None, None, Some(below)) => {
                rules::first_row(sample, &rows[valued], &rows[below..], options.is_mask)
            }
            (None, _, _) => Verdict::Data,
        };
        let header = (header_verdict != Verdict::Data).then_some(in_words.unwrap_or(valued));
        // With no title above them, rows of bare separators are rows of missing cells.
        let is_untitled = rows[..valued].iter().all(|row| row.is_bare() && row.width == width);
        let data = match header {
            Some(header) => data_from(header + 1),
            None if is_untitled => data_from(0),
            None => data_from(valued),
        };
        let data = data.ok_or_else(|| Error::input("the table has a header and no data"))?;

        let body = &rows[data..];
        let index_verdict = match options.index {
            Some(true) => Verdict::Labels,
            _ if body[0].width < 2 => Verdict::Data,
            _ if has_row_names(body, header.is_some()) => Verdict::Labels,
            Some(false) => Verdict::Data,
            None => rules::first_column(sample, header.map(|row| &rows[row]), body),
        };
        let index = index_verdict != Verdict::Data;
        if index && body[0].width < 2 {
            let error = Error::input("this row has a label and no data");
            return Err(sample.error(error, body[0].range.clone()));
        }
        check_no_gaps(sample, body)?;

        let is_short = header.is_some_and(|row| {
            rules::lacks_corner(&rows[row], body) && rows[row].fields[0].token != Token::Empty
        });
        // One word short of a header, over data with no row names, is a title.
        let is_title = is_short && !index && options.header != Some(true);
        let header = match header {
            Some(row) if !is_title || header_verdict != Verdict::Labels => {
                Some(Header { row, first_label: usize::from(index && !is_short) })
            }
            _ => None,
        };
        let above = header.map(|header| &rows[header.row]);
        let may_be_decimals = above.is_some_and(|row| row.width == 1) && body[0].width == 2;
        let mut doubts = Vec::new();
        let mut doubt = |switch, message: String, place: &Range<usize>| {
            let error = sample.error(Error::input(message), place.clone());
            doubts.push(Doubt { error, switch, may_be_decimals });
        };
        if let (Verdict::Doubt(why), Some(row)) = (header_verdict, above) {
            doubt(
                "header",
                format!("this row could be data, or label the columns: {why}"),
                &row.range,
            );
        }
        if let Verdict::Doubt(why) = index_verdict {
            let place = &body[0].fields[0].range;
            doubt("index", format!("this column could be data, or label the rows: {why}"), place);
        }
        Ok(Self { header, index, data, doubts })
    }
}

/// The first row with values that is no title.
fn first_valued(sample: &Sample, width: usize) -> Result<usize> {
    let rows = &sample.rows;
    let is_valued = |&row: &usize| holds_values(&rows[row]) && !is_metadata(&rows[row..], width);
    if let Some(row) = (0..rows.len()).find(is_valued) {
        return Ok(row);
    }
    // The whole sample may lie in a margin of missing cells.
    if rows.last().is_some_and(Row::is_bare) {
        return Ok(rows.len() - 1);
    }
    // The first field of a row may be its label.
    let word = rows
        .iter()
        .flat_map(|row| &row.fields)
        .rfind(|field| !field.token.is_cell())
        .ok_or_else(empty_input)?;
    let mut error = word.token.refusal(sample.text_of(word));
    if str::from_utf8(sample.text_of(word)).is_err() {
        let text = "that is not UTF-8: to see what it says, name its encoding with {}, such as cp949 or cp1252";
        error = error.hint(Hint::new(text, [Setting::Named("encoding")]));
    }
    let error = error.hint(Message::NoRowOfNumbers);
    Err(sample.error(error, word.range.clone()))
}

/// Whether the first of `rows` is a line like `Survey of 2024` or `Year,2024`.
fn is_metadata(rows: &[Row], width: usize) -> bool {
    let row = &rows[0];
    let first = row.fields.iter().find(|field| field.token != Token::Empty);
    let is_header = |row: &Row| !holds_values(row) && names_columns(row, width);
    let header_follows = || width > 2 && rows.iter().take(MOST_TITLES).any(is_header);
    let numbers = row.count(Token::is_meant_as_number);
    first.is_some_and(|field| field.token == Token::Word)
        && row.words() >= numbers
        && (row.width != width || numbers == 1 && header_follows())
}

/// Whether a row is as wide as the table, give or take the corner, and at least half words.
fn names_columns(row: &Row, width: usize) -> bool {
    let parsed_width = width.saturating_sub(row.width - row.fields.len());
    row.width.abs_diff(width) <= 1
        && 2 * row.words() >= parsed_width.saturating_sub(1).max(1)
        && (row.words() > 1 || width <= 2)
}

/// Whether the first column holds words and no numbers. One word alone is more likely a slip.
fn has_row_names(body: &[Row], has_header: bool) -> bool {
    let names = || body.iter().map(|row| row.fields[0].token);
    names().filter(|&token| token == Token::Word).count() > usize::from(!has_header)
        && !names().any(Token::is_number)
}

/// In a single column, a spreadsheet writes an empty cell as a blank line. Skipping it would join the
/// cells on either side, unless all lines are spaced alike.
pub(super) fn check_no_gaps(sample: &Sample, body: &[Row]) -> Result<()> {
    let is_wide = |pair: &&[Row]| {
        let gap = &sample.text[pair[0].range.end..pair[1].range.start];
        gap.trim_ascii().is_empty() && lines(gap).count() > 1
    };
    match body.windows(2).find(is_wide) {
        Some(pair) if body[0].width == 1 && !body.windows(2).all(|pair| is_wide(&pair)) => {
            let error = Error::input("the blank line above could be a missing cell, or nothing");
            Err(sample.error(error.hint("write NA there, or remove it"), pair[1].range.clone()))
        }
        _ => Ok(()),
    }
}
