//! `--plot`: a heat map with the placements outlined.
//!
//! [`figure`] lays out [`panel`]s and a legend as a [`scene`] of a few kinds of item, which [`svg`](mod@svg)
//! and [`raster`] then write. So both formats show the same picture.

mod figure;
mod panel;
mod raster;
mod scale;
mod scene;
mod svg;

use std::path::Path;

use anyhow::{Result, bail};
use tetromax::{Grid, Solution};

use crate::system::file;

#[derive(Clone, Copy)]
pub enum Kind {
    Svg,
    Png,
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => Ok(Self::Svg),
            Some(extension) if extension == "png" => Ok(Self::Png),
            _ => bail!("--plot writes .svg or .png, and {} ends in neither", file::name(path)),
        }
    }

    pub fn render(self, grid: &Grid<'_>, solution: &Solution) -> Result<Vec<u8>> {
        match self {
            Self::Svg => svg(grid, solution).map(String::into_bytes),
            Self::Png => raster::png(&figure::compose(grid, solution)),
        }
    }
}

/// The heat map as an SVG document.
///
/// # Errors
/// If the image in it cannot be encoded.
pub fn svg(grid: &Grid<'_>, solution: &Solution) -> Result<String> {
    svg::document(&figure::compose(grid, solution))
}
