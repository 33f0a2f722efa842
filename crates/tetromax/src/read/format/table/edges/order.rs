//! Whether a line runs in order, as an axis or an index does, and the chance of that.

use super::values::{KEPT, NOISE, distinct, extremes, present, unit_of};

/// Fewer values than this are in order by chance too often, however far they lie.
const LEAST_ORDERED: usize = 4;

/// Values have a trend if their steps add up to at most this many times their range.
const TREND_PATH: f64 = 1.5;

/// The chance of the line's order, unless it has none or most of the rest have one too. `far` is
/// the chance of those of its values that lie far outside the rest, or 1.
pub(super) fn chance_of_order(
    values: &[f64],
    rest: &[Vec<f64>],
    all: &[f64],
    far: f64,
) -> Option<f64> {
    let is_ordered = |line: &&Vec<f64>| order_of(&present(line.iter().copied())).is_some();
    if values.len() < LEAST_ORDERED || 2 * rest.iter().filter(is_ordered).count() >= rest.len() {
        return None;
    }
    // The first value may be a corner, which belongs to neither axis.
    let (values, mut chance) = match order_of(values) {
        Some(chance) => (values, chance),
        None => (&values[1..], order_of(&values[1..])? * values.len() as f64),
    };
    let levels = distinct(&values[..values.len().min(KEPT)]);
    let is_regular = levels.len() > 2 && (has_equal_steps(&levels) || has_equal_ratios(&levels));
    let is_strict = distinct(values).len() == values.len();
    let is_on_slope = far == 1.0 && has_trend(&present(rest[0].iter().copied()));
    if is_regular && is_strict {
        // Each value between the ends had all the others to choose from.
        let (low, high) = extremes(&[all, values].concat());
        let choices = (high - low) / unit_of(values.iter().copied()) + 1.0;
        for inner in 1..values.len() - 1 {
            chance *= (inner as f64 / choices).min(1.0);
        }
    } else if !is_regular && (!is_strict || is_on_slope) {
        // Labels that recur are regular, and on a slope the next line runs the same way.
        return None;
    }
    Some(chance * far)
}

/// Whether the values go from one end to the other with little to and fro.
fn has_trend(values: &[f64]) -> bool {
    let (low, high) = extremes(values);
    let path: f64 = values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
    path <= TREND_PATH * (high - low)
}

/// If the values never fall, never rise, or repeat such a run as the second level of an index does,
/// the chance that a shuffle of them would.
fn order_of(values: &[f64]) -> Option<f64> {
    let run_len = |in_order: fn(f64, f64) -> bool| {
        values.chunk_by(|&a, &b| in_order(a, b)).next().map_or(0, <[f64]>::len)
    };
    let period = run_len(|a, b| a <= b).max(run_len(|a, b| a >= b));
    // Lines may be lacking in the middle, so a cycle is followed only up to there.
    let unbroken = &values[..values.len().min(KEPT)];
    let repeats = 2 * period <= unbroken.len()
        && unbroken.iter().zip(&unbroken[period..]).all(|(a, b)| a == b);
    if period < values.len() && !repeats {
        return None;
    }
    // Of all shuffles, only those that swap equal values keep the order, or else reverse it.
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let ties: f64 = sorted.chunk_by(|a, b| a == b).map(|same| factorial(same.len())).product();
    Some((2.0 * ties / factorial(values.len())).min(1.0))
}

/// Whether each value lies as far from the one before as from the one after, and not on them.
pub(in crate::read) fn has_equal_steps(values: &[f64]) -> bool {
    values.windows(3).all(|three| {
        (three[0] - 2.0 * three[1] + three[2]).abs() < NOISE * (three[1] - three[0]).abs()
    })
}

/// As 1, 10, 100 and 1000 have.
fn has_equal_ratios(values: &[f64]) -> bool {
    values.windows(3).all(|three| {
        let step = three[1] * (three[1] - three[0]);
        (three[0] * three[2] - three[1] * three[1]).abs() < NOISE * step.abs()
    })
}

fn factorial(count: usize) -> f64 {
    (1..=count).map(|factor| factor as f64).product()
}
