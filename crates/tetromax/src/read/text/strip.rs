//! Copies the values of each row away from its labels, so that the fast decoders need not know them.

use memchr::memchr_iter;

use super::dialect::{Dialect, Rest};
use super::fields::Separator;
use crate::read::chunks::PADDING;
use crate::read::label_list::LabelList;
use crate::read::lines::{is_comment, records, trim};

/// Fills `padded` with a line for each row, and gives the count of the rows and their labels.
/// Gives up at a record that may be no row.
pub(super) fn values_of_rows(
    dialect: &Dialect,
    text: &[u8],
    padded: &mut Vec<u8>,
) -> Option<(usize, LabelList)> {
    let (mut rows, mut labels) = (0, LabelList::default());
    padded.clear();
    padded.resize(PADDING, b'\n');
    for record in records(text).filter(|record| !record.is_empty()) {
        if is_comment(&text[trim(text, record.clone())]) {
            return None;
        }
        let mut fields = dialect.fields(text, record);
        let label = fields.skip_fields(dialect.skip);
        if dialect.index {
            labels.push(&text[label?]);
        }
        let mut values = fields.rest()?;
        if let (Rest::Ignored, Separator::Byte(byte), Some(cols)) =
            (dialect.rest, dialect.separator, dialect.cols)
        {
            values = &values[..memchr_iter(byte, values).nth(cols - 1).unwrap_or(values.len())];
        }
        padded.extend_from_slice(values);
        padded.push(b'\n');
        rows += 1;
    }
    padded.resize(padded.len() + PADDING, b'\n');
    Some((rows, labels))
}
