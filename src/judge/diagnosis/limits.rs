//! Time, memory, crashes, and faults that only show on large boards.

use anyhow::Result;

use super::Finding;
use crate::judge::Verdict;
use crate::judge::boards::{Board, MAX_VALUE, MIN_SIDE, TestSet};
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

pub fn always_crashes(lab: &Lab<'_>, tests: &TestSet) -> Option<Finding> {
    let crashes =
        |board: &Board| lab.recall(board).is_some_and(|run| matches!(run.end, End::Crashed(_)));
    let message = format!(
        "It crashes on all {} small boards, the samples too. Run it on the board above, and look first at how it reads its input.",
        tests.small.len()
    );
    tests.small.iter().all(|test| crashes(&test.board)).then(|| Finding::new("crashes", message))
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

/// Looks for a large board that fails on a plain background too, although its last rows and columns,
/// which hold its best piece, pass as a small board.
pub fn large_boards(lab: &mut Lab<'_>, tests: &TestSet, shrunk: &Board) -> Result<Option<Finding>> {
    for board in tests.large.iter().map(|test| &test.board) {
        match lab.grade(board)? {
            Grade::Right => continue,
            grade if grade.is_overrun() => return overrun(lab, tests, board),
            _ => {}
        }
        // Random values would let any other fault in, and more often on a larger board.
        let plain = board.map(|_, value| if value == MAX_VALUE { value } else { 100 });
        // The small board keeps the proportions, so that mixing up N and M fails on both.
        let small =
            |side: usize, other: usize| if side > other { 12 } else { side.min(MIN_SIDE + 2) };
        let (rows, cols) = (small(board.rows, board.cols), small(board.cols, board.rows));
        let corner = Board::new(rows, cols, |(row, col)| {
            plain.at((board.rows - rows + row, board.cols - cols + col))
        });
        if corner.answer() == plain.answer()
            && lab.grade(&corner)? == Grade::Right
            && lab.grade(&plain)? != Grade::Right
        {
            let is_large = tests
                .small
                .iter()
                .all(|test| test.board.rows.max(test.board.cols) < shrunk.rows.max(shrunk.cols));
            let smallest = if is_large {
                format!(" The smallest failing board that was found is {}.", shrunk.size())
            } else {
                String::new()
            };
            let message = format!(
                "It fails beyond some size: a piece that it finds on a {} board fails on {}.{smallest} Sides go up to 500; look at the size of its arrays and buffers.",
                corner.size(),
                board.size()
            );
            return Ok(Some(Finding::new("large-boards", message)));
        }
    }
    Ok(None)
}
