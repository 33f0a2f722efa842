//! Plain text and CSV. A sample from the top decides the separator and the decimal mark
//! ([`sample`]), and what is title, header and row names ([`labels`], [`numeric`]).
//! The rest must then fit.

mod body;
mod labels;
mod numeric;
mod sample;

use body::Body;
use labels::Labels;
use sample::Sample;

use crate::message::{Hint, Result, Setting, Warning};
use crate::read::chunks::{Chunks, MAX_LINE, line_too_long};
use crate::read::layout::Layout;
use crate::read::position::excerpt;
use crate::read::stream::{ByteStream, Decoder};
use crate::read::text::{Dialect, Separator, Token, lines};
use crate::read::{Format, ReadOptions, Reader};

/// The sample has this many lines, or as many as fill this many bytes, but at least two.
const SAMPLE_LINES: usize = 500;
const SAMPLE_BYTES: usize = 512 << 10;

pub(super) fn open<'a>(mut chunks: Chunks<'a>, options: &ReadOptions) -> Result<Reader<'a>> {
    let declared = declared_separator(&mut chunks)?;
    let len = chunks.peek_lines(SAMPLE_LINES, SAMPLE_BYTES)?.max(chunks.peek_lines(2, MAX_LINE)?);
    if len >= MAX_LINE {
        return Err(line_too_long().at(chunks.place(0..1)));
    }
    let sample = Sample::new(&chunks.held()[..len], chunks.position, declared, options);
    let Labels { titles, header, index, data } = labels::detect(&sample, options)?;
    if declared.is_none() && options.decimal_comma.is_none() {
        sample.check_commas_part_cells(&sample.rows[data..])?;
    }

    let first = &sample.rows[data];
    let cols = first.fields.len() - usize::from(index);
    let format = if sample.separator == Separator::Blanks { Format::Text } else { Format::Csv };
    let mut layout = Layout::new(format, cols);
    let line_of =
        |row: usize| chunks.position.after(&sample.text[..sample.rows[row].range.start]).line();
    if let Some(title) = sample.rows[..titles].iter().find(|row| !row.is_bare()) {
        let text = excerpt(&sample.text[title.range.clone()]);
        layout.notes.push(format!("skipped {titles} title line(s) at the top: \"{text}\""));
    }
    if let Some((row, first_label)) = header {
        let labels = sample.rows[row].fields[first_label..].iter().take(cols);
        layout.col_labels = labels.map(|label| sample.text[label.range.clone()].to_vec()).collect();
        layout.notes.push(format!("took line {} as column labels", line_of(row)));
    }
    if header.is_none() && options.header.is_none() && numeric::may_be_axis(&sample.rows[data..]) {
        let line = line_of(data);
        let hint =
            Hint::new("if it labels the columns, pass {}", [Setting::Switch("header", true)]);
        layout.warnings.push(Warning::new(format!("line {line} counts as data"), hint));
    }
    if index {
        layout.notes.push("took the first column as row labels".into());
    }

    let last = first.fields.len() - 1;
    layout.may_lose_last_column = cols > 1
        && layout.col_labels.get(cols - 1).is_none_or(Vec::is_empty)
        && sample.rows[data..]
            .iter()
            .all(|row| row.fields.get(last).is_none_or(|field| field.token == Token::Empty));

    let dialect =
        Dialect { separator: sample.separator, notation: sample.notation, cols: Some(cols), index };
    chunks.skip(first.range.start);
    let stream = ByteStream {
        chunks,
        decoder: Decoder::Text(dialect),
        size: None,
        review: Some(Box::new(Body::default())),
        nodata: options.nodata.clone(),
    };
    Ok(Reader::streaming(stream, layout))
}

/// Reads Excel's `sep=;` line, if there is one.
fn declared_separator(chunks: &mut Chunks<'_>) -> Result<Option<Separator>> {
    let len = chunks.peek_lines(1, 64)?;
    let line = &chunks.held()[lines(chunks.held()).next().unwrap_or_default()];
    let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', byte, ..] =
        *line.strip_prefix(b"\"").unwrap_or(line)
    else {
        return Ok(None);
    };
    let separator = match byte {
        b' ' => Separator::Blanks,
        b',' | b';' | b'\t' | b'|' | b':' => Separator::Byte(byte),
        _ => return Ok(None),
    };
    chunks.skip(len);
    Ok(Some(separator))
}
