"""A tetromino on a large GeoTIFF, against rasterio and shifted sums.

As a program, it is that peer: maps.py FILE
"""

import os
import sys
from pathlib import Path

import numpy as np
import rasterio

import peers
from measure import BINARY, Words, command, duration, heading, peak_mebibytes, race, row

SIDE = 5000


def write(path: Path, tile: int, predictor: int) -> None:
    """Hills under noise, which deflate packs about as badly as measured data."""
    waves = np.sin(np.arange(SIDE, dtype="float32") / 150)
    noise = np.random.default_rng(1).standard_normal((SIDE, SIDE), dtype="float32")
    place = {"crs": "EPSG:32652", "transform": rasterio.Affine(30, 0, 5e5, 0, -30, 4e6)}
    tiles = {"tiled": True, "blockxsize": tile, "blockysize": tile}
    packing = {"compress": "deflate", "predictor": predictor, "num_threads": "all_cpus"}
    with rasterio.open(
        path, "w", "GTiff", SIDE, SIDE, 1, dtype="float32", **place, **tiles, **packing
    ) as output:
        output.write(500 + 100 * np.outer(waves, waves) + noise, 1)


def maps(folder: Path) -> None:
    heading(f"GeoTIFF, {SIDE}x{SIDE} float32, deflate", "tetromax", "rasterio and NumPy", "Peak")
    path = folder / "map.tif"
    for tile, predictor in [(256, 1), (512, 1), (512, 3)]:
        write(path, tile, predictor)
        ours: Words = [BINARY, path]
        peer: Words = [sys.executable, __file__, path]
        nothing = Path(os.devnull)
        times = race(5, {"ours": command(ours, nothing), "peer": command(peer, nothing)})
        row(
            f"tiles of {tile}" + (", with a predictor" if predictor > 1 else ""),
            duration(times["ours"]),
            f"{times['peer'] / times['ours']:.1f}×",
            f"{peak_mebibytes(ours):.0f} MiB",
        )


if __name__ == "__main__":
    with rasterio.open(sys.argv[1]) as source:
        print(peers.shifted_sums(source.read(1), peers.polyominoes(4)))
