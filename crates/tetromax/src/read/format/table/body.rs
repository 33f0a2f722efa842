//! Follows the rows of a table as they stream by: keeps their labels, and tidies the table's ends.

use std::ops::Range;

use super::advice;
use super::survey::Survey;
use super::tail::Rows;
use super::totals;
use crate::grid::Cells;
use crate::message::{Error, Result};
use crate::read::Reader;
use crate::read::chunks::Chunks;
use crate::read::label_list::LabelList;
use crate::read::layout::Layout;
use crate::read::lines::records;
use crate::read::nodata::Nodata;
use crate::read::range::CellRange;
use crate::read::stream::{ByteStream, Decoder, Review};
use crate::read::text::{Decoded, Dialect};

/// Where the data is.
pub(super) enum Extent {
    /// `next` is the row of the file at which the next chunk starts.
    Given {
        range: CellRange,
        next: usize,
    },
    Sought(Box<Survey>),
}

/// The totals that are left out as the rows go by.
pub(super) struct Trim {
    /// The columns that are decoded, and those of them that are data.
    cols: usize,
    pub kept: Range<usize>,
    /// Whether the last rows may be totals.
    pub has_last_rows: bool,
}

impl Trim {
    pub fn nothing(cols: usize) -> Self {
        Self { cols, kept: 0..cols, has_last_rows: false }
    }
}

pub(super) struct Body {
    extent: Extent,
    trim: Trim,
    /// The rows that were handed on.
    rows: usize,
    /// Totals and rows of bare separators at the end so far. They are data only if another row follows.
    held_back: Cells<'static>,
    labels: LabelList,
    comment_like_rows: usize,
    last_column_written: bool,
}

impl Body {
    /// A reader of the rows that `chunks` starts with.
    pub fn reader(
        chunks: Chunks<'_>,
        dialect: Dialect,
        nodata: Nodata,
        extent: Extent,
        trim: Trim,
        layout: Layout,
    ) -> Reader<'_> {
        let body = Self {
            extent,
            trim,
            rows: 0,
            held_back: Cells::default(),
            labels: LabelList::default(),
            comment_like_rows: 0,
            last_column_written: false,
        };
        let (decoder, review) = (Decoder::Text(dialect), Box::new(body));
        let stream = ByteStream { chunks, decoder, nodata, size: None, review: Some(review) };
        Reader::streaming(stream, layout)
    }

    /// The note on a row, if it is left out as a total where no data follows it.
    fn total(&self, row: usize) -> Option<String> {
        totals::note("row", self.labels.get(row).filter(|_| self.trim.has_last_rows)?)
    }
}

impl Review for Body {
    fn see<'a>(&mut self, decoded: Decoded<'a>, text: &[u8]) -> Result<Cells<'a>> {
        let Decoded { mut cells, lines, written_cells, .. } = decoded;
        let Trim { cols, ref kept, .. } = self.trim;
        let (rows, written) = (cells.len() / cols, written_cells / cols);
        let is_every_line = written as u64 == lines && text.ends_with(b"\n");
        match &mut self.extent {
            Extent::Given { next, .. } => *next += records(text).count(),
            Extent::Sought(survey) => {
                survey.tail.has_last_column |= decoded.last_column_written;
                survey.follow(
                    text,
                    if is_every_line { Rows::EveryLine(rows) } else { Rows::Decoded },
                );
            }
        }
        self.labels.append(&decoded.labels);
        self.comment_like_rows += decoded.comment_like_rows;
        self.last_column_written |= decoded.last_column_written;

        if kept.len() < cols {
            cells = cells
                .gather((0..rows).flat_map(|row| row * cols + kept.start..row * cols + kept.end));
        }
        let (width, first) = (kept.len(), self.rows + self.held_back.len() / kept.len());
        let is_bare = |row: usize| {
            self.labels.get(first + row).is_some_and(<[u8]>::is_empty)
                && (0..width).all(|col| cells.get(row * width + col).is_none())
        };
        let mut data = written;
        while data > 0
            && (self.total(first + data - 1).is_some() || data < written && is_bare(data - 1))
        {
            data -= 1;
        }
        let mut earlier =
            if data > 0 { std::mem::take(&mut self.held_back) } else { Cells::default() };
        self.held_back.append(&cells.slice(data * width..rows * width))?;
        cells.truncate(data * width);
        if earlier.len() > 0 {
            earlier.append(&cells)?;
            cells = earlier;
        }
        self.rows += cells.len() / width;
        Ok(cells)
    }

    fn explain(&mut self, error: Error, text: &[u8]) -> Error {
        let Extent::Sought(survey) = &mut self.extent else {
            return advice::for_fault(error, None);
        };
        survey.follow(text, Rows::Unknown);
        advice::for_fault(error, survey.data().filter(|data| data.end.is_some()))
    }

    fn finish(&mut self, layout: &mut Layout) -> Result<()> {
        layout.rows = self.rows;
        let held_back = self.held_back.len() / layout.cols;
        let totals: Vec<String> =
            (self.rows..self.rows + held_back).filter_map(|row| self.total(row)).collect();
        if let Extent::Given { range, next } = self.extent
            && range.last.is_some_and(|last| next <= last.row)
        {
            return Err(range.beyond_table(&format!("the file ends at row {next}")));
        }
        if layout.rows == 0 {
            return Err(Error::input("the input holds no data"));
        }

        layout.row_labels = std::mem::take(&mut self.labels);
        layout.row_labels.truncate(layout.rows);
        if self.comment_like_rows > 0 {
            let count = self.comment_like_rows;
            layout.notes.push(format!("took {count} line(s) that start like a comment as rows"));
        }
        layout.notes.extend_from_slice(&totals);
        if let count @ 1.. = held_back - totals.len() {
            layout.notes.push(format!("skipped {count} row(s) of bare separators at the end"));
        }
        // These separators went through the stream as missing cells.
        if layout.may_lose_last_column && !self.last_column_written {
            layout.cols -= 1;
            layout.col_labels.truncate(layout.cols);
            layout.notes.push("skipped the separator at the end of every row".into());
        }
        layout.settle_encoding();
        if let Extent::Sought(survey) = &mut self.extent {
            survey.sample.encoding = layout.encoding;
            let data = survey.data_within(self.trim.kept.clone(), totals.len());
            layout.warnings.splice(..0, data.and_then(advice::warning));
        }
        Ok(())
    }
}
