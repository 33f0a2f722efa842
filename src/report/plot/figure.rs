//! The whole figure: titles, the grid, a zoomed inset if its cells are small, and the legend.

use tetromax::{Cell, Grid, Map, Run};
use tetromax_terminal::draw::View;

use super::digits::brief;
use super::frame::Frame;
use super::masks::Masks;
use super::panel::{AXIS_HEIGHT, Panel};
use super::scale::{EXCLUDED, MISSING, OUTSIDE, STEPS, Scale};
use super::scene::{Anchor, INK, Item, LABEL_SIZE, Rect, Scene, TICK, prose_width};
use super::{Answer, MOST_PLACEMENTS, outline, titles};

// Lengths are in pixels.
const TITLE_SIZE: f32 = 18.0;
const TITLE_Y: f32 = 26.0;
const DETAILS_Y: f32 = 50.0;
const PANELS_Y: f32 = 88.0;
/// From a panel's top up to the middle of the words above it.
const HEADING: f32 = 14.0;
const GAP: f32 = 16.0;

const OVERVIEW_ROOM: Rect = Rect { x: 0.0, y: PANELS_Y, width: 660.0, height: 600.0 };
const INSET_SIDE: f32 = 400.0;
/// Below this size of cell, the best placement gets an inset.
const SMALL_CELL: f32 = 12.0;
/// The box that marks the inset is at least this large, so that it can be found.
const LEAST_BOX: f32 = 18.0;

const BAR_WIDTH: f32 = 16.0;
const LEAST_LEGEND_HEIGHT: f32 = 160.0;
/// The room for the bar and its labels.
const LEGEND_WIDTH: f32 = 100.0;

/// An inset shows a quarter more than its placement, but at least this many cells more, and in all.
const LEAST_SURROUNDINGS: usize = 4;
const LEAST_INSET_CELLS: usize = 10;

pub fn compose(grid: &Grid<'_>, map: Option<&Map>, answer: &Answer, masks: &Masks) -> Scene {
    let mut scene = Scene { width: 0.0, height: 0.0, palette: Scale::palette(), items: Vec::new() };
    let scale = Scale::of(grid);
    let frame = Frame::new(grid, map);
    let pieces = &answer.pieces[..answer.pieces.len().min(MOST_PLACEMENTS)];

    let overview = Panel::new(grid, &frame, 0..grid.rows(), 0..grid.cols(), OVERVIEW_ROOM);
    overview.draw(&mut scene, &scale, masks);
    let (mut right, mut height) = (overview.area.right(), overview.area.height);
    if let Some(best) = pieces.first()
        && overview.cell_size() < SMALL_CELL
        && let inset = inset(grid, &frame, &best.runs, right)
        && inset.cell_size() > overview.cell_size()
    {
        scene.outline(overview.place_of(&inset).grown_to(LEAST_BOX).edges(), 1.0, INK);
        inset.draw(&mut scene, &scale, masks);
        outline::draw(&mut scene, &inset, pieces, &masks.existing);
        (right, height) = (inset.area.right(), height.max(inset.area.height));
        scene.text((right, PANELS_Y - HEADING), Anchor::End, LABEL_SIZE, INK, "the boxed part");
    }
    outline::draw(&mut scene, &overview, pieces, &masks.existing);

    height = height.max(LEAST_LEGEND_HEIGHT);
    let legend = Rect {
        x: right + 2.0 * GAP,
        y: PANELS_Y,
        width: BAR_WIDTH,
        height: height.min(INSET_SIDE),
    };
    draw_legend(&mut scene, &scale, masks, legend);

    let (title, details) = (titles::title(map, answer), titles::details(grid, map, answer));
    let text_width = prose_width(&title, TITLE_SIZE).max(prose_width(&details, LABEL_SIZE));
    scene.text((overview.area.x, TITLE_Y), Anchor::Start, TITLE_SIZE, INK, title);
    scene.label((overview.area.x, DETAILS_Y), Anchor::Start, details);
    scene.width = (legend.x + LEGEND_WIDTH).max(overview.area.x + text_width.round() + GAP);
    scene.height = PANELS_Y + height + AXIS_HEIGHT;
    scene
}

fn inset<'a>(grid: &'a Grid<'a>, frame: &'a Frame, runs: &[Run], left: f32) -> Panel<'a> {
    let ends = |run: &Run| [(run.row, run.start), (run.row, run.end - 1)];
    let cells: &[Cell] = &Vec::from_iter(runs.iter().flat_map(ends));
    let span = |of: fn(&Cell) -> usize| {
        cells.iter().map(of).max().unwrap_or(0) - cells.iter().map(of).min().unwrap_or(0) + 1
    };
    let side = span(|cell| cell.0).max(span(|cell| cell.1));
    let side = (side + (side / 4).max(LEAST_SURROUNDINGS)).max(LEAST_INSET_CELLS);
    let view = View::around(grid, cells, side, side);
    let room = Rect { x: left + GAP, y: PANELS_Y, width: INSET_SIDE, height: INSET_SIDE };
    Panel::new(grid, frame, view.rows, view.cols, room)
}

/// A bar of the scale's colours, and below it a swatch for each kind of cell that has none of them.
fn draw_legend(scene: &mut Scene, scale: &Scale, masks: &Masks, room: Rect) {
    let label_x = room.right() + 2.0 * TICK;
    let mut bar = room;
    let mut lines = Vec::new();
    let kinds = [
        ("existing", None, !masks.existing.is_empty()),
        ("outside", Some(OUTSIDE), !masks.outside.is_empty()),
        ("excluded", Some(EXCLUDED), !masks.excluded.is_empty()),
        ("missing", Some(MISSING), scale.has_missing),
    ];
    let shown = kinds.iter().filter(|(.., is_shown)| *is_shown);
    for (index, &(name, entry, _)) in shown.enumerate() {
        let y = room.bottom() - BAR_WIDTH - index as f32 * (BAR_WIDTH + TICK);
        let swatch = Rect { y, height: BAR_WIDTH, ..bar };
        match entry {
            Some(entry) => {
                scene.items.push(Item::Fill(swatch, scene.palette[usize::from(entry)]));
                lines.extend(swatch.edges());
            }
            None => outline::draw_existing(
                scene,
                Rect::around([swatch.centre()]).grown_to(2.0 * TICK).edges(),
            ),
        }
        scene.label((label_x, swatch.centre().1), Anchor::Start, name);
        bar.height = y - GAP - bar.y;
    }
    scene.items.push(Item::Image { area: bar, cols: 1, pixels: (0..STEPS).rev().collect() });
    let heading = if scale.is_by_rank() { "value, by rank" } else { "value" };
    scene.label((bar.x, bar.y - HEADING), Anchor::Start, heading);
    lines.extend(bar.edges());
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let y = bar.y + bar.height * (1.0 - share);
        lines.push([(bar.right(), y), (bar.right() + TICK, y)]);
        if let Some(value) = scale.value_at(share.into()) {
            scene.label((label_x, y), Anchor::Start, brief(value));
        }
    }
    scene.faint_lines(lines);
}
