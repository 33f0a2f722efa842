//! A walk: up to four cells, each next to the one before.

use super::step::Spot;

/// Small enough to copy, so that a longer walk never disturbs the one that it came from.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    /// The last `length` count. A new cell comes in at the end, and moves the others up.
    cells: [Spot; 4],
    length: usize,
}

impl Walk {
    #[inline]
    pub fn starting_at(cell: Spot) -> Self {
        Self { cells: [cell; 4], length: 1 }
    }

    /// A copy of this walk that goes on to `cell`.
    #[inline]
    pub fn then(&self, cell: Spot) -> Self {
        let [_, a, b, c] = self.cells;
        Self { cells: [a, b, c, cell], length: self.length + 1 }
    }

    #[inline]
    pub fn last(&self) -> Spot {
        self.cells[3]
    }

    #[inline]
    pub fn contains(&self, cell: Spot) -> bool {
        // The places that do not count yet only repeat the start.
        self.cells.contains(&cell)
    }

    /// The cells, once there are four.
    #[inline]
    pub fn piece(&self) -> Option<[Spot; 4]> {
        if self.length == 4 { Some(self.cells) } else { None }
    }
}
