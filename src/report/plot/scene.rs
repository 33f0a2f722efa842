//! A picture as a list of items, in pixels from the top left.

pub type Rgb = [u8; 3];
pub type Point = (f32, f32);

pub const PAPER: Rgb = [255, 255, 255];
pub const INK: Rgb = [32, 33, 36];
pub const FAINT_INK: Rgb = [95, 99, 104];

/// Stands out from every colour of the scale.
pub const OUTLINE: Rgb = [230, 25, 60];

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// Which point of a text lies at its position.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub enum Item {
    Fill(Rect, Rgb),
    /// `cols` pixels a row, each an entry of the scene's palette, stretched over the rectangle.
    Image {
        area: Rect,
        cols: usize,
        pixels: Vec<u8>,
    },
    /// Level or upright lines, each from its top left end.
    Lines {
        lines: Vec<[Point; 2]>,
        thickness: f32,
        colour: Rgb,
    },
    /// Centred on `at` from top to bottom. It is never a user's text.
    Text {
        at: Point,
        anchor: Anchor,
        size: f32,
        colour: Rgb,
        text: String,
    },
}

pub struct Scene {
    pub width: f32,
    pub height: f32,
    pub palette: Vec<Rgb>,
    pub items: Vec<Item>,
}

impl Scene {
    pub fn text(
        &mut self,
        at: Point,
        anchor: Anchor,
        size: f32,
        colour: Rgb,
        text: impl Into<String>,
    ) {
        self.items.push(Item::Text { at, anchor, size, colour, text: text.into() });
    }

    pub fn lines(&mut self, lines: Vec<[Point; 2]>, thickness: f32, colour: Rgb) {
        self.items.push(Item::Lines { lines, thickness, colour });
    }

    /// Lines with a light edge, which show on any ground.
    pub fn outline(&mut self, lines: Vec<[Point; 2]>, thickness: f32, colour: Rgb) {
        self.lines(lines.clone(), thickness + 2.0, PAPER);
        self.lines(lines, thickness, colour);
    }
}

impl Rect {
    pub fn edges(self) -> Vec<[Point; 2]> {
        let (left, top, right, bottom) =
            (self.x, self.y, self.x + self.width, self.y + self.height);
        vec![
            [(left, top), (right, top)],
            [(left, bottom), (right, bottom)],
            [(left, top), (left, bottom)],
            [(right, top), (right, bottom)],
        ]
    }
}

/// About how wide a text of digits is.
pub fn text_width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * size * 0.64
}
