//! Streams text or an array file, in chunks that the threads take turns to read.
//!
//! Only in the sequencer is it known on which line and row a chunk starts, so that is where errors
//! are worded: they are the same with any number of threads.

use std::sync::Mutex;

use super::sequencer::Sequencer;
use super::{Consumer, most_threads};
use crate::grid::Cells;
use crate::machine::{Machine, Workers, lock};
use crate::message::{Error, ErrorKind, Hint, Message, Place, Result};
use crate::read::binary::Dtype;
use crate::read::chunks::{Chunk, Chunks, Cut, MAX_LINE, too_long_without_values};
use crate::read::layout::Layout;
use crate::read::nodata::Nodata;
use crate::read::position::Position;
use crate::read::text::{Decoded, Dialect, Scratch};

/// Chunks start small, since touching fresh memory would cost a small file more than its parsing.
const SMALL_CHUNKS: usize = 64;
const SMALL_CHUNK_DIVISOR: usize = 8;

/// The work of reading and decoding a byte, in vector operations.
const BYTE_COST: usize = 8;

/// The bytes of a cell in the exercise's boards: three digits and a blank.
const TEXT_CELL_BYTES: usize = 4;

pub(in crate::read) struct ByteStream<'a> {
    pub chunks: Chunks<'a>,
    pub decoder: Decoder,
    pub nodata: Nodata,
    pub size: Option<DeclaredSize>,
    pub review: Option<Box<dyn Review>>,
}

pub(in crate::read) enum Decoder {
    Text(Dialect),
    Binary(Dtype),
}

/// What a format does with the chunks besides decoding them. It sees them in order.
pub(in crate::read) trait Review: Send {
    /// Gives the cells that go on to the consumer. They come from `text`.
    fn see<'a>(&mut self, decoded: Decoded<'a>, text: &[u8]) -> Result<Cells<'a>>;

    /// Adds what it knows to the error of a malformed chunk.
    fn explain(&mut self, error: Error, _text: &[u8]) -> Error {
        error
    }

    /// Adds what it has found to `layout`.
    fn finish(&mut self, layout: &mut Layout) -> Result<()>;
}

/// The size that a header announces.
pub(in crate::read) struct DeclaredSize {
    pub rows: usize,
    pub cols: usize,
    pub place: Option<Place>,
    /// For every error in the data, since the header may not have been one.
    pub hint: Option<Hint>,
}

/// What the chunks so far add up to.
#[derive(Default)]
struct Totals {
    position: Position,
    cells: usize,
    /// The bytes since the last value.
    idle_bytes: usize,
    comments: usize,
}

impl ByteStream<'_> {
    pub(super) fn run<W: Send, T>(
        &mut self,
        layout: &mut Layout,
        machine: &Machine,
        Consumer { least_rows, cost, start, in_order, in_parallel }: Consumer<'_, W, T>,
    ) -> Result<Vec<W>> {
        let Self { chunks, decoder, nodata, size, review } = self;
        let decoding = Decoding { decoder, nodata, size: size.as_ref() };
        let least_bytes = decoder.bytes_of(least_rows.saturating_mul(layout.cols));
        let totals = Totals { position: chunks.position, ..Totals::default() };
        let sequencer = Sequencer::new((totals, review, in_order));
        let source = Mutex::new((chunks, 0));

        let next_chunk = |chunk: &mut Chunk| {
            let (chunks, count) = &mut *lock(&source);
            let number = *count;
            let bytes = chunk_bytes(number, machine).max(least_bytes);
            let read = chunks.next(chunk, bytes, decoder.cut());
            if read == Ok(false) {
                return None;
            }
            *count += 1;
            Some((number, read))
        };
        let job = |(chunk, scratch, worker): &mut (Chunk, Scratch, W)| {
            let (number, read) = next_chunk(chunk)?;
            let is_read = read.is_ok();
            let mut decoded = read.map(|_| decoding.decode(chunk, scratch, machine));
            if let Ok(Some(decoded)) = &mut decoded {
                layout.mark_placeholders(&mut decoded.cells);
            }
            let passed = sequencer.in_turn(number, |(totals, review, in_order)| {
                let text = chunk.bytes();
                let cells = match (decoding.accept(decoded, text, totals), review) {
                    (Ok(decoded), Some(review)) => review.see(decoded, text)?,
                    (Err(error), Some(review)) if is_read => {
                        return Err(review.explain(error, text));
                    }
                    (accepted, _) => accepted?.cells,
                };
                Ok((in_order(&cells)?, cells))
            })?;
            let work = passed.and_then(|(handed, cells)| {
                in_parallel(worker, handed, &cells)?;
                Ok(cells.len() * cost + chunk.bytes().len() * BYTE_COST)
            });
            Some(work.map_err(|error| (number, error)))
        };
        let start = || (Chunk::default(), Scratch::default(), start());
        let workers = Workers::new(machine, most_threads(machine)).run(0, start, job)?;

        let (totals, review, _) = sequencer.into_state();
        decoding.finish(&totals, layout)?;
        if let Some(review) = review {
            review.finish(layout)?;
        }
        Ok(workers.into_iter().map(|(_, _, worker)| worker).collect())
    }
}

