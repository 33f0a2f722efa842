//! Branch and bound over blocks of centres, the best bound first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::block::Block;
use super::field::Field;
use super::tiles::{Tiles, WIDTH};
use crate::engine::{Clock, Job, Progress};
use crate::grid::Cell;
use crate::machine::map_in_order;

/// A block of these rows and columns is added up in full. A smaller one would be bounded little better,
/// since bounds go by squares.
const LEAST_BLOCK: Cell = (8, 16);

/// A block of up to so many centres is added up in full if the least blocks in its corners would not
/// be ruled out either, as on noise.
const HOPELESS_CENTRES: usize = 8192;

/// A block of up to so many centres is finished in one go, while its tiles are at hand.
const NEARBY_CENTRES: usize = 1 << 18;

/// The most blocks that the threads follow at once. It does not depend on how many threads there are,
/// so neither does an answer within a tolerance.
const MOST_BATCH: usize = 16;

/// After the order to stop, so many more blocks are followed for an answer at all.
const LAST_BLOCKS: usize = 256;

/// Entries are ordered as answers are: by sum, and then the first centre.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// A limit on the block's sums, or the best of them.
    sum: i128,
    /// The block's first centre, or its best.
    centre: Reverse<Cell>,
    block: Block,
}

impl Entry {
    fn open(sum: i128, block: Block) -> Self {
        Self { sum, centre: Reverse(block.first), block }
    }
}

/// When a search has done enough.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    Proven,
    AnyFound,
}

pub(super) struct Frontier<'a> {
    pub field: Field<'a>,
    open: BinaryHeap<Entry>,
    solved: BinaryHeap<Entry>,
    /// One for each thread.
    tiles: Vec<Tiles<'a>>,
    /// Sums below this are of no interest.
    pub floor: i128,
    /// Whether the caller has an answer even if this finds none.
    pub has_fallback: bool,
}

impl<'a> Frontier<'a> {
    pub fn new(field: Field<'a>, job: Job<'_>) -> Self {
        let (rows, cols) = field.disc.ground.size();
        let workers = job.machine.workers(rows * cols * field.scale.size.isqrt());
        let tiles =
            workers.iter().map(|()| Tiles::new(field.terrain, field.scale, job.machine.level));
        let (open, solved) = Default::default();
        let mut frontier = Self {
            tiles: tiles.collect(),
            field,
            open,
            solved,
            floor: i128::MIN,
            has_fallback: false,
        };
        frontier.restart();
        frontier
    }

    /// Forgets all bounds, for a field that has changed.
    pub fn restart(&mut self) {
        let all = self.field.disc.ground.centres();
        self.open = all
            .and_then(|all| Some(Entry::open(self.field.bound(all)?, all)))
            .into_iter()
            .collect();
        self.solved.clear();
    }

    /// The sum of the cells that lie strictly by this radius, whatever is barred.
    pub fn sum(&mut self, centre: Cell, radius: f64) -> i128 {
        self.field.sum(centre, radius, &mut self.tiles[0])
    }

    /// The best sum so far, and its centre.
    pub fn best(&self) -> Option<(i128, Cell)> {
        let best = self.solved.peek().filter(|best| best.sum >= self.floor)?;
        Some((best.sum, best.centre.0))
    }

    /// A limit on all sums, unless the best is proven.
    pub fn bound(&self) -> Option<i128> {
        let best = self.solved.peek().copied();
        self.open.peek().filter(|open| self.may_lead(**open, best)).map(|open| open.sum)
    }

    fn may_lead(&self, open: Entry, best: Option<Entry>) -> bool {
        open.sum >= self.floor && Some(open) > best
    }

