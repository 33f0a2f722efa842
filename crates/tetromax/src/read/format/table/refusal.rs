//! A table that is refused for its labels or its range, and the hint that says how to read it.

use super::block::Block;
use super::head::Head;
use super::sample::Sample;
use crate::message::{Error, Hint, Setting};
use crate::read::range::CellRange;
use crate::read::text::{Column, plain};

pub(super) const MARKER_CLAUSE: &str = "if a word marks missing cells, pass it to {}";

/// An error that still lacks its hint, since the end of the data is not known.
pub(super) struct Refusal {
    error: Error,
    doubt: Option<Doubt>,
}

/// A first row or column that could be labels or data.
struct Doubt {
    /// The option that decides.
    switch: &'static str,
    /// Whether the sample shows no other labels that the option would leave among the data.
    is_alone: bool,
    /// Whether the table could be one column with decimal commas instead.
    may_be_decimals: bool,
}

impl Refusal {
    /// The refusal of a table that cannot be read as `taken`, and its likeliest block. Other faults
    /// are left to the stream.
    pub fn of(sample: &Sample, head: &Head, taken: &Block) -> Option<(Self, Block)> {
        let likeliest = Block::likeliest(head, sample).unwrap_or_else(|| taken.clone());
        let first = &sample.rows[head.data];
        let (switch, what, reason, place) = match (head.header, head.header_doubt, head.index_doubt)
        {
            (Some(header), Some(reason), _) => (
                "header",
                "this row could be data, or label the columns",
                reason,
                sample.rows[header.row].range.clone(),
            ),
            (_, _, Some(reason)) => (
                "index",
                "this column could be data, or label the rows",
                reason,
                first.fields[0].range.clone(),
            ),
            _ if likeliest == *taken => return None,
            _ => {
                return Some((
                    Self { error: first_fault(sample, head, taken)?, doubt: None },
                    likeliest,
                ));
            }
        };
        let lacks_name = head.header.is_some_and(|header| sample.rows[header.row].width == 1);
        let doubt = Doubt {
            switch,
            is_alone: likeliest == *taken
                && (head.header_doubt.is_none() || head.index_doubt.is_none()),
            may_be_decimals: lacks_name && first.width == 2,
        };
        let error = sample.error(Error::input(format!("{what}: {reason}")), place);
        Some((Self { error, doubt: Some(doubt) }, likeliest))
    }

    /// `data` is the range of the data, if one was found, and `is_all` whether it is all of the block.
    pub fn into_error(self, data: Option<CellRange>, is_all: bool) -> Error {
        let range = data.map(|range| Setting::value("range", range));
        let Some(Doubt { switch, is_alone, may_be_decimals }) = self.doubt else {
            let mut clauses = Clauses::default();
            if let Some(range) = range {
                clauses.add("if this is a label or a remark, pass {}", [range]);
            }
            clauses.add(MARKER_CLAUSE, [Setting::Named("nodata")]);
            return self.error.hint(clauses);
        };

        let (on, off) = (Setting::Switch(switch, true), Setting::Switch(switch, false));
        let mut clauses = Clauses::default();
        match range {
            Some(range) if is_alone && is_all => {
                clauses.add("if it holds labels, pass {} or {}", [range, on])
            }
            Some(range) => clauses.add("if it holds labels, pass {}", [range]),
            None => clauses.add("if it holds labels, pass {}", [on]),
        }
        clauses.add("if it is data, {}", [off]);
        if may_be_decimals {
            clauses.add(
                "for one column with decimal commas, {}",
                [Setting::value("decimal", "comma")],
            );
        }
        self.error.hint(clauses)
    }
}

/// The refusal of a range that the user gave.
pub(super) fn beyond(range: CellRange, why: &str) -> Error {
    let error = Error::input(format!("the range {range} goes beyond the table: {why}"));
    if range.last.is_none() {
        return error;
    }
    let open = Setting::value("range", CellRange { last: None, ..range });
    error.hint(Hint::new("{} runs to the end", [open]))
}

fn first_fault(sample: &Sample, head: &Head, taken: &Block) -> Option<Error> {
    let start = sample.rows[taken.top].range.start;
    let (dialect, mut column) = (taken.dialect(sample, head.index), Column::default());
    let fault =
        plain::decode(&dialect, &sample.text[start..], usize::MAX, &sample.nodata, &mut column)
            .err()?;
    Some(sample.error(fault.error?, start + fault.range.start..start + fault.range.end))
}

/// A hint in the making.
#[derive(Default)]
struct Clauses {
    texts: Vec<&'static str>,
    settings: Vec<Setting>,
}

impl Clauses {
    fn add(&mut self, text: &'static str, settings: impl IntoIterator<Item = Setting>) {
        self.texts.push(text);
        self.settings.extend(settings);
    }
}

impl From<Clauses> for Hint {
    fn from(Clauses { texts, settings }: Clauses) -> Self {
        Self::new(texts.join("; "), settings)
    }
}
