//! Shows the textbook methods at work. Every step comes from the method's own code: [`story`] only
//! puts words to what its observer reports, and [`terminal`] and [`page`] show those.

pub mod compare;
pub mod page;
mod story;
pub mod terminal;

use tetromax::{Cell, Grid, Method, Placement};

/// What is to be explained.
pub struct Lesson<'a> {
    pub grid: &'a Grid<'a>,
    pub method: Method,
    pub start: Cell,
    /// The whole board's best placement.
    pub answer: Option<Placement>,
}

/// No tetromino reaches further from one of its cells.
const REACH: usize = 3;

fn idea(method: Method) -> &'static str {
    match method {
        Method::Dfs => {
            "Walk four cells in every way, marking each cell and unmarking it on the way back. No walk makes a T, so the four Ts are tried apart."
        }
        Method::DfsCross => {
            "Walk four cells in every way, each walk carrying its own path. The T is a cross without its smallest arm."
        }
        Method::Bfs => {
            "Keep walks in a queue, and lengthen the oldest by one cell, never straight back. The T is a cross without its smallest arm."
        }
        Method::Collect => "First list every placement. Then go through the list for the best.",
        Method::Table => "Lay each of the 19 orientations, written out in a table, on the cell.",
        Method::Transform => {
            "Turn and mirror the five pieces, drop what repeats, and lay the 19 that remain on the cell."
        }
        _ => "",
    }
}
