//! Faults in what surrounds the answer: other output, the exit code, or input that is never read.

use super::Finding;
use crate::judge::boards::{Board, TestSet};
use crate::judge::lab::{Grade, Lab, numbers_in};
use crate::judge::program::End;
use crate::system::console::shortened;

/// Also tells the lab where the answer stands, so that other faults show through the extra output.
pub fn extra(lab: &mut Lab<'_>, tests: &TestSet) -> Option<Finding> {
    let runs = tests.small.iter().filter_map(|test| Some((&test.board, lab.recall(&test.board)?)));
    let garbled: Vec<_> = runs
        .filter(|(board, run)| Grade::strict(board, run) == Grade::Garbled)
        .map(|(board, run)| (board.answer(), run))
        .collect();
    let count = |holds: fn(&str, i64) -> bool| {
        garbled.iter().filter(|(answer, run)| holds(&run.stdout, *answer)).count()
    };
    let first = count(|output, answer| numbers_in(output).next() == Some(answer));
    let last = count(|output, answer| numbers_in(output).next_back() == Some(answer));
    let anywhere = count(|output, answer| numbers_in(output).any(|number| number == answer));
    lab.answer_comes_first = first > last;

    if !garbled.is_empty() && garbled.iter().all(|(_, run)| run.stdout.trim().is_empty()) {
        let message = format!(
            "It prints nothing on {} of the {} small boards. The answer must go to standard output.",
            garbled.len(),
            tests.small.len()
        );
        return Some(Finding::new("no-output", message));
    }
    // In a long dump a number may match by chance. So most outputs must hold it, or, since other
    // faults may spoil most answers, many must hold it in the same place.
    let is_there = 2 * anywhere > garbled.len() || 5 * first.max(last) > garbled.len();
    let (answer, run) = garbled.iter().find(|(answer, run)| {
        is_there && numbers_in(&run.stdout).any(|number| number == *answer)
    })?;
    let (printed, advice) = (
        run.stdout.trim(),
        "Print the number alone; prompts and debugging can go to standard error.",
    );
    let advice =
        if printed.parse::<f64>().is_ok() { "Print it as a plain integer." } else { advice };
    let message = format!(
        "The right answer is there, but with extra output: for {answer} it prints \"{}\". {advice}",
        shortened(printed, 60)
    );
    Some(Finding::new("extra-output", message))
}

pub fn ignores_input(lab: &Lab<'_>, tests: &TestSet) -> Option<Finding> {
    let runs =
        tests.small.iter().map(|test| lab.recall(&test.board)).collect::<Option<Vec<_>>>()?;
    let printed = runs[0].stdout.trim();
    let is_constant = !printed.is_empty()
        && runs.iter().all(|run| run.end == End::Finished && run.stdout.trim() == printed);
    let message = format!(
        "It prints \"{}\" on all {} small boards, whatever they hold. The board comes on standard input, not in a file; and check that the best sum is ever updated.",
        shortened(printed, 60),
        runs.len()
    );
    is_constant.then(|| Finding::new("ignores-input", message))
}

pub fn bad_exit_code(lab: &Lab<'_>, board: &Board) -> Option<Finding> {
    let run = lab.recall(board)?;
    let End::Crashed(status) = run.end else { return None };
    let code = status.code().filter(|_| run.stdout.trim() == board.answer().to_string())?;
    let message = format!(
        "It prints the right answer, but then ends with exit code {code}. A judge takes anything but 0 for a crash."
    );
    Some(Finding::new("exit-code", message))
}
