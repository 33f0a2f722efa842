//! Which placements does the program never try? A planted piece is the only best one on its board,
//! so an answer that is too low means that this very placement was passed over.

use anyhow::Result;
use tetromax::Shape;

use super::positions::{self, Trial, all_missed};
use super::{sums, walks};
use crate::boards::{Align, Board, FAINT, MIN_SIDE, Plant, is_tee, orientations};
use crate::finding::{Condition, Distraction, Finding, Miss, Pattern, Places, SumFault};
use crate::grade::Grade;
use crate::lab::Lab;

/// The smallest side on which every orientation has a place two cells from all edges.
const SURVEY_SIDE: usize = 8;

/// How many missed plants are tried again with other values. Each takes eight runs.
const RETRIED: usize = 8;

/// On a board with this many different values, a wrong piece will not have the best sum by chance.
const VARIED_VALUES: usize = 14;

/// `illegal` are the ways in which the program is known to add what is no piece.
pub fn misses(lab: &mut Lab<'_>, illegal: &[SumFault]) -> Result<Vec<Finding>> {
    // Only square boards count, so that mixing up N and M is not taken for a missed position.
    let planted = lab.tests().small().filter_map(|test| test.plant.clone());
    let mut trials = try_plants(lab, planted.filter(|plant| plant.size().is_square()))?;
    // Before anything is said to happen never, it is tried in nine places of a larger board.
    if trials.iter().any(|trial| trial.missed) {
        let side = survey_side(lab);
        trials
            .extend(try_plants(lab, orientations().iter().flat_map(|shape| survey(shape, side)))?);
    }
    // A cell that counts twice can match the sum of four equal values without placing the piece.
    if illegal.contains(&SumFault::RepeatsCell) {
        let missing = missing_with_uneven_values(lab)?;
        trials.retain(|trial| !missing.contains(&trial.plant.shape));
        let misses = [orientations_missed(&missing, None), positions::dead_parts(&mut trials)];
        return Ok(misses.into_iter().flatten().map(Finding::Miss).collect());
    }
    if trials.iter().all(|trial| !trial.missed) {
        return Ok(Vec::new());
    }

    if let Some((slip, example)) = walks::slip_behind(&trials) {
        let missing = never_placed(&trials);
        let misses_tees = trials.iter().any(|trial| trial.missed && is_tee(trial.plant.shape));
        let walk = Pattern::Walk { slip, misses_tees };
        let misses = if missing.iter().all(|shape| is_tee(shape)) {
            [orientations_missed(&missing, None), Some(Miss::InPlaces(Places::Like(walk), example))]
        } else {
            [orientations_missed(&missing, Some(walk)), None]
        };
        return Ok(misses.into_iter().flatten().map(Finding::Miss).collect());
    }

    if let Some(example) = found_with_other_values(lab, &mut trials)? {
        // Where values decide, an orientation may seem to be missing by chance. The Ts are believed,
        // since no walk makes one.
        let mut findings = Vec::new();
        let tees: Vec<&Shape> =
            never_placed(&trials).into_iter().filter(|shape| is_tee(shape)).collect();
        if pattern_of(&tees) == Some(Pattern::Tees) {
            findings.extend(orientations_missed(&tees, None).map(Finding::Miss));
        }
        findings.push(Finding::Condition(Condition::Values(Distraction::Own, example.board())));
        return Ok(findings);
    }

    let missing = never_placed(&trials);
    // A program that finds nothing at all may not be looking for pieces.
    if missing.len() == orientations().len() {
        let slope = Board::new(MIN_SIDE, MIN_SIDE, |(row, col)| FAINT + (row + col) as i64);
        return Ok(Vec::from_iter(sums::out_of_range(lab, &slope)?.map(Finding::Sum)));
    }
    let places_only_tees =
        orientations().iter().all(|shape| missing.contains(&shape) != is_tee(shape));
    if places_only_tees && let Some(short) = sums::short_walk(lab)? {
        return Ok(vec![Finding::Sum(short)]);
    }
    trials.retain(|trial| !missing.contains(&trial.plant.shape));
    let mut rules = positions::rules(trials);
    // A wrong index picks the cells of some piece here and there, and misses those of its own. So
    // misses that follow no rule are no second fault.
    rules.retain(|rule| illegal.is_empty() || !matches!(rule, Miss::InPlaces(..)));
    let misses = orientations_missed(&missing, None).into_iter().chain(rules);
    Ok(misses.map(Finding::Miss).collect())
}

/// Why the best piece of this one board is missed.
pub fn single_miss(lab: &mut Lab<'_>, board: &Board) -> Result<Option<Finding>> {
    if lab.grade(board)? != Grade::Low {
        return Ok(None);
    }
    let alone = board.with_only_the_best();
    if lab.passes(&alone)? {
        let condition = Condition::Values(Distraction::Unknown, board.clone());
        return Ok(Some(Finding::Condition(condition)));
    }
    let example = Plant::in_place_of(board, board.best());
    Ok(match lab.grade(&example.board())? {
        Grade::Right => Some(Finding::Condition(Condition::Values(Distraction::Own, alone))),
        Grade::Low => Some(Finding::Miss(Miss::InPlaces(Places::Scattered, example))),
        _ => None,
    })
}

