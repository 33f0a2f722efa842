//! How a grid's values become whole numbers, and what that loses.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::engine::{Clock, Job, Values};
use crate::machine::memory;
use crate::message::Result;
use crate::number::{DECIMAL_LIMIT, TIE_WIDTH, Value, integer_limit};
use crate::piece::Run;

/// Marks a missing cell among whole numbers. No value is so low.
pub(crate) const MISSING: i64 = i64::MIN;

/// Decimals of up to so many places are scaled by a power of ten.
const SHORT_PLACES: i32 = 9;

/// A scaled decimal stays within this, so that a float tells it from its neighbours with digits to spare.
const SHORT_LIMIT: f64 = (1_u64 << 46) as f64;

/// The values that are made whole even after the order to stop, so that there is an answer at all:
/// some hundredths of a second.
const LAST_EFFORT: usize = 1 << 21;

/// Whole numbers are negated where the smallest sum is the best, so engines always maximise. Those of
/// a piece add up to at most 10^18 either way.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Scale {
    /// The most cells in a piece.
    pub size: usize,
    /// The least and the greatest whole number.
    pub least: i64,
    pub most: i64,
    minimize: bool,
    /// Whether steps may be as fine as the sum of all values allows. `size` times the largest whole
    /// number may then be beyond 64 bits.
    is_by_mass: bool,
    step: Step,
    /// Decimals outside these two count as missing.
    pub(super) kept: (f64, f64),
    /// How many cells were rounded, at most.
    rounded: usize,
}

/// What 1 stands for.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Integer,
    /// One over this power of ten.
    Short(f64),
    /// This power of two.
    Binary(f64),
}

/// The least and the greatest of some values, and the sum of their sizes.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub least: f64,
    pub most: f64,
    pub mass: f64,
}

impl Extent {
    pub const NONE: Self = Self { least: f64::INFINITY, most: f64::NEG_INFINITY, mass: 0.0 };

    /// NaN is neither less nor more.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self {
            least: if other.least < self.least { other.least } else { self.least },
            most: if other.most > self.most { other.most } else { self.most },
            mass: self.mass + if other.mass > 0.0 { other.mass } else { 0.0 },
        }
    }

    fn or_zero(self) -> Self {
        if self.least <= self.most { self } else { Self { least: 0.0, most: 0.0, mass: 0.0 } }
    }

    fn largest(self) -> f64 {
        self.most.max(-self.least)
    }
}

impl Scale {
    /// Fails on a value that `size` cells could not add up safely.
    pub fn of(values: &dyn Values, size: usize, job: Job<'_>) -> Result<Self> {
        Self::unit(size, false, job).fitted(values, job)
    }

    /// The same for an engine that only ever adds distinct cells. Large pieces get finer steps.
    pub fn by_mass(values: &dyn Values, size: usize, job: Job<'_>) -> Result<Self> {
        Self::unit(size, true, job).fitted(values, job)
    }

    /// The same from the values' `extent` alone, so that every decimal counts as rounded.
    pub fn at_a_glance(
        values: &dyn Values,
        size: usize,
        extent: Extent,
        job: Job<'_>,
    ) -> Result<Self> {
        let (scale, extent) = (Self::unit(size, true, job), extent.or_zero());
        if values.has_decimals() {
            let step = binary_step(extent.largest(), scale.limit(values, extent)?);
            return Ok(scale.stepped(extent, Step::Binary(step), usize::MAX));
        }
        if extent.largest() >= (integer_limit(size) as f64).min(SHORT_LIMIT) {
            return scale.fitted(values, job);
        }
        Ok(Self { least: extent.least as i64, most: extent.most as i64, ..scale })
    }

    fn unit(size: usize, is_by_mass: bool, job: Job<'_>) -> Self {
        let (minimize, kept) = (job.goal.minimize, (f64::NEG_INFINITY, f64::INFINITY));
        Self {
            size,
            least: 0,
            most: 0,
            minimize,
            is_by_mass,
            step: Step::Integer,
            kept,
            rounded: 0,
        }
    }

    fn fitted(self, values: &dyn Values, job: Job<'_>) -> Result<Self> {
        if values.has_decimals() {
            return self.within(values, self.kept, job);
        }
        let widen = |(least, most): (i64, i64), (low, high): (i64, i64)| {
            (least.min(if low == MISSING { i64::MAX } else { low }), most.max(high))
        };
        let (rows, cols) = values.size();
        let ranges = job.machine.map_rows(rows, cols, |row| {
            let wholes = self.row(values, row).into_iter();
            wholes.map(|whole| (whole, whole)).fold((i64::MAX, MISSING), widen)
        });
        let (least, most) = ranges.into_iter().fold((i64::MAX, MISSING), widen);
        if most.max(-least) > integer_limit(self.size) {
            values.check(self.size)?;
        }
        Ok(if least <= most { Self { least, most, ..self } } else { self })
    }

