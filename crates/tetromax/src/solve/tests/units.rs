//! Lengths and areas, from text to cells.

use super::{FEET, METRES, map, ones};
use crate::{Area, Grid, Length, Map, Orient, Query, Unit};

#[test]
fn lengths_are_parsed_and_printed() {
    for (text, length, printed) in [
        ("12", Length::Cells(12.0), "12"),
        ("999 m", Length::Metres(999.0), "999 m"),
        ("1000m", Length::Metres(1000.0), "1 km"),
        (" 2.5KM ", Length::Metres(2500.0), "2.5 km"),
    ] {
        assert_eq!((text.parse(), length.to_string().as_str()), (Ok(length), printed));
    }
    for text in ["", "km", "3nm", "3ha", "3 feet"] {
        assert!(text.parse::<Length>().is_err(), "{text}");
    }
}

#[test]
fn areas_are_parsed_and_printed() {
    for (text, area, printed) in [
        ("64", Area::Cells(64), "64"),
        ("9999 m²", Area::SquareMetres(9999.0), "9999 m2"),
        ("1ha", Area::SquareMetres(10_000.0), "1 ha"),
        ("2.5km2", Area::SquareMetres(2_500_000.0), "250 ha"),
        ("1.5%", Area::Percent(1.5), "1.5%"),
    ] {
        assert_eq!((text.parse(), area.to_string().as_str()), (Ok(area), printed));
    }
    for text in ["", "-4", "2.5", "3km", "3m"] {
        assert!(text.parse::<Area>().is_err(), "{text}");
    }
}

/// The sum on a grid of ones, which is the count of cells, and the notes.
fn measured(query: Query, map: &Map) -> (i128, Vec<String>) {
    let solution = query.map(map).solve(&ones(12, 12)).unwrap();
    (solution.best().unwrap().sum().as_integer().unwrap(), solution.notes().to_vec())
}

#[test]
fn oblong_cells_in_feet_are_measured_in_metres() {
    let (any, metres) = (Query::new, Length::Metres);
    for (query, cells, note) in [
        (any().area(Area::SquareMetres(9290.0)), 5, "9290 m2 is 5 cells of 30.48 by 60.96 m"),
        (any().area(Area::SquareMetres(1000.0)), 1, "1000 m2 is 1 cell of 30.48 by 60.96 m"),
        (any().disc(metres(61.0)), 7, "61 m is 2.001 rows or 1.001 columns"),
        (
            any().rect(metres(91.0), metres(244.0)).orient(Orient::Fixed),
            12,
            "91 m by 244 m is 3 by 4 cells",
        ),
        (any().rect(2.0, metres(61.0)).orient(Orient::Fixed), 2, "2 by 61 m is 2 by 1 cells"),
    ] {
        assert_eq!(measured(query, &map(100.0, 200.0, FEET)), (cells, vec![note.into()]));
    }
}

#[test]
fn only_what_was_converted_is_noted_and_only_once() {
    let unstated = Map::new([5e5, 4e6], [10.0, 0.0], [0.0, -10.0], Unit::Unstated);
    assert_eq!(measured(Query::new().disc(1.0).rect(1.0, 2.0), &unstated), (5, vec![]));
    let (_, notes) = measured(
        Query::new().disc(Length::Metres(20.0)).top(2).apart(Length::Metres(20.0)),
        &unstated,
    );
    assert_eq!(
        notes,
        ["the file states no unit, so its map is taken to be in metres", "20 m is 2 cells"]
    );
}

#[test]
fn an_amount_is_converted_and_noted_in_the_unit_that_was_typed() {
    for (text, cells, note) in [
        ("2acres", 81, "2 acres is 81 cells"),
        ("1 AC", 40, "1 ac is 40 cells"),
        ("0.001mi2", 26, "0.001 mi2 is 26 cells"),
        ("1e4ft²", 9, "10000 ft2 is 9 cells"),
        ("0.01km2", 100, "0.01 km2 is 100 cells"),
    ] {
        let (sum, notes) = measured(
            Query::new().area(text.parse().unwrap()).typed_as(text),
            &map(10.0, 10.0, METRES),
        );
        assert!(sum == cells && notes[0].starts_with(note), "{notes:?}");
    }
    assert_eq!(
        ["1mi", "10ft"].map(str::parse),
        [1609.344, 3.048].map(|metres| Ok(Length::Metres(metres)))
    );
}

#[test]
fn a_map_in_degrees_is_measured_at_its_middle_latitude() {
    // A hundredth of a degree is 1112 m, and half of that along the 60th parallel.
    let mut map = Map::new([10.0, 60.06], [0.01, 0.0], [0.0, -0.01], Unit::Degrees);
    let query = Query::new().rect(Length::Metres(2224.0), Length::Metres(2224.0));
    let note = "2.224 km by 2.224 km is 2 by 4 cells at latitude 60, on a scale that is wrong by at most 0.2%";
    assert_eq!(measured(query.clone(), &map), (8, vec![note.into()]));

    map.set_unit(Unit::Unstated);
    for query in [query, Query::new().top(2).apart(Length::Metres(2e3))] {
        let refusal = query.map(&map).solve(&ones(12, 12)).unwrap_err().to_string();
        assert!(refusal.contains("`map_unit` = degrees"), "{refusal}");
    }
}

#[test]
fn a_share_is_of_the_cells_that_hold_a_value() {
    let query = Query::new().area(Area::Percent(50.0));
    let grid = Grid::new(1, 8, vec![0, 0, 1, 2, 3, 4, 5, 6]).unwrap().with_nodata(0);
    let solution = query.solve(&grid).unwrap();
    assert_eq!(solution.best().unwrap().sum(), 15.into());
    assert_eq!(solution.notes(), ["50% is 3 cells of the 6 that hold a value"]);
    assert!(query.orientations().unwrap_err().to_string().contains("needs a grid"));
}

#[test]
fn a_map_may_be_turned_but_not_skewed_or_of_many_latitudes() {
    let disc = || Query::new().disc(Length::Metres(5.0));
    let turned = Map::new([0.0, 0.0], [3.0, 4.0], [4.0, -3.0], METRES);
    assert_eq!(measured(disc(), &turned).0, 5);
    for (query, words) in [
        (disc().map(&Map::new([0.0, 0.0], [5.0, 0.0], [1.0, -5.0], METRES)), "upright"),
        (
            disc().joint(true).top(2).map(&map(20.0, 5.0, Unit::Degrees)),
            "one size for all cells would be wrong by up to",
        ),
        (disc().map(&map(50.0, 5.0, Unit::Degrees)), "beyond those of the globe"),
        (disc().map(&map(0.0, 5.0, METRES)), "no map"),
        (disc(), "no map"),
        (disc().rect(1.0, 1.0).map(&map(0.001, 0.001, METRES)), "5 m is 5000 cells"),
        (Query::new().rect(Length::Metres(2.0), 1.0).map(&turned), "no cell"),
    ] {
        let error = query.solve(&ones(3, 3)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn the_ratio_for_compact_counts_as_typed() {
    // The least span of 100 cells is 20, and a box of 6 by 17 spans 1.15 times that.
    let fits = |ratio: f64| {
        Query::new().size(100).compact(ratio).solve(&ones(6, 17)).unwrap().best().is_some()
    };
    assert_eq!([1.149, 1.15, 1e300].map(fits), [false, true, true]);
    let line = Query::new().size(9).compact(1e300).solve(&ones(1, 9)).unwrap();
    assert_eq!(line.best().unwrap().sum(), 9.into());
}
