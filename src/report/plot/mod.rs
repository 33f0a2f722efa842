//! `--plot`: a heat map with the placements outlined.
//!
//! [`figure`] lays out [`panel`]s and a legend as a [`scene`] of a few kinds of item, which [`svg`](mod@svg)
//! and [`raster`] then write. So both formats show the same picture.

mod digits;
mod figure;
mod frame;
mod masks;
mod outline;
mod panel;
mod raster;
mod scale;
mod scene;
mod svg;
mod titles;

use std::path::Path;

use anyhow::{Result, bail};
use masks::Masks;
use tetromax::{Grid, Map, Solution};
use tetromax_terminal::file;

use super::answer::Answer;

/// Beyond this many, the badges of placements would hide the grid.
const MOST_PLACEMENTS: usize = 999;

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

    pub fn render(
        self,
        grid: &Grid<'_>,
        map: Option<&Map>,
        solution: &Solution,
    ) -> Result<Vec<u8>> {
        let scene = figure::compose(grid, map, &solution.into(), &Masks::of(solution));
        match self {
            Self::Svg => svg::document(&scene).map(String::into_bytes),
            Self::Png => raster::png(&scene),
        }
    }
}

/// The heat map as an SVG document.
///
/// # Errors
/// If the image in it cannot be encoded.
pub fn heat_map(grid: &Grid<'_>, map: Option<&Map>, answer: &Answer) -> Result<String> {
    svg::document(&figure::compose(grid, map, answer, &Masks::default()))
}
