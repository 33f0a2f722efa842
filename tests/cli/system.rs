//! Files, signals, memory and the terminal: nothing is lost, and a user's text stays text.

use std::fs;

use crate::{command, run, scratch};

#[test]
fn a_read_only_file_is_not_written_over() {
    let (_folder, path) = scratch("kept.svg");
    fs::write(&path, "kept").unwrap();
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();

    run(&["gen", "4", "-o", &path], "").assert_refused("read-only");
    // The input is no grid, so this refusal comes before it is read.
    run(&["--plot", &path], "x").assert_refused("read-only");
    assert_eq!(fs::read_to_string(&path).unwrap(), "kept");

    fs::set_permissions(&path, writable).unwrap();
    assert_eq!(run(&["gen", "4", "-o", &path], "").code, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), run(&["gen", "4"], "").out);
}

#[test]
fn the_file_that_is_standard_output_is_added_to() {
    let (_folder, log) = scratch("log");
    fs::write(&log, "before\n").unwrap();
    let appended = fs::OpenOptions::new().read(true).append(true).open(&log).unwrap();
    assert!(command(&["gen", "4", "-o", &log]).stdout(appended).status().unwrap().success());
    let board = run(&["gen", "4"], "").out;
    assert_eq!(fs::read_to_string(&log).unwrap(), format!("before\n{board}"));
}

#[test]
fn the_null_device_takes_a_board() {
    let null = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let ran = run(&["gen", "4", "-o", null], "");
    assert_eq!((ran.code, ran.out.as_str(), ran.err.as_str()), (0, "", ""));
}

#[test]
fn a_usage_error_holds_no_escape_of_an_argument() {
    let name = "a\x1b]0;title\x07\x1b[2J\r\u{9b}\u{202e}b.txt";
    let (flag, value) = (format!("--{name}"), format!("--top={name}"));
    for args in [&["board.txt", name][..], &[&flag], &[&value], &["gen", "--kind", name]] {
        // As on a terminal, where escapes are passed on.
        let ran =
            crate::finish(command(args).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"), "");
        ran.assert_refused("b.txt");
        assert!(!ran.err.contains(['\x1b', '\x07', '\r', '\u{9b}', '\u{202e}']), "{:?}", ran.err);
    }
}

#[test]
fn a_program_in_place_of_a_board_is_sent_to_check() {
    for name in ["a.py", "A.CPP", "Main.java"] {
        let (_folder, path) = crate::scratch(name);
        // Learners paste a sample below their code.
        std::fs::write(&path, "sample\n1 2 3 4\n5 6 7 8\n").unwrap();
        for subcommand in ["solve", "explain"] {
            crate::run(&[subcommand, &path, "--lang", "en"], "").assert_refused("tetromax check");
        }
        assert_eq!(crate::run(&[&path, "--format", "text"], "").out, "26\n");
    }
}

#[test]
fn a_vector_level_that_the_cpu_lacks_is_refused_by_every_command() {
    for args in [&["check", "--", "absent"][..], &["gen", "4"], &["explain"], &[]] {
        crate::finish(command(args).env("TETROMAX_SIMD", "mmx"), "")
            .assert_refused("TETROMAX_SIMD");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};

    use crate::{command, finish, interrupt, run, scratch, signal, wait_until};

    /// A script, in which `$0` is the command and `$1` is `path`.
    fn shell(script: &str, path: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_tetromax"), path]);
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        shell
    }

    #[test]
    fn a_file_that_the_shell_has_opened_keeps_its_lines() {
        let (_folder, log) = scratch("log");
        let board = run(&["gen", "4"], "").out;
        for script in [
            r#"echo before > "$1"; "$0" gen 4 -o /dev/stdout >> "$1"; echo after >> "$1""#,
            r#"echo before > "$1"; "$0" gen 4 -o /dev/stderr 2>> "$1"; echo after >> "$1""#,
            r#"echo before > "$1"; "$0" gen 4 -o /dev/fd/3 3>> "$1"; echo after >> "$1""#,
            r#"{ echo before; "$0" gen 4 -o /dev/stdout; echo after; } > "$1""#,
        ] {
            finish(&mut shell(script, &log), "");
            let expected = format!("before\n{board}after\n");
            assert_eq!(fs::read_to_string(&log).unwrap(), expected, "{script}");
        }
    }

    #[test]
    fn a_folder_that_takes_no_file_is_refused_before_the_input_is_read() {
        for [flag, path] in [["--plot", "/proc/out.png"], ["-o", "/proc/out.tif"]] {
            run(&[flag, path], "").assert_refused(&format!("cannot write {path}: no file can be"));
        }
    }

    #[test]
    fn an_interrupted_write_leaves_the_folder_as_it_was() {
        let (folder, path) = scratch("board.txt");
        fs::write(&path, "kept").unwrap();
        let files = || fs::read_dir(&folder).unwrap().count();
        for name in ["INT", "TERM"] {
            let mut child = command(&["gen", "20000", "-o", &path]).spawn().unwrap();
            wait_until(|| files() == 2);
            signal(&child, name);
            assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT));
            assert_eq!((files(), fs::read_to_string(&path).unwrap()), (1, "kept".into()));
        }
    }

    /// The CPU time that a process has used, in hundredths of a second.
    fn ticks(child: &Child) -> u32 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        let fields: Vec<&str> = stat.split(' ').collect();
        assert_ne!(fields[2], "Z", "it has ended");
        fields[13].parse().unwrap()
    }

    #[test]
    fn under_nohup_a_hang_up_does_not_stop_the_search() {
        let (_folder, path) = scratch("board.txt");
        run(&["gen", "300", "--kind", "spiky", "-o", &path], "");
        let child = shell(r#"exec nohup "$0" "$1" -k 2000"#, &path).spawn().unwrap();
        wait_until(|| ticks(&child) > 30);
        signal(&child, "HUP");
        // A search that is stopped ends within half a second.
        let at_hang_up = ticks(&child);
        wait_until(|| ticks(&child) > at_hang_up + 100);
        interrupt(&child);
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(3));
    }

    #[test]
    fn a_failed_allocation_is_a_refusal() {
        let (_folder, path) = scratch("board.txt");
        run(&["gen", "600", "-o", &path], "");
        let limited = r#"ulimit -v 100000; exec "$0" "$1" --top 1000000 --allow-overlap --json"#;
        finish(&mut shell(limited, &path), "").assert_refused("not enough memory");
    }
}
