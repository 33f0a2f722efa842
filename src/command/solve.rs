//! `tetromax solve`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tetromax::{Amount, AreaUnit, Length, Map, Method, Query, Solution, Unit, Value};
use tetromax_terminal::input::{Input, say_notes};
use tetromax_terminal::{
    Exit, Lang, Language, console, one_of, parse_seconds, textbook_names, wording,
};

use super::masks::Masks;
use super::monitor::Monitor;
use super::output::Files;
use super::piece::{PieceArgs, Typed};
use crate::report::answer::radius_on_map;
use crate::report::{json, show};

/// A screenful. `--json` has them all.
const NOTED_CENTRES: usize = 20;

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    piece: PieceArgs,

    /// With --disc: it may hang over missing cells and the grid's edge, which add nothing
    #[arg(long, help_heading = "Piece")]
    overhang: bool,
    /// The smallest disc that holds this sum, or a share of the grid's such as 50%. With --cover: the fewest discs that do
    #[arg(long, value_name = "AMOUNT", help_heading = "Piece")]
    reach: Option<Amount>,

    /// The smallest sum instead of the largest
    #[arg(long, help_heading = "Goal")]
    min: bool,
    /// The best placement, then the best that shares no cell with it, and so on
    #[arg(long, value_name = "N", help_heading = "Goal")]
    top: Option<usize>,
    /// With --top: the N best distinct placements, even if they share cells, which then count in each
    #[arg(long, help_heading = "Goal")]
    allow_overlap: bool,

    /// With --top: placements keep this far from each other, edge to edge; in cells, or such as 2km
    #[arg(long, value_name = "DISTANCE", help_heading = "Goal")]
    apart: Option<Typed<Length>>,
    /// With --top: the N placements with the best total, chosen together
    #[arg(long, help_heading = "Goal")]
    joint: bool,
    /// With --disc: the --top N discs that cover the most together, or the fewest for --reach; a shared cell counts once
    #[arg(long, help_heading = "Goal")]
    cover: bool,

    #[command(flatten)]
    masks: Masks,

    /// Draw the grid, or a window of it, with the piece marked
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    show: bool,
    /// Print one JSON object, with the cells
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// With --json: leave out the cells, their labels and their coordinates
    #[arg(long, requires = "json", help_heading = "Output")]
    brief: bool,
    #[command(flatten, next_help_heading = "Output")]
    lang: Lang,
    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    input: Input,
    /// Missing cells count as this value, and may be covered
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = parse_value, help_heading = "Input")]
    fill: Option<Value>,
    /// The values are amounts for each km2, ha or other unit of area; each is multiplied by its cell's area
    #[arg(long, value_name = "UNIT", help_heading = "Input")]
    density: Option<AreaUnit>,

    /// auto is the tuned engine; the others are the textbook tetromino methods
    #[arg(long, default_value = "auto", value_parser = one_of::<Method>(["auto"].into_iter().chain(textbook_names())), help_heading = "Method")]
    method: Method,
    /// The most threads to use; never changes the answer [default: all cores where that pays]
    #[arg(long, value_name = "N", help_heading = "Method")]
    threads: Option<usize>,
    /// Stop a long search, and report the best so far with a bound
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Method")]
    time_limit: Option<Duration>,
    /// Stop once the bound is within this many percent of the best sum
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, help_heading = "Method")]
    tolerance: Option<f64>,
}

fn parse_value(text: &str) -> Result<Value, &'static str> {
    let value = text.parse().map(Value::Integer).or_else(|_| text.parse().map(Value::Decimal));
    value.map_err(|_| "expected a number")
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%').parse().map_err(|_| "expected a number of percent, such as 0.5")
}

