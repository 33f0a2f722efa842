//! Areas of anchors, in the order of their best placements.
//!
//! Going by position would make a list of leaders turn over again and again on a grid that rises.
//! Going best first, and halving an area only when it is reached, costs the same on any slope.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::leaders::Leader;
use super::scanner::{Scanner, Scratch};
use super::tile::Area;
use crate::grid::Band;
use crate::message::Result;

/// Below this size, an area costs more to set up than to scan.
const LEAST_ROWS: usize = 4;
const LEAST_COLS: usize = 64;

/// An area and its best placement, which orders it.
#[derive(PartialEq, Eq)]
pub(super) struct Ranked {
    pub best: Leader,
    pub area: Area,
}

impl Ord for Ranked {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.best.cmp(&other.best)
    }
}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Default)]
pub(super) struct Ranking(BinaryHeap<Reverse<Ranked>>);

impl Ranking {
    /// Scans the areas, and adds those that hold a placement.
    pub fn add(
        &mut self,
        scanner: &Scanner<'_>,
        scratch: &mut Scratch,
        band: &Band<'_>,
        areas: impl IntoIterator<Item = Area>,
    ) -> Result<()> {
        for area in areas {
            if let Some(best) = scanner.best_in(scratch, band, &area)? {
                self.0.push(Reverse(Ranked { best, area }));
            }
        }
        Ok(())
    }

    pub fn append(&mut self, mut others: Self) {
        self.0.append(&mut others.0);
    }

    pub fn best(&self) -> Option<&Leader> {
        self.0.peek().map(|Reverse(ranked)| &ranked.best)
    }

    pub fn pop(&mut self) -> Option<Ranked> {
        self.0.pop().map(|Reverse(ranked)| ranked)
    }
}

/// The two halves of an area, unless it is too small for that to pay.
pub(super) fn halves(scanner: &Scanner<'_>, Area { rows, cols }: &Area) -> Option<[Area; 2]> {
    // Each half is scanned with all the cells that its pieces reach, so it should not be smaller than a piece.
    let tall = rows.len() / LEAST_ROWS.max(scanner.pattern.below);
    let wide = cols.len() / LEAST_COLS.max(scanner.pattern.left + scanner.pattern.right);
    if tall.max(wide) < 2 {
        None
    } else if tall >= wide {
        let middle = rows.start.midpoint(rows.end);
        Some([rows.start..middle, middle..rows.end].map(|rows| Area { rows, cols: cols.clone() }))
    } else {
        let middle = cols.start.midpoint(cols.end);
        Some([cols.start..middle, middle..cols.end].map(|cols| Area { rows: rows.clone(), cols }))
    }
}
