//! Covers against all choices on tiny grids.

use proptest::prelude::*;

use super::{Effort, USUAL, select_with};
use crate::disc::{Disc, Ground};
use crate::engine::{Control, Goal, Job};
use crate::machine::Machine;
use crate::testing::seeded;
use crate::{Grid, Placement};

/// With no search for better choices and hardly any tuning, the branching has to do it all.
const BRANCHING: Effort = Effort { rounds: (1, 1), improving: 0.0 };

/// The best sum of the cells in so many more of the `discs`, which are sets of bits.
fn best_union(values: &[i64], discs: &[u64], count: usize, covered: u64) -> i128 {
    let own =
        (0..values.len()).filter(|at| covered >> at & 1 == 1).map(|at| i128::from(values[at]));
    let more = (0..discs.len()).filter(|_| count > 0);
    more.map(|at| best_union(values, &discs[at + 1..], count - 1, covered | discs[at]))
        .fold(own.sum(), i128::max)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_choice_beats_a_cover_or_its_bound(
        (rows, cols, values) in (1..=5_usize, 1..=6_usize, prop::sample::select(vec![1, 5, 1000, 1_i64 << 50]))
            .prop_flat_map(|(rows, cols, top)| (Just(rows), Just(cols), prop::collection::vec(0..=top, rows * cols))),
        squared in 0..=5_usize, count in 1..=3_usize,
        effort in prop::sample::select(vec![0, 1]), tolerance in prop::sample::select(vec![0.0, 0.0, 0.1]),
    ) {
        let covers = |a: usize, b: usize| (a / cols).abs_diff(b / cols).pow(2) + (a % cols).abs_diff(b % cols).pow(2) <= squared;
        let bits = |centre| (0..values.len()).filter(|&cell| covers(centre, cell)).map(|cell| 1_u64 << cell).sum();
        let best = best_union(&values, &(0..values.len()).map(bits).collect::<Vec<u64>>(), count, 0);

        let disc = Disc::new(Ground::plane((rows, cols), 1.0, 1.0), (squared as f64).sqrt());
        let goal = Goal { minimize: false, keep: count, tolerance };
        let job = Job { goal, machine: &Machine::new(None).unwrap(), control: &Control::default(), centres: None };
        let grid = Grid::new(rows, cols, values.clone()).unwrap();
        let cover = select_with(&disc, &grid, job, [USUAL, BRANCHING][effort]).unwrap();

        let total = Placement::total(&cover.placements).as_integer().unwrap();
        let union = cover.placements.iter().map(|disc| disc.centre().unwrap()).fold(0, |all, (row, col)| all | bits(row * cols + col));
        prop_assert_eq!(total, best_union(&values, &[], 0, union));
        prop_assert!(cover.placements.is_sorted_by(|a, b| a.sum().as_integer() >= b.sum().as_integer()));
        match cover.bound {
            Some(bound) => prop_assert!(tolerance > 0.0 && bound.as_integer() >= Some(best)),
            None => prop_assert_eq!(total, best),
        }
    }
}
