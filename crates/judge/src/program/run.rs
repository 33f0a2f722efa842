//! One run of a program, held to its limits.
//!
//! Its three streams are files, not pipes. So a program that never reads, or leaves a child holding
//! its output, cannot block us.

use std::ffi::OsString;
use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::RwLock;
use std::time::{Duration, Instant};
use std::{cmp, env, thread};

use anyhow::{Context, Result, ensure};
use tetromax_terminal::interrupt;

use super::os::{self, Process};
use crate::Obstacle;

pub const MIB: u64 = 1 << 20;

/// The most standard output that is allowed, and the most standard error that is kept.
pub const MAX_OUTPUT: u64 = 8 * MIB;

/// Of a run that did not finish, only the start of the output is ever shown.
const KEPT_OF_FAILED_OUTPUT: u64 = 4096;

/// The largest stack that Java takes. Where each thread gets one, a larger one may not be mapped.
const MAX_STACK: u64 = 1024 * MIB;

/// The wall clock stops only a program that sleeps or waits. It allows the time limit, this grace
/// for starting up, and so many times the CPU time used, which a busy machine stretches.
const GRACE: Duration = Duration::from_secs(1);
const MOST_SLOWDOWN: u32 = 20;

/// Neighbours on a core or its cache stretch even CPU time. Within this factor of the limit, on either
/// side, one run does not settle the verdict.
const NEAR: f64 = 1.5;

/// How often a run that ends just past the limit is repeated. Each costs a wait of that long.
const MOST_RETRIES: usize = 2;

/// Every run holds it to read, and one that must be alone holds it to write.
static MACHINE: RwLock<()> = RwLock::new(());

/// A run is looked at after each such part of its age, so its end is seen at most that much late.
const POLLS_PER_AGE: u32 = 16;
const SHORTEST_POLL: Duration = Duration::from_micros(100);
const LONGEST_POLL: Duration = Duration::from_millis(5);

/// Most runs end sooner than this, and measuring them would cost as much as they do.
const FIRST_MEASUREMENT: Duration = Duration::from_millis(3);

/// No terminal is there. Solutions free nothing, and a fault inside a library needs its caller's line.
const PLAIN_SETTINGS: [(&str, &str); 3] = [
    ("TERM", "dumb"),
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// How runtimes say that they ran out of memory, and of stack.
const OUT_OF_MEMORY: &[&str] =
    &["MemoryError", "std::bad_alloc", "heap out of memory", "memory allocation of"];
const OUT_OF_STACK: &[&str] =
    &["RecursionError", "StackOverflowError", "Maximum call stack", "error: stack overflow"];

#[derive(Clone, Copy)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
}

impl Limits {
    /// As on the judge, the stack may take all the memory.
    pub(super) fn stack(self) -> u64 {
        self.memory.min(MAX_STACK)
    }

