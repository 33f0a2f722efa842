//! Shrinks a board for as long as the program fails on it in the same way: first its sides, then its
//! values. Each step takes away a large part if it can, and smaller ones if not.

use std::collections::BTreeSet;

use anyhow::Result;

use super::boards::{Board, MIN_SIDE};
use super::lab::{Grade, Lab};

/// The runs that shrinking may take. A board counts once more for each `CELLS_A_RUN` cells.
const BUDGET: usize = 500;
const CELLS_A_RUN: usize = 10_000;

/// Replaces `board` step by step, so it holds the best so far if the experiments are cut short.
pub fn shrink(lab: &mut Lab<'_>, board: &mut Board) -> Result<()> {
    let grade = Grade::strict(board, &*lab.run(board)?);
    let mut shrinker = Shrinker { lab, board, grade, budget: BUDGET };
    loop {
        let before = shrinker.board.clone();
        let rows_first = before.rows <= before.cols;
        shrinker.drop_lines(rows_first)?;
        shrinker.drop_lines(!rows_first)?;
        shrinker.flatten_cells()?;
        shrinker.lower_values()?;
        if *shrinker.board == before {
            return Ok(());
        }
    }
}

struct Shrinker<'a, 'b> {
    lab: &'a mut Lab<'b>,
    board: &'a mut Board,
    grade: Grade,
    budget: usize,
}

impl Shrinker<'_, '_> {
    /// Takes `simpler` if it differs, and the program fails on it as before.
    fn adopt(&mut self, simpler: Board) -> Result<bool> {
        if simpler == *self.board || self.budget == 0 {
            return Ok(false);
        }
        if self.lab.recall(&simpler).is_none() {
            self.budget = self.budget.saturating_sub(1 + simpler.values().len() / CELLS_A_RUN);
        }
        self.lab.answer(&simpler)?;
        let still_fails = Grade::strict(&simpler, &*self.lab.run(&simpler)?) == self.grade;
        if still_fails {
            *self.board = simpler;
        }
        Ok(still_fails)
    }

    fn drop_lines(&mut self, rows: bool) -> Result<()> {
        let side = |board: &Board| if rows { board.rows } else { board.cols };
        let mut count = side(self.board) - MIN_SIDE;
        while count > 0 {
            let spare = side(self.board).saturating_sub(count);
            // A long side is only cut at its ends and its middle.
            let starts: BTreeSet<usize> =
                if spare <= 12 { (0..=spare).collect() } else { [0, spare / 2, spare].into() };
            let mut dropped = false;
            for start in starts.into_iter().filter(|_| spare >= MIN_SIDE) {
                let old = |line: usize| if line < start { line } else { line + count };
                let (height, width) =
                    if rows { (spare, self.board.cols) } else { (self.board.rows, spare) };
                let smaller = Board::new(height, width, |(row, col)| {
                    self.board.at(if rows { (old(row), col) } else { (row, old(col)) })
                });
                if self.adopt(smaller)? {
                    dropped = true;
                    break;
                }
            }
            if !dropped {
                count /= 2;
            }
        }
        Ok(())
    }

    /// Sets cells to 1. Those outside the best placement matter least, so they are tried first.
    fn flatten_cells(&mut self) -> Result<()> {
        let best = self.board.best();
        self.adopt(
            self.board.map(|cell, value| if best.cells().contains(&cell) { value } else { 1 }),
        )?;
        let mut groups =
            vec![self.board.cells().filter(|&cell| self.board.at(cell) > 1).collect::<Vec<_>>()];
        while let Some(group) = groups.pop().filter(|_| self.budget > 0) {
            if !self
                .adopt(self.board.map(
                    |cell, value| if group.binary_search(&cell).is_ok() { 1 } else { value },
                ))?
                && group.len() > 1
            {
                groups.extend(group.chunks(group.len().div_ceil(2)).map(<[_]>::to_vec));
            }
        }
        Ok(())
    }

    /// Tries twos for all, then the values' ranks, then each value as low as it will go.
    fn lower_values(&mut self) -> Result<()> {
        let distinct = |board: &Board| {
            Vec::from_iter(BTreeSet::from_iter(board.values().iter().copied().chain([1])))
        };
        self.adopt(self.board.map(|_, value| value.min(2)))?;
        let values = distinct(self.board);
        self.adopt(
            self.board.map(|_, value| 1 + values.partition_point(|&lower| lower < value) as i64),
        )?;
        for mut current in distinct(self.board).into_iter().skip(1).take(8) {
            let mut too_low = 1;
            while too_low + 1 < current {
                let middle = too_low.midpoint(current);
                let lowered = self.adopt(
                    self.board.map(|_, value| if value == current { middle } else { value }),
                )?;
                *if lowered { &mut current } else { &mut too_low } = middle;
            }
        }
        Ok(())
    }
}
