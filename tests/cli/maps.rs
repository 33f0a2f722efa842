//! GeoTIFF in, and maps, plots and `info` out. `python/tests` compares the values with GDAL's.

use std::fs;
use std::io::Cursor;

use serde_json::{Value as Json, json};

use crate::{Ran, run, scratch};

const HABITAT: &str = "examples/habitat.tif";

/// Cells 20 wide and 10 high, from (100, 500) at the lower left. The best cell is at the top right.
const OBLONG: &str = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 500\ndx 20\ndy 10\nnodata_value -1\n\
                      1 1 9\n-1 1 1\n";

const WIDTH: u16 = 256;
const HEIGHT: u16 = 257;
const BITS: u16 = 258;
const COMPRESSION: u16 = 259;
const OFFSETS: u16 = 273;
const BANDS: u16 = 277;
const STRIP_ROWS: u16 = 278;
const LENGTHS: u16 = 279;
const NODATA: u16 = 42113;
const DEFLATE: u32 = 8;
const LERC: u32 = 34887;

/// A TIFF of the bytes 1 to 8 in two rows, with some of its tags changed.
fn tiff(changes: &[(u16, u32)]) -> Vec<u8> {
    let mut tags = std::collections::BTreeMap::from([
        (WIDTH, 4),
        (HEIGHT, 2),
        (BITS, 8),
        (OFFSETS, 8),
        (LENGTHS, 8),
    ]);
    tags.extend(changes.iter().copied());
    let mut file = b"II*\0\x10\0\0\0\x01\x02\x03\x04\x05\x06\x07\x08".to_vec();
    file.extend((tags.len() as u16).to_le_bytes());
    for (code, value) in tags {
        file.extend(code.to_le_bytes());
        file.extend(b"\x04\0\x01\0\0\0");
        file.extend(value.to_le_bytes());
    }
    file.extend([0; 4]);
    file
}

fn run_on(bytes: &[u8], args: &[&str]) -> Ran {
    let (_folder, path) = scratch("map.tif");
    fs::write(&path, bytes).unwrap();
    run(&[args, &[&path]].concat(), "")
}

/// Solves `input`, and gives the file that `option` writes.
fn written(args: &[&str], input: &str, option: &str, name: &str) -> Vec<u8> {
    let (_folder, path) = scratch(name);
    let ran = run(&[args, &[option, &path]].concat(), input);
    assert_eq!(ran.code, 0, "{}", ran.err);
    fs::read(path).unwrap()
}

#[test]
fn info_as_json() {
    let table = run(&["info", "--json"], ",a,b\nx,1,\ny,-2.5,4\n").json();
    let notes = ["took line 1 as column labels", "took the first column as row labels"];
    assert_eq!(
        table,
        json!({
            "format": "csv", "rows": 2, "cols": 2, "bands": 1, "missing": 1,
            "min": -2.5, "max": 4, "sum": 2.5, "row_labels": ["x", "y"], "col_labels": ["a", "b"],
            "map": null, "notes": notes,
        })
    );
    assert_eq!(
        run(&["info", "--json", HABITAT], "").json()["map"],
        json!({
            "cell_width": 100, "cell_height": 100, "unit": "m",
            "extent": [540_000, 4_065_000, 561_000, 4_080_000],
            "transform": [540_000.0, 100.0, 0.0, 4_080_000.0, 0.0, -100.0],
            "epsg": 32652, "projection": "WGS 84 / UTM zone 52N",
        })
    );
    let esri = &run(&["info", "--json"], OBLONG).json()["map"];
    assert_eq!((&esri["extent"], &esri["unit"]), (&json!([100, 500, 160, 520]), &Json::Null));
}

#[test]
fn several_bands_need_a_choice_except_to_be_described() {
    let two_bands = tiff(&[(WIDTH, 2), (BANDS, 2)]);
    assert_eq!(run_on(&two_bands, &["--band", "2"]).out, "20\n");
    run_on(&two_bands, &[]).assert_refused("--band 1");
    run_on(&two_bands, &["--band", "3"]).assert_refused("no band 3: this TIFF has 2 bands");
    run_on(&two_bands, &["--band", "0"]).assert_refused("no band 0");
    let info = run_on(&two_bands, &["info", "--json"]).json();
    assert_eq!((&info["bands"], &info["sum"]), (&json!(2), &json!(16)));
    assert_eq!(info["notes"], json!(["read the first of 2 bands"]));
}

