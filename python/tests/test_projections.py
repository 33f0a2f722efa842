"""Discs and areas in each kind of projection, against PROJ and the haversine formula."""

import geopandas
import numpy as np
import pyproj
import pytest
import rasterio
import shapely
from gdal_tools import follow_advice, report, run, write
from rasterio import Affine

import tetromax

RADIUS = 6371008.8
PARALLEL_ROWS = [
    "EPSG:4326",
    "EPSG:3857",
    "EPSG:3395",
    "ESRI:54009",
    "+proj=sinu +R=6371007.181",
    "+proj=sinu +lon_0=100 +datum=WGS84",
    "EPSG:6933",
    "EPSG:4087",
    "EPSG:8857",
    "ESRI:54030",
]
SEOUL, OSLO, USHUAIA, KIGALI = (127, 37.5), (10.7, 59.9), (-68.3, -54.8), (30, -2)


def around(crs, place, shape, metres):
    """The transform of a grid whose middle lies at this place."""
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(*place)
    cell = metres / 111_000 if pyproj.CRS(crs).is_geographic else metres
    return Affine(cell, 0, x - cell * shape[1] / 2, 0, -cell, y + cell * shape[0] / 2)


def lonlats(crs, transform, shape):
    """Of the cells' centres, in radians. They are NaN beyond the edge of the world."""
    rows, cols = np.indices(shape) + 0.5
    x, y = transform.c + transform.a * cols, transform.f + transform.e * rows
    to_globe = pyproj.Transformer.from_crs(crs, pyproj.CRS(crs).geodetic_crs, always_xy=True)
    lon, lat = to_globe.transform(x, y)
    back = to_globe.transform(lon, lat, direction="INVERSE")
    is_real = np.hypot(back[0] - x, back[1] - y) < abs(transform.a) / 10
    return np.radians(np.where(is_real, [lon, lat], np.nan))


def distances(places, centre):
    (lon, lat), (own_lon, own_lat) = places, places[:, centre[0], centre[1]]
    across = np.cos(lat) * np.cos(own_lat) * np.sin((lon - own_lon) / 2) ** 2
    return 2 * RADIUS * np.arcsin(np.sqrt(np.minimum(np.sin((lat - own_lat) / 2) ** 2 + across, 1)))


def world(crs, cols):
    east = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(180, 0)[0]
    north = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(0, 85)[1]
    cell = 2 * east / cols
    rows = 2 * int(north / cell)
    return Affine(cell, 0, -east, 0, -cell, cell * rows / 2), (rows, cols)


@pytest.mark.parametrize("place", [SEOUL, OSLO, USHUAIA, KIGALI])
@pytest.mark.parametrize("crs", PARALLEL_ROWS)
def test_a_disc_holds_the_cells_within_its_distance(tmp_path, crs, place):
    shape, centre = (150, 230), (75, 115)
    transform = around(crs, place, shape, 1000)
    places, only = lonlats(crs, transform, shape), np.zeros(shape, bool)
    only[centre] = True
    path = write(tmp_path / "map.tif", np.ones((1, *shape), "uint8"), crs=crs, transform=transform)
    for best in (
        tetromax.solve(path, disc="30.3km", centres=only),
        tetromax.solve(np.ones(shape), transform=transform, crs=crs, disc="30.3km", centres=only),
    ):
        assert (best.mask() == (distances(places, centre) <= 30_300)).all()
        assert best.centre_lonlat == pytest.approx(
            np.degrees(places[:, centre[0], centre[1]]), abs=1e-5
        )


@pytest.mark.filterwarnings("ignore:the best disc has")
@pytest.mark.parametrize("kilometres", [700, 4100, 13_000])
@pytest.mark.parametrize("crs", [crs for crs in PARALLEL_ROWS if "lon_0" not in crs])
def test_the_best_disc_of_the_world(crs, kilometres):
    transform, shape = world(crs, 72)
    places = lonlats(crs, transform, shape)
    values = np.random.default_rng(kilometres).integers(-300, 1000, shape)
    sums = {
        centre: values[distances(places, centre) <= 1000 * kilometres].sum()
        for centre in np.ndindex(shape)
        if np.isfinite(places[0][centre])
    }
    asked = {"disc": f"{kilometres}km", "overhang": True, "transform": transform, "crs": crs}
    found = tetromax.solve(values, top=5, allow_overlap=True, **asked).placements
    assert [disc.sum for disc in found] == sorted(sums.values(), reverse=True)[:5]
    assert tetromax.solve(values, min=True, **asked).sum == min(sums.values())


