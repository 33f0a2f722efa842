//! Faults in what surrounds the search: the set-up, how input is read, and what is printed.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::boards::{Board, MIN_SIDE};
use crate::finding::{Finding, Io};
use crate::grade::{Grade, Place, numbers_in};
use crate::lab::Lab;
use crate::program::{Crash, End, Run};
use crate::workers;

/// Names that only Microsoft's compiler knows, each with its standard counterpart if it has one.
const MICROSOFT_NAMES: [(&str, Option<&str>); 12] = [
    ("sscanf_s", Some("sscanf")),
    ("fscanf_s", Some("fscanf")),
    ("scanf_s", Some("scanf")),
    ("sprintf_s", Some("snprintf")),
    ("printf_s", Some("printf")),
    ("gets_s", Some("fgets")),
    ("memcpy_s", Some("memcpy")),
    ("strtok_s", Some("strtok")),
    ("stdafx.h", None),
    ("pch.h", None),
    ("conio.h", None),
    ("windows.h", None),
];

/// How runtimes say that a file is not there.
const NO_SUCH_FILE: [&str; 5] =
    ["FileNotFound", "NoSuchFileException", "ENOENT", "No such file", "kind: NotFound"];

/// A program that fails at random on half its runs repeats a failure this often once in 32 times.
const MOST_RERUNS: usize = 5;

/// A slow run is repeated only until this much CPU time is spent.
const RERUN_TIME: Duration = Duration::from_secs(1);

/// Other faults may spoil most answers. But a number that is no answer is right by chance alone, and
/// so on fewer than one board in this many.
const RIGHT_BY_CHANCE: usize = 5;

pub fn of_compile_error(output: &str) -> Vec<Finding> {
    let output = output.to_lowercase();
    // Compilers also quote the source, where a name may stand in a comment.
    let is_complaint = |line: &&str| line.contains("error") || line.contains("undefined");
    let complaints: Vec<&str> = output.lines().filter(is_complaint).collect();
    let known =
        MICROSOFT_NAMES.iter().find(|(name, _)| complaints.iter().any(|line| line.contains(name)));
    Vec::from_iter(known.map(|&(name, instead)| Finding::Io(Io::NotPortable { name, instead })))
}

/// A run on `board` that prints something else than `first`, or crashes where that did not.
pub fn differing_run(lab: &Lab<'_>, board: &Board, first: &Run) -> Result<Option<Arc<Run>>> {
    let reruns = (RERUN_TIME.div_duration_f64(first.usage.time) as usize).clamp(1, MOST_RERUNS);
    let (program, input) = (lab.program, board.text());
    let rerun = |(): &()| match program.run(&input) {
        Ok(run) if run.end.is_overrun() => ControlFlow::Break(Ok(None)),
        Ok(run)
            if run.stdout == first.stdout
                && (run.end == End::Finished) == (first.end == End::Finished) =>
        {
            ControlFlow::Continue(Ok(None))
        }
        other => ControlFlow::Break(other.map(|run| Some(Arc::new(run)))),
    };
    let mut last = Ok(None);
    workers::share(&vec![(); reruns], lab.setup.threads, rerun, |_, outcome| last = outcome);
    last
}

/// Whether the runs on `boards` that exit with an error have printed their answer by then. If so, the
/// lab learns to look past that.
pub fn bad_exit_code<'a>(
    lab: &mut Lab<'_>,
    boards: impl Iterator<Item = &'a Board>,
) -> Result<Option<Io>> {
    let (mut failed, mut right) = (0, Vec::new());
    for board in boards {
        let run = lab.run(board)?;
        let End::Crashed(Crash::ExitCode(code)) = run.end else { continue };
        failed += 1;
        if run.stdout.trim() == board.answer().to_string() {
            right.push((board, run, code));
        }
    }
    if right.len() <= failed / RIGHT_BY_CHANCE {
        return Ok(None);
    }
    lab.reading.ignores_exit_code = true;
    // What follows the board makes a difference only to a program that reads on.
    let (board, once, code) = &right[0];
    let twice = lab.program.run(&board.text().repeat(2))?;
    let answers_again = twice.stdout.len() > once.stdout.len();
    Ok(Some(Io::ExitCode { code: *code, reads_on: twice.end == End::Finished || answers_again }))
}

