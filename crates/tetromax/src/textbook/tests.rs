//! The steps that each method reports. That all methods give the right answer is tested in `solve`.

use super::{Method, Obstacle, Spot, Step};
use crate::{Cell, ErrorKind, Grid};

/// A step in shorthand. A spot is its row and its column, with nothing between them.
fn shorthand(step: Step<'_>) -> String {
    let spell = |spots: &[Spot]| {
        spots.iter().map(|(row, col)| format!("{row}{col}")).collect::<Vec<_>>().join(" ")
    };
    let name = |obstacle: Obstacle| format!("{obstacle:?}").to_lowercase();
    match step {
        Step::Enter { cell, sum } => format!("enter {}={sum}", spell(&[cell])),
        Step::Blocked { spot, obstacle } => format!("{} {}", name(obstacle), spell(&[spot])),
        Step::Leave { cell } => format!("leave {}", spell(&[cell])),
        Step::Enqueue { cell, sum } => format!("put {}={sum}", spell(&[cell])),
        Step::Dequeue { cell, sum } => format!("take {}={sum}", spell(&[cell])),
        Step::Tees { centre } => format!("tees {}", spell(&[centre])),
        Step::Cross { centre, arms, dropped } => {
            format!("cross {} [{}] [{}]", spell(&[centre]), spell(arms), spell(dropped.as_slice()))
        }
        Step::Orientation { shape, mirrored, turns, is_new } => {
            let side = if mirrored { "back" } else { "front" };
            format!("{} {side}{turns} {shape}", if is_new { "new" } else { "old" })
        }
        Step::Misfit { spots, obstacle } => format!("misfit {} {}", name(obstacle), spell(&spots)),
        Step::Listed { cells, number } => format!("list {number} {}", spell(&cells)),
        Step::Piece { cells, sum, is_best } => {
            format!("{} {}={sum}", if is_best { "best" } else { "piece" }, spell(&cells))
        }
    }
}

fn steps(method: Method, grid: &Grid<'_>, start: Option<Cell>) -> Vec<String> {
    let mut steps = Vec::new();
    method.trace(grid, start, |step| steps.push(shorthand(step))).unwrap();
    steps
}

fn only(kinds: &[&str], mut steps: Vec<String>) -> Vec<String> {
    steps.retain(|step| kinds.contains(&step.split(' ').next().unwrap()));
    steps
}

/// A grid in which 0 is a missing cell.
fn grid<const COLS: usize>(rows: &[[i32; COLS]]) -> Grid<'static> {
    Grid::new(rows.len(), COLS, rows.concat()).unwrap().with_nodata(0)
}

#[test]
fn both_depth_first_searches_go_round_a_square_each_way() {
    let square = grid(&[[1, 2], [3, 4]]);
    let walks = "enter 00=1, \
        enter 01=3, edge 02, enter 11=7, edge 12, edge 21, enter 10=10, best 00 01 11 10=10, \
        leave 10, visited 01, leave 11, visited 00, edge -11, leave 01, \
        enter 10=4, enter 11=8, edge 12, edge 21, visited 10, enter 01=10, piece 00 10 11 01=10, \
        leave 01, leave 11, edge 20, edge 1-1, visited 00, leave 10, \
        edge 0-1, edge -10, leave 00";
    let tees = "tees 00, misfit edge 00 0-1 01 -10, misfit edge 00 0-1 01 10, \
        misfit edge 00 -10 10 01, misfit edge 00 -10 10 0-1";
    assert_eq!(steps(Method::Dfs, &square, Some((0, 0))).join(", "), format!("{walks}, {tees}"));
    assert_eq!(
        steps(Method::DfsCross, &square, Some((0, 0))).join(", "),
        format!("{walks}, cross 00 [01 10] []")
    );
}

#[test]
fn bfs_takes_the_oldest_walk_first() {
    assert_eq!(
        steps(Method::Bfs, &grid(&[[1, 2], [3, 4]]), Some((0, 0))).join(", "),
        "put 00=1, \
        take 00=1, put 01=3, put 10=4, edge 0-1, edge -10, \
        take 01=3, edge 02, put 11=7, visited 00, edge -11, \
        take 10=4, put 11=8, edge 20, edge 1-1, visited 00, \
        take 11=7, edge 12, edge 21, put 10=10, visited 01, \
        take 11=8, edge 12, edge 21, visited 10, put 01=10, \
        take 10=10, best 00 01 11 10=10, \
        take 01=10, piece 00 10 11 01=10, \
        cross 00 [01 10] []"
    );
}

#[test]
fn the_costs_are_those_that_the_files_state() {
    let roomy = grid(&[[1; 8]; 7]);
    for (method, kinds, count) in [
        (Method::Dfs, &["best", "piece"][..], 36 + 4),
        (Method::DfsCross, &["best", "piece"], 36 + 1),
        (Method::Bfs, &["best", "piece"], 36 + 1),
        (Method::Bfs, &["put"], 53),
        (Method::Collect, &["list"], 19),
        (Method::Table, &["best", "piece"], 19),
        (Method::Transform, &["best", "piece"], 19),
        (Method::Transform, &["new", "old"], 40),
    ] {
        assert_eq!(only(kinds, steps(method, &roomy, Some((3, 4)))).len(), count, "{method}");
    }
}

#[test]
fn dfs_tries_each_of_the_four_tees() {
    let plus = grid(&[[0, 1, 0], [2, 16, 4], [0, 8, 0]]);
    assert_eq!(
        only(&["best", "piece"], steps(Method::Dfs, &plus, Some((1, 1)))).join(", "),
        "best 11 10 12 01=23, best 11 10 12 21=30, piece 11 01 21 12=29, piece 11 01 21 10=27"
    );
}

