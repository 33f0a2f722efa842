//! Hands out turns in rounds, and gathers what they find, in the order of the turns.

use super::agenda::Agenda;
use super::bounds::heaviest;
use super::halt::{Halt, Haltable, expect_room, refill};
use super::incumbent::Incumbent;
use super::pieces::first_pieces;
use super::problem::{Known, Problem};
use super::region::Site;
use super::task::Task;
use super::tile::Tile;
use super::turns;
use super::worker::{Scratch, Worker};
use crate::engine::{ABSENT, Clock, Control, Doubt, Heaviest, Progress};
use crate::machine::{Machine, map_in_order};
use crate::message::{Error, Result};

/// More threads than this would find no turn in a round.
const MOST_THREADS: usize = 64;

/// However few sites a task has, its turn costs about as much as for so many.
const LEAST_SITES: usize = 200;

pub(super) fn solve<const D: usize>(
    problem: &Problem<'_>,
    machine: &Machine,
    control: &Control,
) -> Result<Heaviest> {
    let threads = machine.thread_count().min(MOST_THREADS);
    let mut rounds = Rounds::<D> {
        problem,
        control,
        clock: Clock::new(control),
        scratches: (0..threads).map(|_| Scratch::default()).collect(),
        agenda: Agenda::new(problem.grid.weights.len() + problem.tuning.spare_sites),
        incumbent: Incumbent::new(0),
        known: Known::default(),
        bound: i64::MAX,
        next_listing: None,
    };
    let is_proven = match rounds.run() {
        Ok(()) => true,
        Err(Halt::Stopped) => rounds.bound < rounds.incumbent.needed(),
        Err(Halt::OutOfMemory) => return Err(Error::memory()),
    };
    let bound = if is_proven { None } else { Some((rounds.bound_on_all(), Doubt::Stopped)) };
    let pieces = rounds.incumbent.into_pieces().map(|(_, cells)| cells).collect();
    Ok(Heaviest { pieces, bound })
}

struct Rounds<'a, const D: usize> {
    problem: &'a Problem<'a>,
    control: &'a Control,
    /// Counts the work of all turns that have ended.
    clock: Clock<'a>,
    /// One for each thread.
    scratches: Vec<Scratch<D>>,
    agenda: Agenda,
    incumbent: Incumbent,
    known: Known,
    /// A bound on the pieces that were open when the round began.
    bound: i64,
    /// The work at which the tree bound gets its next trial.
    next_listing: Option<usize>,
}

