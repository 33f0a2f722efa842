//! The best regions so far.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::problem::Problem;
use crate::piece::Run;

pub(super) struct Best {
    /// Heaviest first, each as a run for each of its rows.
    regions: BTreeSet<(Reverse<i64>, Vec<Run>)>,
    needed: i64,
}

impl Best {
    /// Takes only regions that weigh `needed` or more.
    pub fn from(needed: i64) -> Self {
        Self { regions: BTreeSet::new(), needed }
    }

    /// What a region must weigh to count. A block whose bound is below this is dropped.
    pub fn needed(&self) -> i64 {
        self.needed
    }

    pub fn heaviest(&self) -> Option<i64> {
        self.regions.first().map(|(Reverse(weight), _)| *weight)
    }

    pub fn offer(&mut self, problem: &Problem<'_>, weight: i64, runs: Vec<Run>) {
        if weight < self.needed {
            return;
        }
        let keep = problem.job.goal.keep;
        self.regions.insert((Reverse(weight), runs));
        if self.regions.len() > keep {
            self.regions.pop_last();
        }
        if self.regions.len() == keep
            && let Some((Reverse(last), _)) = self.regions.last()
        {
            self.needed = self.needed.max(problem.next_above(*last));
        }
    }

    pub fn into_regions(self) -> impl Iterator<Item = (i64, Vec<Run>)> {
        self.regions.into_iter().map(|(Reverse(weight), runs)| (weight, runs))
    }
}
