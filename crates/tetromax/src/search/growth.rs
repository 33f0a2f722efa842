//! Lists the pieces around each root by Redelmeier's method, pruned by the tree bound.
//!
//! The tables of that bound are large, so the field is worked through in overlapping blocks.

use super::Search;
use super::bounds::{IMPOSSIBLE, Trees, combine};
use super::region::Region;
use crate::engine::Running;

/// The entries that a block's tables should stay within.
const BLOCK_ENTRIES: usize = 8 << 20;

impl<const D: usize> Search<'_, D> {
    /// Whether the tables of the tree bound are affordable.
    pub(super) fn can_grow(&self) -> bool {
        self.size * D <= 256
    }

    /// The tree bound on the pieces of `region` that hold `node`.
    pub(super) fn tree_bound(&mut self, region: &Region<D>, node: usize) -> Running<i64> {
        let nodes = region.within(node, self.size - 1, &mut self.numbers, |_| true);
        let near = region.part(&nodes, &mut self.numbers);
        Ok(Trees::new(&near, self.size, &mut self.clock)?.bound_at(&near, 0))
    }

    /// Settles cells of `open`, a region in reading order, until the clock reaches `deadline`.
    pub(super) fn grow_all(&mut self, open: &Region<D>, deadline: usize) -> Running<()> {
        let (field, reach) = (self.field, self.size - 1);
        let side = (BLOCK_ENTRIES / Trees::<D>::TABLES / self.size)
            .isqrt()
            .saturating_sub(2 * reach)
            .max(reach);
        let corners = (0..field.rows)
            .step_by(side)
            .flat_map(|top| (0..field.cols).step_by(side).map(move |left| (top, left)));
        for (top, left) in corners {
            let mut nodes = Vec::new();
            for row in top.saturating_sub(reach)..field.rows.min(top + side + reach) {
                let first_from = |col: usize| {
                    open.cells.partition_point(|&cell| (cell as usize) < row * field.cols + col)
                };
                nodes.extend(
                    first_from(left.saturating_sub(reach))
                        ..first_from(field.cols.min(left + side + reach)),
                );
            }
            nodes.retain(|&node| !self.settled[open.cells[node] as usize]);
            let block = open.part(&nodes, &mut self.numbers);
            let is_root = |&node: &usize| {
                let (row, col) = field.position(block.cells[node]);
                (top..top + side).contains(&row) && (left..left + side).contains(&col)
            };
            let roots: Vec<usize> = block.nodes().filter(is_root).collect();
            if !roots.is_empty() && !self.grow_block(&block, roots, deadline)? {
                break;
            }
        }
        Ok(())
    }

    /// Gives `false` if the deadline came first.
    fn grow_block(
        &mut self,
        block: &Region<D>,
        mut roots: Vec<usize>,
        deadline: usize,
    ) -> Running<bool> {
        let trees = Trees::new(block, self.size, &mut self.clock)?;
        roots.sort_by_cached_key(|&root| std::cmp::Reverse(trees.bound_at(block, root)));
        let mut nothing = vec![IMPOSSIBLE; self.size];
        nothing[0] = 0;
        let mut growth = Growth {
            block,
            trees: &trees,
            offered: vec![false; block.len()],
            untried: Vec::new(),
            tables: nothing,
            piece: Vec::new(),
            deadline,
        };
        for root in roots {
            // It stays offered, so no later piece holds it.
            growth.offered[root] = true;
            if trees.bound_at(block, root) >= self.incumbent.needed()
                && !growth.add(self, root, 0, 0)?
            {
                return Ok(false);
            }
            self.settled[block.cells[root] as usize] = true;
        }
        Ok(true)
    }
}

struct Growth<'a, const D: usize> {
    block: &'a Region<D>,
    trees: &'a Trees<D>,
    offered: Vec<bool>,
    /// Linked stacks of the nodes that may still be added, each with the entry below it. Entries count
    /// from 1, and 0 is the empty stack.
    untried: Vec<(usize, usize)>,
    /// For each entry, the tree bound by count for what can grow from its node and those below.
    tables: Vec<i64>,
    piece: Vec<usize>,
    deadline: usize,
}

impl<const D: usize> Growth<'_, D> {
    /// Adds `node` to a piece of `weight`, and tries all ways to go on from its neighbours and from the
    /// stack at `top`. Gives `false` if the deadline came first.
    fn add(
        &mut self,
        search: &mut Search<'_, D>,
        node: usize,
        weight: i64,
        mut top: usize,
    ) -> Running<bool> {
        let (size, entries) = (search.size, self.untried.len());
        let weight = weight + self.block.weights[node];
        self.piece.push(node);
        let left = size - self.piece.len();
        if left == 0 {
            search.incumbent.offer(self.block, &self.piece);
        }
        let mut arcs: Vec<(usize, usize)> =
            self.block.arcs(node).filter(|&(_, next)| left > 0 && !self.offered[next]).collect();
        arcs.sort_by_key(|&(_, next)| self.block.weights[next]);
        for (direction, next) in arcs {
            self.offered[next] = true;
            for count in 0..size {
                let best = (count <= left).then(|| {
                    combine(&self.tables[top * size..], self.trees.hanging(node, direction), count)
                });
                self.tables.push(best.unwrap_or(IMPOSSIBLE));
            }
            self.untried.push((next, top));
            top = self.untried.len();
        }
        search.clock.tick(2 + left * left / 32)?;

        let mut in_time = search.clock.work < self.deadline;
        while in_time
            && left > 0
            && top > 0
            && weight + self.tables[top * size + left] >= search.incumbent.needed()
        {
            let (next, below) = self.untried[top - 1];
            in_time = self.add(search, next, weight, below)?;
            top = below;
        }
        self.untried.drain(entries..).for_each(|(node, _)| self.offered[node] = false);
        self.tables.truncate((entries + 1) * size);
        self.piece.pop();
        Ok(in_time)
    }
}