#[test]
fn the_cross_drops_its_smallest_arm() {
    for ([right, down, left, up], expected) in [
        ([1, 2, 3, 4], "cross 11 [12 21 10 01] [12], best 11 21 10 01=19"),
        ([2, 1, 3, 4], "cross 11 [12 21 10 01] [21], best 11 12 10 01=19"),
        ([3, 2, -1, 4], "cross 11 [12 21 10 01] [10], best 11 12 21 01=19"),
        ([4000, 3000, 2000, 1001], "cross 11 [12 21 10 01] [01], best 11 12 21 10=9010"),
        // Of equal arms, the last in reading order goes.
        ([1, 1, 1, 1], "cross 11 [12 21 10 01] [21], best 11 12 10 01=13"),
        ([2, 2, 1, 1], "cross 11 [12 21 10 01] [10], best 11 12 21 01=15"),
        ([1, 0, 3, 4], "cross 11 [12 10 01] [], best 11 12 10 01=18"),
        ([1, 0, 0, 4], "cross 11 [12 01] []"),
    ] {
        let plus = grid(&[[0, up, 0], [left, 10, right], [0, down, 0]]);
        for method in [Method::DfsCross, Method::Bfs] {
            let steps = steps(method, &plus, Some((1, 1)));
            assert_eq!(only(&["cross", "best", "piece", "misfit"], steps).join(", "), expected);
        }
    }
}

#[test]
fn no_walk_and_no_tee_starts_on_a_missing_cell() {
    let ring = grid(&[[1, 1, 1], [1, 0, 1], [1, 1, 1]]);
    for method in [Method::Dfs, Method::DfsCross, Method::Bfs] {
        assert_eq!(steps(method, &ring, Some((1, 1))), ["missing 11"], "{method}");
    }
    let laid = steps(Method::Table, &ring, Some((0, 0)));
    assert_eq!(laid[1..3], ["misfit edge 00 10 20 30", "misfit missing 00 01 10 11"]);
}

#[test]
fn collect_lists_all_before_it_compares_any() {
    let steps = steps(Method::Collect, &grid(&[[1, 9, 1, 1, 2, 3]]), None);
    assert_eq!(
        only(&["list", "best", "piece"], steps).join(", "),
        "list 1 00 01 02 03, list 2 01 02 03 04, list 3 02 03 04 05, \
        best 00 01 02 03=12, best 01 02 03 04=13, piece 02 03 04 05=7"
    );
}

#[test]
fn transform_turns_clockwise_and_then_mirrors() {
    let steps = steps(Method::Transform, &grid(&[[1]]), None);
    assert_eq!(
        steps[24..32].join(", "),
        "new front0 .##/##., new front1 #./##/.#, old front2 .##/##., old front3 #./##/.#, \
        new back0 ##./.##, new back1 .#/##/#., old back2 ##./.##, old back3 .#/##/#."
    );
    assert_eq!(steps[33], "new front1 #./#./##");
}

#[test]
fn an_equal_sum_replaces_the_best_only_on_earlier_cells() {
    let steps = steps(Method::Dfs, &grid(&[[1; 7]]), Some((0, 3)));
    assert_eq!(only(&["best", "piece"], steps), ["best 03 04 05 06=4", "best 03 02 01 00=4"]);
}

#[test]
fn decimals_add_up_alike_from_either_end() {
    let mut sums = Vec::new();
    let note_sum = |step: Step<'_>| {
        if let Step::Piece { sum, .. } = step {
            sums.push(sum);
        }
    };
    let uneven = Grid::new(1, 4, vec![1e16, -1e16, 1.0, 0.5]).unwrap();
    Method::Dfs.trace(&uneven, None, note_sum).unwrap();
    assert_eq!(sums.len(), 2);
    assert_eq!(sums[0], sums[1]);
}

#[test]
fn a_start_is_refused_off_the_grid_or_near_a_value_too_large() {
    let mut values = vec![1; 9 * 9];
    values[4 * 9 + 4] = i64::MAX;
    let grid = Grid::new(9, 9, values).unwrap();
    let refusal = |start| Method::Table.trace(&grid, start, |_| {}).err();
    for near in [None, Some((1, 4)), Some((7, 4)), Some((4, 1)), Some((4, 7))] {
        assert!(refusal(near).unwrap().to_string().contains("row 4, column 4"), "{near:?}");
    }
    for far in [(0, 4), (8, 4), (4, 0), (4, 8)] {
        assert!(refusal(Some(far)).is_none(), "{far:?}");
    }
    for outside in [(9, 0), (0, 9)] {
        assert!(refusal(Some(outside)).unwrap().to_string().contains("last cell is 8,8"));
    }
}

#[test]
fn a_grid_beyond_a_limit_is_refused() {
    let zeros = |rows: usize, cols: usize| Grid::new(rows, cols, vec![0_u8; rows * cols]).unwrap();
    assert!(Method::Table.trace(&zeros(10_000, 10_000), Some((0, 0)), |_| {}).is_ok());
    let error = Method::Table.trace(&zeros(10_000, 10_001), Some((0, 0)), |_| {}).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);

    let error = Method::Collect.trace(&zeros(1_330, 1_330), None, |_| {}).unwrap_err();
    assert!(error.to_string().contains("33609100 placements in 1026 MiB"), "{error}");
}

#[test]
fn names_parse_back() {
    let names = ["dfs", "dfs-cross", "bfs", "collect", "table", "transform"];
    assert_eq!(names.map(|name| name.parse::<Method>().unwrap()), Method::TEXTBOOK);
    assert_eq!("auto".parse::<Method>().unwrap().to_string(), "auto");
    assert!("DFS".parse::<Method>().is_err());
}
