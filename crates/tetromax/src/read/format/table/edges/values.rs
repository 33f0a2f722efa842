//! Plain statistics of the values of a line, where NaN is a missing cell.

use std::ops::AddAssign;

/// A line is at hand in full, or else this many values at each of its ends.
pub(super) const KEPT: usize = 24;

/// Numbers that differ by less than this share are the same, but for binary noise.
pub(super) const NOISE: f64 = 1e-6;

/// More decimals than these say nothing of how a number was rounded.
const MOST_DECIMALS: i32 = 6;

/// What some cells add up to, and how many they are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Part {
    pub sum: f64,
    pub count: usize,
}

impl AddAssign for Part {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.count += other.count;
    }
}

impl FromIterator<f64> for Part {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut part = Self::default();
        for value in values.into_iter().filter(|value| !value.is_nan()) {
            part += Self { sum: value, count: 1 };
        }
        part
    }
}

/// The last decimal place that any of the values uses.
pub(super) fn unit_of(values: impl Iterator<Item = f64>) -> f64 {
    let decimals = |value: f64| {
        let is_whole = |scaled: f64| (scaled - scaled.round()).abs() < NOISE;
        (0..MOST_DECIMALS).find(|&decimals| is_whole(value * 10_f64.powi(decimals)))
    };
    0.1_f64.powi(values.map(|value| decimals(value).unwrap_or(MOST_DECIMALS)).max().unwrap_or(0))
}

pub(super) fn present(values: impl Iterator<Item = f64>) -> Vec<f64> {
    values.filter(|value| !value.is_nan()).collect()
}

/// In rising order.
pub(super) fn distinct(values: &[f64]) -> Vec<f64> {
    let mut distinct = values.to_vec();
    distinct.sort_by(f64::total_cmp);
    distinct.dedup();
    distinct
}

pub(super) fn extremes(values: &[f64]) -> (f64, f64) {
    let low = values.iter().copied().fold(f64::INFINITY, f64::min);
    (low, values.iter().copied().fold(f64::NEG_INFINITY, f64::max))
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let Part { sum, count } = values.collect();
    sum / count as f64
}

pub(super) fn median(values: &[f64]) -> f64 {
    *values.to_vec().select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
}
