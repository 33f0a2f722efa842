"""The one function."""

from __future__ import annotations

import numbers
import operator
import warnings
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from . import _core
from ._array import as_array
from ._solution import Placement, Solution

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class NoPlacementError(Exception):
    """The piece fits nowhere on the grid."""


class UnprovenWarning(UserWarning):
    """The time limit ended the search before the answer was proven."""


def solve(
    grid: ArrayLike | Sequence[Sequence[float | None]],
    *,
    size: int | None = None,
    diagonal: bool = False,
    shapes: str | Iterable[str] | None = None,
    shape: str | Iterable[str] | None = None,
    footprint: ArrayLike | None = None,
    orient: Literal["free", "rotate", "fixed"] | None = None,
    min: bool = False,
    top: int | None = None,
    allow_overlap: bool = False,
    nodata: float | None = None,
    method: str = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
) -> Solution:
    """Find where a piece covers the largest sum. By default the piece is any tetromino.

    Args:
        grid: Anything that ``numpy.asarray`` turns into a 2-D array of real numbers. NaN, ``None``
            and masked cells are missing, and no piece covers a missing cell.
        size: Any connected piece of exactly this many cells.
        diagonal: With ``size``: cells that touch at a corner are connected too.
        shapes: Only these tetrominoes, as ``"I,O,T"`` or a list of letters.
        shape: A piece of your own, drawn like ``"##./.##"``, or a list of such drawings.
        footprint: A piece as an array: its cells that are neither zero nor missing.
        orient: For given pieces: turn and mirror (the default), only turn, or keep as drawn.
        min: Find the smallest sum.
        top: Find the best placement, then the best that shares no cell with it, and so on. They are
            picked one after another, which is not the best joint choice.
        allow_overlap: With ``top``: the best distinct placements, even if they share cells.
        nodata: Treat this value as missing.
        method: ``"auto"``, or a textbook method: ``"dfs"``, ``"dfs-cross"``, ``"bfs"``,
            ``"collect"``, ``"table"`` or ``"transform"``.
        threads: The most threads to use. It never changes the answer.
        time_limit: Seconds after which to return the best so far, with a ``bound``.

    Raises:
        NoPlacementError: If the piece fits nowhere.
        ValueError: If options contradict each other, or a value or size is beyond a limit.
        TypeError: If an argument has the wrong type.

    Warns:
        UnprovenWarning: If the time limit came before the proof.
    """
    if nodata is not None and not isinstance(nodata, numbers.Real):
        raise TypeError(f"nodata must be a number, not {type(nodata).__name__}")
    array, nodata = as_array(grid, "grid", nodata)
    options: dict[str, object] = {
        "size": _count(size, "size"),
        "diagonal": bool(diagonal),
        "shapes": _texts(shapes.split(",") if isinstance(shapes, str) else shapes),
        "shape": _texts([shape] if isinstance(shape, str) else shape),
        "footprint": None if footprint is None else as_array(footprint, "footprint")[0],
        "orient": orient,
        "min": bool(min),
        "top": _count(top, "top"),
        "allow_overlap": bool(allow_overlap),
        "method": method,
        "threads": _count(threads, "threads"),
        "time_limit": time_limit,
    }
    found, bound = _core.solve(array, nodata, options)

    rows, cols = array.values.shape
    if not found:
        raise NoPlacementError(f"no placement fits on this {rows}x{cols} grid")
    if bound is not None:
        message = f"stopped early: the result is not proven optimal; no sum is better than {bound}"
        warnings.warn(message, UnprovenWarning, stacklevel=2)
    placements = [Placement(*placement, (rows, cols)) for placement in found]
    return Solution(*found[0], (rows, cols), placements, bound, (array, nodata))


def _count(number: int | None, name: str) -> int | None:
    if number is not None and not isinstance(number, numbers.Integral):
        raise TypeError(f"{name} must be an integer, not {type(number).__name__}")
    return None if number is None else operator.index(number)


def _texts(texts: Iterable[str] | None) -> list[str] | None:
    return None if texts is None else list(texts)
