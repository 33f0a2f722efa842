//! A grid that is too large to load, solved a block at a time by whoever holds the blocks.
//!
//! Each block comes with as much of the next ones as a piece can span. Every placement then lies whole
//! in some block, so the best of the blocks is the best of all.

use std::cmp::Ordering;

use super::plan::{CountValues, Plan};
use super::query::Query;
use super::solution::Solution;
use crate::disc::Disc;
use crate::engine::{Doubt, Found, Goal, Terrain, Values};
use crate::grid::{Cell, Covered, Dimensions, Grid};
use crate::machine::{Machine, sort_by};
use crate::message::Result;
use crate::number::Value;
use crate::piece::{Placement, Region, Run, Shape, Window};
use crate::select::{Finder, Selected, Selection, in_turn};

/// What was found in one block, as plain data that can travel between processes.
#[doc(hidden)]
#[derive(Clone, Default)]
pub struct BlockAnswer {
    pub placements: Vec<BlockPlacement>,
    pub bound: Option<Value>,
    /// Why there is a bound, as a place in `DOUBTS`.
    pub doubt: usize,
    pub has_missing: bool,
    pub has_placeholders: bool,
}

/// Its sum, its runs, its centre, how many of its cells are missing, and the marker that it covers.
#[doc(hidden)]
pub type BlockPlacement = (Value, Vec<Run>, Option<Cell>, u32, Option<u8>);

const DOUBTS: [Doubt; 3] = [Doubt::Stopped, Doubt::Rounding, Doubt::Memory];

/// Solves the blocks of these numbers, on a grid that has lost some runs.
type SolveBlocks<'a> = &'a mut dyn FnMut(&[usize], &[Run]) -> Result<Vec<BlockAnswer>>;

#[doc(hidden)]
impl Query {
    pub fn plan(&self, size: Dimensions, count_values: CountValues<'_>) -> Result<Plan> {
        Plan::new(self, self.question()?, size, self.map.as_ref(), count_values)
    }
}

/// The cells of a block that are neither zero nor missing, where its first lies at `corner`.
#[doc(hidden)]
pub fn marked_runs(block: &Grid<'_>, corner: Cell) -> Vec<Run> {
    Region::marked(block).runs().map(|run| run.moved(corner)).collect()
}

/// How many cells of some runs hold a value in a block whose first cell lies at `corner`.
#[doc(hidden)]
pub fn count_values(block: &Grid<'_>, corner: Cell, runs: &[Run]) -> usize {
    let window = Window { corner, rows: block.rows(), cols: block.cols() };
    let values = runs.iter().filter_map(|&run| window.clip(run)).flat_map(|run| block.floats(run));
    values.filter(|value| !value.is_nan()).count()
}

impl Plan {
    /// The most rows and columns that a piece spans, if the grid may be solved in blocks.
    pub fn span(&self) -> Option<Dimensions> {
        if self.is_turned || self.densities.is_some() {
            return None;
        }
        match self.selection.finder()? {
            Finder::Scan(scan) => {
                let most = |side: fn(&Shape) -> usize| scan.0.iter().map(side).max().unwrap_or(1);
                Some((most(Shape::rows), most(Shape::cols)))
            }
            Finder::Search(search) => Some((search.size, search.size)),
            Finder::Compact(compact) => Some((compact.span - 1, compact.span - 1)),
            Finder::Disc(disc) => disc.span(),
            Finder::Textbook(_) => None,
        }
    }

    /// Solves the `block` whose first cell lies at `corner`.
    ///
    /// # Panics
    /// If the plan has no [`span`](Self::span).
    pub fn solve_block(&self, block: &Grid<'_>, corner: Cell, lost: &[Run]) -> Result<BlockAnswer> {
        let window = Window { corner, rows: block.rows(), cols: block.cols() };
        let mut zones = self.zones.map(|zone| zone.part(window));
        zones.barred.add(lost.iter().filter_map(|&run| window.clip(run)));
        let finder = match self.selection.finder().expect("the plan has a span") {
            Finder::Disc(disc) => {
                let own = self.inner_centres(disc, window);
                zones.centres =
                    Some(zones.centres.map_or(own.clone(), |all| all.intersection(&own)));
                &Finder::Disc(disc.on(window.size()))
            }
            other => other,
        };

        let machine = Machine::new(self.query.threads)?;
        let is_in_turn = matches!(self.selection, Selection::InTurn(_));
        let job = self.query.job(if is_in_turn { 1 } else { self.count }, &machine);
        let terrain = Terrain { zones: &zones, ..self.terrain(block) };
        let selected = finder.find(terrain, job).map(|selected| selected.inspected(terrain));
        let Selected { placements, bound, doubt, .. } = Selected::from_window(selected, corner)?;
        let plain = |found: Placement| {
            (
                found.sum,
                found.runs().collect(),
                found.centre,
                found.covered.missing,
                found.covered.marker,
            )
        };
        Ok(BlockAnswer {
            placements: placements.into_iter().map(plain).collect(),
            bound,
            doubt: DOUBTS.iter().position(|&one| one == doubt).unwrap_or(0),
            has_missing: self.minds_missing && block.has_missing(),
            has_placeholders: block.has_placeholders(),
        })
    }

