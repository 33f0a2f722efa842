//! Tells titles, the header and the row names from the data. Where a row or column of numbers could
//! be either, it refuses and names the flag that decides.

use super::sample::{Row, Sample};
use crate::error::{Error, Result};
use crate::read::ReadOptions;
use crate::read::text::{Field, Separator, Token};

pub(super) struct Labels {
    /// How many rows at the top are skipped.
    pub titles: usize,
    /// The row of column labels, and its field that names the first column of data.
    pub header: Option<(usize, usize)>,
    pub index: bool,
    /// The first row of data.
    pub data: usize,
}

pub(super) fn tell(sample: &Sample<'_>, options: &ReadOptions) -> Result<Labels> {
    let rows = &sample.rows;
    let width = usual_width(rows);
    let Some(numeric) =
        (0..rows.len()).find(|&row| holds_values(&rows[row]) && !is_metadata(&rows[row..], width))
    else {
        let word =
            rows.iter().rev().flat_map(|row| &row.fields).find(|field| field.token == Token::Word);
        let range = word.map_or(0..0, |word| word.range.clone());
        return Err(sample.error(
            Token::Word.refusal(&sample.text[range.clone()]).hint("the input holds no data"),
            range,
        ));
    };

    let in_words = (0..numeric).rfind(|&row| names_columns(&rows[row], width));
    let header = match (options.header, in_words) {
        (Some(false), _) => None,
        (_, Some(row)) => Some(row),
        (Some(true), None) => Some(numeric),
        (None, None) => is_numeric_header(sample, &rows[numeric..])?.then_some(numeric),
    };
    // With no title above them, rows of bare separators are rows of missing cells.
    let untitled = rows[..numeric].iter().all(|row| row.is_bare() && row.fields.len() == width);
    let data = header.map(|row| row + 1).or(in_words).unwrap_or(if untitled { 0 } else { numeric });
    let data =
        (data..rows.len()).find(|&row| !rows[row].is_bare() || rows[row].fields.len() >= width);
    let data = data.ok_or_else(|| Error::input("the table has a header and no data"))?;

    let body = &rows[data..];
    let lacks_corner = header.is_some_and(|row| lacks_corner(&rows[row], body));
    let index = match options.index {
        Some(index) => index,
        None => has_row_names(sample, header.map(|row| &rows[row]), lacks_corner, body)?,
    };
    if index && body[0].fields.len() < 2 {
        return Err(
            sample.error(Error::input("this row has a label and no data"), body[0].range.clone())
        );
    }
    if let Some(word) =
        body[0].fields[usize::from(index)..].iter().find(|field| field.token == Token::Word)
    {
        let error = Token::Word.refusal(&sample.text[word.range.clone()]);
        let hint =
            "if the first row holds labels, pass --header; if the first column does, --index";
        return Err(sample.error(error.hint(hint), word.range.clone()));
    }
    // One word short of a header, over data with no row names, is a title.
    let header = header.filter(|_| index || !lacks_corner || options.header == Some(true));
    Ok(Labels {
        titles: header.unwrap_or(data),
        header: header.map(|row| (row, usize::from(index && !lacks_corner))),
        index,
        data,
    })
}

fn holds_values(row: &Row) -> bool {
    row.count(Token::is_number) > 0
        || row.count(|token| token == Token::Missing) > 0 && row.words() < 2
}

/// The commonest number of fields in the rows that hold values.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> =
        rows.iter().filter(|row| holds_values(row)).map(|row| row.fields.len()).collect();
    widths.sort_unstable();
    widths.chunk_by(usize::eq).max_by_key(|same| same.len()).map_or(0, |same| same[0])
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
    let numbers = row.count(Token::is_number);
    starts_with_word
        && row.words() >= numbers
        && (row.fields.len() != width || numbers == 1 && header_follows())
}

fn names_columns(row: &Row, width: usize) -> bool {
    row.fields.len().abs_diff(width) <= 1
        && 2 * row.words() >= width.saturating_sub(1).max(1)
        && (row.words() > 1 || width <= 2)
}

/// R leaves out the corner above the row names, so its header is one field short.
fn lacks_corner(header: &Row, body: &[Row]) -> bool {
    let ends_in_separator =
        body.iter().all(|row| row.fields.last().is_some_and(|field| field.token == Token::Empty));
    header.fields.len() + 1 == body[0].fields.len() && !ends_in_separator
}

