//! Works through the counts, round after round, with budgets that grow until the last is proven.

use super::choice::{Best, Candidate, IMPOSSIBLE, Score, UNIT, total};
use super::conflicts::Conflicts;
use super::pool::Pool;
use super::prices::Relaxation;
use super::{boxes, polish, sweep};
use crate::engine::{Clock, Doubt, Job, Progress, Scale};
use crate::message::Result;
use crate::piece::Placement;

/// The steps that each method gets for a count in the first round: some hundredths of a second.
pub(super) const FIRST_STEPS: usize = 1 << 21;
const GROWTH: usize = 4;

/// A round lists a candidate for so many of its steps, up to about 200 MB of them.
const STEPS_PER_CANDIDATE: usize = 32;
const MAX_CANDIDATES: usize = 1 << 20;

/// The sweep keeps a state for each site and count for so many steps, up to about 500 MB of them.
const STEPS_PER_WIDTH: usize = 1 << 13;
const MAX_WIDTH: usize = 1 << 17;

/// Pricing and sweeping get this many times the steps of the boxes. Where they apply, they are the
/// likelier to finish.
const SWEEP_SHARE: usize = 16;

pub(super) struct Rounds<'a> {
    pool: Pool<'a>,
    conflicts: Conflicts<'a>,
    scale: &'a Scale,
    job: Job<'a>,
    clock: Clock<'a>,
    /// For 0, 1, … placements: the best choice, and a bound on all.
    bests: Vec<Best>,
    limits: Vec<Score>,
}

impl<'a> Rounds<'a> {
    /// Starts from the `picks` in turn, where no placement scores more than `greatest`.
    pub fn new(
        pool: Pool<'a>,
        conflicts: Conflicts<'a>,
        scale: &'a Scale,
        job: Job<'a>,
        picks: &[Placement],
        greatest: Score,
    ) -> Self {
        let picks: Vec<Candidate> = picks.iter().map(|pick| pool.candidate(pick)).collect();
        let best = |count: usize| {
            let mut best = Best::new(count, IMPOSSIBLE, UNIT);
            if let Some(first) = picks.get(..count) {
                best.offer(first.to_vec());
            }
            best
        };
        let limits = (0..=job.goal.keep).map(|count| count as Score * greatest).collect();
        let (bests, clock) = ((0..=job.goal.keep).map(best).collect(), Clock::new(job.control));
        Self { pool, conflicts, scale, job, clock, bests, limits }
    }

    /// `steps` are those of the first round. Gives the reason if it ends without a proof.
    pub fn run(&mut self, mut steps: usize) -> Result<Option<Doubt>> {
        let wanted = self.job.goal.keep;
        let mut may_gain = true;
        while may_gain && !self.is_done() {
            may_gain = steps / STEPS_PER_CANDIDATE < MAX_CANDIDATES;
            for count in 2..=wanted {
                may_gain |= self.work_on(count, steps)?;
                if self.is_done() {
                    break;
                }
                // Without this proof the next would hardly succeed, but the last count is the answer.
                if !self.is_proven(count) && count < wanted {
                    may_gain |= self.work_on(wanted, steps)?;
                    break;
                }
            }
            steps = steps.saturating_mul(GROWTH);
        }
        let doubt = if self.is_done() { Doubt::Stopped } else { Doubt::Memory };
        Ok((!self.is_proven(wanted)).then_some(doubt))
    }

    /// The best choice, and a limit on the whole numbers of any.
    pub fn best(&self) -> (&[Candidate], i128) {
        let wanted = self.job.goal.keep;
        (&self.bests[wanted].candidates, self.limits[wanted].div_euclid(UNIT))
    }

    fn is_proven(&self, count: usize) -> bool {
        self.limits[count] < self.bests[count].needed
    }

    /// Reports the progress, and says whether to end.
    fn is_done(&mut self) -> bool {
        let (goal, (candidates, bound)) = (self.job.goal, self.best());
        let mut is_close_enough = false;
        if !candidates.is_empty() {
            let cells = self.scale.size * goal.keep;
            let best = self.scale.reached(total(candidates) / UNIT, cells);
            let bound = self.scale.bound(bound, cells);
            self.clock.note(Progress { best, bound });
            is_close_enough = goal.is_close_enough(best, bound);
        }
        self.is_proven(goal.keep) || self.clock.look().is_err() || is_close_enough
    }

    /// Looks for a better choice and a lower bound for `count`. Says whether more steps could help.
    fn work_on(&mut self, count: usize, steps: usize) -> Result<bool> {
        if self.is_proven(count) {
            return Ok(false);
        }
        let (control, wanted) = (self.job.control, self.job.goal.keep);
        let budget = |steps: usize| Clock::allowing(steps, control);
        let Self { pool, conflicts, limits, .. } = self;
        let (fewer, best) = self.bests.split_at_mut(count);
        let (fewer, best) = (&fewer[count - 1], &mut best[0]);

        let most = (steps / STEPS_PER_CANDIDATE).clamp(1, MAX_CANDIDATES);
        let floor = if best.candidates.is_empty() {
            IMPOSSIBLE
        } else {
            best.ceiling() - limits[count - 1]
        };
        let (candidates, unlisted) = pool.above(floor, most)?;
        if !fewer.candidates.is_empty() {
            polish::complete(
                &fewer.candidates,
                candidates,
                limits,
                conflicts,
                &mut budget(steps),
                best,
            );
        }
        let candidates = &candidates[..candidates
            .partition_point(|candidate| candidate.score + limits[count - 1] >= best.needed)];

        // Any choice among these totals at least so much, which gives the prices something to get below.
        let least = candidates.last().map_or(IMPOSSIBLE, |last| count as Score * last.score);
        let mut among = Best::new(count, best.needed.max(least), UNIT);
        let (mut bound, mut to_sweep) = (limits[count], budget(steps.saturating_mul(SWEEP_SHARE)));
        if candidates.len() < count
            || boxes::solve(candidates, limits, conflicts, &mut budget(steps), &mut among)
        {
            bound = among.ceiling();
        } else if let Some(mut relaxation) = Relaxation::new(candidates, conflicts, &mut to_sweep) {
            bound = relaxation.settle(&among, &mut to_sweep);
            if bound >= among.needed {
                bound = bound.min(sweep::solve(
                    &mut relaxation,
                    (steps / STEPS_PER_WIDTH).clamp(1, MAX_WIDTH),
                    &mut to_sweep,
                    &mut among,
                ));
            }
        }
        let is_settled = bound < among.needed;
        if !among.candidates.is_empty() {
            best.offer(among.candidates);
        }
        if !is_settled && count == wanted {
            polish::polish(candidates, limits, conflicts, &mut budget(steps), best);
        }

        // A better choice holds only these candidates, or else one that is not listed.
        let listed = if is_settled { best.ceiling() } else { bound.max(best.ceiling()) };
        let with_unlisted =
            if unlisted == IMPOSSIBLE { IMPOSSIBLE - UNIT } else { unlisted + limits[count - 1] };
        self.lower_limit(count, listed.max(with_unlisted));
        Ok(!is_settled)
    }

    /// The worst placement of a choice scores no more than the mean of any others, so a limit for one
    /// count gives one for each higher count.
    fn lower_limit(&mut self, count: usize, limit: Score) {
        let mean = limit.div_euclid(count as Score) + 1;
        for (more, higher) in (0..).zip(&mut self.limits[count..]) {
            *higher = (limit + more * mean).min(*higher).max(IMPOSSIBLE - UNIT);
        }
    }
}
