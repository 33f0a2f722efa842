//! A part of all choices, and how it is written out and split.

use std::sync::Arc;

use super::matrix::Matrix;
use super::sites::{Id, Sites};
use crate::disc::Disc;
use crate::machine::sort_by;

/// Balls are tried around so many sites of a group, those with the greatest fractions.
const MIDDLES: usize = 24;

/// A ball that lacks less than this share of a disc is not worth a split.
const LEAST_SHARE: f64 = 0.02;

/// A ball ends within this share of a disc's radius from its last site that has a share. A wider one
/// would leave the fractional cover too much room inside.
const WIDEST_MARGIN: f64 = 0.3;

/// The choices that take so many sites from each group.
#[derive(Clone)]
pub(super) struct Branch<'a> {
    pub sites: Arc<dyn Sites + 'a>,
    /// How many those are, if they are a matrix.
    pub written: Option<usize>,
    pub groups: Vec<Group>,
    /// The multiplier of each value, as a share of it.
    pub prices: Arc<Vec<f32>>,
    /// A limit on their totals.
    pub bound: i128,
    /// What the bound was after each round of tuning.
    pub history: Vec<i128>,
    /// The total of its fractional cover.
    pub fractional: f64,
}

#[derive(Clone)]
pub(super) struct Group {
    pub count: usize,
    /// The sites that it may still take, sorted.
    pub open: Vec<Id>,
    /// Those that the prices are tuned on.
    pub columns: Vec<Column>,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub site: Id,
    /// How much of this disc the fractional cover takes.
    pub share: f64,
    /// For how many rounds it has had no share.
    pub idle: usize,
}

/// A site, and those that are less than some way from it.
struct Ball {
    middle: Id,
    radius: f64,
    /// How far a split on it moves the fractional cover.
    worth: f64,
}

impl Branch<'_> {
    pub fn open_sites(&self) -> usize {
        self.groups.iter().map(|group| group.open.len()).sum()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let of = |group: &Group| size_of_val(&group.open[..]) + size_of_val(&group.columns[..]);
        size_of_val(&self.prices[..]) + self.groups.iter().map(of).sum::<usize>()
    }

    /// Goes over to a matrix of the open sites alone.
    pub fn write_out(&mut self) {
        let mut open: Vec<Id> = self.groups.iter().flat_map(|group| &group.open).copied().collect();
        open.sort_unstable();
        open.dedup();
        let (matrix, classes) = Matrix::new(&*self.sites, &open);
        let renumbered = |site: Id| open.partition_point(|&other| other < site) as Id;
        for group in &mut self.groups {
            group.open.iter_mut().for_each(|site| *site = renumbered(*site));
            group.columns.iter_mut().for_each(|column| column.site = renumbered(column.site));
        }
        self.prices = classes.merge(self.sites.values(), &self.prices).into();
        self.sites = Arc::new(matrix);
        self.written = Some(open.len());
    }

    /// A ball holds none of a group's discs, or at least one, which becomes a group of its own. `None`
    /// if no group has a site to spare.
    pub fn split(&self, disc: &Disc) -> Option<[Self; 2]> {
        let distance = |one: Id, other: Id| {
            disc.ground.distance(self.sites.centre(one), self.sites.centre(other))
        };
        let free = (0..).zip(&self.groups).filter(|(_, group)| group.open.len() > group.count);
        let balls = free.map(|(index, group)| (index, group.best_ball(disc.radius, &distance)));
        let (index, ball) = balls.max_by(|a, b| a.1.worth.total_cmp(&b.1.worth))?;
        let is_inside = |site: Id| site == ball.middle || distance(site, ball.middle) < ball.radius;

        let group: &Group = &self.groups[index];
        let mut without = Self { history: Vec::new(), fractional: 0.0, ..self.clone() };
        let mut with = without.clone();
        without.groups[index] = group.only(group.count, |site| !is_inside(site));
        with.groups[index] = group.only(1, is_inside);
        if group.count > 1 {
            let is_taken = |site: Id| with.groups[index].open == [site];
            let mut others = group.only(group.count - 1, |site| !is_taken(site));
            others.columns.retain(|column| !is_inside(column.site));
            with.groups.push(others);
        }
        Some([without, with])
    }
}

impl Group {
    fn only(&self, count: usize, is_kept: impl Fn(Id) -> bool) -> Self {
        Self {
            count,
            open: self.open.iter().copied().filter(|&site| is_kept(site)).collect(),
            columns: self.columns.iter().copied().filter(|column| is_kept(column.site)).collect(),
        }
    }

    fn best_ball(&self, reach: f64, distance: &impl Fn(Id, Id) -> f64) -> Ball {
        let mut used: Vec<&Column> =
            self.columns.iter().filter(|column| column.share > 0.0).collect();
        sort_by(&mut used, |a, b| b.share.total_cmp(&a.share));
        let middle = used.first().map_or(self.open[0], |column| column.site);
        // With no fraction to split, a disc gets a group of its own, and then half as much room.
        let spread = self.open.iter().map(|&site| distance(site, middle)).fold(0.0, f64::max);
        let radius = spread.min(reach) / 2.0;
        let mut best = Ball { middle, radius, worth: f64::EPSILON * spread };

        let fractions = used.iter().filter(|column| column.share < 1.0 - LEAST_SHARE);
        for column in fractions.take(MIDDLES) {
            let mut others: Vec<(f64, f64)> =
                used.iter().map(|other| (distance(other.site, column.site), other.share)).collect();
            sort_by(&mut others, |a, b| a.0.total_cmp(&b.0));
            for ball in balls_around(column.site, &others, reach) {
                if ball.worth > best.worth {
                    best = ball;
                }
            }
        }
        best
    }
}

/// The balls that hold less than a disc, given the distances and shares of the `others`, nearest first.
/// In one half of a split those inside must leave, and in the other the next must come in.
fn balls_around(middle: Id, others: &[(f64, f64)], reach: f64) -> Vec<Ball> {
    let (mut balls, mut held) = (Vec::new(), 0.0);
    for count in 1..others.len() {
        let (inside, outside) = others.split_at(count);
        let ((last, share), (next, _)) = (inside[count - 1], outside[0]);
        held += share;
        if held > 1.0 - LEAST_SHARE {
            break;
        }
        let radius = last.midpoint(next).min(last + WIDEST_MARGIN * reach);
        let way = |away: f64| (away - radius).abs().min(reach);
        let leaving: f64 = inside.iter().map(|&(away, share)| share * way(away)).sum();
        let (mut entering, mut lacking) = (0.0, 1.0 - held);
        for &(away, share) in outside {
            entering += share.min(lacking) * way(away);
            lacking -= share;
            if lacking <= 0.0 {
                break;
            }
        }
        if last < radius {
            balls.push(Ball { middle, radius, worth: (leaving * entering).sqrt() });
        }
    }
    balls
}
