//! Regions as an analyst asks for them, and what the command says about them.

use std::fs;

use serde_json::json;

use crate::{run, scratch};

/// An Esri grid of ones with a 9 at row 2, column 3, whose cells are `dx` wide and `dy` high.
fn map(dx: u32, dy: u32) -> String {
    let values: Vec<&str> = (0..8 * 12).map(|cell| if cell == 27 { "9" } else { "1" }).collect();
    format!("ncols 12\nnrows 8\nxllcorner 0\nyllcorner 0\ndx {dx}\ndy {dy}\n{}\n", values.join(" "))
}

const COAST: &str = "3 4\n1 1 1 NA\n1 1 1 9\n1 1 1 9\n";

#[test]
fn a_ratio_without_its_equals_sign_gets_a_hint_that_works() {
    for file in [&[][..], &["examples/sample1.txt"]] {
        run(&[&["-k", "4", "--compact", "1.5"], file].concat(), COAST)
            .assert_refused("--compact=1.5");
        assert_eq!(run(&[&["-k", "4", "--compact=1.5"], file].concat(), COAST).code, 0);
    }
}

#[test]
fn units_come_to_cells_and_say_so() {
    for (args, (dx, dy), sum, note) in [
        (&["-k", "6ha"][..], (100, 100), "14", "6 ha is 6 cells of 100 by 100 m"),
        (&["-k", "0.026km2"], (100, 50), "13", "0.026 km2 is 5 cells of 50 by 100 m"),
        (&["-k", "2600 m²", "--compact"], (30, 30), "11", "2600 m2 is 3 cells"),
        (&["-k", "10%"], (1, 1), "18", "10% is 10 cells of the 96 that hold a value"),
        (&["--disc", "0.1km"], (100, 100), "13", "0.1 km is 1 cells"),
        (&["--disc", "100m"], (100, 50), "15", "100 m is 2 rows or 1 columns"),
        (
            &["--rect", "90mx260m", "--orient", "fixed"],
            (100, 50),
            "14",
            "90 m by 260 m is 2 by 3 cells",
        ),
        (&["--rect", "100mx1km"], (100, 200), "18", "1 km by 100 m is 5 by 1 cells"),
        (
            &["-k", "1", "--top", "9", "--apart", "1km"],
            (100, 50),
            "9",
            "1 km is 20 rows or 10 columns",
        ),
    ] {
        for more in [&[][..], &["--show"]] {
            let ran = run(&[args, more].concat(), &map(dx, dy));
            assert_eq!(
                (ran.code, ran.out.split("\n\n").next().unwrap().trim()),
                (0, sum),
                "{args:?}"
            );
            assert!(ran.err.contains(note), "{}", ran.err);
            assert_eq!(ran.err.contains("taken to be in metres"), args[1] != "10%");
        }
    }
}

#[test]
fn units_that_cannot_be_measured_are_refused() {
    run(&["-k", "5ha"], COAST).assert_refused("this grid has no map");
    run(&["--disc", "5km"], COAST).assert_refused("5 km needs the size of a cell");
    run(&["-k", "10m2"], &map(100, 100)).assert_refused("10 m2 is 0 cells");
    run(&["--rect", "10mx1km"], &map(100, 100)).assert_refused("no cell");
    run(&["--rect", "1x1", "--disc", "6km", "--map-unit", "m"], &map(1, 1))
        .assert_refused("6 km is 6000 cells");
    run(&["-k", "5pyeong"], "").assert_refused("m2, ha, km2, ft2, acres, mi2 or %");
    run(&["--map-unit", "m"], COAST).assert_refused("lies on no map");
    run(&["-k", "2.5"], "").assert_refused("whole number");
    run(&["--disc", "3li"], "").assert_refused("m, km, ft or mi");
    run(&["--rect", "3"], "").assert_refused("3x8");
}

#[test]
fn missing_cells_are_pointed_out_until_they_are_filled() {
    let (_folder, square) = scratch("square.csv");
    fs::write(&square, "1,1,1\n1,1,1\n1,1,1\n").unwrap();
    for (args, sum, filled) in [
        (&["--rect", "3x3"][..], "9\n", "24\n"),
        (&["--footprint", &square], "9\n", "24\n"),
        (&["--disc", "1.5"], "9\n", "24\n"),
    ] {
        // A separator at the end of each row is no missing cell, and must not be filled.
        for grid in [COAST, "1,1,1,NA,\n1,1,1,9,\n1,1,1,9,\n,,,,\n"] {
            let ran = run(args, grid);
            assert_eq!(ran.out, sum);
            assert!(ran.err.contains("warning") && ran.err.contains("--fill 0"), "{}", ran.err);
            let ran = run(&[args, &["--fill", "0"]].concat(), grid);
            assert_eq!((ran.out.as_str(), ran.err.contains("warning")), (filled, false));
        }
        assert!(!run(args, "1,1,1,0,\n1,1,1,9,\n1,1,1,9,\n").err.contains("--fill"));
    }
    assert_eq!(run(&[], COAST).err, "");
    assert_eq!(
        run(&["-k", "1", "--top", "2", "--fill", "99.5"], "1,2,\n3,NA,\n,,\n").out,
        "99.5\n3\n"
    );
}

