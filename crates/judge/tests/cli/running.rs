//! How programs are run: their limits, their crashes, and what they leave behind.

use std::fs;

use super::{SMALL, assert_cause, assert_found, check_faulty, run_faulty};
use crate::scratch;

#[test]
fn a_right_program_is_accepted() {
    let report = check_faulty(&["--time-limit", "60"], "");
    assert_found(&report, "accepted", &[]);
    assert!(report["passed"].as_u64() > Some(340));
}

#[test]
fn crashes_get_advice_only_from_their_own_message() {
    let crash = check_faulty(&SMALL, "crash");
    assert_cause(&crash, "runtime-error", "non-square", "more rows than columns");
    assert!(crash["counterexample"]["stderr"].as_str().unwrap().contains("too tall"));
    for (fault, kind, words) in [
        ("bad-parse", "crashes", "how it reads"),
        ("bad-index", "crashes", "index out of range"),
        ("from-file", "ignores-input", "a file that is not there"),
        ("exit-code", "exit-code", "exit code 1"),
    ] {
        assert_cause(&check_faulty(&SMALL, fault), "runtime-error", kind, words);
    }
}

#[test]
fn a_program_that_always_crashes_is_run_only_a_few_times() {
    let (_folder, count) = scratch("runs");
    assert_found(
        &check_faulty(&SMALL, &format!("bad-parse count={count}")),
        "runtime-error",
        &["crashes"],
    );
    assert!((10..20).contains(&fs::read(count).unwrap().len()));
}

#[test]
fn time_is_cpu_time_and_the_clock_stops_only_what_waits() {
    let limit = ["--max-side", "10", "--time-limit", "0.3"];
    assert_found(&check_faulty(&limit, "nap"), "accepted", &[]);
    assert_cause(&check_faulty(&limit, "hang"), "time-limit", "hangs", "sleeps, or waits");
    assert_cause(&check_faulty(&limit, "spin"), "time-limit", "hangs", "never ends");
    assert_cause(&check_faulty(&limit, "no-base-case"), "time-limit", "hangs", "base case");
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_just_past_the_limit_is_repeated_and_the_quickest_counts() {
    // The program's first runs take these hundredths of a second.
    let check = |times: &str| {
        let (_folder, count) = scratch("runs");
        let limit = ["--max-side", "5", "--time-limit", "0.5"];
        check_faulty(&limit, &format!("burn={times} count={count}"))
    };
    let quick = check("55,55");
    assert_found(&quick, "accepted", &[]);
    assert_eq!(quick["warnings"].to_string(), "[]");
    let narrow = check("55,38");
    assert_found(&narrow, "accepted", &[]);
    assert!(narrow["warnings"].to_string().contains("narrow"), "{narrow:#}");
    for (times, is_narrow) in [("55,55,55", true), ("99", false)] {
        let report = check(times);
        assert_eq!(report["verdict"], "time-limit", "{times}");
        assert_eq!(report["warnings"].to_string().contains("narrow"), is_narrow, "{times}");
    }
}

#[test]
fn no_board_is_drawn_for_a_limit() {
    let out = run_faulty(&["--lang", "en", "--time-limit", "0.1"], "hang").out;
    assert!(out.contains("On a 5x5 board your program ran out of time"), "{out}");
    assert!(out.contains("\n5 5\n") && !out.contains('['), "{out}");
}

#[test]
fn a_slow_program_is_told_that_no_answer_was_wrong() {
    let report = check_faulty(&["--time-limit", "0.1"], "fresh-grid");
    assert_cause(&report, "time-limit", "too-slow", "No answer was wrong");
    assert!(report["worst"]["seconds"].as_f64() > Some(0.1), "{report:#}");
}

#[test]
fn limits_of_memory_and_output() {
    assert_cause(&check_faulty(&SMALL, "flood"), "output-limit", "too-much-output", "8 MiB");
    let limit = ["--max-side", "10", "--memory-limit", "100"];
    assert_cause(&check_faulty(&limit, "hog"), "memory-limit", "too-much-memory", "100 MiB");
}

#[test]
fn endless_recursion_is_told_that_its_stack_overflows() {
    // Whether the stack or the memory runs out first depends on the system.
    let bottomless = check_faulty(&["--max-side", "10", "--memory-limit", "100"], "bottomless");
    assert!(bottomless["findings"].to_string().contains("stack overflows"), "{bottomless:#}");
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_survives_a_check_or_ctrl_c() {
    for (limit, code) in [("0.1", 1), ("600", 130)] {
        let (_folder, file) = scratch("pid");
        let stray = format!("stray={file}");
        let args = ["check", "--time-limit", limit, "--", &super::FAULTY, "hang", &stray];
        let mut child = crate::command(&args).spawn().unwrap();
        crate::wait_until(|| fs::read_to_string(&file).is_ok_and(|pid| !pid.is_empty()));
        if code == 130 {
            crate::interrupt(&child);
        }
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert!(!fs::exists(format!("/proc/{}", fs::read_to_string(&file).unwrap())).unwrap());
    }
}
