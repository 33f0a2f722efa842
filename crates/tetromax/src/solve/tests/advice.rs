//! What is said about an answer, and when nothing is.

use std::fs;

use super::{FEET, METRES, map, ones};
use crate::select::Selected;
use crate::{Cancel, Grid, Map, Orient, Query, ReadOptions, Reader, Solution, Unit};

fn said(solution: &Solution) -> String {
    let all = solution.shortfall().into_iter().chain(solution.warnings());
    all.map(|warning| format!("{warning}\n")).collect()
}

/// An empty `words` stands for silence.
#[track_caller]
fn assert_says(solution: &Solution, words: &str) {
    let said = said(solution);
    if words.is_empty() {
        assert_eq!(said, "");
    } else {
        assert!(said.contains(words) && said.lines().count() == 1, "{words:?}: {said}");
    }
}

#[test]
fn a_stopped_list_says_how_much_of_it_is_proven() {
    let grid = ones(1, 9);
    for (found, proven, words) in [
        (0, 0, "before any answer was found: no sum is better than 7"),
        (
            2,
            1,
            "with 2 of the 3 placements, so this is the best so far and not proven optimal: the first sum is",
        ),
        (3, 2, "early, so this is the best so far and not proven optimal: the first 2 sums are"),
        (3, 3, "another placement may win a tie"),
    ] {
        let query = Query::new().size(1).top(3);
        let plan = query.plan((1, 9), &mut |_| Ok(0)).unwrap();
        let placements = query.solve(&grid).unwrap().placements()[..found].to_vec();
        let selected =
            Selected { placements, bound: Some(7.into()), proven, ..Selected::default() };
        let solution = plan.conclude(selected, (1, 9), false);
        assert_says(&solution, words);
        assert_eq!(
            (solution.is_optimal(), solution.proven(), solution.total()),
            (false, proven, None)
        );
        assert_ne!(solution, query.solve(&grid).unwrap());
    }
}

#[test]
fn a_proof_that_rounding_prevents_is_not_blamed_on_a_stop() {
    let row =
        Grid::new(1, 10, vec![1e20, -1e20, 1.5, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, -1e20]).unwrap();
    let solution = Query::new().size(9).solve(&row).unwrap();
    assert_says(&solution, "too far apart in size");
    assert_eq!(solution.placements()[0].sum(), 7.5.into());
}

#[test]
fn a_list_that_is_short_says_so() {
    let notes = |query: Query| query.size(2).solve(&ones(1, 3)).unwrap().notes().join("");
    assert_eq!(
        notes(Query::new().top(3)),
        "after 1 of the 3 placements there is no room for another"
    );
    assert_eq!(
        notes(Query::new().top(3).allow_overlap(true)),
        "after 2 of the 3 placements there is no other"
    );
    assert_eq!(notes(Query::new().top(2).allow_overlap(true)), "");
}

#[test]
fn a_cancelled_query_is_not_proven() {
    let (cancel, grid) = (Cancel::new(), Grid::new(300, 300, Vec::from_iter(0..90_000)).unwrap());
    let query = Query::new().size(1).cancel_with(&cancel);
    assert_eq!(query.solve(&grid).unwrap(), Query::new().size(1).solve(&grid).unwrap());
    cancel.cancel();
    assert!(!query.solve(&grid).unwrap().is_optimal());
}

