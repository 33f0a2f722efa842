//! The search against plain enumeration, and each bound against the true optimum.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use proptest::prelude::*;

use super::bounds::{Paths, Trees, heaviest};
use super::region::Region;
use super::search;
use super::state::Search;
use crate::engine::Control;
use crate::engine::Goal;
use crate::engine::Weights;
use crate::machine::Machine;
use crate::testing::{Board, best, boards, seeded};
use crate::{Cancel, Cell, Grid, Query};

const BEST: Goal = Goal { minimize: false, keep: 1, tolerance: 0.0 };

fn check_search(board: &Board, size: usize, diagonal: bool, goal: Goal) {
    let all = board.connected(size, diagonal);
    let found = search(
        &board.grid(),
        size,
        diagonal,
        goal,
        &Machine::new(None).unwrap(),
        &Control::default(),
    )
    .unwrap();
    assert_eq!(found.bound, None);
    let pieces: Vec<&[Cell]> = found.placements.iter().map(|placement| placement.cells()).collect();
    assert!(
        pieces.iter().enumerate().all(|(at, piece)| all.iter().any(|(_, cells)| cells == piece)
            && !pieces[..at].contains(piece))
    );
    let sums: Vec<i128> = pieces.iter().map(|piece| board.sum(piece).unwrap()).collect();
    assert_eq!(
        sums,
        best(all, goal.minimize, goal.keep, true).iter().map(|(sum, _)| *sum).collect::<Vec<_>>()
    );
}

