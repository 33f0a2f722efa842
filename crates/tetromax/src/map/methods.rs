//! A projection that a GeoTIFF spells out in keys, as a definition for PROJ.

use super::keys::{GEOGRAPHIC_CODE, Keys, PROJECTION_METHOD};
use super::projection::definition_of;

const DATUM_CODE: u16 = 2050;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN: u16 = 2061;
const SHIFT_TO_WGS_84: u16 = 2062;
const CONVERSION_CODE: u16 = 3074;

/// Writers differ in which of its keys they give a parameter under. The first that is there counts.
const FIRST_PARALLEL: &[u16] = &[3078];
const SECOND_PARALLEL: &[u16] = &[3079];
const LONGITUDE: &[u16] = &[3095, 3080, 3084, 3088];
const LATITUDE: &[u16] = &[3081, 3085, 3089];
const EASTING: &[u16] = &[3082, 3086, 3090];
const NORTHING: &[u16] = &[3083, 3087, 3091];
const SCALE: &[u16] = &[3092, 3093];
const AZIMUTH: &[u16] = &[3094];
const GRID_ANGLE: &[u16] = &[3096, 3094];

/// A datum's code is this much above that of its longitudes and latitudes.
const DATUM_OFFSET: u16 = 2000;

type Parameters = &'static [(&'static str, &'static [u16])];

const ORIGIN: Parameters = &[("lat_0", LATITUDE), ("k", SCALE)];
const CYLINDER: Parameters = &[("lat_ts", FIRST_PARALLEL), ("lat_0", LATITUDE), ("k", SCALE)];
const CONE: Parameters =
    &[("lat_0", LATITUDE), ("lat_1", FIRST_PARALLEL), ("lat_2", SECOND_PARALLEL)];
const TANGENT_CONE: Parameters = &[("lat_0", LATITUDE), ("lat_1", LATITUDE), ("k", SCALE)];
const POLE: Parameters = &[("lat_ts", LATITUDE), ("k", SCALE)];
const OBLIQUE: Parameters = &[
    ("lat_0", LATITUDE),
    ("lonc", LONGITUDE),
    ("alpha", AZIMUTH),
    ("gamma", GRID_ANGLE),
    ("k", SCALE),
];

impl Keys<'_> {
    /// The method's name and the definition, in units of so many `metres`.
    pub(super) fn spelled_out(&self, metres: f64) -> Option<(&'static str, String)> {
        let (name, method) = match self.code(CONVERSION_CODE) {
            Some(code @ 16001..=16060) => ("UTM", format!("utm +zone={}", code - 16000)),
            Some(code @ 16101..=16160) => ("UTM", format!("utm +zone={} +south", code - 16100)),
            _ => self.method(metres)?,
        };
        let unit = if metres == 1.0 { "+units=m".into() } else { format!("+to_meter={metres}") };
        Some((name, format!("+proj={method} {} {unit}", self.datum()?)))
    }

    fn method(&self, metres: f64) -> Option<(&'static str, String)> {
        let first = |keys: &[u16]| keys.iter().find_map(|&key| self.double(key));
        let is_southern = first(LATITUDE).is_some_and(|latitude| latitude < 0.0);
        let (name, method, parameters) = match self.code(PROJECTION_METHOD)? {
            1 => ("Transverse Mercator", "tmerc", ORIGIN),
            3 => ("Oblique Mercator", "omerc +no_uoff", OBLIQUE),
            9815 => ("Oblique Mercator", "omerc", OBLIQUE),
            7 => ("Mercator", "merc", CYLINDER),
            8 => ("Lambert conformal conic", "lcc", CONE),
            9 => ("Lambert conformal conic", "lcc", TANGENT_CONE),
            10 => ("Lambert azimuthal equal-area", "laea", ORIGIN),
            11 => ("Albers equal-area", "aea", CONE),
            12 => ("Azimuthal equidistant", "aeqd", ORIGIN),
            13 => ("Equidistant conic", "eqdc", CONE),
            14 => ("Stereographic", "stere", ORIGIN),
            15 if is_southern => ("Polar stereographic", "stere +lat_0=-90", POLE),
            15 => ("Polar stereographic", "stere +lat_0=90", POLE),
            16 => ("Oblique stereographic", "sterea", ORIGIN),
            17 => ("Equirectangular", "eqc", CYLINDER),
            18 => ("Cassini", "cass", ORIGIN),
            19 => ("Gnomonic", "gnom", ORIGIN),
            20 => ("Miller", "mill +R_A", ORIGIN),
            21 => ("Orthographic", "ortho", ORIGIN),
            22 => ("Polyconic", "poly", ORIGIN),
            23 => ("Robinson", "robin", ORIGIN),
            24 => ("Sinusoidal", "sinu", ORIGIN),
            28 => ("Cylindrical equal-area", "cea", CYLINDER),
            _ => return None,
        };
        let mut definition = String::from(method);
        for (parameter, keys) in [("lon_0", LONGITUDE)].iter().chain(parameters) {
            definition.extend(first(keys).map(|value| format!(" +{parameter}={value}")));
        }
        for (parameter, keys) in [("x_0", EASTING), ("y_0", NORTHING)] {
            definition.extend(first(keys).map(|value| format!(" +{parameter}={}", value * metres)));
        }
        Some((name, definition))
    }

    /// The part of a definition that gives the ellipsoid, its shift and the prime meridian.
    pub(super) fn datum(&self) -> Option<String> {
        let of_datum = self.epsg(DATUM_CODE).and_then(|code| code.checked_sub(DATUM_OFFSET));
        let known = self.epsg(GEOGRAPHIC_CODE).or(of_datum).and_then(definition_of);
        if let Some(datum) = known.and_then(|known| known.strip_prefix("+proj=longlat ")) {
            return Some(datum.trim_end_matches(" +no_defs").into());
        }
        let major = self.double(SEMI_MAJOR_AXIS)?;
        let mut datum = match self.double(INVERSE_FLATTENING).filter(|&inverse| inverse > 0.0) {
            Some(inverse) => format!("+a={major} +rf={inverse}"),
            None => format!("+a={major} +b={}", self.double(SEMI_MINOR_AXIS).unwrap_or(major)),
        };
        if let Some(shift) = self.doubles(SHIFT_TO_WGS_84) {
            let numbers: Vec<String> = shift.iter().map(f64::to_string).collect();
            datum += &format!(" +towgs84={}", numbers.join(","));
        }
        let meridian = self.double(PRIME_MERIDIAN).filter(|&degrees| degrees != 0.0);
        datum.extend(meridian.map(|degrees| format!(" +pm={degrees}")));
        Some(datum)
    }
}
