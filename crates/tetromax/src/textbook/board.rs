//! What the methods share: reading cells, keeping the best piece, and reporting steps.

use super::step::{Obstacle, Spot, Step};
use crate::grid::Grid;
use crate::number::Value;
use crate::piece::Placement;

/// Told of every step. An empty closure is compiled away.
pub(super) trait Observer: FnMut(Step<'_>) {}
impl<F: FnMut(Step<'_>)> Observer for F {}

/// Right, down, left and up of a spot.
pub(super) fn neighbours((row, col): Spot) -> [Spot; 4] {
    [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]
}

/// Where the cells of an orientation fall when its offset (0, 0) is on `origin`.
pub(super) fn laid_at(origin: Spot, offsets: [Spot; 4]) -> [Spot; 4] {
    offsets.map(|(down, right)| (origin.0 + down, origin.1 + right))
}

pub(super) struct Board<'a, O> {
    pub grid: &'a Grid<'a>,
    /// `None`, not 0, before the first piece: every sum may be negative.
    best: Option<(Value, [Spot; 4])>,
    observer: O,
}

impl<'a, O: Observer> Board<'a, O> {
    pub fn new(grid: &'a Grid<'a>, observer: O) -> Self {
        Self { grid, best: None, observer }
    }

    #[inline]
    pub fn tell(&mut self, step: Step<'_>) {
        (self.observer)(step);
    }

    /// Rows and columns are checked apart, so nothing wraps round an edge.
    #[inline]
    pub fn value(&self, (row, col): Spot) -> Result<Value, Obstacle> {
        if !(0..self.grid.rows() as isize).contains(&row)
            || !(0..self.grid.cols() as isize).contains(&col)
        {
            return Err(Obstacle::Edge);
        }
        self.grid.get(row as usize, col as usize).ok_or(Obstacle::Missing)
    }

    /// The value at `spot` if a walk may step there. Otherwise reports why not.
    #[inline]
    pub fn step_onto(&mut self, spot: Spot, is_visited: impl FnOnce() -> bool) -> Option<Value> {
        let value = self
            .value(spot)
            .and_then(|value| if is_visited() { Err(Obstacle::Visited) } else { Ok(value) });
        value.inspect_err(|&obstacle| self.tell(Step::Blocked { spot, obstacle })).ok()
    }

    /// The sum of four spots if they are all cells. Otherwise reports why not.
    #[inline]
    pub fn sum_if_fits(&mut self, spots: [Spot; 4]) -> Option<Value> {
        self.sum(spots).inspect_err(|&obstacle| self.tell(Step::Misfit { spots, obstacle })).ok()
    }

    #[inline]
    fn sum(&self, [a, b, c, d]: [Spot; 4]) -> Result<Value, Obstacle> {
        Ok(self.value(a)? + (self.value(b)? + (self.value(c)? + self.value(d)?)))
    }

    /// Offers the piece on `spots` if it fits.
    #[inline]
    pub fn try_piece(&mut self, spots: [Spot; 4]) {
        if let Some(sum) = self.sum_if_fits(spots) {
            self.offer(spots, sum);
        }
    }

    /// Keeps the piece if it beats the best so far. Of equal sums, the earlier cells win.
    #[inline]
    pub fn offer(&mut self, cells: [Spot; 4], mut sum: Value) {
        let sorted = || {
            let mut sorted = cells;
            sorted.sort_unstable();
            sorted
        };
        if let Value::Decimal(_) = sum {
            // Floats round by the order of addition, so every method settles on one order.
            sum = self.sum(sorted()).unwrap_or(sum);
        }
        let is_best = self
            .best
            .is_none_or(|(best, first)| sum.rank(best).then_with(|| first.cmp(&sorted())).is_gt());
        if is_best {
            self.best = Some((sum, sorted()));
        }
        self.tell(Step::Piece { cells, sum, is_best });
    }

    pub fn into_best(self) -> Option<Placement> {
        let (_, cells) = self.best?;
        Some(Placement::on(self.grid, cells.map(|(row, col)| (row as usize, col as usize)).into()))
    }
}
