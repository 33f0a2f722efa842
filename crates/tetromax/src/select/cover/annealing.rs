//! Better choices where the fractional cover is a poor guide, by simulated annealing.
//!
//! One disc at a time tries a place nearby, and takes it unless that loses more than the heat allows.

use std::ops::Range;
use std::sync::Arc;

use super::choices::Choice;
use super::patches::Patches;
use super::sites::{Id, Sites, indices};
use crate::engine::Control;
use crate::grid::Cell;

/// The tries of one cooling, for each disc. Many short coolings from the best choice beat few long ones.
const TRIES: usize = 150;

/// A cooling starts with a heat between these shares of what a disc holds.
const HEATS: (f64, f64) = (0.003, 0.03);

/// A try takes about as long as adding up so many ranges, for each row of a disc and ten more.
const WORK_A_ROW: usize = 50;

pub(super) struct Annealing<'a> {
    pub best: Choice,
    patches: Arc<Patches<'a>>,
    sites: &'a [Id],
    /// Each disc with the values that it reaches.
    discs: Vec<(Id, Vec<Range<u32>>)>,
    /// How many discs lie on each value.
    times: Vec<u16>,
    total: i128,
    random: u64,
}

impl<'a> Annealing<'a> {
    pub fn new(patches: Arc<Patches<'a>>, sites: &'a [Id], centres: &[Cell]) -> Self {
        Self {
            best: Choice { centres: centres.to_vec(), total: 0 },
            times: vec![0; patches.values().len()],
            discs: vec![(0, Vec::new()); centres.len()],
            patches,
            sites,
            total: 0,
            random: 0,
        }
    }

    /// Whether a row of a disc has a site, on average. Among sparser sites a try is a long jump, which
    /// costs much and seldom pays.
    pub fn has_near_sites(&self, height: usize) -> bool {
        self.sites.len() * height >= self.patches.cells()
    }

    /// Heats the best choice, and lets it cool. A disc has `height` rows. It gives the work that this took.
    pub fn cool(&mut self, height: usize, control: &Control) -> usize {
        let (count, tries) = (self.discs.len(), TRIES * self.discs.len());
        for index in 0..count {
            let site = self.patches.number(self.best.centres[index]);
            self.try_site(index, site, f64::INFINITY);
        }
        let hot = self.between(HEATS) * self.total as f64 / count as f64;
        for left in (0..tries).rev().take_while(|left| left % TRIES > 0 || !control.should_stop()) {
            let index = (self.uniform() * count as f64) as usize;
            let site = self.site_near(self.discs[index].0, height);
            let heat = hot * (left as f64 / tries as f64).powi(2);
            let allowed_loss = -heat * libm::log(1.0 - self.uniform());
            self.try_site(index, site, allowed_loss);
            if self.total > self.best.total {
                let centres = self.discs.iter().map(|&(site, _)| self.patches.centre(site));
                self.best = Choice { centres: centres.collect(), total: self.total };
            }
        }
        tries * (height + 10) * WORK_A_ROW
    }

    /// The first site at or after a cell that lies up to about a radius away.
    fn site_near(&mut self, site: Id, height: usize) -> Id {
        let ((row, col), way) =
            (self.patches.centre(site), self.between((1.5, 3.0 + height as f64 / 2.0)));
        let mut moved =
            |from: usize| (from as f64 + 0.5 + way * (2.0 * self.uniform() - 1.0)) as usize;
        let place = (moved(row), moved(col));
        let number = self.patches.number(place);
        self.sites[self.sites.partition_point(|&site| site < number) % self.sites.len()]
    }

    fn try_site(&mut self, index: usize, site: Id, allowed_loss: f64) {
        let (old, new) = (&self.discs[index].1, self.patches.ranges(site).into_owned());
        let (entered, left) = (difference(&new, old), difference(old, &new));
        let sum = |ranges: &[Range<usize>], wanted: u16| -> i64 {
            let cells = |range: &Range<usize>| {
                self.patches.values()[range.clone()].iter().zip(&self.times[range.clone()])
            };
            ranges
                .iter()
                .flat_map(cells)
                .map(|(&value, &times)| value * i64::from(times == wanted))
                .sum()
        };
        let gain = sum(&entered, 0) - sum(&left, 1);
        if gain as f64 >= -allowed_loss {
            entered
                .into_iter()
                .for_each(|range| self.times[range].iter_mut().for_each(|times| *times += 1));
            left.into_iter()
                .for_each(|range| self.times[range].iter_mut().for_each(|times| *times -= 1));
            self.discs[index] = (site, new);
            self.total += i128::from(gain);
        }
    }

    /// A number whose logarithm is uniform.
    fn between(&mut self, (least, most): (f64, f64)) -> f64 {
        least * libm::pow(most / least, self.uniform())
    }

    /// From 0 up to 1, by SplitMix64, and the same on every run.
    fn uniform(&mut self) -> f64 {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.random ^ self.random >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// What some sorted ranges hold and the `others` do not.
fn difference(ranges: &[Range<u32>], others: &[Range<u32>]) -> Vec<Range<usize>> {
    let (mut parts, mut others) =
        (Vec::with_capacity(ranges.len()), others.iter().map(indices).peekable());
    for mut range in ranges.iter().map(indices) {
        while let Some(other) = others.peek().filter(|other| other.start < range.end).cloned() {
            parts.extend((range.start < other.start).then_some(range.start..other.start));
            range.start = range.start.max(other.end);
            if other.end > range.end {
                break;
            }
            others.next();
        }
        parts.extend((!range.is_empty()).then_some(range));
    }
    parts
}
