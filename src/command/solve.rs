//! `tetromax solve`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tetromax::{Method, Query, Solution};

use super::input::{Input, say_notes};
use super::monitor::Monitor;
use super::output::Files;
use super::piece::Piece;
use super::{Exit, one_of, parse_seconds, textbook_names};
use crate::report::{json, show};
use crate::system::console;

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    piece: Piece,

    /// The smallest sum instead of the largest
    #[arg(long, help_heading = "Goal")]
    min: bool,
    /// The best placement, then the best that shares no cell with it, and so on
    #[arg(long, value_name = "N", help_heading = "Goal")]
    top: Option<usize>,
    /// With --top: the N best distinct placements, even if they share cells
    #[arg(long, help_heading = "Goal")]
    allow_overlap: bool,

    /// Draw the grid, or a window of it, with the piece marked
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    show: bool,
    /// Print one JSON object, with the cells
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    input: Input,

    /// auto is the tuned engine; the others are the textbook tetromino methods
    #[arg(long, default_value = "auto", value_parser = one_of::<Method>(["auto"].into_iter().chain(textbook_names())), help_heading = "Method")]
    method: Method,
    /// The most threads to use; never changes the answer [default: all cores where that pays]
    #[arg(long, value_name = "N", help_heading = "Method")]
    threads: Option<usize>,
    /// Stop a long search, and report the best so far with a bound
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Method")]
    time_limit: Option<Duration>,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit> {
        let monitor = Arc::new(Monitor::default());
        let query = monitor.follow(self.query()?);
        if self.piece.may_be_slow() || self.top.is_some() {
            monitor.stop_on_ctrl_c();
        }
        let footprints = self.piece.footprint.iter().map(PathBuf::as_path);
        let inputs: Vec<&Path> = footprints.chain(self.input.path()).collect();
        self.files.check(&inputs)?;

        let (solution, layout, grid) = if self.show || self.files.need_grid() {
            let (grid, layout) = self.input.load()?;
            let solution = query.solve(&grid).with_context(|| self.input.name())?;
            monitor.finish();
            (solution, layout, Some(grid))
        } else {
            let (solution, layout) = self.input.read(|reader| query.solve_reader(reader))?;
            monitor.finish();
            say_notes(&self.input.name(), &layout);
            (solution, layout, None)
        };
        self.files.write(&solution, &layout, grid.as_ref())?;
        let drawing = match &grid {
            Some(grid) if self.show => show::solution(&solution, grid, &layout, console::width()),
            _ => String::new(),
        };

        let sums = || {
            solution
                .placements()
                .iter()
                .map(|placement| format!("{}\n", placement.sum()))
                .collect::<String>()
        };
        console::print(&if self.json {
            format!("{}\n", json::solution(&solution, &layout))
        } else {
            sums() + &drawing
        })?;
        Ok(conclude(&solution, layout.rows(), layout.cols()))
    }

    fn query(&self) -> Result<Query> {
        let deadline = self.time_limit.map(|limit| Instant::now() + limit);
        let mut query = self
            .piece
            .query()?
            .minimize(self.min)
            .allow_overlap(self.allow_overlap)
            .method(self.method);
        query = self.top.into_iter().fold(query, Query::top);
        query = self.threads.into_iter().fold(query, Query::threads);
        query = deadline.into_iter().fold(query, Query::deadline);
        query.validate()?;
        Ok(query)
    }
}

fn conclude(solution: &Solution, rows: usize, cols: usize) -> Exit {
    match (solution.best(), solution.bound()) {
        (None, _) => {
            console::say(&format!("no placement fits on this {rows}x{cols} grid"));
            Exit::Negative
        }
        (Some(best), Some(bound)) => {
            let first = if best.sum() == bound {
                "the first sum is proven, but the rest of the list is not".into()
            } else {
                format!("no sum is better than {bound}")
            };
            console::say(&format!(
                "stopped early, so this is the best so far and not proven optimal: {first}"
            ));
            Exit::Unproven
        }
        (Some(_), None) => Exit::Success,
    }
}
