//! The steps of every method from a start, packed small. Seen from their start, most steps are the
//! same everywhere but for the sum, so each such pattern is stored once.

use std::collections::HashMap;

use anyhow::Result;
use serde_json::{Value as Json, json};
use tetromax::{Cell, Method, Shape, Spot, Value};

use crate::story::{self, Event, Frame, spot_of};
use crate::{Lesson, code, words};

/// A step without its sum. Spots are counted from the start.
#[derive(PartialEq, Eq, Hash)]
struct Pattern {
    method: &'static str,
    event: Event,
    cells: Vec<Spot>,
    focus: Option<Spot>,
    shape: Option<Shape>,
}

pub struct Recorder<'a> {
    lesson: &'a Lesson<'a>,
    orientations: &'a [Shape],
    numbers: HashMap<Pattern, usize>,
    pub patterns: Vec<Json>,
}

impl<'a> Recorder<'a> {
    pub fn new(lesson: &'a Lesson<'a>, orientations: &'a [Shape]) -> Self {
        Self { lesson, orientations, numbers: HashMap::new(), patterns: Vec::new() }
    }

    /// Each step is two numbers: of its pattern, and of its sum among those of this start.
    pub fn record(&mut self, start: Cell) -> Result<Json> {
        let mut sums: Vec<Option<Value>> = Vec::new();
        let mut methods: Vec<Vec<usize>> = Vec::new();
        for &method in Method::TEXTBOOK {
            let mut steps = Vec::new();
            for frame in story::narrate(self.lesson.grid, method, start)? {
                let sum = number_in(&mut sums, frame.sum);
                steps.extend([self.pattern_number(method, frame, spot_of(start)), sum]);
            }
            methods.push(steps);
        }
        let sums: Json = sums.iter().map(|sum| sum.map(|sum| sum.to_string())).collect();
        Ok(json!({"start": start, "sums": sums, "steps": methods}))
    }

    fn pattern_number(&mut self, method: Method, frame: Frame, start: Spot) -> usize {
        let from_start = |(row, col): Spot| (row - start.0, col - start.1);
        let pattern = Pattern {
            method: method.name(),
            event: frame.event,
            cells: frame.cells.into_iter().map(from_start).collect(),
            focus: frame.focus.map(from_start),
            shape: frame.shape,
        };
        if let Some(&number) = self.numbers.get(&pattern) {
            return number;
        }
        let number = self.patterns.len();
        self.patterns.push(self.describe(method, &pattern));
        self.numbers.insert(pattern, number);
        number
    }

    fn describe(&self, method: Method, pattern: &Pattern) -> Json {
        let Pattern { event, cells, focus, shape, .. } = pattern;
        json!({
            "kind": kind(*event),
            "text": words::template(method, *event, self.lesson.language),
            "line": code::line_of(method, self.lesson.has_holes, *event),
            "isWalk": event.is_walk(),
            "cells": cells,
            "focus": focus,
            "orientation": self.orientations.iter().position(|known| Some(known) == shape.as_ref()),
        })
    }
}

/// The place of `sum` among `sums`, to which it is added if it is new.
fn number_in(sums: &mut Vec<Option<Value>>, sum: Option<Value>) -> usize {
    if let Some(number) = sums.iter().position(|&known| known == sum) {
        return number;
    }
    sums.push(sum);
    sums.len() - 1
}

/// The `Kind` of `script/data.js`.
fn kind(event: Event) -> &'static str {
    match event {
        Event::Start | Event::Enter | Event::Enqueue | Event::Listed => "add",
        Event::NoStart | Event::Blocked(_) => "blocked",
        Event::Leave => "leave",
        Event::Dequeue => "dequeue",
        Event::Cross { arms: 4 } => "drop",
        Event::Tees | Event::Cross { .. } => "tees",
        Event::Orientation { mirrored: false, turns: 0, .. } => "take",
        Event::Orientation { mirrored: true, turns: 0, .. } => "mirror",
        Event::Orientation { .. } => "turn",
        Event::Misfit(_) => "misfit",
        Event::Compare { .. } if event.is_new_best() => "best",
        Event::Compare { .. } => "piece",
    }
}
