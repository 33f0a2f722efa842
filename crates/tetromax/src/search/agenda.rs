//! The open tasks, and which to do next: always the one with the highest bound. So the best piece
//! turns up early, and the top of the agenda is a true bound whenever the search is stopped.

use std::collections::BTreeMap;

use super::Search;
use super::bounds::{Trees, heaviest};
use super::branch::Branch;
use super::incumbent::{grow, seed};
use super::region::Region;
use super::roots::Roots;
use crate::engine::Progress;
use crate::engine::Running;

/// Once the open tasks hold this many nodes more than the field, the newest goes first. That finishes
/// branches instead of opening more, and bounds the memory.
const SPARE_NODES: usize = 4_000_000;

/// Together the tasks hold every piece that may still be better.
enum Task<const D: usize> {
    /// All pieces in a connected region.
    Region(Region<D>),
    Branch(Branch<D>),
}

impl<const D: usize> Task<D> {
    fn region(&self) -> &Region<D> {
        match self {
            Self::Region(region) | Self::Branch(Branch { region, .. }) => region,
        }
    }
}

/// A bound, whether the task is a branch, and a serial number. Among equal bounds the newest branch
/// goes first, which dives to a piece on a board full of ties.
type Key = (i64, bool, usize);

pub(super) struct Agenda<'a, const D: usize> {
    search: Search<'a, D>,
    tasks: BTreeMap<Key, Task<D>>,
    /// The branches that are done last in, first out.
    dive: Vec<Key>,
    serial: usize,
    nodes: usize,
    /// A bound on the task in hand.
    in_hand: i64,
    /// The work at which the tree bound gets its next chance.
    next_growth: usize,
}

impl<'a, const D: usize> Agenda<'a, D> {
    pub fn new(search: Search<'a, D>) -> Self {
        let trial = (2 * search.size.pow(2))
            .min(search.field.weights.len())
            .saturating_mul(search.size)
            .saturating_mul(Trees::<D>::work(search.size));
        let next_growth =
            if search.can_grow() { 4 * trial + 2 * search.field.weights.len() } else { usize::MAX };
        Self {
            search,
            tasks: BTreeMap::new(),
            dive: Vec::new(),
            serial: 0,
            nodes: 0,
            in_hand: 0,
            next_growth,
        }
    }

    /// Gives the best pieces and, if stopped before the proof, a bound.
    pub fn solve(mut self) -> (Vec<Vec<u32>>, Option<i64>) {
        let stopped = self.run().is_err();
        let bound =
            Some(self.bound()).filter(|&bound| stopped && bound >= self.search.incumbent.needed());
        let best = self.search.incumbent.best();
        (self.search.incumbent.into_pieces(), bound.map(|bound| bound.max(best.unwrap_or(0))))
    }

    fn bound(&self) -> i64 {
        self.tasks.last_key_value().map_or(0, |(key, _)| key.0).max(self.in_hand)
    }

    fn run(&mut self) -> Running<()> {
        let whole = Region::whole(self.search.field);
        let mut nodes = whole.components(self.search.size, |_| true).concat();
        nodes.sort();
        let region = if nodes.len() == whole.len() {
            whole
        } else {
            whole.part(&nodes, &mut self.search.numbers)
        };
        drop(nodes);
        let Some(start) = region.nodes().max_by_key(|&node| region.weights[node]) else {
            return Ok(());
        };
        // From here on there is an answer, so the search may be stopped.
        self.search
            .incumbent
            .offer(&region, &grow(&region, start, self.search.size, &mut self.search.numbers));
        self.in_hand = heaviest(&region, self.search.size);
        self.note_progress();
        let starts = seed(&mut self.search, &region)?;
        if self.search.incumbent.needed() <= self.in_hand {
            self.search.scout(
                &region,
                Roots::new(starts.into_iter()),
                region.len().min(500_000),
            )?;
        }
        self.add(self.in_hand, Task::Region(region));

        while let Some(task) = self.next() {
            self.note_progress();
            if self.search.clock.work >= self.next_growth {
                self.try_growth(&task)?;
            }
            match task {
                Task::Region(region) => self.work_on_region(region)?,
                Task::Branch(branch) => self.work_on_branch(branch)?,
            }
        }
        Ok(())
    }

