//! Builds a source with the first tool that works. A tool that rejects the source must first show
//! that it accepts an empty program, or else it is the tool that is at fault.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::run::{End, Launch, Limits, MIB, Run};
use super::source::Source;
use super::toolchain::{JUDGE_DEFINES, Toolchain};
use super::{java, os};
use crate::Obstacle;

/// Far more than any solution needs; they only stop a compiler that runs away.
pub(super) const TOOL_LIMITS: Limits =
    Limits { time: Duration::from_secs(120), memory: 4096 * MIB };

const BINARY: &str = if cfg!(windows) { "program.exe" } else { "program" };

const START_PYTHON: &str = include_str!("start.py");

/// Solutions for the judge read `/dev/stdin`, which Windows does not have.
const NODE_STDIN: &str = "const fs = require('fs'), read = fs.readFileSync;
fs.readFileSync = (file, ...rest) => read(file === '/dev/stdin' ? 0 : file, ...rest);";

/// What a compiler said of a source that it rejects.
pub struct CompileError(pub String);

/// A source that has been built, in a temporary folder that lasts as long as this does.
pub(super) struct Build {
    pub toolchain: Toolchain,
    pub source: Source,
    pub launch: Launch,
    tool: &'static str,
    pub folder: TempDir,
}

impl Build {
    pub fn new(
        toolchain: Toolchain,
        source: &Source,
        limits: Limits,
    ) -> Result<Result<Self, CompileError>> {
        let mut broken = None;
        for &tool in toolchain.tools() {
            let toolchain = Toolchain::of_runtime(Path::new(tool)).unwrap_or(toolchain);
            let fault = match Self::with_any_standard(tool, toolchain, source, limits) {
                Ok(Ok(build)) => return Ok(Ok(build)),
                Ok(Err(rejection)) => match test_tool(tool, toolchain, limits) {
                    Ok(()) => return Ok(Err(rejection)),
                    Err(fault) => fault,
                },
                Err(fault) => fault,
            };
            match fault.downcast::<Obstacle>()? {
                Obstacle::CannotRun(path, error)
                    if error.kind() == ErrorKind::NotFound && path == Path::new(tool) => {}
                obstacle => broken = broken.or(Some(obstacle)),
            }
        }
        bail!(broken.unwrap_or(Obstacle::NoTool(toolchain)))
    }

    /// C++20 takes over names that older code uses, so it is tried only where C++17 fails.
    fn with_any_standard(
        tool: &'static str,
        toolchain: Toolchain,
        source: &Source,
        limits: Limits,
    ) -> Result<Result<Self, CompileError>> {
        let built = Self::with(tool, toolchain, source, limits)?;
        if built.is_err()
            && toolchain == Toolchain::Cpp17
            && let Ok(newer) = Self::with(tool, Toolchain::Cpp20, source, limits)?
        {
            return Ok(Ok(newer));
        }
        Ok(built)
    }

    fn with(
        tool: &'static str,
        toolchain: Toolchain,
        source: &Source,
        limits: Limits,
    ) -> Result<Result<Self, CompileError>> {
        let folder = tempfile::Builder::new()
            .prefix("tetromax-")
            .tempdir()
            .context("cannot make a temporary folder")?;
        fs::write(folder.path().join(&source.name), &source.bytes)
            .context("cannot write to the temporary folder")?;

        let mut arguments = toolchain.build_arguments(&source.name, BINARY);
        // Warnings would bury the errors. GCC 14 takes a bare `return` in an `int` function only if
        // it is permissive, and older ones would warn of that flag.
        arguments.extend(toolchain.is_c_or_cpp().then_some("-w"));
        arguments.extend((toolchain == Toolchain::C).then_some("-fpermissive"));
        let program = &behind_shim(tool.as_ref(), toolchain).unwrap_or_else(|| tool.into());
        let built = run_tool(program, &arguments, folder.path())?;
        if built.end != End::Finished {
            return Ok(Err(CompileError(complaint(tool, &built))));
        }

        let name = source.name.as_str();
        let words = match toolchain {
            Toolchain::Python | Toolchain::PyPy if built.stdout.is_empty() => {
                return Ok(Err(CompileError(format!("{tool} printed nothing"))));
            }
            Toolchain::Python | Toolchain::PyPy => {
                let start = [program, "-S", "-X", "utf8", "-c", START_PYTHON];
                start.into_iter().chain(built.stdout.lines()).map(OsString::from).collect()
            }
            Toolchain::Go => vec![folder.path().join(BINARY).into()],
            Toolchain::Kotlin => java_command(&["-jar", "Main.jar"], limits),
            Toolchain::C | Toolchain::Cpp17 | Toolchain::Cpp20 | Toolchain::Rust => {
                let binary = folder.path().join(BINARY);
                os::reserve_stack(&binary, limits.stack())
                    .map_err(|error| Obstacle::CannotRun(binary.clone(), error))?;
                vec![binary.into()]
            }
            Toolchain::JavaScript => node_command(program, name, folder.path(), limits)?,
            Toolchain::Java => match java::main_class(&folder.path().join("classes"), name)? {
                Some(class) => java_command(&["-cp", "classes", &class], limits),
                None => {
                    let missing = "no class has a method public static void main(String[] args)";
                    return Ok(Err(CompileError(missing.into())));
                }
            },
        };
        let launch = Launch { words, folder: Some(folder.path().into()) };
        Ok(Ok(Self { toolchain, source: source.clone(), launch, tool, folder }))
    }

