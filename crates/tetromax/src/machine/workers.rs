//! Threads that take jobs until none is left.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Machine;
use super::threads::{lock, on_threads};
use crate::message::{Error, Result};

/// Vector operations, counted per cell, after which starting threads costs less than it saves.
const WORK_WORTH_THREADS: usize = 40_000_000;

/// The work that a job did, or its place in the order of jobs and its error.
pub(crate) type Outcome = std::result::Result<usize, (usize, Error)>;

pub(crate) struct Workers<'a> {
    machine: &'a Machine,
    most: usize,
}

impl<'a> Workers<'a> {
    /// At most `most` threads, the calling one included.
    pub fn new(machine: &'a Machine, most: usize) -> Self {
        Self { machine, most }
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
        while self.machine.threads.is_none() && work < WORK_WORTH_THREADS {
            match job(&mut first) {
                Some(outcome) => work = work.saturating_add(outcome.map_err(|(_, error)| error)?),
                None => return Ok(vec![first]),
            }
        }

        let failed = AtomicBool::new(false);
        let (first, states, errors) =
            (Mutex::new(Some(first)), Mutex::new(Vec::new()), Mutex::new(Vec::new()));
        on_threads(self.machine.thread_count().min(self.most), &|| {
            let begun = lock(&first).take();
            let mut state = begun.unwrap_or_else(&start);
            while !failed.load(Relaxed)
                && let Some(outcome) = job(&mut state)
            {
                if let Err(error) = outcome {
                    failed.store(true, Relaxed);
                    lock(&errors).push(error);
                }
            }
            lock(&states).push(state);
        });
        let earliest = lock(&errors).drain(..).min_by_key(|&(order, _)| order);
        match earliest {
            Some((_, error)) => Err(error),
            None => Ok(std::mem::take(&mut lock(&states))),
        }
    }
}
