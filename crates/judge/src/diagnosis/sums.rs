//! Which cells did the program add? Raise a cell by one: the answer rises by the number of times that
//! the cell was counted.

use anyhow::Result;
use tetromax::Cell;

use crate::boards::{Board, FAINT, MIN_SIDE, Random, are_adjacent, group_size};
use crate::finding::{Addition, Sum, SumFault};
use crate::grade::Grade;
use crate::lab::Lab;

/// How many boards are looked into, and how many ways of breaking the ties on each are tried. A look
/// takes some thirty runs, and programs seldom have more than two faults of this sort.
const MOST_BOARDS: usize = 6;
const ATTEMPTS: u64 = 3;

/// A larger board could not be drawn in the report.
const MOST_CELLS: usize = 200;

/// Up to this size, raising the cells one by one takes no more runs than raising them in groups.
/// It also shows a cell that is subtracted, which in a group cancels one that is added.
const MOST_CELLS_RAISED_SINGLY: usize = 25;

/// A sum of more values than two pieces have is no misshapen piece, but a sum that runs on.
const MOST_TERMS: i64 = 8;

/// To break ties, values are spread from 10 to 910, and up to 80 is added at random. That keeps the
/// order of values far apart, and leaves room to raise any of them.
const LOWEST: i64 = 10;
const SPREAD: i64 = 900;
const NOISE: i64 = 80;

/// So many more lines put opposite edges beyond the reach of any mistyped offset.
const STRETCH: usize = 3;

/// Looks into `boards` where the answer is too high, and names each kind of fault once.
pub fn too_high(lab: &mut Lab<'_>, mut boards: Vec<&Board>) -> Result<Vec<(SumFault, Addition)>> {
    boards.retain(|board| board.area() <= MOST_CELLS);
    boards.sort_by_cached_key(|board| {
        (board.area(), board.cells().filter(|&cell| board.at(cell) > 1).count())
    });
    let mut faults: Vec<(SumFault, Addition)> = Vec::new();
    let mut tried = 0;
    for board in boards {
        let (Grade::High, Some(answer)) = (lab.grade(board)?, lab.answer(board)?) else { continue };
        if faults.iter().any(|(_, known)| accounts_for(known, board, answer)) {
            continue;
        }
        if let Some(addition) = reveal(lab, board, Grade::High)? {
            for fault in faults_of(lab, &addition)? {
                if faults.iter().all(|&(known, _)| known != fault) {
                    faults.push((fault, addition.clone()));
                }
            }
        }
        tried += 1;
        if tried == MOST_BOARDS {
            break;
        }
    }
    Ok(faults)
}

/// On a board of equal values every placement is right, so a low answer there is a fault of adding.
pub fn always_too_low(lab: &mut Lab<'_>) -> Result<Vec<(SumFault, Addition)>> {
    let flat = Board::flat(MIN_SIDE, FAINT);
    if lab.grade(&flat)? == Grade::Low
        && let Some(addition) = reveal(lab, &flat, Grade::Low)?
    {
        let faults = faults_of(lab, &addition)?;
        return Ok(faults.into_iter().map(|fault| (fault, addition.clone())).collect());
    }
    Ok(Vec::new())
}

/// A step for the Ts hides a walk of three cells, since a T covers any three, except round a corner.
/// A T that hangs over the edge adds the same three, so no run can tell that from a short walk.
pub fn short_walk(lab: &mut Lab<'_>) -> Result<Option<Sum>> {
    let counts = vec![((0, 0), 1), ((0, 1), 1), ((1, 0), 1)];
    let board = Board::new(MIN_SIDE, MIN_SIDE, |(row, col)| if row + col < 2 { FAINT } else { 1 });
    let adds_three = lab.answer(&board)? == Some(3 * FAINT);
    Ok(adds_three.then_some(Sum::ShortWalk(Addition { board, counts, constant: 0 })))
}

pub fn out_of_range(lab: &mut Lab<'_>, board: &Board) -> Result<Option<Sum>> {
    let Some(printed) = lab.answer(board)? else { return Ok(None) };
    let (lowest, highest) = extremes(board);
    let is_possible = (4 * lowest..=4 * highest).contains(&printed);
    Ok((!is_possible).then_some(Sum::OutOfRange { printed, lowest, highest }))
}

fn extremes(board: &Board) -> (i64, i64) {
    let values = board.distinct_values();
    (values.first().copied().unwrap_or(1), values.last().copied().unwrap_or(1))
}

/// Whether the cells of `known`, moved somewhere on `board`, give `answer`.
fn accounts_for(known: &Addition, board: &Board, answer: i64) -> bool {
    board.cells().any(|(down, right)| {
        let moved = known
            .board
            .map(|(row, col), _| board.at(((row + down) % board.rows, (col + right) % board.cols)));
        known.total_on(&moved) == answer
    })
}

