//! Let the program make the table: turn and mirror each of the five pieces, and drop what repeats.
//!
//! Five pieces, two sides and four turns give 40 drawings, of which 19 differ. Cost: 19 placements a cell.

use super::board::{Board, Observer, laid_at};
use super::step::{Spot, Step};
use crate::grid::Cell;
use crate::piece::Shape;

const PIECES: [[Cell; 4]; 5] = [
    [(0, 0), (0, 1), (0, 2), (0, 3)], // I
    [(0, 0), (0, 1), (1, 0), (1, 1)], // O
    [(0, 0), (0, 1), (0, 2), (1, 1)], // T
    [(0, 1), (0, 2), (1, 0), (1, 1)], // S, and Z in the mirror
    [(0, 2), (1, 0), (1, 1), (1, 2)], // L, and J in the mirror
];

pub(super) fn solve(board: &mut Board<'_, impl Observer>, starts: impl Iterator<Item = Spot>) {
    let orientations = orientations(|step| board.report(step));
    for start in starts {
        for &orientation in &orientations {
            board.try_piece(laid_at(start, orientation));
        }
    }
}

fn orientations(mut report: impl Observer) -> Vec<[Spot; 4]> {
    let mut found: Vec<Shape> = Vec::new();
    for cells in PIECES {
        let piece = Shape::normalised(cells.into());
        for (mirrored, mut shape) in [(false, piece.clone()), (true, piece.mirrored())] {
            for turns in 0..4 {
                // A shape is kept sorted and pushed into the corner, so equal drawings compare equal.
                let is_new = !found.contains(&shape);
                report(Step::Orientation { shape: &shape, mirrored, turns, is_new });
                if is_new {
                    found.push(shape.clone());
                }
                shape = shape.turned();
            }
        }
    }
    found.iter().map(offsets).collect()
}

/// A tetromino's cells as offsets from its first.
fn offsets(shape: &Shape) -> [Spot; 4] {
    let (_, first_col) = shape.cells()[0];
    std::array::from_fn(|index| {
        let (row, col) = shape.cells()[index];
        (row as isize, col as isize - first_col as isize)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn turning_and_mirroring_gives_the_table() {
        let mut made = super::orientations(|_| {});
        let mut written = crate::textbook::table::ORIENTATIONS;
        made.sort_unstable();
        written.sort_unstable();
        assert_eq!(made, written);
    }
}
