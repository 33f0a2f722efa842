//! The row stream that every format feeds.
//!
//! Threads take turns to read a chunk, decode it at the same time, and then pass a relay in the order
//! of the file. Only in the relay is it known on which line and row a chunk starts, so that is where
//! errors are worded: they are the same with any number of threads.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::binary::Dtype;
use super::chunks::{Chunk, Chunks, Cut, MAX_LINE, too_long_without_values};
use super::layout::Layout;
use super::position::Position;
use super::text::{Decoded, Dialect, Scratch};
use crate::grid::Cells;
use crate::machine::{Machine, Workers};
use crate::message::{Error, ErrorKind, Place, Result};
use crate::number::Value;

/// Reading is serial, so more threads than this only cost memory.
const MOST_THREADS: usize = 8;

/// Chunks start small, since touching fresh memory would cost a small file more than its parsing.
const SMALL_CHUNKS: usize = 64;

pub(super) enum Decoder {
    Text(Dialect),
    Binary(Dtype),
}

/// The size that a header announces.
pub(super) struct Promise {
    pub rows: usize,
    pub cols: usize,
    pub place: Option<Place>,
    pub hint: Option<&'static str>,
}

impl Promise {
    fn cells(&self) -> usize {
        self.rows * self.cols
    }

    fn broken(&self, cells: usize) -> Error {
        let Self { rows, cols, .. } = *self;
        let found = if cells.is_multiple_of(cols) {
            format!("{} rows", cells / cols)
        } else {
            format!("{cells} of the {} values", self.cells())
        };
        let error = Error::input(format!(
            "the header promises {rows} rows of {cols} values, but the input ends after {found}"
        ));
        self.place.clone().into_iter().fold(error, Error::at)
    }
}

pub(super) struct Stream<'a> {
    pub chunks: Chunks<'a>,
    pub decoder: Decoder,
    pub promise: Option<Promise>,
    pub nodata: Vec<Value>,
}

/// What the chunks so far add up to.
struct Relay<'a, F> {
    next: usize,
    /// The threads that wait for their turn. Waking none would still cost a system call.
    waiting: usize,
    failed: bool,
    position: Position,
    cells: usize,
    idle_bytes: usize,
    comments: usize,
    /// Cells up to the end of the last row that is more than separators.
    written_cells: usize,
    last_column_written: bool,
    layout: &'a mut Layout,
    in_order: F,
}

