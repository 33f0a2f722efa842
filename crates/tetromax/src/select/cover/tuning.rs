//! Tunes the prices by primal-dual steps (Chambolle and Pock) on the fractional cover by a matrix's sites.
//!
//! Each site and each class has a step of its own (diagonal preconditioning). It works in floats, and
//! proves nothing: any prices give a true bound.

use std::ops::Range;

use super::branch::Group;
use super::matrix::Matrix;
use super::sites::{Sites, indices};

/// More steps in a round would fit the prices to columns that the next bound outdates.
pub(super) const STEPS: usize = 30;

/// Prices take steps of this length, and shares of its inverse. From 0.3 to 1 the benchmarks are alike.
const BALANCE: f64 = 0.5;

/// Each move is stretched by this, which saves a third of the steps. It converges below 2.
const STRETCH: f64 = 1.8;

/// The shares of a group add up to its count within this, and after at most so many tries.
const NEAR_COUNT: f64 = 1e-7;
const MOST_TRIES: usize = 60;

pub(super) struct Tuner<'a> {
    matrix: &'a Matrix,
    /// The sites of each group, and how many of them it takes.
    quotas: Vec<(Range<usize>, usize)>,
    values: Vec<f64>,
    /// How much of each site the fractional cover takes.
    pub shares: Vec<f64>,
    pub prices: Vec<f64>,
    site_steps: Vec<f64>,
    class_steps: Vec<f64>,
    /// For each group: the weight at which a share neither grows nor shrinks.
    levels: Vec<f64>,
    /// Room for running sums over the classes.
    sums: Vec<f64>,
}

impl<'a> Tuner<'a> {
    /// The matrix has the columns of the `groups`, in their order.
    pub fn new(matrix: &'a Matrix, groups: &[Group], prices: &[f32]) -> Self {
        let (mut quotas, mut shares) = (Vec::new(), Vec::new());
        for group in groups {
            quotas.push((shares.len()..shares.len() + group.columns.len(), group.count));
            shares.extend(group.columns.iter().map(|column| column.share));
        }
        let values: Vec<f64> = matrix.values().iter().map(|&value| value as f64).collect();
        let mut tuner = Self {
            matrix,
            levels: vec![0.0; quotas.len()],
            quotas,
            sums: vec![0.0; values.len() + 1],
            prices: vec![1.0; values.len()],
            values,
            shares,
            site_steps: Vec::new(),
            class_steps: Vec::new(),
        };
        let site_step = |value: f64| 1.0 / BALANCE / value.max(1.0);
        tuner.site_steps = tuner.weights().into_iter().map(site_step).collect();
        tuner.add_up_cover(&vec![1.0; matrix.reaches.len()]);
        tuner.class_steps = tuner.sums.iter().map(|reaching| BALANCE / reaching).collect();
        tuner.prices = prices.iter().map(|&price| price.into()).collect();
        tuner
    }

    pub fn run(&mut self) {
        for step in 1..=STEPS {
            // A stretched move may leave the range from 0 to 1, so the last is not.
            let stretch = if step < STEPS { STRETCH } else { 1.0 };
            let moved = self.moved_shares();
            let mut ahead = Vec::with_capacity(moved.len());
            for (share, moved) in self.shares.iter_mut().zip(moved) {
                ahead.push(2.0 * moved - *share);
                *share = moved + (stretch - 1.0) * (moved - *share);
            }
            // A price rises where its class is covered less than once.
            self.add_up_cover(&ahead);
            for ((price, cover), step) in
                self.prices.iter_mut().zip(&self.sums).zip(&self.class_steps)
            {
                let moved = (*price + step * (1.0 - cover)).clamp(0.0, 1.0);
                *price = moved + (stretch - 1.0) * (moved - *price);
            }
        }
    }

    /// The total of the fractional cover. No prices bound the branch below it.
    pub fn total(&mut self) -> f64 {
        self.add_up_cover(&self.shares.clone());
        self.values.iter().zip(&self.sums).map(|(value, cover)| value * cover.min(1.0)).sum()
    }

    fn weights(&mut self) -> Vec<f64> {
        let mut sum = 0.0;
        self.sums[0] = 0.0;
        for ((prefix, value), price) in
            self.sums[1..].iter_mut().zip(&self.values).zip(&self.prices)
        {
            sum += value * price;
            *prefix = sum;
        }
        let weight = |range| {
            let Range { start, end } = indices(range);
            self.sums[end] - self.sums[start]
        };
        self.matrix.reaches.iter().map(|ranges| ranges.iter().map(weight).sum()).collect()
    }

    /// Makes the `sums` how often each class is covered by these shares of the sites.
    fn add_up_cover(&mut self, shares: &[f64]) {
        self.sums.fill(0.0);
        for (ranges, &share) in
            self.matrix.reaches.iter().zip(shares).filter(|(_, share)| **share != 0.0)
        {
            for range in ranges {
                self.sums[range.start as usize] += share;
                self.sums[range.end as usize] -= share;
            }
        }
        let mut sum = 0.0;
        for change in &mut self.sums {
            sum += *change;
            *change = sum;
        }
    }

    /// Each share follows its weight less the level at which those of its group add up to the count.
    fn moved_shares(&mut self) -> Vec<f64> {
        let (weights, mut moved) = (self.weights(), Vec::new());
        for ((sites, count), level) in self.quotas.iter().zip(&mut self.levels) {
            let step = |site: usize| self.site_steps[site];
            let share = |site: usize, level: f64| {
                (self.shares[site] + step(site) * (weights[site] - level)).clamp(0.0, 1.0)
            };
            // By Newton's method, between levels at which all shares are 1 and all are 0.
            let far = |site: usize| weights[site].abs() + STRETCH / step(site);
            let mut high = sites.clone().map(far).fold(0.0, f64::max);
            let mut low = -high;
            for _ in 0..MOST_TRIES {
                let (mut excess, mut slope) = (-(*count as f64), 0.0);
                for site in sites.clone() {
                    let share = share(site, *level);
                    excess += share;
                    slope += if 0.0 < share && share < 1.0 { step(site) } else { 0.0 };
                }
                if excess.abs() < NEAR_COUNT {
                    break;
                }
                if excess > 0.0 {
                    low = *level;
                } else {
                    high = *level;
                }
                let next = *level + excess / slope;
                *level = if low < next && next < high { next } else { low.midpoint(high) };
            }
            moved.extend(sites.clone().map(|site| share(site, *level)));
        }
        moved
    }
}
