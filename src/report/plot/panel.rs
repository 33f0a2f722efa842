//! One heat map of some rows and columns, with its axes.

use std::ops::Range;

use tetromax::{Cell, Grid};

use super::digits::brief;
use super::frame::{Frame, Position};
use super::masks::Masks;
use super::scale::{MISSING, Scale};
use super::scene::{Anchor, INK, Item, LABEL_SIZE, PAPER, Point, Rect, Scene, TICK, text_width};

// Lengths are in pixels.
const LARGEST_CELL: f64 = 64.0;
/// From this size on, cells get a whole number of pixels, since uneven ones would show.
const EVEN_CELL: f64 = 4.0;
/// A long, thin grid is stretched to this, so that more than a thread shows.
const THINNEST_PANEL: f64 = 48.0;
/// The room that a label of an axis keeps from the next one.
const LABEL_GAP: f32 = 16.0;
const LEAST_ROW_SPACING: f32 = 24.0;
const LEAST_MAP_SPACING: f32 = 56.0;
/// The room left of the labels of the y axis, and below the panel.
const LEFT_EDGE: f32 = 20.0;
pub const AXIS_HEIGHT: f32 = 48.0;

/// The sizes of a value's text: the least that is legible, and the largest that looks calm.
const VALUE_SIZES: Range<f32> = 8.0..18.0;
/// The share of a cell's width that its value may fill.
const VALUE_WIDTH: f32 = 0.84;

pub struct Panel<'a> {
    grid: &'a Grid<'a>,
    frame: &'a Frame,
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    /// What lies at the top left and at the bottom right of `area`.
    ends: [Position; 2],
    pub area: Rect,
}

impl<'a> Panel<'a> {
    /// As large as fits `room`, and then moved right by the width of its labels.
    pub fn new(
        grid: &'a Grid<'a>,
        frame: &'a Frame,
        rows: Range<usize>,
        cols: Range<usize>,
        room: Rect,
    ) -> Self {
        let positions = corners(&rows, &cols).map(|corner| frame.position(corner));
        let (left, right) = extremes(positions.map(|(x, _)| x));
        let (low, high) = extremes(positions.map(|(_, y)| y));
        let (top, bottom) = if frame.is_map() { (high, low) } else { (low, high) };

        // The size is counted in cells first, and then in pixels.
        let width = (right - left) * frame.stretch / frame.cell_length();
        let height = (high - low) / frame.cell_length();
        let fitting = (f64::from(room.width) / width).min(f64::from(room.height) / height);
        let cell = if fitting >= EVEN_CELL { fitting.floor().min(LARGEST_CELL) } else { fitting };
        let pixels = |cells: f64| (cell * cells).round().max(THINNEST_PANEL) as f32;
        let area = Rect { width: pixels(width), height: pixels(height), ..room };

        let mut panel =
            Self { grid, frame, rows, cols, ends: [(left, top), (right, bottom)], area };
        let [_, y_name] = frame.axis_names();
        let labels = widest_label(&panel.y_ticks()).max(text_width(&y_name, LABEL_SIZE));
        panel.area.x += (LEFT_EDGE + labels + 2.0 * TICK).round();
        panel
    }

    /// The shorter side of a cell, in pixels.
    pub fn cell_size(&self) -> f32 {
        let (col, row) = (self.cols.start as f64, self.rows.start as f64);
        let from = self.point((col, row));
        let length = |to: Point| ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt();
        let width = length(self.point((self.cols.end as f64, row))) / self.cols.len() as f32;
        let height = length(self.point((col, self.rows.end as f64))) / self.rows.len() as f32;
        width.min(height)
    }

    /// The pixel of a column and a row, which may be fractions. It is kept within the panel.
    pub fn point(&self, (col, row): (f64, f64)) -> Point {
        let within = |at: f64, range: &Range<usize>| at.clamp(range.start as f64, range.end as f64);
        self.pixel(self.frame.position((within(col, &self.cols), within(row, &self.rows))))
    }

    /// The box in this panel around what another one shows.
    pub fn place_of(&self, other: &Self) -> Rect {
        Rect::around(corners(&other.rows, &other.cols).map(|corner| self.point(corner)))
    }

    pub fn draw(&self, scene: &mut Scene, scale: &Scale, masks: &Masks) {
        self.draw_heat(scene, scale, masks);
        self.draw_axes(scene);
        self.draw_values(scene, scale, masks);
    }

    fn pixel(&self, (x, y): Position) -> Point {
        let [(left, top), (right, bottom)] = self.ends;
        (
            self.area.x + ((x - left) / (right - left)) as f32 * self.area.width,
            self.area.y + ((y - top) / (bottom - top)) as f32 * self.area.height,
        )
    }

    /// Where several cells share a pixel, it shows their mean. Around a turned map it is missing.
    fn draw_heat(&self, scene: &mut Scene, scale: &Scale, masks: &Masks) {
        let (mut width, mut height) = (self.area.width as usize, self.area.height as usize);
        let (row_blocks, col_blocks);
        if self.frame.is_upright() {
            (row_blocks, col_blocks) = (split(&self.rows, height), split(&self.cols, width));
            (width, height) = (col_blocks.len(), row_blocks.len());
        } else {
            let most = width.max(height);
            (row_blocks, col_blocks) = (split(&self.rows, most), split(&self.cols, most));
        }
        let [(left, top), (right, bottom)] = self.ends;
        let mut pixels = Vec::with_capacity(width * height);
        for down in 0..height {
            for across in 0..width {
                let x = left + (right - left) * (across as f64 + 0.5) / width as f64;
                let y = top + (bottom - top) * (down as f64 + 0.5) / height as f64;
                let (col, row) = self.frame.col_and_row((x, y));
                let rows = block_at(&row_blocks, &self.rows, row);
                pixels.push(match (rows, block_at(&col_blocks, &self.cols, col)) {
                    (Some(rows), Some(cols)) => masks
                        .entry(rows.clone(), cols.clone())
                        .unwrap_or_else(|| scale.entry(self.mean(rows, cols))),
                    _ => MISSING,
                });
            }
        }
        scene.items.push(Item::Image { area: self.area, cols: width, pixels });
    }

