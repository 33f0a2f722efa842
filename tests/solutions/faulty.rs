//! A solution by depth-first search, with the faults that its arguments name.

use std::io::Read;
use std::process::Command;

struct Search {
    faults: Vec<String>,
    board: Vec<Vec<i32>>,
    highest: i32,
    best: i32,
}

type Cell = (i32, i32);

impl Search {
    fn has(&self, fault: &str) -> bool {
        self.faults.iter().any(|name| name == fault)
    }

    fn value(&self, (row, col): Cell) -> Option<i32> {
        self.board.get(usize::try_from(row).ok()?)?.get(usize::try_from(col).ok()?).copied()
    }

    fn walk(&mut self, path: &mut Vec<Cell>, sum: i32, cells: usize, forgets_start: bool) {
        if path.len() == cells {
            self.best = self.best.max(sum);
            return;
        }
        if self.has("prune") && sum + self.highest * (3 - path.len() as i32) <= self.best {
            return;
        }
        let (row, col) = path[path.len() - 1];
        for next in [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)] {
            if let Some(value) =
                self.value(next).filter(|_| !path[usize::from(forgets_start)..].contains(&next))
            {
                path.push(next);
                self.walk(path, sum + value, cells, forgets_start);
                path.pop();
            }
        }
    }

    fn solve(&mut self) {
        let (rows, cols) = (self.board.len() as i32, self.board[0].len() as i32);
        let cells = 4 + usize::from(self.has("five")) - usize::from(self.has("three"));
        let (forgets_start, wraps) = (self.has("unmarked-start"), self.has("wrap"));
        let mut tees = vec![
            [(0, -1), (0, 1), (1, 0)],
            [(0, -1), (0, 1), (-1, 0)],
            [(-1, 0), (1, 0), (0, 1)],
            [(-1, 0), (1, 0), (0, -1)],
        ];
        if self.has("typo") {
            tees[0][2] = (2, 0);
        }
        if self.has("no-t") || self.has("three") {
            tees.clear();
        }
        let inner_tees = self.has("inner-t");
        for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            let centre = self.board[row as usize][col as usize];
            if self.has("weak-start") && 4 * centre <= self.best {
                continue;
            }
            self.walk(&mut vec![(row, col)], centre, cells, forgets_start);
            for tee in tees.iter().filter(|_| !inner_tees || row < rows - 1) {
                let arm = |&(down, right): &Cell| {
                    self.value((
                        row + down,
                        if wraps { (col + right + cols) % cols } else { col + right },
                    ))
                };
                self.best = self
                    .best
                    .max(tee.iter().map(arm).sum::<Option<i32>>().map_or(0, |arms| centre + arms));
            }
        }
    }
}

fn main() {
    let mut search = Search {
        faults: std::env::args().skip(1).collect(),
        board: Vec::new(),
        highest: 0,
        best: 0,
    };
    if let Some(file) = search.faults.iter().find_map(|fault| fault.strip_prefix("stray=")) {
        #[expect(clippy::zombie_processes, reason = "leaving it behind is the fault")]
        let stray = Command::new("setsid").args(["sleep", "600"]).spawn().unwrap();
        std::fs::write(file, stray.id().to_string()).unwrap();
    }
    while search.has("hang") {
        std::thread::park();
    }
    while search.has("flood") {
        println!("{}", "still here ".repeat(1000));
    }

    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut numbers: Vec<i32> =
        input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (rows, cols) = (numbers[0] as usize, numbers[1] as usize);
    if search.has("byte") {
        numbers.iter_mut().for_each(|number| *number %= 256);
    }
    search.board = numbers[2..]
        .chunks(if search.has("swapped") { rows } else { cols })
        .map(<[i32]>::to_vec)
        .collect();
    if search.has("last-column") {
        search.board.iter_mut().for_each(|row| row.truncate(cols - 1));
    }
    if search.has("short-array") {
        search.board.truncate(100);
    }
    assert!(!search.has("crash") || rows <= cols, "too tall");
    assert!(!search.has("seven-rows") || rows != 7);
    assert!(!search.has("bad-parse") || input.parse::<i32>().is_ok());
    let hoard = vec![1_u8; if search.has("hog") { 200 << 20 } else { 0 }];
    std::hint::black_box(&hoard);

    search.highest = numbers[2..].iter().copied().fold(0, i32::max);
    search.solve();
    match () {
        _ if search.has("chatty") => println!("answer: {} ({rows} rows)", search.best),
        _ if search.has("plus-one") => println!("{}", search.best + 1),
        _ if search.has("deaf") => println!("0"),
        _ => print!("{}  \r\n\r\n", search.best),
    }
    std::process::exit(search.has("exit-code").into());
}
