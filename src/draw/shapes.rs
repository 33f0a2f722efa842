//! Shapes in a row.

use tetromax::Shape;

const GAP: usize = 3;

/// Draws the shapes left to right, wrapping at `width`, each below its letter if it has one.
pub fn side_by_side(shapes: &[Shape], width: usize) -> String {
    let lettered: Vec<(String, Shape)> =
        shapes.iter().map(|shape| (String::from_iter(shape.letter()), shape.clone())).collect();
    captioned(&lettered, width)
}

/// As [`side_by_side`], each below an ASCII caption.
pub fn captioned(mut rest: &[(String, Shape)], width: usize) -> String {
    let mut rows: Vec<String> = Vec::new();
    while !rest.is_empty() {
        let mut used = 0;
        let fitting = rest.iter().take_while(|drawing| {
            used += room_for(drawing);
            used <= width + GAP
        });
        let row;
        (row, rest) = rest.split_at(fitting.count().max(1));
        rows.push(one_row(row));
    }
    rows.join("\n")
}

fn room_for((caption, shape): &(String, Shape)) -> usize {
    caption.len().max(2 * shape.cols()) + GAP
}

fn one_row(drawings: &[(String, Shape)]) -> String {
    let mut lines =
        vec![String::new(); 1 + drawings.iter().map(|(_, shape)| shape.rows()).max().unwrap_or(0)];
    let mut left = 0;
    for drawing @ (caption, shape) in drawings {
        let mut put = |line: usize, at: usize, text: &str| {
            let gap = at - lines[line].len();
            lines[line].extend(std::iter::repeat_n(' ', gap).chain(text.chars()));
        };
        put(0, left, caption);
        shape.cells().iter().for_each(|&(row, col)| put(1 + row, left + 2 * col, "#"));
        left += room_for(drawing);
    }
    let uncaptioned = usize::from(lines[0].trim().is_empty());
    lines[uncaptioned..].iter().map(|line| line.trim_end().to_string() + "\n").collect()
}
