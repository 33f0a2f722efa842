//! Blocks of centres, halved on demand. All that any disc of a block covers limits each one's weight.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::demand::{Demand, Prefixes};
use crate::disc::{Block, Disc, Stencil, Takers};
use crate::engine::{Clock, Doubt};
use crate::piece::{Region, Window};

/// A block's place in the tree.
pub(super) type Id = usize;
pub(super) const ROOT: Id = 0;

/// The weight of a block with no site, below that of any disc.
pub(super) const EMPTY: i64 = -1;

/// About 500 MB.
const MOST_NODES: usize = 6_000_000;

/// Centres within the radius over this count as neighbours, of which one is enough to try at a time.
const NEIGHBOURS_ACROSS: usize = 4;

pub(super) struct Node {
    pub block: Block,
    pub parent: Option<Id>,
    /// The largest block around it whose centres are all neighbours.
    pub neighbourhood: Id,
    /// A limit on the values in any one of its discs.
    pub cap: i64,
    first_half: Option<Id>,
    reach: Rc<Stencil>,
}

/// Decides how deep a scan goes.
pub(super) trait Visitor {
    /// Blocks that weigh no more than this are not opened.
    fn floor(&self, node: &Node) -> i64;
    /// Gets each centre that is reached, and each block that is not opened.
    fn visit(&mut self, id: Id, node: &Node, weight: i64);
}

pub(super) struct Tree<'a> {
    pub nodes: Vec<Node>,
    pub demand: &'a Demand,
    /// What scans add up. No weight is above its value.
    pub weights: Prefixes,
    /// The radius in rows.
    pub radius: usize,
    pub clock: Clock<'a>,
    /// Once it is set, scans are cut short.
    pub halt: Option<Doubt>,
    values: Prefixes,
    disc: &'a Disc,
    sites: &'a Region,
    reaches: HashMap<Range<usize>, Rc<Stencil>>,
}

impl<'a> Tree<'a> {
    pub fn new(disc: &'a Disc, sites: &'a Region, demand: &'a Demand, clock: Clock<'a>) -> Self {
        let mut values = Prefixes::default();
        values.set(&demand.values, demand.values.iter().copied());
        let (nodes, weights, reaches) = Default::default();
        let mut tree = Self {
            nodes,
            demand,
            weights,
            radius: 0,
            clock,
            halt: None,
            values,
            disc,
            sites,
            reaches,
        };
        let middle = disc.ground.rows / 2;
        tree.radius = tree.reach(Block::single((middle, 0))).len() / 2;
        tree.add(disc.ground.centres().expect("there are sites"), None);
        tree
    }

    pub fn tick(&mut self, work: usize) {
        if self.clock.tick(work).is_err() {
            self.halt.get_or_insert(Doubt::Stopped);
        }
    }

    fn reach(&mut self, block: Block) -> Rc<Stencil> {
        let Disc { ground, radius } = self.disc;
        let stencil = || {
            let radius = if block.rows().len() > 1 { ground.including(*radius) } else { *radius };
            ground.stencil(block.signed_rows(), radius, Takers::Any, 1).into()
        };
        self.reaches.entry(block.rows()).or_insert_with(stencil).clone()
    }

    fn add(&mut self, block: Block, parent: Option<Id>) {
        let id = self.nodes.len();
        let is_small = |node: &&Node| {
            node.block.rows().len().max(node.block.cols().len())
                <= 1 + self.radius / NEIGHBOURS_ACROSS
        };
        let above = parent.map(|parent| &self.nodes[parent]);
        let neighbourhood = above.filter(is_small).map_or(id, |above| above.neighbourhood);
        let reach = match above {
            Some(above) if above.block.rows() == block.rows() => above.reach.clone(),
            _ => self.reach(block),
        };
        self.nodes.push(Node { block, parent, neighbourhood, cap: EMPTY, first_half: None, reach });
        if block.runs().any(|run| self.sites.meets(run)) {
            self.nodes[id].cap = self.sum(id, &self.values);
        }
        if id > MOST_NODES {
            self.halt.get_or_insert(Doubt::Memory);
        }
    }

    /// `None` for a single centre.
    pub fn halves(&mut self, id: Id) -> Option<[Id; 2]> {
        if self.nodes[id].first_half.is_none() {
            let halves = self.nodes[id].block.halves(&self.disc.ground, (1, 1))?;
            self.nodes[id].first_half = Some(self.nodes.len());
            halves.into_iter().for_each(|half| self.add(half, Some(id)));
        }
        self.nodes[id].first_half.map(|first| [first, first + 1])
    }

    /// Hands over the values that any disc of a block covers.
    #[inline]
    pub fn each_range(&self, id: Id, mut take: impl FnMut(Range<usize>)) {
        let Node { block, reach, .. } = &self.nodes[id];
        let grid = Window::all(self.disc.ground.size());
        self.disc.ground.each_span(reach, block.signed_cols(), |span| {
            grid.clip(span).into_iter().for_each(|run| take(self.demand.range(run)));
        });
    }

    fn sum(&self, id: Id, prefixes: &Prefixes) -> i64 {
        let mut sum = 0_i64;
        self.each_range(id, |range| sum = sum.saturating_add(prefixes.sum(range)));
        sum
    }

    /// A centre's weight, or a limit on those of a block.
    pub fn weight(&self, id: Id) -> i64 {
        self.sum(id, &self.weights).min(self.nodes[id].cap)
    }

    /// Goes down from a block, into the heavier half first.
    pub fn scan(&mut self, id: Id, visitor: &mut impl Visitor) {
        let weight = self.weight_above(id, visitor.floor(&self.nodes[id]));
        self.descend(id, weight, visitor);
    }

    fn weight_above(&mut self, id: Id, floor: i64) -> i64 {
        let cap = self.nodes[id].cap;
        if cap <= floor {
            return cap;
        }
        self.tick(self.nodes[id].reach.len());
        self.weight(id)
    }

    fn descend(&mut self, id: Id, weight: i64, visitor: &mut impl Visitor) {
        let floor = visitor.floor(&self.nodes[id]);
        if self.halt.is_some() && floor > EMPTY {
            return;
        }
        let Some(ids) = (weight > floor).then(|| self.halves(id)).flatten() else {
            return visitor.visit(id, &self.nodes[id], weight);
        };
        let mut halves = ids.map(|half| (half, self.weight_above(half, floor)));
        if halves[0].1 < halves[1].1 {
            halves.reverse();
        }
        for (half, weight) in halves {
            self.descend(half, weight, visitor);
        }
        let cap = self.nodes[ids[0]].cap.max(self.nodes[ids[1]].cap);
        self.nodes[id].cap = self.nodes[id].cap.min(cap);
    }
}
