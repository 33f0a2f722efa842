from ._array import Array

__version__: str

_Cells = list[tuple[int, int]]

def solve(
    array: Array, nodata: float | None, options: dict[str, object]
) -> tuple[list[tuple[int | float, _Cells, str | None]], int | float | None]: ...
def heat_map(
    array: Array, nodata: float | None, pieces: list[tuple[float, _Cells]], bound: float | None
) -> str: ...
def run_command(args: list[str]) -> int: ...
