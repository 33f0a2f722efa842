//! Commas, points and runs of digits in a sample that could mean two things.

use std::ops::Range;

use super::notation::COMMA;
use super::sample::{Row, Sample};
use crate::message::{Error, Hint, Result, Setting, Warning};
use crate::read::Format;
use crate::read::position::excerpt;
use crate::read::text::{Field, Notation, Token};

/// A column of shorter numbers is equally long in every row too often.
const LEAST_DIGITS: usize = 4;

/// Lines that are equally long and all digits may be a puzzle's grid. Long ones are no numbers at all.
pub(super) fn doubt_digits(sample: &Sample, body: &[Row]) -> Result<Option<Warning>> {
    let line = |row: &Row| sample.text[row.range.clone()].trim_ascii();
    let len = line(&body[0]).len();
    let is_digits = |row: &Row| line(row).len() == len && line(row).iter().all(u8::is_ascii_digit);
    if len < LEAST_DIGITS || body.len() < 2 || !body.iter().all(is_digits) {
        return Ok(None);
    }
    let hint =
        Hint::new("if every digit is a cell, pass {}", [Setting::value("format", Format::Digits)]);
    if let Some(row) = body.iter().find(|row| matches!(row.last, Token::Extreme(_))) {
        let error = Error::limit("as one number, this line is beyond the limit of 64-bit integers");
        return Err(sample.error(error.hint(hint), row.range.clone()));
    }
    Ok(Some(Warning::new(format!("each line counts as one number of {len} digits"), hint)))
}

/// In `1,050` or `2,05` the zero suggests one number, unless the first column is padded too, or several
/// lines have the same three or more fields of three digits.
pub(super) fn check_commas_part_cells(sample: &Sample, body: &[Row]) -> Result<()> {
    let is_padded = |field: &Field| matches!(sample.text_of(field), [b'0', b'0'..=b'9', ..]);
    let could_be_one = |row: &Row| {
        row.fields.iter().all(|field| matches!(field.token, Token::Integer(_)))
            && !is_padded(&row.fields[0])
            && (row.width == 2 || row.fields[1..].iter().all(|field| field.range.len() == 3))
    };
    let is_of_triples = |row: &Row| {
        row.width == body[0].width.max(3) && row.fields.iter().all(|field| field.range.len() == 3)
    };
    if sample.separator == COMMA
        && (body.len() < 2 || !body.iter().all(is_of_triples))
        && body.iter().all(could_be_one)
        && let Some(row) = body.iter().find(|row| row.fields.iter().any(is_padded))
    {
        let error =
            Error::input("this line could be several cells, or one number with a comma in it");
        let hint = Hint::new(
            "for several cells pass {}, for a decimal {}; remove commas that group thousands",
            [Setting::value("decimal", "point"), Setting::value("decimal", "comma")],
        );
        return Err(sample.error(error.hint(hint), row.range.clone()));
    }
    Ok(())
}

/// Beside `548`, the point of `6.439` may group thousands, unless some field shows that it does not.
pub(super) fn doubt_points(sample: &Sample, body: &[Row], cols: Range<usize>) -> Option<Warning> {
    if sample.notation != Notation::POINT || sample.separator == COMMA {
        return None;
    }
    let fields = || body.iter().flat_map(|row| row.within(&cols));
    let pointed = fields().find(|field| {
        matches!(field.token, Token::Decimal(_))
            && Notation::COMMA.parse(sample.text_of(field)) == Token::Ambiguous
    })?;
    let whole = fields().find(|field| matches!(field.token, Token::Integer(_)))?;
    if fields().any(|field| matches!(field.token, Token::Integer(..=-1000 | 1000..))) {
        return None;
    }
    let [pointed, whole] = [pointed, whole].map(|field| excerpt(sample.text_of(field)));
    Some(Warning::new(
        format!("{pointed} counts as a decimal, but beside {whole} its point may group thousands"),
        Hint::new(
            "if it does, pass {}; if not, {}",
            [Setting::value("decimal", "comma"), Setting::value("decimal", "point")],
        ),
    ))
}
