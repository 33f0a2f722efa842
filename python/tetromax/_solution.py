"""What ``solve`` returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _core

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._array import Array

_SHOWN_CELLS = 6


@dataclass(frozen=True, repr=False)
class Placement:
    """Where a piece lies, and the sum that it covers."""

    sum: int | float
    """An exact ``int`` on a grid of integers, else a ``float``."""
    cells: list[tuple[int, int]]
    """Row and column of each covered cell, from 0, sorted."""
    shape: str | None
    """The tetromino's letter, or ``None`` for any other piece."""
    _grid_shape: tuple[int, int]

    def mask(self) -> NDArray[np.bool_]:
        """An array of the grid's shape that is true on the covered cells."""
        import numpy as np

        mask = np.zeros(self._grid_shape, dtype=bool)
        mask[tuple(zip(*self.cells, strict=True))] = True
        return mask

    def __repr__(self) -> str:
        return f"Placement({self._summary()})"

    def _summary(self) -> str:
        cells = ", ".join(map(str, self.cells[:_SHOWN_CELLS]))
        if len(self.cells) > _SHOWN_CELLS:
            cells += f", ... {len(self.cells)} in all"
        return f"sum={self.sum}, shape={self.shape!r}, cells=[{cells}]"


@dataclass(frozen=True, repr=False)
class Solution(Placement):
    """The best placement, with any others that were asked for. A notebook draws it."""

    placements: list[Placement]
    """All placements, best first."""
    bound: int | float | None
    """If the answer is not proven: a limit that no placement's sum is better than."""
    _source: tuple[Array, float | None] | None = field(default=None, compare=False)

    @property
    def optimal(self) -> bool:
        """Whether the answer is proven. It is not if the time limit cut the search short."""
        return self.bound is None

    def __repr__(self) -> str:
        proof = "optimal=True" if self.optimal else f"optimal=False, bound={self.bound}"
        others = f", placements={len(self.placements)}" if len(self.placements) > 1 else ""
        return f"Solution({self._summary()}, {proof}{others})"

    def __getstate__(self) -> dict[str, object]:
        # A result sent to another process should not take the whole grid along.
        return {**vars(self), "_source": None}

    def _repr_svg_(self) -> str | None:
        if self._source is None:
            return None
        pieces = [(placement.sum, placement.cells) for placement in self.placements]
        return _core.heat_map(*self._source, pieces, self.bound)
