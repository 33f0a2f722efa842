//! The kernel for any set of small orientations.
//!
//! The plain way adds every cell of every orientation. Here the sorted cell lists form a trie, and
//! the best sum below a node is its cell plus the best of its children. The trie becomes a program
//! for a stack machine, whose every instruction works on several vectors of anchors at once.

use fearless_simd::prelude::*;

use super::lane::{GROUP, Lane, load, store};
use super::pattern::Offset;
use super::tile::Tile;

/// The largest orientation that a trie takes. It also bounds the stack.
pub(super) const MAX_SIZE: usize = 32;

#[derive(Clone, Copy)]
enum Action {
    /// Pushes the cell.
    Push,
    /// Adds the cell to the top.
    Add,
    /// Raises the top to the cell.
    Max,
    /// Pops the top, and raises the new top to it.
    Merge,
    /// Raises the top to zero: an orientation ends where others go on.
    End,
}

pub(super) struct Trie {
    program: Vec<(Action, Offset)>,
}

impl Trie {
    /// `orientations` are sorted and distinct.
    pub fn new(orientations: &[Vec<Offset>]) -> Self {
        let mut trie = Self { program: Vec::new() };
        trie.push_best(orientations, 0);
        trie
    }

    pub fn cost(&self) -> usize {
        self.program.len()
    }

    /// Emits code that pushes the best sum of the cells from number `depth` on, among orientations
    /// that agree before it.
    fn push_best(&mut self, orientations: &[Vec<Offset>], depth: usize) {
        let ended = usize::from(orientations[0].len() == depth);
        let children = orientations[ended..].chunk_by(|a, b| a[depth] == b[depth]);
        let (leaves, branches): (Vec<_>, Vec<_>) =
            children.partition(|child| matches!(child, [only] if only.len() == depth + 1));
        for (number, branch) in branches.iter().enumerate() {
            self.push_best(branch, depth + 1);
            self.program.push((Action::Add, branch[0][depth]));
            if number > 0 {
                self.program.push((Action::Merge, (0, 0)));
            }
        }
        for (number, leaf) in (branches.len()..).zip(leaves) {
            self.program
                .push((if number == 0 { Action::Push } else { Action::Max }, leaf[0][depth]));
        }
        if ended == 1 {
            self.program.push((Action::End, (0, 0)));
        }
    }

    /// The program for one tile, with its offsets turned into indices.
    pub fn for_tile<T: Lane>(&self, tile: &Tile<'_, T>) -> Program {
        Program(
            self.program
                .iter()
                .map(|&(action, offset)| (action, tile.index((0, 0), offset)))
                .collect(),
        )
    }
}

pub(super) struct Program(Vec<(Action, usize)>);

impl Program {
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
        let mut stack = [[zero; GROUP]; MAX_SIZE + 1];
        for col in (0..tile.cols).step_by(GROUP * width) {
            let lanes = &tile.lanes[row * tile.stride + col..];
            let (mut top, mut depth) = ([zero; GROUP], 0);
            for &(action, index) in &self.0 {
                let cell = &lanes[index..index + GROUP * width];
                macro_rules! set_top {
                    ($i:ident => $vector:expr) => {
                        for $i in 0..GROUP {
                            top[$i] = $vector;
                        }
                    };
                }
                match action {
                    Action::Push => {
                        stack[depth] = top;
                        depth += 1;
                        set_top!(i => load(simd, cell, i * width));
                    }
                    Action::Add => {
                        set_top!(i => T::accumulate::<S>(top[i], load(simd, cell, i * width)))
                    }
                    Action::Max => set_top!(i => top[i].max(load(simd, cell, i * width))),
                    Action::Merge => {
                        depth -= 1;
                        set_top!(i => top[i].max(stack[depth][i]));
                    }
                    Action::End => set_top!(i => top[i].max(zero)),
                }
            }
            for (i, vector) in top.into_iter().enumerate() {
                store(vector, sums, col + i * width);
            }
        }
    }
}
