//! Does the program fail only on non-square boards, on large values, or beside a rival? Each is tested
//! on twins: boards that differ in that and nothing else.

use anyhow::Result;

use super::Finding;
use crate::judge::boards::{Board, FAINT, MAX_VALUE, Plant, TestSet};
use crate::judge::lab::{Grade, Lab};

pub fn non_square(lab: &mut Lab<'_>, tests: &TestSet) -> Result<Option<Finding>> {
    // The same piece in the same corner, on a square and on a wide or a tall board.
    let (mut wide, mut tall, mut only_square) = (0, 0, 0);
    for plant in tests
        .small
        .iter()
        .filter_map(|test| test.plant.as_ref())
        .filter(|plant| plant.rows != plant.cols)
    {
        let Some(corner) = plant.corner else { continue };
        let mut passes = |rows: usize, cols: usize| -> Result<bool> {
            let twin = Plant::in_corner(rows, cols, plant.shape, corner);
            Ok(lab.grade(&twin.board())? == Grade::Right)
        };
        let Plant { rows, cols, .. } = *plant;
        match [passes(6, 6)?, passes(rows, cols)?] {
            // Neither side's length may be to blame on its own.
            [true, false] if passes(rows, rows)? && passes(cols, cols)? => {
                *if rows < cols { &mut wide } else { &mut tall } += 1;
            }
            [false, true] => only_square += 1,
            _ => {}
        }
    }
    let is_clear = wide + tall >= 3 && only_square * 4 < wide + tall;

    // Or it passes every square board, and fails on several others.
    let mut squares_pass = true;
    let (mut wide_failures, mut tall_failures) = (0, 0);
    for board in tests.small.iter().map(|test| &test.board) {
        let failed = lab.grade(board)? != Grade::Right;
        squares_pass &= !(failed && board.rows == board.cols);
        wide_failures += usize::from(failed && board.rows < board.cols);
        tall_failures += usize::from(failed && board.rows > board.cols);
    }
    let (wide, tall) = if is_clear { (wide, tall) } else { (wide_failures, tall_failures) };
    if !(is_clear || squares_pass && (wide + tall >= 6 || squared_twins_pass(lab, tests)?)) {
        return Ok(None);
    }
    let which = match (wide > 0, tall > 0) {
        (true, false) => "there are more columns than rows",
        (false, true) => "there are more rows than columns",
        _ => "N and M differ",
    };
    let evidence = if squares_pass {
        "It passes every square board, but fails"
    } else {
        "It finds pieces on a square board that it fails on"
    };
    Ok(Some(Finding::new(
        "non-square",
        format!(
            "{evidence} when {which}. Look for a place where N (rows) and M (columns) are mixed up."
        ),
    )))
}

/// Whether some boards fail, and each passes once ones on either side make it square.
fn squared_twins_pass(lab: &mut Lab<'_>, tests: &TestSet) -> Result<bool> {
    let mut failures = 0;
    for board in tests.small.iter().map(|test| &test.board) {
        if lab.grade(board)? == Grade::Right {
            continue;
        }
        failures += 1;
        let side = board.rows.max(board.cols);
        // The new lines go before, amid or after the old ones, so that every edge is kept once.
        for halves in 0..3 {
            let old = |line: usize, len: usize| {
                if line < len * halves / 2 {
                    Some(line)
                } else {
                    line.checked_sub(side - len).filter(|&old| old >= len * halves / 2)
                }
            };
            let twin = Board::new(side, side, |(row, col)| {
                old(row, board.rows).zip(old(col, board.cols)).map_or(1, |cell| board.at(cell))
            });
            if lab.grade(&twin)? != Grade::Right {
                return Ok(false);
            }
        }
    }
    Ok(failures > 1)
}

/// On a board of ones and one other value, the best placement does not depend on that value.
pub fn large_values(lab: &mut Lab<'_>, tests: &TestSet) -> Result<Option<Finding>> {
    let two_valued = |board: &&Board| {
        board.values().contains(&MAX_VALUE)
            && board.values().iter().all(|value| [1, MAX_VALUE].contains(value))
    };
    let mut candidates: Vec<&Board> =
        tests.small.iter().map(|test| &test.board).filter(two_valued).collect();
    candidates.sort_by_key(|board| board.values().len());
    let mut tried = 0;
    for board in candidates {
        let with = |high: i64| board.map(|_, value| value.min(high));
        if tried == 6 || lab.grade(board)? == Grade::Right {
            continue;
        }
        tried += 1;
        if lab.grade(&with(FAINT))? != Grade::Right || lab.grade(&with(2))? != Grade::Right {
            continue;
        }
        let (mut passes, mut fails) = (FAINT, MAX_VALUE);
        while passes + 1 < fails {
            let middle = passes.midpoint(fails);
            *if lab.grade(&with(middle))? == Grade::Right { &mut passes } else { &mut fails } =
                middle;
        }
        let message = format!(
            "It fails on large values: one {} board passes when its high cells hold {passes}, and fails when they hold {fails}. Values go up to 1000 and sums to 4000; look for a type that is too small, a stand-in for infinity, or a pruning bound that assumes less.",
            board.size()
        );
        return Ok(Some(Finding::new("large-values", message)));
    }
    Ok(None)
}

/// Raising other cells never lowers the answer of a program that tries the same placements on every board.
pub fn rivals(lab: &mut Lab<'_>) -> Result<Option<Finding>> {
    for plant in Plant::contenders() {
        let board = plant.board_with_rivals();
        if lab.grade(&board)? == Grade::Low && lab.grade(&plant.board())? == Grade::Right {
            let message = "It finds this piece on its own, but misses it once other pieces are nearly as good. Look for a bound that prunes too much, or a greedy choice.";
            let finding = Finding::new("depends-on-values", message);
            return Ok(Some(finding.showing(&board, &plant.cells)));
        }
    }
    Ok(None)
}
