"""The one function."""

from __future__ import annotations

import json
import numbers
import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from . import _blocks, _core, _masks
from ._array import as_array, declared_nodata, lazy, unapplied_scaling
from ._errors import IntentWarning as IntentWarning
from ._errors import NoPlacementError as NoPlacementError
from ._errors import UnprovenWarning as UnprovenWarning
from ._errors import remark_of
from ._file import as_file, as_plain_file
from ._place import Place, UnplacedError, axes_of, crs_text, place_of, place_of_mask
from ._solution import Solution, solution

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ._array import Array
    from ._file import File

    class Geometry(Protocol):
        @property
        def __geo_interface__(self) -> dict[str, Any]: ...

    Mask = ArrayLike | str | os.PathLike[str] | Geometry

_FOR_FILES = ("format", "band", "range", "header", "index", "decimal", "encoding")


def solve(
    grid: ArrayLike | Sequence[Sequence[float | None]] | str | os.PathLike[str],
    *,
    size: int | str | None = None,
    compact: bool | float = False,
    diagonal: bool = False,
    shapes: str | Iterable[str] | None = None,
    shape: str | Iterable[str] | None = None,
    footprint: ArrayLike | str | os.PathLike[str] | None = None,
    disc: float | str | None = None,
    rect: tuple[int | str, int | str] | str | None = None,
    orient: Literal["free", "rotate", "fixed"] | None = None,
    overhang: bool = False,
    reach: float | str | None = None,
    exclude: Mask | list[Mask] | None = None,
    within: Mask | None = None,
    centres: Mask | None = None,
    existing: Mask | None = None,
    min: bool = False,
    top: int | None = None,
    allow_overlap: bool = False,
    apart: float | str | None = None,
    joint: bool = False,
    cover: bool = False,
    nodata: float | str | Sequence[float | str] | None = None,
    fill: float | None = None,
    density: str | None = None,
    method: str = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    tolerance: float | None = None,
    progress: Callable[[float, float], object] | None = None,
    format: Literal["judge", "text", "csv", "npy", "asc", "tiff", "digits"] | None = None,
    band: int | None = None,
    range: str | None = None,
    header: bool | None = None,
    index: bool | None = None,
    decimal: Literal["point", "comma", ".", ","] | None = None,
    encoding: str | None = None,
    map_unit: Literal["m", "ft", "us-ft", "degrees"] | None = None,
    transform: Any = None,
    crs: Any = None,
) -> Solution:
    """Find where a piece covers the largest sum. By default the piece is any tetromino.

    A length is a number of cells, or a string such as ``"300m"``, ``"2km"`` or ``"3mi"``. Lengths
    and areas with a unit need a map: a GeoTIFF, an Esri grid, a ``DataArray`` with coordinates,
    or a ``transform``. A Dask array is solved block by block, on the scheduler that is active.

    A mask is an array or a file of the grid's shape, whose cells count where they are neither zero
    nor missing. Or it is shapes, which are brought to the map's projection: a GeoJSON file, a table
    with columns called longitude and latitude, or anything with a ``__geo_interface__``.

    Args:
        grid: The path of a file, or anything that ``numpy.asarray`` turns into a 2-D array of real
            numbers. NaN, ``None`` and masked cells are missing, and no piece covers a missing cell.
        size: Any connected piece of exactly this many cells, or of an area such as ``"500ha"``,
            ``"2km2"``, ``"50acres"``, or ``"1%"`` of the cells that hold a value.
        compact: With ``size``: a blocky region, unbroken in every row and column, whose perimeter
            is at most this many times the least possible. ``True`` is 1.2.
        diagonal: With ``size``: cells that touch at a corner are connected too.
        shapes: Only these tetrominoes, as ``"I,O,T"`` or a list of letters.
        shape: A piece of your own, drawn like ``"##./.##"``, or a list of such drawings.
        footprint: A piece as an array or a file: its cells that are neither zero nor missing.
        disc: The cells whose centres lie within this length of one cell's centre.
        rect: A solid rectangle of this height and width, as ``(3, 8)`` or ``"300mx800m"``.
        orient: For given pieces: turn and mirror (the default), only turn, or keep as drawn.
        overhang: With ``disc``: it may hang over missing cells and the edge, which add nothing.
        reach: The smallest disc that holds this sum, or a share of the grid's such as ``"50%"``.
            With ``cover``: the fewest discs that hold it.
        exclude: A mask, or a list of masks, whose cells no piece covers.
        within: A mask that no piece leaves.
        centres: A mask. A disc's centre is one of its cells.
        existing: A mask whose cells count as an earlier placement. ``apart`` holds from them.
        min: Find the smallest sum.
        top: Find the best placement, then the best that shares no cell with it, and so on.
        allow_overlap: With ``top``: the best distinct placements, even if they share cells.
        apart: With ``top``: placements keep at least this length between them, edge to edge.
        joint: With ``top``: the placements with the best ``total``, chosen together.
        cover: With ``disc`` and ``top``: the discs whose union has the best ``total``. Each
            ``sum`` is what a disc adds to those before it.
        nodata: Treat this value, or each in a list, as missing. For a text file it may be a word.
        fill: Missing cells count as this value, and may be covered.
        density: The values are amounts for each ``"km2"``, ``"ha"`` or other unit of area. Each is
            multiplied by its cell's true area.
        method: ``"auto"``, or a textbook method: ``"dfs"``, ``"dfs-cross"``, ``"bfs"``,
            ``"collect"``, ``"table"`` or ``"transform"``.
        threads: The most threads to use. It never changes the answer.
        time_limit: Seconds after which to return the best so far, with a ``bound``.
        tolerance: Stop once the ``bound`` is within this many percent of the best sum.
        progress: Called with the best sum so far and a bound during a long run, from another
            thread. If it returns true, the run stops with the best so far.
        format: For a file: its format. What is not given of a file is detected from its content.
        band: For a GeoTIFF: the band, from 1. A file with several needs it.
        range: For a table: only these cells, as in a spreadsheet: ``"B3:M10"``, or ``"B3:"``.
        header: For a table: whether the first row holds labels.
        index: For a table: whether the first column holds labels.
        decimal: For a text file: the decimal mark.
        encoding: For a text file: its encoding, such as ``"cp949"``.
        map_unit: For a map: what its coordinates are, where the file does not say or is wrong.
        transform: For an array: the ``Affine`` that puts it on a map.
        crs: For a map: its projection, as pyproj or rasterio take or give it. It overrules the
            one that a file or an array states.

    Raises:
        NoPlacementError: If the piece fits nowhere.
        TimeoutError: If the time limit came before any placement was found.
        ValueError: If options contradict each other, a file holds no grid, or a value or size is
            beyond a limit.
        TypeError: If an argument has the wrong type.
        OSError: If a file cannot be read.
        MemoryError: If the machine has too little memory for the job.

    Warns:
        UnprovenWarning: If the time limit or the tolerance came before the proof.
        IntentWarning: If the answer may be to another question than you meant.
    """
    result, doubts, shortfall = answer(dict(locals()))
    for doubt in doubts:
        warnings.warn(doubt, IntentWarning, stacklevel=2)
    if isinstance(result, Exception):
        raise result
    if shortfall is not None:
        warnings.warn(shortfall, UnprovenWarning, stacklevel=2)
    return result


