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
use std::sync::Arc;

use anyhow::Result;
use boards::{Board, Family, Test};
pub use command::{check, generate};
use diagnosis::Diagnosis;
use finding::Finding;
use grade::{Grade, Verdict};
use lab::{Lab, Progress, Setup};
use obstacle::Obstacle;
use program::{CompileError, Limits, Options, Program, Run, Toolchain, Usage};
use remark::Remark;

/// What a check found.
#[derive(Default)]
struct Judgement {
    pub verdict: Verdict,
    /// `None` if it does not compile.
    pub tested: Option<Tested>,
    pub failure: Option<Failure>,
    pub findings: Vec<Finding>,
    pub remarks: Vec<Remark>,
    /// Its errors, or after a failure its warnings.
    pub compiler_output: String,
}

/// How a program did on the boards.
struct Tested {
    pub toolchain: Option<Toolchain>,
    pub limits: Limits,
    /// The boards that were passed before the first failure, or all that were run.
    pub passed: usize,
    /// On those boards, and on one where it broke a limit.
    pub worst: Usage,
}

/// The plainest board that fails as the first one did.
struct Failure {
    pub board: Board,
    pub run: Arc<Run>,
}

fn check_source(path: &Path, options: Options, setup: Setup<'_>) -> Result<Judgement> {
    match Program::build(path, options)? {
        Ok(program) => check_program(&program, setup),
        Err(CompileError(compiler_output)) => Ok(Judgement {
            verdict: Verdict::CompileError,
            findings: diagnosis::of_compile_error(&compiler_output),
            compiler_output,
            ..Judgement::default()
        }),
    }
}

fn check_program(program: &Program, setup: Setup<'_>) -> Result<Judgement> {
    let mut lab = Lab::new(program, setup);
    let (mut judgement, failed) = test(&mut lab)?;
    let Some(failed) = failed else {
        // An array that is a little too short shows on the largest board.
        let samples = setup.tests.all.iter().filter(|test| test.family == Family::Sample);
        let largest = setup.tests.all.iter().max_by_key(|test| test.board.area());
        let boards = Vec::from_iter(samples.chain(largest).map(|test| &test.board));
        judgement.remarks.extend(program.remarks(&boards)?);
        return Ok(judgement);
    };
    let mut diagnosis = Diagnosis::begin(&mut lab, failed)?;
    let (board, run) = (diagnosis.board.clone(), lab.run(&diagnosis.board)?);
    let to_sanitize = if run.end.is_overrun() { &[][..] } else { &[&board, &failed.board] };
    judgement.failure = Some(Failure { board: board.clone(), run });
    (setup.announce)(&judgement)?;

    diagnosis.finish(&mut lab, failed)?;
    judgement.findings = diagnosis.findings;
    judgement.compiler_output = program.warnings()?.into();
    judgement.remarks.extend(program.remarks(to_sanitize)?);
    judgement.remarks.extend(diagnosis.is_cut_short.then_some(Remark::CutShort));
    Ok(judgement)
}

/// Runs the boards that there is time for, up to the first that fails.
fn test<'a>(lab: &mut Lab<'a>) -> Result<(Judgement, Option<&'a Test>)> {
    let Program { toolchain, limits, .. } = *lab.program;
    let mut tested = Tested { toolchain, limits, passed: 0, worst: Usage::default() };
    let (mut failure, mut left_out) = (None, Vec::new());
    'boards: for batch in timetable::batches(lab.tests(), lab.setup.time) {
        lab.prepare_by(batch.iter().map(|&(test, latest)| (&test.board, latest)))?;
        for (test, _) in batch {
            let Some(run) = lab.recall(&test.board) else {
                left_out.push(test);
                continue;
            };
            failure = Grade::strict(&test.board, &run).fault().map(|verdict| (verdict, test));
            if failure.is_none() || run.end.is_overrun() {
                tested.worst = tested.worst.max(run.usage);
            }
            if failure.is_some() {
                break 'boards;
            }
            tested.passed += 1;
        }
    }
    let (verdict, failed) = failure.unzip();
    if tested.passed == 0 && verdict == Some(Verdict::RuntimeError) {
        lab.program.test_tools()?;
    }
    let mut remarks = Vec::new();
    if matches!(verdict, None | Some(Verdict::TimeLimit)) && limits.is_near(tested.worst.time) {
        remarks.push(Remark::Narrow { time: tested.worst.time, limit: limits.time });
    }
    if !left_out.is_empty() {
        let large = left_out.iter().filter(|test| test.family.is_large()).count();
        remarks.push(Remark::LeftOut { small: left_out.len() - large, large });
    }
    let (verdict, tested) = (verdict.unwrap_or_default(), Some(tested));
    Ok((Judgement { verdict, tested, remarks, ..Judgement::default() }, failed))
}
