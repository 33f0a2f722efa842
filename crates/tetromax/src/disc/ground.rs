//! Distances between cells, on a plane or on the sphere, and which cells lie within one.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use crate::grid::Cell;
use crate::map::{EARTH_RADIUS, Map};
use crate::piece::Run;

/// Distances within this share of each other are equal: on a plane as for a disc that is scanned, and on
/// the sphere by far more than its formulas lose.
const FLAT_ROUNDING: f64 = 5e-13;
const ROUND_ROUNDING: f64 = 1e-9;
/// In metres. The cells of a row that lies on a pole are no further apart.
const ONE_POINT: f64 = 1e-6;
/// Files give the size of a cell with few digits, so angles within this share of a cell are equal.
const SAME_ANGLE: f64 = 0.01;

#[derive(Clone)]
pub(crate) struct Ground {
    pub rows: usize,
    pub cols: usize,
    surface: Surface,
}

#[derive(Clone)]
enum Surface {
    /// With the sides of a cell.
    Plane { height: f64, width: f64 },
    /// With the rows from the one before the first to the one after the last, and the angle of a column.
    Sphere { parallels: Vec<Option<Parallel>>, step: f64 },
}

#[derive(Clone, Copy)]
struct Parallel {
    sin: f64,
    cos: f64,
}

impl Parallel {
    /// How far a point of the `other` may lie east or west of one on this, if the haversine of their
    /// distance is at `most` this.
    fn longitude_within(self, most: f64, other: Self) -> Option<f64> {
        let chord = (other.sin - self.sin).powi(2) + (other.cos - self.cos).powi(2);
        let left = (most - chord / 4.0) / (self.cos * other.cos);
        (left >= 0.0).then(|| if left < 1.0 { 2.0 * libm::asin(left.sqrt()) } else { PI })
    }
}

fn haversine(angle: f64) -> f64 {
    libm::sin(angle / 2.0).powi(2)
}

/// Columns of a disc in one row, counted from its centre. `to` is not among them.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub down: isize,
    pub from: isize,
    pub to: isize,
}

/// The discs of one radius around the cells of one row.
#[derive(Default)]
pub(crate) struct Stencil {
    /// In reading order.
    pub spans: Vec<Span>,
    /// The most columns to either side, but for those that come round the globe.
    pub widest: usize,
}

impl Ground {
    pub fn plane((rows, cols): Cell, height: f64, width: f64) -> Self {
        Self { rows, cols, surface: Surface::Plane { height, width } }
    }

    /// For a round map whose rows are parallels. `None` if it goes round the globe more than once.
    pub fn sphere((rows, cols): Cell, map: &Map) -> Option<Self> {
        let step = map.column_angle();
        let parallel = |index: usize| {
            let latitude = map.on_sphere(index as f64 - 0.5, 0.0).1;
            let exists = (1..=rows).contains(&index) || latitude.abs() <= FRAC_PI_2 + f64::EPSILON;
            let (sin, cos) = libm::sincos(latitude.clamp(-FRAC_PI_2, FRAC_PI_2));
            exists.then_some(Parallel { sin, cos })
        };
        let surface = Surface::Sphere { parallels: (0..rows + 2).map(parallel).collect(), step };
        ((cols as f64 - 1.0 - SAME_ANGLE) * step <= TAU).then_some(Self { rows, cols, surface })
    }

    /// Whether one stencil serves all rows.
    pub fn is_flat(&self) -> bool {
        matches!(self.surface, Surface::Plane { .. })
    }

    /// On a plane: how many rows make a distance.
    pub fn rows_in(&self, distance: f64) -> Option<f64> {
        match self.surface {
            Surface::Plane { height, .. } => Some(distance / height),
            Surface::Sphere { .. } => None,
        }
    }

    pub fn distance(&self, one: Cell, other: Cell) -> f64 {
        let (rows, cols) = (one.0.abs_diff(other.0) as f64, one.1.abs_diff(other.1) as f64);
        match &self.surface {
            Surface::Plane { height, width } => {
                let (down, across) = (rows * height, cols * width);
                (down * down + across * across).sqrt()
            }
            // Vincenty's form, which keeps its digits from neighbours to antipodes.
            Surface::Sphere { parallels, step } => {
                let [a, b] = [one, other].map(|(row, _)| parallels[row + 1].expect("a row"));
                let (sin, cos) = libm::sincos(cols * step);
                let across = libm::hypot(b.cos * sin, a.cos * b.sin - a.sin * b.cos * cos);
                EARTH_RADIUS * libm::atan2(across, a.sin * b.sin + a.cos * b.cos * cos)
            }
        }
    }

    /// A radius that is sure to take the cells at this distance.
    pub fn including(&self, distance: f64) -> f64 {
        distance + self.rounding(distance)
    }

    /// A radius that is sure to leave them out. It is negative for the distance 0.
    pub fn excluding(&self, distance: f64) -> f64 {
        distance - 2.0 * self.rounding(distance) - f64::MIN_POSITIVE
    }

    fn rounding(&self, distance: f64) -> f64 {
        if self.is_flat() {
            distance * FLAT_ROUNDING
        } else {
            distance * ROUND_ROUNDING + ONE_POINT
        }
    }

    /// A radius that takes all cells from any of them.
    pub fn diameter(&self) -> f64 {
        self.including(self.farthest((0, 0), (self.rows - 1, self.cols - 1), (0, 0)))
    }

