//! `tetromax check`.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::RangedU64ValueParser;
use tetromax_terminal::progress::Bar;
use tetromax_terminal::{Exit, Lang, Language, console, file, interrupt};

use crate::boards::{MAX_SIDE, MIN_SIDE, TestSet};
use crate::class::Class;
use crate::program::{Options, Program};
use crate::report::table::{self, Table};
use crate::report::text::Report;
use crate::report::{json, wording};
use crate::timetable::TIME_FOR_A_CHECK;
use crate::{Judgement, Obstacle, Progress, Setup, Verdict, check_program, check_source, workers};

/// For the end of the help.
pub const EXAMPLES: &str = "\
Examples:
  tetromax check solution.py
  tetromax check solution.py --pypy --lang ko
  tetromax check Main.java --save failing.txt
  tetromax check submissions --csv > grades.csv
  tetromax check -- ruby solution.rb

The programs run with your rights: this is no sandbox.
Exit codes: 0 accepted, 1 a solution is at fault, 2 bad usage, or no working compiler or interpreter.";

#[derive(clap::Args)]
#[expect(missing_docs, reason = "clap would print it in the help")]
pub struct Args {
    /// A solution in Python, C, C++, Java, Kotlin, Go, Rust or JavaScript; several, or folders of them, give a table
    #[arg(value_name = "SOURCE", required_unless_present = "command", conflicts_with = "command")]
    sources: Vec<PathBuf>,
    /// Any other program, with its arguments; no shell is used
    #[arg(last = true, conflicts_with_all = ["pypy", "encoding", "csv", "reports"])]
    command: Vec<OsString>,
    #[command(flatten)]
    options: Options,
    /// The longest side of a board, for versions of the exercise with smaller ones
    #[arg(long, value_name = "N", default_value_t = MAX_SIDE, value_parser = RangedU64ValueParser::<usize>::from(MIN_SIDE as u64..=MAX_SIDE as u64))]
    max_side: usize,
    /// The seed of the random boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write the failing board to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// With the table: write each program's full report and failing board to this folder
    #[arg(long, value_name = "FOLDER")]
    reports: Option<PathBuf>,
    #[command(flatten)]
    lang: Lang,
    /// Print a JSON object for each program, one a line
    #[arg(long)]
    json: bool,
    /// Print the table of programs for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Args {
    /// Runs the subcommand.
    pub fn run(self) -> Result<Exit> {
        let language = self.lang.choose();
        // The runs see the interrupt, and end their processes on the way out.
        interrupt::catch(|| {});
        let is_class = self.csv
            || self.reports.is_some()
            || self.sources.len() > 1
            || self.sources.iter().any(|path| path.is_dir());
        if is_class { self.check_class(language) } else { self.check_one(language) }
    }

    fn check_one(&self, language: Language) -> Result<Exit> {
        if let Some(save) = &self.save {
            let inputs =
                self.sources.iter().map(PathBuf::as_path).chain(self.command.iter().map(Path::new));
            file::check_output(save, inputs)
                .map_err(|error| Obstacle::CannotSave(save.clone(), error))?;
        }
        let options = self.options.for_sources(&self.sources)?;
        let (tests, bar) = (&TestSet::new(self.seed, self.max_side), Bar::default());
        let (width, printed) = (console::width(), Cell::new(0));
        let report = || Report::new(language, width, None);
        let notify = &|progress| wording::show(progress, &bar, language);
        let announce = &|judgement: &Judgement| {
            let start = if self.json { String::new() } else { report().start(judgement).into() };
            printed.set(start.len());
            bar.clear();
            console::print(&start)
        };
        let (time, threads) = (TIME_FOR_A_CHECK, workers::available());
        let setup = Setup { tests, time, threads, notify, announce };
        let judgement = match self.sources.first() {
            Some(source) => check_source(source, options, setup)?,
            None => check_program(&Program::command(self.command.clone(), options), setup)?,
        };
        bar.clear();
        if let (Some(save), Some(failure)) = (&self.save, &judgement.failure) {
            file::write(save, failure.board.text().as_bytes())
                .map_err(|error| Obstacle::CannotSave(save.clone(), error))?;
        }
        if self.json {
            console::print(&format!("{}\n", json::of(&judgement, language)))?;
        } else {
            console::print(&report().of(&judgement)[printed.get()..])?;
        }
        Ok(exit_for(&[Some(judgement.verdict)]))
    }

