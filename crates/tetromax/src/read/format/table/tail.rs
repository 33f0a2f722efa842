//! Follows a table down to where its data ends, and keeps the last rows.

use std::collections::VecDeque;

use memchr::memrchr_iter;

use super::block::{DataBlock, RowKind};
use super::sample::Sample;
use super::totals;
use crate::read::lines::{is_comment, records, trim};
use crate::read::text::Token;

/// So many rows are kept: a few totals, and the data to hold them against.
const MOST_KEPT: usize = 12;

/// So much of each, since a row is judged by its first cells.
const KEPT_BYTES: usize = 4096;

/// What ends the data, if not the end of the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// More blank lines and comments than stand between the first two rows, and then more numbers.
    Frame,
    Text,
    /// A row such as `All,12,15` under `2024,5,7`, whose first column so holds labels.
    Margin,
    Fault,
}

#[derive(Default)]
pub(super) struct Tail {
    /// The number and the text of each.
    pub rows: VecDeque<(usize, Vec<u8>)>,
    pub end: Option<End>,
    /// The numbers of the first record and of the next, as the sample counts them.
    pub top: usize,
    next: usize,
    /// Whether the last column is more than a separator after each row.
    pub has_last_column: bool,
    /// The blank lines and comments since the last row, and those between the first two.
    blanks: usize,
    spacing: Option<usize>,
}

impl Tail {
    pub fn from_record(top: usize) -> Self {
        Self { top, next: top, ..Self::default() }
    }

    /// Takes the next records.
    pub fn follow(&mut self, text: &[u8], rows: Rows, sample: &Sample, block: &DataBlock) {
        if let Rows::EveryLine(count) = rows
            && (self.blanks, self.spacing, self.end) == (0, Some(0), None)
        {
            let starts = memrchr_iter(b'\n', text).map(|end| end + 1).chain([0]);
            let starts: Vec<usize> = starts.take(MOST_KEPT + 1).collect();
            self.next += count + 1 - starts.len();
            for pair in starts.windows(2).rev() {
                self.next += 1;
                let line = &text[pair[1]..pair[0] - 1];
                self.keep(line.strip_suffix(b"\r").unwrap_or(line));
            }
            return;
        }
        for record in records(text) {
            if self.end.is_some() {
                return;
            }
            self.next += 1;
            let content = &text[trim(text, record.clone())];
            let is_parted = self.spacing.is_some_and(|spacing| self.blanks > spacing);
            let is_plain = content.iter().any(u8::is_ascii_digit) && !is_comment(content);
            if rows == Rows::Unknown || is_parted || !is_plain {
                let Some(row) = sample.row(text, 0, record.clone()) else {
                    self.blanks += 1;
                    continue;
                };
                let label = block.lone_word(&row).map(|word| &text[word.range.clone()]);
                self.end = match block.kind_of(&row, text) {
                    RowKind::Data if row.is_bare() || is_parted && !row.has_number() => continue,
                    RowKind::Data if totals::name(&text[row.fields[0].range.clone()]).is_some() => {
                        None
                    }
                    RowKind::Data => is_parted.then_some(End::Frame),
                    _ if is_comment(content) => {
                        self.blanks += 1;
                        continue;
                    }
                    RowKind::Text => Some(End::Text),
                    _ if label.is_some_and(|label| totals::name(label).is_some()) => {
                        Some(End::Margin)
                    }
                    RowKind::Faulty => Some(End::Fault),
                };
                let last = row.fields.get(block.cols.end - 1);
                self.has_last_column |=
                    self.end.is_none() && last.is_none_or(|field| field.token != Token::Empty);
            }
            if self.end.is_none() {
                self.keep(&text[record]);
            }
        }
    }

    fn keep(&mut self, record: &[u8]) {
        let blanks = std::mem::take(&mut self.blanks);
        if !self.rows.is_empty() {
            self.spacing.get_or_insert(blanks);
        }
        if self.rows.len() == MOST_KEPT {
            self.rows.pop_front();
        }
        self.rows.push_back((self.next - 1, record[..record.len().min(KEPT_BYTES)].to_vec()));
    }
}

/// What is known of some records, and so need not be looked at again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rows {
    /// They are this many lines, and each is a row.
    EveryLine(usize),
    /// Each is a row, a blank line or a comment.
    Decoded,
    Unknown,
}
