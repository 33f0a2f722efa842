"""Turns whatever NumPy takes into an array that the engine can borrow."""

from __future__ import annotations

import numbers
import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ._place import Place, is_data_array

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# From here on, a number rounds to infinity as a half float.
_HALF_OVERFLOW = 65520

# The types of None, pandas.NA and numpy.ma.masked, by name so that pandas need not be imported.
_MISSING_TYPES = ("NoneType", "NAType", "MaskedConstant")

T = TypeVar("T")


class Array(NamedTuple):
    """Contiguous, aligned values in native byte order, and what marks some of them as missing."""

    values: NDArray[Any]
    missing: NDArray[np.uint8] | None
    """Laid out as the values are."""
    nodata: list[float]
    declared: list[float]
    """What its own attributes mark missing cells with."""
    place: Place | None = None


def as_array(
    given: object, name: str, nodata: Sequence[float] = (), declared: Sequence[float] = ()
) -> Array:
    """Copies only what the engine cannot borrow."""
    import numpy as np

    declared = declared or declared_nodata(given)
    values, missing = _from_frame(given) or _from_any(given, name)
    if values.dtype.kind == "O":
        values, missing = _from_objects(values, missing, name)

    dtype = values.dtype.newbyteorder("=")
    if dtype == np.float16:
        # The engine sees these widened, and cannot know what nodata became when it was stored.
        nodata, declared = (
            [float(np.float16(one)) if abs(one) < _HALF_OVERFLOW else one for one in markers]
            for markers in (nodata, declared)
        )
    if dtype.kind == "b":
        values, dtype = _zeros_and_ones(values), np.dtype(np.uint8)
    elif dtype.kind == "f":
        dtype = np.dtype(np.float32 if dtype.itemsize <= 4 else np.float64)
    by_column = values.flags.f_contiguous and not values.flags.c_contiguous
    layout: Any = ["F" if by_column else "C", "ALIGNED"]
    return Array(
        np.require(values, dtype, layout),
        None if missing is None else _zeros_and_ones(np.require(missing, np.bool_, layout)),
        list(nodata),
        list(declared),
    )


def _attributes(given: object) -> Mapping[str, Any]:
    attributes = getattr(given, "attrs", None)
    return attributes if isinstance(attributes, Mapping) else {}


def declared_nodata(given: object) -> list[float]:
    import numpy as np

    stated = (_attributes(given).get(key, []) for key in ("_FillValue", "missing_value", "nodata"))
    markers = (marker for some in stated for marker in np.ravel(some).tolist())
    return [marker for marker in markers if isinstance(marker, int | float) and not isnan(marker)]


def unapplied_scaling(given: object) -> list[str]:
    """Warnings, if xarray has left it to us to scale. Sums are then in the array's own numbers."""
    import numpy as np

    attributes = _attributes(given)
    return [
        f"the array's {key}, {attributes[key]}, is not applied; open it with mask_and_scale=True"
        for key, neutral in (("scale_factor", 1), ("add_offset", 0))
        if np.any(attributes.get(key, neutral) != neutral)
    ]


def _dask_array(given: Any) -> Any:
    """The Dask array that `given` is or wraps, if any."""
    module = sys.modules.get("dask.array")
    if module is None or (is_data_array(given) and given.chunks is None):
        return None
    array = given.data if is_data_array(given) else given
    return array if isinstance(array, module.Array) else None


def lazy(given: Any) -> Any:
    """The same as a grid whose chunks are known, if it can be one."""
    array = _dask_array(given)
    if array is None:
        return None
    if isnan(array.size):
        array = array.copy().compute_chunk_sizes()
    array = array[0] if array.ndim == 3 and array.shape[0] == 1 else array
    return array if array.ndim == 2 and array.size > 0 else None


def map_blocks(array: Any, job: Callable[[Any, tuple[int, int]], T]) -> list[T]:
    """What `job` makes of each block of a Dask array, given the place of its first cell."""
    import dask

    tops, lefts = ([0, *accumulate(chunks)] for chunks in array.chunks)
    jobs = (
        dask.delayed(job)(block, (tops[row], lefts[col]))
        for row, blocks in enumerate(array.to_delayed())
        for col, block in enumerate(blocks)
        if array.chunks[0][row] and array.chunks[1][col]
    )
    return list(dask.compute(*jobs))


