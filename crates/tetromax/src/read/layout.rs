//! How a file was read.

use super::Format;
use crate::grid::Cell;
use crate::map::Map;
use crate::message::Warning;

/// What a file holds besides its numbers.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) format: Format,
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Whether the last column may turn out to be no more than a separator after each row.
    pub(super) may_lose_last_column: bool,
    pub(super) bands: usize,
    pub(super) row_labels: Vec<Vec<u8>>,
    pub(super) col_labels: Vec<Vec<u8>>,
    pub(super) encoding: &'static encoding_rs::Encoding,
    pub(super) map: Option<Map>,
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<Warning>,
}

impl Layout {
    pub(super) fn new(format: Format, cols: usize) -> Self {
        let (row_labels, col_labels, notes) = Default::default();
        Self {
            format,
            rows: 0,
            cols,
            may_lose_last_column: false,
            bands: 1,
            row_labels,
            col_labels,
            encoding: encoding_rs::UTF_8,
            map: None,
            notes,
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

    /// A sentence for each thing that was taken as labels or skipped. Show them to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn decode(&self, label: &[u8]) -> String {
        self.encoding.decode_without_bom_handling(label).0.replace("\"\"", "\"")
    }

    /// Settles the encoding of the labels, and warns of totals, once all of them are known.
    pub(super) fn review_labels(&mut self) {
        let labels = || self.col_labels.iter().chain(&self.row_labels);
        if labels().any(|label| str::from_utf8(label).is_err()) {
            let mut detector =
                chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
            detector
                .feed(&labels().take(10_000).cloned().collect::<Vec<Vec<u8>>>().join(&b' '), true);
            self.encoding = detector.guess(None, chardetng::Utf8Detection::Deny);
        }
        for (what, labels) in [("row", &self.row_labels), ("column", &self.col_labels)] {
            let last = labels.last().map(|label| self.decode(label)).unwrap_or_default();
            if ["total", "totals", "grand total", "sum", "all", "합계"]
                .contains(&last.to_lowercase().as_str())
            {
                self.notes.push(format!(
                    "the last {what}, {last:?}, counts as data; remove it if it holds totals"
                ));
            }
        }
    }
}
