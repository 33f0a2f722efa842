//! Which placements does the program never try? A planted piece is the only best one on its board,
//! so an answer that is too low means that this very placement was passed over.

use std::collections::BTreeSet;

use anyhow::Result;
use tetromax::Shape;

use super::Finding;
use super::positions::{self, Trial, all_missed, with_shapes};
use crate::judge::boards::{Plant, TestSet, orientations};
use crate::judge::lab::{Grade, Lab};

/// How many missed plants are tried again with other values.
const RETRIED: usize = 8;

/// `repeats_cells` says that the program may count a cell twice. It can then match the sum of four
/// equal values without placing the piece, so only uneven plants prove anything.
pub fn unreached(lab: &mut Lab<'_>, tests: &TestSet, repeats_cells: bool) -> Result<Vec<Finding>> {
    // Only square boards count, so that mixing up N and M is not taken for a missed position.
    let even = tests
        .small
        .iter()
        .filter_map(|test| test.plant.clone())
        .filter(|plant| plant.rows == plant.cols);
    let mut trials = try_plants(lab, even)?;
    if trials.iter().all(|trial| trial.missed) {
        return Ok(Vec::new());
    }
    let missing = missing(lab, &mut trials, repeats_cells)?;

    let depends_on_values = !repeats_cells && depends_on_values(lab, &trials)?;
    let missed: Vec<Plant> =
        trials.iter().filter(|trial| trial.missed).map(|trial| trial.plant.clone()).collect();
    trials.retain(|trial| !missing.contains(&trial.plant.shape));
    let dead_parts = positions::dead_parts(&mut trials);
    let awkward_edges = positions::awkward_edges(&mut trials);
    let scattered = trials.iter().filter(|trial| trial.missed).count();

    // Where misses follow no rule, one that seems to is chance. Only a missing T is still believed.
    let is_erratic = depends_on_values || missing.len() > 15 || scattered > 8 && missing.len() > 6;
    if is_erratic && !repeats_cells {
        let places_several = missing.len() <= 15;
        let tees: Vec<&Shape> =
            missing.into_iter().filter(|shape| shape.letter() == Some('T')).collect();
        let no_tee = missing_orientations(&tees)
            .filter(|_| places_several && tees.len() == 4 && !places_any(lab, tests, &tees));
        return Ok(no_tee
            .into_iter()
            .chain(positions::erratic(&missed, depends_on_values))
            .collect());
    }
    let mut findings = Vec::from_iter(missing_orientations(&missing).into_iter().chain(dead_parts));
    if !repeats_cells {
        let rest: Vec<Plant> =
            trials.into_iter().filter(|trial| trial.missed).map(|trial| trial.plant).collect();
        findings.extend(
            awkward_edges
                .into_iter()
                .filter(|_| scattered <= 8)
                .chain(positions::erratic(&rest, false)),
        );
    }
    Ok(findings)
}

/// The orientations that are missed wherever they are planted, with a second chance in each corner.
fn missing(
    lab: &mut Lab<'_>,
    trials: &mut Vec<Trial>,
    repeats_cells: bool,
) -> Result<Vec<&'static Shape>> {
    let corners = |shape| {
        [(false, false), (false, true), (true, false), (true, true)]
            .map(|corner| Plant::in_corner(8, 8, shape, corner))
    };
    if !repeats_cells {
        trials.extend(try_plants(lab, never_placed(trials).into_iter().flat_map(corners))?);
        return Ok(never_placed(trials));
    }
    let mut uneven = try_plants(
        lab,
        orientations().iter().flat_map(|shape| Plant::at(6, 6, shape, (1, 1)).with_a_dip()),
    )?;
    let suspects: BTreeSet<&Shape> =
        uneven.iter().filter(|trial| trial.missed).map(|trial| trial.plant.shape).collect();
    uneven.extend(try_plants(
        lab,
        suspects.into_iter().flat_map(corners).flat_map(|plant| plant.with_a_dip()),
    )?);
    Ok(never_placed(&uneven))
}

/// Leaves out the plants that tell nothing, because the program crashed or added too much.
fn try_plants(lab: &mut Lab<'_>, plants: impl Iterator<Item = Plant>) -> Result<Vec<Trial>> {
    let plants: Vec<Plant> = plants.collect();
    lab.prepare(plants.iter().map(Plant::board).collect::<Vec<_>>().iter())?;
    let mut trials = Vec::new();
    for plant in plants {
        if let grade @ (Grade::Right | Grade::Low) = lab.grade(&plant.board())? {
            trials.push(Trial { plant, missed: grade == Grade::Low });
        }
    }
    Ok(trials)
}

fn never_placed(trials: &[Trial]) -> Vec<&'static Shape> {
    orientations()
        .iter()
        .filter(|&shape| all_missed(trials.iter().filter(|trial| trial.plant.shape == shape)))
        .collect()
}

/// Whether a missed piece is found in the very same place once its values are uneven.
fn depends_on_values(lab: &mut Lab<'_>, trials: &[Trial]) -> Result<bool> {
    let missed: Vec<&Plant> =
        trials.iter().filter(|trial| trial.missed).map(|trial| &trial.plant).collect();
    let spread = missed.iter().step_by(missed.len().div_ceil(RETRIED).max(1));
    let retried = try_plants(
        lab,
        spread.flat_map(|plant| plant.with_a_dip().into_iter().chain(plant.with_a_peak())),
    )?;
    Ok(retried.iter().any(|trial| !trial.missed))
}

/// Whether the program passed a board whose only best piece is one of `shapes`.
fn places_any(lab: &Lab<'_>, tests: &TestSet, shapes: &[&Shape]) -> bool {
    let passed = tests.small.iter().map(|test| &test.board).filter(|board| {
        lab.recall(board).is_some_and(|run| Grade::strict(board, &run) == Grade::Right)
    });
    passed.filter_map(|board| board.only_best()).any(|best| shapes.contains(&&best.shape()))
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
    } else if ["ZJ", "SL", "ZL", "SJ"].iter().any(|letters| are_all(letters, 6)) {
        " These are mirror images of pieces that it does place. Pieces may be mirrored as well as turned."
    } else {
        ""
    };
    let message = format!(
        "It never places {} of the 19 orientations: it missed each wherever it was planted.{advice}",
        missing.len()
    );
    (!missing.is_empty()).then(|| with_shapes("missing-orientations", message, missing))
}
