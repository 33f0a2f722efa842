//! Branches on where each placement lies.
//!
//! Each placement of a choice is a box of candidates, and scores no more than the box's best. If those
//! bests do not conflict, they are the best choice in these boxes. Otherwise the largest box in a conflict
//! is halved. Groups are solved apart, for every count, and a knapsack joins them.

use std::ops::Range;

use super::choice::{Best, Candidate, IMPOSSIBLE, Score, total};
use super::conflicts::{Conflicts, Extent};
use super::groups::groups;
use crate::engine::Clock;

/// The branching recurses some dozen times for each placement, and could not finish with more anyway.
const MAX_COUNT: usize = 32;

/// What sorting a candidate into its group costs, in steps.
const STEPS_TO_GROUP: usize = 4;

/// Offers the best choice among `candidates`, and says whether it came to the end. `limits` bound the
/// totals of every smaller count.
pub(super) fn solve(
    candidates: &[Candidate],
    limits: &[Score],
    conflicts: &mut Conflicts<'_>,
    clock: &mut Clock<'_>,
    best: &mut Best,
) -> bool {
    let mut is_complete = clock.tick(STEPS_TO_GROUP * candidates.len()).is_ok();
    // For each count, the best choice among the groups so far.
    let mut joined: Vec<Option<Vec<Candidate>>> = vec![None; best.count + 1];
    joined[0] = Some(Vec::new());
    for group in groups(candidates, conflicts) {
        let mut tree = Tree::new(group, conflicts, clock);
        let before = joined.clone();
        for count in 1..=best.count.min(tree.candidates.len()) {
            // With the best that the rest could add, it must still beat the best choice.
            let mut part = Best::new(count, best.needed - limits[best.count - count], best.unit);
            is_complete &= tree.solve(&mut part);
            for (others, complete) in before.iter().zip(&mut joined[count..]) {
                if let (Some(others), false) = (others, part.candidates.is_empty())
                    && complete.as_ref().is_none_or(|complete| {
                        total(others) + total(&part.candidates) > total(complete)
                    })
                {
                    *complete = Some([&others[..], &part.candidates].concat());
                }
            }
        }
        if let Some(complete) = &joined[best.count] {
            best.offer(complete.clone());
        }
        if clock.tick(best.count * best.count).is_err() {
            return false;
        }
    }
    is_complete
}

struct Node {
    candidates: Range<usize>,
    extent: Extent,
    /// Its best candidate.
    top: Candidate,
    /// How vague it is. At 0 it holds one candidate.
    size: usize,
    /// The better half first. They are made when first needed.
    halves: Option<[usize; 2]>,
}

/// The boxes of one group, as a k-d tree.
struct Tree<'a, 'b, 'c> {
    candidates: Vec<Candidate>,
    nodes: Vec<Node>,
    /// Bounds on this group's totals for 0, 1, … placements.
    limits: Vec<Score>,
    conflicts: &'a mut Conflicts<'b>,
    clock: &'a mut Clock<'c>,
}

impl<'a, 'b, 'c> Tree<'a, 'b, 'c> {
    fn new(
        candidates: Vec<Candidate>,
        conflicts: &'a mut Conflicts<'b>,
        clock: &'a mut Clock<'c>,
    ) -> Self {
        let mut tree = Self { candidates, nodes: Vec::new(), limits: vec![0], conflicts, clock };
        tree.add_node(0..tree.candidates.len());
        tree
    }

    /// Finds the best choice of one placement more than last time, and says whether it came to the end.
    fn solve(&mut self, best: &mut Best) -> bool {
        // Without its worst placement, a choice is one of the count before.
        let limit = (self.limits[best.count - 1] + self.nodes[0].top.score).max(IMPOSSIBLE);
        let is_complete = if limit < best.needed {
            true
        } else if best.count > MAX_COUNT {
            false
        } else {
            self.branch(&mut vec![0; best.count], best);
            self.clock.look().is_ok()
        };
        self.limits.push(if is_complete { limit.min(best.needed - 1) } else { limit });
        is_complete
    }

