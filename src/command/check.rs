//! `tetromax check`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::{Exit, parse_seconds};
use crate::judge::program::{Chosen, CompileError, Program};
use crate::judge::{self, Verdict, report};
use crate::system::{console, file, interrupt};

pub const EXAMPLES: &str = "\
Examples:
  tetromax check solution.py
  tetromax check Main.java --save failing.txt
  tetromax check -- pypy3 solution.py

The program runs with your rights: this is no sandbox.
Exit codes: 0 accepted, 1 the solution is at fault, 2 bad usage, or no compiler or interpreter.";

#[derive(clap::Args)]
pub struct Args {
    /// A solution in Python, C, C++, Java, Rust or JavaScript
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Any other program, with its arguments; no shell is used
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The time for one board [default: 2; Java 5; Python and JavaScript 8]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The memory [default: 512; Java, Python and JavaScript 1024]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1 << 24))]
    memory_limit: Option<u64>,
    /// The seed of the random boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write the failing board to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit> {
        if let Some(save) = &self.save {
            file::check_output(
                save,
                self.source.as_deref().into_iter().chain(self.command.iter().map(Path::new)),
            )?;
        }
        // The runs see the interrupt, and end their processes on the way out.
        interrupt::catch(|| {});
        let chosen = Chosen { time: self.time_limit, memory: self.memory_limit };
        let built = match &self.source {
            Some(source) => Program::build(source, chosen)?,
            None => Ok(Program::command(self.command, chosen)),
        };
        let program = match built {
            Ok(program) => program,
            Err(CompileError(said)) => {
                console::print(&if self.json {
                    format!("{}\n", report::compile_error_json(&said))
                } else {
                    report::compile_error_text(&said)
                })?;
                return Ok(Exit::Negative);
            }
        };

        let judgement = judge::check(&program, self.seed)?;
        if let Some((save, (board, _))) = self.save.zip(judgement.counterexample.as_ref()) {
            file::write(&save, board.text().as_bytes())?;
        }
        console::print(&if self.json {
            format!("{}\n", report::json(&judgement, &program))
        } else {
            report::text(&judgement, &program)
        })?;
        Ok(if judgement.verdict == Verdict::Accepted { Exit::Success } else { Exit::Negative })
    }
}
