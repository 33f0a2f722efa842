//! The kernel for all 19 tetromino orientations: 29 operations for a vector of anchors.
//!
//! The plain way adds four cells for each orientation and takes the greatest, in 75 operations.
//! Orientations that begin with the same cells share them: `x + p` and `x + q` are best at
//! `x + max(p, q)`. This is the program that [`trie`](super::trie) would build, written out so that
//! it runs in registers. The cells that an anchor `a0` can reach are:
//!
//! ```text
//!        a0 a1 a2 a3
//! bll bl b0 b1 b2
//!     cl c0 c1
//!        d0
//! ```

use fearless_simd::prelude::*;

use super::lane::{Lane, load, store};
use super::tile::Tile;

pub(super) const ORIENTATIONS: usize = 19;

/// The operations for a vector of anchors.
pub(super) const COST: usize = 29;

/// Writes the best sum at each anchor of `row`.
#[inline(always)]
pub(super) fn best_sums<S: Simd, T: Lane>(simd: S, tile: &Tile<'_, T>, row: usize, sums: &mut [T]) {
    let width = T::Vector::<S>::LEN;
    let add = T::plus::<S>;
    let [a, b, c, d] = [(0, 0), (1, -2), (2, -1), (3, 0)]
        .map(|offset| &tile.lanes[tile.index((row, 0), offset)..]);
    for col in (0..tile.cols).step_by(width) {
        let [a0, a1, a2, a3] = neighbours(simd, a, col);
        let [bll, bl, b0, b1, b2] = neighbours(simd, b, col);
        let [cl, c0, c1] = neighbours(simd, c, col);
        let [d0] = neighbours(simd, d, col);

        let (b1_or_c0, b2_or_c1) = (b1.max(c0), b2.max(c1));
        let after_a1 = add(a2, a3.max(b0).max(b1).max(b2))
            .max(add(b0, bl.max(b1_or_c0)))
            .max(add(b1, b2_or_c1));
        let after_b0 = add(b1, b2_or_c1.max(c0)).max(add(c0, cl.max(c1).max(d0)));
        let after_a0 = add(a1, after_a1)
            .max(add(bll, add(bl, b0)))
            .max(add(bl, add(b0, b1_or_c0.max(cl))))
            .max(add(b0, after_b0));
        store(add(a0, after_a0), sums, col);
    }
}

/// The vectors that start at `col` and at the columns after it.
#[inline(always)]
fn neighbours<S: Simd, T: Lane, const N: usize>(
    simd: S,
    row: &[T],
    col: usize,
) -> [T::Vector<S>; N] {
    let lanes = &row[col..col + T::Vector::<S>::LEN + N - 1];
    let mut vectors = [load(simd, lanes, 0); N];
    for (shift, vector) in vectors.iter_mut().enumerate() {
        *vector = load(simd, lanes, shift);
    }
    vectors
}
