//! Branch and bound, the best bound first, a round of tuning at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::annealing::Annealing;
use super::bound::Proof;
use super::branch::{Branch, Column, Group};
use super::choices::Choice;
use super::patches::Patches;
use super::round::{Outcome, Round};
use super::sites::{Id, Sites};
use super::tuning::STEPS;
use crate::disc::Disc;
use crate::engine::Job;
use crate::grid::Cell;
use crate::machine::{Machine, map_in_order};

/// Beyond so many bytes of open branches, the newest is taken first, which adds few.
const MOST_BYTES: usize = 400 << 20;

/// The most branches that the threads work on at once. It does not depend on how many threads there are,
/// so neither does the answer.
const BATCH: usize = 8;

/// The work that the two ways to better choices may still do. Each earns it as tuning goes on, and takes
/// about a quarter of the time.
#[derive(Default)]
struct Credit {
    rounding: isize,
    annealing: isize,
}

pub(super) struct Branching<'a> {
    pub best: Choice,
    /// No choice of fewer sites beats the best.
    pub fewest: usize,
    disc: &'a Disc,
    /// The rows of a disc.
    height: usize,
    job: Job<'a>,
    /// The least step from one total to the next.
    unit: i128,
    /// By their bounds, and then by when they were made.
    open: BTreeMap<(i128, usize), Branch<'a>>,
    made: usize,
    bytes: usize,
    credit: Credit,
    annealing: Annealing<'a>,
}

impl<'a> Branching<'a> {
    /// Looks for as many of the `open` sites as the job keeps that beat `best`. It starts from the discs
    /// at some `centres`, and knows of a `bound`.
    pub fn new(
        patches: &Arc<Patches<'a>>,
        open: &'a [Id],
        centres: &[Cell],
        best: Choice,
        bound: i128,
        job: Job<'a>,
    ) -> Self {
        let mut start: Vec<Id> = centres.iter().map(|&centre| patches.number(centre)).collect();
        start.sort_unstable();
        start.dedup();
        let columns = start.into_iter().map(|site| Column { site, share: 1.0, idle: 0 }).collect();
        let (disc, count) = (patches.disc, job.goal.keep.min(open.len()));
        let mut search = Self {
            best,
            fewest: 0,
            disc,
            height: disc.ground.row_stencil(centres[0].0, disc.radius).len(),
            job: job.keeping(count),
            unit: patches.unit.into(),
            open: BTreeMap::new(),
            made: 0,
            bytes: 0,
            credit: Credit::default(),
            annealing: Annealing::new(patches.clone(), open, &centres[..count.min(centres.len())]),
        };
        search.push(Branch {
            sites: patches.clone(),
            written: None,
            groups: vec![Group { count, open: open.to_vec(), columns }],
            prices: vec![1.0; patches.values().len()].into(),
            bound,
            history: Vec::new(),
            fractional: 0.0,
        });
        search
    }

    /// A limit on all totals, unless the best is proven.
    pub fn bound(&self) -> Option<i128> {
        let (&(bound, _), _) = self.open.last_key_value()?;
        (bound > self.floor()).then_some(bound)
    }

    /// No total above the best is as low as this.
    fn floor(&self) -> i128 {
        self.best.total + self.unit - 1
    }

    fn push(&mut self, branch: Branch<'a>) {
        if branch.groups.iter().all(|group| group.open.len() >= group.count) {
            self.made += 1;
            self.bytes += branch.bytes();
            self.open.insert((branch.bound, self.made), branch);
        }
    }

    /// The next branch, and those after it while all are written out and so need little memory.
    fn next_batch(&mut self) -> Vec<Branch<'a>> {
        let keys: Vec<(i128, usize)> = if self.bytes > MOST_BYTES {
            Vec::from_iter(self.open.keys().copied().max_by_key(|&(_, made)| made))
        } else {
            let best_first = || self.open.iter().rev();
            let fits =
                |branch: &Branch<'_>| branch.written.is_some() && branch.bound > self.floor();
            let count = best_first().take(BATCH).take_while(|(_, branch)| fits(branch)).count();
            best_first().take(count.max(1)).map(|(&key, _)| key).collect()
        };
        let batch: Vec<Branch<'a>> = keys.iter().filter_map(|key| self.open.remove(key)).collect();
        self.bytes -= batch.iter().map(Branch::bytes).sum::<usize>();
        batch
    }

    /// Gives the next branches a round each.
    pub fn advance(&mut self) {
        let batch = self.next_batch();
        let is_only = matches!(&batch[..], [one] if one.groups.len() == 1) && self.open.is_empty();
        let has_branched = batch.len() + self.open.len() > 1;
        let values: usize = batch.iter().map(|branch| branch.prices.len()).sum();
        // The threads go to the branches, or else to the sites of the only one.
        let one_thread = Machine { threads: Some(1), ..*self.job.machine };
        let machine = if batch.len() > 1 { &one_thread } else { self.job.machine };
        let round = Round {
            disc: self.disc,
            height: self.height,
            floor: self.floor(),
            may_round: self.credit.rounding >= 0,
            job: Job { machine, ..self.job },
        };
        let workers = &mut self.job.machine.workers(STEPS * values);
        for outcome in map_in_order(workers, batch, |(), branch| round.run(branch)) {
            let Outcome { branches, proof, choice, step, moves } = outcome;
            if let Some(proof) = proof.filter(|_| is_only) {
                self.count_fewest(proof);
            }
            if choice.total > self.best.total {
                self.best = choice;
            }
            self.credit.rounding += (STEPS / 2 * step) as isize - moves as isize;
            if has_branched && step > 0 {
                self.credit.annealing += (STEPS * step + branches[0].prices.len()) as isize;
            }
            branches.into_iter().for_each(|branch| self.push(branch));
        }
        self.anneal();
    }

    /// In the only branch, each disc less takes at least the level off the bound.
    fn count_fewest(&mut self, Proof { bound, level }: Proof) {
        let spare = (bound - self.floor() - 1).checked_div(level.into()).unwrap_or(i128::MAX);
        self.fewest = self.fewest.max((self.job.goal.keep as i128 - spare).max(0) as usize);
    }

    fn anneal(&mut self) {
        if !self.annealing.has_near_sites(self.height) {
            return;
        }
        if self.best.centres.len() == self.job.goal.keep
            && self.best.total > self.annealing.best.total
        {
            self.annealing.best = self.best.clone();
        }
        while self.credit.annealing > 0 {
            self.credit.annealing -= self.annealing.cool(self.height, self.job.control) as isize;
        }
        if self.annealing.best.total > self.best.total {
            self.best = self.annealing.best.clone();
        }
    }
}