/// The first value and the step, if `fields` are two or more integers at equal steps upward.
fn progression<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Option<(i64, i64)> {
    let mut fields: Vec<&Field> = fields.into_iter().collect();
    fields.pop_if(|field| field.token == Token::Empty);
    let integer =
        |field: &&Field| if let Token::Integer(whole) = field.token { Some(whole) } else { None };
    let integers: Vec<i64> = fields.iter().map(integer).collect::<Option<_>>()?;
    let step = integers.get(1)?.checked_sub(integers[0]).filter(|&step| step > 0)?;
    integers
        .windows(2)
        .all(|pair| pair[0].checked_add(step) == Some(pair[1]))
        .then_some((integers[0], step))
}

fn column(rows: &[Row], col: usize) -> impl Iterator<Item = &Field> {
    rows.iter().filter(|row| !row.is_bare()).filter_map(move |row| row.fields.get(col))
}

/// Whether the first of `rows`, which holds numbers, labels the columns.
fn is_numeric_header(sample: &Sample<'_>, rows: &[Row]) -> Result<bool> {
    let [first, body @ ..] = rows else { return Ok(false) };
    let Some(second) = body.first() else { return Ok(false) };
    let corner = first.fields[0].token;
    let labels = progression(&first.fields[1..]);
    let named_rows = column(body, 0).all(|field| field.token == Token::Word);
    let numbered_rows = progression(column(body, 0)).is_some();
    let data_runs_alike = progression(&second.fields[1..]).is_some();
    let from_zero = progression(&first.fields) == Some((0, 1));

    let pandas = labels == Some((0, 1)) && (!data_runs_alike || numbered_rows || body.len() == 1);
    if corner == Token::Empty && (named_rows || pandas) || from_zero && lacks_corner(first, body) {
        return Ok(true);
    }
    let could_be = match corner {
        Token::Empty => {
            labels.is_some()
                && (numbered_rows
                    || !data_runs_alike
                        && first.fields.len() > 3
                        && column(body, 0).all(|field| field.token != Token::Empty))
        }
        Token::Word => {
            named_rows && !data_runs_alike && matches!(labels, Some((0 | 1, 1) | (1800..2200, _)))
                || numbered_rows && labels.is_some()
        }
        _ => from_zero && sample.separator != Separator::Blanks,
    };
    if could_be {
        let error = Error::input(
            "the first row could be data, or numbers that label the columns, as pandas writes them",
        );
        return Err(sample.error(error.hint("pass --header or --no-header"), first.range.clone()));
    }
    Ok(false)
}

fn has_row_names(
    sample: &Sample<'_>,
    header: Option<&Row>,
    lacks_corner: bool,
    body: &[Row],
) -> Result<bool> {
    const COUNTERS: [&str; 9] =
        ["id", "idx", "index", "row", "no", "no.", "#", "unnamed: 0", "번호"];
    if body[0].fields.len() < 2 {
        return Ok(false);
    }
    let names = column(body, 0).filter(|field| field.token == Token::Word).count();
    let all_words = names > usize::from(header.is_none())
        && !column(body, 0).any(|field| field.token.is_number());
    let corner = header.filter(|_| !lacks_corner).map(|row| {
        String::from_utf8_lossy(&sample.text[row.fields[0].range.clone()]).to_lowercase()
    });
    let counting = progression(column(body, 0));
    let quoted = column(body, 0).all(|field| sample.text[..field.range.start].ends_with(b"\""));
    let counts_rows = matches!(counting, Some((0 | 1, 1)));
    if all_words
        || corner
            .as_deref()
            .is_some_and(|corner| corner.is_empty() || counts_rows && COUNTERS.contains(&corner))
        || lacks_corner && (quoted || counts_rows)
    {
        return Ok(true);
    }

    let separated = sample.separator != Separator::Blanks;
    let stands_out = column(body, 0).count() >= 4 && progression(column(body, 1)).is_none();
    let suspect = if header.is_some() {
        counts_rows || matches!(counting, Some((1800..2200, _)))
    } else {
        counting == Some((0, 1)) && separated
    };
    if lacks_corner && separated || suspect && stands_out {
        let error = Error::input("the first column could be data, or numbers that label the rows");
        return Err(
            sample.error(error.hint("pass --index or --no-index"), body[0].fields[0].range.clone())
        );
    }
    Ok(false)
}
