//! Discs on grids of many squares and tiles, against the sums around every centre.

use proptest::prelude::*;

use crate::testing::{machines, seeded};
use crate::{Amount, Cell, Grid, Length, Map, Mask, Query, Unit, Value};

#[derive(Debug)]
struct Plain {
    rows: usize,
    cols: usize,
    values: Vec<Option<i64>>,
}

impl Plain {
    /// For each centre in reading order: the disc's sum, and whether it lies on values alone.
    fn discs(&self, radius: isize) -> Vec<(i64, bool, Cell)> {
        let running = |row: &[Option<i64>]| {
            let mut sums = vec![(0, 0)];
            for value in row {
                let (sum, count) = sums[sums.len() - 1];
                sums.push((sum + value.unwrap_or(0), count + isize::from(value.is_some())));
            }
            sums
        };
        let sums: Vec<Vec<(i64, isize)>> = self.values.chunks(self.cols).map(running).collect();
        let disc = |(row, col): Cell| {
            let (mut sum, mut lacking) = (0, 0);
            for down in -radius..=radius {
                let half = (radius * radius - down * down).isqrt();
                lacking += 2 * half + 1;
                let Some(line) = sums.get(row.wrapping_add_signed(down)) else { continue };
                let [before, after] =
                    [-half, half + 1].map(|by| line[col.saturating_add_signed(by).min(self.cols)]);
                sum += after.0 - before.0;
                lacking -= after.1 - before.1;
            }
            (sum, lacking == 0, (row, col))
        };
        let centres = (0..self.values.len()).filter(|&at| self.values[at].is_some());
        centres.map(|at| disc((at / self.cols, at % self.cols))).collect()
    }

    /// As integers with flags, or as quarters in floats of either size.
    fn grid(&self, form: usize) -> (Grid<'static>, f64) {
        let quarters =
            self.values.iter().map(|value| value.map_or(f64::NAN, |value| value as f64 / 4.0));
        let (rows, cols) = (self.rows, self.cols);
        match form {
            0 => (Grid::new(rows, cols, quarters.collect::<Vec<f64>>()).unwrap(), 0.25),
            1 => (
                Grid::new(rows, cols, Vec::from_iter(quarters.map(|value| value as f32))).unwrap(),
                0.25,
            ),
            _ => {
                let integers =
                    Vec::from_iter(self.values.iter().map(|value| value.unwrap_or(i64::MIN)));
                (Grid::new(rows, cols, integers).unwrap().with_nodata(i64::MIN), 1.0)
            }
        }
    }
}

/// Noise, with a few hills on it and a few gaps in it.
fn plains(least: i64) -> impl Strategy<Value = Plain> {
    let places = || prop::collection::vec((0..100_usize, 0..700_usize), 0..4);
    let noise = prop::sample::select(vec![1_u64, 3, 1000]);
    ((60..100_usize, 250..700_usize), noise, any::<u64>(), places(), places()).prop_map(
        move |((rows, cols), noise, seed, hills, gaps)| {
            let value = |at: usize| {
                let away =
                    |&(row, col): &Cell| (row.abs_diff(at / cols) + col.abs_diff(at % cols)) as i64;
                let random = (at as u64 ^ seed).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
                let height: i64 = hills.iter().map(|hill| (60 - away(hill)).max(0).pow(2)).sum();
                let is_present = gaps.iter().all(|gap| away(gap) > 3);
                is_present.then_some(least + height + (random % noise) as i64)
            };
            Plain { rows, cols, values: (0..rows * cols).map(value).collect() }
        },
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_best_discs_are_those_of_all_centres(
        plain in prop_oneof![plains(0), plains(-500)], radius in 1..48_isize, form in 0..3_usize,
        overhang: bool, minimize: bool, machines in machines(),
    ) {
        let (grid, unit) = plain.grid(form);
        let mut wanted = plain.discs(radius);
        wanted.retain(|&(_, is_whole, _)| overhang || is_whole);
        wanted.sort_by_key(|&(sum, ..)| if minimize { sum } else { -sum });
        let wanted = Vec::from_iter(wanted.iter().take(3).map(|&(sum, _, centre)| (sum as f64 * unit, centre)));

        // A mask of centres keeps even a small disc from the scan.
        let everywhere = Mask::from_grid(&Grid::new(plain.rows, plain.cols, vec![1; plain.values.len()]).unwrap(), None);
        let query = Query::new().disc(radius as f64).overhang(overhang).minimize(minimize).top(3).allow_overlap(true);
        for (query, machine) in [query.clone().centres(everywhere), query].iter().cycle().zip(&machines) {
            let solution = query.solve_on(&grid, machine).unwrap();
            let found = solution.placements().iter().map(|disc| (disc.sum().to_f64(), disc.centre().unwrap()));
            prop_assert_eq!(found.collect::<Vec<_>>(), wanted.clone());
        }
    }

    #[test]
    fn the_smallest_disc_is_that_of_all_centres(plain in plains(1), radius in 1..48_isize, form in 0..3_usize) {
        let ((grid, unit), best) = (plain.grid(form), plain.discs(radius).iter().map(|disc| disc.0).max().unwrap());
        let smallest = |sum: i64| {
            let amount = Amount::Sum(Value::Decimal(sum as f64 * unit));
            Query::new().reach(amount).solve(&grid).unwrap().radius().unwrap()
        };
        prop_assert!(smallest(best) <= radius as f64 && smallest(best + 1) > radius as f64);
    }
}

#[test]
fn a_square_that_the_edge_cuts_holds_only_its_own_cells() {
    let (rows, cols) = (120, 515);
    let value = |at: usize| match (at / cols, at % cols) {
        (_, 0..8) => -1000,
        (60, 200) => 100,
        (10..=110, 514) => 1,
        _ => 0,
    };
    let grid = Grid::new(rows, cols, Vec::from_iter((0..rows * cols).map(value))).unwrap();
    let solution = Query::new().disc(50.0).overhang(true).solve(&grid).unwrap();
    assert_eq!(solution.placements()[0].sum(), 101.into());
}

#[test]
fn decimals_of_both_signs_are_proven_on_the_globe() {
    let anomalies = (0..90 * 180).map(|at| (f64::from(at) * 0.37).sin() * 3.3);
    let grid = Grid::new(90, 180, anomalies.collect::<Vec<f64>>()).unwrap();
    let globe = Map::new([-180.0, 90.0], [2.0, 0.0], [0.0, -2.0], Unit::Degrees);
    for minimize in [false, true] {
        let query = Query::new().disc(Length::Metres(1.5e6)).minimize(minimize).top(3).map(&globe);
        assert!(query.solve(&grid).unwrap().is_optimal());
    }
}
