"""Large discs beside SciPy and the scan, and the smallest circle beside valeriepieris."""

import json
import math
import subprocess
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import tetromax
from measure import BINARY, duration, heading, peak_mebibytes, race, row
from peers import Grid, fft_convolve
from regions import disc, landscape

EARTH_RADIUS = 6_371_008.8


def best_sum(grid: Grid, **options: Any) -> float:
    return tetromax.solve(grid, **options).sum


def discs(folder: Path) -> None:
    path, side = folder / "grid.npy", 4500
    heading(
        f"{side}x{side}",
        "Radius",
        "tetromax",
        "`fftconvolve`",
        "The scan",
        "The command",
        "`fftconvolve`",
    )
    fractions = np.random.default_rng(1).uniform(0.9, 1.1, (side, side))
    for kind, grid in [
        ("towns, float32", (landscape("towns", side) * fractions).astype(np.float32)),
        ("noise, int32", landscape("noise", side).astype(np.int32)),
    ]:
        np.save(path, grid)
        for radius in (50, 170):
            footprint = disc(radius).astype(np.result_type(grid, np.float32))
            entries = {
                "ours": partial(best_sum, grid, disc=radius),
                "fft": partial(fft_convolve, grid, footprint),
                "scan": partial(best_sum, grid, footprint=footprint, orient="fixed"),
                "command": partial(printed, path, "--disc", str(radius)),
            }
            times = race(5, dict(entries), min)
            ratios = (f"{times[peer] / times['ours']:.1f}×" for peer in ("fft", "scan"))
            whole = (duration(times["command"]), f"{times['fft'] / times['command']:.1f}×")
            row(kind, str(radius), duration(times["ours"]), *ratios, *whole)


def printed(*words: str | Path) -> float:
    return float(subprocess.check_output([BINARY, *words], stderr=subprocess.DEVNULL))


def world(rows: int) -> Grid:
    """Towns on three continents of unlike size, and an empty sea."""
    latitude, longitude = np.mgrid[89.875:-90:-0.25, -179.875:180:0.25]
    land = sum(
        people * (np.hypot(latitude - north, (longitude - east) / 1.5) < radius)
        for north, east, radius, people in ((30, 90, 35, 3), (5, 15, 30, 1), (20, -85, 30, 1))
    )
    times = rows // len(latitude)
    grid = land * landscape("towns", 1440)[:720]
    return np.asarray(grid.repeat(times, 0).repeat(times, 1), dtype=np.float32)


def circles(folder: Path) -> None:
    import rasterio
    from valeriepieris import valeriepieris

    heading("`--reach 50%` on the world", "The command", "`valeriepieris`", "Peak for a cell")
    for name, rows in (("15′, 720x1440", 720), ("2.5′, 4320x8640", 4320)):
        grid, path = world(rows), folder / "world.tif"
        transform = rasterio.Affine(180 / rows, 0, -180, 0, -180 / rows, 90)
        with rasterio.open(
            path, "w", "GTiff", 2 * rows, rows, 1, "EPSG:4326", transform, "float32"
        ) as file:
            file.write(grid, 1)
        words: list[str | Path] = [BINARY, path, "--reach", "50%", "--json", "--brief"]
        start = time.perf_counter()
        ours = json.loads(subprocess.check_output(words))
        took, ratio = time.perf_counter() - start, ""
        if ours["share"] < 0.5:
            raise SystemExit(f"the disc holds too little: {ours}")
        if rows == 720:
            start = time.perf_counter()
            radii, *_ = valeriepieris(grid.astype(float), [-90, 90, -180, 180], [0.5])
            ratio = f"{(time.perf_counter() - start) / took:.0f}×"
            # Its Earth is 0.11% larger, and it stops within a kilometre.
            if not math.isclose(radii[0] * 1000, ours["radius"], rel_tol=0.003):
                raise SystemExit(f"the radii differ: {radii} and {ours}")
        row(name, duration(took), ratio, f"{peak_mebibytes(words) * 2**20 / grid.size:.0f} bytes")


def held(path: Path, centre: tuple[int, int], metres: float) -> float:
    """The sum of a disc on a world grid, row by row, by the law of cosines."""
    import rasterio

    with rasterio.open(path) as file:
        step, total = np.pi / file.height, 0.0
        latitudes = np.pi / 2 - step * (np.arange(file.height) + 0.5)
        own, angle = latitudes[centre[0]], metres / EARTH_RADIUS * (1 + 1e-9)
        across = np.cos(step * (np.arange(file.width) - centre[1]))
        for at in np.flatnonzero(abs(latitudes - own) <= angle):
            cosines = (
                np.sin(own) * np.sin(latitudes[at]) + np.cos(own) * np.cos(latitudes[at]) * across
            )
            values = file.read(1, window=((at, at + 1), (0, file.width)))[0]
            total += np.nansum(values[cosines >= np.cos(angle)], dtype=float)
    return total


def globe(folder: Path) -> None:
    import rasterio

    coarse, times, path = world(720), 30, folder / "world.tif"
    rows, random = 720 * times, np.random.default_rng(1)
    transform = rasterio.Affine(180 / rows, 0, -180, 0, -180 / rows, 90)
    packing = {"compress": "zstd", "zstd_level": 1, "bigtiff": "yes"}
    with rasterio.open(
        path, "w", "GTiff", 2 * rows, rows, 1, "EPSG:4326", transform, "float32", **packing
    ) as file:
        for at, line in enumerate(np.where(coarse > 0, coarse, np.nan)):
            noise = np.exp(random.standard_normal((times, 2 * rows), np.float32))
            file.write(
                line.repeat(times) * noise,
                1,
                window=((at * times, (at + 1) * times), (0, 2 * rows)),
            )

    heading("30″, 21600x43200 float32", "The command", "Over `-k 1`", "Peak")
    least = 0.0
    for options in ("-k 1", "--disc 100km --overhang", "--reach 50% --fill 0"):
        words: list[str | Path] = [BINARY, path, *options.split(), "--json", "--brief"]
        took = math.inf
        for _ in range(3):
            start = time.perf_counter()
            ours = json.loads(subprocess.check_output(words))
            took = min(took, time.perf_counter() - start)
        least, (best,) = least or took, ours["placements"]
        if "centre" in best and not math.isclose(
            best["sum"], held(path, best["centre"], ours.get("radius", 1e5))
        ):
            raise SystemExit(f"the disc holds another sum: {ours}")
        row(
            f"`{options}`",
            duration(took),
            f"{took / least:.1f}×",
            f"{peak_mebibytes(words):.0f} MiB",
        )
