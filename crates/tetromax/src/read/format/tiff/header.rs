//! From a TIFF's directories to the band that is wanted, its map, and word of what is left out.

use std::path::Path;

use tiff_core::ExtraSample;
use tiff_reader::{Ifd, TiffFile, constants as tags};

use super::band::Band;
use super::image::Image;
use super::metadata::Metadata;
use super::neighbours;
use super::refusal::{conversion, cut_short, explain, unsupported};
use crate::grid::Cells;
use crate::map::GeoTags;
use crate::message::{Error, Hint, Result, Setting, Warning};
use crate::number::Value;
use crate::read::nodata::Marker;
use crate::read::position::excerpt;
use crate::read::{Format, Layout, ReadOptions};

/// Bits of a directory's subfile type.
const OVERVIEW: u32 = 1;
const MASK: u32 = 4;

/// As many children of a directory are looked at as GDAL does.
const MOST_CHILDREN: usize = 10;

/// A message names this many bands.
const LISTED_BANDS: usize = 8;

/// A scaled value this close to a whole stored number stands for it.
const SCALING_NOISE: f64 = 1e-6;

pub(super) fn read(
    file: TiffFile,
    path: Option<&Path>,
    options: &ReadOptions,
) -> Result<(Band, Layout)> {
    let Some((ifd, later)) = file.ifds().split_first() else { return Err(cut_short()) };
    let image = Image::new(&file, ifd)?;
    let metadata = Metadata::of(ifd)?;
    let mut layout = Layout {
        rows: image.rows(),
        bands: image.bands(),
        ..Layout::new(Format::Tiff, image.cols())
    };
    let Layout { notes, warnings, map, .. } = &mut layout;

    let alpha = alpha_band(ifd, &metadata)?;
    let index = choose_band(image.bands(), alpha, &metadata, options, notes)?;
    let alpha = alpha.filter(|&alpha| alpha != index);
    if let Some(alpha) = alpha {
        notes.push(format!("band {} is alpha: where it is 0, cells are missing", alpha + 1));
    }
    let mask = mask(&file, ifd, later)?;
    if mask.is_none()
        && metadata.nodata_colour().is_some_and(|colour| colour.len() == image.bands())
    {
        let options = format!("-b {} -mask mask -mo NODATA_VALUES= ", index + 1);
        return Err(unsupported("a nodata colour across its bands", &options));
    }
    let pages = 1 + later.iter().filter(|ifd| subfile_type(ifd) & (OVERVIEW | MASK) == 0).count();
    if pages > 1 {
        warnings.push(Warning::new(
            format!("read only the first of its {pages} images"),
            "`gdal_translate GTIFF_DIR:2:in.tif out.tif` takes out the second",
        ));
    }

    let geo_tags = GeoTags::among(ifd.tags());
    let scaling = scaling(&metadata, &geo_tags, index, image.bands())?;
    if let Some((scale, offset)) = scaling {
        let (scale, offset) = (Value::from(scale), Value::from(offset));
        notes.push(format!("applied the band's scale, {scale}, and its offset, {offset}"));
    }
    let has_tie_points = geo_tags.has_tie_points();
    *map = geo_tags.into_map();
    if map.is_none() && has_tie_points {
        warnings.push(Warning::new(
            "ignored its tie points, which make no regular grid",
            "`gdalwarp in.tif out.tif` makes a map of them",
        ));
    }

    let nodata = metadata.nodata()?;
    if let Some(path) = path {
        warnings.extend(neighbours::check(path, nodata, map.is_some())?);
    }
    let more_nodata = stored_markers(&options.nodata, scaling);
    for marker in &more_nodata {
        // The file's own marker is gone before the user's is looked for.
        marker.note(
            nodata.is_some_and(|own| Cells::new(vec![own.to_f64()]).mark_missing(marker.value)),
        );
    }
    let band = Band { file, image, index, nodata, more_nodata, alpha, mask, scaling };
    Ok((band, layout))
}

fn subfile_type(ifd: &Ifd) -> u32 {
    ifd.tag(tags::TAG_NEW_SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()).unwrap_or(0)
}

