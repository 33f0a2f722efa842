//! Each fault gets its cause and no other, and a counterexample that is small and real.

use std::fs;
use std::process::{Command, Stdio};

use unicode_width::UnicodeWidthStr;

use super::{FAULTY, SMALL, assert_cause, assert_found, check_faulty, run_faulty};
use crate::{finish, run, scratch};

#[track_caller]
fn assert_diagnosed(faults: &str, kinds: &[&str], words: &str) {
    let report = check_faulty(&SMALL, faults);
    assert_found(&report, "wrong-answer", kinds);
    assert!(report["findings"].to_string().contains(words), "{faults}: {report:#}");

    let board = report["counterexample"]["input"].as_str().unwrap();
    let expected = format!("{}\n", report["counterexample"]["expected"]);
    assert!(board.split_whitespace().count() <= 2 + 20, "{board}");
    assert_eq!(crate::solved(board), expected);
    let mut program = Command::new(&*FAULTY);
    program.args(faults.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    let output = finish(&mut program, board).out;
    assert_eq!(report["counterexample"]["output"], output);
    assert_ne!(output.trim(), expected.trim());
}

#[test]
fn placements_that_are_missed() {
    assert_diagnosed("no-t", &["missing-orientations"], "needs a step of its own");
    assert_diagnosed("last-column", &["missed-positions"], "never reaches the last column");
    assert_diagnosed("inner-t", &["missed-positions"], "never against the last row");
    assert_diagnosed("even-t", &["missed-positions"], "4 orientations in some places");
    assert_diagnosed("skips", &["missed-positions"], "a loop that skips cells");
    assert_diagnosed("reset", &["missed-positions"], "best sum that is reset");
}

#[test]
fn classic_slips_in_a_walk() {
    assert_diagnosed("start-left-marked", &["missing-orientations"], "Unmark the start");
    assert_diagnosed("last-left-marked", &["missing-orientations"], "an early return too");
    assert_diagnosed("bfs", &["missing-orientations"], "share one visited grid");
    assert_diagnosed("gives-up", &["missed-positions"], "where continue is meant");
    assert_diagnosed("three", &["wrong-cell-count"], "only 3 cells");
}

#[test]
fn sums_that_are_no_piece() {
    assert_diagnosed("typo", &["missing-orientations", "disconnected-cells"], "1 of the 19");
    assert_diagnosed("wrap", &["wraps-edge"], "round the edge");
    assert_diagnosed("unmarked-start", &["repeated-cell"], "twice");
    assert_diagnosed("five", &["wrong-cell-count"], "5 values");
    assert_diagnosed("three no-t", &["wrong-cell-count"], "3 values");
    assert_diagnosed("prints-rows", &["wrong-sum"], "prints 4, which no four cells add up to");
    assert_diagnosed("plus-one", &["wrong-sum"], "off by +1");
}

#[test]
fn faults_under_some_condition() {
    assert_diagnosed("swapped", &["non-square"], "N and M differ");
    assert_diagnosed("byte", &["large-values"], "hold 255");
    assert_diagnosed("prune", &["depends-on-values"], "prunes too much");
    assert_diagnosed("weak-start", &["depends-on-values"], "is nearly as good");
    let korean = |faults| run_faulty(&["--lang", "ko", "--json", "--max-side", "10"], faults).out;
    assert!(korean("bfs no-t").contains("ㅗ 모양을 빼면") && !korean("bfs").contains("ㅗ"));
    assert_diagnosed("greedy", &["depends-on-values"], "greedy choice");
}

#[test]
fn faults_of_input_and_output() {
    assert_diagnosed("chatty", &["extra-output"], "answer: 19");
    assert_diagnosed("deaf", &["ignores-input"], "The input has no effect");
    assert_diagnosed("mute", &["no-output"], "prints nothing");
    assert_diagnosed("nan", &["no-output"], "no whole number");
    assert_diagnosed("joins", &["joins-digits"], "12121212");
    assert_diagnosed("one-digit", &["large-values"], "one digit at a time");
    assert_diagnosed("long-rows", &["misreads-rows"], "M + 1 values");
}

#[test]
fn several_faults_at_once() {
    assert_diagnosed("unmarked-start no-t", &["repeated-cell", "missing-orientations"], "four Ts");
    assert_diagnosed("bfs no-t", &["missing-orientations"], "its own cells. No walk makes");
    let kinds = ["extra-output", "missing-orientations", "missed-positions"];
    assert_diagnosed("chatty no-t last-column", &kinds, "4 of the 19");
}

#[test]
fn only_the_three_surest_findings_are_given() {
    let report = check_faulty(&SMALL, "wrap typo swapped chatty");
    let kinds = report["findings"].as_array().unwrap().iter().map(|each| &each["kind"]);
    assert_eq!(Vec::from_iter(kinds), ["extra-output", "disconnected-cells", "wraps-edge"]);
}

#[test]
fn a_number_is_taken_for_the_answer_only_where_right_answers_stand() {
    assert_diagnosed("dump mute", &["extra-output"], "several numbers");
    assert_diagnosed("dump no-t", &["extra-output", "missing-orientations"], "answer is there");
}

#[test]
fn pieces_that_a_wrong_index_hits_by_chance_are_no_finding() {
    let kinds = ["disconnected-cells", "missing-orientations", "non-square"];
    assert_diagnosed("no-walk transposed", &kinds, "never places");
}

#[test]
fn an_error_after_the_answer_hides_no_other_fault() {
    for (fault, reads_on) in [("reads-again", true), ("exit-code", false)] {
        let report = check_faulty(&SMALL, &format!("{fault} no-t"));
        assert_found(&report, "runtime-error", &["exit-code", "missing-orientations"]);
        assert_eq!(report["findings"].to_string().contains("reads again"), reads_on, "{report:#}");
    }
}

#[test]
fn the_board_is_printed_before_the_experiments() {
    let (_folder, count) = scratch("runs");
    // The program notes each run, and its output goes to the same file as the report.
    let log = fs::OpenOptions::new().create(true).append(true).open(&count).unwrap();
    let args = [
        "check",
        "--lang",
        "en",
        "--max-side",
        "10",
        "--",
        &FAULTY,
        "no-t",
        &format!("count={count}"),
    ];
    assert_eq!(finish(crate::command(&args).stdout(log), "").code, 1);
    let log = fs::read_to_string(count).unwrap();
    let (board, causes) = (log.find("WRONG ANSWER").unwrap(), log.find("Why").unwrap());
    assert!(board < 60 && causes > 600, "{log}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_report_is_the_same_on_one_core() {
    let faults = ["--", &FAULTY, "wrap", "typo", "swapped"];
    let args = [&["check", "--lang", "en"], &SMALL[..], &faults].concat();
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.split_once("Cpus_allowed_list:").unwrap().1.trim_start();
    let core = allowed.split(|mark: char| !mark.is_ascii_digit()).next().unwrap();
    let alone = Command::new("taskset").args(["-c", core, crate::BINARY]).args(&args).output();
    assert_eq!(String::from_utf8(alone.unwrap().stdout).unwrap(), run(&args, "").out);
}

#[test]
fn a_fault_that_follows_no_rule_is_given_no_cause() {
    let ran = run_faulty(&["--lang", "en", "--max-side", "10"], "seven-rows");
    assert!(ran.out.starts_with("RUNTIME ERROR"), "{}", ran.out);
    assert!(ran.out.contains("found no cause. Start from its own message"), "{}", ran.out);
}

#[test]
fn output_that_varies_is_the_only_finding() {
    let (_folder, count) = scratch("runs");
    let report = check_faulty(&SMALL, &format!("flaky no-t count={count}"));
    assert_cause(&report, "wrong-answer", "unstable", "once it prints 20, and once it prints 19");
}

#[test]
fn a_fault_beyond_some_size_is_shrunk_to_that_size_and_saved() {
    let (_folder, saved) = scratch("board.txt");
    let report = check_faulty(&["--max-side", "101", "--save", &saved], "short-array");
    assert_cause(&report, "wrong-answer", "large-boards", "is 101x4");
    assert!(fs::read_to_string(saved).unwrap().starts_with("101 4\n"));
    assert_found(&check_faulty(&["--max-side", "100"], "short-array"), "accepted", &[]);

    let both = check_faulty(&["--max-side", "101"], "short-array no-t");
    assert_found(&both, "wrong-answer", &["missing-orientations", "large-boards"]);
}

#[test]
fn short_buffers_and_short_cuts_are_caught() {
    assert_cause(
        &check_faulty(&["--max-side", "40"], "short-buffer"),
        "wrong-answer",
        "large-boards",
        "long input",
    );
    let report = check_faulty(&["--max-side", "64"], "highest-starts");
    assert_cause(&report, "wrong-answer", "depends-on-values", "any of the highest cells");
}

#[test]
fn no_experiment_goes_beyond_the_longest_side() {
    // This program crashes on a board of seven rows.
    let report = check_faulty(&["--max-side", "6"], "seven-rows no-t");
    assert_cause(&report, "wrong-answer", "missing-orientations", "4 of the 19");
    assert_found(&check_faulty(&["--max-side", "4"], ""), "accepted", &[]);
}

#[test]
fn the_korean_report_has_no_english_and_fits_the_width() {
    let ran = run_faulty(&["--lang", "ko", "--max-side", "10"], "wrap typo");
    assert!(ran.out.starts_with("틀렸습니다") && ran.out.contains("반례"), "{}", ran.out);
    let words = ran.out.split(|mark: char| !mark.is_ascii_lowercase());
    let english: Vec<&str> = words.filter(|word| word.len() > 2).collect();
    assert_eq!(english, ["save", "ython"], "{}", ran.out);
    let widest = ran.out.lines().map(UnicodeWidthStr::width).max().unwrap();
    assert!((90..=100).contains(&widest), "{}", ran.out);

    let json = run_faulty(&["--lang", "ko", "--json", "--max-side", "10"], "mute").json();
    assert_cause(&json, "wrong-answer", "no-output", "11개 모두에서 아무것도");
    run(&["check", "--lang", "ko", "absent.py"], "").assert_refused("오류: absent.py 파일을");
}

#[test]
fn the_korean_guide_shows_a_real_report() {
    let out = run_faulty(&["--lang", "ko", "--max-side", "10"], "no-t").out;
    let guide = include_str!("../../../../docs/quickstart.ko.md");
    assert!(guide.contains(out.trim_end()), "{out}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_locale_chooses_the_language() {
    for (locale, words) in [("ko_KR.UTF-8", "그런 파일이 없습니다"), ("C", "cannot read")]
    {
        let mut check = crate::command(&["check", "absent.py"]);
        finish(check.env_remove("LANGUAGE").env("LC_ALL", locale), "").assert_refused(words);
    }
}
