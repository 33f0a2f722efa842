//! A query's options, checked against each other. This is the one place that does so.

use super::measure::{Area, Length, check_count};
use super::query::{Given, PieceOptions, Query, SelectionOptions};
use crate::message::{Error, Hint, Result, Setting};
use crate::number::Amount;
use crate::piece::Orient;
use crate::textbook::Method;

const TETROMINO: Area = Area::Cells(4);
const MAX_SIZE: usize = 1_000_000;
const MAX_TOP: usize = 1_000_000;
const MAX_THREADS: usize = 1024;

/// What is asked. Its lengths and areas may still be on the map.
#[derive(Clone, Copy)]
pub(super) enum Question<'a> {
    Place(Piece<'a>, Manner),
    /// The smallest disc that holds an amount.
    Reach(Amount),
    /// The discs of this radius that hold the most together, or the fewest that hold an amount.
    Cover(Length, Option<Amount>),
}

#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Connected {
        area: Area,
        diagonal: bool,
    },
    Compact {
        area: Area,
        ratio: f64,
    },
    Given {
        pieces: &'a [Given],
        orient: Orient,
    },
    /// A disc and nothing else, by its radius.
    Disc(Length),
    /// The tetromino, by a textbook method.
    Textbook(Method),
}

/// How several placements go together. Every manner gives the same single one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    Overlapping,
    InTurn,
    Joint,
}

impl Question<'_> {
    /// Whether the piece is a region, a disc or the like, and not a puzzle's.
    pub fn is_for_maps(self) -> bool {
        match self {
            Self::Place(Piece::Given { pieces, .. }, _) => {
                pieces.iter().any(|piece| !matches!(piece, Given::Drawn(_)))
            }
            Self::Place(Piece::Connected { .. } | Piece::Textbook(_), _) => false,
            _ => true,
        }
    }
}

impl Query {
    pub(super) fn question(&self) -> Result<Question<'_>> {
        let question = match (self.piece.reach, self.selection.cover) {
            (amount, true) => self.cover_question(amount)?,
            (Some(amount), false) => self.reach_question(amount)?,
            (None, false) => Question::Place(self.piece.checked()?, self.manner()),
        };
        self.selection.check(self.masks.existing.is_some())?;
        if let Question::Place(piece, _) = question
            && !matches!(piece, Piece::Disc(_))
        {
            forbid(self.piece.overhang, "overhang needs a disc, and no other piece")?;
            let why = "a mask of centres needs a disc, and no other piece";
            forbid(self.masks.centres.is_some(), why)?;
        }
        check_count("threads", self.threads.unwrap_or(1), MAX_THREADS)?;
        let is_percent = (0.0..f64::INFINITY).contains(&self.tolerance);
        forbid(!is_percent, "the tolerance must be a number of percent, from 0")?;
        let is_infinite = self.fill.is_some_and(|fill| !fill.to_f64().is_finite());
        forbid(is_infinite, "the value to fill with must be a finite number")?;
        match self.method {
            Method::Auto => Ok(question),
            method => self.textbook_question(question, method),
        }
    }

    fn manner(&self) -> Manner {
        match self.selection {
            SelectionOptions { top: None | Some(1), .. } => Manner::Overlapping,
            SelectionOptions { allow_overlap: true, .. } => Manner::Overlapping,
            SelectionOptions { joint: true, .. } => Manner::Joint,
            _ => Manner::InTurn,
        }
    }

    fn reach_question(&self, amount: Amount) -> Result<Question<'_>> {
        let PieceOptions { ref given, area, compact, diagonal, orient, .. } = self.piece;
        let is_turned = orient.unwrap_or_default() != Orient::Free;
        forbid(
            given.is_some() || area.is_some() || compact.is_some() || diagonal || is_turned,
            "reach finds a disc and its radius, so it cannot go with another piece",
        )?;
        let why = "reach finds one disc, so it cannot go with top";
        forbid(self.selection.top.is_some(), why)?;
        let why = "reach finds a disc that holds much, so it cannot go with the smallest sum";
        forbid(self.minimize, why)?;
        amount.checked().map(Question::Reach)
    }

    fn cover_question(&self, amount: Option<Amount>) -> Result<Question<'_>> {
        let SelectionOptions { top, allow_overlap, apart, joint, .. } = self.selection;
        let Piece::Disc(radius) = self.piece.checked()? else {
            return refuse("a cover needs a disc, and no other piece");
        };
        let why = "a cover needs either top, the number of discs, or reach, the amount to hold";
        forbid(top.is_some() == amount.is_some(), why)?;
        let why = "the discs of a cover may overlap, so it cannot go with joint or apart";
        forbid(joint || apart.is_some(), why)?;
        let why = "a cover counts a shared cell once, and allowing overlap counts it in each disc";
        forbid(allow_overlap, why)?;
        let why = "a cover holds as much as it can, so it cannot go with the smallest sum";
        forbid(self.minimize, why)?;
        Ok(Question::Cover(radius, amount.map(Amount::checked).transpose()?))
    }

    fn textbook_question(&self, question: Question<'_>, method: Method) -> Result<Question<'_>> {
        let is_tetromino = matches!(
            question,
            Question::Place(Piece::Connected { area: TETROMINO, diagonal: false }, _)
        );
        let beyond = if !is_tetromino {
            "other pieces"
        } else if self.minimize {
            "the smallest sum"
        } else if self.selection.top > Some(1) {
            "several placements"
        } else if self.control.deadline.is_some() {
            "a time limit"
        } else {
            return Ok(Question::Place(Piece::Textbook(method), Manner::Overlapping));
        };
        let message = format!(
            "{method} finds the one tetromino with the largest sum, and cannot do {beyond}"
        );
        Err(Error::query(message)
            .hint(Hint::new("use {}", [Setting::value("method", Method::Auto)])))
    }
}

