//! Compact regions, and each bound on them, against a list of all regions.

use std::time::Instant;

use proptest::prelude::*;

use super::best::Best;
use super::crop::{Crop, Fixed};
use super::family::{Family, Interval};
use super::largest::largest;
use super::paths::Paths;
use super::prices::{Prices, Relaxation};
use super::problem::{Compact, Problem};
use super::worker::{Open, Rest, Worker};
use crate::engine::{Control, Goal, Job};
use crate::machine::Machine;
use crate::testing::{
    Answer, Board, best, boards, is_compact, keep_apart, machines, seeded, weights,
};
use crate::{Cell, Grid, Query};

/// Every compact region: all stacks of runs that touch the one above, less those that break the definition.
fn regions(board: &Board, size: usize, span: usize) -> Answer {
    fn stack(
        board: &Board,
        row: usize,
        cells: Vec<Cell>,
        (size, span): (usize, usize),
        all: &mut Answer,
    ) {
        for (start, end) in
            (0..board.cols).flat_map(|start| (start..board.cols).map(move |end| (start, end)))
        {
            let touches =
                cells.is_empty() || (start..=end).any(|col| cells.contains(&(row - 1, col)));
            if !touches || cells.len() + end - start >= size {
                continue;
            }
            let cells: Vec<Cell> =
                cells.iter().copied().chain((start..=end).map(|col| (row, col))).collect();
            match board.sum(&cells) {
                Some(sum) if is_compact(&cells, span) && cells.len() == size => {
                    all.push((sum, cells))
                }
                Some(_) if is_compact(&cells, span) => {
                    stack(board, row + 1, cells, (size, span), all)
                }
                _ => {}
            }
        }
    }
    let mut all = Vec::new();
    for row in 0..board.rows {
        stack(board, row, Vec::new(), (size, span), &mut all);
    }
    all
}

/// The cap for a ratio in twentieths, in whole numbers.
fn span_for(size: usize, twentieths: usize) -> usize {
    (1..).find(|side| side * side >= 4 * size).unwrap() * twentieths / 20
}

fn query(size: usize, twentieths: usize) -> Query {
    Query::new().size(size).compact(twentieths as f64 / 20.0)
}

fn sums(answer: &Answer) -> Vec<i128> {
    answer.iter().map(|(sum, _)| *sum).collect()
}

#[test]
fn the_stacks_of_runs_are_the_connected_sets_that_are_compact() {
    let board = Board { rows: 4, cols: 4, values: vec![Some(1); 16], tenths: false };
    for (size, span) in [(1, 2), (5, 5), (7, 6), (7, 8), (10, 7)] {
        let mut connected = board.connected(size, false);
        connected.retain(|(_, cells)| is_compact(cells, span));
        assert_eq!(
            best(regions(&board, size, span), false, 9999, true),
            best(connected, false, 9999, true)
        );
    }
}

#[test]
fn every_board_of_three_by_three_with_two_values_or_holes() {
    for (bits, low) in (0..1_u32 << 9).flat_map(|bits| [(bits, Some(0)), (bits, None)]) {
        let values = (0..9).map(|cell| if bits >> cell & 1 == 1 { Some(1) } else { low }).collect();
        let board = Board { rows: 3, cols: 3, values, tenths: false };
        for size in 1..=9 {
            let found = board.answer(&query(size, 20).threads(1).solve(&board.grid()).unwrap());
            assert_eq!(
                sums(&found),
                sums(&best(regions(&board, size, span_for(size, 20)), false, 1, true))
            );
        }
    }
}

#[test]
fn a_ratio_counts_as_typed() {
    // 1.15 × 20 is 23, which allows the 6 by 17 box that 100 cells need here.
    let grid = Grid::new(6, 17, vec![1; 102]).unwrap();
    assert!(Query::new().size(100).compact(1.15).solve(&grid).unwrap().best().is_some());
    let none = Query::new().size(100).compact(1.149).solve(&grid).unwrap();
    assert!(none.shortfall().unwrap().to_string().contains("too narrow"));
}

fn hills(side: usize) -> Grid<'static> {
    let noise = |index: usize| index * index % 1009 * 37 % 101;
    let hill = |at: usize| 20_usize.abs_diff(at % 41);
    let values: Vec<i32> = (0..side * side)
        .map(|index| (hill(index / side) * hill(index % side) / 4 + noise(index)) as i32)
        .collect();
    Grid::new(side, side, values).unwrap()
}

#[test]
fn a_stopped_search_has_a_region_and_a_true_bound() {
    let (grid, query) = (hills(70), query(150, 24));
    let best = query.solve(&grid).unwrap().placements()[0].sum();
    for stopped in [query.clone().deadline(Instant::now()), query.tolerance(5.0)] {
        let stopped = stopped.solve(&grid).unwrap();
        let found = &stopped.placements()[0];
        assert!(found.cells().len() == 150 && is_compact(found.cells(), 30));
        assert!(found.sum() <= best && best <= stopped.bound().unwrap());
    }
}

