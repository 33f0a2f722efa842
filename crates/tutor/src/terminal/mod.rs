//! A lesson in the terminal: the method's code, its steps from one start, and what they add up to.

mod closing;
mod steps;

use anyhow::Result;
use tetromax::{Cell, Method, Shape};

use super::story::{self, Event, Frame, spot_of};
use super::{Lesson, REACH, code, words};
use tetromax_terminal::Language;
use tetromax_terminal::draw::{BOLD, DIM, View, captioned, indented, wrapped};

/// A board of so many columns is drawn whole, if it fits: the exercise's widest sample has as many.
const WHOLE_COLS: usize = 10;

/// How far listings and drawings are set in.
const INDENT: usize = 4;

/// One method from one start, as it is to be printed.
struct Run<'a> {
    lesson: &'a Lesson<'a>,
    method: Method,
    start: Cell,
    frames: Vec<Frame>,
    view: View<'a>,
    width: usize,
}

pub fn lesson(
    lesson: &Lesson<'_>,
    method: Method,
    start: Cell,
    every_step: bool,
    width: usize,
) -> Result<String> {
    let frames = story::narrate(lesson.grid, method, start)?;
    let view = view_around(lesson, &[start], width);
    let run = Run { lesson, method, start, frames, view, width };
    let sections = [
        opening(&run),
        orientations(&run),
        steps::steps(&run, every_step),
        closing::closing(&run)?,
    ];
    Ok(sections.concat())
}

/// At least all that a piece on `cells` can reach.
fn view_around<'a>(lesson: &Lesson<'a>, cells: &[Cell], width: usize) -> View<'a> {
    let side = 2 * REACH + 1;
    let view = |cols| View::around(lesson.grid, cells, side, cols).labelled(lesson.layout);
    let whole = view(WHOLE_COLS);
    if lesson.grid.cols() <= WHOLE_COLS && whole.width() + steps::MARGIN <= width {
        whole
    } else {
        view(side)
    }
}

fn opening(run: &Run<'_>) -> String {
    let Run { method, width, .. } = *run;
    let language = run.lesson.language;
    let start = words::spelled(&[spot_of(run.start)]);
    let title =
        language.pick(format!("{method}, from {start}"), format!("{method}, 시작 칸 {start}"));
    let mut text =
        format!("{BOLD}{title}{BOLD:#}\n{}\n", wrapped(words::idea(method, language), width));
    for (number, line) in (1..).zip(code::listing(method, run.lesson.has_holes)) {
        let comment = line.comment(language);
        text += &format!("{DIM}{number:INDENT$}{DIM:#}  {}{DIM}{comment}{DIM:#}\n", line.code);
    }
    let key = language.pick(
        "Cells are (row,column). [ ] marks the walk or the piece, < > the cell in question, and ( ) what is blocked or does not fit; x is off the board.",
        "칸은 (행,열)로 적습니다. 경로나 조각은 [ ], 지금 보는 칸은 < >, 갈 수 없거나 놓을 수 없는 칸은 ( ), 보드 밖은 x로 표시합니다.",
    );
    text += "\n";
    text += &wrapped(key, width);
    if let Some(caption) = run.view.caption(language) {
        let english = format!("The drawings show {caption}.");
        text += &wrapped(&language.pick(english, format!("그림은 {caption}입니다.")), width);
    }
    text
}

/// The turns and mirror images that `transform` makes, a row for each piece.
fn orientations(run: &Run<'_>) -> String {
    let language = run.lesson.language;
    let is_same_piece = |_: &Frame, next: &Frame| {
        !matches!(next.event, Event::Orientation { mirrored: false, turns: 0, .. })
    };
    let mut text = String::new();
    for frames in run.frames.chunk_by(is_same_piece) {
        let mut drawings: Vec<(String, Shape)> = Vec::new();
        let mut new = 0;
        for frame in frames {
            if let (Event::Orientation { mirrored, turns, is_new }, Some(shape)) =
                (frame.event, &frame.shape)
            {
                let name = orientation_name(mirrored, turns, language);
                drawings.push((if is_new { name } else { format!("({name})") }, shape.clone()));
                new += usize::from(is_new);
            }
        }
        let Some((_, first)) = drawings.first() else { continue };
        let letter = String::from_iter(first.letter());
        let heading = language.pick(
            format!("Turn the {letter} piece, then its mirror image: {new} new, and the repeats in ( ) are dropped."),
            format!("{letter} 조각을 돌리고, 뒤집어서 다시 돌립니다. 새 모양은 {new}가지이고, ( ) 안의 중복은 버립니다."),
        );
        text += "\n";
        text += &wrapped(&heading, run.width);
        text += &indented(&captioned(&drawings, run.width - INDENT), INDENT);
    }
    text
}

fn orientation_name(mirrored: bool, turns: u8, language: Language) -> String {
    if mirrored {
        language.pick(format!("mirror+{turns}"), format!("대칭+{turns}"))
    } else {
        language.pick(format!("turn {turns}"), format!("회전 {turns}"))
    }
}
