//! Orientations, seen from their anchor: the first cell in reading order.
//!
//! With that anchor, the rule for ties is simply: the earlier anchor, then the earlier orientation.

use crate::grid::Cell;
use crate::piece::Shape;

/// Rows down and columns right from the anchor.
pub(super) type Offset = (usize, isize);

pub(super) struct Pattern {
    /// Each is sorted, and so is the list.
    pub orientations: Vec<Vec<Offset>>,
    /// How far any orientation reaches from its anchor.
    pub below: usize,
    pub left: usize,
    pub right: usize,
    /// The cells in the smallest and the largest orientation.
    pub sizes: [usize; 2],
}

impl Pattern {
    pub fn new<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Self {
        let anchored = |shape: &Shape| -> Vec<Offset> {
            let anchor = shape.cells()[0].1 as isize;
            shape.cells().iter().map(|&(row, col)| (row, col as isize - anchor)).collect()
        };
        let mut orientations: Vec<Vec<Offset>> = shapes.map(anchored).collect();
        orientations.sort_unstable();
        let reach = |towards: fn(&Offset) -> isize| {
            orientations.iter().flatten().map(towards).fold(0, isize::max) as usize
        };
        let sizes = orientations.iter().map(Vec::len);
        Self {
            below: reach(|offset| offset.0 as isize),
            left: reach(|offset| -offset.1),
            right: reach(|offset| offset.1),
            sizes: [sizes.clone().min().unwrap_or(1), sizes.max().unwrap_or(1)],
            orientations,
        }
    }

    pub fn cells(&self, (row, col): Cell, orientation: usize) -> Vec<Cell> {
        let offsets = self.orientations[orientation].iter();
        offsets.map(|&(down, right)| (row + down, col.wrapping_add_signed(right))).collect()
    }
}
