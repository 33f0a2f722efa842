//! Plain text and CSV.
//!
//! A [`sample`] from the top decides the [`notation`], and the [`head`]: titles, header and row
//! names, by a few [`rules`] where those are numbers. The [`body`] must then fit, and loses its
//! [`totals`]. A [`survey`] finds
//! the range of the data, which a warning or a refusal offers where more than that was met. A range
//! that the user gives replaces all this ([`ranged`]).

mod advice;
mod block;
mod body;
mod checks;
mod head;
mod long;
mod marks;
mod notation;
mod ranged;
mod rules;
mod sample;
mod survey;
mod tail;
mod totals;

use block::DataBlock;
use body::{Body, Extent, Trim};
use head::Head;
use sample::Sample;
use survey::Survey;

use super::check_cols;
use super::preamble::Preamble;
use crate::message::{Error, Result};
use crate::read::chunks::Chunks;
use crate::read::label_list::LabelList;
use crate::read::layout::Layout;
use crate::read::lines::{lines, trim};
use crate::read::position::excerpt;
use crate::read::text::{Column, Dialect, Separator, Token, plain};
use crate::read::{Encoding, ReadOptions, Reader};

/// A `sep=` line is no longer than this.
const LONGEST_DECLARATION: usize = 64;

pub(super) fn open<'a>(
    mut chunks: Chunks<'a>,
    options: &ReadOptions,
    preamble: &mut Preamble,
) -> Result<Reader<'a>> {
    let declared = declared_separator(&mut chunks)?;
    let mut restored = 0;
    if declared.is_none() && !preamble.last.is_empty() {
        chunks.put_back(&preamble.last);
        chunks.position = preamble.last_start;
        restored = preamble.last.len();
    }
    // A spreadsheet does not show the `sep=` line.
    let rows_above = chunks.position.line() as usize - 1 - usize::from(declared.is_some());
    if let Some(range) = options.range {
        preamble.comments = 0;
        return ranged::open(chunks, range, rows_above, declared, options);
    }

    let mut sample = Sample::read(&mut chunks, usize::MAX, 0, declared, options)?;
    let head = Head::detect(&sample, options)?;
    if let Some(adopted) = sample.text.get(sample.rows[0].range.start..restored) {
        preamble.comments -=
            lines(adopted).filter(|line| !trim(adopted, line.clone()).is_empty()).count();
    }
    let taken = DataBlock::under(&head, &sample);
    check_cols(taken.cols.len())?;
    if options.index != Some(false) {
        long::refuse(&sample, &head, &mut chunks)?;
    }
    if declared.is_none() && options.decimal_comma.is_none() {
        marks::check_commas_part_cells(&sample, &sample.rows[head.data..])?;
    }

    let dialect = Dialect {
        skip: sample.margin + taken.cols.start,
        index: head.index,
        ..Dialect::bare(sample.separator, sample.notation, Some(taken.cols.len()))
    };
    let likeliest = DataBlock::likeliest(&head, &sample).unwrap_or_else(|| taken.clone());
    let fault = if likeliest == taken { None } else { first_fault(&sample, &taken, &dialect) };
    let refusal = head.doubts.first().map(|doubt| doubt.error.clone()).or(fault);
    let Some(error) = refusal else {
        let mut layout = layout_of(&sample, &head, &taken, options)?;
        let (top, trim) = trim_totals(&sample, &head, &mut layout, options);
        chunks.skip(sample.rows[top].range.start);
        let nodata = sample.nodata.clone();
        let survey = Box::new(Survey::new(sample, DataBlock { top, ..taken }, rows_above, options));
        return Ok(Body::reader(chunks, dialect, nodata, Extent::Sought(survey), trim, layout));
    };

    let is_alone = likeliest == taken && head.doubts.len() == 1;
    chunks.skip(sample.rows[likeliest.top].range.start);
    sample.encoding = Encoding::likeliest(&sample.text);
    let mut survey = Survey::new(sample, likeliest, rows_above, options);
    survey.follow_to_end(&mut chunks)?;
    Err(match head.doubts.first() {
        Some(doubt) => error.hint(advice::for_doubt(survey.data(), doubt, is_alone)),
        None => advice::for_fault(error, survey.data()),
    })
}

