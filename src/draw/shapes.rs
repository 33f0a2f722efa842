//! Shapes in a row.

use tetromax::Shape;

const GAP: usize = 4;

/// Draws the shapes left to right, wrapping at `width`, each below its letter if it has one.
pub fn side_by_side(shapes: &[Shape], width: usize) -> String {
    let mut rows: Vec<String> = Vec::new();
    let mut rest = shapes;
    while !rest.is_empty() {
        let mut used = 0;
        let fitting = rest.iter().take_while(|shape| {
            used += 2 * shape.cols() - 1 + GAP;
            used <= width + GAP
        });
        let row;
        (row, rest) = rest.split_at(fitting.count().max(1));
        rows.push(one_row(row));
    }
    rows.join("\n")
}

fn one_row(shapes: &[Shape]) -> String {
    let mut lines = vec![String::new(); 1 + shapes.iter().map(Shape::rows).max().unwrap_or(0)];
    let mut left = 0;
    for shape in shapes {
        let mut put = |line: usize, at: usize, mark: char| {
            let gap = at - lines[line].len();
            lines[line].extend(std::iter::repeat_n(' ', gap).chain([mark]));
        };
        shape.letter().into_iter().for_each(|letter| put(0, left, letter));
        shape.cells().iter().for_each(|&(row, col)| put(1 + row, left + 2 * col, '#'));
        left += 2 * shape.cols() - 1 + GAP;
    }
    let unnamed = usize::from(lines[0].is_empty());
    lines[unnamed..].join("\n") + "\n"
}
