//! A table with a point in each row, by its longitude and its latitude.

use std::ops::Range;

use serde_json::{Map as Object, Value as Json};

use crate::map::{Coordinates, Feature, Shapes};
use crate::message::{Error, Result, Warning};
use crate::read::encoding::Encoding;
use crate::read::layout::Layout;
use crate::read::lines::{is_comment, records, trim};
use crate::read::position::{Position, excerpt};
use crate::read::text::{Fields, Notation, Separator, Token};

/// Of several columns, the one whose name comes first here counts.
const LONGITUDE: [&str; 4] = ["longitude", "lon", "long", "lng"];
const LATITUDE: [&str; 2] = ["latitude", "lat"];

const SEPARATORS: [Separator; 5] = [
    Separator::Byte(b','),
    Separator::Byte(b';'),
    Separator::Byte(b'\t'),
    Separator::Byte(b'|'),
    Separator::Blanks,
];

/// A header under a title lies within so many lines.
const TOP_LINES: usize = 20;

/// The encoding of the names is judged by so many bytes.
const ENCODING_SAMPLE: usize = 1 << 20;

/// The line that names the columns.
pub(super) struct Header {
    /// How many records come before it.
    above: usize,
    separator: Separator,
    names: Vec<Range<usize>>,
    longitude: usize,
    latitude: usize,
}

fn fields(text: &[u8], record: Range<usize>, separator: Separator) -> Vec<Range<usize>> {
    Fields::new(text, record, separator, Notation::POINT).map(|field| field.range).collect()
}

impl Header {
    pub fn find(text: &[u8]) -> Option<Self> {
        let header = |(above, record): (usize, Range<usize>)| {
            SEPARATORS.into_iter().find_map(|separator| {
                let names = fields(text, record.clone(), separator);
                let column = |spelling: &&str| {
                    names.iter().position(|name| {
                        text[name.clone()].eq_ignore_ascii_case(spelling.as_bytes())
                    })
                };
                let (longitude, latitude) =
                    (LONGITUDE.iter().find_map(column)?, LATITUDE.iter().find_map(column)?);
                Some(Self { above, separator, names, longitude, latitude })
            })
        };
        let headers: Vec<Self> =
            records(text).take(TOP_LINES).enumerate().filter_map(header).collect();
        // A title may well speak of longitude and latitude.
        headers.into_iter().min_by_key(|header| header.separator == Separator::Blanks)
    }

    pub fn read(&self, text: &[u8], layout: &mut Layout) -> Result<Shapes> {
        if let Err(error) = str::from_utf8(text) {
            let sample = &text[error.valid_up_to().saturating_sub(ENCODING_SAMPLE / 2)..];
            layout.encoding = Encoding::likeliest(&sample[..sample.len().min(ENCODING_SAMPLE)]);
            let doubt = format!("the names are not UTF-8, and were taken for {}", layout.encoding);
            layout
                .warnings
                .push(Warning::new(doubt, "if they come out wrong, save it as CSV UTF-8"));
        }
        let (mut features, mut unplaced) = (Vec::new(), Vec::new());
        for record in records(text).skip(self.above + 1) {
            let row = fields(text, record.clone(), self.separator);
            let position = self.position(text, &row);
            let is_remark =
                is_comment(&text[trim(text, record.clone())]) && !matches!(position, Ok(Some(_)));
            if is_remark || row.iter().all(Range::is_empty) {
                continue;
            }
            let Some(point) = position? else {
                unplaced.push(record.start);
                continue;
            };
            let properties = self.properties(text, &row, point, layout);
            features.push(Feature {
                points: vec![point],
                properties: Some(properties.into()),
                ..Feature::default()
            });
        }
        if let Some(&first) = unplaced.first() {
            let (count, line) = (unplaced.len(), Position::default().after(&text[..first]).line());
            let doubt =
                format!("left out {count} row(s) with no position, the first on line {line}");
            layout.warnings.push(Warning::without_hint(doubt));
        }
        Ok(Shapes { features, coordinates: Coordinates::Table })
    }

    /// `None` if the row has none.
    fn position(&self, text: &[u8], row: &[Range<usize>]) -> Result<Option<(f64, f64)>> {
        let refuse = |why: String, field: &Range<usize>| {
            Error::input(why).at(Position::default().place(text, field.clone()))
        };
        // A separator in a name or a number has moved the columns.
        if let Some(surplus) = row.iter().skip(self.names.len()).find(|field| !field.is_empty()) {
            let why =
                format!("this row has {} fields, and the header {}", row.len(), self.names.len());
            return Err(
                refuse(why, surplus).hint("put a field in quotes if it holds the separator")
            );
        }
        let angle = |column: usize, what: &str, most: f64| {
            let Some(field) = row.get(column) else { return Ok(None) };
            // No angle has thousands to group, so a comma is a decimal comma.
            let number = String::from_utf8_lossy(&text[field.clone()]).replace(',', ".");
            let token = Notation::POINT.parse(number.trim_end_matches('°').as_bytes());
            let shown = excerpt(&text[field.clone()]);
            match token.value().map(|value| value.to_f64()) {
                Some(degrees) if degrees.abs() <= most => Ok(Some(degrees)),
                Some(_) => Err(refuse(format!("the {what} {shown} is beyond ±{most}"), field)),
                None if matches!(token, Token::Empty | Token::Missing) => Ok(None),
                None => Err(refuse(
                    format!("expected a {what} in decimal degrees, found \"{shown}\""),
                    field,
                )),
            }
        };
        Ok(angle(self.longitude, "longitude", 360.0)?.zip(angle(self.latitude, "latitude", 90.0)?))
    }

    /// A row as a JSON object. All but its position stays text, as `007` must.
    fn properties(
        &self,
        text: &[u8],
        row: &[Range<usize>],
        point: (f64, f64),
        layout: &Layout,
    ) -> String {
        let mut properties = Object::new();
        for (column, name) in self.names.iter().enumerate() {
            let value = match row.get(column) {
                _ if column == self.longitude => point.0.into(),
                _ if column == self.latitude => point.1.into(),
                Some(field) if !field.is_empty() => layout.decode(&text[field.clone()]).into(),
                _ if name.is_empty() => continue,
                _ => Json::Null,
            };
            let mut name = layout.decode(&text[name.clone()]);
            if name.is_empty() || properties.contains_key(&name) {
                name += &format!("_{}", column + 1);
            }
            properties.insert(name, value);
        }
        Json::Object(properties).to_string()
    }
}
