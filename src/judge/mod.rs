//! A local judge for the exercise, which says why a solution is wrong.
//!
//! [`program`] builds and runs a solution, the [`lab`] tries it on [`boards`], and after a failure
//! [`shrink`] finds the plainest board that shows it and [`diagnosis`] finds the cause by experiment.

pub mod boards;
mod diagnosis;
mod lab;
pub mod program;
pub mod report;
mod shrink;

use std::sync::Arc;

use anyhow::Result;
use boards::{Board, TestSet};
use diagnosis::Finding;
use lab::{Grade, Lab};
use program::{Program, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
}

/// What a check found.
pub struct Judgement {
    pub verdict: Verdict,
    /// The boards that were passed before the first failure, or all of them.
    pub passed: usize,
    pub worst: program::Usage,
    pub counterexample: Option<(Board, Arc<Run>)>,
    pub findings: Vec<Finding>,
}

pub fn check(program: &Program, seed: u64) -> Result<Judgement> {
    let (tests, mut lab) = (TestSet::new(seed), Lab::new(program));
    let mut judgement = Judgement {
        verdict: Verdict::Accepted,
        passed: 0,
        worst: program::Usage::default(),
        counterexample: None,
        findings: Vec::new(),
    };
    // The samples go first, so that a program that hangs costs one wait.
    let (samples, rest) = tests.small.split_at(boards::SAMPLES.len());
    for (stage, in_parallel) in [(samples, false), (rest, true), (&tests.large[..], false)] {
        if in_parallel {
            lab.run_until_failure(stage.iter().map(|test| &test.board), tests.len())?;
        }
        for test in stage {
            lab.show_progress(judgement.passed, tests.len());
            let run = lab.run(&test.board)?;
            if let Some(verdict) = Grade::strict(&test.board, &run).verdict() {
                let (board, findings) = diagnosis::explain(&mut lab, &tests, &test.board)?;
                let run = lab.recall(&board).unwrap_or(run);
                return Ok(Judgement {
                    verdict,
                    counterexample: Some((board, run)),
                    findings,
                    ..judgement
                });
            }
            judgement.passed += 1;
            judgement.worst = judgement.worst.max(run.usage);
        }
    }
    Ok(judgement)
}
