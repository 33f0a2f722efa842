import pickle
import sys
import tracemalloc
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import xarray as xr

import tetromax

GRID = np.array([[1, 2, 9, 3, 1], [4, 8, 9, 7, 2], [1, 1, 3, 1, 0]])
TEE = [(0, 2), (1, 1), (1, 2), (1, 3)]


def as_pillow_does(flags):
    return np.where(flags, 255, 0).astype("u1").view(bool)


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
        pd.DataFrame(GRID).astype("Float32"),
        pd.DataFrame(GRID).astype({0: "UInt64", 1: "Int8", 2: "uint8"}),
        pd.DataFrame(GRID).astype({0: "Float64", 1: "category"}),
        xr.DataArray(GRID),
        GRID[np.newaxis],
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
        (pd.DataFrame(GRID).astype({1: "Int64", 2: "f4"}).replace(8, pd.NA), {}),
        (pd.DataFrame(GRID).astype(object).replace(8, pd.NA), {}),
        (np.ma.array(np.where(GRID == 8, "x", GRID.astype(object)), mask=GRID == 8), {}),
        (np.ma.masked_equal(GRID[np.newaxis], 8), {}),
        (np.ma.array(GRID, mask=as_pillow_does(GRID == 8)), {}),
        (GRID, {"nodata": [0, 8]}),
        *(
            (pd.DataFrame(np.where(GRID == 8, marker, GRID)).astype("Float32"), {"nodata": marker})
            for marker in [1e20, 9999.9, 99_999_999]
        ),
        (xr.DataArray(GRID, attrs={"_FillValue": 8}), {"nodata": 8}),
    ],
)
def test_missing_cells(grid, options):
    best = tetromax.solve(grid, **options)
    assert (best.sum, best.cells) == (28, [(0, 2), (0, 3), (1, 2), (1, 3)])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("nodata", [-3.4e38, 2**40, 65520])
def test_nodata_beyond_half_floats_matches_nothing(nodata):
    with pytest.warns(tetromax.IntentWarning, match="no cell holds the nodata value"):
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
        ({"size": "20%"}, [26]),
        ({"size": 4, "compact": 1}, [28]),
        ({"size": 4, "compact": np.True_}, [28]),
        ({"size": 4, "compact": 1.25}, [33]),
        ({"disc": 1}, [36]),
        ({"rect": (3, 1), "orient": "fixed"}, [21]),
        ({"rect": "3x1"}, [24]),
        ({"size": 1, "top": 2, "apart": 1}, [9, 4]),
        ({"size": 1, "nodata": 0, "fill": 20}, [20]),
        ({"size": 1, "nodata": 0, "fill": np.float32(-0.5), "min": True}, [-0.5]),
    ],
)
@pytest.mark.filterwarnings("ignore:1 of the best placement's 1 cells are missing")
def test_options(options, sums):
    assert [found.sum for found in tetromax.solve(GRID, **options).placements] == sums


def test_sums_are_exact_or_clean():
    assert repr(tetromax.solve([[10**17, None], [1, 1], [1, None]]).sum) == "100000000000000003"
    assert tetromax.solve([[0.1, 0.2], [0, 0]]).sum == 0.3
    assert tetromax.solve(GRID > 3).sum == 4
    exact = pd.DataFrame({"a": [2**58 + 1], "b": [2]}).astype({"a": "UInt64", "b": "Int64"})
    assert tetromax.solve(exact, size=2).sum == 2**58 + 3
    assert tetromax.solve([[-(10**17), -3]], size=2).sum == -(10**17) - 3


def test_any_true_byte_counts_as_one():
    flags = as_pillow_does(GRID > 3)
    for grid in [flags, flags.T, pd.DataFrame(flags), pd.DataFrame(GRID > 3).astype("boolean")]:
        assert tetromax.solve(grid).sum == 4
    assert tetromax.solve(GRID, footprint=as_pillow_does(np.ones((2, 2)))).sum == 28


@pytest.mark.parametrize("convert", [np.ndarray.tolist, lambda a: pd.DataFrame(a, dtype="Int64")])
def test_no_python_code_runs_for_each_cell(convert):
    cells = np.ones((20_000, 5), object)
    cells[0, 0] = None
    grid, steps = convert(cells), []

    def trace(frame, event, argument):
        steps.append(event)
        return trace

    sys.settrace(trace)
    try:
        best = tetromax.solve(grid)
    finally:
        sys.settrace(None)
    assert best.cells[0] == (0, 1) and len(steps) < cells.size


def test_a_joint_choice_has_a_total():
    row = [[4, 5, 5, 4, 0]]
    in_turn = tetromax.solve(row, size=2, top=2)
    assert ([found.sum for found in in_turn.placements], in_turn.total) == ([10, 4], None)
    joint = tetromax.solve(row, size=2, top=2, joint=True)
    assert ([found.sum for found in joint.placements], joint.total) == ([9, 9], 18)
    assert "total=18" in repr(joint)


@pytest.mark.parametrize(("shape", "perimeter"), [("#", 4), ("##/##", 8), ("###/#.#/###", 16)])
def test_the_perimeter(shape, perimeter):
    assert tetromax.solve(GRID, shape=shape).perimeter == perimeter


def test_a_shared_cell_has_the_best_rank():
    best = tetromax.solve([[1, 5, 9, 4, 0]], size=2, top=2, allow_overlap=True)
    assert best.ranks().tolist() == [[0, 1, 1, 2, 0]]
    falling = np.arange(300, 0, -1)[np.newaxis]
    assert tetromax.solve(falling, size=1, top=300).ranks().tolist() == [list(range(1, 301))]


