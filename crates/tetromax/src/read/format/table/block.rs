//! The columns that hold a table's numbers, and the row on which they start.

use std::collections::HashSet;
use std::ops::Range;

use super::head::Head;
use super::sample::{Row, Sample, usual_width};
use super::totals;
use crate::read::text::{Field, Token};

#[derive(Clone, PartialEq, Eq)]
pub(super) struct DataBlock {
    /// A row of the sample.
    pub top: usize,
    pub cols: Range<usize>,
    /// The fields of a row.
    pub width: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowKind {
    Data,
    /// A heading or a footer, such as `Frame 2` or `Source: a survey`.
    Text,
    /// Data with a slip in it, or with a word for missing cells.
    Faulty,
}

impl DataBlock {
    /// All that is not in the head.
    pub fn under(head: &Head, sample: &Sample) -> Self {
        let width = sample.rows[head.data].width;
        Self { top: head.data, cols: usize::from(head.index)..width, width }
    }

    /// The run of columns without text that has the most numbers, from the first row of its largest part on.
    pub fn likeliest(head: &Head, sample: &Sample) -> Option<Self> {
        let rows = &sample.rows[head.data..];
        let width = usual_width(rows);
        let full: Vec<&Row> =
            rows.iter().filter(|row| row.width == width && row.has_number()).collect();
        let column = |col: usize| full.iter().map(move |row| &row.fields[col]);
        let numbers = |col: usize| column(col).filter(|field| field.token.is_number()).count();
        // One word that recurs among numbers marks missing cells.
        let is_text = |&col: &usize| {
            let words = column(col).filter(|field| field.token == Token::Word);
            let different: HashSet<&[u8]> = words.map(|word| sample.text_of(word)).collect();
            !different.is_empty() && different.len() > numbers(col)
        };
        let parsed: Vec<usize> = (usize::from(head.index)..full.first()?.fields.len()).collect();
        let runs = parsed.rsplit(is_text);
        let run = runs.max_by_key(|run| run.iter().map(|&col| numbers(col)).sum::<usize>())?;
        let end = if run.last() == parsed.last() { width } else { run.last()? + 1 };

        let mut block = Self { top: head.data, cols: *run.first()?..end, width };
        // A word before a row of numbers, above a column of numbers, is the corner of both.
        if let Some(word) = block.lone_word(&rows[0])
            && block.kind_of(&rows[0], &sample.text) == RowKind::Faulty
            && (head.header.is_none() || totals::name(sample.text_of(word)).is_some())
        {
            (block.top, block.cols.start) = (block.top + 1, block.cols.start + 1);
        }
        // A header may be mostly numbers, as `2023,2024,Total` is, and a row of units one word.
        let is_data = |(at, row): (usize, &Row)| match block.kind_of(row, &sample.text) {
            RowKind::Faulty => {
                row.width == width && row.has_number() && (at > 0 || head.header.is_some())
            }
            kind => kind == RowKind::Data,
        };
        block.top += sample.rows[block.top..].iter().enumerate().position(is_data)?;
        // Settings may stand above a plate, with words between them.
        let is_text = |row: &Row| block.kind_of(row, &sample.text) == RowKind::Text;
        let parts = sample.rows[block.top..].rsplit(is_text);
        let numbers = |row: &Row| {
            row.within(&block.cols).iter().filter(|field| field.token.is_number()).count()
        };
        let largest = parts.max_by_key(|part| part.iter().map(numbers).sum::<usize>())?;
        if largest.first()?.number > sample.rows[block.top].number {
            let first = largest.iter().find(|row| row.has_number())?;
            block.top = sample.rows.partition_point(|row| row.number < first.number);
        }
        Some(block)
    }

    /// The first field of a full row, if that is a word and the others are cells.
    pub fn lone_word<'a>(&self, row: &'a Row) -> Option<&'a Field> {
        let (first, others) = row.within(&self.cols).split_first()?;
        let are_cells = others.iter().all(|field| field.token.is_cell());
        (first.token == Token::Word
            && are_cells
            && row.width == self.width
            && !others.is_empty()
            && row.has_number())
        .then_some(first)
    }

    /// `row` lies in `text`.
    pub fn kind_of(&self, row: &Row, text: &[u8]) -> RowKind {
        let cells = row.within(&self.cols);
        let is_full = row.width == self.width || row.width > self.width && row.last == Token::Empty;
        if row.is_bare() || is_full && cells.iter().all(|field| field.token.is_cell()) {
            return RowKind::Data;
        }
        let words = cells.iter().filter(|field| field.token == Token::Word);
        let words: Vec<&[u8]> = words.map(|word| &text[word.range.clone()]).collect();
        let numbers = cells.iter().filter(|field| field.token.is_meant_as_number()).count();
        let is_text = if is_full {
            let is_marker = words.len() > 1 && words.iter().all(|word| *word == words[0]);
            !words.is_empty()
                && !is_marker
                && (2 * numbers < cells.len() || words.len() >= numbers.max(2))
        } else {
            !words.is_empty() || numbers == 0 && row.words() > 0
        };
        if is_text { RowKind::Text } else { RowKind::Faulty }
    }
}
