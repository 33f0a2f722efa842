//! The programming languages: their tools, their flags, and the allowance for the slower ones.
//! Flags and allowances follow those of Baekjoon.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use super::run::{Limits, MIB};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolchain {
    Python,
    PyPy,
    C,
    Cpp17,
    Cpp20,
    Java,
    Kotlin,
    Go,
    Rust,
    JavaScript,
}

/// Solutions test for these, to read a local file at home and standard input on the judge.
/// C, C++ and Java spell them alike.
pub(super) const JUDGE_DEFINES: [&str; 2] = ["-DONLINE_JUDGE=1", "-DBOJ=1"];

/// Old C that Baekjoon's compiler takes, and that GCC 14 and Clang 16 made errors of.
const OLD_C: [&str; 5] = [
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
];

/// Compiles the file in its first argument, and prints where Python looks for modules.
const CHECK_PYTHON: &str = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); \
                            print(*sys.path[1:], sep='\\n')";

/// The exercise's seconds and mebibytes.
const BASE_LIMITS: (u64, u64) = (2, 512);

impl Toolchain {
    /// The name, the limits, and the commands that can build a source, in the order in which they are tried.
    fn row(self) -> (&'static str, (u64, u64), &'static [&'static str]) {
        match self {
            Self::Python => ("Python", (8, 1024), &["python3", "python", "py", "pypy3"]),
            Self::PyPy => ("PyPy", (8, 1024), &["pypy3", "pypy"]),
            Self::C => ("C", BASE_LIMITS, &["cc", "gcc", "clang"]),
            Self::Cpp17 => ("C++17", BASE_LIMITS, &["c++", "g++", "clang++"]),
            Self::Cpp20 => ("C++20", BASE_LIMITS, &["c++", "g++", "clang++"]),
            Self::Java => ("Java", (5, 1024), &["javac"]),
            Self::Kotlin if cfg!(windows) => ("Kotlin", (5, 1024), &["kotlinc.bat"]),
            Self::Kotlin => ("Kotlin", (5, 1024), &["kotlinc"]),
            Self::Go => ("Go", (4, 1024), &["go"]),
            Self::Rust => ("Rust", BASE_LIMITS, &["rustc"]),
            Self::JavaScript => ("JavaScript", (8, 1024), &["node", "nodejs"]),
        }
    }

    pub fn of_source(path: &Path) -> Option<Self> {
        let extension = path.extension().and_then(OsStr::to_str)?;
        match extension.to_lowercase().as_str() {
            "py" => Some(Self::Python),
            "c" if extension == "c" => Some(Self::C),
            "c" | "cc" | "cpp" | "cxx" | "c++" => Some(Self::Cpp17),
            "java" => Some(Self::Java),
            "kt" => Some(Self::Kotlin),
            "go" => Some(Self::Go),
            "rs" => Some(Self::Rust),
            "js" | "cjs" | "mjs" => Some(Self::JavaScript),
            _ => None,
        }
    }

    /// The toolchain of an interpreter, such as `/usr/bin/python3.11`.
    pub(super) fn of_runtime(program: &Path) -> Option<Self> {
        let name = program.file_stem()?.to_str()?;
        match name.trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == '.') {
            "python" => Some(Self::Python),
            "pypy" => Some(Self::PyPy),
            "java" => Some(Self::Java),
            "node" => Some(Self::JavaScript),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn tools(self) -> &'static [&'static str] {
        self.row().2
    }

    pub(super) fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp17 | Self::Cpp20)
    }

    /// The arguments that make a tool build the source `name`, into `binary` if it makes one.
    pub(super) fn build_arguments<'a>(self, name: &'a str, binary: &'a str) -> Vec<&'a str> {
        let like_gcc = |standard: &'a str| {
            [&["-O2", standard][..], &JUDGE_DEFINES, &[name, "-o", binary, "-lm"]].concat()
        };
        match self {
            Self::Python | Self::PyPy => vec!["-X", "utf8", "-c", CHECK_PYTHON, name],
            Self::C => [like_gcc("-std=gnu11"), OLD_C.into()].concat(),
            Self::Cpp17 => like_gcc("-std=gnu++17"),
            Self::Cpp20 => like_gcc("-std=gnu++2a"),
            Self::Java => vec!["-encoding", "UTF-8", "-nowarn", "-d", "classes", name],
            Self::Kotlin => vec!["-nowarn", "-include-runtime", "-d", "Main.jar", name],
            Self::Go => vec!["build", "-o", binary, name],
            Self::Rust => vec!["-O", "--edition", "2021", "-A", "warnings", name, "-o", binary],
            Self::JavaScript => vec!["--check", name],
        }
    }

    /// The arguments that make an interpreter print where it lives.
    pub(super) fn locating_arguments(self) -> Option<&'static [&'static str]> {
        match self {
            Self::Python | Self::PyPy => {
                Some(&["-X", "utf8", "-c", "import sys; print(sys.executable)"])
            }
            Self::JavaScript => Some(&["-p", "process.execPath"]),
            _ => None,
        }
    }

    /// A program that does nothing. A tool that cannot build and run it is broken.
    pub(super) fn empty_program(self) -> &'static str {
        match self {
            Self::Python | Self::PyPy | Self::JavaScript => "",
            Self::C => "#include <stdio.h>\nint main(void) { return 0; }\n",
            Self::Cpp17 | Self::Cpp20 => "#include <vector>\nint main() {}\n",
            Self::Java => "class Main { public static void main(String[] args) {} }\n",
            Self::Kotlin => "fun main() {}\n",
            Self::Go => "package main\nfunc main() {}\n",
            Self::Rust => "fn main() {}\n",
        }
    }
}

/// The exercise's limits, with the allowance for the toolchain if that is known.
pub(super) fn default_limits(toolchain: Option<Toolchain>) -> Limits {
    let (seconds, mebibytes) = toolchain.map_or(BASE_LIMITS, |toolchain| toolchain.row().1);
    Limits { time: Duration::from_secs(seconds), memory: mebibytes * MIB }
}