class Answer(NamedTuple):
    """All that `solve` returns, warns of, or raises after its warnings."""

    result: Solution | NoPlacementError | TimeoutError
    doubts: list[str]
    shortfall: str | None


def answer(given: dict[str, Any]) -> Answer:
    """For the arguments of `solve`, by their names. Those that are left out count as `None`."""
    grid, unit = given["grid"], given.get("map_unit")
    crs = None if given.get("crs") is None else crs_text(given["crs"])
    masks = {keyword: _masks.listed(keyword, given.get(keyword)) for keyword in _masks.KEYWORDS}
    keywords = {
        **{name: value for name, value in given.items() if name not in ("grid", "transform")},
        **{name: list(map(_masks.for_engine, some)) for name, some in masks.items()},
        "footprint": _footprint(given.get("footprint")),
        "crs": crs,
    }
    place, unplaced = None, None
    try:
        if not isinstance(grid, str | os.PathLike):
            place = place_of(grid, given.get("transform"), crs, unit)
        elif given.get("transform") is not None:
            raise ValueError("`transform` is for an array; a file has its own map")
    except UnplacedError as error:
        unplaced = str(error)
        if any(_masks.is_shapes(mask) for some in masks.values() for mask in some):
            raise ValueError(f"shapes need the array's map, but {unplaced}") from None

    try:
        found, source = _solve(grid, place, keywords)
    except ValueError as error:
        remark = remark_of(error)
        if remark.kind == "no map" and unplaced is not None:
            raise ValueError(f"this needs the array's map, but {unplaced}") from None
        if remark.kind == "no projection":
            raise ValueError(f"{remark.cause}\nhint: name it with `crs=`") from None
        if remark.kind == "misfit mask" and not _masks.has_file(masks):
            raise ValueError(f"{remark.cause}\nhint: {_masks.HOW_TO_FIT}") from None
        if remark.kind != "foreign mask" or remark.grid_crs is None:
            raise
        for name, some in masks.items():
            keywords[name] = [_masks.brought_to(remark.grid_crs, mask) for mask in some]
        found, source = _solve(grid, place, keywords)

    if unplaced is not None:
        found["notes"].append(
            f"the array is taken without its map: {unplaced}".replace("\nhint:", ";")
        )
    doubts, shortfall = unapplied_scaling(grid) + found["warnings"], found["shortfall"]
    result = solution(found, unit, _source=source, _axes=axes_of(grid), _unplaced=unplaced)
    if result is not None:
        return Answer(result, doubts, shortfall)
    is_proven = json.loads(found["report"])["optimal"]
    return Answer((NoPlacementError if is_proven else TimeoutError)(shortfall), doubts, None)


