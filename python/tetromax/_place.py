"""Where an array lies on a map: by its coordinates and the CF conventions, or by a transform."""

from __future__ import annotations

import numbers
import sys
from importlib.util import find_spec
from typing import Any, NamedTuple

Transform = tuple[float, float, float, float, float, float]

# What marks a coordinate as x or y: its name, `axis`, `standard_name` or `units`, in lower case.
_LONGITUDE = {"lon", "longitude", "degrees_east", "degree_east", "degrees_e", "degree_e"}
_LATITUDE = {"lat", "latitude", "degrees_north", "degree_north", "degrees_n", "degree_n"}
_EAST = {"x", "projection_x_coordinate", "grid_longitude", *_LONGITUDE}
_NORTH = {"y", "projection_y_coordinate", "grid_latitude", *_LATITUDE}

# Coordinates are even if they stray by up to this share of a cell, as Gaussian latitudes do.
_EVEN = 0.05

# Steps that give the coordinates to this share of a cell are the ones that they were made from.
_EXACT = 1e-6

_GIVE_TRANSFORM = "pass its own `transform=`"


class Place(NamedTuple):
    transform: Transform
    """In GDAL's order."""
    crs: str | None
    unit: str | None = None
    """Overrules the projection's."""
    coordinates_unit: str | None = None
    """What the array says that its coordinates are in."""

    def centre(self, row: Any, col: Any) -> tuple[Any, Any]:
        x, x_across, x_down, y, y_across, y_down = self.transform
        row, col = row + 0.5, col + 0.5
        return x + col * x_across + row * x_down, y + col * y_across + row * y_down


class Axes(NamedTuple):
    """The names and coordinates of a DataArray's last two dimensions, as xarray takes them."""

    dims: tuple[Any, ...]
    coords: dict[Any, Any]


class UnplacedError(ValueError):
    """The array lies on some map, but does not say which. It gives the cause and what mends it."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}\nhint: {remedy}")


def is_data_array(given: object) -> bool:
    xarray = sys.modules.get("xarray")
    return xarray is not None and isinstance(given, xarray.DataArray)


def axes_of(given: Any) -> Axes | None:
    if not is_data_array(given):
        return None
    dims = given.dims[-2:]
    return Axes(
        dims,
        {
            name: (coordinate.dims, coordinate.values, coordinate.attrs)
            for name, coordinate in given.coords.items()
            if coordinate.ndim < 2 and set(coordinate.dims) <= set(dims)
        },
    )


def place_of(given: Any, transform: Any, crs: str | None, unit: str | None) -> Place | None:
    """What is given overrules what the array says."""
    is_labelled = is_data_array(given) and given.ndim >= 2
    if transform is not None:
        if not hasattr(transform, "to_gdal"):
            raise TypeError(f"transform must be an Affine, not {type(transform).__name__}")
        place: Place | None = Place(transform.to_gdal(), None)
    else:
        place = _of_coordinates(given) if is_labelled else None
    if place is None:
        if crs is not None or unit is not None:
            raise ValueError("`crs` and `map_unit` need a map: give the array's `transform` too")
        return None
    if crs is None and is_labelled:
        try:
            crs = _projection(given)
        except UnplacedError:
            # A unit settles lengths, and longitudes and latitudes speak for themselves.
            if unit is None and not _marks_of_dims(given) & _LONGITUDE:
                raise
    return place._replace(crs=crs, unit=unit)


def place_of_mask(given: Any) -> Place | None:
    """One that has no map of its own lies on the grid's."""
    try:
        return place_of(given, None, None, None)
    except UnplacedError:
        return None


def crs_text(crs: Any) -> str:
    if not hasattr(crs, "to_wkt") and find_spec("pyproj"):
        import pyproj

        try:
            crs = pyproj.CRS.from_user_input(crs)
        except pyproj.exceptions.CRSError as error:
            raise ValueError(f"crs names no projection: {error}") from error
    if isinstance(crs, numbers.Integral):
        return f"EPSG:{crs}"
    return str(crs.to_wkt() if hasattr(crs, "to_wkt") else crs)


def _marks(name: object, given: Any) -> set[str]:
    attributes = given.coords[name].attrs if name in given.coords else {}
    marks = (name, *map(attributes.get, ("axis", "standard_name", "units")))
    return {str(mark).lower() for mark in marks}


def _marks_of_dims(given: Any) -> set[str]:
    return _marks(given.dims[-2], given) | _marks(given.dims[-1], given)


def _curved_longitude(given: Any) -> object:
    """The name of a longitude that is given for each cell, as WRF's is."""
    names = (name for name, coordinate in given.coords.items() if coordinate.ndim >= 2)
    return next((name for name in names if _marks(name, given) & _LONGITUDE), None)


def _grid_mapping_name(given: Any) -> str | None:
    """Of several, as in "crs: x y wgs84: lat lon", the first is that of the dimensions."""
    stated = given.encoding.get("grid_mapping") or given.attrs.get("grid_mapping")
    if stated:
        return str(stated).split(":")[0].strip()
    # Arithmetic drops the attributes, and keeps the coordinate.
    marks = {"crs_wkt", "spatial_ref", "grid_mapping_name"}
    return next((name for name, one in given.coords.items() if marks & set(one.attrs)), None)


def _grid_mapping(given: Any) -> dict[str, Any]:
    name = _grid_mapping_name(given)
    return dict(given.coords[name].attrs) if name in given.coords else {}


