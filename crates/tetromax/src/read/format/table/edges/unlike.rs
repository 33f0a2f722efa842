//! The one test of whether a row or column is unlike the rest.
//!
//! Each way to be unlike has a rough chance of coming about in a grid of unrelated values, and the
//! test fires where one of them is tiny. Smooth data is not unrelated, so a line that merely
//! continues those beside it is never unlike them. NaN is a missing cell throughout.

use super::order::chance_of_order;
use super::values::{NOISE, Part, extremes, mean, median, present, unit_of};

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

/// A value is far below others, whatever their spread, if it is this many times smaller.
const FAR_RATIO: f64 = 8.0;

/// One place in this many may go against a pattern, as a corner or a column of shares does.
const PLACES_PER_MISS: usize = 4;

/// The parts of a total were rounded on their own, so it may be off by up to this share.
const MOST_ROUNDING: f64 = 0.01;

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
    let order = chance_of_order(&values, rest, &all, far.iter().flatten().product());
    first_tiny(&[
        (Reason::Sum, chance_of_total(&places, Reason::Sum)),
        (Reason::InnerSum, chance_of_total(&places, Reason::InnerSum)),
        mean,
        (Reason::Constant, chance_of_constant(&values, &all)),
        (Reason::Far, if places.len() > 1 { chance_of_most(&far) } else { 1.0 }),
        (Reason::Ordered, order.unwrap_or(1.0)),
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
        let slack = slack + NOISE * expected.abs();
        let (low, high) = extremes(parts);
        let span = high.max(expected) - low.min(expected) + unit;
        // A total outside its parts is where few values of a grid lie.
        let rarity = if (low..=high).contains(&expected) { 1.0 } else { count };
        let chance = (unit.max(2.0 * slack) / span / rarity).min(1.0);
        ((place.value - expected).abs() <= slack).then_some(chance)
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
