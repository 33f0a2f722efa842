//! Counts work, and now and then looks whether to stop or to report.

use std::time::{Duration, Instant};

use crate::watch::{Progress, Watch};

/// Work between two looks: about a millisecond.
const STRIDE: usize = 20_000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// The search was told to stop.
#[derive(Debug)]
pub(super) struct Stopped;

pub(super) type Running<T> = Result<T, Stopped>;

pub(super) struct Clock<'a> {
    /// In visits of a cell.
    pub work: usize,
    next_look: usize,
    progress: Option<Progress>,
    reported: Option<Instant>,
    watch: &'a Watch,
}

impl<'a> Clock<'a> {
    pub fn new(watch: &'a Watch) -> Self {
        Self { work: 0, next_look: 0, progress: None, reported: None, watch }
    }

    /// Sets what the next report says.
    pub fn note(&mut self, progress: Progress) {
        self.progress = Some(progress);
    }

    #[inline]
    pub fn tick(&mut self, work: usize) -> Running<()> {
        self.work += work;
        if self.work < self.next_look { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Running<()> {
        self.next_look = self.work + STRIDE;
        if let Some(progress) = self
            .progress
            .filter(|_| self.reported.is_none_or(|last| last.elapsed() >= REPORT_EVERY))
        {
            self.reported = Some(Instant::now());
            self.watch.report(progress);
        }
        if self.watch.says_stop() { Err(Stopped) } else { Ok(()) }
    }
}
