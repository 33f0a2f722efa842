//! The heaviest path on from every state of a leaf, at three prices for a cell: the best one, and one
//! on either side.

use super::crop::{BARRED, Crop};
use super::family::Family;
use super::paths::{Filled, LEFT_TURNED, PHASES, Paths, RIGHT_TURNED, Terms, line_room};
use super::problem::Problem;
use crate::machine::memory;
use crate::message::Result;
use crate::piece::Run;

/// The ceiling on the guides of all threads together.
pub(super) const TABLE_BYTES: usize = 2 << 30;

/// How far the prices lie from the best one, as a share of the spread of the weights.
const PRICE_OFFSETS: [f64; 3] = [-0.1, 0.0, 0.1];

/// A guide keeps three of the four phases from each pass. A run with both edges turned cannot grow,
/// and one with neither cannot shrink.
const KEPT: usize = PHASES - 1;

/// A price within this share of the spread from a cell's weight is taken to be that weight. On a
/// plateau, only its very weight gives a bound that ties.
const SNAP: f64 = 1e-4;

/// The last move. Moves go in this order within a row, so each region has exactly one path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Move {
    Take,
    ShrinkLeft,
    ShrinkRight,
    GrowLeft,
    GrowRight,
}

/// A run on its way to becoming `row`, after so many `cells` above.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub row: u16,
    start: u16,
    end: u16,
    pub cells: u16,
    phase: u8,
    pub last: Move,
}

impl State {
    pub fn run(self) -> Run {
        Run { row: self.row.into(), start: self.start.into(), end: self.end.into() }
    }

    /// The state in the next row, once the run is taken.
    pub fn taken(self) -> Self {
        let cells = self.cells.saturating_add(self.end - self.start);
        Self { row: self.row + 1, cells, last: Move::Take, ..self }
    }
}

/// The bytes of the guides for a box.
pub(super) fn table_bytes(rows: usize, cols: usize) -> usize {
    let table: usize = (0..=cols + 1).map(line_room).sum();
    PRICE_OFFSETS.len() * (rows + 1) * 2 * KEPT * table * size_of::<f64>()
}

/// A family whose outer box is within the cap.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'a> {
    pub problem: &'a Problem<'a>,
    pub family: Family,
    pub crop: &'a Crop,
}

impl Leaf<'_> {
    pub fn on_grid(&self, run: Run) -> Run {
        run.moved((self.family.rows.first.low, self.family.cols.first.low))
    }

    /// The states in which a path may begin.
    pub fn starts(&self) -> impl Iterator<Item = State> {
        let (tops, cols) = (self.family.rows.first, self.crop.cols as u16);
        (0..=(tops.high - tops.low) as u16).flat_map(move |row| {
            (0..cols).map(move |start| State {
                row,
                start,
                end: start + 1,
                cells: 0,
                phase: 0,
                last: Move::GrowRight,
            })
        })
    }

    /// The states that one more column at an edge leads to, or one less.
    #[inline]
    pub fn moves(&self, state: State) -> impl Iterator<Item = State> + use<> {
        let State { start, end, phase, last, .. } = state;
        let (left, right) = (LEFT_TURNED as u8, RIGHT_TURNED as u8);
        let (may_turn_left, may_turn_right) = self.may_turn(state);
        let may_shrink =
            |edge: u8, may_turn: bool| end - start > 1 && (phase & edge != 0 || may_turn);
        let moves = [
            (last <= Move::ShrinkLeft && may_shrink(left, may_turn_left)).then(|| State {
                start: start + 1,
                phase: phase | left,
                last: Move::ShrinkLeft,
                ..state
            }),
            (last <= Move::ShrinkRight && may_shrink(right, may_turn_right)).then(|| State {
                end: end - 1,
                phase: phase | right,
                last: Move::ShrinkRight,
                ..state
            }),
            (last <= Move::GrowLeft && phase & left == 0 && start > 0).then(|| State {
                start: start - 1,
                last: Move::GrowLeft,
                ..state
            }),
            (phase & right == 0 && usize::from(end) < self.crop.cols).then(|| State {
                end: end + 1,
                last: Move::GrowRight,
                ..state
            }),
        ];
        moves.into_iter().flatten()
    }

    /// Whether each edge is within the interval for its side of the box.
    fn may_turn(&self, state: State) -> (bool, bool) {
        let (run, cols) = (self.on_grid(state.run()), self.family.cols);
        (run.start <= cols.first.high, run.end > cols.last.low)
    }

    fn snapped(&self, price: f64, spread: f64) -> f64 {
        let weights = self
            .family
            .rows
            .outer()
            .flat_map(|row| &self.problem.row(row)[self.family.cols.outer()]);
        let distance = |weight: &f64| (weight - price).abs();
        let nearest = weights
            .map(|weight| (weight - self.crop.base) as f64)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|nearest| distance(nearest) < SNAP * spread).unwrap_or(price)
    }
}

