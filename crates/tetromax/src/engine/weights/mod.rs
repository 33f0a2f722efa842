//! The grid as whole weights from 0, so that every bound is computed without rounding.
//!
//! All pieces have the same size, so subtracting the least value and dividing by a common factor
//! keeps their order. A better piece is then better by at least one `unit`, which prunes all ties.

mod refine;
mod scale;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub(crate) use refine::{Heaviest, solve_on_weights};
use scale::Scale;

use super::goal::Goal;
use crate::grid::{Cell, Grid, check_value};
use crate::machine::memory;
use crate::message::Result;
use crate::number::Value;

/// The weight of a cell that no piece may cover.
pub(crate) const ABSENT: i64 = -1;

/// No piece weighs more than two to this power, which leaves room to add a few such weights.
const PIECE_BITS: u32 = 61;

/// Bits below the unit, for prices that lie between two weights.
const FRACTION_BITS: u32 = 16;

/// Marks a missing cell among whole values. No value is so low.
const MISSING: i64 = i64::MIN;

pub(crate) struct Weights {
    pub rows: usize,
    pub cols: usize,
    /// The number of cells in a piece.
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

impl Weights {
    /// Fails on a value that `size` cells could not add up safely.
    pub fn new(grid: &Grid<'_>, size: usize, goal: Goal) -> Result<Self> {
        Self::within(grid, size, goal, f64::NEG_INFINITY..=f64::INFINITY)
    }

    /// Leaves out the decimals that, as the engine sees them, lie outside `range`.
    fn within(
        grid: &Grid<'_>,
        size: usize,
        goal: Goal,
        range: RangeInclusive<f64>,
    ) -> Result<Self> {
        let (scale, mut weights) = if grid.cells().has_decimals() {
            let mut decimals = read(grid, size, f64::NAN, |value| goal.signed(value).to_f64())?;
            for decimal in &mut decimals {
                if !range.contains(decimal) {
                    *decimal = f64::NAN;
                }
            }
            let scale = Scale::of(&decimals, size);
            let whole =
                |decimal: f64| if decimal.is_nan() { MISSING } else { scale.whole(decimal) };
            (scale, decimals.into_iter().map(whole).collect())
        } else {
            let whole = |value| goal.signed(value).as_integer().unwrap_or_default() as i64;
            (Scale::Integers, read(grid, size, MISSING, whole)?)
        };

        let present = || weights.iter().copied().filter(|&whole| whole != MISSING);
        let (least, most) = (present().min().unwrap_or(0), present().max().unwrap_or(0));
        let factor = common_factor(present().map(|whole| whole - least));
        let heaviest_piece = ((most - least) / factor).max(1) * size as i64;
        let shift = PIECE_BITS.saturating_sub(heaviest_piece.ilog2() + 1).min(FRACTION_BITS);
        for weight in &mut weights {
            *weight = match *weight {
                MISSING => ABSENT,
                whole if factor == 1 => (whole - least) << shift,
                whole => ((whole - least) / factor) << shift,
            };
        }
        // Rounding moves a piece by up to half a step for each cell, so closer pieces count as tied.
        let tied_steps = if scale.rounding() > 0.0 { size as i64 } else { 1 };
        let unit = (tied_steps / factor).max(1) << shift;
        let (rows, cols) = (grid.rows(), grid.cols());
        Ok(Self { rows, cols, size, weights, unit, goal, scale, least, factor, shift })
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
        self.goal.signed(self.scale.value(whole))
    }

    /// A limit on the user's sum for pieces of at most this weight.
    pub fn bound(&self, weight: i64) -> Value {
        let sum = self.sum(weight);
        if self.scale.rounding() == 0.0 {
            return sum;
        }
        let error = self.size as f64 * self.scale.rounding() + f64::EPSILON * sum.to_f64().abs();
        sum + self.goal.signed(error.into())
    }
}

/// Every cell's value in the engine's type, row after row.
fn read<T: Clone>(
    grid: &Grid<'_>,
    size: usize,
    missing: T,
    convert: impl Fn(Value) -> T,
) -> Result<Vec<T>> {
    let mut items = memory::with_room(grid.rows() * grid.cols())?;
    for row in 0..grid.rows() {
        for col in 0..grid.cols() {
            match grid.get(row, col) {
                Some(value) => {
                    check_value(value, size, (row, col))?;
                    items.push(convert(value));
                }
                None => items.push(missing.clone()),
            }
        }
    }
    Ok(items)
}

/// The greatest common divisor, or 1 if all numbers are 0.
fn common_factor(numbers: impl Iterator<Item = i64>) -> i64 {
    let mut factor = 0;
    for mut number in numbers {
        while number != 0 && number != factor {
            (factor, number) = (number, factor % number);
        }
        if factor == 1 {
            break;
        }
    }
    factor.max(1)
}
