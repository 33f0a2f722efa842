//! Shapes, and how they are turned and mirrored.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::grid::{Cell, Grid};
use crate::message::{Error, Result};

/// The most rows or columns that a given shape may span.
const MAX_SIDE: usize = 10_000;

const TETROMINOES: [(char, &str); 7] = [
    ('I', "####"),
    ('O', "##/##"),
    ('T', "###/.#."),
    ('S', ".##/##."),
    ('Z', "##./.##"),
    ('J', "#../###"),
    ('L', "..#/###"),
];

/// Which orientations of a given shape may be placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orient {
    /// Turned and mirrored at will.
    #[default]
    Free,
    /// Turned, but not mirrored.
    Rotate,
    /// Only as drawn.
    Fixed,
}

impl FromStr for Orient {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "free" => Ok(Self::Free),
            "rotate" => Ok(Self::Rotate),
            "fixed" => Ok(Self::Fixed),
            _ => Err(Error::query(format!("orient is free, rotate or fixed, not {name:?}"))),
        }
    }
}

/// A set of cells in one orientation. It may have holes or gaps.
///
/// It is parsed from a drawing, and prints as one: `#` is a cell, `.` is none, `/` ends a row.
///
/// ```
/// let shape: tetromax::Shape = ".../.##/##.".parse()?;
/// assert_eq!(shape.to_string(), ".##/##.");
/// assert_eq!(shape.letter(), Some('S'));
/// # Ok::<(), tetromax::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    cells: Vec<Cell>,
}

impl Shape {
    /// The shape of `cells`, moved to row 0 and column 0.
    ///
    /// # Errors
    /// If there is no cell, or the shape spans more than 10,000 rows or columns.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let shape = Self::normalised(cells.into_iter().collect());
        if shape.cells.is_empty() {
            return Err(Error::query("the shape is empty: it needs at least one cell"));
        }
        if shape.cells.iter().any(|&(row, col)| row.max(col) >= MAX_SIDE) {
            return Err(Error::limit(format!(
                "a shape has the limit of {MAX_SIDE} rows and columns"
            )));
        }
        Ok(shape)
    }

    /// The tetromino called I, O, T, S, Z, J or L, in either case.
    ///
    /// # Errors
    /// For any other name.
    pub fn tetromino(name: &str) -> Result<Self> {
        let wanted = name.trim().parse().map(|letter: char| letter.to_ascii_uppercase());
        match TETROMINOES.iter().find(|&&(letter, _)| wanted == Ok(letter)) {
            Some((_, drawing)) => drawing.parse(),
            None => Err(Error::query(format!(
                "no tetromino is called {name:?}; they are I, O, T, S, Z, J and L"
            ))),
        }
    }

    /// The cells of a grid that are neither zero nor missing.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_footprint(footprint: &Grid<'_>) -> Result<Self> {
        Self::new(
            footprint.values().filter(|(_, value)| value.to_f64() != 0.0).map(|(cell, _)| cell),
        )
    }

    /// The cells, sorted. The topmost is in row 0 and the leftmost in column 0.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The number of rows that the shape spans.
    pub fn rows(&self) -> usize {
        self.cells.last().map_or(0, |&(row, _)| row + 1)
    }

    /// The number of columns that the shape spans.
    pub fn cols(&self) -> usize {
        self.cells.iter().map(|&(_, col)| col + 1).max().unwrap_or(0)
    }

    /// The letter of the tetromino that this is, up to rotation.
    pub fn letter(&self) -> Option<char> {
        static TURNS: LazyLock<Vec<(char, Vec<Shape>)>> = LazyLock::new(|| {
            let turns = |drawing: &str| {
                drawing.parse().map(|shape: Shape| shape.orientations(Orient::Rotate))
            };
            TETROMINOES
                .iter()
                .map(|&(letter, drawing)| (letter, turns(drawing).unwrap_or_default()))
                .collect()
        });
        TURNS.iter().find(|(_, turns)| turns.contains(self)).map(|&(letter, _)| letter)
    }

    pub(crate) fn normalised(mut cells: Vec<Cell>) -> Self {
        let top = cells.iter().map(|&(row, _)| row).min().unwrap_or(0);
        let left = cells.iter().map(|&(_, col)| col).min().unwrap_or(0);
        cells.iter_mut().for_each(|cell| *cell = (cell.0 - top, cell.1 - left));
        cells.sort_unstable();
        cells.dedup();
        Self { cells }
    }

    /// A quarter turn clockwise.
    pub(crate) fn turned(&self) -> Self {
        let bottom = self.rows() - 1;
        Self::normalised(self.cells.iter().map(|&(row, col)| (col, bottom - row)).collect())
    }

    /// Left and right exchanged.
    pub(crate) fn mirrored(&self) -> Self {
        let right = self.cols() - 1;
        Self::normalised(self.cells.iter().map(|&(row, col)| (row, right - col)).collect())
    }

    /// The orientations that `orient` allows. A symmetric shape repeats.
    pub(crate) fn orientations(&self, orient: Orient) -> Vec<Self> {
        let turns =
            |shape: Self| std::iter::successors(Some(shape), |shape| Some(shape.turned())).take(4);
        match orient {
            Orient::Fixed => vec![self.clone()],
            Orient::Rotate => turns(self.clone()).collect(),
            Orient::Free => turns(self.clone()).chain(turns(self.mirrored())).collect(),
        }
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(drawing: &str) -> Result<Self> {
        let mut cells = Vec::new();
        for (row, line) in drawing.trim().split(['/', '\n']).enumerate() {
            for (col, mark) in line.trim_end().chars().enumerate() {
                match mark {
                    '#' => cells.push((row, col)),
                    '.' => {}
                    _ => {
                        let message = format!("row {} of the shape holds {mark:?}", row + 1);
                        return Err(Error::query(message).hint(
                            "draw a cell as #, a gap as . and the end of a row as /, like ##./.##",
                        ));
                    }
                }
            }
        }
        Self::new(cells)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![vec!['.'; self.cols()]; self.rows()];
        self.cells.iter().for_each(|&(row, col)| rows[row][col] = '#');
        f.write_str(&rows.iter().map(String::from_iter).collect::<Vec<String>>().join("/"))
    }
}
