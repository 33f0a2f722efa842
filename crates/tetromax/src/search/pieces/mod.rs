//! The heuristics that find good pieces. None of them bears on a proof.

mod greedy;
mod knapsack;
mod span;
mod subtrees;

pub(super) use greedy::first_pieces;
pub(super) use knapsack::cut_piece;
pub(super) use span::{Span, Tree};
pub(super) use subtrees::Subtrees;
