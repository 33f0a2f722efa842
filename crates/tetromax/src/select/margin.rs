//! A joint choice of discs that may hang over the grid's edge, or whose centres are given.
//!
//! On a grid with a margin as wide as the radius they are plain shapes, whose corner is the cell that
//! their centre is without it. Two that meet in the margin also meet on the grid.

use super::{Selected, joint};
use crate::engine::{Job, Values};
use crate::grid::Grid;
use crate::message::Result;
use crate::piece::{Distance, Placement, Region, Run, Shape};
use crate::scan::Scan;

pub(super) fn select(
    disc: &Shape,
    overhang: bool,
    grid: &Grid<'_>,
    apart: Distance,
    job: Job<'_>,
) -> Result<Selected> {
    let margin = (disc.rows() / 2, disc.cols() / 2);
    let framed = grid.framed(margin)?;
    let size = (framed.rows(), framed.cols());
    let missing = Region::of(grid, f64::is_nan);
    let missing = Region::new(size, missing.runs().map(|run| run.moved(margin)));
    let zeros = overhang.then(|| framed.filled(0.into())).transpose()?;
    let framed = missing.taken_from(zeros.as_ref().unwrap_or(&framed))?;

    let mut selected = joint::select(&Scan(vec![disc.clone()]), &framed, apart, job)?;
    for placement in &mut selected.placements {
        let on_grid = placement.runs().filter_map(|run| {
            let row = run.row.checked_sub(margin.0).filter(|&row| row < grid.rows())?;
            let [start, end] =
                [run.start, run.end].map(|col| col.saturating_sub(margin.1).min(grid.cols()));
            Some(Run { row, start, end })
        });
        let runs: Vec<Run> = on_grid.collect();
        *placement = Placement::of_runs(grid.sum(&runs), runs, Some(placement.corner()));
    }
    Ok(selected)
}
