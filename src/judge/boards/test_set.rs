//! The boards that a solution must pass, each there to catch a kind of fault.

use tetromax::{Cell, Shape};

use super::board::{Board, MAX_SIDE, MAX_VALUE, are_adjacent, group_size, orientations};
use super::kinds::{Kind, Recipe};
use super::plant::{FAINT, Plant};
use super::random::Random;

pub const SAMPLES: [&str; 3] = [
    include_str!("../../../examples/sample1.txt"),
    include_str!("../../../examples/sample2.txt"),
    include_str!("../../../examples/sample3.txt"),
];

pub struct Test {
    pub family: &'static str,
    pub board: Board,
    pub plant: Option<Plant>,
}

pub struct TestSet {
    /// The samples come first.
    pub small: Vec<Test>,
    /// The boards that are timed.
    pub large: Vec<Test>,
}

impl TestSet {
    pub fn new(seed: u64) -> Self {
        let random = &mut Random::new(seed);
        let family = |family: &'static str, boards: Vec<Board>| {
            boards.into_iter().map(move |board| Test { family, board, plant: None })
        };
        let planted = plants().into_iter().map(|plant| Test {
            family: "planted",
            board: plant.board(),
            plant: Some(plant),
        });
        let rivals = Plant::contenders().map(|plant| plant.board_with_rivals()).collect();
        let small = family("sample", SAMPLES.map(parse).into())
            .chain(family("random", random_boards(random)))
            .chain(planted)
            .chain(family("rival", rivals))
            .chain(family("decoy", decoys(random)))
            .chain(family("extreme", extremes()));
        Self { small: small.collect(), large: family("large", large_boards(random)).collect() }
    }

    pub fn len(&self) -> usize {
        self.small.len() + self.large.len()
    }
}

fn parse(text: &str) -> Board {
    let numbers: Vec<usize> = text.split_whitespace().flat_map(str::parse).collect();
    Board::new(numbers[0], numbers[1], |(row, col)| numbers[2 + row * numbers[1] + col] as i64)
}

/// Small boards put most placements near an edge, where the faults are. Values that lie close
/// together, or far apart, trip a search that prunes too eagerly.
fn random_boards(random: &mut Random) -> Vec<Board> {
    let sizes =
        [(4, 4), (4, 5), (5, 4), (5, 5), (4, 7), (7, 4), (6, 6), (6, 9), (9, 6), (4, 4), (12, 12)];
    let values = [
        (Kind::Uniform, 1, MAX_VALUE),
        (Kind::Uniform, 1, FAINT),
        (Kind::Spiky, 1, MAX_VALUE),
        (Kind::Uniform, 990, MAX_VALUE),
    ];
    let recipes = values.into_iter().flat_map(|values| sizes.map(|size| (size, values)));
    recipes
        .map(|((rows, cols), (kind, low, high))| {
            Recipe { kind, rows, cols, low, high, seed: random.below(u64::MAX) }.board()
        })
        .collect()
}

/// Every placement on the smallest board; each orientation far from all edges; and each in the same
/// corners of a square, a wide and a tall board.
fn plants() -> Vec<Plant> {
    let mut plants = Vec::new();
    for shape in orientations() {
        let places = (0..=4 - shape.rows())
            .flat_map(|top| (0..=4 - shape.cols()).map(move |left| (top, left)));
        plants.extend(places.map(|at| Plant::at(4, 4, shape, at)));
    }
    plants.extend(orientations().iter().map(|shape| Plant::at(10, 10, shape, (3, 3))));
    for (number, shape) in orientations().iter().enumerate() {
        let other = (number % 3 == 0)
            .then_some([(false, false), (false, true), (true, false)][number / 3 % 3]);
        for corner in [(true, true)].into_iter().chain(other) {
            plants.extend(
                [(6, 6), (5, 7), (7, 5)]
                    .map(|(rows, cols)| Plant::in_corner(rows, cols, shape, corner)),
            );
        }
    }
    plants
}

