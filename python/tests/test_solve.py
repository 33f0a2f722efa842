import pickle
import tracemalloc
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import xarray as xr

import tetromax

GRID = np.array([[1, 2, 9, 3, 1], [4, 8, 9, 7, 2], [1, 1, 3, 1, 0]])
TEE = [(0, 2), (1, 1), (1, 2), (1, 3)]


def unaligned(array):
    shifted = np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1)
    return shifted.reshape(array.shape)


@pytest.mark.parametrize(
    "grid",
    [
        GRID.tolist(),
        *(GRID.astype(order + code) for code in "bBhHiIlLqQefdg" for order in "<>"),
        GRID.astype(object),
        np.asfortranarray(GRID),
        np.repeat(GRID, 2, axis=1)[:, ::2],
        GRID[::-1].copy()[::-1],
        unaligned(GRID),
        pd.DataFrame(GRID),
        pd.DataFrame(GRID).astype("Int64"),
        xr.DataArray(GRID),
    ],
)
def test_every_kind_of_array(grid):
    best = tetromax.solve(grid)
    assert (best.sum, best.cells, best.shape, best.optimal) == (33, TEE, "T", True)
    assert GRID[best.mask()].sum() == 33


@pytest.mark.parametrize(
    ("grid", "options"),
    [
        (GRID, {"nodata": 8}),
        (GRID.astype("f4"), {"nodata": np.float32(8)}),
        (np.where(GRID == 8, 9999, GRID).astype("f2"), {"nodata": 9999}),
        (np.where(GRID == 8, np.nan, GRID), {}),
        (np.where(GRID == 8, None, GRID).tolist(), {}),
        (np.ma.masked_equal(GRID, 8), {}),
        (list(np.ma.masked_equal(GRID, 8)), {}),
        (np.ma.array(np.asfortranarray(GRID), mask=GRID == 8), {}),
        (np.ma.masked_invalid(np.where(GRID == 8, np.inf, GRID)), {}),
        (pd.DataFrame(GRID).astype("Int64").replace(8, pd.NA), {}),
    ],
)
def test_missing_cells(grid, options):
    best = tetromax.solve(grid, **options)
    assert (best.sum, best.cells) == (28, [(0, 2), (0, 3), (1, 2), (1, 3)])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("nodata", [-3.4e38, 2**40, 65520])
def test_nodata_beyond_half_floats_matches_nothing(nodata):
    assert tetromax.solve(np.array([[1, 65504]], "f2"), size=1, nodata=nodata).sum == 65504


@pytest.mark.parametrize(
    ("options", "sums"),
    [
        ({"size": np.int64(2), "top": 2}, [18, 12]),
        ({"size": 2, "top": 2, "allow_overlap": True}, [18, 17]),
        ({"size": 2, "diagonal": True, "min": True}, [1]),
        ({"size": 14, "threads": 2, "time_limit": 60}, [52]),
        ({"shapes": "I,O"}, [28]),
        ({"shape": "#/#/#", "orient": "fixed"}, [21]),
        ({"shape": ["#.#", "#"]}, [15]),
        ({"footprint": [[False, False], [True, True]], "orient": "fixed"}, [17]),
        ({"method": "bfs"}, [33]),
    ],
)
def test_options(options, sums):
    assert [found.sum for found in tetromax.solve(GRID, **options).placements] == sums


def test_sums_are_exact_or_clean():
    assert repr(tetromax.solve([[10**17, None], [1, 1], [1, None]]).sum) == "100000000000000003"
    assert tetromax.solve([[0.1, 0.2], [0, 0]]).sum == 0.3
    assert tetromax.solve(GRID > 3).sum == 4


@pytest.mark.parametrize(
    ("grid", "options", "error", "words"),
    [
        ([1, 2, 3, 4], {}, ValueError, "1 dimension"),
        ([[1, 2], [3]], {}, ValueError, "differ in length"),
        ([[]], {}, ValueError, "empty"),
        ([[1, np.inf]], {}, ValueError, "row 0, column 1"),
        ([[2**63, -1]], {}, ValueError, "limit"),
        ([[2**62, 1]], {}, ValueError, "limit"),
        ([["1", "2"]], {}, TypeError, "real numbers"),
        ([[None, "2"]], {}, TypeError, "row 0, column 1"),
        (GRID * 1j, {}, TypeError, "complex"),
        (None, {}, TypeError, "NoneType"),
        (GRID, {"size": -1}, ValueError, "at least 1"),
        (GRID, {"size": 10**40}, ValueError, "limit"),
        (GRID, {"size": 2.5}, TypeError, "size"),
        (GRID, {"size": 5, "shape": "##"}, ValueError, "cannot go with"),
        (GRID, {"shapes": []}, ValueError, "empty"),
        (GRID, {"footprint": [[0]]}, ValueError, "empty"),
        (GRID, {"method": "dsf"}, ValueError, "dfs"),
        (GRID, {"orient": 1}, TypeError, "orient"),
        (GRID, {"time_limit": float("nan")}, ValueError, "time_limit"),
        (GRID, {"size": 16}, tetromax.NoPlacementError, "3x5"),
    ],
)
def test_refusals(grid, options, error, words):
    with pytest.raises(error, match=words):
        tetromax.solve(grid, **options)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["?", "u1", "i2", "i4", "i8", "f4", "f8"])
def test_contiguous_arrays_are_not_copied(dtype, order):
    grid = np.ones((1000, 1000), dtype, order)
    tracemalloc.start()
    tetromax.solve(grid)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < grid.nbytes / 10


def test_an_unproven_result_warns():
    grid = np.random.default_rng(1).lognormal(size=(100, 100))
    with pytest.warns(tetromax.UnprovenWarning):
        best = tetromax.solve(grid, size=200, time_limit=0)
    assert not best.optimal and best.sum < best.bound and best.mask().sum() == 200
    assert "optimal=False" in repr(best) and "200 in all" in repr(best)


def test_how_a_solution_shows_and_travels():
    best = tetromax.solve(GRID)
    assert repr(best) == f"Solution(sum=33, shape='T', cells={TEE}, optimal=True)"
    assert "Best sum 33" in "".join(ElementTree.fromstring(best._repr_svg_()).itertext())
    assert pickle.loads(pickle.dumps(best)) == best