    /// The centres of a window whose discs take no cell of the grid beyond it.
    fn inner_centres(&self, disc: &Disc, window: Window) -> Region {
        let (down, across) = disc.reach().unwrap_or_default();
        let inner = |first: usize, len: usize, all: usize, reach: usize| {
            let end = if first + len < all { len.saturating_sub(reach) } else { len };
            (if first > 0 { reach } else { 0 })..end
        };
        let rows = inner(window.corner.0, window.rows, self.size.0, down);
        let cols = inner(window.corner.1, window.cols, self.size.1, across);
        Region::new(window.size(), rows.map(|row| Run { row, start: cols.start, end: cols.end }))
    }

    /// Selects from so many `blocks`. After a pick, only those whose best it spoils are solved again.
    pub fn solve_in_blocks(&self, blocks: usize, solve: SolveBlocks<'_>) -> Result<Solution> {
        let mut answers = solve(&Vec::from_iter(0..blocks), &[])?;
        let has_missing = answers.iter().any(|answer| answer.has_missing);
        let has_placeholders = answers.iter().any(|answer| answer.has_placeholders);
        let conclude = |selected: Selected| {
            self.conclude(selected, self.size, has_missing).noting_placeholders(has_placeholders)
        };
        let machine = Machine::new(self.query.threads)?;
        let job = self.query.job(self.count, &machine);
        if let Selection::Overlapping(_) = self.selection {
            return Ok(conclude(best_of(&answers, job.goal).into()));
        }

        let mut lost = Region::new(self.size, []);
        let selected =
            in_turn::select(Window::all(self.size), &self.clearance, job, &mut |runs, job| {
                lost.add(runs.iter().copied());
                let is_spoiled = |&block: &usize| {
                    answers[block]
                        .placements
                        .iter()
                        .flat_map(|best| &best.1)
                        .any(|&run| lost.meets(run))
                };
                let spoiled: Vec<usize> = (0..blocks).filter(is_spoiled).collect();
                let fresh = solve(&spoiled, &lost.runs().collect::<Vec<Run>>())?;
                spoiled.into_iter().zip(fresh).for_each(|(block, answer)| answers[block] = answer);
                Ok(best_of(&answers, job.goal))
            })?;
        Ok(conclude(selected))
    }
}

fn best_of(answers: &[BlockAnswer], goal: Goal) -> Found {
    let placement = |(sum, runs, centre, missing, marker): &BlockPlacement| {
        let mut placement = Placement::of_runs(*sum, runs.clone(), *centre);
        placement.covered = Covered { missing: *missing, marker: *marker };
        placement
    };
    let mut placements: Vec<Placement> =
        answers.iter().flat_map(|answer| &answer.placements).map(placement).collect();
    // Blocks overlap, so several may have found the same one.
    sort_by(&mut placements, in_reading_order);
    placements.dedup_by(|a, b| in_reading_order(a, b).is_eq());
    goal.sort(&mut placements);
    placements.truncate(goal.keep);

    // A block that was stopped matters only if it may hold one of the best.
    let last = placements.get(goal.keep - 1).map(|last| goal.signed(last.sum));
    let bounds =
        answers.iter().filter_map(|answer| Some((goal.signed(answer.bound?), answer.doubt)));
    let open: Vec<(Value, usize)> = bounds.filter(|&(bound, _)| Some(bound) >= last).collect();
    let Some(&(_, doubt)) = open.first() else { return Found { placements, ..Found::default() } };
    let best = placements.first().map(|best| goal.signed(best.sum));
    let bound = Value::greatest(open.into_iter().map(|(bound, _)| bound).chain(best));
    Found { placements, bound: bound.map(|bound| goal.signed(bound)), doubt: DOUBTS[doubt] }
}

/// Discs go by their centres, and all else by its cells.
fn in_reading_order(one: &Placement, other: &Placement) -> Ordering {
    let by_cells = || one.runs().flat_map(Run::cells).cmp(other.runs().flat_map(Run::cells));
    one.centre.cmp(&other.centre).then_with(by_cells)
}
