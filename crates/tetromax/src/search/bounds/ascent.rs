//! The main bound: a Lagrangian relaxation of the size, bounded in turn by dual ascent.
//!
//! For any `lambda`, a piece weighs `size * lambda` plus the sum of `weight - lambda` over its nodes.
//! So a connected group of nodes above `lambda`, a *terminal*, has a prize, and entering any other
//! node has a cost. A terminal's *moat* is the set of nodes that reach it at no remaining cost. Raising
//! a moat takes one amount off the terminal's prize and off every arc that enters the moat.
//!
//! Valid because a piece is a tree of arcs that point away from any node of it. To collect from a
//! terminal, the tree either starts inside a moat of that terminal or enters it by an arc, and that
//! arc's cost has paid for the raise. So only unspent prizes, and the raises of moats that hold the
//! start, can be left as profit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::{Clock, Running};
use crate::search::region::{NONE, Region};

/// Stands for the prize of a forced terminal. No true prize may reach it.
const ENDLESS: i64 = 1 << 61;

struct Terminal {
    node: usize,
    /// What is unspent.
    prize: i64,
    forced: bool,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// Equal to the ascent's `stamp` for a node that borders the moat, and one more for one inside.
    stamp: u32,
    /// The raise at which the node joins the moat.
    level: i64,
}

#[derive(Default)]
pub(in crate::search) struct Ascent<const D: usize> {
    /// The remaining cost of entering each node from each direction.
    pub residual: Vec<[i64; D]>,
    /// For each node, the raises of all moats that held it.
    raised: Vec<i64>,
    terminal_of: Vec<u32>,
    terminals: Vec<Terminal>,
    marks: Vec<Mark>,
    stamp: u32,
    moat: Vec<usize>,
    joining: Vec<usize>,
    border: BinaryHeap<Reverse<(i64, u32)>>,
}

impl<const D: usize> Ascent<D> {
    /// Spends all prizes of a region without forced nodes, for [`bound_at`](Self::bound_at). Gives
    /// `false` if it gave up, because `lambda` is so low that moats flood the region.
    pub fn unrooted(
        &mut self,
        region: &Region<D>,
        size: usize,
        lambda: i64,
        clock: &mut Clock<'_>,
    ) -> Running<bool> {
        let most_work = (30 * region.len() + 20_000).min(8 * region.len() + 500_000);
        Ok(self.run(region, lambda, false, most_work, 40 * size + 1000, clock)?.is_some())
    }

    /// After [`unrooted`](Self::unrooted): a bound on the pieces that hold `node`.
    #[inline]
    pub fn bound_at(&self, region: &Region<D>, size: usize, lambda: i64, node: usize) -> i64 {
        (size as i64 * lambda + (region.weights[node] - lambda).min(0))
            .saturating_add(self.raised[node])
    }

    /// A bound on the pieces that hold all forced nodes, of which node 0 is one. `None` if it gave up.
    pub fn rooted(
        &mut self,
        region: &Region<D>,
        size: usize,
        lambda: i64,
        clock: &mut Clock<'_>,
    ) -> Running<Option<i64>> {
        let profit =
            self.run(region, lambda, true, 300 * region.len() + 100_000, usize::MAX, clock)?;
        Ok(profit.map(|profit| {
            (size as i128 * i128::from(lambda) + profit).clamp(-1, i64::MAX.into()) as i64
        }))
    }

    /// After [`rooted`](Self::rooted): how much lower the bound is for pieces without `node`.
    ///
    /// Valid because its terminal's prize is then smaller by the node's share, as far as it is unspent.
    pub fn loss_without(&self, region: &Region<D>, lambda: i64, node: usize) -> i64 {
        self.terminals
            .get(self.terminal_of[node] as usize)
            .map_or(0, |terminal| terminal.prize.min(region.weights[node] - lambda))
    }

    /// Raises moats, those with the fewest entering arcs first, and gives the profit that is left.
    fn run(
        &mut self,
        region: &Region<D>,
        lambda: i64,
        rooted: bool,
        most_work: usize,
        most_moat: usize,
        clock: &mut Clock<'_>,
    ) -> Running<Option<i128>> {
        let deadline = clock.work + most_work;
        clock.tick(region.len() / 2)?;
        let Some((mut profit, mut queue)) = self.find_terminals(region, lambda) else {
            return Ok(None);
        };
        // Terminal 0 holds node 0.
        let root = if rooted { 0 } else { NONE - 1 };
        while let Some(Reverse((_, terminal))) = queue.pop() {
            if terminal == root {
                continue;
            }
            let rival = queue.peek().map_or(u32::MAX / 2, |&Reverse((cut, _))| cut);
            let (raise, unfinished) = self.grow_moat(region, terminal as usize, root, rival);
            self.pay(region, raise);
            let Terminal { prize, forced, .. } = &mut self.terminals[terminal as usize];
            *prize -= if *forced { 0 } else { raise };
            profit -= i128::from(raise);
            queue.extend(unfinished.map(|cut| Reverse((cut, terminal))));
            clock.tick(self.moat.len())?;
            if clock.work > deadline || self.moat.len() > most_moat {
                return Ok(None);
            }
        }
        Ok(Some(profit))
    }