def _projection(given: Any) -> str | None:
    name, mapping = _grid_mapping_name(given), _grid_mapping(given)
    if text := mapping.get("crs_wkt") or mapping.get("spatial_ref"):
        return str(text)
    if "grid_mapping_name" in mapping:
        if not find_spec("pyproj"):
            cause = f"its grid_mapping, {name!r}, takes pyproj to read"
            raise UnplacedError(cause, "`pip install pyproj`, or pass `crs=`")
        import pyproj

        try:
            return str(pyproj.CRS.from_cf(mapping).to_wkt())
        except (pyproj.exceptions.CRSError, KeyError) as error:
            cause = f"pyproj cannot read its grid_mapping, {name!r}: {error}"
            raise UnplacedError(cause, "pass `crs=`") from error
    if "crs" in given.attrs:
        try:
            return crs_text(given.attrs["crs"])
        except ValueError as error:
            raise UnplacedError(f"its attribute {error}", "pass `crs=`") from error
    if name is not None and name not in given.coords:
        cause = f"its grid_mapping, {name!r}, was left behind in the Dataset"
        raise UnplacedError(cause, 'open that with decode_coords="all", or pass `crs=`')
    if (curved := _curved_longitude(given)) is not None:
        cause = f"its 2-D coordinate {curved!r} says that it is projected, and nothing says how"
        raise UnplacedError(cause, "pass `crs=`, and its `transform=` unless x and y are lengths")
    return None


def _of_coordinates(given: Any) -> Place | None:
    first, second = given.dims[-2:]
    stored = [float(word) for word in str(_grid_mapping(given).get("GeoTransform", "")).split()]
    is_upright = bool(_marks(second, given) & _EAST and _marks(first, given) & _NORTH)
    is_turned = bool(_marks(first, given) & _EAST and _marks(second, given) & _NORTH)
    if {"xc", "yc"} <= set(given.coords) and given.xc.dims == (first, second):
        return _of_rotated(given)
    if (is_upright or is_turned) and {first, second} <= set(given.coords):
        east, north = (second, first) if is_upright else (first, second)
        x, width = _edge_and_step(given, east, stored[0:2])
        y, height = _edge_and_step(given, north, stored[3::2])
        is_in_degrees = _marks(east, given) & _LONGITUDE
        unit = given[east].attrs.get("units") or ("degrees" if is_in_degrees else None)
        transform = (
            (x, width, 0.0, y, 0.0, height) if is_upright else (x, 0.0, width, y, height, 0.0)
        )
        return Place(transform, None, coordinates_unit=unit and str(unit))
    if (curved := _curved_longitude(given)) is not None:
        cause = (
            f"it has only 2-D coordinates such as {curved!r}, which need not make a regular grid"
        )
        raise UnplacedError(cause, "pass the `transform=` and `crs=` of its model's grid")
    if _grid_mapping_name(given) is not None and stored != [0, 1, 0, 0, 0, 1]:
        cause = "it has no coordinates for x and y, so it may have been cut from a larger one"
        raise UnplacedError(
            cause, f"{_GIVE_TRANSFORM}, which is array.rio.transform() if it is whole"
        )
    return None


def _edge_and_step(given: Any, dim: object, stored: list[float]) -> tuple[float, float]:
    """The outer edge and the step of even coordinates. The file had the `stored` ones."""
    import numpy as np

    values = given[dim].values
    if values.dtype.kind not in "iuf" or not np.isfinite(values).all():
        raise UnplacedError(
            f"its coordinate {dim!r} holds other things than numbers", _GIVE_TRANSFORM
        )
    centres, middles = values.astype(float), np.arange(len(values)) + 0.5
    if _marks(dim, given) & _LONGITUDE and np.ptp(centres) <= 360:
        centres = np.unwrap(centres, period=360)
        centres -= 360 * (centres.max() > 360)

    def stray(edge: float, step: float) -> float:
        return float(np.abs(edge + step * middles - centres).max() / abs(step)) if step else np.inf

    if len(centres) < 2 and not stored:
        raise UnplacedError(f"one value of {dim!r} gives no size for its cells", _GIVE_TRANSFORM)
    between_ends = (centres[-1] - centres[0]) / max(len(centres) - 1, 1)
    lines = [(centres[0] - step / 2, step) for step in (*stored[1:], between_ends)]
    for edge, step in [(stored[0], stored[1]), *lines] if stored else lines:
        if stray(edge, step) <= _EXACT:
            return float(edge), float(step)

    step, edge = np.polyfit(middles, centres, 1)
    # Coordinates of 32 bits stray by their own rounding too.
    rounding = float(np.spacing(np.abs(values).max())) / abs(step) if step else 0
    if stray(edge, step) > _EVEN + min(rounding, 1) / 2:
        cause = f"its coordinate {dim!r} is not evenly spaced"
        raise UnplacedError(cause, "sort it with sortby, or put it on even steps with interp")
    return float(edge), float(step)


def _of_rotated(given: Any) -> Place:
    """From the x and y of each cell, as rioxarray gives them for a rotated raster."""
    import numpy as np

    (rows, cols), transform = given.xc.shape, []
    for values in (given.xc.values, given.yc.values):
        across = (values[0, -1] - values[0, 0]) / max(cols - 1, 1)
        down = (values[-1, 0] - values[0, 0]) / max(rows - 1, 1)
        even = values[0, 0] + across * np.arange(cols) + down * np.arange(rows)[:, None]
        if min(rows, cols) < 2 or not np.abs(even - values).max() < _EVEN * np.hypot(across, down):
            raise UnplacedError("its coordinates xc and yc make no regular grid", _GIVE_TRANSFORM)
        transform += [float(values[0, 0] - (across + down) / 2), float(across), float(down)]
    x, x_across, x_down, y, y_across, y_down = transform
    return Place((x, x_across, x_down, y, y_across, y_down), None)
