//! The placements on a panel: an outline around each, and a badge with its rank.

use std::ops::Range;

use tetromax::{Run, polygons};

use super::panel::Panel;
use super::scene::{Anchor, INK, Item, OUTLINE, PAPER, Point, Rect, Scene, text_width};
use crate::report::answer::Placed;

/// The lines of outline in one panel. Placements beyond them get a box, which keeps files small.
const MOST_LINES: usize = 12_000;

// Lengths are in pixels.
/// An outline follows blocks of cells that are at least this large, since finer steps would blur.
const LEAST_STEP: f32 = 3.0;
/// From this size of cell on, outlines are thicker.
const ROOMY_CELL: f32 = 12.0;
/// From this size of cell on, a badge may cover the corner of its placement.
const LARGE_CELL: f32 = 24.0;
const BADGE_TEXT_SIZE: f32 = 11.0;
const BADGE_HEIGHT: f32 = 15.0;
const BADGE_PADDING: f32 = 4.0;

/// The arms of the cross on a disc's centre.
const CROSS_ARM: f32 = 4.0;

/// A badge steps aside for this many others, and then covers them.
const MOST_SIDESTEPS: usize = 8;

pub fn draw(scene: &mut Scene, panel: &Panel<'_>, pieces: &[Placed], existing: &[Run]) {
    draw_existing(scene, border(panel, existing));
    let mut lines = Vec::new();
    let mut badges = Vec::new();
    for (rank, &Placed { ref runs, centre, .. }) in (1..).zip(pieces) {
        let border = border(panel, runs);
        let points = || border.iter().flatten().copied();
        let by_row = |a: &Point, b: &Point| a.1.total_cmp(&b.1).then(a.0.total_cmp(&b.0));
        let Some(first_corner) = points().min_by(by_row) else { continue };
        badges.push((rank, first_corner));
        if lines.len() + border.len() <= MOST_LINES {
            lines.extend(border);
        } else {
            lines.extend(Rect::around(points()).edges());
        }
        if let Some((row, col)) = centre
            && panel.rows.contains(&row)
            && panel.cols.contains(&col)
        {
            // The middle of a large cell has its value.
            let down = if panel.cell_size() >= LARGE_CELL { 0.8 } else { 0.5 };
            let (x, y) = panel.point((col as f64 + 0.5, row as f64 + down));
            lines.push([(x - CROSS_ARM, y), (x + CROSS_ARM, y)]);
            lines.push([(x, y - CROSS_ARM), (x, y + CROSS_ARM)]);
        }
    }
    let thickness = if panel.cell_size() >= ROOMY_CELL { 3.0 } else { 2.0 };
    scene.outline(lines, thickness, OUTLINE);
    draw_badges(scene, &badges, panel.cell_size());
}

pub fn draw_existing(scene: &mut Scene, lines: Vec<[Point; 2]>) {
    if !lines.is_empty() {
        scene.outline(lines, 2.0, INK);
    }
}

/// The border of those cells that the panel shows.
fn border(panel: &Panel<'_>, runs: &[Run]) -> Vec<[Point; 2]> {
    let side = (LEAST_STEP / panel.cell_size()).ceil() as usize;
    // A margin of one block shows where a placement goes on beyond the frame, and so has no side there.
    let near = |shown: &Range<usize>| shown.start.saturating_sub(side)..shown.end + side;
    let (rows, cols) = (near(&panel.rows), near(&panel.cols));
    let in_blocks = |run: &Run| {
        let (start, end) = (run.start.max(cols.start), run.end.min(cols.end));
        let is_near = rows.contains(&run.row) && start < end;
        is_near.then(|| Run { row: run.row / side, start: start / side, end: end.div_ceil(side) })
    };
    let blocks: Vec<Run> = runs.iter().filter_map(in_blocks).collect();
    let point = |(col, row): (f64, f64)| panel.point((col * side as f64, row * side as f64));
    let rings = polygons(&blocks, None).concat();
    let edges = rings.iter().flat_map(|ring| ring.windows(2));
    let touches = |a: f64, b: f64, shown: &Range<usize>| {
        a.max(b) >= (shown.start / side) as f64 && a.min(b) <= shown.end.div_ceil(side) as f64
    };
    let edges = edges.filter(|ends| {
        touches(ends[0].0, ends[1].0, &panel.cols) && touches(ends[0].1, ends[1].1, &panel.rows)
    });
    edges.map(|ends| [point(ends[0]), point(ends[1])]).collect()
}

/// Puts each rank at its placement's first corner, or beside the badges that are there already.
fn draw_badges(scene: &mut Scene, badges: &[(usize, Point)], cell_size: f32) {
    let overhang = if cell_size >= LARGE_CELL { 0.6 } else { 1.0 };
    let mut placed: Vec<Rect> = Vec::new();
    for &(rank, (x, y)) in badges {
        let text = rank.to_string();
        let (width, height) =
            (text_width(&text, BADGE_TEXT_SIZE) + 2.0 * BADGE_PADDING, BADGE_HEIGHT);
        let mut badge = Rect { x: x - width * overhang, y: y - height * overhang, width, height };
        for _ in 0..MOST_SIDESTEPS {
            if let Some(other) = placed.iter().find(|other| other.overlaps(badge)) {
                badge.x = other.right() + 1.0;
            }
        }
        scene.items.push(Item::Fill(badge, OUTLINE));
        scene.text(badge.centre(), Anchor::Middle, BADGE_TEXT_SIZE, PAPER, text);
        placed.push(badge);
    }
}
