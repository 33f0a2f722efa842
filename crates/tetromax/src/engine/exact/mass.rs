//! The sum of a whole grid of values from 0, of which discs hold a share.

use super::scale::{MISSING, Scale};
use crate::engine::{Job, Values};
use crate::message::{Error, Hint, Message, Result, Setting};
use crate::number::{Amount, Value};
use crate::piece::Run;

/// Rounding may hide this share of an amount, and the least that holds it still counts as proven.
const NEGLIGIBLE: f64 = 1e-9;

/// A percentage counts as typed, to so many parts.
const PARTS: i128 = 1_000_000_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Mass {
    /// It can add up all cells.
    pub scale: Scale,
    pub total: i128,
}

impl Mass {
    /// Fails on a negative value.
    pub fn of(values: &dyn Values, job: Job<'_>) -> Result<Self> {
        let (rows, cols) = values.size();
        let scale = Scale::by_mass(values, rows * cols, job)?;
        let may_be_negative = scale.least < 0 || scale.has_decimals() && scale.kept.0 < 0.0;
        if may_be_negative
            && let Some(((row, col), value)) = values.all().find(|(_, value)| value.to_f64() < 0.0)
        {
            let what =
                format!("holds {value}, and a share of the sum needs no value to be negative");
            let message = Message::BadCell { row, col, what };
            let hint =
                Hint::new("if it marks a missing cell, pass {}", [Setting::value("nodata", value)]);
            return Err(Error::query(message).hint(hint));
        }
        let sums: Vec<i64> = job.machine.map_rows(rows, cols, |row| {
            scale.row(values, row).into_iter().filter(|&whole| whole != MISSING).sum()
        });
        Ok(Self { scale, total: sums.into_iter().map(i128::from).sum() })
    }

    pub fn value(self) -> Value {
        self.scale.value(self.total)
    }

    /// The part of it that lies in some runs.
    pub fn of_runs(self, values: &dyn Values, runs: &[Run]) -> i128 {
        let wholes = runs.iter().flat_map(|&run| self.scale.wholes(values, run));
        wholes.filter(|&whole| whole != MISSING).map(i128::from).sum()
    }

    /// Whether rounding so many cells could hide a part of `need` that matters.
    pub fn blurs(self, need: i128, cells: usize) -> bool {
        self.scale.blur(cells) as f64 > NEGLIGIBLE * need as f64
    }

    /// The least whole number that is at least this amount of it.
    pub fn part(self, amount: Amount) -> i128 {
        match amount {
            Amount::Sum(sum) => self.scale.at_least(sum),
            Amount::Percent(percent) => {
                let parts = ((percent * PARTS as f64).round() as i128).max(1);
                (self.total * parts + 100 * PARTS - 1) / (100 * PARTS)
            }
        }
    }
}
