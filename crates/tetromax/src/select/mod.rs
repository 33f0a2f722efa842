//! Ways to select several placements from what an engine finds.

mod in_turn;
mod joint;

use crate::engine::{Engine, Found, Job};
use crate::grid::Grid;
use crate::message::{Error, Result};
use crate::number::Value;
use crate::piece::{Distance, Placement, Shape};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Selection {
    /// The best distinct placements, even if they share cells.
    Overlapping,
    /// The best, then the best that is this far from it, and so on.
    InTurn(Distance),
    /// Those with the best total, each this far from the others.
    Joint(Distance),
}

#[derive(Debug, Default)]
pub(crate) struct Selected {
    /// Best first.
    pub placements: Vec<Placement>,
    /// If the selection is not proven: a limit on the best sum, or on the total of a joint choice.
    pub bound: Option<Value>,
    /// How many placements, from the first, are proven.
    pub proven: usize,
}

impl From<Found> for Selected {
    fn from(Found { placements, bound }: Found) -> Self {
        let proven = match (placements.first(), bound) {
            (Some(best), Some(bound)) => usize::from(best.sum() == bound),
            _ => placements.len(),
        };
        Self { placements, bound, proven }
    }
}

impl Selection {
    /// Selects as many placements as the job keeps.
    pub fn select(self, engine: &dyn Engine, grid: &Grid<'_>, job: Job<'_>) -> Result<Selected> {
        match self {
            Self::Overlapping => engine.find(grid, job).map(Selected::from),
            Self::InTurn(apart) => in_turn::select(engine, grid, apart, job),
            Self::Joint(apart) => {
                joint::select(engine.orientations().ok_or_else(joint_needs_list)?, grid, apart, job)
            }
        }
    }

    /// How many of the best placements of `shapes` are sure to hold the `count` to select, if such a
    /// list is short. Then one pass over the grid will do.
    pub fn short_list(self, shapes: &[Shape], count: usize) -> Option<usize> {
        match self {
            Self::Overlapping => Some(count),
            Self::InTurn(apart) => in_turn::short_list(shapes, apart, count),
            Self::Joint(_) => None,
        }
    }

    /// Selects from a [`short_list`](Self::short_list).
    pub fn select_from(self, mut list: Found, count: usize) -> Selected {
        if let Self::InTurn(apart) = self {
            list.placements = in_turn::pick(list.placements, apart, count);
        }
        list.into()
    }
}

pub(crate) fn joint_needs_list() -> Error {
    Error::query(
        "a joint choice compares all placements, and compact regions and connected pieces of this size are too many to list",
    )
    .hint("give the piece's shape, or a size up to 8 (6 with diagonals), or pick one after another")
}
