//! The first bound. A region of k cells lies in its family's outer box, so it weighs no more than the k
//! heaviest cells there.

use super::family::Family;
use super::problem::Problem;
use crate::engine::ABSENT;

/// So many cells give a quartile that is good enough to scale prices by.
const SAMPLE: usize = 32;

pub(super) struct Largest {
    pub bound: i64,
    /// The lightest of the heaviest cells.
    pub last: i64,
    /// How far the heaviest cells lie above most others. Quantiles keep outliers out of it.
    pub spread: f64,
}

/// `None` if the family has too few cells.
pub(super) fn largest(
    problem: &Problem<'_>,
    family: Family,
    cells: &mut Vec<i64>,
) -> Option<Largest> {
    let size = problem.shape.size;
    cells.clear();
    for row in family.rows.outer() {
        cells.extend_from_slice(&problem.row(row)[family.cols.outer()]);
    }
    let mut sample: Vec<i64> = cells
        .iter()
        .copied()
        .step_by((cells.len() / SAMPLE) | 1)
        .filter(|&weight| weight != ABSENT)
        .collect();
    sample.sort_unstable();

    let (heavier, &mut last, _) = cells.select_nth_unstable_by(size - 1, |a, b| b.cmp(a));
    if last == ABSENT {
        return None;
    }
    let bound = last + heavier.iter().sum::<i64>();
    let median = if size == 1 { last } else { *heavier.select_nth_unstable((size - 1) / 2).1 };
    // On a plateau the quartile is as heavy as the heaviest cells.
    let typical = [sample.get(sample.len() / 4), sample.first()]
        .into_iter()
        .flatten()
        .find(|&&weight| weight < median);
    let spread = (median - typical.unwrap_or(&0)).max(problem.weights.unit);
    Some(Largest { bound, last, spread: spread as f64 })
}
