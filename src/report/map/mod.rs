//! `--output`: the placements on their map, as polygons or as a raster.
