//! Lets threads at a shared state one at a time, in the order of their numbers.

use std::sync::{Condvar, Mutex, PoisonError};

use crate::machine::lock;
use crate::message::Result;

pub(super) struct Sequencer<S> {
    queue: Mutex<Queue<S>>,
    moved: Condvar,
}

struct Queue<S> {
    next: usize,
    /// The threads that wait for their turn. Waking none would still cost a system call.
    waiting: usize,
    failed: bool,
    state: S,
}

impl<S> Sequencer<S> {
    pub fn new(state: S) -> Self {
        let queue = Queue { next: 0, waiting: 0, failed: false, state };
        Self { queue: Mutex::new(queue), moved: Condvar::new() }
    }

    /// Runs `step` once those of all lower numbers have run. Gives `None` if one of them failed.
    pub fn in_turn<T>(
        &self,
        number: usize,
        step: impl FnOnce(&mut S) -> Result<T>,
    ) -> Option<Result<T>> {
        let mut queue = lock(&self.queue);
        queue.waiting += 1;
        let mut queue = self
            .moved
            .wait_while(queue, |queue| queue.next != number && !queue.failed)
            .unwrap_or_else(PoisonError::into_inner);
        queue.waiting -= 1;
        if queue.failed {
            return None;
        }
        let outcome = step(&mut queue.state);
        queue.next = number + 1;
        queue.failed = outcome.is_err();
        let is_awaited = queue.waiting > 0;
        drop(queue);
        if is_awaited {
            self.moved.notify_all();
        }
        Some(outcome)
    }

    pub fn into_state(self) -> S {
        self.queue.into_inner().unwrap_or_else(PoisonError::into_inner).state
    }
}
