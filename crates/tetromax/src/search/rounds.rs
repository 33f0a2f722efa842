//! Hands out turns in rounds, and gathers what they find, in the order of the turns.

use super::agenda::{Agenda, Entry};
use super::bounds::heaviest;
use super::halt::{Halt, Haltable, copy, refill};
use super::incumbent::Incumbent;
use super::pieces::first_pieces;
use super::problem::{Known, Problem};
use super::turns;
use super::window::Window;
use super::worker::{Scratch, Worker};
use crate::engine::{ABSENT, Clock, Control, Heaviest, Progress};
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
    };
    let is_proven = match rounds.run() {
        Ok(()) => true,
        Err(Halt::Stopped) => rounds.bound < rounds.incumbent.needed(),
        Err(Halt::OutOfMemory) => return Err(Error::memory()),
    };
    let bound = if is_proven { None } else { Some(rounds.bound_on_all()) };
    Ok(Heaviest { pieces: rounds.incumbent.into_pieces(), bound })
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
}

impl<const D: usize> Rounds<'_, D> {
    fn run(&mut self) -> Haltable<()> {
        let (problem, grid, tuning) = (self.problem, self.problem.grid, self.problem.tuning);
        if problem.size > grid.weights.len() {
            return Ok(());
        }
        let present = grid.weights.iter().copied().filter(|&weight| weight != ABSENT);
        self.bound = heaviest(present, problem.size)?;
        first_pieces::<D>(problem, self.bound, &mut self.incumbent, &mut self.clock)?;
        if self.incumbent.best().is_none() {
            return Ok(());
        }
        // A piece lies within the tile in which its first row and its first column meet.
        for tile in Window::cover(grid, tuning.tile_side.max(tuning.tile_pieces * problem.size)) {
            self.agenda.add(self.bound, Entry::Tile(tile.widened(grid, 0, problem.size - 1)));
        }

        let trial = turns::trial_work::<D>(problem);
        let mut next_listing =
            trial.map_or(usize::MAX, |trial| tuning.listing_delay * (trial + grid.weights.len()));
        loop {
            self.agenda.drop_below(self.incumbent.needed());
            let Some(bound) = self.agenda.bound() else { return Ok(()) };
            self.bound = bound;
            self.report()?;
            if self.clock.work >= next_listing
                && let Some((bound, Entry::Task(task))) = self.agenda.peek()
            {
                let sites = copy(&task.sites)?;
                if self.round(vec![sites], turns::tree_bound)?[0] < bound {
                    self.list_pieces()?;
                }
                next_listing = 2 * self.clock.work + 1;
            }
            self.advance_tasks()?;
        }
    }

    fn bound_on_all(&self) -> i64 {
        self.incumbent.best().map_or(self.bound, |(best, _)| best.max(self.bound))
    }

    /// Sets the progress, and stops if the user is content with it.
    fn report(&mut self) -> Haltable<()> {
        let (grid, goal) = (self.problem.grid, self.problem.goal);
        let best = self.incumbent.best().map_or(0, |(best, _)| best);
        self.clock.note(Progress { best: grid.sum(best), bound: grid.bound(self.bound_on_all()) });
        self.clock.look()?;
        // Once all pieces are there, the last of them lies one unit below what is needed.
        let last = self.incumbent.needed() - grid.unit;
        if last >= 0 && goal.is_close_enough(grid.sum(last), grid.bound(self.bound)) {
            return Err(Halt::Stopped);
        }
        Ok(())
    }

    fn advance_tasks(&mut self) -> Haltable<()> {
        let tuning = self.problem.tuning;
        self.agenda.drop_below(self.incumbent.needed());
        let (mut entries, mut sites) = (Vec::new(), 0);
        while (entries.len() < tuning.round_turns || sites < tuning.round_sites)
            && let Some((bound, entry)) = self.agenda.take()
        {
            sites += entry.len().max(LEAST_SITES);
            entries.push((bound, entry));
        }
        let parts = self.round(entries, |worker, (bound, entry)| match entry {
            Entry::Tile(window) => {
                Ok((turns::open(worker, &window, bound)?, worker.clearing_price))
            }
            Entry::Task(task) => Ok((turns::advance(worker, task)?, None)),
        })?;
        for (tasks, clearing_price) in parts {
            self.known.clearing_price = clearing_price.or(self.known.clearing_price);
            for task in tasks {
                self.agenda.add(self.problem.grid.attainable(task.bound), Entry::Task(task));
            }
        }
        Ok(())
    }

    /// Lists pieces for a while, since the tree bound was the tighter one for the next task.
    fn list_pieces(&mut self) -> Haltable<()> {
        let (problem, grid) = (self.problem, self.problem.grid);
        let mut is_open = Vec::new();
        refill(&mut is_open, grid.weights.len(), &mut self.clock, |_| false)?;
        self.agenda.mark_cells(grid, &mut is_open);
        if self.known.settled.is_empty() {
            refill(&mut self.known.settled, grid.weights.len(), &mut self.clock, |_| false)?;
        }
        for (is_open, &is_settled) in is_open.iter_mut().zip(&self.known.settled) {
            *is_open &= !is_settled;
        }
        let deadline = problem.tuning.listing_work * self.clock.work;
        for blocks in
            Window::cover(grid, turns::block_side::<D>(problem)).chunks(problem.tuning.round_turns)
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
        if let Some((weight, cells)) = self.incumbent.best() {
            self.known.best_weight = weight;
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
            for piece in found.into_pieces() {
                self.incumbent.offer(problem, piece);
            }
            self.clock.work += work;
            results.push(result);
        }
        results.into_iter().collect()
    }
}
