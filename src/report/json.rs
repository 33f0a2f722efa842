//! The JSON form of a solution.

use anyhow::{Result, ensure};
use serde_json::{Value as Json, json};
use tetromax::{Cell, Layout, Map, Placement, Solution, Value};

use super::answer::Shares;

const MAX_LISTED_CELLS: usize = 100_000_000;

/// A number with the digits that it prints with.
pub fn number(value: Value) -> Json {
    value.to_string().parse().map_or(Json::Null, Json::Number)
}

/// A number without binary noise.
pub fn decimal(value: f64) -> Json {
    number(value.into())
}

fn pair((x, y): (f64, f64)) -> Json {
    json!([decimal(x), decimal(y)])
}

/// Adds those fields of a placement that it has.
pub fn add_disc(
    report: &mut Json,
    centre: Option<Cell>,
    filled: Option<usize>,
    site: Option<&str>,
    map: Option<&Map>,
) {
    if let Some(centre) = centre {
        report["centre"] = json!(centre);
        if let Some(map) = map {
            report["centre_coordinates"] = pair(map.centre(centre));
        }
        if let Some(lonlat) = map.and_then(|map| map.centre_lonlat(centre)) {
            report["centre_lonlat"] = pair(lonlat);
        }
    }
    if let Some(filled) = filled {
        report["filled"] = json!(filled);
    }
    if let Some(site) = site {
        report["site"] = serde_json::from_str(site).unwrap_or_default();
    }
}

/// Adds those fields of a solution that it has.
pub fn add_shares(report: &mut Json, Shares { radius, share, before, coverage }: Shares) {
    let fields = [
        ("radius", radius.map(Json::from)),
        ("share", share.map(Json::from)),
        ("before", before.map(number)),
        ("coverage", coverage.map(Json::from)),
    ];
    for (name, value) in fields {
        if let Some(value) = value {
            report[name] = value;
        }
    }
}

/// All but the cells, for a grid with so many rows and columns.
pub fn brief(solution: &Solution, (rows, cols): (usize, usize), map: Option<&Map>) -> Json {
    let mut report = json!({"rows": rows, "cols": cols, "optimal": solution.is_optimal()});
    if let Some(bound) = solution.bound() {
        report["bound"] = number(bound);
    }
    if let Some(total) = solution.total() {
        report["total"] = number(total);
    }
    add_shares(&mut report, solution.into());
    let placement = |found: &Placement| {
        let shape = found.shape();
        let mut report = json!({"sum": number(found.sum()), "shape": shape.letter(), "perimeter": shape.perimeter()});
        add_disc(&mut report, found.centre(), found.filled(), found.site(), map);
        report
    };
    report["placements"] = solution.placements().iter().map(placement).collect();
    report
}

/// Adds the cells to a [`brief`] report.
pub fn add_cells(report: &mut Json, solution: &Solution, layout: &Layout) -> Result<()> {
    let runs = solution.placements().iter().flat_map(Placement::runs);
    let count: usize = runs.map(|run| run.end - run.start).sum();
    ensure!(
        count <= MAX_LISTED_CELLS,
        "the placements have {count} cells, and --json lists up to the limit of {MAX_LISTED_CELLS}\nhint: --brief leaves them out"
    );
    for (index, placement) in solution.placements().iter().enumerate() {
        let (report, cells) = (&mut report["placements"][index], placement.cells());
        report["cells"] = json!(cells);
        if layout.row_label(0).or(layout.col_label(0)).is_some() {
            let labels = |&(row, col): &Cell| json!([layout.row_label(row), layout.col_label(col)]);
            report["labels"] = cells.iter().map(labels).collect();
        }
        if let Some(map) = layout.map() {
            report["coordinates"] = cells.iter().map(|&cell| pair(map.centre(cell))).collect();
        }
    }
    Ok(())
}
