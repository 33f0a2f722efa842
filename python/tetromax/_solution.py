"""What ``solve`` returns."""

from __future__ import annotations

import json
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from . import _core
from ._file import File
from ._place import Axes, Place

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._array import Array

# Enough for a tetromino or a little more, on one line.
_SHOWN_CELLS = 6

# A row, its first column, and the column after its last.
_RUN = struct.Struct("<3Q")


@dataclass(frozen=True, repr=False)
class Placement:
    """Where a piece lies, and the sum that it covers."""

    sum: int | float
    """An exact ``int`` on a grid of integers, else a ``float``."""
    shape: str | None
    """The tetromino's letter, or ``None`` for any other piece."""
    perimeter: int
    """The length of the outline, that of holes included, in sides of a cell."""
    _runs: bytes
    _grid_shape: tuple[int, int]
    # Every further field needs a default, which is what a pickle without it gets.
    centre: tuple[int, int] | None = field(default=None, kw_only=True, compare=False)
    """For a disc: the row and column of its centre."""
    centre_coordinates: tuple[float, float] | None = field(
        default=None, kw_only=True, compare=False
    )
    """For a disc on a map: x and y of its centre."""
    centre_lonlat: tuple[float, float] | None = field(default=None, kw_only=True, compare=False)
    """Its longitude and latitude, where the projection is known."""
    filled: int | None = field(default=None, kw_only=True, compare=False)
    """With ``fill`` or ``overhang``: how many of the covered cells are missing."""
    _site: str | None = field(default=None, kw_only=True, compare=False)
    _hectares: float | None = field(default=None, kw_only=True, compare=False)

    @cached_property
    def cells(self) -> list[tuple[int, int]]:
        """Row and column of each covered cell, from 0, sorted."""
        return list(self._each_cell())

    @property
    def site(self) -> dict[str, Any] | None:
        """With ``centres``: the properties or columns of the chosen candidate."""
        return None if self._site is None else dict(json.loads(self._site))

    def mask(self) -> NDArray[np.bool_]:
        """An array of the grid's shape that is true on the covered cells."""
        import numpy as np

        mask = np.zeros(self._grid_shape, dtype=bool)
        self._draw(mask, True)
        return mask

    def _each_cell(self) -> Iterator[tuple[int, int]]:
        runs = _RUN.iter_unpack(self._runs)
        return ((row, col) for row, start, end in runs for col in range(start, end))

    def _draw(self, array: NDArray[Any], value: int) -> None:
        for row, start, end in _RUN.iter_unpack(self._runs):
            array[row, start:end] = value

    def __repr__(self) -> str:
        return f"Placement({self._summary()})"

    def _summary(self) -> str:
        cells = ", ".join(map(str, islice(self._each_cell(), _SHOWN_CELLS)))
        size = sum(end - start for _, start, end in _RUN.iter_unpack(self._runs))
        if size > _SHOWN_CELLS:
            cells += f", ... {size} in all"
        return f"sum={self.sum}, shape={self.shape!r}, cells=[{cells}]"

    def __getstate__(self) -> dict[str, Any]:
        # A result sent to another process should take along neither the grid nor a list of cells.
        return {
            name: value for name, value in vars(self).items() if name not in ("cells", "_source")
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state if "_runs" in state else _migrated(state))


def _migrated(state: dict[str, Any]) -> dict[str, Any]:
    """Pickles up to version 3 list their cells, and those of arrays keep their projection apart."""
    cells, runs = set(state["cells"]), []
    for row, col in state["cells"]:
        if (row, col - 1) not in cells:
            runs.append([row, col, col])
        runs[-1][2] += 1
    open_tops = sum((row - 1, col) not in cells for row, col in cells)
    state = {**state, "perimeter": 2 * (len(runs) + open_tops)}
    if state.get("_place") is not None:
        state["crs"] = state["_place"].crs
    return {**state, "_runs": b"".join(_RUN.pack(*run) for run in runs)}


