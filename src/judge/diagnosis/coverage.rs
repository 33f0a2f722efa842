//! Which placements does the program never try? A planted piece is the only best one on its board,
//! so an answer that is too low means that this very placement was passed over.

use anyhow::Result;
use tetromax::{Cell, Shape};

use super::Finding;
use crate::draw::{Mark, View, counted, side_by_side};
use crate::judge::boards::{Plant, TestSet, orientations};
use crate::judge::lab::{Grade, Lab};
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
struct Trial {
    plant: Plant,
    missed: bool,
}

impl Trial {
    fn touches(&self, (_, holds): Part) -> bool {
        self.plant.cells.iter().any(|&cell| holds(cell, self.plant.rows - 1))
    }
}

pub fn unreached(lab: &mut Lab<'_>, tests: &TestSet) -> Result<Vec<Finding>> {
    // Only square boards count, so that mixing up N and M is not taken for a missed position.
    let plants = tests
        .small
        .iter()
        .filter_map(|test| test.plant.clone())
        .filter(|plant| plant.rows == plant.cols);
    let mut trials = try_plants(lab, plants.collect())?;
    if trials.iter().all(|trial| trial.missed) {
        return Ok(Vec::new());
    }
    let never_placed = |trials: &[Trial]| -> Vec<&'static Shape> {
        let always_missed =
            |shape: &&Shape| all_missed(trials.iter().filter(|trial| trial.plant.shape == *shape));
        orientations().iter().filter(always_missed).collect()
    };
    let corners = [(false, false), (false, true), (true, false), (true, true)];
    let second_chances = never_placed(&trials)
        .into_iter()
        .flat_map(|shape| corners.map(|corner| Plant::in_corner(8, 8, shape, corner)));
    trials.extend(try_plants(lab, second_chances.collect())?);

    let missing = never_placed(&trials);
    let mut findings = Vec::from_iter(missing_orientations(&missing));
    trials.retain(|trial| !missing.contains(&trial.plant.shape));
    findings.extend(dead_parts(&mut trials));
    findings.extend(awkward_edges(&mut trials));
    findings.extend(other_misses(&trials));
    Ok(findings)
}

/// Leaves out the plants that tell nothing, because the program crashed or added too much.
fn try_plants(lab: &mut Lab<'_>, plants: Vec<Plant>) -> Result<Vec<Trial>> {
    lab.prepare(plants.iter().map(Plant::board).collect::<Vec<_>>().iter())?;
    let mut trials = Vec::new();
    for plant in plants {
        if let grade @ (Grade::Right | Grade::Low) = lab.grade(&plant.board())? {
            trials.push(Trial { plant, missed: grade == Grade::Low });
        }
    }
    Ok(trials)
}

/// Whether there are several trials, and all were missed.
fn all_missed<'a>(mut trials: impl Iterator<Item = &'a Trial> + Clone) -> bool {
    trials.clone().count() > 1 && trials.all(|trial| trial.missed)
}

fn with_shapes(kind: &'static str, message: String, shapes: &[&Shape]) -> Finding {
    let mut orientations: Vec<Shape> = shapes.iter().copied().cloned().collect();
    orientations.sort_by_key(Shape::letter);
    Finding {
        drawing: side_by_side(&orientations, console::width() - 8),
        orientations,
        ..Finding::new(kind, message)
    }
}

fn missing_orientations(missing: &[&Shape]) -> Option<Finding> {
    let are_all = |letters: &str, count: usize| {
        missing.len() == count
            && missing
                .iter()
                .all(|shape| shape.letter().is_some_and(|letter| letters.contains(letter)))
    };
    let advice = if are_all("T", 4) {
        " These are the four Ts. A walk cannot make a T, so a search by DFS or BFS needs a step of its own for them."
    } else if are_all("ZJ", 6) || are_all("SL", 6) || are_all("ZL", 6) || are_all("SJ", 6) {
        " These are mirror images of pieces that it does place. Pieces may be mirrored as well as turned."
    } else {
        ""
    };
    let message = format!(
        "It never places {} of the 19 orientations, wherever on the board they lie.{advice}",
        missing.len()
    );
    (!missing.is_empty()).then(|| with_shapes("missing-orientations", message, missing))
}

/// Edges and corners that no piece reaches. The trials that they explain are removed.
fn dead_parts(trials: &mut Vec<Trial>) -> Option<Finding> {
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
fn awkward_edges(trials: &mut Vec<Trial>) -> Vec<Finding> {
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

fn other_misses(trials: &[Trial]) -> Option<Finding> {
    let missed: Vec<&Plant> =
        trials.iter().filter(|trial| trial.missed).map(|trial| &trial.plant).collect();
    let (example, count) = (missed.first()?, counted(missed.len(), "planted piece"));
    let board = example.board();
    let drawing = View::around(&board.grid(), &[], board.rows, board.cols)
        .draw(|cell| if example.cells.contains(&cell) { Mark::PIECE } else { Mark::NONE });
    let message =
        format!("It misses {count} whose orientation it finds in other places, such as this one.");
    Some(Finding { drawing, ..Finding::new("missed-positions", message) })
}
