//! Every method, kernel, lane, level, thread count and buffer split against one oracle, cells included.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Instant;

use proptest::prelude::*;

use crate::machine::Machine;
use crate::testing::{
    Answer, Board, best, boards, in_turn, keep_apart, machines, orientations, polyominoes, seeded,
};
use crate::{Cell, Grid, Method, Orient, Query, ReadOptions, Reader, Shape};

type Shapes = BTreeSet<Vec<Cell>>;

static TETROMINOES: LazyLock<Shapes> = LazyLock::new(|| polyominoes(4, false));

/// Checks a grid in memory, in both orders, and as a stream of text.
fn check(board: &Board, query: &Query, machines: &[Machine], expected: &Answer) {
    let text = format!("{} {}\n{}", board.rows, board.cols, board.lines(" ").join("\n"));
    let by_column =
        (0..board.cols).flat_map(|col| (0..board.rows).map(move |row| row * board.cols + col));
    let grid = board.grid();
    let columns = Grid::of_columns(board.rows, grid.cells().gather(by_column));
    for machine in machines {
        for grid in [&grid, &columns] {
            assert_eq!(
                &board.answer(
                    &query
                        .plan_for(query.question().unwrap(), grid, None)
                        .unwrap()
                        .solve_on(grid, machine)
                        .unwrap()
                ),
                expected,
                "{machine:?}"
            );
        }
        let reader = Reader::new(text.as_bytes(), &ReadOptions::new()).unwrap();
        assert_eq!(
            &board.answer(&query.solve_reader_on(reader, machine).unwrap().0),
            expected,
            "{machine:?}"
        );
    }
}

fn check_tetromino(board: &Board, machines: &[Machine]) {
    let expected = best(board.placements(&TETROMINOES), false, 1, false);
    check(board, &Query::new(), machines, &expected);
    for &method in Method::TEXTBOOK {
        assert_eq!(
            board.answer(&Query::new().method(method).solve(&board.grid()).unwrap()),
            expected,
            "{method}"
        );
    }
}

#[test]
fn every_board_of_two_values_up_to_twelve_cells() {
    for (rows, cols) in (1..=12)
        .flat_map(|rows| (1..=12 / rows).map(move |cols| (rows, cols)))
        .filter(|(rows, cols)| rows * cols < 10 || rows.min(cols) > &1)
    {
        for bits in 0..1_u32 << (rows * cols) {
            let values =
                (0..rows * cols).map(|cell| Some(i64::from(bits >> cell & 1) - 2)).collect();
            check_tetromino(
                &Board { rows, cols, values, tenths: false },
                &[Machine::new(None).unwrap()],
            );
        }
    }
}

#[test]
fn the_listed_shapes_are_the_connected_sets_in_order() {
    for (size, diagonal) in (1..=6).flat_map(|size| [(size, false), (size, true)]) {
        let listed = Query::new().size(size).diagonal(diagonal).orientations().unwrap();
        assert!(listed.iter().map(Shape::cells).eq(&polyominoes(size, diagonal)));
    }
}

#[derive(Clone, Copy, Debug)]
struct Goal {
    minimize: bool,
    top: usize,
    /// In tenths of a cell, or `None` to allow overlap.
    apart: Option<usize>,
    fill: Option<i64>,
}

fn goals() -> impl Strategy<Value = Goal> {
    let apart = prop_oneof![Just(None), Just(Some(0)), (1..45_usize).prop_map(Some)];
    let fill = prop::option::weighted(0.3, prop_oneof![Just(0), -70_000..70_000_i64]);
    (any::<bool>(), prop_oneof![Just(1), 2..6_usize, Just(300)], apart, fill)
        .prop_map(|(minimize, top, apart, fill)| Goal { minimize, top, apart, fill })
}

fn check_goal(board: &Board, mut query: Query, shapes: &Shapes, goal: Goal, machines: &[Machine]) {
    let mut filled = board.clone();
    if let Some(fill) = goal.fill {
        let fill = if board.tenths { 0 } else { fill };
        filled.values = board.values.iter().map(|value| value.or(Some(fill))).collect();
        query = query.fill(fill);
    }
    query = match goal.apart {
        Some(tenths) => query.apart(tenths as f64 / 10.0),
        None => query.allow_overlap(true),
    };
    let go_together = |one: &[Cell], other: &[Cell]| {
        goal.apart.is_none_or(|tenths| keep_apart(one, other, tenths))
    };
    let expected = in_turn(filled.placements(shapes), goal.minimize, goal.top, &go_together);
    check(board, &query.minimize(goal.minimize).top(goal.top), machines, &expected);
}

