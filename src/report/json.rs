//! The JSON form of a solution.

use serde_json::{Value as Json, json};
use tetromax::{Layout, Placement, Solution, Value};

/// A number with the digits that it prints with.
pub fn number(value: Value) -> Json {
    value.to_string().parse().map_or(Json::Null, Json::Number)
}

pub fn solution(solution: &Solution, layout: &Layout) -> Json {
    let mut report =
        json!({"rows": layout.rows(), "cols": layout.cols(), "optimal": solution.is_optimal()});
    if let Some(bound) = solution.bound() {
        report["bound"] = number(bound);
    }
    if let Some(total) = solution.total() {
        report["total"] = number(total);
    }
    report["placements"] =
        solution.placements().iter().map(|found| placement(found, layout)).collect();
    report
}

fn placement(placement: &Placement, layout: &Layout) -> Json {
    let cells = placement.cells();
    let shape = placement.shape();
    let mut report = json!({"sum": number(placement.sum()), "shape": shape.letter(), "perimeter": shape.perimeter(), "cells": cells});
    if layout.row_label(0).or(layout.col_label(0)).is_some() {
        report["labels"] = cells
            .iter()
            .map(|&(row, col)| json!([layout.row_label(row), layout.col_label(col)]))
            .collect();
    }
    if let Some(centres) =
        cells.iter().map(|&cell| layout.coordinates(cell)).collect::<Option<Vec<(f64, f64)>>>()
    {
        report["coordinates"] =
            centres.into_iter().map(|(x, y)| json!([number(x.into()), number(y.into())])).collect();
    }
    report
}