    fn check_class(&self, language: Language) -> Result<Exit> {
        ensure!(self.save.is_none(), Obstacle::SavingSeveral);
        let class = Class::gather(&self.sources, self.reports.as_deref())?;
        let options = self.options.for_sources(&class.entries)?;
        let reports = self.reports.as_ref().map(|folder| {
            class
                .report_paths(folder)
                .with_context(|| format!("cannot write reports to {}", file::name(folder)))
        });
        let (reports, skipped) = (reports.transpose()?.unwrap_or_default(), class.skipped());
        if !skipped.is_empty() {
            console::say(&wording::skipped(&skipped, language));
        }

        let (table, bar) = (Table::new(&class.entries, language), Bar::default());
        if !self.csv && !self.json {
            console::print(&table.heading())?;
        }
        // Whether a CSV needs a byte order mark shows only at its end.
        let (mut verdicts, mut csv_rows) = (Vec::new(), String::new());
        let checked =
            class.check(options, &TestSet::new(self.seed, self.max_side), |number, outcome| {
                let path = &class.entries[number];
                bar.clear();
                if self.csv {
                    csv_rows += &table::csv_row(path, &outcome, language)?;
                } else if self.json {
                    console::print(&format!("{}\n", json::of_file(path, &outcome, language)))?;
                } else {
                    console::print(&table.row(path, &outcome))?;
                }
                if let Some(files) = reports.get(number) {
                    write_report(path, &outcome, files, language)?;
                }
                verdicts.push(outcome.ok().map(|judgement| judgement.verdict));
                let (done, total) = (verdicts.len(), class.entries.len());
                wording::show(Progress::Grading { done, total }, &bar, language);
                Ok(())
            });
        bar.clear();
        if self.csv {
            console::print(&table::csv(&csv_rows, language))?;
        }
        checked?;
        if !self.csv && !self.json {
            console::print(&table.summary(&verdicts, &class.students))?;
            if reports.is_empty() {
                console::print(language.pick(
                    "--reports FOLDER writes each full report.\n",
                    "반례와 자세한 원인은 --reports FOLDER 옵션으로 저장합니다.\n",
                ))?;
            }
        }
        Ok(exit_for(&verdicts))
    }
}

fn write_report(
    source: &Path,
    outcome: &Result<Judgement>,
    [report, board]: &[PathBuf; 2],
    language: Language,
) -> Result<()> {
    let name = file::name(board.file_name().unwrap_or_default().as_ref());
    if let Ok(Judgement { failure: Some(failure), .. }) = outcome {
        file::write(board, failure.board.text().as_bytes())?;
    } else if fs::read_to_string(report).is_ok_and(|earlier| earlier.contains(&name)) {
        // The board of an earlier check would belie this report.
        _ = fs::remove_file(board);
    }
    let text = match outcome {
        Ok(judgement) => Report::new(language, usize::MAX, Some(&name)).of(judgement),
        Err(error) => format!("{error:#}\n"),
    };
    file::write(report, format!("{}\n\n{}", file::name(source), console::plain(&text)).as_bytes())
}

/// `None` stands for a program that could not be judged.
fn exit_for(verdicts: &[Option<Verdict>]) -> Exit {
    if verdicts.iter().flatten().any(|&verdict| verdict != Verdict::Accepted) {
        Exit::Negative
    } else if verdicts.contains(&None) {
        Exit::Refused
    } else {
        Exit::Success
    }
}
