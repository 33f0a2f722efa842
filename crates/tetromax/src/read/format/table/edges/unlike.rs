//! The one test of whether a row or column is unlike the rest.
//!
//! Each way to be unlike has a rough chance of coming about in a grid of unrelated values, and the
//! test fires where one of them is tiny. Smooth data is not unrelated, so a line that merely
//! continues those beside it is never unlike them. NaN is a missing cell throughout.

use std::ops::AddAssign;

/// A line is at hand in full, or else this many values at each of its ends.
pub(super) const KEPT: usize = 24;

/// A grid has four edges, and fewer than 1 grid in 200 should draw a false alarm.
const TINY_CHANCE: f64 = 1.0 / 2000.0;

/// A line continues the rest if its neighbours predict it within this share of the rest's scatter.
/// For an unrelated line the share is 1 or more.
const SMOOTH_SHARE: f64 = 0.6;

/// A value is far outside this many others if it lies their whole spread beyond them. Fewer others
/// show less of their spread, and it must lie further in proportion.
const ENOUGH_FOR_SPREAD: f64 = 12.0;

/// Values that are mostly equal, as a sea is, show little of what may stand beside them. Their
/// spread counts as this many times their range.
const FLAT_SPREAD: f64 = 10.0;

/// Fewer values than this are in order by chance too often, however far they lie.
const LEAST_ORDERED: usize = 4;

/// Values have a trend if their steps add up to at most this many times their range.
const TREND_PATH: f64 = 1.5;

/// A value is far below others, whatever their spread, if it is this many times smaller.
const FAR_RATIO: f64 = 8.0;

/// One place in this many may go against a pattern, as a corner or a column of shares does.
const PLACES_PER_MISS: usize = 4;

/// The parts of a total were rounded on their own, so it may be off by up to this share.
const MOST_ROUNDING: f64 = 0.01;

/// Numbers that differ by less than this share are the same, but for binary noise.
const NOISE: f64 = 1e-6;

/// More decimals than these say nothing of how a number was rounded.
const MOST_DECIMALS: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Sum,
    /// The sum of the rest, but for the line at the opposite edge.
    InnerSum,
    /// That line at the opposite edge.
    Unsummed,
    Mean,
    Constant,
    Far,
    Ordered,
}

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

/// A value of the line, and the values of the rest at the same place along it.
struct Place {
    value: f64,
    /// From the nearest line on.
    others: Vec<f64>,
    low: f64,
    high: f64,
    /// What the lines that are not at hand add up to.
    between: Option<Part>,
}

/// `rest` starts with the line's neighbour. `between` adds up, for each place, the lines that it lacks.
pub(super) fn why_unlike(
    line: &[f64],
    rest: &[Vec<f64>],
    between: &[Option<Part>],
) -> Option<Reason> {
    let place = |at: usize| {
        let others = present(rest.iter().map(|line| line[at]));
        let (low, high) = extremes(&others);
        let is_comparable = !line[at].is_nan() && !others.is_empty();
        is_comparable.then(|| Place { value: line[at], others, low, high, between: between[at] })
    };
    let places: Vec<Place> = (0..line.len()).filter_map(place).collect();
    let all = present(rest.iter().flatten().copied());
    if places.is_empty() {
        return None;
    }
    let first_tiny = |chances: &[(Reason, f64)]| {
        chances.iter().find(|&&(_, chance)| chance < TINY_CHANCE).map(|&(reason, _)| reason)
    };
    // A mean lies among the rest, smooth or not.
    let mean = (Reason::Mean, chance_of_total(&places, Reason::Mean));
    if continues(&places, &all) {
        return first_tiny(&[mean]);
    }

    let values = present(line.iter().copied());
    let far = chances_of_far(&places, &all);
    let somewhat_far: f64 = far.iter().flatten().product();
    first_tiny(&[
        (Reason::Sum, chance_of_total(&places, Reason::Sum)),
        (Reason::InnerSum, chance_of_total(&places, Reason::InnerSum)),
        mean,
        (Reason::Constant, chance_of_constant(&values, &all)),
        (Reason::Far, if places.len() > 1 { chance_of_most(&far) } else { 1.0 }),
        (
            Reason::Ordered,
            chance_of_order(&values, rest, &all).map_or(1.0, |chance| chance * somewhat_far),
        ),
    ])
}

/// Whether the line is near its neighbour, or near where the two beside it lead.
fn continues(places: &[Place], all: &[f64]) -> bool {
    let middle = median(all);
    let scatter = mean(all.iter().map(|value| (value - middle).abs()));
    let level = mean(places.iter().map(|place| (place.value - place.others[0]).abs()));
    let sloping = mean(places.iter().map(|place| match place.others[..] {
        [near, next, ..] => (place.value - (2.0 * near - next)).abs(),
        _ => (place.value - place.others[0]).abs(),
    }));
    level.min(sloping) <= SMOOTH_SHARE * scatter
}

/// The chance of a pattern from its chance at each place, where `None` goes against it.
fn chance_of_most(places: &[Option<f64>]) -> f64 {
    let misses = places.iter().filter(|chance| chance.is_none()).count();
    if misses * PLACES_PER_MISS > places.len() {
        return 1.0;
    }
    // The misses could have been at any of the places.
    places.iter().map(|chance| chance.unwrap_or(places.len() as f64)).product()
}