def _from_frame(given: Any) -> tuple[NDArray[Any], NDArray[np.bool_]] | None:
    """A frame with nullable or mixed columns, which NumPy alone would turn into objects."""
    import numpy as np

    pandas = sys.modules.get("pandas")
    if pandas is None or not isinstance(given, pandas.DataFrame):
        return None
    column_types = set(given.dtypes)
    stored = [getattr(dtype, "numpy_dtype", dtype) for dtype in column_types]
    if not stored or not all(isinstance(one, np.dtype) and one.kind in "biuf" for one in stored):
        return None
    kinds = {dtype.kind for dtype in stored}
    if "b" not in kinds and all(isinstance(dtype, np.dtype) for dtype in column_types):
        return None
    common = np.result_type(*stored)
    if common.kind == "f" and "f" not in kinds:
        # Signed and unsigned integers of 64 bits have no common type that is exact.
        return None
    return given.to_numpy(common, na_value=common.type(0)), given.isna().to_numpy()


def _from_any(given: object, name: str) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """Two dimensions of numbers or objects, and their mask."""
    import numpy as np

    if (array := _dask_array(given)) is not None:
        # NumPy alone would drop its mask.
        given = array.compute()
    netcdf = sys.modules.get("netCDF4")
    if netcdf is not None and isinstance(given, netcdf.Variable):
        # Only indexing gives its mask.
        given = given[:]
    if isinstance(given, list | tuple) and any(isinstance(row, np.ma.MaskedArray) for row in given):
        given = np.ma.stack(given)
    try:
        values = np.asarray(given)
    except ValueError as error:
        raise ValueError(f"the rows of the {name} differ in length") from error
    if values.dtype.kind not in "biufO" or (values.dtype.kind == "O" and values.ndim == 0):
        held = type(given).__name__ if values.ndim == 0 else values.dtype
        raise TypeError(f"the {name} must hold real numbers, not {held}")
    if isinstance(given, list | tuple) and values.dtype.kind == "f" and (values >= 2**63).any():
        # NumPy would round an integer that fits no 64-bit type.
        values = np.asarray(given, dtype=object)

    # Rasterio gives the bands as a first dimension, even if there is only one.
    if values.ndim == 3 and len(values) == 1:
        values = values[0]
    if values.ndim != 2:
        hint = f"\nhint: choose one band, as in {name}[0]" if values.ndim == 3 else ""
        raise ValueError(f"the {name} has {values.ndim} dimension(s), and a grid has 2{hint}")
    if isinstance(given, np.ma.MaskedArray) and np.ma.is_masked(given):
        return values, np.ma.getmaskarray(given).reshape(values.shape)
    return values, None


def _from_objects(
    objects: NDArray[Any], masked: NDArray[np.bool_] | None, name: str
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """A list with ``None`` arrives as objects. Integers stay exact.

    Only the few distinct types are looked at in Python. The loops over cells all run in C.
    """
    import numpy as np

    items = objects.flatten()
    if masked is not None:
        items[masked.ravel()] = None
    types = list(map(type, items.tolist()))

    def cells_of(some: set[type]) -> NDArray[np.bool_]:
        return np.fromiter(map(some.__contains__, types), bool, len(types)).reshape(objects.shape)

    distinct = set(types)
    blank = {one for one in distinct if one.__name__ in _MISSING_TYPES}
    whole = {one for one in distinct if issubclass(one, numbers.Integral | np.bool_)}
    real = {one for one in distinct if issubclass(one, numbers.Real) or one.__name__ == "Decimal"}
    if others := distinct - blank - whole - real:
        row, col = np.argwhere(cells_of(others))[0]
        item = objects[row, col]
        raise TypeError(f"row {row}, column {col} of the {name} holds {item!r}, not a number")

    missing = cells_of(blank)
    filled = items.reshape(objects.shape)
    filled[missing] = 0
    try:
        return filled.astype(np.float64 if real - whole else np.int64), missing
    except OverflowError as error:
        raise ValueError(f"the {name} holds an integer beyond the limit of 64 bits") from error


def _zeros_and_ones(flags: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """A true byte need not be 1: Pillow's are 255."""
    import numpy as np

    stored = flags.view(np.uint8)
    return stored if stored.max(initial=0) <= 1 else np.minimum(stored, 1)
