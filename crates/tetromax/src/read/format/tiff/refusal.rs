//! Why a TIFF is not read, and the line of GDAL that makes one that is.

use std::fmt::Display;

use tiff_reader::TiffError;

use crate::message::Error;

/// GDAL's copy has small strips, plain deflate, and any mask inside the file.
pub(super) fn conversion(options: &str) -> String {
    format!(
        "`gdal_translate {options}-co COMPRESS=DEFLATE --config GDAL_TIFF_INTERNAL_MASK YES in.tif out.tif`"
    )
}

pub(super) fn unsupported(feature: impl Display, options: &str) -> Error {
    Error::input(format!("this TIFF has {feature}, which tetromax does not read"))
        .hint(format!("convert it with {}", conversion(options)))
}

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::input(format!("this TIFF is damaged, or of a kind that tetromax does not read: {cause}"))
        .hint(format!("if GDAL reads it, convert it with {}", conversion("")))
}

pub(super) fn odd_tag(code: u16) -> Error {
    damaged(format!("its tag {code} has an odd type"))
}

pub(super) fn cut_short() -> Error {
    Error::input("this TIFF is cut short: its header points beyond the end of the file")
        .hint("copy or download it again")
}

pub(super) fn beyond_limit(what: impl Display) -> Error {
    Error::limit(format!("this TIFF claims {what}"))
        .hint(format!("if you trust it, convert it with {}", conversion("")))
}

/// Words an error of the TIFF library.
pub(super) fn explain(error: TiffError) -> Error {
    match error {
        TiffError::Io(error, _) => error.into(),
        TiffError::InvalidMagic => Error::input("this is no TIFF file: it does not start as one"),
        TiffError::Truncated { .. } | TiffError::OffsetOutOfBounds { .. } => cut_short(),
        TiffError::DecodeOutputAllocationFailed { .. } => Error::memory(),
        TiffError::UnsupportedSampleFormat(5 | 6) => unsupported("complex numbers", "-ot Float64 "),
        TiffError::UnsupportedBitsPerSample(bits) => {
            unsupported(format!("an unusual type of number, of {bits} bits"), "-ot Float64 ")
        }
        other => damaged(other.to_string().replace(char::is_control, " ")),
    }
}
