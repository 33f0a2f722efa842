//! A first row or column that holds numbers: labels or data? Where it could be either, the table is
//! refused, and the error names the flag that decides.

use super::sample::{Row, Sample};
use crate::message::{Error, Hint, Result, Setting};
use crate::read::text::{Field, Separator, Token};

/// The fields of a row or a column.
pub(super) struct Line<'a>(Vec<&'a Field>);

impl<'a> Line<'a> {
    /// Without the field after a trailing separator.
    fn row(fields: &'a [Field]) -> Self {
        let mut fields: Vec<&Field> = fields.iter().collect();
        fields.pop_if(|field| field.token == Token::Empty);
        Self(fields)
    }

    pub fn column(rows: &'a [Row], col: usize) -> Self {
        Self(
            rows.iter()
                .filter(|row| !row.is_bare())
                .filter_map(|row| row.fields.get(col))
                .collect(),
        )
    }

    pub fn count(&self, test: impl Fn(Token) -> bool) -> usize {
        self.0.iter().filter(|field| test(field.token)).count()
    }

    fn numbers(&self) -> Vec<f64> {
        self.0
            .iter()
            .map(|field| Some(field.token.value()?.to_f64()))
            .collect::<Option<_>>()
            .unwrap_or_default()
    }

    /// Whether these are the integers from `first` on.
    fn counts_from(&self, first: i64) -> bool {
        !self.0.is_empty()
            && self
                .0
                .iter()
                .zip(first..)
                .all(|(field, number)| field.token == Token::Integer(number))
    }

    fn counts(&self) -> bool {
        self.0.len() > 1 && (self.counts_from(0) || self.counts_from(1))
    }

    /// Whether these are numbers that only rise, or three or more that only fall.
    fn is_sorted(&self) -> bool {
        let numbers = self.numbers();
        numbers.len() > 1 && numbers.is_sorted_by(|a, b| a < b)
            || numbers.len() > 2 && numbers.is_sorted_by(|a, b| a > b)
    }

    fn has_equal_steps(&self) -> bool {
        let numbers = self.numbers();
        let is_even = |three: &[f64]| {
            (three[0] - 2.0 * three[1] + three[2]).abs() < 1e-6 * (three[1] - three[0]).abs()
        };
        self.is_sorted() && numbers.windows(3).all(is_even)
    }

    fn are_years(&self) -> bool {
        self.is_sorted()
            && self.count(|token| matches!(token, Token::Integer(1900..2100))) == self.0.len()
    }

    /// R quotes labels and no numbers. Others quote a number only for a comma in it.
    fn is_quoted(&self, sample: &Sample<'_>) -> bool {
        self.0.iter().all(|field| {
            sample.is_quoted(field) && !sample.text[field.range.clone()].contains(&b',')
        })
    }

    fn is_unquoted(&self, sample: &Sample<'_>) -> bool {
        self.count(Token::is_number) > 0 && !self.0.iter().any(|field| sample.is_quoted(field))
    }
}

fn either(name: &'static str) -> Hint {
    Hint::new("pass {} or {}", [Setting::Switch(name, true), Setting::Switch(name, false)])
}

/// R leaves out the corner above the row names, so its header is one field short.
pub(super) fn lacks_corner(header: &Row, body: &[Row]) -> bool {
    let ends_in_separator =
        body.iter().all(|row| row.fields.last().is_some_and(|field| field.token == Token::Empty));
    header.fields.len() + 1 == body[0].fields.len() && !ends_in_separator
}

