//! The one parser of numbers, for every text format.

use crate::grid::to_skip;
use crate::message::{Error, Hint, Message, Setting};
use crate::number::Value;
use crate::read::lines::is_spreadsheet_error;
use crate::read::position::excerpt;

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Token {
    Integer(i64),
    Decimal(f64),
    Empty,
    /// `NA`, `NaN`, a spreadsheet's error, and the like.
    Missing,
    /// Infinity, or an integer beyond 64 bits. It can only serve as a marker for missing cells.
    Extreme(f64),
    /// `1,234` where nothing says whether that is about one or about a thousand.
    Ambiguous,
    /// `$5`, `<5` or a dash: no number, and no label either.
    Malformed,
    /// `...`, where NumPy or pandas left something out.
    Ellipsis,
    Word,
}

impl Token {
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Integer(whole) => Some(whole.into()),
            Self::Decimal(decimal) | Self::Extreme(decimal) => Some(decimal.into()),
            _ => None,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer(_) | Self::Decimal(_) | Self::Extreme(_) | Self::Ambiguous)
    }

    /// Whether this is a number or a missing cell.
    pub fn is_cell(self) -> bool {
        self.is_number() || matches!(self, Self::Empty | Self::Missing)
    }

    pub fn is_meant_as_number(self) -> bool {
        self.is_number() || self == Self::Malformed
    }

    /// Why `text`, which parsed as this token, is no cell.
    pub fn refusal(self, text: &[u8]) -> Error {
        let shown = excerpt(text);
        if let Some(sign) = currency_sign(text) {
            return Error::input(format!("\"{shown}\" has the currency sign {sign}"))
                .hint("remove the signs, or format the cells as plain numbers and save again");
        }
        match self {
            Self::Extreme(extreme) if extreme.is_infinite() => Error::input(format!(
                "\"{shown}\" is infinity, which has no sum"
            ))
            .hint(to_skip(extreme)),
            Self::Extreme(_) => {
                Error::limit(format!("{shown} is beyond the limit of 64-bit integers"))
                    .hint("to sum it inexactly, write it with a decimal point")
            }
            Self::Ambiguous => Error::input(format!(
                "\"{shown}\" may or may not have grouped thousands"
            ))
            .hint(Hint::new(
                "name the decimal mark with {} or {}",
                [Setting::value("decimal", "point"), Setting::value("decimal", "comma")],
            )),
            Self::Ellipsis => Error::input(format!("\"{shown}\" stands for values that were left out, as NumPy and pandas do when they print"))
                .hint(Hint::new("write them all, with numpy.save or DataFrame.to_csv; if it marks a missing cell, pass it to {}", [Setting::Named("nodata")])),
            _ => {
                let error = Error::input(Message::NoNumber { found: shown });
                let other = [b'.', b',']
                    .iter()
                    .any(|&mark| Notation { mark, settled: true }.parse(text).is_number());
                if other {
                    error.hint(Hint::new(
                        "it differs from the other numbers; {} names the decimal mark",
                        [Setting::Named("decimal")],
                    ))
                } else {
                    error
                }
            }
        }
    }
}

/// The sign in an amount of money, such as `204,50 €`.
pub(in crate::read) fn currency_sign(field: &[u8]) -> Option<char> {
    let is_numeral = |letter: char| {
        letter.is_ascii_digit() || letter.is_whitespace() || ".,'-()".contains(letter)
    };
    let mut others = str::from_utf8(field).ok()?.chars().filter(|&letter| !is_numeral(letter));
    let sign = others.next().filter(|&sign| "$€£¥₩₹원円元".contains(sign))?;
    (others.next().is_none() && field.iter().any(u8::is_ascii_digit)).then_some(sign)
}

/// NaN, also as the C libraries of Windows print it: `-nan(ind)`, or `1.#QNAN0` with any zeros after it.
pub(in crate::read) fn is_nan(text: &str) -> bool {
    let bare = text.trim_start_matches(['+', '-']).trim_end_matches('0');
    ["nan", "nan(ind)", "1.#qnan", "1.#snan", "1.#ind"]
        .iter()
        .any(|nan| bare.eq_ignore_ascii_case(nan))
}

/// How decimals are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) struct Notation {
    mark: u8,
    /// Whether the mark is certain, so that the other one can only group thousands.
    settled: bool,
}

impl Notation {
    pub const POINT: Self = Self { mark: b'.', settled: false };
    pub const COMMA: Self = Self { mark: b',', settled: false };

