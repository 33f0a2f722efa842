//! A first row or column that holds numbers: labels or data?
//!
//! It is labels where the program that wrote the table has marked it so: by the **corner**, by
//! **quotes**, or by the **name** `id`. It is in doubt, and the table is refused, where it is an
//! **axis** of the kinds that tables usually have. All else is read as data.

use super::checks::{has_equal_steps, is_sorted};
use super::sample::{Row, Sample};
use crate::read::text::{Field, Separator, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Labels,
    /// With the reason to think that it is labels.
    Doubt(&'static str),
    Data,
}

const COUNTS: Verdict = Verdict::Doubt("it counts up one by one");
const YEARS: Verdict = Verdict::Doubt("it holds years in order");
const NOT_PLAIN: Verdict = Verdict::Doubt("it holds no plain number, unlike the rest");

/// A shorter column counts up by chance too often to be refused for it.
const LEAST_COUNT: usize = 4;

/// What `first` is, above the rows of `body`. In a mask, `0,1` is two cells.
pub(super) fn first_row(sample: &Sample, first: &Row, body: &[Row], is_mask: bool) -> Verdict {
    let (all, labels) = (Line::row(&first.fields), Line::row(&first.fields[1..]));
    let below = Line::row(&body[0].fields[1..]);
    let names = Line::column(body, 0);
    let has_names = names.all(|token| token == Token::Word);
    let corner = first.fields[0].token;

    // The corner is empty: `,2019,2020` above `Seoul,5,7`, or pandas' `,0,1` above `0,5,7`.
    let is_pandas = labels.counts_from(0)
        && (names.counts_from(0) || labels.len() > 1 && !below.has_equal_steps());
    let has_empty_corner = corner == Token::Empty && (has_names || is_pandas);
    // The corner is left out: `0 1` above `0 5 7`.
    let has_no_corner =
        lacks_corner(first, body) && (all.counts_from(0) || is_printed(sample, first, body));
    // Quotes: `"2019","2020"` above `5,7`.
    let is_quoted = all.is_quoted(sample) && below.is_unquoted(sample);
    if has_empty_corner || has_no_corner || is_quoted || sample.is_underlined {
        return Verdict::Labels;
    }

    // An axis: `2019,2020,2021` or `0,1,2`; or `lat,30,31,32` above `50,…` and `51,…`.
    if all.0.iter().all(|field| field.token == Token::Malformed) && below.has_number() {
        return NOT_PLAIN;
    }
    if corner.is_cell() && corner != Token::Empty {
        let near_years = below.numbers().iter().any(|number| (1000.0..3000.0).contains(number));
        return if all.len() > 2 && all.are_years() && !near_years {
            YEARS
        } else if all.len() > 1 + usize::from(is_mask)
            && all.counts_from(0)
            && sample.separator != Separator::Blanks
        {
            COUNTS
        } else {
            Verdict::Data
        };
    }
    // In a ramp of data, the row and the column beside the edges are in order too.
    let beside = Line(first.fields.get(1).into_iter().chain(Line::column(body, 1).0).collect());
    let is_ramp = Line::row(&body[0].fields).is_sorted() && beside.is_sorted();
    if labels.is_sorted() && names.is_sorted() && !is_ramp {
        return Verdict::Doubt(
            "it is in order, as is the first column, with no number in the corner",
        );
    }
    let is_named = corner == Token::Word && has_names
        || corner == Token::Empty && labels.len() > 2 && names.all(|token| token != Token::Empty);
    let has_steps = labels.counts() || labels.len() > 2 && labels.has_equal_steps();
    if is_named && labels.are_years() && !below.are_years() {
        YEARS
    } else if is_named && has_steps && !below.has_equal_steps() {
        Verdict::Doubt("it runs in equal steps")
    } else {
        Verdict::Data
    }
}

/// What the first column of `body` is.
pub(super) fn first_column(sample: &Sample, header: Option<&Row>, body: &[Row]) -> Verdict {
    let (names, beside) = (Line::column(body, 0), Line::column(body, 1));
    let is_separated = sample.separator != Separator::Blanks;
    let (mut is_short, mut is_aligned, mut corner) = (false, false, None);
    if let Some(header) = header {
        is_short = lacks_corner(header, body);
        is_aligned = is_short && is_printed(sample, header, body);
        if !is_short {
            corner = Some(sample.text_of(&header.fields[0]));
        }
    }

    // The corner is empty or left out: `,a,b` above `7,5,3`, or `a b` above `1 5 3` and `2 …`.
    let by_corner =
        corner == Some(b"") || is_aligned || is_short && !is_separated && names.counts();
    // Quotes: `"1",5,7`.
    let by_quotes = names.is_quoted(sample) && (is_short || beside.is_unquoted(sample));
    // The name: `id,a,b` above `1,5,7` and `2,…`.
    let is_id = corner.is_some_and(is_called_id);
    if by_corner || by_quotes || is_id && names.counts() {
        return Verdict::Labels;
    }

    // An axis: `0`, `1`, `2`, `3` or `2019`, `2020`, `2021`, `2022`.
    let may_be_axis = names.len() >= LEAST_COUNT && !beside.has_equal_steps();
    let counts =
        if header.is_some() { names.counts() } else { is_separated && names.counts_from(0) };
    if is_id {
        Verdict::Doubt("its name is that of an index")
    } else if is_short && is_separated {
        Verdict::Doubt("the header has no name for it")
    } else if names.all(|token| token == Token::Malformed) && beside.has_number() {
        NOT_PLAIN
    } else if may_be_axis && counts {
        COUNTS
    } else if may_be_axis && header.is_some() && names.are_years() && !beside.are_years() {
        YEARS
    } else {
        Verdict::Data
    }
}

/// R and a printed frame leave out the corner, so that the header is one field short.
pub(super) fn lacks_corner(header: &Row, body: &[Row]) -> bool {
    header.width + 1 == body[0].width && !body.iter().all(|row| row.last == Token::Empty)
}

/// Whether each label ends right above the end of a value, from the second field on.
fn is_printed(sample: &Sample, header: &Row, body: &[Row]) -> bool {
    let end = |row: &Row, field: &Field| {
        String::from_utf8_lossy(&sample.text[row.range.start..field.range.end]).chars().count()
    };
    let mut pairs = header.fields.iter().zip(&body[0].fields[1..]);
    sample.separator == Separator::Blanks
        && sample.text[header.range.start] == b' '
        && pairs.all(|(label, value)| end(header, label) == end(&body[0], value))
}

fn is_called_id(name: &[u8]) -> bool {
    const NAMES: [&str; 9] = ["id", "idx", "index", "row", "no", "no.", "#", "unnamed: 0", "번호"];
    NAMES.iter().any(|id| name.eq_ignore_ascii_case(id.as_bytes()))
}

/// The fields of a row or a column.
struct Line<'a>(Vec<&'a Field>);

