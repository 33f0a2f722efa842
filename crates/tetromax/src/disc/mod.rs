//! The engine for discs: branch and bound over blocks of centres, on flat and round maps alike.
//!
//! | Part | Job |
//! |---|---|
//! | [`ground`] | distances, and the cells within one |
//! | [`table`] | prefix sums, and the sums of discs side by side |
//! | [`block`], [`field`] | a rectangle of centres, its bound, and its best centre |
//! | [`search`] | which block is next |
//! | [`reach`] | the smallest disc that holds an amount |

mod block;
mod field;
mod ground;
pub(crate) mod reach;
mod search;
mod table;

pub(crate) use block::Block;
use field::Field;
pub(crate) use ground::Ground;
use search::Search;

use crate::engine::{Attempt, Doubt, Engine, Found, Job, Picks, Scale, prove};
use crate::grid::{Cell, Grid};
use crate::message::Result;
use crate::piece::{Placement, Run, merged};

/// Any longer radius takes the same cells, and its square would not fit a float.
const LONGEST: f64 = 1e150;

/// It covers no missing cell. Where it may hang over those, they are filled before.
#[derive(Clone)]
pub(crate) struct Disc {
    pub ground: Ground,
    /// With room for rounding, so that it takes its rim.
    pub radius: f64,
    /// Whether it may hang over the grid's edge.
    pub overhang: bool,
}

impl Disc {
    pub fn new(ground: Ground, radius: f64, overhang: bool) -> Self {
        Self { radius: ground.including(radius.min(LONGEST)), ground, overhang }
    }

    /// On a plane: the most rows and columns from its centre.
    pub fn reach(&self) -> Option<Cell> {
        let rows = self.ground.rows_in(self.radius)? as usize;
        Some((rows.min(self.ground.rows), self.ground.stencil(0, self.radius).widest))
    }

    /// The same disc on a part of its plane.
    pub fn on(&self, size: Cell) -> Self {
        let mut disc = self.clone();
        (disc.ground.rows, disc.ground.cols) = size;
        disc
    }

    pub fn most_cells(&self) -> usize {
        self.ground.most_cells(self.radius)
    }

    /// Its cells on the grid, as merged runs.
    pub fn runs(&self, centre: Cell) -> Vec<Run> {
        merged(self.ground.runs(&self.ground.stencil(centre.0, self.radius), centre).collect())
    }

    pub fn laid(&self, grid: &Grid<'_>, centre: Cell) -> Placement {
        Placement::of_disc(grid, self.runs(centre), centre)
    }

    fn search<'a>(&self, grid: &Grid<'_>, scale: Scale, job: Job<'a>) -> Result<Search<'a>> {
        Field::new(self, grid, scale, job).map(Search::new)
    }

    fn attempt(&self, search: &mut Search<'_>, grid: &Grid<'_>, job: Job<'_>) -> Attempt {
        let mut attempt = Attempt { answers: Vec::new(), bound: i128::MIN, doubt: None };
        let silent = Job { control: &job.control.silent(), ..job };
        while attempt.answers.len() < job.goal.keep {
            if !attempt.answers.is_empty() {
                search.drop_best();
            }
            search.run(if attempt.answers.is_empty() { job } else { silent }, |_| false);
            let (best, bound) = (search.best(), search.bound());
            attempt.bound =
                attempt.bound.max(bound.or(best.map(|(sum, _)| sum)).unwrap_or(i128::MIN));
            attempt.doubt = attempt.doubt.or(bound.map(|_| Doubt::Stopped));
            let Some((_, centre)) = best else { break };
            attempt.answers.push(vec![self.laid(grid, centre)]);
            if attempt.answers.len() < job.goal.keep && job.control.should_stop() {
                attempt.doubt = Some(Doubt::Stopped);
                break;
            }
        }
        if attempt.bound == i128::MIN {
            attempt.bound = 0;
        }
        attempt
    }
}

impl Engine for Disc {
    fn find(&self, grid: &Grid<'_>, job: Job<'_>) -> Result<Found> {
        self.picks(grid, job)?(grid, &[], job)
    }

    fn picks<'a>(&'a self, grid: &Grid<'_>, job: Job<'a>) -> Result<Picks<'a>> {
        let first = Scale::by_mass(grid, self.most_cells(), job)?;
        let mut search = self.search(grid, first, job)?;
        Ok(Box::new(move |left, lost, job| {
            search.field.barred.add(lost.iter().copied());
            prove(left, first, first.size, job, &mut |&scale| {
                Ok(if scale == first {
                    self.attempt(&mut search, left, job)
                } else {
                    self.attempt(&mut self.search(left, scale, job)?, left, job)
                })
            })
        }))
    }
}
