//! Long work that Ctrl-C can stop. Python handles signals only on its main thread, so the work gets another.

use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use tetromax::Cancel;

use crate::wording::exception;

/// Too short for a person to notice, and long enough to leave the GIL to other threads.
const SIGNAL_POLL: Duration = Duration::from_millis(50);

/// Runs `work` without the GIL. If a signal handler raises meanwhile, `cancel` is used to end it.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    cancel: &Cancel,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            // The channel carries nothing. It closes when the work ends, in whatever way.
            let (running, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work()
            });
            let worker = worker.map_err(|error| {
                PyMemoryError::new_err(format!("there is no room for another thread: {error}"))
            })?;
            let mut signalled = Ok(());
            while signalled.is_ok()
                && ended.recv_timeout(SIGNAL_POLL) == Err(RecvTimeoutError::Timeout)
            {
                signalled = Python::attach(|py| py.check_signals());
            }
            if signalled.is_err() {
                cancel.cancel();
            }
            let result = worker.join();
            signalled?;
            result.map_err(|_| PyRuntimeError::new_err("tetromax failed; this is a bug in it"))
        })
    })
}

/// What a Python function has raised that the library called.
#[derive(Default)]
pub struct Raised(OnceLock<PyErr>);

impl Raised {
    /// The library gets an error of its own in its place.
    pub fn keep<T>(&self, called: PyResult<T>) -> tetromax::Result<T> {
        called.map_err(|raised| {
            _ = self.0.set(raised);
            std::io::Error::other("a Python function has raised").into()
        })
    }

    pub fn check(&self) -> PyResult<()> {
        self.0.get().map_or(Ok(()), |raised| Err(Python::attach(|py| raised.clone_ref(py))))
    }

    /// Raises that, or else any error of the library.
    pub fn or<T>(&self, result: tetromax::Result<T>) -> PyResult<T> {
        self.check()?;
        result.map_err(exception)
    }
}
