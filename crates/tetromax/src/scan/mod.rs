//! The engine for given pieces: every orientation at every anchor, a vector of anchors at a time.
//!
//! Bands of rows arrive on any thread. Each is cut into tiles that fit the cache, each tile is copied
//! into the narrowest lanes that its values allow, and a kernel computes its sums.
//!
//! | Part | Job |
//! |---|---|
//! | [`pattern`] | the orientations, seen from their anchor |
//! | [`tile`], [`lane`] | cells as vectors |
//! | [`kernel`] | picks [`tetromino`], [`trie`] or [`runs`] to compute the sums |
//! | [`leaders`] | the best placements so far |
//! | [`scanner`] | scans an area of a band, and stops in time |
//! | [`ranking`] | areas in the order of their best placements |
//! | [`list`], [`successive`] | the best placements of a grid, and the best again as it loses cells |

mod kernel;
mod lane;
mod leaders;
mod list;
mod pattern;
mod ranking;
mod runs;
mod scanner;
mod successive;
mod tetromino;
mod tile;
mod trie;

pub(crate) use list::{Listed, list_above, scan};
use successive::Successive;

use crate::engine::{Engine, Found, Job, Picks};
use crate::grid::Grid;
use crate::message::Result;
use crate::piece::Shape;

/// The scan for these distinct orientations, which are sorted.
#[derive(Clone)]
pub(crate) struct Scan(pub Vec<Shape>);

impl Engine for Scan {
    fn find(&self, grid: &Grid<'_>, job: Job<'_>) -> Result<Found> {
        scan(&mut grid.view(), grid.cols(), &self.0, job)
    }

    fn picks<'a>(&'a self, grid: &Grid<'_>, job: Job<'a>) -> Result<Picks<'a>> {
        let mut successive = Successive::new(grid, &self.0, job.keeping(1))?;
        Ok(Box::new(move |left, _, _| successive.next(left)))
    }
}
