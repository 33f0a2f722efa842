//! Cells to polygons that follow their edges.
//!
//! Cells that share edges make a part, and each part is one polygon. Its rings are walked with the
//! part on one side. Where two of its cells meet only at a corner, the walk crosses from one to the
//! other. The part joins those two cells elsewhere, so it divides the other two cells at that corner:
//! they belong to different rings, and no ring touches itself. That makes the polygons valid.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Map;
use crate::grid::Cell;
use crate::piece::{Run, merged};

/// Closed rings of x and y: the outline, counterclockwise, and then any holes, clockwise.
pub type Polygon = Vec<Vec<(f64, f64)>>;

/// A step in rows and columns.
type Step = (isize, isize);

const RIGHT: Step = (0, 1);
const DOWN: Step = (1, 0);
const LEFT: Step = (0, -1);
const UP: Step = (-1, 0);

/// The area that some cells or [`Run`]s cover, as polygons that are valid by the rules of GIS software.
///
/// Cells that touch only at corners are in separate polygons. With no `map`, x counts columns and y
/// counts rows, so that the first cell reaches from (0, 0) to (1, 1).
///
/// ```
/// let polygons = tetromax::polygons(&[(0, 0), (0, 1)], None);
/// assert_eq!(polygons, [[[(0.0, 0.0), (2.0, 0.0), (2.0, 1.0), (0.0, 1.0), (0.0, 0.0)]]]);
/// ```
pub fn polygons<R: Into<Run> + Copy>(cells: &[R], map: Option<&Map>) -> Vec<Polygon> {
    let place = |(row, col): Cell| match map {
        Some(map) => map.corner((row, col)),
        None => (col as f64, row as f64),
    };
    let is_mirrored = map.is_some_and(|map| map.determinant() < 0.0);
    let place_ring = |mut ring: Vec<Cell>| {
        if is_mirrored {
            ring.reverse();
        }
        ring.into_iter().map(place).collect()
    };
    let runs = merged(cells.iter().map(|&cells| cells.into()).collect());
    parts(&runs).iter().map(|part| rings(part).into_iter().map(place_ring).collect()).collect()
}

/// The neighbour of `cell`. Before row or column 0 it wraps, to a cell that no grid has.
fn beside((row, col): Cell, (down, right): Step) -> Cell {
    (row.wrapping_add_signed(down), col.wrapping_add_signed(right))
}

/// The places among merged runs of those in a row that share a column with a run.
fn meeting(runs: &[Run], row: usize, run: Run) -> Range<usize> {
    let first = runs.partition_point(|other| (other.row, other.end) <= (row, run.start));
    first..runs.partition_point(|other| (other.row, other.start) < (row, run.end))
}

/// The groups of merged runs that are joined by edges, each sorted.
fn parts(runs: &[Run]) -> Vec<Vec<Run>> {
    let mut is_taken = vec![false; runs.len()];
    let mut parts = Vec::new();
    for first in 0..runs.len() {
        let mut part = Vec::new();
        let mut waiting = vec![first];
        while let Some(index) = waiting.pop() {
            if !is_taken[index] {
                is_taken[index] = true;
                let run = runs[index];
                part.push(run);
                waiting.extend(meeting(runs, run.row.wrapping_sub(1), run).chain(meeting(
                    runs,
                    run.row + 1,
                    run,
                )));
            }
        }
        if !part.is_empty() {
            part.sort_unstable();
            parts.push(part);
        }
    }
    parts
}

fn holds(part: &[Run], (row, col): Cell) -> bool {
    let run = part.get(part.partition_point(|run| (run.row, run.end) <= (row, col)));
    run.is_some_and(|run| run.row == row && run.start <= col)
}

