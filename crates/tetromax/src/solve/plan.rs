//! A question, resolved once against a grid's size and map: the piece in cells, its engine, and the selection.

use super::marks::Marks;
use super::measure::Length;
use super::pieces::{GivenShape, compact, given_shapes, orientations_within};
use super::query::{Given, Query};
use super::question::{Manner, Piece, Question};
use super::ruler::Ruler;
use crate::disc::Disc;
use crate::engine::Zones;
use crate::grid::Cell;
use crate::map::Map;
use crate::message::{Error, Result, Warning};
use crate::piece::{Clearance, Orient, Region, connected_shapes};
use crate::scan::Scan;
use crate::search::Search;
use crate::select::{Finder, Selection};

/// The largest sizes that are scanned: 2,725 orientations, and 3,832 with diagonals.
const SCANNED_SIZE: usize = 8;
const SCANNED_DIAGONAL_SIZE: usize = 6;

/// Below a radius of so many rows, scanning for a disc takes no longer than its own engine does.
const SCANNED_RADIUS: f64 = 32.0;

const MAX_REPORTED_CELLS: usize = 100_000_000;

/// The rows of a stream whose header does not give them: more than any has.
pub(super) const UNKNOWN_ROWS: usize = 1 << 48;

/// What is more than so many cells off the grid keeps no piece away.
const FARTHEST: usize = 1 << 20;

/// Counts the cells of a region that hold a value. Only a size in percent asks.
pub(super) type CountValues<'a> = &'a mut dyn FnMut(&Region) -> Result<usize>;

/// A query for one grid. It is for the Python package, which solves large grids in blocks.
#[doc(hidden)]
pub struct Plan {
    pub(super) query: Query,
    pub(super) map: Option<Map>,
    pub(super) size: Cell,
    pub(super) selection: Selection,
    /// How many placements are wanted.
    pub(super) count: usize,
    pub(super) clearance: Clearance,
    pub(super) zones: Zones,
    /// Whether it is worth saying that the grid has missing cells.
    pub(super) minds_missing: bool,
    /// The cells of a piece that is given by its size.
    pub(super) piece_size: Option<usize>,
    /// The pieces that are given by their outline, whether or not they fit.
    pub(super) given: Vec<GivenShape>,
    /// What lengths and areas came to in cells.
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<Warning>,
}

impl Plan {
    pub(super) fn new(
        query: &Query,
        question: Question<'_>,
        size: Cell,
        map: Option<&Map>,
        count_values: CountValues<'_>,
    ) -> Result<Self> {
        let marks = Marks::new(&query.masks, size, map)?;
        let mut ruler = Ruler::new(map, size, &query.typed);
        if query.needs_cell_count() {
            ruler.present = count_values(&marks.outside.complement())?;
        }
        let mut planner = Planner { query, ruler, size, piece_size: None, given: Vec::new() };
        let selection =
            planner.selection(question).map_err(|error| planner.ruler.explain(error))?;
        let Planner { mut ruler, piece_size, given, .. } = planner;

        let count = query.selection.top.unwrap_or(1);
        let listed = given.iter().map(|given| given.shape.size()).chain(piece_size).max();
        if listed.is_some_and(|cells| cells.saturating_mul(count) > MAX_REPORTED_CELLS) {
            return Err(Error::limit(format!(
                "all placements together have the limit of {MAX_REPORTED_CELLS} cells"
            )));
        }

        let apart = query.selection.apart.map(|length| ruler.distance(length)).transpose()?;
        let known_rows = if size.0 == UNKNOWN_ROWS { 0 } else { size.0 };
        let most = (known_rows + FARTHEST, size.1 + FARTHEST);
        let clearance = Clearance::new(apart.unwrap_or_default(), most);
        Ok(Self {
            zones: marks.zones(&selection, &clearance, query.overhangs()),
            minds_missing: question.is_for_maps() && query.fill.is_none() && !query.overhangs(),
            query: query.clone(),
            map: map.cloned(),
            size,
            selection,
            count,
            clearance,
            piece_size,
            given,
            notes: ruler.notes,
            warnings: Vec::from_iter(ruler.warning),
        })
    }
}

