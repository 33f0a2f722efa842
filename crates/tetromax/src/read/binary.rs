//! Decodes the items of an array file. In the machine's own byte order they are used where they lie.

use std::borrow::Cow;

use crate::grid::{Cells, Stored};
use crate::number::Value;

/// The bits and the bias of the exponent, in both long floats.
const LONG_EXPONENT: u16 = 0x7fff;
const LONG_BIAS: i32 = 16383;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
    /// The 80-bit float of x86, padded.
    Extended,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Dtype {
    pub kind: Kind,
    pub bytes: usize,
    pub big_endian: bool,
}

impl Dtype {
    pub fn is_known(self) -> bool {
        matches!(
            (self.kind, self.bytes),
            (Kind::Bool, 1)
                | (Kind::Signed | Kind::Unsigned, 1 | 2 | 4 | 8)
                | (Kind::Float, 2 | 4 | 8 | 16)
                | (Kind::Extended, 12 | 16)
        )
    }

    /// Decodes the whole items among `bytes`.
    pub fn decode(self, bytes: &[u8]) -> Cells<'_> {
        let bytes = &bytes[..bytes.len() / self.bytes * self.bytes];
        match (self.kind, self.bytes) {
            (Kind::Bool, _) => {
                Cells::new(bytes.iter().map(|&byte| u8::from(byte != 0)).collect::<Vec<u8>>())
            }
            (Kind::Signed, 1) => Cells::new(self.items::<i8>(bytes)),
            (Kind::Signed, 2) => Cells::new(self.items::<i16>(bytes)),
            (Kind::Signed, 4) => Cells::new(self.items::<i32>(bytes)),
            (Kind::Signed, _) => Cells::new(self.items::<i64>(bytes)),
            (Kind::Unsigned, 1) => Cells::new(bytes),
            (Kind::Unsigned, 2) => Cells::new(self.items::<u16>(bytes)),
            (Kind::Unsigned, 4) => Cells::new(self.items::<u32>(bytes)),
            (Kind::Unsigned, _) => Cells::new(self.items::<u64>(bytes)),
            (Kind::Float, 2) => {
                let halves = self.items::<u16>(bytes);
                Cells::new(
                    halves
                        .iter()
                        .map(|&bits| half::f16::from_bits(bits).to_f32())
                        .collect::<Vec<f32>>(),
                )
            }
            (Kind::Float, 4) => Cells::new(self.items::<f32>(bytes)),
            (Kind::Float, 8) => Cells::new(self.items::<f64>(bytes)),
            (Kind::Float | Kind::Extended, _) => Cells::new(
                self.long_items(bytes).map(|bits| self.narrow(bits)).collect::<Vec<f64>>(),
            ),
        }
    }

    /// What `nodata` became when the array stored it. A half float is widened before it is compared.
    pub fn stored(self, nodata: Value) -> Value {
        let is_half = (self.kind, self.bytes) == (Kind::Float, 2);
        if is_half { half::f16::from_f64(nodata.to_f64()).to_f64().into() } else { nodata }
    }

    fn items<E: Stored>(self, bytes: &[u8]) -> Cow<'_, [E]> {
        let in_place = bytemuck::try_cast_slice(bytes);
        let mut items: Cow<'_, [E]> =
            in_place.map_or_else(|_| bytemuck::pod_collect_to_vec(bytes).into(), Cow::Borrowed);
        if self.big_endian != cfg!(target_endian = "big") {
            for item in items.to_mut() {
                bytemuck::bytes_of_mut(item).reverse();
            }
        }
        items
    }

    fn long_items(self, bytes: &[u8]) -> impl Iterator<Item = u128> {
        let append = |bits: u128, &byte: &u8| bits << 8 | u128::from(byte);
        let bits = move |item: &[u8]| {
            if self.big_endian {
                item.iter().fold(0, append)
            } else {
                item.iter().rev().fold(0, append)
            }
        };
        bytes.chunks_exact(self.bytes).map(bits)
    }

    /// Whether this may be either of the long floats, to which NumPy gives one name.
    pub fn is_long_float(self) -> bool {
        self.kind == Kind::Float && self.bytes > 8
    }

    /// Decides between the padded 80-bit float of x86 and the 128-bit float of other machines. The
    /// first stores the leading 1 of its numbers, and the wrong reading gives absurd exponents.
    pub fn detect_long_float(self, sample: &[u8]) -> Self {
        let (mut as_extended, mut as_quad, mut well_formed) = (0, 0, true);
        for bits in self.long_items(sample) {
            let exponent = (bits >> 64) as u16 & LONG_EXPONENT;
            let has_leading_one = bits >> 63 & 1 == 1;
            well_formed &= has_leading_one == (exponent != 0);
            as_extended += usize::from(is_usual_exponent(exponent));
            as_quad += usize::from(is_usual_exponent((bits >> 112) as u16 & LONG_EXPONENT));
        }
        if self.bytes < 16 || well_formed && as_extended >= as_quad {
            return Self { kind: Kind::Extended, ..self };
        }
        self
    }

    /// The 64-bit float next to a longer one.
    fn narrow(self, bits: u128) -> f64 {
        let (top, fraction) = match self.kind {
            Kind::Extended => ((bits >> 64) as u16, bits as u64),
            _ => ((bits >> 112) as u16, 1 << 63 | (bits >> 49) as u64),
        };
        let magnitude = match top & LONG_EXPONENT {
            0 => 0.0,
            LONG_EXPONENT if fraction << 1 != 0 => f64::NAN,
            exponent => {
                // In two steps, since one power of two would not reach the smallest floats.
                let power = i32::from(exponent) - LONG_BIAS;
                let significand = fraction as f64 / 2f64.powi(63);
                significand * 2f64.powi(power / 2) * 2f64.powi(power - power / 2)
            }
        };
        if top >> 15 == 1 { -magnitude } else { magnitude }
    }
}

/// Whether a long float with this exponent is NaN, infinite, or about within the range of `f64`.
fn is_usual_exponent(exponent: u16) -> bool {
    exponent == LONG_EXPONENT || (i32::from(exponent) - LONG_BIAS).abs() <= 2 * f64::MAX_EXP
}
