//! The question to answer.

use std::sync::Arc;
use std::time::Instant;

use crate::engine::{Cancel, Control, Progress};
use crate::message::{Error, Result};
use crate::piece::{Orient, Shape, connected_shapes};
use crate::textbook::Method;

const MAX_SIZE: usize = 1_000_000;
const MAX_TOP: usize = 1_000_000;
const MAX_THREADS: usize = 1024;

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
    pub(super) size: Option<usize>,
    pub(super) diagonal: bool,
    pub(super) shapes: Option<Vec<Shape>>,
    pub(super) orient: Option<Orient>,
    pub(super) minimize: bool,
    pub(super) top: Option<usize>,
    pub(super) allow_overlap: bool,
    pub(super) method: Method,
    pub(super) threads: Option<usize>,
    pub(super) control: Control,
}

impl Query {
    /// The tetromino with the largest sum.
    pub fn new() -> Self {
        Self::default()
    }

    /// Any connected piece of exactly `cells` cells.
    pub fn size(self, cells: usize) -> Self {
        Self { size: Some(cells), ..self }
    }

    /// Whether cells that touch at a corner count as connected.
    pub fn diagonal(self, diagonal: bool) -> Self {
        Self { diagonal, ..self }
    }

    /// Only these shapes, and any that were given before.
    pub fn shapes(mut self, shapes: impl IntoIterator<Item = Shape>) -> Self {
        self.shapes.get_or_insert_default().extend(shapes);
        self
    }

    /// How the given shapes may be turned and mirrored.
    pub fn orient(self, orient: Orient) -> Self {
        Self { orient: Some(orient), ..self }
    }

    /// Whether the smallest sum is the best.
    pub fn minimize(self, minimize: bool) -> Self {
        Self { minimize, ..self }
    }

    /// The best placement, then the best that shares no cell with it, and so on, up to `count`.
    /// They are picked one after another, which is not the best joint choice.
    pub fn top(self, count: usize) -> Self {
        Self { top: Some(count), ..self }
    }

    /// Whether [`top`](Self::top) gives the best distinct placements, even if they share cells.
    pub fn allow_overlap(self, allow_overlap: bool) -> Self {
        Self { allow_overlap, ..self }
    }

    /// The method. A textbook method finds only the tetromino with the largest sum.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The most threads to use. The default is all cores where that pays. It never changes the answer.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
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

    /// Checks the query without a grid. Solving does so too.
    ///
    /// # Errors
    /// If options contradict each other or are beyond a limit.
    pub fn validate(&self) -> Result<()> {
        for (name, value, most) in [
            ("size", self.size, MAX_SIZE),
            ("top", self.top, MAX_TOP),
            ("threads", self.threads, MAX_THREADS),
        ] {
            match value {
                Some(0) => return Err(Error::query(format!("{name} must be at least 1"))),
                Some(value) if value > most => {
                    return Err(Error::limit(format!("{name} has the limit {most}")));
                }
                _ => {}
            }
        }
        let given = self.shapes.is_some();
        let contradictions = [
            (self.shapes.as_ref().is_some_and(Vec::is_empty), "the list of shapes is empty"),
            (
                given && self.size.is_some(),
                "a size means any connected piece, so it cannot go with given shapes or a footprint",
            ),
            (
                given && self.diagonal,
                "diagonal says which pieces of a size are connected, so it cannot go with given shapes",
            ),
            (
                !given && self.orient.is_some_and(|orient| orient != Orient::Free),
                "orient needs given shapes or a footprint: a size already means every orientation",
            ),
            (
                self.allow_overlap && self.top.is_none(),
                "allowing overlap needs top: one placement overlaps nothing",
            ),
        ];
        if let Some((_, why)) = contradictions.iter().find(|(holds, _)| *holds) {
            return Err(Error::query(*why));
        }

        let beyond_textbook = [
            (given, "given shapes"),
            (self.cells() != 4, "another size"),
            (self.diagonal, "diagonal pieces"),
            (self.minimize, "the smallest sum"),
            (self.count() > 1, "several placements"),
            (self.control.deadline.is_some(), "a time limit"),
        ];
        match beyond_textbook.iter().find(|(holds, _)| *holds && self.method != Method::Auto) {
            Some((_, what)) => Err(Error::query(format!(
                "{} finds the one tetromino with the largest sum, and cannot do {what}",
                self.method
            ))
            .hint("use the method auto")),
            None => Ok(()),
        }
    }

    /// The distinct orientations that may be placed, sorted.
    ///
    /// # Errors
    /// If the query is not valid, or its size is above 12 (8 with diagonals).
    pub fn orientations(&self) -> Result<Vec<Shape>> {
        self.validate()?;
        let most = if self.diagonal { 8 } else { 12 };
        let mut all = match &self.shapes {
            Some(shapes) => shapes
                .iter()
                .flat_map(|shape| shape.orientations(self.orient.unwrap_or_default()))
                .collect(),
            None if self.cells() <= most => connected_shapes(self.cells(), self.diagonal),
            None => {
                return Err(Error::limit(format!(
                    "shapes are listed up to the limit of {most} cells; solving needs no list"
                )));
            }
        };
        all.sort_unstable();
        all.dedup();
        Ok(all)
    }

    pub(super) fn cells(&self) -> usize {
        self.size.unwrap_or(4)
    }

    pub(super) fn count(&self) -> usize {
        self.top.unwrap_or(1)
    }
}