fn shapes(side: usize, cells: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Vec<Cell>>> {
    prop::collection::vec(prop::collection::vec((0..side, 0..2 * side), cells), 1..4)
}

fn given(shapes: &[Vec<Cell>], orient: Orient) -> Query {
    Query::new()
        .shapes(shapes.iter().map(|cells| Shape::new(cells.clone()).unwrap()))
        .orient(orient)
}

fn orients() -> impl Strategy<Value = Orient> {
    prop::sample::select(vec![Orient::Free, Orient::Rotate, Orient::Fixed])
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn tetrominoes(board in boards(9, 70), machines in machines()) {
        check_tetromino(&board, &machines);
    }

    #[test]
    fn any_piece_of_a_small_size(board in boards(7, 20), size in 1..6_usize, diagonal: bool, goal in goals(), machines in machines()) {
        let diagonal = diagonal && size < 5;
        check_goal(&board, Query::new().size(size).diagonal(diagonal), &polyominoes(size, diagonal), goal, &machines);
    }

    #[test]
    fn small_shapes(board in boards(8, 140), shapes in shapes(3, 1..8), orient in orients(), goal in goals(), machines in machines()) {
        check_goal(&board, given(&shapes, orient), &orientations(&shapes, orient), goal, &machines);
    }

    #[test]
    fn footprints(board in boards(18, 50), shapes in shapes(6, 45..200), orient in orients(), goal in goals(), machines in machines()) {
        // Long sums of tenths round beyond the digits that decide a tie.
        check_goal(&Board { tenths: false, ..board }, given(&shapes, orient), &orientations(&shapes, orient), goal, &machines);
    }

    #[test]
    fn discs_and_rectangles(board in boards(12, 30), tenths in 0..45_usize, rows in 1..8_usize, cols in 1..8_usize, orient in orients(), goal in goals()) {
        let within = |rows: usize, cols: usize| (0..rows * cols).map(move |index| (index / cols, index % cols));
        let disc = within(9, 9).filter(|(row, col)| 100 * (row.abs_diff(4).pow(2) + col.abs_diff(4).pow(2)) <= tenths.pow(2));
        let query = Query::new().disc(tenths as f64 / 10.0).rect(rows as f64, cols as f64).orient(orient);
        let shapes = orientations(&[disc.collect(), within(rows, cols).collect()], orient);
        check_goal(&Board { tenths: false, ..board }, query, &shapes, goal, &[Machine::new(None).unwrap()]);
    }

    #[test]
    fn decimal_footprints_do_not_depend_on_the_machine(board in boards(18, 50), shapes in shapes(6, 45..200), machines in machines()) {
        let values = board.values.iter().map(|value| value.map(|value| value % 1000)).collect();
        let (board, query) = (Board { values, tenths: true, ..board }, given(&shapes, Orient::Free));
        let found = board.answer(&query.solve(&board.grid()).unwrap());
        let expected = best(board.placements(&orientations(&shapes, Orient::Free)), false, 1, false);
        prop_assert_eq!(found.first().map(|found| found.0), expected.first().map(|best| best.0));
        check(&board, &query, &machines, &found);
    }

    #[test]
    fn tenths_that_cancel_give_the_best_sum(board in boards(6, 12), size in 1..7_usize, minimize: bool) {
        // Rounding may decide among equal sums here, so only the sum is compared.
        let values = board.values.iter().map(|value| value.map(|value| value % 41 - 20)).collect();
        let board = Board { values, tenths: true, ..board };
        let found = board.answer(&Query::new().size(size).minimize(minimize).solve(&board.grid()).unwrap());
        let expected = best(board.placements(&polyominoes(size, false)), minimize, 1, false);
        prop_assert_eq!(found.first().map(|found| found.0), expected.first().map(|best| best.0));
    }
}

#[test]
fn long_lists_on_every_slope() {
    for (down, right) in [(0, 0), (1000, 1), (-1000, -1), (1, 1000), (3, -2)] {
        let values =
            (0..24 * 140).map(|index| Some(index / 140 * down + index % 140 * right)).collect();
        let board = Board { rows: 24, cols: 140, values, tenths: false };
        for (top, apart) in [(3, Some(0)), (200, Some(0)), (2000, None)] {
            let goal = Goal { minimize: false, top, apart, fill: None };
            check_goal(
                &board,
                Query::new().size(3),
                &polyominoes(3, false),
                goal,
                &[Machine::new(None).unwrap()],
            );
        }
    }
}

#[test]
fn a_huge_decimal_does_not_blur_the_sums_beside_it() {
    let mut values = vec![1.0; 200];
    (values[0], values[150]) = (-1e30, 1.25);
    let bar = Shape::new((0..40).map(|col| (0, col))).unwrap();
    let solution = Query::new().shapes([bar]).solve(&Grid::new(1, 200, values).unwrap()).unwrap();
    assert_eq!(
        (solution.placements()[0].sum(), solution.placements()[0].cells()[0]),
        (40.25.into(), (0, 111))
    );
}

#[test]
fn a_scan_that_is_stopped_gives_a_placement_and_a_true_bound() {
    let grid = Grid::new(600, 600, (0..360_000).collect::<Vec<i32>>()).unwrap();
    let tetrominoes = Query::new();
    for query in [
        tetrominoes.clone(),
        tetrominoes.clone().disc(30.0),
        tetrominoes.clone().top(3),
        tetrominoes.clone().top(500),
        tetrominoes.top(500).allow_overlap(true),
    ] {
        let best = query.solve(&grid).unwrap().placements()[0].sum();
        let stopped = query.deadline(Instant::now()).solve(&grid).unwrap();
        assert!(stopped.placements()[0].sum() < best && best <= stopped.bound().unwrap());
        assert_eq!(stopped.proven(), 0);
        assert!(stopped.shortfall().unwrap().to_string().contains("not proven"));
    }
}
