//! Roots: the cells from which branches start. The first bound at a root comes with a piece that is
//! usually far better than greedy growth finds, so roots are also tried just to scout for pieces.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::branch::{Branch, ROOT_TRIES};
use super::region::Region;
use super::state::Search;
use crate::engine::Running;
use crate::grid::Cell;

/// How many of the latest roots a new one keeps away from.
const REMEMBERED: usize = 64;

/// The nodes that a scout looks at, for each cell of a piece. Good pieces seldom stretch further,
/// while the nodes within reach grow with the square of the size.
const SCOUTED: usize = 32;

/// Nodes by falling promise. Roots that lie apart find different pieces, and the next filter may
/// spare us their neighbours, so nodes near a recent root are passed over.
pub(super) struct Roots {
    waiting: BinaryHeap<(i64, Reverse<usize>)>,
    taken: Vec<Cell>,
}

impl Roots {
    pub fn new(promises: impl Iterator<Item = (i64, usize)>) -> Self {
        Self {
            waiting: promises.map(|(promise, node)| (promise, Reverse(node))).collect(),
            taken: Vec::new(),
        }
    }

    pub fn by_ceiling<const D: usize>(search: &Search<'_, D>, region: &Region<D>) -> Self {
        let ceiling = |node: usize| search.ceilings[region.cells[node] as usize].bound;
        Self::new(
            region.nodes().map(|node| (ceiling(node).saturating_add(region.weights[node]), node)),
        )
    }

    pub fn next<const D: usize>(
        &mut self,
        search: &Search<'_, D>,
        region: &Region<D>,
    ) -> Option<usize> {
        loop {
            let (_, Reverse(node)) = self.waiting.pop()?;
            let (row, col) = search.field.position(region.cells[node]);
            let is_near =
                |other: &Cell| other.0.abs_diff(row) + other.1.abs_diff(col) < search.size / 4;
            if search.has_hope(region, node)
                && !self.taken.iter().rev().take(REMEMBERED).any(is_near)
            {
                self.taken.push((row, col));
                return Some(node);
            }
        }
    }
}

impl<const D: usize> Search<'_, D> {
    /// The branch of the pieces of `region` that hold `root`, unless none of them can be better.
    pub(super) fn open_root(
        &mut self,
        region: &Region<D>,
        root: usize,
    ) -> Running<Option<Branch<D>>> {
        let nodes = self.nodes_around(region, root)?;
        self.open(region, &nodes)
    }

    /// The nodes that a better piece may hold together with `root`, nearest first.
    fn nodes_around(&mut self, region: &Region<D>, root: usize) -> Running<Vec<usize>> {
        let mut numbers = std::mem::take(&mut self.numbers);
        let nodes =
            region.within(root, self.size - 1, &mut numbers, |node| self.has_hope(region, node));
        self.numbers = numbers;
        self.clock.tick(nodes.len() / 4)?;
        Ok(nodes)
    }

    /// The branch of the pieces within `nodes` that hold the first of them.
    fn open(&mut self, region: &Region<D>, nodes: &[usize]) -> Running<Option<Branch<D>>> {
        let mut around = region.part(nodes, &mut self.numbers);
        around.forced[0] = true;
        let ceiling = self.ceilings[around.cells[0] as usize];
        let lambda = if ceiling.bound == i64::MAX { self.average_weight() } else { ceiling.lambda };
        self.evaluate(&around, |_| true, ceiling.bound, lambda, ROOT_TRIES)
    }

    /// Opens roots for about `work`, only for the pieces that turn up.
    pub(super) fn scout(
        &mut self,
        region: &Region<D>,
        mut roots: Roots,
        work: usize,
    ) -> Running<()> {
        let deadline = self.clock.work + work;
        while let Some(root) = roots.next(self, region).filter(|_| self.clock.work < deadline) {
            let nodes = self.nodes_around(region, root)?;
            let near = &nodes[..nodes.len().min(SCOUTED * self.size)];
            if self.open(region, near)?.is_none() && near.len() == nodes.len() {
                self.rule_out(region, root);
            }
        }
        Ok(())
    }
}