    /// Whether a run of this `time` could fall on the other side of the limit another time.
    pub fn is_near(self, time: Duration) -> bool {
        (self.time.div_f64(NEAR)..=self.time.mul_f64(NEAR)).contains(&time)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// The CPU time of all threads and child processes.
    pub time: Duration,
    /// The peak, where the system reports it.
    pub memory: Option<u64>,
    /// The part of that which is stack, where the system reports it.
    pub stack: Option<u64>,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self {
            time: self.time.max(other.time),
            memory: self.memory.max(other.memory),
            stack: self.stack.max(other.stack),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Finished,
    Crashed(Crash),
    OutOfTime,
    /// The wall clock ran out while it used next to no CPU time.
    Waiting,
    OutOfMemory,
    TooMuchOutput,
}

impl End {
    /// Whether the run was stopped at a limit.
    pub fn is_overrun(self) -> bool {
        !matches!(self, Self::Finished | Self::Crashed(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// The program's own choice, or its runtime's.
    ExitCode(i32),
    BadAccess,
    DivisionByZero,
    /// Any other signal, or on Windows any other exception.
    Signal(i32),
}

pub struct Run {
    pub end: End,
    pub stdout: String,
    pub stderr: String,
    pub usage: Usage,
    /// By the wall clock, with all its retries, but not the waits for other runs.
    pub took: Duration,
    /// Whether it is known to have read its standard input. Through `/dev/stdin` that goes unseen.
    pub read_input: bool,
    pub overflowed_stack: bool,
}

#[derive(Clone)]
pub(super) struct Launch {
    pub words: Vec<OsString>,
    /// Where a built program runs. A command runs where the user is.
    pub folder: Option<PathBuf>,
}

impl Launch {
    /// A run that ends just past the time limit is repeated alone, and the quickest counts.
    pub fn run(&self, input: &str, limits: Limits) -> Result<Run> {
        let mut run = self.run_holding(MACHINE.read(), input, limits)?;
        for _ in 0..MOST_RETRIES {
            if run.end == End::OutOfTime && limits.is_near(run.usage.time) {
                let retry = self.run_holding(MACHINE.write(), input, limits)?;
                let took = run.took + retry.took;
                run = Run { took, ..cmp::min_by_key(run, retry, |run| run.usage.time) };
            }
        }
        Ok(run)
    }

    fn run_holding(&self, _lock: impl Sized, input: &str, limits: Limits) -> Result<Run> {
        let started = Instant::now();
        let mut stdin = scratch_file(OpenOptions::new().write(true))?;
        // Appending lets a flood of standard error be thrown away as it comes.
        let stdout = scratch_file(OpenOptions::new().append(true))?;
        let stderr = scratch_file(OpenOptions::new().append(true))?;
        stdin
            .write_all(input.as_bytes())
            .and_then(|()| stdin.rewind())
            .context("cannot write a temporary file")?;

        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env_clear();
        command.envs(env::vars_os().filter(|(name, _)| !changes_runs(&name.to_string_lossy())));
        command.envs(PLAIN_SETTINGS);
        command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        if let Some(folder) = &self.folder {
            // Java cannot write a class with a Korean name in the C locale.
            command.current_dir(folder).env("LC_ALL", "C.UTF-8");
        }
        let process = Process::spawn(&mut command, limits.stack())
            .map_err(|error| Obstacle::CannotRun((&self.words[0]).into(), error))?;
        let (mut end, usage) = supervise(process, &stdout, &stderr, limits)?;

        let kept = if end == End::Finished { MAX_OUTPUT } else { KEPT_OF_FAILED_OUTPUT };
        let (stdout, stderr) = (contents(stdout, kept)?, contents(stderr, MAX_OUTPUT)?);
        let reports = |signs: &[&str]| signs.iter().any(|sign| stderr.contains(sign));
        if matches!(end, End::Crashed(_)) && reports(OUT_OF_MEMORY) {
            end = End::OutOfMemory;
        }
        let filled_stack = usage.stack.is_some_and(|stack| stack > limits.stack() / 2);
        let overflowed_stack = end != End::Finished
            && (filled_stack || reports(OUT_OF_STACK) || os::is_stack_overflow(end));
        let read_input = stdin.stream_position()? > 0;
        Ok(Run {
            end,
            stdout,
            stderr,
            usage,
            took: started.elapsed(),
            read_input,
            overflowed_stack,
        })
    }
}

/// Whether a variable is one by which terminals and editors colour a program's output, or hook into its runtime.
fn changes_runs(name: &str) -> bool {
    const SIGNS: [&str; 9] = [
        "COLOR",
        "PYTHON",
        "NODE_",
        "JAVA_OPT",
        "JAVA_TOOL",
        "RUBYOPT",
        "PERL5OPT",
        "GODEBUG",
        "LD_PRELOAD",
    ];
    let name = name.to_ascii_uppercase();
    let chooses_tool = ["PATH", "HOME", "VERSION"].iter().any(|end| name.ends_with(end));
    !chooses_tool && SIGNS.iter().any(|sign| name.contains(sign))
}

/// Waits until the process ends or passes a limit, that of time by a clear margin. Either way nothing
/// of it is left running.
fn supervise(
    mut process: Process,
    stdout: &File,
    stderr: &File,
    limits: Limits,
) -> Result<(End, Usage)> {
    let started = Instant::now();
    let mut usage = Usage::default();
    loop {
        let (status, age) = (process.try_wait()?, started.elapsed());
        if status.is_some() || age >= FIRST_MEASUREMENT {
            usage = usage.max(process.usage());
        }
        ensure!(!interrupt::happened(), "interrupted");
        if stderr.metadata()?.len() > MAX_OUTPUT {
            _ = stderr.set_len(0);
        }
        let end = match status {
            _ if usage.memory.is_some_and(|peak| peak > limits.memory) => End::OutOfMemory,
            _ if stdout.metadata()?.len() > MAX_OUTPUT => End::TooMuchOutput,
            _ if usage.time > limits.time.mul_f64(NEAR) => End::OutOfTime,
            Some(status) if status.success() => End::Finished,
            Some(status) => End::Crashed(os::crash_of(status)),
            None if age > limits.time + GRACE + usage.time * MOST_SLOWDOWN => End::Waiting,
            None => {
                thread::sleep((age / POLLS_PER_AGE).clamp(SHORTEST_POLL, LONGEST_POLL));
                continue;
            }
        };
        return Ok((if usage.time > limits.time { End::OutOfTime } else { end }, usage));
    }
}

/// A file without a name.
fn scratch_file(options: &mut OpenOptions) -> Result<File> {
    let create = |path: &Path| options.read(true).create_new(true).open(path);
    let named = tempfile::Builder::new().prefix("tetromax-").make(create);
    Ok(named.context("cannot make a temporary file")?.into_file())
}

fn contents(mut file: File, most: u64) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
