//! A family: all regions whose top, bottom, left and right lie within four intervals.

use std::ops::Range;

use super::problem::Compact;

/// Rows or columns from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Interval {
    pub low: usize,
    pub high: usize,
}

impl Interval {
    fn width(self) -> usize {
        self.high - self.low + 1
    }

    fn halves(self) -> [Self; 2] {
        let middle = self.low.midpoint(self.high);
        [Self { high: middle, ..self }, Self { low: middle + 1, ..self }]
    }
}

/// Where a region's first and last row may lie, or its first and last column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sides {
    pub first: Interval,
    pub last: Interval,
}

impl Sides {
    /// All that a region may cover.
    pub fn outer(self) -> Range<usize> {
        self.first.low..self.last.high + 1
    }

    pub fn shortest(self) -> usize {
        (self.last.low + 1).saturating_sub(self.first.high).max(1)
    }

    /// Narrowed to the regions whose extent is from `least` to `most`, if there are any.
    fn limited(self, least: usize, most: usize) -> Option<Self> {
        let Self { first, last } = self;
        let first = Interval {
            low: first.low.max((last.low + 1).saturating_sub(most)),
            high: first.high.min((last.high + 1).checked_sub(least)?),
        };
        let last = Interval {
            low: last.low.max(first.low + least - 1),
            high: last.high.min(first.high + most - 1),
        };
        (first.low <= first.high && last.low <= last.high).then_some(Self { first, last })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Family {
    pub rows: Sides,
    pub cols: Sides,
}

impl Family {
    /// The regions whose top and left lie within these intervals, on a grid of `rows` and `cols`.
    pub fn starting(
        top: Interval,
        left: Interval,
        (rows, cols): (usize, usize),
        shape: Compact,
    ) -> Option<Self> {
        let sides = |first: Interval, count: usize| Sides {
            first,
            last: Interval { low: first.low, high: count - 1 },
        };
        Self { rows: sides(top, rows), cols: sides(left, cols) }.tightened(shape)
    }

    /// Height plus width of the outer box.
    pub fn span(self) -> usize {
        self.rows.outer().len() + self.cols.outer().len()
    }

    /// The width of the widest interval. At 1, the family is a single box.
    pub fn slack(self) -> usize {
        let Self { rows, cols } = self;
        [rows.first, rows.last, cols.first, cols.last]
            .into_iter()
            .map(Interval::width)
            .max()
            .unwrap_or(1)
    }

    /// The widest that a region can be.
    pub fn widest(self, shape: Compact) -> usize {
        self.cols.outer().len().min(shape.span - self.rows.shortest())
    }

    /// The family's regions, split by the halves of its widest interval. It is not a single box.
    pub fn halves(self, shape: Compact) -> impl Iterator<Item = Self> {
        let (Self { rows, cols }, slack) = (self, self.slack());
        let halves = if rows.first.width() == slack {
            rows.first.halves().map(|first| Self { rows: Sides { first, ..rows }, cols })
        } else if cols.first.width() == slack {
            cols.first.halves().map(|first| Self { rows, cols: Sides { first, ..cols } })
        } else if rows.last.width() == slack {
            rows.last.halves().map(|last| Self { rows: Sides { last, ..rows }, cols })
        } else {
            cols.last.halves().map(|last| Self { rows, cols: Sides { last, ..cols } })
        };
        halves.into_iter().filter_map(move |half| half.tightened(shape))
    }

    /// Narrowed to the boxes that are within the cap and have room for the cells, if there are any.
    fn tightened(self, Compact { size, span }: Compact) -> Option<Self> {
        let Self { rows, cols } = self;
        // Beside an extent along one axis, the longest one allowed along the other has the most room.
        let extents = |own: Sides, other: Sides| {
            let longest = own.outer().len().min(span.checked_sub(other.shortest())?);
            let has_room =
                |&extent: &usize| extent * other.outer().len().min(span - extent) >= size;
            let mut extents = own.shortest()..=longest;
            let least = extents.find(has_room)?;
            Some((least, extents.rfind(has_room).unwrap_or(least)))
        };
        let (heights, widths) = (extents(rows, cols)?, extents(cols, rows)?);
        Some(Self {
            rows: rows.limited(heights.0, heights.1)?,
            cols: cols.limited(widths.0, widths.1)?,
        })
    }
}
