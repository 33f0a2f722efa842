//! A mask, as Python hands it over.

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use tetromax::{Cell, Mask};

use super::file::File;
use super::{Place, map_of};
use crate::runs::unpacked;
use crate::wording::{Remarks, exception_after};

#[derive(FromPyObject)]
pub enum Marked<'py> {
    Shapes { geojson: PyBackedStr, crs: Option<String> },
    Runs { runs: PyBackedBytes, shape: Cell, place: Option<Place> },
    File(File<'py>),
}

impl Marked<'_> {
    /// What is said of a file goes to `remarks`.
    pub fn mask(&self, remarks: &mut Remarks) -> PyResult<Mask> {
        match self {
            Self::Shapes { geojson, crs } => Mask::from_geojson(geojson, crs.as_deref())
                .map_err(|error| exception_after("the mask: ", &error)),
            Self::Runs { runs, shape, place } => {
                Ok(Mask::from_runs(*shape, unpacked(runs), map_of(place.as_ref())?.as_ref()))
            }
            Self::File(file) => {
                let subject = format!("the mask {}: ", file.name);
                let (mask, layout) = Mask::from_file(&file.path)
                    .map_err(|error| exception_after(&subject, &error))?;
                remarks.add(layout.notes(), layout.warnings(), &subject);
                Ok(mask)
            }
        }
    }
}
