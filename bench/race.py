"""Races tetromax against its peers, and prints the tables of docs/benchmarks.md.

usage: python bench/race.py [judge] [files] [arrays] [search] [reach] [check]

With no group it runs all. It needs Linux, an idle machine, and `pip install '.[dev]'`.
"""

import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import peers
import tetromax
from measure import Entry, Words, command, duration, heading, peak_mebibytes, race, row
from peers import Grid

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "target/release/tetromax"
NUMPY: Words = [sys.executable, ROOT / "bench/peers.py"]


def board(family: str, side: int) -> Grid:
    random, shape = np.random.default_rng(1), (side, side)
    squares = np.indices(shape).sum(axis=0) % 2 * 999 + 1
    families: dict[str, Callable[[], Grid]] = {
        "uniform": lambda: random.integers(1, 1001, shape),
        "spiky": lambda: np.rint(100 * random.lognormal(0, 1, shape)),
        "spikier": lambda: np.rint(100 * random.lognormal(0, 2, shape)),
        "binary": lambda: random.random(shape) < 0.4,
        "checker": lambda: squares,
        "noisy checker": lambda: squares + random.integers(0, 10, shape),
    }
    return families[family]().astype(np.int64)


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
        ratios = (f"{times[peer] / times['ours']:.2f}" for peer in ("scalar", "numpy", "read"))
        row(
            name,
            duration(times["ours"]),
            *ratios,
            f"{peak_mebibytes([BINARY, path, *flags]):.0f} MiB",
        )


def files(folder: Path) -> None:
    heading("File, 5000x5000", "tetromax", "NumPy or pandas", "Peak")
    grid = board("uniform", 5000)
    for dtype in ("int16", "int32", "float64"):
        np.save(folder / f"{dtype}.npy", grid.astype(dtype))
    np.savetxt(
        folder / "decimal.csv", np.random.default_rng(1).random(grid.shape) * 1000, "%.2f", ","
    )
    for name in ("int16.npy", "int32.npy", "float64.npy", "decimal.csv"):
        path = folder / name
        times = race(
            3, {"ours": command([BINARY, path], path), "peer": command([*NUMPY, path], path)}
        )
        peak = peak_mebibytes([BINARY, path])
        row(
            f"`{name}`",
            duration(times["ours"]),
            f"{times['peer'] / times['ours']:.1f}",
            f"{peak:.0f} MiB",
        )


def arrays(_: Path) -> None:
    def against(name: str, ours: Entry, rivals: dict[str, Entry], rounds: int = 3) -> None:
        times = race(rounds, {"ours": ours, **rivals})
        fastest = min(rivals, key=times.__getitem__)
        row(name, duration(times["ours"]), fastest, f"{times[fastest] / times['ours']:.1f}")

    heading("Task", "tetromax", "Fastest peer", "Ratio")
    for dtype in ("int16", "int32", "float64"):
        grid = board("uniform", 5000).astype(dtype)
        slices = partial(peers.shifted_sums, grid, peers.polyominoes(4))
        against(f"tetromino, 5000x5000 {dtype}", solving(grid), {"NumPy slices": slices}, 11)
    for dtype in ("int16", "int32", "float64"):
        grid, shapes = board("uniform", 2000).astype(dtype), peers.polyominoes(5)
        rivals: dict[str, Entry] = {
            "NumPy slices": partial(peers.shifted_sums, grid, shapes),
            "`ndimage.correlate`": partial(peers.correlate, grid, shapes),
        }
        against(f"pentomino, 2000x2000 {dtype}", solving(grid, size=5), rivals)
    disc = np.hypot(*np.mgrid[-50:51, -50:51]) <= 50
    for dtype in ("int32", "float64"):
        grid = board("uniform", 2000).astype(dtype)
        fft = partial(peers.fft_convolve, grid, disc.astype(dtype))
        against(
            f"disc of radius 50, 2000x2000 {dtype}",
            solving(grid, footprint=disc),
            {"`fftconvolve`": fft},
        )
    grid = board("uniform", 500).astype("int16")
    slices = partial(peers.shifted_sums, grid, peers.polyominoes(9))
    against("9 connected cells, 500x500", solving(grid, size=9), {"NumPy slices": slices})
    grid = board("uniform", 12)
    highs = partial(peers.integer_program, grid, 12)
    against("12 connected cells, 12x12", solving(grid, size=12), {"HiGHS flow model": highs}, 1)


