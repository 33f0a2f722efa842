//! The best placement again and again, on a grid that loses cells in between.
//!
//! Losing cells only takes placements away. So the best placement of the best area is the best of
//! all if it is still complete, and otherwise only that area is scanned again.

use super::leaders::Leader;
use super::ranking::{Ranking, halves};
use super::scanner::{Scanner, Scratch};
use crate::engine::{Doubt, Found, Job};
use crate::grid::{Band, Bands, Grid};
use crate::message::Result;
use crate::number::Value;
use crate::piece::{Placement, Shape};

pub(super) struct Successive<'a> {
    scanner: Scanner<'a>,
    scratch: Scratch,
    ranking: Ranking,
}

impl<'a> Successive<'a> {
    /// Scans `grid` for `shapes`, which are distinct orientations.
    pub fn new(grid: &Grid<'_>, shapes: &[Shape], job: Job<'a>) -> Result<Self> {
        let scanner = Scanner::new(shapes, job);
        let start = || (Scratch::default(), Ranking::default());
        let workers =
            grid.view().visit(scanner.split, job.machine, start, |(scratch, ranking), band| {
                ranking.add(&scanner, scratch, band, scanner.tiles(band)?)
            })?;
        let (mut scratch, mut ranking) = start();
        for (theirs, their_ranking) in workers {
            if let Some(ceiling) = theirs.ceiling {
                scratch.pass_over(ceiling);
            }
            ranking.append(their_ranking);
        }
        Ok(Self { scanner, scratch, ranking })
    }

    /// The best placement on `left`, which is the first grid less some cells, stored row after row.
    pub fn next(&mut self, left: &Grid<'_>) -> Result<Found> {
        let parts = [left.view()];
        let band = Band::new(0, left.rows(), &parts);
        *self.scanner.has_placement.get_mut() = false;
        while self.ranking.best().is_some_and(|best| !self.is_complete(best, left))
            && let Some(ranked) = self.ranking.pop()
        {
            let Self { scanner, scratch, ranking } = self;
            match halves(scanner, &ranked.area) {
                Some(halves) => ranking.add(scanner, scratch, &band, halves)?,
                None => ranking.add(scanner, scratch, &band, [ranked.area])?,
            }
        }

        let goal = self.scanner.job.goal;
        let best = self.ranking.best().map(|best| {
            let (shape, corner) = self.scanner.pattern.laid(best.anchor, best.orientation);
            Placement::at(left, shape.clone(), corner)
        });
        let bound = self.scratch.ceiling.and_then(|ceiling| {
            Value::greatest(best.iter().map(|best| goal.signed(best.sum())).chain([ceiling]))
        });
        let bound = bound.map(|bound| goal.signed(bound));
        Ok(Found { placements: Vec::from_iter(best), bound, doubt: Doubt::Stopped })
    }

    fn is_complete(&self, leader: &Leader, left: &Grid<'_>) -> bool {
        let (shape, corner) = self.scanner.pattern.laid(leader.anchor, leader.orientation);
        let mut runs = shape.runs().iter().map(|run| run.moved(corner));
        !runs.any(|run| left.has_lost(run.row, run.start..run.end))
    }
}
