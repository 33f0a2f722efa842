//! A judgement as JSON. Only the messages depend on the language.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value as Json, json};
use tetromax_terminal::{Language, file};

use super::{NOT_JUDGED, last_lines, name_of, names, wording};
use crate::finding::Finding;
use crate::{Failure, Judgement, Tested};

const MOST_OUTPUT_CHARACTERS: usize = 4096;

pub fn of(judgement: &Judgement, language: Language) -> Json {
    let Judgement { verdict, tested, failure, findings, remarks, compiler_output } = judgement;
    let mut report = json!({
        "verdict": name_of(*verdict),
        "counterexample": failure.as_ref().map(counterexample),
        "findings": Json::from_iter(findings.iter().map(|each| finding(each, language))),
    });
    let Some(Tested { passed, worst, limits, .. }) = tested else {
        report["compiler_output"] = json!(compiler_output);
        return report;
    };
    report["passed"] = json!(passed);
    report["worst"] = json!({"seconds": worst.time.as_secs_f64(), "bytes": worst.memory});
    report["limits"] = json!({"seconds": limits.time.as_secs_f64(), "bytes": limits.memory});
    report["warnings"] = remarks.iter().map(|each| wording::remark(each, language)).collect();
    if !compiler_output.is_empty() {
        report["compiler_warnings"] = json!(compiler_output);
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
            "error": format!("{error:#}"),
        }),
    };
    if let Some(fields) = report.as_object_mut() {
        fields.shift_insert(0, "file".into(), json!(file::text(path)));
    }
    report
}

fn counterexample(Failure { board, run }: &Failure) -> Json {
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
