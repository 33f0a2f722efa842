//! Starts and joins threads. They are scoped, since a pool would hang after `fork`.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

/// Calls `work` on this thread and on `count - 1` others, and waits for all. The system may refuse a
/// thread, so each call must go on until no work is left.
pub(super) fn on_threads(count: usize, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..count)
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        work();
        for helper in helpers {
            helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    });
}

/// A panic is passed on when its thread is joined, so poison tells nothing more.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
