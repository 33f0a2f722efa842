//! Pieces in cells.

use super::measure::Length;
use super::query::{Given, Query};
use super::question::{Piece, Question};
use super::ruler::Ruler;
use crate::compact::Compact;
use crate::grid::Dimensions;
use crate::machine::{memory, sort_by};
use crate::map::Map;
use crate::message::{Error, Result};
use crate::piece::{Orient, Shape, Window, connected_shapes, least_span, rectangle};

/// The largest sizes whose orientations are listed on request: 505,861, and 147,941 with diagonals.
const LISTED_SIZE: usize = 12;
const LISTED_DIAGONAL_SIZE: usize = 8;

/// What a run of a shape takes in each orientation: in the shape, in the scan, and while it is turned.
const BYTES_PER_RUN: usize = 64;

/// A ratio counts as typed: 1.15 × 20 is 23, though the floats make it a little less.
const AS_TYPED: f64 = 1.0 + 1e-13;

/// A shape with the ways in which it may be turned.
pub(super) struct GivenShape {
    pub shape: Shape,
    orient: Orient,
    pub is_disc: bool,
}

impl GivenShape {
    /// Whether any orientation fits on a grid of this size.
    pub fn may_fit(&self, (rows, cols): Dimensions) -> bool {
        self.shape.fits(rows, cols) || self.orient != Orient::Fixed && self.shape.fits(cols, rows)
    }
}

pub(super) fn given_shapes(
    pieces: &[Given],
    orient: Orient,
    ruler: &mut Ruler<'_>,
) -> Result<Vec<GivenShape>> {
    let mut shapes = Vec::new();
    for piece in pieces {
        let is_disc = matches!(piece, Given::Disc { .. });
        let mut add =
            |shape: Shape, orient: Orient| shapes.push(GivenShape { shape, orient, is_disc });
        match *piece {
            Given::Drawn(ref shape) => add(shape.clone(), orient),
            Given::Footprint { ref shape, ref map, .. } => match map.as_ref().zip(ruler.map) {
                Some((own, grid)) => add(shape.realigned(own.alignment(grid)), orient),
                None => add(shape.clone(), orient),
            },
            // Cells may be oblong, so these are measured anew and not turned.
            Given::Disc { radius } => add(ruler.distance(radius)?.disc()?, Orient::Fixed),
            Given::Rect { height, width } => {
                // With a unit, its height is on the map, and else in rows.
                let is_turned = ruler.map.is_some_and(Map::has_x_down_the_rows)
                    && !matches!((height, width), (Length::Cells(_), Length::Cells(_)));
                let (height, width) = if is_turned { (width, height) } else { (height, width) };
                let mut measured = |height: Length, width: Length| {
                    ruler.sides(height, width).and_then(|(rows, cols)| rectangle(rows, cols))
                };
                add(measured(height, width)?, Orient::Fixed);
                if orient != Orient::Fixed {
                    add(measured(width, height)?, Orient::Fixed);
                }
            }
        }
    }
    Ok(shapes)
}

/// The distinct orientations of given shapes that fit on a grid of this size, sorted.
pub(super) fn orientations_within(given: &[GivenShape], size: Dimensions) -> Result<Vec<Shape>> {
    let mut all = Vec::new();
    for GivenShape { shape, orient, .. } in given.iter().filter(|given| given.may_fit(size)) {
        memory::expect_room(shape.runs().len() * orient.count() * BYTES_PER_RUN)?;
        all.extend(shape.orientations(*orient));
    }
    all.retain(|shape| shape.fits(size.0, size.1));
    sort_by(&mut all, Ord::cmp);
    all.dedup();
    Ok(all)
}

pub(super) fn compact(size: usize, ratio: f64) -> Result<Compact> {
    let span = (ratio * least_span(size) as f64 * AS_TYPED) as usize;
    // No connected piece spans more than a straight line does.
    Compact::new(size, span.min(size + 1))
}

impl Query {
    /// The distinct orientations that may be placed, sorted.
    ///
    /// # Errors
    /// If the query is not valid, or is for a compact piece or a size above 12 (8 with diagonals).
    pub fn orientations(&self) -> Result<Vec<Shape>> {
        let mut ruler = Ruler::new(self.map.as_ref(), (1, 1), Window::all((1, 1)), &self.typed);
        let mut list = |pieces: &[Given], orient: Orient| {
            orientations_within(
                &given_shapes(pieces, orient, &mut ruler)?,
                (usize::MAX, usize::MAX),
            )
        };
        match self.question()? {
            _ if self.needs_cell_count() => Err(Error::query("a size in percent needs a grid")),
            Question::Reach(_) => {
                Err(Error::query("the disc that reach finds depends on the grid"))
            }
            Question::Cover(radius, _) | Question::Place(Piece::Disc(radius), _) => {
                list(&[Given::Disc { radius }], Orient::Fixed)
            }
            Question::Place(Piece::Given { pieces, orient }, _) => list(pieces, orient),
            Question::Place(Piece::Textbook(_), _) => Ok(connected_shapes(4, false)),
            Question::Place(Piece::Compact { .. }, _) => {
                Err(Error::query("compact pieces are not listed; solving needs no list"))
            }
            Question::Place(Piece::Connected { area, diagonal }, _) => {
                let most = if diagonal { LISTED_DIAGONAL_SIZE } else { LISTED_SIZE };
                match ruler.cells(area)? {
                    size if size <= most => Ok(connected_shapes(size, diagonal)),
                    _ => Err(Error::limit(format!(
                        "shapes are listed up to the limit of {most} cells; solving needs no list"
                    ))),
                }
            }
        }
    }
}
