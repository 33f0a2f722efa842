//! The engine for discs: branch and bound over blocks of centres, on flat and round maps alike.
//!
//! It reads the grid where it lies, under its masks and its fill, and passes over all of it only once.
//!
//! | Part | Job |
//! |---|---|
//! | [`ground`], [`sphere`], [`stencil`] | distances, and the cells within one |
//! | [`survey`] | the sums of squares, for bounds |
//! | [`tiles`] | exact sums, made where they are needed |
//! | [`block`], [`field`] | a rectangle of centres, its bound, and its best centre |
//! | [`frontier`] | which block is next |
//! | [`picker`], [`reach`] | the best discs, and the smallest that holds an amount |
//! | [`sample`] | where bounds would rule out nothing |

mod block;
mod field;
mod frontier;
mod ground;
mod picker;
pub(crate) mod reach;
mod sample;
mod sphere;
mod stencil;
mod survey;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use ground::Ground;
pub(crate) use picker::Picker;
pub(crate) use stencil::{Stencil, Takers};

use crate::engine::Values;
use crate::grid::{Cell, Dimensions};
use crate::piece::{Placement, Run, Site};

/// Any longer radius takes the same cells, and its square would not fit a float.
const LONGEST: f64 = 1e150;

#[derive(Clone)]
pub(crate) struct Disc {
    pub ground: Ground,
    /// With room for rounding, so that it takes its rim.
    pub radius: f64,
}

impl Disc {
    pub fn new(ground: Ground, radius: f64) -> Self {
        Self { radius: ground.including(radius.min(LONGEST)), ground }
    }

    /// On a plane: the most rows and columns from its centre.
    pub fn reach(&self) -> Option<Dimensions> {
        let (rows, cols) = self.ground.cells_in(self.radius)?;
        Some((rows as u32 as usize, cols as u32 as usize))
    }

    /// On a plane: the rows and columns that it spans.
    pub fn span(&self) -> Option<Dimensions> {
        self.reach().map(|(rows, cols)| (2 * rows + 1, 2 * cols + 1))
    }

    /// The same disc on a part of its plane.
    pub fn on(&self, size: Dimensions) -> Self {
        let mut disc = self.clone();
        (disc.ground.rows, disc.ground.cols) = size;
        disc
    }

    pub fn most_cells(&self) -> usize {
        self.ground.most_cells(self.radius)
    }

    /// Its cells on the grid, as merged runs.
    pub fn runs(&self, centre: Site) -> Vec<Run> {
        self.ground.runs(centre, self.radius)
    }

    pub fn laid(&self, values: &dyn Values, centre: Cell) -> Placement {
        let runs = self.runs((centre.0 as isize, centre.1 as isize));
        Placement::of_runs(values.sum(&runs), runs, Some(centre))
    }
}
