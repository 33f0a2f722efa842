//! Runs a program on boards, each once, and grades what it does.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::{Result, ensure};

use super::Verdict;
use super::boards::Board;
use super::program::{End, Program, Run, kill_strays};
use crate::system::progress::Bar;

const MOST_THREADS: usize = 8;

/// Experiments end once this many runs have hit a limit, since each such run is slow.
const MOST_OVERRUNS: usize = 4;

/// The error that ends the experiments. What they found until then stands.
#[derive(Debug)]
pub struct TooSlow;

impl fmt::Display for TooSlow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the program hits its limits too often for experiments")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Right,
    Low,
    High,
    /// The output is not just a number.
    Garbled,
    Failed(Verdict),
}

impl Grade {
    /// As a judge sees it: the output, split at blanks, is the answer and nothing else.
    pub fn strict(board: &Board, run: &Run) -> Self {
        let printed = run.stdout.trim();
        Self::of(
            board,
            run,
            printed.parse().ok().filter(|number: &i64| number.to_string() == printed),
        )
    }

    fn of(board: &Board, run: &Run, answer: Option<i64>) -> Self {
        match run.end {
            End::Finished => answer.map_or(Self::Garbled, |answer| {
                [Self::Low, Self::Right, Self::High]
                    [(answer.cmp(&board.answer()) as i8 + 1) as usize]
            }),
            End::Crashed(_) => Self::Failed(Verdict::RuntimeError),
            End::OutOfTime => Self::Failed(Verdict::TimeLimit),
            End::OutOfMemory => Self::Failed(Verdict::MemoryLimit),
            End::TooMuchOutput => Self::Failed(Verdict::OutputLimit),
        }
    }

    /// `None` for a pass.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Right => None,
            Self::Low | Self::High | Self::Garbled => Some(Verdict::WrongAnswer),
            Self::Failed(verdict) => Some(verdict),
        }
    }

    pub fn is_overrun(self) -> bool {
        matches!(self, Self::Failed(verdict) if verdict != Verdict::RuntimeError)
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

pub struct Lab<'a> {
    pub program: &'a Program,
    /// Whether, among several numbers, the program's answer is the first and not the last.
    pub answer_comes_first: bool,
    runs: HashMap<Board, Arc<Run>>,
    overruns: usize,
    bar: Bar,
}

impl<'a> Lab<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            answer_comes_first: false,
            runs: HashMap::new(),
            overruns: 0,
            bar: Bar::default(),
        }
    }

    pub fn show_progress(&self, done: usize, total: usize) {
        self.bar.update(Some(done as f64 / total as f64), || format!("board {done} of {total}"));
    }

    fn show_experiments(&self, count: usize) {
        self.bar.update(None, || format!("a board failed; looking for the cause, run {count}"));
    }

    pub fn recall(&self, board: &Board) -> Option<Arc<Run>> {
        self.runs.get(board).cloned()
    }

    /// Runs the board alone, unless it has been run.
    pub fn run(&mut self, board: &Board) -> Result<Arc<Run>> {
        if let Some(run) = self.recall(board) {
            return Ok(run);
        }
        ensure!(self.overruns < MOST_OVERRUNS, TooSlow);
        let run = self.program.launch.run(&board.text(), self.program.limits);
        kill_strays();
        let run = Arc::new(run?);
        self.overruns += usize::from(is_overrun(&run));
        self.runs.insert(board.clone(), Arc::clone(&run));
        Ok(run)
    }

    /// The program's answer, looking past any extra output.
    pub fn answer(&mut self, board: &Board) -> Result<Option<i64>> {
        self.show_experiments(self.runs.len());
        let run = self.run(board)?;
        let mut numbers = numbers_in(&run.stdout).filter(|_| run.end == End::Finished);
        Ok(if self.answer_comes_first { numbers.next() } else { numbers.next_back() })
    }

    /// The grade of [`answer`](Self::answer).
    pub fn grade(&mut self, board: &Board) -> Result<Grade> {
        let answer = self.answer(board)?;
        Ok(Grade::of(board, &*self.run(board)?, answer))
    }

    /// Runs boards on all cores, up to the first failure, for [`run`](Self::run) to recall.
    pub fn run_until_failure<'b>(
        &mut self,
        boards: impl Iterator<Item = &'b Board>,
        total: usize,
    ) -> Result<()> {
        self.run_ahead(
            boards,
            |board, run| Grade::strict(board, run) != Grade::Right,
            |lab, done| lab.show_progress(done, total),
        )
    }

    /// Runs boards on all cores, for [`run`](Self::run) to recall.
    pub fn prepare<'b>(&mut self, boards: impl Iterator<Item = &'b Board>) -> Result<()> {
        self.run_ahead(boards, |_, _| false, Self::show_experiments)
    }

    fn run_ahead<'b>(
        &mut self,
        boards: impl Iterator<Item = &'b Board>,
        stop: fn(&Board, &Run) -> bool,
        show: impl Fn(&Self, usize) + Sync,
    ) -> Result<()> {
        let boards: Vec<&Board> = boards
            .filter(|board| !self.runs.contains_key(board) && self.overruns < MOST_OVERRUNS)
            .collect();
        let (next, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = || -> Result<Vec<(&Board, Run)>> {
            let mut done = Vec::new();
            while let Some(&board) =
                boards.get(next.fetch_add(1, Relaxed)).filter(|_| !stopped.load(Relaxed))
            {
                show(self, self.runs.len() + next.load(Relaxed));
                let run = self.program.launch.run(&board.text(), self.program.limits)?;
                stopped.fetch_or(is_overrun(&run) || stop(board, &run), Relaxed);
                // A limit only counts when the program had the machine to itself.
                done.extend((!is_overrun(&run)).then_some((board, run)));
            }
            Ok(done)
        };
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let finished: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .map(|worker| {
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        });
        kill_strays();
        for done in finished {
            self.runs.extend(done?.into_iter().map(|(board, run)| (board.clone(), Arc::new(run))));
        }
        Ok(())
    }
}

fn is_overrun(run: &Run) -> bool {
    !matches!(run.end, End::Finished | End::Crashed(_))
}
