//! What all workers know: the problem, which never changes, and what the rounds before have found.

use super::tuning::Tuning;
use crate::engine::{Goal, Weights};

pub(super) struct Problem<'a> {
    pub grid: &'a Weights,
    /// The number of cells in a piece.
    pub size: usize,
    pub goal: Goal,
    pub tuning: &'a Tuning,
    /// The weight of the heaviest cell. No higher price is of use, and `size` times it cannot overflow.
    pub most_weight: i64,
}

impl<'a> Problem<'a> {
    pub fn new(grid: &'a Weights, goal: Goal, tuning: &'a Tuning) -> Self {
        let most_weight = grid.weights.iter().copied().max().unwrap_or(0);
        Self { grid, size: grid.size, goal, tuning, most_weight }
    }

    #[inline]
    pub fn weight(&self, cell: u32) -> i64 {
        self.grid.weights[cell as usize]
    }
}

/// It changes only between rounds.
#[derive(Default)]
pub(super) struct Known {
    /// The weight that a new piece must reach.
    pub needed: i64,
    /// The cells of the heaviest piece.
    pub best: Vec<u32>,
    /// For each cell, whether it is in no better piece. Empty until a listing has said so of any.
    pub settled: Vec<bool>,
}
