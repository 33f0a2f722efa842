//! A record that is no row: does the table end above it, or is it a row with a fault?

use std::ops::Range;

use super::notation::MOST_FIELDS;
use crate::read::nodata::Nodata;
use crate::read::text::{Dialect, Field, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Footer {
    /// A line such as `Source: a survey`, or the heading of a second table.
    Remark,
    /// A row such as `All,12,15` under rows such as `2024,5,7`, whose first column so holds labels.
    Margin,
}

impl Footer {
    /// What `record` of `text` is, unless it is a row with a fault.
    pub fn of(
        dialect: &Dialect,
        text: &[u8],
        record: Range<usize>,
        nodata: &Nodata,
    ) -> Option<Self> {
        let cols = dialect.cols?.min(MOST_FIELDS);
        let fields_of = |record: Range<usize>| -> Vec<Field> {
            let fields = dialect.fields(text, record).take(dialect.skip + cols);
            fields.map(|field| Field { token: field.meaning(text, nodata), ..field }).collect()
        };
        let fields = fields_of(record.clone());
        let words = fields.iter().filter(|field| field.token == Token::Word).count();
        if words == 0 || fields.iter().any(|field| field.token == Token::Ellipsis) {
            return None;
        }
        let values = fields.get(dialect.skip..).unwrap_or_default();
        let numbers = values.iter().filter(|field| field.token.is_meant_as_number()).count();

        let is_row = |below: Range<usize>| {
            let fields = fields_of(record.end + below.start..record.end + below.end);
            let values = fields.get(dialect.skip..).unwrap_or_default();
            values.len() == cols
                && values.iter().all(|field| field.token.is_cell())
                && values.iter().any(|field| field.token.is_number())
        };
        if dialect.records(&text[record.end..]).any(is_row) {
            // One word all along a row marks missing cells.
            let differ =
                |pair: &[Field]| text[pair[0].range.clone()] != text[pair[1].range.clone()];
            let is_heading = numbers == 0 && (values.len() < cols || values.windows(2).any(differ));
            return is_heading.then_some(Self::Remark);
        }
        if dialect.skip == 0 && fields[0].token == Token::Word && cols > 1 && numbers + 1 == cols {
            return Some(Self::Margin);
        }
        (2 * numbers <= cols).then_some(Self::Remark)
    }
}
