//! Grids of numbers with missing cells.

mod band;
mod cells;
mod element;
mod fill;
mod markers;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) use band::{Band, Bands, Split};
pub(crate) use cells::Cells;
pub use element::Element;
pub(crate) use element::{Numbers, Stored, with_numbers};

pub(crate) use markers::{Covered, PLACEHOLDER_NOTE};

use crate::message::{Error, Hint, Message, Result, Setting};
use crate::number::{DECIMAL_LIMIT, Value, integer_limit};

/// A position on a grid: row, then column, both from 0.
pub type Cell = (usize, usize);

/// A number of rows, then one of columns.
pub type Dimensions = (usize, usize);

/// A rectangle of numbers, owned or borrowed. NaN is a missing cell, and no piece covers one. So are
/// ±3.4028235e38 and 9.96921e36, with which files mark such cells.
///
/// ```
/// use tetromax::Grid;
///
/// let grid = Grid::new(2, 3, &[1, 2, 3, 4, -9999, 6][..])?.with_nodata(-9999);
/// assert_eq!(grid.get(1, 0), Some(4.into()));
/// assert_eq!(grid.get(1, 1), None);
/// # Ok::<(), tetromax::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid<'a> {
    rows: usize,
    cols: usize,
    by_column: bool,
    cells: Cells<'a>,
    /// The first cell that is missing only by its huge number.
    placeholder: Option<usize>,
}

impl<'a> Grid<'a> {
    /// A grid of `values`, given row after row as a vector or a slice. A slice is not copied.
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or none.
    pub fn new<E: Element>(
        rows: usize,
        cols: usize,
        values: impl Into<Cow<'a, [E]>>,
    ) -> Result<Self> {
        let mut cells = Cells::new(values);
        if rows.checked_mul(cols) != Some(cells.len()) {
            let count = cells.len();
            return Err(Error::input(format!("{count} values do not fill {rows} rows of {cols}")));
        }
        if cells.len() == 0 {
            return Err(Error::input(format!("the grid is empty: {rows} rows of {cols} values")));
        }
        Ok(Self { placeholder: cells.mark_placeholders(), ..Self::of_rows(cols, cells) })
    }

    /// As [`new`](Self::new), for values given column after column.
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or none.
    pub fn from_columns<E: Element>(
        rows: usize,
        cols: usize,
        values: impl Into<Cow<'a, [E]>>,
    ) -> Result<Self> {
        Ok(Self { by_column: true, ..Self::new(rows, cols, values)? })
    }

    /// Marks the cells whose flag is `true` as missing. The flags are in the order of the values.
    ///
    /// # Errors
    /// If there is not one flag for each cell.
    pub fn with_missing(mut self, flags: impl Into<Cow<'a, [bool]>>) -> Result<Self> {
        let flags = flags.into();
        if flags.len() != self.cells.len() {
            let (flags, cells) = (flags.len(), self.cells.len());
            return Err(Error::input(format!("the mask has {flags} flags for {cells} cells")));
        }
        self.placeholder.take_if(|index| flags[*index]);
        self.cells.add_missing(flags);
        Ok(self)
    }

    /// Marks the cells that hold `nodata` as missing.
    #[must_use]
    pub fn with_nodata(mut self, nodata: impl Into<Value>) -> Self {
        let nodata = nodata.into();
        self.placeholder
            .take_if(|&mut index| self.cells.slice(index..index + 1).matching(nodata).is_some());
        self.cells.mark_missing(nodata);
        self
    }

    /// Whether [`with_nodata`](Self::with_nodata) would find this value in any cell.
    pub fn holds(&self, nodata: impl Into<Value>) -> bool {
        self.cells.matching(nodata.into()).is_some()
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The value of a cell, or `None` if it is missing or outside the grid.
    #[inline]
    pub fn get(&self, row: usize, col: usize) -> Option<Value> {
        if row < self.rows && col < self.cols { self.cells.get(self.index(row, col)) } else { None }
    }

    pub(crate) fn size(&self) -> Dimensions {
        (self.rows, self.cols)
    }

    /// Whole rows of `cols` cells, perhaps none.
    pub(crate) fn of_rows(cols: usize, cells: Cells<'a>) -> Self {
        Self { rows: cells.len() / cols, cols, by_column: false, cells, placeholder: None }
    }

    pub(crate) fn of_columns(rows: usize, cells: Cells<'a>) -> Self {
        Self { rows, cols: cells.len() / rows, by_column: true, cells, placeholder: None }
    }

    pub(crate) fn cells(&self) -> &Cells<'a> {
        &self.cells
    }

    pub(crate) fn has_placeholders(&self) -> bool {
        self.placeholder.is_some()
    }

