//! The question to answer, as it was put. [`question`](super::question) makes sense of it.

use std::sync::Arc;
use std::time::Instant;

use super::mask::Mask;
use super::measure::{Area, AreaUnit, Length};
use crate::engine::{Cancel, Control, Progress};
use crate::grid::Grid;
use crate::map::Map;
use crate::message::Result;
use crate::number::{Amount, Value};
use crate::piece::{Orient, Shape};
use crate::textbook::Method;

/// Which piece to place, and what counts as best. The default asks for the tetromino with the
/// largest sum.
///
/// ```
/// use tetromax::{Grid, Query};
///
/// let grid = Grid::new(3, 4, vec![9, 9, 1, 5, 1, 1, 1, 5, 1, 8, 8, 5])?;
/// let solution = Query::new().size(2).top(2).solve(&grid)?;
/// let sums: Vec<String> = solution.placements().iter().map(|found| found.sum().to_string()).collect();
/// assert_eq!(sums, ["18", "16"]);
/// # Ok::<(), tetromax::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Query {
    pub(super) piece: PieceOptions,
    pub(super) selection: SelectionOptions,
    pub(super) masks: Masks,
    pub(super) minimize: bool,
    pub(super) fill: Option<Value>,
    /// The square metres that a value is for.
    pub(super) density: Option<f64>,
    pub(super) map: Option<Map>,
    pub(super) typed: Vec<String>,
    pub(super) method: Method,
    pub(super) threads: Option<usize>,
    pub(super) tolerance: f64,
    pub(super) control: Control,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PieceOptions {
    pub area: Option<Area>,
    pub diagonal: bool,
    pub compact: Option<f64>,
    pub given: Option<Vec<Given>>,
    pub orient: Option<Orient>,
    pub overhang: bool,
    pub reach: Option<Amount>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Masks {
    pub exclude: Vec<Mask>,
    pub within: Option<Mask>,
    pub centres: Option<Mask>,
    pub existing: Option<Mask>,
}

impl Masks {
    pub fn has_any(&self) -> bool {
        !self.exclude.is_empty()
            || [&self.within, &self.centres, &self.existing].into_iter().any(Option::is_some)
    }
}

/// A piece whose outline the user gives.
#[derive(Clone, Debug)]
pub(super) enum Given {
    Drawn(Shape),
    Footprint { shape: Shape, has_weights: bool, map: Option<Map> },
    Disc { radius: Length },
    Rect { height: Length, width: Length },
}

#[derive(Clone, Debug, Default)]
pub(super) struct SelectionOptions {
    pub top: Option<usize>,
    pub allow_overlap: bool,
    pub apart: Option<Length>,
    pub joint: bool,
    pub cover: bool,
}

impl Query {
    /// The ratio for [`compact`](Self::compact) that suits most maps. Below it regions are clipped
    /// rectangles, and above it they grow whiskers.
    pub const COMPACT: f64 = 1.2;

    /// The tetromino with the largest sum.
    pub fn new() -> Self {
        Self::default()
    }

    /// Any connected piece of exactly `cells` cells.
    pub fn size(self, cells: usize) -> Self {
        self.area(Area::Cells(cells))
    }

    /// As [`size`](Self::size), for a size that may be on the [`map`](Self::map) or a share of the grid.
    pub fn area(mut self, area: Area) -> Self {
        self.piece.area = Some(area);
        self
    }

    /// Whether cells that touch at a corner count as connected.
    pub fn diagonal(mut self, diagonal: bool) -> Self {
        self.piece.diagonal = diagonal;
        self
    }

    /// With a size: only pieces that are unbroken in every row and column, and whose perimeter is at
    /// most `ratio` times the least possible. See [`COMPACT`](Self::COMPACT).
    pub fn compact(mut self, ratio: f64) -> Self {
        self.piece.compact = Some(ratio);
        self
    }

    /// Only these shapes, and any that were given before.
    pub fn shapes(self, shapes: impl IntoIterator<Item = Shape>) -> Self {
        self.given(shapes.into_iter().map(Given::Drawn))
    }

    /// Gives the cells of `footprint` that are neither zero nor missing as a shape. Unlike
    /// [`shapes`](Self::shapes), it lies on the ground as it does on its `map`, and it [warns](crate::Solution::warnings) of weights that are ignored, of a
    /// `map` with another cell size than the grid's, and of a best placement that is turned.
    ///
    /// # Errors
    /// As for [`Shape::new`].
    pub fn footprint(self, footprint: &Grid<'_>, map: Option<&Map>) -> Result<Self> {
        let shape = Shape::from_footprint(footprint)?;
        let mut values =
            (0..footprint.rows()).flat_map(|row| footprint.floats_of(row, 0..footprint.cols()));
        let has_weights = values.any(|value| value.abs() > 0.0 && value != 1.0);
        Ok(self.given([Given::Footprint { shape, has_weights, map: map.cloned() }]))
    }

    /// Gives a shape: the cells whose centres lie within `radius` of one cell's centre, the rim included.
    pub fn disc(self, radius: impl Into<Length>) -> Self {
        self.given([Given::Disc { radius: radius.into() }])
    }

    /// Whether a [`disc`](Self::disc) may hang over missing cells and the grid's edge, which add nothing.
    /// Its centre is a cell that holds a value, or with a [`fill`](Self::fill) any cell.
    pub fn overhang(mut self, overhang: bool) -> Self {
        self.piece.overhang = overhang;
        self
    }

    /// The disc with the least [radius](crate::Solution::radius) that holds this amount, and of those
    /// the one with the largest sum. It may [`overhang`](Self::overhang). No value may be negative.
    ///
    /// For a [`cover`](Self::cover) it is the fewest discs that hold this amount, with what the
    /// [`existing`](Self::existing) sites cover.
    pub fn reach(mut self, amount: Amount) -> Self {
        self.piece.reach = Some(amount);
        self
    }

    pub(super) fn needs_cell_count(&self) -> bool {
        matches!(self.piece.area, Some(Area::Percent(_)))
    }

    pub(super) fn overhangs(&self) -> bool {
        self.piece.overhang || self.piece.reach.is_some() || self.selection.cover
    }

    /// No piece covers these cells, nor any that were excluded before, even with a fill or an overhang.
    /// A polygon takes all that it reaches into.
    pub fn exclude(mut self, mask: Mask) -> Self {
        self.masks.exclude.push(mask);
        self
    }

    /// No piece leaves these cells, even with a fill. A disc that overhangs is centred on one, and gains
    /// nothing outside. Here and in the masks below, a polygon takes the cells whose centres it holds, or if
    /// there is none, all that it reaches into.
    pub fn within(mut self, mask: Mask) -> Self {
        self.masks.within = Some(mask);
        self
    }

    /// A disc's centre is one of these cells. That of a point serves even if it is missing.
    pub fn centres(mut self, mask: Mask) -> Self {
        self.masks.centres = Some(mask);
        self
    }

    /// These cells count as an earlier placement: no piece shares one, and [`apart`](Self::apart) holds
    /// from them. For a [`cover`](Self::cover) they are covered already, and a point stands for a disc.
    /// Sites off the grid count as far as they reach.
    pub fn existing(mut self, mask: Mask) -> Self {
        self.masks.existing = Some(mask);
        self
    }

    /// Gives a solid rectangle as a shape. Sides on the map are rounded to whole cells.
    pub fn rect(self, height: impl Into<Length>, width: impl Into<Length>) -> Self {
        self.given([Given::Rect { height: height.into(), width: width.into() }])
    }

    fn given(mut self, pieces: impl IntoIterator<Item = Given>) -> Self {
        self.piece.given.get_or_insert_default().extend(pieces);
        self
    }

    /// How the given shapes may be turned and mirrored.
    pub fn orient(mut self, orient: Orient) -> Self {
        self.piece.orient = Some(orient);
        self
    }

    /// Whether the smallest sum is the best.
    pub fn minimize(self, minimize: bool) -> Self {
        Self { minimize, ..self }
    }

    /// The best placement, then the best that shares no cell with it, and so on, up to `count`.
    /// They are picked one after another, unless [`joint`](Self::joint) is set.
    pub fn top(mut self, count: usize) -> Self {
        self.selection.top = Some(count);
        self
    }

    /// Whether [`top`](Self::top) gives the best distinct placements, even if they share cells.
    pub fn allow_overlap(mut self, allow_overlap: bool) -> Self {
        self.selection.allow_overlap = allow_overlap;
        self
    }

    /// With [`top`](Self::top): placements keep at least this far from each other, edge to edge.
    pub fn apart(mut self, distance: impl Into<Length>) -> Self {
        self.selection.apart = Some(distance.into());
        self
    }

    /// Whether [`top`](Self::top) gives the placements with the best [total](crate::Solution::total),
    /// or none if so many do not fit. It is for given shapes, and sizes up to 8.
    pub fn joint(mut self, joint: bool) -> Self {
        self.selection.joint = joint;
        self
    }

    /// Whether [`top`](Self::top) gives the discs whose union has the best [total](crate::Solution::total).
    /// They may overlap and [`overhang`](Self::overhang). Each one's sum is what it adds to those before
    /// it. No value may be negative.
    pub fn cover(mut self, cover: bool) -> Self {
        self.selection.cover = cover;
        self
    }

    /// Missing cells count as `value`, and may be covered.
    pub fn fill(self, value: impl Into<Value>) -> Self {
        Self { fill: Some(value.into()), ..self }
    }

    /// The values are amounts for each `unit` of area, such as people for a square kilometre. Each is
    /// multiplied by the true area of its cell, and so is a [`fill`](Self::fill).
    pub fn density(self, unit: AreaUnit) -> Self {
        Self { density: Some(unit.0), ..self }
    }

    /// Where the grid lies, for lengths and areas on the map. [`solve_reader`](Self::solve_reader)
    /// takes the input's own map where none is given.
    pub fn map(self, map: &Map) -> Self {
        Self { map: Some(map.clone()), ..self }
    }

    /// The text that a [`Length`] or an [`Area`] was parsed from. Notes then give that amount in its unit.
    pub fn typed_as(mut self, text: &str) -> Self {
        self.typed.push(text.into());
        self
    }

    /// The method. A textbook method finds only the tetromino with the largest sum.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The most threads to use. The default is all cores where that pays. It never changes the answer.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Stops once the [`bound`](crate::Solution::bound) is within this many percent of the best sum.
    pub fn tolerance(self, percent: f64) -> Self {
        Self { tolerance: percent, ..self }
    }

    /// When to stop and return the best so far, with a [`bound`](crate::Solution::bound).
    pub fn deadline(mut self, deadline: Instant) -> Self {
        self.control.deadline = Some(deadline);
        self
    }

    /// A handle that stops the query as a deadline does. A textbook method does not heed it.
    pub fn cancel_with(mut self, cancel: &Cancel) -> Self {
        self.control.cancel = Some(cancel.clone());
        self
    }

    /// Called during a search, first as soon as it has a placement, then about ten times a second.
    pub fn on_progress(mut self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.control.listener = Some(Arc::new(listener));
        self
    }
}
