//! The whole figure: a title, the grid, a zoomed inset if its cells are small, and the legend.

use tetromax::{Cell, Grid, Value};

use super::Piece;
use super::panel::Panel;
use super::scale::{MISSING, Scale, brief};
use super::scene::{Anchor, FAINT_INK, INK, Item, Rect, Scene, text_width};
use crate::draw::{View, counted};

const MOST_PLACEMENTS: usize = 999;

/// Below this many pixels a cell, the best placement gets an inset.
const SMALL_CELL: f32 = 12.0;

const TOP: f32 = 88.0;
const AXIS: f32 = 48.0;

pub fn compose(grid: &Grid<'_>, pieces: &[Piece<'_>], bound: Option<Value>) -> Scene {
    let mut scene = Scene { width: 0.0, height: 0.0, palette: Scale::palette(), items: Vec::new() };
    let scale = Scale::of(grid);
    let placements = &pieces[..pieces.len().min(MOST_PLACEMENTS)];
    let margin = text_width(&grid.rows().to_string(), 12.0).max(24.0).round() + 28.0;

    let overview = Panel::new(
        grid,
        0..grid.rows(),
        0..grid.cols(),
        Rect { x: margin, y: TOP, width: 660.0, height: 600.0 },
    );
    overview.draw_grid(&mut scene, &scale);
    let (mut right, mut height) = (margin + overview.area.width, overview.area.height);
    if let Some((_, best)) = placements.first().filter(|_| overview.cell_size() < SMALL_CELL) {
        let inset = inset(
            grid,
            best,
            Rect { x: right + margin + 8.0, y: TOP, width: 400.0, height: 400.0 },
        );
        scene.outline(overview.place_of(&inset).edges(), 1.0, INK);
        inset.draw_grid(&mut scene, &scale);
        inset.draw_pieces(&mut scene, placements);
        scene.text(
            (inset.area.x + inset.area.width, TOP - 10.0),
            Anchor::End,
            12.0,
            INK,
            "the boxed part",
        );
        (right, height) = (inset.area.x + inset.area.width, height.max(inset.area.height));
    }
    overview.draw_pieces(&mut scene, placements);
    let bar = Rect {
        x: right + 28.0,
        y: TOP,
        width: 16.0,
        height: height.clamp(160.0, 400.0) - if scale.has_missing { 32.0 } else { 0.0 },
    };
    legend(&mut scene, &scale, bar);

    let (title, details) = titles(grid, pieces, bound);
    let text_right =
        margin + (text_width(&title, 18.0).max(text_width(&details, 12.0)) * 0.9).round();
    scene.text((margin, 26.0), Anchor::Start, 18.0, INK, title);
    scene.text((margin, 50.0), Anchor::Start, 12.0, FAINT_INK, details);
    Scene {
        width: (bar.x + 100.0).max(text_right + 16.0),
        height: TOP + height.max(160.0) + AXIS,
        ..scene
    }
}

fn inset<'a>(grid: &'a Grid<'a>, cells: &[Cell], room: Rect) -> Panel<'a> {
    let span = |of: fn(&Cell) -> usize| {
        cells.iter().map(of).max().unwrap_or(0) - cells.iter().map(of).min().unwrap_or(0) + 1
    };
    let side = span(|cell| cell.0).max(span(|cell| cell.1));
    let side = (side + (side / 4).max(4)).max(10);
    let view = View::around(grid, cells, side, side);
    Panel::new(grid, view.rows, view.cols, room)
}

fn legend(scene: &mut Scene, scale: &Scale, bar: Rect) {
    scene.items.push(Item::Image { area: bar, cols: 1, pixels: (0..MISSING).rev().collect() });
    scene.text(
        (bar.x, bar.y - 14.0),
        Anchor::Start,
        12.0,
        FAINT_INK,
        if scale.is_by_rank() { "value, by rank" } else { "value" },
    );
    let mut lines = bar.edges();
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let (x, y) = (bar.x + bar.width, bar.y + bar.height * (1.0 - share));
        lines.push([(x, y), (x + 4.0, y)]);
        scene.text(
            (x + 8.0, y),
            Anchor::Start,
            12.0,
            FAINT_INK,
            scale.value_at(share.into()).map(brief).unwrap_or_default(),
        );
    }
    if scale.has_missing {
        let swatch = Rect { y: bar.y + bar.height + 16.0, height: bar.width, ..bar };
        scene.items.push(Item::Fill(swatch, scene.palette[usize::from(MISSING)]));
        scene.text(
            (bar.x + bar.width + 8.0, swatch.y + 8.0),
            Anchor::Start,
            12.0,
            FAINT_INK,
            "missing",
        );
        lines.extend(swatch.edges());
    }
    scene.lines(lines, 1.0, FAINT_INK);
}

fn titles(grid: &Grid<'_>, pieces: &[Piece<'_>], bound: Option<Value>) -> (String, String) {
    let mut details = vec![format!("{} × {} grid", grid.rows(), grid.cols())];
    let Some((best, cells)) = pieces.first() else {
        return ("No placement fits".into(), details.concat());
    };
    details.push(counted(cells.len(), "cell"));
    details
        .extend((2..).zip(&pieces[1..]).take(3).map(|(rank, (sum, _))| format!("#{rank}: {sum}")));
    match pieces.len() {
        ..=4 => {}
        count @ 5..=MOST_PLACEMENTS => details.push(format!("{count} placements")),
        count => details.push(format!("the first {MOST_PLACEMENTS} of {count} placements")),
    }
    let title = match bound {
        None => format!("Best sum {best}"),
        Some(bound) => format!("Best sum so far {best}, not proven (bound {bound})"),
    };
    (title, details.join("  ·  "))
}
