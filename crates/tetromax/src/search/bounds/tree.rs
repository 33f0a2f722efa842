//! The second bound: the heaviest tree of exactly so many nodes that never steps straight back, but
//! may come round to a node again and count it twice.
//!
//! Valid because a spanning tree of a piece is one such tree. It is loose where a few heavy cells lie
//! together. But it counts cells exactly, where the ascent can take a quarter of one, and that
//! decides on boards like a chequerboard. Cost: `size` squared for each node.

use crate::engine::Clock;
use crate::search::halt::{Haltable, refill};
use crate::search::region::Region;

/// The weight of a tree that does not exist. Two of them may be added.
pub(in crate::search) const IMPOSSIBLE: i64 = i64::MIN / 2;

/// The best way to share `count` nodes between two tables of weights by count.
#[inline]
pub(in crate::search) fn combine(a: &[i64], b: &[i64], count: usize) -> i64 {
    let best = a[..=count].iter().zip(b[..=count].iter().rev()).map(|(a, b)| a + b).max();
    best.filter(|&best| best >= 0).unwrap_or(IMPOSSIBLE)
}

/// For each node, tables of the greatest weight by count of nodes.
///
/// A node's directions are the leaves `D..2 * D` of a binary heap. Each entry from 2 on has a table
/// for trees in its own directions; entries `4..D` have another for trees in all other directions.
pub(in crate::search) struct Trees<const D: usize> {
    size: usize,
    tables: Vec<i64>,
}

impl<const D: usize> Trees<D> {
    /// Tables for each node.
    pub const TABLES: usize = 3 * D - 6;

    pub fn new(region: &Region<D>, size: usize, clock: &mut Clock<'_>) -> Haltable<Self> {
        let mut trees = Self { size, tables: Vec::new() };
        refill(&mut trees.tables, region.len() * Self::TABLES * size, clock, |_| IMPOSSIBLE)?;
        for empty_tree in trees.tables.iter_mut().step_by(size) {
            *empty_tree = 0;
        }
        for count in 0..size {
            for node in region.nodes() {
                trees.extend(region, node, count);
                clock.tick(Self::work(2 * count))?;
            }
        }
        Ok(trees)
    }

    /// The work for one node and one count, on average up to `size`.
    pub fn work(size: usize) -> usize {
        1 + Self::TABLES * size / 100
    }

    /// A bound on the pieces that hold `node`.
    pub fn bound_at(&self, region: &Region<D>, node: usize) -> i64 {
        region.weights[node] + combine(self.inside(node, 2), self.inside(node, 3), self.size - 1)
    }

    /// The table of the trees that hang from `node` in one direction.
    pub fn hanging(&self, node: usize, direction: usize) -> &[i64] {
        self.inside(node, D + direction)
    }

    /// Fills in `count` for the tables of `node`, and `count + 1` for the trees that begin with it.
    fn extend(&mut self, region: &Region<D>, node: usize, count: usize) {
        for entry in (2..D).rev() {
            let at = self.start(node, entry - 2) + count;
            self.tables[at] =
                combine(self.inside(node, 2 * entry), self.inside(node, 2 * entry + 1), count);
        }
        let beside = |trees: &Self, entry: usize| {
            combine(trees.outside(node, entry / 2), trees.inside(node, entry ^ 1), count)
        };
        for entry in 4..D {
            let at = self.start(node, 2 * D - 6 + entry) + count;
            self.tables[at] = beside(self, entry);
        }
        for (direction, next) in region.arcs(node) {
            if count + 1 < self.size {
                let at = self.start(next, D - 2 + (direction ^ 1)) + count + 1;
                self.tables[at] = region.weights[node] + beside(self, D + direction);
            }
        }
    }

    fn start(&self, node: usize, table: usize) -> usize {
        (node * Self::TABLES + table) * self.size
    }

    fn inside(&self, node: usize, entry: usize) -> &[i64] {
        &self.tables[self.start(node, entry - 2)..][..self.size]
    }

    fn outside(&self, node: usize, entry: usize) -> &[i64] {
        if entry < 4 {
            self.inside(node, entry ^ 1)
        } else {
            &self.tables[self.start(node, 2 * D - 6 + entry)..][..self.size]
        }
    }
}
