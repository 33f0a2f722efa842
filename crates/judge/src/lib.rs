//! A local judge for the exercise, which says why a solution is wrong.
//!
//! `program` builds and runs a solution, and the `lab` tries it on `boards`, by a `timetable`. After
//! a failure, `diagnosis` finds the plainest board that shows it, and the cause by experiment.
//! Each result is a `finding`, which `report` words. `class` does all that for many programs.
//!
//! It is internal to the `tetromax` command, and has no stable interface.

#[macro_use(worded)]
extern crate tetromax_terminal;

mod boards;
mod class;
mod command;
mod diagnosis;
mod finding;
mod grade;
mod lab;
mod obstacle;
mod program;
mod remark;
mod report;
#[cfg(test)]
mod tests;
mod timetable;
mod workers;

use std::path::Path;

use anyhow::Result;
use boards::{Family, Test};
pub use command::{check, generate};
use diagnosis::Diagnosis;
use finding::Finding;
use grade::{Grade, Verdict};
use lab::{Lab, Progress, Setup};
use obstacle::Obstacle;
use program::{CompileError, Limits, Options, Program, Toolchain, Usage};
use remark::Remark;

/// What a check found.
enum Judgement {
    Unbuilt { compiler_output: String, findings: Vec<Finding> },
    Tested(Box<Tested>),
}

/// How a program did on the boards.
struct Tested {
    pub toolchain: Option<Toolchain>,
    pub limits: Limits,
    /// The boards that were passed before the first failure, or all of them.
    pub passed: usize,
    /// On those boards, and on one where it broke a limit.
    pub worst: Usage,
    pub failure: Option<Diagnosis>,
    pub remarks: Vec<Remark>,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unbuilt { .. } => Verdict::CompileError,
            Self::Tested(_) => self.failure().map_or(Verdict::Accepted, |failure| failure.verdict),
        }
    }

    pub fn failure(&self) -> Option<&Diagnosis> {
        match self {
            Self::Unbuilt { .. } => None,
            Self::Tested(tested) => tested.failure.as_ref(),
        }
    }

    pub fn remarks(&self) -> &[Remark] {
        if let Self::Tested(tested) = self { &tested.remarks } else { &[] }
    }

    pub fn findings(&self) -> &[Finding] {
        match self {
            Self::Unbuilt { findings, .. } => findings,
            Self::Tested(_) => self.failure().map_or(&[], |failure| &failure.findings),
        }
    }
}

fn check_source(path: &Path, options: Options, setup: Setup<'_>) -> Result<Judgement> {
    match Program::build(path, options)? {
        Ok(program) => check_program(&program, setup),
        Err(CompileError(compiler_output)) => {
            let findings = diagnosis::of_compile_error(&compiler_output);
            Ok(Judgement::Unbuilt { compiler_output, findings })
        }
    }
}

fn check_program(program: &Program, setup: Setup<'_>) -> Result<Judgement> {
    let (tests, mut lab) = (setup.tests, Lab::new(program, setup));
    let (toolchain, limits) = (program.toolchain, program.limits);
    let (worst, remarks) = (Usage::default(), Vec::new());
    let mut tested = Tested { toolchain, limits, passed: 0, worst, failure: None, remarks };
    let mut to_sanitize = Vec::new();
    if let Some((test, verdict)) = first_failure(&mut lab, &mut tested)? {
        if tested.passed == 0 && verdict == Verdict::RuntimeError {
            program.test_tools()?;
        }
        tested.failure = Some(Diagnosis::begin(&mut lab, test, verdict)?);
        (setup.announce)(&tested)?;
        if let Some(diagnosis) = &mut tested.failure {
            diagnosis.finish(&mut lab, test)?;
            tested.remarks.extend(diagnosis.is_cut_short.then_some(Remark::CutShort));
            if !diagnosis.run.end.is_overrun() {
                to_sanitize = vec![&diagnosis.board, &test.board];
            }
        }
    } else {
        if limits.is_near(tested.worst.time) {
            tested.remarks.push(Remark::Narrow { time: tested.worst.time, limit: limits.time });
        }
        // An array that is a little too short shows on the largest board.
        let samples = tests.all.iter().filter(|test| test.family == Family::Sample);
        let largest = tests.all.iter().max_by_key(|test| test.board.area());
        to_sanitize.extend(samples.chain(largest).map(|test| &test.board));
    }
    tested.remarks.splice(..0, program.remarks(&to_sanitize)?);
    Ok(Judgement::Tested(Box::new(tested)))
}

/// Runs the boards that there is time for, and notes in `tested` how that went.
fn first_failure<'a>(
    lab: &mut Lab<'a>,
    tested: &mut Tested,
) -> Result<Option<(&'a Test, Verdict)>> {
    // The samples run alone, so that a program that hangs costs one wait, and so do the large
    // boards, so that they do not slow each other down.
    let runs_alone = |test: &Test| test.family == Family::Sample || test.family.is_large();
    let slots = timetable::of(lab.tests(), lab.setup.time);
    let (mut failure, mut left_out) = (None, Vec::new());
    'boards: for batch in
        slots.chunk_by(|(one, _), (next, _)| !runs_alone(one) && !runs_alone(next))
    {
        lab.prepare_by(batch.iter().map(|&(test, latest)| (&test.board, latest)))?;
        for &(test, _) in batch {
            let Some(run) = lab.recall(&test.board) else {
                left_out.push(test);
                continue;
            };
            failure = Grade::strict(&test.board, &run).fault().map(|verdict| (test, verdict));
            if failure.is_none() || run.end.is_overrun() {
                tested.worst = tested.worst.max(run.usage);
            }
            if failure.is_some() {
                break 'boards;
            }
            tested.passed += 1;
        }
    }
    if !left_out.is_empty() {
        let large = left_out.iter().filter(|test| test.family.is_large()).count();
        tested.remarks.push(Remark::LeftOut { small: left_out.len() - large, large });
    }
    Ok(failure)
}
