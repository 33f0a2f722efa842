//! The table: all 19 orientations written out, and each laid on every cell.
//!
//! There is no search and nothing to undo, but one typing error loses an orientation without a
//! sign. Cost: 19 placements a cell, and each placement is met exactly once.

use super::board::{Board, Observer, laid_at};
use super::step::Spot;

/// Offsets from each orientation's first cell in reading order.
pub(super) const ORIENTATIONS: [[Spot; 4]; 19] = [
    [(0, 0), (0, 1), (0, 2), (0, 3)],   // I  ####
    [(0, 0), (1, 0), (2, 0), (3, 0)],   // I  #/#/#/#
    [(0, 0), (0, 1), (1, 0), (1, 1)],   // O  ##/##
    [(0, 0), (0, 1), (0, 2), (1, 1)],   // T  ###/.#.
    [(0, 0), (1, -1), (1, 0), (2, 0)],  // T  .#/##/.#
    [(0, 0), (1, -1), (1, 0), (1, 1)],  // T  .#./###
    [(0, 0), (1, 0), (1, 1), (2, 0)],   // T  #./##/#.
    [(0, 0), (0, 1), (1, -1), (1, 0)],  // S  .##/##.
    [(0, 0), (1, 0), (1, 1), (2, 1)],   // S  #./##/.#
    [(0, 0), (0, 1), (1, 1), (1, 2)],   // Z  ##./.##
    [(0, 0), (1, -1), (1, 0), (2, -1)], // Z  .#/##/#.
    [(0, 0), (1, 0), (1, 1), (1, 2)],   // J  #../###
    [(0, 0), (0, 1), (1, 0), (2, 0)],   // J  ##/#./#.
    [(0, 0), (0, 1), (0, 2), (1, 2)],   // J  ###/..#
    [(0, 0), (1, 0), (2, -1), (2, 0)],  // J  .#/.#/##
    [(0, 0), (1, -2), (1, -1), (1, 0)], // L  ..#/###
    [(0, 0), (1, 0), (2, 0), (2, 1)],   // L  #./#./##
    [(0, 0), (0, 1), (0, 2), (1, 0)],   // L  ###/#..
    [(0, 0), (0, 1), (1, 1), (2, 1)],   // L  ##/.#/.#
];

pub(super) fn solve(board: &mut Board<'_, impl Observer>, starts: impl Iterator<Item = Spot>) {
    for start in starts {
        for orientation in ORIENTATIONS {
            board.try_piece(laid_at(start, orientation));
        }
    }
}
