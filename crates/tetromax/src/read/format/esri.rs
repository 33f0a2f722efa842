//! Esri ASCII grids: lines of a key and a number, then the values, with line breaks anywhere.

use std::collections::BTreeMap;

use super::{check_size, first_words, notation_of_body, size_in};
use crate::map::{Map, Unit};
use crate::message::{Error, Place, Result};
use crate::read::chunks::Chunks;
use crate::read::layout::Layout;
use crate::read::stream::{ByteStream, DeclaredSize, Decoder};
use crate::read::text::{Dialect, Field, Notation, Token};
use crate::read::{Format, ReadOptions, Reader};

const KEYS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];

/// A header line is no longer than this, with the blank lines before it.
const MAX_LINE: usize = 1 << 20;

fn key_in(text: &[u8], word: &Field) -> Option<&'static str> {
    let word = String::from_utf8_lossy(&text[word.range.clone()])
        .to_lowercase()
        .replace("centre", "center");
    KEYS.into_iter().find(|&key| key == word)
}

pub(super) fn is_at_start(chunks: &Chunks<'_>) -> bool {
    let words: Vec<Field> = first_words(chunks.held()).take(3).collect();
    // A table may well have columns called dx and dy.
    matches!(&words[..], [key, value] if key_in(chunks.held(), key).is_some_and(|key| key.len() > 2 || value.token.is_number()))
}

pub(super) fn open<'a>(mut chunks: Chunks<'a>, options: &ReadOptions) -> Result<Reader<'a>> {
    let header = read_header(&mut chunks)?;
    let size = |key: &str| match header.get(key) {
        Some((field, place)) => size_in(field).ok_or_else(|| {
            Error::input(format!("{key} must be a positive integer")).at(place.clone())
        }),
        None => Err(Error::input(format!("the header of this Esri grid has no {key}"))
            .at(chunks.place(0..0))),
    };
    let (rows, cols) = (size("nrows")?, size("ncols")?);
    let place = header["nrows"].1.clone();
    check_size(rows, cols).map_err(|error| error.at(place.clone()))?;

    let value = |key: &str| header.get(key).and_then(|(field, _)| field.token.value());
    let number =
        |key: &str| value(key).map(|value| value.to_f64()).filter(|number| number.abs() < 1e100);
    let axis = |corner: &str, centre: &str, step: &str| {
        let cell = number(step).or(number("cellsize"))?;
        Some((number(corner).or(number(centre).map(|centre| centre - cell / 2.0))?, cell))
    };
    let axes = axis("xllcorner", "xllcenter", "dx").zip(axis("yllcorner", "yllcenter", "dy"));
    let map = axes.map(|((left, width), (bottom, height))| {
        let top = bottom + rows as f64 * height;
        Map::new([left, top], [width, 0.0], [0.0, -height], Unit::Unstated)
    });

    let nodata = options
        .nodata
        .iter()
        .copied()
        .chain(value("nodata_value"))
        .chain(value("nodata"))
        .collect();
    let dialect = Dialect::blanks(notation_of_body(&mut chunks, options)?, None);
    let size = Some(DeclaredSize { rows, cols, place: Some(place), hint: None });
    let stream = ByteStream { chunks, decoder: Decoder::Text(dialect), nodata, size, review: None };
    Ok(Reader::streaming(stream, Layout { map, ..Layout::new(Format::Asc, cols) }))
}

fn read_header(chunks: &mut Chunks<'_>) -> Result<BTreeMap<&'static str, (Field, Place)>> {
    let mut header = BTreeMap::new();
    let mut blank_bytes = 0;
    loop {
        let len = chunks.peek_lines(1, 4096)?;
        let line = &chunks.held()[..len];
        let words: Vec<Field> = first_words(line).take(3).collect();
        if words.is_empty() && len > 0 && blank_bytes < MAX_LINE {
            blank_bytes += len;
            chunks.skip(len);
            continue;
        }
        let Some(key) = words.first().and_then(|word| key_in(line, word)) else {
            return Ok(header);
        };
        let place = chunks.place(words[words.len() - 1].range.clone());
        let [_, value] = &words[..] else {
            return Err(Error::input(format!("expected one number after {key}")).at(place));
        };
        // A header never groups thousands, so a comma in it is a decimal comma.
        let token = Notation::POINT.parse(
            &line[value.range.clone()]
                .iter()
                .map(|&byte| if byte == b',' { b'.' } else { byte })
                .collect::<Vec<u8>>(),
        );
        if token.value().is_none() && !(token == Token::Missing && key.starts_with("nodata")) {
            return Err(token.refusal(&line[value.range.clone()]).at(place));
        }
        if header.insert(key, (Field { token, ..value.clone() }, place.clone())).is_some() {
            return Err(Error::input(format!("the header gives {key} twice")).at(place));
        }
        chunks.skip(len);
    }
}
