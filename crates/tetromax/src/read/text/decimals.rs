//! The decoder for rows of short decimals, with missing cells among them. It gives up on the rest.
//!
//! The plain way finds the end of a number by reading it, so each number waits for the one before,
//! and every length is a branch. This one works in three passes over a batch of text. It takes the
//! ends of the fields from vector comparisons. It converts all fields of up to eight bytes, each as
//! one integer and without a branch, which the compiler turns into vector code. And it leaves the
//! few others to the plain parser.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Decoded;
use super::dialect::Dialect;
use super::fields::Separator;
use super::number::Token;
use crate::grid::Cells;
use crate::read::chunks::PADDING;
use crate::read::lines::{is_comment, lines, trim};
use crate::read::nodata::Nodata;
use crate::read::position::ends_line;

/// The bytes whose field ends fill one bit mask.
const BLOCK: usize = u64::BITS as usize;

/// The bytes of a batch, and so the most fields in it. Its fields stay in the first-level cache.
const BATCH: usize = 2048;

/// A one in every byte.
const ONES: u64 = u64::MAX / 0xff;

#[derive(Default)]
pub(super) struct Buffers {
    batch: Option<Box<Batch>>,
    /// NaN for a missing cell.
    numbers: Vec<f64>,
    integers: Vec<i64>,
    /// The indices of the fields with nothing in them.
    empty: Vec<usize>,
}

struct Batch {
    count: usize,
    /// The eight bytes that each field ends with, the last of them the highest.
    tails: [u64; BATCH],
    starts: [u32; BATCH],
    ends: [u32; BATCH],
}

pub(super) fn decode<'a>(
    level: Level,
    dialect: &Dialect,
    padded: &[u8],
    nodata: &Nodata,
    Buffers { batch, numbers, integers, empty }: &'a mut Buffers,
) -> Option<Decoded<'a>> {
    let batch = batch.get_or_insert_with(|| {
        Box::new(Batch { count: 0, tails: [0; BATCH], starts: [0; BATCH], ends: [0; BATCH] })
    });
    numbers.clear();
    empty.clear();
    let mut splitter = Splitter::new(dialect, padded);
    let mut has_decimal = false;
    while !splitter.is_done() {
        dispatch!(level, simd => splitter.fill(simd, batch))?;
        let first = numbers.len();
        numbers.resize(first + batch.count, 0.0);
        let (mark, new) = (dialect.notation.mark(), &mut numbers[first..]);
        let (has_mark, has_others) = dispatch!(level, _simd => batch.convert(mark, new));
        has_decimal |= has_mark;
        if !has_others {
            continue;
        }
        for (index, number) in new.iter_mut().enumerate().filter(|(_, number)| number.is_nan()) {
            let field = batch.starts[index] as usize..batch.ends[index] as usize;
            let token = plain_token(dialect, padded, field, nodata)?;
            *number = exact_float(token)?;
            has_decimal |= matches!(token, Token::Decimal(_));
            if token == Token::Empty {
                empty.push(first + index);
            }
        }
    }

    let cols = dialect.cols.unwrap_or(1);
    let is_bare_row = |run: &[usize]| run[0].is_multiple_of(cols) && run[cols - 1] - run[0] < cols;
    if empty.windows(cols).any(is_bare_row) {
        return None;
    }
    let empty_at_end = empty.iter().filter(|&index| (index + 1).is_multiple_of(cols)).count();
    let last_column_written = empty_at_end < numbers.len() / cols;
    let cells = if has_decimal {
        Cells::new(&numbers[..])
    } else {
        integers.clear();
        integers.extend(numbers.iter().map(|&number| number as i64));
        let missing = numbers.iter().map(|number| number.is_nan()).collect();
        Cells { missing: Some(missing), ..Cells::new(&integers[..]) }
    };
    Some(Decoded { last_column_written, ..Decoded::plain(cells, splitter.lines) })
}

