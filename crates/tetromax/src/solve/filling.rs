//! Deals with the missing and the barred cells of a stream on their way to the scan.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::plan::Plan;
use crate::grid::{Band, Bands, Grid, Split};
use crate::machine::Machine;
use crate::message::Result;
use crate::piece::Window;

pub(super) struct Filling<'a, B> {
    source: &'a mut B,
    plan: &'a Plan,
    has_missing: AtomicBool,
}

impl<'a, B: Bands> Filling<'a, B> {
    pub fn new(source: &'a mut B, plan: &'a Plan) -> Self {
        Self { source, plan, has_missing: AtomicBool::new(false) }
    }

    /// Known only if the plan minds.
    pub fn has_missing(&self) -> bool {
        self.has_missing.load(Relaxed)
    }
}

impl<B: Bands> Bands for Filling<'_, B> {
    fn visit<W: Send>(
        &mut self,
        split: Split,
        machine: &Machine,
        start: impl Fn() -> W + Sync,
        visit: impl Fn(&mut W, &Band<'_>) -> Result<()> + Sync,
    ) -> Result<Vec<W>> {
        let (plan, has_missing) = (self.plan, &self.has_missing);
        let (fill, barred) = (plan.query.fill, &plan.zones.barred);
        let is_as_read = fill.is_none() && barred.is_empty();
        self.source.visit(split, machine, start, |worker, band| {
            if plan.minds_missing && !has_missing.load(Relaxed) {
                has_missing.fetch_or(band.parts.iter().any(Grid::has_missing), Relaxed);
            }
            if is_as_read {
                return visit(worker, band);
            }
            let mut parts = Vec::new();
            for (top, part) in band.numbered_parts() {
                let mut part = fill.map_or_else(|| Ok(part.view()), |fill| part.filled(fill))?;
                let window = Window { corner: (top, 0), rows: part.rows(), cols: part.cols() };
                barred.part(window).runs().for_each(|run| part.lose(run.row, run.start..run.end));
                parts.push(part);
            }
            visit(worker, &Band { parts: &parts, ..*band })
        })
    }
}