pub(super) struct Guides<'a> {
    pub leaf: Leaf<'a>,
    /// From the crop's base, the lowest first.
    pub prices: [f64; 3],
    /// For each price and row, the kept tables of both passes.
    tables: &'a [f64],
    lines: &'a [usize],
}

impl<'a> Guides<'a> {
    /// Fills `tables`, or gives `None` if it was told to stop.
    pub fn new(
        leaf: Leaf<'a>,
        (price, spread): (f64, f64),
        paths: &'a mut Paths,
        tables: &'a mut Vec<f64>,
    ) -> Result<Option<Self>> {
        let price = leaf.snapped(price, spread);
        let prices = PRICE_OFFSETS.map(|offset| price + offset * spread);
        let (rows, cols) = (leaf.crop.rows, leaf.crop.cols);
        let len = table_bytes(rows, cols) / size_of::<f64>();
        if tables.len() < len {
            *tables = Vec::new();
            *tables = memory::filled(BARRED, len)?;
        }
        for (number, price) in prices.into_iter().enumerate() {
            let mut keep = |row: usize, filled: Filled, phases: &[f64]| {
                let table = phases.len() / PHASES;
                let (pass, kept) = match filled {
                    Filled::Growing => (0, &phases[..KEPT * table]),
                    Filled::Shrinking => (1, &phases[table..]),
                };
                let at = ((number * (rows + 1) + row) * 2 + pass) * KEPT * table;
                tables[at..][..kept.len()].copy_from_slice(kept);
            };
            let terms = Terms { stride: 1, price, mark: |sum, _| sum, per_side: 0.0 };
            if paths.heaviest(leaf.problem, leaf.family, leaf.crop, terms, &mut keep).is_err() {
                return Ok(None);
            }
        }
        Ok(Some(Self { leaf, prices, tables, lines: &paths.lines }))
    }

    /// The worth of the heaviest path on from `state`, at price number `price`.
    #[inline]
    pub fn worth(&self, price: usize, state: State) -> f64 {
        let table = self.lines[self.lines.len() - 1];
        let first = (price * (self.leaf.crop.rows + 1) + usize::from(state.row)) * 2 * KEPT;
        let at = self.lines[usize::from(state.end - state.start)] + usize::from(state.start);
        let growing = |phase: usize| self.tables[(first + phase) * table + at];
        let shrinking = |phase: usize| self.tables[(first + KEPT + phase - 1) * table + at];
        match (state.last, usize::from(state.phase)) {
            (Move::GrowLeft | Move::GrowRight, phase) => growing(phase),
            (_, 0) => {
                let (may_turn_left, may_turn_right) = self.leaf.may_turn(state);
                let left = if may_turn_left { shrinking(LEFT_TURNED) } else { BARRED };
                let right = if may_turn_right { shrinking(RIGHT_TURNED) } else { BARRED };
                growing(0).max(left).max(right)
            }
            (_, phase) => shrinking(phase),
        }
    }

    /// The runs of the heaviest path at price number `price`, or of one near it.
    pub fn heaviest_path(&self, price: usize) -> Vec<Run> {
        let (crop, mut runs) = (self.leaf.crop, Vec::new());
        let valued = |state: State| (self.worth(price, state), state);
        // Of equals, the earliest move keeps the later ones open.
        let better = |a: (f64, State), b: (f64, State)| if b.0 > a.0 { b } else { a };
        let mut at = self.leaf.starts().map(valued).reduce(better);
        // A path may end where nothing more is gained.
        while let Some((worth, state)) = at
            && usize::from(state.row) < crop.rows
            && worth != BARRED
            && (worth != 0.0 || state.last != Move::Take)
        {
            let (rest, below) = valued(state.taken());
            let taken = crop.worth(state.run(), self.prices[price]) + rest;
            at = self.leaf.moves(state).map(valued).reduce(better).filter(|moved| moved.0 > taken);
            if at.is_none() {
                runs.push(self.leaf.on_grid(state.run()));
                at = Some((rest, below));
            }
        }
        runs
    }
}
