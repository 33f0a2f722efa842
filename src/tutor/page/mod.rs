//! A lesson as one self-contained page. The stories of all methods, from every start cell on offer,
//! are recorded here; the page's script only plays them back.

use std::collections::HashMap;
use std::hash::Hash;

use anyhow::Result;
use serde_json::{Value as Json, json};
use tetromax::{Cell, Method, Query, Shape, Spot};

use super::story::{self, Frame, Kind};
use super::{Lesson, REACH, idea};
use crate::draw::{View, counted};

/// The rows and columns that are shown, and the steps that are recorded.
const WINDOW: usize = 12;
const MOST_STEPS: usize = 60_000;

/// The page, and a message if it leaves something out.
pub fn render(lesson: &Lesson<'_>, name: &str) -> Result<(String, Option<String>)> {
    let Lesson { grid, start, .. } = *lesson;
    let view = View::around(grid, &[start], WINDOW, WINDOW);
    let mut orientations = Query::new().orientations()?;
    orientations.sort_by_key(Shape::letter);
    let mut recorder =
        Recorder { orientations, templates: Table::default(), sums: Table::default(), steps: 0 };
    let mut stories = Vec::new();
    for cell in starts(lesson, &view) {
        let before = recorder.steps;
        let methods: Vec<Json> = Method::TEXTBOOK
            .iter()
            .map(|&method| Ok(recorder.record(&story::tell(grid, method, cell)?, cell)))
            .collect::<Result<_>>()?;
        if recorder.steps > MOST_STEPS && before > 0 {
            break;
        }
        stories.push(json!({"start": cell, "methods": methods}));
    }

    let message = (stories.len() < grid.rows() * grid.cols()).then(|| {
        let window = view.caption().map(|caption| format!("shows {caption}, and ")).unwrap_or_default();
        format!("This page {window}holds at most {MOST_STEPS} steps: those from {}. For others, make it again with --start.", counted(stories.len(), "start cell"))
    });
    let values: Vec<Vec<Option<String>>> = view
        .rows
        .clone()
        .map(|row| {
            view.cols.clone().map(|col| grid.get(row, col).map(|value| value.to_string())).collect()
        })
        .collect();
    let data = json!({
        "name": name,
        "message": message,
        "rows": grid.rows(),
        "cols": grid.cols(),
        "corner": [view.rows.start, view.cols.start],
        "values": values,
        "answer": lesson.answer.as_ref().map(|best| json!({"sum": best.sum().to_string(), "cells": best.cells()})),
        "methods": Method::TEXTBOOK.iter().map(|&method| json!({"name": method.name(), "idea": idea(method)})).collect::<Json>(),
        "method": Method::TEXTBOOK.iter().position(|&method| method == lesson.method),
        "orientations": recorder.orientations.iter().map(|shape| json!({"letter": shape.letter(), "cells": shape.cells()})).collect::<Json>(),
        "templates": recorder.templates.items.iter().map(|&(kind, text)| json!({"kind": kind, "text": text})).collect::<Json>(),
        "sums": recorder.sums.items,
        "stories": stories,
    });
    // The data goes in last, and without a "<", so that no name in it can become markup.
    let page = include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", include_str!("page.js"))
        .replace("/* data */", &data.to_string().replace('<', "\\u003c"));
    Ok((page, message))
}

/// The cells whose every piece lies in the view, nearest to the lesson's start first.
fn starts(lesson: &Lesson<'_>, view: &View<'_>) -> Vec<Cell> {
    let Lesson { grid, start, .. } = *lesson;
    let stays_in_view = |&(row, col): &Cell| {
        view.contains((row.saturating_sub(REACH), col.saturating_sub(REACH)))
            && view
                .contains(((row + REACH).min(grid.rows() - 1), (col + REACH).min(grid.cols() - 1)))
    };
    let mut cells: Vec<Cell> = view
        .rows
        .clone()
        .flat_map(|row| view.cols.clone().map(move |col| (row, col)))
        .filter(stays_in_view)
        .collect();
    cells.sort_by_key(|cell| cell.0.abs_diff(start.0) + cell.1.abs_diff(start.1));
    cells
}

/// Gives each distinct item a number.
struct Table<T> {
    items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Table<T> {
    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

struct Recorder {
    orientations: Vec<Shape>,
    templates: Table<(&'static str, &'static str)>,
    sums: Table<String>,
    steps: usize,
}

impl Recorder {
    /// Each frame as `[template, focus and cells, sum, orientation]`, where -1 is none. A spot is two
    /// digits: its row and column from the start's, plus 4. No focus is `--`.
    fn record(&mut self, frames: &[Frame], start: Cell) -> Json {
        self.steps += frames.len();
        let digits = |&(row, col): &Spot| {
            format!("{}{}", row - start.0 as isize + 4, col - start.1 as isize + 4)
        };
        let mut encode = |frame: &Frame| {
            let spots = frame.focus.as_ref().map_or("--".into(), digits)
                + &frame.cells.iter().map(digits).collect::<String>();
            let sum = frame.sum.map(|sum| self.sums.number(sum.to_string()));
            let orientation =
                self.orientations.iter().position(|shape| Some(shape) == frame.shape.as_ref());
            let [sum, orientation] =
                [sum, orientation].map(|number| number.map_or(-1, |number| number as i64));
            json!([
                self.templates.number((kind_name(frame.kind), frame.template)),
                spots,
                sum,
                orientation
            ])
        };
        frames.iter().map(&mut encode).collect()
    }
}

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Enter => "step",
        Kind::Blocked => "blocked",
        Kind::Leave => "back",
        Kind::Enqueue => "enqueue",
        Kind::Dequeue => "dequeue",
        Kind::Listed => "list",
        Kind::Pass => "tee",
        Kind::Orientation { .. } => "turn",
        Kind::Misfit => "misfit",
        Kind::Piece => "piece",
        Kind::Best => "best",
    }
}
