//! Picks the site that adds the most, again and again.
//!
//! What a patch can add only falls, so it is weighed anew only when its old limit is the highest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::choices::Choice;
use super::patches::{Patches, share_a_patch};
use super::sites::{Id, Prefixes, Sites, indices};
use crate::engine::Control;

pub(super) struct Greedy<'a> {
    pub choice: Choice,
    patches: &'a Patches<'a>,
    /// The values that are not covered yet.
    left: Prefixes,
    queue: BinaryHeap<(i64, Reverse<&'a [Id]>)>,
}

impl<'a> Greedy<'a> {
    pub fn new(patches: &'a Patches<'a>, sites: &'a [Id]) -> Self {
        let left = Prefixes::new(patches.values().iter().copied());
        let limited = |patch: &'a [Id]| (patches.limit(patch[0], &left), Reverse(patch));
        let queue = sites.chunk_by(share_a_patch).map(limited).collect();
        Self { choice: Choice::default(), patches, left, queue }
    }

    /// It frees the memory of the rest.
    pub fn into_choice(self) -> Choice {
        self.choice
    }

    /// No site adds more, now or later.
    pub fn limit(&self) -> i64 {
        self.queue.peek().map_or(0, |&(limit, _)| limit)
    }

    /// Adds a site, unless none adds anything. After the order to stop it is only the best of one patch.
    pub fn pick(&mut self, control: &Control) -> bool {
        while let Some((1.., Reverse(patch))) = self.queue.pop() {
            let gains = self.patches.weigh_patch(patch, &self.left);
            let best = gains.into_iter().zip(patch.iter().map(Reverse)).max();
            let (gain, Reverse(&site)) = best.expect("a patch has a site");
            let is_next = gain >= self.limit() || control.should_stop();
            self.queue.push((gain, Reverse(patch)));
            if is_next && gain > 0 {
                self.cover(site);
                self.choice.centres.push(self.patches.centre(site));
                self.choice.total += i128::from(gain);
                return true;
            }
        }
        false
    }

    fn cover(&mut self, site: Id) {
        for range in self.patches.ranges(site).iter() {
            let (Range { start, end }, gone) = (indices(range), self.left.of(range));
            let before = self.left.0[start];
            self.left.0[start..end].fill(before);
            // No range goes on into the next row, so that may keep its sums.
            let row_end = (start + 1).next_multiple_of(self.patches.stride());
            self.left.0[end..row_end].iter_mut().for_each(|sum| *sum = sum.wrapping_sub(gone));
        }
    }
}
