"""What the tests against GDAL share: the command, and GeoTIFFs that rasterio writes."""

import json
import os
import re
import subprocess
import sysconfig
import warnings
from pathlib import Path

import numpy as np
import rasterio

# TETROMAX names another build of the command than the installed one.
COMMAND = os.environ.get("TETROMAX") or Path(sysconfig.get_path("scripts"), "tetromax")

NORTH_UP = rasterio.Affine(30, 0, 5e5, 0, -30, 4e6)
TRANSFORMS = {
    "north up": NORTH_UP,
    "south up": rasterio.Affine(30, 0, 5e5, 0, 30, 4e6),
    "oblong": rasterio.Affine(249.93, 0, 381638.618, 0, -100.1, 683483.521),
    "rotated": NORTH_UP * rasterio.Affine.rotation(25),
    "sheared": NORTH_UP * rasterio.Affine.shear(10, 0),
}


def run(*args, stdin=b""):
    done = subprocess.run([COMMAND, *map(str, args)], input=stdin, capture_output=True, timeout=60)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def report(*args, stdin=b""):
    code, out, err = run(*args, "--json", stdin=stdin)
    assert code == 0, err
    return json.loads(out)


def noise(dtype, bands=1, rows=21, cols=37):
    """Values that use every byte of their type, within the limit of integers."""
    random, shape = np.random.default_rng(1), (bands, rows, cols)
    if np.dtype(dtype).kind == "f":
        return random.normal(0, 1000, shape).astype(dtype)
    limits = np.iinfo(dtype)
    return random.integers(max(limits.min, -(10**17)), min(limits.max, 10**17), shape, dtype)


def write(path, values, finish=None, **options):
    """Writes bands of values. `finish` is given the open file, to add what is no option."""
    bands, rows, cols = values.shape
    options = {"driver": "GTiff", "crs": "EPSG:32652", "transform": NORTH_UP, **options}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        with rasterio.open(
            path, "w", width=cols, height=rows, count=bands, dtype=values.dtype, **options
        ) as file:
            if finish:
                finish(file)
            file.write(values)
    return path


def follow_advice(message, path):
    """Runs the line of GDAL in a message, and gives the file that it makes."""
    line = re.search(r"`(gdal.*?)`", message)[1]
    line = re.sub(r"in\.tif|FILE", path.name, line).replace("out.tif", "converted.tif")
    subprocess.run(line, shell=True, cwd=path.parent, check=True, capture_output=True)
    return path.with_name("converted.tif")
