//! First pieces: grow from heavy cells, always taking the heaviest neighbour.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{improve, weight_of};
use crate::engine::Running;
use crate::search::Search;
use crate::search::region::{NONE, Numbers, Region};

/// Cells that all growing together may add, and how many of the results are then improved.
const BUDGET: usize = 40_000;
const IMPROVED: usize = 8;

/// A piece of `size` nodes around `start`, in a connected region that has so many.
pub(in crate::search) fn grow<const D: usize>(
    region: &Region<D>,
    start: usize,
    size: usize,
    numbers: &mut Numbers,
) -> Vec<usize> {
    numbers.assign(region.len(), &[start]);
    let mut border = BinaryHeap::from([(0, Reverse(start))]);
    let mut piece = Vec::with_capacity(size);
    while piece.len() < size
        && let Some((_, Reverse(node))) = border.pop()
    {
        piece.push(node);
        for next in region.neighbours(node) {
            if numbers.of(next as u32) == NONE {
                numbers.set(next, 0);
                border.push((region.weights[next], Reverse(next)));
            }
        }
    }
    numbers.clear(&piece);
    border.into_iter().for_each(|(_, Reverse(node))| numbers.set(node, NONE));
    piece
}

/// Offers pieces from a region whose every connected part is large enough for one. Gives each
/// start with the weight of its piece.
pub(in crate::search) fn seed<const D: usize>(
    search: &mut Search<'_, D>,
    region: &Region<D>,
) -> Running<Vec<(i64, usize)>> {
    // A heavy cell among heavy neighbours is a better start than a heavy cell alone.
    let promise = |node: usize| {
        region.weights[node]
            + region.neighbours(node).map(|next| region.weights[next] / 2).sum::<i64>()
    };
    let mut starts: Vec<(Reverse<i64>, usize)> =
        region.nodes().map(|node| (Reverse(promise(node)), node)).collect();
    let count = (BUDGET / search.size).min(region.len() / 8).max(1);
    starts.select_nth_unstable(count - 1);
    starts[..count].sort_unstable();

    let mut pieces = Vec::new();
    for &(_, start) in &starts[..count] {
        let piece = grow(region, start, search.size, &mut search.numbers);
        search.incumbent.offer(region, &piece);
        search.clock.tick(search.size)?;
        pieces.push((Reverse(weight_of(region, &piece)), piece));
    }
    pieces.sort_unstable();
    let starts = pieces.iter().map(|(weight, piece)| (weight.0, piece[0])).collect();
    pieces.into_iter().take(IMPROVED).try_for_each(|(_, piece)| improve(search, region, piece))?;
    Ok(starts)
}
