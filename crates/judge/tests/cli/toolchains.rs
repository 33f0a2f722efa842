//! Building sources. The tests that need more than Rust are ignored; `cargo test -- --ignored` runs them.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;

use serde_json::Value as Json;
use tempfile::TempDir;

use super::{FAULTY, SMALL, assert_cause, assert_found, check, report_of};
use crate::{Ran, command, finish, run, scratch};

const RIGHT_CPP: &str = include_str!("../solutions/right.cpp");

fn check_text(name: &str, source: impl AsRef<[u8]>, options: &[&str]) -> Json {
    let (_folder, path) = scratch(name);
    fs::write(&path, source).unwrap();
    check(&[&[path.as_str()], options].concat())
}

/// A folder with a `tool` that fails whatever it is given.
fn broken(tool: &str) -> TempDir {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::hard_link(&*FAULTY, folder.path().join(format!("{tool}{EXE_SUFFIX}"))).unwrap();
    folder
}

/// Checks with `tools` first on the PATH.
fn check_with(tools: &TempDir, args: &[&str]) -> Ran {
    let usual = env::var_os("PATH").unwrap();
    let path = env::join_paths([tools.path().into()].into_iter().chain(env::split_paths(&usual)));
    let args = [&["check", "--lang", "en", "--json"], &SMALL[..], args].concat();
    finish(command(&args).env("PATH", path.unwrap()), "")
}

#[test]
fn rust_gets_a_large_stack_and_its_errors_are_shown() {
    let right = include_str!("../solutions/right.rs");
    let source = right
        .replace("let mut best", "if (rows, cols) == (4, 10) { hoard() }\nlet mut best")
        + "#[inline(never)] fn hoard() { std::hint::black_box(&mut [0_u8; 32 << 20]); }";
    assert_found(&check_text("deep.rs", source, &SMALL), "accepted", &[]);

    let report = check_text("-broken name.rs", "fn main() { oops }", &[]);
    assert_found(&report, "compile-error", &[]);
    assert!(report["compiler_output"].as_str().unwrap().contains("oops"));
}

#[test]
fn what_cannot_be_run_is_refused() {
    let check = |args: &[&str]| run(&[&["check", "--lang", "en"], args].concat(), "");
    check(&["--", "absent-program"]).assert_refused("absent-program");
    check(&["README.md"]).assert_refused("check -- COMMAND");
    let source = "crates/judge/tests/solutions/boxes.c";
    check(&[source, "--save", source]).assert_refused("is an input");
    finish(command(&["check", "--lang", "en", source]).env("PATH", ""), "")
        .assert_refused("cc or gcc or clang");
}

