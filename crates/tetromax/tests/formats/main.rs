//! Files as people save them: each gives the right grid, or an error that names the place and the cause.

mod edge_rates;
mod edges;
mod options;

use std::io::{self, Read, Write};

use tetromax::{ErrorKind, Format, Layout, Query, ReadOptions, Reader, Result, Setting};

/// An option as the command spells it.
fn flag(setting: &Setting) -> String {
    match setting {
        Setting::Switch(name, true) | Setting::Named(name) => format!("--{name}"),
        Setting::Switch(name, false) => format!("--no-{name}"),
        Setting::Value(name, value) => format!("--{name} {value}"),
    }
}

/// Seeded numbers, by SplitMix64.
struct Random(u64);

impl Random {
    /// From 0 to 1, without either.
    fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed >> 32) as f64 + 0.5) / 2_f64.powi(32)
    }

    fn below(&mut self, end: usize) -> usize {
        (self.share() * end as f64) as usize
    }

    fn normal(&mut self) -> f64 {
        (-2.0 * self.share().ln()).sqrt() * (std::f64::consts::TAU * self.share()).cos()
    }
}

/// The grid as `1 2/3 _`.
fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<(String, Layout)> {
    let (grid, layout) = Reader::new(bytes, options)?.into_grid()?;
    let cell = |row, col| grid.get(row, col).map_or("_".into(), |value| value.to_string());
    let row = |row| (0..grid.cols()).map(|col| cell(row, col)).collect::<Vec<_>>().join(" ");
    Ok(((0..grid.rows()).map(row).collect::<Vec<_>>().join("/"), layout))
}

#[track_caller]
fn gives(input: impl AsRef<[u8]>, expected: &str) -> Layout {
    let shown = String::from_utf8_lossy(input.as_ref());
    let (grid, layout) = read_with(input.as_ref(), &ReadOptions::new())
        .unwrap_or_else(|error| panic!("{shown:?}: {error}"));
    assert_eq!(grid, expected, "{shown:?}");
    layout
}

#[track_caller]
fn refuses(input: impl AsRef<[u8]>, parts: &[&str]) {
    let shown = String::from_utf8_lossy(input.as_ref());
    let message = read_with(input.as_ref(), &ReadOptions::new())
        .map(|(grid, _)| grid)
        .expect_err(&shown)
        .worded(flag);
    assert!(parts.iter().all(|part| message.contains(part)), "{shown:?}: {message}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn npy(descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn judge_boards() {
    let clean = "2 3\n1 2 3\n4 -5 6\n";
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " "),
        clean.replace('\n', " \n \n"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "\u{3000}"),
        clean.replace('-', "−").replace('6', "６"),
        format!("\u{feff}\n# a board\n```\n{clean}```"),
        "2 3\n1 2 3 4 -5 6".into(),
        "+2 03\n+1 002 3.0\n4 -5 6e0\x1a".into(),
    ] {
        assert_eq!(gives(&text, "1 2 3/4 -5 6").format(), Format::Judge);
    }
    let units = || clean.encode_utf16();
    gives(
        [0xfeff].into_iter().chain(units()).flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
        "1 2 3/4 -5 6",
    );
    gives(units().flat_map(u16::to_be_bytes).collect::<Vec<u8>>(), "1 2 3/4 -5 6");
    gives(gzip(clean.as_bytes()), "1 2 3/4 -5 6");
}

#[test]
fn bad_judge_boards() {
    refuses(" \n\n", &["empty"]);
    refuses("2 3\n1 2 3\n4 oops 6\n", &["line 3, column 3", "\"oops\"", "3 | 4 oops 6"]);
    refuses(
        "2 3\r\n1 2\r\n4 5 6\r\n",
        &["line 2, column 4", "2 value(s), where 3", "--format text"],
    );
    refuses("2 3\n1 2 3\n", &["line 1", "2 rows", "after 1 row"]);
    refuses("2 3\n1 2 3\n4 5 6\n\n7 8 9\n", &["line 5, column 1", "goes on"]);
    refuses("2 3\n1 2\n3 4\n5 6\n", &["swapped", "\"3 2\""]);
    refuses("4 4 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", &["15 of the 16"]);
    refuses("4000000000 4000000000\n1\n", &["line 1", "limit"]);
    refuses("0 0\n", &["positive"]);
    refuses("1 2\n1 99999999999999999999\n", &["line 2, column 3", "limit"]);
    refuses("1 2\n1 \x1b[2J\n", &["\u{fffd}[2J"]);
}