#[test]
fn a_tiff_that_is_cut_short_is_refused() {
    let whole = fs::read(HABITAT).unwrap();
    for len in [4, 7, 9, 100, 400, whole.len() / 2, whole.len() - 1] {
        run_on(&whole[..len], &[]).assert_refused("cut short");
    }
}

#[test]
fn a_header_is_not_taken_at_its_word() {
    assert_eq!(run_on(&tiff(&[]), &[]).out, "26\n");
    for (changes, words) in [
        (&[(WIDTH, 5)][..], "too few numbers"),
        (&[(LENGTHS, u32::MAX)], "cut short"),
        (&[(LENGTHS, 0)], "no length"),
        (&[(STRIP_ROWS, 0)], "no size"),
        (&[(HEIGHT, u32::MAX), (STRIP_ROWS, 1)], "lists 1"),
        (&[(WIDTH, u32::MAX), (HEIGHT, u32::MAX), (BANDS, 65535)], "the limit"),
        (&[(WIDTH, 20_000), (HEIGHT, 20_000), (COMPRESSION, LERC)], "the limit is 32 MiB"),
        (&[(WIDTH, 20_000), (HEIGHT, 20_000), (OFFSETS, 0)], "the limit is 32 MiB"),
        (&[(WIDTH, 50_000), (HEIGHT, 50_000), (COMPRESSION, DEFLATE)], "limit of 1024 MiB"),
        (&[(WIDTH, 30_000_000), (HEIGHT, 1), (OFFSETS, 0)], "20000000 columns"),
        (&[(COMPRESSION, DEFLATE)], "damaged"),
        (&[(COMPRESSION, 1 << 20)], "odd type"),
        (&[(NODATA, 1)], "odd type"),
    ] {
        run_on(&tiff(changes), &["--band", "1"]).assert_refused(words);
    }
}

#[test]
fn geojson_with_no_map_has_columns_and_rows() {
    let board = "4 4\n9 9 9 0\n9 0 9 0\n9 9 9 0\n0 0 0 9\n";
    let file = written(&["--shape", "###./#.#./###./...#"], board, "-o", "out.geojson");
    let rings = json!([
        [[[0, 0], [3, 0], [3, 3], [0, 3], [0, 0]], [[1, 2], [2, 2], [2, 1], [1, 1], [1, 2]]],
        [[[3, 3], [4, 3], [4, 4], [3, 4], [3, 3]]],
    ]);
    let feature = json!({
        "type": "Feature",
        "properties": {
            "rank": 1, "sum": 81, "cells": 9, "area": 9, "hectares": null, "proven": true, "mean": 9
        },
        "geometry": {"type": "MultiPolygon", "coordinates": rings},
    });
    assert_eq!(
        serde_json::from_slice::<Json>(&file).unwrap(),
        json!({"type": "FeatureCollection", "features": [feature]})
    );
}

#[test]
fn geojson_says_what_is_not_proven() {
    let (_folder, path) = scratch("out.geojson");
    let ran = run(&[HABITAT, "-k", "3000", "--time-limit", "0", "-o", &path], "");
    assert_eq!(ran.code, 3, "{}", ran.err);
    let layer: Json = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert_eq!(layer["features"][0]["properties"]["proven"], false);
    assert_eq!(layer["features"][0]["properties"]["hectares"], 3000);
}

