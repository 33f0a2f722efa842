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
use tetromax::{Cell, Grid, Solution, Value};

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
        let pieces: Vec<Piece<'_>> = solution
            .placements()
            .iter()
            .map(|placement| (placement.sum(), placement.cells()))
            .collect();
        match self {
            Self::Svg => svg(grid, &pieces, solution.bound()).map(String::into_bytes),
            Self::Png => raster::png(&figure::compose(grid, &pieces, solution.bound())),
        }
    }
}

/// A placement's sum and its sorted cells.
type Piece<'a> = (Value, &'a [Cell]);

/// The heat map as an SVG document. `pieces` are best first, and a `bound` marks them as not proven.
///
/// # Errors
/// If the image in it cannot be encoded.
pub fn svg(grid: &Grid<'_>, pieces: &[Piece<'_>], bound: Option<Value>) -> Result<String> {
    svg::document(&figure::compose(grid, pieces, bound))
}