#[test]
fn threads_do_not_change_the_region() {
    let ties =
        Grid::new(60, 60, (0..3600).map(|index| index * index % 1013 % 2).collect::<Vec<i32>>())
            .unwrap();
    for grid in [hills(70), ties] {
        let [one, three] =
            [1, 3].map(|threads| query(90, 24).top(2).threads(threads).solve(&grid).unwrap());
        assert!(one.is_optimal() && one == three);
    }
}

#[test]
fn a_plateau_of_decimals_is_proven() {
    let mut values = vec![0.0; 50 * 50];
    (values[1020], values[1274], values[1375]) = (0.1 + 1e-13, 1.0 / 3.0, 1.0 / 7.0);
    values[0] = 0.2;
    let solution = query(200, 24).solve(&Grid::new(50, 50, values).unwrap()).unwrap();
    assert!(solution.is_optimal());
    assert!((solution.placements()[0].sum().to_f64() - (0.1 + 10.0 / 21.0)).abs() < 1e-11);
}

#[test]
fn a_far_heavier_cell_changes_nothing_but_the_sum() {
    let with_peak = |peak: i64| {
        let noise = |index: i64| if index == 400 { peak } else { index * index % 1009 };
        let grid = Grid::new(30, 30, Vec::from_iter((0..900).map(noise))).unwrap();
        query(200, 24).solve(&grid).unwrap().placements()[0].sum().as_integer().unwrap()
            - i128::from(peak)
    };
    assert_eq!(with_peak(10_i64.pow(15)), with_peak(1_000_000));
}

/// The cheap ground is too small for a region, which must cover a costly knoll or go far round it.
#[test]
fn a_knoll_on_cheap_ground_is_covered_or_avoided_whichever_is_cheaper() {
    let cost = |index: i64| match (index / 5, index % 5) {
        (2..=3, 2) => 90,
        (0, _) | (_, 0) => 20 + index % 3,
        _ => index * index % 7,
    };
    let board = Board {
        rows: 6,
        cols: 5,
        values: (0..30).map(|index| Some(cost(index))).collect(),
        tenths: false,
    };
    for size in 8..=24 {
        let found = board.answer(
            &query(size, 24)
                .minimize(true)
                .top(3)
                .allow_overlap(true)
                .solve(&board.grid())
                .unwrap(),
        );
        assert_eq!(
            sums(&found),
            sums(&best(regions(&board, size, span_for(size, 24)), true, 3, true))
        );
    }
}

#[test]
fn picks_that_share_their_blocks_are_those_of_fresh_searches() {
    let mut grid = hills(90);
    for placement in query(120, 24).top(12).solve(&grid.clone()).unwrap().placements() {
        assert_eq!(query(120, 24).solve(&grid).unwrap().placements()[0].sum(), placement.sum());
        let covered =
            (0..90 * 90).map(|index| placement.cells().contains(&(index / 90, index % 90)));
        grid = grid.with_missing(Vec::from_iter(covered)).unwrap();
    }
}

