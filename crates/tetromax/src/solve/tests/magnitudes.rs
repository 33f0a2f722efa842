//! Every engine and every selection against exact arithmetic, on values of every magnitude and on
//! mixtures of them. An answer is right, or it is not called optimal.

use std::collections::BTreeSet;
use std::time::Instant;

use num_bigint::BigInt;
use proptest::prelude::*;

use crate::testing::{Board, is_compact, keep_apart, orientations, seeded};
use crate::{Amount, Cell, Grid, Method, Orient, Placement, Query, Shape, Solution, Value};

/// Every float is a whole multiple of 2^-1074.
fn exact(value: Value) -> BigInt {
    let Value::Decimal(decimal) = value else {
        return BigInt::from(value.as_integer().unwrap()) << 1074;
    };
    let (exponent, fraction) = (decimal.abs().to_bits() >> 52, decimal.to_bits() % (1 << 52));
    let size = if exponent == 0 {
        fraction.into()
    } else {
        BigInt::from(fraction + (1 << 52)) << (exponent - 1)
    };
    if decimal < 0.0 { -size } else { size }
}

/// Grids of one ordinary kind of value, with up to two other kinds strewn in.
fn grids() -> impl Strategy<Value = Grid<'static>> {
    let units = vec![
        0.0,
        5e-324,
        1e-310,
        3e-308,
        1e-30,
        1e-14,
        0.1,
        1.0 / 3.0,
        0.5,
        1.0,
        1e6 + 0.1,
        1e13,
        1e15,
        1e20,
        f32::MAX.into(),
        1e288,
    ];
    let kind = (
        prop::sample::select(units),
        prop::sample::select(vec![(1, 9), (-9, -1), (-9, 9), (-1, 1)]),
    );
    let cells = prop::collection::vec((0..16_usize, 0..99), 20);
    (1..=3_usize, prop::collection::vec(kind, 1..=3), cells).prop_map(|(rows, kinds, cells)| {
        let cols = [14, 7, 5][rows - 1];
        let value = |&(draw, digit): &(usize, i32)| {
            let (unit, (least, most)) = *kinds.get(draw / 3).unwrap_or(&kinds[0]);
            if draw == 15 { f64::NAN } else { unit * f64::from(least + digit % (most - least + 1)) }
        };
        let values: Vec<f64> = cells[..rows * cols].iter().map(value).collect();
        if values.iter().all(|value| value.fract() == 0.0 && value.abs() < 1e16) {
            return Grid::new(rows, cols, Vec::from_iter(values.iter().map(|&value| value as i64)))
                .unwrap();
        }
        Grid::new(rows, cols, values).unwrap()
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Engine {
    Textbook(Method),
    Scan(usize),
    TwoSizes,
    Search,
    Compact(usize),
    Disc,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Selection {
    Overlapping,
    InTurn,
    Joint,
}

impl Engine {
    /// The query, and all that it may place.
    fn on(self, grid: &Grid<'_>) -> (Query, Vec<Vec<Cell>>) {
        let values = (0..grid.rows() * grid.cols())
            .map(|at| grid.get(at / grid.cols(), at % grid.cols()).map(|_| 0));
        let board =
            Board { rows: grid.rows(), cols: grid.cols(), values: values.collect(), tenths: false };
        let (query, all) = match self {
            Self::Textbook(method) => (Query::new().method(method), board.connected(4, false)),
            Self::Scan(size) => (Query::new().size(size), board.connected(size, false)),
            Self::Search => (Query::new().size(9), board.connected(9, false)),
            Self::Disc => {
                let cells =
                    || (0..board.rows).flat_map(|row| (0..board.cols).map(move |col| (row, col)));
                let around = |(centre, _): (Cell, Value)| {
                    cells()
                        .filter(|cell| cell.0.abs_diff(centre.0) + cell.1.abs_diff(centre.1) < 2)
                        .collect()
                };
                return (
                    Query::new().disc(1.0).overhang(true),
                    grid.values().map(around).collect(),
                );
            }
            Self::TwoSizes => {
                let shapes = [vec![(0, 0), (0, 1)], vec![(0, 0), (0, 2), (0, 3)]];
                let query =
                    Query::new().shapes(shapes.clone().map(|cells| Shape::new(cells).unwrap()));
                (query, board.placements(&orientations(&shapes, Orient::Free)))
            }
            Self::Compact(size) => {
                let mut all = board.connected(size, false);
                all.retain(|(_, cells)| is_compact(cells, size + 1));
                (Query::new().size(size).compact(9.0), all)
            }
        };
        (query, all.into_iter().map(|(_, cells)| cells).collect())
    }
}

/// Sums as an engine would maximise them.
struct Oracle<'a> {
    grid: &'a Grid<'a>,
    sign: i32,
}

impl Oracle<'_> {
    fn values(&self, cells: &[Cell]) -> impl Iterator<Item = Value> {
        cells.iter().filter_map(|&(row, col)| self.grid.get(row, col))
    }

    fn sum(&self, cells: &[Cell]) -> BigInt {
        self.values(cells).map(exact).sum::<BigInt>() * self.sign
    }

    /// What the manual allows beside the sum of `cells`: nothing on integers, and else 10^-14 for each
    /// cell of that sum, or of the fractions that cancel in it.
    fn tolerance(&self, cells: &[Cell]) -> BigInt {
        if self.values(cells).all(|value| value.as_integer().is_some()) {
            return 0.into();
        }
        let fractions = self.values(cells).filter(|value| (value.to_f64() * 256.0).fract() != 0.0);
        let fractions: BigInt = fractions.map(|value| exact(value.to_f64().abs().into())).sum();
        let size = BigInt::from(self.sum(cells).magnitude().clone()).max(2 * fractions);
        size * cells.len() / 10_u64.pow(14)
    }

    #[track_caller]
    fn assert_reaches(&self, claimed: BigInt, beside: &[Cell], best: &[Cell]) {
        let tolerance = self.tolerance(beside).max(self.tolerance(best));
        assert!(claimed + tolerance >= self.sum(best), "{beside:?} against {best:?}");
    }

    /// All sets of `count` placements that share no cell, each as its cells.
    fn choices(all: &[Vec<Cell>], count: usize) -> Vec<Vec<Cell>> {
        if count == 1 {
            return all.to_vec();
        }
        let with = |(index, cells): (usize, &Vec<Cell>)| {
            let later: Vec<_> = all[index + 1..]
                .iter()
                .filter(|other| keep_apart(cells, other, 0))
                .cloned()
                .collect();
            Self::choices(&later, count - 1)
                .into_iter()
                .map(|rest| [&cells[..], &rest].concat())
                .collect::<Vec<_>>()
        };
        all.iter().enumerate().flat_map(with).collect()
    }

    fn check(
        &self,
        solution: &Solution,
        mut left: Vec<Vec<Cell>>,
        selection: Selection,
        top: usize,
    ) {
        let mut found: Vec<Vec<Cell>> =
            solution.placements().iter().map(|found| found.cells().to_vec()).collect();
        for (placement, cells) in solution.placements().iter().zip(&found) {
            assert!(left.contains(cells));
            let error = exact(placement.sum()) * self.sign - self.sum(cells);
            assert!(error.magnitude() <= self.tolerance(cells).magnitude(), "the sum of {cells:?}");
        }
        let mut wanted = top;
        if selection == Selection::Joint {
            (left, wanted) = (Self::choices(&left, top), 1);
            found = Vec::from_iter((!found.is_empty()).then(|| found.concat()));
        }
        left.sort_by_cached_key(|cells| -self.sum(cells));
        if let (Some(bound), Some(best)) = (solution.bound(), left.first()) {
            self.assert_reaches(exact(bound) * self.sign, best, best);
        }
        for cells in found.iter().take(solution.proven()) {
            self.assert_reaches(self.sum(cells), cells, &left[0]);
            left.retain(|other| {
                other != cells && (selection != Selection::InTurn || keep_apart(cells, other, 0))
            });
        }
        assert!(!solution.is_optimal() || found.len() == wanted || left.is_empty());
    }
}

/// The same with no sign, as covers and reach need.
fn demands() -> impl Strategy<Value = Grid<'static>> {
    grids().prop_map(|grid| {
        let cell = |at: usize| grid.get(at / grid.cols(), at % grid.cols());
        let values = (0..grid.rows() * grid.cols())
            .map(|at| cell(at).map_or(f64::NAN, |value| value.to_f64().abs()));
        Grid::new(grid.rows(), grid.cols(), Vec::from_iter(values)).unwrap()
    })
}

