//! The discs of one radius around the centres in some rows, as how far they reach to either side.

use std::ops::Range;

use crate::piece::Span;

/// The reach in a row that is not reached.
pub(super) const NONE: f64 = -1.0;

/// More columns than any grid has, and few enough to add.
const ALL_COLS: f64 = (1_u64 << 52) as f64;

/// Of several discs: the cells that any takes, or those that all take.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Takers {
    Any,
    All,
}

pub(crate) struct Stencil {
    pub(super) takers: Takers,
    /// The rows in a band.
    height: isize,
    /// The rows that it tells of.
    rows: Range<isize>,
    first_band: isize,
    /// For each band, how far to either side: in columns, or in longitude where rows taper.
    halves: Vec<f64>,
    /// Where rows taper: the least and the greatest step of longitude among the centres.
    pub(super) steps: (f64, f64),
}

impl Stencil {
    /// An empty one, for a grid of so many rows.
    pub(super) fn new(takers: Takers, height: usize, grid_rows: usize) -> Self {
        let beyond = isize::from(height == 1);
        let rows = -beyond..grid_rows as isize + beyond;
        Self {
            takers,
            height: height as isize,
            rows,
            first_band: 0,
            halves: Vec::new(),
            steps: (0.0, 0.0),
        }
    }

    /// Leaves out all other rows from now on.
    pub(super) fn keep_to(&mut self, rows: &Range<isize>) {
        self.rows = self.rows.start.max(rows.start)..self.rows.end.min(rows.end);
    }

    /// Sets the bands that meet the `reached` rows to what `half` says of their rows.
    pub(super) fn fill(&mut self, reached: Range<isize>, half: impl Fn(Range<isize>) -> f64) {
        let (first, last) =
            (reached.start.max(self.rows.start), reached.end.min(self.rows.end) - 1);
        if first <= last {
            self.first_band = first / self.height;
            let bands = self.first_band..last / self.height + 1;
            self.halves = bands.map(|band| half(self.rows_of(band))).collect();
        }
    }

    pub(super) fn rows_of(&self, band: isize) -> Range<isize> {
        (band * self.height).max(self.rows.start)..((band + 1) * self.height).min(self.rows.end)
    }

    pub fn len(&self) -> usize {
        self.halves.len()
    }

    /// Each band that is reached, and how far to either side.
    #[inline]
    pub fn lines(&self) -> impl Iterator<Item = (isize, f64)> {
        (self.first_band..).zip(self.halves.iter().copied()).filter(|&(_, half)| half >= 0.0)
    }
}

/// The spans around some `centres` where all rows have the same step, and so many columns make a `lap`
/// of the globe.
#[inline]
pub(super) fn spans_around(
    stencil: &Stencil,
    centres: Range<isize>,
    lap: f64,
    take: &mut impl FnMut(Span),
) {
    let (west, east) = match stencil.takers {
        Takers::Any => (centres.start, centres.end - 1),
        Takers::All => (centres.end - 1, centres.start),
    };
    for (row, half) in stencil.lines() {
        let mut span = |before: isize, after: isize| {
            if west + before <= east + after {
                take(Span { row, start: west + before, end: east + after + 1 });
            }
        };
        if half >= ALL_COLS || 2.0 * half + (east - west) as f64 >= lap {
            span(-ALL_COLS as isize, ALL_COLS as isize);
        } else if lap < ALL_COLS {
            let (near, far) = (ceil(lap - half), (lap + half) as isize);
            span(-far, -near);
            span(-half as isize, half as isize);
            span(near, far);
        } else {
            span(-half as isize, half as isize);
        }
    }
}

/// `f64::ceil` is a slow library call on baseline x86-64.
#[inline]
pub(super) fn ceil(number: f64) -> isize {
    let truncated = number as isize;
    truncated + isize::from((truncated as f64) < number)
}