impl<'a> Line<'a> {
    /// Without the field after a trailing separator.
    fn row(fields: &'a [Field]) -> Self {
        let mut fields: Vec<&Field> = fields.iter().collect();
        fields.pop_if(|field| field.token == Token::Empty);
        Self(fields)
    }

    fn column(rows: &'a [Row], col: usize) -> Self {
        let written = rows.iter().filter(|row| !row.is_bare());
        Self(written.filter_map(|row| row.fields.get(col)).collect())
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn all(&self, test: impl Fn(Token) -> bool) -> bool {
        self.0.iter().all(|field| test(field.token))
    }

    fn has_number(&self) -> bool {
        self.0.iter().any(|field| field.token.is_number())
    }

    /// None, unless all fields are numbers.
    fn numbers(&self) -> Vec<f64> {
        let numbers = self.0.iter().map(|field| Some(field.token.value()?.to_f64()));
        numbers.collect::<Option<_>>().unwrap_or_default()
    }

    /// Whether these are the integers from `first` on.
    fn counts_from(&self, first: i64) -> bool {
        let mut pairs = self.0.iter().zip(first..);
        self.len() > 0 && pairs.all(|(field, number)| field.token == Token::Integer(number))
    }

    fn counts(&self) -> bool {
        self.len() > 1 && (self.counts_from(0) || self.counts_from(1))
    }

    fn is_sorted(&self) -> bool {
        is_sorted(&self.numbers())
    }

    fn has_equal_steps(&self) -> bool {
        has_equal_steps(&self.numbers())
    }

    fn are_years(&self) -> bool {
        self.is_sorted() && self.all(|token| matches!(token, Token::Integer(1900..2100)))
    }

    /// R quotes labels and no numbers. Others quote a number only for a comma in it.
    fn is_quoted(&self, sample: &Sample) -> bool {
        self.0.iter().all(|field| sample.is_quoted(field) && !sample.text_of(field).contains(&b','))
    }

    fn is_unquoted(&self, sample: &Sample) -> bool {
        self.has_number() && !self.0.iter().any(|field| sample.is_quoted(field))
    }
}