#[test]
fn tables() {
    for text in [
        "1.5 2 3\n4 -5 6",
        "1.5,2,3\n4,-5,6\n",
        "1.5, 2, 3,\n4, -5, 6,\n,,,\n",
        "1,5;2;3\n4;-5;6",
        "1,5\t2\t3\n4\t-5\t6",
        "1,5 2 3\n4 -5 6",
        "\"1,5\",\"2\",\"3\"\n\"4\",\"-5\",\"6\"",
        "sep=|\n1.5|2|3\n4|-5|6",
        "Yield of 2024,,\nYear,2024,\n,,\na,b,c\n1.5,2,3\n# checked\n4,-5,6",
        "Yield by plot\n\n15e-1 2 3\n4 -5 6",
        ",0,1,2\n0,1.5,2,3\n1,4,-5,6",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1.5,2,3\n\"2\",4,-5,6",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1.5 2 3\n\"2\" 4 -5 6",
        "     [,1] [,2] [,3]\n[1,]  1.5    2    3\n[2,]  4.0   -5    6",
        "id,a,\"b,\nb\",c\n1,1.5,2,3\n2,4,-5,6",
        "north,1.5,2,3\nsouth,4,-5,6",
        "[[1.5, 2, 3], [4, -5, 6]]",
        "grid = [\n  [1.5, 2, 3],\n  [4, -5, 6],\n]",
        "array([[ 1.5,  2. ,  3. ],\n       [ 4. , -5. ,  6. ]], dtype=float32)",
        "[[ 1.5  2.   3. ]\n [ 4.  -5.   6. ]]",
        "[1.5, 2, 3]\n[4, -5, 6]\n",
        "[1.5 2 3;4 -5 6]",
        "A = [1.5, 2, 3;\n     4, -5, 6;\n];",
        "[[np.float64(1.5), np.int64(2), np.uint8(3)], [np.int64(4), np.int8(-5), 6]]",
        "[array([1.5, 2, 3], dtype=float32), array([4, -5, 6])]",
        "|   | 2019 | 2020 | 2021 |\n|:--|--:|--:|--:|\n| a | 1.5 | 2 | 3 |\n| b | 4 | -5 | 6 |",
        "| a | b | c |\n|--|--|--|\n| 1.5 | 2 | 3 |\n| 4 | -5 | 6 |",
        "+---+---+---+\n| a | b | c |\n+---+---+---+\n|1.5| 2 | 3 |\n| 4 |-5 | 6 |\n+---+---+---+",
        "      a  b  c\n17  1.5  2  3\n4   4.0 -5  6",
        "day   a  b  c\nsite\nx   1.5  2  3\ny   4.0 -5  6",
        ",a,b,c\n\"far\nnorth\",1.5,2,3\n\"far\r\n\"\"south\"\"\",4,-5,6",
        ",a,b,c\n% rural,1.5,2,3\n# of visits,4,-5,6",
        "% rural,1.5,2,3\n# checked\nurban,4,-5,6",
        "# site,2019,2020,2021\nnorth,1.5,2,3\nsouth,4,-5,6",
        "1.5%,2%,3%\n4%,-5%,6%",
        "1,5 %;2 %;3 %\n4 %;-5 %;6 %",
        "sex,False,True,NA\nTrue,1.5,2,3\nFalse,4,-5,6",
        ",a,b,c\nmin,1.5,2,3\n25%,4,-5,6",
    ] {
        gives(text, "1.5 2 3/4 -5 6");
    }
    gives(",NA,3\n#DIV/0!,nan,\n#N/A,7,8", "_ _ 3/_ _ _/_ 7 8");
    gives(",,\n1,2,\n,,\n3,4,5\n", "_ _ _/1 2 _/_ _ _/3 4 5");
    gives("[[1, None], [null, NaN]]", "1 _/_ _");
    gives("\"1,234.5\",\"2,000\"\n3,4", "1234.5 2000/3 4");
    gives("1.234,5;2.000\n3;4", "1234.5 2000/3 4");
    gives(",0\n0,7\n1,7\n", "7/7");
    gives(",2,3\n4,5,6\n7,8,9", "_ 2 3/4 5 6/7 8 9");
    gives("\"1\",5,6\n\"2\",7,8\n", "5 6/7 8");
    gives("\"2019\",\"2020\"\n1,2\n4,5\n", "1 2/4 5");
    gives("a,1,2,3\nb,4,5,6", "1 2 3/4 5 6");
    gives("1 234,5;2\n3;4,5", "1234.5 2/3 4.5");
    gives("1.0D+01 2\n4.0D-01 5", "10 2/0.4 5");
    gives(format!("a;b\n{}1;2", ";\n".repeat(600)), &format!("{}1 2", "_ _/".repeat(600)));
    gives("10,05\n07,20\n", "10 5/7 20");
    for text in [
        ",0,1\n0,True,False\n1,FALSE,true",
        "True False\nFalse True",
        "[[np.True_, False], [0, true]]",
    ] {
        gives(text, "1 0/0 1");
    }
    gives("True True\nFalse True", "1 1/0 1");
    gives("False,True\n703,NA\n494,5", "703 _/494 5");
    gives("[5;6;7]", "5/6/7");
    gives("5 6 7 8 9\n", "5 6 7 8 9");
    gives("5\n6\n7\n", "5/6/7");
}

