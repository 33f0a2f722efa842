//! What the cells under a placement show besides their sum.

use crate::number::Value;

/// The ends of 32-bit floats, and NetCDF's default. They are never data, so they count as missing.
const PLACEHOLDERS: [f64; 3] = [3.402_823_5e38, -3.402_823_5e38, 9.969_21e36];

pub(crate) const PLACEHOLDER_NOTE: &str = "counted the cells that hold ±3.4028235e38 or 9.96921e36 as missing, since those are never data";

/// Numbers that often mark missing cells in files whose headers do not say so, but could be data: Esri's,
/// and the ends of integers of 16 and 32 bits. Each is written as `nodata` takes it.
const MARKERS: [(f64, &str); 7] = [
    (-9999.0, "-9999"),
    (-32768.0, "-32768"),
    (32767.0, "32767"),
    (65535.0, "65535"),
    (-2_147_483_648.0, "-2147483648"),
    (2_147_483_647.0, "2147483647"),
    (4_294_967_295.0, "4294967295"),
];

/// No marker is smaller.
const LEAST_MARKER: f64 = 9999.0;

/// From this size on, tools print a marker with varying digits. They agree to this share.
pub(super) const HUGE: f64 = 1e36;
const SAME_DIGITS: f64 = 1e-5;

/// Whether `number` is the huge `marker`, as some tool has rounded it.
pub(super) fn is_near(number: f64, marker: f64) -> bool {
    (number / marker - 1.0).abs() < SAME_DIGITS
}

pub(super) fn is_huge(marker: f64) -> bool {
    (marker as f32).is_finite() && marker.abs() > HUGE
}

pub(super) fn is_placeholder(number: f64) -> bool {
    number.abs() > HUGE && PLACEHOLDERS.iter().any(|&placeholder| is_near(number, placeholder))
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Covered {
    /// How many of the cells are missing.
    pub missing: u32,
    /// A place in `MARKERS`.
    pub marker: Option<u8>,
}

impl Covered {
    pub fn of(values: impl Iterator<Item = Option<Value>>) -> Self {
        let mut covered = Self::default();
        for value in values {
            match value.map(Value::to_f64) {
                None => covered.missing += 1,
                Some(number) if number.abs() >= LEAST_MARKER && covered.marker.is_none() => {
                    let is_it = |&(marker, _): &(f64, &str)| number == marker;
                    covered.marker = MARKERS.iter().position(is_it).map(|index| index as u8);
                }
                Some(_) => {}
            }
        }
        covered
    }

    /// A number among the cells that may well mark a missing one.
    pub fn marker(self) -> Option<&'static str> {
        self.marker.map(|index| MARKERS[usize::from(index)].1)
    }
}
