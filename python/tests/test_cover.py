"""Covers against HiGHS, where values tie, demand is sparse and cells are oblong."""

import numpy as np
import pytest
from affine import Affine
from scipy import optimize, sparse, spatial

import tetromax


def highs(grid, sides, radius, sites, count):
    cells = np.argwhere(grid > 0)
    near = spatial.distance.cdist(cells * sides, np.argwhere(sites) * sides) <= radius
    is_site = np.repeat([1, 0], near.shape[::-1])
    covers = sparse.hstack([sparse.csr_array(near, dtype=float), -sparse.eye_array(len(cells))])
    solved = optimize.milp(
        np.concatenate([np.zeros(sites.sum()), -grid[grid > 0]]),
        constraints=[
            optimize.LinearConstraint(covers, 0),
            optimize.LinearConstraint(is_site[None], 0, count),
        ],
        integrality=is_site,
        bounds=optimize.Bounds(0, 1),
        options={"mip_rel_gap": 0},
    )
    return round(-solved.fun)


def town(kind, seed):
    random = np.random.default_rng(seed)
    shape = random.integers(9, 18, 2) * (6 if kind == "events" else 1)
    grid = {
        "ties": random.random(shape) < 0.6,
        "level": np.ones(shape),
        "counts": random.integers(0, 4, shape),
        "events": random.poisson(0.03, shape),
    }[kind].astype(int)
    sites = random.random(shape) < (0.05 if kind == "events" else 1)
    return grid, [(100, 100), (100, 300), (170, 100)][seed % 3], sites


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", ["ties", "level", "counts", "events"])
def test_the_most_and_the_fewest(kind, seed):
    (grid, sides, sites), count = town(kind, seed), 4 + seed
    radius = 1013 if kind == "events" else 263
    transform = Affine(sides[1], 0, 5e5, 0, -sides[0], 4e6)
    asked = {"disc": f"{radius}m", "cover": True, "centres": sites, "transform": transform}
    most = highs(grid, sides, radius, sites, count)
    best = tetromax.solve(grid, top=count, **asked)
    assert best.total == grid[best.ranks() > 0].sum() == most
    assert tetromax.solve(grid / 8, top=count, **asked).total == most / 8

    fewest = tetromax.solve(grid, reach=most, **asked)
    assert fewest.optimal and grid[fewest.ranks() > 0].sum() >= most
    assert highs(grid, sides, radius, sites, len(fewest.placements) - 1) < most


@pytest.mark.parametrize(
    ("reach", "words"), [("90%", "at most 3, or 60%"), (1, "no disc is needed")]
)
def test_a_share_that_takes_no_choice_says_why(reach, words):
    masks = {"centres": [[1, 0, 0, 0, 0]], "existing": [[0, 0, 0, 0, 1]]}
    with pytest.raises(tetromax.NoPlacementError, match=words):
        tetromax.solve([[1] * 5], disc=1, cover=True, reach=reach, **masks)


def test_a_stopped_count_has_a_bound():
    with pytest.warns(tetromax.UnprovenWarning, match="no fewer than"):
        best = tetromax.solve(np.ones((60, 60), int), disc=4, cover=True, reach="99%", time_limit=0)
    assert best.coverage >= 0.99 and 1 < best.bound <= 73 < len(best.placements)


def test_threads_change_no_cover():
    random = np.random.default_rng(0)
    grid, sites = random.integers(1, 9, (150, 150)), random.random((150, 150)) < 0.01
    asked = {"disc": 17, "top": 16, "cover": True, "centres": sites}
    alone, together = (tetromax.solve(grid, threads=count, **asked) for count in (1, 3))
    assert alone.optimal and alone == together
