//! How the data of a text is written, and which of its records are rows.

use std::ops::Range;

use super::fields::{Fields, Separator};
use super::number::{Notation, Token};
use crate::read::chunks::Cut;
use crate::read::lines::{is_comment, lines, records, trim};
use crate::read::nodata::Nodata;

#[derive(Clone, Copy, Debug)]
pub(in crate::read) struct Dialect {
    pub separator: Separator,
    pub notation: Notation,
    /// The fields before the values.
    pub skip: usize,
    /// Whether the last of those is the row's label.
    pub index: bool,
    /// The values on a line, or `None` where lines are not rows.
    pub cols: Option<usize>,
    pub rest: Rest,
    /// Whether a row may end early, as a spreadsheet allows, with missing cells for the rest.
    pub pads: bool,
}

/// What may follow the values of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Rest {
    Empty,
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum RecordKind {
    Row,
    /// A row such as `% rural,5,7`, whose label starts like a comment.
    CommentLikeRow,
    /// A row of missing cells, written as nothing but separators.
    BareRow,
    Comment,
    Blank,
}

impl RecordKind {
    pub fn is_row(self) -> bool {
        !matches!(self, Self::Comment | Self::Blank)
    }
}

impl Dialect {
    /// Values and nothing else.
    pub fn bare(separator: Separator, notation: Notation, cols: Option<usize>) -> Self {
        Self { separator, notation, skip: 0, index: false, cols, rest: Rest::Empty, pads: false }
    }

    /// Whether a row may hold text besides its values.
    pub fn has_text(&self) -> bool {
        self.skip > 0 || self.rest == Rest::Ignored
    }

    pub fn cut(&self) -> Cut {
        match self.cols {
            None => Cut::LineOrGap(b" \t"),
            Some(_) if self.has_text() => Cut::Record,
            Some(_) => Cut::Line,
        }
    }

    /// Without text, a quote never spans lines.
    pub fn records<'a>(&self, text: &'a [u8]) -> Box<dyn Iterator<Item = Range<usize>> + 'a> {
        if self.has_text() { Box::new(records(text)) } else { Box::new(lines(text)) }
    }

    pub fn fields<'a>(&self, text: &'a [u8], record: Range<usize>) -> Fields<'a> {
        Fields::new(text, record, self.separator, self.notation)
    }

    pub fn kind_of(&self, text: &[u8], record: Range<usize>, nodata: &Nodata) -> RecordKind {
        let fields = || self.fields(text, record.clone());
        let content = &text[trim(text, record.clone())];
        if is_comment(content) {
            return match fields().skip_fields(1) {
                Some(first) if nodata.has_word(&text[first.clone()]) => RecordKind::Row,
                _ if self.is_labelled_row(text, record, nodata) => RecordKind::CommentLikeRow,
                _ => RecordKind::Comment,
            };
        }
        let mut rest = fields();
        let mut count = 0;
        while let Some(field) = rest.skip_fields(1) {
            if !field.is_empty() {
                return RecordKind::Row;
            }
            count += 1;
        }
        // Bare separators are a row if they are as many as in any other.
        match self.cols {
            Some(cols) if count >= self.skip + cols && (count > 1 || !content.is_empty()) => {
                RecordKind::BareRow
            }
            _ => RecordKind::Blank,
        }
    }

    /// Whether a record is a label with a letter in it, and then a full row with a number in it.
    pub fn is_labelled_row(&self, text: &[u8], record: Range<usize>, nodata: &Nodata) -> bool {
        let Some(cols) = self.cols else { return false };
        let mut fields = self.fields(text, record.clone());
        let Some(label) = fields.skip_fields(self.skip) else { return false };
        let labels = String::from_utf8_lossy(&text[record.start..label.end]);
        let mut tokens = fields.map(|field| field.meaning(text, nodata));
        let cells: Vec<Token> = tokens.by_ref().take(cols).collect();
        labels.contains(char::is_alphabetic)
            && !labels.starts_with("//")
            && cells.len() == cols
            && cells.iter().all(|token| token.is_cell())
            && cells.iter().any(|token| token.is_number())
            && (self.rest == Rest::Ignored || tokens.all(|token| token == Token::Empty))
    }
}