fn survey_side(lab: &Lab<'_>) -> usize {
    SURVEY_SIDE.min(lab.tests().max_side)
}

/// The shape in each corner, at each edge and in the middle.
fn survey(shape: &'static Shape, side: usize) -> impl Iterator<Item = Plant> {
    let anchors = Align::ALL.into_iter().flat_map(|down| Align::ALL.map(|across| (down, across)));
    anchors.map(move |anchor| Plant::anchored(side, side, shape, anchor))
}

/// Leaves out the plants that show nothing, because the program crashed or added too much.
fn try_plants(lab: &mut Lab<'_>, plants: impl Iterator<Item = Plant>) -> Result<Vec<Trial>> {
    let plants: Vec<Plant> = plants.collect();
    let boards: Vec<Board> = plants.iter().map(Plant::board).collect();
    lab.prepare(&boards)?;
    let mut trials = Vec::new();
    for (plant, board) in plants.into_iter().zip(&boards) {
        if let grade @ (Grade::Right | Grade::Low) = lab.grade(board)? {
            trials.push(Trial { plant, missed: grade == Grade::Low });
        }
    }
    Ok(trials)
}

fn never_placed(trials: &[Trial]) -> Vec<&'static Shape> {
    let is_missed =
        |shape: &&Shape| all_missed(trials.iter().filter(|trial| trial.plant.shape == *shape));
    orientations().iter().filter(is_missed).collect()
}

/// The orientations that are missed even with values whose sum no repeated cell can match.
fn missing_with_uneven_values(lab: &mut Lab<'_>) -> Result<Vec<&'static Shape>> {
    let side = survey_side(lab);
    let in_the_middle = |shape| Plant::anchored(side, side, shape, (Align::Middle, Align::Middle));
    let mut trials =
        try_plants(lab, orientations().iter().flat_map(|shape| in_the_middle(shape).with_a_dip()))?;
    let suspects = positions::sometimes_missed(&trials);
    let everywhere = suspects.into_iter().flat_map(|shape| survey(shape, side));
    trials.extend(try_plants(lab, everywhere.flat_map(|plant| plant.with_a_dip()))?);
    Ok(never_placed(&trials))
}

/// A missed plant that is found in the very same place with other values. What these runs show is
/// added to the `trials`.
fn found_with_other_values(lab: &mut Lab<'_>, trials: &mut Vec<Trial>) -> Result<Option<Plant>> {
    let missed: Vec<Plant> =
        trials.iter().filter(|trial| trial.missed).map(|trial| trial.plant.clone()).collect();
    let mut found = Vec::new();
    for plant in missed.iter().step_by(missed.len().div_ceil(RETRIED)) {
        let uneven = plant.with_a_dip().into_iter().chain(plant.with_a_peak());
        if try_plants(lab, uneven)?.iter().any(|trial| !trial.missed) {
            found.push(plant.clone());
        }
    }
    // The random boards that it passed show pieces that it does find.
    for board in lab.tests().small_boards() {
        let is_varied = board.distinct_values().len() >= VARIED_VALUES;
        if is_varied && board.size().is_square() && lab.passes(board)? {
            found.extend(board.only_best().map(|best| Plant::in_place_of(board, best)));
        }
    }

    let mut example = None;
    for plant in found {
        if example.is_none() && lab.grade(&plant.board())? == Grade::Low {
            example = Some(plant.clone());
        }
        trials.push(Trial { plant, missed: false });
    }
    Ok(example)
}

/// `walk` is the slip that accounts for those that are not Ts, if one does.
fn orientations_missed(missing: &[&Shape], walk: Option<Pattern>) -> Option<Miss> {
    if missing.is_empty() {
        return None;
    }
    let (tees, others): (Vec<&Shape>, Vec<&Shape>) =
        missing.iter().partition(|shape| is_tee(shape));
    let mut patterns = Vec::from_iter(walk.or(pattern_of(&others)));
    if missing.len() == orientations().len() - 1 && walk.is_none() {
        patterns = vec![Pattern::AllButOne];
    } else if others.is_empty() || !patterns.is_empty() {
        // Among many others that are missing for no known reason, the Ts are nothing special.
        patterns.retain(|&pattern| pattern != Pattern::AllButTees || tees.is_empty());
        patterns.extend(pattern_of(&tees));
    }
    Some(Miss::Orientations { shapes: positions::by_letter(missing), patterns })
}

fn pattern_of(shapes: &[&Shape]) -> Option<Pattern> {
    let mut letters: Vec<char> = shapes.iter().filter_map(|shape| shape.letter()).collect();
    letters.sort_unstable();
    match String::from_iter(letters).as_str() {
        "TTTT" => Some(Pattern::Tees),
        "O" => Some(Pattern::Square),
        "IIJJJJLLLLOSSZZ" => Some(Pattern::AllButTees),
        "JJJJSS" | "JJJJZZ" | "LLLLSS" | "LLLLZZ" => Some(Pattern::Mirrors),
        _ => None,
    }
}
