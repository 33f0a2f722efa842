//! A judgement, for a person or a program.

use serde_json::{Value as Json, json};

use super::boards::Board;
use super::program::{End, Program, Run};
use super::{Judgement, Verdict};
use crate::draw::{BAD, BOLD, GOOD, Mark, View, counted, indented, wrapped};
use crate::system::console::{self, shortened};

/// A larger counterexample is not printed whole.
const MOST_PRINTED_CELLS: usize = 600;

impl Verdict {
    fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::RuntimeError => "runtime-error",
            Self::CompileError => "compile-error",
        }
    }

    fn headline(self) -> String {
        let style = if self == Self::Accepted { GOOD } else { BAD };
        format!("{style}{}{style:#}", self.name().to_uppercase().replace('-', " "))
    }
}

pub fn compile_error_json(said: &str) -> Json {
    json!({"verdict": Verdict::CompileError.name(), "counterexample": null, "findings": [], "compiler_output": said})
}

pub fn compile_error_text(said: &str) -> String {
    format!("{}\n\n{}", Verdict::CompileError.headline(), quoted(said.lines().take(40)))
}

pub fn json(judgement: &Judgement, program: &Program) -> Json {
    let counterexample = judgement.counterexample.as_ref().map(|(board, run)| {
        let start: String = run.stdout.chars().take(4096).collect();
        json!({"input": board.text(), "expected": board.answer(), "output": start, "cells": board.best().cells(), "stderr": last_lines(&run.stderr).join("\n")})
    });
    let findings = judgement.findings.iter().map(|finding| {
        let mut entry = json!({"kind": finding.kind, "message": finding.message});
        if !finding.orientations.is_empty() {
            entry["orientations"] =
                finding.orientations.iter().map(|shape| json!(shape.cells())).collect();
        }
        entry
    });
    json!({
        "verdict": judgement.verdict.name(),
        "passed": judgement.passed,
        "worst": {"seconds": judgement.worst.time.as_secs_f64(), "bytes": judgement.worst.memory},
        "limits": {"seconds": program.limits.time.as_secs_f64(), "bytes": program.limits.memory},
        "counterexample": counterexample,
        "findings": findings.collect::<Json>(),
    })
}

pub fn text(judgement: &Judgement, program: &Program) -> String {
    let language =
        program.language.map(|language| format!(" for {}", language.name())).unwrap_or_default();
    let limits = format!(
        "The limits{language} are {} s and {} MiB.",
        program.limits.time.as_secs_f64(),
        program.limits.memory >> 20
    );
    let (headline, passed) = (judgement.verdict.headline(), counted(judgement.passed, "board"));
    let Some((board, run)) = &judgement.counterexample else {
        let memory = judgement.worst.memory.map_or("not measured".into(), |bytes| {
            format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
        });
        return format!(
            "{headline} on all {passed}\nWorst time {:.3} s, worst memory {memory}. {limits}\n",
            judgement.worst.time.as_secs_f64()
        );
    };

    let mut text = format!("{headline} after {passed} passed\n");
    if matches!(run.end, End::OutOfTime | End::OutOfMemory) {
        text += &format!("{limits}\n");
    }
    text += &counterexample(board, run);
    text += &format!("\n{BOLD}Why{BOLD:#}\n");
    for finding in &judgement.findings {
        text += &format!(
            "\n  -{}",
            &indented(&wrapped(&finding.message, console::width().min(100) - 4), 4)[3..]
        );
        if !finding.drawing.is_empty() {
            text += &format!("\n{}", indented(&finding.drawing, 6));
        }
    }
    if judgement.findings.is_empty() {
        let next = if run.stderr.trim().is_empty() {
            "Follow your program by hand on the board above."
        } else {
            "Start from its own message above."
        };
        text += &format!("\n  The experiments found no cause. {next}\n");
    }
    text
}

fn counterexample(board: &Board, run: &Run) -> String {
    let did = match (run.end, run.stdout.trim()) {
        (End::Finished, "") => "prints nothing".into(),
        (End::Finished, number) if number.parse::<i64>().is_ok() => format!("prints {number}"),
        (End::Finished, output) => format!("prints \"{}\"", shortened(output, 60)),
        (end, _) => end.to_string(),
    };
    let (grid, best) = (board.grid(), board.best());
    let view = View::around(&grid, best.cells(), 12, 12);
    let window = view.caption().map(|caption| format!("({caption})\n")).unwrap_or_default();
    let picture = view
        .draw(|cell| if best.cells().contains(&cell) { Mark::PIECE } else { Mark::NONE })
        + &window;
    let mut text = format!(
        "\nOn this {} board the answer is {}, the cells in [ ]. Your program {did}.\n\n{}",
        board.size(),
        best.sum(),
        indented(&picture, 4)
    );
    if matches!(run.end, End::Crashed(_) | End::OutOfMemory) && !run.stderr.trim().is_empty() {
        text += &format!(
            "\nIts standard error ends with:\n\n{}",
            quoted(last_lines(&run.stderr).into_iter())
        );
    }
    if board.values().len() > MOST_PRINTED_CELLS {
        return text + "\nThe board is too large to paste; --save FILE writes it.\n";
    }
    text + "\nThe input, ready to paste (--save FILE writes it):\n\n" + &board.text()
}

fn last_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.trim_end().lines().rev().take(15).collect();
    lines.reverse();
    lines
}

/// A program's own words, made safe for the terminal.
fn quoted<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines
        .map(|line| format!("    {}", shortened(line, 300)).trim_end().to_string() + "\n")
        .collect()
}
