//! The placements as a table: a row for each, with its place and the columns of its site.

use serde_json::{Map as Object, Value as Json};
use tetromax::{Map, Value};

use crate::report::answer::{Answer, Placed};

/// Without it, Excel takes a file for the machine's own code page.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A spreadsheet runs a text that starts with one of these as a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub fn table(map: Option<&Map>, answer: &Answer) -> String {
    let points: Vec<(f64, f64)> = answer.pieces.iter().map(|piece| middle(piece, map)).collect();
    let lonlats: Option<Vec<(f64, f64)>> =
        points.iter().map(|&point| map?.lonlat_of(point)).collect();
    let (axes, points) = match lonlats.filter(|_| map.is_some()) {
        Some(lonlats) => (["longitude", "latitude"], lonlats),
        None => (["x", "y"], points),
    };
    let site = |piece: &Placed| serde_json::from_str(piece.site.as_deref()?).ok();
    let sites: Vec<Object<String, Json>> =
        answer.pieces.iter().map(|piece| site(piece).unwrap_or_default()).collect();
    // An object keeps its names once each, in the order in which they come.
    let columns: Object<String, Json> = sites.iter().flat_map(|site| site.clone()).collect();

    let mut header: Vec<String> = ["rank", "sum", axes[0], axes[1]].map(String::from).into();
    for name in columns.keys() {
        let mut name = name.clone();
        while header.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "site_");
        }
        header.push(name);
    }
    let mut table = String::from(BYTE_ORDER_MARK) + &line(header.iter().map(|name| text(name)));
    for (index, (piece, site)) in answer.pieces.iter().zip(&sites).enumerate() {
        let (x, y) = points[index];
        let own = [Value::Integer(index as i128 + 1), piece.sum, x.into(), y.into()]
            .map(|number| number.to_string());
        table += &line(own.into_iter().chain(columns.keys().map(|name| field(site.get(name)))));
    }
    table
}

/// x and y of its centre, or else of its centroid.
fn middle(piece: &Placed, map: Option<&Map>) -> (f64, f64) {
    if let (Some(centre), Some(map)) = (piece.centre, map) {
        return map.centre(centre);
    }
    let (row, col) =
        piece.centre.map(|(row, col)| (row as f64 + 0.5, col as f64 + 0.5)).unwrap_or_else(|| {
            let (mut rows, mut cols) = (0.0, 0.0);
            for run in &piece.runs {
                let cells = (run.end - run.start) as f64;
                rows += cells * (run.row as f64 + 0.5);
                cols += cells * (run.start + run.end) as f64 / 2.0;
            }
            (rows / piece.size() as f64, cols / piece.size() as f64)
        });
    map.map_or((col, row), |map| map.point_at(row, col))
}

fn line(fields: impl Iterator<Item = String>) -> String {
    fields.collect::<Vec<String>>().join(",") + "\r\n"
}

fn field(value: Option<&Json>) -> String {
    match value {
        None | Some(Json::Null) => String::new(),
        Some(Json::String(words)) => text(words),
        Some(Json::Number(number)) => number.to_string(),
        Some(other) => text(&other.to_string()),
    }
}

/// A user's text, in quotes where it needs them. One that would be a formula gets an apostrophe.
fn text(words: &str) -> String {
    let is_number = words.parse().is_ok_and(f64::is_finite);
    let guard = if words.trim_start_matches(' ').starts_with(FORMULA_STARTS) && !is_number {
        "'"
    } else {
        ""
    };
    if words.contains([',', ';', '"', '\n', '\r', '\t']) {
        format!("\"{guard}{}\"", words.replace('"', "\"\""))
    } else {
        format!("{guard}{words}")
    }
}
