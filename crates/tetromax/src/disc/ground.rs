//! Distances between cells, on a plane or on the sphere, and which cells lie within one.

use std::f64::consts::PI;
use std::ops::Range;
use std::sync::Arc;

use super::block::Block;
use super::sphere::Sphere;
use super::stencil::{NONE, Stencil, Takers, spans_around};
use crate::grid::{Cell, Dimensions};
use crate::map::{EARTH_RADIUS, Map};
use crate::piece::{Run, Site, Span, Window, merged};

/// Distances within this share of each other are equal: on a plane as for a disc that is scanned, and on
/// the sphere by far more than its formulas lose.
const FLAT_ROUNDING: f64 = 5e-13;
const ROUND_ROUNDING: f64 = 1e-9;
/// In metres. The cells of a row that lies on a pole are no further apart.
const ONE_POINT: f64 = 1e-6;

/// The cells of a disc are counted for so many bands of rows, however tall the map.
const COUNTED_BANDS: usize = 64;

#[derive(Clone)]
pub(crate) struct Ground {
    pub rows: usize,
    pub cols: usize,
    surface: Surface,
}

#[derive(Clone)]
enum Surface {
    /// With the sides of a cell.
    Plane {
        height: f64,
        width: f64,
    },
    Sphere(Arc<Sphere>),
}

impl Ground {
    pub fn plane((rows, cols): Dimensions, height: f64, width: f64) -> Self {
        Self { rows, cols, surface: Surface::Plane { height, width } }
    }

    /// For a round map. If its columns are the parallels, the ground has them for its rows. `None` if
    /// it goes round the globe more than once.
    pub fn sphere((rows, cols): Dimensions, map: &Map) -> Option<Self> {
        if map.has_parallel_columns() {
            return Self::sphere((cols, rows), &map.transposed());
        }
        Some(Self { rows, cols, surface: Surface::Sphere(Sphere::new((rows, cols), map)?.into()) })
    }

    /// Exchanges the rows and columns of a plane. A sphere has its parallels for rows anyway.
    pub fn transpose(&mut self) {
        if let Surface::Plane { height, width } = self.surface {
            *self = Self::plane((self.cols, self.rows), width, height);
        }
    }

    pub fn size(&self) -> Dimensions {
        (self.rows, self.cols)
    }