/// What it means that runs on boards with different answers all come out the same.
pub fn same_on_all(lab: &Lab<'_>, runs: &[Arc<Run>]) -> Option<Io> {
    let (first, boards) = (&runs[0], runs.len());
    if runs.iter().any(|run| run.end != first.end || run.stdout != first.stdout) {
        return None;
    }
    let files = lab.program.opened_files();
    let input_file = files.iter().find(|file| !file.is_for_output).cloned();
    let lacks_file = NO_SUCH_FILE.iter().any(|sign| first.stderr.contains(sign));
    // A command's interpreter says the same of a script that is not there.
    let opens_file =
        input_file.is_some() || lacks_file && !first.stderr.contains("can't open file");
    if opens_file && !first.read_input {
        return Some(Io::ReadsFile(input_file));
    }
    if first.end != End::Finished {
        return None;
    }
    let printed = first.stdout.trim().to_string();
    Some(if printed.is_empty() {
        let file = files.into_iter().find(|file| file.is_for_output);
        Io::NoOutput { silent: boards, boards, file }
    } else if numbers_in(&printed).next().is_none() {
        Io::NoNumber { printed }
    } else {
        Io::SameOutput { printed, boards }
    })
}

/// On a board of equal values, joining them repeats the value's digits. No sum does that for both a
/// value of one digit and a value of two.
pub fn joins_digits(lab: &mut Lab<'_>) -> Result<Option<Io>> {
    let mut found = None;
    for value in [7, 12] {
        let run = lab.run(&Board::flat(MIN_SIDE, value))?;
        let (printed, digits) = (run.stdout.trim(), value.to_string());
        // A sum that starts from 0 keeps that in front.
        let joined = printed.trim_start_matches('0');
        let times = joined.len() / digits.len();
        if times < 2 || joined != digits.repeat(times) {
            return Ok(None);
        }
        found = Some(Io::JoinsDigits { value, printed: printed.into() });
    }
    Ok(found)
}

/// Whether every answer is right for the board as a loop would read it that is off by one.
pub fn misread_rows(lab: &mut Lab<'_>) -> Result<Option<Io>> {
    let boards = lab.tests().small_boards();
    'lengths: for one_more in [true, false] {
        for board in boards.clone() {
            let row_len = if one_more { board.cols + 1 } else { board.cols - 1 };
            let misread = Board::new(board.rows, board.cols.min(row_len), |(row, col)| {
                let index = row * row_len + col;
                if index < board.area() {
                    board.at((index / board.cols, index % board.cols))
                } else {
                    0
                }
            });
            if lab.answer(board)? != Some(misread.answer()) {
                continue 'lengths;
            }
        }
        return Ok(Some(Io::MisreadsRows { one_more, boards: boards.count() }));
    }
    Ok(None)
}

/// Output that is not just a number. The lab learns here where the answer stands in it, so that
/// other faults show through.
pub fn around_the_answer(lab: &mut Lab<'_>) -> Option<Io> {
    let runs = lab.tests().small_boards().filter_map(|board| Some((board, lab.recall(board)?)));
    let boards = runs.clone().count();
    let garbled: Vec<(i64, Arc<Run>)> = runs
        .filter(|(board, run)| Grade::strict(board, run) == Grade::Garbled)
        .map(|(board, run)| (board.answer(), run))
        .collect();
    let count = |holds: fn(&str, i64) -> bool| {
        garbled.iter().filter(|(answer, run)| holds(&run.stdout, *answer)).count()
    };
    let printed = garbled.first()?.1.stdout.trim();
    if count(|output, _| output.trim().is_empty()) == garbled.len() {
        return Some(Io::NoOutput { silent: garbled.len(), boards, file: None });
    }
    if count(|output, _| numbers_in(output).next().is_none()) == garbled.len() {
        return Some(Io::NoNumber { printed: printed.into() });
    }

    let first = count(|output, answer| numbers_in(output).next() == Some(answer));
    let last = count(|output, answer| numbers_in(output).next_back() == Some(answer));
    if first.max(last) > garbled.len() / RIGHT_BY_CHANCE {
        lab.reading.place = Some(if first > last { Place::First } else { Place::Last });
    }
    // Somewhere in a long dump a number matches more easily, so there half the outputs must hold it.
    let holds_answer = |output: &str, answer| numbers_in(output).any(|number| number == answer);
    let has_answer = lab.reading.place.is_some() || count(holds_answer) > garbled.len() / 2;
    let (answer, run) = garbled.iter().find(|(answer, run)| {
        let is_extra = has_answer || numbers_in(&run.stdout).count() > 1;
        is_extra && holds_answer(&run.stdout, *answer) == has_answer
    })?;
    Some(Io::ExtraOutput { answer: *answer, printed: run.stdout.trim().into(), has_answer })
}