fn chunk_bytes(number: usize, machine: &Machine) -> usize {
    if number < SMALL_CHUNKS {
        machine.chunk_bytes / SMALL_CHUNK_DIVISOR
    } else {
        machine.chunk_bytes
    }
}

impl Decoder {
    fn cut(&self) -> Cut {
        match self {
            Self::Text(dialect) => dialect.cut(),
            Self::Binary(dtype) => Cut::Items { bytes: dtype.bytes },
        }
    }

    /// About how many bytes hold this many cells.
    fn bytes_of(&self, cells: usize) -> usize {
        let cell_bytes = match self {
            Self::Text(_) => TEXT_CELL_BYTES,
            Self::Binary(dtype) => dtype.bytes,
        };
        cells.saturating_mul(cell_bytes).clamp(1, MAX_LINE)
    }
}

/// The part of a stream that all threads share, and none changes.
struct Decoding<'a> {
    decoder: &'a Decoder,
    nodata: &'a Nodata,
    size: Option<&'a DeclaredSize>,
}

impl Decoding<'_> {
    /// Gives `None` for a malformed chunk.
    fn decode<'a>(
        &self,
        chunk: &'a Chunk,
        scratch: &'a mut Scratch,
        machine: &Machine,
    ) -> Option<Decoded<'a>> {
        let mut decoded = match self.decoder {
            Decoder::Text(dialect) => dialect.decode(chunk, scratch, self.nodata, machine.level)?,
            Decoder::Binary(dtype) => Decoded::plain(dtype.decode(chunk.bytes()), 0),
        };
        self.nodata.mark(&mut decoded.cells);
        Some(decoded)
    }

    /// Adds a chunk to `totals`, or words what is wrong with it.
    fn accept<'a>(
        &self,
        decoded: Result<Option<Decoded<'a>>>,
        text: &[u8],
        totals: &mut Totals,
    ) -> Result<Decoded<'a>> {
        let room = self.size.map_or(usize::MAX, |size| size.cells() - totals.cells);
        let decoded = match decoded {
            Ok(Some(decoded)) if decoded.cells.len() <= room => decoded,
            Ok(_) => return Err(self.fault(text, totals.position, room)),
            Err(error) if error.kind() == ErrorKind::Limit && text.len() > MAX_LINE => {
                return Err(error.at(totals.position.place(text, 0..1)));
            }
            Err(error) => return Err(error),
        };
        totals.idle_bytes =
            if decoded.written_cells == 0 { totals.idle_bytes + text.len() } else { 0 };
        if totals.idle_bytes > MAX_LINE {
            return Err(too_long_without_values());
        }
        if let Decoder::Text(_) = self.decoder {
            totals.position = totals.position.after_lines(text, decoded.lines);
        }
        totals.cells += decoded.cells.len();
        totals.comments += decoded.comments;
        Ok(decoded)
    }

    /// The error of a chunk that is malformed, or holds more than `room` cells.
    fn fault(&self, text: &[u8], position: Position, room: usize) -> Error {
        let surplus = || {
            let (rows, cols) = self.size.map(|size| (size.rows, size.cols)).unwrap_or_default();
            Error::input(Message::TooManyValues { rows, cols })
        };
        self.hinted(match self.decoder {
            Decoder::Text(dialect) => dialect.fault(text, position, room, self.nodata, surplus),
            Decoder::Binary(_) => surplus(),
        })
    }

    fn finish(&self, totals: &Totals, layout: &mut Layout) -> Result<()> {
        if let Some(size) = self.size
            && size.cells() != totals.cells
        {
            return Err(self.hinted(size.ends_after(totals.cells)));
        }
        layout.rows = totals.cells / layout.cols;
        if totals.comments > 0 {
            let count = totals.comments;
            layout.notes.push(format!("skipped {count} comment line(s) among the data"));
        }
        Ok(())
    }

    fn hinted(&self, error: Error) -> Error {
        match self.size.and_then(|size| size.hint.clone()) {
            Some(hint) => error.hint(hint),
            None => error,
        }
    }
}

impl DeclaredSize {
    pub fn cells(&self) -> usize {
        self.rows * self.cols
    }

    fn ends_after(&self, found: usize) -> Error {
        let error = Error::input(Message::TooFewValues { rows: self.rows, cols: self.cols, found });
        match &self.place {
            Some(place) => error.at(place.clone()),
            None => error,
        }
    }
}
