//! TIFF and GeoTIFF images.

use crate::message::{Error, Result};
use crate::read::source::Image;
use crate::read::{ReadOptions, Reader};

#[expect(unused_variables, reason = "images are not decoded yet")]
pub(super) fn open<'a>(image: Image<'a>, options: &ReadOptions) -> Result<Reader<'a>> {
    Err(Error::input("this file is a TIFF or GeoTIFF image, which tetromax does not read")
        .hint("convert it with `gdal_translate -of AAIGrid in.tif out.asc`"))
}
