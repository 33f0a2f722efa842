//! Tables as people save them: the flags that read them, and the hints that name those flags.

use serde_json::json;

use super::{run, scratch};

const DATED: &str = "date,a,b\n20240102,31,76\n20240104,78,61\n20240105,58,2\n";

#[test]
fn the_first_hint_gives_the_right_answer() {
    for (table, code) in [(DATED.into(), 0), (format!("{DATED}Source: a survey\n"), 2)] {
        let ran = run(&[], &table);
        assert_eq!(ran.code, code, "{}", ran.err);
        let hint = &ran.err[ran.err.find("--").unwrap()..];
        let words: Vec<&str> = hint.split([' ', ';', '\n']).take(2).collect();
        let ran = run(&words, &table);
        assert_eq!((ran.out.as_str(), ran.err.as_str()), ("273\n", ""));
    }
}

#[test]
fn a_warning_is_in_the_notes_until_it_is_silenced() {
    let notes = |args: &[&str]| run(args, DATED).json()["notes"].to_string();
    assert!(notes(&["info", "--json"]).contains("--range B2:C4"));
    assert_eq!(notes(&["info", "--json", "--no-index"]), "[\"took line 1 as column labels\"]");
}

#[test]
fn nodata_takes_numbers_and_words() {
    let ran = run(&["-k", "1", "--min", "--nodata", "*", "--nodata", "-9"], "*,5\n-9.0,7\n");
    assert_eq!(ran.out, "5\n");
}

#[test]
fn an_encoding_is_named() {
    let (_folder, path) = scratch("days.csv");
    std::fs::write(&path, b"\xbf\xf9,\xc8\xad\n1,2\n").unwrap();
    let report = run(&["info", "--json", "--encoding", "cp949", &path], "").json();
    assert_eq!(report["col_labels"], json!(["월", "화"]));
    run(&["--encoding", "klingon", &path], "").assert_refused("no encoding is called");
}

#[test]
fn options_for_another_format_are_refused() {
    run(&["--range", "B"], DATED).assert_refused("B3:M10");
    run(&["--range", "A1:", "--format", "judge"], "1 1\n5\n")
        .assert_refused("--range is for tables");
    run(&["--band", "1"], DATED).assert_refused("--band is for TIFF");
}
