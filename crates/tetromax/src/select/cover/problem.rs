//! A cover's two questions: the most that so many discs hold, and the fewest that hold so much.

use std::sync::Arc;

use super::choices::Choice;
use super::greedy::Greedy;
use super::patches::Patches;
use super::search::Branching;
use super::sites::{Id, Sites};
use crate::engine::{Clock, Job, Progress, Scale};
use crate::grid::Cell;
use crate::message::{Error, Result};
use crate::number::Value;

/// Moving each disc once takes time by the square of this.
pub(super) const MAX_COUNT: usize = 10_000;

pub(super) struct Problem<'a> {
    pub patches: Arc<Patches<'a>>,
    /// Sorted, and not empty.
    pub sites: Vec<Id>,
    pub scale: Scale,
    pub job: Job<'a>,
}

pub(super) struct Cover {
    pub centres: Vec<Cell>,
    /// In whole numbers of the scale.
    pub total: i128,
    /// If it is not proven: a limit on the total, or on the count of discs.
    pub bound: Option<i128>,
}

impl Problem<'_> {
    /// As many discs as the job keeps, with the best total.
    pub fn most(&self) -> Cover {
        let (job, mut greedy) = (self.job, Greedy::new(&self.patches, &self.sites));
        let mut bound = i128::MAX;
        while greedy.choice.centres.len() < job.goal.keep {
            // No disc adds more to this choice than the limit.
            let further = job.goal.keep as i128 * i128::from(greedy.limit());
            bound = bound.min(greedy.choice.total + further);
            if !greedy.pick(job.control) {
                bound = greedy.choice.total;
                break;
            }
        }
        let mut best = greedy.into_choice();
        if best.centres.is_empty() {
            best.centres.push(self.patches.centre(self.sites[0]));
        }

        let start = best.centres.clone();
        let mut search = Branching::new(&self.patches, &self.sites, &start, best, bound, job);
        let (mut clock, whole) = (Clock::new(job.control), |sum| self.patches.whole(sum));
        while let Some(bound) = search.bound() {
            let best = self.scale.reached(whole(search.best.total), self.scale.size);
            if self.may_end(&mut clock, best, self.scale.bound(whole(bound), self.scale.size)) {
                break;
            }
            search.advance();
        }
        let bound = search.bound().map(whole);
        Cover { total: whole(search.best.total), centres: search.best.centres, bound }
    }

    /// The fewest discs that hold `need`. If no choice does, it is one that holds all that can be held.
    pub fn fewest(&self, need: i128) -> Result<Cover> {
        let (job, mut greedy) = (self.job, Greedy::new(&self.patches, &self.sites));
        let (too_little, mut least) = (self.patches.short_of(need), 1);
        while greedy.choice.total <= too_little {
            let (lacking, limit) = (too_little - greedy.choice.total, greedy.limit());
            if !greedy.pick(job.control) {
                let Choice { centres, total } = greedy.into_choice();
                return Ok(Cover { centres, total: self.patches.whole(total), bound: None });
            }
            least = least.max((lacking / i128::from(limit)) as usize + 1);
            if greedy.choice.centres.len() > MAX_COUNT {
                return Err(Error::limit(format!(
                    "a cover has the limit of {MAX_COUNT} discs, and so many greedy picks do not hold the amount"
                )));
            }
        }

        // Any choice of one disc less that holds enough will do, so none has to be the best.
        let (mut best, mut clock) = (greedy.into_choice(), Clock::new(job.control));
        let count = |count: usize| Value::Integer(count as i128);
        'fewer: while least < best.centres.len() {
            let none = Choice { centres: Vec::new(), total: too_little };
            let fewer = job.keeping(best.centres.len() - 1);
            let mut search =
                Branching::new(&self.patches, &self.sites, &best.centres, none, i128::MAX, fewer);
            while search.best.centres.is_empty() {
                least = if search.bound().is_some() {
                    least.max(search.fewest)
                } else {
                    best.centres.len()
                };
                if least == best.centres.len()
                    || self.may_end(&mut clock, count(best.centres.len()), count(least))
                {
                    break 'fewer;
                }
                search.advance();
            }
            best = search.best;
        }
        let bound = (least < best.centres.len()).then_some(least as i128);
        Ok(Cover { centres: best.centres, total: self.patches.whole(best.total), bound })
    }

    /// Reports how far the work has come, and says whether it is to end there.
    fn may_end(&self, clock: &mut Clock<'_>, best: Value, bound: Value) -> bool {
        clock.note(Progress { best, bound });
        clock.look().is_err() || self.job.goal.is_close_enough(best, bound)
    }
}
