//! A lesson in the terminal.

use std::collections::{HashSet, VecDeque};

use anyhow::Result;
use tetromax::{Cell, Grid, Method, Query, Shape, Spot};

use super::story::{self, Frame, Kind, on_grid, spelled};
use super::{Lesson, REACH, idea};
use crate::draw::{BOLD, DIM, Mark, View, captioned, counted, indented, side_by_side, wrapped};

/// Unless every step is wanted: how many are told from the start, and how many new bests are drawn.
const OPENING: usize = 10;
const DRAWN_BESTS: usize = 3;

pub fn lesson(lesson: &Lesson<'_>, every_step: bool, width: usize) -> Result<String> {
    let Lesson { grid, method, start, .. } = *lesson;
    let frames = story::tell(grid, method, start)?;
    let view = View::around(
        grid,
        &[start],
        2 * REACH + 1,
        if grid.cols() <= 10 { 10 } else { 2 * REACH + 1 },
    );
    let mut text = format!(
        "{BOLD}{method}, from ({},{}){BOLD:#}\n{}",
        start.0,
        start.1,
        wrapped(idea(method), width)
    );
    text += "Cells are (row,column). [ ] marks the walk or the piece, < > the cell in question.\n";
    text.extend(view.caption().map(|caption| format!("The drawings show {caption}.\n")));

    let made =
        frames.iter().take_while(|frame| matches!(frame.kind, Kind::Orientation { .. })).count();
    text += &orientations(&frames[..made], width);
    text += &steps(&frames[made..], grid, &view, every_step);
    Ok(text + &closing(lesson, &frames, &view, width)?)
}

/// The turns and mirror images of each piece, in a row.
fn orientations(frames: &[Frame], width: usize) -> String {
    let caption = |frame: &Frame| match (frame.kind, &frame.shape) {
        (Kind::Orientation { mirrored, turns, is_new }, Some(shape)) => {
            let name = if mirrored { format!("mirror+{turns}") } else { format!("turn {turns}") };
            Some((if is_new { name } else { format!("({name})") }, shape.clone()))
        }
        _ => None,
    };
    let piece = |frames: &[Frame]| {
        let drawings: Vec<(String, Shape)> = frames.iter().filter_map(caption).collect();
        let new = frames
            .iter()
            .filter(|frame| matches!(frame.kind, Kind::Orientation { is_new: true, .. }))
            .count();
        let letter = String::from_iter(drawings[0].1.letter());
        format!(
            "\nTurn the {letter} piece, then its mirror image: {new} new, and the repeats in ( ) are dropped.\n{}",
            indented(&captioned(&drawings, width - 4), 4)
        )
    };
    frames.chunks(8).map(piece).collect()
}

fn steps(frames: &[Frame], grid: &Grid<'_>, view: &View<'_>, every_step: bool) -> String {
    let mut text = String::from("\n");
    let (mut told, mut queue): (HashSet<&str>, VecDeque<String>) = Default::default();
    let (mut skipped, mut bests, mut in_pass) = (0, 0, false);
    for (number, frame) in (1..).zip(frames) {
        match frame.kind {
            Kind::Enqueue => queue.push_back(spelled(&frame.cells).replace(' ', "")),
            Kind::Dequeue => drop(queue.pop_front()),
            _ => {}
        }
        in_pass |= frame.kind == Kind::Pass;
        bests += usize::from(frame.kind == Kind::Best);
        let is_news = told.insert(frame.template);
        if !(every_step
            || number <= OPENING
            || is_news
            || in_pass
            || frame.kind == Kind::Best
            || number == frames.len())
        {
            skipped += 1;
            continue;
        }
        if skipped > 0 {
            text += &format!(
                "{DIM}     … {}{DIM:#}\n",
                counted(std::mem::take(&mut skipped), "more step")
            );
        }
        text += &format!("{number:3}. {}\n", frame.sentence(grid));
        if matches!(frame.kind, Kind::Enqueue | Kind::Dequeue) {
            let front: Vec<&str> = queue.iter().take(3).map(String::as_str).collect();
            let rest = if queue.len() > front.len() {
                format!(", and {} more", queue.len() - front.len())
            } else {
                String::new()
            };
            text += &format!(
                "     queue: {}{rest}\n",
                if front.is_empty() { "empty".into() } else { front.join(", ") }
            );
        }
        let is_worth_drawing = match frame.kind {
            Kind::Best => bests <= DRAWN_BESTS,
            Kind::Enter | Kind::Leave | Kind::Listed | Kind::Pass | Kind::Enqueue => is_news,
            _ => false,
        };
        if every_step || is_worth_drawing {
            text += &indented(&draw(view, &frame.cells, frame.focus), 7);
        }
    }
    if !every_step && frames.len() > OPENING {
        text += &format!(
            "{DIM}That was {}; --all tells and draws every one.{DIM:#}\n",
            counted(frames.len(), "step")
        );
    }
    text
}

