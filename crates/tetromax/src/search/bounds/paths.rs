//! The cheapest paths from the root, at the costs that a rooted ascent left.
//!
//! A piece that holds a node weighs at most the ascent's bound less the node's distance. Valid because
//! its tree holds a path to the node, and the ascent has not counted what remains of those arcs' costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Ascent;
use crate::search::region::Region;

pub(in crate::search) struct Paths {
    /// The nodes that were reached, each after its parent.
    pub order: Vec<usize>,
    pub parent: Vec<usize>,
    distance: Vec<i64>,
}

impl Paths {
    /// Goes no further than `slack`.
    pub fn new<const D: usize>(region: &Region<D>, ascent: &Ascent<D>, slack: i64) -> Self {
        let mut paths = Self {
            order: Vec::new(),
            parent: vec![0; region.len()],
            distance: vec![i64::MAX; region.len()],
        };
        paths.distance[0] = 0;
        // Of equally near nodes the heavier goes first, so the tree runs through heavy nodes.
        let mut queue = BinaryHeap::from([(Reverse(0), 0, 0)]);
        while let Some((Reverse(distance), _, node)) = queue.pop() {
            if distance > paths.distance[node] {
                continue;
            }
            paths.order.push(node);
            for (direction, next) in region.arcs(node) {
                let further = distance.saturating_add(ascent.residual[next][direction ^ 1]);
                if further <= slack && further < paths.distance[next] {
                    (paths.distance[next], paths.parent[next]) = (further, node);
                    queue.push((
                        Reverse(further),
                        if region.forced[next] { i64::MAX } else { region.weights[next] },
                        next,
                    ));
                }
            }
        }
        paths
    }

    pub fn distance(&self, node: usize) -> i64 {
        self.distance[node]
    }
}
