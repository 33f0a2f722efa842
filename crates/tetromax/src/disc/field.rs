//! A grid as discs see it: what a block of centres can hold at most, and which of them is the best.

use std::sync::Arc;

use super::Disc;
use super::block::Block;
use super::stencil::{Stencil, Takers};
use super::survey::{SIDE, Survey};
use super::tiles::{Tiles, WIDTH};
use crate::engine::{MISSING, Scale, Terrain};
use crate::grid::Cell;
use crate::piece::{Region, Run, Span, Window};

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub terrain: Terrain<'a>,
    pub disc: Disc,
    pub scale: Scale,
    /// The cells that no disc covers.
    pub barred: Region,
    /// Whether a disc stops short of a barred cell, where it would else be ruled out.
    pub stops_short: bool,
    centres: Option<Region>,
    survey: Arc<Survey>,
}

impl<'a> Field<'a> {
    pub fn new(terrain: Terrain<'a>, disc: &Disc, survey: Survey, scale: Scale) -> Self {
        let mut barred = terrain.zones.barred.clone();
        if terrain.filler().is_none() {
            barred.add(survey.missing.runs());
        }
        let centres = terrain.centres(&survey.missing);
        Self {
            terrain,
            disc: disc.clone(),
            scale,
            barred,
            stops_short: false,
            centres,
            survey: survey.into(),
        }
    }

    /// On a plane, it leaves out the centres whose discs would hang over the edge.
    pub fn all_centres(&self) -> Option<Block> {
        let (rows, cols) = self.disc.ground.size();
        match self.disc.reach().filter(|_| !self.terrain.overhang) {
            Some((down, across)) => {
                Block::of(down..rows.saturating_sub(down), across..cols.saturating_sub(across))
            }
            None => self.disc.ground.centres(),
        }
    }

    /// The sum of the cells that lie strictly by this radius, whatever is barred.
    pub fn sum(&self, centre: Cell, radius: f64, tiles: &mut Tiles<'_>) -> i128 {
        let stencil = self.disc.ground.row_stencil(centre.0, radius);
        tiles.sum(&self.spans(&stencil, centre.1)).into()
    }

    /// A limit on the sums in a block, or `None` if no disc can lie there.
    ///
    /// No disc gains more than the squares that any of them touches, and each loses what the squares
    /// within all of them do.
    pub fn bound(&self, block: Block) -> Option<i128> {
        if self.centres.as_ref().is_some_and(|centres| !block.runs().any(|run| centres.meets(run)))
        {
            return None;
        }
        let ground = &self.disc.ground;
        let mut radius = self.disc.radius;
        if self.stops_short && !self.barred.is_empty() {
            radius = radius.min(self.room(block.middle(), radius) + ground.spread(block));
        }
        let (wider, narrower) = (ground.including(radius), ground.excluding(radius));
        let stencil =
            |radius, takers, height| ground.stencil(block.signed_rows(), radius, takers, height);
        if !self.stops_short
            && self.can_rule_out()
            && !self.is_clear(&stencil(narrower, Takers::All, 1), block)
        {
            return None;
        }

        let (mut gains, mut losses) = (0.0, 0.0);
        let touched = stencil(wider, Takers::Any, SIDE);
        ground.each_span(&touched, block.signed_cols(), |span| gains += self.survey.gains(span));
        if self.survey.extent.least < 0.0 {
            let held = stencil(narrower, Takers::All, SIDE);
            ground.each_span(&held, block.signed_cols(), |span| losses += self.survey.losses(span));
        }
        // Each float that was added may be off by its last digit: the cells of a square, and the spans.
        let rounding = (SIDE * SIDE + 3 * touched.len()) as f64 * f64::EPSILON;
        Some(self.scale.most_for(gains * (1.0 + rounding), losses * (1.0 - rounding)))
    }

    /// The best centre of a block with its sum, and of equal ones the first.
    pub fn best_in(&self, block: Block, tiles: &mut Tiles<'_>) -> Option<(i128, Cell)> {
        let (ground, radius) = (&self.disc.ground, self.disc.radius);
        let (mut best, mut best_centre) = (MISSING, None);
        for line in block.runs() {
            let stencil = ground.row_stencil(line.row, radius);
            for start in block.cols().step_by(WIDTH) {
                let run = Run { start, end: line.end.min(start + WIDTH), ..line };
                let Some(mut sums) = self.allowed_sums(&stencil, run, tiles) else { continue };
                // Only the centres that would lead are looked at, the best first.
                let mut is_settled = [false; WIDTH];
                while let Some(&sum) = sums.iter().max().filter(|&&sum| sum > best) {
                    let lane = sums.iter().take_while(|&&other| other != sum).count();
                    let centre = (run.row, start + lane);
                    if is_settled[lane] || self.is_clear(&stencil, Block::single(centre)) {
                        (best, best_centre) = (sum, Some(centre));
                    } else if self.stops_short && !self.barred.contains(centre) {
                        sums[lane] = self.sum(centre, self.room(centre, radius), tiles) as i64;
                        is_settled[lane] = true;
                    } else {
                        sums[lane] = MISSING;
                    }
                }
            }
        }
        best_centre.map(|centre| (best.into(), centre))
    }

    /// The sums around the cells of a short run, with `MISSING` where no centre may lie.
    fn allowed_sums(
        &self,
        stencil: &Stencil,
        run: Run,
        tiles: &mut Tiles<'_>,
    ) -> Option<[i64; WIDTH]> {
        let allowed: Vec<Run> = match &self.centres {
            Some(centres) => centres.within(run).collect(),
            None => vec![run],
        };
        if allowed.is_empty() {
            return None;
        }
        let side_by_side = (self.disc.ground.has_even_steps())
            .then(|| tiles.sums(&self.spans(stencil, run.start), run.len()));
        let mut sums = [MISSING; WIDTH];
        for (_, col) in allowed.into_iter().flat_map(Run::cells) {
            sums[col - run.start] = match &side_by_side {
                Some(all) => all[col - run.start],
                None => tiles.sum(&self.spans(stencil, col)),
            };
        }
        Some(sums)
    }

    fn spans(&self, stencil: &Stencil, col: usize) -> Vec<Span> {
        let mut spans = Vec::with_capacity(stencil.len());
        self.disc
            .ground
            .each_span(stencil, col as isize..col as isize + 1, |span| spans.push(span));
        spans
    }

    fn can_rule_out(&self) -> bool {
        !self.barred.is_empty() || !self.terrain.overhang && !self.disc.ground.is_flat()
    }

    /// Whether a disc may cover what a stencil takes around a block.
    pub fn is_clear(&self, stencil: &Stencil, block: Block) -> bool {
        let (ground, mut is_clear) = (&self.disc.ground, true);
        let grid = Window::all(ground.size());
        ground.each_span(stencil, block.signed_cols(), |span| {
            is_clear = is_clear
                && (self.terrain.overhang || !ground.hangs_over(span))
                && !grid.clip(span).is_some_and(|run| self.barred.meets(run));
        });
        is_clear
    }

    /// The largest radius that takes no barred cell, or infinity if `radius` takes none.
    fn room(&self, centre: Cell, radius: f64) -> f64 {
        let ground = &self.disc.ground;
        let runs = ground.runs((centre.0 as isize, centre.1 as isize), radius);
        let barred = runs.into_iter().flat_map(|run| self.barred.within(run));
        let distances = barred.flat_map(|run| ground.extremes(centre, run));
        distances.map(|distance| ground.excluding(distance)).fold(f64::INFINITY, f64::min)
    }
}
