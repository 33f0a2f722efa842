//! The best T around a cell. A T is a cross without one arm: a cell with exactly three neighbours
//! takes them, and a cell with four takes all but the smallest.

use super::board::{Board, Observer, neighbours};
use super::step::{Spot, Step};

pub(super) fn best_tee(board: &mut Board<'_, impl Observer>, centre: Spot) {
    let mut arms = Vec::from(neighbours(centre));
    arms.retain(|&arm| board.value(arm).is_ok());

    let dropped = if arms.len() == 4 { smallest(board, &arms) } else { None };
    board.report(Step::Cross { centre, arms: &arms, dropped });
    arms.retain(|&arm| Some(arm) != dropped);

    if let [a, b, c] = arms[..] {
        board.try_piece([centre, a, b, c]);
    }
}

/// The arms are compared with each other, with no made-up "infinity" to start from. Of equal arms it
/// is the last in reading order, since the piece that is left then wins the tie.
fn smallest(board: &Board<'_, impl Observer>, arms: &[Spot]) -> Option<Spot> {
    let with_values = arms.iter().filter_map(|&arm| Some((arm, board.value(arm).ok()?)));
    let (arm, _) = with_values.min_by(|(a, value_of_a), (b, value_of_b)| {
        let later_first = a.cmp(b).reverse();
        value_of_a.rank(*value_of_b).then(later_first)
    })?;
    Some(arm)
}
