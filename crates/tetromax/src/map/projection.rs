//! What the keys of a GeoTIFF say about its projection: the unit, the EPSG code and the name.

use super::feet::{IN_FEET, IN_SURVEY_FEET};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC_CODE: u16 = 2048;
const GEOGRAPHIC_CITATION: u16 = 2049;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_CODE: u16 = 4096;

/// Values of `MODEL_TYPE`, of `RASTER_TYPE`, and of any code that is not EPSG's.
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;

const FOOT: f64 = 0.3048;
const SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// The EPSG code and the metres of each unit of length that an EPSG projection uses.
const LENGTHS: [(u16, f64); 16] = [
    (9001, 1.0),
    (9002, FOOT),
    (9003, SURVEY_FOOT),
    (9005, 0.304_797_265_4),
    (9031, 1.000_013_596_5),
    (9036, 1000.0),
    (9037, 0.914_391_796_2),
    (9039, 0.201_166_195_164),
    (9040, 0.914_398_414_616),
    (9041, 0.304_799_471_539),
    (9042, 20.116_765_121_553),
    (9062, 20.116_782_494_376),
    (9084, 0.914_398_530_744),
    (9094, 0.304_799_710_182),
    (9098, 0.201_168),
    (9301, 20.116_756),
];

/// ArcGIS describes a projection in a citation, as well-known text after these words.
const ESRI_TEXT: &str = "ESRI PE String = ";

/// What a map's coordinates are measured in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Unit {
    /// A unit of length that is this many metres.
    Length(f64),
    /// Longitude and latitude.
    Degrees,
    /// The file does not say.
    Unstated,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Projection {
    pub unit: Unit,
    pub epsg: Option<u16>,
    pub name: Option<String>,
}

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
        if self.is_geographic() {
            let name = self.name([CITATION, GEOGRAPHIC_CITATION]);
            return Projection { unit: Unit::Degrees, epsg: self.epsg(GEOGRAPHIC_CODE), name };
        }
        let mut epsg = self.epsg(PROJECTED_CODE);
        let implied = epsg.and_then(length_in_feet);
        let stated = self.stated_length();
        // A unit that overrides the code's own makes another projection of it.
        if epsg.is_some() && stated.is_some_and(|stated| contradicts(stated, implied)) {
            epsg = None;
        }
        let unit = stated.or(implied).map_or(Unit::Unstated, Unit::Length);
        Projection { unit, epsg, name: self.name([PROJECTED_CITATION, CITATION]) }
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
        let code = self.code(LINEAR_UNIT);
        let known = LENGTHS.iter().find(|&&(known, _)| Some(known) == code);
        let metres = known.map(|&(_, metres)| metres).or(self.double(LINEAR_UNIT_SIZE));
        metres.or(self.esri_length()).filter(|&metres| metres > 0.0 && metres.is_finite())
    }

    /// Of the units in `PROJCS["Name",GEOGCS[..],..,UNIT["Foot",0.3048]]`, that after the projection.
    fn esri_length(&self) -> Option<f64> {
        let (_, projection) = self.esri_text()?.split_once("PROJECTION[")?;
        let (_, unit) = projection.split_once("UNIT[")?;
        unit.split([',', ']']).nth(1)?.trim().parse().ok()
    }

    fn esri_text(&self) -> Option<&str> {
        Some(self.text.split_once(ESRI_TEXT)?.1)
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

    fn epsg(&self, key: u16) -> Option<u16> {
        self.code(key).filter(|code| (1..USER_DEFINED).contains(code))
    }

    fn code(&self, key: u16) -> Option<u16> {
        match self.entry(key)? {
            [_, 0, _, code] => Some(code),
            _ => None,
        }
    }

    fn double(&self, key: u16) -> Option<f64> {
        let [.., place] = self.entry(key)?;
        self.doubles.get(usize::from(place)).copied()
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

/// The metres in the unit of an EPSG projection, if that is a foot. GeoTIFF 1.1 leaves the unit out.
fn length_in_feet(epsg: u16) -> Option<f64> {
    if IN_SURVEY_FEET.contains(&epsg) {
        Some(SURVEY_FOOT)
    } else if IN_FEET.contains(&epsg) {
        Some(FOOT)
    } else {
        None
    }
}

/// Whether a stated unit cannot be that of a projection whose unit is `feet`, or else is no foot.
fn contradicts(stated: f64, feet: Option<f64>) -> bool {
    match feet {
        Some(feet) => stated != feet,
        None => stated == FOOT || stated == SURVEY_FOOT,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert_eq!(
            projection(&custom, &text),
            Projection { unit: Unit::Length(0.3), epsg: None, name: Some("Mine".into()) }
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
