"""Measures the search for connected pieces: its proofs, its reach, and a race against `pcst_fast`.

`race.py` runs these. Times are of the whole command, and every piece is checked.
"""

import heapq
import json
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import ndimage

import peers
from measure import BINARY, duration, heading, peak_mebibytes, row
from peers import Grid

# The prices that the sweep of `pcst_fast` tries. Each halves the range of ranks that is left.
SWEEP = 12


@dataclass
class Answer:
    total: float
    bound: float | None
    seconds: float

    def __str__(self) -> str:
        if self.bound is None:
            return duration(self.seconds)
        return f"gap {self.bound / self.total - 1:.2%} after {self.seconds:.0f} s"


def raster(family: str, side: int) -> Grid:
    random, shape = np.random.default_rng(1), (side, side)
    squares = np.indices(shape).sum(axis=0) % 2 * 999 + 1

    def landscape(*widths: float) -> Grid:
        """Hills of several widths, with a standard deviation of 1."""
        layers = [ndimage.gaussian_filter(random.normal(size=shape), width) for width in widths]
        total = np.sum([layer / layer.std() for layer in layers], axis=0)
        return np.asarray(total / total.std())

    def towns() -> Grid:
        density = landscape(1, 4, 20)
        is_settled = density + random.normal(size=shape) > 2.1
        return np.where(is_settled, 30 * np.exp(density + random.normal(size=shape)), 0)

    families: dict[str, Callable[[], Grid]] = {
        "uniform": lambda: random.integers(1, 1001, shape),
        "spiky": lambda: 100 * random.lognormal(0, 1, shape),
        "spikier": lambda: 100 * random.lognormal(0, 2, shape),
        "binary": lambda: random.random(shape) < 0.4,
        "checker": lambda: squares,
        "noisy checker": lambda: squares + random.integers(0, 10, shape),
        "towns": towns,
        "lights": lambda: 40 * np.exp(1.5 * landscape(1, 3, 10)) + random.normal(0, 20, shape),
        "habitat": lambda: 1e6 / (1 + np.exp(-1.5 - landscape(0.7, 3, 15) / 2)),
    }
    return np.rint(families[family]().astype(np.float64)).astype(np.int64)


def checked_sum(grid: Grid, mask: Grid, size: int) -> float:
    if mask.sum() != size or ndimage.label(mask)[1] != 1:
        raise SystemExit(f"these are not {size} connected cells")
    return float(grid[mask].sum())


def solve(folder: Path, grid: Grid, size: int, limit: float) -> Answer:
    path = folder / "grid.npy"
    np.save(path, grid)
    flags = ["-k", str(size), "--time-limit", str(limit), "--json"]
    start = time.perf_counter()
    output = subprocess.run([BINARY, path, *flags], capture_output=True).stdout
    seconds, report = time.perf_counter() - start, json.loads(output)
    best, mask = report["placements"][0], np.zeros(grid.shape, bool)
    mask[tuple(np.transpose(best["cells"]))] = True
    if checked_sum(grid, mask, size) != best["sum"]:
        raise SystemExit("the cells do not add up to the sum")
    return Answer(best["sum"], None if report["optimal"] else report["bound"], seconds)


def shortfall(answer: Answer, rival: float) -> float:
    """The share by which a rival's piece is lighter. One beyond our bound disproves that."""
    if rival > (answer.total if answer.bound is None else answer.bound):
        raise SystemExit(f"a piece of {rival} exists, against {answer!r}")
    return 1 - rival / answer.total


def against_greedy(folder: Path, grid: Grid, size: int, limit: float) -> str:
    answer = solve(folder, grid, size, limit)
    return f"{answer} ({shortfall(answer, peers.greedy(grid, size)):.0%})"


