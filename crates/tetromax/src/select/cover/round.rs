//! One round on a branch: it is bounded, and then dropped, tuned or split.

use std::sync::Arc;

use super::bound::Proof;
use super::branch::Branch;
use super::choices::{Choice, relocated};
use super::matrix::Matrix;
use super::sites::{Id, Sites};
use super::tuning::Tuner;
use crate::disc::Disc;
use crate::engine::Job;
use crate::machine::sort_by;

/// Sites are written out once they have no more ranges than this. More are weighed faster by patches.
const MOST_RANGES: usize = 1_000_000;

/// A branch is split once its fractional cover has this share of the way from the best to its bound,
/// since no prices can close it then.
const OUT_OF_REACH: f64 = 0.4;

/// It is also split if so many rounds have closed less than this share of its gap.
const PATIENCE: usize = 5;
const LEAST_FALL: f64 = 0.2;

/// What a round needs to know of the search.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub disc: &'a Disc,
    /// The rows of a disc.
    pub height: usize,
    /// Totals up to this are of no interest.
    pub floor: i128,
    /// Whether there is time to round the fractional cover.
    pub may_round: bool,
    pub job: Job<'a>,
}

#[derive(Default)]
pub(super) struct Outcome<'a> {
    /// What is left of the branch.
    pub branches: Vec<Branch<'a>>,
    pub proof: Option<Proof>,
    pub choice: Choice,
    /// The work of one step of tuning, if it was tuned, and of the moves that made the choice.
    pub step: usize,
    pub moves: usize,
}

impl Round<'_> {
    pub fn run<'a>(self, mut branch: Branch<'a>) -> Outcome<'a> {
        let is_worth_writing = match branch.written {
            Some(written) => 2 * branch.open_sites() < written,
            None => branch.open_sites() * self.height <= self.job.machine.scaled(MOST_RANGES),
        };
        if is_worth_writing {
            branch.write_out();
        }
        let Some(proof) = branch.tighten(self.floor, self.height, self.job) else {
            return Outcome { branches: vec![branch], ..Outcome::default() };
        };
        if branch.bound <= self.floor {
            return Outcome::default();
        }
        let outcome = if !self.is_stalled(&branch) {
            self.tune(branch)
        } else if let Some(halves) = branch.split(self.disc) {
            Outcome { branches: halves.into(), ..Outcome::default() }
        } else {
            let all: Vec<Id> =
                branch.groups.iter().flat_map(|group| &group.open).copied().collect();
            let (matrix, _) = Matrix::new(&*branch.sites, &all);
            let (choice, _) = relocated(&matrix, (0..all.len()).collect(), self.job.control);
            Outcome { choice, ..Outcome::default() }
        };
        Outcome { proof: Some(proof), ..outcome }
    }

    fn is_stalled(self, branch: &Branch<'_>) -> bool {
        let gap = (branch.bound - self.floor) as f64;
        let earlier = branch.history.iter().rev().nth(PATIENCE);
        branch.fractional - self.floor as f64 > OUT_OF_REACH * gap
            || earlier.is_some_and(|earlier| ((earlier - branch.bound) as f64) < LEAST_FALL * gap)
    }

    /// Tunes the prices on the columns, and rounds their fractional cover.
    fn tune<'a>(self, mut branch: Branch<'a>) -> Outcome<'a> {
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

        let step = matrix.values().len() + sites.len() * self.height;
        let mut outcome = Outcome { branches: vec![branch], step, ..Outcome::default() };
        if self.may_round {
            let mut order: Vec<usize> = (0..sites.len()).collect();
            sort_by(&mut order, |&a, &b| tuner.shares[b].total_cmp(&tuner.shares[a]));
            order.truncate(self.job.goal.keep);
            // A move costs about as much as a step of tuning.
            let (choice, tries) = relocated(&matrix, order, self.job.control);
            (outcome.choice, outcome.moves) = (choice, tries * step);
        }
        outcome
    }
}
