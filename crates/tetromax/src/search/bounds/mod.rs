//! Limits on the weight of a piece. Each says why it is valid.

mod ascent;
mod paths;
mod tree;

pub(super) use ascent::Ascent;
pub(super) use paths::Paths;
pub(super) use tree::{IMPOSSIBLE, Trees, combine};

use super::region::Region;

/// The weight of the forced nodes and of the heaviest others, `size` in all.
///
/// Valid because a piece is such a choice of nodes that is also connected.
pub(super) fn heaviest<const D: usize>(region: &Region<D>, size: usize) -> i64 {
    let (mut forced, mut free) = (0, Vec::with_capacity(region.len()));
    for node in region.nodes() {
        if region.forced[node] {
            forced += region.weights[node]
        } else {
            free.push(region.weights[node])
        }
    }
    let unused = region.len().saturating_sub(size);
    if unused < free.len() {
        free.select_nth_unstable(unused);
    }
    forced + free.iter().skip(unused).sum::<i64>()
}
