//! Projections as text: well-known text of either version, and the older form of ArcInfo.
//!
//! `proj4wkt` gives the method. The name, the code and the unit are read here, since they are needed
//! where the method is not known too.

use super::projection::{Footing, Projection, is_same_unit};
use super::unit::{SURVEY_FOOT, Unit};

const PROJECTED: [&str; 3] = ["PROJCS[", "PROJCRS[", "PROJECTEDCRS["];
const GEOGRAPHIC: [&str; 5] = ["GEOGCS[", "GEOGCRS[", "GEOGRAPHICCRS[", "GEODCRS[", "GEODETICCRS["];
const LOCAL: [&str; 2] = ["LOCAL_CS[", "ENGCRS["];

/// Real texts nest half as deep, and `proj4wkt` would overflow its stack on very deep ones.
const MAX_DEPTH: usize = 16;

/// Texts give the radians in a degree with as few as four digits.
const SAME_ANGLE: f64 = 1e-3;

impl Projection {
    /// The text of a `.prj` file, if it is of a known form.
    pub(crate) fn of_prj(text: &str) -> Option<Self> {
        Self::of_wkt(text).or_else(|| Self::of_arc_info(text))
    }

    pub(super) fn of_wkt(text: &str) -> Option<Self> {
        let text: String = text.lines().map(str::trim).collect();
        let plane = plane_in(&text)?;
        let upper = plane.to_ascii_uppercase();
        let is_one_of = |words: &[&str]| words.iter().any(|word| upper.starts_with(word));
        let last_number = |word: &str| number_in(upper.rsplit_once(word)?.1);
        // Only the code that closes the text is that of the whole.
        let code = upper.strip_suffix("]]").and_then(|rest| rest.rsplit_once("[\"EPSG\","));
        let epsg = code.and_then(|(_, code)| code.trim_matches([' ', '"']).parse().ok());

        let is_geographic = is_one_of(&GEOGRAPHIC);
        let unit = if is_geographic {
            Unit::Degrees
        } else {
            // The units of angles come first.
            Unit::Length(last_number("UNIT[").filter(|&metres| metres > 0.0)?)
        };
        // A code comes first, since only it has the shift of its datum. Then comes the definition that
        // GDAL adds where the rest of the text is wrong, as it is for Web Mercator.
        let footing = (epsg.map(Self::of_code))
            .filter(|known| known.globe().is_some() && is_same_unit(known.unit, unit))
            .or_else(|| Some(Self::defined(plane.split_once("\"PROJ4\",\"")?.1.split('"').next()?)))
            .or_else(|| Some(Self::defined(&proj4wkt::wkt_to_projstring(plane).ok()?)))
            .map(|known| known.footing);
        let footing = match footing {
            _ if is_one_of(&LOCAL) => Footing::None,
            // A turned pole.
            _ if upper.contains("DERIVINGCONVERSION[") => Footing::UnknownMethod,
            Some(footing) => footing,
            None if is_geographic => Self::any_degrees().footing,
            None => Footing::UnknownMethod,
        };

        let radians = last_number("ANGLEUNIT[").or(last_number("UNIT["));
        let is_in_degrees =
            radians.is_none_or(|angle| (angle.to_degrees() - 1.0).abs() < SAME_ANGLE);
        let name = text.split('"').nth(1).map(String::from);
        let text = Some(text);
        let projection = Self { unit, epsg, name, text, is_geographic, footing, is_flat: false };
        Some(if is_geographic && !is_in_degrees {
            projection.in_other_angles()
        } else {
            projection
        })
    }

    /// Lines such as `Projection UTM` and `Units FEET`.
    fn of_arc_info(text: &str) -> Option<Self> {
        let upper = text.to_ascii_uppercase();
        let value = |key: &str| {
            upper.lines().find_map(|line| line.trim().strip_prefix(key)?.split_whitespace().next())
        };
        let method = value("PROJECTION")?;
        let metres = match (method, value("UNITS")) {
            ("GEOGRAPHIC", None | Some("DD")) => return Some(Self::any_degrees()),
            ("GEOGRAPHIC", _) => return None,
            (_, Some("METERS")) => 1.0,
            (_, Some("FEET")) => SURVEY_FOOT,
            _ => return None,
        };
        let footing = match method {
            "UTM" | "STATEPLANE" | "TRANSVERSE" | "ALBERS" => Footing::UnknownCode,
            _ => Footing::UnknownMethod,
        };
        Some(Self { unit: Unit::Length(metres), footing, ..Self::default() })
    }
}

/// The system of x and y in a text that may go on about heights, or about another system.
fn plane_in(text: &str) -> Option<&str> {
    let upper = text.to_ascii_uppercase();
    let words = PROJECTED.iter().chain(&GEOGRAPHIC).chain(&LOCAL);
    let plane = &text[words.filter_map(|word| upper.find(word)).min()?..];
    let (mut depth, mut is_quoted) = (0_usize, false);
    for (at, byte) in plane.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'[' if depth == MAX_DEPTH => return None,
            b'[' => depth += 1,
            b']' if depth == 1 => return Some(&plane[..=at]),
            b']' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The number after a name, as in `"Foot",0.3048]`.
fn number_in(item: &str) -> Option<f64> {
    let number = item.split_once("\",")?.1.split([',', ']']).next()?;
    number.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