    /// Goes on until it has done enough, or the job says to stop.
    pub fn run(&mut self, job: Job<'_>, until: Until) {
        let mut clock = Clock::new(job.control);
        let (mut batch, mut last_blocks) = (1, 0);
        loop {
            self.reopen_barred();
            let Some(bound) = self.bound() else { return };
            let (scale, found) = (self.field.scale, self.best().map(|(sum, _)| sum));
            if let Some(best) = found.or(self.has_fallback.then_some(self.floor)) {
                let progress =
                    Progress { best: scale.value(best), bound: scale.bound(bound, scale.size) };
                clock.note(progress);
                if clock.look().is_err()
                    || found.is_some() && until == Until::AnyFound
                    || job.goal.is_close_enough(progress.best, progress.bound)
                {
                    return;
                }
            } else if clock.look().is_err() {
                last_blocks += batch;
                if last_blocks > LAST_BLOCKS {
                    return;
                }
            }

            let mut blocks = Vec::new();
            while blocks.len() < batch && self.bound().is_some() {
                blocks.extend(self.open.pop());
            }
            let mut tiles = std::mem::take(&mut self.tiles);
            let followed = map_in_order(&mut tiles, blocks, |tiles, block| {
                self.follow(block, tiles, job, until)
            });
            self.tiles = tiles;
            for (open, solved) in followed {
                self.open.extend(open);
                self.solved.extend(solved);
            }
            batch = MOST_BATCH.min(2 * batch);
        }
    }

    /// Follows the better half of a block for as long as it may lead, and then the halves nearby. Gives
    /// the blocks that are still open, and those that it added up.
    fn follow(
        &self,
        entry: Entry,
        tiles: &mut Tiles<'_>,
        job: Job<'_>,
        until: Until,
    ) -> (Vec<Entry>, Vec<Entry>) {
        let (mut open, mut solved, mut nearby) = (Vec::new(), Vec::new(), vec![entry]);
        let mut best = self.solved.peek().copied();
        while let Some(entry) = nearby.pop() {
            let block = entry.block;
            if !self.may_lead(entry, best) {
                open.push(entry);
                continue;
            }
            let halves = block.halves(&self.field.disc.ground, LEAST_BLOCK);
            if let Some(halves) = halves.filter(|_| !self.is_hopeless(block, best)) {
                let bounded =
                    |half: Block| Some(Entry::open(self.field.bound(half)?.min(entry.sum), half));
                let [one, other] = halves.map(bounded);
                if block.len() <= NEARBY_CENTRES {
                    nearby.extend(one.min(other));
                } else {
                    open.extend(one.min(other));
                }
                nearby.extend(one.max(other));
                continue;
            }
            let found = self.field.best_in(block, tiles);
            let found = found.map(|(sum, centre)| Entry { sum, centre: Reverse(centre), block });
            solved.extend(found);
            best = best.max(found);
            let is_enough =
                until == Until::AnyFound && best.is_some_and(|best| best.sum >= self.floor);
            if is_enough || job.control.should_stop() {
                open.append(&mut nearby);
            }
        }
        (open, solved)
    }

    fn is_hopeless(&self, block: Block, best: Option<Entry>) -> bool {
        let may_lead = |corner: Block| {
            self.field
                .bound(corner)
                .is_some_and(|bound| self.may_lead(Entry::open(bound, corner), best))
        };
        // Only sums side by side gain from a wider block.
        self.field.disc.ground.has_even_steps()
            && best.is_some()
            && block.len() <= HOPELESS_CENTRES
            && block.cols().len() >= WIDTH / 2
            && block.corners(LEAST_BLOCK).into_iter().all(may_lead)
    }

    /// Barring cells only takes discs away, so all bounds still hold, and so does a best that is clear.
    fn reopen_barred(&mut self) {
        while let Some(&Entry { sum, centre: Reverse(centre), block }) = self.solved.peek() {
            let Field { disc, stops_short, .. } = &self.field;
            let stencil = || disc.ground.row_stencil(centre.0, disc.radius);
            if *stops_short || self.field.is_clear(&stencil(), Block::single(centre)) {
                return;
            }
            self.solved.pop();
            self.open.push(Entry::open(sum, block));
        }
    }

    /// Takes out the best centre, with its sum.
    pub fn take_best(&mut self) -> Option<(i128, Cell)> {
        let (sum, centre) = self.best()?;
        let block = self.solved.pop()?.block;
        self.open.extend(block.without(centre).map(|part| Entry::open(sum, part)));
        Some((sum, centre))
    }

    pub fn put_back(&mut self, (sum, centre): (i128, Cell)) {
        self.solved.push(Entry::open(sum, Block::single(centre)));
    }

    /// On values from 0, all bounds still hold for a smaller radius.
    pub fn shrink(&mut self, radius: f64) {
        self.field.disc.radius = radius;
        self.open.extend(self.solved.drain().map(|best| Entry::open(best.sum, best.block)));
    }
}
