//! Shapes, which are kept as runs, against plain sets of cells.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::grid::{Cell, Grid};
use crate::message::ErrorKind;
use crate::testing::{orientations, seeded};

fn drawings(shapes: &[Shape]) -> Vec<String> {
    shapes.iter().map(Shape::to_string).collect()
}

#[test]
fn each_orient_gives_its_orientations() {
    let ell: Shape = "..#/###".parse().unwrap();
    let turns = ["..#/###", "#./#./##", "###/#..", "##/.#/.#"];
    let mirrors = ["#../###", ".#/.#/##", "###/..#", "##/#./#."];
    assert_eq!(drawings(&ell.orientations(Orient::Fixed)), turns[..1]);
    assert_eq!(drawings(&ell.orientations(Orient::Rotate)), turns);
    assert_eq!(drawings(&ell.orientations(Orient::Free)), [turns, mirrors].concat());
    let names = ["free", "rotate", "fixed"].map(|name| name.parse());
    assert_eq!(names, [Orient::Free, Orient::Rotate, Orient::Fixed].map(Ok));
}

#[test]
fn letters_name_tetrominoes_up_to_rotation() {
    for letter in ["I", "O", "T", "S", "Z", "J", "L"] {
        let shape = Shape::tetromino(&letter.to_lowercase()).unwrap();
        assert_eq!(shape.turned().letter(), letter.chars().next());
    }
    assert_eq!(Shape::tetromino("L").unwrap().mirrored().letter(), Some('J'));
    assert_eq!("#.#/#.#".parse::<Shape>().unwrap().letter(), None);
    assert!("##/#x".parse::<Shape>().unwrap_err().to_string().contains("row 2"));
}

#[test]
fn discs_include_their_rim_and_measure_with_both_sides() {
    let disc = |in_rows, in_cols| Distance { in_rows, in_cols }.disc().unwrap().to_string();
    assert_eq!(disc(0.0, 0.0), "#");
    assert_eq!(disc(1.0, 1.0), ".#./###/.#.");
    assert_eq!(disc(1.0, 2.0), "..#../#####/..#..");
    assert_eq!(disc(0.5, 0.3 / 0.1), "#######");
    // The counts of Gauss's circle problem, OEIS A000328.
    for (radius, cells) in [(2, 13), (5, 81), (10, 317), (20, 1257)] {
        assert_eq!(Distance::in_cells(radius.into()).disc().unwrap().size(), cells);
    }
}

#[test]
fn sides_have_a_limit() {
    let side = |shape: crate::Result<Shape>| {
        shape.map(|shape| shape.rows().max(shape.cols())).map_err(|error| error.kind())
    };
    assert_eq!(side(Distance::in_cells(4999.9).disc()), Ok(9999));
    assert_eq!(side(rectangle(10_000, 10_000)), Ok(10_000));
    assert_eq!(side(Shape::new([(5, 5), (5, 10_004)])), Ok(10_000));
    for beyond in [
        Distance { in_rows: 1.0, in_cols: 5000.0 }.disc(),
        Distance { in_rows: 1e300, in_cols: 1.0 }.disc(),
        rectangle(1, 10_001),
        Shape::new([(0, 0), (10_000, 0)]),
        Shape::new([(0, 0), (usize::MAX, usize::MAX)]),
    ] {
        assert_eq!(side(beyond), Err(ErrorKind::Limit));
    }
}

#[test]
fn a_footprint_is_its_cells_that_are_neither_zero_nor_missing() {
    let values =
        vec![0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 2.0, -1.0, f64::NAN, 1.0, 0.0, 7.0, 0.5, 0.0, 0.0];
    let shape = Shape::from_footprint(&Grid::new(3, 5, values).unwrap().with_nodata(7)).unwrap();
    assert_eq!(shape, "##.#/.#..".parse().unwrap());
    assert_eq!(
        [(2, 4), (1, 4), (2, 3)].map(|(rows, cols)| shape.fits(rows, cols)),
        [true, false, false]
    );
}

#[test]
fn the_least_span_is_that_of_the_squarest_box() {
    for size in 1..500_usize {
        assert_eq!(Some(least_span(size)), (1..=size).map(|rows| rows + size.div_ceil(rows)).min());
    }
}

#[test]
fn placements_are_equal_by_sum_and_cells() {
    let grid = Grid::new(2, 3, vec![1, 1, 1, 1, 1, 1]).unwrap();
    let on = |cells: &[Cell]| Placement::on(&grid, cells.to_vec());
    assert_eq!(on(&[(1, 1), (0, 2)]).cells(), [(0, 2), (1, 1)]);
    assert_eq!(on(&[(1, 1), (0, 2)]), on(&[(0, 2), (1, 1)]));
    assert_ne!(on(&[(0, 0), (0, 1)]), on(&[(0, 1), (0, 2)]));
    assert_ne!(on(&[(0, 0), (0, 1)]), on(&[(0, 0), (1, 0)]));
}

fn cell_sets() -> impl Strategy<Value = BTreeSet<Cell>> {
    prop::collection::btree_set((0..5_usize, 0..7_usize), 1..25)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn turning_and_mirroring_move_every_cell(cells in cell_sets()) {
        let shape = Shape::new(cells.clone()).unwrap();
        for orient in [Orient::Free, Orient::Rotate, Orient::Fixed] {
            let ours: BTreeSet<Vec<Cell>> = shape.orientations(orient).iter().map(|shape| shape.cells().to_vec()).collect();
            prop_assert_eq!(shape.orientations(orient).len(), orient.count());
            prop_assert_eq!(ours, orientations(&[Vec::from_iter(cells.clone())], orient));
        }
    }

    #[test]
    fn shapes_compare_as_their_cells_do(one in cell_sets(), more in cell_sets(), kept in 1..25_usize) {
        let start = || one.iter().copied().take(kept);
        let whole = Shape::new(one.clone()).unwrap();
        for other in [Shape::new(start()).unwrap(), Shape::new(start().chain(more)).unwrap()] {
            prop_assert_eq!(whole.partial_cmp(&other), Some(whole.cells().cmp(other.cells())));
            prop_assert_eq!(whole == other, whole.cells() == other.cells());
        }
    }

    #[test]
    fn the_perimeter_counts_the_open_edges(cells in cell_sets()) {
        let touching = cells.iter().flat_map(|a| cells.iter().filter(|b| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1)).count();
        prop_assert_eq!(Shape::new(cells.clone()).unwrap().perimeter(), 4 * cells.len() - touching);
    }

    #[test]
    fn the_clearance_is_the_cells_that_are_too_near(cells in cell_sets(), tenths in 0..45_usize, cell_height in 1..3_usize) {
        let apart = Distance { in_rows: tenths as f64 / 10.0 / cell_height as f64, in_cols: tenths as f64 / 10.0 };
        let around = Clearance::new(apart, (20, 20)).around(cells.iter().map(|&cell| Run::from(cell)), super::Window::all((20, 20)));
        let gap = |a: usize, b: usize| 10 * a.abs_diff(b).saturating_sub(1);
        let is_near = |a: &Cell| cells.iter().any(|b| a == b || (gap(a.0, b.0) * cell_height).pow(2) + gap(a.1, b.1).pow(2) < tenths.pow(2));
        let expected: Vec<Cell> = (0..400).map(|index| (index / 20, index % 20)).filter(is_near).collect();
        prop_assert_eq!(around.into_iter().flat_map(Run::cells).collect::<Vec<Cell>>(), expected);
    }
}
