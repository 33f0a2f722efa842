//! Tells titles, the header and the row names from the data.

use super::numeric::{self, Line, lacks_corner};
use super::sample::{Row, Sample};
use crate::message::{Error, Hint, Result, Setting};
use crate::read::ReadOptions;
use crate::read::text::{Token, lines};

pub(super) struct Labels {
    /// How many rows at the top are skipped.
    pub titles: usize,
    /// The row of column labels, and its field that names the first column of data.
    pub header: Option<(usize, usize)>,
    pub index: bool,
    /// The first row of data.
    pub data: usize,
}

pub(super) fn detect(sample: &Sample<'_>, options: &ReadOptions) -> Result<Labels> {
    let rows = &sample.rows;
    let width = usual_width(rows);
    let valued =
        (0..rows.len()).find(|&row| holds_values(&rows[row]) && !is_metadata(&rows[row..], width));
    // The whole sample may lie in a margin of missing cells.
    let valued = valued.or(rows.last().filter(|row| row.is_bare()).map(|_| rows.len() - 1));
    let Some(valued) = valued else { return Err(no_numbers(sample)) };

    let in_words = (0..valued).rfind(|&row| names_columns(&rows[row], width));
    let header = match (options.header, in_words) {
        (Some(false), _) => None,
        (_, Some(row)) => Some(row),
        (Some(true), None) => Some(valued),
        (None, None) => numeric::is_header(sample, &rows[valued..])?.then_some(valued),
    };
    // With no title above them, rows of bare separators are rows of missing cells.
    let untitled = rows[..valued].iter().all(|row| row.is_bare() && row.fields.len() == width);
    let data = header.map(|row| row + 1).or(in_words).unwrap_or(if untitled { 0 } else { valued });
    let data =
        (data..rows.len()).find(|&row| !rows[row].is_bare() || rows[row].fields.len() >= width);
    let data = data.ok_or_else(|| Error::input("the table has a header and no data"))?;

    let body = &rows[data..];
    let index = match options.index {
        Some(index) => index,
        None if body[0].fields.len() < 2 => false,
        None => {
            has_row_names(body, header.is_some())
                || numeric::is_index(sample, header.map(|row| &rows[row]), body)?
        }
    };
    check_first_row(sample, &body[0], header.is_some(), index)?;
    check_no_gaps(sample, body)?;

    // One word short of a header, over data with no row names, is a title.
    let is_short = header.is_some_and(|row| lacks_corner(&rows[row], body));
    let header = header.filter(|_| index || !is_short || options.header == Some(true));
    Ok(Labels {
        titles: header.unwrap_or(data),
        header: header.map(|row| (row, usize::from(index && !is_short))),
        index,
        data,
    })
}

fn holds_values(row: &Row) -> bool {
    row.count(Token::is_meant_as_number) > 0
        || row.count(|token| token == Token::Missing) > 0 && row.words() < 2
}

/// The commonest number of fields in the rows that hold values.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> =
        rows.iter().filter(|row| holds_values(row)).map(|row| row.fields.len()).collect();
    widths.sort_unstable();
    let commonest = widths.chunk_by(usize::eq).max_by_key(|same| same.len()).map(|same| same[0]);
    commonest.or(rows.last().map(|row| row.fields.len())).unwrap_or(0)
}

/// Whether the first of `rows` is a line like `Survey of 2024` or `Year,2024`.
fn is_metadata(rows: &[Row], width: usize) -> bool {
    let row = &rows[0];
    let starts_with_word = row
        .fields
        .iter()
        .find(|field| field.token != Token::Empty)
        .is_some_and(|field| field.token == Token::Word);
    let header_follows = || {
        width > 2 && rows.iter().take(20).any(|row| !holds_values(row) && names_columns(row, width))
    };
    let numbers = row.count(Token::is_meant_as_number);
    starts_with_word
        && row.words() >= numbers
        && (row.fields.len() != width || numbers == 1 && header_follows())
}

fn names_columns(row: &Row, width: usize) -> bool {
    row.fields.len().abs_diff(width) <= 1
        && 2 * row.words() >= width.saturating_sub(1).max(1)
        && (row.words() > 1 || width <= 2)
}

/// Whether the first column holds words and no numbers. One word alone is more likely a slip.
fn has_row_names(body: &[Row], has_header: bool) -> bool {
    let names = Line::column(body, 0);
    names.count(|token| token == Token::Word) > usize::from(!has_header)
        && names.count(Token::is_number) == 0
}

fn no_numbers(sample: &Sample<'_>) -> Error {
    let word = sample
        .rows
        .iter()
        .rev()
        .flat_map(|row| &row.fields)
        .find(|field| field.token == Token::Word);
    match word.map(|word| word.range.clone()) {
        Some(range) => sample.error(
            Token::Word.refusal(&sample.text[range.clone()]).hint("no row of numbers was found"),
            range,
        ),
        None => Error::input("the input is empty: it holds no data"),
    }
}

/// The decoder would find a word here too, but could not say which flag may help.
fn check_first_row(sample: &Sample<'_>, row: &Row, has_header: bool, index: bool) -> Result<()> {
    if index && row.fields.len() < 2 {
        return Err(
            sample.error(Error::input("this row has a label and no data"), row.range.clone())
        );
    }
    let mut fields = row.fields.iter().enumerate().skip(usize::from(index));
    let Some((col, word)) =
        fields.find(|(_, field)| matches!(field.token, Token::Word | Token::Marred))
    else {
        return Ok(());
    };
    let (header, index) = (Setting::Switch("header", true), Setting::Switch("index", true));
    let hint = match (has_header, col) {
        (false, 0) => {
            Hint::new("if this row holds labels, pass {}; if this column does, {}", [header, index])
        }
        (false, _) => Hint::new("if this row holds labels, pass {}", [header]),
        (true, 0) => Hint::new("if this column holds labels, pass {}", [index]),
        (true, _) => "only the first row and the first column may hold labels".into(),
    };
    Err(sample
        .error(word.token.refusal(&sample.text[word.range.clone()]).hint(hint), word.range.clone()))
}

/// In a single column, a spreadsheet writes an empty cell as a blank line. Skipping it would join the
/// cells on either side, unless all lines are spaced alike.
fn check_no_gaps(sample: &Sample<'_>, body: &[Row]) -> Result<()> {
    let gap = |pair: &[Row]| pair[0].range.end..pair[1].range.start;
    let is_wide = |pair: &&[Row]| {
        sample.text[gap(pair)].trim_ascii().is_empty() && lines(&sample.text[gap(pair)]).count() > 1
    };
    match body.windows(2).find(is_wide) {
        Some(pair) if body[0].fields.len() == 1 && !body.windows(2).all(|pair| is_wide(&pair)) => {
            let error = Error::input("the blank line above could be a missing cell, or nothing");
            Err(sample.error(error.hint("write NA there, or remove it"), pair[1].range.clone()))
        }
        _ => Ok(()),
    }
}
