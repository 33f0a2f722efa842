//! Covers against all choices on tiny grids.

use proptest::prelude::*;

use crate::testing::{machines, seeded};
use crate::{Amount, Grid, Mask, Query, Solution, Value};

#[derive(Debug)]
struct Town {
    grid: Grid<'static>,
    values: Vec<i64>,
    radius: f64,
    /// The cells around each, as bits.
    discs: Vec<u64>,
}

impl Town {
    fn sum(&self, cells: u64) -> i128 {
        (0..self.values.len())
            .filter(|at| cells >> at & 1 == 1)
            .map(|at| i128::from(self.values[at]))
            .sum()
    }

    /// The best sum of the `covered` cells and so many more of the discs from the `first` on.
    fn best(&self, count: usize, first: usize, covered: u64) -> i128 {
        let more = (first..self.discs.len()).filter(|_| count > 0);
        more.map(|at| self.best(count - 1, at + 1, covered | self.discs[at]))
            .fold(self.sum(covered), i128::max)
    }

    fn union(&self, cover: &Solution) -> u64 {
        let centres = cover.placements().iter().map(|disc| disc.centre().unwrap());
        centres.fold(0, |all, (row, col)| all | self.discs[row * self.grid.cols() + col])
    }

    fn query(&self) -> Query {
        Query::new().disc(self.radius).cover(true)
    }
}

fn towns() -> impl Strategy<Value = Town> {
    let tops = prop::sample::select(vec![1, 5, 1000, 1_i64 << 50]);
    let grids = (1..=5_usize, 1..=6_usize, tops).prop_flat_map(|(rows, cols, top)| {
        (Just(cols), prop::collection::vec(0..=top, rows * cols))
    });
    (grids, 0..=5_usize, 1..=2_i64).prop_map(|((cols, values), squared, grain)| {
        let values: Vec<i64> = values.into_iter().map(|value| value * grain).collect();
        let covers = |a: usize, b: usize| {
            (a / cols).abs_diff(b / cols).pow(2) + (a % cols).abs_diff(b % cols).pow(2) <= squared
        };
        let cells = || 0..values.len();
        let disc =
            |centre| cells().filter(|&cell| covers(centre, cell)).map(|cell| 1_u64 << cell).sum();
        let grid = Grid::new(values.len() / cols, cols, values.clone()).unwrap();
        Town { grid, discs: cells().map(disc).collect(), radius: (squared as f64).sqrt(), values }
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    /// On the smallest machines no site is written out, so the patches have to do it all.
    #[test]
    fn no_choice_beats_a_cover_or_its_bound(
        town in towns(), count in 1..=4_usize, machines in machines(),
        tolerance in prop::sample::select(vec![0.0, 0.0, 10.0]),
    ) {
        let best = town.best(count, 0, 0);
        for machine in machines {
            let cover = town.query().top(count).tolerance(tolerance).solve_on(&town.grid, &machine).unwrap();
            let total = cover.total().unwrap().as_integer().unwrap();
            prop_assert_eq!(total, town.sum(town.union(&cover)));
            prop_assert!(cover.placements().is_sorted_by(|a, b| a.sum().as_integer() >= b.sum().as_integer()));
            match cover.bound() {
                Some(bound) => prop_assert!(tolerance > 0.0 && bound.as_integer() >= Some(best)),
                None => prop_assert_eq!(total, best),
            }
        }
    }

    #[test]
    fn no_fewer_discs_hold_the_amount(
        town in towns(), count in 1..=4_usize, spare in 0..=1_i128,
        tolerance in prop::sample::select(vec![0.0, 0.0, 40.0]),
    ) {
        let mut first = vec![0; town.values.len()];
        first[0] = 1;
        let existing = Mask::from_grid(&Grid::new(town.grid.rows(), town.grid.cols(), first).unwrap(), None);
        let need = (town.best(count - 1, 0, 1) + spare).max(1);
        let query = town.query().reach(Amount::Sum(Value::Integer(need))).existing(existing).tolerance(tolerance);
        let cover = query.solve(&town.grid).unwrap();
        let (found, fewest) = (cover.placements().len(), (0..=count).find(|&count| town.best(count, 0, 1) >= need));
        prop_assert_eq!(cover.before(), Some(town.values[0].into()));
        prop_assert!(found == 0 || town.sum(town.union(&cover) | 1) >= need);
        match cover.bound() {
            Some(bound) => prop_assert!(tolerance > 0.0 && bound.as_integer() <= fewest.map(|count| count as i128)),
            None => prop_assert_eq!(found, fewest.unwrap_or(0)),
        }
    }
}
