//! A judgement as JSON. Only the messages depend on the language.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value as Json, json};
use tetromax_terminal::{Language, file};

use super::{NOT_JUDGED, last_lines, name_of, names, wording};
use crate::Judgement;
use crate::diagnosis::Diagnosis;
use crate::finding::Finding;

const MOST_OUTPUT_CHARACTERS: usize = 4096;

pub fn of(judgement: &Judgement, language: Language) -> Json {
    let verdict = name_of(judgement.verdict());
    let findings: Json = judgement.findings().iter().map(|each| finding(each, language)).collect();
    let tested = match judgement {
        Judgement::Tested(tested) => tested,
        Judgement::Unbuilt { compiler_output, .. } => {
            return json!({
                "verdict": verdict,
                "counterexample": null,
                "findings": findings,
                "compiler_output": compiler_output,
            });
        }
    };
    let mut report = json!({
        "verdict": verdict,
        "passed": tested.passed,
        "worst": {"seconds": tested.worst.time.as_secs_f64(), "bytes": tested.worst.memory},
        "limits": {"seconds": tested.limits.time.as_secs_f64(), "bytes": tested.limits.memory},
        "counterexample": tested.failure.as_ref().map(counterexample),
        "findings": findings,
        "warnings": Json::from_iter(tested.remarks.iter().map(|each| wording::remark(each, language))),
    });
    if let Some(failure) = &tested.failure
        && !failure.warnings.is_empty()
    {
        report["compiler_warnings"] = json!(failure.warnings);
    }
    report
}

/// One of several programs: its file, and then its judgement or why there is none.
pub fn of_file(path: &Path, outcome: &Result<Judgement>, language: Language) -> Json {
    let mut report = match outcome {
        Ok(judgement) => of(judgement, language),
        Err(error) => json!({
            "verdict": NOT_JUDGED,
            "counterexample": null,
            "findings": [],
            "error": wording::error(error, language),
        }),
    };
    if let Some(fields) = report.as_object_mut() {
        fields.shift_insert(0, "file".into(), json!(file::text(path)));
    }
    report
}

fn counterexample(Diagnosis { board, run, .. }: &Diagnosis) -> Json {
    json!({
        "input": board.text(),
        "expected": board.answer(),
        "output": String::from_iter(run.stdout.chars().take(MOST_OUTPUT_CHARACTERS)),
        "cells": board.best().cells(),
        "stderr": last_lines(&run.stderr).join("\n"),
    })
}

fn finding(finding: &Finding, language: Language) -> Json {
    let mut entry =
        json!({"kind": names::kind(finding), "message": wording::finding(finding, language)});
    if !finding.orientations().is_empty() {
        entry["orientations"] =
            finding.orientations().iter().map(|shape| json!(shape.cells())).collect();
    }
    entry
}
