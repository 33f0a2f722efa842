//! Time, memory, crashes, and faults that only show on large boards.

use anyhow::Result;

use super::Finding;
use crate::judge::Verdict;
use crate::judge::boards::{Board, MIN_SIDE, TestSet};
use crate::judge::lab::{Grade, Lab};
use crate::judge::program::{End, Language};

/// What it means that the program hit a limit on `board`.
pub fn overrun(lab: &mut Lab<'_>, tests: &TestSet, board: &Board) -> Result<Option<Finding>> {
    let (size, limits) = (board.size(), lab.program.limits);
    let finished = tests
        .large
        .iter()
        .filter_map(|test| Some((&test.board, lab.recall(&test.board)?)))
        .filter(|(_, run)| run.end == End::Finished);
    let largest = finished.max_by_key(|(board, _)| board.values().len());
    let before = largest
        .map(|(board, run)| {
            format!(" It took {:.2} s on {}.", run.usage.time.as_secs_f64(), board.size())
        })
        .unwrap_or_default();
    let seconds = limits.time.as_secs_f64();
    Ok(Some(match lab.run(board)?.end {
        End::OutOfTime if tests.small.iter().any(|test| test.board == *board) => Finding::new(
            "hangs",
            format!(
                "It does not finish a {size} board in {seconds} s. Look for an endless loop, or a wait for input that never comes."
            ),
        ),
        End::OutOfTime => {
            let python = match lab.program.language {
                Some(Language::Python) => {
                    " CPython is often too slow for this exercise even with the right method: try PyPy, with tetromax check -- pypy3 FILE, or stop a walk that cannot beat the best sum."
                }
                _ => "",
            };
            let advice = "The work for one start cell must not grow with the board, as it does if the visited grid is made anew for each.";
            Finding::new(
                "too-slow",
                format!(
                    "It does not finish a {size} board in {seconds} s.{before} {advice}{python}"
                ),
            )
        }
        End::OutOfMemory => Finding::new(
            "too-much-memory",
            format!(
                "It needs more than {} MiB on a {size} board. The board and the best sum so far are all that it must keep.",
                limits.memory >> 20
            ),
        ),
        End::TooMuchOutput => Finding::new(
            "too-much-output",
            format!(
                "It {} on a {size} board. Only the answer belongs on standard output.",
                End::TooMuchOutput
            ),
        ),
        End::Finished | End::Crashed(_) => return Ok(None),
    }))
}

/// Crashes on small boards, if the verdict is about something else.
pub fn also_crashes(lab: &mut Lab<'_>, tests: &TestSet, verdict: Grade) -> Result<Option<Finding>> {
    let crash = Grade::Failed(Verdict::RuntimeError);
    for test in tests.small.iter().filter(|_| verdict != crash) {
        if lab.grade(&test.board)? == crash {
            return Ok(Some(Finding::new(
                "crashes",
                format!("On a {} board it also {}.", test.board.size(), lab.run(&test.board)?.end),
            )));
        }
    }
    Ok(None)
}

/// Looks for a large board that fails although its last rows and columns, which hold its best piece,
/// pass as a small board. Then finds the size where that begins.
pub fn large_boards(lab: &mut Lab<'_>, tests: &TestSet) -> Result<Option<Finding>> {
    let end_of = |board: &Board, rows: usize, cols: usize| {
        Board::new(rows, cols, |(row, col)| {
            board.at((board.rows - rows + row, board.cols - cols + col))
        })
    };
    for board in tests.large.iter().map(|test| &test.board) {
        let grade = lab.grade(board)?;
        if grade.is_overrun() {
            return overrun(lab, tests, board);
        }
        // The small board keeps the proportions, so that mixing up N and M fails on both.
        let small =
            |side: usize, other: usize| if side > other { 12 } else { side.min(MIN_SIDE + 2) };
        let (mut rows, mut cols) = (small(board.rows, board.cols), small(board.cols, board.rows));
        let corner = end_of(board, rows, cols);
        if grade == Grade::Right
            || corner.answer() != board.answer()
            || lab.grade(&corner)? != Grade::Right
        {
            continue;
        }

        let (mut failing_rows, mut failing_cols) = (board.rows, board.cols);
        while failing_rows - rows > 1 || failing_cols - cols > 1 {
            let middle = (rows.midpoint(failing_rows), cols.midpoint(failing_cols));
            if lab.grade(&end_of(board, middle.0, middle.1))? == Grade::Right {
                (rows, cols) = middle;
            } else {
                (failing_rows, failing_cols) = middle;
            }
        }
        let message = format!(
            "It fails beyond some size: the same best piece is found on a {rows}x{cols} board, and not on {failing_rows}x{failing_cols}. Sides go up to 500; look at the size of its arrays and buffers."
        );
        return Ok(Some(Finding::new("large-boards", message)));
    }
    Ok(None)
}
