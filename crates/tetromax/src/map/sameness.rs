//! Whether a mask lies on a grid's map, and how to tell GDAL to put it there.

use super::globe::{Globe, Point};
use super::{Footing, Map, Projection, Unit};
use crate::grid::{Cell, Dimensions};
use crate::piece::{Region, Run};

/// Places within this share of a cell are the same, given the digits that files keep.
const SAME_PLACE: f64 = 0.01;

/// Where two projections are compared, as shares of the grid's height and of its width. None is the
/// middle, since on a map of the world that is the origin, where all projections agree.
const PROBES: [f64; 4] = [0.07, 0.36, 0.61, 0.92];

impl Map {
    pub(super) fn states_projection(&self) -> bool {
        self.projection.footing != Footing::None || self.epsg().is_some()
    }

    /// Whether a grid of this size would lie in the same place in another projection. The same one has
    /// many spellings, so where both are known they are tried.
    pub(super) fn is_in(&self, other: &Projection, (rows, cols): Dimensions) -> bool {
        let own = &self.projection;
        if own.crs().is_some() && own.crs() == other.crs() {
            return true;
        }
        let (ours, theirs) = match (own.globe(), other.globe()) {
            (Some(ours), Some(theirs)) => (ours, theirs),
            (None, None) => return own.epsg.or(other.epsg).is_none() && own.name == other.name,
            _ => return false,
        };
        let stays = |globe: &Globe, (row, col): Point| {
            let back = globe.lonlat(self.point_at(row, col)).and_then(|lonlat| {
                ours.xy(if globe.joins(ours) { globe.shifted(lonlat, ours)? } else { lonlat })
            });
            back.is_some_and(|point| self.is_at(point, (row, col)))
        };
        let probes =
            PROBES.map(|down| PROBES.map(|across| (down * rows as f64, across * cols as f64)));
        let on_the_world: Vec<Point> =
            probes.into_iter().flatten().filter(|&probe| stays(ours, probe)).collect();
        let has_same_datum = ours.joins(theirs) || ours.has_ellipsoid_of(theirs);
        has_same_datum
            && !on_the_world.is_empty()
            && on_the_world.into_iter().all(|probe| stays(theirs, probe))
    }

    /// Some cells of this map, with its rows and columns in the directions of another's.
    pub(crate) fn aligned_with(&self, other: &Self, cells: &Region) -> (Self, Region) {
        let [down, down_across, ..] = self.alignment(other);
        if down_across.abs() > down.abs() {
            self.transposed().flipped_like(other, &cells.transposed())
        } else {
            self.flipped_like(other, cells)
        }
    }

    /// The same, where the rows of the two maps already lie along each other.
    fn flipped_like(&self, other: &Self, cells: &Region) -> (Self, Region) {
        let [down, .., across] = self.alignment(other);
        let (rows, cols) = cells.size();
        let (is_flipped, is_mirrored) = (down.is_sign_negative(), across.is_sign_negative());
        let first = (if is_flipped { rows } else { 0 }, if is_mirrored { cols } else { 0 });
        let mut map = self.clone();
        map.origin = self.corner(first).into();
        map.row_step = map.row_step.map(|step| step * down.signum());
        map.col_step = map.col_step.map(|step| step * across.signum());
        let moved = |Run { row, start, end }: Run| {
            let (start, end) = if is_mirrored { (cols - end, cols - start) } else { (start, end) };
            Run { row: if is_flipped { rows - 1 - row } else { row }, start, end }
        };
        (map, Region::new((rows, cols), cells.runs().map(moved)))
    }

    fn is_at(&self, point: Point, (row, col): Point) -> bool {
        let (found_col, found_row) = self.col_and_row(point);
        (found_col - col).abs().max((found_row - row).abs()) <= SAME_PLACE
    }

    /// How another grid of this size fails to lie on this map, if it does.
    pub(crate) fn misfit(&self, other: &Self, (rows, cols): Dimensions) -> Option<String> {
        if self.states_projection()
            && other.states_projection()
            && !self.is_in(&other.projection, (rows, cols))
        {
            return Some(match other.epsg().zip(self.epsg()) {
                Some((theirs, ours)) => format!("is in EPSG:{theirs}, and the grid in EPSG:{ours}"),
                None => "is in another projection than the grid".into(),
            });
        }
        let lengths =
            other.unit().metres().zip(self.unit().metres()).filter(|_| !other.states_projection());
        let ratio = lengths.map_or(1.0, |(theirs, ours)| theirs / ours);
        let stays = |(row, col): Cell| {
            let (x, y) = other.corner((row, col));
            self.is_at((ratio * x, ratio * y), (row as f64, col as f64))
        };
        let is_moved = ![(0, 0), (rows, 0), (0, cols)].into_iter().all(stays);
        is_moved.then(|| "lies elsewhere on the map than the grid".into())
    }

    /// The option that tells GDAL this projection. No user's text goes into it that a shell would act on.
    pub(crate) fn gdal_target(&self) -> String {
        let is_plain = |text: &str| {
            text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" +-=_.,".contains(&byte))
        };
        match (self.epsg(), self.crs()) {
            (Some(code), _) => format!("-t_srs EPSG:{code} "),
            (_, Some(text)) if is_plain(&text) => format!("-t_srs \"{text}\" "),
            (_, None) if self.unit() == Unit::Degrees => "-t_srs EPSG:4326 ".into(),
            _ if self.states_projection() => {
                "-t_srs \"$(gdalsrsinfo -o wkt1 --single-line grid.tif)\" ".into()
            }
            _ => String::new(),
        }
    }
}
