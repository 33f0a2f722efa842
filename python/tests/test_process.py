"""The package among threads, signals and forks, and the command that it installs."""

import doctest
import multiprocessing
import runpy
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import numpy as np
import pytest
import rasterio

import tetromax

ROOT = Path(__file__).parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "tetromax")


def test_another_thread_runs_during_a_search_and_can_interrupt_it():
    endless = np.random.default_rng(1).lognormal(sigma=2, size=(400, 400))
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        tetromax.solve(endless, size=1000)


def sum_on_threads(value):
    return tetromax.solve(np.full((600, 600), value), threads=2)


def test_it_works_after_fork():
    assert sum_on_threads(1).sum == 4
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert [best.sum for best in pool.map(sum_on_threads, [2, 3])] == [8, 12]


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "tetromax"]])
def test_the_command(command):
    solved = subprocess.run([*command, ROOT / "examples/sample1.txt"], capture_output=True)
    assert (solved.returncode, solved.stdout) == (0, b"19\n")
    refused = subprocess.run(command, input=b"1 4\n1 2 x 4\n", capture_output=True)
    assert (refused.returncode, refused.stdout) == (2, b"")


def test_the_command_starts_without_numpy():
    code = "import sys, tetromax.__main__; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"


def test_the_geotiff_example(tmp_path):
    heights = np.arange(30, dtype="int16").reshape(5, 6)
    place = {"crs": "EPSG:32652", "transform": rasterio.Affine(30, 0, 5e5, 0, -30, 4e6)}
    source, target = tmp_path / "map.tif", tmp_path / "region.tif"
    with rasterio.open(source, "w", "GTiff", 6, 5, 1, dtype="int16", nodata=29, **place) as raster:
        raster.write(heights, 1)

    runpy.run_path(str(ROOT / "examples/best_region.py"))["main"](source, 10, target)

    with rasterio.open(target) as region:
        assert (region.crs, region.transform) == (place["crs"], place["transform"])
        assert heights[region.read(1) == 1].tolist() == list(range(19, 29))


def test_the_examples_in_the_docs():
    for result in [
        doctest.testmod(tetromax),
        doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False),
    ]:
        assert result.attempted > 0 and result.failed == 0