/// How the answer is made up on a board like `original`, but without ties, that gets `grade`.
fn reveal(lab: &mut Lab<'_>, original: &Board, grade: Grade) -> Result<Option<Addition>> {
    let (lowest, highest) = extremes(original);
    for attempt in 0..ATTEMPTS {
        let mut random = Random::new(attempt);
        let board = original.map(|_, value| {
            LOWEST
                + (value - lowest) * SPREAD / (highest - lowest).max(1)
                + random.within(0..=NOISE)
        });
        let Some(answer) = lab.answer(&board)? else { continue };
        if lab.grade(&board)? != grade {
            continue;
        }
        let Some(counts) = count_cells(lab, &board, answer)? else { continue };
        let mut addition = Addition { board, counts, constant: 0 };
        addition.constant = answer.saturating_sub(addition.total_on(&addition.board));
        // What is left over is a constant only if it stays the same with all values lowered.
        let lowered = addition.board.map(|_, value| value - LOWEST / 2);
        if addition.constant.abs() < i64::from(i32::MAX)
            && lab.answer(&lowered)? == Some(addition.total_on(&lowered))
        {
            return Ok(Some(addition));
        }
    }
    Ok(None)
}

/// The cells that `answer` depends on, each with how often it counts, unless they are too many.
fn count_cells(lab: &mut Lab<'_>, board: &Board, answer: i64) -> Result<Option<Vec<(Cell, i64)>>> {
    let cells: Vec<Cell> = board.cells().collect();
    let group_len = if cells.len() <= MOST_CELLS_RAISED_SINGLY { 1 } else { cells.len() };
    let mut groups: Vec<&[Cell]> = cells.chunks(group_len).rev().collect();
    let (mut counts, mut terms) = (Vec::new(), 0);
    let raised = |group: &[Cell]| board.map(|cell, value| value + i64::from(group.contains(&cell)));
    lab.prepare(&Vec::from_iter(groups.iter().map(|group| raised(group))))?;
    while let Some(group) = groups.pop() {
        let Some(new_answer) = lab.answer(&raised(group))? else { return Ok(None) };
        let rise = new_answer.saturating_sub(answer);
        if rise.saturating_abs() > MOST_TERMS - terms {
            return Ok(None);
        }
        match group {
            _ if rise == 0 => {}
            &[cell] => {
                counts.push((cell, rise));
                terms += rise.abs();
            }
            _ => groups.extend(group.chunks(group.len().div_ceil(2)).rev()),
        }
    }
    Ok((!counts.is_empty()).then_some(counts))
}

fn faults_of(lab: &mut Lab<'_>, addition: &Addition) -> Result<Vec<SumFault>> {
    let cells = addition.cells();
    if addition.counts.iter().any(|&(_, count)| count < 0) {
        return Ok(vec![SumFault::Subtracts]);
    }
    let mut faults = Vec::new();
    if addition.counts.iter().any(|&(_, count)| count > 1) {
        faults.push(SumFault::RepeatsCell);
    }
    if addition.terms() != 4 {
        faults.push(SumFault::WrongCount);
    }
    if group_size(&cells, are_adjacent) < cells.len() {
        let wraps = wraps(lab, addition)?;
        faults.push(if wraps { SumFault::Wraps } else { SumFault::Disconnected });
    }
    if addition.constant != 0 {
        faults.push(SumFault::OffByConstant);
    }
    Ok(faults)
}

/// Whether the cells join across an edge, and are still added once the edges are further apart.
fn wraps(lab: &mut Lab<'_>, addition: &Addition) -> Result<bool> {
    let (rows, cols, cells) = (addition.board.rows, addition.board.cols, &addition.cells());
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
    // New lines go in at the first that the cells leave free, so each stays against its edge. The
    // new board is square, so that a mix-up of N and M has no say.
    let side = rows.max(cols) + STRETCH;
    let moved = |line: usize, of: fn(&Cell) -> usize, len: usize| {
        let is_past_a_gap = (0..line).any(|free| cells.iter().all(|cell| of(cell) != free));
        if is_past_a_gap { line + side - len } else { line }
    };
    let raised: Vec<Cell> = cells
        .iter()
        .map(|&(row, col)| (moved(row, |cell| cell.0, rows), moved(col, |cell| cell.1, cols)))
        .collect();
    let stretched = Board::new(side, side, |cell| if raised.contains(&cell) { FAINT } else { 1 });
    let total = FAINT * addition.terms() + addition.constant;
    Ok(!lab.allows(&stretched) || lab.answer(&stretched)? == Some(total))
}
