//! Finds the range of a table's data, for warnings and refusals alike.
//!
//! It starts from the [`DataBlock`] of numbers, as far down as its [`Tail`] goes. From each side it then
//! takes away the lines that the [`checks`](super::checks) speak against.

use std::ops::Range;

use super::block::DataBlock;
use super::checks::{Reason, why_no_data};
use super::sample::{Row, Sample};
use super::tail::{End, Rows, Tail};
use super::totals::is_called_total;
use crate::message::Result;
use crate::read::ReadOptions;
use crate::read::chunks::{Chunk, Chunks, Cut};
use crate::read::position::excerpt;
use crate::read::range::{Address, CellRange, column_name};
use crate::read::text::{Field, Token};

/// At most this many lines of a side hide each other, as two columns of keys do.
const DEEPEST: usize = 4;

/// A line is judged by this many of its cells.
const PLACES: usize = 32;

/// It is held against as many columns as a sample has rows. A sum of more is of another magnitude.
const MOST_COLUMNS: usize = 500;

const CHUNK_BYTES: usize = 256 << 10;

pub(super) struct Survey {
    pub sample: Sample,
    block: DataBlock,
    pub tail: Tail,
    /// The rows of the file above the sample.
    rows_above: usize,
    /// The sides that the user has not declared to be data.
    sides: Vec<Side>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

impl Side {
    fn has_rows(self) -> bool {
        matches!(self, Self::Top | Self::Bottom)
    }
}

/// Where the data is, and what was left out of it.
pub(super) struct Data {
    pub range: CellRange,
    pub end: Option<End>,
    /// A sentence about each line, and the option that declares it to be data.
    pub doubts: Vec<(String, &'static str)>,
}

impl Survey {
    pub fn new(sample: Sample, block: DataBlock, rows_above: usize, options: &ReadOptions) -> Self {
        let mut sides = vec![Side::Left, Side::Top, Side::Right, Side::Bottom];
        sides.retain(
            |side| if side.has_rows() { options.header } else { options.index } != Some(false),
        );
        let tail = Tail::from_record(sample.rows[block.top].number);
        Self { sample, block, tail, rows_above, sides }
    }

    /// Takes the next part of the text, which starts with the block.
    pub fn follow(&mut self, text: &[u8], rows: Rows) {
        self.tail.follow(text, rows, &self.sample, &self.block);
    }

    /// Takes all that is left of a table that will not be decoded.
    pub fn follow_to_end(&mut self, chunks: &mut Chunks<'_>) -> Result<()> {
        let mut chunk = Chunk::default();
        while self.tail.end.is_none() && chunks.next(&mut chunk, CHUNK_BYTES, Cut::Record)? {
            self.follow(chunk.bytes(), Rows::Unknown);
        }
        Ok(())
    }

    /// `None` if the data has a fault in it, or no row.
    pub fn data(&mut self) -> Option<Data> {
        self.data_within(0..self.block.cols.len(), 0)
    }

    /// The same for some of the block's columns, and without so many of its last rows.
    pub fn data_within(&mut self, cols: Range<usize>, left_out: usize) -> Option<Data> {
        let Self { sample, block, tail, .. } = self;
        let &(bottom, _) = tail.rows.iter().nth_back(left_out)?;
        let written = block.cols.len() - usize::from(!tail.has_last_column && block.cols.len() > 1);
        let mut first = Address { row: tail.top, col: block.cols.start + cols.start };
        let mut last = Address { row: bottom, col: block.cols.start + cols.end.min(written) - 1 };
        match tail.end {
            Some(End::Fault) => return None,
            Some(End::Margin) => first.col = last.col.min(first.col + 1),
            _ => {}
        }
        let sampled = sample.rows.last()?.number;
        for (number, record) in tail.rows.iter().filter(|(number, _)| *number > sampled) {
            sample.push(*number, record);
        }
        sample.rows.retain(|row| !row.is_bare());

        let mut doubts = Vec::new();
        // What one side loses may uncover another.
        while let Some((side, line)) = self
            .sides
            .iter()
            .find_map(|&side| Some((side, self.peel(side, first, last, &mut doubts)?)))
        {
            match side {
                Side::Left => first.col = line + 1,
                Side::Top => first.row = line + 1,
                Side::Right => last.col = line - 1,
                Side::Bottom => last.row = line - 1,
            }
        }
        let range = CellRange { first: self.in_file(first), last: Some(self.in_file(last)) };
        Some(Data { range, end: self.tail.end, doubts })
    }

