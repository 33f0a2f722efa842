//! NumPy's `.npy`: a magic string, a Python dictionary that describes the array, and its items.

use std::path::Path;

use super::check_size;
use crate::grid::Grid;
use crate::machine::Machine;
use crate::message::{Error, Result};
use crate::read::binary::{Dtype, Kind};
use crate::read::chunks::Chunks;
use crate::read::layout::Layout;
use crate::read::mapped::ArrayFile;
use crate::read::nodata::Nodata;
use crate::read::position::excerpt;
use crate::read::stream::{ByteStream, DeclaredSize, Decoder};
use crate::read::{Format, ReadOptions, Reader};

pub(in crate::read) const MAGIC: &[u8] = b"\x93NUMPY";

const MAX_HEADER: usize = 1 << 20;

/// The least and the most that is looked at to know the kind of a long float.
const ITEM_SAMPLE: (usize, usize) = (4 << 10, 64 << 20);

pub(super) fn open<'a>(
    mut chunks: Chunks<'a>,
    path: Option<&Path>,
    options: &ReadOptions,
) -> Result<Reader<'a>> {
    let (header, header_bytes) = read_header(&mut chunks)?;
    let (rows, cols) = shape(&header)?;
    check_size(rows, cols)?;
    let mut dtype = dtype(&header)?;
    if dtype.is_long_float() {
        dtype = dtype.detect_long_float(past_zeros(&mut chunks)?);
    }
    if !dtype.is_known() {
        return Err(malformed("its type has an unknown size"));
    }
    let by_column = match entry(&header, "fortran_order")? {
        order if order.starts_with("True") => true,
        order if order.starts_with("False") => false,
        _ => return Err(malformed("fortran_order is neither True nor False")),
    };

    let size = Some(DeclaredSize { rows, cols, place: None, hint: None });
    let values =
        options.nodata.iter().map(|marker| marker.stored_as(dtype.stored(marker.value))).collect();
    let nodata = Nodata { values, ..Nodata::default() };
    let array_file = path.map(|path| ArrayFile {
        path: path.into(),
        header: header_bytes,
        dtype,
        nodata: nodata.clone(),
    });
    let stream = ByteStream { chunks, decoder: Decoder::Binary(dtype), nodata, size, review: None };
    let mut reader = Reader::streaming(stream, Layout::new(Format::Npy, cols));
    if by_column {
        let grid = Grid::of_columns(rows, reader.all_cells(&Machine::new(Some(1))?)?);
        return Ok(Reader::loaded(grid, reader.layout));
    }
    Ok(Reader { array_file, ..reader })
}

/// The first items, up to some that are not zero, since zeros are the same in every type.
fn past_zeros<'a>(chunks: &'a mut Chunks<'_>) -> Result<&'a [u8]> {
    let (mut len, most) = ITEM_SAMPLE;
    while len < most && chunks.peek(len)?.iter().all(|&byte| byte == 0) {
        len *= 2;
    }
    chunks.peek(len)
}

fn malformed(why: &str) -> Error {
    Error::input(format!("this is no valid NumPy array file: {why}"))
}

/// The dictionary, and the bytes up to its end.
fn read_header(chunks: &mut Chunks<'_>) -> Result<(String, usize)> {
    let (start, len) = match chunks.peek(12)?.strip_prefix(MAGIC) {
        None => return Err(malformed("it does not start as one")),
        Some(&[1, _, a, b, ..]) => (10, usize::from(u16::from_le_bytes([a, b]))),
        Some(&[2 | 3, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        Some(&[0 | 4..=255, ..]) => return Err(malformed("its version is not 1, 2 or 3")),
        Some(_) => return Err(malformed("its header is cut short")),
    };
    if len > MAX_HEADER {
        return Err(Error::limit(format!(
            "the array's header is longer than the limit of {MAX_HEADER} bytes"
        )));
    }
    let header = chunks
        .peek(start + len)?
        .get(start..start + len)
        .ok_or_else(|| malformed("its header is cut short"))?;
    let header = String::from_utf8_lossy(header).replace('"', "'");
    chunks.skip(start + len);
    Ok((header, start + len))
}

/// The dictionary's text from the value of `key` on.
fn entry<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    let value = header
        .split_once(&format!("'{key}'"))
        .and_then(|(_, rest)| rest.trim_start().strip_prefix(':'));
    value.map(str::trim_start).ok_or_else(|| malformed(&format!("its header has no {key}")))
}

fn shape(header: &str) -> Result<(usize, usize)> {
    let tuple = entry(header, "shape")?.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let sides =
        tuple.ok_or_else(|| malformed("its shape is no tuple"))?.0.split(',').map(str::trim);
    // Python 2 wrote long integers with an L.
    let sides: Option<Vec<usize>> = sides
        .filter(|side| !side.is_empty())
        .map(|side| side.trim_end_matches('L').parse().ok())
        .collect();
    match sides.ok_or_else(|| malformed("its shape holds something other than sizes"))?[..] {
        [0, _] | [_, 0] => Err(Error::input("the array is empty: it holds no data")),
        [rows, cols] => Ok((rows, cols)),
        ref sides => Err(Error::input(format!(
            "the array has {} dimension(s), and a grid has 2",
            sides.len()
        ))
        .hint("save one layer of it, or reshape it")),
    }
}

fn dtype(header: &str) -> Result<Dtype> {
    let Some((name, _)) =
        entry(header, "descr")?.strip_prefix('\'').and_then(|rest| rest.split_once('\''))
    else {
        return Err(
            Error::input("the array holds records, not numbers").hint("save one field of it")
        );
    };
    let big_endian = name.starts_with('>') || !name.starts_with('<') && cfg!(target_endian = "big");
    let (letter, bytes) =
        name.trim_start_matches(['<', '>', '|', '=']).split_at_checked(1).unwrap_or_default();
    let kind = match letter {
        "b" => Kind::Bool,
        "i" => Kind::Signed,
        "u" => Kind::Unsigned,
        "f" => Kind::Float,
        "O" => {
            return Err(Error::input("the array holds pickled objects, which are never loaded")
                .hint("save array.astype(float)"));
        }
        _ => {
            return Err(Error::input(format!(
                "the array's type, {}, is not integer, float or bool",
                excerpt(name.as_bytes())
            )));
        }
    };
    let bytes = bytes.parse().ok().filter(|bytes| (1..=16).contains(bytes));
    Ok(Dtype {
        kind,
        bytes: bytes.ok_or_else(|| malformed("its type has an unknown size"))?,
        big_endian,
    })
}
