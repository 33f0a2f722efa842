//! Faults that only show on large boards. Each is tested on twins, which differ in one respect.

use anyhow::Result;

use super::limits;
use crate::boards::{
    BOTTOM_RIGHT, Board, FAINT, Family, MAX_VALUE, MIN_SIDE, Plant, Size, Test, orientations,
    top_left,
};
use crate::finding::{Condition, Distraction, Finding};
use crate::grade::Grade;
use crate::lab::Lab;

/// The sides of the small twin of a large board. They differ where the large one's do, so that a
/// mix-up of N and M fails on both.
const SHORT_SIDE: usize = 6;
const LONG_SIDE: usize = 12;

/// Why the program fails on a large board, having passed all small ones.
pub fn large_board(lab: &mut Lab<'_>, failed: &Test, shrunk: &Board) -> Result<Option<Condition>> {
    // Other values would let any other fault in, and more often on a larger board.
    let (board, alone) = (&failed.board, failed.board.with_only_the_best());
    if lab.fails(&alone)? {
        return too_large(lab, &alone, shrunk);
    }
    let is_low = lab.grade(board)? == Grade::Low;
    match failed.family {
        Family::Long => long_input(lab, board),
        Family::Peaks if is_low => among_peaks(lab, board),
        // A piece that is missed beside other values is no matter of size.
        _ if is_low || lab.tests().is_small(shrunk.size()) => Ok(None),
        _ => too_large(lab, board, shrunk),
    }
}

fn too_large(lab: &mut Lab<'_>, board: &Board, shrunk: &Board) -> Result<Option<Condition>> {
    let part = around_the_best(board);
    if !lab.passes(&part)? {
        return Ok(None);
    }
    let smallest = if lab.tests().is_small(shrunk.size()) { None } else { Some(shrunk.size()) };
    Ok(Some(Condition::LargeBoards { passes: part.size(), fails: board.size(), smallest }))
}

fn small_size(large: Size) -> Size {
    let side = |own: usize, other: usize| own.min(if own > other { LONG_SIDE } else { SHORT_SIDE });
    Size { rows: side(large.rows, large.cols), cols: side(large.cols, large.rows) }
}

/// A small part of `board` that holds its best placement, against the same edges.
fn around_the_best(board: &Board) -> Board {
    let Size { rows, cols } = small_size(board.size());
    let (top, left) = top_left(board.best().cells());
    let start = |first: usize, len: usize, side: usize| first.saturating_sub(1).min(side - len);
    let (top, left) = (start(top, rows, board.rows), start(left, cols, board.cols));
    Board::new(rows, cols, |(row, col)| board.at((top + row, left + col)))
}

/// Whether neither the size nor the values are to blame on their own, but the length of the text.
fn long_input(lab: &mut Lab<'_>, board: &Board) -> Result<Option<Condition>> {
    let one_digit = board.map(|_, value| (value * FAINT / MAX_VALUE).max(1));
    if !(lab.passes(&around_the_best(board))? && lab.passes(&one_digit)?) {
        return Ok(None);
    }
    let text = board.text();
    let longest_line = text.lines().map(str::len).max().unwrap_or(0);
    Ok(Some(Condition::LongInput { size: board.size(), longest_line, bytes: text.len() }))
}

/// Whether the best piece is found once no other cell is higher than its own.
fn among_peaks(lab: &mut Lab<'_>, board: &Board) -> Result<Option<Condition>> {
    let own = board.at(board.best().cells()[0]);
    let levelled = board.map(|_, value| if value > own { 1 } else { value });
    Ok(lab.passes(&levelled)?.then(|| Condition::Values(Distraction::Peaks, board.clone())))
}

/// Looks for a fault that is yet to come, with a piece in the last cells of the widest, the tallest
/// and the largest board.
pub fn further_fault(lab: &mut Lab<'_>) -> Result<Option<Finding>> {
    let side = lab.tests().max_side;
    for (rows, cols) in [(MIN_SIDE, side), (side, MIN_SIDE), (side, side)] {
        let (large, small) = (Size { rows, cols }, small_size(Size { rows, cols }));
        let planted =
            |size: Size, shape| Plant::anchored(size.rows, size.cols, shape, BOTTOM_RIGHT).board();
        // The first orientation that it finds there is enough.
        for shape in orientations() {
            if !lab.passes(&planted(small, shape))? {
                continue;
            }
            let board = planted(large, shape);
            match lab.grade(&board)? {
                Grade::Right => break,
                Grade::Overran(_) => return Ok(Some(Finding::Halt(limits::besides(lab, &board)?))),
                _ => {}
            }
            let condition = Condition::LargeBoards { passes: small, fails: large, smallest: None };
            return Ok(Some(Finding::Condition(condition)));
        }
    }
    Ok(None)
}
