//! A second build, for what the first does not show: warnings, undefined behaviour, and Baekjoon's Java.

use anyhow::Result;

use super::build::Build;
use super::run::{End, Launch, Limits};
use super::toolchain::Toolchain;
use crate::boards::Board;
use crate::{Obstacle, Remark};

/// `-Wall`, but for the warnings that most right solutions draw too.
const WARNINGS: &str =
    "-Wall -Wno-unused -Wno-unused-result -Wno-sign-compare -Wno-misleading-indentation";

const SANITIZERS: &str = "-Og -g -fsanitize=address,undefined -fno-sanitize-recover=all";

/// The sanitizers take about this many times the time and the memory.
const SANITIZER_COST: u32 = 4;

/// How the two sanitizers start to name a cause.
const REPORTS: [&str; 2] = [": runtime error: ", "ERROR: AddressSanitizer: "];

/// What a compiler of C or C++ finds doubtful, and the program with sanitizers if it has them.
#[derive(Default)]
pub(super) struct Review {
    pub warnings: String,
    sanitized: Option<Launch>,
}

impl Review {
    pub fn of(build: &Build) -> Result<Self> {
        if !build.toolchain.is_c_or_cpp() {
            return Ok(Self::default());
        }
        let built = build.again(&format!("{WARNINGS} {SANITIZERS}"))?;
        if built.end != End::Finished {
            return Ok(Self { warnings: build.again(WARNINGS)?.stderr, sanitized: None });
        }
        let words = vec![build.folder.path().join("second").into()];
        let sanitized = Launch { words, ..build.launch.clone() };
        Ok(Self { warnings: built.stderr, sanitized: Some(sanitized) })
    }

    /// The sanitizers are tried on `boards`, up to the first where they stop the program.
    pub fn remarks(&self, build: &Build, boards: &[&Board], limits: Limits) -> Result<Vec<Remark>> {
        let (source, mut remarks) = (&build.source, Vec::new());
        if let Some(sanitized) = &self.sanitized {
            let memory = limits.memory * u64::from(SANITIZER_COST);
            let limits = Limits { time: limits.time * SANITIZER_COST, memory };
            for board in boards {
                let stderr = match sanitized.run(&board.text(), limits) {
                    Err(error) if error.is::<Obstacle>() => break,
                    run => run?.stderr,
                };
                if let Some((line, cause)) = line_and_cause(&stderr, &source.name) {
                    let file = source.original.clone();
                    remarks.push(Remark::Undefined { file, line, cause, size: board.size() });
                    break;
                }
            }
        }
        if build.toolchain == Toolchain::Cpp20 {
            remarks.push(Remark::NeedsCpp20);
        }
        if build.toolchain == Toolchain::Java {
            let class = build.launch.words.last().filter(|class| *class != "Main");
            remarks.extend(class.map(|class| Remark::LacksMain(class.to_string_lossy().into())));
            // A compiler that is too old for the flag complains of that, and names no file.
            let stderr = build.again("--release 11 -d second")?.stderr;
            let complaint = stderr.lines().find(|line| line.starts_with(&source.name));
            remarks.extend(complaint.map(|line| Remark::NeedsNewerJava(line.into())));
        }
        Ok(remarks)
    }
}

/// The first line of the source `name` that a sanitizer's report names.
fn line_and_cause(stderr: &str, name: &str) -> Option<(usize, String)> {
    let (before, report) = REPORTS.iter().find_map(|start| stderr.split_once(start))?;
    // Addresses follow the cause, and differ from run to run.
    let cause = report.lines().next()?.split(" on ").next()?;
    let words = cause.split(' ').filter(|word| !word.starts_with("0x"));
    let place = format!("{name}:");
    let (_, after) = before.rsplit('\n').next()?.split_once(&place).or(report.split_once(&place))?;
    let line = after.split(|mark: char| !mark.is_ascii_digit()).next()?.parse().ok()?;
    Some((line, words.collect::<Vec<&str>>().join(" ")))
}
