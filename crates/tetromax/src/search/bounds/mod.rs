//! Limits on the weight of a piece. Each says why it is valid.

mod ascent;
mod heaviest;
mod moat;
mod paths;
mod terminals;
mod tree;

pub(super) use ascent::Ascent;
pub(super) use heaviest::{heaviest, heaviest_items};
pub(super) use paths::{Paths, Reach};
pub(super) use tree::{IMPOSSIBLE, Trees, combine};
