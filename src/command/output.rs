//! The options that write the solution to files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tetromax::{Grid, Layout, Solution};

use crate::report::plot;
use crate::system::file;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Files {
    /// Write a heat map with the placements outlined, as .svg or .png
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl Files {
    /// Refuses, before the solving, a file that could not be written after it.
    pub fn check(&self, inputs: &[&Path]) -> Result<()> {
        if let Some(path) = &self.plot {
            plot::Kind::of(path)?;
            file::check_output(path, inputs.iter().copied())?;
        }
        Ok(())
    }

    /// Whether [`write`](Self::write) needs the grid's values.
    pub fn need_grid(&self) -> bool {
        self.plot.is_some()
    }

    pub fn write(&self, solution: &Solution, _: &Layout, grid: Option<&Grid<'_>>) -> Result<()> {
        if let (Some(path), Some(grid)) = (&self.plot, grid) {
            file::write(path, &plot::Kind::of(path)?.render(grid, solution)?)?;
        }
        Ok(())
    }
}
