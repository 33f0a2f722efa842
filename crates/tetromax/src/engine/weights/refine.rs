//! Runs an engine on weights, and keeps its proof true where decimals were rounded.
//!
//! One far outlier makes all weights coarse. A first answer shows which values can be in no good
//! piece, and the engine runs again without them. If that does not help, no proof is claimed.

use std::collections::HashSet;

use super::Weights;
use super::scale::Scale;
use crate::engine::goal::{Found, Goal};
use crate::grid::Grid;
use crate::message::Result;
use crate::piece::Placement;

/// A proof stands if rounding hides no more than this share of the sum, for each cell of the piece.
const TOLERANCE_PER_CELL: f64 = 1e-14;

/// Limits on values are widened by this share, which is far more than their own rounding.
const MARGIN: f64 = 1e-9;

/// What an engine found, in weights.
pub(crate) struct Heaviest {
    /// The goal's `keep` heaviest pieces, or all that there are, each as indices into the weights.
    pub pieces: Vec<Vec<u32>>,
    /// A limit on the weight of any piece, if the engine stopped before it had its proof.
    pub bound: Option<i64>,
}

/// Finds the best pieces of `size` cells with `engine`, which may be run more than once.
pub(crate) fn solve_on_weights(
    grid: &Grid<'_>,
    size: usize,
    goal: Goal,
    mut engine: impl FnMut(&Weights) -> Result<Heaviest>,
) -> Result<Found> {
    let mut weights = Weights::new(grid, size, goal)?;
    let mut placements: Vec<Placement> = Vec::new();
    let bound = loop {
        let Heaviest { pieces, bound } = engine(&weights)?;
        add_pieces(&mut placements, &pieces, grid, &weights);
        if let Some(bound) = bound {
            break weights.bound(bound);
        }
        let listed_all = placements.len() < goal.keep;
        if listed_all || placements.iter().all(|placement| is_proven(placement, grid, &weights)) {
            return Ok(Found { placements, bound: None });
        }

        let weight_of =
            |piece: &Vec<u32>| piece.iter().map(|&cell| weights.weights[cell as usize]).sum();
        let heaviest: i64 = pieces.iter().map(weight_of).max().unwrap_or(0);
        let bound = weights.bound(heaviest + weights.unit - 1);
        let last = placements[goal.keep - 1].sum();
        match refined(grid, &weights, goal.signed(last).to_f64(), goal.signed(bound).to_f64())? {
            Some(finer) => weights = finer,
            None => break bound,
        }
    };
    // A sum is cleaned of binary noise, which may lift it past a bound that is not.
    let bound = match placements.first() {
        Some(best) if goal.signed(best.sum()) > goal.signed(bound) => best.sum(),
        _ => bound,
    };
    Ok(Found { placements, bound: Some(bound) })
}

/// Keeps the best of old and new by their true sums. A run that was stopped may have found less
/// than the one before it.
fn add_pieces(
    placements: &mut Vec<Placement>,
    pieces: &[Vec<u32>],
    grid: &Grid<'_>,
    weights: &Weights,
) {
    let goal = weights.goal;
    let earlier: HashSet<_> = placements.iter().map(Placement::cells).collect();
    let place = |piece: &Vec<u32>| {
        Placement::on(grid, piece.iter().map(|&cell| weights.position(cell)).collect())
    };
    let new: Vec<Placement> =
        pieces.iter().map(place).filter(|new| !earlier.contains(new.cells())).collect();
    placements.splice(..0, new);
    goal.sort(placements);
    placements.truncate(goal.keep);
}

/// Whether what rounding may hide is negligible beside this placement's sum.
fn is_proven(placement: &Placement, grid: &Grid<'_>, weights: &Weights) -> bool {
    if weights.scale.rounding() == 0.0 {
        return true;
    }
    let size = weights.size as f64;
    // Cells that cancel leave a small sum, which is known no better than a typical one of them.
    let values = placement.cells().iter().filter_map(|&(row, col)| grid.get(row, col));
    let mut magnitudes: Vec<f64> = values.map(|value| value.to_f64().abs()).collect();
    let (_, median, _) = magnitudes.select_nth_unstable_by((weights.size - 1) / 2, f64::total_cmp);
    let scale = placement.sum().to_f64().abs().max(size * *median);
    // Half a step for each cell of two pieces, and the unit within which they count as tied.
    let hidden = 2.0 * size * weights.scale.rounding();
    hidden <= TOLERANCE_PER_CELL * size * scale
}

/// Finer weights for the pieces whose sums lie from `low` to `high`, if there are any. The other
/// cells of a piece add no less than the least value each, and no more than the greatest.
fn refined(grid: &Grid<'_>, weights: &Weights, low: f64, high: f64) -> Result<Option<Weights>> {
    let Scale::Rounded { least, most, step } = weights.scale else { return Ok(None) };
    let others = (weights.size - 1) as f64;
    let floor = low - others * most - MARGIN * (low.abs() + others * most.abs());
    let ceiling = high - others * least + MARGIN * (high.abs() + others * least.abs());
    let range = floor.max(least)..=ceiling.min(most);
    let finer = Weights::within(grid, weights.size, weights.goal, range)?;
    Ok((finer.scale.rounding() < step).then_some(finer))
}
