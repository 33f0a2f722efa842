//! The second bound. Drop the limits on a region's cells and on its height plus width, and charge for
//! both instead: the most that a path makes of
//!
//! ```text
//! weight + cell price × (size − its cells) + side price × (span − its height − its width)
//! ```
//!
//! bounds every region, for any cell price and any side price from 0: a true region makes the second
//! term 0 and the third no less. The prices are chosen by cutting planes, on which only speed depends.

use super::block::Block;
use super::paths::{Paths, Terms};
use super::problem::Problem;
use super::window::{BARRED, Window};

/// Most blocks fall within a few tries, and the others are cheaper to split than to polish.
const TRIES: usize = 8;
/// A block that is then solved exactly gains from the best price there is.
const LEAF_TRIES: usize = 30;

/// The first step of the cell price, as a share of the spread of the weights.
const FIRST_STEP: f64 = 0.1;

/// Trying ends once the planes promise less than this share of the way down to what is needed.
const WORTH_TRYING: f64 = 0.5;

/// Steps of the two searches for the lowest point of the planes.
const CELL_HALVINGS: usize = 40;
const SIDE_THIRDS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Prices {
    pub cell: f64,
    pub side: f64,
}

/// The bound at some prices, and how the heaviest path there makes it change with them.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    at: Prices,
    pub bound: f64,
    spare_cells: f64,
    spare_span: f64,
}

impl Plane {
    fn height(&self, prices: Prices) -> f64 {
        self.bound
            + (prices.cell - self.at.cell) * self.spare_cells
            + (prices.side - self.at.side) * self.spare_span
    }
}

/// Bounds on one block. They and the cell price are counted from the window's base.
pub(super) struct Relaxation<'a> {
    pub problem: &'a Problem<'a>,
    pub block: Block,
    pub window: &'a Window,
    pub paths: &'a mut Paths,
    pub stride: usize,
}

impl Relaxation<'_> {
    /// The bound at these prices, or `None` if it was told to stop.
    pub fn at(&mut self, prices: Prices) -> Option<Plane> {
        let Self { problem, block, window, stride, .. } = *self;
        let (size, span) = (problem.shape.size as f64, problem.shape.span as f64);
        // Paths add whole numbers, whose low digits count the path's sides and cells. That gives the
        // slopes without tracing the path back. A bucket can make a width negative by its stride.
        let per_cell = (block.span() + stride + 1).next_power_of_two() as f64;
        let per_step = per_cell * (window.rows * window.cols + 1).next_power_of_two() as f64;
        let magnitude = window.magnitude(prices.cell) + 2.0 * prices.side * block.span() as f64;
        let step = magnitude.max(1.0) * per_step * 2.0 * f64::EPSILON;
        let (scale, side_steps) = (step.recip(), whole(prices.side / step));

        let mark = |sum: f64, col: f64| whole(sum * scale) * per_step + col * per_cell;
        let terms =
            Terms { stride, price: prices.cell, mark, per_side: 1.0 - side_steps * per_step };
        let heaviest = self.paths.heaviest(problem, block, window, terms, &mut |_, _, _| {})?;
        if heaviest == BARRED {
            return Some(Plane { at: prices, bound: BARRED, spare_cells: 0.0, spare_span: 0.0 });
        }

        let counts = (heaviest as i64 + stride as i64).rem_euclid(per_step as i64);
        let (cells, sides) = (counts / per_cell as i64, counts % per_cell as i64 - stride as i64);
        // Each row's run is the difference of two sums that were rounded by up to half a step.
        let steps =
            (heaviest + (stride as i64 - counts) as f64) / per_step + (window.rows + 1) as f64;
        let bound =
            (steps + side_steps * span) * step + prices.cell * size + window.rounding(prices.cell);
        Some(Plane {
            at: prices,
            bound,
            spare_cells: size - cells as f64,
            spare_span: span - sides as f64,
        })
    }

    /// The lowest bound found from `start` on, and its prices. It is content with one below `needed`.
    pub fn lowest(&mut self, start: Prices, spread: f64, needed: f64) -> Option<(f64, Prices)> {
        let is_leaf = self.block.span() <= self.problem.shape.span;
        // Where no box exceeds the cap, a price on sides could only raise the bound.
        let (tries, mut next) =
            if is_leaf { (LEAF_TRIES, Prices { side: 0.0, ..start }) } else { (TRIES, start) };
        let cell_step = FIRST_STEP * spread;
        let mut reach = Prices {
            cell: cell_step,
            side: if is_leaf { 0.0 } else { next.side / 2.0 + cell_step },
        };
        let (mut lowest, mut centre) = (f64::INFINITY, next);
        let mut planes = Vec::new();
        while planes.len() < tries {
            let plane = self.at(next)?;
            planes.push(plane);
            if plane.bound < lowest {
                // A gain near the edge of the reach says that the best prices lie beyond it.
                if (next.cell - centre.cell).abs() > reach.cell / 2.0 {
                    reach.cell *= 2.0;
                }
                if (next.side - centre.side).abs() > reach.side / 2.0 {
                    reach.side *= 2.0;
                }
                (lowest, centre) = (plane.bound, next);
            }
            if lowest < needed {
                break;
            }
            next = lowest_point(&planes, centre, reach);
            let promised = lowest - highest(&planes, next).height(next);
            let worth = if is_leaf {
                self.window.rounding(next.cell)
            } else {
                WORTH_TRYING * (lowest - needed)
            };
            if promised <= worth {
                break;
            }
        }
        Some((lowest, centre))
    }
}

/// The nearest whole number, for magnitudes below 2^51: from there on floats hold no fractions.
#[inline(always)]
fn whole(number: f64) -> f64 {
    const NO_FRACTIONS: f64 = 1.5 / f64::EPSILON;
    number + NO_FRACTIONS - NO_FRACTIONS
}

fn highest(planes: &[Plane], prices: Prices) -> &Plane {
    planes
        .iter()
        .max_by(|a, b| a.height(prices).total_cmp(&b.height(prices)))
        .expect("there is a plane")
}

/// The prices within `reach` of `centre` at which the highest plane is lowest.
fn lowest_point(planes: &[Plane], centre: Prices, reach: Prices) -> Prices {
    let best_for = |side: f64| {
        let (mut low, mut high) = (centre.cell - reach.cell, centre.cell + reach.cell);
        for _ in 0..if reach.side == 0.0 { CELL_HALVINGS } else { SIDE_THIRDS } {
            let cell = low.midpoint(high);
            if highest(planes, Prices { cell, side }).spare_cells > 0.0 {
                high = cell
            } else {
                low = cell
            }
        }
        Prices { cell: low.midpoint(high), side }
    };
    let height_at = |side: f64| {
        let prices = best_for(side);
        highest(planes, prices).height(prices)
    };
    let (mut low, mut high) = ((centre.side - reach.side).max(0.0), centre.side + reach.side);
    for _ in 0..SIDE_THIRDS {
        let third = (high - low) / 3.0;
        if third == 0.0 || height_at(low + third) < height_at(high - third) {
            high -= third
        } else {
            low += third
        }
    }
    best_for(low.midpoint(high))
}
