//! Runs a program on boards, and remembers what it did on each.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};

use super::boards::{Board, TestSet};
use super::grade::{Grade, Reading};
use super::program::{Program, Run};
use super::{Judgement, workers};

/// Experiments end once this many runs have hit a limit, since each such run is slow.
const MOST_OVERRUNS: usize = 3;

/// The error that ends the experiments. What they found until then stands.
#[derive(Debug)]
pub struct CutShort;

impl fmt::Display for CutShort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the program's runs take too long for more experiments")
    }
}

/// How far a check has come.
#[derive(Clone, Copy)]
pub enum Progress {
    Testing {
        done: usize,
        total: usize,
    },
    Diagnosing {
        runs: usize,
    },
    /// Of several programs.
    Grading {
        done: usize,
        total: usize,
    },
}

/// What every check is done with.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub tests: &'a TestSet,
    /// After this, no experiment starts a run.
    pub time: Duration,
    pub threads: usize,
    pub notify: &'a dyn Fn(Progress),
    /// Hears of a failure and its board, before the causes are known.
    pub announce: &'a dyn Fn(&Judgement) -> Result<()>,
}

pub struct Lab<'a> {
    pub program: &'a Program,
    pub setup: Setup<'a>,
    pub reading: Reading,
    /// Whether a board has failed, so that further runs are experiments.
    pub is_diagnosing: bool,
    /// The boards on which it hit a limit.
    pub overruns: Vec<Board>,
    runs: BTreeMap<Board, Arc<Run>>,
    skipped: usize,
    /// What the runs have taken. No clock tells that, since in a class they also wait for others.
    spent: Arc<Mutex<Duration>>,
}

impl<'a> Lab<'a> {
    pub fn new(program: &'a Program, setup: Setup<'a>) -> Self {
        Self {
            program,
            setup,
            reading: Reading::default(),
            is_diagnosing: false,
            overruns: Vec::new(),
            runs: BTreeMap::new(),
            skipped: 0,
            spent: Arc::default(),
        }
    }

    pub fn tests(&self) -> &'a TestSet {
        self.setup.tests
    }

    /// Whether the board is one that the program has to cope with.
    pub fn allows(&self, board: &Board) -> bool {
        board.size().longer_side() <= self.tests().max_side
    }

    pub fn recall(&self, board: &Board) -> Option<Arc<Run>> {
        self.runs.get(board).cloned()
    }

    /// Runs the board alone, unless it has been run.
    pub fn run(&mut self, board: &Board) -> Result<Arc<Run>> {
        self.prepare([board])?;
        self.recall(board).context(CutShort)
    }

    /// The program's answer, looking past what is known to surround it.
    pub fn answer(&mut self, board: &Board) -> Result<Option<i64>> {
        Ok(if self.allows(board) { self.reading.answer(&*self.run(board)?) } else { None })
    }

    /// The grade of [`answer`](Self::answer).
    pub fn grade(&mut self, board: &Board) -> Result<Grade> {
        if !self.allows(board) {
            return Ok(Grade::Untried);
        }
        Ok(self.reading.grade(board, &*self.run(board)?))
    }

    pub fn passes(&mut self, board: &Board) -> Result<bool> {
        Ok(self.grade(board)? == Grade::Right)
    }

    pub fn fails(&mut self, board: &Board) -> Result<bool> {
        Ok(self.grade(board)?.fault().is_some())
    }

    /// Runs boards on all threads, for [`run`](Self::run) to recall, while there is time.
    pub fn prepare<'b>(&mut self, boards: impl IntoIterator<Item = &'b Board>) -> Result<()> {
        let time = self.setup.time;
        self.prepare_by(boards.into_iter().map(|board| (board, time)))
    }

    /// Skips each board whose time has passed when its turn comes. It stops at the first that hits a
    /// limit or, before the diagnosis, that fails at all.
    pub fn prepare_by<'b>(
        &mut self,
        slots: impl Iterator<Item = (&'b Board, Duration)>,
    ) -> Result<()> {
        if self.overruns.len() >= MOST_OVERRUNS {
            return Ok(());
        }
        let mut seen = BTreeSet::new();
        let is_due = |board| self.allows(board) && !self.runs.contains_key(board);
        let slots = Vec::from_iter(slots.filter(|&(board, _)| is_due(board) && seen.insert(board)));
        let (program, is_diagnosing) = (self.program, self.is_diagnosing);
        let (threads, spent) = (self.setup.threads.min(slots.len()), Arc::clone(&self.spent));
        let spent = || spent.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |&(board, latest): &(&Board, Duration)| {
            if *spent() > latest {
                return ControlFlow::Continue(None);
            }
            let run =
                program.run(&board.text()).inspect(|run| *spent() += run.took / threads as u32);
            let goes_on = match &run {
                Ok(run) if is_diagnosing => !run.end.is_overrun(),
                Ok(run) => Grade::strict(board, run) == Grade::Right,
                Err(_) => false,
            };
            if goes_on { ControlFlow::Continue(Some(run)) } else { ControlFlow::Break(Some(run)) }
        };
        let mut outcome = Ok(());
        workers::share(&slots, threads, work, |number, run| match run {
            Some(Ok(run)) => self.record(slots[number].0, run),
            Some(Err(error)) => outcome = Err(error),
            None => self.skipped += 1,
        });
        outcome
    }

    fn record(&mut self, board: &Board, run: Run) {
        if run.end.is_overrun() {
            self.overruns.push(board.clone());
        }
        self.runs.insert(board.clone(), Arc::new(run));
        let (runs, total) = (self.runs.len(), self.tests().all.len());
        (self.setup.notify)(if self.is_diagnosing {
            Progress::Diagnosing { runs }
        } else {
            Progress::Testing { done: runs + self.skipped, total }
        });
    }
}
