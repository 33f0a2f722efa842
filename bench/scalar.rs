//! The peer for the judge format: a careful scalar solution. It reads in blocks, keeps four rows and
//! shares partial sums, but checks nothing and takes only positive values. With the argument `read`
//! it only reads, which no solver can beat.

use std::io::{self, Read};

/// Zeros on either side of a row, so that no piece needs a test for the edge.
const MARGIN: usize = 3;

fn best_in(rows: &[Vec<i32>; 4], cols: usize) -> i32 {
    let [a, b, c, d] = [0, 1, 2, 3].map(|row| &rows[row][..cols + 2 * MARGIN]);
    let best_at = |i: usize| {
        let right = (a[i + 2] + a[i + 3].max(b[i]).max(b[i + 1]).max(b[i + 2]))
            .max(b[i] + b[i - 1].max(b[i + 1]).max(c[i]))
            .max(b[i + 1] + b[i + 2].max(c[i + 1]));
        let down = (b[i - 1] + b[i - 2].max(b[i + 1]).max(c[i - 1]).max(c[i]))
            .max(b[i + 1] + b[i + 2].max(c[i]).max(c[i + 1]))
            .max(c[i] + c[i - 1].max(c[i + 1]).max(d[i]));
        a[i] + (a[i + 1] + right).max(b[i] + down)
    };
    (MARGIN..MARGIN + cols).map(best_at).fold(0, i32::max)
}

fn main() -> io::Result<()> {
    let only_read = std::env::args().nth(1).is_some();
    let (mut input, mut block) = (io::stdin().lock(), vec![0; 1 << 16]);
    let (mut rows, mut numbers): ([Vec<i32>; 4], Vec<i32>) = Default::default();
    let (mut cols, mut number, mut best) = (0, 0, 0);
    while let len @ 1.. = input.read(&mut block)? {
        for &byte in &block[..if only_read { 0 } else { len }] {
            if byte >= b'0' {
                number = number * 10 + i32::from(byte - b'0');
                continue;
            }
            numbers.push(std::mem::take(&mut number));
            if byte == b'\n' {
                if cols == 0 {
                    cols = numbers[1] as usize;
                    rows.fill(vec![0; cols + 2 * MARGIN]);
                } else {
                    rows.rotate_left(1);
                    rows[3][MARGIN..MARGIN + cols].copy_from_slice(&numbers);
                    best = best.max(best_in(&rows, cols));
                }
                numbers.clear();
            }
        }
    }
    for _ in 0..if only_read { 0 } else { 3 } {
        rows.rotate_left(1);
        rows[3].fill(0);
        best = best.max(best_in(&rows, cols));
    }
    println!("{best}");
    Ok(())
}
