//! Which cells did the program add? Raise a cell by one: the answer rises by the number of times that
//! the cell was counted.

use anyhow::Result;
use tetromax::Cell;

use super::Finding;
use crate::draw::{Mark, View, wrapped};
use crate::judge::boards::{Board, MAX_VALUE, Random, TestSet, are_adjacent, group_size};
use crate::judge::lab::{Grade, Lab};

/// How many boards are looked into, and how many ways of breaking the ties on each are tried.
const MOST_BOARDS: usize = 6;
const ATTEMPTS: u64 = 3;

/// Cells, each with how often it was counted.
type Counts = Vec<(Cell, i64)>;

/// On a board of equal values, the answer is the value times the number of cells.
pub fn too_few_cells(lab: &mut Lab<'_>, tests: &TestSet) -> Result<Option<Finding>> {
    let mut counts = Vec::new();
    for board in tests
        .small
        .iter()
        .map(|test| &test.board)
        .filter(|board| board.values().iter().all(|&value| value == board.at((0, 0))))
    {
        let answer = lab.answer(board)?;
        counts.push((1..4).find(|count| answer == Some(count * board.at((0, 0)))));
    }
    counts.dedup();
    let [Some(count)] = counts[..] else { return Ok(None) };
    let message = format!(
        "It adds {count} cell(s), not 4: on every board of equal values, its answer is {count} times that value. Look at the depth where it stops."
    );
    Ok(Some(Finding::new("wrong-cell-count", message)))
}

/// Looks into boards where the answer is too high, and names each kind of fault once.
pub fn illegal_shapes(lab: &mut Lab<'_>, mut boards: Vec<&Board>) -> Result<Vec<Finding>> {
    boards.retain(|board| board.values().len() < 200);
    boards.sort_by_cached_key(|board| {
        (board.values().len(), board.values().iter().filter(|&&value| value > 1).count())
    });
    let (mut findings, mut known, mut tried): (Vec<Finding>, Vec<Counts>, usize) =
        Default::default();
    for board in boards {
        let (grade, answer) = (lab.grade(board)?, lab.answer(board)?);
        if grade != Grade::High
            || tried == MOST_BOARDS
            || known.iter().any(|counts| explains(counts, board, answer))
        {
            continue;
        }
        tried += 1;
        if let Some((board, counts)) = reveal(lab, board)? {
            let named = name_faults(lab, &board, &counts)?;
            let new: Vec<Finding> = named
                .into_iter()
                .filter(|new| findings.iter().all(|old| old.kind != new.kind))
                .collect();
            findings.extend(new);
            known.push(counts);
        }
    }
    Ok(findings)
}

/// Whether the shape of `counts`, moved somewhere on `board`, adds up to `answer`.
fn explains(counts: &Counts, board: &Board, answer: Option<i64>) -> bool {
    let moved = |(down, right): Cell| {
        counts
            .iter()
            .map(|&((row, col), count)| {
                count * board.at(((row + down) % board.rows, (col + right) % board.cols))
            })
            .sum()
    };
    board.cells().any(|shift| answer == Some(moved(shift)))
}

/// A board like `original` but without ties, and the cells that add up to the program's answer on it.
fn reveal(lab: &mut Lab<'_>, original: &Board) -> Result<Option<(Board, Counts)>> {
    let (low, high) = original
        .values()
        .iter()
        .fold((MAX_VALUE, 1), |(low, high), &value| (low.min(value), high.max(value)));
    for attempt in 0..ATTEMPTS {
        let mut random = Random::new(attempt);
        let board = original
            .map(|_, value| 10 + (value - low) * 900 / (high - low).max(1) + random.within(0..=80));
        let (Grade::High, Some(answer)) = (lab.grade(&board)?, lab.answer(&board)?) else {
            continue;
        };

        // Raising a whole group tells whether any of its cells counts.
        let (mut counts, mut groups): (Counts, Vec<Vec<Cell>>) =
            (Vec::new(), vec![board.cells().collect()]);
        while let Some(group) = groups.pop().filter(|_| counts.len() <= 16) {
            let raised = board.map(|cell, value| value + i64::from(group.contains(&cell)));
            match (lab.answer(&raised)?.and_then(|higher| higher.checked_sub(answer)), &group[..]) {
                (Some(count @ 1..100), &[cell]) => counts.push((cell, count)),
                (Some(1..100), _) => {
                    groups.extend(group.chunks(group.len().div_ceil(2)).rev().map(<[Cell]>::to_vec))
                }
                _ => {}
            }
        }
        if counts.iter().map(|&(cell, count)| count * board.at(cell)).sum::<i64>() == answer {
            return Ok(Some((board, counts)));
        }
    }
    Ok(None)
}

