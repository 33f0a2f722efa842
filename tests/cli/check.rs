//! The tests that need more than Rust are ignored; `cargo test -- --ignored` runs them.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value as Json;

use crate::{command, finish, run, scratch};

static FAULTY: LazyLock<String> = LazyLock::new(|| {
    let binary = format!("{}/faulty{}", env!("CARGO_TARGET_TMPDIR"), std::env::consts::EXE_SUFFIX);
    // Tests may run in several processes, so each builds its own and moves it into place.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = folder.path().join("faulty.exe");
    let rustc = Command::new("rustc")
        .args(["-O", "--edition=2021", "tests/solutions/faulty.rs", "-o"])
        .arg(&built)
        .status();
    assert!(rustc.unwrap().success());
    fs::rename(built, &binary).unwrap();
    binary
});

/// The limit is generous, so that a busy machine changes no verdict.
fn check(args: &[&str]) -> Json {
    let ran = run(&[&["check", "--json", "--time-limit", "60"], args].concat(), "");
    assert_eq!(ran.code, i32::from(ran.json()["verdict"] != "accepted"));
    ran.json()
}

#[track_caller]
fn assert_found(report: &Json, verdict: &str, kinds: &[&str]) {
    let found: BTreeSet<&str> = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["kind"].as_str().unwrap())
        .collect();
    assert_eq!(
        (report["verdict"].as_str().unwrap(), found),
        (verdict, kinds.iter().copied().collect()),
        "{report:#}"
    );
}

#[test]
fn a_right_program_is_accepted() {
    let report = check(&["--", &FAULTY]);
    assert_found(&report, "accepted", &[]);
    assert!(report["passed"].as_u64() > Some(300));
}

#[test]
fn each_fault_is_named_and_no_other() {
    for (faults, kinds, words) in [
        ("no-t", &["missing-orientations"][..], "the four Ts"),
        ("typo", &["missing-orientations", "disconnected-cells"], "1 of the 19"),
        ("last-column", &["missed-positions"], "never reaches the last column"),
        ("inner-t", &["missed-positions"], "never against the last row"),
        ("swapped", &["non-square"], "N and M differ"),
        ("wrap", &["wraps-edge"], "round the edge"),
        ("unmarked-start", &["repeated-cell"], "twice"),
        ("five", &["wrong-cell-count"], "5 values"),
        ("three", &["wrong-cell-count"], "3 cell"),
        ("byte", &["large-values"], "hold 255"),
        ("chatty", &["extra-output"], "answer: 19"),
        ("deaf", &["ignores-input"], "whatever they hold"),
        ("prune", &["depends-on-values"], "prunes too much"),
        ("weak-start", &["depends-on-values"], "nearly as good"),
        ("unmarked-start no-t", &["repeated-cell", "missing-orientations"], "the four Ts"),
        ("plus-one", &[], ""),
        (
            "chatty no-t last-column",
            &["extra-output", "missing-orientations", "missed-positions"],
            "4 of the 19",
        ),
        (
            "wrap typo swapped",
            &["wraps-edge", "disconnected-cells", "missing-orientations", "non-square"],
            "",
        ),
    ] {
        let faults: Vec<&str> = faults.split(' ').collect();
        let report = check(&[&["--", &FAULTY], &faults[..]].concat());
        assert_found(&report, "wrong-answer", kinds);
        assert!(report["findings"].to_string().contains(words), "{report:#}");

        let board = report["counterexample"]["input"].as_str().unwrap();
        let expected = format!("{}\n", report["counterexample"]["expected"]);
        assert!(board.split_whitespace().count() <= 2 + 20, "{board}");
        assert_eq!(run(&["--method", "table"], board).out, expected);
        let output = finish(
            Command::new(&*FAULTY)
                .args(&faults)
                .stdin(std::process::Stdio::piped())
                .stdout(std::process::Stdio::piped()),
            board,
        )
        .out;
        assert_eq!(report["counterexample"]["output"], output);
        assert_ne!(output.trim(), expected.trim());
    }
}

