//! The top of a table, split with the separator and the decimal mark that make the most sense of it.

use std::ops::Range;

use crate::message::{Error, Hint, Result, Setting};
use crate::read::position::Position;
use crate::read::text::{Field, Fields, Notation, Separator, Token, is_comment, lines, trim};
use crate::read::{Format, ReadOptions};

/// In order of preference: `1,5;2,5` is two decimals, and `1,5` alone is two integers.
const SEPARATORS: [Separator; 5] = [
    Separator::Byte(b'\t'),
    Separator::Byte(b';'),
    Separator::Byte(b'|'),
    Separator::Byte(b','),
    Separator::Blanks,
];

pub(super) struct Row {
    pub range: Range<usize>,
    pub fields: Vec<Field>,
}

impl Row {
    pub fn count(&self, test: impl Fn(Token) -> bool) -> usize {
        self.fields.iter().filter(|field| test(field.token)).count()
    }

    pub fn words(&self) -> usize {
        self.count(|token| token == Token::Word)
    }

    /// Whether the row is nothing but separators.
    pub fn is_bare(&self) -> bool {
        self.count(|token| token != Token::Empty) == 0
    }
}

pub(super) struct Sample<'a> {
    pub text: &'a [u8],
    pub separator: Separator,
    pub notation: Notation,
    /// Without blank lines and comments.
    pub rows: Vec<Row>,
    start: Position,
}

impl<'a> Sample<'a> {
    pub fn new(
        text: &'a [u8],
        start: Position,
        declared: Option<Separator>,
        options: &ReadOptions,
    ) -> Self {
        let records = records(text);
        let separator = declared.unwrap_or_else(|| best_separator(text, &records, options));
        let fields = |notation: Notation| {
            records
                .iter()
                .flat_map(move |record| Fields::new(text, record.clone(), separator, notation))
        };
        let unsettled =
            |notation: Notation| fields(notation).any(|field| field.token == Token::Ambiguous);
        // Semicolons suggest decimal commas. So with them 1.234 is a decimal only if no integer
        // stands beside it: among integers it may well be a thousand.
        let only_points = || {
            unsettled(Notation::COMMA)
                && !fields(Notation::POINT).any(|field| matches!(field.token, Token::Integer(_)))
        };
        let usual = if separator == Separator::Byte(b';') && !only_points() {
            Notation::COMMA
        } else {
            Notation::POINT
        };
        let notation =
            usual.settle(options.decimal_comma, fields(usual).map(|field| &text[field.range]));

        let row = |range: &Range<usize>| Row {
            range: range.clone(),
            fields: Fields::new(text, range.clone(), separator, notation).collect(),
        };
        let is_blank = |row: &Row| row.fields.len() < 2 && trim(text, row.range.clone()).is_empty();
        let rows: Vec<Row> = records.iter().map(row).filter(|row| !is_blank(row)).collect();
        Self { text, separator, notation, rows, start }
    }

    pub fn is_quoted(&self, field: &Field) -> bool {
        self.text[..field.range.start].ends_with(b"\"")
    }

    /// In `1,050` or `2,05` the zero suggests one number, unless the first column is padded too.
    pub fn check_commas_part_cells(&self, body: &[Row]) -> Result<()> {
        let digits = |field: &Field| &self.text[field.range.clone()];
        let is_padded = |field: &Field| matches!(digits(field), [b'0', b'0'..=b'9', ..]);
        let could_be_one = |row: &Row| {
            row.count(|token| !matches!(token, Token::Integer(_))) == 0
                && !is_padded(&row.fields[0])
                && (row.fields.len() == 2
                    || row.fields[1..].iter().all(|field| digits(field).len() == 3))
        };
        let suspect = body.iter().find(|row| row.fields.iter().any(is_padded));
        match suspect
            .filter(|_| self.separator == Separator::Byte(b',') && body.iter().all(could_be_one))
        {
            Some(row) => {
                let error = Error::input("this line could be several cells, or one number with a comma in it")
                    .hint(Hint::new("for several cells pass {}, for a decimal {}; remove commas that group thousands", [Setting::value("decimal", "point"), Setting::value("decimal", "comma")]));
                Err(self.error(error, row.range.clone()))
            }
            None => Ok(()),
        }
    }

    pub fn error(&self, error: Error, range: Range<usize>) -> Error {
        error.at(self.start.place(self.text, range))
    }
}

/// The lines that are not comments. A label in quotes may run over a line break.
fn records(text: &[u8]) -> Vec<Range<usize>> {
    let mut records: Vec<Range<usize>> = Vec::new();
    let mut lines = lines(text).filter(|line| !is_comment(&text[trim(text, line.clone())]));
    let is_open = |range: Range<usize>| memchr::memchr_iter(b'"', &text[range]).count() % 2 == 1;
    while let Some(mut line) = lines.next() {
        let opens_field = || {
            text[line.start] == b'"'
                || text[line.clone()]
                    .windows(2)
                    .any(|pair| matches!(pair, [b',' | b';' | b'\t', b'"']))
        };
        if is_open(line.clone()) && opens_field() {
            let closing = lines.clone().take(20).position(&is_open);
            line.end =
                closing.and_then(|distance| lines.nth(distance)).map_or(line.end, |last| last.end);
        }
        records.push(line);
    }
    records
}

/// The separator that leaves the smallest share of words, among those that split most lines.
fn best_separator(text: &[u8], records: &[Range<usize>], options: &ReadOptions) -> Separator {
    // Titles and headers are at the top, so the last lines say most about the data.
    let with_digits =
        records.iter().rev().filter(|&record| text[record.clone()].iter().any(u8::is_ascii_digit));
    let with_digits: Vec<&Range<usize>> = with_digits.take(50).collect();
    let records = if with_digits.is_empty() { Vec::from_iter(records.last()) } else { with_digits };
    let mut best = (f64::INFINITY, Separator::Byte(b','));
    for separator in SEPARATORS {
        let (mut split, mut fields, mut words) = (0, 0, 0);
        for &record in &records {
            let tokens: Vec<Token> = Fields::new(text, record.clone(), separator, Notation::POINT)
                .take(200)
                .map(|field| field.token)
                .collect();
            split += usize::from(tokens.len() > 1);
            fields += tokens.len();
            words +=
                tokens.iter().filter(|token| matches!(token, Token::Word | Token::Marred)).count();
        }
        let is_comma = separator == Separator::Byte(b',');
        let excluded = separator == Separator::Blanks && options.format == Some(Format::Csv)
            || is_comma && options.decimal_comma == Some(true) && !text.contains(&b'"');
        let share = words as f64 / fields.max(1) as f64;
        if !excluded && 2 * split >= records.len().max(1) && share < best.0 {
            best = (share, separator);
        }
    }
    let single_column = best.0.is_infinite();
    if single_column && (options.decimal_comma == Some(true) || !text.contains(&b',')) {
        Separator::Byte(b';')
    } else {
        best.1
    }
}
