//! The vector decoder, for clean rows of short integers. It gives up on anything else.
//!
//! The plain way walks the bytes and multiplies by ten. This one treats every byte of a vector as if
//! it were the last digit of a number: the bytes before it come from loads at earlier addresses, and
//! count for as long as they are digits. Masks keep the true last digits. No two of those are
//! adjacent, so each 16-bit lane holds at most one number, and one shuffle packs them together.
//! There is no loop over the numbers, and no branch on their lengths.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8, u8x16};

use super::fields::Separator;
use super::{Decoded, Dialect};
use crate::grid::Cells;
use crate::read::chunks::PADDING;
use crate::read::position::ends_line;

/// How far before a vector the loads reach: eight digits and a sign.
const REACH: usize = 8;

/// Buffers of this many numbers come straight from the system, which zeroes a page when it is used.
const UNTOUCHED: usize = 1 << 17;

#[derive(Default)]
pub(super) struct Buffers {
    /// The last four digits of each number, and the four before them.
    low: Vec<i16>,
    high: Vec<i16>,
    joined: Vec<i32>,
}

pub(super) fn decode<'a>(
    level: Level,
    dialect: &Dialect,
    padded: &[u8],
    buffers: &'a mut Buffers,
) -> Option<Decoded<'a>> {
    let Buffers { low, high, joined } = buffers;
    if let Some((count, lines)) =
        dispatch!(level, simd => parse::<_, false>(simd, dialect, padded, low, high))
    {
        return Some(Decoded::plain(Cells::new(&low[..count]), lines));
    }
    let (count, lines) =
        dispatch!(level, simd => parse::<_, true>(simd, dialect, padded, low, high))?;
    joined.clear();
    joined.extend(
        low[..count]
            .iter()
            .zip(&*high)
            .map(|(&low, &high)| i32::from(high) * 10_000 + i32::from(low)),
    );
    Some(Decoded::plain(Cells::new(&joined[..]), lines))
}

/// Parses numbers of up to four digits into `low` or, if `WIDE`, signed numbers of up to eight into
/// `low` and `high`. Gives the counts of numbers and of lines.
#[inline(always)]
fn parse<S: Simd, const WIDE: bool>(
    simd: S,
    dialect: &Dialect,
    padded: &[u8],
    low: &mut Vec<i16>,
    high: &mut Vec<i16>,
) -> Option<(usize, u64)> {
    let width = S::u8s::LEN;
    let text = &padded[PADDING..padded.len() - PADDING];
    let capacity = text.len() / 2 + 2 * width;
    for buffer in [&mut *low, &mut *high].into_iter().take(1 + usize::from(WIDE)) {
        if buffer.len() < capacity {
            *buffer = vec![0; (capacity + capacity / 8).max(UNTOUCHED)];
        }
    }
    let (low, high, separator) = (&mut low[..], &mut high[..], dialect.separator);
    let (mut count, mut row_start, mut lines) = (0, 0, 0);

    // The last vector holds the line end after the text.
    let windows =
        padded[PADDING - REACH..][..text.len() + REACH + width + 1].windows(REACH + width + 1);
    for (number, around) in windows.step_by(width).enumerate() {
        let (at, bytes) = (number * width, Surroundings { simd, around });
        let (byte, digit, digit_follows) = (bytes.back(0), bytes.is_digit(0), bytes.is_digit(-1));
        let last_digit = digit & !digit_follows;

        let mut number = Number { alive: last_digit, negative: S::mask8s::splat(simd, false) };
        let low_digits = number.four_digits::<WIDE>(&bytes, 0);
        let high_digits = if WIDE { number.four_digits::<WIDE>(&bytes, 4) } else { low_digits };

        let mut usual = match separator {
            Separator::Nothing => return None,
            Separator::Blanks => digit | byte.simd_eq(b' '),
            Separator::Byte(separator) => {
                digit
                    | byte.simd_eq(separator)
                        & bytes.is_digit(1)
                        & (digit_follows | bytes.back(-1).simd_eq(b'-'))
            }
        };
        if WIDE {
            usual |= byte.simd_eq(b'-') & digit_follows & !bytes.is_digit(1);
        }
        // A number that is still alive is too long.
        let bad = number.alive | byte.bitcast::<S::i8s>().simd_gt(b'9' as i8);
        if (usual & !bad).any_false() {
            let line_end = byte.simd_eq(b'\n') | byte.simd_eq(b'\r');
            let tab = byte.simd_eq(b'\t') & S::mask8s::splat(simd, separator == Separator::Blanks);
            if ((usual | line_end | tab) & !bad).any_false() {
                return None;
            }
            let (mut ends, last_digits) = (line_end.to_bitmask(), last_digit.to_bitmask());
            while ends != 0 {
                let lane = ends.trailing_zeros();
                let row_end = count + (last_digits & ((1 << lane) - 1)).count_ones() as usize;
                if row_end != row_start
                    && dialect.cols.is_some_and(|cols| row_end - row_start != cols)
                {
                    return None;
                }
                let end = at + lane as usize;
                lines += u64::from(end < text.len() && ends_line(text, end));
                (row_start, ends) = (row_end, ends & (ends - 1));
            }
        }

        let holds_number = in_either_byte(simd, last_digit);
        if WIDE {
            let negative = in_either_byte(simd, number.negative);
            pack(
                simd,
                negative.select(-high_digits, high_digits),
                holds_number,
                &mut high[count..],
            );
            count += pack(
                simd,
                negative.select(-low_digits, low_digits),
                holds_number,
                &mut low[count..],
            );
        } else {
            count += pack(simd, low_digits, holds_number, &mut low[count..]);
        }
    }
    Some((count, lines))
}

