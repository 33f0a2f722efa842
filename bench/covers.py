"""Covers beside HiGHS."""

import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

import tetromax
from measure import heading, row
from peers import Grid
from regions import landscape, result

TIME_LIMIT = 10


class Town(NamedTuple):
    name: str
    grid: Grid
    discs: int
    radius: float
    sites: Grid | None = None
    has_peer: bool = True


def towns() -> Iterator[Town]:
    random = np.random.default_rng(1)
    yield Town("zeros and ones, 15x16", (random.random((15, 16)) < 0.6).astype(int), 9, 2.3)
    yield Town("sparse counts, 40x40", landscape("towns", 40), 5, 4)
    for kind in ("towns", "hills", "noise"):
        yield Town(f"{kind}, a crop of 40x40", landscape(kind, 1000)[:40, :40], 5, 4)

    people = landscape("towns", 1000)

    def drawn(count: int, power: float) -> Grid:
        odds = people.ravel() ** power
        return np.asarray(random.multinomial(count, odds / odds.sum()).reshape(people.shape))

    yield Town("900 events, 2,000 candidates", drawn(900, 1), 20, 40, drawn(2000, 1) > 0)
    villages, clinics = drawn(100_000, 1.5), drawn(600, 1) > 0
    for count in (30, 60):
        yield Town("100,000 people, 600 candidates", villages, count, 50, clinics)
    for kind, count, radius in [
        ("towns", 20, 8),
        ("towns", 20, 40),
        ("towns", 5, 120),
        ("hills", 20, 40),
        ("noise", 20, 8),
    ]:
        yield Town(
            f"{kind}, 1000x1000", landscape(kind, 1000).clip(0), count, radius, has_peer=False
        )


def covering_program(town: Town) -> tuple[int, float]:
    """HiGHS on a variable for each site and class of cells, and the time of its solving alone."""
    from scipy import optimize, sparse, spatial

    sites = spatial.KDTree(
        np.argwhere(np.ones(town.grid.shape) if town.sites is None else town.sites)
    )
    reaching = sites.query_ball_point(np.argwhere(town.grid), town.radius, return_sorted=True)
    classes: dict[tuple[int, ...], int] = {}
    for near, value in zip(map(tuple, reaching), town.grid[town.grid > 0], strict=True):
        classes[near] = classes.get(near, 0) + value
    pairs = np.transpose([(at, site) for at, near in enumerate(classes) for site in near])
    covers = sparse.csr_array((np.ones(pairs.shape[1]), tuple(pairs)), (len(classes), sites.n))
    is_site, start = np.repeat([1, 0], [sites.n, len(classes)]), time.perf_counter()
    solved = optimize.milp(
        np.concatenate([np.zeros(sites.n), -np.array([*classes.values()])]),
        constraints=[
            optimize.LinearConstraint(sparse.hstack([covers, -sparse.eye_array(len(classes))]), 0),
            optimize.LinearConstraint(is_site[None], 0, town.discs),
        ],
        integrality=is_site,
        bounds=optimize.Bounds(0, 1),
        options={"mip_rel_gap": 0},
    )
    return round(-solved.fun), time.perf_counter() - start


def timed(town: Town, limit: float) -> tuple[tetromax.Solution, float]:
    start = time.perf_counter()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", tetromax.UnprovenWarning)
        ours = tetromax.solve(
            town.grid,
            disc=town.radius,
            top=town.discs,
            cover=True,
            centres=town.sites,
            time_limit=limit,
        )
    took = time.perf_counter() - start
    if town.grid[ours.ranks() > 0].sum() != ours.total:
        raise SystemExit(f"the discs hold another total: {ours}")
    return ours, took


def cover(_: Path) -> None:
    heading("Grid", "Discs", "Result", "HiGHS")
    for town in towns():
        (ours, took), ratio = timed(town, TIME_LIMIT), ""
        if town.has_peer:
            total, theirs = covering_program(town)
            if total != ours.total:
                raise SystemExit(f"the totals differ: {total} and {ours}")
            ratio = f"{theirs / took:.0f}×"
        row(
            town.name,
            f"{town.discs} of radius {town.radius}",
            result(ours.total or 0, ours.bound, took),
            ratio,
        )
    ours, took = timed(Town("", landscape("towns", 3200), 1000, 8), 3)
    row(
        "towns, 3200x3200",
        f"{len(ours.placements)} of radius 8",
        result(ours.total or 0, ours.bound, took),
        "",
    )
