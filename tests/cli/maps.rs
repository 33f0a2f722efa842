//! GeoTIFF in, and maps, plots and `info` out.