/// Finds the fields, and checks the length of each row.
struct Splitter<'a> {
    dialect: &'a Dialect,
    padded: &'a [u8],
    /// The start of the next block, and of the field that is open there.
    block: usize,
    start: usize,
    /// Whether the byte before the block is a separator, and whether it is a line end, as bits.
    after: (u64, u64),
    in_row: usize,
    lines: u64,
}

impl<'a> Splitter<'a> {
    fn new(dialect: &'a Dialect, padded: &'a [u8]) -> Self {
        Self { dialect, padded, block: PADDING, start: PADDING, after: (0, 1), in_row: 0, lines: 0 }
    }

    /// The last block holds the line end after the text.
    fn is_done(&self) -> bool {
        self.block > self.padded.len() - PADDING
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, batch: &mut Batch) -> Option<()> {
        let (mut count, mut start, last) = (0, self.start, self.block + BATCH);
        while self.block < last && !self.is_done() {
            // From eight bytes before the block.
            let window: &[u8; BLOCK + 8] = self.padded[self.block - 8..].first_chunk()?;
            let (gaps, line_ends) = gaps_and_line_ends(simd, &window[8..], self.dialect.separator);
            let (after_gap, after_line) = (gaps << 1 | self.after.0, line_ends << 1 | self.after.1);
            self.after = (gaps >> (BLOCK - 1), line_ends >> (BLOCK - 1));
            let field_ends = match self.dialect.separator {
                Separator::Blanks => (gaps | line_ends) & !(after_gap | after_line),
                Separator::Byte(_) => gaps | line_ends & !after_line,
                Separator::Nothing => return None,
            };
            self.end_rows(field_ends, line_ends)?;

            let mut stops = gaps | line_ends;
            while stops != 0 {
                let lane = stops.trailing_zeros() as usize;
                stops &= stops - 1;
                // What ends no field is written too, and then written over.
                let slot = count % BATCH;
                batch.tails[slot] = u64::from_le_bytes(*window[lane..].first_chunk()?);
                batch.starts[slot] = start as u32;
                batch.ends[slot] = (self.block + lane) as u32;
                count += (field_ends >> lane & 1) as usize;
                start = self.block + lane + 1;
            }
            self.block += BLOCK;
        }
        (batch.count, self.start) = (count, start);
        Some(())
    }

    #[inline(always)]
    fn end_rows(&mut self, mut field_ends: u64, mut line_ends: u64) -> Option<()> {
        let text = &self.padded[..self.padded.len() - PADDING];
        while line_ends != 0 {
            let through = line_ends ^ (line_ends - 1);
            let found =
                std::mem::take(&mut self.in_row) + (field_ends & through).count_ones() as usize;
            if found > 0 && self.dialect.cols.is_some_and(|cols| cols != found) {
                return None;
            }
            let end = self.block + line_ends.trailing_zeros() as usize;
            self.lines += u64::from(end < text.len() && ends_line(text, end));
            field_ends &= !through;
            line_ends &= !through;
        }
        self.in_row += field_ends.count_ones() as usize;
        Some(())
    }
}

/// A bit for each byte of `block` that is a separator, and one for each that is a line end.
#[inline(always)]
fn gaps_and_line_ends<S: Simd>(simd: S, block: &[u8], separator: Separator) -> (u64, u64) {
    let [one, other] = match separator {
        Separator::Blanks | Separator::Nothing => [b' ', b'\t'],
        Separator::Byte(byte) => [byte, byte],
    };
    let (mut gaps, mut line_ends) = (0, 0);
    for (number, bytes) in block.chunks_exact(S::u8s::LEN).enumerate() {
        let (byte, shift) = (S::u8s::from_slice(simd, bytes), number * S::u8s::LEN);
        gaps |= (byte.simd_eq(one) | byte.simd_eq(other)).to_bitmask() << shift;
        line_ends |= (byte.simd_eq(b'\n') | byte.simd_eq(b'\r')).to_bitmask() << shift;
    }
    (gaps, line_ends)
}

