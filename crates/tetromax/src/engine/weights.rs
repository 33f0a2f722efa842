//! The grid as whole weights from 0, so that every bound is computed without rounding.
//!
//! All pieces have the same size, so subtracting the least value and dividing by a common factor
//! keeps their order. A better piece is then better by at least one `unit`, which prunes all ties.

use super::goal::Goal;
use crate::grid::{Cell, Grid};
use crate::number::Value;

/// The weight of a cell that no piece may cover.
pub(crate) const ABSENT: i64 = -1;

/// No piece weighs more than two to this power, which leaves room to add a few such weights.
const PIECE_BITS: u32 = 61;

/// Bits below the unit, for multipliers that lie between two weights.
const FRACTION_BITS: u32 = 16;

/// Decimals that are not short are rounded to one of two to this power levels.
const LEVEL_BITS: u32 = 46;

pub(crate) struct Weights {
    pub rows: usize,
    pub cols: usize,
    pub size: usize,
    /// Row after row.
    pub weights: Vec<i64>,
    /// The least difference in weight that counts.
    pub unit: i64,
    goal: Goal,
    scale: Scale,
    /// A weight is `(whole - least) / factor << shift`, where `scale` makes a value whole.
    least: i64,
    factor: i64,
    shift: u32,
}

#[derive(Clone, Copy)]
enum Scale {
    Integers,
    /// Decimals that are all whole once multiplied by this power of ten.
    Short(f64),
    Rounded {
        least: f64,
        most: f64,
        step: f64,
    },
}

impl Weights {
    /// Leaves out the cells whose value, as the engine sees it, is below `floor`.
    pub fn new(grid: &Grid<'_>, size: usize, goal: Goal, floor: f64) -> Self {
        let values = || {
            grid.values()
                .map(|(cell, value)| (cell, goal.signed(value)))
                .filter(|(_, value)| value.to_f64() >= floor)
        };
        let scale = if grid.cells().has_decimals() {
            Scale::of(|| values().map(|(_, value)| value.to_f64()), size)
        } else {
            Scale::Integers
        };
        let mut weights = vec![i64::MIN; grid.rows() * grid.cols()];
        values()
            .for_each(|((row, col), value)| weights[row * grid.cols() + col] = scale.whole(value));

        let present = || weights.iter().copied().filter(|&whole| whole != i64::MIN);
        let (least, most) = (present().min().unwrap_or(0), present().max().unwrap_or(0));
        let factor = present()
            .fold(0, |factor, whole| if factor == 1 { 1 } else { gcd(whole - least, factor) })
            .max(1);
        let heaviest_piece = ((most - least) / factor).max(1) * size as i64;
        let shift = PIECE_BITS.saturating_sub(heaviest_piece.ilog2() + 1).min(FRACTION_BITS);
        for weight in &mut weights {
            *weight = match *weight {
                i64::MIN => ABSENT,
                whole if factor == 1 => (whole - least) << shift,
                whole => ((whole - least) / factor) << shift,
            };
        }
        // Each rounded weight is off by up to half a level, so pieces within `size` levels count as tied.
        let unit =
            if matches!(scale, Scale::Rounded { .. }) { (size as i64 / factor).max(1) } else { 1 }
                << shift;
        Self {
            rows: grid.rows(),
            cols: grid.cols(),
            size,
            weights,
            unit,
            goal,
            scale,
            least,
            factor,
            shift,
        }
    }

    pub fn position(&self, cell: u32) -> Cell {
        (cell as usize / self.cols, cell as usize % self.cols)
    }

    /// Rounds a bound down to a weight that a piece can have.
    pub fn attainable(&self, bound: i64) -> i64 {
        bound >> self.shift << self.shift
    }

    /// The user's sum for a piece of this weight.
    pub fn sum(&self, weight: i64) -> Value {
        let whole = i128::from(weight >> self.shift) * i128::from(self.factor)
            + self.size as i128 * i128::from(self.least);
        self.goal.signed(match self.scale {
            Scale::Integers => Value::Integer(whole),
            Scale::Short(power) => Value::Decimal(whole as f64 / power),
            Scale::Rounded { least, step, .. } => {
                Value::Decimal(whole as f64 * step + self.size as f64 * least)
            }
        })
    }

    /// A limit on the user's sum for pieces of at most this weight.
    pub fn bound(&self, weight: i64) -> Value {
        match self.scale {
            Scale::Rounded { least, most, step } => {
                let error = self.size as f64
                    * (2.0 * step + 4.0 * f64::EPSILON * least.abs().max(most.abs()));
                self.sum(weight) + self.goal.signed(error.into())
            }
            _ => self.sum(weight),
        }
    }

    /// The least value that a piece reaching `sum` can hold, if rounding would be far finer without
    /// the cells below it.
    pub fn floor_worth_repeating(&self, sum: f64) -> Option<f64> {
        let Scale::Rounded { least, most, .. } = self.scale else { return None };
        let size = self.size as f64;
        let floor = sum - (size - 1.0) * most - 1e-9 * (sum.abs() + size * most.abs());
        (most - floor < (most - least) / 16.0).then_some(floor)
    }
}

impl Scale {
    fn of<I: Iterator<Item = f64>>(values: impl Fn() -> I, size: usize) -> Self {
        let (least, most) = values()
            .fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
        let levels = 2_f64.powi(LEVEL_BITS.min(PIECE_BITS - 2 - size.ilog2()) as i32);
        let powers = (0..10).map(|digits| 10_f64.powi(digits));
        let is_short = |&power: &f64| {
            least.abs().max(most.abs()) * power <= levels
                && values().all(|value| (value * power).round() / power == value)
        };
        let rounded =
            Self::Rounded { least, most, step: ((most - least) / levels).max(f64::MIN_POSITIVE) };
        powers.into_iter().find(is_short).map_or(rounded, Self::Short)
    }

    fn whole(self, value: Value) -> i64 {
        match self {
            Self::Integers => value.as_integer().unwrap_or_default() as i64,
            Self::Short(power) => (value.to_f64() * power).round() as i64,
            Self::Rounded { least, step, .. } => ((value.to_f64() - least) / step).round() as i64,
        }
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
