//! Shapes as text: drawings, and the letters of the tetrominoes.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::orient::Orient;
use super::shape::Shape;
use crate::message::{Error, Result};

const TETROMINOES: [(char, &str); 7] = [
    ('I', "####"),
    ('O', "##/##"),
    ('T', "###/.#."),
    ('S', ".##/##."),
    ('Z', "##./.##"),
    ('J', "#../###"),
    ('L', "..#/###"),
];

impl Shape {
    /// The tetromino called I, O, T, S, Z, J or L, in either case.
    ///
    /// # Errors
    /// For any other name.
    pub fn tetromino(name: &str) -> Result<Self> {
        let wanted = name.trim().parse().map(|letter: char| letter.to_ascii_uppercase());
        match TETROMINOES.iter().find(|&&(letter, _)| wanted == Ok(letter)) {
            Some((_, drawing)) => drawing.parse(),
            None => Err(Error::query(format!(
                "no tetromino is called {name:?}; they are I, O, T, S, Z, J and L"
            ))),
        }
    }

    /// The letter of the tetromino that this is, up to rotation.
    pub fn letter(&self) -> Option<char> {
        static TURNS: LazyLock<Vec<(char, Vec<Shape>)>> = LazyLock::new(|| {
            let turns = |drawing: &str| {
                drawing.parse().map(|shape: Shape| shape.orientations(Orient::Rotate))
            };
            TETROMINOES
                .iter()
                .map(|&(letter, drawing)| (letter, turns(drawing).unwrap_or_default()))
                .collect()
        });
        TURNS.iter().find(|(_, turns)| turns.contains(self)).map(|&(letter, _)| letter)
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(drawing: &str) -> Result<Self> {
        let mut cells = Vec::new();
        for (row, line) in drawing.trim().split(['/', '\n']).enumerate() {
            for (col, mark) in line.trim_end().chars().enumerate() {
                match mark {
                    '#' => cells.push((row, col)),
                    '.' => {}
                    _ => {
                        let message = format!("row {} of the shape holds {mark:?}", row + 1);
                        return Err(Error::query(message).hint(
                            "draw a cell as #, a gap as . and the end of a row as /, like ##./.##",
                        ));
                    }
                }
            }
        }
        Self::new(cells)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![vec!['.'; self.cols()]; self.rows()];
        for run in self.runs() {
            rows[run.row][run.start..run.end].fill('#');
        }
        f.write_str(&rows.iter().map(String::from_iter).collect::<Vec<String>>().join("/"))
    }
}
