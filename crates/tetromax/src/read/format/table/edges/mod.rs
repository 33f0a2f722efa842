//! Notices labels and totals that passed for data.
//!
//! The [`rim`] of the table is peeled from all four sides, for as long as an outer row or column is
//! [`unlike`] the rest. What a line is called plays no part.

mod order;
mod rim;
mod unlike;
mod values;

pub(super) use order::has_equal_steps;
use rim::RimRow;
pub(super) use rim::{Rim, RowPlace};
use unlike::{Reason, why_unlike};
use values::Part;

use crate::read::layout::Layout;
use crate::read::position::excerpt;
use crate::read::range::{CellRange, column_name};

/// At most this many lines of a side are labels or totals.
const DEEPEST: usize = 4;

/// Whether the outer rows are tested, and whether the outer columns are.
#[derive(Clone, Copy)]
pub(super) struct Tested {
    pub rows: bool,
    pub cols: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    fn has_rows(self) -> bool {
        matches!(self, Self::Top | Self::Bottom)
    }

    fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    fn is_last(self) -> bool {
        matches!(self, Self::Bottom | Self::Right)
    }
}

/// A line of the rim that is unlike the rest.
struct Finding {
    side: Side,
    line: usize,
    reason: Reason,
}

/// What is left of a rim, and what was peeled from it.
pub(super) struct Edges<'a> {
    rim: &'a Rim,
    rows: Vec<usize>,
    cols: Vec<usize>,
    findings: Vec<Finding>,
}

impl Rim {
    pub(super) fn test_edges(&self, tested: Tested) -> Edges<'_> {
        let has_value = |&col: &usize| self.rows.iter().any(|row| !row.values[col].is_nan());
        let cols = (0..self.kept_cols.len()).filter(has_value).collect();
        let mut edges =
            Edges { rim: self, rows: (0..self.rows.len()).collect(), cols, findings: Vec::new() };
        let sides = [Side::Left, Side::Top, Side::Right, Side::Bottom];
        let is_tested = |side: Side| if side.has_rows() { tested.rows } else { tested.cols };
        // What one side loses may uncover another.
        while sides.into_iter().any(|side| is_tested(side) && edges.peel(side)) {}
        edges.findings.sort_by_key(|finding| (finding.side, finding.line));
        edges
    }
}

