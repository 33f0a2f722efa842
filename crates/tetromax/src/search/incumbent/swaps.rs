//! Improves a piece by swaps: add a heavy neighbour, and drop the lightest cell that it can spare.

use std::cmp::Reverse;

use crate::engine::Running;
use crate::search::Search;
use crate::search::region::{NONE, Numbers, Region};

/// How many of the heaviest neighbours are tried before giving up.
const TRIES: usize = 4;

/// Swaps for as long as that gains, and offers the result.
pub(in crate::search) fn improve<const D: usize>(
    search: &mut Search<'_, D>,
    region: &Region<D>,
    mut piece: Vec<usize>,
) -> Running<()> {
    let mut running = Ok(());
    while running.is_ok() && swap(region, &mut piece, &mut search.numbers) {
        running = search.clock.tick(2 * piece.len());
    }
    search.incumbent.offer(region, &piece);
    running
}

fn swap<const D: usize>(region: &Region<D>, piece: &mut Vec<usize>, numbers: &mut Numbers) -> bool {
    let lightest = piece.iter().map(|&node| region.weights[node]).min().unwrap_or(0);
    numbers.assign(region.len(), piece);
    let around = piece.iter().flat_map(|&node| region.neighbours(node));
    let mut border: Vec<usize> = around
        .filter(|&next| region.weights[next] > lightest && numbers.of(next as u32) == NONE)
        .collect();
    numbers.clear(piece);
    border.sort_unstable_by_key(|&node| (Reverse(region.weights[node]), node));
    border.dedup();

    border.into_iter().take(TRIES).any(|added| {
        piece.push(added);
        let is_cut = cut_nodes(&region.part(piece, numbers));
        let spare = (0..piece.len())
            .filter(|&index| !is_cut[index])
            .min_by_key(|&index| region.weights[piece[index]]);
        let dropped = spare.filter(|&index| region.weights[piece[index]] < region.weights[added]);
        piece.swap_remove(dropped.unwrap_or(piece.len() - 1));
        dropped.is_some()
    })
}

/// For each node of a connected region, whether the rest falls apart without it (Hopcroft and Tarjan).
fn cut_nodes<const D: usize>(region: &Region<D>) -> Vec<bool> {
    let (mut depth, mut low) = (vec![NONE; region.len()], vec![0; region.len()]);
    let (mut is_cut, mut root_children) = (vec![false; region.len()], 0);
    let mut path = vec![(0, region.neighbours(0))];
    depth[0] = 0;
    while let Some((node, rest)) = path.last_mut() {
        let node = *node;
        match rest.next() {
            Some(next) if depth[next] == NONE => {
                (depth[next], low[next]) = (depth[node] + 1, depth[node] + 1);
                path.push((next, region.neighbours(next)));
            }
            Some(next) => low[node] = low[node].min(depth[next]),
            None => {
                path.pop();
                if let Some(&(parent, _)) = path.last() {
                    low[parent] = low[parent].min(low[node]);
                    is_cut[parent] |= low[node] >= depth[parent];
                    root_children += usize::from(parent == 0);
                }
            }
        }
    }
    is_cut[0] = root_children > 1;
    is_cut
}