    /// The scale for only those decimals that lie within `kept`.
    pub(super) fn within(
        self,
        values: &dyn Values,
        kept: (f64, f64),
        job: Job<'_>,
    ) -> Result<Self> {
        let rows = Decimals { scale: Self { kept, ..self }, values, job };
        let extent = rows.extent().or_zero();
        let limit = self.limit(values, extent)?;
        Ok(match rows.short_power() {
            Some(power) if extent.largest() * power <= limit.min(SHORT_LIMIT) => {
                self.stepped(extent, Step::Short(power), 0)
            }
            _ => {
                let step = binary_step(extent.largest(), limit);
                self.stepped(extent, Step::Binary(step), rows.count_rounded(step))
            }
        })
    }

    /// The largest whole number that decimals of this extent may become.
    fn limit(&self, values: &dyn Values, extent: Extent) -> Result<f64> {
        if extent.largest() > DECIMAL_LIMIT {
            values.check(self.size)?;
        }
        let all_in_largest = (extent.mass / extent.largest()) as usize + 1;
        let times_largest = if self.is_by_mass { all_in_largest } else { self.size };
        Ok(integer_limit(self.size.min(times_largest)) as f64)
    }

    fn stepped(self, Extent { least, most, .. }: Extent, step: Step, rounded: usize) -> Self {
        Self {
            least: step.whole(least),
            most: step.whole(most),
            step,
            kept: (least, most),
            rounded,
            ..self
        }
    }

    fn decimals(&self, values: &dyn Values, run: Run) -> Vec<f64> {
        let mut decimals = values.floats(run);
        for decimal in &mut decimals {
            let signed = if self.minimize { -*decimal } else { *decimal };
            *decimal =
                if signed >= self.kept.0 && signed <= self.kept.1 { signed } else { f64::NAN };
        }
        decimals
    }

    /// The whole numbers of one row.
    pub fn row(&self, values: &dyn Values, row: usize) -> Vec<i64> {
        self.wholes(values, Run { row, start: 0, end: values.size().1 })
    }

    pub fn wholes(&self, values: &dyn Values, run: Run) -> Vec<i64> {
        if self.step != Step::Integer {
            let whole =
                |decimal: f64| if decimal.is_nan() { MISSING } else { self.step.whole(decimal) };
            return self.decimals(values, run).into_iter().map(whole).collect();
        }
        let mut wholes = values.integers(run);
        if self.minimize {
            // This leaves `MISSING` as it is.
            wholes.iter_mut().for_each(|whole| *whole = whole.wrapping_neg());
        }
        wholes
    }

    /// The whole numbers, row after row. If it is stopped, it gives only the first rows.
    pub fn rows(&self, values: &dyn Values, clock: &mut Clock<'_>) -> Result<Vec<i64>> {
        let (rows, cols) = values.size();
        let mut wholes = memory::with_room(rows * cols)?;
        let mut present = 0;
        for row in 0..rows {
            let row = self.row(values, row);
            if present < LAST_EFFORT + self.size {
                present += row.iter().filter(|&&whole| whole != MISSING).count();
            } else if clock.tick(row.len()).is_err() {
                break;
            }
            wholes.extend(row);
        }
        Ok(wholes)
    }

    pub fn has_decimals(&self) -> bool {
        self.step != Step::Integer
    }

    /// The user's sum for a sum of whole numbers.
    pub fn value(&self, whole: i128) -> Value {
        let value = match self.step {
            Step::Integer => Value::Integer(whole),
            Step::Short(power) => Value::Decimal(whole as f64 / power),
            Step::Binary(step) => Value::Decimal(whole as f64 * step),
        };
        if self.minimize { -value } else { value }
    }

    /// The least sum of whole numbers that stands for at least `amount`, as it was typed.
    pub fn at_least(&self, amount: Value) -> i128 {
        let decimal = amount.to_f64();
        match self.step {
            Step::Integer => amount.as_integer().unwrap_or(decimal.ceil() as i128),
            Step::Short(power) => {
                let nearest = (decimal * power).round();
                (nearest as i128).saturating_add((nearest / power < decimal).into())
            }
            Step::Binary(step) => (decimal / step * (1.0 - TIE_WIDTH)).ceil().max(1.0) as i128,
        }
    }

    /// A limit on the whole numbers of a piece, whose values above 0 add up to at most `gains`, and those
    /// below to at least `losses` in size.
    pub fn most_for(&self, gains: f64, losses: f64) -> i128 {
        let blur = self.blur(self.size);
        // No value turns its sign by rounding, so no gain stays none.
        let gained =
            if gains > 0.0 { (self.step.counted(gains) as i128).saturating_add(blur) } else { 0 };
        let lost = (self.step.counted(losses).ceil() as i128 - blur).max(0);
        let plain = self.size as i128 * i128::from(self.most.max(0));
        (gained.min(plain) - lost).max(self.size as i128 * i128::from(self.least.min(0)))
    }