/// The last band, if it is alpha.
fn alpha_band(ifd: &Ifd, metadata: &Metadata<'_>) -> Result<Option<usize>> {
    let last = usize::from(ifd.samples_per_pixel()) - 1;
    let is_tagged = matches!(
        ifd.extra_samples().map_err(explain)?.last(),
        Some(ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha)
    );
    Ok((last > 0 && metadata.is_alpha(last).unwrap_or(is_tagged)).then_some(last))
}

fn choose_band(
    bands: usize,
    alpha: Option<usize>,
    metadata: &Metadata<'_>,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<usize> {
    let listed = || {
        let name = |band: usize| {
            Some(format!("{} is {}", band + 1, excerpt(metadata.description(band)?.as_bytes())))
        };
        let names: Vec<String> = (0..bands.min(LISTED_BANDS)).filter_map(name).collect();
        let count = if bands == 1 { "1 band".into() } else { format!("{bands} bands") };
        if names.is_empty() { count } else { format!("{count} ({})", names.join(", ")) }
    };
    let hint = || Hint::new("choose one, as with {}", [Setting::value("band", 1)]);
    match options.band {
        Some(band) if (1..=bands).contains(&band) => Ok(band - 1),
        Some(band) => {
            Err(Error::query(format!("there is no band {band}: this TIFF has {}", listed()))
                .hint(hint()))
        }
        None if bands - usize::from(alpha.is_some()) == 1 => Ok(0),
        None if options.any_band => {
            notes.push(format!("read the first of {}", listed()));
            Ok(0)
        }
        None => Err(Error::input(format!("this TIFF has {}", listed())).hint(hint())),
    }
}

/// The first image that can be the mask of `ifd`, among its children and the `later` ones.
fn mask(file: &TiffFile, ifd: &Ifd, later: &[Ifd]) -> Result<Option<Image>> {
    let offsets = ifd.sub_ifd_offsets().unwrap_or_default().into_iter().take(MOST_CHILDREN);
    let children: Vec<Ifd> = offsets
        .map(|offset| file.read_ifd_at_offset(offset).map_err(explain))
        .collect::<Result<_>>()?;
    let is_mask = |other: &&Ifd| {
        subfile_type(other) & (OVERVIEW | MASK) == MASK
            && (other.width(), other.height()) == (ifd.width(), ifd.height())
            && [1, ifd.samples_per_pixel()].contains(&other.samples_per_pixel())
            && other.bits_per_sample().is_ok_and(|bits| bits.iter().all(|&bits| bits <= 8))
    };
    children.iter().chain(later).find(is_mask).map(|mask| Image::new(file, mask)).transpose()
}

/// The scale and the offset of a band, unless they change nothing.
fn scaling(
    metadata: &Metadata<'_>,
    geo_tags: &GeoTags,
    band: usize,
    bands: usize,
) -> Result<Option<(f64, f64)>> {
    let of_heights = if bands == 1 { geo_tags.height_scaling() } else { None };
    match metadata.scaling(band)?.or(of_heights) {
        Some((1.0, 0.0)) => Ok(None),
        Some((scale, offset)) if !scale.is_finite() || !offset.is_finite() => {
            Err(Error::input(format!("this TIFF has a scale of {scale} and an offset of {offset}"))
                .hint(format!("drop them with {}", conversion("-a_scale 1 -a_offset 0 "))))
        }
        scaling => Ok(scaling),
    }
}

/// A user may know a marker as it is stored, or as it reads once it is scaled.
fn stored_markers(markers: &[Marker], scaling: Option<(f64, f64)>) -> Vec<Marker> {
    let mut stored = markers.to_vec();
    if let Some((scale, offset)) = scaling {
        for marker in markers {
            let number = (marker.value.to_f64() - offset) / scale;
            let is_whole = (number - number.round()).abs() < SCALING_NOISE;
            stored.push(marker.stored_as(Value::Decimal(if is_whole {
                number.round()
            } else {
                number
            })));
        }
    }
    stored
}