/// The rings of corners around a part. Each runs along the top of some cell, and the outline along
/// that of the first.
fn rings(part: &[Run]) -> Vec<Vec<Cell>> {
    let mut walked_tops = FxHashSet::default();
    let mut rings = Vec::new();
    for &run in part {
        // An open top begins with the run, or where one above it ends.
        let above = &part[meeting(part, run.row.wrapping_sub(1), run)];
        for col in [run.start].into_iter().chain(above.iter().map(|other| other.end)) {
            let cell = (run.row, col);
            if col < run.end && !walked_tops.contains(&cell) && !holds(part, beside(cell, UP)) {
                rings.push(walk(part, cell, &mut walked_tops));
            }
        }
    }
    rings
}

/// The corners at which a walk turns that starts along the top of a cell, until it is back there.
fn walk(part: &[Run], start: Cell, walked_tops: &mut FxHashSet<Cell>) -> Vec<Cell> {
    let mut ring = Vec::new();
    let (mut cell, mut heading) = (start, RIGHT);
    loop {
        if heading == RIGHT {
            walked_tops.insert(cell);
        }
        let (outwards, inwards) = ((-heading.1, heading.0), (heading.1, -heading.0));
        let ahead = beside(cell, heading);
        let diagonal = beside(ahead, outwards);
        if holds(part, diagonal) {
            ring.push(end_of_edge(cell, heading));
            (cell, heading) = (diagonal, outwards);
        } else if holds(part, ahead) {
            cell = ahead;
        } else {
            ring.push(end_of_edge(cell, heading));
            heading = inwards;
        }
        if (cell, heading) == (start, RIGHT) {
            ring.insert(0, ring[ring.len() - 1]);
            return ring;
        }
    }
}

/// The corner at which a walk along an edge of a cell arrives.
fn end_of_edge((row, col): Cell, heading: Step) -> Cell {
    match heading {
        RIGHT => (row, col + 1),
        DOWN => (row + 1, col + 1),
        LEFT => (row + 1, col),
        _ => (row, col),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Unit;

    fn signed_area(ring: &[(f64, f64)]) -> f64 {
        ring.windows(2).map(|ends| ends[0].0 * ends[1].1 - ends[1].0 * ends[0].1).sum::<f64>() / 2.0
    }

    /// Whether a ray from the centre of a cell crosses the rings an odd number of times.
    fn covers(polygon: &Polygon, (row, col): Cell) -> bool {
        let (x, y) = (col as f64 + 0.5, row as f64 + 0.5);
        let edges = polygon.iter().flat_map(|ring| ring.windows(2));
        edges.filter(|ends| ends[0].0 > x && (ends[0].1 > y) != (ends[1].1 > y)).count() % 2 == 1
    }

    #[test]
    fn every_set_of_cells_in_a_small_square_is_covered_once_by_simple_rings() {
        let square: Vec<Cell> = (0..16).map(|index| (index / 4, index % 4)).collect();
        for set in 0..1 << 16 {
            let is_chosen = |&(row, col): &Cell| set >> (4 * row + col) & 1 == 1;
            let cells: Vec<Cell> = square.iter().copied().filter(is_chosen).collect();
            let polygons = polygons(&cells, None);
            for cell in &square {
                let covering = polygons.iter().filter(|polygon| covers(polygon, *cell)).count();
                assert_eq!(covering, usize::from(is_chosen(cell)), "{cells:?}");
            }
            for (index, ring) in polygons.iter().flat_map(|polygon| polygon.iter().enumerate()) {
                assert_eq!(ring.first(), ring.last());
                assert_eq!(signed_area(ring) > 0.0, index == 0, "{cells:?}");
                assert!((1..ring.len()).all(|at| !ring[at + 1..].contains(&ring[at])), "{cells:?}");
            }
        }
    }

    #[test]
    fn a_hole_may_touch_the_outline_and_the_rings_keep_their_turn_on_a_map() {
        let cells = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2), (3, 3)];
        let map = Map::new([100.0, 900.0], [10.0, 0.0], [0.0, -20.0], Unit::Unstated);
        let areas: Vec<Vec<f64>> = polygons(&cells, Some(&map))
            .iter()
            .map(|polygon| polygon.iter().map(|ring| signed_area(ring)).collect())
            .collect();
        assert_eq!(areas, [vec![1600.0, -200.0], vec![200.0]]);
    }
}
