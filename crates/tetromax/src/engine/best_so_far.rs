//! The best pieces that a search has found so far. The better they are, the more its bounds prune.

use std::cmp::Reverse;
use std::collections::BTreeSet;

pub(crate) struct BestSoFar<Piece> {
    pieces: BTreeSet<(Reverse<i64>, Piece)>,
    needed: i64,
}

impl<Piece: Ord> BestSoFar<Piece> {
    /// Takes no piece that weighs less than `needed`.
    pub fn new(needed: i64) -> Self {
        Self { pieces: BTreeSet::new(), needed }
    }

    /// The weight that a new piece must reach. Whatever is bounded below it can be dropped.
    #[inline]
    pub fn needed(&self) -> i64 {
        self.needed
    }

    pub fn best(&self) -> Option<&Piece> {
        self.pieces.first().map(|(_, piece)| piece)
    }

    /// The weight of the [`best`](Self::best).
    pub fn heaviest(&self) -> Option<i64> {
        self.pieces.first().map(|(Reverse(weight), _)| *weight)
    }

    /// Adds a piece if it is heavy enough, and keeps the `keep` heaviest. `next_above` gives the least
    /// weight that counts as more than another.
    pub fn add(&mut self, weight: i64, piece: Piece, keep: usize, next_above: impl Fn(i64) -> i64) {
        if weight < self.needed {
            return;
        }
        self.pieces.insert((Reverse(weight), piece));
        if self.pieces.len() > keep {
            self.pieces.pop_last();
        }
        if self.pieces.len() == keep
            && let Some((Reverse(lightest), _)) = self.pieces.last()
        {
            self.needed = self.needed.max(next_above(*lightest));
        }
    }

    /// Heaviest first, each after its weight.
    pub fn into_pieces(self) -> impl Iterator<Item = (i64, Piece)> {
        self.pieces.into_iter().map(|(Reverse(weight), piece)| (weight, piece))
    }
}