#[test]
fn a_fault_beyond_some_size_is_shrunk_to_that_size_and_saved() {
    let (_folder, saved) = scratch("board.txt");
    assert_found(
        &check(&["--save", &saved, "--", &FAULTY, "short-array"]),
        "wrong-answer",
        &["large-boards"],
    );
    assert!(fs::read_to_string(saved).unwrap().starts_with("101 4\n"));
}

#[test]
fn crashes_and_limits() {
    let crash = check(&["--", &FAULTY, "crash"]);
    assert_found(&crash, "runtime-error", &["non-square"]);
    assert!(crash["counterexample"]["stderr"].as_str().unwrap().contains("too tall"));
    assert_found(&check(&["--", &FAULTY, "seven-rows"]), "runtime-error", &[]);
    assert_found(&check(&["--", &FAULTY, "bad-parse"]), "runtime-error", &["crashes"]);
    assert_found(&check(&["--", &FAULTY, "exit-code"]), "runtime-error", &["exit-code"]);
    assert_found(&check(&["--", &FAULTY, "flood"]), "output-limit", &["too-much-output"]);
    assert_found(
        &run(&["check", "--json", "--time-limit", "0.2", "--", &FAULTY, "hang"], "").json(),
        "time-limit",
        &["hangs"],
    );
    if cfg!(unix) {
        assert_found(
            &check(&["--memory-limit", "100", "--", &FAULTY, "hog"]),
            "memory-limit",
            &["too-much-memory"],
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_survives_a_check_or_ctrl_c() {
    for (limit, code) in [("1", 1), ("600", 130)] {
        let (_folder, file) = scratch("pid");
        let mut child = command(&[
            "check",
            "--time-limit",
            limit,
            "--",
            &FAULTY,
            "hang",
            &format!("stray={file}"),
        ])
        .spawn()
        .unwrap();
        crate::wait_until(|| fs::read_to_string(&file).is_ok_and(|pid| !pid.is_empty()));
        if code == 130 {
            crate::interrupt(&child);
        }
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert!(!fs::exists(format!("/proc/{}", fs::read_to_string(&file).unwrap())).unwrap());
    }
}

#[test]
fn rust_sources_are_built() {
    assert_found(&check(&["tests/solutions/faulty.rs"]), "accepted", &[]);
    let (_folder, source) = scratch("-broken name.rs");
    fs::write(&source, "fn main() { oops }").unwrap();
    let report = check(&[&source]);
    assert_found(&report, "compile-error", &[]);
    assert!(report["compiler_output"].as_str().unwrap().contains("oops"));
    run(&["check", &source, "--save", &source], "").assert_refused("is an input");
}

#[test]
fn what_cannot_be_run_is_refused() {
    run(&["check", "--", "absent-program"], "").assert_refused("absent-program");
    run(&["check", "README.md"], "").assert_refused("check -- COMMAND");
    finish(command(&["check", "tests/solutions/boxes.c"]).env("PATH", ""), "")
        .assert_refused("cc or gcc or clang");
}

#[test]
#[ignore = "needs C and C++ compilers"]
fn c_and_cpp() {
    assert_found(&check(&["tests/solutions/right.cpp"]), "accepted", &[]);
    assert_found(
        &check(&["tests/solutions/boxes.c"]),
        "wrong-answer",
        &["missing-orientations", "disconnected-cells"],
    );
}

#[test]
#[ignore = "needs Python"]
fn python() {
    assert_found(&check(&["tests/solutions/negative_index.py"]), "wrong-answer", &["wraps-edge"]);
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    assert_found(
        &check(&["tests/solutions/only_walks.js"]),
        "wrong-answer",
        &["missing-orientations"],
    );
}

#[test]
#[ignore = "needs a JDK"]
fn java_in_a_package_and_a_korean_code_page() {
    let (_folder, source) = scratch("풀이.java");
    fs::write(&source, encoding_rs::EUC_KR.encode(include_str!("../solutions/Packaged.java")).0)
        .unwrap();
    assert_found(&check(&[&source]), "accepted", &[]);
}