#[test]
fn labels_are_kept_and_announced() {
    let layout = gives(
        b"\xc0\xcc\xb8\xa7,\xbc\xad\xbf\xef,\xba\xce\xbb\xea\n\xba\xbd,1,2\n\xbf\xa9\xb8\xa7,3,5\n",
        "1 2/3 5",
    );
    assert_eq!(
        [layout.col_label(1), layout.row_label(1)],
        [Some("부산".into()), Some("여름".into())]
    );
    assert_eq!(
        layout.notes(),
        ["took line 1 as column labels", "took the first column as row labels"]
    );
    let doubt = |text, expected| gives(text, expected).warnings()[0].worded(flag);
    assert!(doubt("x,a,b\nr,17,42\ns,35,9\nBoth,52,51\n", "17 42/35 9/52 51").contains("\"Both\""));
    assert!(doubt("6.439\t548\n12.100\t7", "6.439 548/12.1 7").contains("--decimal comma"));
    assert_eq!(gives("6.439\t548\n0.125\t7", "6.439 548/0.125 7").warnings(), []);
    assert!(doubt("[1 2\n 3 4]", "1 2 3 4").contains("semicolon"));
    assert!(doubt("2199\n3987\n", "2199/3987").contains("--format digits"));
    assert!(
        gives("10,20,30,40\n8,6,5,9\n", "10 20 30 40/8 6 5 9").warnings()[0]
            .worded(flag)
            .contains("--range A2:D2")
    );
}