impl<const D: usize> Rounds<'_, D> {
    fn run(&mut self) -> Haltable<()> {
        let (problem, grid) = (self.problem, self.problem.grid);
        if problem.size > grid.weights.len() {
            return Ok(());
        }
        let present = grid.weights.iter().copied().filter(|&weight| weight != ABSENT);
        self.bound = heaviest(present, problem.size);
        first_pieces::<D>(problem, self.bound, &mut self.incumbent, &mut self.clock)?;
        if self.incumbent.best().is_none() {
            return Ok(());
        }
        self.filter_tiles()?;
        loop {
            self.agenda.drop_below(self.incumbent.needed());
            let Some(bound) = self.agenda.bound() else { return Ok(()) };
            self.bound = bound;
            self.report()?;
            self.consider_listing()?;
            self.advance_tasks()?;
        }
    }

    fn best_weight(&self) -> i64 {
        self.incumbent.heaviest().unwrap_or(0)
    }

    fn bound_on_all(&self) -> i64 {
        self.bound.max(self.best_weight())
    }

    /// Sets the progress, and stops if the user is content with it.
    fn report(&mut self) -> Haltable<()> {
        let (grid, goal) = (self.problem.grid, self.problem.goal);
        let best = self.best_weight();
        self.clock.note(Progress { best: grid.sum(best), bound: grid.bound(self.bound_on_all()) });
        self.clock.look()?;
        // Once all pieces are there, the last of them lies one unit below what is needed.
        let last = self.incumbent.needed() - grid.unit;
        if last >= 0 && goal.is_close_enough(grid.sum(last), grid.bound(self.bound)) {
            return Err(Halt::Stopped);
        }
        Ok(())
    }

    /// Opens the first tasks. Where the piece is small, tiles drop most cells before that.
    fn filter_tiles(&mut self) -> Haltable<()> {
        let (problem, grid, tuning) = (self.problem, self.problem.grid, self.problem.tuning);
        if self.bound < self.incumbent.needed() {
            return Ok(());
        }
        self.report()?;
        let (bound, best) = (self.bound, self.best_weight());
        let rise = ((bound - best) / 2).min((tuning.first_rise * best as f64) as i64);
        let mut price = (best + rise) / problem.size as i64;
        let tiles = Tile::cover(grid, tuning.tile_side.max(tuning.tile_pieces * problem.size));
        if let [only] = &tiles[..] {
            let sites = only.sites(grid, &mut self.clock)?;
            self.agenda.add(Task::new(problem, sites, bound, price));
            return Ok(());
        }

        // A ceiling for each cell, and then a site for each that is left.
        expect_room(grid.weights.len() * size_of::<(i64, Site)>())?;
        let mut ceilings = Vec::new();
        refill(&mut ceilings, grid.weights.len(), &mut self.clock, |_| -1)?;
        for tiles in tiles.chunks(tuning.round_turns) {
            let ends = self.round(tiles.iter().collect(), |worker, tile| {
                // A piece lies within the tile in which its first row and its first column meet.
                let sites =
                    tile.widened(grid, 0, problem.size - 1).sites(grid, &mut worker.clock)?;
                let tasks = turns::advance(worker, Task::new(problem, sites, bound, price))?;
                Ok((tasks, worker.clearing_price))
            })?;
            for (tasks, clearing_price) in ends {
                price = clearing_price.unwrap_or(price);
                for task in tasks {
                    for site in task.sites {
                        let ceiling = &mut ceilings[site.cell as usize];
                        *ceiling = site.ceiling.min(task.bound).max(*ceiling);
                    }
                }
            }
            self.report()?;
        }
        let ends =
            self.round(vec![ceilings], |worker, ceilings| turns::gather(worker, &ceilings, price))?;
        self.add_tasks(ends);
        Ok(())
    }

    fn advance_tasks(&mut self) -> Haltable<()> {
        let tuning = self.problem.tuning;
        self.agenda.drop_below(self.incumbent.needed());
        let (mut tasks, mut sites) = (Vec::new(), 0);
        while (tasks.len() < tuning.round_turns || sites < tuning.round_sites)
            && let Some(task) = self.agenda.take()
        {
            sites += task.sites.len().max(LEAST_SITES);
            tasks.push(task);
        }
        let ends = self.round(tasks, turns::advance)?;
        self.add_tasks(ends);
        Ok(())
    }

    fn add_tasks(&mut self, ends: Vec<Vec<Task>>) {
        for task in ends.into_iter().flatten() {
            self.agenda.add(Task { bound: self.problem.grid.attainable(task.bound), ..task });
        }
    }

    /// Each time the work has doubled, lists pieces if the tree bound is the tighter for the next task.
    fn consider_listing(&mut self) -> Haltable<()> {
        let Some(trial) = turns::trial_work::<D>(self.problem) else { return Ok(()) };
        let Some(task) = self.agenda.peek() else { return Ok(()) };
        let first = self.clock.work + self.problem.tuning.listing_delay * trial;
        if self.clock.work < *self.next_listing.get_or_insert(first) {
            return Ok(());
        }
        let (sites, bound) = (task.sites.clone(), task.bound);
        if self.round(vec![sites], turns::tree_bound)?[0] < bound {
            self.list_pieces()?;
        }
        self.next_listing = Some(2 * self.clock.work);
        Ok(())
    }

    fn list_pieces(&mut self) -> Haltable<()> {
        let (problem, grid) = (self.problem, self.problem.grid);
        let mut is_open = Vec::new();
        refill(&mut is_open, grid.weights.len(), &mut self.clock, |_| false)?;
        for task in self.agenda.tasks() {
            for site in &task.sites {
                is_open[site.cell as usize] = true;
            }
        }
        if self.known.settled.is_empty() {
            refill(&mut self.known.settled, grid.weights.len(), &mut self.clock, |_| false)?;
        }
        for (is_open, &is_settled) in is_open.iter_mut().zip(&self.known.settled) {
            *is_open &= !is_settled;
        }
        let deadline = problem.tuning.listing_work * self.clock.work;
        for blocks in
            Tile::cover(grid, turns::block_side::<D>(problem)).chunks(problem.tuning.round_turns)
        {
            let Some(left) = deadline.checked_sub(self.clock.work) else { break };
            let settled = self.round(blocks.iter().collect(), |worker, block| {
                turns::list_block(worker, block, &is_open, left / blocks.len())
            })?;
            for cell in settled.into_iter().flatten() {
                self.known.settled[cell as usize] = true;
                is_open[cell as usize] = false;
            }
        }
        Ok(())
    }

    /// Gives a worker a turn on each item. The pieces that they find are kept even if one of them halts.
    fn round<T: Send, R: Send>(
        &mut self,
        items: Vec<T>,
        turn: impl Fn(&mut Worker<'_, D>, T) -> Haltable<R> + Sync,
    ) -> Haltable<Vec<R>> {
        self.known.needed = self.incumbent.needed();
        if let Some(cells) = self.incumbent.best() {
            cells.clone_into(&mut self.known.best);
        }
        let (problem, control, known) = (self.problem, self.control, &self.known);
        let is_short = self.clock.work < problem.tuning.lone_work;
        let threads = if is_short { 1 } else { self.scratches.len() };
        let ends = map_in_order(&mut self.scratches[..threads], items, |scratch, item| {
            let (clock, incumbent) = (Clock::new(control), Incumbent::new(known.needed));
            let mut worker =
                Worker { problem, known, scratch, clock, incumbent, clearing_price: None };
            (turn(&mut worker, item), worker.incumbent, worker.clock.work)
        });

        let mut results = Vec::new();
        for (result, found, work) in ends {
            for (_, piece) in found.into_pieces() {
                self.incumbent.offer(problem, piece);
            }
            self.clock.work += work;
            results.push(result);
        }
        results.into_iter().collect()
    }
}
