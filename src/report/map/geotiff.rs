//! The placements as a GeoTIFF on the source's grid: each one's rank in its cells, and 0 elsewhere.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Range;

use anyhow::{Context, Result};
use tetromax::{Layout, Map};
use tiff_core::{ByteOrder, Compression, Predictor, Tag, TagValue};
use tiff_writer::compress::{BlockEncodingOptions, compress_block};
use tiff_writer::{ImageBuilder, TiffWriteSample, TiffWriter, WriteOptions};

use crate::report::answer::Placed;

/// The side of a tile, as GDAL chooses it.
const TILE: usize = 256;

const NODATA_TAG: u16 = 42113;

const ENCODING: BlockEncodingOptions<'_> = BlockEncodingOptions {
    byte_order: ByteOrder::LittleEndian,
    compression: Compression::Deflate,
    predictor: Predictor::None,
    samples_per_pixel: 1,
    row_width_pixels: TILE,
    jpeg_options: None,
    jpeg_sampling: None,
    deflate_level: None,
};

/// A file of the smallest type that holds every rank. A shared cell gets the best rank.
pub fn ranks(layout: &Layout, pieces: &[Placed]) -> Result<Vec<u8>> {
    if pieces.len() <= u8::MAX.into() {
        encode(layout, pieces, 1..=u8::MAX)
    } else if pieces.len() <= u16::MAX.into() {
        encode(layout, pieces, 1..=u16::MAX)
    } else {
        encode(layout, pieces, 1..=u32::MAX)
    }
}

fn encode<Rank: TiffWriteSample + Copy + Default>(
    layout: &Layout,
    pieces: &[Placed],
    ranks: impl Iterator<Item = Rank>,
) -> Result<Vec<u8>> {
    let side = |cells: usize| u32::try_from(cells).context("the grid is too large for a TIFF");
    let mut image = ImageBuilder::new(side(layout.cols())?, side(layout.rows())?)
        .sample_type::<Rank>()
        .compression(ENCODING.compression)
        .tiles(TILE as u32, TILE as u32)
        // GIS software then draws only the placements.
        .tag(Tag::new(NODATA_TAG, TagValue::Ascii("0".into())));
    for tag in layout.map().map(Map::geotiff_tags).unwrap_or_default() {
        image = image.tag(tag);
    }

    let tiles_across = layout.cols().div_ceil(TILE);
    let mut covered: BTreeMap<usize, Vec<(Range<usize>, Rank)>> = BTreeMap::new();
    for (piece, rank) in pieces.iter().zip(ranks) {
        for run in &piece.runs {
            for across in run.start / TILE..run.end.div_ceil(TILE) {
                let place = |col: usize| {
                    run.row % TILE * TILE + col.saturating_sub(across * TILE).min(TILE)
                };
                let tile = run.row / TILE * tiles_across + across;
                covered.entry(tile).or_default().push((place(run.start)..place(run.end), rank));
            }
        }
    }

    let options = WriteOptions { byte_order: ENCODING.byte_order, ..WriteOptions::auto() };
    let mut writer = TiffWriter::new(Cursor::new(Vec::new()), options)?;
    let image = writer.add_image(image)?;
    let zeros = vec![Rank::default(); TILE * TILE];
    // Nearly every tile of a large map is this one.
    let empty_tile = compress_block(&zeros, ENCODING, 0)?;
    for tile in 0..layout.rows().div_ceil(TILE) * tiles_across {
        let Some(cells) = covered.get(&tile) else {
            writer.write_block_raw(&image, tile, &empty_tile)?;
            continue;
        };
        let mut numbers = zeros.clone();
        for (places, rank) in cells.iter().rev() {
            numbers[places.clone()].fill(*rank);
        }
        writer.write_block(&image, tile, &numbers)?;
    }
    Ok(writer.finish()?.into_inner())
}
