//! What a textbook method reports while it works.

use crate::number::Value;
use crate::piece::Shape;

/// A row and a column that may lie off the grid.
pub type Spot = (isize, isize);

/// Why a method cannot use a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// It is off the grid.
    Edge,
    /// The cell is missing.
    Missing,
    /// The walk has been there.
    Visited,
}

/// One step of a textbook method. See [`Method::trace`](crate::Method::trace).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Step<'a> {
    /// A walk steps onto `cell`, which brings it to `sum`.
    #[non_exhaustive]
    Enter { cell: Spot, sum: Value },
    /// A walk cannot step onto `spot`.
    #[non_exhaustive]
    Blocked { spot: Spot, obstacle: Obstacle },
    /// A walk steps back off `cell`.
    #[non_exhaustive]
    Leave { cell: Spot },
    /// A walk that ends at `cell` joins the back of the queue.
    #[non_exhaustive]
    Enqueue { cell: Spot, sum: Value },
    /// The walk at the front of the queue, which ends at `cell`, is taken.
    #[non_exhaustive]
    Dequeue { cell: Spot, sum: Value },
    /// The four Ts around `centre` are tried next.
    #[non_exhaustive]
    Tees { centre: Spot },
    /// The cross at `centre` has these `arms`. Of four, the smallest is `dropped`.
    #[non_exhaustive]
    Cross { centre: Spot, arms: &'a [Spot], dropped: Option<Spot> },
    /// A piece, `mirrored` or not and then given some quarter `turns`, has become `shape`.
    #[non_exhaustive]
    Orientation { shape: &'a Shape, mirrored: bool, turns: u8, is_new: bool },
    /// An orientation laid on `spots` does not fit.
    #[non_exhaustive]
    Misfit { spots: [Spot; 4], obstacle: Obstacle },
    /// `cells` become entry `number`, from 1, of the list.
    #[non_exhaustive]
    Listed { cells: [Spot; 4], number: usize },
    /// A whole piece is compared with the best so far, and `is_best` if it replaces that: by a
    /// larger sum, or by an equal sum on cells that come earlier in reading order.
    #[non_exhaustive]
    Piece { cells: [Spot; 4], sum: Value, is_best: bool },
}