/// A vector of text, with the bytes around it.
struct Surroundings<'a, S> {
    simd: S,
    around: &'a [u8],
}

impl<S: Simd> Surroundings<'_, S> {
    /// In each lane, the byte `distance` before that lane's own.
    #[inline(always)]
    fn back(&self, distance: isize) -> S::u8s {
        S::u8s::from_slice(
            self.simd,
            &self.around[REACH.wrapping_add_signed(-distance)..][..S::u8s::LEN],
        )
    }

    /// One comparison will do, since a byte above '9' fails the whole chunk anyway.
    #[inline(always)]
    fn is_digit(&self, distance: isize) -> S::mask8s {
        self.back(distance).bitcast::<S::i8s>().simd_gt(b'0' as i8 - 1)
    }
}

/// The numbers that end in a vector, read from right to left.
struct Number<S: Simd> {
    /// The lanes whose number still has a digit to give.
    alive: S::mask8s,
    negative: S::mask8s,
}

impl<S: Simd> Number<S> {
    #[inline(always)]
    fn digit<const SIGNED: bool>(&mut self, bytes: &Surroundings<'_, S>, place: isize) -> S::u16s {
        let digit = (bytes.back(place) - b'0') & self.alive.to_vector().bitcast::<S::u8s>();
        if SIGNED {
            self.negative |= self.alive & bytes.back(place + 1).simd_eq(b'-');
        }
        self.alive &= bytes.is_digit(place + 1);
        digit.bitcast()
    }

    #[inline(always)]
    fn two_digits<const SIGNED: bool>(
        &mut self,
        bytes: &Surroundings<'_, S>,
        place: isize,
    ) -> S::u16s {
        // One byte of each lane is zero. Times 257 puts the other one in the upper byte, either way.
        let (ones, tens) =
            (self.digit::<SIGNED>(bytes, place), self.digit::<SIGNED>(bytes, place + 1));
        (ones * 257 + tens * 2570) >> 8
    }

    #[inline(always)]
    fn four_digits<const SIGNED: bool>(
        &mut self,
        bytes: &Surroundings<'_, S>,
        place: isize,
    ) -> S::i16s {
        (self.two_digits::<SIGNED>(bytes, place)
            + self.two_digits::<SIGNED>(bytes, place + 2) * 100)
            .bitcast()
    }
}

#[inline(always)]
fn in_either_byte<S: Simd>(simd: S, mask: S::mask8s) -> S::mask16s {
    mask.to_vector().bitcast::<S::i16s>().simd_ne(S::i16s::splat(simd, 0))
}

/// Writes the chosen lanes to the start of `out`, with rubbish after them, and counts them.
#[inline(always)]
fn pack<S: Simd>(simd: S, lanes: S::i16s, chosen: S::mask16s, out: &mut [i16]) -> usize {
    let (bits, out) = (chosen.to_bitmask(), &mut out[..S::i16s::LEN]);
    // Only AVX-512 has an instruction for it. Elsewhere a shuffle from a table does eight lanes.
    if S::i16s::LEN > 16 {
        lanes.compress(chosen).store_slice(out);
        return bits.count_ones() as usize;
    }
    let mut count = 0;
    for (block, lanes) in lanes.as_slice().chunks_exact(8).enumerate() {
        let bits = (bits >> (8 * block)) as u8;
        let shuffle = u8x16::from_slice(simd, &SHUFFLES[usize::from(bits)]);
        i16x8::from_slice(simd, lanes).swizzle_dyn(shuffle).store_slice(&mut out[count..count + 8]);
        count += bits.count_ones() as usize;
    }
    count
}

/// For each choice among eight lanes, the bytes of the chosen ones.
static SHUFFLES: [[u8; 16]; 256] = {
    let mut shuffles = [[0; 16]; 256];
    let mut entry = 0;
    while entry < 256 * 16 {
        let (bits, byte) = (entry / 16, entry % 16);
        let chosen_before = (bits & ((1 << (byte / 2)) - 1_usize)).count_ones() as usize;
        shuffles[bits][2 * chosen_before + byte % 2] = byte as u8;
        entry += 1;
    }
    shuffles
};
