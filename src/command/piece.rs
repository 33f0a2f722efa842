//! The options that choose the piece.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tetromax::{Orient, Query, ReadOptions, Shape};

use super::{input, one_of};
use crate::system::file;

#[derive(clap::Args)]
#[command(next_help_heading = "Piece")]
pub struct Piece {
    /// Any connected piece of exactly K cells [default: 4]
    #[arg(short = 'k', long, value_name = "K")]
    size: Option<usize>,
    /// With --size: cells that touch at a corner are connected too
    #[arg(long)]
    diagonal: bool,
    /// Only these tetrominoes, out of I,O,T,S,Z,J,L
    #[arg(long, value_name = "LETTERS", value_delimiter = ',', value_parser = Shape::tetromino)]
    shapes: Vec<Shape>,
    /// A piece of your own, such as '##./.##'; it may have holes or gaps. May repeat
    #[arg(long, value_name = "DRAWING")]
    shape: Vec<Shape>,
    /// A piece from a grid file: its cells that are neither zero nor missing. May repeat
    #[arg(long, value_name = "FILE")]
    pub footprint: Vec<PathBuf>,
    /// For given pieces: turn and mirror, only turn, or keep as drawn [default: free]
    #[arg(long, value_parser = one_of::<Orient>(["free", "rotate", "fixed"]))]
    orient: Option<Orient>,
}

impl Piece {
    pub fn query(&self) -> Result<Query> {
        let mut shapes: Vec<Shape> = self.shapes.iter().chain(&self.shape).cloned().collect();
        for path in &self.footprint {
            let name = format!("the footprint {}", file::name(path));
            let read = input::open(path, &ReadOptions::new()).and_then(|reader| reader.into_grid());
            let (grid, layout) =
                read.map_err(|error| without_flags(&error)).context(name.clone())?;
            input::say_notes(&name, &layout);
            shapes.push(Shape::from_footprint(&grid).context(name)?);
        }
        let mut query = Query::new().diagonal(self.diagonal);
        if !shapes.is_empty() {
            query = query.shapes(shapes);
        }
        query = self.size.into_iter().fold(query, Query::size);
        Ok(self.orient.into_iter().fold(query, Query::orient))
    }
}

/// The reader's hints name flags, which do not reach a footprint.
fn without_flags(error: &tetromax::Error) -> anyhow::Error {
    let message = error.to_string();
    match message.split_once("\nhint: ").filter(|(_, hint)| hint.contains("--")) {
        Some((fault, _)) => anyhow::anyhow!(
            "{fault}\nhint: the input flags do not apply to a footprint; start it with a line \"ROWS COLS\" and split its values by blanks, or save it as .npy"
        ),
        None => anyhow::anyhow!(message),
    }
}
