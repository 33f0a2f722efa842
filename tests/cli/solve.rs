//! Solving: options, refusals and files.

mod regions;

use std::fs;

use serde_json::json;

use crate::{command, finish, run, scratch};

#[test]
fn the_samples_with_every_method() {
    for (sample, answer) in [(1, "19\n"), (2, "20\n"), (3, "7\n")] {
        for method in ["auto", "dfs", "dfs-cross", "bfs", "collect", "table", "transform"] {
            let ran =
                run(&["solve", &format!("examples/sample{sample}.txt"), "--method", method], "");
            assert_eq!((ran.code, ran.out.as_str(), ran.err.as_str()), (0, answer, ""));
        }
    }
}

#[test]
fn nothing_fits() {
    let ran = run(&["--json"], "1 3\n1 2 3\n");
    assert_eq!(
        (ran.code, ran.json()),
        (1, json!({"rows": 1, "cols": 3, "optimal": true, "placements": []}))
    );
}

#[test]
fn refusals() {
    run(&["absent.txt"], "").assert_refused("absent.txt");
    run(&[], "2 2\n1 2\n3 x\n").assert_refused("standard input: line 3, column 3");
    run(&["-k", "5", "--shape", "##"], "").assert_refused("cannot go with");
    run(&["--shape", "../.."], "").assert_refused("empty");
    run(&["--show", "--json"], "").assert_refused("cannot be used with");
    run(&["--plot", "out.jpg"], "").assert_refused(".svg or .png");
    run(&["shapes", "-k", "13"], "").assert_refused("limit of 12");
    finish(command(&[]).env("TETROMAX_SIMD", "mmx"), "1 1\n1\n").assert_refused("TETROMAX_SIMD");
}

#[test]
fn labels_stay_text() {
    let ran = run(&["--show"], ",a\x1b[31m,b\nx,1,2\ny,3,4\n");
    assert!(ran.out.contains("a\\u{1b}[31m") && !ran.out.contains('\x1b'), "{}", ran.out);
}

#[test]
fn a_footprint_comes_in_any_format() {
    let (_folder, path) = scratch("footprint");
    for footprint in
        ["0,0,0\n0,1,\n0,2,7\n", "[[1, 0], [1, 1]]", "ncols 2\nnrows 2\nnodata_value -1\n1 -1 1 1"]
    {
        fs::write(&path, footprint).unwrap();
        assert_eq!(
            run(&["--footprint", &path, "--orient", "fixed"], "2 2\n1 20\n300 4000\n").out,
            "4301\n"
        );
    }
}

#[test]
fn a_mask_is_not_taken_for_a_header() {
    let (_folder, path) = scratch("footprint");
    for (mask, sum) in [("1 1\n1 0\n", "321\n"), ("0,1\n1,1\n", "4320\n"), ("1 1 0\n", "4300\n")] {
        fs::write(&path, mask).unwrap();
        assert_eq!(
            run(&["--footprint", &path, "--orient", "fixed"], "2 2\n1 20\n300 4000\n").out,
            sum
        );
    }
}

#[test]
fn a_time_limit_gives_a_piece_and_a_bound() {
    let board = run(&["gen", "100", "--kind", "spiky"], "").out;
    let ran = run(&["-k", "200", "--time-limit", "0", "--json"], &board);
    let report = ran.json();
    assert_eq!((ran.code, &report["optimal"]), (3, &json!(false)));
    let best = &report["placements"][0];
    assert_eq!(best["cells"].as_array().unwrap().len(), 200);
    assert!(best["sum"].as_i64().unwrap() < report["bound"].as_i64().unwrap());
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_gives_the_best_so_far() {
    let (_folder, path) = scratch("board.txt");
    run(&["gen", "300", "--kind", "spiky", "-o", &path], "");
    let child = command(&[&path, "-k", "2000"]).spawn().unwrap();
    // After a second of CPU time it is deep in the search.
    crate::wait_until(|| {
        let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        stat.split(' ').nth(13).unwrap().parse::<u32>().unwrap() > 100
    });
    crate::interrupt(&child);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stdout).trim().parse::<u64>().is_ok());
}

#[test]
fn plots_are_small_and_never_replace_an_input() {
    let (folder, board) = scratch("board.svg");
    run(&["gen", "700", "-o", &board], "");
    for (name, start) in [("out.svg", &b"<svg"[..]), ("out.PNG", b"\x89PNG")] {
        let path = folder.path().join(name);
        assert_eq!(run(&[&board, "--top", "3", "--plot", path.to_str().unwrap()], "").code, 0);
        let picture = fs::read(path).unwrap();
        assert!(picture.starts_with(start) && picture.len() < 2_000_000);
    }
    run(&[&board, "--plot", &board], "").assert_refused("is an input");
    let redirected =
        command(&["--plot", &board]).stdin(fs::File::open(&board).unwrap()).output().unwrap();
    assert_eq!(redirected.status.code(), Some(2));
    assert!(fs::read(&board).unwrap().starts_with(b"700 700\n"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for args in [&["gen", "3000"][..], &["shapes", "-k", "9", "--json"]] {
        let mut child = command(args).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[test]
fn completions_know_the_subcommands_flags() {
    assert!(run(&["completions", "bash"], "").out.contains("--memory-limit"));
}