def _solve(
    grid: Any, place: Place | None, keywords: dict[str, Any]
) -> tuple[_core.Found, Array | File | None]:
    """It also gives what a picture can be drawn from."""
    nodata = _markers(keywords.get("nodata"))
    if isinstance(grid, str | os.PathLike):
        reading = {name: keywords.get(name) for name in (*_FOR_FILES, "map_unit", "crs")}
        file = as_file(grid, reading, nodata)
        return _core.solve(file, keywords), file

    for keyword in _FOR_FILES:
        if keywords.get(keyword) is not None:
            raise ValueError(f"`{keyword}` says how to read a file, and the grid is not a path")
    values = [marker for marker in nodata if not isinstance(marker, str)]
    if len(values) < len(nodata):
        raise TypeError("nodata must be a number for an array; words are for text files")
    if (blocks := lazy(grid)) is not None:
        job = _blocks.Job(keywords, blocks.shape, place, values, declared_nodata(grid))
        if (found := _blocks.solve(blocks, job)) is not None:
            return found, None
    array = as_array(grid, "grid", values)._replace(place=place)
    return _core.solve(array, keywords), array


def _footprint(given: object) -> Array | File | None:
    if isinstance(given, str | os.PathLike):
        return as_plain_file(given)
    if given is None:
        return None
    return as_array(given, "footprint")._replace(place=place_of_mask(given))


def _markers(nodata: object) -> list[float | str]:
    """The numbers and words that stand for a missing cell."""
    several: Any = nodata if isinstance(nodata, list | tuple | set) else [nodata]
    markers = [marker for marker in several if marker is not None]
    if not all(isinstance(marker, str | numbers.Real) for marker in markers):
        raise TypeError(f"nodata must be a number or a word, or a list of those, not {nodata!r}")
    return markers