#[test]
fn where_nothing_fits_the_reason_is_true() {
    let any = Query::new;
    let coast = Grid::new(2, 6, Vec::from_iter(0..12)).unwrap().with_nodata(0);
    for (query, reason) in [
        (any().size(13), "2x6 grid: the piece has 13 cells"),
        (any().size(12), "missing cell everywhere"),
        (any().size(11).compact(1.0), "too narrow"),
        (any().size(12).compact(2.0), "missing cell everywhere"),
        (any().rect(1.0, 10.0).rect(3.0, 3.0).orient(Orient::Fixed), "spans 3x3 cells"),
        (any().shapes(["#/#/#".parse().unwrap()]).orient(Orient::Fixed), "spans 3x1 cells"),
        (any().shapes(["##/##/##/##/##/##".parse().unwrap()]), "missing cell everywhere"),
        (any().top(3).joint(true), "no 3 placements fit together"),
    ] {
        let solution = query.solve(&coast).unwrap();
        assert_says(&solution, reason);
        assert_eq!((solution.best(), solution.total()), (None, None));
    }
    assert_eq!(any().top(2).joint(true).solve(&coast).unwrap().total(), Some(60.into()));
}

#[test]
fn missing_cells_are_pointed_out_for_pieces_on_maps() {
    let any = Query::new;
    for (query, text, words) in [
        (any().rect(1.0, 2.0), "1 3\n1 2 NA", "has missing cells"),
        (any().size(2).compact(1.0), "1 3\n1 2 NA", ""),
        (any().rect(1.0, 2.0), "1 3\n1 2 3", ""),
        (any().rect(1.0, 2.0).fill(0), "1 3\n1 2 NA", ""),
        (any().shapes(["##".parse().unwrap()]), "1 3\n1 2 NA", ""),
        (any().size(2), "1 3\n1 2 NA", ""),
    ] {
        let reader = || Reader::new(text.as_bytes(), &ReadOptions::new()).unwrap();
        assert_says(&query.solve_reader(reader()).unwrap().0, words);
        assert_says(&query.solve(&reader().into_grid().unwrap().0).unwrap(), words);
    }
    let coast = Grid::new(1, 3, vec![1.0, 2.0, f64::NAN]).unwrap();
    let region = any().size(2).compact(1.0).solve(&coast).unwrap();
    assert_eq!(region.notes(), ["the grid has missing cells, and no region covers one"]);
}

/// The answer as it is streamed, and as it is loaded.
fn both_ways(query: &Query, text: &str, options: &ReadOptions) -> [Solution; 2] {
    let reader = || Reader::new(text.as_bytes(), options).unwrap();
    [
        query.solve_reader(reader()).unwrap().0,
        query.solve(&reader().into_grid().unwrap().0).unwrap(),
    ]
}

#[test]
fn advice_on_filling_suits_the_goal() {
    let pair = || Query::new().rect(1.0, 2.0);
    for (query, words) in [
        (pair().minimize(true), "give them a cost with `fill`"),
        (
            pair().minimize(true).fill(0),
            "2 of the best placement's 2 cells are missing, and count as 0",
        ),
        (pair().minimize(true).fill(9), ""),
        (pair().fill(1), ""),
    ] {
        for solution in both_ways(&query, "1 5\n1 2 9 NA NA", &ReadOptions::new()) {
            assert_says(&solution, words);
        }
    }
}

#[test]
fn a_marker_in_the_answer_is_named_with_the_nodata_that_removes_it() {
    let markers =
        ["-9999", "-9999.0", "32767", "-32768", "65535", "2147483647", "-2147483648", "4294967295"];
    for marker in markers {
        let (text, query) = (format!("1 4\n1 2 3 {marker}"), Query::new().size(2));
        let [drawn, spared] =
            [true, false].map(|drawn| query.clone().minimize(marker.starts_with('-') == drawn));
        for solution in both_ways(&spared, &text, &ReadOptions::new()) {
            assert_says(&solution, "");
        }
        for solution in both_ways(&drawn, &text, &ReadOptions::new()) {
            let said = said(&solution);
            let nodata = ReadOptions::new().nodata_word(said.rsplit(" = ").next().unwrap().trim());
            assert_says(&both_ways(&drawn, &text, &nodata)[0], "");
            assert!(said.contains("often use for missing cells"), "{marker}: {said}");
        }
    }
}

