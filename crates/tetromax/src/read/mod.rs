//! Bytes to rows of numbers.
//!
//! [`source`] unwraps the bytes, a module in [`format`] reads their start and sets up a decoder
//! ([`text`] or [`binary`]), and [`stream`] runs that decoder over [`chunks`] of the rest.

mod bands;
mod binary;
mod chunks;
mod encoding;
mod format;
mod label_list;
mod layout;
mod lines;
mod mapped;
mod nodata;
mod options;
mod position;
mod range;
mod shapes;
mod source;
mod stream;
mod summary;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use encoding::Encoding;
pub use layout::Layout;
use mapped::ArrayFile;
pub use options::{Format, ReadOptions};
pub use range::CellRange;
pub(crate) use shapes::{foreign_shapes, geojson, is_geojson, read_shapes};
use source::Image;
use stream::{ByteStream, Consumer, RowBlocks, Stream};
pub use summary::Summary;
#[cfg(fuzzing)]
pub use text::compare_parsers;

use crate::grid::{Cells, Grid};
use crate::machine::Machine;
use crate::map::{Map, Projection};
use crate::message::{Error, Hint, Result, Setting};

/// The most cells that are read into memory. A stream has no such limit.
const MAX_CELLS: usize = 2_000_000_000;

/// A header is believed once its size over this has arrived. Room for all of it is then had or refused.
const PROVING_PART: usize = 16;

/// An input whose format is known, and whose numbers are still to be read.
///
/// Give it to [`Query::solve_reader`](crate::Query::solve_reader), which streams it where it can.
///
/// ```
/// use tetromax::{ReadOptions, Reader};
///
/// let (grid, layout) = Reader::new(&b"a;b\n1,5;2\n;4\n"[..], &ReadOptions::new())?.into_grid()?;
/// assert_eq!(grid.get(0, 0), Some(1.5.into()));
/// assert_eq!(grid.get(1, 0), None);
/// assert_eq!(layout.col_label(1).as_deref(), Some("b"));
/// # Ok::<(), tetromax::Error>(())
/// ```
pub struct Reader<'a> {
    body: Body<'a>,
    layout: Layout,
    /// Where the same numbers lie in a file just as in memory.
    array_file: Option<ArrayFile>,
}

