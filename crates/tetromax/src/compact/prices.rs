//! The second bound. Drop the limits on a region's cells and on its height plus width, and charge for
//! both instead: the most that a path makes of
//!
//! ```text
//! weight + cell price × (size − its cells) + side price × (span − its height − its width)
//! ```
//!
//! bounds every region, for any cell price and any side price from 0: a true region makes the second
//! term 0 and the third no less. The prices are chosen by cutting planes, on which only speed depends.

use super::crop::{BARRED, Crop};
use super::family::Family;
use super::paths::{Paths, Terms};
use super::problem::Problem;

/// Most families fall within a few tries, and the others are cheaper to split than to polish.
const TRIES: usize = 12;
/// A family that is then solved exactly gains from the best price there is.
const LEAF_TRIES: usize = 30;

/// The first step of the cell price, as a share of the spread of the weights.
const FIRST_STEP: f64 = 0.05;

/// A gain in the bound that is worth working for: the lesser of a share of the way down to what is
/// needed, and of the spread for all cells. The second counts while the best region is still poor.
struct Worth {
    of_gap: f64,
    of_spread: f64,
}

/// Both were set on real rasters and on noise. With poorer bounds, families multiply thirtyfold.
const WORTH_TRYING: Worth = Worth { of_gap: 0.2, of_spread: 0.005 };
const WORTH_NARROWING: Worth = Worth { of_gap: 0.25, of_spread: 0.01 };

/// Buckets narrow by this factor, so that the wider ones before cost a tenth as much.
const NARROWING: usize = 3;

/// Steps of the searches for the lowest point of the planes: fine for a leaf, and rough for others.
const FINE_STEPS: usize = 40;
const ROUGH_STEPS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Prices {
    pub cell: f64,
    pub side: f64,
}

impl Prices {
    /// A region's rim is lighter than its heaviest cells, and one more row gains a few cells' spread.
    pub fn guess(spread: f64) -> Self {
        Self { cell: -spread / 2.0, side: 2.0 * spread }
    }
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

/// Bounds on one family. They and the cell price are counted from the crop's base.
pub(super) struct Relaxation<'a> {
    pub problem: &'a Problem<'a>,
    pub family: Family,
    pub crop: &'a Crop,
    pub paths: &'a mut Paths,
    pub stride: usize,
}

impl Relaxation<'_> {
    /// The bound at these prices, or `None` if it was told to stop.
    pub fn at(&mut self, prices: Prices) -> Option<Plane> {
        let Self { problem, family, crop, stride, .. } = *self;
        let (size, span) = (problem.shape.size as f64, problem.shape.span as f64);
        // Paths add whole numbers, whose low digits count the path's sides and cells. That gives the
        // slopes without tracing the path back. A bucket can make a width negative by its stride.
        let per_cell = (family.span() + stride + 1).next_power_of_two() as f64;
        let per_step = per_cell * (crop.rows * crop.cols + 1).next_power_of_two() as f64;
        let magnitude = crop.magnitude(prices.cell) + 2.0 * prices.side * family.span() as f64;
        let step = magnitude.max(1.0) * per_step * 2.0 * f64::EPSILON;
        let (scale, side_steps) = (step.recip(), whole(prices.side / step));

        let mark = |sum: f64, col: f64| whole(sum * scale) * per_step + col * per_cell;
        let terms =
            Terms { stride, price: prices.cell, mark, per_side: 1.0 - side_steps * per_step };
        let heaviest = self.paths.heaviest(problem, family, crop, terms, &mut |_, _, _| {}).ok()?;
        if heaviest == BARRED {
            return Some(Plane { at: prices, bound: BARRED, spare_cells: 0.0, spare_span: 0.0 });
        }

        let counts = (heaviest as i64 + stride as i64).rem_euclid(per_step as i64);
        let (cells, sides) = (counts / per_cell as i64, counts % per_cell as i64 - stride as i64);
        // Each row's run is the difference of two sums that were rounded by up to half a step.
        let steps =
            (heaviest + (stride as i64 - counts) as f64) / per_step + (crop.rows + 1) as f64;
        let bound =
            (steps + side_steps * span) * step + prices.cell * size + crop.rounding(prices.cell);
        Some(Plane {
            at: prices,
            bound,
            spare_cells: size - cells as f64,
            spare_span: span - sides as f64,
        })
    }

    /// The lowest bound found from `start` on, and its prices. It is content with one below `needed`.
    ///
    /// On a smooth grid wide buckets lose little. On a rough one each lets a run end on its luckiest
    /// column. So buckets are narrowed for as long as that closes much of the gap.
    pub fn refine(&mut self, start: Prices, spread: f64, needed: f64) -> Option<(f64, Prices)> {
        let mut plane = self.at(start)?;
        loop {
            let (bound, prices) = self.lowest(plane, spread, needed)?;
            let stride = self.stride;
            if bound < needed || stride == 1 {
                return Some((bound, prices));
            }
            self.stride = (stride / NARROWING).max(1);
            plane = self.at(prices)?;
            if bound - plane.bound < self.amount(WORTH_NARROWING, bound - needed, spread) {
                self.stride = stride;
                return Some((bound.min(plane.bound), prices));
            }
        }
    }

    fn amount(&self, worth: Worth, gap: f64, spread: f64) -> f64 {
        (worth.of_gap * gap).min(worth.of_spread * spread * self.problem.shape.size as f64)
    }

    /// Cutting planes, from the `first` on.
    fn lowest(&mut self, first: Plane, spread: f64, needed: f64) -> Option<(f64, Prices)> {
        let is_leaf = self.family.span() <= self.problem.shape.span;
        let tries = if is_leaf { LEAF_TRIES } else { TRIES };
        let cell_step = FIRST_STEP * spread;
        let mut reach = Prices {
            cell: cell_step,
            side: if is_leaf { 0.0 } else { first.at.side / 2.0 + cell_step },
        };
        let (mut lowest, mut centre) = (f64::INFINITY, first.at);
        let mut planes = vec![first];
        loop {
            let plane = planes[planes.len() - 1];
            let next = plane.at;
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
            if lowest < needed || planes.len() == tries {
                break;
            }
            let next = lowest_point(&planes, centre, reach);
            let promised = lowest - highest(&planes, next).height(next);
            let worth = if is_leaf {
                self.crop.rounding(next.cell)
            } else {
                self.amount(WORTH_TRYING, lowest - needed, spread)
            };
            if promised <= worth {
                break;
            }
            planes.push(self.at(next)?);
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
        for _ in 0..if reach.side == 0.0 { FINE_STEPS } else { ROUGH_STEPS } {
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
    for _ in 0..ROUGH_STEPS {
        let third = (high - low) / 3.0;
        if third == 0.0 || height_at(low + third) < height_at(high - third) {
            high -= third
        } else {
            low += third
        }
    }
    best_for(low.midpoint(high))
}
