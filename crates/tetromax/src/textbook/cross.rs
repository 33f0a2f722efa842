//! The best T around a cell. A T is a cross without one arm: a cell with exactly three neighbours
//! takes them, and a cell with four takes all but the smallest.

use super::board::{Board, Observer, neighbours};
use super::step::{Spot, Step};

pub(super) fn best_tee(board: &mut Board<'_, impl Observer>, centre: Spot) {
    let mut arms = [centre; 4];
    let mut count = 0;
    for arm in neighbours(centre).into_iter().filter(|&arm| board.value(arm).is_ok()) {
        arms[count] = arm;
        count += 1;
    }

    // The smallest arm is found among the arms, with no made-up "infinity" to start from. Of equal
    // arms the last in reading order goes, which leaves the piece that wins a tie.
    let goes_before = |a: Spot, b: Spot| (board.value(a).ok(), b) < (board.value(b).ok(), a);
    let smallest =
        (1..4).fold(0, |least, arm| if goes_before(arms[arm], arms[least]) { arm } else { least });
    let dropped = (count == 4).then_some(arms[smallest]);
    board.tell(Step::Cross { centre, arms: &arms[..count], dropped });

    if count == 4 {
        arms.swap(smallest, 3);
    }
    if count >= 3 {
        board.try_piece([centre, arms[0], arms[1], arms[2]]);
    }
}
