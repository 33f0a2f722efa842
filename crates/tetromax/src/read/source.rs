//! Unwraps the input: gzip, then UTF-16. What comes out is an array file or ASCII-compatible text.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::message::{Error, Result};

/// A gzip file may expand to this size, and beyond it to `MAX_RATIO` times its own.
const FREE_EXPANSION: u64 = 512 << 20;
const MAX_RATIO: u64 = 100;

pub(super) type Source<'a> = Box<dyn Read + Send + 'a>;

/// The bytes of a TIFF image, from the first. Files that belong to it may lie beside `path`.
pub(super) enum Image<'a> {
    /// A regular file, which can be read at any offset.
    File { file: File, path: PathBuf },
    /// A pipe, or what a gzip file expands to.
    Stream { bytes: Source<'a>, path: Option<PathBuf> },
}

/// Undoes gzip. Gives the first bytes, and a source that still begins with them.
pub(super) fn unpack(input: Source<'_>) -> Result<(Vec<u8>, Source<'_>)> {
    let (mut start, mut source) = peek(input)?;
    if start.starts_with(b"\x1f\x8b") {
        let packed = Arc::new(AtomicU64::new(0));
        let decoder = MultiGzDecoder::new(Counted { source, count: Arc::clone(&packed) });
        (start, source) = peek(Box::new(Gunzip { decoder, packed, unpacked: 0 }))?;
    }
    Ok((start, source))
}

pub(super) fn is_tiff(start: &[u8]) -> bool {
    matches!(start, [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..])
}

/// Whether this is a regular file that holds a TIFF image. Its position stays as it is.
pub(super) fn is_tiff_file(file: &mut File) -> Result<bool> {
    if !file.metadata()?.is_file() {
        return Ok(false);
    }
    let mut start = Vec::new();
    file.take(4).read_to_end(&mut start)?;
    file.seek_relative(-(start.len() as i64))?;
    Ok(is_tiff(&start))
}

/// Turns UTF-16 into UTF-8.
pub(super) fn transcode<'a>(start: &[u8], source: Source<'a>) -> Source<'a> {
    let encoding = match start[..] {
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => UTF_16BE,
        _ => return source,
    };
    Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(source))
}

/// The first bytes, and a source that still begins with them.
fn peek(mut source: Source<'_>) -> Result<(Vec<u8>, Source<'_>)> {
    let mut start = Vec::new();
    source.by_ref().take(8).read_to_end(&mut start)?;
    if start.len() < 8 {
        // A terminal gives its end only once, so it must not be asked again.
        source = Box::new(io::empty());
    }
    Ok((start.clone(), Box::new(Cursor::new(start).chain(source))))
}

pub(super) fn refuse_known_binaries(start: &[u8]) -> Result<()> {
    let (what, way_forward) = match start {
        [b'P', b'K', 3, 4, ..] => (
            "an Excel workbook or another zip archive",
            "save the sheet as CSV; for a .npz or .zip file, unpack the grid in it",
        ),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => ("an old Excel workbook", "save the sheet as CSV"),
        [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [b'B', b'Z', b'h', _, b'1', b'A', ..] => {
            ("compressed with zstd, xz or bzip2", "unpack it into a pipe, or compress it with gzip")
        }
        _ => return Ok(()),
    };
    Err(Error::input(format!("this file is {what}, which tetromax does not read"))
        .hint(way_forward))
}

struct Counted<'a> {
    source: Source<'a>,
    count: Arc<AtomicU64>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&read| _ = self.count.fetch_add(read as u64, Relaxed))
    }
}

struct Gunzip<'a> {
    decoder: MultiGzDecoder<Counted<'a>>,
    packed: Arc<AtomicU64>,
    unpacked: u64,
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.decoder.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::Interrupted => error,
            _ => io::Error::other(Error::input(format!(
                "the gzip data is damaged or cut short: {error}"
            ))),
        })?;
        self.unpacked += read as u64;
        if self.unpacked > FREE_EXPANSION.max(MAX_RATIO * self.packed.load(Relaxed)) {
            let message = format!(
                "the gzip data expands beyond the limit: {} MiB, or {MAX_RATIO} times its size if that is more",
                FREE_EXPANSION >> 20
            );
            return Err(io::Error::other(
                Error::limit(message).hint("if you trust it: gzip -dc FILE | tetromax"),
            ));
        }
        Ok(read)
    }
}