/// Boards crowded with high cells of which no four are connected. Only an illegal shape collects four.
fn decoys(random: &mut Random) -> Vec<Board> {
    let mut decoy = |rows: usize, cols: usize, allowed: &dyn Fn(Cell) -> bool| {
        let mut high: Vec<Cell> = Vec::new();
        for _ in 0..3 * rows * cols {
            let cell = (random.index(rows), random.index(cols));
            if allowed(cell) && !high.contains(&cell) {
                high.push(cell);
                if group_size(&high, are_adjacent) > 3 {
                    high.pop();
                }
            }
        }
        Board::new(rows, cols, |cell| if high.contains(&cell) { MAX_VALUE } else { 1 })
    };
    let mut boards = Vec::new();
    for (rows, cols) in [(4, 4), (5, 5), (5, 8), (8, 5), (10, 10), (12, 12)].repeat(3) {
        boards.push(decoy(rows, cols, &|_| true));
    }
    // Along opposite edges, where a negative index or a flat array joins them.
    for _ in 0..5 {
        boards.push(decoy(16, 7, &|(_, col)| col != 3));
        boards.push(decoy(7, 16, &|(row, _)| row != 3));
    }
    // One peak is worth counting twice, and so are two.
    boards.extend([1, 2].map(|peaks| {
        Board::new(
            6,
            6,
            |(row, col)| if row == 2 && (2..2 + peaks).contains(&col) { MAX_VALUE } else { 1 },
        )
    }));
    boards
}

fn extremes() -> Vec<Board> {
    let flat = |side: usize, value: i64| Board::new(side, side, |_| value);
    let cross = |(row, col): Cell| row.abs_diff(2) + col.abs_diff(2) <= 1;
    vec![
        flat(4, 1),
        flat(7, 1),
        flat(4, MAX_VALUE),
        flat(7, MAX_VALUE),
        Board::new(5, 5, |cell| if cross(cell) { MAX_VALUE } else { 1 }),
        Board::new(5, 5, |cell| if cross(cell) { MAX_VALUE } else { MAX_VALUE - 1 }),
        Board::new(6, 6, |(row, col)| if (row + col) % 2 == 0 { MAX_VALUE } else { 1 }),
        Board::new(
            6,
            6,
            |(row, col)| if row == 3 && (1..5).contains(&col) { MAX_VALUE } else { 1 },
        ),
    ]
}

/// The thinnest and the largest boards, most with the best piece in the last row and column. The last
/// has a lone peak, so that pruning by the largest value saves nothing.
fn large_boards(random: &mut Random) -> Vec<Board> {
    let sizes = [
        (40, 40),
        (4, MAX_SIDE),
        (MAX_SIDE, 4),
        (130, 130),
        (60, MAX_SIDE),
        (MAX_SIDE, 60),
        (MAX_SIDE, MAX_SIDE),
    ];
    let mut boards = Vec::new();
    for (rows, cols) in sizes {
        let fills_corner =
            |shape: &&Shape| shape.cells().contains(&(shape.rows() - 1, shape.cols() - 1));
        let shapes: Vec<&Shape> = orientations().iter().filter(fills_corner).collect();
        let plant = Plant::in_corner(rows, cols, shapes[random.index(shapes.len())], (true, true));
        boards.push(Board::new(rows, cols, |cell| {
            if plant.cells.contains(&cell) { MAX_VALUE } else { random.within(1..=MAX_VALUE - 1) }
        }));
    }
    boards.push(Board::new(MAX_SIDE, MAX_SIDE, |cell| {
        if cell == (0, 0) { MAX_VALUE } else { random.within(400..=420) }
    }));
    boards
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_is_legal_and_every_plant_is_the_best() {
        let tests = TestSet::new(7);
        for Test { board, plant, .. } in tests.small.iter().chain(&tests.large) {
            assert!([board.rows, board.cols].iter().all(|side| (4..=MAX_SIDE).contains(side)));
            assert!(board.values().iter().all(|value| (1..=MAX_VALUE).contains(value)));
            assert!(plant.as_ref().is_none_or(|plant| board.best().cells() == plant.cells));
        }
        for plant in Plant::contenders() {
            assert_eq!(plant.board_with_rivals().only_best().unwrap().cells(), plant.cells);
        }
        assert_eq!([0, 1, 2].map(|sample| tests.small[sample].board.answer()), [19, 20, 7]);
    }
}