impl Args {
    pub(super) fn run(self) -> Result<Exit> {
        let (language, monitor) = (self.lang.choose(), Arc::new(Monitor::default()));
        let mut query = monitor.follow(self.query()?);
        if !self.piece.is_tetromino() || self.top.is_some() || self.reach.is_some() {
            monitor.stop_on_ctrl_c();
        }
        let others = self.piece.footprint.iter().chain(self.masks.paths()).map(PathBuf::as_path);
        let inputs: Vec<&Path> = others.chain(self.input.path()).collect();
        self.files.check(&inputs)?;

        let name = self.input.name();
        let (solution, layout, grid) = if self.show || self.files.need_grid() {
            let (grid, layout) = self.input.load(&query)?;
            if let Some(map) = layout.map() {
                query = query.map(map);
            }
            let solved = query.solve(&grid);
            monitor.finish();
            (solved.with_context(|| name.clone())?, layout, Some(grid))
        } else {
            let solved = self.input.read(|reader| query.solve_reader(reader));
            monitor.finish();
            let (solution, layout) = solved?;
            say_notes(&name, &layout);
            (solution, layout, None)
        };
        let centres = if self.json { Vec::new() } else { centres(&solution, layout.map()) };
        for note in solution.notes().iter().chain(&centres) {
            console::say(&format!("note: {name}: {note}"));
        }
        wording::warn(&name, solution.warnings());
        self.files.write(&solution, &layout, grid.as_ref())?;

        let mut text = if self.json {
            let mut report = json::brief(&solution, (layout.rows(), layout.cols()), layout.map());
            if !self.brief {
                json::add_cells(&mut report, &solution, &layout)?;
            }
            format!("{report}\n")
        } else {
            sums(&solution)
        };
        if let (true, Some(grid)) = (self.show, &grid) {
            text += &show::solution(&solution, grid, &layout, language, console::width());
        }
        console::print(&text)?;
        Ok(conclude(&solution, language))
    }

    fn query(&self) -> Result<Query> {
        let started = Instant::now();
        let mut query = Query::new().minimize(self.min).method(self.method);
        query = query.allow_overlap(self.allow_overlap).joint(self.joint).cover(self.cover);
        query = self.masks.add_to(query.overhang(self.overhang))?;
        if let Some(amount) = self.reach {
            query = query.reach(amount);
        }
        if let Some(top) = self.top {
            query = query.top(top);
        }
        if let Some(Typed(distance, text)) = &self.apart {
            query = query.apart(*distance).typed_as(text);
        }
        if let Some(value) = self.fill {
            query = query.fill(value);
        }
        if let Some(unit) = self.density {
            query = query.density(unit);
        }
        if let Some(threads) = self.threads {
            query = query.threads(threads);
        }
        if let Some(limit) = self.time_limit {
            query = query.deadline(started + limit);
        }
        if let Some(percent) = self.tolerance {
            query = query.tolerance(percent);
        }
        let query = self.piece.add_to(query)?;
        query.validate()?;
        Ok(query)
    }
}

/// Where the first discs lie, and how large the one is that `--reach` found.
fn centres(solution: &Solution, map: Option<&Map>) -> Vec<String> {
    let placements = solution.placements();
    let mut notes = Vec::new();
    for (rank, placement) in (1..).zip(placements).take(NOTED_CENTRES) {
        let Some((row, col)) = placement.centre() else { continue };
        let disc = if placements.len() == 1 { "the disc".into() } else { format!("disc {rank}") };
        let mut note = format!("{disc} has its centre at row {row}, column {col} (from 0)");
        if let Some((x, y)) = map.map(|map| map.centre((row, col))) {
            _ = write!(note, ", which is x {}, y {}", Value::from(x), Value::from(y));
        }
        let is_in_degrees = map.is_some_and(|map| map.unit() == Unit::Degrees);
        let lonlat = map.and_then(|map| map.centre_lonlat((row, col))).filter(|_| !is_in_degrees);
        if let Some((longitude, latitude)) = lonlat {
            _ = write!(note, ", longitude {longitude:.5}, latitude {latitude:.5}");
        }
        notes.push(note);
    }
    notes.extend(solution.radius().map(|radius| match map {
        Some(_) => format!("its radius is {}", radius_on_map(radius)),
        None => format!("its radius is {} cells", Value::from(radius)),
    }));
    notes
}

fn sums(solution: &Solution) -> String {
    let mut text = String::new();
    for placement in solution.placements() {
        _ = writeln!(text, "{}", placement.sum());
    }
    text
}

fn conclude(solution: &Solution, language: Language) -> Exit {
    let Some(shortfall) = solution.shortfall() else { return Exit::Success };
    console::say(&wording::shortfall(shortfall, language));
    if solution.is_optimal() { Exit::Negative } else { Exit::Unproven }
}
