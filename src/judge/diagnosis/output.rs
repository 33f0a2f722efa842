//! Is the right answer there, among other output?

use super::Finding;
use crate::judge::boards::TestSet;
use crate::judge::lab::{Grade, Lab, numbers_in};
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
    // In a long dump a number may match by chance, so most outputs must hold it.
    let (answer, run) = garbled.iter().find(|(answer, run)| {
        2 * anywhere > garbled.len() && numbers_in(&run.stdout).any(|number| number == *answer)
    })?;
    let message = format!(
        "The right answer is there, but with extra output: for {answer} it prints \"{}\". Print the number alone; prompts and debugging can go to standard error.",
        shortened(run.stdout.trim(), 60)
    );
    Some(Finding::new("extra-output", message))
}
