//! Progress bars. They appear on a terminal only, once the work has taken a while, and leave no trace.

use std::io::{self, IsTerminal, Read};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);

pub struct Bar {
    template: &'static str,
    /// `None` where no bar is to be drawn.
    started: Option<Instant>,
    shown: OnceLock<ProgressBar>,
}

impl Bar {
    /// `template` is in the language of the crate `indicatif`.
    pub fn new(template: &'static str) -> Self {
        Self {
            template,
            started: io::stderr().is_terminal().then(Instant::now),
            shown: OnceLock::new(),
        }
    }

    pub fn update(&self, done: u64, total: u64, message: impl FnOnce() -> String) {
        if self.started.is_some_and(|started| started.elapsed() >= PATIENCE) {
            let style = || {
                ProgressStyle::with_template(self.template)
                    .unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            let bar = self.shown.get_or_init(|| ProgressBar::new(total).with_style(style()));
            bar.set_length(total);
            bar.set_position(done);
            bar.set_message(message());
        }
    }

    pub fn clear(&self) {
        self.shown.get().into_iter().for_each(ProgressBar::finish_and_clear);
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
    total: u64,
    bar: Bar,
}

impl<R> Reading<R> {
    pub fn new(input: R, total: Option<u64>) -> Self {
        let template = if total.is_some() {
            "reading {bar:30} {bytes} of {total_bytes}, {eta} left"
        } else {
            "reading {spinner} {bytes}"
        };
        Self { input, done: 0, total: total.unwrap_or(0), bar: Bar::new(template) }
    }
}

impl<R: Read> Read for Reading<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer)?;
        self.done += read as u64;
        if read == 0 {
            self.bar.clear()
        } else {
            self.bar.update(self.done, self.total, String::new)
        }
        Ok(read)
    }
}
