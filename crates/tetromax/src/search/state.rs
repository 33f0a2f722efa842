//! What all parts of one search share.

use super::bounds::Ascent;
use super::incumbent::Incumbent;
use super::region::{Numbers, Region};
use crate::engine::Clock;
use crate::engine::Control;
use crate::engine::Weights;

/// What is known of the pieces that hold a cell, and none of the roots that were taken before.
#[derive(Clone, Copy)]
pub(super) struct Ceiling {
    pub bound: i64,
    /// The multiplier that gave the bound.
    pub lambda: i64,
}

pub(super) struct Search<'a, const D: usize> {
    pub field: &'a Weights,
    pub size: usize,
    pub incumbent: Incumbent,
    pub clock: Clock<'a>,
    /// For each cell of the field.
    pub ceilings: Vec<Ceiling>,
    /// The cells that no better piece holds, whichever task it belongs to.
    pub settled: Vec<bool>,
    pub ascent: Ascent<D>,
    pub numbers: Numbers,
}

impl<'a, const D: usize> Search<'a, D> {
    pub fn new(field: &'a Weights, keep: usize, control: &'a Control) -> Self {
        Self {
            field,
            size: field.size,
            incumbent: Incumbent::new(keep, field.unit),
            clock: Clock::new(control),
            ceilings: vec![Ceiling { bound: i64::MAX, lambda: 0 }; field.weights.len()],
            settled: vec![false; field.weights.len()],
            ascent: Ascent::default(),
            numbers: Numbers::default(),
        }
    }

    /// Whether a better piece may hold a node of `region`.
    pub fn has_hope(&self, region: &Region<D>, node: usize) -> bool {
        let cell = region.cells[node] as usize;
        self.ceilings[cell].bound >= self.incumbent.needed() && !self.settled[cell]
    }

    /// Takes a node out of its region, for the filter and for all later roots.
    pub fn rule_out(&mut self, region: &Region<D>, node: usize) {
        self.ceilings[region.cells[node] as usize].bound = -1;
    }

    /// The highest ceiling in `region`, which bounds all its pieces.
    pub fn ceiling_of(&self, region: &Region<D>) -> i64 {
        region.cells.iter().map(|&cell| self.ceilings[cell as usize].bound).max().unwrap_or(-1)
    }

    /// The average weight in a piece that would count. The best multiplier lies somewhat below it.
    pub fn average_weight(&self) -> i64 {
        self.incumbent.needed().max(self.incumbent.best().unwrap_or(0)) / self.size as i64
    }
}
