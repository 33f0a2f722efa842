//! The numbered steps of a lesson in the terminal: all of them, or those that teach something new.

use std::collections::{HashSet, VecDeque};

use tetromax::Method;
use tetromax_terminal::Language;
use tetromax_terminal::draw::{DIM, Mark, View, counted, indented, wrapped};

use super::Run;
use crate::story::{Event, Frame};
use crate::{code, words};

/// Unless every step is wanted, the first few are narrated: enough to reach a piece and turn back.
const OPENING: usize = 10;

/// Later new bests get only their sentence, so that a rising board does not fill the screen.
const DRAWN_BESTS: usize = 3;

/// The columns that a step's number takes.
pub const MARGIN: usize = 5;

pub fn steps(run: &Run<'_>, every_step: bool) -> String {
    let language = run.lesson.language;
    let mut text = String::from("\n");
    let mut store = Store { method: run.method, entries: VecDeque::new() };
    let mut seen: HashSet<Event> = HashSet::new();
    let mut skipped = 0;
    let mut bests = 0;
    let mut is_at_tees = false;
    for (number, frame) in (1..).zip(&run.frames) {
        if matches!(frame.event, Event::Orientation { .. }) {
            // These are drawn side by side, above.
            continue;
        }
        store.follow(frame);
        bests += usize::from(frame.event.is_new_best());
        is_at_tees |= matches!(frame.event, Event::Tees | Event::Cross { .. });
        let is_first_of_its_kind = seen.insert(frame.event);
        let is_notable = number <= OPENING
            || is_first_of_its_kind
            || is_at_tees
            || frame.event.is_new_best()
            || number == run.frames.len();
        if !every_step && !is_notable {
            skipped += 1;
            continue;
        }

        if skipped > 0 {
            let more = language.pick(counted(skipped, "more step"), format!("{skipped}단계 생략"));
            text += &format!("{DIM}{:MARGIN$}… {more}{DIM:#}\n", "");
            skipped = 0;
        }
        text += &numbered(run, number, frame);
        if let Some(contents) = store.contents(frame.event, language) {
            text += &indented(&wrapped(&contents, run.width - MARGIN), MARGIN);
        }
        let is_worth_drawing = match frame.event {
            _ if is_at_tees => true,
            Event::Blocked(_) | Event::Dequeue => false,
            Event::Compare { .. } => frame.event.is_new_best() && bests <= DRAWN_BESTS,
            _ => is_first_of_its_kind,
        };
        if every_step || is_worth_drawing {
            text += &indented(&draw(&run.view, frame), MARGIN);
        }
    }
    if !every_step && run.frames.len() > OPENING {
        let count = run.frames.len();
        let footer = language.pick(
            format!("That was {count} steps; --all describes and draws every one."),
            format!(
                "모두 {count}단계입니다. --all 옵션을 붙이면 모든 단계를 그림과 함께 보여 줍니다."
            ),
        );
        text += &format!("{DIM}{}{DIM:#}\n", wrapped(&footer, run.width).trim_end());
    }
    text
}

fn numbered(run: &Run<'_>, number: usize, frame: &Frame) -> String {
    let language = run.lesson.language;
    let template = words::template(run.method, frame.event, language);
    let mut sentence = words::sentence(frame, run.lesson.grid, template);
    if let Some(index) = code::line_of(run.method, run.lesson.has_holes, frame.event) {
        let line = index + 1;
        let place = language.pick(format!("line {line}"), format!("{line}번 줄"));
        sentence += &format!(" {DIM}[{place}]{DIM:#}");
    }
    let lines = indented(&wrapped(&sentence, run.width - MARGIN), MARGIN);
    format!("{:>MARGIN$}{}", format!("{number}. "), lines.trim_start())
}

fn draw(view: &View<'_>, frame: &Frame) -> String {
    let (cell_mark, focus_mark) = match frame.event {
        Event::Misfit(_) => (Mark::WRONG, Mark::WRONG),
        Event::Blocked(_) | Event::NoStart => (Mark::PIECE, Mark::WRONG),
        _ => (Mark::PIECE, Mark::CURRENT),
    };
    let spots = [&frame.cells, frame.focus.as_slice()].concat();
    view.draw_with(&spots, |spot| {
        if frame.focus == Some(spot) {
            focus_mark
        } else if frame.cells.contains(&spot) {
            cell_mark
        } else {
            Mark::NONE
        }
    })
}

/// The queue of `bfs`, or the list of `collect`.
struct Store {
    method: Method,
    entries: VecDeque<String>,
}

impl Store {
    fn is_added_to(&self, event: Event) -> bool {
        match event {
            Event::Start => self.method == Method::Bfs,
            Event::Enqueue | Event::Listed => true,
            _ => false,
        }
    }

    fn follow(&mut self, frame: &Frame) {
        if self.is_added_to(frame.event) {
            self.entries.push_back(words::spelled(&frame.cells).replace(' ', ""));
        } else if frame.event == Event::Dequeue {
            self.entries.pop_front();
        }
    }

    /// Its length and both its ends, after a step that changes it.
    fn contents(&self, event: Event, language: Language) -> Option<String> {
        if !self.is_added_to(event) && event != Event::Dequeue {
            return None;
        }
        let name = match event {
            Event::Listed => language.pick("list", "목록"),
            _ => language.pick("queue", "큐"),
        };
        let entries: Vec<&str> = self.entries.iter().map(String::as_str).collect();
        let shown = match entries[..] {
            [] => return Some(format!("{name}: {}", language.pick("empty", "비어 있음"))),
            [first, _, _, .., last] => format!("{first}, …, {last}"),
            _ => entries.join(", "),
        };
        let count = entries.len();
        let count = language.pick(format!("{count} in all"), format!("모두 {count}개"));
        Some(format!("{name}: {shown} ({count})"))
    }
}
