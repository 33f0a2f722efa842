"""Races tetromax against its peers, and prints the tables of docs/benchmarks.md.

usage: python bench/race.py [GROUP...]

With no group it runs all. It needs Linux, an idle machine, and `pip install '.[dev]'`.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import covers
import discs
import judging
import lazy
import maps
import peers
import regions
import search
import tables
import tetromax
from measure import (
    BINARY,
    ROOT,
    Entry,
    Words,
    command,
    duration,
    heading,
    peak_mebibytes,
    race,
    row,
)
from peers import Grid

NUMPY: Words = [sys.executable, ROOT / "bench/peers.py"]


def board(side: int) -> Grid:
    return np.random.default_rng(1).integers(1, 1001, (side, side))


def solving(grid: Grid, **options: Any) -> Entry:
    return lambda: tetromax.solve(grid, **options).sum


def judge(folder: Path) -> None:
    scalar = folder / "scalar"
    native = ["-O", "--edition=2021", "-Ctarget-cpu=native"]
    subprocess.run(["rustc", *native, ROOT / "bench/scalar.rs", "-o", scalar], check=True)
    heading("Board", "tetromax", "Scalar", "NumPy", "Only reading", "Peak")
    for side, kind, level, flags in [
        (500, "uniform", "", []),
        (1581, "uniform", "", ["--threads", "1"]),
        (5000, "uniform", "", ["--threads", "1"]),
        (5000, "flat", "", ["--threads", "1"]),
        (5000, "ramp", "", ["--threads", "1"]),
        (5000, "uniform", "avx2", ["--threads", "1"]),
        (5000, "uniform", "sse4.2", ["--threads", "1"]),
        (5000, "uniform", "", []),
    ]:
        path = folder / "board.txt"
        subprocess.run([BINARY, "gen", str(side), "--kind", kind, "-o", path], check=True)
        os.environ["TETROMAX_SIMD"] = level
        ours = command([BINARY, *flags], path)
        native_entries = {
            "ours": ours,
            "scalar": command([scalar], path),
            "read": command([scalar, "read"], path),
        }
        times = race(101 if side == 500 else 11, native_entries)
        times["numpy"] = race(1, {"ours": ours, "numpy": command([*NUMPY, path], path)})["numpy"]
        name = (
            f"{side}x{side} {kind}"
            + (", one thread" if flags else "")
            + (f", {level}" if level else "")
        )
        ratios = (f"{times[peer] / times['ours']:.2f}×" for peer in ("scalar", "numpy", "read"))
        row(
            name,
            duration(times["ours"]),
            *ratios,
            f"{peak_mebibytes([BINARY, path, *flags]):.0f} MiB",
        )


def files(folder: Path) -> None:
    heading("File, 5000x5000", "tetromax", "NumPy", "Peak")
    grid = board(5000)
    for dtype in ("int16", "int32", "float64"):
        np.save(folder / f"{dtype}.npy", grid.astype(dtype))
    for name in ("int16.npy", "int32.npy", "float64.npy"):
        path = folder / name
        times = race(
            3, {"ours": command([BINARY, path], path), "peer": command([*NUMPY, path], path)}
        )
        peak = peak_mebibytes([BINARY, path])
        row(
            f"`{name}`",
            duration(times["ours"]),
            f"{times['peer'] / times['ours']:.1f}×",
            f"{peak:.0f} MiB",
        )


def arrays(_: Path) -> None:
    def against(name: str, ours: Entry, rivals: dict[str, Entry], rounds: int = 3) -> None:
        times = race(rounds, {"ours": ours, **rivals})
        fastest = min(rivals, key=times.__getitem__)
        row(name, duration(times["ours"]), fastest, f"{times[fastest] / times['ours']:.1f}×")

    heading("Task", "tetromax", "Fastest peer", "Ratio")
    for dtype in ("int16", "int32", "float64"):
        grid = board(5000).astype(dtype)
        slices = partial(peers.shifted_sums, grid, peers.polyominoes(4))
        against(f"tetromino, 5000x5000 {dtype}", solving(grid), {"NumPy slices": slices}, 11)
    for dtype in ("int16", "int32", "float64"):
        grid, shapes = board(2000).astype(dtype), peers.polyominoes(5)
        rivals: dict[str, Entry] = {
            "NumPy slices": partial(peers.shifted_sums, grid, shapes),
            "`ndimage.correlate`": partial(peers.correlate, grid, shapes),
        }
        against(f"pentomino, 2000x2000 {dtype}", solving(grid, size=5), rivals)
    disc = np.hypot(*np.mgrid[-50:51, -50:51]) <= 50
    for dtype in ("int32", "float64"):
        grid = board(2000).astype(dtype)
        fft = partial(peers.fft_convolve, grid, disc.astype(dtype))
        against(
            f"disc of radius 50, 2000x2000 {dtype}",
            solving(grid, footprint=disc),
            {"`fftconvolve`": fft},
        )
    grid = board(500).astype("int16")
    slices = partial(peers.shifted_sums, grid, peers.polyominoes(9))
    against("9 connected cells, 500x500", solving(grid, size=9), {"NumPy slices": slices})
    grid = board(12)
    highs = partial(peers.integer_program, grid, 12)
    against("12 connected cells, 12x12", solving(grid, size=12), {"HiGHS flow model": highs}, 1)


GROUPS = [
    *(judge, files, tables.tables, maps.maps, arrays, regions.slopes),
    *(search.search, search.reach, search.steiner, regions.compact, regions.sweep, regions.joint),
    *(discs.discs, discs.circles, discs.globe, covers.cover, lazy.lazy),
    *(judging.check, judging.waiting, judging.grading, judging.slips),
]

if __name__ == "__main__":
    groups = {group.__name__: group for group in GROUPS}
    if not set(sys.argv[1:]) <= set(groups):
        sys.exit(f"{__doc__}The groups are: {' '.join(groups)}")
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    for group in sys.argv[1:] or groups:
        with tempfile.TemporaryDirectory() as scratch:
            groups[group](Path(scratch))
