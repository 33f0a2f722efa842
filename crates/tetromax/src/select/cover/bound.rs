//! The Lagrangian bound, in whole numbers.
//!
//! Give each value v a multiplier m from 0 to v. A covered value's m is in at least one disc, so no
//! choice beats the sum of all v − m plus the heaviest discs by m.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::branch::{Branch, Column, Group};
use super::sites::{Id, Prefixes, Sites};
use crate::engine::Job;
use crate::machine::{map_in_order, sort_by_key};

/// So many sites are weighed in one go, which takes some milliseconds at most.
const BATCH: usize = 4096;

/// Only a site with this share of the weight of the last of the heaviest may become a column.
const NEAR: f64 = 0.98;

/// A round brings in so many columns more than a group has discs.
const SPARE_COLUMNS: usize = 100;

/// A column that is not among the heaviest goes after more than so many rounds with no share.
const MOST_IDLE: usize = 1;

/// Sites within a disc's height over this are neighbours, of which one is enough to try at a time.
const NEIGHBOURS_ACROSS: usize = 8;

/// What some prices prove.
pub(super) struct Proof {
    pub bound: i128,
    /// The least that a disc of the first group counts in it.
    pub level: i64,
}

/// What the sites of a group weigh.
struct Weighed {
    /// For each open site. Those of up to `near` may weigh less.
    weights: Vec<i64>,
    near: i64,
    /// As many of the heaviest as the group takes, and the weight of the last.
    heaviest: Vec<(i64, Reverse<Id>)>,
    level: i64,
}

impl Branch<'_> {
    /// Lowers the bound to what the prices prove, drops the sites that are in no choice above `floor`, and
    /// renews the columns. A disc has `height` rows. `None` if the job is stopped.
    pub fn tighten(&mut self, floor: i128, height: usize, job: Job<'_>) -> Option<Proof> {
        let mut bound = 0;
        let multipliers =
            self.sites.values().iter().zip(self.prices.iter()).map(|(&value, &price)| {
                // This way round, a full price gives just the value, whatever a float makes of that.
                let rest = ((value as f64 * f64::from(1.0 - price)) as i64).clamp(0, value);
                bound += i128::from(rest);
                value - rest
            });
        let multipliers = Prefixes::new(multipliers);
        let weigh = |group| Weighed::new(&*self.sites, group, &multipliers, height, job);
        let weighed: Vec<Weighed> = self.groups.iter().map(weigh).collect::<Option<_>>()?;
        let heaviest = weighed.iter().flat_map(|group| &group.heaviest);
        bound += heaviest.map(|&(weight, _)| i128::from(weight)).sum::<i128>();
        self.bound = self.bound.min(bound);
        self.history.push(self.bound);
        if self.bound > floor {
            for (group, weighed) in self.groups.iter_mut().zip(&weighed) {
                // In place of the last of the heaviest, such a site takes the bound down to the floor.
                let cut = (i128::from(weighed.level) - (bound - floor)).max(-1) as i64;
                weighed.renew_columns(group, &*self.sites, cut, 1 + height / NEIGHBOURS_ACROSS);
                let mut weights = weighed.weights.iter();
                group.open.retain(|_| weights.next().is_some_and(|&weight| weight > cut));
            }
        }
        Some(Proof { bound, level: weighed[0].level })
    }
}

impl Weighed {
    fn new(
        sites: &dyn Sites,
        group: &Group,
        multipliers: &Prefixes,
        height: usize,
        job: Job<'_>,
    ) -> Option<Self> {
        let known = group.columns.iter().map(|column| multipliers.sum(&sites.ranges(column.site)));
        let mut known: Vec<i64> = known.chain(vec![0; group.count]).collect();
        let least = *keep_heaviest(&mut known, group.count);
        let near = least.min((least as f64 * NEAR) as i64) - 1;

        let workers = &mut job.machine.workers(group.open.len() * height);
        let batches = map_in_order(workers, group.open.chunks(BATCH).collect(), |(), batch| {
            (!job.control.should_stop()).then(|| sites.weigh(batch, multipliers, near))
        });
        let weights = batches.into_iter().collect::<Option<Vec<_>>>()?.concat();
        let all = weights.iter().copied().zip(group.open.iter().copied().map(Reverse));
        let mut heaviest: Vec<_> = all.filter(|&(weight, _)| weight >= least).collect();
        let level = keep_heaviest(&mut heaviest, group.count).0;
        heaviest.shrink_to_fit();
        Some(Self { weights, near, heaviest, level })
    }

    /// Idle columns go, and the heaviest other site of each square with this `side` comes in.
    fn renew_columns(&self, group: &mut Group, sites: &dyn Sites, cut: i64, side: usize) {
        group.columns.retain(|column| {
            let weight = self.weights[group.open.partition_point(|&other| other < column.site)];
            weight > cut && (column.idle <= MOST_IDLE || weight >= self.level)
        });
        let mut taken: HashSet<Id> = group.columns.iter().map(|column| column.site).collect();
        let mut by_square = HashMap::new();
        for (&weight, &site) in self.weights.iter().zip(&group.open) {
            if weight > cut.max(self.near) && !taken.contains(&site) {
                let (row, col) = sites.centre(site);
                let best =
                    by_square.entry((row / side, col / side)).or_insert((weight, Reverse(site)));
                *best = (weight, Reverse(site)).max(*best);
            }
        }
        let mut fresh: Vec<_> = by_square.into_values().collect();
        sort_by_key(&mut fresh, |&entry| Reverse(entry));
        fresh.truncate(group.count + SPARE_COLUMNS);
        if taken.len() + fresh.len() < group.count {
            fresh.extend(&self.heaviest);
        }
        let fresh =
            fresh.into_iter().map(|(_, Reverse(site))| site).filter(|&site| taken.insert(site));
        group.columns.extend(fresh.map(|site| Column { site, share: 0.0, idle: 0 }));
    }
}

/// Keeps so many of the heaviest, and gives the last of them.
fn keep_heaviest<T: Ord>(weights: &mut Vec<T>, count: usize) -> &T {
    weights.select_nth_unstable_by(count - 1, |a, b| b.cmp(a));
    weights.truncate(count);
    &weights[count - 1]
}