    /// Sets the costs. Gives the profit of collecting everything for free, and the terminals by the
    /// number of arcs that enter them.
    #[expect(clippy::type_complexity, reason = "a heap of pairs")]
    fn find_terminals(
        &mut self,
        region: &Region<D>,
        lambda: i64,
    ) -> Option<(i128, BinaryHeap<Reverse<(u32, u32)>>)> {
        let cost = |node: usize| {
            if region.forced[node] { 0 } else { (lambda - region.weights[node]).max(0) }
        };
        self.residual.clear();
        self.residual.extend(region.nodes().map(|node| [cost(node); D]));
        reset(&mut self.raised, region.len(), 0);
        reset(&mut self.terminal_of, region.len(), NONE);
        reset(&mut self.marks, region.len(), Mark::default());
        self.stamp = 0;
        self.terminals.clear();

        let (mut profit, mut queue) = (0, Vec::new());
        for start in region.nodes() {
            if cost(start) > 0 || self.terminal_of[start] != NONE {
                continue;
            }
            let number = self.terminals.len() as u32;
            let (mut prize, mut forced, mut cut) = (0_i128, false, 0);
            self.terminal_of[start] = number;
            self.joining.clear();
            self.joining.push(start);
            while let Some(node) = self.joining.pop() {
                prize += i128::from(region.weights[node] - lambda);
                forced |= region.forced[node];
                for next in region.neighbours(node) {
                    if cost(next) > 0 {
                        cut += 1;
                    } else if self.terminal_of[next] == NONE {
                        self.terminal_of[next] = number;
                        self.joining.push(next);
                    }
                }
            }
            profit += prize;
            let prize = if forced {
                ENDLESS
            } else {
                i64::try_from(prize).ok().filter(|&prize| prize < ENDLESS)?
            };
            self.terminals.push(Terminal { node: start, prize, forced });
            queue.push(Reverse((cut, number)));
        }
        Some((profit, queue.into()))
    }

    /// Grows a moat as Dijkstra's method would, until the prize is spent, the root's terminal joins,
    /// or its cut is well above the `rival`'s. Gives the raise, and in the last case the cut.
    fn grow_moat(
        &mut self,
        region: &Region<D>,
        terminal: usize,
        root: u32,
        rival: u32,
    ) -> (i64, Option<u32>) {
        let Terminal { node: start, prize, .. } = self.terminals[terminal];
        self.stamp += 2;
        let (bordering, inside) = (self.stamp, self.stamp + 1);
        self.moat.clear();
        self.border.clear();
        self.joining.clear();
        self.joining.push(start);
        self.marks[start] = Mark { stamp: bordering, level: 0 };

        let (mut raise, mut cut, mut widest) = (0, 0_u32, None);
        loop {
            while let Some(node) = self.joining.pop() {
                if self.marks[node].stamp == inside {
                    continue;
                }
                if self.terminal_of[node] == root {
                    return (raise, None);
                }
                self.marks[node].stamp = inside;
                self.moat.push(node);
                for (direction, next) in region.arcs(node) {
                    let mark = &mut self.marks[next];
                    if mark.stamp == inside {
                        cut -= 1;
                        continue;
                    }
                    cut += 1;
                    let level = raise + self.residual[node][direction];
                    if level < prize && (mark.stamp != bordering || level < mark.level) {
                        *mark = Mark { stamp: bordering, level };
                        if level == raise {
                            self.joining.push(next)
                        } else {
                            self.border.push(Reverse((level, next as u32)))
                        }
                    }
                }
            }
            let well_above = |cut: u32| cut + cut / 4 + 2;
            if cut
                > *widest.get_or_insert(if cut > well_above(rival) {
                    0
                } else {
                    well_above(rival.max(cut))
                })
            {
                return (raise, Some(cut));
            }
            match std::iter::from_fn(|| self.border.pop())
                .find(|next| self.marks[next.0.1 as usize].stamp != inside)
            {
                Some(Reverse((level, node))) => {
                    raise = level;
                    self.joining.push(node as usize);
                }
                None => return (prize, None),
            }
        }
    }

    /// Takes the raise off each arc, for as long as it entered the moat.
    fn pay(&mut self, region: &Region<D>, raise: i64) {
        if raise == 0 {
            return;
        }
        for &node in &self.moat {
            let joined = self.marks[node].level;
            self.raised[node] = self.raised[node].saturating_add(raise - joined);
            for (direction, next) in region.arcs(node) {
                let Mark { stamp, level } = self.marks[next];
                let closed = if stamp == self.stamp + 1 { level } else { raise };
                self.residual[node][direction] -= (closed - joined).max(0);
            }
        }
    }
}

fn reset<T: Clone>(items: &mut Vec<T>, len: usize, value: T) {
    items.clear();
    items.resize(len, value);
}
