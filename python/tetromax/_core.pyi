from collections.abc import Callable
from typing import Any, TypedDict

from ._array import Array
from ._errors import Remark
from ._file import File
from ._place import Place, Transform
from ._solution import Solution

__version__: str

class Found(TypedDict):
    report: str
    is_decimal: bool
    runs: list[bytes]
    hectares: list[float] | None
    proven: int
    counts_discs: bool
    shortfall: Remark | None
    notes: list[str]
    warnings: list[str]
    transform: Transform | None
    crs: str | None
    is_in_degrees: bool

class Plan:
    span: tuple[int, int] | None
    def __init__(
        self,
        keywords: dict[str, Any],
        size: tuple[int, int],
        place: Place | None,
        count_values: Callable[[bytes], int],
    ) -> None: ...
    def solve_block(
        self, block: Array, corner: tuple[int, int], lost: bytes
    ) -> tuple[object, list[Remark]]: ...
    def solve_in_blocks(
        self, blocks: int, solve: Callable[[list[int], bytes], list[object]]
    ) -> Found: ...

def solve(source: Array | File, keywords: dict[str, Any]) -> Found: ...
def marked_runs(block: Array, corner: tuple[int, int]) -> bytes: ...
def count_values(block: Array, corner: tuple[int, int], runs: bytes) -> int: ...
def heat_map(source: Array | File, selected: Solution) -> str: ...
def geojson(selected: Solution, place: Place | None) -> str: ...
def run_command(args: list[str]) -> int: ...
