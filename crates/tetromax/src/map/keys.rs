//! The keys of a GeoTIFF, which describe its projection.

use super::epsg;
use super::projection::{Footing, Projection, definition_of, is_same_unit};
use super::unit::Unit;

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
pub(super) const GEOGRAPHIC_CODE: u16 = 2048;
const GEOGRAPHIC_CITATION: u16 = 2049;
const ANGULAR_UNIT: u16 = 2054;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
pub(super) const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_CODE: u16 = 4096;

/// Values of `MODEL_TYPE`, of `RASTER_TYPE`, of `ANGULAR_UNIT`, and of any code that is not EPSG's.
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const DEGREES: [u16; 2] = [9102, 9122];
const USER_DEFINED: u16 = 32767;

/// The tag that holds the keys' text.
pub(super) const KEY_TEXT: u16 = 34737;

/// ArcGIS describes a projection in a citation, as well-known text after these words.
const ESRI_TEXT: &str = "ESRI PE String = ";

/// The three tags that hold the keys.
pub(super) struct Keys<'a> {
    /// A header of four numbers, then for each key its id, the tag that holds its value or 0, the
    /// length of the value, and the value or its place in that tag.
    pub directory: &'a [u16],
    pub doubles: &'a [f64],
    pub text: &'a str,
}

impl Keys<'_> {
    /// Whether the coordinates in the tags are those of the centres of cells, not of their corners.
    pub fn is_pixel_a_point(&self) -> bool {
        self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    /// Whether the values are heights in a system of their own, which GDAL heeds from GeoTIFF 1.1 on.
    pub fn has_heights(&self) -> bool {
        matches!(self.directory, [_, 1, 1, ..]) && self.code(VERTICAL_CODE).is_some()
    }

    pub fn projection(&self) -> Projection {
        let described = self.esri_text().and_then(Projection::of_wkt);
        let (projection, citations) = if self.is_geographic() {
            (self.geographic(described), [CITATION, GEOGRAPHIC_CITATION])
        } else {
            (self.projected(described), [PROJECTED_CITATION, CITATION])
        };
        Projection { name: self.name(citations).or(projection.name), ..projection }
    }

    fn geographic(&self, described: Option<Projection>) -> Projection {
        let epsg = self.epsg(GEOGRAPHIC_CODE);
        let projection = (epsg.map(Projection::of_code).filter(|known| known.is_geographic))
            .or(described)
            .or_else(|| Projection::parse(&format!("+proj=longlat {}", self.datum()?)))
            .unwrap_or_else(Projection::any_degrees);
        let projection = Projection { epsg, ..projection };
        if self.has_degrees() { projection } else { projection.in_other_angles() }
    }

    fn projected(&self, described: Option<Projection>) -> Projection {
        let stated = self.stated_length();
        if let Some(code) = self.epsg(PROJECTED_CODE) {
            let known = Projection::of_code(code);
            let Some(metres) = stated.filter(|&own| !is_same_unit(Unit::Length(own), known.unit))
            else {
                return known;
            };
            // A unit that overrides the code's own makes another projection of it.
            let words = definition_of(code).unwrap_or_default().split(' ');
            let kept =
                words.filter(|word| !word.starts_with("+units") && !word.starts_with("+to_meter"));
            let definition =
                format!("{} +to_meter={metres}", kept.collect::<Vec<&str>>().join(" "));
            let unknown = Projection { unit: Unit::Length(metres), epsg: None, ..known };
            return Projection::parse(&definition)
                .filter(|own| own.globe().is_some())
                .unwrap_or(unknown);
        }
        let spelled_out = || {
            let (name, definition) = self.spelled_out(stated?).filter(|_| self.has_degrees())?;
            Some(Projection { name: Some(name.into()), ..Projection::parse(&definition)? })
        };
        described.or_else(spelled_out).unwrap_or_else(|| Projection {
            unit: stated.map_or(Unit::Unstated, Unit::Length),
            footing: self.code(PROJECTION_METHOD).map_or(Footing::None, |_| Footing::UnknownMethod),
            ..Projection::default()
        })
    }

    fn has_degrees(&self) -> bool {
        self.code(ANGULAR_UNIT).is_none_or(|unit| DEGREES.contains(&unit))
    }

    fn is_geographic(&self) -> bool {
        match (self.code(MODEL_TYPE), self.esri_text()) {
            (Some(GEOGRAPHIC), _) => true,
            (Some(PROJECTED), _) => false,
            (_, Some(text)) => text.starts_with("GEOGCS"),
            (_, None) => {
                let is_projected = self.code(PROJECTED_CODE).or(self.code(PROJECTION_METHOD));
                self.code(GEOGRAPHIC_CODE).is_some() && is_projected.is_none()
            }
        }
    }

    /// The metres in the unit that the keys name.
    fn stated_length(&self) -> Option<f64> {
        let metres = self.code(LINEAR_UNIT).and_then(epsg::metres_in_unit);
        metres
            .or(self.double(LINEAR_UNIT_SIZE))
            .filter(|&metres| metres > 0.0 && metres.is_finite())
    }

    fn esri_text(&self) -> Option<&str> {
        self.text.split_once(ESRI_TEXT)?.1.split('|').next()
    }

    fn name(&self, citations: [u16; 2]) -> Option<String> {
        let citation = citations.into_iter().filter_map(|key| self.citation(key));
        let names = citation.filter_map(|citation| match citation.strip_prefix(ESRI_TEXT) {
            Some(text) => text.split('"').nth(1),
            // GDAL writes "GCS Name = WGS 84|Datum = ...".
            None => citation.split('|').next()?.rsplit(" = ").next(),
        });
        let mut names = names.map(str::trim);
        names.find(|name| !["", "unknown", "unnamed"].contains(name)).map(String::from)
    }

    pub fn epsg(&self, key: u16) -> Option<u16> {
        self.code(key).filter(|code| (1..USER_DEFINED).contains(code))
    }

    pub fn code(&self, key: u16) -> Option<u16> {
        match self.entry(key)? {
            [_, 0, _, code] => Some(code),
            _ => None,
        }
    }

    pub fn double(&self, key: u16) -> Option<f64> {
        self.doubles(key)?.first().copied()
    }

    pub fn doubles(&self, key: u16) -> Option<&[f64]> {
        let [_, _, count, place] = self.entry(key)?;
        self.doubles.get(usize::from(place)..)?.get(..usize::from(count))
    }

    fn citation(&self, key: u16) -> Option<&str> {
        let [.., place] = self.entry(key)?;
        self.text.get(usize::from(place)..)
    }

    fn entry(&self, key: u16) -> Option<[u16; 4]> {
        let (entries, _) = self.directory.as_chunks();
        entries.iter().skip(1).copied().find(|entry| entry[0] == key)
    }
}

