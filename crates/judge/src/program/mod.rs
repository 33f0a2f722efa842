//! Someone's solution: how it is built, and how it is run within limits. This is no sandbox.

mod build;
mod java;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;
mod review;
mod run;
mod source;
mod toolchain;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
pub use build::CompileError;
use build::{Build, behind_shim, require_success};
use clap::value_parser;
use review::Review;
use run::Launch;
pub use run::{Crash, End, Limits, MAX_OUTPUT, MIB, Run, Usage};
use source::Source;
pub use source::{OpenedFile, is_helper};
use tetromax::Encoding;
use tetromax_terminal::parse_seconds;
pub use toolchain::Toolchain;

use super::boards::Board;
use super::{Obstacle, Remark};

// How the user wants programs built and run.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Options {
    /// The CPU time for one board [default: 2; Go 4; Java and Kotlin 5; Python and JavaScript 8]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The memory [default: 1024; C, C++, Rust and other commands 512]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(1..=1 << 24))]
    memory_limit: Option<u64>,
    /// Run Python with PyPy
    #[arg(long)]
    pypy: bool,
    /// The encoding of the source [default: UTF-8, or else CP949]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl Options {
    /// Fails if they can have no effect on `sources`.
    pub fn for_sources(self, sources: &[PathBuf]) -> Result<Self, Obstacle> {
        let is_python = |path: &PathBuf| Toolchain::of_source(path) == Some(Toolchain::Python);
        if self.pypy && !sources.iter().any(is_python) { Err(Obstacle::NoPython) } else { Ok(self) }
    }

    fn limits(self, toolchain: Option<Toolchain>) -> Limits {
        let default = toolchain::default_limits(toolchain);
        Limits {
            time: self.time_limit.unwrap_or(default.time),
            memory: self.memory_limit.map_or(default.memory, |count| count * MIB),
        }
    }
}

pub struct Program {
    pub toolchain: Option<Toolchain>,
    pub limits: Limits,
    launch: Launch,
    /// `None` for a command.
    build: Option<Build>,
    review: OnceLock<Review>,
}

impl Program {
    /// Runs `words` with no shell.
    pub fn command(mut words: Vec<OsString>, options: Options) -> Self {
        let toolchain = Toolchain::of_runtime(Path::new(&words[0]));
        if let Some(program) = toolchain.and_then(|toolchain| behind_shim(&words[0], toolchain)) {
            words[0] = program.into();
        }
        Self::of_words(words, toolchain, options.limits(toolchain))
    }

    fn of_words(words: Vec<OsString>, toolchain: Option<Toolchain>, limits: Limits) -> Self {
        let launch = Launch { words, folder: None };
        Self { toolchain, limits, launch, build: None, review: OnceLock::new() }
    }

    fn of_build(build: Build, limits: Limits) -> Self {
        let (toolchain, launch) = (Some(build.toolchain), build.launch.clone());
        Self { toolchain, limits, launch, build: Some(build), review: OnceLock::new() }
    }

    /// Builds a copy of the source at `path` in a temporary folder.
    pub fn build(path: &Path, options: Options) -> Result<Result<Self, CompileError>> {
        let toolchain = match Toolchain::of_source(path) {
            Some(Toolchain::Python) if options.pypy => Toolchain::PyPy,
            Some(toolchain) => toolchain,
            None => return Err(Obstacle::UnknownExtension(path.into()).into()),
        };
        let source = Source::read(path, toolchain, options.encoding)?;
        let limits = options.limits(Some(toolchain));
        Ok(Build::new(toolchain, &source, limits)?.map(|build| Self::of_build(build, limits)))
    }

    pub fn run(&self, input: &str) -> Result<Run> {
        self.launch.run(input, self.limits)
    }

    /// Fails if the tools would make any program crash, as an older `java` than `javac` does.
    pub fn test_tools(&self) -> Result<()> {
        let version_flag = match (&self.build, self.toolchain) {
            (Some(build), _) => return build.test_tool(self.limits),
            (None, None) => return Ok(()),
            (None, Some(Toolchain::Java)) => "-version",
            (None, Some(_)) => "--version",
        };
        let words = vec![self.launch.words[0].clone(), version_flag.into()];
        require_success(&Launch { words, folder: None })
    }

    fn review(&self, build: &Build) -> Result<&Review> {
        if let Some(review) = self.review.get() {
            return Ok(review);
        }
        Review::of(build).map(|review| self.review.get_or_init(|| review))
    }

    /// The compiler's warnings, for a source in C or C++.
    pub fn warnings(&self) -> Result<&str> {
        self.build.as_ref().map_or(Ok(""), |build| Ok(&self.review(build)?.warnings))
    }

    /// What a second build shows, run on `boards` if it has sanitizers.
    pub fn remarks(&self, boards: &[&Board]) -> Result<Vec<Remark>> {
        let Some(build) = &self.build else { return Ok(Vec::new()) };
        self.review(build)?.remarks(build, boards, self.limits)
    }

    /// The files that the source opens by name.
    pub fn opened_files(&self) -> Vec<OpenedFile> {
        self.build.as_ref().map(|build| build.source.opened_files()).unwrap_or_default()
    }

    /// This Python program with PyPy for its interpreter, if one is installed and works.
    pub fn under_pypy(&self) -> Option<Self> {
        if let Some(build) = &self.build {
            let build = Build::new(Toolchain::PyPy, &build.source, self.limits).ok()?.ok()?;
            return Some(Self::of_build(build, self.limits));
        }
        Toolchain::PyPy.tools().iter().find_map(|&tool| {
            let words = [&[tool.into()], &self.launch.words[1..]].concat();
            let program = Self::of_words(words, Some(Toolchain::PyPy), self.limits);
            program.test_tools().is_ok().then_some(program)
        })
    }
}
