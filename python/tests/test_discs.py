"""Discs, covers and masks, as Python and GIS users give and get them."""

import json
import pickle

import numpy as np
import pytest
import shapely

import tetromax

GRID = np.array([[1, 2, 1, 0, 0, 0], [2, 9, 2, 0, 5, 5], [1, 2, 1, 0, 5, np.nan]])


def test_an_overhanging_disc_has_its_centre_and_its_missing_cells():
    best = tetromax.solve(GRID, disc=1.5, overhang=True, centres=GRID == 5)
    assert (best.sum, best.centre, best.filled) == (15, (1, 4), 1)
    assert pickle.loads(pickle.dumps(best)).centre == (1, 4)
    assert best.__geo_interface__["features"][0]["properties"]["centre"] == [1, 4]


@pytest.mark.parametrize(("reach", "radius", "held"), [(9, 0, 9), (10, 1, 17), ("50%", 2**0.5, 21)])
def test_the_smallest_disc(reach, radius, held):
    best = tetromax.solve(GRID, reach=reach)
    assert (best.radius, best.sum, best.share) == pytest.approx((radius, held, held / 36))


def test_a_cover_gives_what_each_disc_adds():
    best = tetromax.solve(GRID, disc=1.5, top=5, cover=True)
    assert best.total == 36 == sum(found.sum for found in best.placements)
    assert "all is covered" in best.notes[0] and "from 0% to 100%" in best.notes[1]
    served = tetromax.solve(GRID, disc=1.5, top=1, cover=True, existing=shapely.Point(1.5, 1.5))
    assert served.total == 15


def test_masks_are_arrays_lists_files_and_geometries(tmp_path):
    peak, path = GRID == 9, tmp_path / "peak.geojson"
    path.write_text(json.dumps(tetromax.solve(GRID, size=1).__geo_interface__))
    np.save(tmp_path / "peak.npy", peak.astype(np.uint8))
    for mask in (peak, peak.tolist(), path, tmp_path / "peak.npy", shapely.box(1, 1, 2, 2)):
        assert tetromax.solve(GRID, size=1, exclude=mask).sum == 5
        assert tetromax.solve(GRID, size=1, exclude=[mask, GRID == 5]).sum == 2
        assert tetromax.solve(GRID, size=1, min=True, within=mask).sum == 9


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"exclude": np.ones((2, 2))}, "is 2x2, and the grid 3x6"),
        ({"exclude": np.ones((3, 6))}, "leaves nothing"),
        ({"within": np.zeros((3, 6))}, "leaves nothing"),
        ({"within": shapely.box(50, 50, 60, 60)}, "misses the grid"),
        ({"centres": GRID > 1}, "needs a disc"),
        ({"reach": "50%", "top": 2}, "top"),
        ({"disc": 1, "top": 2, "cover": True, "apart": 1}, "apart"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(ValueError, match=words):
        tetromax.solve(GRID, **options)


@pytest.mark.parametrize("text", ["{", "[" * 10_000, '{"type":"Point","coordinates":[1e999,0]}'])
def test_broken_geojson_is_refused(tmp_path, text):
    (tmp_path / "mask.geojson").write_text(text)
    with pytest.raises(ValueError, match=r"mask\.geojson"):
        tetromax.solve(GRID, exclude=tmp_path / "mask.geojson")
