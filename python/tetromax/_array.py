"""Turns whatever NumPy takes into an array that the engine can borrow."""

from __future__ import annotations

import numbers
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# From here on, a number rounds to infinity as a half float.
_HALF_OVERFLOW = 65520


class Array(NamedTuple):
    """Contiguous, aligned values in native byte order, and a mask laid out in the same way."""

    values: NDArray[Any]
    missing: NDArray[np.bool_] | None


def as_array(given: object, name: str, nodata: float | None = None) -> tuple[Array, float | None]:
    """The array, and ``nodata`` as it stores it. Copies only what the engine cannot borrow."""
    import numpy as np

    if isinstance(given, (list, tuple)) and any(
        isinstance(row, np.ma.MaskedArray) for row in given
    ):
        given = np.ma.stack(given)
    missing = None
    if isinstance(given, np.ma.MaskedArray) and np.ma.is_masked(given):
        missing = np.ma.getmaskarray(given)
    try:
        values = np.asarray(given)
    except ValueError as error:
        raise ValueError(f"the rows of the {name} differ in length") from error

    if values.dtype.kind not in "biufO" or (values.dtype.kind == "O" and values.ndim == 0):
        raise TypeError(f"the {name} must hold real numbers, not {_kind_of(given, values)}")
    if values.ndim != 2:
        raise ValueError(f"the {name} has {values.ndim} dimension(s), and a grid has 2")
    if isinstance(given, (list, tuple)) and values.dtype.kind == "f" and (values >= 2**63).any():
        # NumPy would round an integer that fits no 64-bit type.
        values = np.asarray(given, dtype=object)
    if values.dtype.kind == "O":
        values, missing = _from_objects(values, missing, name)

    dtype = values.dtype.newbyteorder("=")
    if dtype == np.float16 and nodata is not None and abs(nodata) < _HALF_OVERFLOW:
        # The engine sees these widened, and cannot know what nodata became when it was stored.
        nodata = float(np.float16(nodata))
    if dtype.kind == "b":
        values, dtype = values.view(np.uint8), np.dtype(np.uint8)
    elif dtype.kind == "f":
        dtype = np.dtype(np.float32 if dtype.itemsize <= 4 else np.float64)
    by_column = values.flags.f_contiguous and not values.flags.c_contiguous
    layout: Any = ["F" if by_column else "C", "ALIGNED"]
    array = Array(
        np.require(values, dtype, layout),
        None if missing is None else np.require(missing, np.bool_, layout),
    )
    return array, nodata


def _kind_of(given: object, values: NDArray[Any]) -> str:
    return type(given).__name__ if values.ndim == 0 else str(values.dtype)


def _from_objects(
    objects: NDArray[Any], masked: NDArray[np.bool_] | None, name: str
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """Lists with ``None`` and pandas' nullable columns arrive as objects. Integers stay exact."""
    import numpy as np

    missing = np.zeros(objects.shape, bool) if masked is None else masked.copy()
    whole = True
    for (row, col), item in np.ndenumerate(objects):
        if missing[row, col] or item is None or type(item).__name__ in ("NAType", "MaskedConstant"):
            missing[row, col] = True
        elif isinstance(item, numbers.Real | np.bool_) or type(item).__name__ == "Decimal":
            whole &= isinstance(item, numbers.Integral | np.bool_)
        else:
            raise TypeError(f"row {row}, column {col} of the {name} holds {item!r}, not a number")
    filled = objects.copy()
    filled[missing] = 0
    try:
        return filled.astype(np.int64 if whole else np.float64), missing
    except OverflowError as error:
        raise ValueError(f"the {name} holds an integer beyond the limit of 64 bits") from error
