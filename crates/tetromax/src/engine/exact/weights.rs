//! The grid as weights from 0, for engines whose pieces all have the same size.
//!
//! Subtracting the least number and dividing by a common factor then keeps the order of the pieces.
//! A better piece is better by at least one `unit`, which prunes all ties.

use super::proof::Attempt;
use super::scale::{MISSING, Scale};
use crate::engine::{Clock, Doubt};
use crate::grid::{Cell, Grid};
use crate::machine::memory;
use crate::message::Result;
use crate::number::{TOLERANCE_PER_CELL, Value};
use crate::piece::{Placement, Run};

/// The weight of a cell that no piece may cover.
pub(crate) const ABSENT: i64 = -1;

/// No piece weighs more than two to this power, which leaves room to add a few such weights.
const PIECE_BITS: u32 = 61;

/// Bits below the unit, for prices that lie between two weights.
const FRACTION_BITS: u32 = 16;

/// Floats need no wider ties for larger pieces than for one of so many cells.
const TIED_CELLS: usize = 2000;

/// What an engine found, in weights.
pub(crate) struct Heaviest {
    /// The goal's `keep` heaviest pieces, or all that there are, each as indices into the weights.
    pub pieces: Vec<Vec<u32>>,
    /// A limit on the weight of any piece, and why it is no proof.
    pub bound: Option<(i64, Doubt)>,
}

pub(crate) struct Weights {
    /// Fewer than the grid has, if there was no time for all.
    pub rows: usize,
    pub cols: usize,
    /// The number of cells in a piece.
    pub size: usize,
    /// Row after row.
    pub weights: Vec<i64>,
    /// The least difference in weight that counts.
    pub unit: i64,
    has_all_rows: bool,
    scale: Scale,
    /// A weight is `(whole - least) / factor << shift`.
    factor: i64,
    shift: u32,
}

impl Weights {
    pub fn new(grid: &Grid<'_>, &scale: &Scale, clock: &mut Clock<'_>) -> Result<Self> {
        let Scale { size, least, most, .. } = scale;
        let mut weights = scale.rows(grid, clock)?;
        let present = weights.iter().filter(|&&whole| whole != MISSING);
        let factor = common_factor(present.map(|whole| whole - least).chain([most - least]));
        let heaviest_piece = ((most - least) / factor).max(1) * size as i64;
        let shift = PIECE_BITS.saturating_sub(heaviest_piece.ilog2() + 1).min(FRACTION_BITS);
        for weight in &mut weights {
            *weight = match *weight {
                MISSING => ABSENT,
                whole if factor == 1 => (whole - least) << shift,
                whole => ((whole - least) / factor) << shift,
            };
        }
        let unit = (scale.blur(size) as i64 / factor).max(1) << shift;
        let (rows, cols) = (weights.len() / grid.cols(), grid.cols());
        let has_all_rows = rows == grid.rows();
        Ok(Self { rows, cols, size, weights, unit, has_all_rows, scale, factor, shift })
    }

    /// Whether these are the weights that `scale` gives.
    pub fn are_on(&self, scale: &Scale) -> bool {
        self.has_all_rows && self.scale == *scale
    }

    /// The same cells, all of weight 0.
    pub fn flattened(&self) -> Result<Self> {
        let mut weights = memory::with_room(self.weights.len())?;
        weights.extend(self.weights.iter().map(|&weight| weight.min(0)));
        Ok(Self { weights, ..*self })
    }

    /// Makes some cells absent, as far as they are on the grid.
    pub fn lose(&mut self, run: Run) {
        if let Some(row) = self.weights.chunks_mut(self.cols).nth(run.row) {
            row[run.start..run.end.min(self.cols)].fill(ABSENT);
        }
    }

    pub fn position(&self, cell: u32) -> Cell {
        (cell as usize / self.cols, cell as usize % self.cols)
    }

    /// Rounds a bound down to a weight that a piece can have.
    pub fn attainable(&self, bound: i64) -> i64 {
        bound >> self.shift << self.shift
    }

    /// The least weight that counts as more than `weight`, for an engine whose bounds are floats. On
    /// decimals those could not tell the equal pieces of a plateau from slightly better ones, so half
    /// of the tolerance counts as a tie.
    pub fn next_above(&self, weight: i64) -> i64 {
        if !self.scale.has_decimals() {
            return weight + self.unit;
        }
        let share = TOLERANCE_PER_CELL / 2.0 * self.size.min(TIED_CELLS) as f64;
        let tied = (share * self.whole(weight).abs() as f64) as i64;
        weight + self.unit.max((tied / self.factor) << self.shift)
    }

    fn whole(&self, weight: i64) -> i128 {
        i128::from(weight >> self.shift) * i128::from(self.factor)
            + self.size as i128 * i128::from(self.scale.least)
    }

    /// A limit on the whole numbers of any piece of the grid, where none on these rows is above `weight`.
    fn whole_bound(&self, weight: i64) -> i128 {
        if self.has_all_rows {
            self.whole(weight)
        } else {
            self.size as i128 * i128::from(self.scale.most)
        }
    }

    /// The user's sum that a piece of this weight surely reaches.
    pub fn sum(&self, weight: i64) -> Value {
        self.scale.reached(self.whole(weight), self.size)
    }

    /// A limit on the user's sum, where no piece weighs more than this.
    pub fn bound(&self, weight: i64) -> Value {
        self.scale.bound(self.whole_bound(weight), self.size)
    }

    pub fn attempt(&self, grid: &Grid<'_>, Heaviest { pieces, bound }: Heaviest) -> Attempt {
        let weight = |piece: &Vec<u32>| piece.iter().map(|&cell| self.weights[cell as usize]).sum();
        let tied = self.next_above(pieces.iter().map(weight).max().unwrap_or(0)) - 1;
        let answer = |piece: &Vec<u32>| {
            vec![Placement::on(grid, piece.iter().map(|&cell| self.position(cell)).collect())]
        };
        Attempt {
            answers: pieces.iter().map(answer).collect(),
            bound: self.whole_bound(bound.map_or(tied, |(bound, _)| bound)),
            doubt: if self.has_all_rows {
                bound.map(|(_, doubt)| doubt)
            } else {
                Some(Doubt::Stopped)
            },
        }
    }
}

/// The greatest common divisor, or 1 if all numbers are 0.
fn common_factor(numbers: impl Iterator<Item = i64>) -> i64 {
    let mut factor = 0;
    for mut number in numbers {
        while number != 0 && number != factor {
            (factor, number) = (number, factor % number);
        }
        if factor == 1 {
            break;
        }
    }
    factor.max(1)
}