impl PieceOptions {
    fn checked(&self) -> Result<Piece<'_>> {
        let Self { area, diagonal, compact, orient, .. } = *self;
        let orient = orient.unwrap_or_default();
        match (self.given.as_deref(), area, compact) {
            (Some(_), Some(_), _) => refuse(
                "a size means any connected piece, so it cannot go with given shapes or a footprint",
            ),
            (_, None, Some(_)) => {
                refuse("compact says which pieces of a size may be placed, so it needs a size")
            }
            (Some(_), ..) if diagonal => refuse(
                "diagonal says which pieces of a size are connected, so it cannot go with given shapes",
            ),
            (Some([]), ..) => refuse("the list of shapes is empty"),
            (Some(pieces), ..) => {
                pieces.iter().try_for_each(check_given)?;
                Ok(match *pieces {
                    [Given::Disc { radius }] => Piece::Disc(radius),
                    _ => Piece::Given { pieces, orient },
                })
            }
            (None, ..) if orient != Orient::Free => refuse(
                "orient needs given shapes or a footprint: a size already means every orientation",
            ),
            (None, _, Some(_)) if diagonal => refuse(
                "a compact piece is joined along its cells' sides, so it cannot go with diagonal",
            ),
            (None, _, Some(ratio)) if !(1.0..f64::INFINITY).contains(&ratio) => refuse(
                "the ratio for compact must be a number from 1, since no perimeter is below the least",
            ),
            (None, Some(area), Some(ratio)) => Ok(Piece::Compact { area: checked(area)?, ratio }),
            (None, area, None) => {
                Ok(Piece::Connected { area: checked(area.unwrap_or(TETROMINO))?, diagonal })
            }
        }
    }
}

impl SelectionOptions {
    fn check(&self, has_existing: bool) -> Result<()> {
        match *self {
            Self { top: None, allow_overlap: true, .. } => {
                refuse("allowing overlap needs top: one placement overlaps nothing")
            }
            Self { top: None, apart: Some(_), .. } if !has_existing => {
                refuse("apart needs top or existing sites: one placement is apart from nothing")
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
                apart.map_or(Ok(()), |apart| apart.check("the distance for apart"))
            }
        }
    }
}

fn refuse<T>(why: &str) -> Result<T> {
    Err(Error::query(why))
}

fn forbid(is_so: bool, why: &str) -> Result<()> {
    if is_so { refuse(why) } else { Ok(()) }
}

fn checked(area: Area) -> Result<Area> {
    match area {
        Area::Cells(size) => checked_size(size).map(Area::Cells),
        Area::SquareMetres(metres) if metres > 0.0 && metres.is_finite() => Ok(area),
        Area::Percent(percent) if percent > 0.0 && percent <= 100.0 => Ok(area),
        _ => refuse(&format!("a size must be above 0, and at most 100%, but it is {area}")),
    }
}

pub(super) fn checked_size(size: usize) -> Result<usize> {
    check_count("size", size, MAX_SIZE)
}

fn check_given(piece: &Given) -> Result<()> {
    let check_side = |side: Length| match side {
        Length::Cells(cells) if cells.fract() != 0.0 => {
            refuse(&format!("a side of a rectangle is a whole number of cells, not {side}"))
        }
        _ => side.check("a side of a rectangle"),
    };
    match *piece {
        Given::Disc { radius } => radius.check("the radius of a disc"),
        Given::Rect { height, width } => check_side(height).and(check_side(width)),
        Given::Drawn(_) | Given::Footprint { .. } => Ok(()),
    }
}
