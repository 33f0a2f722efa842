//! Grading several programs at once.

use std::fs;

use serde_json::Value as Json;
use tempfile::TempDir;

use crate::{Ran, command, finish, run};

/// A folder with these files in it.
fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn check_in(folder: &TempDir, args: &[&str]) -> Ran {
    finish(command(&[&["check", "--max-side", "10"], args].concat()).current_dir(folder), "")
}

#[test]
fn a_folder_is_graded_in_order_whatever_its_programs_do() {
    let folder = folder_of(&[
        ("a.rs", "fn main() { loop {} }"),
        ("b/김.rs", include_str!("../solutions/right.rs")),
        ("c.rs", "oops"),
        ("notes.txt", ""),
        (".git/hidden.rs", ""),
    ]);
    let ran = check_in(&folder, &[".", "--json", "--time-limit", "0.3", "--lang", "en"]);
    let rows: Vec<String> = ran
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .map(|row: Json| {
            format!("{} {}", row["file"].as_str().unwrap().replace('\\', "/"), row["verdict"])
        })
        .collect();
    assert_eq!(
        rows,
        [r#"./a.rs "time-limit""#, r#"./b/김.rs "accepted""#, r#"./c.rs "compile-error""#]
    );
    assert_eq!(ran.code, 1);
    assert!(ran.err.contains("skipped 1 file") && ran.err.contains("notes.txt"), "{}", ran.err);
}

#[test]
fn every_student_gets_a_row_and_a_report() {
    let folder = folder_of(&[
        ("class/가/all.zip", ""),
        ("class/\u{1102}\u{1161}/a.rs", include_str!("../../../../examples/only_walks.rs")),
        ("class/\u{1102}\u{1161}/docs/notes.txt", ""),
        ("class/다/.DS_Store", ""),
        ("class/__MACOSX/x", ""),
    ]);
    // The second time, the reports lie among the students.
    for _ in 0..2 {
        let ran = check_in(&folder, &["class", "--csv", "--lang", "en", "--reports", "class/back"]);
        let lines: Vec<&str> = ran.out.lines().collect();
        assert_eq!((ran.code, lines.len()), (1, 4), "{}", ran.out);
        for (line, words) in lines.iter().zip([
            "\u{feff}file",
            "holds all.zip",
            "a.rs,wrong-answer",
            "holds nothing",
        ]) {
            assert!(line.contains(words), "{}", ran.out);
        }
    }
    let report =
        |name: &str| fs::read_to_string(folder.path().join("class/back").join(name)).unwrap();
    let alone = check_in(&folder, &["class/\u{1102}\u{1161}/a.rs", "--lang", "en"]);
    let written = report("\u{1102}\u{1161}/a.rs.txt");
    let (name, rest) = written.split_once("\n\n").unwrap();
    assert_eq!(name.replace('\\', "/"), "class/\u{1102}\u{1161}/a.rs");
    assert_eq!(rest, alone.out.replace("--save FILE writes it", "a.rs.in holds it"));
    assert_eq!(report("\u{1102}\u{1161}/a.rs.in"), "4 4\n1 2 1 2\n1 1 2 1\n1 1 1 1\n1 1 1 1\n");
    assert!(report("가.txt").contains("all.zip"));
}

/// Under Wine there is no `rustc`.
#[cfg(unix)]
#[test]
fn students_are_counted_and_a_helper_beside_a_program_has_no_row() {
    let right = include_str!("../solutions/right.rs");
    let folder = folder_of(&[
        ("class/kim/a.rs", right),
        ("class/kim/old/b.rs", right),
        ("class/kim/util/shapes.rs", "// For main().\npub fn turn() {}"),
        ("class/kim/__init__.py", ""),
        ("class/lee/unfinished.rs", "fn solve() {}"),
        ("class/park.rs", "fn mian() {}"),
        ("class/pch.cpp", "#include \"pch.h\""),
        ("back/kim/a.rs.txt", "a.rs.in holds it"),
        ("back/kim/a.rs.in", "of an earlier check"),
        ("back/kim/old/b.rs.in", "the teacher's own"),
    ]);
    let ran = check_in(&folder, &["class", "--lang", "en", "--reports", "back"]);
    let rows = ran.out.lines().filter_map(|line| line.strip_prefix("class/")?.split(' ').next());
    assert_eq!(Vec::from_iter(rows), ["kim/a.rs", "kim/old/b.rs", "lee/unfinished.rs", "park.rs"]);
    assert!(ran.out.contains("2 of 4 accepted, 0 not judged.\n1 of 3 students"), "{}", ran.out);
    assert!(ran.err.contains("skipped 3 files"), "{}", ran.err);
    assert!(!folder.path().join("back/kim/a.rs.in").exists());
    assert!(folder.path().join("back/kim/old/b.rs.in").exists());
    let named = check_in(&folder, &["class/kim", "class/lee", "--lang", "en"]).out;
    assert!(named.contains("1 of 2 students"), "{named}");
}

#[test]
fn a_report_is_not_written_over_a_students_file() {
    for own in ["a.c.txt", "a.c.in"] {
        let folder = folder_of(&[("a.c", ""), (own, "mine")]);
        check_in(&folder, &[".", "--reports", ".", "--lang", "en"]).assert_refused("is an input");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_stay_apart() {
    use std::os::unix::ffi::OsStrExt;
    let folder = folder_of(&[("a.c", "")]);
    for name in [b"\xb1\xe8", b"\xc0\xcc"] {
        fs::create_dir(folder.path().join(std::ffi::OsStr::from_bytes(name))).unwrap();
    }
    let out = check_in(&folder, &[".", "--csv"]).out;
    assert!(
        out.contains(r"./\xb1\xe8,not-judged") && out.contains(r"./\xc0\xcc,not-judged"),
        "{out}"
    );
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let folder = folder_of(&[("=1+2,3.rs", "fn main() {}"), ("@x.txt", "")]);
    let ran = check_in(&folder, &["=1+2,3.rs", "@x.txt", "--csv", "--lang", "en"]);
    let lines: Vec<&str> = ran.out.lines().collect();
    assert_eq!((ran.code, lines.len()), (1, 3), "{}", ran.out);
    assert_eq!(lines[0], "file,verdict,passed,seconds,bytes,findings,message");
    assert!(
        lines[1].starts_with("\"'=1+2,3.rs\",wrong-answer,0,0.000,,no-output,It prints"),
        "{}",
        ran.out
    );
    assert!(lines[2].starts_with("'@x.txt,not-judged,,,,,\"'@x.txt ends in none"), "{}", ran.out);
}

#[test]
fn the_table_lines_up_in_korean_and_a_program_that_is_not_judged_is_exit_2() {
    let folder = folder_of(&[("가나다.txt", ""), ("abc.txt", "")]);
    let ran = check_in(&folder, &["가나다.txt", "abc.txt", "--lang", "ko"]);
    let lines: Vec<&str> = ran.out.lines().collect();
    assert_eq!(ran.code, 2);
    for (line, start) in
        lines.iter().zip(["파일        결과", "가나다.txt  채점 불가", "abc.txt     채점 불가"])
    {
        assert!(line.starts_with(start), "{}", ran.out);
    }
    assert!(ran.out.contains("2개 중 0개가 맞았습니다"), "{}", ran.out);
    assert!(
        check_in(&folder, &["abc.txt", "--csv", "--lang", "ko"]).out.starts_with("\u{feff}file,")
    );
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_a_terminal() {
    let folder = folder_of(&[("a\u{1b}[2J\n.txt", ""), ("b.txt", "")]);
    for format in [&[][..], &["--csv"]] {
        let ran = check_in(&folder, &[&["a\u{1b}[2J\n.txt", "b.txt"], format].concat());
        assert!(ran.out.contains(r"a\u{1b}[2J\n.txt"), "{}", ran.out);
    }
}

#[test]
fn what_cannot_be_graded_is_refused() {
    let refused = |args: &[&str], words| {
        run(&[&["check", "--lang", "en"], args].concat(), "").assert_refused(words)
    };
    refused(&["docs"], "no file in docs ends in");
    refused(&["crates/judge/tests/solutions", "absent.c"], "cannot read absent.c");
    refused(
        &["crates/judge/tests/solutions", "--save", "board.txt"],
        "--save takes the board of one program",
    );
    refused(
        &["crates/judge/tests/solutions/right.cpp", "--pypy"],
        "--pypy is for sources in Python",
    );
    refused(&["--pypy", "--", "python3"], "cannot be used with");
}
