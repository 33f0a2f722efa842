//! A question, resolved once against a grid's size and map: the piece in cells, its engine, and the selection.

use std::sync::Arc;

use super::marks::Marks;
use super::measure::Length;
use super::pieces::{GivenShape, compact, given_shapes, orientations_within};
use super::query::{Given, Query};
use super::question::{Manner, Piece, Question};
use super::ruler::Ruler;
use crate::disc::Disc;
use crate::engine::Zones;
use crate::grid::Dimensions;
use crate::map::{Areas, Map, Sheet};
use crate::message::{Error, Hint, Result, Setting};
use crate::piece::{Clearance, Distance, Orient, Run, connected_shapes};
use crate::scan::Scan;
use crate::search::Search;
use crate::select::{Finder, Selection};

/// The largest sizes that are scanned: 2,725 orientations, and 3,832 with diagonals.
const SCANNED_SIZE: usize = 8;
const SCANNED_DIAGONAL_SIZE: usize = 6;

/// Below a radius of so many rows, scanning for a disc takes no longer than its own engine does.
const SCANNED_RADIUS: usize = 32;

const MAX_REPORTED_CELLS: usize = 100_000_000;

/// The rows of a stream whose header does not give them: more than any has.
pub(super) const UNKNOWN_ROWS: usize = 1 << 48;

/// What is more than so many cells off the grid keeps no piece away.
const FARTHEST: usize = 1 << 20;

/// Counts the cells of some runs that hold a value. Only a size in percent asks.
pub(super) type CountValues<'a> = &'a mut dyn FnMut(Vec<Run>) -> Result<usize>;

/// A query for one grid. It is for the Python package, which solves large grids in blocks.
#[doc(hidden)]
pub struct Plan {
    pub(super) query: Query,
    pub(super) map: Option<Map>,
    pub(super) size: Dimensions,
    pub(super) selection: Selection,
    /// How many placements are wanted.
    pub(super) count: usize,
    pub(super) clearance: Clearance,
    pub(super) marks: Arc<Marks>,
    pub(super) zones: Zones,
    /// The engines need a map's parallels along their rows. Where x goes down the rows, the grid is
    /// turned for them, and so are the selection, the clearance and the zones.
    pub(super) is_turned: bool,
    /// If values are densities: the areas of the cells, and the square metres that a value is for.
    pub(super) densities: Option<(Areas, f64)>,
    /// Whether it is worth saying that the grid has missing cells.
    pub(super) minds_missing: bool,
    /// The cells of a piece that is given by its size.
    pub(super) piece_size: Option<usize>,
    /// The pieces that are given by their outline, whether or not they fit.
    pub(super) given: Vec<GivenShape>,
    /// What lengths and areas came to in cells.
    pub(super) notes: Vec<String>,
}

impl Plan {
    pub(super) fn new(
        query: &Query,
        question: Question<'_>,
        size: Dimensions,
        map: Option<&Map>,
        count_values: CountValues<'_>,
    ) -> Result<Self> {
        let mut marks = Marks::new(&query.masks, size, map)?;
        let mut ruler = Ruler::new(map, size, marks.window, &query.typed);
        if query.needs_cell_count() {
            ruler.present = count_values(marks.outside.complement().runs().collect())?;
        }
        let mut planner = Planner { query, ruler, size, piece_size: None, given: Vec::new() };
        let mut selection =
            planner.selection(question).map_err(|error| planner.ruler.explain(error))?;
        let Planner { mut ruler, piece_size, given, .. } = planner;

        let count = query.selection.top.unwrap_or(1);
        let listed = given.iter().map(|given| given.shape.size()).chain(piece_size).max();
        if listed.is_some_and(|cells| cells.saturating_mul(count) > MAX_REPORTED_CELLS) {
            return Err(Error::limit(format!(
                "all placements together have the limit of {MAX_REPORTED_CELLS} cells"
            )));
        }

        let densities =
            query.density.map(|unit| Ok::<_, Error>((ruler.areas()?, unit))).transpose()?;

        let apart = query.selection.apart.map(|length| ruler.distance(length)).transpose()?;
        let (clearance, is_turned) = clearance(apart.unwrap_or_default(), size, map, &selection)?;
        if is_turned {
            selection.transpose();
        }
        if let Some(existing) = &query.masks.existing {
            let (rows, cols) = clearance.reach();
            let margin = if is_turned { (cols, rows) } else { (rows, cols) };
            marks.lay_existing(existing, Sheet { map, size, margin })?;
        }
        Ok(Self {
            zones: marks.zones(&selection, &clearance, query.overhangs(), is_turned),
            marks: marks.into(),
            is_turned,
            densities,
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
        })
    }
}

/// What keeps placements apart, and whether the plan is turned.
fn clearance(
    apart: Distance,
    size: Dimensions,
    map: Option<&Map>,
    selection: &Selection,
) -> Result<(Clearance, bool)> {
    let known_rows = if size.0 == UNKNOWN_ROWS { 0 } else { size.0 };
    let plain = Clearance::new(apart, (known_rows + FARTHEST, size.1 + FARTHEST));
    let Some(map) = map.filter(|map| map.is_round()) else { return Ok((plain, false)) };

    let is_turned = map.has_parallel_columns();
    let (mut round, map, size) = match is_turned {
        true => (plain.transposed(), &map.transposed(), (size.1, size.0)),
        false => (plain.clone(), map, size),
    };
    if round.reach().1 > 0 {
        round.laps = map.laps(size, round.reach().1);
    }
    if round.laps.is_empty() && selection.round_ground().is_none() {
        return Ok((plain, false));
    }
    if matches!(selection, Selection::Joint(_) | Selection::JointDiscs(_)) {
        let hint = Hint::new(
            "without {} they are picked one after another, and do",
            [Setting::Named("joint")],
        );
        return Err(Error::query(
            "placements that are chosen jointly cannot keep apart across the antimeridian",
        )
        .hint(hint));
    }
    Ok((round, is_turned))
}

/// Turns a question into a selection, and keeps what the piece came to on the way.
struct Planner<'a> {
    query: &'a Query,
    ruler: Ruler<'a>,
    size: Dimensions,
    piece_size: Option<usize>,
    given: Vec<GivenShape>,
}

impl Planner<'_> {
    fn selection(&mut self, question: Question<'_>) -> Result<Selection> {
        Ok(match question {
            Question::Reach(amount) => Selection::Reach(self.ruler.ground(None)?, amount),
            Question::Cover(radius, amount) => Selection::Cover(self.disc(radius)?, amount),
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
                let is_small = disc.reach().is_some_and(|(rows, _)| rows < SCANNED_RADIUS);
                let is_plain =
                    !self.has_free_centres() && (is_small || self.size.0 == UNKNOWN_ROWS);
                // As a shape it is too large for the grid, or beyond the limit, as any other would be.
                let is_too_large = !self.query.overhangs()
                    && disc
                        .span()
                        .is_some_and(|(rows, cols)| rows > self.size.0 || cols > self.size.1);
                if is_plain || is_too_large {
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
        Ok(Disc::new(self.ruler.ground(Some(radius))?, radius.number()))
    }

    /// Whether a disc may lie elsewhere than just wherever it fits.
    fn has_free_centres(&self) -> bool {
        self.query.overhangs() || self.query.masks.centres.is_some()
    }
}
