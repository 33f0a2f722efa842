"""Schedules the blocks of a Dask array. The plan says whether it can be split, and picks the best.

Retries and memory are Dask's.
"""

from __future__ import annotations

import time
import uuid
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from . import _core
from ._array import Array, as_array, map_blocks
from ._errors import Remark
from ._place import Place

# The most cells that the engine loads.
_MOST_CELLS = 2_000_000_000

# A window is at least twice this along each side, which is as much as a worker should hold.
_WIDEST_PIECE = 5000

# From this many times a piece's span, the strips between chunks are little work beside the chunks.
_WIDE_CHUNK = 8

Pair = tuple[int, int]


class Axis(NamedTuple):
    """How the windows lie along rows or along columns."""

    windows: list[slice]

    @classmethod
    def over(cls, chunks: tuple[int, ...], span: int) -> Axis:
        """Each window holds enough of the next for any piece that begins in it."""
        from dask.array.overlap import ensure_minimum_chunksize

        more = span - 1
        *seams, length = accumulate(ensure_minimum_chunksize(min(more, sum(chunks)), chunks))
        if max(chunks) >= _WIDE_CHUNK * more:
            # A chunk is then a window as it is, and only the strips along its seams are copied.
            seams = [cut for seam in seams for cut in (seam - more, seam)]
        cuts = sorted({0, length, *(cut for cut in seams if 0 < cut < length)})
        return cls([slice(start, end + more) for start, end in pairwise(cuts)])

    def cut(self, array: Any, axis: int) -> Any:
        """The array with a chunk for each window along this axis."""
        import dask.array as da

        slabs = [array[:, window] if axis else array[window] for window in self.windows]
        return da.concatenate([slab.rechunk({axis: -1}) for slab in slabs], axis)


@dataclass
class Job:
    """What each block is asked. A worker in another process makes its own plan from it."""

    keywords: dict[str, Any]
    shape: Pair
    place: Place | None
    nodata: list[float]
    declared: list[float]
    present: int = 0
    """How many cells hold a value, if the plan needs that."""
    started: float = field(default_factory=time.time)
    axes: tuple[Axis, ...] = ()

    @cached_property
    def plan(self) -> _core.Plan:
        keywords = dict(self.keywords)
        if keywords["time_limit"] is not None:
            keywords["time_limit"] = max(keywords["time_limit"] - (time.time() - self.started), 0)
        return _core.Plan(keywords, self.shape, self.place, lambda _: self.present)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "plan"}

    def block(self, values: Any) -> Array:
        return as_array(values, "grid", self.nodata, self.declared)


def _solve_block(values: Any, job: Job, lost: bytes, block_id: Pair) -> Any:
    import numpy as np

    top, left = (axis.windows[at].start for axis, at in zip(job.axes, block_id, strict=True))
    cell = np.empty((1, 1), object)
    cell[0, 0] = [job.plan.solve_block(job.block(values), (top, left), lost)]
    return cell


def solve(array: Any, job: Job) -> _core.Found | None:
    """`None` if the job needs the whole grid, and that may be loaded."""
    import dask
    import dask.array as da
    import numpy as np

    def count_values(runs: bytes) -> int:
        job.present = sum(
            map_blocks(array, lambda block, at: _core.count_values(job.block(block), at, runs))
        )
        return job.present

    if job.keywords["threads"] is None:
        job.keywords = {**job.keywords, "threads": 1}
    job.plan = plan = _core.Plan(job.keywords, job.shape, job.place, count_values)
    # The progress of one block says nothing of the grid.
    if plan.span is None or max(plan.span) > _WIDEST_PIECE or job.keywords["progress"] is not None:
        if array.size > _MOST_CELLS:
            raise ValueError(
                f"this question needs the whole grid in memory, and its {array.size:,} cells are "
                f"beyond the limit of {_MOST_CELLS:,}\nhint: crop or coarsen the grid"
            )
        return None
    if array.npartitions == 1 and array.size <= _MOST_CELLS:
        return None

    job.axes = tuple(map(Axis.over, array.chunks, plan.span))
    windows = job.axes[1].cut(job.axes[0].cut(array, 0), 1)
    # A name of its own spares Dask from hashing the masks, and a key of its own from copying them.
    shared = dask.delayed(job, name=f"tetromax-job-{uuid.uuid4().hex}", traverse=False)
    doubts: list[Remark] = []

    def solve_blocks(numbers: list[int], lost: bytes) -> list[Any]:
        meta, name = np.empty((0, 0), object), f"tetromax-{uuid.uuid4().hex}"
        graph = da.map_blocks(
            _solve_block, windows, shared, lost, chunks=(1, 1), meta=meta, name=name
        )
        if len(numbers) < windows.npartitions:
            blocks = (graph.blocks[divmod(number, windows.numblocks[1])] for number in numbers)
            return [cell[0, 0][0][0] for cell in dask.compute(*blocks)]
        answers, said = zip(*(cell[0] for cell in graph.compute().flat), strict=True)
        # That no cell holds a nodata value is true of the grid only if every block says so.
        doubts[:] = [doubt for doubt in said[0] if all(doubt in other for other in said)]
        return list(answers)

    found = plan.solve_in_blocks(windows.npartitions, solve_blocks)
    found["warnings"][:0] = doubts
    return found