    /// On a plane: how many rows and columns make a distance.
    pub fn cells_in(&self, distance: f64) -> Option<(f64, f64)> {
        match self.surface {
            Surface::Plane { height, width } => Some((distance / height, distance / width)),
            Surface::Sphere(_) => None,
        }
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.surface, Surface::Plane { .. })
    }

    /// Whether the discs along a row are all one shape.
    pub fn has_even_steps(&self) -> bool {
        !matches!(&self.surface, Surface::Sphere(sphere) if sphere.is_tapering())
    }

    /// All centres in rows that lie on the globe.
    pub fn centres(&self) -> Option<Block> {
        let rows = match &self.surface {
            Surface::Plane { .. } => 0..self.rows,
            Surface::Sphere(sphere) => {
                sphere.rows.start.max(0) as usize..(sphere.rows.end.max(0) as usize).min(self.rows)
            }
        };
        Block::of(rows, 0..self.cols)
    }

    pub fn distance(&self, one: Cell, other: Cell) -> f64 {
        match &self.surface {
            Surface::Plane { height, width } => {
                let down = one.0.abs_diff(other.0) as f64 * height;
                let across = one.1.abs_diff(other.1) as f64 * width;
                (down * down + across * across).sqrt()
            }
            Surface::Sphere(sphere) => sphere.distance(one, other),
        }
    }

    /// The distances from a centre to some cells of a run, among them the nearest and the farthest.
    pub fn extremes(&self, centre: Cell, run: Run) -> impl Iterator<Item = f64> {
        let turning = match &self.surface {
            Surface::Plane { .. } => vec![centre.1],
            Surface::Sphere(sphere) => sphere.turning_cols(centre, run.row),
        };
        let inside = turning.into_iter().filter(move |col| (run.start..run.end).contains(col));
        inside.chain([run.start, run.end - 1]).map(move |col| self.distance(centre, (run.row, col)))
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
        self.including(match self.surface {
            Surface::Plane { .. } => self.distance((0, 0), (self.rows - 1, self.cols - 1)),
            Surface::Sphere(_) => PI * EARTH_RADIUS,
        })
    }

    /// A limit on the distance from the middle of a block to its other centres.
    pub fn spread(&self, block: Block) -> f64 {
        self.including(match &self.surface {
            Surface::Plane { .. } => self.distance(block.middle(), block.last),
            Surface::Sphere(sphere) => sphere.spread(block),
        })
    }

    /// What any or all discs around the centres in some rows take of each band of `height` rows. Single
    /// rows include the one before the grid and the one after it.
    pub fn stencil(
        &self,
        centres: Range<isize>,
        radius: f64,
        takers: Takers,
        height: usize,
    ) -> Stencil {
        let mut stencil = Stencil::new(takers, height, self.rows);
        match &self.surface {
            _ if radius < 0.0 => {}
            Surface::Plane { height, width } => {
                let reach = (radius / height).min(f64::from(u32::MAX)) as isize;
                let (first, last) = (centres.start, centres.end - 1);
                stencil.fill(first - reach..last + reach + 1, |rows| {
                    let rows_away = match takers {
                        Takers::Any => (rows.start - last).max(first - (rows.end - 1)).max(0),
                        Takers::All => (rows.end - 1 - first).max(last - rows.start),
                    };
                    let way = rows_away as f64 * height;
                    if way <= radius {
                        ((radius - way) * (radius + way)).sqrt() / width
                    } else {
                        NONE
                    }
                });
            }
            Surface::Sphere(sphere) => sphere.fill(&mut stencil, centres, radius / EARTH_RADIUS),
        }
        stencil
    }

    /// The stencil of single discs around the cells of one row.
    pub fn row_stencil(&self, row: usize, radius: f64) -> Stencil {
        self.stencil(row as isize..row as isize + 1, radius, Takers::Any, 1)
    }

    /// Hands over what a stencil takes around the centres in some columns. A span's row is its band.
    /// Spans may leave the grid. Those of a single disc share no cell.
    #[inline]
    pub fn each_span(&self, stencil: &Stencil, centres: Range<isize>, mut take: impl FnMut(Span)) {
        match &self.surface {
            Surface::Plane { .. } => spans_around(stencil, centres, f64::INFINITY, &mut take),
            Surface::Sphere(sphere) => sphere.each_span(stencil, centres, &mut take),
        }
    }

    /// The cells of one disc that lie on the grid, as merged runs.
    pub fn runs(&self, (row, col): Site, radius: f64) -> Vec<Run> {
        let (grid, mut runs) = (Window::all(self.size()), Vec::new());
        let stencil = self.stencil(row..row + 1, radius, Takers::Any, 1);
        self.each_span(&stencil, col..col + 1, |span| runs.extend(grid.clip(span)));
        merged(runs)
    }

    /// Whether a span of a disc has cells beyond the grid's edge.
    pub fn hangs_over(&self, span: Span) -> bool {
        let cols = self.cols as isize;
        let leaves_a_side = span.start < 0 || span.end > cols;
        !(0..self.rows as isize).contains(&span.row)
            || match &self.surface {
                // One that misses the grid is a copy of another, a turn away.
                Surface::Sphere(sphere) if !sphere.is_tapering() => {
                    leaves_a_side && !sphere.is_closed && span.end > 0 && span.start < cols
                }
                _ => leaves_a_side,
            }
    }

    /// A limit on the cells of a disc.
    pub fn most_cells(&self, radius: f64) -> usize {
        let all = self.rows * self.cols;
        let cells = |centres: Range<usize>| {
            let stencil =
                self.stencil(centres.start as isize..centres.end as isize, radius, Takers::Any, 1);
            let cols = |(row, half): (isize, f64)| match &self.surface {
                // One half of a disc in the first row is off the grid.
                Surface::Plane { .. } if row < 0 => 0,
                Surface::Plane { .. } => {
                    (1 + 2 * (half as usize).min(self.cols)) * (1 + usize::from(row > 0))
                }
                // One more is for a column that repeats the first.
                Surface::Sphere(sphere) => {
                    (sphere.cols_in(row, 2.0 * half) as usize).min(self.cols) + 2
                }
            };
            stencil.lines().map(cols).sum::<usize>()
        };
        let Some(rows) = self.centres().map(Block::rows).filter(|_| !self.is_flat()) else {
            return cells(0..1).clamp(1, all);
        };
        let stride = rows.len().div_ceil(COUNTED_BANDS);
        let bands = rows.clone().step_by(stride).map(|row| cells(row..rows.end.min(row + stride)));
        bands.max().unwrap_or(1).clamp(1, all)
    }
}
