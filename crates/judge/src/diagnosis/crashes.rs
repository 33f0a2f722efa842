//! Crashes, and what the program's message, its signal or its compiler says of them.

use std::sync::Arc;

use anyhow::Result;

use crate::boards::Board;
use crate::finding::{CrashCause, CrashesOn, Halt};
use crate::grade::Grade;
use crate::lab::Lab;
use crate::program::{Crash, End, Run, Toolchain};

/// How GCC and Clang warn of a function that has no `return` at all.
const NO_RETURN: [&str; 2] = ["no return statement in function", "does not return a value ["];

/// Parts of the messages of the runtimes, and what they mean.
const SIGNS: [(CrashCause, &[&str]); 3] = [
    (
        CrashCause::Reading,
        &[
            "invalid literal for int",
            "values to unpack",
            "EOFError",
            "NumberFormatException",
            "InputMismatchException",
            "StringTokenizer.nextToken",
            "Scanner.throwFor",
            "ParseIntError",
        ],
    ),
    (
        CrashCause::Index,
        &[
            "IndexError",
            "IndexOutOfBoundsException",
            "index out of ",
            "std::out_of_range",
            "properties of undefined",
        ],
    ),
    (CrashCause::TextForNumber, &["'int' and 'str'", "'str' and 'int'", "only concatenate str"]),
];

/// A cause that one run shows beyond doubt, and that would make further runs slow or erratic.
pub fn evident(lab: &Lab<'_>, board: &Board, run: &Run) -> Result<Option<Halt>> {
    // In C such a function does no harm unless its value is used, and nor does one that hundreds of
    // small boards have got past.
    let is_cpp = matches!(lab.program.toolchain, Some(Toolchain::Cpp17 | Toolchain::Cpp20));
    let is_suspect = is_cpp && run.end != End::Finished && lab.tests().is_small(board.size());
    let warnings = if is_suspect { lab.program.warnings()? } else { "" };
    if NO_RETURN.iter().any(|sign| warnings.contains(sign)) {
        return Ok(Some(Halt::MissingReturn(run.end)));
    }
    Ok(run.overflowed_stack.then(|| Halt::StackOverflow { end: run.end, size: board.size() }))
}

pub fn on_all(runs: &[Arc<Run>]) -> Option<Halt> {
    if !runs.iter().all(|run| matches!(run.end, End::Crashed(_))) {
        return None;
    }
    describe(runs.last()?, CrashesOn::All(runs.len()))
}

/// The crash on the counterexample, if more can be said than that it happens, or else a crash on
/// some other small board.
pub fn on_some_boards(lab: &mut Lab<'_>, counterexample: &Board) -> Result<Option<Halt>> {
    if lab.grade(counterexample)? == Grade::Crashed {
        let halt = describe(&*lab.run(counterexample)?, CrashesOn::Counterexample);
        return Ok(halt.filter(|halt| matches!(halt, Halt::Crashes { cause: Some(_), .. })));
    }
    for board in lab.tests().small_boards() {
        if lab.grade(board)? == Grade::Crashed {
            return Ok(describe(&*lab.run(board)?, CrashesOn::Another(board.size())));
        }
    }
    Ok(None)
}

fn describe(run: &Run, on: CrashesOn) -> Option<Halt> {
    let End::Crashed(crash) = run.end else { return None };
    let cause = match crash {
        Crash::BadAccess => Some(CrashCause::BadAccess),
        Crash::DivisionByZero => Some(CrashCause::DivisionByZero),
        Crash::ExitCode(_) | Crash::Signal(_) => SIGNS
            .iter()
            .find(|(_, signs)| signs.iter().any(|sign| run.stderr.contains(sign)))
            .map(|&(cause, _)| cause),
    };
    Some(Halt::Crashes { crash, on, cause })
}