fn union<'a>(parts: impl IntoIterator<Item = &'a [Cell]>) -> Vec<Cell> {
    Vec::from_iter(BTreeSet::from_iter(parts.into_iter().flatten().copied()))
}

impl Oracle<'_> {
    /// The cells of the best union of up to two discs of radius 1.
    fn best_cover(&self, count: usize) -> Vec<Cell> {
        let (_, discs) = Engine::Disc.on(self.grid);
        let pairs = discs.iter().flat_map(|one| discs.iter().map(move |other| [one, other]));
        let unions = pairs.map(|pair| union(pair[..count].iter().map(|disc| &disc[..])));
        unions.max_by_key(|cells| self.sum(cells)).unwrap_or_default()
    }

    /// The least and the most that a percentage may be taken for: the manual allows 10^-9 of it.
    fn share(&self, percent: u8) -> (BigInt, BigInt) {
        let all = Vec::from_iter(self.grid.values().map(|(cell, _)| cell));
        let amount = self.sum(&all) * percent / 100;
        let slack = &amount / 10_u64.pow(9);
        (&amount - &slack, amount + slack + 1)
    }
}

fn questions() -> impl Strategy<Value = (Engine, Selection, usize)> {
    let method = prop::sample::select(Method::TEXTBOOK).prop_map(Engine::Textbook);
    let listed = || prop_oneof![(1..=4_usize).prop_map(Engine::Scan), Just(Engine::TwoSizes)];
    let any = prop_oneof![
        listed(),
        Just(Engine::Disc),
        Just(Engine::Search),
        (1..=6_usize).prop_map(Engine::Compact)
    ];
    prop_oneof![
        1 => (method, Just(Selection::Overlapping), Just(1)),
        6 => (any, prop_oneof![Just(Selection::Overlapping), Just(Selection::InTurn)], 1..=4_usize),
        3 => (listed(), Just(Selection::Joint), 2..=3_usize),
    ]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn an_answer_is_right_or_not_called_optimal(grid in grids(), (engine, selection, top) in questions(), minimize: bool) {
        let (query, all) = engine.on(&grid);
        let minimize = minimize && !matches!(engine, Engine::Textbook(_));
        let query = query.minimize(minimize).top(top).joint(selection == Selection::Joint);
        let query = query.allow_overlap(selection == Selection::Overlapping);
        let oracle = Oracle { grid: &grid, sign: if minimize { -1 } else { 1 } };
        let solution = query.solve(&grid).unwrap();
        oracle.check(&solution, all.clone(), selection, top);

        // Only values of both signs can cancel, and nothing else excuses a missing proof.
        let has = |sign: f64| grid.values().any(|(_, value)| value.to_f64() * sign > 0.0);
        prop_assert!(solution.is_optimal() || has(1.0) && has(-1.0) || top > 1 && selection == Selection::Overlapping);
        if !matches!(engine, Engine::Textbook(_)) {
            oracle.check(&query.deadline(Instant::now()).solve(&grid).unwrap(), all, selection, top);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_cover_is_right(grid in demands(), count in 1..=2_usize) {
        let oracle = Oracle { grid: &grid, sign: 1 };
        let cover = Query::new().disc(1.0).cover(true).top(count).solve(&grid).unwrap();
        let cells = union(cover.placements().iter().map(Placement::cells));
        prop_assert!(cover.is_optimal());
        oracle.assert_reaches(oracle.sum(&cells), &cells, &oracle.best_cover(count));
    }

    #[test]
    fn the_fewest_discs_hold_the_share_and_fewer_do_not(grid in demands(), percent in 1..=100_u8) {
        let oracle = Oracle { grid: &grid, sign: 1 };
        let (least, most) = oracle.share(percent);
        let query = Query::new().disc(1.0).cover(true).reach(Amount::Percent(percent.into()));
        let cover = query.solve(&grid).unwrap();
        prop_assert!(cover.is_optimal());
        prop_assert!(oracle.sum(&union(cover.placements().iter().map(Placement::cells))) >= least);
        let fewer = cover.placements().len().saturating_sub(1).min(2);
        prop_assert!(oracle.sum(&oracle.best_cover(fewer)) < most);
    }

    #[test]
    fn the_smallest_disc_holds_the_share_and_no_smaller_does(grid in demands(), percent in 1..=100_u8) {
        let oracle = Oracle { grid: &grid, sign: 1 };
        let (least, most) = oracle.share(percent);
        let found = Query::new().reach(Amount::Percent(percent.into())).solve(&grid).unwrap();
        prop_assert!(found.is_optimal());
        prop_assert!(oracle.sum(found.best().map_or(&[], Placement::cells)) >= least);
        let squared = found.radius().unwrap_or(0.0).powi(2).round() as usize;
        for ((row, col), _) in grid.values() {
            let is_nearer = |cell: &Cell| cell.0.abs_diff(row).pow(2) + cell.1.abs_diff(col).pow(2) < squared;
            let smaller = Vec::from_iter(grid.values().map(|(cell, _)| cell).filter(is_nearer));
            prop_assert!(oracle.sum(&smaller) < most);
        }
    }
}

#[test]
fn outliers_hide_no_better_answer() {
    let joint = |size: usize, top: usize| Query::new().size(size).top(top).joint(true);
    let sea = -1e20;
    for (query, rows, values, total) in [
        (joint(2, 3), 2, vec![sea, sea, 1.5, 9.5, 8.5, 1.5, 9.5, 2.5, 8.5, sea], 40.0),
        (joint(3, 2).minimize(true), 1, vec![90.0, 2.0, 1e-14, 0.0, 0.0, 5.0, 1.0], 8.0),
        (
            Query::new().size(3).compact(1.2),
            2,
            vec![5e-310, 5e-310, 7e-310, 9e-310, 1e-310, 2e-310],
            1.9e-309,
        ),
        (Query::new().size(3), 1, vec![1e20, 2.5, sea, 1.0, 0.5, 0.5], 2.5),
        (Query::new().rect(1.0, 40.0), 1, [&[1e20, 90.5, sea][..], &[1.0; 41]].concat(), 127.5),
    ] {
        let solution = query.solve(&Grid::new(rows, values.len() / rows, values).unwrap()).unwrap();
        let found = solution.total().unwrap_or(solution.placements()[0].sum()).to_f64();
        assert!(solution.is_optimal() && (found / total - 1.0).abs() < 1e-12, "{found}");
    }
}

#[test]
fn a_set_up_that_is_stopped_still_gives_an_answer_and_a_true_bound() {
    let mut values = vec![1_u8; 1600 * 1500];
    values[1599 * 1500..].fill(9);
    let grid = Grid::new(1600, 1500, values).unwrap();
    let any = || Query::new().deadline(Instant::now());
    for (query, best) in
        [(any().size(9), 81), (any().size(9).compact(2.0), 81), (any().top(2).joint(true), 72)]
    {
        let solution = query.solve(&grid).unwrap();
        assert!(solution.best().is_some() && solution.bound().unwrap() >= best.into());
    }
}
