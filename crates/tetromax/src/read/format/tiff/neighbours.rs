//! The files beside a TIFF that GDAL would read.

use std::path::{Path, PathBuf};

use super::refusal::conversion;
use crate::message::{Error, Result, Warning};
use crate::number::Value;
use crate::read::source::read_beside;

/// Refuses those that change which cells exist, and warns of the others. The TIFF has its own `nodata`.
pub(super) fn check(path: &Path, nodata: Option<Value>, has_map: bool) -> Result<Vec<Warning>> {
    let appended = |ending: &str| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{ending}"));
        PathBuf::from(name)
    };
    let remedy = || format!("join them with {}", conversion(""));
    let refuse = |ending: &str| {
        let why = format!(
            "the .{ending} file beside it marks missing cells, and tetromax does not read that"
        );
        Err(Error::input(why).hint(remedy()))
    };
    // Most hold only the statistics that a viewer has computed.
    let extras = read_beside(&appended("aux.xml")).unwrap_or_default();
    if appended("msk").is_file() {
        return refuse("msk");
    }
    if extras.split("<NoDataValue").skip(1).any(|element| !repeats(element, nodata)) {
        return refuse("aux.xml");
    }

    let warning = |ending: &str, role: &str| {
        Warning::new(format!("ignored the .{ending} file beside it, which {role}"), remedy())
    };
    let mut warnings = Vec::new();
    let tags = ["<Scale", "<Offset", "<SRS", "<GeoTransform", "<GCPList", "<GeodataXform"];
    if tags.iter().any(|tag| extras.contains(tag)) {
        warnings.push(warning("aux.xml", "holds a scale or a projection"));
    }
    for ending in ["tfw", "tifw", "tiffw", "wld"] {
        if !has_map && path.with_extension(ending).is_file() {
            warnings.push(warning(ending, "places it on a map"));
        }
    }
    Ok(warnings)
}

/// Whether an element of XML, from after its name, marks no cell but what is missing anyway.
fn repeats(element: &str, nodata: Option<Value>) -> bool {
    let stated = element.split(['>', '<']).nth(1).and_then(|text| text.trim().parse::<f64>().ok());
    // It is printed with 15 digits.
    let is_same = |stated: f64, own: f64| (stated - own).abs() <= 1e-14 * own.abs();
    stated.is_some_and(|stated| {
        stated.is_nan() || nodata.is_some_and(|own| is_same(stated, own.to_f64()))
    })
}
