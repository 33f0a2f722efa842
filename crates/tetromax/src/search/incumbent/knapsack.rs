//! Pieces cut from the tree of cheapest paths that an ascent leaves. They join peaks by cheap
//! routes, which greedy growth never does.

use crate::search::bounds::{IMPOSSIBLE, Paths};
use crate::search::region::Region;

/// The most entries in the knapsack's table.
const MAX_TABLE: usize = 2_000_000;

/// The tree of paths, with what each branch is worth when a node costs `lambda`.
pub(in crate::search) struct Forest<'a> {
    paths: &'a Paths,
    /// How much the most profitable subtree loses if it must reach each node.
    regret: Vec<i64>,
}

impl<'a> Forest<'a> {
    pub fn new<const D: usize>(region: &Region<D>, paths: &'a Paths, lambda: i64) -> Self {
        let mut profit: Vec<i64> = region
            .nodes()
            .map(|node| if region.forced[node] { i64::MAX } else { region.weights[node] - lambda })
            .collect();
        for &node in paths.order[1..].iter().rev() {
            profit[paths.parent[node]] =
                profit[paths.parent[node]].saturating_add(profit[node].max(0));
        }
        let mut regret = vec![0_i64; region.len()];
        for &node in &paths.order[1..] {
            regret[node] = regret[paths.parent[node]].saturating_sub(profit[node].min(0));
        }
        Self { paths, regret }
    }

    /// The number of nodes in the most profitable subtree. If that is more than a piece has,
    /// `lambda` is too low.
    pub fn profitable_size(&self) -> usize {
        self.paths.order.iter().filter(|&&node| self.regret[node] == 0).count()
    }

    /// The heaviest subtree of `size` nodes at the root, among the nodes of least regret.
    pub fn best_piece<const D: usize>(
        &self,
        region: &Region<D>,
        size: usize,
    ) -> Option<Vec<usize>> {
        let spare =
            self.paths.order.len().checked_sub(size)?.min(3 * size).min(MAX_TABLE / 4 / size);
        let mut nodes = self.paths.order.clone();
        // A stable sort keeps parents before their children.
        nodes.sort_by_key(|&node| self.regret[node]);
        nodes.truncate(size + spare);
        let preorder = self.preorder(&nodes);

        // Row `at`, entry `left_out`: the greatest weight from `at` on with so many nodes left out.
        let width = spare + 1;
        let mut table = vec![IMPOSSIBLE; (nodes.len() + 1) * width];
        table[nodes.len() * width] = 0;
        for (at, &(node, subtree)) in preorder.iter().enumerate().rev() {
            let (row, later) = table[at * width..].split_at_mut(width);
            // Only entries that take 1 to `size` nodes: the weight of more may not fit in 64 bits.
            let left = nodes.len() - at;
            let taking = left.saturating_sub(size)..left.min(width);
            row[taking.clone()]
                .iter_mut()
                .zip(&later[taking])
                .for_each(|(best, rest)| *best = region.weights[node] + rest);
            let after_subtree = &later[(subtree - 1) * width..];
            row.iter_mut()
                .skip(subtree)
                .zip(after_subtree)
                .for_each(|(best, &rest)| *best = rest.max(*best));
        }

        let (mut piece, mut at, mut left_out) = (Vec::with_capacity(size), 0, spare);
        while let Some(&(node, subtree)) = preorder.get(at) {
            if table[at * width + left_out]
                == region.weights[node] + table[(at + 1) * width + left_out]
            {
                piece.push(node);
                at += 1;
            } else {
                (at, left_out) = (at + subtree, left_out - subtree);
            }
        }
        Some(piece)
    }

    /// The tree of `nodes` in depth-first order, each with the size of its subtree.
    fn preorder(&self, nodes: &[usize]) -> Vec<(usize, usize)> {
        let parent = &self.paths.parent;
        let mut subtree = vec![1; parent.len()];
        nodes[1..].iter().rev().for_each(|&node| subtree[parent[node]] += subtree[node]);
        let mut preorder = vec![(0, nodes.len()); nodes.len()];
        let mut next_child_at = vec![1; parent.len()];
        for &node in &nodes[1..] {
            let at = next_child_at[parent[node]];
            preorder[at] = (node, subtree[node]);
            next_child_at[parent[node]] += subtree[node];
            next_child_at[node] = at + 1;
        }
        preorder
    }
}
