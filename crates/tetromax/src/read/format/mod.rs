//! Detects the format from the content. Each format reads its own header and sets up the stream.

mod digits;
mod esri;
mod foreign;
mod judge;
mod lists;
mod npy;
mod preamble;
mod table;
mod tiff;

use std::path::Path;

use preamble::Preamble;

pub(super) use npy::MAGIC as ARRAY_MAGIC;

use super::chunks::Chunks;
use super::lines::{is_comment, lines};
use super::source::{self, Image, Source};
use super::text::{Field, Fields, Notation, Separator, Token};
use super::{Format, ReadOptions, Reader, encoding};
use crate::message::{Error, Result};

/// The limits on the size of a grid.
const MAX_COLS: usize = 20_000_000;
const MAX_CELLS: usize = usize::MAX >> (usize::BITS / 4);

/// A format shows within this many bytes of the first line that is no comment.
const START_BYTES: usize = 1024;

/// The least and the most of a body that is searched for its decimal mark.
const BODY_SAMPLE: (usize, usize) = (4 << 10, 64 << 10);

pub(super) fn open<'a>(
    input: Source<'a>,
    path: Option<&Path>,
    options: &ReadOptions,
) -> Result<Reader<'a>> {
    let (start, bytes) = source::unpack(input)?;
    if source::is_tiff(&start) {
        return open_image(Image::Stream { bytes, path: path.map(Path::to_path_buf) }, options);
    }
    foreign::refuse_binary(&start)?;
    if let (Some(path), None) = (path, options.format) {
        foreign::refuse_by_name(path)?;
    }
    let is_array = match options.format {
        Some(Format::Tiff) => {
            return Err(Error::input("this is no TIFF image: it does not start as one"));
        }
        Some(format) => format == Format::Npy,
        None => start.starts_with(npy::MAGIC),
    };
    if is_array {
        options.check_for(Format::Npy)?;
        return npy::open(Chunks::new(bytes), path, options);
    }
    open_text(Chunks::new(encoding::transcode(bytes, &start, options.encoding)), path, options)
}

pub(super) fn open_image<'a>(image: Image<'a>, options: &ReadOptions) -> Result<Reader<'a>> {
    if let Some(format) = options.format.filter(|&format| format != Format::Tiff) {
        return Err(Error::input(format!("this file is a TIFF image, not {format}")));
    }
    options.check_for(Format::Tiff)?;
    tiff::open(image, options)
}

fn open_text<'a>(
    mut chunks: Chunks<'a>,
    path: Option<&Path>,
    options: &ReadOptions,
) -> Result<Reader<'a>> {
    let mut preamble = Preamble::skip(&mut chunks, &options.markers())?;
    let start = chunks.peek(START_BYTES)?;
    let start = &start[..start.len().min(START_BYTES)];
    if options.format.is_none() && options.range.is_none() {
        foreign::refuse_text(start)?;
    }
    if let Some(at) = memchr::memchr(0, start) {
        return Err(Error::input("this is neither text nor a NumPy array: it holds a zero byte")
            .at(chunks.place(at..at + 1)));
    }

    let is_table = options.table_option().is_some();
    let mut notes = Vec::new();
    let format = match options.format {
        Some(format) => format,
        None if esri::is_at_start(chunks.held()) => Format::Asc,
        None if is_table => Format::Text,
        None if esri::is_near_start(chunks.held()) => Format::Asc,
        // In a mask, `1 1` is two cells sooner than the size of a board.
        None if options.is_mask
            && first_words(chunks.held())
                .all(|word| matches!(word.token, Token::Integer(0 | 1))) =>
        {
            Format::Text
        }
        None if judge::is_at_start(&mut chunks, &mut notes)? => Format::Judge,
        None => Format::Text,
    };
    options.check_for(format)?;
    let mut reader = match format {
        Format::Judge => judge::open(chunks, options),
        Format::Digits => digits::open(chunks, options),
        Format::Asc => esri::open(chunks, path, options),
        _ if !is_table && lists::is_at_start(chunks.held()) => lists::open(chunks, options),
        _ => table::open(chunks, options, &mut preamble),
    }?;
    reader.layout.notes.splice(..0, preamble.note().into_iter().chain(notes));
    Ok(reader)
}

/// The fields of the first line of `text`, split by blanks.
fn first_words(text: &[u8]) -> Fields<'_> {
    Fields::new(text, lines(text).next().unwrap_or_default(), Separator::Blanks, Notation::POINT)
}

/// The words of the lines with a point or a comma, at the top of a body split by blanks.
fn marked_words<'a>(chunks: &'a mut Chunks<'_>) -> Result<impl Iterator<Item = &'a [u8]>> {
    let (least, most) = BODY_SAMPLE;
    let text = chunks.peek(least)?;
    let mut text = &text[..text.len().min(most)];
    if text.len() >= least {
        text = &text[..text.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)];
    }
    let has_mark = |line: &&[u8]| memchr::memchr2(b'.', b',', line).is_some() && !is_comment(line);
    let marked = lines(text).map(move |line| &text[line]).filter(has_mark);
    Ok(marked.flat_map(|line| line.split(u8::is_ascii_whitespace)))
}

/// The notation of a body of numbers split by blanks.
fn notation_of_body(chunks: &mut Chunks<'_>, options: &ReadOptions) -> Result<Notation> {
    Ok(Notation::POINT.settle(options.decimal_comma, marked_words(chunks)?))
}

/// A size from a header, if it is a positive integer. One beyond 64 bits is still a size, if absurd.
fn size_in(field: &Field) -> Option<usize> {
    match field.token {
        Token::Integer(size @ 1..) => Some(usize::try_from(size).unwrap_or(usize::MAX)),
        Token::Extreme(size) if size.is_finite() && size > 0.0 => Some(usize::MAX),
        _ => None,
    }
}

/// Refuses the size that a header announces.
fn check_size(rows: usize, cols: usize) -> Result<()> {
    if cols > MAX_COLS || rows > MAX_CELLS / cols {
        let limits = format!("the limits of {MAX_COLS} columns and {MAX_CELLS} cells");
        return Err(Error::limit(format!("the size in the header is beyond {limits}")));
    }
    Ok(())
}

/// Refuses the length of a row.
fn check_cols(cols: usize) -> Result<()> {
    if cols > MAX_COLS {
        return Err(Error::limit(format!("a row is longer than the limit of {MAX_COLS} columns")));
    }
    Ok(())
}
