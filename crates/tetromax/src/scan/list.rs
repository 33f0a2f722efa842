//! The best placements of a grid that may still be streaming in.

use std::time::Duration;

use super::leaders::{Leader, Leaders};
use super::ranking::{Ranked, Ranking, halves};
use super::scanner::{Scanner, Scratch};
use crate::engine::{Clock, Doubt, Found, Job, Progress};
use crate::grid::{Band, Bands, Cell, Grid, Split};
use crate::message::Result;
use crate::number::Value;
use crate::piece::{Placement, Shape};

/// On a rising grid every band replaces all leaders. With this many cells for each leader, that
/// costs less than reading the band does.
const BAND_CELLS_PER_LEADER: usize = 128;
/// Smaller bands are halved too often, and larger ones would take tens of megabytes a thread.
const LIST_BAND_CELLS: std::ops::Range<usize> = 1 << 18..1 << 21;

/// About what it takes to sort a leader and hand it over: half a second for a million.
const TIME_PER_LEADER: Duration = Duration::from_nanos(500);

/// Finds the best placements of `shapes`, which are distinct orientations, on a grid of `cols` columns.
pub(crate) fn scan(
    source: &mut impl Bands,
    cols: usize,
    shapes: &[Shape],
    job: Job<'_>,
) -> Result<Found> {
    let control = &job.control.leaving(TIME_PER_LEADER * job.goal.keep as u32);
    let scanner = Scanner::new(shapes, Job { control, ..job });
    let start = || Worker::new(Leaders::new(&scanner.pattern, job.goal.keep));
    let workers = source.visit(split(&scanner, cols), job.machine, start, |worker, band| {
        worker.scan(&scanner, band)?;
        worker.leaders.inspect(band, job.goal);
        Ok(())
    })?;

    let is_decimal = workers.iter().any(|worker| worker.scratch.saw_decimals);
    let for_user = |sum: Value| job.goal.signed(if is_decimal { sum.to_f64().into() } else { sum });
    let best = workers.iter().flat_map(|worker| &worker.leaders.heap).min().map(Leader::total);
    let ceiling = Value::greatest(workers.iter().filter_map(|worker| worker.scratch.ceiling));
    let bound = ceiling
        .and_then(|ceiling| Value::greatest(best.into_iter().chain([ceiling])))
        .map(for_user);
    if let (Some(best), Some(bound)) = (best, bound) {
        job.control.report(Progress { best: for_user(best), bound });
    }
    let placement = |leader: Leader| {
        let (shape, corner) = scanner.pattern.laid(leader.anchor, leader.orientation);
        Placement::new(for_user(leader.total()), shape.clone(), corner, leader.covered)
    };
    Ok(Found {
        placements: ranked(workers, job.goal.keep, placement),
        bound,
        doubt: Doubt::Stopped,
    })
}

/// A placement, with its sum as the kernels add it and as an engine sees it.
pub(crate) struct Listed {
    pub sum: Value,
    /// Its place in the shapes that were given.
    pub orientation: usize,
    pub corner: Cell,
}

/// The best placements whose sums are above `floor`, or `None` if it was stopped.
pub(crate) fn list_above(
    grid: &Grid<'_>,
    shapes: &[Shape],
    floor: Option<Value>,
    job: Job<'_>,
) -> Result<Option<Vec<Listed>>> {
    let scanner = Scanner::new(shapes, job);
    let start = || Worker::new(Leaders::new(&scanner.pattern, job.goal.keep).above(floor));
    let workers =
        grid.view().visit(split(&scanner, grid.cols()), job.machine, start, |worker, band| {
            worker.scan(&scanner, band)
        })?;
    if workers.iter().any(|worker| worker.scratch.ceiling.is_some()) {
        return Ok(None);
    }
    let given_as: Vec<usize> = scanner
        .pattern
        .orientations
        .iter()
        .map(|shape| shapes.partition_point(|given| given < shape))
        .collect();
    let listed = |leader: Leader| Listed {
        sum: leader.sum,
        orientation: given_as[leader.orientation],
        corner: scanner.pattern.laid(leader.anchor, leader.orientation).1,
    };
    Ok(Some(ranked(workers, job.goal.keep, listed)))
}

fn split(scanner: &Scanner<'_>, cols: usize) -> Split {
    let Job { goal, machine, .. } = scanner.job;
    if goal.keep == 1 {
        return scanner.split;
    }
    let cells =
        (goal.keep * BAND_CELLS_PER_LEADER).clamp(LIST_BAND_CELLS.start, LIST_BAND_CELLS.end);
    let rows = machine.scaled(cells) / cols / machine.overlap_ratio.max(1);
    Split { repeated_rows: scanner.split.repeated_rows.max(rows), ..scanner.split }
}

/// The `keep` best leaders of all threads, each as `convert` makes it.
fn ranked<T>(workers: Vec<Worker<'_>>, keep: usize, convert: impl Fn(Leader) -> T) -> Vec<T> {
    let mut leaders: Vec<Leader> =
        workers.into_iter().flat_map(|worker| worker.leaders.heap).collect();
    if leaders.len() > keep {
        leaders.select_nth_unstable(keep);
        leaders.truncate(keep);
    }
    leaders.sort_unstable();
    leaders.into_iter().map(convert).collect()
}

/// What one thread keeps from band to band.
struct Worker<'a> {
    leaders: Leaders<'a>,
    scratch: Scratch,
}

impl<'a> Worker<'a> {
    fn new(leaders: Leaders<'a>) -> Self {
        Self { leaders, scratch: Scratch::default() }
    }

    fn scan(&mut self, scanner: &Scanner<'_>, band: &Band<'_>) -> Result<()> {
        let Self { leaders, scratch } = self;
        let (tiles, keep) = (scanner.tiles(band)?, scanner.job.goal.keep);
        if keep == 1 {
            return tiles.iter().try_for_each(|area| scanner.scan(scratch, band, area, leaders));
        }

        let mut ranking = Ranking::default();
        ranking.add(scanner, scratch, band, tiles)?;
        while let Some(Ranked { best, area }) = ranking.pop() {
            if !leaders.would_take(&best) {
                break;
            }
            if Clock::new(scanner.job.control).look().is_err() {
                scratch.pass_over(best.sum);
                leaders.consider(best);
                break;
            }
            // An area with fewer placements than there are leaders cannot turn them over.
            let placements = area.rows.len() * area.cols.len() * scanner.pattern.orientations.len();
            match halves(scanner, &area) {
                Some(halves) if placements > keep => ranking.add(scanner, scratch, band, halves)?,
                _ => scanner.scan(scratch, band, &area, leaders)?,
            }
        }
        Ok(())
    }
}