/// Turns a question into a selection, and keeps what the piece came to on the way.
struct Planner<'a> {
    query: &'a Query,
    ruler: Ruler<'a>,
    size: Cell,
    piece_size: Option<usize>,
    given: Vec<GivenShape>,
}

impl Planner<'_> {
    fn selection(&mut self, question: Question<'_>) -> Result<Selection> {
        Ok(match question {
            Question::Reach(amount) => Selection::Reach(self.ruler.ground(None)?, amount),
            Question::Cover(radius) => Selection::Cover(self.disc(radius)?),
            Question::Place(piece, Manner::Overlapping) => {
                Selection::Overlapping(self.finder(piece)?)
            }
            Question::Place(piece, Manner::InTurn) => Selection::InTurn(self.finder(piece)?),
            Question::Place(piece, Manner::Joint) => self.joint(piece)?,
        })
    }

    fn finder(&mut self, piece: Piece<'_>) -> Result<Finder> {
        Ok(match piece {
            Piece::Textbook(method) => {
                self.piece_size = Some(4);
                Finder::Textbook(method)
            }
            Piece::Compact { area, ratio } => {
                let size = *self.piece_size.insert(self.ruler.cells(area)?);
                Finder::Compact(compact(size, ratio)?)
            }
            Piece::Connected { area, diagonal } => {
                let size = *self.piece_size.insert(self.ruler.cells(area)?);
                if size > if diagonal { SCANNED_DIAGONAL_SIZE } else { SCANNED_SIZE } {
                    return Ok(Finder::Search(Search { size, diagonal }));
                }
                let mut shapes = connected_shapes(size, diagonal);
                shapes.retain(|shape| shape.fits(self.size.0, self.size.1));
                Finder::Scan(Scan(shapes))
            }
            Piece::Given { pieces, orient } => Finder::Scan(self.scan(pieces, orient)?),
            Piece::Disc(radius) => {
                let disc = self.disc(radius)?;
                let is_small =
                    disc.ground.rows_in(disc.radius).is_some_and(|rows| rows < SCANNED_RADIUS);
                if !self.has_free_centres() && (is_small || self.size.0 == UNKNOWN_ROWS) {
                    Finder::Scan(self.scan(&[Given::Disc { radius }], Orient::Fixed)?)
                } else {
                    Finder::Disc(disc)
                }
            }
        })
    }

    fn joint(&mut self, piece: Piece<'_>) -> Result<Selection> {
        if let Piece::Disc(radius) = piece {
            let scan = self.scan(&[Given::Disc { radius }], Orient::Fixed)?;
            return Ok(if self.has_free_centres() {
                Selection::JointDiscs(self.given[0].shape.clone())
            } else {
                Selection::Joint(scan)
            });
        }
        match self.finder(piece)? {
            Finder::Scan(scan) => Ok(Selection::Joint(scan)),
            _ => Err(Error::query(
                "a joint choice compares all placements, and compact regions and connected pieces of this size are too many to list",
            )
            .hint("give the piece's shape, or a size up to 8 (6 with diagonals), or pick one after another")),
        }
    }

    fn scan(&mut self, pieces: &[Given], orient: Orient) -> Result<Scan> {
        self.given = given_shapes(pieces, orient, &mut self.ruler)?;
        orientations_within(&self.given, self.size).map(Scan)
    }

    fn disc(&mut self, radius: Length) -> Result<Disc> {
        Ok(Disc::new(self.ruler.ground(Some(radius))?, radius.number(), self.query.overhangs()))
    }

    /// Whether a disc may lie elsewhere than just wherever it fits.
    fn has_free_centres(&self) -> bool {
        self.query.overhangs() || self.query.masks.centres.is_some()
    }
}
