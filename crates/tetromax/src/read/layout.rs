//! How a file was read.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::encoding::Encoding;
use super::label_list::LabelList;
use super::nodata::Marker;
use super::options::Format;
use crate::grid::{Cell, Cells, PLACEHOLDER_NOTE};
use crate::map::Map;
use crate::message::{Hint, Message, Setting, Warning};

/// The bytes of each kind of label that their encoding is judged by.
const ENCODING_SAMPLE: usize = 64 << 10;

/// What a file holds besides its numbers.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) format: Format,
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Whether the last column may turn out to be no more than a separator after each row.
    pub(super) may_lose_last_column: bool,
    pub(super) bands: usize,
    pub(super) row_labels: LabelList,
    pub(super) col_labels: LabelList,
    pub(super) encoding: Encoding,
    pub(super) map: Option<Map>,
    /// The numbers that the user named as missing.
    pub(super) markers: Vec<Marker>,
    /// Whether a cell was missing only by its huge number. Threads set it as they decode.
    pub(super) has_placeholders: Arc<AtomicBool>,
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<Warning>,
}

impl Layout {
    pub(super) fn new(format: Format, cols: usize) -> Self {
        Self {
            format,
            rows: 0,
            cols,
            may_lose_last_column: false,
            bands: 1,
            row_labels: LabelList::default(),
            col_labels: LabelList::default(),
            encoding: Encoding::UTF_8,
            map: None,
            markers: Vec::new(),
            has_placeholders: Arc::default(),
            notes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The format that the file was read as.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The number of rows of data.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns of data.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The number of bands in the file, of which one was read. Only a TIFF image has several.
    pub fn bands(&self) -> usize {
        self.bands
    }

    /// The name of a row, if rows have names. It is the user's text, and may hold any character.
    pub fn row_label(&self, row: usize) -> Option<String> {
        self.row_labels.get(row).map(|label| self.decode(label))
    }

    /// The name of a column, if columns have names.
    pub fn col_label(&self, col: usize) -> Option<String> {
        self.col_labels.get(col).map(|label| self.decode(label))
    }

    /// The map coordinates, x and y, of a cell's centre, if the file says where it lies.
    pub fn coordinates(&self, cell: Cell) -> Option<(f64, f64)> {
        self.map.as_ref().map(|map| map.centre(cell))
    }

    /// Where the grid lies, if the file says so.
    pub fn map(&self) -> Option<&Map> {
        self.map.as_ref()
    }

    /// Signs that the file may mean something else than was read. Show them to the user.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// For a file that no reading option reaches.
    pub(crate) fn drop_warnings_that_name_options(&mut self) {
        self.warnings.retain(|warning| !warning.names_options());
    }

    /// A sentence for each thing that was taken as labels or skipped. Show them to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(super) fn mark_placeholders(&self, cells: &mut Cells<'_>) {
        if cells.mark_placeholders().is_some() {
            self.has_placeholders.store(true, Relaxed);
        }
    }

    /// Adds what is known only once all cells are read.
    pub(super) fn finished(mut self) -> Self {
        self.notes.extend(self.has_placeholders.load(Relaxed).then(|| PLACEHOLDER_NOTE.into()));
        for marker in self.markers.iter().filter(|marker| marker.is_in_vain()) {
            let value = marker.value.to_string();
            self.warnings.push(Warning::without_hint(Message::UnusedNodata { value }));
        }
        self
    }

    pub(super) fn decode(&self, label: &[u8]) -> String {
        self.encoding.decode(label).replace("\"\"", "\"")
    }

    /// Settles the encoding of the labels, once all of them are known.
    pub(super) fn settle_encoding(&mut self) {
        let texts = [self.col_labels.text(), self.row_labels.text()];
        let mut sample = Vec::new();
        for text in texts {
            if let Err(error) = str::from_utf8(text) {
                let start = error.valid_up_to().saturating_sub(ENCODING_SAMPLE / 2);
                let part = &text[start..text.len().min(start + ENCODING_SAMPLE)];
                // A character that is cut in two would rule its encoding out.
                sample.extend(&part[..memchr::memrchr(b' ', part).map_or(0, |at| at + 1)]);
            }
        }
        if !sample.is_empty() {
            self.encoding = Encoding::likeliest(&sample);
            self.warnings.push(Warning::new(
                format!("the labels are not UTF-8, and were taken for {}", self.encoding),
                Hint::new(
                    "name their encoding with {}, such as cp949 or cp1252",
                    [Setting::Named("encoding")],
                ),
            ));
        }
    }
}
