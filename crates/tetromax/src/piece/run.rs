//! Sets of cells as their runs along rows, which take room by the outline and not by the area.

use crate::grid::Cell;

/// The cells of a row from column `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Run {
    /// From 0.
    pub row: usize,
    /// The first column.
    pub start: usize,
    /// The column after the last.
    pub end: usize,
}

/// A cell that may lie beyond any edge of the grid.
pub(crate) type Site = (isize, isize);

/// A run that may lie beyond any edge of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub row: isize,
    pub start: isize,
    pub end: isize,
}

impl From<Cell> for Run {
    fn from((row, col): Cell) -> Self {
        Self { row, start: col, end: col + 1 }
    }
}

impl From<Site> for Span {
    fn from((row, col): Site) -> Self {
        Self { row, start: col, end: col + 1 }
    }
}

impl From<Run> for Span {
    fn from(Run { row, start, end }: Run) -> Self {
        Self { row: row as isize, start: start as isize, end: end as isize }
    }
}

impl Run {
    /// The merged runs of those `items` of a row that are `wanted`.
    #[inline(always)]
    pub(crate) fn all_where<T: Copy>(
        row: usize,
        items: &[T],
        wanted: impl Fn(T) -> bool,
    ) -> Vec<Self> {
        let (mut runs, mut end) = (Vec::new(), 0);
        loop {
            let start = end + leading(&items[end..], |item| !wanted(item));
            if start == items.len() {
                return runs;
            }
            end = start + leading(&items[start..], &wanted);
            runs.push(Self { row, start, end });
        }
    }

    pub(crate) fn len(self) -> usize {
        self.end - self.start
    }

    pub(crate) fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (self.start..self.end).map(move |col| (self.row, col))
    }

    pub(crate) fn moved(self, (down, right): Cell) -> Self {
        Self { row: self.row + down, start: self.start + right, end: self.end + right }
    }
}

/// For how many items, from the first, something `holds`.
#[inline(always)]
fn leading<T: Copy>(items: &[T], holds: impl Fn(T) -> bool) -> usize {
    // With no early exit inside a chunk, the compiler makes vector code of it.
    const CHUNK: usize = 16;
    let holds_for_all =
        |chunk: &&[T; CHUNK]| chunk.iter().fold(true, |all, &item| all & holds(item));
    let chunked = CHUNK * items.as_chunks().0.iter().take_while(holds_for_all).count();
    chunked + items[chunked..].iter().take_while(|&&item| holds(item)).count()
}

/// Adds `run` to sorted runs, none of which starts after it. Runs that touch become one.
fn push_merging(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut() {
        Some(last) if last.row == run.row && last.end >= run.start => {
            last.end = last.end.max(run.end)
        }
        _ => runs.push(run),
    }
}

/// The same cells, as sorted runs that do not touch.
pub(crate) fn merged(mut runs: Vec<Run>) -> Vec<Run> {
    runs.sort_unstable();
    let mut merged = Vec::new();
    for run in runs {
        push_merging(&mut merged, run);
    }
    merged
}

/// The cells that two lists of merged runs share.
pub(crate) fn shared<'a>(mut one: &'a [Run], mut other: &'a [Run]) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        loop {
            let (&a, &b) = (one.first()?, other.first()?);
            if (a.row, a.end) < (b.row, b.end) {
                one = &one[1..];
            } else {
                other = &other[1..];
            }
            let both = Run { row: a.row, start: a.start.max(b.start), end: a.end.min(b.end) };
            if a.row == b.row && both.start < both.end {
                return Some(both);
            }
        }
    })
}

/// Merged runs within `cols` columns, with rows and columns exchanged.
pub(super) fn transposed(runs: &[Run], cols: usize) -> Vec<Run> {
    // A column's run starts or ends wherever a row differs from the one above. So each end of a run
    // is noted in its own row and the next, and the stretches between pairs of ends are what differs.
    let mut ends: Vec<Cell> = runs
        .iter()
        .flat_map(|&Run { row, start, end }| {
            [(row, start), (row, end), (row + 1, start), (row + 1, end)]
        })
        .collect();
    ends.sort_unstable();
    let mut open_since: Vec<Option<usize>> = vec![None; cols];
    let mut turned = Vec::new();
    for pair in ends.chunks_exact(2) {
        let ((row, from), (_, to)) = (pair[0], pair[1]);
        for (col, open) in (from..to).zip(&mut open_since[from..to]) {
            match open.take() {
                Some(start) => turned.push(Run { row: col, start, end: row }),
                None => *open = Some(row),
            }
        }
    }
    turned.sort_unstable();
    turned
}