impl Batch {
    /// Gives NaN for a field that is no short number. Says whether a number has a decimal mark, and
    /// whether there is such a field.
    #[inline(always)]
    fn convert(&self, mark: u8, numbers: &mut [f64]) -> (bool, bool) {
        let (mut marks, mut others) = (0, 0);
        let fields = self.tails.iter().zip(self.starts.iter().zip(&self.ends));
        for (number, (&tail, (&start, &end))) in numbers.iter_mut().zip(fields) {
            let (value, has_mark, is_number) = short_number(tail, u64::from(end - start), mark);
            *number = if is_number { value } else { f64::NAN };
            marks |= u64::from(is_number & has_mark);
            others |= u64::from(!is_number);
        }
        (marks != 0, others != 0)
    }
}

/// The value of a field of `len` bytes, whether it has a decimal mark, and whether it is at all a
/// number of up to eight bytes.
#[inline(always)]
fn short_number(tail: u64, len: u64, mark: u8) -> (f64, bool, bool) {
    // Digits become their values. The sign, and what lies before the field, become zeros.
    let before = 64_u64.wrapping_sub(8 * len) % 64;
    let field = (tail ^ (ONES * u64::from(b'0'))) >> before;
    let is_negative = field & 0xff == u64::from(b'-' ^ b'0');
    let values = if is_negative { field & !0xff } else { field } << before;

    // A one in each byte above 9. There may be one such byte, the mark, if there is a digit too.
    let odd = ((values.wrapping_add(ONES * (0x80 - 10)) | values) >> 7) & ONES;
    let has_mark = odd != 0;
    let odd_bytes = (odd << 8).wrapping_sub(odd);
    let is_number = (len <= 8)
        & (len > u64::from(is_negative) + u64::from(has_mark))
        & (odd & odd.wrapping_sub(1) == 0)
        & ((values ^ (ONES * u64::from(mark ^ b'0'))) & odd_bytes == 0);

    // The digits before the mark move up into its place.
    let moved = (odd << 8).wrapping_sub(u64::from(has_mark));
    let whole = join_digits(values & !moved | (values << 8) & moved);
    // The places of the mark that have 1, 2 and 4 in their count of decimals.
    let factor = |places: u64, power: f64| if odd & places != 0 { power } else { 1.0 };
    let divisor = factor(0x0001_0001_0001_0001, 1e1)
        * factor(0x0101_0000_0101, 1e2)
        * factor(0x0101_0101, 1e4);
    // Both operands are exact, so the quotient is correctly rounded.
    let magnitude = whole / divisor;
    (if is_negative { 0.0 - magnitude } else { magnitude }, has_mark, is_number)
}

/// The number whose eight digits are these bytes, the lowest first: pairs, then fours, then all.
#[inline(always)]
fn join_digits(digits: u64) -> f64 {
    /// An integer in the low bits of this float is added to it, which vectors do faster than `as`.
    const BASE: f64 = (1_u64 << (f64::MANTISSA_DIGITS - 1)) as f64;
    let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let all = (fours & 0xffff) * 10_000 + (fours >> 32);
    f64::from_bits(BASE.to_bits() | all) - BASE
}

/// What the plain decoder makes of a field, unless that is several fields or starts a comment.
fn plain_token(
    dialect: &Dialect,
    text: &[u8],
    field: Range<usize>,
    nodata: &Nodata,
) -> Option<Token> {
    if field.is_empty() {
        return Some(Token::Empty);
    }
    let starts_line = text[..field.start]
        .iter()
        .rfind(|byte| !b" \t".contains(byte))
        .is_none_or(|byte| b"\r\n".contains(byte));
    let rest = &text[field.start..];
    if starts_line && is_comment(&rest[trim(rest, lines(rest).next()?)]) {
        return None;
    }
    let mut fields = dialect.fields(text, field);
    let field = fields.next()?;
    let is_alone = fields.rest().is_none_or(<[u8]>::is_empty) || fields.next().is_none();
    // Between blanks, a pair of quotes may be a line of its own, which is no cell.
    let is_cell = field.token != Token::Empty || dialect.separator != Separator::Blanks;
    (is_alone && is_cell).then(|| field.meaning(text, nodata))
}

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
