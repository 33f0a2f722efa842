//! The languages: their tools, their flags, and the allowance that judges give the slower ones.

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::run::{End, Launch, Limits, Run};
use super::{Chosen, CompileError, source};
use crate::system::file;

const MIB: u64 = 1 << 20;
const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 4096 * MIB };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    PyPy,
    C,
    Cpp,
    Java,
    Rust,
    JavaScript,
}

impl Language {
    pub(super) fn of_source(path: &Path) -> Result<Self> {
        let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
        Ok(match extension.to_lowercase().as_str() {
            "py" => Self::Python,
            "c" if extension == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "rs" => Self::Rust,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            _ => bail!(
                "{} does not end in .py, .c, .cpp, .java, .rs or .js\nhint: run anything else with tetromax check -- COMMAND...",
                file::name(path)
            ),
        })
    }

    pub(super) fn of_runtime(program: &Path) -> Option<Self> {
        let name = program
            .file_stem()?
            .to_str()?
            .trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == '.');
        let runtimes = [
            ("python", Self::Python),
            ("pypy", Self::PyPy),
            ("java", Self::Java),
            ("node", Self::JavaScript),
        ];
        runtimes.into_iter().find(|&(runtime, _)| runtime == name).map(|(_, language)| language)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::PyPy => "PyPy",
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Rust => "Rust",
            Self::JavaScript => "JavaScript",
        }
    }

    pub(super) fn limits(language: Option<Self>, chosen: Chosen) -> Limits {
        let (seconds, mebibytes) = match language {
            Some(Self::Python | Self::PyPy | Self::JavaScript) => (8, 1024),
            Some(Self::Java) => (5, 1024),
            _ => (2, 512),
        };
        Limits {
            time: chosen.time.unwrap_or(Duration::from_secs(seconds)),
            memory: chosen.memory.unwrap_or(mebibytes) * MIB,
        }
    }

    /// Copies `path` into `folder`, builds it there, and gives the command that runs it.
    pub(super) fn build(
        self,
        path: &Path,
        folder: &Path,
        limits: Limits,
    ) -> Result<Result<Vec<OsString>, CompileError>> {
        let bytes = source::read(path, self == Self::Python)
            .with_context(|| format!("cannot read {}", file::name(path)))?;
        let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default().to_lowercase();
        let name = match self {
            Self::Java => format!(
                "{}.java",
                source::public_java_type(&String::from_utf8_lossy(&bytes)).unwrap_or("Main".into())
            ),
            // A Python file called queue.py would hide the module of that name.
            Self::Python => "solution.py".into(),
            _ => format!(
                "{}.{}",
                source::plain_stem(path),
                if self == Self::Cpp { "cpp" } else { &extension }
            ),
        };
        std::fs::write(folder.join(&name), bytes)
            .context("cannot write to the temporary folder")?;

        let binary = format!("program{}", std::env::consts::EXE_SUFFIX);
        // Asking Python where it lives spares every run the start-up of a version manager's wrapper.
        let check_python = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); sys.stdout.buffer.write(sys.executable.encode())";
        let (tools, arguments): (&[&str], Vec<&str>) = match self {
            Self::Python | Self::PyPy => {
                (&["python3", "python", "pypy3"], vec!["-c", check_python, &name])
            }
            Self::C => (
                &["cc", "gcc", "clang"],
                vec!["-O2", "-w", "-std=gnu11", "-DONLINE_JUDGE", &name, "-o", &binary, "-lm"],
            ),
            Self::Cpp => (
                &["c++", "g++", "clang++"],
                vec!["-O2", "-w", "-std=gnu++2a", "-DONLINE_JUDGE", &name, "-o", &binary],
            ),
            Self::Rust => (
                &["rustc"],
                vec!["-O", "--edition", "2021", "-A", "warnings", &name, "-o", &binary],
            ),
            Self::Java => {
                (&["javac"], vec!["-encoding", "UTF-8", "-nowarn", "-d", "classes", &name])
            }
            Self::JavaScript => (&["node", "nodejs"], vec!["--check", &name]),
        };
        let (tool, built) = self.run_first(tools, &arguments, folder)?;
        if built.end != End::Finished {
            let said = if built.stderr.is_empty() {
                format!("{tool} {}", built.end)
            } else {
                built.stderr
            };
            return Ok(Err(CompileError(said)));
        }

        let words = |words: &[&str]| words.iter().map(OsString::from).collect();
        Ok(Ok(match self {
            Self::Python | Self::PyPy => words(&[
                if built.stdout.is_empty() { tool } else { &built.stdout },
                "-X",
                "utf8",
                &name,
            ]),
            Self::C | Self::Cpp | Self::Rust => vec![folder.join(binary).into()],
            Self::JavaScript => words(&[tool, &name]),
            Self::Java => {
                let Some(class) = source::java_main_class(&folder.join("classes"), &name)? else {
                    return Ok(Err(CompileError(
                        "no class has a method public static void main(String[] args)".into(),
                    )));
                };
                let heap = format!("-Xmx{}m", (limits.memory / MIB).max(16));
                words(&[
                    "java",
                    &heap,
                    "-Xss64m",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-Dfile.encoding=UTF-8",
                    "-cp",
                    "classes",
                    &class,
                ])
            }
        }))
    }

    /// Runs the first of `tools` that is on the PATH.
    fn run_first<'a>(
        self,
        tools: &[&'a str],
        arguments: &[&str],
        folder: &Path,
    ) -> Result<(&'a str, Run)> {
        for &tool in tools {
            let launch = Launch {
                words: [tool].iter().chain(arguments).map(OsString::from).collect(),
                folder: Some(folder.into()),
            };
            match launch.run("", BUILD_LIMITS) {
                Err(error)
                    if error
                        .downcast_ref::<std::io::Error>()
                        .is_some_and(|error| error.kind() == ErrorKind::NotFound) => {}
                run => return Ok((tool, run?)),
            }
        }
        bail!("{} needs {} on the PATH, and it is not there", self.name(), tools.join(" or "))
    }
}
