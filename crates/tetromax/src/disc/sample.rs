//! Whether the engine for discs is worth its while.
//!
//! Bounds rule out most centres where some parts of the grid hold much more than others. On noise they
//! rule out none, and the scan's narrow lanes add up five times as fast. A sample tells the two apart.

use super::Disc;
use crate::engine::{Goal, Terrain, Values};
use crate::machine::sort_by;
use crate::number::Value;
use crate::piece::Shape;

/// The sample has so many squares along each side of the grid, and so many cells along each side of a
/// square: a millisecond in all.
const SAMPLED: usize = 16;

/// By chance alone, the best square of noise stands out by about this share of a value.
const CHANCE: f64 = 0.15;

/// The bound of a least block is that of a disc about this many cells wider.
const SLACK: f64 = 16.0;

/// The scan is no quicker for a disc of more rows, and its steps grow too long to heed a time limit.
const MOST_ROWS: usize = 1000;

impl Disc {
    /// Its shape, if a scan for that gives the same answer and is likely to be quicker.
    pub fn to_scan(&self, terrain: Terrain<'_>, goal: Goal) -> Option<Shape> {
        let ((rows, cols), (height, width)) = (terrain.size(), self.span()?);
        if terrain.overhang
            || terrain.zones.centres.is_some()
            || height > rows.min(MOST_ROWS)
            || width > cols
        {
            return None;
        }
        let lattice = |rows: usize, cols: usize| {
            (0..SAMPLED * SAMPLED)
                .map(move |at| (at / SAMPLED * rows / SAMPLED, at % SAMPLED * cols / SAMPLED))
        };
        let (mut sums, mut sizes) = (Vec::new(), 0.0);
        for (top, left) in lattice(rows - height, cols - width) {
            let values = lattice(height, width)
                .filter_map(|(row, col)| terrain.value((top + row, left + col)));
            let values: Vec<f64> =
                values.map(|value| goal.signed(value)).map(Value::to_f64).collect();
            sums.push(values.iter().sum::<f64>());
            sizes += values.iter().map(|value| value.abs()).sum::<f64>();
        }
        sort_by(&mut sums, f64::total_cmp);
        // Twice the slack over the radius is what a wider disc adds.
        let needed = (CHANCE + 4.0 * SLACK / height.min(width) as f64) * sizes / sums.len() as f64;
        let centre = (height as isize / 2, width as isize / 2);
        (sums[sums.len() - 1] - sums[sums.len() / 2] < needed)
            .then(|| Shape::of_runs(self.runs(centre)))
    }
}
