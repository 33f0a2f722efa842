//! Paths in columns and rows, to cells. One row is drawn at a time, so memory grows with the vertices
//! and the width, and not with their product.

use std::ops::Range;

use crate::grid::Dimensions;
use crate::machine::sort_by_key;
use crate::map::globe::Point;
use crate::piece::Run;

/// From its upper end to its lower one.
#[derive(Clone, Copy)]
struct Edge(Point, Point);

impl Edge {
    /// Its column at a height that it spans.
    fn col_at(self, row: f64) -> f64 {
        let Self(upper, lower) = self;
        upper.0 + (row - upper.1) / (lower.1 - upper.1) * (lower.0 - upper.0)
    }
}

/// The cells whose centres lie within closed rings, by the even-odd rule.
pub(super) fn centres_inside(rings: &[Vec<Point>], size: Dimensions) -> Vec<Run> {
    let first_centre = |from: f64| (from - 0.5).ceil() as usize;
    let rows = |Edge(upper, lower)| first_centre(upper.1)..first_centre(lower.1);
    sweep(rings, size, rows, |edges, row, left, flags| {
        for edge in edges {
            let col = first_centre(edge.col_at(row as f64 + 0.5)).saturating_sub(left);
            if let Some(flag) = flags.get_mut(col) {
                *flag = !*flag;
            }
        }
        let mut is_inside = false;
        for flag in flags {
            is_inside ^= *flag;
            *flag = is_inside;
        }
    })
}

/// The cells that paths run through at more than this `depth` from their sides. With none, a path along
/// the border of two cells lies in the later one, as a point there does.
pub(super) fn entered(paths: &[Vec<Point>], depth: f64, size: Dimensions) -> Vec<Run> {
    let cells = move |low: f64, high: f64| (low + depth) as usize..(high - depth + 1.0) as usize;
    sweep(
        paths,
        size,
        |Edge(upper, lower)| cells(upper.1, lower.1),
        |edges, row, left, flags| {
            let (top, bottom) = (row as f64 + depth, row as f64 + 1.0 - depth);
            for &edge @ Edge(upper, lower) in edges {
                let one = if upper.1 < top { edge.col_at(top) } else { upper.0 };
                let other = if lower.1 > bottom { edge.col_at(bottom) } else { lower.0 };
                let cols = cells(one.min(other), one.max(other));
                let [start, end] =
                    [cols.start, cols.end].map(|col| col.saturating_sub(left).min(flags.len()));
                flags[start..end.max(start)].fill(true);
            }
        },
    )
}

/// The runs that `draw` flags in each row. It gets the edges whose `rows` hold that row, the row, and
/// the column of its first flag.
fn sweep(
    paths: &[Vec<Point>],
    size: Dimensions,
    rows: impl Fn(Edge) -> Range<usize>,
    draw: impl Fn(&[Edge], usize, usize, &mut [bool]),
) -> Vec<Run> {
    let edge = |ends: &[Point]| {
        if ends[0].1 <= ends[1].1 { Edge(ends[0], ends[1]) } else { Edge(ends[1], ends[0]) }
    };
    let mut edges: Vec<Edge> = paths.iter().flat_map(|path| path.windows(2)).map(edge).collect();
    edges.retain(|&edge| !rows(edge).is_empty());
    sort_by_key(&mut edges, |&edge| rows(edge).start);

    let cols = || paths.iter().flatten().map(|point| (point.0 as usize).min(size.1 - 1));
    let (left, right) = (cols().min().unwrap_or(0), cols().max().unwrap_or(0));
    let mut flags = vec![false; right + 1 - left];

    let (mut waiting, mut active, mut runs) =
        (edges.into_iter().peekable(), Vec::new(), Vec::new());
    let first_row = waiting.peek().map_or(size.0, |&edge| rows(edge).start);
    for row in first_row..size.0 {
        active.retain(|&edge| rows(edge).end > row);
        active.extend(std::iter::from_fn(|| waiting.next_if(|&edge| rows(edge).start <= row)));
        if active.is_empty() && waiting.peek().is_none() {
            break;
        }
        flags.fill(false);
        draw(&active, row, left, &mut flags);
        runs.extend(
            Run::all_where(row, &flags, |flag| flag).into_iter().map(|run| run.moved((0, left))),
        );
    }
    runs
}
