//! Turns the stream's chunks, which may end anywhere, into bands of whole rows.

use super::stream::Consumer;
use super::{Body, Reader};
use crate::grid::{Band, Bands, Cells, Grid, Split};
use crate::machine::Machine;
use crate::message::Result;

/// The end of what has been read: the rows that the next band begins with, and any unfinished row.
struct Tail {
    cols: usize,
    overlap: usize,
    /// A band has this many rows or more, unless it is the last.
    least_rows: usize,
    top: usize,
    cells: Cells<'static>,
}

/// A band: whole rows from earlier chunks, then some of a chunk's own cells.
struct Handover {
    top: usize,
    owned: usize,
    earlier: Cells<'static>,
    own: std::ops::Range<usize>,
}

impl Tail {
    fn advance(&mut self, chunk: &Cells<'_>) -> Result<Option<Handover>> {
        let to_finish_row = self.cells.len().next_multiple_of(self.cols) - self.cells.len();
        let rows = (self.cells.len() + chunk.len()) / self.cols;
        if rows <= self.overlap || rows < self.least_rows || chunk.len() == 0 {
            self.cells.append(chunk)?;
            return Ok(None);
        }
        let mut earlier = std::mem::take(&mut self.cells);
        earlier.append(&chunk.slice(0..to_finish_row))?;
        let own = to_finish_row..to_finish_row + rows * self.cols - earlier.len();

        let (top, owned) = (self.top, rows - self.overlap);
        let kept_from = owned * self.cols;
        self.cells.append(&earlier.slice(kept_from.min(earlier.len())..earlier.len()))?;
        self.cells.append(
            &chunk.slice(own.start + kept_from.saturating_sub(earlier.len())..chunk.len()),
        )?;
        self.top += owned;
        Ok(Some(Handover { top, owned, earlier, own }))
    }
}

impl Bands for Reader<'_> {
    fn visit<W: Send>(
        &mut self,
        split: Split,
        machine: &Machine,
        start: impl Fn() -> W + Sync,
        visit: impl Fn(&mut W, &Band<'_>) -> Result<()> + Sync,
    ) -> Result<Vec<W>> {
        let stream = match &mut self.body {
            Body::Stream(stream) => stream,
            Body::Loaded(grid) => return grid.visit(split, machine, start, visit),
        };
        let cols = self.layout.cols;
        let least_rows = split.repeated_rows * machine.overlap_ratio;
        let mut tail =
            Tail { cols, overlap: split.overlap, least_rows, top: 0, cells: Cells::default() };
        let visit_chunk = |worker: &mut W, handover: Option<Handover>, chunk: &Cells<'_>| {
            let Some(Handover { top, owned, earlier, own }) = handover else { return Ok(()) };
            let parts = [Grid::of_rows(cols, earlier), Grid::of_rows(cols, chunk.slice(own))];
            visit(worker, &Band { top, owned, parts: &parts })
        };
        let consumer = Consumer {
            least_rows,
            cost: split.cost,
            start: &start,
            in_order: &mut |chunk| tail.advance(chunk),
            in_parallel: &visit_chunk,
        };
        let mut workers = stream.run(&mut self.layout, machine, consumer)?;

        let last_rows = Grid::of_rows(cols, tail.cells);
        visit(
            &mut workers[0],
            &Band { top: tail.top, owned: last_rows.rows(), parts: &[last_rows] },
        )?;
        Ok(workers)
    }
}
