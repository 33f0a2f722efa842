//! Queries and values that are refused, and those just within the limits.

use std::time::Instant;

use crate::{ErrorKind, Grid, Method, Orient, Query, Shape};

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
fn contradictions_are_refused() {
    let bar = || ["##".parse::<Shape>().unwrap()];
    let any = Query::new;
    for (query, words) in [
        (any().size(0), "size must be at least 1"),
        (any().top(0), "top must be at least 1"),
        (any().threads(0), "threads must be at least 1"),
        (any().shapes([]), "empty"),
        (any().size(2).shapes(bar()), "a size means"),
        (any().diagonal(true).shapes(bar()), "diagonal says"),
        (any().orient(Orient::Fixed), "orient needs"),
        (any().compact(1.2), "needs a size"),
        (any().size(9).compact(0.99), "from 1"),
        (any().size(9).compact(f64::NAN), "from 1"),
        (any().size(9).compact(1.0).diagonal(true), "with diagonal"),
        (any().area(crate::Area::Percent(100.5)), "100%"),
        (any().area(crate::Area::SquareMetres(0.0)), "above 0"),
        (any().area(crate::Area::SquareMetres(f64::INFINITY)), "above 0"),
        (any().area(crate::Area::Percent(0.0)), "above 0"),
        (any().disc(-1.0), "radius"),
        (any().rect(2.5, 1.0), "whole number"),
        (any().rect(1.0, -1.0), "from 0"),
        (any().allow_overlap(true), "needs top"),
        (any().apart(1.0), "needs top"),
        (any().joint(true), "needs top"),
        (any().top(2).apart(f64::INFINITY), "distance"),
        (any().top(2).apart(1.0).allow_overlap(true), "overlap"),
        (any().top(2).joint(true).allow_overlap(true), "overlap"),
        (any().tolerance(-1.0), "tolerance"),
        (any().fill(f64::NAN), "finite"),
        (any().method(Method::Dfs).size(5), "other pieces"),
        (any().method(Method::Dfs).diagonal(true), "other pieces"),
        (any().method(Method::Table).minimize(true), "smallest"),
        (any().method(Method::Table).top(2), "several"),
        (any().method(Method::Table).deadline(Instant::now()), "time limit"),
    ] {
        let error = query.validate().unwrap_err();
        assert!(error.kind() == ErrorKind::Query && error.to_string().contains(words), "{error}");
    }
    assert_eq!(any().method(Method::Table).size(4).top(1).validate(), Ok(()));
}

#[test]
fn limits_hold_to_the_last_cell() {
    let grid = Grid::new(1, 1, vec![1]).unwrap();
    let any = Query::new;
    for (allowed, beyond) in [
        (any().size(1_000_000), any().size(1_000_001)),
        (any().top(1_000_000), any().top(1_000_001)),
        (any().threads(1024), any().threads(1025)),
        (any().size(1000).top(100_000), any().size(1000).top(100_001)),
        (any().size(50_000).compact(1.2), any().size(50_001).compact(1.2)),
        (any().rect(10.0, 100.0).top(100_000), any().rect(10.0, 100.0).top(100_001)),
        (any().top(1000).joint(true), any().top(1001).joint(true)),
        (any().disc(4999.0), any().disc(5000.0)),
    ] {
        assert_eq!(allowed.solve(&grid).unwrap().placements(), []);
        assert_eq!(beyond.solve(&grid).unwrap_err().kind(), ErrorKind::Limit);
    }
    for beyond in [any().size(13), any().size(9).diagonal(true)] {
        assert_eq!(beyond.orientations().unwrap_err().kind(), ErrorKind::Limit);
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