def timed_search(family: str, side: int, size: int, limit: float) -> str:
    """The time to the proof or the gap that is left, and how far greedy growth falls short."""
    from scipy import ndimage

    grid, start = board(family, side), time.perf_counter()
    with warnings.catch_warnings(action="ignore", category=tetromax.UnprovenWarning):
        best = tetromax.solve(grid, size=size, time_limit=limit)
    took, mask = time.perf_counter() - start, best.mask()
    greedy = peers.greedy(grid, size)
    if (mask.sum(), grid[mask].sum(), ndimage.label(mask)[1]) != (size, best.sum, 1) or (
        best.optimal and greedy > best.sum
    ):
        raise SystemExit(f"a wrong piece for {family} at {size}")
    result = (
        duration(took)
        if best.bound is None
        else f"gap {best.bound / best.sum - 1:.2%} after {limit:.0f} s"
    )
    return f"{result} ({1 - greedy / best.sum:.0%})"


def search(_: Path) -> None:
    heading("500x500", "k = 12", "k = 32", "k = 64")
    for family in ("uniform", "spiky", "spikier", "binary", "checker", "noisy checker"):
        row(family, *(timed_search(family, 500, size, 15) for size in (12, 32, 64)))


def reach(folder: Path) -> None:
    heading("Board", "k", "Result", "Peak in the first 5 s")
    for family, side, size in [
        ("uniform", 500, 64),
        ("uniform", 1600, 64),
        ("spiky", 1600, 64),
        ("spiky", 500, 128),
        ("uniform", 500, 256),
        ("uniform", 500, 512),
    ]:
        np.save(folder / "grid.npy", board(family, side))
        peak = peak_mebibytes([BINARY, folder / "grid.npy", "-k", str(size), "--time-limit", "5"])
        row(
            f"{family}, {side}x{side}",
            str(size),
            timed_search(family, side, size, 60),
            f"{peak:.0f} MiB",
        )


def check(folder: Path) -> None:
    java = folder / "Boj14500.java"
    java.write_bytes((ROOT / "tests/solutions/Packaged.java").read_bytes())
    subprocess.run(["javac", "-encoding", "UTF-8", "-d", folder, java], check=True)
    subprocess.run(
        ["c++", "-O2", "-w", ROOT / "tests/solutions/right.cpp", "-o", folder / "right"], check=True
    )
    subprocess.run(
        [BINARY, "gen", "--tests", folder / "tests"], check=True, stderr=subprocess.DEVNULL
    )
    programs: dict[str, Words] = {
        "C++": [folder / "right"],
        "Java": ["java", "-cp", folder, "boj.gold.Boj14500"],
    }

    def one_by_one(program: Words) -> float:
        tests = sorted((folder / "tests").glob("*.in"))
        return all(
            command(program, test)() == float(test.with_suffix(".out").read_text())
            for test in tests
        )

    def judged(program: Words) -> float:
        return (
            subprocess.run([BINARY, "check", "--", *program], capture_output=True).returncode == 0
        )

    heading("Right solution", "Full check", "A loop over the same boards")
    for name, program in programs.items():
        times = race(1, {"ours": partial(judged, program), "loop": partial(one_by_one, program)})
        row(name, duration(times["ours"]), f"{times['loop'] / times['ours']:.1f}")


if __name__ == "__main__":
    groups = {group.__name__: group for group in (judge, files, arrays, search, reach, check)}
    if not set(sys.argv[1:]) <= set(groups):
        sys.exit(__doc__)
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    for group in sys.argv[1:] or groups:
        with tempfile.TemporaryDirectory() as scratch:
            groups[group](Path(scratch))