#[test]
fn ranks_read_back_on_the_same_map() {
    let ranks = written(&[HABITAT, "--top", "3"], "", "--output", "out.TIF");
    let info = run_on(&ranks, &["info", "--json"]).json();
    assert_eq!(info["map"], run(&["info", "--json", HABITAT], "").json()["map"]);
    assert_eq!((&info["sum"], &info["missing"]), (&json!(4 * (1 + 2 + 3)), &json!(150 * 210 - 12)));
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_input_is_read() {
    run(&["-o", "out.shp"], "").assert_refused(".geojson, .tif or .csv");
    run(&["-o", "no/such/out.tif"], "").assert_refused("no such folder");
    let (_folder, path) = scratch("map.tif");
    fs::write(&path, "no grid").unwrap();
    run(&[&path, "-o", &path], "").assert_refused("is an input");
}

/// A decoded PNG.
struct Picture {
    width: usize,
    pixels: Vec<u8>,
}

impl Picture {
    fn new(file: Vec<u8>) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        Self { width: reader.next_frame(&mut pixels).unwrap().width as usize, pixels }
    }

    /// The box around a colour, left of the legend: left, top, right and bottom.
    fn box_of(&self, colour: [u8; 3], legend: usize) -> [usize; 4] {
        let (mut xs, mut ys) = (Vec::new(), Vec::new());
        for (index, pixel) in self.pixels.chunks(3).enumerate() {
            if pixel == colour && index % self.width < legend {
                xs.push(index % self.width);
                ys.push(index / self.width);
            }
        }
        xs.sort_unstable();
        [xs[0], ys[0], xs[xs.len() - 1] + 1, ys[ys.len() - 1] + 1]
    }
}

#[test]
fn a_png_shows_each_cell_in_its_place_with_the_maps_aspect() {
    let picture = Picture::new(written(&["-k", "1"], OBLONG, "--plot", "out.png"));
    let (darkest, lightest, missing, outline) =
        ([68, 1, 84], [253, 231, 37], [218, 218, 222], [230, 25, 60]);
    let [left, top, ..] = picture.box_of(darkest, picture.width);
    // A cell is 64 by 32 pixels. Lines cover a few of them.
    let assert_at = |colour: [u8; 3], [row, col]: [usize; 2]| {
        let found = picture.box_of(colour, left + 3 * 64 + 8);
        let wanted = [left + 64 * col, top + 32 * row, left + 64 * (col + 1), top + 32 * (row + 1)];
        assert!((0..4).all(|side| found[side].abs_diff(wanted[side]) <= 3), "{found:?} {wanted:?}");
    };
    assert_at(lightest, [0, 2]);
    assert_at(missing, [1, 0]);
    let [_, _, right, bottom] = picture.box_of(outline, picture.width);
    assert!(right.abs_diff(left + 3 * 64) <= 3 && bottom.abs_diff(top + 32) <= 3);
}

#[test]
fn a_plot_of_a_map_has_its_axes_and_short_numbers() {
    let plot = |args: &[&str], input: &str| {
        String::from_utf8(written(args, input, "--plot", "out.svg")).unwrap()
    };
    let map = plot(&[HABITAT], "");
    for text in [">Best sum 3.8672<", ">x (m)<", ">550000<", ">4070000<", "EPSG:32652", "4 ha<"] {
        assert!(map.contains(text), "{text}");
    }
    let board = plot(&["examples/sample1.txt"], "");
    assert!(board.contains(">row<") && board.contains(">Best sum 19<"));
    // A header may give cells no size.
    assert!(plot(&[], &OBLONG.replace("dx 20", "dx 0")).contains(">column<"));
}

#[test]
fn what_is_written_serves_as_a_mask() {
    let ((_folder, layer), (_other, raster)) = (scratch("out.geojson"), scratch("out.tif"));
    let two = run(&[HABITAT, "--disc", "3", "--top", "2"], "").out;
    let first =
        run(&[HABITAT, "--disc", "3", "--json", "--brief", "-o", &layer, "-o", &raster], "");
    assert!(
        first.json()["placements"][0]["cells"].is_null()
            && first.json()["placements"][0]["centre"].is_array()
    );
    for mask in [&layer, &raster] {
        let second = run(&[HABITAT, "--disc", "3", "--exclude", mask], "").out;
        assert_eq!(run(&[HABITAT, "--disc", "3", "--within", mask], "").out + &second, two);
        run(&[HABITAT, "--exclude", mask, "-o", mask], "").assert_refused("is an input");
    }
}
