//! The steps of one method from one start cell, each with a sentence.

use std::collections::VecDeque;

use anyhow::Result;
use tetromax::{Cell, Grid, Method, Obstacle, Shape, Spot, Step, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Enter,
    Blocked,
    Leave,
    Enqueue,
    Dequeue,
    Listed,
    /// The Ts, or the cross, come next.
    Pass,
    Orientation {
        mirrored: bool,
        turns: u8,
        is_new: bool,
    },
    Misfit,
    Piece,
    Best,
}

pub struct Frame {
    pub kind: Kind,
    /// A sentence, in which `{cell}`, `{value}`, `{sum}`, `{cells}` and `{letter}` stand for the fields.
    pub template: &'static str,
    /// The walk, in order, or the piece.
    pub cells: Vec<Spot>,
    pub focus: Option<Spot>,
    pub sum: Option<Value>,
    pub shape: Option<Shape>,
}

pub fn on_grid((row, col): Spot) -> Option<Cell> {
    usize::try_from(row).ok().zip(usize::try_from(col).ok())
}

/// `(0,1) (0,2)`.
pub fn spelled(spots: &[Spot]) -> String {
    spots.iter().map(|(row, col)| format!("({row},{col})")).collect::<Vec<String>>().join(" ")
}

impl Frame {
    pub fn sentence(&self, grid: &Grid<'_>) -> String {
        let value = self.focus.and_then(on_grid).and_then(|(row, col)| grid.get(row, col));
        let text = |value: Option<Value>| value.map(|value| value.to_string()).unwrap_or_default();
        self.template
            .replace("{cell}", &spelled(self.focus.as_slice()))
            .replace("{cells}", &spelled(&self.cells))
            .replace("{value}", &text(value))
            .replace("{sum}", &text(self.sum))
            .replace("{letter}", &String::from_iter(self.shape.as_ref().and_then(Shape::letter)))
    }
}

pub fn tell(grid: &Grid<'_>, method: Method, start: Cell) -> Result<Vec<Frame>> {
    let mut narrator =
        Narrator { marks_cells: method == Method::Dfs, walk: Vec::new(), queue: VecDeque::new() };
    let mut frames = Vec::new();
    method.trace(grid, Some(start), |step| frames.extend(narrator.frame(step)))?;
    Ok(frames)
}

/// Follows the walks, which the steps report a cell at a time.
struct Narrator {
    marks_cells: bool,
    walk: Vec<Spot>,
    queue: VecDeque<Vec<Spot>>,
}

impl Narrator {
    fn frame(&mut self, step: Step<'_>) -> Option<Frame> {
        let frame = |kind, template, cells: &[Spot], focus, sum| Frame {
            kind,
            template,
            cells: cells.to_vec(),
            focus,
            sum,
            shape: None,
        };
        let shape_of = |cells: [Spot; 4]| Shape::new(cells.into_iter().filter_map(on_grid)).ok();
        Some(match step {
            Step::Enter { cell, sum, .. } => {
                let template = match (self.walk.is_empty(), self.marks_cells) {
                    (true, true) => "Start at {cell} and mark it. The sum is {sum}.",
                    (true, false) => "Start a path at {cell}. The sum is {sum}.",
                    (false, true) => "Step to {cell}, mark it and add {value}. The sum is {sum}.",
                    (false, false) => {
                        "Step to {cell} with a copy of the path, and add {value}. The sum is {sum}."
                    }
                };
                self.walk.push(cell);
                frame(Kind::Enter, template, &self.walk, Some(cell), Some(sum))
            }
            Step::Blocked { spot, obstacle, .. } => {
                let template = match obstacle {
                    Obstacle::Edge => "Blocked: {cell} is off the edge.",
                    Obstacle::Visited => "Blocked: {cell} is visited already.",
                    _ => "Blocked: {cell} is missing.",
                };
                frame(Kind::Blocked, template, &self.walk, Some(spot), None)
            }
            Step::Leave { cell, .. } => {
                self.walk.pop();
                let template = if self.marks_cells {
                    "Step back from {cell}, and unmark it."
                } else {
                    "Step back from {cell}. There is nothing to unmark."
                };
                frame(Kind::Leave, template, &self.walk, Some(cell), None)
            }
            Step::Enqueue { cell, sum, .. } => {
                self.queue.push_back([&self.walk[..], &[cell]].concat());
                frame(
                    Kind::Enqueue,
                    "Put the walk {cells}, with sum {sum}, at the back of the queue.",
                    self.queue.back()?,
                    Some(cell),
                    Some(sum),
                )
            }
            Step::Dequeue { cell, sum, .. } => {
                self.walk = self.queue.pop_front()?;
                frame(
                    Kind::Dequeue,
                    "Take the walk {cells} from the front of the queue.",
                    &self.walk,
                    Some(cell),
                    Some(sum),
                )
            }
            Step::Tees { centre, .. } => frame(
                Kind::Pass,
                "The walks are done, and none made a T. Now try the four Ts around {cell}.",
                &[centre],
                Some(centre),
                None,
            ),
            Step::Cross { centre, arms, dropped, .. } => {
                let template = match arms.len() {
                    4 => {
                        "No walk made a T, so look at the cross. It has four arms: drop the smallest, {value} at {cell}."
                    }
                    3 => {
                        "No walk made a T, so look at the cross at {cell}. It has exactly three arms: take them."
                    }
                    _ => {
                        "No walk made a T, so look at the cross at {cell}. It has fewer than three arms: no T here."
                    }
                };
                frame(
                    Kind::Pass,
                    template,
                    &[&[centre], arms].concat(),
                    dropped.or(Some(centre)),
                    None,
                )
            }
            Step::Orientation { shape, mirrored, turns, is_new, .. } => {
                let template = match (mirrored, turns, is_new) {
                    (false, 0, _) => "Take the {letter} piece as it is drawn, and keep it.",
                    (true, 0, true) => {
                        "Mirror the piece. That gives a new orientation, a {letter}: keep it."
                    }
                    (true, 0, false) => {
                        "Mirror the piece. That {letter} is known already: drop it."
                    }
                    (_, _, true) => "Give it a quarter turn. That is a new {letter}: keep it.",
                    (_, _, false) => {
                        "Give it a quarter turn. That {letter} is known already: drop it."
                    }
                };
                Frame {
                    shape: Some(shape.clone()),
                    ..frame(
                        Kind::Orientation { mirrored, turns, is_new },
                        template,
                        &[],
                        None,
                        None,
                    )
                }
            }
            Step::Misfit { spots, obstacle, .. } => {
                let template = if obstacle == Obstacle::Edge {
                    "{cells} does not fit: it leaves the board."
                } else {
                    "{cells} does not fit: it covers a missing cell."
                };
                frame(Kind::Misfit, template, &spots, None, None)
            }
            Step::Listed { cells, .. } => Frame {
                shape: shape_of(cells),
                ..frame(
                    Kind::Listed,
                    "The {letter} on {cells} fits: add it to the list.",
                    &cells,
                    None,
                    None,
                )
            },
            Step::Piece { cells, sum, is_best, .. } => {
                let (kind, template) = match is_best {
                    true => (
                        Kind::Best,
                        "Four cells: the {letter} on {cells} sums to {sum}. A new best!",
                    ),
                    false => (
                        Kind::Piece,
                        "Four cells: the {letter} on {cells} sums to {sum}, which does not beat the best.",
                    ),
                };
                Frame { shape: shape_of(cells), ..frame(kind, template, &cells, None, Some(sum)) }
            }
            _ => return None,
        })
    }
}
