//! Plain text and CSV.
//!
//! A [`sample`] from the top decides the [`notation`], and the [`head`]: titles, header and row
//! names, by a few [`rules`] where those are numbers. The [`body`] must then fit, and its [`edges`]
//! are tested for labels and totals that passed for data. A table that does not fit is refused with
//! the range of its likeliest [`block`] of data. A range that the user gives replaces all this
//! ([`ranged`]).

mod block;
mod body;
mod edges;
mod footer;
mod head;
mod long;
mod marks;
mod notation;
mod ranged;
mod refusal;
mod rules;
mod sample;

use block::Block;
use body::Body;
use head::Head;
use refusal::Refusal;
use sample::Sample;

use super::check_cols;
use super::preamble::Preamble;
use crate::machine::Machine;
use crate::message::Result;
use crate::read::chunks::Chunks;
use crate::read::layout::Layout;
use crate::read::lines::{lines, trim};
use crate::read::position::excerpt;
use crate::read::text::{Separator, Token};
use crate::read::{ReadOptions, Reader};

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

    let sample = Sample::read(&mut chunks, usize::MAX, 0, declared, options)?;
    let head = Head::detect(&sample, options)?;
    if let Some(adopted) = sample.text.get(sample.rows[0].range.start..restored) {
        preamble.comments -=
            lines(adopted).filter(|line| !trim(adopted, line.clone()).is_empty()).count();
    }
    let taken = Block::under(&head, &sample);
    check_cols(taken.cols.len())?;
    if options.index != Some(false) {
        long::refuse(&sample, &head, &mut chunks)?;
    }
    if declared.is_none() && options.decimal_comma.is_none() {
        marks::check_commas_part_cells(&sample, &sample.rows[head.data..])?;
    }

    let start_body = |chunks: &mut Chunks<'_>, block: &Block, index: bool| {
        let first = &sample.rows[block.top];
        chunks.skip(first.range.start);
        Body::new(block.dialect(&sample, index), rows_above + first.number, options)
    };
    if let Some((refusal, block)) = Refusal::of(&sample, &head, &taken) {
        // The range to offer ends where the data does, and leaves out any totals there.
        let body = start_body(&mut chunks, &block, false).refusing(refusal);
        let layout = Layout::new(sample.format(), block.cols.len());
        let outcome = body.into_reader(chunks, layout).in_order(&Machine::new(None)?, |_| Ok(()));
        return Err(outcome.expect_err("the body ends in its refusal"));
    }
    let body = start_body(&mut chunks, &taken, head.index);
    Ok(body.into_reader(chunks, layout_of(&sample, &head, &taken, options)))
}

fn layout_of(sample: &Sample, head: &Head, taken: &Block, options: &ReadOptions) -> Layout {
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
    layout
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
