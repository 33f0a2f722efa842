//! A wrong solution of the exercise, to try `tetromax check` on: it forgets that no walk makes a T.

use std::io::{Read, stdin};

type Cell = (usize, usize);

/// The best sum of a walk of four cells that begins with `path`.
fn walk(board: &[&[usize]], path: &mut Vec<Cell>) -> usize {
    if path.len() == 4 {
        return path.iter().map(|&(row, col)| board[row][col]).sum();
    }
    let ((row, col), mut best) = (path[path.len() - 1], 0);
    for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
        let next = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
        if next.0 < board.len() && next.1 < board[0].len() && !path.contains(&next) {
            path.push(next);
            best = best.max(walk(board, path));
            path.pop();
        }
    }
    best
}

fn main() {
    let mut input = String::new();
    stdin().read_to_string(&mut input).expect("the board is text");
    let numbers: Vec<usize> = input.split_whitespace().flat_map(str::parse).collect();
    let (rows, cols) = (numbers[0], numbers[1]);
    let board: Vec<&[usize]> = numbers[2..].chunks(cols).collect();
    let starts = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    println!("{}", starts.map(|start| walk(&board, &mut vec![start])).max().unwrap_or(0));
}
