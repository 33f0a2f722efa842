//! Between a projection's x and y and longitude and latitude, in degrees. Only this file calls `proj4rs`.

use std::fmt;
use std::sync::LazyLock;

use proj4rs::Proj;
use proj4rs::transform::transform;

/// x and y, or longitude and latitude.
pub(crate) type Point = (f64, f64);

/// The semi-axes of WGS 84, in metres. A datum with the same ones lies within two metres of it.
const WGS_84_AXES: (f64, f64) = (6_378_137.0, 6_356_752.314);
/// Definitions give some ellipsoids to a centimetre.
const SAME_AXIS: f64 = 0.05;

/// Every figure of the Earth has a radius within this share of WGS 84's. That of Venus is 5% less.
const SAME_PLANET: f64 = 0.01;

/// Angles that no datum is shifted to or from.
static ANGLES: LazyLock<Proj> = LazyLock::new(|| defined("+proj=longlat +ellps=WGS84"));
pub(crate) static WGS_84: LazyLock<Globe> =
    LazyLock::new(|| Globe::new("+proj=longlat +datum=WGS84").expect("a known method"));

fn defined(definition: &str) -> Proj {
    Proj::from_proj_string(definition).expect("a known method")
}

/// How a projection draws the parallels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Parallels {
    /// Straight and all alike, so that the map may go on past the antimeridian.
    Even,
    /// Straight, each with equal steps of its own, and ending at the edge of the world.
    Tapering,
    Curved,
}

/// A projection whose method is known.
pub(crate) struct Globe {
    /// As PROJ writes it.
    definition: String,
    plane: Proj,
    /// Its longitudes and latitudes, if their shift to WGS 84 is known.
    datum: Option<Proj>,
    pub(super) parallels: Parallels,
}

impl Globe {
    /// `None` if `proj4rs` does not know the method.
    pub(super) fn new(definition: &str) -> Option<Self> {
        // Of two values for a parameter, the first counts.
        let with = |first: &str| Proj::from_proj_string(&format!("{first} {definition}")).ok();
        let parallels = match with("+nadgrids=@null")?.projname() {
            "longlat" | "latlong" | "merc" | "webmerc" | "eqc" | "cea" | "mill" => Parallels::Even,
            "moll" | "sinu" | "eqearth" | "robin" | "wag4" | "wag5" => Parallels::Tapering,
            _ => Parallels::Curved,
        };
        let over = if parallels == Parallels::Curved { "" } else { "+over" };
        let plane = with(&format!("+nadgrids=@null {over}"))?;
        let mut globe = Self { definition: definition.into(), plane, datum: None, parallels };
        let (major, minor) = globe.plane.ellipse_parameters();
        // By custom, the angles on a sphere are those of WGS 84.
        let needs_no_shift = major == minor || globe.has_axes(WGS_84_AXES);
        if needs_no_shift || definition.contains("+towgs84=") || definition.contains("+datum=") {
            globe.datum = with("+proj=longlat +pm=0 +axis=enu");
        }
        (globe.plane.has_inverse() && !globe.plane.is_geocent()).then_some(globe)
    }

    /// The metres in its unit, unless x and y are angles.
    pub(super) fn metres(&self) -> Option<f64> {
        (!self.plane.is_latlong()).then(|| self.plane.to_meter())
    }

    pub(super) fn is_of_the_earth(&self) -> bool {
        (self.plane.ellipse_parameters().0 / WGS_84_AXES.0 - 1.0).abs() < SAME_PLANET
    }

    /// The x and y of the projection's origin.
    pub(super) fn origin(&self) -> Point {
        let metres = self.plane.to_meter();
        (self.plane.false_easting() / metres, self.plane.false_northing() / metres)
    }

    pub(super) fn central_meridian(&self) -> f64 {
        (self.plane.longitude_of_origin() + self.plane.from_greenwich()).to_degrees()
    }

    /// On its own datum. `None` beyond the edge of the world. Along straight parallels, longitudes
    /// make no jump at the antimeridian.
    pub(super) fn lonlat(&self, (x, y): Point) -> Option<Point> {
        if self.plane.is_latlong() {
            return Some((x + self.central_meridian(), y));
        }
        let (longitude, latitude) = in_degrees(converted(&self.plane, &ANGLES, (x, y))?);
        let is_beyond = self.parallels == Parallels::Tapering
            && (longitude - self.central_meridian()).abs() > 180.0;
        (!is_beyond && latitude.abs() <= 90.0).then_some((longitude, latitude))
    }

    /// The inverse of [`lonlat`](Self::lonlat).
    pub(super) fn xy(&self, (longitude, latitude): Point) -> Option<Point> {
        if self.plane.is_latlong() {
            return Some((longitude - self.central_meridian(), latitude));
        }
        converted(&ANGLES, &self.plane, (longitude.to_radians(), latitude.to_radians()))
    }

    pub(super) fn has_ellipsoid_of(&self, other: &Self) -> bool {
        self.has_axes(other.plane.ellipse_parameters())
    }

    fn has_axes(&self, (major, minor): (f64, f64)) -> bool {
        let own = self.plane.ellipse_parameters();
        (own.0 - major).abs().max((own.1 - minor).abs()) < SAME_AXIS
    }

    /// Whether [`shifted`](Self::shifted) knows the way between the two datums.
    pub(super) fn joins(&self, other: &Self) -> bool {
        self.datum.is_some() && other.datum.is_some()
    }

    /// A longitude and a latitude on the datum of another globe.
    pub(super) fn shifted(&self, (longitude, latitude): Point, to: &Self) -> Option<Point> {
        let radians = (longitude.to_radians(), latitude.to_radians());
        let moved = converted(self.datum.as_ref()?, to.datum.as_ref()?, radians)?;
        if moved == radians {
            return Some((longitude, latitude));
        }
        let (east, north) = in_degrees(moved);
        Some((turned_near(east, longitude), north))
    }
}

/// The longitude that is so many whole turns on, and nearest to another.
pub(super) fn turned_near(longitude: f64, other: f64) -> f64 {
    longitude + 360.0 * ((other - longitude) / 360.0).round()
}

fn converted(from: &Proj, to: &Proj, (x, y): Point) -> Option<Point> {
    let mut point = (x, y, 0.0);
    transform(from, to, &mut point).ok()?;
    (point.0.is_finite() && point.1.is_finite()).then_some((point.0, point.1))
}

fn in_degrees((longitude, latitude): Point) -> Point {
    (longitude.to_degrees(), latitude.to_degrees())
}

impl PartialEq for Globe {
    fn eq(&self, other: &Self) -> bool {
        self.definition == other.definition
    }
}

impl fmt::Debug for Globe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.definition)
    }
}
