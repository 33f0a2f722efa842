//! Whether a mask lies on a grid's map, and how to tell GDAL to put it there.

use super::globe::Point;
use super::{Footing, Map, Projection, Unit};
use crate::grid::{Cell, Dimensions};

/// Places within this share of a cell are the same, given the digits that files keep.
const SAME_PLACE: f64 = 0.01;

/// Where two projections are compared, as shares of the grid's height and width. Some lie on the world
/// even where its corners do not.
const PROBES: [Point; 6] =
    [(0.5, 0.5), (0.25, 0.25), (0.25, 0.75), (0.75, 0.25), (0.0, 0.0), (1.0, 1.0)];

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
        let (Some(ours), Some(theirs)) = (own.globe(), other.globe()) else {
            return own.epsg.or(other.epsg).is_none() && own.name == other.name;
        };
        let stays = |(down, across): Point| {
            let (row, col) = (down * rows as f64, across * cols as f64);
            let lonlat = theirs.lonlat(self.point_at(row, col))?;
            let lonlat = if theirs.joins(ours) { theirs.shifted(lonlat, ours)? } else { lonlat };
            Some(self.is_at(ours.xy(lonlat)?, (row, col)))
        };
        let verdicts: Vec<bool> = PROBES.into_iter().filter_map(stays).collect();
        let has_same_datum = ours.joins(theirs) || ours.has_ellipsoid_of(theirs);
        has_same_datum && !verdicts.is_empty() && !verdicts.contains(&false)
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
