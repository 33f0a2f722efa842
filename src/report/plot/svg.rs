//! A scene as SVG.

use std::fmt::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::raster::encode;
use super::scene::{Anchor, BASELINE, Item, Rect, Rgb, Scene};

/// Up to this many pixels an image is drawn as rectangles, since some viewers blur a stretched image.
const MOST_RECTANGLES: usize = 5000;
/// The side in pixels below which rectangles would look uneven.
const LEAST_RECTANGLE: f32 = 4.0;

pub fn document(scene: &Scene) -> Result<String> {
    let Scene { width, height, .. } = scene;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" shape-rendering="crispEdges" role="img" aria-label="Heat map with the best placements outlined">
<rect width="{width}" height="{height}" fill="#fff"/>
"##
    );
    for item in &scene.items {
        match item {
            Item::Fill(area, colour) => fill(&mut svg, *area, *colour)?,
            Item::Image { area, cols, pixels } => {
                image(&mut svg, *area, *cols, pixels, &scene.palette)?
            }
            Item::Lines { lines, thickness, colour } => {
                let path: String = lines
                    .iter()
                    .map(|[from, to]| {
                        format!("M{:.0} {:.0} {:.0} {:.0}", from.0, from.1, to.0, to.1)
                    })
                    .collect();
                writeln!(
                    svg,
                    r#"<path d="{path}" stroke="{}" stroke-width="{thickness}" stroke-linecap="square"/>"#,
                    hex(*colour)
                )?;
            }
            Item::Text { at: (x, y), anchor, size, colour, text } => {
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                let (y, colour) = (y + BASELINE * size, hex(*colour));
                writeln!(
                    svg,
                    r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" font-size="{size:.1}" fill="{colour}">{text}</text>"#
                )?;
            }
        }
    }
    Ok(svg + "</svg>\n")
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn place(Rect { x, y, width, height }: Rect) -> String {
    format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#)
}

fn fill(svg: &mut String, area: Rect, colour: Rgb) -> std::fmt::Result {
    writeln!(svg, r#"<rect {} fill="{}"/>"#, place(area), hex(colour))
}

fn image(svg: &mut String, area: Rect, cols: usize, pixels: &[u8], palette: &[Rgb]) -> Result<()> {
    let rows = pixels.len() / cols;
    let (width, height) = (area.width / cols as f32, area.height / rows as f32);
    if pixels.len() > MOST_RECTANGLES || width.min(height) < LEAST_RECTANGLE {
        let data = BASE64_STANDARD.encode(encode(cols, rows, pixels, Some(palette))?);
        let attributes = r#"preserveAspectRatio="none" style="image-rendering:pixelated""#;
        return Ok(writeln!(
            svg,
            r#"<image {} {attributes} href="data:image/png;base64,{data}"/>"#,
            place(area)
        )?);
    }
    for (index, &entry) in pixels.iter().enumerate() {
        let (x, y) =
            (area.x + (index % cols) as f32 * width, area.y + (index / cols) as f32 * height);
        fill(svg, Rect { x, y, width, height }, palette[usize::from(entry)])?;
    }
    Ok(())
}