enum Body<'a> {
    Stream(Stream<'a>),
    /// A format whose rows cannot be had one after another.
    Loaded(Grid<'static>),
}

impl<'a> Reader<'a> {
    /// Reads the start of `input`, which may be gzipped, and detects its format. It needs no buffering.
    ///
    /// # Errors
    /// If the input is no grid, or could be read in more than one way.
    pub fn new(input: impl Read + Send + 'a, options: &ReadOptions) -> Result<Self> {
        Self::opened(options, |options| format::open(Box::new(input), None, options))
    }

    /// As [`new`](Self::new), for a file. A TIFF image is then read where it lies, and not into
    /// memory first.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if the file cannot be opened.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        Self::open_through(path, options, |file| file)
    }

    /// As [`open`](Self::open). A file that is read from start to end is read through what `wrap`
    /// makes of it, which may for example show the progress.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_through<R: Read + Send + 'a>(
        path: impl AsRef<Path>,
        options: &ReadOptions,
        wrap: impl FnOnce(File) -> R,
    ) -> Result<Self> {
        let path = path.as_ref();
        let mut file = File::open(path)?;
        Self::opened(options, |options| {
            if source::is_tiff_file(&mut file)? {
                return format::open_image(Image::File { path: path.into() }, options);
            }
            format::open(Box::new(wrap(file)), Some(path), options)
        })
    }

    /// Applies the options that are the same for every format.
    fn opened(
        options: &ReadOptions,
        open: impl FnOnce(&ReadOptions) -> Result<Self>,
    ) -> Result<Self> {
        let options = options.afresh();
        let mut reader = open(&options)?;
        reader.layout.markers = options.nodata;
        let no_map = |option: &'static str| {
            let hint = Hint::new("{} is for a GeoTIFF or an Esri grid", [Setting::Named(option)]);
            Error::query("this grid lies on no map").hint(hint)
        };
        if let Some(crs) = &options.crs {
            reader
                .layout
                .map
                .as_mut()
                .ok_or_else(|| no_map("crs"))?
                .set_projection(Projection::named(crs)?);
        }
        if let Some(unit) = options.map_unit {
            reader.layout.map.as_mut().ok_or_else(|| no_map("map_unit"))?.set_unit(unit);
        }
        Ok(reader)
    }

    /// Reads all numbers into memory.
    ///
    /// # Errors
    /// If the input is malformed, or has more than 2 billion cells.
    pub fn into_grid(self) -> Result<(Grid<'static>, Layout)> {
        self.load(&Machine::new(None)?)
    }

    /// The input's map, which is known before any row is read.
    pub fn map(&self) -> Option<&Map> {
        self.layout().map()
    }

    pub(crate) fn load(mut self, machine: &Machine) -> Result<(Grid<'static>, Layout)> {
        if let Body::Loaded(grid) = self.body {
            return Ok((grid, self.layout.finished()));
        }
        let cols = self.layout.cols;
        let mut cells = self.all_cells(machine)?;
        if self.layout.cols < cols {
            cells.remove_last_column(cols);
        }
        Ok((Grid::of_rows(self.layout.cols, cells), self.into_layout()))
    }

    /// Hands the grid of an array file to `work` where it lies. `None` for any other input.
    pub(crate) fn in_place<T>(&self, work: impl FnOnce(&Grid<'_>) -> T) -> Option<T> {
        let (file, Layout { rows, cols, .. }) = (self.array_file.as_ref()?, &self.layout);
        let bytes = file.map(rows.checked_mul(*cols).filter(|&cells| cells <= MAX_CELLS)?)?;
        let mut cells = file.cells(&bytes);
        self.layout.mark_placeholders(&mut cells);
        Some(work(&Grid::of_rows(*cols, cells)))
    }

    /// Whether every cell that is streamed belongs to the grid. One that does not is missing.
    pub(crate) fn streams_only_data(&self) -> bool {
        !self.layout.may_lose_last_column
    }

    /// What is known before the numbers have been read: the columns, the map, and the rows if a header gives them.
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Complete once the numbers have been read.
    pub(crate) fn into_layout(self) -> Layout {
        self.layout.finished()
    }

    fn streaming(stream: ByteStream<'a>, mut layout: Layout) -> Self {
        layout.rows = stream.size.as_ref().map_or(0, |size| size.rows);
        Self { body: Body::Stream(Stream::Bytes(Box::new(stream))), layout, array_file: None }
    }

    /// `layout` must give the rows that the blocks add up to.
    fn of_blocks(blocks: impl RowBlocks + 'a, layout: Layout) -> Self {
        Self { body: Body::Stream(Stream::Blocks(Box::new(blocks))), layout, array_file: None }
    }

    fn loaded(grid: Grid<'static>, layout: Layout) -> Self {
        Self {
            layout: Layout { rows: grid.rows(), cols: grid.cols(), ..layout },
            body: Body::Loaded(grid),
            array_file: None,
        }
    }

    fn all_cells(&mut self, machine: &Machine) -> Result<Cells<'static>> {
        let declared = self.layout.rows.saturating_mul(self.layout.cols);
        check_fits_memory(declared)?;
        let (mut all, mut has_room) = (Cells::default(), false);
        self.in_order(machine, |cells| {
            check_fits_memory(all.len() + cells.len())?;
            if !has_room && all.len() > declared / PROVING_PART {
                has_room = true;
                all.reserve(declared)?;
            }
            all.append(cells)
        })?;
        Ok(all)
    }

    /// Hands all cells to `take`, in reading order, some at a time.
    fn in_order(
        &mut self,
        machine: &Machine,
        mut take: impl FnMut(&Cells<'_>) -> Result<()> + Send,
    ) -> Result<()> {
        match &mut self.body {
            Body::Stream(stream) => {
                let consumer = Consumer {
                    least_rows: 0,
                    cost: 0,
                    start: &|| (),
                    in_order: &mut take,
                    in_parallel: &|(), (), _| Ok(()),
                };
                stream.run(&mut self.layout, machine, consumer).map(drop)
            }
            Body::Loaded(grid) => (0..grid.rows())
                .try_for_each(|row| take(grid.crop(row..row + 1, grid.cols()).cells())),
        }
    }
}

fn check_fits_memory(cells: usize) -> Result<()> {
    if cells > MAX_CELLS {
        return Err(Error::limit(format!(
            "this needs the whole grid in memory, where the limit is {MAX_CELLS} cells"
        )));
    }
    Ok(())
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.layout.format).finish_non_exhaustive()
    }
}