    /// Its numbers, if they are stored row after row and only NaN is missing.
    pub(crate) fn plain_numbers(&self) -> Option<&Numbers<'a>> {
        (!self.by_column && self.cells.missing.is_none()).then_some(&self.cells.numbers)
    }

    #[inline]
    fn index(&self, row: usize, col: usize) -> usize {
        if self.by_column { col * self.rows + row } else { row * self.cols + col }
    }

    /// The same grid, borrowed.
    pub(crate) fn view(&self) -> Grid<'_> {
        Grid { cells: self.cells.slice(0..self.cells.len()), ..*self }
    }

    /// The same cells with rows and columns exchanged, borrowed.
    pub(crate) fn transposed(&self) -> Grid<'_> {
        Grid { rows: self.cols, cols: self.rows, by_column: !self.by_column, ..self.view() }
    }

    /// The first `cols` columns of some rows, stored row after row; borrowed where they already are.
    pub(crate) fn crop(&self, rows: Range<usize>, cols: usize) -> Grid<'_> {
        if !self.by_column && cols == self.cols {
            return Grid::of_rows(cols, self.cells.slice(rows.start * cols..rows.end * cols));
        }
        self.copy(rows, 0..cols)
    }

    pub(crate) fn copy(&self, rows: Range<usize>, cols: Range<usize>) -> Grid<'static> {
        let width = cols.len();
        let indices = rows.flat_map(|row| cols.clone().map(move |col| self.index(row, col)));
        Grid::of_rows(width, self.cells.gather(indices))
    }

    /// Some rows and columns; borrowed if they are all.
    pub(crate) fn part(&self, rows: Range<usize>, cols: Range<usize>) -> Grid<'_> {
        if (rows.len(), cols.len()) == self.size() { self.view() } else { self.copy(rows, cols) }
    }

    /// Every cell that is not missing, row after row.
    pub(crate) fn values(&self) -> impl Iterator<Item = (Cell, Value)> {
        (0..self.rows).flat_map(move |row| {
            (0..self.cols).filter_map(move |col| Some(((row, col), self.get(row, col)?)))
        })
    }

    /// Some cells of a row as floats, with NaN for a missing one. It is far quicker than [`get`](Self::get).
    pub(crate) fn floats_of(&self, row: usize, cols: Range<usize>) -> Vec<f64> {
        let cells = self.cells_of(row, cols);
        let floats = with_numbers!(&cells.numbers, numbers => numbers.iter().map(|number| number.to_f64()).collect());
        cells.with_missing_as(f64::NAN, floats)
    }

    /// The same for a grid of integers. Those beyond 63 bits stay beyond the limit for sums.
    pub(crate) fn integers_of(&self, row: usize, cols: Range<usize>, missing: i64) -> Vec<i64> {
        const MOST: i128 = i64::MAX as i128;
        let clamped = |value: Option<Value>| {
            value.and_then(Value::as_integer).unwrap_or(0).clamp(-MOST, MOST) as i64
        };
        let cells = self.cells_of(row, cols);
        let integers = with_numbers!(&cells.numbers, numbers => numbers.iter().map(|number| clamped(number.value())).collect());
        cells.with_missing_as(missing, integers)
    }

    fn cells_of(&self, row: usize, cols: Range<usize>) -> Cells<'_> {
        if self.by_column {
            return self.cells.gather(cols.map(|col| self.index(row, col)));
        }
        self.cells.slice(self.index(row, cols.start)..self.index(row, cols.end))
    }

    /// Refuses the first value that `size` cells could not add up safely. The grid's first row is
    /// reported as row `top`.
    pub(crate) fn check_values(&self, size: usize, top: usize) -> Result<()> {
        self.values().try_for_each(|((row, col), value)| check_value(value, size, (top + row, col)))
    }
}

pub(crate) fn to_skip(decimal: f64) -> Hint {
    Hint::new("to skip such cells, pass {}", [Setting::value("nodata", format!("{decimal:e}"))])
}

#[inline]
pub(crate) fn check_value(value: Value, size: usize, (row, col): Cell) -> Result<()> {
    let limit = integer_limit(size);
    let holds = |what: String| Message::BadCell { row, col, what };
    match value {
        Value::Integer(whole) if whole.abs() > limit.into() => Err(Error::limit(holds(format!(
            "holds {whole}; exact sums of {size} cells have the limit ±{limit} for each"
        )))),
        Value::Decimal(decimal) if decimal.is_infinite() => {
            Err(Error::input(holds("holds infinity, which has no sum".into()))
                .hint(to_skip(decimal)))
        }
        Value::Decimal(decimal) if decimal.abs() > DECIMAL_LIMIT => Err(Error::limit(holds(
            format!("holds {value}, beyond the limit ±{DECIMAL_LIMIT:e} for decimals"),
        ))
        .hint(to_skip(decimal))),
        _ => Ok(()),
    }
}
