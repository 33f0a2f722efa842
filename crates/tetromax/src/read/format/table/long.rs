//! Lists of `x y z` points and long tables, which have a line for each cell and are no grid.
//!
//! Two keys and a value are such a list if no pair of keys comes twice, and the keys recur as those
//! of a grid do.

use std::collections::HashSet;

use super::head::Head;
use super::sample::{Row, Sample};
use crate::message::{Error, Hint, Result, Setting};
use crate::read::chunks::Chunks;
use crate::read::lines::records;
use crate::read::text::Fields;

/// Two rows of a raster that is 100,000 cells wide are about this long as points.
const SAMPLE_BYTES: usize = 8 << 20;

/// The least lines that are no coincidence, if they come row by row and leave out no cell, and if
/// only one of the two holds.
const LEAST_IF_BOTH: usize = 6;
const LEAST_IF_ONE: usize = 12;

/// Where cells are left out, a row still has this many on average, and the other key is new on at
/// most this share of the lines.
const LEAST_RUN: usize = 3;
const MOST_NEW: f64 = 0.7;

type Keys<'a> = [&'a [u8]; 2];

pub(super) fn refuse(sample: &Sample, head: &Head, chunks: &mut Chunks<'_>) -> Result<()> {
    let body = &sample.rows[head.data..];
    // pandas puts its index before the three.
    let skip = match body[0].width {
        3 => 0,
        4 if head.index => 1,
        _ => return Ok(()),
    };
    let recurs = |col: usize| {
        let key = |row: &Row| row.fields.get(col).map(|field| sample.text_of(field));
        2 * body.iter().map(key).collect::<HashSet<_>>().len() <= body.len()
    };
    if !recurs(skip) && !recurs(skip + 1) {
        return Ok(());
    }

    let len = chunks.peek_lines(usize::MAX, SAMPLE_BYTES)?.max(sample.text.len());
    let text = &chunks.held()[body[0].range.start..len];
    let mut pairs = HashSet::new();
    let mut keys: Vec<Keys<'_>> = Vec::new();
    for record in records(text) {
        let mut fields = Fields::new(text, record, sample.separator, sample.notation);
        fields.skip_fields(sample.margin + skip);
        let (Some(first), Some(second)) = (fields.skip_fields(1), fields.skip_fields(1)) else {
            continue;
        };
        let pair = [&text[first], &text[second]];
        if !pairs.insert(pair) {
            return Ok(());
        }
        keys.push(pair);
    }
    if !are_cells_of_grid(&keys) {
        return Ok(());
    }
    let error = Error::input(
        "this is a list of x y z points, or a long table: each line has two keys and one value",
    );
    let hint = Hint::new(
        "make a grid of it with `gdal_translate in.xyz out.tif` or pandas' `pivot`; if it is one already, pass {}",
        [Setting::Switch("index", false)],
    );
    Err(sample.error(error.hint(hint), body[0].range.clone()))
}

fn are_cells_of_grid(keys: &[Keys<'_>]) -> bool {
    let count = keys.len();
    let different =
        [0, 1].map(|key| keys.iter().map(|pair| pair[key]).collect::<HashSet<_>>().len());
    if different.contains(&1) {
        return false;
    }
    let is_full = different[0] * different[1] == count;
    [(0, 1), (1, 0)].into_iter().any(|(slow, fast)| {
        let is_by_row = keys.chunk_by(|a, b| a[slow] == b[slow]).count() == different[slow];
        let is_dense = different[slow] * LEAST_RUN <= count
            && different[fast] as f64 <= MOST_NEW * count as f64;
        is_full && is_by_row && count >= LEAST_IF_BOTH
            || (is_full || is_by_row && is_dense) && count >= LEAST_IF_ONE
    })
}
