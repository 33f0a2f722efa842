//! Which kernel computes the sums.

use fearless_simd::Simd;

use super::lane::Lane;
use super::leaders::{Leaders, Sums};
use super::pattern::{Offset, Pattern};
use super::runs::Runs;
use super::tetromino;
use super::tile::{SLACK, Tile};
use super::trie::Trie;
use crate::grid::Split;

/// Reading the clock costs as much as a short row of small pieces does.
const ROWS_BETWEEN_LOOKS: usize = 8;

pub(super) enum Kernel {
    Tetromino,
    Trie(Trie),
    Runs(Vec<Runs>),
}

impl Kernel {
    /// The cheapest kernel that can do the pattern.
    pub fn new(pattern: &Pattern) -> Self {
        let offsets = &pattern.offsets;
        if offsets.len() == tetromino::ORIENTATIONS
            && offsets.iter().all(|cells| is_tetromino(cells))
        {
            Self::Tetromino
        } else if offsets.is_empty() {
            Self::Runs(pattern.orientations.iter().map(Runs::new).collect())
        } else {
            Self::Trie(Trie::new(offsets))
        }
    }

    pub fn split(&self, pattern: &Pattern) -> Split {
        let (cost, repeated_rows) = match self {
            Self::Tetromino => (tetromino::COST, pattern.below),
            Self::Trie(trie) => (trie.cost(), pattern.below),
            Self::Runs(all) => (
                all.iter().map(Runs::cost).sum(),
                all.iter().map(Runs::overlap_in_rows).max().unwrap_or(0),
            ),
        };
        Split { overlap: pattern.below, repeated_rows, cost, piece_cells: pattern.most_size }
    }

    /// The lanes that [`run`](Self::run) needs to work in.
    pub fn room<T: Lane>(&self, tile: &Tile<'_, T>) -> usize {
        match self {
            Self::Runs(all) => all.iter().map(|runs| runs.room(tile)).max().unwrap_or(0),
            _ => tile.joining(tile.joined_rows()).cols + SLACK,
        }
    }

    /// Offers the tile's placements to `leaders`. Gives `false` if it was stopped before the end.
    #[inline(always)]
    pub fn run<S: Simd, T: Lane>(
        &self,
        simd: S,
        tile: &Tile<'_, T>,
        sums: &mut [T],
        leaders: &mut Leaders<'_>,
        should_stop: &dyn Fn() -> bool,
    ) -> bool {
        let trie = match self {
            Self::Tetromino => None,
            Self::Trie(trie) => Some(trie.for_tile(tile)),
            Self::Runs(orientations) => {
                for (orientation, runs) in orientations.iter().enumerate() {
                    if !runs.scan(simd, tile, sums, leaders, orientation, should_stop) {
                        return false;
                    }
                }
                return true;
            }
        };
        for (pass, first) in (0..tile.rows).step_by(tile.joined_rows()).enumerate() {
            if pass % ROWS_BETWEEN_LOOKS == 0 && should_stop() {
                return false;
            }
            let rows = tile.joined_rows().min(tile.rows - first);
            match &trie {
                None => tetromino::best_sums(simd, &tile.joining(rows), first, sums),
                Some(trie) => trie.best_sums(simd, &tile.joining(rows), first, sums),
            }
            for down in 0..rows {
                leaders.offer_row(
                    simd,
                    tile,
                    first + down,
                    &sums[down * tile.stride..],
                    Sums::BestOfAll,
                );
            }
        }
        true
    }
}

fn is_tetromino(cells: &[Offset]) -> bool {
    let is_before = |a: &Offset, b: &Offset| *b == (a.0 + 1, a.1) || *b == (a.0, a.1 + 1);
    let shared_sides: usize =
        cells.iter().map(|a| cells.iter().filter(|b| is_before(a, b)).count()).sum();
    // Four cells with three shared sides are connected, since a grid has no triangles.
    cells.len() == 4 && shared_sides >= 3
}
