//! What every thread knows, and none changes.

use crate::engine::{Job, Weights};
use crate::message::{Error, Result};
use crate::number::Value;

/// Beyond this, the tables for one box outgrow [`TABLE_BYTES`](super::exact::TABLE_BYTES).
const MAX_SIZE: usize = 50_000;

/// Decimal sums that differ by less than this share count as tied. The path bound is computed in
/// floats, and could not tell the many equal regions of a plateau from slightly better ones.
const DECIMAL_TIE: f64 = 1e-11;

/// The compact regions of `size` cells whose height and width add up to at most `span`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compact {
    pub size: usize,
    pub span: usize,
}

impl Compact {
    pub fn new(size: usize, span: usize) -> Result<Self> {
        if size > MAX_SIZE {
            return Err(Error::limit(format!(
                "a compact region has the limit of {MAX_SIZE} cells, and this one has {size}"
            ))
            .hint("use a grid with larger cells"));
        }
        Ok(Self { size, span })
    }

    /// For each height, the narrowest box that holds a region, as far as they fit in `rows` and `cols`.
    pub fn boxes_within(self, rows: usize, cols: usize) -> impl Iterator<Item = (usize, usize)> {
        let boxes =
            (1..=rows.min(self.size)).map(move |height| (height, self.size.div_ceil(height)));
        boxes.filter(move |&(height, width)| width <= cols && height + width <= self.span)
    }
}

pub(super) struct Problem<'a> {
    pub shape: Compact,
    pub weights: &'a Weights,
    pub job: Job<'a>,
}

impl Problem<'_> {
    pub fn row(&self, row: usize) -> &[i64] {
        &self.weights.weights[row * self.weights.cols..][..self.weights.cols]
    }

    /// The least weight that counts as more than `weight`.
    pub fn next_above(&self, weight: i64) -> i64 {
        let Value::Decimal(sum) = self.weights.sum(weight) else {
            return weight + self.weights.unit;
        };
        // Sums rise evenly with weights, and any large weight will do to measure by how much.
        let far = 1 << 60;
        let slope =
            (self.weights.sum(far).to_f64() - self.weights.sum(0).to_f64()).abs() / far as f64;
        let tied = (DECIMAL_TIE * sum.abs() / slope).min(far as f64) as i64;
        weight + self.weights.unit.max(tied)
    }
}