@pytest.mark.filterwarnings("ignore:the best disc has")
@pytest.mark.parametrize("kilometres", [1, 700])
@pytest.mark.parametrize(
    "crs", ["ESRI:54009", "+proj=sinu +R=6371007.181", "EPSG:8857", "ESRI:54030"]
)
def test_no_disc_is_centred_beyond_the_edge_of_the_world(crs, kilometres):
    transform, shape = world(crs, 72)
    places = lonlats(crs, transform, shape)
    asked = {"disc": f"{kilometres}km", "transform": transform, "crs": crs}
    every = tetromax.solve(np.ones(shape), top=np.prod(shape), allow_overlap=True, **asked)
    assert len(every.placements) > np.prod(shape) / 2
    for disc in every.placements:
        assert disc.sum == (distances(places, disc.centre) <= 1000 * kilometres).sum() > 0


def test_cells_may_lie_on_the_very_edge_and_on_the_poles():
    cell = np.radians(10) * RADIUS
    asked = {
        "transform": Affine(cell, 0, -18.5 * cell, 0, -cell, 9.5 * cell),
        "crs": f"+proj=sinu +R={RADIUS}",
    }
    every = tetromax.solve(np.ones((19, 37)), disc="1m", top=999, allow_overlap=True, **asked)
    assert all(disc.centre in disc.cells for disc in every.placements)
    assert tetromax.solve(np.ones((19, 37)), reach="100%", **asked).sum == len(every.placements)


@pytest.mark.parametrize("piece", [{"disc": 1.5, "overhang": True}, {"size": 9}, {"size": 3}])
def test_apart_holds_round_a_world_with_x_down_its_rows(piece):
    values = np.random.default_rng(0).random((9, 18))
    asked = {"top": 3, "apart": 2, "crs": 4326, **piece}
    upright = tetromax.solve(values, transform=Affine(20, 0, -180, 0, -20, 90), **asked)
    turned = tetromax.solve(values.T, transform=Affine(0, 20, -180, -20, 0, 90), **asked)
    assert (turned.ranks().T == upright.ranks()).all()