impl Stream<'_> {
    /// Decodes everything. Each chunk's cells go to `in_order`, and then with its result to `anyhow`
    /// on any thread. A chunk holds about `least_rows` rows or more; `cost` is `anyhow`'s for a cell.
    #[expect(clippy::too_many_arguments, reason = "the three stages and their sizes")]
    pub fn run<W: Send, T>(
        &mut self,
        layout: &mut Layout,
        machine: &Machine,
        least_rows: usize,
        cost: usize,
        start: impl Fn() -> W + Sync,
        in_order: impl FnMut(&Cells<'_>) -> Result<T> + Send,
        anyhow: impl Fn(&mut W, T, &Cells<'_>) -> Result<()> + Sync,
    ) -> Result<Vec<W>> {
        let Self { chunks, decoder, promise, nodata } = self;
        let (cut, cell_bytes) = match decoder {
            Decoder::Text(dialect) => (dialect.cut(), 4),
            Decoder::Binary(dtype) => (Cut::Items { bytes: dtype.bytes }, dtype.bytes),
        };
        let least_bytes = (least_rows * cell_bytes).saturating_mul(layout.cols).clamp(1, MAX_LINE);
        let relay = Mutex::new(Relay {
            next: 0,
            waiting: 0,
            failed: false,
            position: chunks.position,
            cells: 0,
            idle_bytes: 0,
            comments: 0,
            written_cells: 0,
            last_column_written: false,
            layout,
            in_order,
        });
        let (reader, passed) = (Mutex::new((chunks, 0)), Condvar::new());

        let job = |(chunk, scratch, worker): &mut (Chunk, Scratch, W)| {
            let (number, read) = {
                let (chunks, count) = &mut *lock(&reader);
                let bytes = if *count < SMALL_CHUNKS {
                    machine.chunk_bytes / 8
                } else {
                    machine.chunk_bytes
                };
                let read = chunks.next(chunk, bytes.max(least_bytes), cut);
                if read == Ok(false) {
                    return None;
                }
                *count += 1;
                (*count - 1, read)
            };
            let decoded =
                read.is_ok().then(|| decoder.decode(chunk, scratch, nodata, machine)).flatten();

            let mut relay = lock(&relay);
            relay.waiting += 1;
            let mut relay = passed
                .wait_while(relay, |relay| relay.next != number && !relay.failed)
                .unwrap_or_else(PoisonError::into_inner);
            relay.waiting -= 1;
            if relay.failed {
                return None;
            }
            let room = promise.as_ref().map_or(usize::MAX, |promise| promise.cells() - relay.cells);
            let outcome = match (read, decoded) {
                (Err(error), _) => Err(decoder.locate(error, chunk, relay.position)),
                (_, Some(decoded)) if decoded.cells.len() <= room => relay.pass(chunk, decoded),
                _ => Err(decoder.fault(chunk, relay.position, room, nodata, promise.as_ref())),
            };
            (relay.next, relay.failed) = (number + 1, outcome.is_err());
            let is_awaited = relay.waiting > 0;
            drop(relay);
            if is_awaited {
                passed.notify_all();
            }

            let done = outcome
                .and_then(|(handed, cells)| anyhow(worker, handed, &cells).map(|()| cells.len()));
            Some(
                done.map(|cells| cells * cost + chunk.bytes().len() * 8)
                    .map_err(|error| (number, error)),
            )
        };
        let most = if machine.threads.is_some() { usize::MAX } else { MOST_THREADS };
        let workers = Workers::new(machine, most).run(
            0,
            || (Chunk::default(), Scratch::default(), start()),
            job,
        )?;
        relay.into_inner().unwrap_or_else(PoisonError::into_inner).finish(promise.as_ref())?;
        Ok(workers.into_iter().map(|(_, _, worker)| worker).collect())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Decoder {
    fn decode<'a>(
        &self,
        chunk: &'a Chunk,
        scratch: &'a mut Scratch,
        nodata: &[Value],
        machine: &Machine,
    ) -> Option<Decoded<'a>> {
        let mut decoded = match self {
            Self::Text(dialect) => dialect.decode(chunk, scratch, nodata, machine.level)?,
            Self::Binary(dtype) => Decoded::whole(dtype.decode(chunk.bytes()), 0),
        };
        nodata.iter().for_each(|&value| decoded.cells.mark_missing(value));
        Some(decoded)
    }

    /// Words the error of a chunk that is malformed, or holds more than `room` cells.
    fn fault(
        &self,
        chunk: &Chunk,
        position: Position,
        room: usize,
        nodata: &[Value],
        promise: Option<&Promise>,
    ) -> Error {
        let surplus = || {
            let size = promise
                .map(|Promise { rows, cols, .. }| format!("{rows} rows of {cols} values"))
                .unwrap_or_default();
            Error::input(format!("the input goes on after the {size} that the header promises"))
        };
        let error = match self {
            Self::Text(dialect) => dialect.fault(chunk.bytes(), position, room, nodata, surplus),
            Self::Binary(_) => surplus(),
        };
        promise.and_then(|promise| promise.hint).into_iter().fold(error, Error::hint)
    }

    fn locate(&self, error: Error, chunk: &Chunk, position: Position) -> Error {
        let endless_line = matches!(self, Self::Text(_))
            && error.kind() == ErrorKind::Limit
            && chunk.bytes().len() > MAX_LINE;
        if endless_line { error.at(position.place(chunk.bytes(), 0..1)) } else { error }
    }
}

impl<T, F: FnMut(&Cells<'_>) -> Result<T>> Relay<'_, F> {
    fn pass<'a>(&mut self, chunk: &Chunk, decoded: Decoded<'a>) -> Result<(T, Cells<'a>)> {
        let Decoded { cells, lines, comments, mut labels, written_cells, last_column_written } =
            decoded;
        self.idle_bytes =
            if written_cells == 0 { self.idle_bytes + chunk.bytes().len() } else { 0 };
        if self.idle_bytes > MAX_LINE {
            return Err(too_long_without_values());
        }
        if written_cells > 0 {
            self.written_cells = self.cells + written_cells;
        }
        if self.layout.format != super::Format::Npy {
            self.position = self.position.after_lines(chunk.bytes(), lines);
        }
        self.cells += cells.len();
        self.comments += comments;
        self.last_column_written |= last_column_written;
        self.layout.row_labels.append(&mut labels);
        Ok(((self.in_order)(&cells)?, cells))
    }

    /// Settles the size. Separators after the last column, and rows of nothing else below the last
    /// row, went through the stream as missing cells, where they did no harm.
    fn finish(self, promise: Option<&Promise>) -> Result<()> {
        if let Some(promise) = promise.filter(|promise| promise.cells() != self.cells) {
            return Err(promise.hint.into_iter().fold(promise.broken(self.cells), Error::hint));
        }
        let layout = self.layout;
        layout.rows = self.written_cells / layout.cols;
        if layout.rows == 0 {
            return Err(Error::input("the input holds no data"));
        }
        layout.row_labels.truncate(layout.rows);
        if self.comments > 0 {
            layout.notes.push(format!("skipped {} comment line(s) among the data", self.comments));
        }
        if self.written_cells < self.cells {
            layout.notes.push(format!(
                "skipped {} row(s) of bare separators at the end",
                (self.cells - self.written_cells) / layout.cols
            ));
        }
        if !self.last_column_written
            && layout.cols > 1
            && layout.col_label(layout.cols - 1).is_none_or(|label| label.is_empty())
        {
            layout.cols -= 1;
            layout.col_labels.truncate(layout.cols);
            layout.notes.push("skipped the separator at the end of every row".into());
        }
        layout.review_labels();
        Ok(())
    }
}
