//! The row stream that every format feeds.
//!
//! Threads decode parts of the input at the same time, and then pass a [`sequencer`] in the order of
//! the file. The parts are chunks of [`bytes`], or the [`blocks`] of a format that decodes itself.

mod blocks;
mod bytes;
mod sequencer;

pub(super) use blocks::RowBlocks;
pub(super) use bytes::{ByteStream, DeclaredSize, Decoder, Review};

use super::layout::Layout;
use crate::grid::Cells;
use crate::machine::Machine;
use crate::message::Result;

/// Part of the work is serial, so more threads than this only cost memory.
const MOST_THREADS: usize = 8;

pub(super) enum Stream<'a> {
    Bytes(Box<ByteStream<'a>>),
    Blocks(Box<dyn RowBlocks + 'a>),
}

/// What becomes of the cells of each part. `W` is what a thread keeps from part to part, and `T`
/// what the first stage hands to the second.
pub(super) struct Consumer<'a, W, T> {
    /// A part should hold about this many rows or more.
    pub least_rows: usize,
    /// The work of `in_parallel` for a cell, in vector operations.
    pub cost: usize,
    pub start: &'a (dyn Fn() -> W + Sync),
    pub in_order: &'a mut InOrder<'a, T>,
    pub in_parallel: &'a InParallel<'a, W, T>,
}

type InOrder<'a, T> = dyn FnMut(&Cells<'_>) -> Result<T> + Send + 'a;
type InParallel<'a, W, T> = dyn Fn(&mut W, T, &Cells<'_>) -> Result<()> + Sync + 'a;

impl Stream<'_> {
    /// Decodes everything, completes `layout`, and gives each thread's state.
    pub fn run<W: Send, T>(
        &mut self,
        layout: &mut Layout,
        machine: &Machine,
        consumer: Consumer<'_, W, T>,
    ) -> Result<Vec<W>> {
        match self {
            Self::Bytes(stream) => stream.run(layout, machine, consumer),
            Self::Blocks(blocks) => blocks::run(&**blocks, layout, machine, consumer),
        }
    }
}

/// A count of threads that the user names is never lowered for speed.
fn most_threads(machine: &Machine) -> usize {
    machine.threads.unwrap_or(MOST_THREADS)
}
