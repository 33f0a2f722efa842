//! Follows the rows of a table as they stream by, and tidies its ends.

use crate::grid::Cells;
use crate::message::{Error, Result};
use crate::read::layout::Layout;
use crate::read::stream::Review;
use crate::read::text::Decoded;

#[derive(Default)]
pub(super) struct Body {
    labels: Vec<Vec<u8>>,
    /// The cells of the rows of bare separators since the last other row. They are missing cells
    /// if another row follows.
    held_back: usize,
    last_column_written: bool,
}

impl Review for Body {
    fn see<'a>(&mut self, mut decoded: Decoded<'a>) -> Result<Cells<'a>> {
        self.labels.append(&mut decoded.labels);
        self.last_column_written |= decoded.last_column_written;
        let mut cells = decoded.cells;
        let bare = cells.len() - decoded.written_cells;
        cells.truncate(decoded.written_cells);
        if self.held_back > 0 && cells.len() > 0 {
            let mut all = Cells::all_missing(std::mem::take(&mut self.held_back))?;
            all.append(&cells)?;
            cells = all;
        }
        self.held_back += bare;
        Ok(cells)
    }

    fn finish(&mut self, layout: &mut Layout) -> Result<()> {
        let bare_rows = self.held_back / layout.cols;
        layout.rows -= bare_rows;
        if layout.rows == 0 {
            return Err(Error::input("the input holds no data"));
        }
        layout.row_labels = std::mem::take(&mut self.labels);
        layout.row_labels.truncate(layout.rows);
        if bare_rows > 0 {
            layout.notes.push(format!("skipped {bare_rows} row(s) of bare separators at the end"));
        }
        // These separators went through the stream as missing cells.
        if layout.may_lose_last_column && !self.last_column_written {
            layout.cols -= 1;
            layout.col_labels.truncate(layout.cols);
            layout.notes.push("skipped the separator at the end of every row".into());
        }
        layout.review_labels();
        Ok(())
    }
}
