//! A grid, or a window of it, with some cells marked.

use std::ops::Range;

use anstyle::Style;
use tetromax::{Cell, Grid, Layout};
use unicode_width::UnicodeWidthStr;

use super::{BAD, DIM, GOOD, NOTABLE};
use crate::system::console::shortened;

/// What stands on either side of a value.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark(char, char, Style);

impl Mark {
    pub const NONE: Self = Self(' ', ' ', Style::new());
    pub const PIECE: Self = Self('[', ']', GOOD);
    pub const CURRENT: Self = Self('<', '>', NOTABLE);
    pub const WRONG: Self = Self('(', ')', BAD);
}

/// The part of a grid that is drawn.
#[derive(Clone)]
pub struct View<'a> {
    grid: &'a Grid<'a>,
    labels: Option<&'a Layout>,
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl<'a> View<'a> {
    /// At most `rows` by `cols` cells, centred on `cells` as far as the grid allows.
    pub fn around(grid: &'a Grid<'a>, cells: &[Cell], rows: usize, cols: usize) -> Self {
        let span = |of: fn(&Cell) -> usize, most: usize, side: usize| {
            let (first, last) =
                (cells.iter().map(of).min().unwrap_or(0), cells.iter().map(of).max().unwrap_or(0));
            let start =
                ((first + last + 1).saturating_sub(most) / 2).min(side.saturating_sub(most));
            start..side.min(start + most)
        };
        Self {
            grid,
            labels: None,
            rows: span(|cell| cell.0, rows, grid.rows()),
            cols: span(|cell| cell.1, cols, grid.cols()),
        }
    }

    pub fn labelled(self, layout: &'a Layout) -> Self {
        Self { labels: Some(layout), ..self }
    }

    pub fn contains(&self, (row, col): Cell) -> bool {
        self.rows.contains(&row) && self.cols.contains(&col)
    }

    /// Says which part this is, unless it is the whole grid.
    pub fn caption(&self) -> Option<String> {
        let (Range { start: top, end: bottom }, Range { start: left, end: right }) =
            (&self.rows, &self.cols);
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        (self.rows.len() < rows || self.cols.len() < cols).then(|| {
            format!(
                "rows {top} to {} and columns {left} to {} of {rows}x{cols}",
                bottom - 1,
                right - 1
            )
        })
    }

    pub fn draw(&self, mark: impl Fn(Cell) -> Mark) -> String {
        // A label that only repeats the number, as pandas writes them, is left out.
        let label = |of: fn(&Layout, usize) -> Option<String>, number: usize| {
            let label = of(self.labels?, number).filter(|label| *label != number.to_string())?;
            Some(shortened(&label, 12))
        };
        let row_name = |row: usize| match label(Layout::row_label, row) {
            Some(label) => format!("{label} {row}"),
            None => row.to_string(),
        };
        let heading = |text: String| (text, Mark(' ', ' ', DIM));
        let mut table: Vec<(String, Vec<(String, Mark)>)> = Vec::new();
        let col_labels: Vec<Option<String>> =
            self.cols.clone().map(|col| label(Layout::col_label, col)).collect();
        if col_labels.iter().any(Option::is_some) {
            table.push((
                String::new(),
                col_labels.into_iter().map(|label| heading(label.unwrap_or_default())).collect(),
            ));
        }
        table
            .push((String::new(), self.cols.clone().map(|col| heading(col.to_string())).collect()));
        for row in self.rows.clone() {
            let value =
                |col: usize| self.grid.get(row, col).map_or(".".into(), |value| value.to_string());
            table.push((
                row_name(row),
                self.cols.clone().map(|col| (value(col), mark((row, col)))).collect(),
            ));
        }

        let margin = table.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.cols.len())
            .map(|col| table.iter().map(|(_, cells)| cells[col].0.width()).max().unwrap_or(0))
            .collect();
        let pad = |text: &str, width: usize| " ".repeat(width - text.width());
        let mut drawing = String::new();
        for (name, cells) in &table {
            drawing += &format!(
                "{}{DIM}{name}{DIM:#} {}",
                pad(name, margin),
                if name.is_empty() { ' ' } else { '|' }
            );
            for (col, ((text, Mark(open, close, style)), &width)) in
                cells.iter().zip(&widths).enumerate()
            {
                let close = if col + 1 == widths.len() && *close == ' ' {
                    String::new()
                } else {
                    close.to_string()
                };
                drawing += &format!("{style}{open}{}{text}{close}{style:#}", pad(text, width));
            }
            drawing.push('\n');
        }
        drawing
    }

    /// The columns of text that the drawing takes.
    pub fn width(&self) -> usize {
        let drawing = self.draw(|_| Mark::PIECE);
        anstream::adapter::strip_str(&drawing)
            .to_string()
            .lines()
            .map(UnicodeWidthStr::width)
            .max()
            .unwrap_or(0)
    }
}
