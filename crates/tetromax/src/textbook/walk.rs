//! A walk: up to four cells, each next to the one before.

use super::step::Spot;
use crate::number::Value;

/// Small enough to copy, so that a longer walk never disturbs the one that it came from.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    /// Only the first `length` count.
    cells: [Spot; 4],
    length: usize,
    pub sum: Value,
}

impl Walk {
    #[inline]
    pub fn starting_at(cell: Spot, value: Value) -> Self {
        Self { cells: [cell; 4], length: 1, sum: value }
    }

    /// A copy of this walk that goes on to `cell`.
    #[inline]
    pub fn then(&self, cell: Spot, value: Value) -> Self {
        let mut cells = self.cells;
        cells[self.length] = cell;
        Self { cells, length: self.length + 1, sum: self.sum + value }
    }

    #[inline]
    pub fn last(&self) -> Spot {
        self.cells[self.length - 1]
    }

    #[inline]
    pub fn contains(&self, cell: Spot) -> bool {
        self.cells[..self.length].contains(&cell)
    }

    /// The cells, once there are four.
    #[inline]
    pub fn piece(&self) -> Option<[Spot; 4]> {
        if self.length == 4 { Some(self.cells) } else { None }
    }
}