    /// The notation that the user names, else the one that some field of a sample proves, else `self`.
    pub fn settle<'a>(self, comma: Option<bool>, sample: impl Iterator<Item = &'a [u8]>) -> Self {
        if let Some(comma) = comma {
            return Self { mark: if comma { b',' } else { b'.' }, settled: true };
        }
        let [point, comma] = [b'.', b','].map(|mark| Self { mark, settled: true });
        for field in sample.filter(|field| field.iter().any(|byte| b".,".contains(byte))) {
            match (point.parse(field).is_number(), comma.parse(field).is_number()) {
                (true, false) => return point,
                (false, true) => return comma,
                _ => {}
            }
        }
        self
    }

    pub fn mark(self) -> u8 {
        self.mark
    }

    /// The number at the start of `text` and its length, if it is written in the usual way.
    #[inline(always)]
    pub fn parse_start(self, text: &[u8]) -> Option<(Token, usize)> {
        const POWERS: [f64; 16] =
            [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
        let negative = *text.first()? == b'-';
        let start = usize::from(negative || text[0] == b'+');
        let (mut digits, mut end) = (0_i64, start);
        let mut take_digits = |end: &mut usize| {
            while let Some(digit @ 0..10) = text.get(*end).map(|byte| byte.wrapping_sub(b'0')) {
                digits = digits.wrapping_mul(10).wrapping_add(digit.into());
                *end += 1;
            }
        };
        take_digits(&mut end);
        let mark = (text.get(end) == Some(&self.mark)).then_some(end);
        if mark.is_some() {
            end += 1;
            take_digits(&mut end);
        }
        let count = end - start - usize::from(mark.is_some());
        let signed = if negative { digits.wrapping_neg() } else { digits };
        match (mark, count, matches!(text.get(end), Some(b'e' | b'E'))) {
            (_, 0, _) => None,
            (None, ..=18, false) => Some((Token::Integer(signed), end)),
            // Both operands are exact, so the quotient is correctly rounded.
            (Some(mark), ..=15, false) => {
                Some((Token::Decimal(signed as f64 / POWERS[end - mark - 1]), end))
            }
            (None, _, false) => {
                let text = str::from_utf8(&text[..end]).ok()?;
                Some((
                    text.parse()
                        .map(Token::Integer)
                        .or_else(|_| text.parse().map(Token::Extreme))
                        .ok()?,
                    end,
                ))
            }
            _ if self.mark == b'.' => {
                let (decimal, end) = fast_float2::parse_partial::<f64, _>(text).ok()?;
                Some((
                    if decimal.is_finite() {
                        Token::Decimal(decimal)
                    } else {
                        Token::Extreme(decimal)
                    },
                    end,
                ))
            }
            _ => None,
        }
    }

    /// What a whole field holds.
    pub fn parse(self, field: &[u8]) -> Token {
        self.parse_usual(field).unwrap_or_else(|| {
            str::from_utf8(field).map_or(Token::Word, |field| self.parse_unusual(field))
        })
    }

    fn parse_usual(self, field: &[u8]) -> Option<Token> {
        self.parse_start(field).filter(|&(_, len)| len == field.len()).map(|(token, _)| token)
    }

    fn parse_unusual(self, field: &str) -> Token {
        const MISSING: [&str; 6] = ["na", "n/a", "<na>", "null", "none", "--"];
        if field.is_empty() {
            return Token::Empty;
        }
        if MISSING.iter().any(|marker| field.eq_ignore_ascii_case(marker))
            || is_nan(field)
            || is_spreadsheet_error(field)
        {
            return Token::Missing;
        }
        if matches!(field, ".." | "..." | "…" | "⋯" | "⋮" | "⋱") {
            return Token::Ellipsis;
        }
        let ascii = |character: char| match character {
            '−' | '–' | '‒' | '‐' | '‑' => '-',
            '\u{a0}' | '\u{202f}' | '\u{2009}' | '’' => '\'',
            '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
            _ => character.to_ascii_lowercase(),
        };
        let field: String = field.chars().map(ascii).collect();
        if let Ok(truth) = field.parse::<bool>() {
            return Token::Integer(truth.into());
        }
        if matches!(field.trim_start_matches(['-', '+']), "inf" | "infinity" | "∞") {
            return Token::Extreme(if field.starts_with('-') {
                f64::NEG_INFINITY
            } else {
                f64::INFINITY
            });
        }

        let malformed = || if is_malformed(&field) { Token::Malformed } else { Token::Word };
        // A percentage counts as the number before its sign.
        let number =
            field.strip_suffix('%').map_or(&*field, |number| number.trim_end_matches([' ', '\'']));
        // Fortran writes the exponent of a double with a D.
        self.parse_marked(&number.replace("d+", "e+").replace("d-", "e-")).unwrap_or_else(malformed)
    }

    /// A number with either decimal mark, and perhaps with grouped thousands.
    fn parse_marked(self, field: &str) -> Option<Token> {
        let (mark, other) = if self.mark == b'.' { ('.', ',') } else { (',', '.') };
        let with_mark = |text: &str, mark: char| {
            if text.contains(if mark == '.' { ',' } else { '.' }) {
                return None;
            }
            Self::POINT.parse_usual(text.replace(mark, ".").as_bytes())
        };
        let grouped = |group: char, mark: char| with_mark(&ungrouped(field, group, mark)?, mark);
        let by_spaces =
            || grouped(' ', mark).map(|token| if self.settled { token } else { Token::Ambiguous });
        let plain = with_mark(field, mark).or_else(|| grouped('\'', mark)).or_else(by_spaces);
        if plain.is_some() || self.settled {
            return plain.or_else(|| grouped(other, mark));
        }
        let with_other = if field.ends_with(other) { None } else { with_mark(field, other) };
        match (grouped(other, mark), with_other) {
            (Some(_), Some(_)) => Some(Token::Ambiguous),
            (one, another) => {
                one.or(another).or_else(|| grouped(mark, other)).or_else(|| grouped('\'', other))
            }
        }
    }
}

fn is_malformed(field: &str) -> bool {
    let is_decoration = |character: char| "$€£¥₩%<>≤≥~() ;,".contains(character);
    let mut parts = field.split(is_decoration).filter(|part| !part.is_empty()).peekable();
    ["-", "?", "."].contains(&field)
        || parts.peek().is_some()
            && parts.all(|part| Notation::POINT.parse_usual(part.as_bytes()).is_some())
}

/// `field` without `group`, if that splits its whole part into thousands.
fn ungrouped(field: &str, group: char, mark: char) -> Option<String> {
    let (whole, fraction) = field.split_once(mark).unwrap_or((field, ""));
    let (first, rest) = whole.trim_start_matches(['-', '+']).split_once(group)?;
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let proper = matches!(first.len(), 1..=3) && !first.starts_with('0') && digits(fraction);
    (proper && rest.split(group).all(|part| part.len() == 3 && digits(part)))
        .then(|| field.replace(group, ""))
}
