//! The options that write the solution to files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tetromax::{Grid, Layout, Solution};
use tetromax_terminal::{console, file};

use crate::report::answer::Answer;
use crate::report::{map, plot};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Files {
    /// Write the placements for a GIS: as polygons in .geojson, as their ranks in .tif, or as rows in .csv. May repeat
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Write a heat map with the placements outlined, as .svg or .png
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

/// GIS software keeps overviews and statistics beside a file, and goes on showing them.
fn warn_of_leftovers(path: &Path) {
    for ending in [".ovr", ".aux.xml"] {
        let mut leftover = path.as_os_str().to_owned();
        leftover.push(ending);
        if Path::new(&leftover).is_file() {
            let name = file::name(leftover.as_ref());
            console::say(&format!(
                "warning: {name} is from an earlier file, and GIS software may show that one's answer; delete it"
            ));
        }
    }
}

impl Files {
    /// Refuses, before the solving, a file that could not be written after it.
    pub fn check(&self, inputs: &[&Path]) -> Result<()> {
        for path in &self.output {
            map::Kind::of(path)?;
            file::check_output(path, inputs.iter().copied())?;
        }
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

    pub fn write(
        &self,
        solution: &Solution,
        layout: &Layout,
        grid: Option<&Grid<'_>>,
    ) -> Result<()> {
        for path in &self.output {
            let kind = map::Kind::of(path)?;
            file::write(path, &kind.render(layout, &Answer::from(solution))?)?;
            if let Some(caveat) = kind.caveat(layout.map()) {
                console::say(&format!("note: {}: {caveat}", file::name(path)));
            }
            warn_of_leftovers(path);
        }
        if let (Some(path), Some(grid)) = (&self.plot, grid) {
            let kind = plot::Kind::of(path)?;
            file::write(path, &kind.render(grid, layout.map(), solution)?)?;
        }
        Ok(())
    }
}
