"""What people use today. As a program, it solves a file with NumPy: peers.py FILE"""

import heapq
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[Any]
Cell = tuple[int, int]
Shape = tuple[Cell, ...]

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def polyominoes(size: int) -> list[Shape]:
    def normalised(cells: set[Cell]) -> Shape:
        top, left = min(row for row, _ in cells), min(col for _, col in cells)
        return tuple(sorted((row - top, col - left) for row, col in cells))

    shapes: set[Shape] = {((0, 0),)}
    for count in range(2, size + 1):
        grown = (
            {*shape, (r + dr, c + dc)} for shape in shapes for r, c in shape for dr, dc in STEPS
        )
        shapes = {normalised(cells) for cells in grown if len(cells) == count}
    return sorted(shapes)


def shifted_sums(grid: Grid, shapes: list[Shape]) -> float:
    best = -np.inf
    for shape in shapes:
        rows, cols = np.subtract(grid.shape, np.max(shape, axis=0))
        first, second, *rest = (grid[row : row + rows, col : col + cols] for row, col in shape)
        sums = first + second
        for part in rest:
            sums += part
        best = max(best, sums.max())
    return float(best)


def correlate(grid: Grid, shapes: list[Shape]) -> float:
    """Right only for positive values, since it pads with zeros."""
    from scipy import ndimage

    best = -np.inf
    for shape in shapes:
        weights = np.zeros(np.max(shape, axis=0) + 1)
        weights[tuple(zip(*shape, strict=True))] = 1
        best = max(best, ndimage.correlate(grid, weights, mode="constant").max())
    return float(best)


def fft_convolve(grid: Grid, footprint: Grid) -> float:
    from scipy import signal

    return float(signal.fftconvolve(grid, footprint[::-1, ::-1], mode="valid").max())


def greedy(grid: Grid, size: int) -> float:
    """Grows from each of the 100 highest cells, always taking the highest neighbour."""
    best = -np.inf
    for start in np.argsort(grid, axis=None, kind="stable")[-100:]:
        first = divmod(int(start), grid.shape[1])
        border, seen, total = [(-float(grid[first]), first)], {first}, 0.0
        for _ in range(size):
            negated, (row, col) = heapq.heappop(border)
            total -= negated
            for cell in {(row + down, col + right) for down, right in STEPS} - seen:
                if 0 <= cell[0] < grid.shape[0] and 0 <= cell[1] < grid.shape[1]:
                    seen.add(cell)
                    heapq.heappush(border, (-float(grid[cell]), cell))
        best = max(best, total)
    return best


def integer_program(grid: Grid, size: int) -> float:
    """A flow model for HiGHS: one chosen cell is the source, and each absorbs one unit."""
    from scipy import optimize, sparse

    cells = np.arange(grid.size).reshape(grid.shape)
    pairs = np.hstack(
        [[cells[:, :-1].ravel(), cells[:, 1:].ravel()], [cells[:-1].ravel(), cells[1:].ravel()]]
    )
    tails, heads = np.hstack([pairs, pairs[::-1]])
    eye, ones = sparse.identity(grid.size, format="csc"), np.ones((1, grid.size))
    # The variables are: chosen, is the source, and the flow on each arc.
    rows = sparse.bmat(
        [
            [ones, None, None],
            [None, ones, None],
            [-eye, size * eye, eye[:, heads] - eye[:, tails]],
            [-eye, eye, None],
            [(1 - size) * eye, None, eye[:, heads]],
        ]
    )
    zeros = np.zeros(grid.size)
    lower = np.r_[size, 1, zeros, zeros - np.inf, zeros - np.inf]
    result = optimize.milp(
        np.r_[-grid.ravel(), zeros, np.zeros(len(heads))],
        constraints=optimize.LinearConstraint(rows, lower, np.r_[size, 1, zeros, zeros, zeros]),
        integrality=np.r_[zeros + 1, zeros + 1, np.zeros(len(heads))],
        bounds=optimize.Bounds(0, np.r_[zeros + 1, zeros + 1, np.full(len(heads), size)]),
        options={"mip_rel_gap": 0},
    )
    return float(-result.fun)


def load(path: str) -> Grid:
    if path.endswith(".npy"):
        return np.asarray(np.load(path))
    if path.endswith(".csv"):
        import pandas

        return np.asarray(pandas.read_csv(path, header=None))
    return np.loadtxt(path, dtype=np.int16, skiprows=1)


if __name__ == "__main__":
    print(shifted_sums(load(sys.argv[1]), polyominoes(4)))
