//! A first region: the heaviest square, less the end of its last row. One pass over the grid finds
//! it, so a search that is stopped at once still has an answer.

use super::best::Best;
use super::problem::Problem;
use crate::engine::ABSENT;
use crate::grid::Cell;
use crate::piece::Run;

pub(super) fn offer(problem: &Problem<'_>, best: &mut Best) {
    let boxes = problem.shape.boxes_within(problem.weights.rows, problem.weights.cols);
    let Some((height, width)) = boxes.min_by_key(|&(height, width)| height + width) else { return };
    let Some((top, left)) = heaviest_box(problem, height, width) else { return };
    let size = problem.shape.size;
    let run = |down: usize| Run {
        row: top + down,
        start: left,
        end: left + width.min(size - down * width),
    };
    let runs: Vec<Run> = (0..size.div_ceil(width)).map(run).collect();
    let weight = runs.iter().flat_map(|run| &problem.row(run.row)[run.start..run.end]).sum();
    best.offer(problem, weight, runs);
}

/// The corner of the heaviest box with no missing cell.
fn heaviest_box(problem: &Problem<'_>, height: usize, width: usize) -> Option<Cell> {
    // A missing cell outweighs all others, so a box that holds one sums to less than 0.
    let counted = |weight: i64| if weight == ABSENT { i128::from(i64::MIN) } else { weight.into() };
    let mut columns = vec![0; problem.weights.cols];
    let (mut heaviest, mut corner) = (-1, None);
    for row in 0..problem.weights.rows {
        for (column, &weight) in columns.iter_mut().zip(problem.row(row)) {
            *column += counted(weight);
        }
        let Some(top) = (row + 1).checked_sub(height) else { continue };
        let mut sum: i128 = columns[..width - 1].iter().sum();
        for (left, columns) in columns.windows(width).enumerate() {
            sum += columns[width - 1];
            if sum > heaviest {
                (heaviest, corner) = (sum, Some((top, left)));
            }
            sum -= columns[0];
        }
        for (column, &weight) in columns.iter_mut().zip(problem.row(top)) {
            *column -= counted(weight);
        }
    }
    corner
}
