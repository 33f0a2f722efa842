//! A footprint or a mask from a file, which no reading option reaches.

use std::path::Path;

use super::mask::Mask;
use super::query::Query;
use crate::grid::Grid;
use crate::message::{Error, Result};
use crate::read::{Layout, ReadOptions, Reader, foreign_shapes, is_geojson, read_shapes};

impl Query {
    /// As [`footprint`](Self::footprint), for a file in any format. It also says how that was read.
    ///
    /// # Errors
    /// As for [`footprint`](Self::footprint), and if the file cannot be read as a grid.
    pub fn footprint_file(self, path: impl AsRef<Path>) -> Result<(Self, Layout)> {
        let path = path.as_ref();
        if is_geojson(path) || foreign_shapes(path).is_some() {
            return Err(Error::input("a footprint is a grid, and this file holds shapes").hint(
                "with the file in the grid's projection, and its cell size: `gdal_rasterize -burn 1 -tr WIDTH HEIGHT -tap -ot Byte FILE out.tif`",
            ));
        }
        let (grid, layout) = read(&self, path, "write it as bare zeros and ones, or as .npy")?;
        Ok((self.footprint(&grid, layout.map())?, layout))
    }
}

impl Mask {
    /// As [`from_grid`](Self::from_grid), for a grid's file in any format; or the shapes of a GeoJSON
    /// file; or the points of a table with columns called longitude and latitude. It also says how that
    /// was read.
    ///
    /// # Errors
    /// If the file is none of these.
    pub fn from_file(path: impl AsRef<Path>) -> Result<(Self, Layout)> {
        if let Some((shapes, layout)) = read_shapes(path.as_ref())? {
            return Ok((Self::of_shapes(shapes), layout));
        }
        let hint = "write it as bare zeros and ones, or as .npy; a table of points needs columns called longitude and latitude";
        let (grid, layout) = read(&Query::new().threads(1), path.as_ref(), hint)?;
        Ok((Self::from_grid(&grid, layout.map()), layout))
    }
}

fn read(query: &Query, path: &Path, hint: &str) -> Result<(Grid<'static>, Layout)> {
    let (grid, mut layout) = Reader::open(path, &ReadOptions::for_mask())
        .and_then(|reader| query.load(reader))
        .map_err(|error| error.without_options(hint))?;
    layout.drop_warnings_that_name_options();
    Ok((grid, layout))
}
