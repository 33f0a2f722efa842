//! Finds out why a program fails, by experiment. A finding says only what the runs have shown.

mod conditions;
mod coverage;
mod limits;
mod output;
mod positions;
mod summed;

use anyhow::Result;
use tetromax::{Cell, Shape};

use super::boards::{Board, TestSet};
use super::lab::{Grade, Lab, TooSlow};
use super::shrink::shrink;
use crate::draw::{Mark, View};

pub struct Finding {
    /// One of the kinds that `docs/check.md` lists.
    pub kind: &'static str,
    pub message: String,
    /// For the terminal.
    pub drawing: String,
    pub orientations: Vec<Shape>,
}

impl Finding {
    fn new(kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), drawing: String::new(), orientations: Vec::new() }
    }

    /// Adds a drawing of `board` with `piece` marked.
    fn showing(self, board: &Board, piece: &[Cell]) -> Self {
        let drawing = View::around(&board.grid(), &[], board.rows, board.cols)
            .draw(|cell| if piece.contains(&cell) { Mark::PIECE } else { Mark::NONE });
        Self { drawing, ..self }
    }
}

/// Gives the plainest board that fails as `failed` does, and what is wrong with the program.
pub fn explain(
    lab: &mut Lab<'_>,
    tests: &TestSet,
    failed: &Board,
) -> Result<(Board, Vec<Finding>)> {
    let (mut board, mut findings) = (failed.clone(), Vec::new());
    match experiment(lab, tests, &mut board, &mut findings) {
        Err(error) if !error.is::<TooSlow>() => Err(error),
        _ => Ok((board, findings)),
    }
}

fn experiment(
    lab: &mut Lab<'_>,
    tests: &TestSet,
    board: &mut Board,
    findings: &mut Vec<Finding>,
) -> Result<()> {
    let grade = Grade::strict(board, &*lab.run(board)?);
    if grade.is_overrun() {
        findings.extend(limits::overrun(lab, tests, board)?);
        return Ok(());
    }

    let small = || tests.small.iter().map(|test| &test.board);
    lab.prepare(small())?;
    let fails_alike =
        |other: &&Board| lab.recall(other).is_some_and(|run| Grade::strict(other, &run) == grade);
    if let Some(smallest) = small().filter(fails_alike).min_by_key(|other| other.values().len()) {
        *board = smallest.clone();
    }
    shrink(lab, board)?;

    // With these faults no answer says anything more.
    if let Some(finding) = output::ignores_input(lab, tests)
        .or_else(|| output::bad_exit_code(lab, board))
        .or_else(|| limits::always_crashes(lab, tests))
    {
        findings.push(finding);
        return Ok(());
    }
    findings.extend(output::extra(lab, tests));

    // A board that is read with N and M mixed up is scrambled, so any cells may seem to be added.
    let non_square = conditions::non_square(lab, tests)?;
    let telling = small()
        .chain([&*board])
        .filter(|board| non_square.is_none() || board.rows == board.cols)
        .collect();
    findings.extend(non_square);
    findings.extend(summed::illegal_shapes(lab, telling)?);
    let repeats_cells = findings.iter().any(|finding| finding.kind == "repeated-cell");
    match summed::too_few_cells(lab, tests)? {
        Some(too_few) => findings.push(too_few),
        None => findings.extend(coverage::unreached(lab, tests, repeats_cells)?),
    }
    if findings.iter().all(|finding| finding.kind != "depends-on-values") {
        findings.extend(conditions::rivals(lab)?);
    }
    findings.extend(conditions::large_values(lab, tests)?);
    findings.extend(limits::also_crashes(lab, tests, grade)?);
    findings.extend(limits::large_boards(lab, tests, board)?);
    Ok(())
}
