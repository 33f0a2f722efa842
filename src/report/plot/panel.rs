//! One heat map of some rows and columns, with its axes and outlines.

use std::collections::BTreeSet;
use std::ops::Range;

use tetromax::{Cell, Grid};

use super::Piece;
use super::scale::{MISSING, Scale, brief};
use super::scene::{Anchor, FAINT_INK, INK, Item, OUTLINE, PAPER, Point, Rect, Scene, text_width};

/// The lines of outline in one panel. Placements beyond them get a box, which keeps files small.
const MOST_LINES: usize = 12_000;

const LARGEST_CELL: f32 = 64.0;
const THINNEST_PANEL: f32 = 48.0;

pub struct Panel<'a> {
    grid: &'a Grid<'a>,
    rows: Range<usize>,
    cols: Range<usize>,
    pub area: Rect,
}

impl<'a> Panel<'a> {
    /// As large as fits `room`, with square cells unless that would leave only a thread.
    pub fn new(grid: &'a Grid<'a>, rows: Range<usize>, cols: Range<usize>, room: Rect) -> Self {
        let cell =
            (room.width / cols.len() as f32).min(room.height / rows.len() as f32).min(LARGEST_CELL);
        let cell = if cell >= 4.0 { cell.floor() } else { cell };
        let side = |cells: usize| (cell * cells as f32).round().max(THINNEST_PANEL);
        Self {
            area: Rect { width: side(cols.len()), height: side(rows.len()), ..room },
            grid,
            rows,
            cols,
        }
    }

    /// The shorter side of a cell, in pixels.
    pub fn cell_size(&self) -> f32 {
        (self.area.width / self.cols.len() as f32).min(self.area.height / self.rows.len() as f32)
    }

    /// The top left corner of a cell.
    fn corner(&self, (row, col): Cell) -> Point {
        let along = |index: usize, range: &Range<usize>, length: f32| {
            (index.clamp(range.start, range.end) - range.start) as f32 / range.len() as f32 * length
        };
        (
            self.area.x + along(col, &self.cols, self.area.width),
            self.area.y + along(row, &self.rows, self.area.height),
        )
    }

    fn centre(&self, (row, col): Cell) -> Point {
        let (from, to) = (self.corner((row, col)), self.corner((row + 1, col + 1)));
        (from.0.midpoint(to.0), from.1.midpoint(to.1))
    }

    /// The place in this panel of what another one shows.
    pub fn place_of(&self, other: &Self) -> Rect {
        let (from, to) = (
            self.corner((other.rows.start, other.cols.start)),
            self.corner((other.rows.end, other.cols.end)),
        );
        let (width, height) = ((to.0 - from.0).max(18.0), (to.1 - from.1).max(18.0));
        Rect { x: (from.0 + to.0 - width) / 2.0, y: (from.1 + to.1 - height) / 2.0, width, height }
    }

    pub fn draw_grid(&self, scene: &mut Scene, scale: &Scale) {
        self.draw_heat(scene, scale);
        self.draw_axes(scene);
        self.draw_values(scene, scale);
    }

