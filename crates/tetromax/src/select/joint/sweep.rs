//! Goes over the priced sites in order, and at each one either leaves it or lays a candidate that begins there.
//!
//! Once no profit is above the last that the bound counts, a choice totals the bound less its losses: the
//! price of each site that it leaves, and what each of its placements falls short of that profit. Losses only
//! add up, so a partial choice that has lost too much is dropped. Two with the same count and the same
//! sites claimed ahead have the same future, so the many ways to tile the same ground become one.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::choice::{Best, Score};
use super::prices::Relaxation;
use crate::engine::Clock;
use crate::machine::sort_by;

/// What storing a state costs, in steps.
const STEPS_PER_STATE: usize = 16;

/// The placements of all partial choices together: 256 MiB.
const MAX_TRAIL: usize = 1 << 25;

const NONE: u32 = u32::MAX;

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    count: usize,
    /// The sites ahead that are claimed, the nearest last.
    claimed: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Partial {
    loss: Score,
    /// Its last placement in the trail.
    last: u32,
}

/// Offers the best choice that it finds while keeping `width` states for each site and count. Gives a
/// bound on all better ones.
pub(super) fn solve(
    relaxation: &mut Relaxation,
    width: usize,
    clock: &mut Clock<'_>,
    best: &mut Best,
) -> Score {
    let (_, last) = relaxation.bound(best.count);
    // Raising a site's price by a profit's excess raises the bound by no more than that excess did.
    for candidate in 0..relaxation.candidates.len() {
        let (site, excess) = (relaxation.sites(candidate)[0], relaxation.profit(candidate) - last);
        relaxation.prices[site as usize] += excess.max(0);
    }
    let bound = relaxation.prices.iter().sum::<Score>() + best.count as Score * last;
    let mut sweep = Sweep::new(relaxation, last, bound - best.needed, best.count);

    let mut least_dropped = Score::MAX;
    sweep.reach(0, State { count: 0, claimed: Vec::new() }, Partial { loss: 0, last: NONE });
    while let Some((site, states)) = sweep.waiting.pop_first() {
        let mut states: Vec<(State, Partial)> = states.into_iter().collect();
        states.sort_unstable_by(|(a, ours), (b, theirs)| {
            (a.count, ours.loss, a).cmp(&(b.count, theirs.loss, b))
        });
        for alike in states.chunk_by(|(a, _), (b, _)| a.count == b.count) {
            if let Some((_, dropped)) = alike.get(width) {
                least_dropped = least_dropped.min(dropped.loss);
            }
            for (state, partial) in alike.iter().take(width) {
                let steps = sweep.go_on(site, state, *partial);
                if clock.tick(steps).is_err() || sweep.trail.len() > MAX_TRAIL {
                    return bound;
                }
            }
        }
    }
    if let Some(complete) = sweep.finished {
        let steps =
            std::iter::successors(sweep.trail.get(complete.last as usize), |(_, before)| {
                sweep.trail.get(*before as usize)
            });
        best.offer(
            steps.map(|&(candidate, _)| relaxation.candidates[candidate as usize]).collect(),
        );
    }
    bound.saturating_sub(least_dropped).max(best.ceiling())
}

struct Sweep<'a> {
    relaxation: &'a Relaxation,
    count: usize,
    /// For each site, the candidates that begin there, with what each loses, the least first.
    beginning: Vec<Vec<(Score, u32)>>,
    /// For each site, the prices of all from it on.
    prices_ahead: Vec<Score>,
    /// The most that a better choice loses.
    slack: Score,
    /// Partial choices, by the site that each decides on next.
    waiting: BTreeMap<usize, FxHashMap<State, Partial>>,
    /// Candidates that were laid, each with the entry of the one before.
    trail: Vec<(u32, u32)>,
    finished: Option<Partial>,
}

impl<'a> Sweep<'a> {
    fn new(relaxation: &'a Relaxation, last_profit: Score, slack: Score, count: usize) -> Self {
        let mut beginning = vec![Vec::new(); relaxation.prices.len()];
        for candidate in 0..relaxation.candidates.len() {
            let loss = last_profit - relaxation.profit(candidate);
            if loss <= slack {
                beginning[relaxation.sites(candidate)[0] as usize].push((loss, candidate as u32));
            }
        }
        for candidates in &mut beginning {
            sort_by(candidates, Ord::cmp);
        }
        let mut prices_ahead = vec![0; relaxation.prices.len() + 1];
        for (site, price) in relaxation.prices.iter().enumerate().rev() {
            prices_ahead[site] = prices_ahead[site + 1] + price;
        }
        Self {
            relaxation,
            count,
            beginning,
            prices_ahead,
            slack,
            waiting: BTreeMap::new(),
            trail: Vec::new(),
            finished: None,
        }
    }

    /// Tries all that can be done at `site`, which is free, and gives the steps that this took.
    fn go_on(&mut self, site: usize, state: &State, partial: Partial) -> usize {
        let mut steps = STEPS_PER_STATE;
        for index in 0..self.beginning[site].len() {
            let (loss, candidate) = self.beginning[site][index];
            if partial.loss + loss > self.slack {
                break;
            }
            steps += 1;
            let sites = self.relaxation.sites(candidate as usize);
            if sites
                .iter()
                .all(|site| state.claimed.binary_search_by(|claimed| site.cmp(claimed)).is_err())
            {
                let mut claimed = [&state.claimed, sites].concat();
                claimed.sort_unstable_by(|a, b| b.cmp(a));
                self.trail.push((candidate, partial.last));
                let laid = Partial { loss: partial.loss + loss, last: self.trail.len() as u32 - 1 };
                self.reach(site, State { count: state.count + 1, claimed }, laid);
                steps += STEPS_PER_STATE;
            }
        }
        let left = Partial { loss: partial.loss + self.relaxation.prices[site], ..partial };
        self.reach(site + 1, State { count: state.count, claimed: state.claimed.clone() }, left);
        steps
    }

    /// Moves a partial choice on from `site` to where it next has something to decide.
    fn reach(&mut self, mut site: usize, mut state: State, mut partial: Partial) {
        let prices = &self.relaxation.prices;
        if state.count == self.count {
            let claimed: Score = state.claimed.iter().map(|&site| prices[site as usize]).sum();
            partial.loss += self.prices_ahead[site] - claimed;
            if partial.loss <= self.slack {
                (self.slack, self.finished) = (partial.loss - 1, Some(partial));
            }
            return;
        }
        while site < prices.len() && partial.loss <= self.slack {
            if state.claimed.pop_if(|claimed| *claimed as usize == site).is_none() {
                if !self.beginning[site].is_empty() {
                    match self.waiting.entry(site).or_default().entry(state) {
                        Entry::Occupied(known) if known.get().loss <= partial.loss => {}
                        entry => _ = entry.insert_entry(partial),
                    }
                    return;
                }
                partial.loss += prices[site];
            }
            site += 1;
        }
    }
}
