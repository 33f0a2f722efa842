//! A solution by depth-first search, with the faults that its arguments name.

use std::collections::VecDeque;
use std::hint::black_box;
use std::io::Read;
use std::process::Command;
use std::time::Duration;

type Cell = (i32, i32);

fn neighbours((row, col): Cell) -> [Cell; 4] {
    [(row + 1, col), (row, col - 1), (row, col + 1), (row - 1, col)]
}

#[derive(Default)]
struct Search {
    faults: Vec<String>,
    board: Vec<Vec<i32>>,
    marked: Vec<Vec<bool>>,
    highest: i32,
    best: i32,
}

impl Search {
    fn has(&self, fault: &str) -> bool {
        self.faults.iter().any(|name| name == fault)
    }

    fn value(&self, (row, col): Cell) -> Option<i32> {
        self.board.get(usize::try_from(row).ok()?)?.get(usize::try_from(col).ok()?).copied()
    }

    fn mark(&mut self, (row, col): Cell, marked: bool) {
        self.marked[row as usize][col as usize] = marked;
    }

    /// The value of a cell that is on the board and not marked.
    fn open(&self, (row, col): Cell) -> Option<i32> {
        let value = self.value((row, col))?;
        (!self.marked[row as usize][col as usize]).then_some(value)
    }

    fn walk(&mut self, cell: Cell, left: i32, sum: i32) {
        if left == 0 {
            self.best = self.best.max(sum);
            if !self.has("no-base-case") {
                return;
            }
        }
        if self.has("prune") && sum + self.highest * (left - 1) <= self.best {
            return;
        }
        let mut steps = &neighbours(cell)[..];
        if self.has("greedy") {
            steps = steps.chunks(1).max_by_key(|step| self.open(step[0])).unwrap();
        }
        for &next in steps {
            if self.value(next).is_none() && self.has("gives-up") {
                return;
            }
            let Some(value) = self.open(next) else { continue };
            self.mark(next, true);
            self.walk(next, left - 1, sum + value);
            if !(left == 1 && self.has("last-left-marked")) {
                self.mark(next, false);
            }
        }
    }

    fn breadth_first(&mut self, start: Cell, value: i32) {
        let (mut queue, mut reached) = (VecDeque::from([(start, 3, value)]), Vec::new());
        while let Some((cell, left, sum)) = queue.pop_front() {
            self.best = self.best.max(sum);
            if left == 0 {
                continue;
            }
            for next in neighbours(cell) {
                let Some(value) = self.open(next) else { continue };
                self.mark(next, true);
                reached.push(next);
                queue.push_back((next, left - 1, sum + value));
            }
        }
        for cell in reached {
            self.mark(cell, false);
        }
    }

    fn tees(&mut self, (row, col): Cell, centre: i32) {
        let (rows, cols) = (self.board.len() as i32, self.board[0].len() as i32);
        if self.has("transposed") {
            let square =
                [(row, col + 1), (row + 1, col), (col + 1, row + 1)].map(|cell| self.value(cell));
            self.best = self
                .best
                .max(square.into_iter().sum::<Option<i32>>().map_or(0, |sum| centre + sum));
        }
        if self.has("no-t")
            || self.has("even-t") && (row + col) % 2 == 1
            || self.has("inner-t") && row == rows - 1
        {
            return;
        }
        let stem = if self.has("typo") { (2, 0) } else { (1, 0) };
        for tee in [
            [(0, -1), (0, 1), stem],
            [(0, -1), (0, 1), (-1, 0)],
            [(-1, 0), (1, 0), (0, 1)],
            [(-1, 0), (1, 0), (0, -1)],
        ] {
            let arm = |&(down, right): &Cell| {
                let col = if self.has("wrap") { (col + right + cols) % cols } else { col + right };
                self.value((row + down, col))
            };
            if let Some(arms) = tee.iter().map(arm).sum::<Option<i32>>() {
                self.best = self.best.max(centre + arms);
            }
        }
    }

    fn solve(&mut self) {
        let (rows, cols) = (self.board.len(), self.board[0].len());
        self.marked = vec![vec![false; cols]; rows];
        let steps = 3 + i32::from(self.has("five")) - i32::from(self.has("three"));
        let mut starts: Vec<Cell> =
            (0..rows as i32).flat_map(|row| (0..cols as i32).map(move |col| (row, col))).collect();
        if self.has("highest-starts") {
            starts.sort_by_key(|&cell| std::cmp::Reverse(self.value(cell)));
            starts.truncate(150);
        }
        for start in starts {
            let centre = self.value(start).unwrap();
            if self.has("weak-start") && 4 * centre <= self.best {
                continue;
            }
            if self.has("skips") && start.0 % 3 == 0 {
                continue;
            }
            if self.has("reset") && start.1 == 0 {
                self.best = 0;
            }
            if self.has("fresh-grid") {
                self.marked = black_box(vec![vec![false; cols]; rows]);
            }
            self.mark(start, !self.has("unmarked-start"));
            if self.has("bfs") {
                self.breadth_first(start, centre);
            } else if !self.has("no-walk") {
                self.walk(start, steps, centre);
            }
            self.mark(start, self.has("start-left-marked"));
            self.tees(start, centre);
        }
    }