/// The chance that the line is the sum or the mean of the rest.
fn chance_of_total(places: &[Place], kind: Reason) -> f64 {
    let unit = unit_of(places.iter().map(|place| place.value));
    let chance = |place: &Place, between: Part| {
        let parts = &place.others[..place.others.len() - usize::from(kind == Reason::InnerSum)];
        let mut total: Part = parts.iter().copied().collect();
        total += between;
        // Zeros agree with any grid that is mostly zeros.
        if total.count < 2 || place.value == 0.0 && total.sum.abs() < total.count as f64 * unit {
            return Some(1.0);
        }
        let count = total.count as f64;
        let (expected, slack) = match kind {
            Reason::Mean => (total.sum / count, unit / 2.0),
            _ => (total.sum, (unit * count / 2.0).min(MOST_ROUNDING * total.sum.abs())),
        };
        let error = (place.value - expected).abs();
        let (low, high) = extremes(parts);
        let span = high.max(expected) - low.min(expected) + unit;
        // A total outside its parts is where few values of a grid lie.
        let rarity = if (low..=high).contains(&expected) { 1.0 } else { count };
        (error <= slack + NOISE * expected.abs())
            .then(|| ((unit + 2.0 * error) / span / rarity).min(1.0))
    };
    let chances: Vec<Option<f64>> =
        places.iter().filter_map(|place| Some(chance(place, place.between?))).collect();
    chance_of_most(&chances)
}

fn chance_of_constant(values: &[f64], all: &[f64]) -> f64 {
    if values.len() < 3 || values.iter().any(|&value| value != values[0]) {
        return 1.0;
    }
    let same = all.iter().filter(|&&value| value == values[0]).count();
    ((same + 1) as f64 / (all.len() + 1) as f64).powi(values.len() as i32 - 1)
}

/// For each place where the line lies far outside the rest, the chance of that.
fn chances_of_far(places: &[Place], all: &[f64]) -> Vec<Option<f64>> {
    let spreads: Vec<f64> = places.iter().map(|place| place.high - place.low).collect();
    let mut usual_spread = median(&spreads);
    if usual_spread == 0.0 {
        let (low, high) = extremes(all);
        usual_spread = FLAT_SPREAD * (high - low).max(1.0);
    }
    let chance = |&Place { value, low, high, ref others, .. }: &Place| {
        let (count, spread) = (others.len() as f64, usual_spread.max(high - low));
        let gap = (low - value).max(value - high);
        if gap > spread * (ENOUGH_FOR_SPREAD / count).max(1.0) {
            Some(spread / (spread + gap) / (count + 1.0))
        } else if value > 0.0 && value * FAR_RATIO < low {
            Some(1.0 / FAR_RATIO / (count + 1.0))
        } else {
            None
        }
    };
    places.iter().map(chance).collect()
}

/// The chance of the line's order, unless it has none or most of the rest have one too.
fn chance_of_order(values: &[f64], rest: &[Vec<f64>], all: &[f64]) -> Option<f64> {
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
    if is_regular && is_strict {
        // Each value between the ends had all the others to choose from.
        let (low, high) = extremes(&[all, values].concat());
        let choices = (high - low) / unit_of(values.iter().copied()) + 1.0;
        for inner in 1..values.len() - 1 {
            chance *= (inner as f64 / choices).min(1.0);
        }
    } else if !is_regular && (!is_strict || has_trend(&present(rest[0].iter().copied()))) {
        // Labels that recur are regular, and on a slope the next line runs the same way.
        return None;
    }
    Some(chance)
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
        three[0] != three[1]
            && (three[0] * three[2] - three[1] * three[1]).abs() < NOISE * three[1] * three[1]
    })
}

/// The last decimal place that any of the values uses.
fn unit_of(values: impl Iterator<Item = f64>) -> f64 {
    let decimals = |value: f64| {
        let is_whole = |scaled: f64| (scaled - scaled.round()).abs() < NOISE;
        (0..MOST_DECIMALS).find(|&decimals| is_whole(value * 10_f64.powi(decimals)))
    };
    0.1_f64.powi(values.map(|value| decimals(value).unwrap_or(MOST_DECIMALS)).max().unwrap_or(0))
}

fn present(values: impl Iterator<Item = f64>) -> Vec<f64> {
    values.filter(|value| !value.is_nan()).collect()
}

/// In rising order.
fn distinct(values: &[f64]) -> Vec<f64> {
    let mut distinct = values.to_vec();
    distinct.sort_by(f64::total_cmp);
    distinct.dedup();
    distinct
}

fn extremes(values: &[f64]) -> (f64, f64) {
    let low = values.iter().copied().fold(f64::INFINITY, f64::min);
    (low, values.iter().copied().fold(f64::NEG_INFINITY, f64::max))
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let Part { sum, count } = values.collect();
    sum / count as f64
}

fn median(values: &[f64]) -> f64 {
    *values.to_vec().select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
}

fn factorial(count: usize) -> f64 {
    (1..=count).map(|factor| factor as f64).product()
}