    fn note_progress(&mut self) {
        let (field, best) = (self.search.field, self.search.incumbent.best().unwrap_or(0));
        self.search
            .clock
            .note(Progress { best: field.sum(best), bound: field.bound(self.bound().max(best)) });
    }

    /// Adds a part of the task in hand.
    fn add(&mut self, bound: i64, task: Task<D>) {
        self.serial += 1;
        self.nodes += task.region().len();
        let key = (
            self.search.field.attainable(bound.min(self.in_hand)),
            matches!(task, Task::Branch(_)),
            self.serial,
        );
        if key.1 && self.is_crowded() {
            self.dive.push(key);
        }
        self.tasks.insert(key, task);
    }

    fn next(&mut self) -> Option<Task<D>> {
        while let Some(hopeless) =
            self.tasks.first_entry().filter(|task| task.key().0 < self.search.incumbent.needed())
        {
            self.nodes -= hopeless.remove().region().len();
        }
        let newest =
            std::iter::from_fn(|| self.dive.pop()).find_map(|key| self.tasks.remove_entry(&key));
        let (key, task) = newest.or_else(|| self.tasks.pop_last())?;
        self.nodes -= task.region().len();
        self.in_hand = key.0;
        Some(task)
    }

    fn work_on_branch(&mut self, mut branch: Branch<D>) -> Running<()> {
        let Region { cells, forced, .. } = &branch.region;
        if branch
            .region
            .nodes()
            .any(|node| forced[node] && self.search.settled[cells[node] as usize])
        {
            return Ok(());
        }
        for child in self.search.split(&mut branch)?.into_iter().rev().flatten() {
            self.add(child.bound, Task::Branch(child));
        }
        Ok(())
    }

    /// Filters the region. If that leaves most of it, spends as much again on taking roots out of it.
    fn work_on_region(&mut self, region: Region<D>) -> Running<()> {
        let (started, len) = (self.search.clock.work, region.len());
        let region = self.search.filter(region)?;
        self.in_hand =
            self.in_hand.min(self.search.field.attainable(self.search.ceiling_of(&region)));
        self.note_progress();
        if region.len() * 10 > len * 7 {
            self.take_roots(&region, self.next_growth.min(2 * self.search.clock.work - started))?;
        }
        for nodes in region.components(self.search.size, |node| self.search.has_hope(&region, node))
        {
            let part = region.part(&nodes, &mut self.search.numbers);
            self.add(
                heaviest(&part, self.search.size).min(self.search.ceiling_of(&part)),
                Task::Region(part),
            );
        }
        Ok(())
    }

    /// Opens a branch at each of the most promising nodes, until the clock reaches `deadline`. The
    /// pieces that hold such a root are then its branch's business, so it leaves the region.
    fn take_roots(&mut self, region: &Region<D>, deadline: usize) -> Running<()> {
        let mut roots = Roots::by_ceiling(&self.search, region);
        while let Some(root) = roots.next(&self.search, region) {
            if let Some(branch) = self.search.open_root(region, root)? {
                self.add(branch.bound, Task::Branch(branch));
            }
            self.search.rule_out(region, root);
            self.note_progress();
            if self.search.clock.work > deadline || self.is_crowded() {
                break;
            }
        }
        Ok(())
    }

    fn is_crowded(&self) -> bool {
        self.nodes > self.search.field.weights.len() + SPARE_NODES
    }

    /// Gives [`growth`](super::growth) a turn if its bound is the tighter one for `task`.
    fn try_growth(&mut self, task: &Task<D>) -> Running<()> {
        let region = task.region();
        let heaviest = region
            .nodes()
            .max_by_key(|&node| (region.forced[node], region.weights[node]))
            .unwrap_or(0);
        if self.search.tree_bound(region, heaviest)? < self.in_hand {
            let mut is_open = vec![false; self.search.field.weights.len()];
            for task in self.tasks.values().chain([task]) {
                task.region().cells.iter().for_each(|&cell| is_open[cell as usize] = true);
            }
            let whole = Region::whole(self.search.field);
            let nodes: Vec<usize> =
                whole.nodes().filter(|&node| is_open[whole.cells[node] as usize]).collect();
            let open = whole.part(&nodes, &mut self.search.numbers);
            self.search.grow_all(&open, 8 * self.search.clock.work)?;
        }
        self.next_growth = 2 * self.search.clock.work;
        Ok(())
    }
}
