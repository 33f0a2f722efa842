//! Decodes the items of an array file. In the machine's own byte order they are used where they lie.

use std::borrow::Cow;

use crate::grid::{Cells, Stored};
use crate::number::Value;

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
            items.to_mut().iter_mut().for_each(|item| bytemuck::bytes_of_mut(item).reverse());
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

    /// NumPy gives one name to the padded 80-bit float of x86 and to the 128-bit float of other
    /// machines. The first stores the leading 1 of every number but zero, and so shows in the data.
    pub fn detect_long_float(self, sample: &[u8]) -> Self {
        if self.kind != Kind::Float || self.bytes <= 8 {
            return self;
        }
        let low = || self.long_items(sample).map(|bits| bits & ((1 << 79) - 1));
        let well_formed = low().all(|bits| {
            bits == 0 || bits >> 63 & 1 == 1 && matches!(bits >> 64, 0x3b00..0x4400 | 0x7fff)
        });
        let could_be_quad = low().all(|bits| bits == 0)
            && self
                .long_items(sample)
                .all(|bits| bits == 0 || matches!(bits >> 112 & 0x7fff, 0x3b00..0x4400 | 0x7fff));
        let is_quad =
            !well_formed || could_be_quad && self.long_items(sample).any(|bits| bits != 0);
        if self.bytes == 16 && is_quad { self } else { Self { kind: Kind::Extended, ..self } }
    }

    /// The 64-bit float next to a longer one.
    fn narrow(self, bits: u128) -> f64 {
        let (top, fraction) = match self.kind {
            Kind::Extended => ((bits >> 64) as u16, bits as u64),
            _ => ((bits >> 112) as u16, 1 << 63 | (bits >> 49) as u64),
        };
        let magnitude = match i32::from(top & 0x7fff) {
            0 => 0.0,
            0x7fff if fraction << 1 != 0 => f64::NAN,
            exponent => fraction as f64 / 2f64.powi(63) * 2f64.powi(exponent - 16383),
        };
        if top >> 15 == 1 { -magnitude } else { magnitude }
    }
}
