//! The decoder for rows of short decimals, with missing cells among them. It gives up on the rest.
//!
//! The plain way finds the end of a number by reading it, so each number waits for the one before,
//! and every length is a branch. This one takes the ends of the fields from a vector comparison. A
//! field of up to eight bytes is then one integer, whose digits three multiplications join.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::fields::{Fields, Separator};
use super::number::Token;
use super::{Decoded, Dialect};
use crate::grid::Cells;
use crate::read::chunks::PADDING;
use crate::read::nodata::Nodata;
use crate::read::position::ends_line;

/// The bytes whose field ends fill one bit mask.
const BLOCK: usize = u64::BITS as usize;

/// A one in every byte.
const ONES: u64 = u64::MAX / 0xff;

#[derive(Default)]
pub(super) struct Buffers {
    /// NaN for a missing cell.
    numbers: Vec<f64>,
    integers: Vec<i64>,
}

/// What the parser has seen besides the numbers.
#[derive(Default)]
struct Seen {
    lines: u64,
    decimal: bool,
    last_column_written: bool,
}

pub(super) fn decode<'a>(
    level: Level,
    dialect: &Dialect,
    padded: &[u8],
    nodata: &Nodata,
    Buffers { numbers, integers }: &'a mut Buffers,
) -> Option<Decoded<'a>> {
    numbers.clear();
    let seen = dispatch!(level, simd => parse(simd, dialect, padded, nodata, numbers))?;
    let cells = if seen.decimal {
        Cells::new(&numbers[..])
    } else {
        integers.clear();
        integers.extend(numbers.iter().map(|&number| number as i64));
        let missing = numbers.iter().map(|number| number.is_nan()).collect();
        Cells { missing: Some(missing), ..Cells::new(&integers[..]) }
    };
    Some(Decoded {
        last_column_written: seen.last_column_written,
        ..Decoded::whole(cells, seen.lines)
    })
}

#[inline(always)]
fn parse<S: Simd>(
    simd: S,
    dialect: &Dialect,
    padded: &[u8],
    nodata: &Nodata,
    numbers: &mut Vec<f64>,
) -> Option<Seen> {
    let text_end = padded.len() - PADDING;
    let (mark, by_blanks) = (dialect.notation.mark(), dialect.separator == Separator::Blanks);
    let gaps = match dialect.separator {
        Separator::Blanks => [b' ', b'\t'],
        Separator::Byte(byte) => [byte, byte],
    };
    let mut seen = Seen::default();
    let (mut start, mut row_start, mut empty_in_row) = (PADDING, 0, 0);

    // The last block holds the line end after the text.
    for block in (PADDING..=text_end).step_by(BLOCK) {
        let mut ends = field_ends(simd, &padded[block..block + BLOCK], gaps);
        while ends != 0 {
            let end = block + ends.trailing_zeros() as usize;
            ends &= ends - 1;
            let ends_row = matches!(padded[end], b'\n' | b'\r');
            let mut is_empty = false;
            if let Some((number, has_mark)) = short_number(padded, start, end, mark) {
                numbers.push(number);
                seen.decimal |= has_mark;
            } else if start < end || !by_blanks && (!ends_row || numbers.len() > row_start) {
                let token = unusual_token(dialect, padded, start..end, nodata)?;
                numbers.push(exact_float(token)?);
                seen.decimal |= matches!(token, Token::Decimal(_));
                is_empty = token == Token::Empty;
                empty_in_row += usize::from(is_empty);
            }
            start = end + 1;
            if ends_row {
                let found = numbers.len() - row_start;
                if found > 0 {
                    if found == empty_in_row || dialect.cols.is_some_and(|cols| cols != found) {
                        return None;
                    }
                    seen.last_column_written |= !is_empty;
                }
                if end == text_end {
                    return Some(seen);
                }
                seen.lines += u64::from(ends_line(&padded[..text_end], end));
                (row_start, empty_in_row) = (numbers.len(), 0);
            }
        }
    }
    None
}

/// A bit for each byte of `block` that is one of `gaps` or a line end.
#[inline(always)]
fn field_ends<S: Simd>(simd: S, block: &[u8], gaps: [u8; 2]) -> u64 {
    let mut ends = 0;
    for (number, bytes) in block.chunks_exact(S::u8s::LEN).enumerate() {
        let byte = S::u8s::from_slice(simd, bytes);
        let is_gap = byte.simd_eq(gaps[0]) | byte.simd_eq(gaps[1]);
        let is_end = is_gap | byte.simd_eq(b'\n') | byte.simd_eq(b'\r');
        ends |= is_end.to_bitmask() << (number * S::u8s::LEN);
    }
    ends
}

/// The value of a field of a sign and up to eight digits, one of which may be the decimal mark
/// instead; and whether it is.
#[inline(always)]
fn short_number(padded: &[u8], start: usize, end: usize, mark: u8) -> Option<(f64, bool)> {
    /// By the digits after the mark. A field without one counts eight.
    const DIVISORS: [f64; 9] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e0];
    let is_negative = padded[start] == b'-';
    let len = end - start - usize::from(is_negative);
    if !(1..=8).contains(&len) {
        return None;
    }
    // The field's last byte is the highest. Digits become their values, and what lies before, zeros.
    let bytes = u64::from_le_bytes(*padded[..end].last_chunk()?);
    let values = (bytes ^ (ONES * u64::from(b'0'))) & (u64::MAX << (64 - 8 * len));

    // A one in each byte above 9. There may be one such byte, the mark, if there is a digit too.
    let odd = ((values.wrapping_add(ONES * (0x80 - 10)) | values) >> 7) & ONES;
    let has_mark = odd != 0;
    if odd & odd.wrapping_sub(1) != 0
        || values & (odd * 0xff) != odd * u64::from(mark ^ b'0')
        || len == usize::from(has_mark)
    {
        return None;
    }
    // The digits before the mark move up into its place.
    let moved = (odd << 8).wrapping_sub(u64::from(has_mark));
    let whole = join_digits(values & !moved | (values << 8) & moved) as i64;
    let signed = if is_negative { -whole } else { whole };
    // Both operands are exact, so the quotient is correctly rounded.
    Some((signed as f64 / DIVISORS[odd.leading_zeros() as usize / 8], has_mark))
}

/// The number whose eight digits are these bytes, the lowest first: pairs, then fours, then all.
#[inline(always)]
fn join_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// What the plain decoder makes of a field, unless that is several fields.
#[inline(never)]
fn unusual_token(
    dialect: &Dialect,
    text: &[u8],
    field: Range<usize>,
    nodata: &Nodata,
) -> Option<Token> {
    if field.is_empty() {
        return Some(Token::Empty);
    }
    let mut fields = Fields::new(text, field, dialect.separator, dialect.notation);
    let field = fields.next()?;
    // A word of the user's might start a comment, which only the plain decoder can judge.
    (fields.next().is_none() && !nodata.has_word(&text[field.range])).then_some(field.token)
}

#[inline(always)]
fn exact_float(token: Token) -> Option<f64> {
    match token {
        Token::Integer(whole) if whole.unsigned_abs() < 1 << f64::MANTISSA_DIGITS => {
            Some(whole as f64)
        }
        Token::Decimal(decimal) => Some(decimal),
        Token::Empty | Token::Missing => Some(f64::NAN),
        _ => None,
    }
}
