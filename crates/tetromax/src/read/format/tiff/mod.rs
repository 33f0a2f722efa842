//! TIFF and GeoTIFF. Every value is the one that GDAL reads, or the file is refused.
//!
//! A library parses the directories and unpacks the blocks. [`header`] picks a [`band`] of the first
//! [`image`], which then feeds the row stream a few rows of blocks at a time.

mod band;
mod encoding;
mod header;
mod image;
mod metadata;
mod neighbours;
mod refusal;

use std::io::Read;
use std::sync::Arc;

use band::Band;
use image::MAX_UNPACKED_BYTES;
use refusal::{beyond_limit, cut_short, explain};
use tiff_reader::source::{BytesSource, FileSource, SharedSource};
use tiff_reader::{OpenOptions, ParseBudgets, TiffFile};

use super::check_size;
use crate::grid::Cells;
use crate::message::{Error, Result};
use crate::read::source::{self, Source};
use crate::read::stream::RowBlocks;
use crate::read::{ReadOptions, Reader};

/// A TIFF is read out of order, so one from a pipe is held in memory, up to this size.
const MAX_PIPED_BYTES: u64 = 4 << 30;

/// The magic number, and the offset of the first directory.
const LEAST_HEADER_BYTES: u64 = 8;

/// Real directories have a few dozen tags.
const MAX_TAGS: usize = 256;

/// Tags may hold this many bytes more than the file does, since a few may share their values.
const SHARED_TAG_BYTES: usize = 16 << 20;

/// Thin strips are read together, up to about this size, which stays in the second-level cache.
const BATCH_BYTES: usize = 512 << 10;

/// The threads share this much memory for their rows, which keeps a whole run within 64 MiB. Two
/// work even where they need more.
const MEMORY_FOR_THREADS: usize = 32 << 20;
const LEAST_THREADS: usize = 2;

/// Unpacking a cell takes about as long as this many vector operations.
const UNPACKING_COST: usize = 100;

pub(super) fn open<'a>(input: source::Image<'a>, options: &ReadOptions) -> Result<Reader<'a>> {
    let (bytes, path): (SharedSource, _) = match input {
        source::Image::File { path, .. } => {
            (Arc::new(FileSource::open(&path).map_err(explain)?), Some(path))
        }
        source::Image::Stream { bytes, path } => (Arc::new(hold(bytes)?), path),
    };
    let (band, layout) = header::read(parse(bytes)?, path.as_deref(), options)?;
    check_size(layout.rows, layout.cols)?;

    let least_bytes = band.least_rows().saturating_mul(band.row_bytes());
    if least_bytes > MAX_UNPACKED_BYTES {
        let limit = MAX_UNPACKED_BYTES >> 20;
        return Err(beyond_limit(format!("a row of blocks beyond the limit of {limit} MiB")));
    }
    let rows = band.least_rows() * (BATCH_BYTES / least_bytes / band.image.bands()).max(1);
    Ok(Reader::of_blocks(Batches { band, rows }, layout))
}

fn hold(pipe: Source<'_>) -> Result<BytesSource> {
    let mut bytes = Vec::new();
    if pipe.take(MAX_PIPED_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_PIPED_BYTES {
        let limit = MAX_PIPED_BYTES >> 30;
        return Err(Error::limit(format!("the limit for a TIFF from a pipe is {limit} GiB"))
            .hint("save it as a file, and give its name"));
    }
    Ok(BytesSource::new(bytes))
}

fn parse(bytes: SharedSource) -> Result<TiffFile> {
    if bytes.len() < LEAST_HEADER_BYTES {
        return Err(cut_short());
    }
    let defaults = OpenOptions::default();
    let file_bytes = usize::try_from(bytes.len()).unwrap_or(usize::MAX);
    let parse_budgets = ParseBudgets {
        max_ifd_entries: MAX_TAGS,
        max_metadata_value_bytes: file_bytes.saturating_add(SHARED_TAG_BYTES),
        ..defaults.parse_budgets
    };
    // No cache, since the blocks are read once, in order.
    let options = OpenOptions { block_cache_bytes: 0, parse_budgets, ..defaults };
    TiffFile::from_source_with_options(bytes, options).map_err(explain)
}

/// A band, in batches of this many rows.
struct Batches {
    band: Band,
    rows: usize,
}

impl RowBlocks for Batches {
    fn count(&self) -> usize {
        self.band.image.rows().div_ceil(self.rows)
    }

    fn cost(&self) -> usize {
        UNPACKING_COST
    }

    fn most_at_once(&self) -> usize {
        (MEMORY_FOR_THREADS / (self.rows * self.band.row_bytes())).max(LEAST_THREADS)
    }

    fn decode<'a>(&self, batch: usize, buffer: &'a mut Vec<u64>) -> Result<Cells<'a>> {
        let top = batch * self.rows;
        self.band.read(top..self.band.image.rows().min(top + self.rows), buffer)
    }
}