#[test]
fn a_nodata_that_no_cell_holds_is_named() {
    let options = ReadOptions::new().nodata(-7).nodata(f64::INFINITY).nodata(f64::NAN);
    for (text, warnings) in [("1 2\n-7 inf", 0), ("1 2\n7 inf", 1), ("1 2\n1 2", 2)] {
        let (_, layout) = Reader::new(text.as_bytes(), &options).unwrap().summarize().unwrap();
        assert_eq!(layout.warnings().len(), warnings, "{text}");
    }
    let error =
        Query::new().solve(&Grid::new(2, 2, vec![f64::NEG_INFINITY; 4]).unwrap()).unwrap_err();
    assert!(error.to_string().ends_with("`nodata` = -inf"), "{error}");
}

#[test]
fn a_footprint_is_doubted_if_it_is_turned_or_weighted() {
    let row = |values: &[i32]| {
        Query::new().footprint(&Grid::new(1, values.len(), values.to_vec()).unwrap(), None).unwrap()
    };
    for (query, rows, cols, words) in [
        (row(&[1, 1]), 2, 1, "turned or mirrored"),
        (row(&[1, 0, 1]), 1, 3, ""),
        (row(&[1, 1]).orient(Orient::Free), 2, 1, ""),
        // What is turned here is the drawing.
        (row(&[1, 0, 0, 1]).shapes(["##".parse().unwrap()]), 2, 1, ""),
        (row(&[1, 2]), 1, 2, "not used as weights"),
    ] {
        assert_says(&query.solve(&ones(rows, cols)).unwrap(), words);
    }
}

#[test]
fn a_footprint_is_doubted_if_its_cells_differ_from_the_grids() {
    let on = |grid: &Map, footprint: &Map| {
        let query = Query::new().footprint(&ones(1, 1), Some(footprint)).unwrap();
        query.map(grid).solve(&ones(1, 1)).unwrap()
    };
    let grid = map(100.0, 200.0, METRES);
    for (footprint, words) in [
        (map(100.9, 198.1, METRES), ""),
        (map(101.1, 200.0, METRES), "are 101.1 by 200 and the grid's 100 by 200"),
        (map(100.0, 197.9, METRES), "are 100 by 197.9"),
        (map(328.0, 656.0, FEET), ""),
        (map(100.0, 200.0, FEET), "are 30.48 by 60.96"),
    ] {
        assert_says(&on(&grid, &footprint), words);
    }
    assert_says(&on(&map(1.0, 2.0, FEET), &map(1.0, 2.0, Unit::Unstated)), "");
}

#[test]
fn a_region_straggles_from_three_times_the_least_perimeter() {
    // The least perimeter of 100 cells is 40. In two rows they have one of 104, or of 202 in one.
    for (size, rows, words) in
        [(100, 1, "at least 5 times"), (100, 2, ""), (99, 1, ""), (144, 2, "at least 3 times")]
    {
        assert_says(&Query::new().size(size).solve(&ones(rows, size / rows)).unwrap(), words);
    }
}

#[test]
fn a_footprint_file_gets_no_hint_that_it_cannot_follow() {
    let folder = tempfile::tempdir().unwrap();
    let read = |text: &str| {
        let path = folder.path().join("footprint");
        fs::write(&path, text).unwrap();
        let (query, _) = Query::new().footprint_file(path).map_err(|error| error.to_string())?;
        Ok::<_, String>(query.orient(Orient::Fixed).orientations().unwrap()[0].to_string())
    };
    for (text, drawing) in [
        ("2 2\n1 1\n1 0\n", "##/#."),
        ("1 1\n1 0\n", "##/#."),
        ("[[1]]", "#"),
        ("1 1 1\n", "###"),
        ("0,1\n1,1\n", ".#/##"),
        (",0,1\n0,0,1\n1,1,1\n", ".#/##"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(drawing), "{text}");
    }
    assert!(read("2 2\n1 1\n").unwrap_err().contains("bare zeros and ones"));
}