    /// The innermost line of a side that is no data, among the cells from `first` to `last`.
    fn peel(
        &self,
        side: Side,
        first: Address,
        last: Address,
        doubts: &mut Vec<(String, &'static str)>,
    ) -> Option<usize> {
        let is_inside = |row: &&Row| (first.row..=last.row).contains(&row.number);
        let mut rows: Vec<&Row> = self.sample.rows.iter().filter(is_inside).collect();
        let is_written = |&col: &usize| rows.iter().any(|row| token_at(row, col) != Token::Empty);
        let parsed = rows.first()?.fields.len();
        let mut cols: Vec<usize> =
            (first.col..parsed.min(last.col + 1)).filter(is_written).collect();
        match side {
            Side::Right if parsed <= last.col => return None,
            Side::Right => {
                rows.retain(|row| row.fields.len() > last.col);
                cols.reverse();
            }
            Side::Bottom => rows.reverse(),
            _ => {}
        }
        let nodata = &self.sample.nodata;
        let value = |row: &Row, col: usize| {
            let value = token_at(row, col).value().map(|value| value.to_f64());
            let is_marker = |value: f64| !nodata.values.is_empty() && nodata.has_number(value);
            value.filter(|&value| !is_marker(value)).unwrap_or(f64::NAN)
        };
        let (numbers, lines): (Vec<usize>, Vec<Vec<f64>>) = if side.has_rows() {
            let line = |row: &Row| cols.iter().take(PLACES).map(|&col| value(row, col)).collect();
            rows.iter().map(|row| (row.number, line(row))).unzip()
        } else {
            let line = |col: usize| rows.iter().take(PLACES).map(|row| value(row, col)).collect();
            cols.iter().take(MOST_COLUMNS).map(|&col| (col, line(col))).unzip()
        };
        if lines.len() < 2 || lines[0].is_empty() {
            return None;
        }

        let label = |at: usize| self.label(side, numbers[at]);
        // Among `total 2019`, `total 2020` and so on, the word says nothing.
        let is_called = |at: usize| {
            is_called_total(&label(at)) && !(0..lines.len()).all(|at| is_called_total(&label(at)))
        };
        for depth in 1..=DEEPEST.min(lines.len().saturating_sub(2)).max(1) {
            let reason = |at: usize| {
                let by_name = is_called(at).then_some(Reason::CalledTotal);
                by_name.or_else(|| why_no_data(&lines[at], &lines[depth..]))
            };
            let Some(innermost) = reason(depth - 1) else { continue };
            // A remark with a year in it may stand beyond any line, and anything beyond "Total".
            let is_remark = |line: &[f64]| line.iter().filter(|value| !value.is_nan()).count() < 2;
            let is_data = |at: usize| reason(at).is_none() && !is_remark(&lines[at]);
            if innermost != Reason::CalledTotal && (0..depth).any(is_data) {
                continue;
            }
            for (at, reason) in (0..depth).filter_map(|at| Some((at, reason(at)?))) {
                doubts.push(self.doubt(side, numbers[at], reason));
            }
            return Some(numbers[depth - 1]);
        }
        None
    }

    /// The text before a row of the block, or above a column.
    fn label(&self, side: Side, line: usize) -> String {
        let Self { sample, block, .. } = self;
        let fields = if side.has_rows() {
            let row = sample.rows.iter().find(|row| row.number == line);
            row.map(|row| row.within(&(0..block.cols.start)))
        } else {
            // A title has one field, and the header may lack its corner.
            let above = sample.rows.iter().take_while(|row| row.number < self.tail.top);
            let header = above.filter(|row| row.count(|token| token != Token::Empty) > 1).last();
            header.and_then(|row| {
                let col = line.checked_sub(block.width.saturating_sub(row.width))?;
                Some(row.within(&(col..col + 1)))
            })
        };
        let decode = |field: &Field| sample.decode(sample.text_of(field));
        fields.unwrap_or_default().iter().map(decode).collect::<Vec<String>>().join(" ")
    }

    fn doubt(&self, side: Side, line: usize, reason: Reason) -> (String, &'static str) {
        let Address { row, col } = self.in_file(Address { row: line, col: line });
        let (mut name, switch) = if side.has_rows() {
            (format!("row {}", row + 1), "header")
        } else {
            (format!("column {}", column_name(col)), "index")
        };
        let label = self.label(side, line);
        if !label.trim().is_empty() {
            name += &format!(" (\"{}\")", excerpt(label.trim().as_bytes()));
        }
        (format!("{name} counts as data, but {}", reason.words()), switch)
    }

    fn in_file(&self, Address { row, col }: Address) -> Address {
        Address { row: self.rows_above + row, col: self.sample.margin + col }
    }
}

fn token_at(row: &Row, col: usize) -> Token {
    row.fields.get(col).map_or(Token::Empty, |field| field.token)
}
