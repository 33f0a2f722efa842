//! Runs an engine on whole numbers, and keeps its proof true where decimals were rounded.
//!
//! One far outlier makes all steps coarse. A first answer shows which values can be in no good
//! one, and the engine runs again without them. If that does not help, no proof is claimed.

use std::collections::HashSet;

use super::scale::Scale;
use crate::engine::{Doubt, Found, Goal, Job, Values};
use crate::machine::sort_by;
use crate::message::Result;
use crate::number::{TOLERANCE_PER_CELL, Value, is_stored_exactly};
use crate::piece::{Placement, Run};

/// Limits on values are widened by this share, which is far more than their own rounding.
const MARGIN: f64 = 1e-9;

/// What an engine found on one scale.
pub(crate) struct Attempt {
    /// The best answers, as many as the goal keeps or all that there are. Each is one placement, or
    /// several that count together.
    pub answers: Vec<Vec<Placement>>,
    /// A limit on the whole numbers of any answer together.
    pub bound: i128,
    /// Why the engine has no proof, even for the whole numbers.
    pub doubt: Option<Doubt>,
}

/// Finds the best answers of at most `cells` cells with `engine`, first on `scale` and then on finer ones.
pub(crate) fn prove(
    values: &dyn Values,
    mut scale: Scale,
    cells: usize,
    job: Job<'_>,
    engine: &mut dyn FnMut(&Scale) -> Result<Attempt>,
) -> Result<Found> {
    let goal = job.goal;
    let mut answers: Vec<Answer> = Vec::new();
    let limit = loop {
        let attempt = engine(&scale)?;
        add_answers(&mut answers, attempt.answers, goal);
        let bound = scale.bound(attempt.bound, cells);
        if let Some(doubt) = attempt.doubt {
            break Some((bound, doubt));
        }
        // Rounding blurs two sums, and an engine may take sums as tied that lie as close again.
        let hidden = scale.value(2 * scale.blur(cells)).to_f64().abs();
        if answers.len() < goal.keep
            || answers.iter().all(|answer| answer.outweighs(hidden, values))
        {
            break None;
        }
        let sums = [answers[goal.keep - 1].sum, bound].map(|sum| goal.signed(sum).to_f64());
        let finer = scale.within(values, useful(&scale, cells, sums), job)?;
        if finer.value(2 * finer.blur(cells)).to_f64().abs() >= hidden {
            break Some((bound, Doubt::Rounding));
        }
        scale = finer;
    };
    let bound = limit.map(|(bound, _)| goal.at_least(bound, answers.first().map(|best| best.sum)));
    let placements = answers.into_iter().flat_map(|answer| answer.placements).collect();
    Ok(Found { placements, bound, doubt: limit.map(|(_, doubt)| doubt).unwrap_or_default() })
}

struct Answer {
    sum: Value,
    placements: Vec<Placement>,
}

impl Answer {
    fn runs(&self) -> Vec<Run> {
        self.placements.iter().flat_map(Placement::runs).collect()
    }

    /// Whether what rounding has `hidden` is negligible beside this answer.
    fn outweighs(&self, hidden: f64, values: &dyn Values) -> bool {
        let size = self.runs().into_iter().map(Run::len).sum::<usize>() as f64;
        let is_negligible = |beside: f64| hidden <= TOLERANCE_PER_CELL * size * beside;
        if is_negligible(self.sum.to_f64().abs()) {
            return true;
        }
        // Fractions that cancel leave a small sum, which is known no better than a typical one of them.
        let fraction = |cell| match values.value(cell).map(Value::to_f64) {
            Some(value) if !is_stored_exactly(value) => value.abs(),
            _ => 0.0,
        };
        let mut fractions: Vec<f64> =
            self.runs().into_iter().flat_map(Run::cells).map(fraction).collect();
        let middle = (fractions.len() - 1) / 2;
        is_negligible(size * *fractions.select_nth_unstable_by(middle, f64::total_cmp).1)
    }
}

/// Keeps the best of old and new by their true sums. A run that was stopped may have found less
/// than the one before it.
fn add_answers(answers: &mut Vec<Answer>, new: Vec<Vec<Placement>>, goal: Goal) {
    let earlier: HashSet<Vec<Run>> = answers.iter().map(Answer::runs).collect();
    let answer =
        |placements: Vec<Placement>| Answer { sum: Placement::total(&placements), placements };
    answers.splice(..0, new.into_iter().map(answer).filter(|new| !earlier.contains(&new.runs())));
    sort_by(answers, |a, b| goal.signed(b.sum).rank(goal.signed(a.sum)));
    answers.truncate(goal.keep);
}

/// The values that an answer can hold if its sum lies from `low` to `high`. Its other cells are
/// fewer than `cells`, and each lies within what the scale keeps.
fn useful(scale: &Scale, cells: usize, [low, high]: [f64; 2]) -> (f64, f64) {
    let (least, most) = scale.kept;
    let others = (cells - 1) as f64;
    let (most_lost, most_gained) = (others * (-least).max(0.0), others * most.max(0.0));
    let floor = low - most_gained - MARGIN * (low.abs() + most_gained);
    let ceiling = high + most_lost + MARGIN * (high.abs() + most_lost);
    (floor.max(least), ceiling.min(most))
}