#[test]
fn bad_and_ambiguous_tables() {
    refuses("1,oops,3\n4,5,6\n", &["line 1, column 3", "oops"]);
    refuses("oops,2,3\n4,5,6\n7,8,9", &["line 1, column 1", "oops"]);
    refuses("1,2,3\noops,5,6\n7,8,9", &["line 2, column 1", "oops"]);
    refuses("1,2,3\n4,5\n", &["line 2", "2 value(s)"]);
    refuses("1,2,3\n4,-inf,6\n", &["line 2, column 3", "infinity"]);
    refuses("0,1,2\n4,5,9\n", &["--header", "--no-header"]);
    refuses("city,2019,2020\nA,5,3\nB,1,8\n", &["--header"]);
    refuses("city,2019,2020,2021\nA,1,2,3\nB,4,5,6\n", &["--header"]);
    refuses("2019,2020,2021\n1,2,3\n4,5,6\n", &["--header"]);
    refuses("2000,2001,2010\n1,2,3\n4,5,6\n", &["--header"]);
    refuses("id,a\n100,1\n250,3\n", &["--index", "--no-index"]);
    refuses("1,500\n2,000\n3,250\n", &["line 2", "--decimal"]);
    refuses("7,5\n2,05\n", &["line 2", "--decimal"]);
    refuses(",100,100.25,100.5\n50.5,1,1,1\n50.25,1,1,1\n50,1,1,1\n", &["--header"]);
    refuses("value\n1,5\n2,5\n3,25\n", &["--decimal comma"]);
    refuses("1,1\n#####,0\n9,9\n", &["line 2", "#####"]);
    refuses("9\n9\n\n9\n", &["line 4", "blank line"]);
    refuses("1 2 3\n4\n5\n6\n", &["line 1"]);
    refuses("a,b\n5%,1\n6%,2\n", &["5%", "--index"]);
    refuses("a,b,c\n<5,<5,-\n1,2,3\n", &["line 2", "<5"]);
    refuses("1 234\t5\n2 345\t7\n", &["--decimal"]);
    refuses(format!("{0}\n{0}\n", "1234567890".repeat(4)), &["line 1", "--format digits"]);
    refuses(b";a;b\nx;2,50 \x80;3,50 \x80\n", &["--encoding"]);
    for money in ["204,50 €", "1.204,50\u{a0}€", "$204.50", "-$5", "2,000원"] {
        refuses(
            format!("site;a;b\nnorth;{money};{money}\nsouth;{money};{money}"),
            &[money, "currency sign"],
        );
    }
    refuses("0,5,3\n1,2,8\n2,9,9\n3,4,1\n", &["--index", "--no-index"]);
    refuses("1,234\t5\n6\t7\n", &["--decimal"]);
    refuses("[[1, 2], [3]]", &["line 1, column 12", "1 value(s)"]);
    refuses("[[[1, 2]], [[3, 4]]]", &["list of lists"]);
    refuses("[[1, 2], [3, 4]", &["inside a list"]);
    refuses("[[1, ..., 2], [3, ..., 4]]", &["\"...\"", "NumPy", "numpy.save"]);
    refuses("    a   b\n0   1   2\n..  ..  ..\n9   3   4\n", &["line 3", "pandas"]);
    let digits = ReadOptions::new().format(Format::Digits);
    for (text, place) in [("123\n45\n", (2, 3)), ("123\n4칸6\n", (2, 2)), ("123\n-56\n", (2, 1))] {
        assert_eq!(read_with(text.as_bytes(), &digits).unwrap_err().position(), Some(place));
    }
    for (text, options, expected) in [
        ("# day 9\n019\r\n\r\n3.7 \n", digits.clone().nodata_word("."), "0 1 9/3 _ 7"),
        ("0,1,2\n4,5,9\n", ReadOptions::new().header(true), "4 5 9"),
        ("0,1,2\n4,5,9\n", ReadOptions::new().header(false).index(true), "1 2/5 9"),
        ("1,234\t5\n6\t7\n", ReadOptions::new().decimal_comma(true), "1.234 5/6 7"),
        ("1,234\t5\n6\t7\n", ReadOptions::new().decimal_comma(false), "1234 5/6 7"),
        ("7,5\n2,05\n", ReadOptions::new().decimal_comma(true), "7.5/2.05"),
        ("7,5\n2,05\n", ReadOptions::new().decimal_comma(false), "7 5/2 5"),
        ("2 3\n4 5\n", ReadOptions::new().format(Format::Text).nodata(4), "2 3/_ 5"),
        ("1,-inf\n3,4\n", ReadOptions::new().nodata(f64::NEG_INFINITY), "1 _/3 4"),
    ] {
        assert_eq!(read_with(text.as_bytes(), &options).unwrap().0, expected);
    }
}

