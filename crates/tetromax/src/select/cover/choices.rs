//! Good choices among the sites of a matrix.

use super::matrix::Matrix;
use super::sites::{Id, Prefixes, Sites, indices};
use crate::engine::Control;
use crate::grid::Cell;

#[derive(Clone, Default)]
pub(super) struct Choice {
    pub centres: Vec<Cell>,
    pub total: i128,
}

/// Moves one site at a time to where it adds the most, until none moves. It also gives how many it tried.
pub(super) fn relocated(
    matrix: &Matrix,
    mut chosen: Vec<usize>,
    control: &Control,
) -> (Choice, usize) {
    let mut times = vec![0_i16; matrix.values().len()];
    let put = |times: &mut [i16], site: usize, change: i16| {
        for range in &matrix.reaches[site] {
            times[indices(range)].iter_mut().for_each(|times| *times += change);
        }
    };
    chosen.iter().for_each(|&site| put(&mut times, site, 1));
    let (mut tries, mut settled) = (0, 0);
    while settled < chosen.len() && !control.should_stop() {
        let turn = tries % chosen.len();
        let old = chosen[turn];
        put(&mut times, old, -1);
        let left = matrix
            .values()
            .iter()
            .zip(&times)
            .map(|(&value, &times)| if times == 0 { value } else { 0 });
        let left = Prefixes::new(left);
        let gains = matrix.reaches.iter().map(|ranges| left.sum(ranges)).zip(0..);
        let own = (left.sum(&matrix.reaches[old]), old);
        (_, chosen[turn]) =
            gains.fold(own, |best, other| if other.0 > best.0 { other } else { best });
        put(&mut times, chosen[turn], 1);
        settled = if chosen[turn] == old { settled + 1 } else { 1 };
        tries += 1;
    }
    let covered = matrix.values().iter().zip(&times).filter(|(_, times)| **times > 0);
    let total = covered.map(|(&value, _)| i128::from(value)).sum();
    (
        Choice {
            centres: chosen.into_iter().map(|site| matrix.centre(site as Id)).collect(),
            total,
        },
        tries,
    )
}
