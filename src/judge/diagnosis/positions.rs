//! Rules for where the program misses planted pieces: along an edge, in a corner, or none at all.

use tetromax::{Cell, Shape};

use super::Finding;
use crate::draw::{counted, side_by_side};
use crate::judge::boards::{Plant, orientations};
use crate::system::console;

/// A part of a square board, given the number of its last row.
type Part = (&'static str, fn(Cell, usize) -> bool);

const EDGES: [Part; 4] = [
    ("the first row", |(row, _), _| row == 0),
    ("the last row", |(row, _), last| row == last),
    ("the first column", |(_, col), _| col == 0),
    ("the last column", |(_, col), last| col == last),
];

const CORNERS: [Part; 4] = [
    ("the top left corner", |cell, _| cell == (0, 0)),
    ("the top right corner", |cell, last| cell == (0, last)),
    ("the bottom left corner", |cell, last| cell == (last, 0)),
    ("the bottom right corner", |cell, last| cell == (last, last)),
];

/// A plant on a square board, and whether the program passed over it.
pub struct Trial {
    pub plant: Plant,
    pub missed: bool,
}

impl Trial {
    fn touches(&self, (_, holds): Part) -> bool {
        self.plant.cells.iter().any(|&cell| holds(cell, self.plant.rows - 1))
    }
}

/// Whether there are several trials, and all were missed.
pub fn all_missed<'a>(mut trials: impl Iterator<Item = &'a Trial> + Clone) -> bool {
    trials.clone().count() > 1 && trials.all(|trial| trial.missed)
}

pub fn with_shapes(kind: &'static str, message: String, shapes: &[&Shape]) -> Finding {
    let mut orientations: Vec<Shape> = shapes.iter().copied().cloned().collect();
    orientations.sort_by_key(Shape::letter);
    Finding {
        drawing: side_by_side(&orientations, console::width() - 8),
        orientations,
        ..Finding::new(kind, message)
    }
}

/// Edges and corners that no piece reaches. The trials that they explain are removed.
pub fn dead_parts(trials: &mut Vec<Trial>) -> Option<Finding> {
    let mut dead = Vec::new();
    for parts in [EDGES, CORNERS] {
        let found: Vec<Part> = parts
            .into_iter()
            .filter(|&part| all_missed(trials.iter().filter(|trial| trial.touches(part))))
            .collect();
        trials.retain(|trial| !found.iter().any(|&part| trial.touches(part)));
        dead.extend(found.into_iter().map(|(name, _)| name));
    }
    let message = format!(
        "It never reaches {}: it misses every piece planted there. Look at the bounds of its loops and of its range check.",
        dead.join(" or ")
    );
    (!dead.is_empty()).then(|| Finding::new("missed-positions", message))
}

/// Orientations that are placed, but never against some edge. The trials that they explain are removed.
pub fn awkward_edges(trials: &mut Vec<Trial>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut explained = Vec::new();
    for edge in EDGES {
        let never_there = |shape: &&Shape| {
            all_missed(
                trials.iter().filter(|trial| trial.plant.shape == *shape && trial.touches(edge)),
            )
        };
        let shapes: Vec<&Shape> = orientations().iter().filter(never_there).collect();
        if !shapes.is_empty() {
            let message = format!(
                "It finds {} elsewhere, but never against {}.",
                counted(shapes.len(), "orientation"),
                edge.0
            );
            findings.push(with_shapes("missed-positions", message, &shapes));
            explained.extend(shapes.into_iter().map(|shape| (shape, edge)));
        }
    }
    trials.retain(|trial| {
        !explained.iter().any(|&(shape, edge)| trial.plant.shape == shape && trial.touches(edge))
    });
    findings
}

/// Misses that no edge and no orientation accounts for.
pub fn erratic(missed: &[Plant], depends_on_values: bool) -> Option<Finding> {
    let (example, count) = (missed.first()?, counted(missed.len(), "planted piece"));
    let (kind, rule) = match depends_on_values {
        true => (
            "depends-on-values",
            "Some of them it finds in the same place once their values differ",
        ),
        false => ("missed-positions", "No edge and no orientation accounts for them"),
    };
    let advice = "Look for a bound that prunes too much, cells that are not unmarked, or a best sum that is overwritten.";
    let message = format!("It misses {count}, such as this one. {rule}. {advice}");
    Some(Finding::new(kind, message).showing(&example.board(), &example.cells))
}
