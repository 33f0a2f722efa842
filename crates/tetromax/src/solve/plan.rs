//! A query, resolved once: which engine finds placements, and how they are selected.

use super::measure::{Length, check_count};
use super::piece::{Piece, Wanted, orientations_within};
use super::query::{Query, SelectionOptions};
use super::ruler::Ruler;
use crate::engine::Engine;
use crate::message::{Error, Hint, Result, Setting};
use crate::piece::{Distance, Shape, connected_shapes};
use crate::scan::Scan;
use crate::search::Search;
use crate::select::{Selection, joint_needs_list};
use crate::textbook::Method;

/// The largest sizes that are scanned: 2,725 orientations, and 3,832 with diagonals.
const SCANNED_SIZE: usize = 8;
const SCANNED_DIAGONAL_SIZE: usize = 6;

/// The largest sizes whose orientations are listed on request: 505,861, and 147,941 with diagonals.
const LISTED_SIZE: usize = 12;
const LISTED_DIAGONAL_SIZE: usize = 8;

const MAX_TOP: usize = 1_000_000;
const MAX_THREADS: usize = 1024;
const MAX_REPORTED_CELLS: usize = 100_000_000;

pub(super) struct Plan {
    pub piece: Piece,
    pub engine: Box<dyn Engine>,
    pub selection: Selection,
    pub count: usize,
    /// What lengths and areas came to in cells.
    pub notes: Vec<String>,
}

impl Query {
    /// Checks the query without a grid. Solving does so too.
    ///
    /// # Errors
    /// If options contradict each other or are beyond a limit.
    pub fn validate(&self) -> Result<()> {
        let piece = self.piece.wanted()?;
        self.selection.check()?;
        if let Some(threads) = self.threads {
            check_count("threads", threads, MAX_THREADS)?;
        }
        if !(0.0..f64::INFINITY).contains(&self.tolerance) {
            return Err(Error::query("the tolerance must be a number of percent, from 0"));
        }
        if self.fill.is_some_and(|fill| !fill.to_f64().is_finite()) {
            return Err(Error::query("the value to fill with must be a finite number"));
        }
        if self.method != Method::Auto
            && let Some(what) = self.beyond_textbook(&piece)
        {
            let message = format!(
                "{} finds the one tetromino with the largest sum, and cannot do {what}",
                self.method
            );
            return Err(Error::query(message)
                .hint(Hint::new("use {}", [Setting::value("method", Method::Auto)])));
        }
        Ok(())
    }

    /// The distinct orientations that may be placed, sorted.
    ///
    /// # Errors
    /// If the query is not valid, or is for a compact piece or a size above 12 (8 with diagonals).
    pub fn orientations(&self) -> Result<Vec<Shape>> {
        self.validate()?;
        if self.needs_cell_count() {
            return Err(Error::query("a size in percent needs a grid"));
        }
        match self.piece.wanted()?.in_cells(&mut Ruler::new(self.map.as_ref(), 0))? {
            Piece::Given(shapes) => orientations_within(&shapes, usize::MAX, usize::MAX),
            Piece::Compact(_) => {
                Err(Error::query("compact pieces are not listed; solving needs no list"))
            }
            Piece::Connected { size, diagonal } => {
                let most = if diagonal { LISTED_DIAGONAL_SIZE } else { LISTED_SIZE };
                if size > most {
                    return Err(Error::limit(format!(
                        "shapes are listed up to the limit of {most} cells; solving needs no list"
                    )));
                }
                Ok(connected_shapes(size, diagonal))
            }
        }
    }

    /// The plan for a grid of at most `rows` rows and `cols` columns.
    pub(super) fn plan(&self, mut ruler: Ruler<'_>, rows: usize, cols: usize) -> Result<Plan> {
        self.validate()?;
        let piece =
            self.piece.wanted()?.in_cells(&mut ruler).map_err(|error| ruler.explain(error))?;
        let selection = self.selection.in_cells(&mut ruler)?;
        let count = self.selection.top.unwrap_or(1);
        if piece.most_cells().saturating_mul(count) > MAX_REPORTED_CELLS {
            return Err(Error::limit(format!(
                "all placements together have the limit of {MAX_REPORTED_CELLS} cells"
            )));
        }
        let engine: Box<dyn Engine> = match piece {
            _ if self.method != Method::Auto => Box::new(self.method),
            Piece::Given(ref shapes) => Box::new(Scan(orientations_within(shapes, rows, cols)?)),
            Piece::Compact(compact) => Box::new(compact),
            Piece::Connected { size, diagonal } if is_scanned(size, diagonal) => {
                let mut shapes = connected_shapes(size, diagonal);
                shapes.retain(|shape| shape.fits(rows, cols));
                Box::new(Scan(shapes))
            }
            Piece::Connected { size, diagonal } => Box::new(Search { size, diagonal }),
        };
        if self.selection.joint && count > 1 && engine.orientations().is_none() {
            return Err(joint_needs_list());
        }
        Ok(Plan { piece, engine, selection, count, notes: ruler.notes })
    }

    fn beyond_textbook(&self, piece: &Wanted<'_>) -> Option<&'static str> {
        if !piece.is_tetromino() {
            Some("other pieces")
        } else if self.minimize {
            Some("the smallest sum")
        } else if self.selection.top.is_some_and(|top| top > 1) {
            Some("several placements")
        } else if self.control.deadline.is_some() {
            Some("a time limit")
        } else {
            None
        }
    }
}

fn is_scanned(size: usize, diagonal: bool) -> bool {
    size <= if diagonal { SCANNED_DIAGONAL_SIZE } else { SCANNED_SIZE }
}

impl SelectionOptions {
    fn check(&self) -> Result<()> {
        let refuse = |why: &str| Err(Error::query(why));
        match *self {
            Self { top: None, allow_overlap: true, .. } => {
                refuse("allowing overlap needs top: one placement overlaps nothing")
            }
            Self { top: None, apart: Some(_), .. } => {
                refuse("apart needs top: one placement is apart from nothing")
            }
            Self { top: None, joint: true, .. } => {
                refuse("a joint choice needs top, the number of placements to choose")
            }
            Self { allow_overlap: true, apart: Some(_), .. } => {
                refuse("placements that keep apart cannot be allowed to overlap")
            }
            Self { allow_overlap: true, joint: true, .. } => refuse(
                "a joint choice cannot go with allowing overlap: the best distinct placements already have the best total",
            ),
            Self { top, apart, .. } => {
                check_count("top", top.unwrap_or(1), MAX_TOP)?;
                apart.map_or(Ok(()), |apart: Length| apart.check("the distance for apart"))
            }
        }
    }

    fn in_cells(&self, ruler: &mut Ruler<'_>) -> Result<Selection> {
        let apart = match self.apart {
            Some(length) => ruler.distance(length)?,
            None => Distance::default(),
        };
        Ok(match *self {
            // Every way to select one placement gives the best one.
            Self { top: None | Some(1), .. } | Self { allow_overlap: true, .. } => {
                Selection::Overlapping
            }
            Self { joint: true, .. } => Selection::Joint(apart),
            Self { joint: false, .. } => Selection::InTurn(apart),
        })
    }
}
