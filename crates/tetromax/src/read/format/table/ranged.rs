//! A table whose data the user has named as a range. Nothing in it is taken for labels.

use super::body::{Body, Extent, Trim};
use super::head::check_no_gaps;
use super::marks::doubt_points;
use super::sample::{Sample, usual_width};
use crate::message::{Error, Hint, Result, Setting};
use crate::read::chunks::{Chunks, MAX_LINE};
use crate::read::format::check_cols;
use crate::read::layout::Layout;
use crate::read::lines::records;
use crate::read::range::{CellRange, column_name};
use crate::read::text::{Dialect, Fields, Rest, Separator, Token};
use crate::read::{ReadOptions, Reader};

/// A header is looked for within this many lines, which quoted labels may break it into.
const HEADER_LINES: usize = 32;

/// `rows_above` are those that `chunks` has passed: blank lines and comments.
pub(super) fn open<'a>(
    mut chunks: Chunks<'a>,
    range: CellRange,
    rows_above: usize,
    declared: Option<Separator>,
    options: &ReadOptions,
) -> Result<Reader<'a>> {
    let CellRange { first, last } = range;
    let (has_header, index) = (options.header == Some(true), options.index == Some(true));
    if has_header && first.row <= rows_above {
        return Err(no_labels(range, "row above", "header"));
    }
    if index && first.col == 0 {
        return Err(no_labels(range, "column before", "index"));
    }
    let top = first.row.max(rows_above);
    chunks.skip_records(top - rows_above - usize::from(has_header))?;
    let header = if has_header { take_record(&mut chunks)? } else { Vec::new() };

    let count = last.map(|last| (last.row + 1).saturating_sub(top));
    let sample =
        Sample::read(&mut chunks, count.unwrap_or(usize::MAX), first.col, declared, options)?;
    let widest = sample.rows.iter().map(|row| row.width).max();
    let widest = widest.ok_or_else(|| Error::input(format!("the range {range} holds no data")))?;
    let end = match last {
        Some(last) => last.col + 1,
        // Between blanks a longer line is a remark, and elsewhere a row with more cells.
        None if sample.separator == Separator::Blanks => usual_width(&sample.rows),
        None => widest,
    };
    if end > widest || end <= first.col {
        let column = column_name(end.min(widest) - 1);
        return Err(range.beyond_table(&format!("its rows end at column {column}")));
    }
    let cols = end - first.col;
    check_cols(cols)?;
    check_no_gaps(&sample, &sample.rows)?;

    let mut layout = Layout::new(sample.format(), cols);
    if has_header {
        let labels = Fields::new(&header, 0..header.len(), sample.separator, sample.notation);
        let lacks_corner = labels.clone().count_rest() + 1 == widest;
        let first_label = first.col.saturating_sub(usize::from(lacks_corner));
        layout.col_labels = labels.into_labels(first_label, cols);
    }
    layout.may_lose_last_column = last.is_none()
        && cols > 1
        && sample.rows.iter().all(|row| row.width < end || row.last == Token::Empty);
    if options.decimal_comma.is_none() {
        layout.warnings.extend(doubt_points(&sample, &sample.rows, first.col..end));
    }
    let dialect = Dialect {
        skip: first.col,
        index,
        rest: if last.is_some() { Rest::Ignored } else { Rest::Empty },
        pads: sample.separator != Separator::Blanks,
        ..Dialect::bare(sample.separator, sample.notation, Some(cols))
    };
    chunks.records_left = count;
    let extent = Extent::Given { range, next: top };
    Ok(Body::reader(chunks, dialect, sample.nodata, extent, Trim::nothing(cols), layout))
}

fn take_record(chunks: &mut Chunks<'_>) -> Result<Vec<u8>> {
    let len = chunks.peek_lines(HEADER_LINES, MAX_LINE)?;
    let text = &chunks.held()[..len];
    let record = text[records(text).next().unwrap_or_default()].to_vec();
    chunks.skip_records(1)?;
    Ok(record)
}

fn no_labels(range: CellRange, place: &str, switch: &'static str) -> Error {
    let text = format!("with a range, {{}} takes the labels from the {place} it");
    Error::query(format!("the table has no {place} the range {range}"))
        .hint(Hint::new(text, [Setting::Switch(switch, true)]))
}