fn draw(view: &View<'_>, cells: &[Spot], focus: Option<Spot>) -> String {
    view.draw(|cell| match cell {
        _ if focus.and_then(on_grid) == Some(cell) => Mark::CURRENT,
        _ if cells.iter().any(|&spot| on_grid(spot) == Some(cell)) => Mark::PIECE,
        _ => Mark::NONE,
    })
}

fn closing(lesson: &Lesson<'_>, frames: &[Frame], view: &View<'_>, width: usize) -> Result<String> {
    let Lesson { grid, start, ref answer, .. } = *lesson;
    let from_start =
        frames.iter().rfind(|frame| frame.kind == Kind::Best).and_then(|frame| frame.sum);
    let mut text = from_start.map_or("\nNo piece fits from this start.\n".into(), |sum| {
        format!("\nThe best from this start is {sum}.\n")
    });
    match answer {
        Some(best) => {
            let around = View::around(grid, best.cells(), view.rows.len(), view.cols.len());
            let picture = around
                .draw(|cell| if best.cells().contains(&cell) { Mark::PIECE } else { Mark::NONE });
            text += &format!(
                "The same from every cell gives {BOLD}the whole board's answer: {}{BOLD:#}\n{}",
                best.sum(),
                indented(&picture, 4)
            );
        }
        None => text += "No tetromino fits anywhere on this board.\n",
    }

    let mut reached: Vec<Spot> =
        walks(grid, start)?.into_iter().flat_map(|frame| frame.cells).collect();
    reached.sort_unstable();
    reached.dedup();
    let picture = draw(view, &reached, Some((start.0 as isize, start.1 as isize)));
    text += &format!(
        "\nA walk of four cells from the start can reach {}:\n{}",
        counted(reached.len(), "cell"),
        indented(&picture, 4)
    );

    let side = 2 * REACH + 1;
    let walked: HashSet<Shape> =
        walks(&Grid::new(side, side, vec![1; side * side])?, (REACH, REACH))?
            .into_iter()
            .filter_map(|frame| frame.shape)
            .collect();
    let mut all = Query::new().orientations()?;
    all.sort_by_key(Shape::letter);
    let (found, missed): (Vec<Shape>, Vec<Shape>) =
        all.into_iter().partition(|shape| walked.contains(shape));
    text += &format!(
        "\nWith room enough, walks find {} orientations:\n{}",
        found.len(),
        indented(&side_by_side(&found, width - 4), 4)
    );
    let why = "A walk is a line with two ends, and a T has three";
    Ok(text
        + &format!(
            "\nThey miss {}. {why}:\n{}",
            missed.len(),
            indented(&side_by_side(&missed, width - 4), 4)
        ))
}

/// The steps of `dfs` before it turns to the Ts.
fn walks(grid: &Grid<'_>, start: Cell) -> Result<Vec<Frame>> {
    Ok(story::tell(grid, Method::Dfs, start)?
        .into_iter()
        .take_while(|frame| frame.kind != Kind::Pass)
        .collect())
}
