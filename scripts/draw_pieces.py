"""Draws docs/images/pieces.png: the best piece of each kind on the example map.

usage: python scripts/draw_pieces.py        It needs the package, rasterio and matplotlib.
"""

from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import rasterio

import tetromax

ROOT = Path(__file__).resolve().parent.parent
PIECES: dict[str, dict[str, Any]] = {
    "-k 197": {"size": 197},
    "-k 197 --compact": {"size": 197, "compact": True},
    "--disc 8": {"disc": 8},
    "--rect 11x18": {"rect": (11, 18)},
}

# Contours run between pixels, so cells are drawn as many pixels to get square corners.
PIXELS_PER_CELL = 8
MARGIN = 6


def main() -> None:
    path = ROOT / "examples/habitat.tif"
    with rasterio.open(path) as raster:
        values = raster.read(1, masked=True)
    bests = {flags: tetromax.solve(path, **options) for flags, options in PIECES.items()}
    cells = np.vstack([best.cells for best in bests.values()])
    (top, left), (bottom, right) = cells.min(axis=0) - MARGIN, cells.max(axis=0) + MARGIN

    figure, panels = plt.subplots(1, len(PIECES), figsize=(11, 3.4), layout="constrained")
    extent = (0, values.shape[1], values.shape[0], 0)
    for panel, (flags, best) in zip(panels, bests.items(), strict=True):
        outline = np.kron(best.mask(), np.ones((PIXELS_PER_CELL, PIXELS_PER_CELL)))
        panel.imshow(values, extent=extent)
        panel.contour(outline, [0.5], colors="#e6193c", extent=extent, origin="upper")
        panel.set(title=f"{flags}\nsum {best.sum:.5g}", xlim=(left, right), ylim=(bottom, top))
        panel.set_axis_off()
    figure.savefig(ROOT / "docs/images/pieces.png", dpi=100, bbox_inches="tight")


if __name__ == "__main__":
    main()
