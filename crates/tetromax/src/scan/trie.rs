//! The kernel for any set of small orientations.
//!
//! The plain way adds every cell of every orientation. Here the sorted cell lists form a trie, and
//! the best sum from a node on is its cell plus the best of its children. The nodes are visited
//! children first, with a stack, for several vectors of anchors at once. All nodes take the same few
//! steps, since a jump through a table of actions costs more than they do on some CPUs.

use fearless_simd::prelude::*;

use super::lane::{GROUP, Lane, load, store};
use super::pattern::{Offset, SMALL_SIZE};
use super::tile::Tile;

/// A node, with those of its children that are leaves. The other children are its branches.
#[derive(Clone, Copy)]
struct Node {
    leaves: usize,
    /// If so, their best sum is on top of the stack.
    has_branches: bool,
    /// Whether an orientation ends here.
    is_end: bool,
    /// Whether the best sum of its elder siblings is on the stack.
    has_elders: bool,
}

/// A cell is an offset from the anchor, or an index into a tile.
pub(super) struct Trie<Cell = Offset> {
    nodes: Vec<Node>,
    /// For each node in turn, the cells of its leaves and then its own.
    cells: Vec<Cell>,
}

impl Trie {
    /// `orientations` are sorted and distinct, and all begin with the anchor.
    pub fn new(orientations: &[Vec<Offset>]) -> Self {
        let mut trie = Self { nodes: Vec::new(), cells: Vec::new() };
        trie.add(orientations, 1, false);
        trie
    }

    pub fn cost(&self) -> usize {
        self.nodes.len() + self.cells.len()
    }

    /// Adds the node of orientations that share their first `depth` cells, after its branches.
    fn add(&mut self, orientations: &[Vec<Offset>], depth: usize, has_elders: bool) {
        let is_end = orientations[0].len() == depth;
        let longer = if is_end { &orientations[1..] } else { orientations };
        let children = longer.chunk_by(|a, b| a[depth] == b[depth]);
        let (leaves, branches): (Vec<_>, Vec<_>) =
            children.partition(|child| matches!(child, [only] if only.len() == depth + 1));
        for (number, branch) in branches.iter().enumerate() {
            self.add(branch, depth + 1, number > 0);
        }
        self.cells.extend(leaves.iter().map(|leaf| leaf[0][depth]));
        self.cells.push(orientations[0][depth - 1]);
        let has_branches = !branches.is_empty();
        self.nodes.push(Node { leaves: leaves.len(), has_branches, is_end, has_elders });
    }

    pub fn for_tile<T: Lane>(&self, tile: &Tile<'_, T>) -> Trie<usize> {
        let cells = self.cells.iter().map(|&offset| tile.index((0, 0), offset)).collect();
        Trie { nodes: self.nodes.clone(), cells }
    }
}

impl Trie<usize> {
    /// Writes the best sum at each anchor of `row`.
    #[inline(always)]
    pub fn best_sums<S: Simd, T: Lane>(
        &self,
        simd: S,
        tile: &Tile<'_, T>,
        row: usize,
        sums: &mut [T],
    ) {
        let width = T::Vector::<S>::LEN;
        let zero = T::Vector::<S>::splat(simd, T::default());
        let missing = T::Vector::<S>::splat(simd, T::MISSING);
        let mut stack = [[zero; GROUP]; SMALL_SIZE + 1];
        for col in (0..tile.cols).step_by(GROUP * width) {
            let lanes = &tile.lanes[row * tile.stride + col..];
            let (mut top, mut depth, mut cells) = ([zero; GROUP], 0, self.cells.as_slice());
            macro_rules! set_top {
                ($i:ident => $vector:expr) => {
                    for $i in 0..GROUP {
                        top[$i] = $vector;
                    }
                };
            }
            for node in &self.nodes {
                if !node.has_branches {
                    stack[depth] = top;
                    depth += 1;
                    top = [missing; GROUP];
                }
                if node.is_end {
                    set_top!(i => top[i].max(zero));
                }
                for &leaf in &cells[..node.leaves] {
                    let cell = &lanes[leaf..][..GROUP * width];
                    set_top!(i => top[i].max(load(simd, cell, i * width)));
                }
                let cell = &lanes[cells[node.leaves]..][..GROUP * width];
                set_top!(i => T::accumulate::<S>(top[i], load(simd, cell, i * width)));
                cells = &cells[node.leaves + 1..];
                if node.has_elders {
                    depth -= 1;
                    set_top!(i => top[i].max(stack[depth][i]));
                }
            }
            for (i, vector) in top.into_iter().enumerate() {
                store(vector, sums, col + i * width);
            }
        }
    }
}