fn first_fault(sample: &Sample, block: &DataBlock, dialect: &Dialect) -> Option<Error> {
    let (start, mut column) = (sample.rows[block.top].range.start, Column::default());
    let text = &sample.text[start..];
    let fault = plain::decode(dialect, text, usize::MAX, &sample.nodata, &mut column).err()?;
    Some(sample.error(fault.error?, start + fault.range.start..start + fault.range.end))
}

fn layout_of(
    sample: &Sample,
    head: &Head,
    taken: &DataBlock,
    options: &ReadOptions,
) -> Result<Layout> {
    let (cols, body) = (taken.cols.len(), &sample.rows[head.data..]);
    let mut layout = Layout::new(sample.format(), cols);
    let titles = head.header.map_or(head.data, |header| header.row);
    if let Some(title) = sample.rows[..titles].iter().find(|row| !row.is_bare()) {
        let text = excerpt(&sample.text[title.range.clone()]);
        layout.notes.push(format!("skipped {titles} title line(s) at the top: \"{text}\""));
    }
    if let Some(header) = head.header {
        let row = &sample.rows[header.row];
        let labels = sample.fields(row.range.clone());
        layout.col_labels = labels.into_labels(sample.margin + header.first_label, cols);
        layout.notes.push(format!("took line {} as column labels", sample.line_of(row)));
    }
    let between = head.header.map_or(&[][..], |header| &sample.rows[header.row + 1..head.data]);
    for row in between.iter().filter(|row| !row.is_bare()) {
        let text = excerpt(&sample.text[row.range.clone()]);
        layout
            .notes
            .push(format!("skipped line {}, under the labels: \"{text}\"", sample.line_of(row)));
    }
    if head.index {
        layout.notes.push("took the first column as row labels".into());
    }
    layout.may_lose_last_column = cols > 1
        && layout.col_labels.get(cols - 1).is_none_or(<[u8]>::is_empty)
        && body.iter().all(|row| row.width < taken.cols.end || row.last == Token::Empty);
    if options.decimal_comma.is_none() {
        layout.warnings.extend(marks::doubt_points(sample, body, taken.cols.clone()));
    }
    if options.format.is_none() {
        layout.warnings.extend(marks::doubt_digits(sample, body)?);
    }
    Ok(layout)
}

/// Takes the columns that are called totals out of a layout, and gives the first row after such rows.
fn trim_totals(
    sample: &Sample,
    head: &Head,
    layout: &mut Layout,
    options: &ReadOptions,
) -> (usize, Trim) {
    let (mut top, mut trim) = (head.data, Trim::nothing(layout.cols));
    let names = (0..layout.cols - usize::from(layout.may_lose_last_column))
        .map(|col| layout.col_labels.get(col));
    let names: Vec<&[u8]> = names.map(Option::unwrap_or_default).collect();
    let kept = totals::between(&names);
    if kept.len() < names.len() && options.index != Some(false) {
        let totals = names[..kept.start].iter().chain(&names[kept.end..]);
        layout.notes.extend(totals.filter_map(|name| totals::note("column", name)));
        let mut labels = LabelList::default();
        names[kept.clone()].iter().for_each(|name| labels.push(name));
        (layout.col_labels, layout.cols, layout.may_lose_last_column) = (labels, kept.len(), false);
        trim.kept = kept;
    }
    if head.index && options.header != Some(false) {
        let names: Vec<&[u8]> =
            sample.rows[top..].iter().map(|row| sample.text_of(&row.fields[0])).collect();
        let first = totals::between(&names).start;
        layout.notes.extend(names[..first].iter().filter_map(|name| totals::note("row", name)));
        top += first;
        trim.has_last_rows = totals::name(names[first]).is_none();
    }
    (top, trim)
}

/// Reads Excel's `sep=;` line, if there is one.
fn declared_separator(chunks: &mut Chunks<'_>) -> Result<Option<Separator>> {
    let len = chunks.peek_lines(1, LONGEST_DECLARATION)?;
    let line = &chunks.held()[lines(chunks.held()).next().unwrap_or_default()];
    let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', byte, ..] =
        *line.strip_prefix(b"\"").unwrap_or(line)
    else {
        return Ok(None);
    };
    let separator = match byte {
        b' ' => Separator::Blanks,
        b',' | b';' | b'\t' | b'|' | b':' => Separator::Byte(byte),
        _ => return Ok(None),
    };
    chunks.skip(len);
    Ok(Some(separator))
}
