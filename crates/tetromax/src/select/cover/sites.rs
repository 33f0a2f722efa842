//! What the search knows of a cover: values in a line, and sites that each reach some ranges of them.

use std::borrow::Cow;
use std::ops::Range;

use crate::grid::Cell;

/// The number of a site.
pub(super) type Id = u32;

pub(super) trait Sites: Send + Sync {
    /// None is negative.
    fn values(&self) -> &[i64];

    fn centre(&self, site: Id) -> Cell;

    /// The values that a site reaches. The ranges share none.
    fn ranges(&self, site: Id) -> Cow<'_, [Range<u32>]>;

    /// The weight of each of some sorted sites. One of no more than `floor` may be given as up to that.
    fn weigh(&self, sites: &[Id], weights: &Prefixes, floor: i64) -> Vec<i64>;
}

/// Prefix sums of a weight for each value. They may wrap, which leaves the sum of a disc right.
pub(super) struct Prefixes(pub Vec<i64>);

impl Prefixes {
    pub fn new(weights: impl Iterator<Item = i64>) -> Self {
        let mut sum = 0_i64;
        let sums = [0].into_iter().chain(weights).map(|weight| {
            sum = sum.wrapping_add(weight);
            sum
        });
        Self(sums.collect())
    }

    #[inline]
    pub fn of(&self, range: &Range<u32>) -> i64 {
        self.0[range.end as usize].wrapping_sub(self.0[range.start as usize])
    }

    #[inline]
    pub fn sum(&self, ranges: &[Range<u32>]) -> i64 {
        ranges.iter().map(|range| self.of(range)).fold(0, i64::wrapping_add)
    }
}

#[inline]
pub(super) fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
