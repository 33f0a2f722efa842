//! A lesson as one self-contained page. The steps of all methods, from every start cell on offer,
//! are recorded here; the page's script only plays them back. `script/data.js` describes the data.

mod labels;
mod record;

use std::collections::BTreeSet;

use anyhow::Result;
use serde_json::{Map, Value as Json, json};
use tetromax::{Cell, Method, Shape};

use super::{Lesson, REACH, code, walked_and_missed, walks, words};
use record::Recorder;
use tetromax_terminal::draw::View;

/// The side of the area whose cells are offered as starts. A start adds about 6 kB, so this and two
/// small areas keep a page under 2 MB.
const AREA: usize = 12;

/// The side of an area that is added for a piece elsewhere. It holds any tetromino.
const SMALL_AREA: usize = 5;

/// The modules of the script, each after those that it imports.
const SCRIPT: [&str; 9] = [
    include_str!("script/data.js"),
    include_str!("script/dom.js"),
    include_str!("script/story.js"),
    include_str!("script/window.js"),
    include_str!("script/board.js"),
    include_str!("script/workbench.js"),
    include_str!("script/program.js"),
    include_str!("script/gallery.js"),
    include_str!("script/main.js"),
];

pub struct Page {
    pub html: String,
    /// What the page leaves out.
    pub note: Option<String>,
}

/// The page opens at `start`, or else where `method` finds the answer.
pub fn render(
    lesson: &Lesson<'_>,
    method: Method,
    start: Option<Cell>,
    name: &str,
) -> Result<Page> {
    let areas = areas(lesson, start);
    let starts = cells_of(&areas, 0);
    let note = note(lesson, &areas, starts.len());

    let (walked, missed) = walked_and_missed()?;
    let orientations = [&walked[..], &missed].concat();
    let mut recorder = Recorder::new(lesson, &orientations);
    let recordings = starts.iter().map(|&cell| recorder.record(cell)).collect::<Result<Json>>()?;
    let methods = Method::TEXTBOOK.iter().map(|&method| describe_method(lesson, method));
    let describe_shape = |shape: &Shape| {
        let is_walked = walked.contains(shape);
        json!({"letter": shape.letter(), "cells": shape.cells(), "isWalked": is_walked})
    };
    let answer = lesson.answer.as_ref();
    let labels = labels::all(lesson.language);

    let data = json!({
        "name": name,
        "note": note,
        "labels": Json::from_iter(labels.iter().copied()),
        "board": describe_board(lesson, &areas),
        "answer": answer.map(|best| json!({"sum": best.sum().to_string(), "cells": best.cells()})),
        "conclusion": words::answer(lesson),
        "method": method.name(),
        "start": start,
        "methods": methods.collect::<Result<Json>>()?,
        "orientations": orientations.iter().map(describe_shape).collect::<Json>(),
        "patterns": recorder.patterns,
        "recordings": recordings,
    });
    Ok(Page { html: assemble(&labels, &data), note })
}

/// The area around the start, and one for the answer and for the best T where they lie outside it.
fn areas<'a>(lesson: &Lesson<'a>, start: Option<Cell>) -> Vec<View<'a>> {
    let around = |cells: &[Cell], side| View::around(lesson.grid, cells, side, side);
    let mut areas = vec![match (start, &lesson.answer) {
        (Some(start), _) => around(&[start], AREA),
        (None, Some(answer)) => around(answer.cells(), AREA),
        (None, None) => around(&[(0, 0)], AREA),
    }];
    for piece in [&lesson.answer, &lesson.best_tee].into_iter().flatten() {
        let holds_piece = |area: &View<'_>| piece.cells().iter().all(|&cell| area.contains(cell));
        if !areas.iter().any(holds_piece) {
            areas.push(around(piece.cells(), SMALL_AREA));
        }
    }
    areas
}

/// The cells of the areas, and those up to `margin` outside them, perhaps past the grid's far edges.
fn cells_of(areas: &[View<'_>], margin: usize) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    for View { rows, cols, .. } in areas {
        for row in rows.start.saturating_sub(margin)..rows.end + margin {
            for col in cols.start.saturating_sub(margin)..cols.end + margin {
                cells.insert((row, col));
            }
        }
    }
    cells
}

fn note(lesson: &Lesson<'_>, areas: &[View<'_>], starts: usize) -> Option<String> {
    if starts == lesson.grid.rows() * lesson.grid.cols() {
        return None;
    }
    let area = areas[0].caption(lesson.language)?;
    Some(lesson.language.pick(
        format!("This page holds the starts in {area}, and those of the best piece and the best T. For others, make it again with --start."),
        format!("이 페이지에서는 {area}, 그리고 정답과 합이 가장 큰 T 모양 주변에서만 시작할 수 있습니다. 다른 칸에서 시작하려면 --start 옵션으로 다시 만드세요."),
    ))
}

fn describe_board(lesson: &Lesson<'_>, areas: &[View<'_>]) -> Json {
    let view = areas[0].clone().labelled(lesson.layout);
    let (mut values, mut row_labels, mut col_labels) = (Map::new(), Map::new(), Map::new());
    for (row, col) in cells_of(areas, REACH) {
        if let Some(value) = lesson.grid.get(row, col) {
            values.insert(format!("{row},{col}"), value.to_string().into());
        }
        if let Some(label) = view.row_label(row) {
            row_labels.insert(row.to_string(), label.into());
        }
        if let Some(label) = view.col_label(col) {
            col_labels.insert(col.to_string(), label.into());
        }
    }
    let spans = |View { rows, cols, .. }: &View<'_>| {
        json!([[rows.start, rows.end - 1], [cols.start, cols.end - 1]])
    };
    json!({
        "size": [lesson.grid.rows(), lesson.grid.cols()],
        "values": values,
        "labels": [row_labels, col_labels],
        "areas": areas.iter().map(spans).collect::<Json>(),
    })
}

fn describe_method(lesson: &Lesson<'_>, method: Method) -> Result<Json> {
    let language = lesson.language;
    let describe_line = |line: &code::Line| json!([line.code, line.comment(language)]);
    let (kind, title, entry) = labels::store(method, language);
    Ok(json!({
        "name": method.name(),
        "idea": words::idea(method, language),
        "walks": walks(method),
        "code": code::listing(method, lesson.has_holes).iter().map(describe_line).collect::<Json>(),
        "store": {"kind": kind, "title": title, "entry": entry},
        "answerStart": lesson.start_finding(method, lesson.answer.as_ref())?,
        "teeStart": lesson.start_finding(method, lesson.best_tee.as_ref())?,
    }))
}

fn assemble(labels: &[(&str, &str)], data: &Json) -> String {
    let mut html = include_str!("page.html").to_string();
    for (key, label) in labels {
        html = html.replace(&["{{", key, "}}"].concat(), label);
    }
    // Joined into one module, the script has nothing left to import.
    let lines = SCRIPT.iter().flat_map(|module| module.lines());
    let script: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
    // The data goes in last, and without a "<", so that no name in it can become markup.
    html.replace("/* layout */", include_str!("layout.css"))
        .replace("/* parts */", include_str!("parts.css"))
        .replace("/* script */", &script.join("\n"))
        .replace("/* data */", &data.to_string().replace('<', "\\u003c"))
}
