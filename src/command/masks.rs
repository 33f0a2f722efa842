//! The options that say where a piece may lie.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tetromax::{Mask, Query};
use tetromax_terminal::{file, input};

#[derive(clap::Args, Default)]
#[command(
    next_help_heading = "Masks (a grid of the same size, GeoJSON, or a table with longitude and latitude)"
)]
pub struct Masks {
    /// No piece covers these cells. May repeat
    #[arg(long, value_name = "MASK")]
    exclude: Vec<PathBuf>,
    /// No piece leaves these cells
    #[arg(long, value_name = "MASK")]
    within: Option<PathBuf>,
    /// A disc's centre is one of these cells: the candidate sites
    #[arg(long, value_name = "MASK")]
    centres: Option<PathBuf>,
    /// These cells count as an earlier placement, and --apart holds from them
    #[arg(long, value_name = "MASK")]
    existing: Option<PathBuf>,
}

impl Masks {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.exclude.iter().chain(&self.within).chain(&self.centres).chain(&self.existing)
    }

    pub fn add_to(&self, mut query: Query) -> Result<Query> {
        for path in &self.exclude {
            query = query.exclude(read(path)?);
        }
        if let Some(path) = &self.within {
            query = query.within(read(path)?);
        }
        if let Some(path) = &self.centres {
            query = query.centres(read(path)?);
        }
        if let Some(path) = &self.existing {
            query = query.existing(read(path)?);
        }
        Ok(query)
    }
}

fn read(path: &Path) -> Result<Mask> {
    let name = format!("the mask {}", file::name(path));
    let (mask, layout) = Mask::from_file(path).context(name.clone())?;
    input::say_notes(&name, &layout);
    Ok(mask)
}
