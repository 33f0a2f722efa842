//! `tetromax explain`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tetromax::{Cell, Method, Query};

use super::input::Input;
use super::{Exit, one_of, textbook_names};
use crate::system::{console, file};
use crate::tutor::{Lesson, compare, page, terminal};

pub const EXAMPLES: &str = "\
Examples:
  tetromax explain board.txt
  tetromax explain board.txt --method bfs --start 2,3 --all
  tetromax explain board.txt --html lesson.html
  tetromax explain board.txt --compare";

#[derive(clap::Args)]
pub struct Args {
    /// The textbook method
    #[arg(long, default_value = "dfs", value_parser = one_of::<Method>(textbook_names()))]
    method: Method,
    /// The cell to start from, counted from 0
    #[arg(long, value_name = "ROW,COL", default_value = "0,0", value_parser = parse_cell)]
    start: Cell,
    /// Tell and draw every step
    #[arg(long, conflicts_with = "html")]
    all: bool,
    /// Write a page that plays the steps and works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Run all methods on the whole board, and tabulate what each costs
    #[arg(long, conflicts_with_all = ["method", "start", "all", "html"])]
    compare: bool,
    #[command(flatten)]
    input: Input,
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let numbers = text
        .trim_matches(['(', ')'])
        .split_once(',')
        .and_then(|(row, col)| row.trim().parse().ok().zip(col.trim().parse().ok()));
    numbers.ok_or("expected a row and a column from 0, such as 2,3")
}

impl Args {
    pub(super) fn run(self) -> Result<Exit> {
        self.html.iter().try_for_each(|path| file::check_output(path, self.input.path()))?;
        let (grid, _) = self.input.load()?;
        let answer = Query::new().solve(&grid).with_context(|| self.input.name())?.best().cloned();
        let lesson = Lesson { grid: &grid, method: self.method, start: self.start, answer };
        // This refuses a start outside the grid, before anything is laid out around it.
        self.method.trace(&grid, Some(self.start), |_| {})?;

        if self.compare {
            console::print(&compare::table(&grid)?)?;
        } else if let Some(path) = &self.html {
            // The page may be handed on, so it names the file and not its folder.
            let name = self
                .input
                .path()
                .and_then(|path| path.file_name())
                .map_or(self.input.name().into(), |name| name.to_string_lossy());
            let (page, message) = page::render(&lesson, &name)?;
            file::write(path, page.as_bytes())?;
            message.iter().for_each(|message| console::say(&format!("note: {message}")));
            console::say(&format!("wrote {}; open it in a browser", file::name(path)));
        } else {
            console::print(&terminal::lesson(&lesson, self.all, console::width().min(100))?)?;
        }
        Ok(if lesson.answer.is_some() { Exit::Success } else { Exit::Negative })
    }
}
