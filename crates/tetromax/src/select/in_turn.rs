//! One after another: the best placement, then the best on the cells that are left, and so on.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::Selected;
use crate::engine::{Engine, Job, Progress};
use crate::grid::{Cell, Grid};
use crate::message::Result;
use crate::piece::{Clearance, Distance, Placement, Run, Shape};
use crate::scan::Successive;

/// The most cells in the placements of a short list. A longer one costs more than loading the grid.
const SHORT_LIST_CELLS: usize = 200_000;

/// A stopped engine still gives a placement quickly. So picking goes on for this long after the order
/// to stop, to fill the list.
const GRACE: Duration = Duration::from_millis(150);

pub(super) fn select(
    engine: &dyn Engine,
    grid: &Grid<'_>,
    apart: Distance,
    job: Job<'_>,
) -> Result<Selected> {
    let (count, goal) = (job.goal.keep, job.goal);
    let clearance = Clearance::new(apart, grid.rows(), grid.cols());
    let mut left = grid.losable()?;
    let mut scan = match engine.orientations() {
        Some(shapes) => Some(Successive::new(grid, shapes, job.keeping(1))?),
        None => None,
    };

    let mut selected = Selected::default();
    let mut stopped_at: Option<Instant> = None;
    loop {
        let found = match &mut scan {
            Some(scan) => scan.next(&left)?,
            None => {
                let control = &job.control.shared_among(count - selected.placements.len());
                engine.find(&left, Job { control, ..job.keeping(1) })?
            }
        };
        let found = Selected::from(found);
        if selected.bound.is_none() {
            selected.proven += found.proven;
            // The best sum of all is proven if an earlier pick found it.
            selected.bound =
                found.bound.map(|bound| selected.placements.first().map_or(bound, Placement::sum));
        }
        let Some(placement) = found.placements.into_iter().next() else { break };
        for run in clearance.around(placement.runs()) {
            left.lose(run.row, run.start..run.end);
        }
        selected.placements.push(placement);
        if selected.placements.len() == count {
            break;
        }
        if job.control.should_stop() {
            let best = selected.placements[0].sum();
            if stopped_at.is_none() {
                job.control.report(Progress { best, bound: selected.bound.unwrap_or(best) });
            }
            if stopped_at.get_or_insert_with(Instant::now).elapsed() > GRACE {
                selected.bound.get_or_insert(best);
                break;
            }
        }
    }
    // A pick that is not proven may be worse than a later one.
    goal.sort(&mut selected.placements[selected.proven..]);
    Ok(selected)
}

/// A pick rules out only so many placements, so `count` picks are among this many of the best.
pub(super) fn short_list(shapes: &[Shape], apart: Distance, count: usize) -> Option<usize> {
    let most = |of: fn(&Shape) -> usize| shapes.iter().map(of).max().unwrap_or(1) as f64;
    let (size, rows, cols) = (most(Shape::size), most(Shape::rows), most(Shape::cols));
    let (more_rows, more_cols) = (2.0 * apart.in_rows.ceil(), 2.0 * apart.in_cols.ceil());
    // One that is ruled out has one of its cells on a cell too near the pick, and its box meets the
    // box of those cells.
    let ruled_out = |shape: &Shape| {
        let by_cells = size * (1.0 + more_rows) * (1.0 + more_cols) * shape.size() as f64;
        let by_boxes = (rows + more_rows + shape.rows() as f64 - 1.0)
            * (cols + more_cols + shape.cols() as f64 - 1.0);
        by_cells.min(by_boxes)
    };
    let length = 1.0 + (count - 1) as f64 * shapes.iter().map(ruled_out).sum::<f64>();
    (length * size <= SHORT_LIST_CELLS as f64).then_some(length as usize)
}

/// The first `count` placements of a short list that keep clear of those picked before.
pub(super) fn pick(list: Vec<Placement>, apart: Distance, count: usize) -> Vec<Placement> {
    let clearance = Clearance::new(apart, SHORT_LIST_CELLS, SHORT_LIST_CELLS);
    let mut taken: HashSet<Cell> = HashSet::new();
    let mut picks = Vec::new();
    for placement in list {
        if picks.len() < count
            && placement.runs().flat_map(Run::cells).all(|cell| !taken.contains(&cell))
        {
            taken.extend(clearance.around(placement.runs()).into_iter().flat_map(Run::cells));
            picks.push(placement);
        }
    }
    picks
}