#[test]
fn a_footprint_that_is_turned_weighted_or_coarse_is_pointed_out() {
    let (_folder, path) = scratch("footprint");
    let warnings = |footprint: &str, more: &[&str], grid: &str| {
        fs::write(&path, footprint).unwrap();
        run(&[&["--footprint", &path], more].concat(), grid).err
    };
    let (upright, level) = ("2 2\n9 1\n9 1\n", "2 2\n9 9\n1 1\n");
    assert!(warnings("[[1, 1]]", &[], upright).contains("turned or mirrored; --orient fixed"));
    assert_eq!(warnings("[[1, 1]]", &[], level), "");
    assert_eq!(warnings("[[1, 1]]", &["--orient", "free"], upright), "");
    assert_eq!(warnings("[[1, 1]]", &["--shape", "#/#"], upright), "");
    assert!(warnings("[[1, 0.5]]", &[], level).contains("not used as weights"));

    let cell =
        |side: u32| format!("ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize {side}\n1\n");
    assert!(
        warnings(&cell(50), &[], &map(100, 100)).contains("50 by 50 and the grid's 100 by 100")
    );
    assert_eq!(warnings(&cell(100), &[], &map(100, 100)), "");
}

#[test]
fn a_large_piece_that_straggles_is_pointed_out() {
    let road = |cell: usize| if cell < 120 { "5" } else { "1" };
    let grid = format!("12 120\n{}\n", (0..12 * 120).map(road).collect::<Vec<_>>().join(" "));
    let ran = run(&["-k", "100"], &grid);
    assert!(ran.err.contains("at least 5 times") && ran.err.contains("--compact"), "{}", ran.err);
    assert_eq!(run(&["-k", "99"], &grid).err, "");
    let compact = run(&["-k", "100", "--compact", "--json"], &grid);
    let best = &compact.json()["placements"][0];
    assert_eq!(
        (&best["sum"], &best["perimeter"], compact.err.as_str()),
        (&json!(172), &json!(48), "")
    );
}

#[test]
fn where_nothing_fits_the_reason_is_given() {
    for (args, grid, reason) in [
        (&["-k", "13"][..], COAST, "the piece has 13 cells"),
        (&["--disc", "2"], COAST, "the piece spans 5x5 cells"),
        (&["--disc", "40"], COAST, "the piece spans 81x81 cells"),
        (&["-k", "9", "--compact"], "1 9\n1 1 1 1 1 1 1 1 1\n", "too narrow"),
        (&["-k", "12"], COAST, "missing cell everywhere; --fill 0"),
        (&["--rect", "3x4"], COAST, "missing cell everywhere; --fill 0"),
        (
            &["--shapes", "O", "--top", "3", "--joint", "--fill", "0"],
            COAST,
            "no 3 placements fit together",
        ),
    ] {
        let ran = run(args, grid);
        assert_eq!((ran.code, ran.out.as_str()), (1, ""));
        assert!(ran.err.contains(reason), "{}", ran.err);
    }
}

#[test]
fn a_joint_choice_has_a_total() {
    let row = "1 4\n5 6 6 5\n";
    assert_eq!(run(&["-k", "2", "--top", "2"], row).out, "12\n");
    assert_eq!(run(&["-k", "2", "--top", "2", "--joint"], row).out, "11\n11\n");
    assert_eq!(run(&["-k", "2", "--top", "2", "--joint", "--json"], row).json()["total"], 22);
    run(&["-k", "9", "--top", "2", "--joint"], row).assert_refused("too many to list");
}

#[test]
fn a_tolerance_gives_every_placement_without_a_proof() {
    let board = run(&["gen", "100", "--kind", "spiky"], "").out;
    for piece in [&["-k", "200"][..], &["-k", "200", "--compact"]] {
        let ran = run(&[piece, &["--top", "3", "--tolerance", "90", "--json"]].concat(), &board);
        let report = ran.json();
        let (best, bound) =
            (report["placements"][0]["sum"].as_f64().unwrap(), report["bound"].as_f64().unwrap());
        assert_eq!((ran.code, report["placements"].as_array().unwrap().len()), (3, 3));
        assert!(best < bound && bound <= 1.9 * best, "{best} {bound}");
    }
}
