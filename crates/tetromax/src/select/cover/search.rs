//! Branch and bound, the best bound first, a round of tuning at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::annealing::Annealing;
use super::bound::Proof;
use super::branch::{Branch, Column, Group};
use super::choices::{Choice, relocated};
use super::matrix::Matrix;
use super::patches::Patches;
use super::sites::{Id, Sites};
use super::tuning::{STEPS, Tuner};
use crate::disc::Disc;
use crate::engine::Job;
use crate::grid::Cell;
use crate::machine::sort_by;

/// Beyond so many bytes of open branches, the newest is taken first, which adds few.
const MOST_BYTES: usize = 400 << 20;

/// Sites are written out once they have no more ranges than this. More are weighed faster by patches.
const MOST_RANGES: usize = 1_000_000;

/// A branch is split once its fractional cover has this share of the way from the best to its bound,
/// since no prices can close it then.
const OUT_OF_REACH: f64 = 0.4;

/// It is also split if so many rounds have closed less than this share of its gap.
const PATIENCE: usize = 5;
const LEAST_FALL: f64 = 0.2;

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

    fn pop(&mut self) -> Option<Branch<'a>> {
        let key = match self.bytes > MOST_BYTES {
            true => *self.open.keys().max_by_key(|(_, made)| made)?,
            false => *self.open.last_key_value()?.0,
        };
        self.open.remove(&key).inspect(|branch| self.bytes -= branch.bytes())
    }

    /// Bounds one branch, and then drops it, tunes it or splits it.
    pub fn advance(&mut self) {
        let Some(mut branch) = self.pop() else { return };
        let is_worth_writing = match branch.written {
            Some(written) => 2 * branch.open_sites() < written,
            None => branch.open_sites() * self.height <= self.job.machine.scaled(MOST_RANGES),
        };
        if is_worth_writing {
            branch.write_out();
        }
        let Some(proof) = branch.tighten(self.floor(), self.height, self.job) else {
            return self.push(branch);
        };
        if branch.bound <= self.floor() {
            return;
        }
        if branch.groups.len() == 1 && self.open.is_empty() {
            self.count_fewest(proof);
        }
        if !self.is_stalled(&branch) {
            self.tune(&mut branch);
            self.push(branch);
        } else if let Some(halves) = branch.split(self.disc) {
            halves.into_iter().for_each(|half| self.push(half));
        } else {
            let all: Vec<Id> =
                branch.groups.iter().flat_map(|group| &group.open).copied().collect();
            self.improve(&Matrix::new(&*branch.sites, &all).0, (0..all.len()).collect());
        }
    }

    /// In the only branch, each disc less takes at least the level off the bound.
    fn count_fewest(&mut self, Proof { bound, level }: Proof) {
        let spare = (bound - self.floor() - 1).checked_div(level.into()).unwrap_or(i128::MAX);
        self.fewest = self.fewest.max((self.job.goal.keep as i128 - spare).max(0) as usize);
    }

    fn is_stalled(&self, branch: &Branch<'_>) -> bool {
        let gap = (branch.bound - self.floor()) as f64;
        let earlier = branch.history.iter().rev().nth(PATIENCE);
        branch.fractional - self.floor() as f64 > OUT_OF_REACH * gap
            || earlier.is_some_and(|earlier| ((earlier - branch.bound) as f64) < LEAST_FALL * gap)
    }

    /// Tunes the prices on the columns, and rounds their fractional cover.
    fn tune(&mut self, branch: &mut Branch<'_>) {
        let columns = branch.groups.iter().flat_map(|group| &group.columns);
        let sites: Vec<Id> = columns.map(|column| column.site).collect();
        let (matrix, classes) = Matrix::new(&*branch.sites, &sites);
        let old = classes.merge(branch.sites.values(), &branch.prices);
        let mut tuner = Tuner::new(&matrix, &branch.groups, &old);
        tuner.run();
        branch.fractional = tuner.total();
        let new: Vec<f32> = tuner.prices.iter().map(|&price| price as f32).collect();
        classes.spread(&old, &new, Arc::make_mut(&mut branch.prices).as_mut_slice());
        let columns = branch.groups.iter_mut().flat_map(|group| &mut group.columns);
        for (column, &share) in columns.zip(&tuner.shares) {
            column.share = share;
            column.idle = if share > 0.0 { 0 } else { column.idle + 1 };
        }

        // A move costs about as much as a step of tuning.
        let step = matrix.values().len() + sites.len() * self.height;
        self.credit.rounding += (STEPS / 2 * step) as isize;
        if self.credit.rounding > 0 {
            let mut order: Vec<usize> = (0..sites.len()).collect();
            sort_by(&mut order, |&a, &b| tuner.shares[b].total_cmp(&tuner.shares[a]));
            order.truncate(self.job.goal.keep);
            self.credit.rounding -= (self.improve(&matrix, order) * step) as isize;
        }
        if !self.open.is_empty() {
            self.credit.annealing += (STEPS * step + branch.prices.len()) as isize;
            self.anneal();
        }
    }

    fn anneal(&mut self) {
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

    /// It gives how many moves it tried.
    fn improve(&mut self, matrix: &Matrix, chosen: Vec<usize>) -> usize {
        let (choice, tries) = relocated(matrix, chosen, self.job.control);
        if choice.total > self.best.total {
            self.best = choice;
        }
        tries
    }
}
