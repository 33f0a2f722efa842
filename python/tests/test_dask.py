"""Dask arrays against the same grids in memory."""

import os
import warnings

import dask
import dask.array as da
import distributed
import geopandas
import numpy as np
import pytest
import shapely
from affine import Affine

import tetromax

ON_MAP = {"transform": Affine(10, 0, 0, 0, -20, 0), "crs": "EPSG:32652"}
PIECES = [
    {},
    {"size": 6, "min": True},
    {"size": "1%", "compact": True},
    {"shape": "#.#/###/#..", "fill": 2},
    {"disc": 2, "overhang": True},
    {"disc": "30m", "fill": 0, **ON_MAP},
    {"size": "1000m2", **ON_MAP},
]
GOALS = [{}, {"top": 4}, {"top": 3, "apart": 2.5}, {"top": 3, "allow_overlap": True}]


@pytest.mark.filterwarnings("ignore:the grid has missing cells")
@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("piece", PIECES)
@pytest.mark.parametrize(("chunks", "masked"), [((2, 3), False), ((7, 9), True)])
def test_any_chunks_give_the_answer_in_memory(piece, goal, chunks, masked):
    random = np.random.default_rng(len(str([piece, goal, chunks])))
    # Ties are not promised for compact regions.
    values = random.integers(0, 10**9 if "compact" in piece else 9, (20, 25))
    grid = np.ma.masked_where(random.random(values.shape) < 0.03, values)
    options = {**piece, **goal}
    if masked:
        options["exclude"], options["existing"] = random.random((2, *grid.shape)) < 0.01
        options["within"] = np.indices(grid.shape).sum(axis=0) > 15
    wanted = tetromax.solve(grid, **options)
    with dask.config.set(scheduler="synchronous"):
        found = tetromax.solve(da.from_array(grid, chunks), **options)
    assert found == wanted
    assert found.centre_coordinates == wanted.centre_coordinates


@pytest.mark.parametrize("piece", [{"size": 2}, {"disc": 1, "overhang": True}])
@pytest.mark.parametrize("goal", [{"top": 60}, {"top": 30, "apart": 1}])
def test_wide_chunks_lose_nothing_at_their_seams(piece, goal):
    grid = np.random.default_rng(4).integers(0, 9, (100, 101))
    grid[46:54] += 9
    grid[:, 46:54] += 9
    with dask.config.set(scheduler="synchronous"):
        found = tetromax.solve(da.from_array(grid, 50), **piece, **goal)
    assert found == tetromax.solve(grid, **piece, **goal)


def test_chunks_with_x_down_the_rows_give_the_answer_in_memory():
    grid = np.random.default_rng(3).integers(0, 99, (9, 12))
    options = {"rect": "10mx60m", "orient": "fixed", "top": 2, "exclude": grid == 98}
    options |= {"transform": Affine(0, 10, 0, -20, 0, 0), "crs": "EPSG:32652"}
    found, wanted = (tetromax.solve(each, **options) for each in (da.from_array(grid, 4), grid))
    assert found == wanted and found.notes == wanted.notes


@pytest.mark.parametrize(
    "options",
    [
        {"disc": 2, "centres": np.random.default_rng(5).random((20, 25)) < 0.1},
        {"footprint": [[1, 0, 0], [1, 1, 1]], "orient": "rotate"},
        {"within": geopandas.GeoSeries([shapely.box(35, -310, 200, -90)], crs=32652), **ON_MAP},
    ],
)
def test_masks_and_footprints_are_solved_in_blocks(options, monkeypatch):
    grid = np.random.default_rng(6).integers(0, 99, (20, 25))
    wanted = tetromax.solve(grid, top=3, **options)
    monkeypatch.delattr(tetromax._core, "solve")
    assert tetromax.solve(da.from_array(grid, 7), top=3, **options) == wanted


def test_a_stopped_block_bounds_the_whole():
    grid = np.random.default_rng(1).integers(1, 1000, (60, 60))
    with pytest.warns(tetromax.UnprovenWarning):
        stopped = tetromax.solve(da.from_array(grid, 20), size=20, time_limit=0)
    assert stopped.sum <= tetromax.solve(grid, size=20).sum <= stopped.bound


def test_what_needs_the_whole_grid_is_loaded_or_refused():
    assert tetromax.solve(da.ones((6, 6), chunks=2), reach=5).radius == 1
    with pytest.raises(ValueError, match="needs the whole grid"):
        tetromax.solve(da.ones((50_000, 50_000), chunks=5000), reach=5)


def test_a_cluster_outlives_a_worker(tmp_path):
    grid = np.random.default_rng(2).integers(1, 1000, (200, 200))
    mark = tmp_path / "died"

    def die_once(block, block_id):
        if block_id == (2, 2) and not mark.exists():
            mark.touch()
            os._exit(1)
        return block

    lazy = da.from_array(grid, 50).map_blocks(die_once, meta=grid[:0, :0])
    with (
        warnings.catch_warnings(action="ignore", category=ResourceWarning),
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as own,
        distributed.Client(own),
    ):
        found = tetromax.solve(lazy, size=5, top=3)
    assert mark.exists()
    assert found == tetromax.solve(grid, size=5, top=3)
