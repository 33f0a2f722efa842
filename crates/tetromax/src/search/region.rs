//! Some cells of the field, as a compact graph with `D` directions.

use crate::engine::{ABSENT, Weights};
use crate::piece::neighbour_steps;

/// In place of a neighbour that is not in the region.
pub(super) const NONE: u32 = u32::MAX;

/// Its nodes are numbered from 0. Directions `d` and `d ^ 1` are opposite.
pub(super) struct Region<const D: usize> {
    /// The cell of the field that each node is.
    pub cells: Vec<u32>,
    pub weights: Vec<i64>,
    pub links: Vec<[u32; D]>,
    /// The nodes that a piece must hold.
    pub forced: Vec<bool>,
}

impl<const D: usize> Region<D> {
    /// Every cell that a piece may cover.
    pub fn whole(field: &Weights) -> Self {
        let (mut cells, mut nodes) = (Vec::new(), vec![NONE; field.weights.len()]);
        for cell in (0..field.weights.len()).filter(|&cell| field.weights[cell] != ABSENT) {
            nodes[cell] = cells.len() as u32;
            cells.push(cell as u32);
        }
        let links = |&cell: &u32| {
            let (row, col) = field.position(cell);
            std::array::from_fn(|direction| {
                let (down, right) = neighbour_steps(D == 8)[direction];
                let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                if row < field.rows && col < field.cols {
                    nodes[row * field.cols + col]
                } else {
                    NONE
                }
            })
        };
        Self {
            weights: cells.iter().map(|&cell| field.weights[cell as usize]).collect(),
            links: cells.iter().map(links).collect(),
            forced: vec![false; cells.len()],
            cells,
        }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn nodes(&self) -> impl Iterator<Item = usize> + Clone + use<D> {
        0..self.len()
    }

    /// The neighbours of a node, each with the direction in which it lies.
    #[inline(always)]
    pub fn arcs(&self, node: usize) -> impl Iterator<Item = (usize, usize)> + use<D> {
        self.links[node]
            .into_iter()
            .enumerate()
            .filter(|&(_, next)| next != NONE)
            .map(|(direction, next)| (direction, next as usize))
    }

    #[inline(always)]
    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> + use<D> {
        self.arcs(node).map(|(_, next)| next)
    }

    /// The region of `nodes`, numbered in that order. Its cost does not depend on this region's size.
    pub fn part(&self, nodes: &[usize], numbers: &mut Numbers) -> Self {
        numbers.assign(self.len(), nodes);
        let links =
            nodes.iter().map(|&node| self.links[node].map(|next| numbers.of(next))).collect();
        numbers.clear(nodes);
        Self {
            cells: nodes.iter().map(|&node| self.cells[node]).collect(),
            weights: nodes.iter().map(|&node| self.weights[node]).collect(),
            forced: nodes.iter().map(|&node| self.forced[node]).collect(),
            links,
        }
    }

    /// The connected groups of at least `least` of the nodes that pass `keep`, each in order.
    pub fn components(&self, least: usize, keep: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        const UNSEEN: u32 = NONE - 1;
        let mut group: Vec<u32> =
            self.nodes().map(|node| if keep(node) { UNSEEN } else { NONE }).collect();
        let (mut groups, mut members): (Vec<Vec<usize>>, Vec<usize>) = Default::default();
        for start in self.nodes() {
            if group[start] == UNSEEN {
                members.clear();
                members.push(start);
                group[start] = groups.len() as u32;
                let mut done = 0;
                while let Some(&node) = members.get(done) {
                    for next in self.neighbours(node) {
                        if group[next] == UNSEEN {
                            group[next] = groups.len() as u32;
                            members.push(next);
                        }
                    }
                    done += 1;
                }
                if members.len() >= least {
                    groups.push(Vec::with_capacity(members.len()));
                } else {
                    members.iter().for_each(|&node| group[node] = NONE);
                }
            }
            if group[start] != NONE {
                groups[group[start] as usize].push(start);
            }
        }
        groups
    }

    /// The nodes that pass `keep` and that a path from `root` reaches through at most `budget` nodes
    /// that are not forced. The root comes first.
    pub fn within(
        &self,
        root: usize,
        budget: usize,
        numbers: &mut Numbers,
        keep: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        numbers.assign(self.len(), &[root]);
        let mut nodes = Vec::new();
        let (mut ring, mut next_ring) = (vec![root], Vec::new());
        for step in 0..=budget {
            while let Some(node) = ring.pop() {
                nodes.push(node);
                for next in self.neighbours(node) {
                    if numbers.0[next] == NONE && (self.forced[next] || step < budget) && keep(next)
                    {
                        numbers.0[next] = 0;
                        if self.forced[next] { &mut ring } else { &mut next_ring }.push(next);
                    }
                }
            }
            if next_ring.is_empty() {
                break;
            }
            std::mem::swap(&mut ring, &mut next_ring);
        }
        numbers.clear(&nodes);
        nodes
    }
}

/// Scratch space that gives some nodes of a large region small numbers. All are `NONE` between uses.
#[derive(Default)]
pub(super) struct Numbers(Vec<u32>);

impl Numbers {
    pub fn assign(&mut self, len: usize, nodes: &[usize]) {
        if self.0.len() < len {
            self.0.resize(len, NONE);
        }
        nodes.iter().enumerate().for_each(|(number, &node)| self.0[node] = number as u32);
    }

    pub fn set(&mut self, node: usize, number: u32) {
        self.0[node] = number;
    }

    /// The number of a node, where `NONE` has none.
    #[inline(always)]
    pub fn of(&self, node: u32) -> u32 {
        self.0.get(node as usize).copied().unwrap_or(NONE)
    }

    pub fn clear(&mut self, nodes: &[usize]) {
        nodes.iter().for_each(|&node| self.0[node] = NONE);
    }
}