@pytest.mark.parametrize(
    ("grid", "options", "words", "cure"),
    [
        (GRID, {"disc": 1, "nodata": 0}, "fill=0", {"fill": 0}),
        (GRID, {"footprint": [[1], [1], [1]]}, 'orient="fixed"', {"orient": "fixed"}),
        (GRID, {"footprint": [[2]]}, "weights", {"footprint": [[1]]}),
        (np.eye(100, 1) + np.eye(1, 100), {"size": 100}, "compact=True", {"compact": True}),
    ],
)
def test_a_doubt_is_a_warning_that_its_hint_ends(grid, options, words, cure):
    with pytest.warns(tetromax.IntentWarning, match=words) as caught:
        tetromax.solve(grid, **options)
    assert [warning.filename for warning in caught] == [__file__]
    tetromax.solve(grid, **options | cure)


@pytest.mark.parametrize("name", ["_FillValue", "missing_value", "nodata"])
@pytest.mark.parametrize("grid", [GRID, (GRID + 0.1).astype("f4")])
def test_a_declared_marker_is_missing(name, grid):
    marked = xr.DataArray(grid, attrs={name: grid.max()})
    assert tetromax.solve(marked) == tetromax.solve(np.ma.masked_equal(grid, grid.max()))


@pytest.mark.parametrize("fill", [np.nan, -9999, "none"])
def test_a_fill_value_that_no_cell_holds_is_no_doubt(fill):
    assert tetromax.solve(xr.DataArray(GRID, attrs={"_FillValue": fill})).sum == 33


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
        (GRID, {"size": 16}, tetromax.NoPlacementError, "3x5 grid: the piece has 16 cells"),
        (GRID, {"disc": 1, "nodata": 9}, tetromax.NoPlacementError, "fill=0"),
        (GRID, {"top": 4, "joint": True}, tetromax.NoPlacementError, "lower `top`"),
        (GRID, {"size": 5, "method": "dfs"}, ValueError, 'method="auto"'),
        (np.ones((2, 3, 4)), {}, ValueError, r"grid\[0\]"),
        (GRID, {"size": "5ha"}, ValueError, "no map"),
        (GRID, {"disc": "2 miles"}, ValueError, "m, km, ft or mi"),
        (GRID, {"disc": [2]}, TypeError, "disc must be a number"),
        (GRID, {"rect": 3}, TypeError, "height and a width"),
        (GRID, {"rect": "3"}, ValueError, "height and a width"),
        (GRID, {"rect": (1.5, 2)}, ValueError, "whole number"),
        (GRID, {"size": 4, "compact": 0}, ValueError, "ratio"),
        (GRID, {"size": 4, "compact": "yes"}, TypeError, "compact"),
        (GRID, {"tolerance": -1}, ValueError, "tolerance"),
        (GRID, {"nodata": "B"}, TypeError, "nodata"),
        (GRID, {"header": False}, ValueError, "`header` says how to read a file"),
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


@pytest.mark.filterwarnings("ignore:the best piece straggles")
def test_an_unproven_result_warns():
    grid = np.random.default_rng(1).lognormal(size=(100, 100))
    with pytest.warns(tetromax.UnprovenWarning):
        best = tetromax.solve(grid, size=200, time_limit=0)
    assert not best.optimal and best.sum < best.bound and best.mask().sum() == 200
    assert "optimal=False" in repr(best) and "200 in all" in repr(best)


def test_a_tolerance_ends_the_search():
    grid = np.random.default_rng(1).lognormal(sigma=2, size=(100, 100))
    with pytest.warns(tetromax.UnprovenWarning, match="no sum is better than"):
        best = tetromax.solve(grid, size=300, compact=True, tolerance=50)
    assert best.sum < best.bound <= 2 * best.sum


def test_a_stop_before_any_placement_does_not_say_that_nothing_fits():
    with pytest.raises(TimeoutError, match="before any answer"):
        tetromax.solve(np.ones((300, 300)), disc=20, top=60, joint=True, time_limit=0)


# Of solve(GRID, size=2, top=2), as version 0.1.0 wrote it.
OLD_PICKLE = (
    b"\x80\x04\x95\xdb\x00\x00\x00\x00\x00\x00\x00\x8c\x12tetromax._solution\x94\x8c\x08Solution"
    b"\x94\x93\x94)\x81\x94}\x94(\x8c\x03sum\x94K\x12\x8c\x05cells\x94]\x94(K\x00K\x02\x86\x94K"
    b"\x01K\x02\x86\x94e\x8c\x05shape\x94N\x8c\x0b_grid_shape\x94K\x03K\x05\x86\x94\x8c\nplacement"
    b"s\x94]\x94(h\x00\x8c\tPlacement\x94\x93\x94)\x81\x94}\x94(h\x05K\x12h\x06h\x07h\nNh\x0bh\x0c"
    b"ubh\x10)\x81\x94}\x94(h\x05K\x0ch\x06]\x94(K\x01K\x00\x86\x94K\x01K\x01\x86\x94eh\nNh\x0bh"
    b"\x0cube\x8c\x05bound\x94N\x8c\x07_source\x94Nub."
)


def test_an_old_pickle_opens_and_can_do_all():
    old, new = pickle.loads(OLD_PICKLE), tetromax.solve(GRID, size=2, top=2)
    assert old == new and repr(old) == repr(new)
    assert (old.perimeter, old.total, old.notes, old.crs) == (6, None, (), None)
    assert (old.ranks() == new.ranks()).all() and old.__geo_interface__ == new.__geo_interface__


def test_how_a_solution_shows_and_travels():
    best = tetromax.solve(GRID)
    assert repr(best) == f"Solution(sum=33, shape='T', cells={TEE}, optimal=True)"
    assert "Best sum 33" in "".join(ElementTree.fromstring(best._repr_svg_()).itertext())
    assert pickle.loads(pickle.dumps(best)) == best
