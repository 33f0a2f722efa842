//! Threads that take jobs until none is left. They are scoped, since a pool would hang after `fork`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::Machine;
use crate::message::{Error, Result};

/// Vector operations, counted per cell, after which starting threads costs less than it saves.
const WORK_WORTH_THREADS: usize = 40_000_000;

/// The work that a job did, or its place in the order of jobs and its error.
pub(crate) type Outcome = std::result::Result<usize, (usize, Error)>;

pub(crate) struct Workers {
    threads: Option<usize>,
    most: usize,
}

impl Workers {
    /// At most `most` threads, the calling one included.
    pub fn new(machine: &Machine, most: usize) -> Self {
        Self { threads: machine.threads, most }
    }

    /// Calls `job` until it returns `None` or fails, and returns each thread's state or the error
    /// of the earliest job. The calling thread works alone until `work`, known beforehand, and the
    /// work that jobs report add up to enough for more.
    pub fn run<W: Send>(
        &self,
        mut work: usize,
        start: impl Fn() -> W + Sync,
        job: impl Fn(&mut W) -> Option<Outcome> + Sync,
    ) -> Result<Vec<W>> {
        let mut first = start();
        while self.threads.is_none() && work < WORK_WORTH_THREADS {
            match job(&mut first) {
                Some(outcome) => work = work.saturating_add(outcome.map_err(|(_, error)| error)?),
                None => return Ok(vec![first]),
            }
        }

        let failed = AtomicBool::new(false);
        let finish = |mut state: W| {
            while !failed.load(Relaxed)
                && let Some(outcome) = job(&mut state)
            {
                outcome.inspect_err(|_| failed.store(true, Relaxed))?;
            }
            Ok(state)
        };
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let ends: Vec<std::result::Result<W, (usize, Error)>> = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let helpers: Vec<_> = (1..self.threads.unwrap_or_else(cores).min(self.most))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, || finish(start())).ok())
                .collect();
            let own = finish(first);
            let joined = helpers.into_iter().map(|helper| helper.join());
            joined
                .map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .chain([own])
                .collect()
        });
        match ends.iter().filter_map(|end| end.as_ref().err()).min_by_key(|(order, _)| order) {
            Some((_, error)) => Err(error.clone()),
            None => Ok(ends.into_iter().flatten().collect()),
        }
    }
}
