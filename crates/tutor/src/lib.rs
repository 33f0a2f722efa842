//! Shows the textbook methods at work. Every step comes from the method's own code: `story` follows
//! what its observer reports, `words` and `code` give each step a sentence and a line of
//! pseudocode, and `terminal` and `page` show those.
//!
//! It is internal to the `tetromax` command, and has no stable interface.

mod code;
pub mod command;
mod compare;
mod page;
mod story;
mod terminal;
mod words;

use anyhow::Result;
use tetromax::{Cell, Grid, Layout, Method, Placement, Query, Shape};
use tetromax_terminal::Language;

use story::{Event, on_grid};

/// No tetromino reaches further from one of its cells.
const REACH: usize = 3;

/// What is to be explained.
struct Lesson<'a> {
    grid: &'a Grid<'a>,
    layout: &'a Layout,
    language: Language,
    /// The whole board's best placement.
    pub answer: Option<Placement>,
    best_tee: Option<Placement>,
    /// Whether any cell is missing.
    has_holes: bool,
}

impl<'a> Lesson<'a> {
    pub fn new(grid: &'a Grid<'a>, layout: &'a Layout, language: Language) -> Result<Self> {
        let answer = Query::new().solve(grid)?.best().cloned();
        let best_tee = Query::new().shapes([Shape::tetromino("T")?]).solve(grid)?.best().cloned();
        let has_holes =
            (0..grid.rows()).any(|row| (0..grid.cols()).any(|col| grid.get(row, col).is_none()));
        Ok(Self { grid, layout, language, answer, best_tee, has_holes })
    }

    /// A start from which `method` comes upon `placement`.
    fn start_finding(&self, method: Method, placement: Option<&Placement>) -> Result<Option<Cell>> {
        let Some(placement) = placement else { return Ok(None) };
        for &start in placement.cells() {
            let is_found = story::narrate(self.grid, method, start)?.iter().any(|frame| {
                let mut cells = frame.cells.iter().filter_map(|&spot| on_grid(spot));
                matches!(frame.event, Event::Compare { .. })
                    && cells.all(|cell| placement.cells().contains(&cell))
            });
            if is_found {
                return Ok(Some(start));
            }
        }
        Ok(None)
    }
}

/// Whether `method` makes its pieces by walking, and so must try the Ts apart.
fn walks(method: Method) -> bool {
    matches!(method, Method::Dfs | Method::DfsCross | Method::Bfs)
}

/// The 19 orientations by letter: those that walks find with room enough, and those that they miss.
fn walked_and_missed() -> Result<(Vec<Shape>, Vec<Shape>)> {
    let side = 2 * REACH + 1;
    let roomy = Grid::new(side, side, vec![1; side * side])?;
    let frames = story::narrate(&roomy, Method::Dfs, (REACH, REACH))?;
    let mut all = Query::new().orientations()?;
    all.sort_by_key(Shape::letter);
    Ok(all.into_iter().partition(|shape| story::is_walked(&frames, shape)))
}
