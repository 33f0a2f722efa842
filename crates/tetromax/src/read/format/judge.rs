//! The exercise's format: a line `N M`, then N lines of M numbers. All of it may be on one line.

use super::{check_size, first_words, notation_of_body, size_in};
use crate::message::{Error, Hint, Message, Result, Setting};
use crate::read::chunks::Chunks;
use crate::read::layout::Layout;
use crate::read::lines::{is_comment, lines, trim};
use crate::read::stream::{ByteStream, DeclaredSize, Decoder};
use crate::read::text::{Dialect, Field, Separator, Token};
use crate::read::{Format, ReadOptions, Reader};

/// How much is looked at to detect a board on one line, or swapped sizes.
const SAMPLE: usize = 4 << 20;

/// Adds to a remark on the first line how to read that line as data.
fn hint(message: Message) -> Hint {
    Hint::new(message, [Setting::value("format", Format::Text)])
}

pub(super) fn is_at_start(chunks: &mut Chunks<'_>, notes: &mut Vec<String>) -> Result<bool> {
    let words: Vec<Field> = first_words(chunks.held()).take(3).collect();
    if words.iter().any(|word| word.is_spelled(chunks.held())) {
        return Ok(false);
    }
    let (rows, cols) = match &words[..] {
        [first, second] if size_in(first).and(size_in(second)).is_some() => return Ok(true),
        // Two other integers and nothing else are a bad header sooner than a grid.
        [Field { token: Token::Integer(_), .. }, Field { token: Token::Integer(_), range }] => {
            return Ok(chunks.ends_after(range.end + 2) && data_lines(chunks.held()).count() == 1);
        }
        [first, second, _] => match size_in(first).zip(size_in(second)) {
            Some(size) => size,
            None => return Ok(false),
        },
        _ => return Ok(false),
    };

    let Some(len) = only_line(chunks)? else { return Ok(false) };
    let (values, cells) = (first_words(chunks.held()).count() - 2, rows.saturating_mul(cols));
    // A count near that of a legal board is a board that was pasted badly, and is refused as one.
    let is_near = rows.min(cols) >= 4 && (cells / 2..=cells.saturating_mul(2)).contains(&values);
    let is_board = values == cells || is_near || !chunks.ends_after(len) && values < cells;
    if !is_board {
        notes.push(format!("read as one row: a board of {rows} by {cols} on one line would need {cells} more values, not {values}"));
    }
    Ok(is_board)
}

/// The length of the sample, if all of it is one line of data.
fn only_line(chunks: &mut Chunks<'_>) -> Result<Option<usize>> {
    let mut count = 2;
    loop {
        let len = chunks.peek_lines(count, SAMPLE)?;
        if data_lines(&chunks.held()[..len]).nth(1).is_some() {
            return Ok(None);
        }
        if chunks.ends_after(len) || count > SAMPLE {
            let is_entire_line =
                chunks.held()[..len].ends_with(b"\n") || chunks.held()[..len].ends_with(b"\r");
            return Ok((chunks.ends_after(len) || !is_entire_line).then_some(len));
        }
        count *= 64;
    }
}

fn data_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(text)
        .map(|line| &text[trim(text, line)])
        .filter(|line| !line.is_empty() && !is_comment(line))
}

pub(super) fn open<'a>(mut chunks: Chunks<'a>, options: &ReadOptions) -> Result<Reader<'a>> {
    let words: Vec<Field> = first_words(chunks.held()).take(3).collect();
    let end = words.iter().take(2).next_back().map_or(0, |word| word.range.end);
    let place = chunks.place(words.first().map_or(0, |word| word.range.start)..end);
    let Some((rows, cols)) = words.first().and_then(size_in).zip(words.get(1).and_then(size_in))
    else {
        return Err(Error::input(Message::NoSize).at(place));
    };
    check_size(rows, cols)
        .map_err(|error| error.at(place.clone()).hint(hint(Message::SizeMayBeData)))?;
    chunks.skip(end);

    let mut lines_are_rows = words.len() == 2;
    if lines_are_rows {
        let len = chunks.peek_lines(2, SAMPLE)?;
        let first_row =
            data_lines(&chunks.held()[..len]).next().map_or(cols, |line| first_words(line).count());
        if first_row != cols && first_row == rows && looks_swapped(&mut chunks, rows, cols)? {
            let message = Message::SwappedSize { rows, cols };
            let hint = hint(Message::SwapTheSize { rows, cols });
            return Err(Error::input(message).at(place).hint(hint));
        }
        lines_are_rows = rows == 1 || first_row != rows * cols;
    }

    let dialect = Dialect::bare(
        Separator::Blanks,
        notation_of_body(&mut chunks, options)?,
        lines_are_rows.then_some(cols),
    );
    let size =
        DeclaredSize { rows, cols, place: Some(place), hint: Some(hint(Message::SizeMayBeData)) };
    let stream = ByteStream {
        chunks,
        decoder: Decoder::Text(dialect),
        size: Some(size),
        review: None,
        nodata: options.markers(),
    };
    Ok(Reader::streaming(stream, Layout::new(Format::Judge, cols)))
}

/// Whether the sample could be `cols` rows of `rows` values.
fn looks_swapped(chunks: &mut Chunks<'_>, rows: usize, cols: usize) -> Result<bool> {
    let len = chunks.peek_lines(usize::MAX, SAMPLE)?;
    let widths: Vec<usize> =
        data_lines(&chunks.held()[..len]).map(|line| first_words(line).count()).collect();
    let height_fits =
        if chunks.ends_after(len) { widths.len() == cols } else { widths.len() <= cols };
    Ok(height_fits && widths.iter().all(|&width| width == rows))
}