    /// A limit on the distance from `middle` to the cells from `first` to `last`.
    pub fn farthest(&self, first: Cell, last: Cell, middle: Cell) -> f64 {
        let across = (last.1 - middle.1).max(middle.1 - first.1);
        // Beyond a quarter turn, the farthest cell need not lie in a corner.
        if matches!(self.surface, Surface::Sphere { step, .. } if across as f64 * step > FRAC_PI_2)
        {
            return PI * EARTH_RADIUS;
        }
        let to_corner = |row: usize| self.distance((middle.0, 0), (row, across));
        to_corner(first.0).max(to_corner(last.0))
    }

    pub fn stencil(&self, row: usize, radius: f64) -> Stencil {
        let (rows, cols) = (self.rows as isize, self.cols as isize);
        let mut stencil = Stencil::default();
        // It takes the columns up to `near` from the centre, and those from `far` on.
        let mut add = |down: isize, near: f64, far: f64| {
            let near = (near as isize).min(cols);
            let far = (far.ceil() as isize).max(near + 1);
            stencil.widest = stencil.widest.max(near as usize);
            let middle = Span { down, from: -near, to: near + 1 };
            if far < cols {
                let west = Span { down, from: -cols, to: 1 - far };
                stencil.spans.extend([west, middle, Span { down, from: far, to: cols }]);
            } else {
                stencil.spans.push(middle);
            }
        };
        match &self.surface {
            _ if radius < 0.0 => {}
            Surface::Plane { height, width } => {
                let reach = ((radius / height) as isize).min(rows);
                for down in -reach..=reach {
                    let way = down as f64 * height;
                    add(down, ((radius - way) * (radius + way)).sqrt() / width, f64::INFINITY);
                }
            }
            Surface::Sphere { parallels, step } => {
                let own = parallels[row + 1].expect("a row");
                let angle = radius / EARTH_RADIUS;
                // Near the antipode the formula loses its digits, so what a large disc leaves out is
                // found as a disc around that.
                let opposite = Parallel { sin: -own.sin, ..own };
                let [most, most_left_out] = [angle, PI - angle].map(haversine);
                let longitude = |index: usize| {
                    let other = parallels.get(index).copied()??;
                    if angle <= FRAC_PI_2 {
                        return Some((index, own.longitude_within(most, other)?));
                    }
                    match opposite.longitude_within(most_left_out, other).filter(|_| angle < PI) {
                        Some(left_out) => (left_out < PI).then_some((index, PI - left_out)),
                        None => Some((index, PI)),
                    }
                };
                let first = (0..=row + 1).rev().map_while(longitude).last();
                for (index, longitude) in
                    (first.map_or(0, |(index, _)| index)..).map_while(longitude)
                {
                    let near = if longitude < PI { longitude / step } else { f64::INFINITY };
                    add(index as isize - 1 - row as isize, near, (TAU - longitude) / step);
                }
            }
        }
        stencil
    }

    /// The cells of a disc that lie on the grid. Runs may touch.
    pub fn runs(&self, stencil: &Stencil, centre: Cell) -> impl Iterator<Item = Run> {
        self.swept(stencil, Run::from(centre))
    }

    /// The same for all discs around some `centres`. Runs may then overlap.
    pub fn swept(&self, stencil: &Stencil, centres: Run) -> impl Iterator<Item = Run> {
        let at = |col: usize, offset: isize| col.saturating_add_signed(offset).min(self.cols);
        stencil.spans.iter().filter_map(move |span| {
            let row = centres.row.checked_add_signed(span.down).filter(|&row| row < self.rows)?;
            let (start, end) = (at(centres.start, span.from), at(centres.end - 1, span.to));
            (start < end).then_some(Run { row, start, end })
        })
    }

    /// Whether a disc would take cells beyond the grid's edge.
    pub fn hangs_over(&self, stencil: &Stencil, (row, col): Cell) -> bool {
        let has_no_sides = matches!(self.surface, Surface::Sphere { step, .. }
            if (self.cols as f64 + SAME_ANGLE) * step >= TAU);
        let is_outside =
            |span: &Span| row.checked_add_signed(span.down).is_none_or(|row| row >= self.rows);
        stencil.spans.first().into_iter().chain(stencil.spans.last()).any(|span| {
            is_outside(span)
                || !has_no_sides && (col < stencil.widest || col + stencil.widest >= self.cols)
        })
    }

    /// A limit on the cells of a disc.
    pub fn most_cells(&self, radius: f64) -> usize {
        let cells = |row: usize, radius: f64| -> usize {
            let stencil = self.stencil(row, radius);
            // On the sphere, one more in each row is for a column that repeats the first.
            let spans = stencil.spans.iter().filter(|span| span.from <= 0 && span.to > 0);
            spans.map(|span| (span.to - span.from) as usize + usize::from(!self.is_flat())).sum()
        };
        if self.is_flat() {
            return cells(0, radius).clamp(1, self.rows * self.cols);
        }
        // A wider disc serves some rows at once, so that a tall map takes no longer than this many stencils.
        const SAMPLES: usize = 64;
        let stride = self.rows.div_ceil(SAMPLES);
        let limit = |row: usize| {
            let last = (row + stride).min(self.rows) - 1;
            cells(row, self.including(radius + self.distance((row, 0), (last, 0))))
        };
        let most = (0..self.rows).step_by(stride).map(limit).max().unwrap_or(1);
        most.clamp(1, self.rows * self.cols)
    }
}