/// Whether the first of `rows` labels the columns.
pub(super) fn is_header(sample: &Sample<'_>, rows: &[Row]) -> Result<bool> {
    let Some((first, body @ [second, ..])) = rows.split_first() else { return Ok(false) };
    let (whole, labels, below) =
        (Line::row(&first.fields), Line::row(&first.fields[1..]), Line::row(&second.fields[1..]));
    let names = Line::column(body, 0);
    let named_rows = names.count(|token| token != Token::Word) == 0;
    let corner = first.fields[0].token;

    let is_pandas = labels.counts_from(0)
        && (names.counts_from(0) || labels.0.len() > 1 && !below.has_equal_steps());
    let is_r = whole.is_quoted(sample) && below.is_unquoted(sample);
    if corner == Token::Empty && (named_rows || is_pandas)
        || is_r
        || whole.counts_from(0) && lacks_corner(first, body)
    {
        return Ok(true);
    }

    // Axes are sorted. In a ramp of data, so are the row and the column beside them.
    let is_ramp = Line::row(&second.fields).is_sorted() && Line::column(rows, 1).is_sorted();
    let has_axes = labels.is_sorted() && names.is_sorted() && !is_ramp;
    let stands_out = labels.are_years() && !below.are_years()
        || (labels.counts() || labels.0.len() > 2 && labels.has_equal_steps())
            && !below.has_equal_steps();
    let could_be = match corner {
        Token::Empty => {
            has_axes
                || stands_out
                    && names.count(|token| token == Token::Empty) == 0
                    && labels.0.len() > 2
        }
        Token::Word => has_axes || stands_out && named_rows,
        _ => {
            whole.counts() && whole.counts_from(0) && sample.separator != Separator::Blanks
                || whole.0.len() > 2
                    && whole.are_years()
                    && !below.numbers().iter().any(|number| (1000.0..3000.0).contains(number))
        }
    };
    if could_be {
        let error = Error::input(
            "the first row could be data, or numbers that label the columns, as pandas writes them",
        );
        return Err(sample.error(error.hint(either("header")), first.range.clone()));
    }
    Ok(false)
}

/// Whether the first of `rows` has equal steps and the next has not. That is too common in small grids
/// of data to refuse them, but worth a note.
pub(super) fn may_be_axis(rows: &[Row]) -> bool {
    let [first, second, ..] = rows else { return false };
    let (first, second) = (Line::row(&first.fields), Line::row(&second.fields));
    first.0.len() > 3 && first.has_equal_steps() && !second.has_equal_steps()
}

/// Whether the first column of `body` labels the rows.
pub(super) fn is_index(sample: &Sample<'_>, header: Option<&Row>, body: &[Row]) -> Result<bool> {
    const COUNTERS: [&str; 9] =
        ["id", "idx", "index", "row", "no", "no.", "#", "unnamed: 0", "번호"];
    let (names, beside) = (Line::column(body, 0), Line::column(body, 1));
    let is_short = header.is_some_and(|header| lacks_corner(header, body));
    let separated = sample.separator != Separator::Blanks;
    let corner = header.filter(|_| !is_short).map(|row| {
        String::from_utf8_lossy(&sample.text[row.fields[0].range.clone()]).to_lowercase()
    });

    let is_counter = corner.as_deref().is_some_and(|corner| COUNTERS.contains(&corner));
    let is_announced = corner.as_deref() == Some("") || is_counter && names.counts();
    let is_r = names.is_quoted(sample) && (is_short || beside.is_unquoted(sample))
        || is_short && !separated && names.counts();
    if is_announced || is_r {
        return Ok(true);
    }

    let is_suspect = if header.is_some() {
        names.counts() || names.are_years() && !beside.are_years()
    } else {
        separated && names.counts_from(0)
    };
    if is_counter
        || is_short && separated
        || is_suspect && names.0.len() >= 4 && !beside.has_equal_steps()
    {
        let error = Error::input("the first column could be data, or numbers that label the rows");
        let hint = if is_short && body[0].fields.len() == 2 {
            let settings = [
                Setting::Switch("index", true),
                Setting::Switch("index", false),
                Setting::value("decimal", "comma"),
            ];
            Hint::new("pass {} or {}; for one column with decimal commas, {}", settings)
        } else {
            either("index")
        };
        return Err(sample.error(error.hint(hint), body[0].fields[0].range.clone()));
    }
    Ok(false)
}