@pytest.mark.parametrize("crs", [crs for crs in PARALLEL_ROWS if "lon_0" not in crs])
@pytest.mark.parametrize(
    "own", ["EPSG:4326", "EPSG:3857", "ESRI:54009", "+proj=longlat +R=6371000"]
)
def test_a_mask_that_names_its_projection_lies_in_its_place_on_the_world(crs, own):
    transform, shape = world(crs, 72)
    cell = (shape[0] // 3, 45)
    point = shapely.Point(*np.degrees(lonlats(crs, transform, shape)[:, cell[0], cell[1]]))
    site = geopandas.GeoSeries([point], crs=4326).to_crs(own)
    best = tetromax.solve(np.ones(shape), size=1, within=site, transform=transform, crs=crs)
    assert best.cells == [cell]


@pytest.mark.filterwarnings("ignore:the best disc has")
@pytest.mark.parametrize("crs", ["EPSG:4326", "ESRI:54009", "EPSG:6933"])
def test_the_smallest_disc_of_the_world(crs):
    transform, shape = world(crs, 60)
    places = lonlats(crs, transform, shape)
    values = np.random.default_rng(5).integers(0, 10, shape) ** 4 * np.isfinite(places[0])
    radii = []
    for centre in zip(*np.nonzero(np.isfinite(places[0])), strict=True):
        away = distances(places, centre).ravel()
        order = np.argsort(away)
        radii.append(away[order][np.cumsum(values.ravel()[order]) >= 0.3 * values.sum()][0])
    best = tetromax.solve(values, reach="30%", transform=transform, crs=crs)
    assert best.radius == pytest.approx(min(radii), rel=1e-6)


@pytest.mark.parametrize(
    ("crs", "place"),
    [
        ("EPSG:4087", OSLO),
        ("ESRI:54030", SEOUL),
        ("EPSG:3413", (-45, 50)),
        ("+proj=lcc +lat_1=25 +lat_2=60 +lat_0=42.5 +lon_0=-100 +datum=WGS84", (-100, 42)),
    ],
)
def test_an_area_is_that_on_the_ground(crs, place):
    asked = {"transform": around(crs, place, (60, 60), 100), "crs": crs}
    layer = tetromax.solve(np.ones((60, 60)), size="500ha", compact=True, **asked).to_geopandas()
    area, _ = pyproj.Geod(a=RADIUS, f=0).geometry_area_perimeter(layer.to_crs(4326).geometry[0])
    assert area / 10_000 == pytest.approx(500, rel=0.003)
    assert layer["hectares"][0] == pytest.approx(area / 10_000, rel=1e-3)


@pytest.mark.parametrize(("crs", "place"), [(32652, SEOUL), (5179, SEOUL), (3035, OSLO)])
def test_a_national_grid_keeps_its_own_metres(crs, place):
    asked = {"transform": around(crs, place, (60, 60), 100), "crs": crs}
    assert tetromax.solve(np.ones((60, 60)), size="500ha", compact=True, **asked).sum == 500
    assert tetromax.solve(np.ones((60, 60)), disc="500m", **asked).sum == 81


@pytest.mark.parametrize("crs", ["ESRI:54009", "ESRI:54030", "EPSG:8857"])
def test_a_cell_on_the_edge_of_the_world_has_its_area(crs):
    upright, shape = world(crs, 36)
    turned = Affine(0, upright.a, upright.c, upright.e, 0, upright.f)
    least = [
        tetromax.solve(ones, size=1, min=True, density="km2", transform=transform, crs=crs).sum
        for ones, transform in [(np.ones(shape), upright), (np.ones(shape).T, turned)]
    ]
    assert least[0] == pytest.approx(least[1]) and least[0] > 100_000


def test_a_density_is_weighed_by_the_area_of_its_cell():
    transform, shape = Affine(2, 0, -180, 0, -2, 90), (90, 180)
    asked = {"disc": "21000km", "transform": transform, "crs": 4326}
    best = tetromax.solve(np.full(shape, 3), density="km2", **asked)
    assert best.sum == pytest.approx(3 * 4 * np.pi * (RADIUS / 1000) ** 2, rel=1e-4)


def test_placements_keep_apart_across_the_antimeridian():
    belt = np.zeros((3, 360))
    belt[1, [0, 359, 100]] = 9, 8, 7
    asked = {"transform": Affine(1, 0, -180, 0, -1, 1.5), "crs": 4326, "size": 1, "top": 2}
    for apart in ("1000km", 3):
        assert [one.sum for one in tetromax.solve(belt, apart=apart, **asked).placements] == [9, 7]


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        ("ESRI:54009", around("ESRI:54009", SEOUL, (60, 80), 1000)),
        ("+proj=sinu +R=6371007.181", around("+proj=sinu +R=6371007.181", SEOUL, (60, 80), 1000)),
        ("EPSG:4807", Affine(0.01, 0, 1, 0, -0.01, 50)),
    ],
)
def test_the_hint_of_a_refusal_gives_a_map_that_can_be_measured(tmp_path, crs, transform):
    path = write(tmp_path / "in.tif", np.ones((1, 60, 80), "uint8"), crs=crs, transform=transform)
    code, _, refusal = run(path, "--rect=3kmx3km")
    assert code == 2
    warped = follow_advice(refusal, path)
    assert report("info", warped)["sum"] == pytest.approx(60 * 80, rel=0.01)
    assert report(warped, "--rect=3kmx3km")["optimal"]


def test_a_projection_by_keys_is_kept(tmp_path):
    crs = "+proj=aea +lat_1=29.5 +lat_2=45.5 +lat_0=23 +lon_0=-96.5 +datum=WGS84"
    path = write(tmp_path / "in.tif", np.ones((1, 9, 9), "uint8"), crs=crs)
    with rasterio.open(path) as file:
        assert pyproj.CRS(tetromax.solve(path).crs).equals(file.crs, ignore_axis_order=True)


@pytest.mark.filterwarnings("ignore:the best disc has")
@pytest.mark.parametrize("crs", ["EPSG:4326", "ESRI:54009", "+proj=sinu +R=6371007.181"])
def test_a_cover_of_the_world_keeps_off_what_is_excluded(crs):
    transform, shape = world(crs, 40)
    places, random = lonlats(crs, transform, shape), np.random.default_rng(7)
    values, excluded = random.integers(0, 1000, shape), np.zeros(shape, bool)
    excluded[::6, 8:30] = True
    centres = zip(*np.nonzero(np.isfinite(places[0])), strict=True)
    discs = np.array([(distances(places, centre) <= 1_900_000).ravel() for centre in centres])
    discs = discs[~(discs & excluded.ravel()).any(axis=1)]
    shared = (discs * values.ravel()) @ discs.T
    asked = {"disc": "1900km", "exclude": excluded, "transform": transform, "crs": crs}
    best = tetromax.solve(values, top=2, cover=True, **asked)
    assert best.total == (shared.diagonal() + shared.diagonal()[:, None] - shared).max()
