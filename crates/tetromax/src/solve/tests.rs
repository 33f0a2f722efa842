//! Every method, kernel, lane, level, thread count and buffer split against one oracle, cells included.

use std::time::Instant;

use proptest::prelude::*;

use crate::machine::Machine;
use crate::testing::{Answer, Board, best, boards, machines, seeded};
use crate::{ErrorKind, Grid, Method, Orient, Query, ReadOptions, Reader, Shape};

/// Checks a grid in memory, in both orders, and as a stream of text.
fn check(board: &Board, query: &Query, machines: &[Machine], expected: &Answer) {
    let text = format!("{} {}\n{}", board.rows, board.cols, board.lines(" ").join("\n"));
    let by_column =
        (0..board.cols).flat_map(|col| (0..board.rows).map(move |row| row * board.cols + col));
    let grid = board.grid();
    let columns = Grid::of_columns(board.rows, grid.cells().gather(by_column));
    let engine = query.engine().unwrap();
    for machine in machines {
        for grid in [&grid, &columns] {
            assert_eq!(
                &board.answer(&query.solve_on(grid, &engine, machine).unwrap()),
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
    let expected = best(board.placements(&Query::new().orientations().unwrap()), false, 1, false);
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
fn the_listed_shapes_are_the_connected_sets() {
    let board = Board { rows: 6, cols: 6, values: vec![Some(1); 36], tenths: false };
    for (size, diagonal) in (1..=6).flat_map(|size| [(size, false), (size, true)]) {
        let (mut listed, mut grown) = (
            board.placements(&Query::new().size(size).diagonal(diagonal).orientations().unwrap()),
            board.connected(size, diagonal),
        );
        listed.sort();
        grown.sort();
        assert_eq!(listed, grown);
    }
}

fn goals() -> impl Strategy<Value = (bool, usize, bool)> {
    (any::<bool>(), prop_oneof![Just(1), 2..6_usize, Just(300)], any::<bool>())
}

fn check_goal(
    board: &Board,
    query: Query,
    (minimize, top, overlap): (bool, usize, bool),
    machines: &[Machine],
) {
    let expected = best(board.placements(&query.orientations().unwrap()), minimize, top, overlap);
    check(board, &query.minimize(minimize).top(top).allow_overlap(overlap), machines, &expected);
}

fn shapes(side: usize, cells: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Shape>> {
    prop::collection::vec(
        prop::collection::vec((0..side, 0..2 * side), cells)
            .prop_map(|cells| Shape::new(cells).unwrap()),
        1..4,
    )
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
        check_goal(&board, Query::new().size(size).diagonal(diagonal && size < 5), goal, &machines);
    }

    #[test]
    fn small_shapes(board in boards(8, 140), shapes in shapes(3, 1..8), orient in orients(), goal in goals(), machines in machines()) {
        check_goal(&board, Query::new().shapes(shapes).orient(orient), goal, &machines);
    }

    #[test]
    fn footprints(board in boards(18, 50), shapes in shapes(6, 45..200), orient in orients(), goal in goals(), machines in machines()) {
        // Long sums of tenths round beyond the digits that decide a tie.
        check_goal(&Board { tenths: false, ..board }, Query::new().shapes(shapes).orient(orient), goal, &machines);
    }

    #[test]
    fn decimal_footprints_do_not_depend_on_the_machine(board in boards(18, 50), shapes in shapes(6, 45..200), machines in machines()) {
        let values = board.values.iter().map(|value| value.map(|value| value % 1000)).collect();
        let (board, query) = (Board { values, tenths: true, ..board }, Query::new().shapes(shapes));
        let found = board.answer(&query.solve(&board.grid()).unwrap());
        let expected = best(board.placements(&query.orientations().unwrap()), false, 1, false);
        prop_assert_eq!(found.first().map(|found| found.0), expected.first().map(|best| best.0));
        check(&board, &query, &machines, &found);
    }
}

#[test]
fn a_huge_decimal_does_not_blur_the_sums_beside_it() {
    let mut values = vec![1.0; 200];
    (values[0], values[150]) = (-1e30, 1.25);
    let bar = Shape::new((0..40).map(|col| (0, col))).unwrap();
    let solution = Query::new().shapes([bar]).solve(&Grid::new(1, 200, values).unwrap()).unwrap();
    assert_eq!(
        (solution.placements[0].sum(), solution.placements[0].cells()[0]),
        (40.25.into(), (0, 111))
    );
}

#[test]
fn values_that_cannot_be_added_are_refused_with_their_place() {
    for query in [Query::new(), Query::new().size(9), Query::new().method(Method::Bfs)] {
        let error = query.solve(&Grid::new(2, 2, vec![1, 2, u64::MAX, 4]).unwrap()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(error.to_string().contains("row 1, column 0"), "{error}");
        let error =
            query.solve(&Grid::new(2, 2, vec![1.0, f32::INFINITY, 3.0, 4.0]).unwrap()).unwrap_err();
        assert!(error.to_string().contains("row 0, column 1 (from 0) holds infinity"), "{error}");
    }
}

#[test]
fn a_scan_that_is_stopped_gives_a_placement_and_a_true_bound() {
    let grid = Grid::new(600, 600, (0..360_000).collect::<Vec<i32>>()).unwrap();
    let best = Query::new().solve(&grid).unwrap().placements[0].sum();
    let stopped = Query::new().deadline(Instant::now()).solve(&grid).unwrap();
    assert!(stopped.placements[0].sum() < best && Some(best) <= stopped.bound());
}

#[test]
fn contradictions_are_refused() {
    let bar = || ["##".parse::<Shape>().unwrap()];
    for query in [
        Query::new().size(0),
        Query::new().top(0),
        Query::new().shapes([]),
        Query::new().size(2).shapes(bar()),
        Query::new().diagonal(true).shapes(bar()),
        Query::new().orient(Orient::Fixed),
        Query::new().allow_overlap(true),
        Query::new().method(Method::Dfs).size(5),
        Query::new().method(Method::Table).minimize(true),
    ] {
        assert_eq!(
            query.validate().map_err(|error| error.kind()),
            Err(ErrorKind::Query),
            "{query:?}"
        );
    }
}

#[test]
fn collect_refuses_a_list_that_would_not_fit() {
    let error = Query::new()
        .method(Method::Collect)
        .solve(&Grid::new(1500, 1500, vec![1_u8; 2_250_000]).unwrap())
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}