    pub fn draw_pieces(&self, scene: &mut Scene, pieces: &[Piece<'_>]) {
        let mut lines = Vec::new();
        let mut badges = Vec::new();
        for (rank, (_, cells)) in (1..).zip(pieces) {
            let inside =
                |&&(row, col): &&Cell| self.rows.contains(&row) && self.cols.contains(&col);
            let cells: Vec<Cell> = cells.iter().filter(inside).copied().collect();
            if let Some(&first) = cells.first() {
                lines.extend(self.outline(&cells, MOST_LINES.saturating_sub(lines.len())));
                badges.push((rank, self.corner(first)));
            }
        }
        scene.outline(lines, if self.cell_size() >= 12.0 { 3.0 } else { 2.0 }, OUTLINE);
        self.draw_badges(scene, &badges);
    }

    /// Where several cells share a pixel, it shows their mean.
    fn draw_heat(&self, scene: &mut Scene, scale: &Scale) {
        let blocks = |range: &Range<usize>, length: f32| -> Vec<Range<usize>> {
            let count = range.len().min(length as usize);
            (0..count)
                .map(|block| {
                    range.start + block * range.len() / count
                        ..range.start + (block + 1) * range.len() / count
                })
                .collect()
        };
        let (row_blocks, col_blocks) =
            (blocks(&self.rows, self.area.height), blocks(&self.cols, self.area.width));
        let mean = |rows: &Range<usize>, cols: &Range<usize>| {
            let values = rows
                .clone()
                .flat_map(|row| cols.clone().filter_map(move |col| self.grid.get(row, col)));
            let (sum, count) =
                values.fold((0.0, 0.0), |(sum, count), value| (sum + value.to_f64(), count + 1.0));
            (count > 0.0).then(|| sum / count)
        };
        let pixels = row_blocks
            .iter()
            .flat_map(|rows| col_blocks.iter().map(|cols| scale.entry(mean(rows, cols))))
            .collect();
        scene.items.push(Item::Image { area: self.area, cols: col_blocks.len(), pixels });
    }

    fn draw_axes(&self, scene: &mut Scene) {
        let ticks = |range: &Range<usize>, length: f32, room: f32| {
            let mut steps =
                (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
            let step =
                steps.find(|&step| step as f32 * length >= room * range.len() as f32).unwrap_or(1);
            (range.start.next_multiple_of(step)..range.end).step_by(step)
        };
        let Rect { x: left, y: top, width, height } = self.area;
        let mut lines = self.area.edges();
        for col in ticks(&self.cols, width, text_width(&self.cols.end.to_string(), 12.0) + 16.0) {
            let (x, _) = self.centre((self.rows.start, col));
            lines.push([(x, top + height), (x, top + height + 4.0)]);
            scene.text((x, top + height + 14.0), Anchor::Middle, 12.0, FAINT_INK, col.to_string());
        }
        for row in ticks(&self.rows, height, 24.0) {
            let (_, y) = self.centre((row, self.cols.start));
            lines.push([(left - 4.0, y), (left, y)]);
            scene.text((left - 8.0, y), Anchor::End, 12.0, FAINT_INK, row.to_string());
        }
        scene.lines(lines, 1.0, FAINT_INK);
        scene.text(
            (left + width / 2.0, top + height + 33.0),
            Anchor::Middle,
            12.0,
            FAINT_INK,
            "column",
        );
        scene.text((left - 8.0, top - 10.0), Anchor::End, 12.0, FAINT_INK, "row");
    }

    /// Prints the values, if all of them fit their cells.
    fn draw_values(&self, scene: &mut Scene, scale: &Scale) {
        if self.cell_size() < 18.0 {
            return;
        }
        let cells = self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| (row, col)));
        let values: Vec<(Cell, f64)> = cells
            .filter_map(|(row, col)| Some(((row, col), self.grid.get(row, col)?.to_f64())))
            .collect();
        let widest =
            values.iter().map(|&(_, value)| text_width(&brief(value), 1.0)).fold(1.0, f32::max);
        let size = ((self.cell_size() * 0.84) / widest).min(self.cell_size() / 2.0).min(18.0);
        for (cell, value) in values.into_iter().filter(|_| size >= 8.0) {
            let colour = if scale.entry(Some(value)) > MISSING / 5 * 3 { INK } else { PAPER };
            scene.text(self.centre(cell), Anchor::Middle, size, colour, brief(value));
        }
    }

    /// The border of some cells, on blocks of cells large enough to see, in at most `most` lines.
    fn outline(&self, cells: &[Cell], most: usize) -> Vec<[Point; 2]> {
        let side = (3.0 / self.cell_size()).ceil() as usize;
        let blocks: BTreeSet<Cell> =
            cells.iter().map(|&(row, col)| (row / side, col / side)).collect();
        let corner = |row: usize, col: usize| self.corner((row * side, col * side));
        let mut lines = Vec::new();
        for &(row, col) in &blocks {
            let sides = [
                ((row.wrapping_sub(1), col), [corner(row, col), corner(row, col + 1)]),
                ((row + 1, col), [corner(row + 1, col), corner(row + 1, col + 1)]),
                ((row, col.wrapping_sub(1)), [corner(row, col), corner(row + 1, col)]),
                ((row, col + 1), [corner(row, col + 1), corner(row + 1, col + 1)]),
            ];
            lines.extend(
                sides
                    .into_iter()
                    .filter(|(beyond, _)| !blocks.contains(beyond))
                    .map(|(_, line)| line),
            );
        }
        if lines.len() <= most {
            return lines;
        }
        let ends = lines.iter().flatten();
        let (x, y) = ends
            .clone()
            .fold((f32::MAX, f32::MAX), |least, end| (least.0.min(end.0), least.1.min(end.1)));
        let (right, bottom) = ends.fold((x, y), |most, end| (most.0.max(end.0), most.1.max(end.1)));
        Rect { x, y, width: right - x, height: bottom - y }.edges()
    }

    /// Puts each rank at its placement's first corner, or beside the badges that are there already.
    fn draw_badges(&self, scene: &mut Scene, badges: &[(usize, Point)]) {
        let mut placed: Vec<Rect> = Vec::new();
        for &(rank, (x, y)) in badges {
            let (width, height) = (text_width(&rank.to_string(), 11.0) + 8.0, 15.0);
            let overhang = if self.cell_size() >= 24.0 { 0.6 } else { 1.0 };
            let mut badge =
                Rect { x: x - width * overhang, y: y - height * overhang, width, height };
            for _ in 0..8 {
                let covers = |other: &&Rect| {
                    (other.y - badge.y).abs() < height
                        && badge.x < other.x + other.width
                        && other.x < badge.x + width
                };
                badge.x =
                    placed.iter().find(covers).map_or(badge.x, |other| other.x + other.width + 1.0);
            }
            scene.items.push(Item::Fill(badge, OUTLINE));
            scene.text(
                (badge.x + width / 2.0, badge.y + height / 2.0),
                Anchor::Middle,
                11.0,
                PAPER,
                rank.to_string(),
            );
            placed.push(badge);
        }
    }
}
