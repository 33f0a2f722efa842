"""Masks, as the engine takes them."""

from __future__ import annotations

import json
import os
from typing import Any, NamedTuple

from . import _core
from ._array import as_array, declared_nodata, lazy, map_blocks
from ._file import File, as_plain_file
from ._place import Place, crs_text, place_of_mask

KEYWORDS = ("exclude", "within", "centres", "existing")

HOW_TO_FIT = (
    "put an array on the grid's cells, as mask.rio.reproject_match(grid) does, "
    "and give points as a GeoDataFrame"
)

# GeoPandas bends no edge, so for it each is cut to this share of the whole mask's extent.
_LONGEST_EDGE = 0.001


class Shapes(NamedTuple):
    geojson: str
    crs: str | None


class Runs(NamedTuple):
    """The cells of an array, in room that grows with their outline."""

    runs: bytes
    shape: tuple[int, int]
    place: Place | None


def listed(keyword: str, given: Any) -> list[Any]:
    """A list of rows of numbers is one mask, and any other list holds several."""
    import numpy as np

    if not isinstance(given, list | tuple):
        return [] if given is None else [given]
    if given and not is_shapes(given[0]) and np.ndim(given[0]) == 1:
        return [given]
    if keyword != "exclude" and len(given) != 1:
        raise ValueError(
            f"`{keyword}` takes one mask, and this list has {len(given)}\n"
            "hint: join layers with pandas.concat, and geometries in a GeoSeries"
        )
    return list(given)


def is_shapes(mask: object) -> bool:
    return hasattr(type(mask), "__geo_interface__") or isinstance(mask, dict)


def has_file(masks: dict[str, list[Any]]) -> bool:
    return any(isinstance(mask, str | os.PathLike) for some in masks.values() for mask in some)


def for_engine(mask: Any) -> File | Shapes | Runs:
    if isinstance(mask, str | os.PathLike):
        return as_plain_file(mask)
    if is_shapes(mask):
        # A result names its projection in its GeoJSON.
        crs = getattr(mask, "crs", None) if hasattr(mask, "to_crs") else None
        return Shapes(_geojson(mask), None if crs is None else crs_text(crs))
    place, array = place_of_mask(mask), lazy(mask)
    if array is None:
        loaded = as_array(mask, "mask")
        rows, cols = loaded.values.shape
        return Runs(_core.marked_runs(loaded, (0, 0)), (rows, cols), place)
    declared = declared_nodata(mask)
    parts = map_blocks(
        array,
        lambda block, corner: _core.marked_runs(as_array(block, "mask", (), declared), corner),
    )
    return Runs(b"".join(parts), array.shape, place)


def brought_to(crs: str, mask: Any) -> File | Shapes | Runs:
    """For a projection that the engine cannot bring a mask to, but the mask's own library can."""
    if not hasattr(mask, "to_crs") or mask.crs is None:
        return for_engine(mask)
    if hasattr(mask, "total_bounds"):
        left, bottom, right, top = mask.total_bounds
        if (extent := max(right - left, top - bottom)) > 0:
            divided = mask.geometry.segmentize(_LONGEST_EDGE * extent)
            mask = mask.set_geometry(divided) if hasattr(mask, "columns") else divided
    return Shapes(_geojson(mask.to_crs(crs)), crs)


def _geojson(mask: Any) -> str:
    document = getattr(mask, "__geo_interface__", mask)
    try:
        return json.dumps(document, default=str, allow_nan=False)
    except ValueError:
        # JSON has no NaN and no infinity.
        text = json.dumps(document, default=str)
        return json.dumps(json.loads(text, parse_constant=lambda _: None))