/// The directory and the text of keys that name a projection by its code, or else by its text.
pub(super) fn keys_of(projection: &Projection) -> Option<(Vec<u16>, String)> {
    let mut text = String::new();
    let keys = match (projection.epsg, &projection.text) {
        (Some(code), _) if projection.is_geographic => {
            [[MODEL_TYPE, 0, 1, GEOGRAPHIC], [GEOGRAPHIC_CODE, 0, 1, code]]
        }
        (Some(code), _) => [[MODEL_TYPE, 0, 1, PROJECTED], [PROJECTED_CODE, 0, 1, code]],
        (None, Some(wkt)) => {
            text = format!("{ESRI_TEXT}{}|", wkt.replace(|c: char| !c.is_ascii() || c == '|', "_"));
            [
                [MODEL_TYPE, 0, 1, USER_DEFINED],
                [PROJECTED_CITATION, KEY_TEXT, text.len().try_into().ok()?, 0],
            ]
        }
        (None, None) => return None,
    };
    Some(([[1, 1, 0, 2], keys[0], keys[1]].concat(), text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::unit::{FOOT, SURVEY_FOOT};

    fn projection(codes: &[(u16, u16)], text: &str) -> Projection {
        let mut directory = vec![1, 1, 0, codes.len() as u16];
        directory.extend(codes.iter().flat_map(|&(key, code)| [key, 0, 1, code]));
        directory.extend([PROJECTED_CITATION, 34737, text.len() as u16, 0]);
        Keys { directory: &directory, doubles: &[], text }.projection()
    }

    #[test]
    fn arcgis_gives_the_unit_and_the_name_in_a_citation() {
        let custom = [(MODEL_TYPE, USER_DEFINED)];
        let degrees = r#"GEOGCS["G",UNIT["Degree",0.01745]]"#;
        let text = format!(r#"{ESRI_TEXT}PROJCS["Mine",{degrees},PROJECTION["A"],UNIT["F",0.3]]|"#);
        let found = projection(&custom, &text);
        assert_eq!(
            (found.unit, found.epsg, found.name),
            (Unit::Length(0.3), None, Some("Mine".into()))
        );
        assert_eq!(projection(&custom, &format!("{ESRI_TEXT}{degrees}|")).unit, Unit::Degrees);
    }

    #[test]
    fn a_unit_that_is_not_the_codes_own_drops_the_code() {
        for (code, unit, epsg, metres) in [
            (32610, 9001, Some(32610), 1.0),
            (32610, 9002, None, FOOT),
            (2263, 9003, Some(2263), SURVEY_FOOT),
            (2263, 9001, None, 1.0),
        ] {
            let found = projection(&[(PROJECTED_CODE, code), (LINEAR_UNIT, unit)], "");
            assert_eq!((found.epsg, found.unit), (epsg, Unit::Length(metres)));
        }
    }
}
