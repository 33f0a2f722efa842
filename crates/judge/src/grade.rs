//! How a run compares with the right answer.

use std::cmp::Ordering;

use super::boards::Board;
use super::program::{Crash, End, Run};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    #[default]
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Right,
    Low,
    High,
    /// The output is not just a number.
    Garbled,
    Crashed,
    Overran(Verdict),
    /// The board has a side beyond the limit, so it was not run.
    Untried,
}

impl Grade {
    /// As a judge sees it: the output, split at blanks, is the answer and nothing else.
    pub fn strict(board: &Board, run: &Run) -> Self {
        let printed = run.stdout.trim();
        let number = printed.parse().ok().filter(|number: &i64| number.to_string() == printed);
        Self::of(board, run, number.filter(|_| run.end == End::Finished))
    }

    /// Takes `answer` for what the run printed.
    fn of(board: &Board, run: &Run, answer: Option<i64>) -> Self {
        match (answer.map(|answer| answer.cmp(&board.answer())), run.end) {
            (Some(Ordering::Less), _) => Self::Low,
            (Some(Ordering::Equal), _) => Self::Right,
            (Some(Ordering::Greater), _) => Self::High,
            (None, End::Finished) => Self::Garbled,
            (None, End::Crashed(_)) => Self::Crashed,
            (None, End::OutOfTime | End::Waiting) => Self::Overran(Verdict::TimeLimit),
            (None, End::OutOfMemory) => Self::Overran(Verdict::MemoryLimit),
            (None, End::TooMuchOutput) => Self::Overran(Verdict::OutputLimit),
        }
    }

    /// The verdict of a failure.
    pub fn fault(self) -> Option<Verdict> {
        match self {
            Self::Right | Self::Untried => None,
            Self::Low | Self::High | Self::Garbled => Some(Verdict::WrongAnswer),
            Self::Crashed => Some(Verdict::RuntimeError),
            Self::Overran(verdict) => Some(verdict),
        }
    }
}

/// Where a program's answer is, as far as its right answers have shown. Experiments go by this, so
/// that other faults show through, and no number is taken for the answer on a guess.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// Among several numbers.
    pub place: Option<Place>,
    /// Whether it answers, and then exits with an error.
    pub ignores_exit_code: bool,
}

#[derive(Clone, Copy)]
pub enum Place {
    First,
    Last,
}

impl Reading {
    pub fn answer(self, run: &Run) -> Option<i64> {
        let is_excused =
            self.ignores_exit_code && matches!(run.end, End::Crashed(Crash::ExitCode(_)));
        let mut numbers = numbers_in(&run.stdout);
        match self.place {
            _ if run.end != End::Finished && !is_excused => None,
            Some(Place::First) => numbers.next(),
            Some(Place::Last) => numbers.next_back(),
            None => numbers.next().filter(|_| numbers.next().is_none()),
        }
    }

    pub fn grade(self, board: &Board, run: &Run) -> Grade {
        Grade::of(board, run, self.answer(run))
    }
}

/// The whole numbers in an output, whatever stands around them. `19.0` counts as one.
pub fn numbers_in(output: &str) -> impl DoubleEndedIterator<Item = i64> {
    let words = output.split(|mark: char| !mark.is_ascii_digit() && mark != '-' && mark != '.');
    words
        .filter_map(|word| word.trim_matches('.').parse().ok())
        .filter(|number: &f64| number.fract() == 0.0)
        .map(|number| number as i64)
}
