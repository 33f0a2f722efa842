//! The placements that may be part of a better choice, and how sums become scores.

use super::choice::{IMPOSSIBLE, Score, Spot};
use crate::engine::Job;
use crate::grid::Grid;
use crate::message::Result;
use crate::number::Value;
use crate::piece::{Placement, Shape};
use crate::scan::{Listed, list_above};

/// The unit is this many scores, which leaves fractions of it for prices.
pub(super) const UNIT: Score = 1 << 20;

/// On decimals, the unit is this share of the largest sum that was picked in turn. It lies well above
/// the rounding of a sum, so that two ways to cover the same cells tie.
const DECIMAL_UNIT: f64 = 1e-12;

/// Scores stop here, far below any that could be part of a good choice.
const LEAST_SCORE: Score = IMPOSSIBLE >> 12;

pub(super) struct Candidates<'a> {
    grid: &'a Grid<'a>,
    pub shapes: &'a [Shape],
    pub job: Job<'a>,
    /// For decimals, the sum that a unit stands for.
    decimal_unit: Option<f64>,
    /// Best first.
    listed: Vec<Spot>,
    /// No placement that is not listed scores more than this.
    unlisted: Score,
}

impl<'a> Candidates<'a> {
    pub fn new(
        grid: &'a Grid<'a>,
        shapes: &'a [Shape],
        job: Job<'a>,
        picks: &[Placement],
        greatest: Value,
    ) -> Self {
        // Where all picks sum to 0, the cells say how large a sum can be.
        let magnitude = |sums: &mut dyn Iterator<Item = Value>| {
            sums.map(|sum| sum.to_f64().abs()).reduce(f64::max).filter(|&most| most > 0.0)
        };
        let decimal_unit = grid.cells().has_decimals().then(|| {
            let largest = magnitude(&mut picks.iter().map(Placement::sum))
                .or_else(|| magnitude(&mut grid.values().map(|(_, value)| value)));
            (largest.unwrap_or(1.0) * DECIMAL_UNIT).max(f64::from_bits(1))
        });
        let mut candidates =
            Self { grid, shapes, job, decimal_unit, listed: Vec::new(), unlisted: 0 };
        candidates.unlisted = candidates.score(job.goal.signed(greatest));
        candidates
    }

    /// The best placements that score more than `floor`, at most `most` of them, and a limit on the
    /// scores of all others.
    pub fn above(&mut self, floor: Score, most: usize) -> Result<(&[Spot], Score)> {
        if floor < self.unlisted && self.listed.len() < most {
            let floor = if floor > LEAST_SCORE { floor } else { IMPOSSIBLE };
            let least_sum = (floor > IMPOSSIBLE).then(|| self.sum(floor));
            if let Some(listed) =
                list_above(self.grid, self.shapes, least_sum, self.job.keeping(most))?
            {
                let spot = |Listed { sum, orientation, corner }| Spot {
                    score: self.score(sum),
                    orientation,
                    corner,
                };
                self.listed = listed.into_iter().map(spot).collect();
                self.unlisted = self.listed.get(most - 1).map_or(floor, |last| last.score);
            }
        }
        let count = self.listed.partition_point(|spot| spot.score > floor);
        Ok((&self.listed[..count], self.unlisted.max(floor)))
    }

    /// The score of a sum as an engine sees it.
    pub fn score(&self, sum: Value) -> Score {
        match self.decimal_unit {
            Some(unit) => {
                ((sum.to_f64() / unit * UNIT as f64) as Score).clamp(LEAST_SCORE, -LEAST_SCORE)
            }
            None => sum.as_integer().unwrap_or_default() * UNIT,
        }
    }

    /// The sum, as an engine sees it, of a score that is rounded down to one that a sum can have.
    pub fn sum(&self, score: Score) -> Value {
        match self.decimal_unit {
            Some(unit) => Value::Decimal(score as f64 / UNIT as f64 * unit),
            None => Value::Integer(score.div_euclid(UNIT)),
        }
    }

    pub fn spot(&self, placement: &Placement) -> Spot {
        let shape = placement.shape();
        Spot {
            score: self.score(self.job.goal.signed(placement.sum())),
            orientation: self.shapes.partition_point(|given| *given < shape),
            corner: placement.corner(),
        }
    }

    pub fn placement(&self, spot: &Spot) -> Placement {
        Placement::at(self.grid, self.shapes[spot.orientation].clone(), spot.corner)
    }
}