    fn mean(&self, rows: Range<usize>, cols: Range<usize>) -> Option<f64> {
        let (mut sum, mut count) = (0.0, 0.0);
        for (_, value) in self.values(rows, cols) {
            sum += value;
            count += 1.0;
        }
        (count > 0.0).then(|| sum / count)
    }

    fn values(&self, rows: Range<usize>, cols: Range<usize>) -> impl Iterator<Item = (Cell, f64)> {
        let cells = rows.flat_map(move |row| cols.clone().map(move |col| (row, col)));
        cells.filter_map(|(row, col)| Some(((row, col), self.grid.get(row, col)?.to_f64())))
    }

    /// As many as leave room for their labels.
    fn x_ticks(&self) -> Vec<(f64, String)> {
        let [(left, _), (right, _)] = self.ends;
        let spaced = |pixels: f32| {
            self.frame.ticks(left, right, (right - left) * f64::from(pixels / self.area.width))
        };
        spaced(widest_label(&spaced(LABEL_GAP)) + LABEL_GAP)
    }

    fn y_ticks(&self) -> Vec<(f64, String)> {
        let (low, high) = extremes(self.ends.map(|(_, y)| y));
        let spacing = if self.frame.is_map() { LEAST_MAP_SPACING } else { LEAST_ROW_SPACING };
        // Even a low panel gets a tick.
        let share = (spacing / self.area.height).min(0.4);
        self.frame.ticks(low, high, (high - low) * f64::from(share))
    }

    fn draw_axes(&self, scene: &mut Scene) {
        let Rect { x: left, y: top, width, height } = self.area;
        let bottom = top + height;
        let mut lines = self.area.edges();
        for (x, label) in self.x_ticks() {
            let (x, _) = self.pixel((x, self.ends[0].1));
            lines.push([(x, bottom), (x, bottom + TICK)]);
            scene.label((x, bottom + TICK + 10.0), Anchor::Middle, label);
        }
        for (y, label) in self.y_ticks() {
            let (_, y) = self.pixel((self.ends[0].0, y));
            lines.push([(left - TICK, y), (left, y)]);
            scene.label((left - 2.0 * TICK, y), Anchor::End, label);
        }
        scene.faint_lines(lines);
        let [x_name, y_name] = self.frame.axis_names();
        scene.label((left + width / 2.0, bottom + AXIS_HEIGHT - 15.0), Anchor::Middle, x_name);
        scene.label((left - 2.0 * TICK, top - 14.0), Anchor::End, y_name);
    }

    /// Prints the values, if all of them fit their cells.
    fn draw_values(&self, scene: &mut Scene, scale: &Scale, masks: &Masks) {
        let cell = self.cell_size();
        if cell < VALUE_SIZES.end {
            return;
        }
        let is_shown =
            |&((row, col), _): &(Cell, f64)| masks.entry(row..row + 1, col..col + 1).is_none();
        let values = || self.values(self.rows.clone(), self.cols.clone()).filter(is_shown);
        let widest = values().map(|(_, value)| text_width(&brief(value), 1.0)).fold(1.0, f32::max);
        let size = (cell * VALUE_WIDTH / widest).min(cell / 2.0).min(VALUE_SIZES.end);
        if size < VALUE_SIZES.start {
            return;
        }
        for ((row, col), value) in values() {
            let colour = if scale.is_light(value) { INK } else { PAPER };
            let centre = self.point((col as f64 + 0.5, row as f64 + 0.5));
            scene.text(centre, Anchor::Middle, size, colour, brief(value));
        }
    }
}

/// The four corners of some rows and columns, each as a column and a row.
fn corners(rows: &Range<usize>, cols: &Range<usize>) -> [(f64, f64); 4] {
    [(cols.start, rows.start), (cols.end, rows.start), (cols.start, rows.end), (cols.end, rows.end)]
        .map(|(col, row)| (col as f64, row as f64))
}

fn extremes<const N: usize>(mut numbers: [f64; N]) -> (f64, f64) {
    numbers.sort_by(f64::total_cmp);
    (numbers[0], numbers[N - 1])
}

fn widest_label(ticks: &[(f64, String)]) -> f32 {
    ticks.iter().map(|(_, label)| text_width(label, LABEL_SIZE)).fold(0.0, f32::max)
}

/// Splits rows or columns into at most `most` blocks of nearly one size.
fn split(range: &Range<usize>, most: usize) -> Vec<Range<usize>> {
    let count = range.len().min(most);
    let start = |block: usize| range.start + block * range.len() / count;
    (0..count).map(|block| start(block)..start(block + 1)).collect()
}

/// Of the blocks that `range` was split into, the one at a fraction of a row or column.
fn block_at(blocks: &[Range<usize>], range: &Range<usize>, at: f64) -> Option<Range<usize>> {
    let share = (at - range.start as f64) / range.len() as f64;
    if share < 0.0 { None } else { blocks.get((share * blocks.len() as f64) as usize).cloned() }
}