    /// A user's sum that so many `cells` surely reach, if their whole numbers add up to `whole`.
    pub fn reached(&self, whole: i128, cells: usize) -> Value {
        self.value(whole - self.margin(whole, cells))
    }

    /// A limit on the user's sum for so many `cells`, whose whole numbers add up to at most `whole`.
    pub fn bound(&self, whole: i128, cells: usize) -> Value {
        self.value(whole + self.margin(whole, cells))
    }

    fn margin(&self, whole: i128, cells: usize) -> i128 {
        match self.blur(cells) {
            0 => 0,
            // The last term is for the float that the sum becomes.
            blur => blur + (whole.abs() >> (f64::MANTISSA_DIGITS - 1)),
        }
    }

    /// By how much rounding may have changed the difference between two sums of so many `cells`:
    /// by half a step for each rounded cell of each.
    pub fn blur(&self, cells: usize) -> i128 {
        cells.min(self.rounded) as i128
    }
}

impl Step {
    /// How many steps make a decimal.
    #[inline]
    fn counted(self, decimal: f64) -> f64 {
        match self {
            Self::Integer => decimal,
            Self::Short(power) => decimal * power,
            Self::Binary(step) => decimal / step,
        }
    }

    #[inline(always)]
    fn whole(self, decimal: f64) -> i64 {
        nearest(self.counted(decimal))
    }
}

/// The decimals that a scale keeps. The others are NaN.
struct Decimals<'a> {
    scale: Scale,
    values: &'a dyn Values,
    job: Job<'a>,
}

impl Decimals<'_> {
    fn row(&self, row: usize) -> Vec<f64> {
        self.scale.decimals(self.values, Run { row, start: 0, end: self.values.size().1 })
    }

    /// What `look` makes of each row. `None` once it gives that, or the job is stopped.
    fn all<T: Send>(&self, look: impl Fn(&[f64]) -> Option<T> + Sync) -> Option<Vec<T>> {
        let ((rows, cols), has_failed) = (self.values.size(), AtomicBool::new(false));
        let rows = self.job.machine.map_rows(rows, cols, |row| {
            let goes_on =
                !has_failed.load(Relaxed) && (row == 0 || !self.job.control.should_stop());
            let result = goes_on.then(|| look(&self.row(row))).flatten();
            if result.is_none() {
                has_failed.store(true, Relaxed);
            }
            result
        });
        rows.into_iter().collect()
    }

    fn extent(&self) -> Extent {
        let (rows, cols) = self.values.size();
        let of_one = |decimal: f64| Extent { least: decimal, most: decimal, mass: decimal.abs() };
        let rows = self.job.machine.map_rows(rows, cols, |row| {
            self.row(row).into_iter().map(of_one).fold(Extent::NONE, Extent::with)
        });
        rows.into_iter().fold(Extent::NONE, Extent::with)
    }

    /// The least power of ten that makes all whole, if it is small and there is time to find it.
    fn short_power(&self) -> Option<f64> {
        let powers = self.all(|row| {
            let mut power = 1.0;
            for &decimal in row.iter().filter(|decimal| !decimal.is_nan()) {
                while nearest(decimal * power) as f64 / power != decimal {
                    power *= 10.0;
                    if power > 10_f64.powi(SHORT_PLACES) {
                        return None;
                    }
                }
            }
            Some(power)
        });
        powers?.into_iter().reduce(f64::max)
    }

    /// How many are no multiples of `step`. If there is no time to count, it may be any number.
    fn count_rounded(&self, step: f64) -> usize {
        let is_rounded =
            |decimal: f64| !decimal.is_nan() && (decimal / step) as i64 as f64 * step != decimal;
        let counts =
            self.all(|row| Some(row.iter().filter(|&&decimal| is_rounded(decimal)).count()));
        counts.map_or(usize::MAX, |counts| counts.into_iter().sum())
    }
}

/// The least power of two that `largest` is less than `limit` times.
fn binary_step(largest: f64, limit: f64) -> f64 {
    let mut step = f64::from_bits(1);
    while largest / step >= limit {
        step *= 2.0;
    }
    step
}

/// The nearest integer, for a decimal that fits one. Casts and `f64::round` make no vector code on
/// baseline x86-64, so each half of its bits is rounded by adding a float whose last digit is 1.
#[inline(always)]
fn nearest(decimal: f64) -> i64 {
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    const HALF: f64 = (1_u64 << 32) as f64;
    let integer = |rounded: f64| (rounded.to_bits() as i64).wrapping_sub(ROUNDER.to_bits() as i64);
    let high = decimal / HALF + ROUNDER;
    let low = decimal - (high - ROUNDER) * HALF + ROUNDER;
    (integer(high) << 32).wrapping_add(integer(low))
}