/// Follows `turns` down from the family of all regions, and checks each family on the way against the
/// weight of its heaviest region.
fn check_blocks(
    board: &Board,
    shape: Compact,
    turns: &[bool],
    check: impl Fn(&Problem<'_>, Family, i64),
) {
    let (machine, control) = (&Machine::new(Some(1)).unwrap(), &Control::default());
    let goal = Goal { minimize: false, keep: 1, tolerance: 0.0 };
    let weights = &weights(&board.grid(), shape.size, goal);
    let problem = Problem { shape, weights, job: Job { goal, machine, control, centres: None } };
    let holds = |family: &Family, cells: &[Cell]| {
        let sides = |of: fn(&Cell) -> usize| {
            [cells.iter().map(of).min().unwrap(), cells.iter().map(of).max().unwrap()]
        };
        let intervals = [family.rows.first, family.rows.last, family.cols.first, family.cols.last];
        let sides = [sides(|cell| cell.0), sides(|cell| cell.1)].concat();
        intervals
            .iter()
            .zip(sides)
            .all(|(interval, side)| (interval.low..=interval.high).contains(&side))
    };

    let mut inside = regions(board, shape.size, shape.span);
    let all = |count: usize| Interval { low: 0, high: count - 1 };
    let mut families = Vec::from_iter(Family::starting(
        all(board.rows),
        all(board.cols),
        (board.rows, board.cols),
        shape,
    ));
    for &turn in turns {
        for (_, cells) in &inside {
            assert_eq!(families.iter().filter(|family| holds(family, cells)).count(), 1);
        }
        let Some(&family) = (if turn { families.first() } else { families.last() }) else { return };
        inside.retain(|(_, cells)| holds(&family, cells));
        let weight = |(_, cells): &(i128, Vec<Cell>)| {
            cells.iter().map(|&(row, col)| problem.row(row)[col]).sum()
        };
        if let Some(heaviest) = inside.iter().map(weight).max() {
            check(&problem, family, heaviest);
        }
        if family.slack() == 1 {
            return;
        }
        families = family.halves(shape).collect();
    }
}

fn shapes() -> impl Strategy<Value = Compact> {
    (1..12_usize, 20..36_usize)
        .prop_map(|(size, twentieths)| Compact { size, span: span_for(size, twentieths) })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_best_region_is_found(board in boards(6, 7), size in 1..15_usize, twentieths in 20..36_usize, minimize: bool, machines in machines()) {
        let all = regions(&board, size, span_for(size, twentieths));
        let expected = best(all.clone(), minimize, 1, true);
        for machine in &machines {
            let text = format!("{} {}\n{}", board.rows, board.cols, board.lines(" ").join("\n"));
            let reader = crate::Reader::new(text.as_bytes(), &crate::ReadOptions::new()).unwrap();
            let found = board.answer(&query(size, twentieths).minimize(minimize).solve_reader_on(reader, machine).unwrap().0);
            prop_assert_eq!(sums(&found), sums(&expected));
            prop_assert!(found.iter().all(|region| all.contains(region)));
        }
    }

    #[test]
    fn the_best_distinct_regions_are_found(board in boards(5, 6), size in 1..11_usize, twentieths in 20..36_usize, top in 2..40_usize) {
        let all = regions(&board, size, span_for(size, twentieths));
        let found = board.answer(&query(size, twentieths).top(top).allow_overlap(true).solve(&board.grid()).unwrap());
        prop_assert!(found.iter().enumerate().all(|(rank, region)| all.contains(region) && !found[..rank].contains(region)));
        prop_assert_eq!(sums(&found), sums(&best(all, false, top, true)));
    }

    #[test]
    fn each_region_in_turn_is_the_best_that_keeps_apart(board in boards(7, 8), size in 1..8_usize, tenths in 0..25_usize) {
        let mut left = regions(&board, size, span_for(size, 24));
        let found = board.answer(&query(size, 24).top(99).apart(tenths as f64 / 10.0).solve(&board.grid()).unwrap());
        for region in found {
            prop_assert!(left.contains(&region));
            prop_assert_eq!(Some(region.0), sums(&left).into_iter().max());
            left.retain(|(_, cells)| keep_apart(cells, &region.1, tenths));
        }
        prop_assert_eq!(left, []);
    }

    #[test]
    fn the_heaviest_cells_bound_a_block(board in boards(6, 7), shape in shapes(), turns: [bool; 14]) {
        check_blocks(&board, shape, &turns, |problem, family, heaviest| {
            assert!(largest(problem, family, &mut Vec::new()).unwrap().bound >= heaviest);
        });
    }

    #[test]
    fn the_heaviest_path_bounds_a_block_at_any_prices(board in boards(6, 7), shape in shapes(), turns: [bool; 14], cell in -2.0..2.0, side in 0.0..3.0, stride in 1..4_usize) {
        check_blocks(&board, shape, &turns, |problem, family, heaviest| {
            let largest = largest(problem, family, &mut Vec::new()).unwrap();
            let mut crop = Crop::default();
            crop.load(problem, family, &[], &largest, heaviest);
            let above_base = (heaviest - crop.base * shape.size as i64 - crop.excess_from[0]) as f64;
            let mut relaxation = Relaxation { problem, family, crop: &crop, paths: &mut Paths::default(), stride };
            let prices = Prices { cell: cell * largest.spread, side: side * largest.spread };
            assert!(relaxation.at(prices).unwrap().bound >= above_base);
            assert!(relaxation.refine(prices, largest.spread, above_base).unwrap().0 >= above_base);
        });
    }

    /// A later pick relies on the bounds of families that lost, so they must hold whatever was needed.
    #[test]
    fn the_two_sides_of_a_fixed_cell_bound_a_block(board in boards(6, 7), shape in shapes(), turns: [bool; 14], row in 0..6_usize, col in 0..7_usize, beyond in -2..3_i64) {
        check_blocks(&board, shape, &turns, |problem, family, heaviest| {
            let bounds = [true, false].map(|is_held| {
                let mut open = Open { fixed: vec![Fixed { cell: (row, col), is_held }], ..Open::new(family, i64::MAX) };
                Worker::default().bound(problem, &mut open, (heaviest + beyond * (heaviest / 4)).max(0));
                open.bound
            });
            assert!(bounds[0].max(bounds[1]) >= heaviest);
        });
    }

    #[test]
    fn a_step_finds_the_heaviest_region_or_leaves_a_block_that_bounds_it(board in boards(6, 7), shape in shapes(), turns: [bool; 14]) {
        check_blocks(&board, shape, &turns, |problem, family, heaviest| {
            let (mut worker, mut open, mut best) = (Worker::default(), Open::new(family, i64::MAX), Best::new(heaviest));
            worker.bound(problem, &mut open, heaviest);
            let Rest::Open(rest) = worker.step(problem, open, &mut best).unwrap() else { panic!("it gave up") };
            assert!(best.heaviest().is_some() || rest.iter().any(|open| open.bound >= heaviest));
        });
    }
}
