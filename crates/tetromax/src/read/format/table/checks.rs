//! Why an outer row or column may be no data. `docs/tables.md` gives each check in a sentence.
//!
//! A line is the values of a row or a column, where NaN is a missing cell. `rest` is the lines
//! further in, from the nearest on.

/// What differs by less than this share of a step, or of the last decimal, is binary noise.
const NOISE: f64 = 1e-6;

/// Where the parts of a sum were rounded on their own, it may be off by up to this share.
const MOST_ROUNDING: f64 = 0.01;

/// Fewer values than these run in equal steps, repeat a key, or run in order by chance too often.
const LEAST_STEPS: usize = 4;
const LEAST_KEYS: usize = 6;
const LEAST_SORTED: usize = 7;

/// Neighbours on a slope differ by less than this share.
const SAME_HEIGHT: f64 = 0.25;

/// Another magnitude is this many times the largest of the others, or the least over this.
const TIMES_LARGER: f64 = 3.0;
const TIMES_SMALLER: f64 = 10.0;

/// Why a line may be no data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    CalledTotal,
    Lone,
    Sum,
    Mean,
    Counts,
    RepeatsKey,
    Magnitude,
}

impl Reason {
    pub fn words(self) -> &'static str {
        match self {
            Self::CalledTotal => "is called a total",
            Self::Lone => "holds one number, and is empty after it",
            Self::Sum => "is the sum of the others",
            Self::Mean => "is the mean of the others",
            Self::Counts => "runs in order, as labels do",
            Self::RepeatsKey => "repeats itself, as a key does",
            Self::Magnitude => "is of another magnitude than the others",
        }
    }
}

/// What the values of a line say against it.
pub(super) fn why_no_data(line: &[f64], rest: &[Vec<f64>]) -> Option<Reason> {
    let others = |at: usize| rest.iter().map(move |line| line[at]).filter(|value| !value.is_nan());
    // Each place along the line speaks for a pattern, or against it, or not at all.
    let holds = |least: usize, vote: &dyn Fn(f64, &[f64]) -> Option<bool>| {
        let places = (0..line.len()).map(|at| (line[at], others(at).collect::<Vec<f64>>()));
        let (mut ayes, mut noes) = (0, 0);
        for (value, others) in
            places.filter(|(value, others)| !value.is_nan() && !others.is_empty())
        {
            ayes += usize::from(vote(value, &others) == Some(true));
            noes += usize::from(vote(value, &others) == Some(false));
            if 4 * noes > line.len() {
                return false;
            }
        }
        ayes >= least && ayes >= 3 * noes
    };
    let unit = last_decimal_place(line);
    // A value that equals one of its parts agrees with any grid that is mostly zeros, or flat.
    let agrees = |value: f64, parts: &[f64], expected: f64, slack: f64| {
        let is_near = (value - expected).abs() <= slack + NOISE * unit;
        (!is_near || !parts.contains(&value)).then_some(is_near && parts.len() > 1)
    };
    let is_sum = |value: f64, parts: &[f64]| {
        let sum: f64 = parts.iter().sum();
        agrees(value, parts, sum, (unit * parts.len() as f64 / 2.0).min(MOST_ROUNDING * sum.abs()))
    };
    let is_mean = |value: f64, parts: &[f64]| {
        agrees(value, parts, parts.iter().sum::<f64>() / parts.len() as f64, unit / 2.0)
    };
    let is_far = |value: f64, others: &[f64]| {
        let sizes = || others.iter().map(|other| other.abs());
        let is_far = sizes().all(|size| value.abs() > TIMES_LARGER * size)
            || sizes().all(|size| value.abs() * TIMES_SMALLER < size);
        Some(is_far && value != 0.0 && sizes().any(|size| size > 0.0))
    };

    // The first value may be a corner, which belongs to neither axis.
    let is_key =
        |test: fn(&[f64], &[f64]) -> bool| test(line, &rest[0]) || test(&line[1..], &rest[0][1..]);
    // As the temperature beside a plate is.
    let is_lone = line.len() >= LEAST_STEPS
        && (0..line.len()).all(|at| line[at].is_nan() == (at > 0) && !rest[0][at].is_nan());
    // A sum leaves out the labels at the far side.
    if is_lone {
        Some(Reason::Lone)
    } else if holds(2, &is_sum)
        || holds(3, &|value, parts| is_sum(value, &parts[..parts.len() - 1]))
    {
        Some(Reason::Sum)
    } else if holds(3, &is_mean) {
        Some(Reason::Mean)
    } else if is_key(repeats_key) {
        Some(Reason::RepeatsKey)
    } else if is_key(counts) {
        Some(Reason::Counts)
    } else {
        holds(3, &is_far).then_some(Reason::Magnitude)
    }
}

/// On a slope or a hill, the `next` line rises and falls with this one, or lies at much the same height.
fn counts(line: &[f64], next: &[f64]) -> bool {
    let steps = |line: &[f64]| line.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<f64>>();
    let pairs = steps(line).into_iter().zip(steps(next)).filter(|(_, next)| !next.is_nan());
    let excess: f64 =
        pairs.map(|(own, next)| 2.0 * (own - next).abs() - own.abs() - next.abs()).sum();
    let is_regular = line.len() >= LEAST_STEPS && has_equal_steps(line) && !has_equal_steps(next);
    let is_level =
        line.iter().zip(next).all(|(own, next)| (own - next).abs() < SAME_HEIGHT * next.abs());
    is_sorted(line) && (is_regular || line.len() >= LEAST_SORTED && !is_level) && excess > 0.0
}

/// As `10 10 14 14` or `1 2 1 2` do. A sea of zeros is no key, nor is a line beside one as dull.
fn repeats_key(line: &[f64], next: &[f64]) -> bool {
    let distinct = |line: &[f64]| {
        (0..line.len()).filter(|&at| !line[at].is_nan() && !line[..at].contains(&line[at])).count()
    };
    let mut runs = line.to_vec();
    runs.dedup();
    let period = (1..runs.len()).find(|&at| runs[at] == runs[0]).unwrap_or(runs.len());
    line.len() >= LEAST_KEYS
        && runs.iter().zip(&runs[period..]).all(|(one, later)| one == later)
        && (period < 3 || is_sorted(&runs[..period]))
        && 2 * distinct(line) <= line.len()
        && 2 * distinct(line) < distinct(next)
        && 2 * line.iter().filter(|&&value| value.abs() > 0.0).count() > line.len()
}

/// Whether these are numbers that only rise, or three or more that only fall.
pub(super) fn is_sorted(values: &[f64]) -> bool {
    values.len() > 1 && values.is_sorted_by(|a, b| a < b)
        || values.len() > 2 && values.is_sorted_by(|a, b| a > b)
}

pub(super) fn has_equal_steps(values: &[f64]) -> bool {
    let is_between = |three: &[f64]| {
        (three[0] - 2.0 * three[1] + three[2]).abs() < NOISE * (three[1] - three[0]).abs()
    };
    is_sorted(values) && values.windows(3).all(is_between)
}

/// 1, 0.1 and so on, down to where it is lost in the noise.
fn last_decimal_place(values: &[f64]) -> f64 {
    let misses = |unit: f64, value: f64| (value / unit - (value / unit).round()).abs() > NOISE;
    let mut units = [1.0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5].into_iter();
    units.find(|&unit| !values.iter().any(|&value| misses(unit, value))).unwrap_or(NOISE)
}
