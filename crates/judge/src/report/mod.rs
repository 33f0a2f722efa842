//! A judgement for a person, for a program, or as a row of a table.

pub mod json;
mod names;
pub mod table;
pub mod text;
pub mod wording;

use super::Verdict;

/// Enough of a program's standard error to hold the end of a traceback.
const STDERR_LINES: usize = 15;

/// The verdict's name for programs, which is kept for good.
fn name_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "accepted",
        Verdict::WrongAnswer => "wrong-answer",
        Verdict::TimeLimit => "time-limit",
        Verdict::MemoryLimit => "memory-limit",
        Verdict::OutputLimit => "output-limit",
        Verdict::RuntimeError => "runtime-error",
        Verdict::CompileError => "compile-error",
    }
}

/// What stands for the verdict of a program that could not be judged.
const NOT_JUDGED: &str = "not-judged";

fn last_lines(text: &str) -> Vec<&str> {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    lines[lines.len().saturating_sub(STDERR_LINES)..].to_vec()
}