#[test]
fn esri_grids() {
    let corner = gives(
        "NCOLS 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -9\n1 -9\n3 4\n5\n6\n",
        "1 _ 3/4 5 6",
    );
    assert_eq!(corner.coordinates((0, 2)), Some((125.0, 215.0)));
    let centre = gives(
        "ncols 2\nnrows 2\nxllcenter 0,1\nyllcenter 0\ndx 0,2\ndy 5\nnodata_value nan\nnan 1,5\n3 4\n",
        "_ 1.5/3 4",
    );
    assert_eq!(centre.coordinates((0, 1)), Some((0.3, 5.0)));
    gives("ncols 2\nnrows 1\nnodata_value -3.4028234663852886e+38\n-3.40282e+38 1\n", "_ 1");
    refuses("ncols 2\nnrows 2\n1 2 3\n", &["3 of the 4"]);
    refuses("ncols 2\ncellsize 1\n1 2\n", &["no nrows"]);
    let header = "ncols 2\nnrows 1\ncellsize 5\nNODATA_value 9\n";
    assert!(gives(format!("Canopy 2024\n\n{header}9 1\n"), "_ 1").notes()[0].contains("Canopy"));
    for (good, damaged) in
        [("ncols", "cols"), ("NODATA_value", "NODATA_val"), (" ", ","), ("cellsize", "size")]
    {
        refuses(header.replace(good, damaged) + "9 1\n", &["Esri"]);
    }
}

#[test]
fn numpy_arrays() {
    gives(npy("'>i2'", "False", "(2, 2)", &[0, 1, 0, 2, 1, 0, 255, 255]), "1 2/256 -1");
    gives(npy("'|u1'", "True", "(2, 3)", &[1, 2, 3, 4, 5, 6]), "1 3 5/2 4 6");
    gives(npy("'|b1'", "False", "(1, 2)", &[0, 1]), "0 1");
    gives(npy("'<f2'", "False", "(1, 2)", &[0, 0x3e, 0, 0x7e]), "1.5 _");
    gives(
        npy(
            "'<f16'",
            "False",
            "(1, 1)",
            &(0xbfff_c000_0000_0000_0000_u128 | 0x7f31 << 80).to_le_bytes(),
        ),
        "-1.5",
    );
    gives(npy("'<f16'", "False", "(1, 1)", &(0x3fff_8000_u128 << 96).to_le_bytes()), "1.5");
    let halves = npy("'<f2'", "False", "(1, 2)", &[0xe2, 0xf0, 0, 0x3e]);
    assert_eq!(read_with(&halves, &ReadOptions::new().nodata(-9999)).unwrap().0, "_ 1.5");
    // One number too small for any float, beside ordinary ones, in each of the long floats.
    let extended = [0x3fff_c000_0000_0000_0000_u128, 0x3ace_95fe_7e07_c91e_fafa];
    let quad = [0x3fff_8000_u128 << 96, 0x3ace_2bfc_fc0f_923d_f5f4_7263_70a1_be12];
    for items in [extended, quad] {
        let bytes = [vec![0; 16 * 998], items.map(u128::to_le_bytes).concat()].concat();
        gives(npy("'<f16'", "False", "(1, 1000)", &bytes), &format!("{}1.5 0", "0 ".repeat(998)));
    }
    gives(npy("'|b1'", "False", "(1, 3)", &[0, 255, 2]), "0 1 1");
    refuses(npy("'|O'", "False", "(1, 1)", &[0]), &["pickled"]);
    refuses(npy("'<c8'", "False", "(1, 1)", &[0; 8]), &["<c8"]);
    refuses(npy("'|u1'", "False", "(2, 1, 1)", &[0, 0]), &["3 dimension"]);
    refuses(npy("'<i2'", "False", "(900000, 900000)", &[0; 7]), &["limit"]);
    refuses(npy("'<i2'", "False", "(2, 2)", &[0; 7]), &["3 of the 4"]);
    refuses(npy("'|u1'", "False", "(1, 1)", &[0, 0]), &["goes on"]);
}

