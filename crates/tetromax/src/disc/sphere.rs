//! Discs on a map whose rows are parallels.
//!
//! A disc's run in a row is its centre's longitude plus and minus an angle that depends only on the two
//! rows. Each row turns that into columns by its own step.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

use super::block::Block;
use super::stencil::{NONE, Stencil, Takers, ceil, spans_around};
use crate::grid::{Cell, Dimensions};
use crate::map::{EARTH_RADIUS, Map, SAME_ANGLE};
use crate::piece::Span;

/// In radians: far more than latitudes are rounded by.
const SPARE_LATITUDE: f64 = 1e-12;

pub(super) struct Sphere {
    map: Map,
    /// Those that lie on the globe, from the row before the grid to the one after it.
    pub rows: Range<isize>,
    parallels: Vec<Parallel>,
    /// 1 or -1, so that latitudes rise with the rows.
    north: f64,
    /// Where rows taper: the column of the central meridian.
    meridian: Option<f64>,
    /// Whether rows that do not taper go all the way round.
    pub is_closed: bool,
}

#[derive(Clone, Copy, Default)]
struct Parallel {
    latitude: f64,
    sin: f64,
    cos: f64,
    step: f64,
}

/// The first and the last parallel of some rows.
type Zone = [Parallel; 2];

impl Sphere {
    /// `None` if the map goes round the globe more than once.
    pub fn new((rows, cols): Dimensions, map: &Map) -> Option<Self> {
        let north = if map.transform()[5] < 0.0 { -1.0 } else { 1.0 };
        let on_globe =
            (-1..=rows as isize).filter_map(|row| Some((row, Parallel::of(map, row, north)?)));
        let (numbers, parallels): (Vec<isize>, Vec<Parallel>) = on_globe.unzip();
        let (first, step) = (*numbers.first()?, parallels[0].step);
        let meridian = map.meridian_col();
        let is_closed = (cols as f64 + SAME_ANGLE) * step >= TAU;
        let goes_round_again = meridian.is_none() && (cols as f64 - 1.0 - SAME_ANGLE) * step > TAU;
        let rows = first..first + numbers.len() as isize;
        (!goes_round_again).then(|| Self {
            map: map.clone(),
            rows,
            parallels,
            north,
            meridian,
            is_closed,
        })
    }

    pub fn is_tapering(&self) -> bool {
        self.meridian.is_some()
    }

    fn at(&self, row: isize) -> Parallel {
        self.parallels[(row - self.rows.start) as usize]
    }

    /// The same for a row that may be far from the grid.
    fn at_any(&self, row: isize) -> Option<Parallel> {
        if self.rows.contains(&row) {
            Some(self.at(row))
        } else {
            Parallel::of(&self.map, row, self.north)
        }
    }

    /// The least and the greatest step of some rows.
    fn steps(&self, rows: Range<isize>) -> (f64, f64) {
        let steps = rows.filter_map(|row| self.at_any(row)).map(|parallel| parallel.step);
        steps.fold((f64::INFINITY, 0.0), |(least, most), step| (least.min(step), most.max(step)))
    }

    /// A cell beyond the edge of the world counts as on that edge.
    fn longitude(&self, col: isize, step: f64) -> f64 {
        match self.meridian {
            Some(meridian) => ((col as f64 - meridian) * step).clamp(-PI, PI),
            None => col as f64 * step,
        }
    }

    /// The westernmost and the easternmost longitude of some columns, in rows with these steps.
    fn longitudes(&self, cols: Range<isize>, (least, most): (f64, f64)) -> (f64, f64) {
        let (first, last) = (cols.start, cols.end - 1);
        let west = self.longitude(first, least).min(self.longitude(first, most));
        (west, self.longitude(last, least).max(self.longitude(last, most)))
    }

    /// How many columns of a row a stencil's `reach` makes.
    pub fn cols_in(&self, row: isize, reach: f64) -> f64 {
        if self.is_tapering() { reach.min(TAU) / self.at(row).step } else { reach }
    }

    /// In Vincenty's form, which keeps its digits from neighbours to antipodes.
    pub fn distance(&self, one: Cell, other: Cell) -> f64 {
        let [a, b] = [one, other].map(|(row, _)| self.at(row as isize));
        let (sin, cos) = libm::sincos(match self.meridian {
            Some(_) => {
                self.longitude(one.1 as isize, a.step) - self.longitude(other.1 as isize, b.step)
            }
            None => one.1.abs_diff(other.1) as f64 * a.step,
        });
        let across = libm::hypot(b.cos * sin, a.cos * b.sin - a.sin * b.cos * cos);
        EARTH_RADIUS * libm::atan2(across, a.sin * b.sin + a.cos * b.cos * cos)
    }

    /// The columns of a row on either side of a centre's meridian, and of the opposite one.
    pub fn turning_cols(&self, centre: Cell, row: usize) -> Vec<usize> {
        let longitude = self.longitude(centre.1 as isize, self.at(centre.0 as isize).step);
        let col = |half_turns: i32| {
            let east = longitude + PI * f64::from(half_turns);
            (self.meridian.unwrap_or(0.0) + east / self.at(row as isize).step) as usize
        };
        (-2..=2).flat_map(|half_turns| [col(half_turns), col(half_turns) + 1]).collect()
    }