#[test]
fn a_broken_tool_is_not_the_programs_fault() {
    check_with(&broken("rustc"), &["examples/only_walks.rs"])
        .assert_refused("rustc is there but does not work");
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    let report = report_of(check_with(&broken("cc"), &["crates/judge/tests/solutions/boxes.c"]));
    assert_found(&report, "wrong-answer", &["missing-orientations", "disconnected-cells"]);

    let tees_alone = include_str!("../solutions/only_tees.c");
    assert_cause(
        &check_text("a.c", tees_alone, &SMALL),
        "wrong-answer",
        "missing-orientations",
        "Only its step for the Ts",
    );

    let from_file = "#include <stdio.h>\nint n;\nint main() { freopen(\"in.txt\", \"r\", stdin);\n scanf(\"%d\", &n); printf(\"%d\", n); }";
    assert_cause(
        &check_text("a.c", from_file, &SMALL),
        "wrong-answer",
        "ignores-input",
        "line 3 opens",
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn old_c_builds_as_it_does_on_the_site() {
    let source = "n, a[2];\norder(int *a, int *b) { if (*a == *b) return; return *a - *b; }\n\
                  main() { int *p = n; qsort(a, 1, 4, order); printf(\"%d\", 19); }";
    assert_eq!(check_text("a.c", source, &SMALL)["passed"], 1);
}

/// MinGW has no sanitizers.
#[cfg(not(windows))]
#[test]
#[ignore = "needs compilers of C and C++"]
fn the_line_of_undefined_behaviour() {
    let warned = |name, source: &str, verdict, words| {
        let report = check_text(name, source, &SMALL);
        assert_eq!(report["verdict"], verdict);
        assert!(report["warnings"].to_string().contains(words), "{report:#}");
        report
    };
    let spills = RIGHT_CPP
        .replace("int n, m,", "int spill[9], n, m,")
        .replace("printf(", "if (spill[n] == 77) n++;\nprintf(");
    warned(
        "풀이 1.cpp",
        &spills,
        "accepted",
        "풀이 1.cpp:34 reads or writes outside an array on a 10x10",
    );
    let empty = "#include <vector>\nint main() {\n  std::vector<int> v;\n  return v[3];\n}";
    warned("a.cpp", empty, "runtime-error", "a.cpp:4 ");
    warned("a.cpp", &empty.replace("[3]", ".at(3)"), "runtime-error", "a.cpp:4 aborts");
    let heap = "#include <stdio.h>\n#include <stdlib.h>\nint f(int x) { if (x > 9999) return 1; }\nint main() {\n  int *p = calloc(2, 4), n;\n  scanf(\"%d\", p + 2); printf(\"%d\", 0 * f(*p));\n}";
    let report = warned("a.c", heap, "wrong-answer", "a.c:6 reads or writes outside");
    assert!(report["compiler_warnings"].as_str().unwrap().contains("return"), "{report:#}");
    warned("a.cpp", RIGHT_CPP, "accepted", "[]");
}

#[test]
#[ignore = "needs Go"]
fn golang() {
    let source = "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println([]int{19}[n-5]) }";
    let report = check_text("a_test.go", source, &SMALL);
    assert_eq!((&report["passed"], &report["limits"]["seconds"]), (&1.into(), &4.0.into()));
    assert!(report["findings"].to_string().contains("index out of range"), "{report:#}");
    assert_found(&check_text("a.go", "package main", &SMALL), "compile-error", &[]);
    let endless = "package main\nfunc walk() int { return walk() + 1 }\nfunc main() { walk() }";
    let roomy = ["--memory-limit", "2048", "--time-limit", "20"];
    assert_cause(&check_text("a.go", endless, &roomy), "runtime-error", "crashes", "base case");
}

#[test]
#[ignore = "needs Kotlin"]
fn kotlin() {
    assert_found(
        &check_text("풀이.kt", include_str!("../solutions/right.kt"), &SMALL),
        "accepted",
        &[],
    );
    assert_found(&check_text("a.kt", "fun main() { oops }", &SMALL), "compile-error", &[]);
}

#[test]
#[ignore = "needs Node.js and Python"]
fn the_terminal_and_the_editor_change_no_verdict() {
    let settings =
        [("FORCE_COLOR", "1"), ("NODE_OPTIONS", "--require absent"), ("PYTHONINSPECT", "1")];
    for (name, source) in [
        ("a.js", "console.log(19)"),
        ("a.py", "print(19 if __name__ == '__main__' else 0); exit()"),
    ] {
        let (_folder, path) = scratch(name);
        fs::write(&path, source).unwrap();
        let ran = finish(command(&["check", "--json", &path]).envs(settings), "");
        assert_eq!(ran.json()["passed"], 1, "{}", ran.out);
    }
}

/// On Windows, compilers have these functions.
#[cfg(not(windows))]
#[test]
#[ignore = "needs a C compiler"]
fn c_with_microsofts_functions() {
    let microsoft = "#include <stdio.h>\nint main() { int n; scanf_s(\"%d\", &n); }";
    assert_cause(
        &check_text("a.c", microsoft, &SMALL),
        "compile-error",
        "not-portable",
        "Use scanf",
    );
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    // C++20 took this name.
    let old = format!(
        "#if !defined BOJ || !defined ONLINE_JUDGE\n#error\n#endif\nint concept;\n{RIGHT_CPP}"
    );
    assert_found(&check_text("old.cpp", old, &[]), "accepted", &[]);
}

#[test]
#[ignore = "needs a compiler of C++20"]
fn cpp_with_a_recent_compiler() {
    let new = format!("template <class T> concept Any = true;\n{RIGHT_CPP}");
    assert_found(&check_text("new.cpp", new, &SMALL), "accepted", &[]);

    // Older compilers let a function without its return statement return all the same.
    let report = check_text(
        "a.cpp",
        RIGHT_CPP
            .replace("void grow", "int idle() {}\nvoid grow")
            .replace("int main() {", "int main() { idle();"),
        &SMALL,
    );
    assert!(report["findings"].to_string().contains("no return"), "{report:#}");
    assert!(report["compiler_warnings"].as_str().unwrap().contains("idle"));
}

#[test]
#[ignore = "needs Python, as python3 and as python"]
fn python() {
    let report = report_of(check_with(
        &broken("python3"),
        &["crates/judge/tests/solutions/negative_index.py"],
    ));
    assert_found(&report, "wrong-answer", &["wraps-edge"]);
    check_with(&broken("python3"), &["--", "python3", "a.py"]).assert_refused("does not work");

    let endless = check_text("a.py", "def walk(): walk()\nwalk()", &SMALL);
    assert_cause(&endless, "runtime-error", "crashes", "base case");
    let traceback = check_text("a.py", "\n1 / 0", &SMALL)["counterexample"]["stderr"].to_string();
    assert!(traceback.contains("line 2") && traceback.matches("File").count() == 1, "{traceback}");
    let japanese = encoding_rs::SHIFT_JIS.encode("print('答え')").0;
    let report = check_text("a.py", japanese, &["--encoding", "shift_jis"]);
    assert_cause(&report, "wrong-answer", "no-output", "答え");
}

#[test]
#[ignore = "needs Python and PyPy"]
fn python_that_is_too_slow_is_tried_with_pypy() {
    let right = include_str!("../solutions/negative_index.py")
        .replace("range(m):", "range(-min(0, c1, c2, c3), m):");
    let slow =
        format!("import sys\n{right}\nwhile n > 16 and sys.implementation.name == 'cpython': pass");
    let limits = ["--max-side", "20", "--time-limit", "1"];
    assert_cause(
        &check_text("a.py", &slow, &limits),
        "time-limit",
        "too-slow",
        "With PyPy it passes",
    );
    let (_folder, path) = scratch("a.py");
    fs::write(&path, &slow).unwrap();
    let table = run(&[&["check", "--lang", "en", &path, &path], &limits[..]].concat(), "").out;
    assert!(table.contains("too-slow, (passes with PyPy)"), "{table}");
    let wrong = slow.replace("range(n - r3)", "range(1, n - r3)");
    let findings = check_text("a.py", wrong, &limits)["findings"].to_string();
    assert!(findings.contains("as well") && findings.contains("PyPy it passes that"), "{findings}");
    let which = check_text("a.py", "import sys; print(sys.implementation.name)", &["--pypy"]);
    assert_eq!(which["counterexample"]["output"].as_str().unwrap().trim(), "pypy");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    // So many arguments overflow Node's usual stack.
    let source = include_str!("../solutions/only_walks.js").to_string()
        + "if (m === 10 && n === 4) Math.max(...Array(250000).fill(1));";
    assert_found(&check_text("a.js", source, &SMALL), "wrong-answer", &["missing-orientations"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_in_a_package_and_a_korean_code_page() {
    let source = include_str!("../solutions/Packaged.java")
        .replace("System.out.println(best);", "System.out.println(best * Integer.getInteger(\"BOJ\") * Integer.getInteger(\"ONLINE_JUDGE\"));");
    let (_folder, path) = scratch("풀이.java");
    fs::write(&path, encoding_rs::EUC_KR.encode(&source).0).unwrap();
    let report = check(&[&path]);
    assert_found(&report, "accepted", &[]);
    assert!(
        report["warnings"].to_string().contains("boj.gold.Boj14500. Baekjoon needs"),
        "{report:#}"
    );
    let recent = "record P() {} public class Main { public static void main(String[] a) {} }";
    let warnings = &check_text("Main.java", recent, &SMALL)["warnings"];
    assert!(
        warnings[0].as_str().unwrap().contains("--release 11") && warnings[1].is_null(),
        "{warnings}"
    );
    check_with(&broken("java"), &[&path]).assert_refused("java is there but does not work");
}
