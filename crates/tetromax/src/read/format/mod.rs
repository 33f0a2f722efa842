//! Detects the format from the content. Each format reads its own header and sets up the stream.

mod esri;
mod judge;
mod lists;
mod npy;
mod table;
mod tiff;

use super::chunks::{Chunks, MAX_LINE, too_long_without_values};
use super::source::Image;
use super::text::{Field, Fields, Notation, Separator, is_comment, lines, trim};
use super::{Format, ReadOptions, Reader};
use crate::message::{Error, Result};

/// The limits on the size that a header may announce.
const MAX_COLS: usize = 20_000_000;
const MAX_CELLS: usize = usize::MAX >> (usize::BITS / 4);

pub(super) fn open_image<'a>(image: Image<'a>, options: &ReadOptions) -> Result<Reader<'a>> {
    if let Some(format) = options.format.filter(|&format| format != Format::Tiff) {
        return Err(Error::input(format!("this file is a TIFF image, not {format}")));
    }
    options.check_for(Format::Tiff)?;
    tiff::open(image, options)
}

pub(super) fn open<'a>(mut chunks: Chunks<'a>, options: &ReadOptions) -> Result<Reader<'a>> {
    if options.format == Some(Format::Tiff) {
        return Err(Error::input("this is no TIFF image: it does not start as one"));
    }
    if options.format.map_or(chunks.peek(npy::MAGIC.len())?.starts_with(npy::MAGIC), |format| {
        format == Format::Npy
    }) {
        options.check_for(Format::Npy)?;
        return npy::open(chunks, options);
    }
    let mut notes = skip_comments(&mut chunks)?;
    let start = chunks.peek(1024)?;
    if let Some(at) = start.iter().take(1024).position(|&byte| byte == 0) {
        return Err(Error::input("this is neither text nor a NumPy array: it holds a zero byte")
            .at(chunks.place(at..at + 1)));
    }

    let wants_labels = options.header == Some(true) || options.index == Some(true);
    let format = match options.format {
        Some(format) => format,
        None if esri::is_at_start(&chunks) => Format::Asc,
        None if !wants_labels && judge::is_at_start(&mut chunks, &mut notes)? => Format::Judge,
        None => Format::Text,
    };
    options.check_for(format)?;
    let mut reader = match format {
        Format::Judge => judge::open(chunks, options),
        Format::Asc => esri::open(chunks, options),
        _ if !wants_labels && lists::is_at_start(chunks.held()) => lists::open(chunks, options),
        _ => table::open(chunks, options),
    }?;
    reader.layout.notes.splice(..0, notes);
    Ok(reader)
}

/// Skips a byte order mark, blank lines and comments, and gives a note if there were comments.
fn skip_comments(chunks: &mut Chunks<'_>) -> Result<Vec<String>> {
    if chunks.peek(3)?.starts_with("\u{feff}".as_bytes()) {
        chunks.skip(3);
        chunks.position = Default::default();
    }
    let (mut skipped, mut comments) = (0, 0);
    loop {
        let len = chunks.peek_lines(usize::MAX, 4096)?;
        let text = &chunks.held()[..len];
        let mut content = None;
        for line in lines(text) {
            let trimmed = &text[trim(text, line.clone())];
            // Tabs alone may be the first row of a table, with every cell missing.
            let is_blank = trimmed.is_empty()
                && text[line.clone()].iter().filter(|&&byte| byte == b'\t').count() < 2;
            if !is_blank && !is_comment(trimmed) {
                content = Some(line.start);
                break;
            }
            comments += usize::from(!is_blank);
        }
        if let Some(start) = content {
            chunks.skip(start);
            return Ok(Vec::from_iter(
                (comments > 0).then(|| format!("skipped {comments} comment line(s) at the top")),
            ));
        }
        // A comment may be longer than what was looked at.
        let len = if comments > 0 && !text.ends_with(b"\n") {
            len.max(chunks.peek_lines(1, MAX_LINE)?)
        } else {
            len
        };
        if len == 0 {
            return Err(Error::input("the input is empty: it holds no data"));
        }
        chunks.skip(len);
        skipped += len;
        if skipped > MAX_LINE {
            return Err(too_long_without_values());
        }
    }
}

/// The fields of the first line of `text`, split by blanks.
fn first_words(text: &[u8]) -> Fields<'_> {
    Fields::new(text, lines(text).next().unwrap_or_default(), Separator::Blanks, Notation::POINT)
}

/// The notation of a body of numbers split by blanks.
fn notation_of_body(chunks: &mut Chunks<'_>, options: &ReadOptions) -> Result<Notation> {
    let text = chunks.peek(4096)?;
    let text = &text[..text.len().min(1 << 16)];
    let whole = &text[..text.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)];
    let has_mark = |line: &[u8]| memchr::memchr2(b'.', b',', line).is_some() && !is_comment(line);
    let data = lines(whole).filter(|line| has_mark(&whole[line.clone()]));
    let words = data.flat_map(|line| whole[line].split(u8::is_ascii_whitespace));
    Ok(Notation::POINT.settle(options.decimal_comma, words))
}

/// A size from a header, if it is a positive integer. One beyond 64 bits is still a size, if absurd.
fn size_in(field: &Field) -> Option<usize> {
    match field.token {
        super::text::Token::Integer(size @ 1..) => {
            Some(usize::try_from(size).unwrap_or(usize::MAX))
        }
        super::text::Token::Extreme(size) if size.is_finite() && size > 0.0 => Some(usize::MAX),
        _ => None,
    }
}

fn check_size(rows: usize, cols: usize) -> Result<()> {
    if cols > MAX_COLS || rows > MAX_CELLS / cols {
        let limits = format!("the limits of {MAX_COLS} columns and {MAX_CELLS} cells");
        return Err(Error::limit(format!("the size in the header is beyond {limits}")));
    }
    Ok(())
}