fn name_faults(lab: &mut Lab<'_>, board: &Board, counts: &Counts) -> Result<Vec<Finding>> {
    let cells: Vec<Cell> = counts.iter().map(|&(cell, _)| cell).collect();
    let total: i64 = counts.iter().map(|&(_, count)| count).sum();
    let mut faults = Vec::new();
    if let Some(((row, col), count)) = counts.iter().find(|&&(_, count)| count > 1) {
        let times = if *count == 2 { "twice".into() } else { format!("{count} times") };
        faults.push(("repeated-cell", format!("It counts a cell {times}: here the one at row {row}, column {col}. Look for a cell that a walk does not mark, such as its start, for an offset that stands twice in a shape, or for a sum that is not reset.")));
    }
    if total != 4 {
        faults
            .push(("wrong-cell-count", format!("It adds {total} values, and a tetromino has 4.")));
    }
    if group_size(&cells, are_adjacent) < cells.len() {
        faults.push(if wraps(lab, board, &cells)? {
            ("wraps-edge", "A piece wraps round the edge of the board. Check the row and the column of each cell before using them: Python reads index -1 as the last item, and in C a column past the end runs into the next row.".into())
        } else {
            ("disconnected-cells", "It adds cells that are not connected by their sides. Look for a wrong offset in its shapes or its steps.".into())
        });
    }

    let terms: Vec<String> = counts
        .iter()
        .flat_map(|&(cell, count)| vec![board.at(cell).to_string(); count as usize])
        .collect();
    let answer = lab.answer(board)?.unwrap_or_default();
    let picture = View::around(&board.grid(), &[], board.rows, board.cols)
        .draw(|cell| if cells.contains(&cell) { Mark::WRONG } else { Mark::NONE });
    let sum = format!(
        "It adds the cells in ( ): {} = {answer}. The right answer is {}.",
        terms.join(" + "),
        board.answer()
    );
    let drawing = picture + &wrapped(&sum, 90);
    Ok(faults
        .into_iter()
        .map(|(kind, message)| Finding { drawing: drawing.clone(), ..Finding::new(kind, message) })
        .collect())
}

/// Whether the cells join across an edge, and are no longer added once a frame keeps them from it.
fn wraps(lab: &mut Lab<'_>, board: &Board, cells: &[Cell]) -> Result<bool> {
    let (rows, cols) = (board.rows, board.cols);
    let on_torus = |a: Cell, b: Cell| {
        let around = |a: usize, b: usize, side: usize| a.abs_diff(b).min(side - a.abs_diff(b));
        around(a.0, b.0, rows) + around(a.1, b.1, cols) == 1
    };
    let in_flat_array = |a: Cell, b: Cell| {
        [1, cols - 1, cols, cols + 1].contains(&(a.0 * cols + a.1).abs_diff(b.0 * cols + b.1))
            && a.1.abs_diff(b.1) == cols - 1
    };
    if group_size(cells, |a, b| on_torus(a, b) || in_flat_array(a, b)) < cells.len() {
        return Ok(false);
    }
    let inside = |(row, col): Cell| {
        row.checked_sub(3).zip(col.checked_sub(3)).filter(|&(row, col)| row < rows && col < cols)
    };
    let framed =
        Board::new(rows + 6, cols + 6, |cell| inside(cell).map_or(1, |cell| board.at(cell)));
    Ok(lab.answer(&framed)? < lab.answer(board)?)
}
