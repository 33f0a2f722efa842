//! One after another: the best placement, then the best on the cells that are left, and so on.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::Selected;
use crate::engine::{Clock, Engine, Found, Job, Progress};
use crate::grid::{Bands, Cell, Dimensions, Grid};
use crate::message::Result;
use crate::piece::{Clearance, Placement, Run, Shape, Window};
use crate::scan::{Scan, scan};

/// The most cells in the placements of a short list. A longer one costs more than loading the grid.
const SHORT_LIST_CELLS: usize = 200_000;

/// A stopped engine still gives a placement quickly. So picking goes on for this long after the order
/// to stop, to fill the list.
const GRACE: Duration = Duration::from_millis(150);

/// Picks with an engine on a `grid`, which is this `window` of the one that the `clearance` is for.
pub(super) fn on_grid(
    engine: &dyn Engine,
    grid: &Grid<'_>,
    window: Window,
    clearance: &Clearance,
    job: Job<'_>,
) -> Result<Selected> {
    let mut left = grid.losable()?;
    let mut picks = engine.picks(grid, job)?;
    select(window, clearance, job, &mut |lost, job| {
        lost.iter().for_each(|run| left.lose(run.row, run.start..run.end));
        picks(&left, lost, job)
    })
}

/// `next` finds the best placement in the `window`, which has lost some runs since the last call.
pub(crate) fn select(
    window: Window,
    clearance: &Clearance,
    job: Job<'_>,
    next: &mut dyn FnMut(&[Run], Job<'_>) -> Result<Found>,
) -> Result<Selected> {
    let (count, goal) = (job.goal.keep, job.goal);
    let (mut selected, mut lost) = (Selected::default(), Vec::new());
    let (mut clock, mut stopped_at) = (Clock::new(job.control), None);
    loop {
        let control = &job.control.shared_among(count - selected.placements.len());
        let found = Selected::from(next(&lost, Job { control, ..job.keeping(1) })?);
        if selected.bound.is_none() {
            selected.doubt = found.doubt;
            selected.proven += found.proven;
            // The best sum of all is proven if an earlier pick found it.
            selected.bound =
                found.bound.map(|bound| selected.placements.first().map_or(bound, Placement::sum));
        }
        let Some(placement) = found.placements.into_iter().next() else { break };
        lost = clearance.around(placement.runs().map(|run| run.moved(window.corner)), window);
        selected.placements.push(placement);
        if selected.placements.len() == count {
            break;
        }
        if clock.look().is_err() {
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

/// A selection from a list of the best placements, which one pass over a stream can make.
pub(crate) struct ShortList<'a> {
    scan: &'a Scan,
    length: usize,
    /// `None` if placements may overlap.
    clearance: Option<&'a Clearance>,
}

impl<'a> ShortList<'a> {
    /// `None` if the list that is sure to hold `count` picks is too long.
    pub fn new(scan: &'a Scan, clearance: Option<&'a Clearance>, count: usize) -> Option<Self> {
        let length = match clearance {
            Some(clearance) => sure_length(&scan.0, clearance, count)?,
            None => count,
        };
        Some(Self { scan, length, clearance })
    }

    pub fn select(
        &self,
        source: &mut impl Bands,
        size: Dimensions,
        job: Job<'_>,
    ) -> Result<Selected> {
        let mut list = scan(source, size.1, &self.scan.0, job.keeping(self.length))?;
        if let Some(clearance) = self.clearance {
            list.placements = pick(list.placements, clearance, size, job.goal.keep);
        }
        Ok(list.into())
    }
}

/// A pick rules out only so many placements, so `count` picks are among this many of the best.
fn sure_length(shapes: &[Shape], clearance: &Clearance, count: usize) -> Option<usize> {
    let most = |of: fn(&Shape) -> usize| shapes.iter().map(of).max().unwrap_or(1) as f64;
    let (size, rows, cols) = (most(Shape::size), most(Shape::rows), most(Shape::cols));
    let apart = clearance.apart;
    let (more_rows, more_cols) = (2.0 * apart.in_rows.ceil(), 2.0 * apart.in_cols.ceil());
    // One that is ruled out has one of its cells on a cell too near the pick, and its box meets the
    // box of those cells.
    let ruled_out = |shape: &Shape| {
        let by_cells = size * (1.0 + more_rows) * (1.0 + more_cols) * shape.size() as f64;
        let by_boxes = (rows + more_rows + shape.rows() as f64 - 1.0)
            * (cols + more_cols + shape.cols() as f64 - 1.0);
        by_cells.min(by_boxes)
    };
    // Round the globe, a pick rules out as many again to the east and to the west.
    let images = if clearance.laps.is_empty() { 1 } else { 3 };
    let length = 1.0 + (images * (count - 1)) as f64 * shapes.iter().map(ruled_out).sum::<f64>();
    (length * size <= SHORT_LIST_CELLS as f64).then_some(length as usize)
}

/// The first `count` placements of a short list that keep clear of those picked before.
fn pick(
    list: Vec<Placement>,
    clearance: &Clearance,
    size: Dimensions,
    count: usize,
) -> Vec<Placement> {
    let mut taken: HashSet<Cell> = HashSet::new();
    let mut picks = Vec::new();
    for placement in list {
        if picks.len() < count
            && placement.runs().flat_map(Run::cells).all(|cell| !taken.contains(&cell))
        {
            let near = clearance.around(placement.runs(), Window::all(size));
            taken.extend(near.into_iter().flat_map(Run::cells));
            picks.push(placement);
        }
    }
    picks
}