#[test]
fn other_files_get_the_way_forward() {
    refuses(b"PK\x03\x04\x14\0\0\0", &["Excel", "CSV"]);
    refuses(&gzip(b"1,2\n3,4\n")[..20], &["gzip", "cut short"]);
    refuses([7, 7, 0, 0, 0, 1], &["zero byte"]);
    refuses(b"\x89PNG\r\n\x1a\n", &["PNG", "gdal_translate"]);
    refuses(b"CDF\x01\0\0\0\0", &["NetCDF", "gdal_translate"]);
    refuses(b"\x89HDF\r\n\x1a\n", &["NetCDF"]);
    refuses("DSAA\n2 2\n0 1\n0 1\n1 4\n1 2\n3 4\n", &["Surfer", "gdal_translate"]);
    refuses("P2\n# by GIMP\n2 2\n9\n1 2\n3 4\n", &["PGM", "Pillow"]);
    refuses(b"P5 2 2 255\n\x01\0\x03\x04", &["PGM"]);
    refuses("north: 2\nsouth: 0\neast: 2\nwest: 0\nrows: 2\ncols: 2\n1 2\n3 4\n", &["GRASS"]);
    gives("P1 5 7\nP2 8 3\n", "5 7/8 3");
}

#[test]
fn lists_of_points_are_no_grid() {
    let points = |rows: usize, cols: usize, line: fn(usize, usize, usize) -> String| -> String {
        let lines = (0..rows * cols).map(|cell| line(cell / cols, cell % cols, cell * 37 % 101));
        lines.collect()
    };
    for text in [
        points(2, 3, |y, x, z| format!("{x}.5 {y}.5 {z}\n")),
        points(3, 4, |y, x, z| format!("{} {y} {z}\n", if y == 1 { 3 - x } else { x })),
        points(2, 700, |y, x, z| format!("{} {} {z}\n", 500_015 + 30 * x, 4_100_165 - 30 * y)),
        points(6, 6, |y, x, z| if z < 25 { String::new() } else { format!("{y},{x},{z}\n") }),
        "site,day,value\n".to_string() + &points(3, 3, |y, x, z| format!("s{y},d{x},{z}\n")),
        ",site,year,value\n".to_string()
            + &points(3, 3, |y, x, z| format!("{},s{x},200{y},{z}\n", 3 * y + x)),
    ] {
        refuses(text, &["x y z", "long table", "gdal_translate", "pivot"]);
    }
    refuses(points(6, 6, |y, x, z| format!("{},{y},{x},{z}\n", y / 2)), &["three keys", "pivot"]);
    for wafer in ["", "W"] {
        let lines = points(8, 5, |y, x, z| match (y % 4, x) {
            (0 | 3, 0 | 4) => String::new(),
            _ => format!("?{},{x},{},{}\n", y / 4, y % 4, z % 3),
        });
        refuses(format!("wafer,x,y,bin\n{}", lines.replace('?', wafer)), &["three keys", "pivot"]);
    }
    let grid = points(2, 3, |y, x, z| format!("{x} {y} {z}\n"));
    assert_eq!(read_with(grid.as_bytes(), &ReadOptions::new().index(false)).unwrap().1.rows(), 6);
}

#[test]
fn a_table_keeps_the_limit_on_columns() {
    let error = Reader::new("1,".repeat(20_000_000).as_bytes(), &ReadOptions::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    assert!(error.to_string().contains("20000000 columns"), "{error}");
}

#[test]
fn endless_inputs_are_refused() {
    for (start, filler) in [
        ("", b'1'),
        ("", b' '),
        ("# ", b'x'),
        ("2 2\n", b'1'),
        ("2 2\n1 1\n", b'\n'),
        ("1,2\n", b','),
        ("[[", b' '),
    ] {
        let reader = Reader::new(start.as_bytes().chain(io::repeat(filler)), &ReadOptions::new());
        let error = reader.and_then(|reader| Query::new().solve_reader(reader)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{start:?}: {error}");
    }
    let bomb = [
        gzip(&npy("'|u1'", "False", "(900000000, 4096)", &[])),
        gzip(&vec![0; 8 << 20]).repeat(100),
    ]
    .concat();
    let error = Query::new()
        .size(1)
        .solve_reader(Reader::new(&bomb[..], &ReadOptions::new()).unwrap())
        .unwrap_err();
    assert!(error.to_string().contains("expands beyond the limit"), "{error}");
}
