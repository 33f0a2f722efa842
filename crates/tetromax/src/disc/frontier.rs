//! Branch and bound over blocks of centres, the best bound first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::block::Block;
use super::field::Field;
use super::survey::SIDE;
use super::tiles::{LANES, Tiles, WIDTH};
use crate::engine::{Clock, Job, Progress};
use crate::grid::{Cell, Dimensions};
use crate::machine::map_in_order;

/// A block of these rows and columns is added up in full. A smaller one would be bounded little better,
/// since bounds go by squares.
const LEAST_BLOCK: Dimensions = (SIDE, LANES);

/// A block of up to so many centres is added up in full if it is level.
const HOPELESS_CENTRES: usize = 2 * WIDTH * WIDTH;

/// A block of up to so many centres is finished in one go, while its tiles are at hand.
const NEARBY_CENTRES: usize = 1 << 18;

/// The first so many blocks are opened strictly by their bounds, on one thread. Where some places stand
/// out, that finds the best with the fewest tiles.
const CAREFUL_BLOCKS: usize = 10_000;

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

    fn best_in(block: Block, field: &Field<'_>, tiles: &mut Tiles<'_>) -> Option<Self> {
        field.best_in(block, tiles).map(|(sum, centre)| Self {
            sum,
            centre: Reverse(centre),
            block,
        })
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
        let all = self.field.all_centres();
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
        let mut batch = 1;
        let mut last_blocks = 0;
        let mut careful = 0;
        // Once is enough: nothing is barred meanwhile, and what is added up from now on is clear.
        self.reopen_barred();
        loop {
            let Some(bound) = self.bound() else { return };
            let (scale, found) = (self.field.scale, self.best().map(|(sum, _)| sum));
            if let Some(best) = found.or(self.has_fallback.then_some(self.floor)) {
                let progress = Progress {
                    best: scale.reached(best, scale.size),
                    bound: scale.bound(bound, scale.size),
                };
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

            if found.is_some() && careful < CAREFUL_BLOCKS {
                careful += self.open_best();
                continue;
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

    /// Halves the block with the best bound, or adds it up. It gives about how many bounds that is worth.
    fn open_best(&mut self) -> usize {
        let Some(entry) = self.open.pop() else { return 0 };
        let is_large = (HOPELESS_CENTRES..=NEARBY_CENTRES).contains(&entry.block.len());
        if is_large && self.is_level(entry.block, self.solved.peek().copied()) {
            // In this order, its parts would make their tiles again and again.
            self.open.push(entry);
            return CAREFUL_BLOCKS;
        }
        if let Some(halves) = self.halves(entry) {
            self.open.extend(halves.into_iter().flatten());
            return 1;
        }
        self.solved.extend(Entry::best_in(entry.block, &self.field, &mut self.tiles[0]));
        SIDE * SIDE / 2
    }

    /// `None` for a least block. A half is `None` if no disc can lie there.
    fn halves(&self, entry: Entry) -> Option<[Option<Entry>; 2]> {
        let bounded = |half: Block| Some(Entry::open(self.field.bound(half)?.min(entry.sum), half));
        Some(entry.block.halves(&self.field.disc.ground, LEAST_BLOCK)?.map(bounded))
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
            let halves = if self.is_hopeless(block, best) { None } else { self.halves(entry) };
            if let Some([one, other]) = halves {
                if block.len() <= NEARBY_CENTRES {
                    nearby.extend(one.min(other));
                } else {
                    open.extend(one.min(other));
                }
                nearby.extend(one.max(other));
                continue;
            }
            let found = Entry::best_in(block, &self.field, tiles);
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
        // Only sums side by side gain from a wider block.
        self.field.disc.ground.has_even_steps()
            && best.is_some()
            && block.len() <= HOPELESS_CENTRES
            && block.cols().len() >= WIDTH / 2
            && self.is_level(block, best)
    }

    /// Whether not even the least blocks in its corners are ruled out, as on noise.
    fn is_level(&self, block: Block, best: Option<Entry>) -> bool {
        block.corners(LEAST_BLOCK).into_iter().all(|corner| {
            let bound = self.field.bound(corner);
            bound.is_some_and(|bound| self.may_lead(Entry::open(bound, corner), best))
        })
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
