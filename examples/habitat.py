"""Makes habitat.tif: an invented island, with a habitat quality from 0 to 1 in each hectare.

usage: python habitat.py OUTPUT.tif
"""

import sys

import numpy as np
import rasterio
from numpy.typing import NDArray
from scipy import ndimage

ROWS, COLS = 150, 210
NODATA = -1

random = np.random.default_rng(7)


def hills(*widths: float) -> NDArray[np.float64]:
    """Smooth noise with a spread of 1, in which wider hills are higher."""
    total = np.zeros((ROWS, COLS))
    for width in widths:
        noise = ndimage.gaussian_filter(random.normal(size=(ROWS, COLS)), width, mode="wrap")
        total += noise / noise.std() * width**0.7
    return np.asarray(total / total.std())


down, across = np.meshgrid(np.linspace(-1, 1, ROWS), np.linspace(-1, 1, COLS), indexing="ij")
height = 1 - 1.25 * (down**2 + across**2) + 0.2 * hills(12, 5, 2, 1)
quality = 1 / (1 + np.exp(0.5 - 1.1 * hills(10, 4, 1.5, 0.7)))
# Steps of 1/256 are exact as floats, and keep the file small.
quality = np.where(height > 0.1, np.round(quality * 256) / 256, NODATA).astype("float32")

place = {"crs": "EPSG:32652", "transform": rasterio.Affine(100, 0, 540_000, 0, -100, 4_080_000)}
with rasterio.open(
    sys.argv[1],
    "w",
    "GTiff",
    COLS,
    ROWS,
    1,
    dtype="float32",
    nodata=NODATA,
    compress="deflate",
    **place,
) as output:
    output.write(quality, 1)
