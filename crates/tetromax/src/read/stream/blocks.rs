//! Streams a format that decodes itself, in numbered blocks of whole rows.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::sequencer::Sequencer;
use super::{Consumer, most_threads};
use crate::grid::Cells;
use crate::machine::{Machine, Workers};
use crate::message::Result;
use crate::read::layout::Layout;

/// A grid as blocks of whole rows, from the top down, which any thread may decode.
pub(in crate::read) trait RowBlocks: Send + Sync {
    fn count(&self) -> usize;

    /// The work of decoding a cell, in vector operations. It decides whether threads pay.
    fn cost(&self) -> usize;

    /// How many blocks may be in memory at once.
    fn most_at_once(&self) -> usize;

    /// The cells may lie in `buffer`, which a thread keeps from block to block.
    fn decode<'a>(&self, block: usize, buffer: &'a mut Vec<u64>) -> Result<Cells<'a>>;
}

pub(super) fn run<W: Send, T>(
    blocks: &dyn RowBlocks,
    layout: &Layout,
    machine: &Machine,
    Consumer { cost, start, in_order, in_parallel, .. }: Consumer<'_, W, T>,
) -> Result<Vec<W>> {
    let next = AtomicUsize::new(0);
    let sequencer = Sequencer::new(in_order);
    let job = |(buffer, worker): &mut (Vec<u64>, W)| {
        let number = next.fetch_add(1, Relaxed);
        if number >= blocks.count() {
            return None;
        }
        let mut decoded = blocks.decode(number, buffer);
        if let Ok(cells) = &mut decoded {
            layout.mark_placeholders(cells);
        }
        let passed = sequencer.in_turn(number, |in_order| {
            let cells = decoded?;
            Ok((in_order(&cells)?, cells))
        })?;
        let done = passed.and_then(|(handed, cells)| in_parallel(worker, handed, &cells));
        Some(done.map(|()| 0).map_err(|error| (number, error)))
    };
    let threads = most_threads(machine).min(blocks.most_at_once()).min(blocks.count());
    let work = layout.rows.saturating_mul(layout.cols).saturating_mul(cost + blocks.cost());
    let workers = Workers::new(machine, threads).run(work, || (Vec::new(), start()), job)?;
    Ok(workers.into_iter().map(|(_, worker)| worker).collect())
}
