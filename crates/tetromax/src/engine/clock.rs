//! Counts work, and now and then looks whether to stop or to report.

use std::time::{Duration, Instant};

use super::control::{Control, Progress};

/// Work between two looks: about a millisecond.
const STRIDE: usize = 20_000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// The engine was asked to stop.
#[derive(Debug)]
pub(crate) struct Stopped;

pub(crate) type Running<T> = Result<T, Stopped>;

pub(crate) struct Clock<'a> {
    /// In visits of a cell.
    pub work: usize,
    next_look: usize,
    progress: Option<Progress>,
    reported: Option<Instant>,
    control: &'a Control,
}

impl<'a> Clock<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { work: 0, next_look: 0, progress: None, reported: None, control }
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

    /// Reports if that is due, and stops if asked to.
    #[cold]
    pub fn look(&mut self) -> Running<()> {
        self.next_look = self.work + STRIDE;
        if let Some(progress) = self.progress
            && self.reported.is_none_or(|last| last.elapsed() >= REPORT_EVERY)
        {
            self.reported = Some(Instant::now());
            self.control.report(progress);
        }
        if self.control.should_stop() { Err(Stopped) } else { Ok(()) }
    }
}