impl Edges<'_> {
    /// Removes the outer lines of a side if they are unlike the rest, and says whether it did.
    fn peel(&mut self, side: Side) -> bool {
        let (numbers, lines, between) = self.seen_from(side);
        let peeled = self.findings.iter().filter(|finding| finding.side == side).count();
        // Two lines of labels hide each other, so they are tested together, against two or more.
        let deepest = DEEPEST.saturating_sub(peeled).min(lines.len().saturating_sub(2).max(1));
        for depth in (1..=deepest).filter(|&depth| depth < lines.len()) {
            let (outer, rest) = lines.split_at(depth);
            let Some(innermost) = why_unlike(&outer[depth - 1], rest, &between) else { continue };
            let mut reasons: Vec<Option<Reason>> =
                outer[..depth - 1].iter().map(|line| why_unlike(line, rest, &between)).collect();
            // Anything may stand beyond a total, and a remark with a number in it beyond any line.
            let is_data =
                |(line, reason): (&Vec<f64>, &Option<Reason>)| reason.is_none() && !is_sparse(line);
            if !matches!(innermost, Reason::Sum | Reason::InnerSum)
                && outer.iter().zip(&reasons).any(is_data)
            {
                continue;
            }
            reasons.push(Some(innermost));
            for (&line, reason) in numbers.iter().zip(reasons) {
                self.findings.extend(reason.map(|reason| Finding { side, line, reason }));
            }
            let left = if side.has_rows() { &mut self.rows } else { &mut self.cols };
            left.retain(|line| !numbers[..depth].contains(line));
            if innermost == Reason::InnerSum {
                let line = numbers[numbers.len() - 1];
                left.retain(|&other| other != line);
                self.findings.push(Finding {
                    side: side.opposite(),
                    line,
                    reason: Reason::Unsummed,
                });
            }
            return true;
        }
        false
    }

    /// The lines that are left, from `side` inwards: their numbers in the rim and their values. Then
    /// what the lines that the rim lacks add up to, at each place along them.
    fn seen_from(&self, side: Side) -> (Vec<usize>, Vec<Vec<f64>>, Vec<Option<Part>>) {
        let Self { rim, rows, cols, .. } = self;
        let mut numbers = if side.has_rows() { rows.clone() } else { cols.clone() };
        if side.is_last() {
            numbers.reverse();
        }
        if side.has_rows() {
            let row = |&row: &usize| cols.iter().map(|&col| rim.rows[row].values[col]).collect();
            let lines = numbers.iter().map(row).collect();
            (numbers, lines, cols.iter().map(|&col| rim.between_rows(col)).collect())
        } else {
            let col = |&col: &usize| rows.iter().map(|&row| rim.rows[row].values[col]).collect();
            let lines = numbers.iter().map(col).collect();
            (numbers, lines, rows.iter().map(|&row| rim.rows[row].between).collect())
        }
    }

    fn row(&self, finding: &Finding) -> &RimRow {
        &self.rim.rows[finding.line]
    }

    /// The finding's column in the grid, and in the file.
    fn col(&self, finding: &Finding) -> (usize, usize) {
        let col = self.rim.kept_cols[finding.line];
        (col, self.rim.first_col + col)
    }

    /// `range` without the lines that were found, and whatever lies beyond them.
    pub fn narrow(&self, range: CellRange) -> CellRange {
        let CellRange { mut first, last: Some(mut last) } = range else { return range };
        for finding in &self.findings {
            match finding.side {
                Side::Top => first.row = first.row.max(self.row(finding).place.row + 1),
                Side::Bottom => last.row = last.row.min(self.row(finding).place.row - 1),
                Side::Left => first.col = first.col.max(self.col(finding).1 + 1),
                Side::Right => last.col = last.col.min(self.col(finding).1 - 1),
            }
        }
        CellRange { first, last: Some(last) }
    }

    /// The options that, turned off, declare the lines that were found to be data.
    pub fn switches(&self) -> impl Iterator<Item = &'static str> {
        let mut names: Vec<&str> = self
            .findings
            .iter()
            .map(|finding| if finding.side.has_rows() { "header" } else { "index" })
            .collect();
        names.dedup();
        names.into_iter()
    }

    /// Names each line that was found, and says why.
    pub fn describe(&self, layout: &Layout) -> String {
        let describe = |finding: &Finding| {
            let (mut name, label, others) = if finding.side.has_rows() {
                let row = self.row(finding);
                (format!("line {}", row.place.line), layout.row_label(row.number), "rows")
            } else {
                let (in_grid, in_file) = self.col(finding);
                (format!("column {}", column_name(in_file)), layout.col_label(in_grid), "columns")
            };
            if let Some(label) = label.filter(|label| !label.is_empty()) {
                name += &format!(" (\"{}\")", excerpt(label.as_bytes()));
            }
            let why = match finding.reason {
                Reason::Sum | Reason::InnerSum => "is the sum of the other",
                Reason::Unsummed => "is no part of the total of the other",
                Reason::Mean => "is the mean of the other",
                Reason::Constant => "is constant, unlike the other",
                Reason::Far => "lies far outside the values of the other",
                Reason::Ordered => "runs in order, unlike the other",
            };
            format!("{name} counts as data, but {why} {others}")
        };
        self.findings.iter().map(describe).collect::<Vec<String>>().join("; ")
    }
}

fn is_sparse(line: &[f64]) -> bool {
    2 * line.iter().filter(|value| !value.is_nan()).count() < line.len()
}
