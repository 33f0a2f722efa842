//! What it means that a program is stopped at a limit of time, memory or output.

use std::time::Duration;

use anyhow::Result;

use crate::boards::{Board, MIN_SIDE, Test};
use crate::finding::{Analysis, Condition, Finding, Halt, PyPy, Scaling, Timing};
use crate::lab::Lab;
use crate::program::{End, Toolchain};

/// No computer gets through all the walks of a square with this side.
const SIDE_FOR_ENDLESS_WALKS: usize = 8;

/// Timing stops at a board that takes this part of the limit. A program that is too slow by steady
/// work takes a quarter of it on half the side, and shorter times are too coarse to compare.
const LONG_ENOUGH: u32 = 5;

/// Twice the side takes 4 times as long with steady work for each cell, 8 times with work that
/// grows with the side, and 16 with work that grows with the area. Far more than that is no growth
/// but a fault that sets in.
const STEEP: std::ops::Range<f64> = 6.5..64.0;

/// The program passed all boards before `failed`.
pub fn overrun(lab: &mut Lab<'_>, failed: &Test) -> Result<Vec<Finding>> {
    let (board, end) = (&failed.board, lab.run(&failed.board)?.end);
    let (mut analysis, mut condition) = (Analysis::None, None);
    if end == End::OutOfTime && !lab.tests().is_small(board.size()) {
        // The small boards are not run again, since CPython has passed them.
        let pypy = under_pypy(lab, lab.tests().large().map(|test| &test.board))?;
        analysis = Analysis::Slowness { scaling: scaling(lab, board)?, pypy };
    } else if end == End::OutOfTime {
        let smallest = tiled(board, MIN_SIDE);
        let square = tiled(board, SIDE_FOR_ENDLESS_WALKS.max(board.size().longer_side()));
        if lab.answer(&smallest)?.is_some() && lab.allows(&square) {
            if board.size().is_square() || lab.run(&square)?.end.is_overrun() {
                analysis = Analysis::Finishes(smallest.size());
            } else {
                condition = Some(Finding::Condition(Condition::NonSquare {
                    wide: board.rows < board.cols,
                    tall: board.rows > board.cols,
                    squares_pass: false,
                    adds_too_much: false,
                }));
            }
        }
    }
    Ok([Finding::Halt(stopped(lab, board, end, analysis))].into_iter().chain(condition).collect())
}

/// An overrun on `board`, by a program that has other faults.
pub fn besides(lab: &mut Lab<'_>, board: &Board) -> Result<Halt> {
    let (run, size) = (lab.run(board)?, board.size());
    if run.overflowed_stack {
        return Ok(Halt::StackOverflow { end: run.end, size });
    }
    let is_slow = run.end == End::OutOfTime && !lab.tests().is_small(size);
    let analysis =
        if is_slow { Analysis::AlsoSlow(under_pypy(lab, [board])?) } else { Analysis::None };
    Ok(stopped(lab, board, run.end, analysis))
}

fn stopped(lab: &Lab<'_>, board: &Board, end: End, analysis: Analysis) -> Halt {
    let (size, limits) = (board.size(), lab.program.limits);
    Halt::Overruns { end, size, is_small: lab.tests().is_small(size), limits, analysis }
}

/// A square with the values of `board`, cut off or repeated.
fn tiled(board: &Board, side: usize) -> Board {
    Board::new(side, side, |(row, col)| board.at((row % board.rows, col % board.cols)))
}

/// Times the program on squares like `failed`, doubling the side up to half the largest.
fn scaling(lab: &Lab<'_>, failed: &Board) -> Result<Option<Scaling>> {
    let (tests, limit) = (lab.tests(), lab.program.limits.time);
    let small_runs = tests.small_boards().filter_map(|board| lab.recall(board));
    let start_up = small_runs.map(|run| run.usage.time).min().unwrap_or_default();
    let mut timings = Vec::new();
    for side in [32, 16, 8, 4, 2].map(|part| (tests.max_side / part).max(MIN_SIDE)) {
        let board = tiled(failed, side);
        let time = lab.program.run(&board.text())?.usage.time.saturating_sub(start_up);
        timings.push(Timing { size: board.size(), time });
        if time >= limit / LONG_ENOUGH {
            break;
        }
    }
    let [.., smaller, larger] = timings[..] else { return Ok(None) };
    let ratio = larger.time.div_duration_f64(smaller.time);
    // Work that grows with the area passes the limit even if half the side takes a sixteenth of it.
    let is_steep = STEEP.contains(&ratio) && larger.time >= limit / 16;
    let is_steady = ratio < STEEP.start
        && (limit / LONG_ENOUGH..limit.saturating_sub(start_up)).contains(&larger.time);
    Ok((is_steep || is_steady).then_some(Scaling { smaller, larger, is_steep }))
}

fn under_pypy<'a>(
    lab: &Lab<'_>,
    boards: impl IntoIterator<Item = &'a Board>,
) -> Result<Option<PyPy>> {
    if lab.program.toolchain != Some(Toolchain::Python) {
        return Ok(None);
    }
    let Some(program) = lab.program.under_pypy() else { return Ok(Some(PyPy::Absent)) };
    let mut worst = Duration::ZERO;
    for board in boards {
        let run = program.run(&board.text())?;
        if let Some(verdict) = lab.reading.grade(board, &run).fault() {
            return Ok(Some(PyPy::Fails { verdict, size: board.size() }));
        }
        worst = worst.max(run.usage.time);
    }
    Ok(Some(PyPy::Passes { worst }))
}