def fitted(grid: Grid, nodes: list[int], edges: list[list[int]], size: int) -> Grid:
    """Makes a piece of a tree: cuts its lightest leaves, or adds its heaviest neighbours."""
    values = grid.ravel()
    links: dict[int, set[int]] = {node: set() for node in nodes}
    for one, other in edges:
        links[one].add(other)
        links[other].add(one)
    leaves = sorted((values[node], node) for node in links if len(links[node]) == 1)
    while len(links) > size:
        _, leaf = heapq.heappop(leaves)
        (parent,) = links.pop(leaf)
        links[parent].remove(leaf)
        if len(links[parent]) == 1:
            heapq.heappush(leaves, (values[parent], parent))

    mask = np.zeros(grid.shape, bool)
    border = sorted((-np.inf, divmod(node, grid.shape[1])) for node in links)
    seen = {cell for _, cell in border}
    for _ in range(size):
        _, (top, left) = heapq.heappop(border)
        mask[top, left] = True
        for cell in {(top + down, left + right) for down, right in peers.STEPS} - seen:
            if 0 <= cell[0] < grid.shape[0] and 0 <= cell[1] < grid.shape[1]:
                seen.add(cell)
                heapq.heappush(border, (-float(grid[cell]), cell))
    return mask


def steiner_sweep(grid: Grid, size: int) -> float:
    """Prize-collecting Steiner trees by `pcst_fast`, bisecting the price of a cell for the size."""
    from pcst_fast import pcst_fast

    cells, values = np.arange(grid.size).reshape(grid.shape), grid.ravel().astype(np.float64)
    across = np.column_stack([cells[:, :-1].ravel(), cells[:, 1:].ravel()])
    down = np.column_stack([cells[:-1].ravel(), cells[1:].ravel()])
    edges, ranked = np.vstack([across, down]), np.sort(values)[::-1]
    best, few, many = -np.inf, size / 10, grid.size / 2
    for _ in range(SWEEP):
        rank = (few * many) ** 0.5
        profits = values - ranked[int(rank)]
        # Each edge carries half the cost of both its cells, so a path pays for each cell once.
        costs = np.maximum(-profits, 0)[edges].mean(axis=1)
        nodes, chosen = pcst_fast(edges, np.maximum(profits, 0), costs, -1, 1, "strong", 0)
        if len(set(nodes)) < len(nodes):
            raise SystemExit("this pcst_fast works only with NumPy 1: run this group with that")
        mask = fitted(grid, nodes.tolist(), edges[chosen].tolist(), size)
        best = max(best, checked_sum(grid, mask, size))
        if len(nodes) < size:
            few = rank
        else:
            many = rank
    return best


def search(folder: Path) -> None:
    heading("500x500", "k = 12", "k = 32", "k = 64")
    for family in ("uniform", "spiky", "spikier", "binary", "checker", "noisy checker"):
        grid = raster(family, 500)
        row(family, *(against_greedy(folder, grid, size, 10) for size in (12, 32, 64)))


def reach(folder: Path) -> None:
    heading("Board", "k", "Result", "Peak in the first 2 s")
    for family, side, size in [
        ("uniform", 1600, 64),
        ("spiky", 1600, 64),
        ("spiky", 500, 128),
        ("spiky", 500, 256),
        ("uniform", 500, 512),
        ("uniform", 500, 1024),
    ]:
        result = against_greedy(folder, raster(family, side), size, 15)
        peak = peak_mebibytes([BINARY, folder / "grid.npy", "-k", str(size), "--time-limit", "2"])
        row(f"{family}, {side}x{side}", str(size), result, f"{peak:.0f} MiB")


def steiner(folder: Path) -> None:
    """Our time limit is the time that the sweep took."""
    heading("400x400", "k", "Time of `pcst_fast`", "Its piece is lighter by", "Our result")
    for family in ("towns", "lights", "habitat", "spiky"):
        grid = raster(family, 400)
        for size in (400, 1600):
            start = time.perf_counter()
            rival = steiner_sweep(grid, size)
            seconds = time.perf_counter() - start
            answer = solve(folder, grid, size, seconds)
            lighter = f"{shortfall(answer, rival):.3%}"
            row(family, str(size), duration(seconds), lighter, str(answer))