    /// The way from a block's middle along its parallel, and then along a meridian, to the farthest centre.
    pub fn spread(&self, block: Block) -> f64 {
        let (rows, (row, col)) = (block.signed_rows(), block.middle());
        let (own, first, last) =
            (self.at(row as isize), self.at(rows.start), self.at(rows.end - 1));
        let (west, east) = self.longitudes(block.signed_cols(), self.steps(rows));
        let middle = self.longitude(col as isize, own.step);
        let along = (middle - west).max(east - middle) * own.cos;
        EARTH_RADIUS * (along + (own.latitude - first.latitude).max(last.latitude - own.latitude))
    }

    /// Fills a stencil for the discs around the centres of some rows, whose radius is this `angle`.
    pub fn fill(&self, stencil: &mut Stencil, centres: Range<isize>, angle: f64) {
        let Some(own) = self.at_any(centres.start).zip(self.at_any(centres.end - 1)) else {
            return;
        };
        if self.is_tapering() {
            stencil.steps = self.steps(centres);
        }
        let row_at = |latitude: f64| {
            self.rows.start
                + self.parallels.partition_point(|other| other.latitude < latitude) as isize
        };
        let reach = angle + SPARE_LATITUDE;
        let (cap, takers) = (Cap::new(angle), stencil.takers);
        let unit = if self.is_tapering() { 1.0 } else { own.0.step };
        stencil.keep_to(&self.rows);
        stencil.fill(row_at(own.0.latitude - reach)..row_at(own.1.latitude + reach), |rows| {
            cap.half_angle(own.into(), [self.at(rows.start), self.at(rows.end - 1)], takers) / unit
        });
    }

    #[inline]
    pub fn each_span(&self, stencil: &Stencil, centres: Range<isize>, take: &mut impl FnMut(Span)) {
        let Some(meridian) = self.meridian else {
            return spans_around(stencil, centres, TAU / self.parallels[0].step, take);
        };
        let is_any = stencil.takers == Takers::Any;
        let (west, east) = self.longitudes(centres, stencil.steps);
        let (west, east) = if is_any { (west, east) } else { (east, west) };
        for (row, half) in stencil.lines() {
            let (least, most) = self.steps(stencil.rows_of(row));
            let mut span = |west: f64, east: f64| {
                let (west, east) = (west.max(-PI), east.min(PI));
                if west > east {
                    return;
                }
                // In the rows of one band, a longitude lies in different columns.
                let col = |longitude: f64, is_rightmost: bool| {
                    meridian
                        + longitude / if is_rightmost == (longitude > 0.0) { least } else { most }
                };
                let (start, end) = (ceil(col(west, !is_any)), 1 - ceil(-col(east, is_any)));
                if start < end {
                    take(Span { row, start, end });
                }
            };
            if east - west + 2.0 * half >= TAU {
                span(-PI, PI);
            } else {
                [-TAU, 0.0, TAU]
                    .into_iter()
                    .for_each(|turn| span(west - half + turn, east + half + turn));
            }
        }
    }
}

impl Parallel {
    fn of(map: &Map, row: isize, north: f64) -> Option<Self> {
        let parallel = map.parallel(row as f64 + 0.5)?;
        let latitude = north * parallel.latitude;
        let (sin, cos) = libm::sincos(latitude);
        Some(Self { latitude, sin, cos, step: parallel.step })
    }
}

/// The points within an angle of one. Near the antipode the formula loses its digits, so what a cap
/// beyond a hemisphere leaves out is found as a cap around that.
struct Cap {
    is_large: bool,
    /// Of its angle, or of what that lacks of half a turn.
    haversine: f64,
    cos: f64,
}

impl Cap {
    fn new(angle: f64) -> Self {
        let is_large = angle > FRAC_PI_2;
        let half = if is_large { PI - angle } else { angle } / 2.0;
        let haversine = if angle < PI { libm::sin(half).powi(2) } else { -1.0 };
        Self { is_large, haversine, cos: libm::cos(angle) }
    }

    /// How far east or west of their centres any or all caps around points of one zone reach in another.
    fn half_angle(&self, centres: Zone, others: Zone, takers: Takers) -> f64 {
        let mut extreme = self.width(centres[0], others[0]);
        let mut consider = |width: f64| {
            extreme = if takers == Takers::Any { extreme.max(width) } else { extreme.min(width) };
        };
        // As one latitude changes, the width turns once at most. It has no extreme inside both zones.
        for (ends, zone) in [(others, centres), (centres, others)] {
            if zone[0].latitude < zone[1].latitude {
                for end in ends {
                    zone.into_iter()
                        .chain(self.turning(end, zone))
                        .for_each(|one| consider(self.width(one, end)));
                }
            }
        }
        let angle = |haversine: f64| 2.0 * libm::asin(haversine.sqrt());
        match (self.is_large, extreme) {
            (false, ..0.0) | (true, ..=-1.0) => NONE,
            (false, ..1.0) => angle(extreme),
            (true, ..=0.0) => PI - angle(-extreme),
            _ => f64::INFINITY,
        }
    }

    /// A number that rises with how far a cap around a point of one parallel reaches along the other.
    fn width(&self, one: Parallel, other: Parallel) -> f64 {
        let sign = if self.is_large { -1.0 } else { 1.0 };
        let chord = (other.sin - sign * one.sin).powi(2) + (other.cos - one.cos).powi(2);
        sign * (self.haversine - chord / 4.0) / (one.cos * other.cos)
    }

    /// The parallel of a zone on which the width against an `other` turns, if there is one.
    fn turning(&self, other: Parallel, zone: Zone) -> Option<Parallel> {
        let sin = other.sin / self.cos;
        let cos = ((1.0 - sin) * (1.0 + sin)).sqrt();
        (zone[0].sin < sin && sin < zone[1].sin).then_some(Parallel {
            sin,
            cos,
            ..Parallel::default()
        })
    }
}
