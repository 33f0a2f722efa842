//! Progress bars. They appear on a terminal only, once the work has taken a while, and leave no trace.
//!
//! The usual crate for them links the maths library, whose loading is a tenth of a 500x500 run.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(80);
const WIDTH: usize = 20;

pub struct Bar {
    /// `None` where no bar is to be drawn.
    started: Option<Instant>,
    /// When the bar was last drawn, and how long that line is.
    drawn: Mutex<Option<(Instant, usize)>>,
}

impl Default for Bar {
    fn default() -> Self {
        Self { started: io::stderr().is_terminal().then(Instant::now), drawn: Mutex::new(None) }
    }
}

impl Bar {
    /// `share` is how much is done, from 0 to 1, if that is known.
    pub fn update(&self, share: Option<f64>, message: impl FnOnce() -> String) {
        let Some(elapsed) =
            self.started.map(|started| started.elapsed()).filter(|&elapsed| elapsed >= PATIENCE)
        else {
            return;
        };
        let mut drawn = self.drawn.lock().unwrap_or_else(PoisonError::into_inner);
        if drawn.is_some_and(|(at, _)| at.elapsed() < REDRAW) {
            return;
        }
        let bar = share.map(|share| {
            format!("[{:WIDTH$}] ", "#".repeat((share.clamp(0.0, 1.0) * WIDTH as f64) as usize))
        });
        let columns = terminal_size::terminal_size_of(io::stderr())
            .map_or(80, |(width, _)| usize::from(width.0));
        let line = format!("{}{}, {} s", bar.unwrap_or_default(), message(), elapsed.as_secs());
        let (line, covered): (String, usize) =
            (line.chars().take(columns - 1).collect(), drawn.map_or(0, |(_, len)| len));
        _ = write!(io::stderr(), "\r{line:covered$}");
        *drawn = Some((Instant::now(), line.len()));
    }

    pub fn clear(&self) {
        if let Some((_, len)) = self.drawn.lock().unwrap_or_else(PoisonError::into_inner).take() {
            // Two more for the ^C that a terminal echoes.
            _ = write!(io::stderr(), "\r{:1$}\r", "", len + 2);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}

/// An input that shows how far it has been read.
pub struct Reading<R> {
    input: R,
    done: u64,
    total: Option<u64>,
    bar: Bar,
}

impl<R> Reading<R> {
    pub fn new(input: R, total: Option<u64>) -> Self {
        Self { input, done: 0, total, bar: Bar::default() }
    }
}

impl<R: Read> Read for Reading<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer)?;
        self.done += read as u64;
        let share = self.total.map(|total| self.done as f64 / total as f64);
        if read == 0 {
            self.bar.clear()
        } else {
            self.bar.update(share, || format!("read {} MiB", self.done >> 20))
        }
        Ok(read)
    }
}
