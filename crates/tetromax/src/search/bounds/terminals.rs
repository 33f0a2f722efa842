//! The terminals of an ascent: connected groups of nodes that cost nothing, and their prizes.

use crate::engine::Clock;
use crate::search::halt::{Haltable, refill};
use crate::search::region::{Constraint, NONE, Region, Site};

/// The prize of a terminal that a piece must touch. No path within a piece costs so much.
pub(super) const ENDLESS: i64 = 1 << 61;

/// What it costs to enter a node. To waive that for a `Touch` only loosens the bound.
#[inline]
pub(super) fn cost(site: &Site, weight: i64, price: i64) -> i64 {
    match site.constraint {
        Constraint::Free => (price - weight).max(0),
        Constraint::Avoid => ENDLESS,
        Constraint::Touch | Constraint::Hold => 0,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Active,
    /// Its moat holds that of this other terminal, which should grow first.
    Waiting(u32),
    /// Its moat and another are the same, and they go on as this later terminal.
    Pooled(u32),
    Spent,
    /// The root reaches it at no cost.
    Connected,
}

pub(super) struct Terminal {
    /// Its heaviest node.
    pub node: u32,
    /// The arcs that entered its moat when that last grew.
    pub cut: u32,
    /// What is unspent.
    pub prize: i64,
    pub is_required: bool,
    pub state: State,
    /// A short cut along the chain of pools.
    leader: u32,
}

#[derive(Default)]
pub(super) struct Terminals {
    pub list: Vec<Terminal>,
    /// For each node, the terminal that it is part of.
    pub of_node: Vec<u32>,
    stack: Vec<u32>,
}

impl Terminals {
    /// Gives the profit of collecting every prize for free, and the root if a terminal is required.
    pub fn find<const D: usize>(
        &mut self,
        region: &Region<D>,
        price: i64,
        clock: &mut Clock<'_>,
    ) -> Haltable<(i128, Option<usize>)> {
        const UNSEEN: u32 = NONE - 1;
        self.list.clear();
        self.stack.clear();
        refill(&mut self.of_node, region.len(), clock, |node| {
            if cost(&region.sites[node], region.weights[node], price) == 0 { UNSEEN } else { NONE }
        })?;
        let mut profit = 0;
        let mut root = None;
        for start in region.nodes() {
            if self.of_node[start] != UNSEEN {
                continue;
            }
            let number = self.list.len() as u32;
            let mut heaviest = start;
            let mut prize = 0_i128;
            let mut cut = 0;
            let mut is_required = false;
            self.of_node[start] = number;
            self.stack.push(start as u32);
            while let Some(node) = self.stack.pop() {
                clock.tick(1)?;
                let node = node as usize;
                let (constraint, weight) = (region.sites[node].constraint, region.weights[node]);
                if constraint == Constraint::Hold || weight > price {
                    prize += i128::from(weight - price);
                }
                is_required |= constraint.is_required();
                if weight > region.weights[heaviest] {
                    heaviest = node;
                }
                for next in region.neighbours(node) {
                    if self.of_node[next] == UNSEEN {
                        self.of_node[next] = number;
                        self.stack.push(next as u32);
                    }
                    cut += u32::from(self.of_node[next] == NONE);
                }
            }
            profit += prize;
            // The root's moat need not grow, so it pays to choose the widest.
            if is_required {
                root = root.max(Some((cut, number)));
            }
            let prize = if is_required { ENDLESS } else { prize.min(ENDLESS.into()) as i64 };
            let state = if prize == 0 { State::Spent } else { State::Active };
            let node = heaviest as u32;
            self.list.push(Terminal { node, cut, prize, is_required, state, leader: number });
        }
        let Some((_, root)) = root else { return Ok((profit, None)) };
        self.list[root as usize].state = State::Connected;
        Ok((profit, Some(self.list[root as usize].node as usize)))
    }

    /// The latest pool that a terminal is part of, or itself.
    #[inline]
    pub fn leader(&mut self, mut terminal: u32) -> u32 {
        loop {
            let above = self.list[terminal as usize].leader;
            if above == terminal {
                return terminal;
            }
            self.list[terminal as usize].leader = self.list[above as usize].leader;
            terminal = above;
        }
    }

    /// The terminal that `terminal` waits for, unless that has spent its prize by now.
    fn awaited(&mut self, terminal: u32) -> Option<u32> {
        let State::Waiting(other) = self.list[terminal as usize].state else { return None };
        let other = self.leader(other);
        if self.list[other as usize].state == State::Spent {
            self.list[terminal as usize].state = State::Active;
            return None;
        }
        Some(other)
    }

    /// The end of the chain of terminals that wait for one another.
    pub fn last_awaited(&mut self, mut terminal: u32) -> u32 {
        while let Some(other) = self.awaited(terminal) {
            terminal = other;
        }
        terminal
    }

    /// The state of a terminal, once it has learnt what became of the one that it waits for.
    pub fn current_state(&mut self, terminal: u32) -> State {
        if let Some(other) = self.awaited(terminal)
            && self.list[other as usize].state == State::Connected
        {
            self.list[terminal as usize].state = State::Connected;
        }
        self.list[terminal as usize].state
    }

    /// Joins two terminals that have the same moat. Each keeps a record of what it brought.
    pub fn pool(&mut self, one: u32, other: u32) -> u32 {
        let pool = self.list.len() as u32;
        let (a, b) = (&self.list[one as usize], &self.list[other as usize]);
        let terminal = Terminal {
            node: a.node,
            cut: a.cut,
            prize: (a.prize + b.prize).min(ENDLESS),
            is_required: a.is_required || b.is_required,
            state: State::Active,
            leader: pool,
        };
        self.list.push(terminal);
        for member in [one, other] {
            self.list[member as usize].state = State::Pooled(pool);
            self.list[member as usize].leader = pool;
        }
        pool
    }

    /// Lowers each prize to what is unspent of it in all its pools, if others' prizes go first.
    pub fn settle_pools(&mut self) {
        for member in (0..self.list.len()).rev() {
            if let State::Pooled(pool) = self.list[member].state {
                self.list[member].prize =
                    self.list[member].prize.min(self.list[pool as usize].prize);
            }
        }
    }
}