    /// Fails if the tools cannot even run an empty program.
    pub fn test_tool(&self, limits: Limits) -> Result<()> {
        test_tool(self.tool, self.toolchain, limits)
    }

    /// Builds the source once more, as `second`, with more `flags`.
    pub fn again(&self, flags: &str) -> Result<Run> {
        let mut arguments = self.toolchain.build_arguments(&self.source.name, "second");
        arguments.extend(flags.split(' '));
        run_tool(self.tool, &arguments, self.folder.path())
    }
}

/// Where an interpreter really lives. A version manager's shim can take longer than it does.
pub(super) fn behind_shim(interpreter: &OsStr, toolchain: Toolchain) -> Option<String> {
    let words = [vec![interpreter.into()], words(toolchain.locating_arguments()?)].concat();
    let run = Launch { words, folder: None }.run("", TOOL_LIMITS).ok()?;
    Path::new(run.stdout.trim()).is_file().then(|| run.stdout.trim().into())
}

fn test_tool(tool: &'static str, toolchain: Toolchain, limits: Limits) -> Result<()> {
    match Build::with(tool, toolchain, &Source::empty_program(toolchain), limits)? {
        Ok(build) => require_success(&build.launch),
        Err(CompileError(output)) => bail!(Obstacle::BrokenTool { tool: tool.into(), output }),
    }
}

/// Runs what a working tool cannot fail on.
pub(super) fn require_success(launch: &Launch) -> Result<()> {
    let run = launch.run("", TOOL_LIMITS)?;
    if run.end != End::Finished {
        let tool = launch.words[0].to_string_lossy().into_owned();
        bail!(Obstacle::BrokenTool { output: complaint(&tool, &run), tool });
    }
    Ok(())
}

fn run_tool(tool: &str, arguments: &[&str], folder: &Path) -> Result<Run> {
    let words = words(&[&[tool], arguments].concat());
    Launch { words, folder: Some(folder.into()) }.run("", TOOL_LIMITS)
}

/// What a tool that failed had to say.
fn complaint(tool: &str, run: &Run) -> String {
    let output = run.stderr.clone() + &run.stdout;
    if output.trim().is_empty() { format!("{tool}: {:?}", run.end) } else { output }
}

fn node_command(tool: &str, name: &str, folder: &Path, limits: Limits) -> Result<Vec<OsString>> {
    /// What node.exe reserves. Told of more, it can take every call for an overflow.
    const STACK_ON_WINDOWS: u64 = 8 * MIB;
    let bytes = if cfg!(windows) { STACK_ON_WINDOWS } else { limits.stack() };
    // An eighth is kept back, so that Node reports an overflow before the system does.
    let stack = format!("--stack-size={}", bytes / 1024 / 8 * 7);
    if cfg!(windows) {
        fs::write(folder.join("dev-stdin.cjs"), NODE_STDIN)?;
        return Ok(words(&[tool, &stack, "--require", "./dev-stdin.cjs", name]));
    }
    Ok(words(&[tool, &stack, name]))
}

fn java_command(program: &[&str], limits: Limits) -> Vec<OsString> {
    /// The JVM does not start with much less.
    const LEAST_HEAP: u64 = 16 * MIB;
    let heap = format!("-Xmx{}m", limits.memory.max(LEAST_HEAP) / MIB);
    let stack = format!("-Xss{}m", limits.stack() / MIB);
    let machine = [&heap, &stack, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8"];
    words(&[&["java"][..], &machine, &JUDGE_DEFINES, program].concat())
}

fn words(words: &[&str]) -> Vec<OsString> {
    words.iter().map(OsString::from).collect()
}
