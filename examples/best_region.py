"""Find the best connected cells of a GeoTIFF, and write them as a raster on the same map.

usage: python best_region.py INPUT.tif CELLS OUTPUT.tif
"""

import sys
import tempfile
from pathlib import Path

import rasterio

import tetromax


def main(source: Path, cells: int, target: Path) -> None:
    if target.exists() and target.samefile(source):
        sys.exit("the output must not be the input")
    with rasterio.open(source) as raster:
        best = tetromax.solve(raster.read(1, masked=True), size=cells, time_limit=60)
        place = {"crs": raster.crs, "transform": raster.transform}

    region = best.mask().astype("uint8")
    height, width = region.shape
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "region.tif")
        with rasterio.open(
            draft, "w", "GTiff", width, height, count=1, dtype="uint8", nodata=0, **place
        ) as output:
            output.write(region, 1)
        draft.replace(target)
    print(best.sum)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
