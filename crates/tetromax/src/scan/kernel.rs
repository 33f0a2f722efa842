//! Which kernel computes the sums.

use fearless_simd::Simd;

use super::lane::Lane;
use super::leaders::{Leaders, Sums};
use super::pattern::{Offset, Pattern};
use super::runs::Runs;
use super::tetromino;
use super::tile::{Buffer, SLACK, Tile};
use super::trie::{self, Trie};
use crate::grid::Split;

pub(super) enum Kernel {
    Tetromino,
    Trie(Trie),
    Runs(Vec<Runs>),
}

impl Kernel {
    /// The cheapest kernel that can do the pattern.
    pub fn new(pattern: &Pattern) -> Self {
        let orientations = &pattern.orientations;
        let is_tetromino = |offsets: &Vec<Offset>| {
            let touch = |(a, b): (&Offset, &Offset)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
            // Four cells with three shared sides are connected, since a grid has no triangles.
            offsets
                .iter()
                .flat_map(|a| offsets.iter().map(move |b| (a, b)))
                .filter(|&pair| touch(pair))
                .count()
                >= 6
        };
        if pattern.sizes == [4, 4]
            && orientations.len() == 19
            && orientations.iter().all(is_tetromino)
        {
            return Self::Tetromino;
        }
        if pattern.sizes[1] <= trie::MAX_SIZE {
            return Self::Trie(Trie::new(orientations));
        }
        Self::Runs(orientations.iter().map(|offsets| Runs::new(offsets)).collect())
    }

    pub fn split(&self, pattern: &Pattern) -> Split {
        let (cost, repeated_rows) = match self {
            Self::Tetromino => (tetromino::COST, pattern.below),
            Self::Trie(trie) => (trie.cost(), pattern.below),
            Self::Runs(all) => (
                all.iter().map(Runs::cost).sum(),
                all.iter().map(Runs::overlap_in_rows).fold(0, usize::max),
            ),
        };
        Split { overlap: pattern.below, repeated_rows, cost }
    }

    #[inline(always)]
    pub fn run<S: Simd, T: Lane>(
        &self,
        simd: S,
        tile: &Tile<'_, T>,
        buffer: &mut Buffer,
        leaders: &mut Leaders<'_>,
    ) {
        let trie = match self {
            Self::Tetromino => None,
            Self::Trie(trie) => Some(trie.for_tile(tile)),
            Self::Runs(orientations) => {
                for (orientation, runs) in orientations.iter().enumerate() {
                    runs.scan(simd, tile, buffer, leaders, orientation);
                }
                return;
            }
        };
        let sums = buffer.lanes::<T>(tile.cols + SLACK);
        for row in 0..tile.rows {
            match &trie {
                None => tetromino::best_sums(simd, tile, row, sums),
                Some(trie) => trie.best_sums(simd, tile, row, sums),
            }
            leaders.offer_row(simd, tile, row, sums, Sums::BestOfAll);
        }
    }
}