@dataclass(frozen=True, repr=False)
class Solution(Placement):
    """The best placement, with any others that were asked for. A notebook draws it."""

    placements: list[Placement]
    """All placements, best first."""
    bound: int | float | None
    """If the answer is not proven: a limit on the ``total`` if any, or else on the best sum.
    For the fewest discs, it is the least that their count can be."""
    _source: Array | File | None = field(default=None, compare=False)
    total: int | float | None = None
    """With ``joint`` or ``cover``: the sums of all placements together."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What was taken as labels or skipped in a file, and what units came to in cells."""
    crs: str | None = field(default=None, compare=False)
    """The projection of the map, such as ``"EPSG:32652"``, or else its text."""
    _proven: int = field(default=0, compare=False)
    _geojson_on_map: str | None = field(default=None, compare=False)
    """Only in pickles of versions 2 and 3."""
    radius: float | None = None
    """With ``reach``: the distance to the farthest cell, in metres on a map and else in cells."""
    share: float | None = None
    """With ``reach`` or ``cover``: the share of the grid's sum that is covered, from 0 to 1."""
    _place: Place | None = field(default=None, compare=False)
    _axes: Axes | None = field(default=None, compare=False)
    before: int | float | None = field(default=None, compare=False)
    """With ``cover``: the sum that ``existing`` covers."""
    coverage: float | None = field(default=None, compare=False)
    """With ``cover``: ``before`` and ``total`` together, as a share of the grid's sum."""
    _counts_discs: bool = field(default=False, compare=False)
    _unplaced: str | None = field(default=None, compare=False)
    """Why an array that lies on some map has none here."""

    @property
    def optimal(self) -> bool:
        """Whether the answer is proven. It is not if ``time_limit`` or ``tolerance`` ended it."""
        return self.bound is None

    def ranks(self) -> NDArray[np.unsignedinteger[Any]]:
        """An array of the grid's shape: 1 on the best placement, 2 on the next, and 0 elsewhere.

        A cell that placements share has the best of their ranks.
        """
        import numpy as np

        ranks = np.zeros(self._grid_shape, np.min_scalar_type(len(self.placements)))
        for rank in range(len(self.placements), 0, -1):
            self.placements[rank - 1]._draw(ranks, rank)
        return ranks

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A GeoJSON feature for each placement, on the grid's map or else in columns and rows."""
        if self._unplaced is not None:
            raise ValueError(f"the placements cannot be put on the array's map: {self._unplaced}")
        return dict(json.loads(self._geojson_on_map or _core.geojson(self, self._place)))

    def to_geopandas(self) -> Any:
        """A ``GeoDataFrame`` with a row for each placement, on the grid's map if it has one."""
        import geopandas

        return geopandas.GeoDataFrame.from_features(self.__geo_interface__, crs=self.crs)

    def to_xarray(self) -> Any:
        """The ``ranks()`` as a ``DataArray``, with the grid's coordinates."""
        import numpy as np
        import xarray

        dims, coords = self._axes or Axes(("y", "x"), {})
        place, (rows, cols) = self._place, map(np.arange, self._grid_shape)
        if place is not None and not coords and place.transform[2] == place.transform[4] == 0:
            coords = {dims[0]: place.centre(rows, 0)[1], dims[1]: place.centre(0, cols)[0]}
        elif place is not None and not coords:
            x, y = place.centre(rows[:, None], cols)
            coords = {"xc": (dims, x), "yc": (dims, y)}
        attrs = {"crs": place.crs} if place and place.crs else {}
        return xarray.DataArray(self.ranks(), coords, dims, "rank", attrs)

    def __repr__(self) -> str:
        proof = "optimal=True" if self.optimal else f"optimal=False, bound={self.bound}"
        others = f", placements={len(self.placements)}" if len(self.placements) > 1 else ""
        total = "" if self.total is None else f", total={self.total}"
        return f"Solution({self._summary()}, {proof}{others}{total})"

    def _repr_svg_(self) -> str | None:
        source = self._source
        # A file was streamed, so the picture needs it read again.
        if source is None or (isinstance(source, File) and not source.is_unchanged()):
            return None
        return _core.heat_map(source, self)


def solution(found: _core.Found, unit: str | None, **private: Any) -> Solution | None:
    """`None` if nothing was placed. The user has named the map's `unit`."""
    report = json.loads(found["report"])
    number = float if found["is_decimal"] else int
    hectares: Sequence[float | None] = found["hectares"] or [None] * len(found["runs"])
    placements = [
        Placement(
            number(placed["sum"]),
            placed["shape"],
            placed["perimeter"],
            runs,
            (report["rows"], report["cols"]),
            centre=_optional(tuple, placed.get("centre")),
            centre_coordinates=_optional(_point, placed.get("centre_coordinates")),
            centre_lonlat=_optional(_point, placed.get("centre_lonlat")),
            filled=placed.get("filled"),
            _site=_optional(json.dumps, placed.get("site")),
            _hectares=area,
        )
        for placed, runs, area in zip(report["placements"], found["runs"], hectares, strict=True)
    ]
    if not placements:
        return None
    if found["is_in_degrees"] and found["crs"] is None:
        unit = "degrees"
    return Solution(
        **vars(placements[0]),
        placements=placements,
        bound=_optional(int if found["counts_discs"] else number, report.get("bound")),
        total=_optional(number, report.get("total")),
        before=_optional(number, report.get("before")),
        radius=report.get("radius"),
        share=report.get("share"),
        coverage=report.get("coverage"),
        notes=tuple(found["notes"]),
        crs=found["crs"],
        _proven=found["proven"],
        _counts_discs=found["counts_discs"],
        _place=found["transform"] and Place(found["transform"], found["crs"], unit),
        **private,
    )


def _optional(convert: Callable[[Any], Any], value: Any) -> Any:
    return None if value is None else convert(value)


def _point(numbers: list[float]) -> tuple[float, ...]:
    return tuple(map(float, numbers))
