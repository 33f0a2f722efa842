//! Deals with the missing cells of a stream on their way to the scan.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::grid::{Band, Bands, Grid, Split};
use crate::machine::Machine;
use crate::message::Result;
use crate::number::Value;

/// What to do about missing cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Missing {
    Leave,
    /// Find out whether there are any.
    Notice,
    Fill(Value),
}

pub(super) struct Filling<'a, B> {
    source: &'a mut B,
    missing: Missing,
    noticed: AtomicBool,
}

impl<'a, B: Bands> Filling<'a, B> {
    pub fn new(source: &'a mut B, missing: Missing) -> Self {
        Self { source, missing, noticed: AtomicBool::new(false) }
    }

    pub fn noticed_missing(&self) -> bool {
        self.noticed.load(Relaxed)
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
        let (missing, noticed) = (self.missing, &self.noticed);
        self.source.visit(split, machine, start, |worker, band| match missing {
            Missing::Leave => visit(worker, band),
            Missing::Notice => {
                if !noticed.load(Relaxed) && band.parts.iter().any(Grid::has_missing) {
                    noticed.store(true, Relaxed);
                }
                visit(worker, band)
            }
            Missing::Fill(value) => {
                let parts: Result<Vec<Grid<'_>>> =
                    band.parts.iter().map(|part| part.filled(value)).collect();
                visit(worker, &Band { parts: &parts?, ..*band })
            }
        })
    }
}