    fn branch(&mut self, boxes: &mut [usize], best: &mut Best) {
        if self.clock.tick(boxes.len() * boxes.len()).is_err()
            || !self.may_reach(boxes, best.needed)
        {
            return;
        }
        let mut largest: Option<usize> = None;
        for (index, &a) in boxes.iter().enumerate() {
            for &b in &boxes[..index] {
                let (one, other) = (&self.nodes[a], &self.nodes[b]);
                if !self.conflicts.clash(&one.top, &other.top) {
                    continue;
                }
                if self.conflicts.clash_throughout(&one.extent, &other.extent) {
                    return;
                }
                largest =
                    [a, b].into_iter().chain(largest).max_by_key(|&node| self.nodes[node].size);
            }
        }
        let Some(halved) = largest else {
            best.offer(boxes.iter().map(|&node| self.nodes[node].top).collect());
            return;
        };

        // Placements in the same box are alike, so all that matters is how many go to each half.
        let [better, worse] = self.halves(halved);
        let mut places = [0; MAX_COUNT];
        let mut count = 0;
        for (place, node) in boxes.iter_mut().enumerate().filter(|(_, node)| **node == halved) {
            (*node, places[count]) = (better, place);
            count += 1;
        }
        self.branch(boxes, best);
        for &place in &places[..count] {
            boxes[place] = worse;
            self.branch(boxes, best);
        }
        for &place in &places[..count] {
            boxes[place] = halved;
        }
    }

    /// Any few placements score no more than the bests of their boxes, and the others no more than the
    /// limit for so many. That is tightest for the few with the poorest boxes.
    fn may_reach(&self, boxes: &[usize], needed: Score) -> bool {
        let mut tops = [0; MAX_COUNT];
        let tops = &mut tops[..boxes.len()];
        for (top, &node) in tops.iter_mut().zip(boxes) {
            *top = self.nodes[node].top.score;
        }
        tops.sort_unstable();
        let mut poorest = 0;
        tops.iter().zip(self.limits.iter().rev()).all(|(top, others)| {
            poorest += top;
            poorest + others >= needed
        })
    }

    fn halves(&mut self, node: usize) -> [usize; 2] {
        if let Some(halves) = self.nodes[node].halves {
            return halves;
        }
        let Node { extent: Extent { first, last, orientation }, .. } = self.nodes[node];
        let (height, width) = (last.0 - first.0, last.1 - first.1);
        let by_orientation = orientation.is_none() && height.max(width) < self.orientation_size();
        let key = |candidate: &Candidate| match self.conflicts.extent(candidate).first {
            _ if by_orientation => candidate.orientation,
            (row, _) if height > width => row,
            (_, col) => col,
        };
        let range = self.nodes[node].candidates.clone();
        let candidates = &mut self.candidates[range.clone()];
        let keys = || candidates.iter().map(key);
        let middle = keys().min().unwrap_or(0).midpoint(keys().max().unwrap_or(0));
        candidates.sort_by_key(|candidate| key(candidate) > middle);
        let split = range.start + candidates.partition_point(|candidate| key(candidate) <= middle);
        _ = self.clock.tick(range.len());

        let mut halves =
            [range.start..split, split..range.end].map(|candidates| self.add_node(candidates));
        if self.nodes[halves[0]].top.score < self.nodes[halves[1]].top.score {
            halves.reverse();
        }
        self.nodes[node].halves = Some(halves);
        halves
    }

    /// Not knowing a placement's orientation is about as vague as not knowing its place to this many cells.
    fn orientation_size(&self) -> usize {
        let shape = &self.conflicts.shapes[0];
        shape.rows().max(shape.cols()).div_ceil(2)
    }

    fn add_node(&mut self, candidates: Range<usize>) -> usize {
        // Candidates come best first, and halving keeps their order.
        let top = self.candidates[candidates.start];
        let mut extent = self.conflicts.extent(&top);
        for candidate in &self.candidates[candidates.clone()] {
            let (row, col) = self.conflicts.extent(candidate).first;
            extent.first = (extent.first.0.min(row), extent.first.1.min(col));
            extent.last = (extent.last.0.max(row), extent.last.1.max(col));
            if extent.orientation != Some(candidate.orientation) {
                extent.orientation = None;
            }
        }
        let mut size = extent.last.0 - extent.first.0 + extent.last.1 - extent.first.1;
        if extent.orientation.is_none() {
            size += self.orientation_size();
        }
        self.nodes.push(Node { candidates, extent, top, size, halves: None });
        self.nodes.len() - 1
    }
}