    fn read(&mut self, input: &str) -> (usize, usize) {
        let (header, mut body) = input.split_once('\n').unwrap();
        let (rows, cols) = header.split_once(' ').unwrap();
        let (rows, cols): (usize, usize) = (rows.parse().unwrap(), cols.parse().unwrap());
        if self.has("short-buffer") {
            body = &body[..body.len().min(6500)];
        }
        let mut values: Vec<i32> = if self.has("one-digit") {
            body.chars().filter_map(|mark| mark.to_digit(10)).map(|digit| digit as i32).collect()
        } else {
            body.split_whitespace().map(|word| word.parse().unwrap()).collect()
        };
        if self.has("byte") {
            values = values.iter().map(|value| value % 256).collect();
        }
        let (height, width) = if self.has("swapped") { (cols, rows) } else { (rows, cols) };
        let stride = width + usize::from(self.has("long-rows"));
        values.resize(height * stride, 0);
        self.highest = values.iter().copied().fold(0, i32::max);
        let width = width - usize::from(self.has("last-column"));
        self.board = values.chunks(stride).map(|row| row[..width].to_vec()).collect();
        if self.has("short-array") {
            self.board.truncate(100);
        }
        (rows, cols)
    }

    /// The faults that have nothing to do with the board.
    fn misbehave(&self) {
        // Under any other name it stands for a tool that is broken.
        assert!(std::env::args().next().unwrap().contains("faulty"));
        for fault in &self.faults {
            if let Some(file) = fault.strip_prefix("stray=") {
                #[expect(clippy::zombie_processes, reason = "leaving it behind is the fault")]
                let stray = Command::new("setsid").args(["sleep", "600"]).spawn().unwrap();
                std::fs::write(file, stray.id().to_string()).unwrap();
            }
        }
        while self.has("hang") {
            std::thread::park();
        }
        while black_box(self.has("spin")) {}
        while self.has("flood") {
            println!("{}", "still here ".repeat(1000));
        }
        if self.has("bottomless") {
            black_box(bottomless(0));
        }
        if self.has("from-file") {
            std::fs::read("absent.txt").unwrap();
        }
        black_box(vec![1_u8; if self.has("hog") { 200 << 20 } else { 0 }]);
    }

    /// Counts the runs in the file that an argument names.
    fn count_run(&self) -> u64 {
        let Some(file) = self.faults.iter().find_map(|fault| fault.strip_prefix("count=")) else {
            return 0;
        };
        let mut file = std::fs::File::options().create(true).append(true).open(file).unwrap();
        std::io::Write::write_all(&mut file, b".").unwrap();
        file.metadata().unwrap().len()
    }
}

fn bottomless(depth: i64) -> i64 {
    if black_box(depth) < 0 {
        return 0;
    }
    black_box(bottomless(depth + 1)) + 1
}

/// Uses so many hundredths of a second of CPU time, on Linux.
fn burn(ticks: u64) {
    let used = || {
        let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
        stat.split(' ').skip(13).take(2).map(|time| time.parse::<u64>().unwrap()).sum::<u64>()
    };
    while used() < ticks {}
}

fn main() {
    // A backtrace would take far longer than the run.
    std::env::set_var("RUST_BACKTRACE", "0");
    let mut search = Search { faults: std::env::args().skip(1).collect(), ..Search::default() };
    let runs = search.count_run();
    search.misbehave();

    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let (rows, cols) = search.read(&input);
    if search.has("dump") {
        println!("{:?}", search.board);
    }
    assert!(!search.has("crash") || rows <= cols, "too tall");
    assert!(!search.has("seven-rows") || rows != 7);
    if search.has("bad-parse") {
        input.parse::<i32>().unwrap();
    }
    if search.has("bad-index") && rows == 6 {
        black_box(&search.board[rows]);
    }
    if search.has("nap") && cols == 10 && rows == 4 {
        std::thread::sleep(Duration::from_millis(700));
    }

    if let Some(times) = search.faults.iter().find_map(|fault| fault.strip_prefix("burn=")) {
        burn(times.split(',').nth(runs as usize - 1).map_or(0, |ticks| ticks.parse().unwrap()));
    }

    search.solve();
    let best = search.best;
    if search.has("chatty") {
        println!("answer: {best} ({rows} rows)");
    } else if search.has("plus-one") || search.has("flaky") && runs % 2 == 1 {
        println!("{}", best + 1);
    } else if search.has("joins") {
        println!("{}", search.board[0][..4].iter().map(i32::to_string).collect::<String>());
    } else if search.has("deaf") {
        println!("0");
    } else if search.has("prints-rows") {
        println!("{rows}");
    } else if search.has("nan") {
        println!("NaN");
    } else if !search.has("mute") {
        print!("{best}  \r\n\r\n");
    }
    assert!(!search.has("reads-again") || input.lines().count() > 1 + rows, "no second board");
    std::process::exit(search.has("exit-code").into());
}
