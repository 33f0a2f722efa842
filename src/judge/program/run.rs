//! One run of a program, watched against its limits.
//!
//! Its three streams are files, not pipes. So a program that never reads, or leaves a child holding
//! its output, cannot block us.

use std::ffi::OsString;
use std::fmt;
use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::os::Process;
use crate::system::{file, interrupt};

/// The most standard output that is allowed, and the most standard error that is kept.
const MAX_OUTPUT: u64 = 8 << 20;

/// How runtimes say that they ran out of memory.
const OUT_OF_MEMORY: [&str; 4] =
    ["MemoryError", "std::bad_alloc", "heap out of memory", "memory allocation of"];

#[derive(Clone, Copy)]
pub struct Limits {
    /// By the clock, so that sleeping and waiting count.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub time: Duration,
    /// The peak, where the system tells it.
    pub memory: Option<u64>,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Finished,
    Crashed(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => f.write_str("finished"),
            Self::Crashed(status) => write!(f, "crashed ({status})"),
            Self::OutOfTime => f.write_str("ran out of time"),
            Self::OutOfMemory => f.write_str("ran out of memory"),
            Self::TooMuchOutput => write!(f, "printed more than {} MiB", MAX_OUTPUT >> 20),
        }
    }
}

pub struct Run {
    pub end: End,
    pub stdout: String,
    pub stderr: String,
    pub usage: Usage,
}

pub struct Launch {
    pub words: Vec<OsString>,
    /// Where a built program runs. A command runs where the user is.
    pub folder: Option<PathBuf>,
}

impl Launch {
    pub fn run(&self, input: &str, limits: Limits) -> Result<Run> {
        let [mut stdin, stdout, stderr] =
            [scratch_file(false)?, scratch_file(true)?, scratch_file(true)?];
        stdin
            .write_all(input.as_bytes())
            .and_then(|()| stdin.rewind())
            .context("cannot write a temporary file")?;
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        if let Some(folder) = &self.folder {
            // Java cannot write a class with a Korean name in the C locale.
            command.current_dir(folder).env("LC_ALL", "C.UTF-8");
        }
        let mut process = Process::spawn(&mut command)
            .with_context(|| format!("cannot run {}", file::name(Path::new(&self.words[0]))))?;

        let started = Instant::now();
        let mut usage = Usage::default();
        let end = loop {
            let status = process.try_wait()?;
            usage = Usage { time: started.elapsed(), memory: usage.memory.max(process.memory()) };
            ensure!(!interrupt::happened(), "interrupted");
            if stderr.metadata()?.len() > MAX_OUTPUT {
                _ = stderr.set_len(0);
            }
            match status {
                _ if usage.memory > Some(limits.memory) => break End::OutOfMemory,
                _ if stdout.metadata()?.len() > MAX_OUTPUT => break End::TooMuchOutput,
                _ if usage.time > limits.time => break End::OutOfTime,
                Some(status) if status.success() => break End::Finished,
                Some(status) => break End::Crashed(status),
                None => std::thread::sleep(
                    (usage.time / 16).clamp(Duration::from_micros(100), Duration::from_millis(5)),
                ),
            }
        };
        drop(process);

        let most = if end == End::Finished { MAX_OUTPUT } else { 4096 };
        let (stdout, stderr) = (
            contents(stdout, most)?,
            if end == End::Finished { String::new() } else { contents(stderr, MAX_OUTPUT)? },
        );
        let gave_up = matches!(end, End::Crashed(_))
            && OUT_OF_MEMORY.iter().any(|sign| stderr.contains(sign));
        Ok(Run { end: if gave_up { End::OutOfMemory } else { end }, stdout, stderr, usage })
    }
}

/// A file without a name. Appending lets a flood of standard error be thrown away as it comes.
fn scratch_file(append: bool) -> Result<File> {
    let create = |path: &Path| {
        OpenOptions::new().read(true).write(true).append(append).create_new(true).open(path)
    };
    Ok(tempfile::Builder::new()
        .prefix("tetromax-")
        .make(create)
        .context("cannot make a temporary file")?
        .into_file())
}

fn contents(mut file: File, most: u64) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
