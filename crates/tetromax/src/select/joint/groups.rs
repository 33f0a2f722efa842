//! Splits candidates into groups, such that no two from different groups conflict.

use rustc_hash::FxHashMap;

use super::choice::Spot;
use super::conflicts::Conflicts;
use crate::grid::Cell;

/// Candidates are put in squares, this many to the reach of a conflict. Finer ones would tell a few
/// more groups apart, at the square of the cost.
const SQUARES_PER_REACH: usize = 4;

/// The groups, in the order of their first candidates. Each keeps the order of `spots`.
pub(super) fn groups(spots: &[Spot], conflicts: &Conflicts<'_>) -> Vec<Vec<Spot>> {
    let (rows, cols) = conflicts.reach;
    let (height, width) =
        (rows.div_ceil(SQUARES_PER_REACH).max(1), cols.div_ceil(SQUARES_PER_REACH).max(1));
    let (down, right) = (rows.div_ceil(height), cols.div_ceil(width));
    let square = |spot: &Spot| {
        let (row, col) = conflicts.extent(spot).first;
        (row / height, col / width)
    };

    let mut group_of: FxHashMap<Cell, Option<usize>> =
        spots.iter().map(|spot| (square(spot), None)).collect();
    let mut groups: Vec<Vec<Spot>> = Vec::new();
    for spot in spots {
        if let Some(group) = group_of[&square(spot)] {
            groups[group].push(*spot);
            continue;
        }
        let mut reached = vec![square(spot)];
        while let Some((row, col)) = reached.pop() {
            for near_row in row.saturating_sub(down)..=row + down {
                for near_col in col.saturating_sub(right)..=col + right {
                    if let Some(group @ None) = group_of.get_mut(&(near_row, near_col)) {
                        *group = Some(groups.len());
                        reached.push((near_row, near_col));
                    }
                }
            }
        }
        groups.push(vec![*spot]);
    }
    groups
}
