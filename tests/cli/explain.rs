use std::fs;

use crate::{run, scratch};

#[test]
fn every_method_is_told_briefly_or_in_full() {
    for (method, words) in [
        ("dfs", "unmark"),
        ("dfs-cross", "drop the smallest, 3 at"),
        ("bfs", "queue: "),
        ("collect", "add it to the list"),
        ("table", "does not fit"),
        ("transform", "mirror+1"),
    ] {
        let args = ["explain", "examples/sample1.txt", "--method", method, "--start", "2,2"];
        let (brief, full) = (run(&args, "").out, run(&[&args[..], &["--all"]].concat(), "").out);
        for expected in [
            words,
            "the whole board's answer: 19",
            "can reach 21 cells",
            "find 15 orientations",
            "miss 4",
        ] {
            assert!(brief.contains(expected), "{method} lacks {expected:?}:\n{brief}");
        }
        assert!(
            brief.lines().count() < 170 && brief.len() < full.len() && !full.contains("more step"),
            "{method}"
        );
    }
}

#[test]
fn compare_counts_repeats() {
    let table = run(&["explain", "--compare"], "2 2\n1 2\n3 4\n").out;
    let rows: Vec<Vec<&str>> = table
        .lines()
        .skip(1)
        .take(6)
        .map(|line| line.split_whitespace().take(3).collect())
        .collect();
    assert_eq!(
        rows,
        [
            ["dfs", "10", "8"],
            ["dfs-cross", "10", "8"],
            ["bfs", "10", "8"],
            ["collect", "10", "1"],
            ["table", "10", "1"],
            ["transform", "10", "1"]
        ]
    );
}

#[test]
fn pages_are_small_and_say_what_they_leave_out() {
    let (_folder, page) = scratch("page.html");
    for (side, words) in [("500", "of 500x500"), ("12", "at most 60000 steps")] {
        let board = run(&["gen", side, "--high", "1000000000000000"], "").out;
        assert!(run(&["explain", "--html", &page], &board).err.contains(words));
        assert!(fs::metadata(&page).unwrap().len() < 2_000_000);
    }
}

#[test]
fn refusals() {
    run(&["explain", "examples/sample1.txt", "--start", "5,0"], "")
        .assert_refused("outside the grid");
    run(&["explain", "--compare", "--method", "bfs"], "").assert_refused("cannot be used with");
}