/// Checks every bound for every node, where `is_forced` picks the nodes that join node 0.
fn check_bounds<const D: usize>(
    board: &Board,
    size: usize,
    share: f64,
    is_forced: impl Fn(usize) -> bool,
) {
    let (field, control) = (Weights::new(&board.grid(), size, BEST).unwrap(), Control::default());
    let (mut search, mut region) =
        (Search::<D>::new(&field, 1, &control), Region::<D>::whole(&field));
    let node_of = |&(row, col): &Cell| {
        region.cells.binary_search(&((row * board.cols + col) as u32)).unwrap()
    };
    let pieces: Vec<Vec<usize>> = board
        .connected(size, D == 8)
        .iter()
        .map(|(_, cells)| cells.iter().map(node_of).collect())
        .collect();
    let weights = region.weights.clone();
    let weight = |piece: &[usize]| piece.iter().map(|&node| weights[node]).sum::<i64>();
    let lambda = (weights.iter().max().map_or(0.0, |&most| most as f64) * share) as i64;

    let trees = Trees::new(&region, size, &mut search.clock).unwrap();
    let gave_up = !search.ascent.unrooted(&region, size, lambda, &mut search.clock).unwrap();
    assert!(
        !gave_up || weights.iter().any(|&weight| weight > 1 << 55),
        "only a prize near 64 bits floods so few cells"
    );
    for piece in &pieces {
        assert!(weight(piece) <= heaviest(&region, size));
        for &node in piece {
            assert!(weight(piece) <= trees.bound_at(&region, node));
            assert!(
                gave_up || weight(piece) <= search.ascent.bound_at(&region, size, lambda, node)
            );
        }
    }

    let forced: Vec<usize> = region.nodes().filter(|&node| node == 0 || is_forced(node)).collect();
    forced.iter().for_each(|&node| region.forced[node] = true);
    let Some(bound) = search
        .ascent
        .rooted(&region, size, lambda, &mut search.clock)
        .unwrap()
        .filter(|_| region.len() > 0)
    else {
        return;
    };
    let paths = Paths::new(&region, &search.ascent, i64::MAX - 1);
    for piece in pieces.iter().filter(|piece| forced.iter().all(|node| piece.contains(node))) {
        assert!(weight(piece) <= heaviest(&region, size));
        for node in region.nodes() {
            let loss = if piece.contains(&node) {
                paths.distance(node)
            } else {
                search.ascent.loss_without(&region, lambda, node)
            };
            assert!(weight(piece) <= bound - loss);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_search_finds_the_best(board in boards(5, 6), size in 1..11_usize, minimize: bool, keep in prop_oneof![Just(1), 2..30_usize]) {
        check_search(&board, size, false, Goal { minimize, keep , tolerance: 0.0 });
    }

    #[test]
    fn the_search_finds_the_best_with_diagonals(board in boards(4, 4), size in 1..12_usize, minimize: bool, keep in 1..4_usize) {
        check_search(&board, size, true, Goal { minimize, keep , tolerance: 0.0 });
    }

    #[test]
    fn no_bound_is_below_the_optimum(board in boards(4, 4), size in 1..9_usize, share in 0.0..1.1, forced in 0..40_usize) {
        check_bounds::<4>(&board, size, share, |node| node == forced);
        check_bounds::<8>(&board, size, share, |node| node == forced);
    }

    #[test]
    fn growth_alone_finds_the_best(board in boards(5, 5), size in 1..9_usize, keep in 1..4_usize) {
        let (field, control) = (Weights::new(&board.grid(), size, BEST).unwrap(), Control::default());
        let mut search = Search::<4>::new(&field, keep, &control);
        search.grow_all(&Region::whole(&field), usize::MAX).unwrap();
        let sum = |piece: &Vec<u32>| board.sum(&piece.iter().map(|&cell| field.position(cell)).collect::<Vec<_>>()).unwrap();
        let found: Vec<i128> = search.incumbent.into_pieces().iter().map(sum).collect();
        prop_assert_eq!(found, best(board.connected(size, false), false, keep, true).iter().map(|best| best.0).collect::<Vec<_>>());
    }
}

#[test]
fn weights_near_the_limit_leave_the_size_exact() {
    for size in 2..10 {
        let limit = 1_000_000_000_000_000_000 / size as i64;
        let values = (0..25).map(|cell| Some(if cell == 1 { -limit } else { limit - cell % 7 }));
        let board = Board { rows: 5, cols: 5, values: values.collect(), tenths: false };
        check_search(&board, size, false, Goal { minimize: false, keep: 10, tolerance: 0.0 });
    }
}

/// Mostly small values with a few peaks, or a chequerboard with a little noise.
fn rough_grid(side: usize, seed: u64, chequered: bool) -> Grid<'static> {
    let value = |cell: usize| {
        let noise = (cell as u64 + (seed << 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let noise = (noise ^ noise >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 44;
        if chequered {
            (cell / side + cell % side) as u64 % 2 * 1000 + noise % 10
        } else {
            10_000_000 / (noise + 100)
        }
    };
    Grid::new(side, side, (0..side * side).map(value).collect::<Vec<u64>>()).unwrap()
}

#[test]
fn the_search_agrees_with_the_scan_on_larger_grids() {
    for seed in 0..24 {
        let (grid, diagonal) =
            (rough_grid(30 + 4 * seed as usize, seed, seed % 2 == 0), seed % 3 == 0);
        let size = if diagonal { 6 } else { 8 };
        let scanned = Query::new().size(size).diagonal(diagonal).solve(&grid).unwrap();
        let searched =
            search(&grid, size, diagonal, BEST, &Machine::new(None).unwrap(), &Control::default())
                .unwrap();
        assert_eq!(searched.placements[0].sum(), scanned.placements()[0].sum(), "seed {seed}");
    }
}

#[test]
fn long_decimals_and_a_far_outlier() {
    let mut values: Vec<f64> = (0..400).map(|cell| f64::from(cell * 7919 % 401).sqrt()).collect();
    values[17] = -3.4e38;
    let grid = Grid::new(20, 20, values).unwrap();
    let searched =
        search(&grid, 7, false, BEST, &Machine::new(None).unwrap(), &Control::default()).unwrap();
    assert_eq!(
        searched.placements[0].sum(),
        Query::new().size(7).solve(&grid).unwrap().placements()[0].sum()
    );
}

#[test]
fn a_stopped_search_brackets_the_optimum() {
    let (grid, query) = (rough_grid(60, 1, false), Query::new().size(20));
    let optimum = query.solve(&grid).unwrap().placements()[0].sum();
    let (cancel, reports) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let (handle, log) = (cancel.clone(), Arc::clone(&reports));
    let cancelled = query.clone().cancel_with(&cancel).on_progress(move |progress| {
        log.lock().unwrap().push(progress);
        handle.cancel();
    });
    for query in [query.deadline(Instant::now()), cancelled] {
        let stopped = query.solve(&grid).unwrap();
        assert!(stopped.placements()[0].sum() <= optimum && Some(optimum) <= stopped.bound());
        assert_eq!(stopped.placements()[0].cells().len(), 20);
    }
    let report = reports.lock().unwrap()[0];
    assert!(report.best <= optimum && optimum <= report.bound);
}
