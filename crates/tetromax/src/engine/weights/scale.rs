//! How a grid's values become whole numbers, and what that loses.

use super::PIECE_BITS;
use crate::number::Value;

/// Decimals of up to so many places are scaled by a power of ten.
const SHORT_PLACES: i32 = 9;

/// A scaled decimal stays within two to this power, so that a float tells it from its neighbours
/// with digits to spare.
const SHORT_BITS: u32 = 46;

/// From here on, floats skip some integers.
const EXACT_INTEGERS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

#[derive(Clone, Copy)]
pub(super) enum Scale {
    Integers,
    /// Decimals that are all whole once multiplied by this power of ten.
    Short(f64),
    /// Decimals that are all multiples of this power of two, as most `f32` grids are.
    Binary(f64),
    /// Decimals from `least` to `most`, rounded to multiples of `step`.
    Rounded {
        least: f64,
        most: f64,
        step: f64,
    },
}

impl Scale {
    /// The scale for pieces of `size` of these decimals, among which NaN is missing.
    pub fn of(decimals: &[f64], size: usize) -> Self {
        let present = || decimals.iter().copied().filter(|decimal| !decimal.is_nan());
        let least = present().reduce(f64::min).unwrap_or(0.0);
        let most = present().reduce(f64::max).unwrap_or(0.0);
        let largest = least.abs().max(most.abs());
        // One bit is kept for the sign, and one because the logarithm rounds down.
        let level_bits = PIECE_BITS - 2 - size.ilog2();

        for places in 0..=SHORT_PLACES {
            let power = 10_f64.powi(places);
            if largest * power <= (1_u64 << level_bits.min(SHORT_BITS)) as f64
                && present().all(|decimal| nearest(decimal * power) as f64 / power == decimal)
            {
                return Self::Short(power);
            }
        }

        // No finer than the floats themselves are at the largest value.
        let finest = ((most - least) / (1_u64 << level_bits) as f64).max(largest / EXACT_INTEGERS);
        let mut step = f64::from_bits(1);
        while step < finest {
            step *= 2.0;
        }
        // Huge integers among the decimals were rounded when they became floats.
        if largest < EXACT_INTEGERS
            && present().all(|decimal| nearest(decimal / step) as f64 * step == decimal)
        {
            Self::Binary(step)
        } else {
            Self::Rounded { least, most, step }
        }
    }

    pub fn whole(self, decimal: f64) -> i64 {
        nearest(match self {
            Self::Integers => decimal,
            Self::Short(power) => decimal * power,
            Self::Binary(step) | Self::Rounded { step, .. } => decimal / step,
        })
    }

    pub fn value(self, whole: i128) -> Value {
        match self {
            Self::Integers => Value::Integer(whole),
            Self::Short(power) => Value::Decimal(whole as f64 / power),
            Self::Binary(step) | Self::Rounded { step, .. } => Value::Decimal(whole as f64 * step),
        }
    }

    /// The most by which one cell may be off.
    pub fn rounding(self) -> f64 {
        match self {
            Self::Rounded { step, .. } => step,
            Self::Integers | Self::Short(_) | Self::Binary(_) => 0.0,
        }
    }
}

/// The nearest integer. `f64::round` is a slow library call on baseline x86-64.
fn nearest(decimal: f64) -> i64 {
    let whole = decimal as i64;
    let fraction = decimal - whole as f64;
    whole + i64::from(fraction >= 0.5) - i64::from(fraction <= -0.5)
}
