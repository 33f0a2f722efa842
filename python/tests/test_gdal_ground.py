"""Lengths and areas on the ground, against PROJ; and our advice, followed with GDAL."""

import json
import re
import sqlite3
import subprocess
from pathlib import Path

import numpy as np
import pyogrio
import pyproj
import pytest
import rasterio
import rasterio.warp
from gdal_tools import NORTH_UP, follow_advice, noise, report, run, write
from rasterio import Affine
from rasterio._err import CPLE_AppDefinedError
from rasterio.crs import CRS

import tetromax

SPHERE = pyproj.Geod(a=6371008.8, f=0)
ONES = np.ones((1, 30, 40), "uint8")
MANUAL = (Path(__file__).parents[2] / "docs/maps.md").read_text()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "in.tif"


def at(crs, longitude, latitude, cell):
    """A transform whose first corner lies at this place."""
    (x,), (y,) = rasterio.warp.transform("EPSG:4326", crs, [longitude], [latitude])
    return Affine(cell, 0, x, 0, -cell, y)


def feature(source, *args):
    layer = source.with_suffix(".geojson")
    report(source, *args, "-o", layer)
    return json.loads(layer.read_text())["features"][0]


def true_hectares(found, crs):
    xs, ys = zip(*found["geometry"]["coordinates"][0], strict=True)
    degrees = pyproj.CRS(crs).geodetic_crs
    ring = pyproj.Transformer.from_crs(crs, degrees, always_xy=True).transform(xs, ys)
    return abs(SPHERE.polygon_area_perimeter(*ring)[0]) / 10_000


def prj_grid(path, crs, transform, version):
    source = write(path.with_suffix(".asc"), ONES, driver="AAIGrid", crs=None, transform=transform)
    source.with_suffix(".prj").write_text(
        pyproj.CRS(crs).to_wkt(version, pretty=version == "WKT2_2019")
    )
    return source


@pytest.mark.parametrize("form", ["tif", "WKT1_ESRI", "WKT1_GDAL", "WKT2_2019"])
@pytest.mark.parametrize(
    ("crs", "longitude", "latitude", "cell"),
    [
        ("EPSG:4326", 127, 37.5, 0.001),
        ("EPSG:3857", 127, 37.5, 100),
        ("EPSG:3857", 10.7, 59.9, 150),
        ("EPSG:3395", 10.7, 59.9, 150),
        ("EPSG:3994", 174, -45, 100),
        ("EPSG:5641", -50, -25, 100),
        ("+proj=merc +lat_ts=20 +lon_0=30 +y_0=1000000 +datum=WGS84 +units=ft", 31, 50, 400),
    ],
)
def test_an_area_on_a_round_map_is_that_on_the_ground(path, crs, longitude, latitude, cell, form):
    transform = at(crs, longitude, latitude, cell)
    if form == "tif":
        source = write(path, ONES, crs=crs, transform=transform)
    else:
        source = prj_grid(path, crs, transform, form)
    found = feature(source, "-k", "500ha", "--compact")
    assert found["properties"]["hectares"] == pytest.approx(true_hectares(found, crs), rel=1e-4)
    assert found["properties"]["hectares"] == pytest.approx(500, rel=0.003)


def test_metres_make_a_mercator_flat(path):
    write(path, ONES, crs=3857, transform=at(3857, 10.7, 59.9, 100))
    assert (
        feature(path, "-k", "500ha", "--compact", "--map-unit", "m")["properties"]["cells"] == 500
    )


def test_every_code_that_is_not_in_metres_has_its_unit(path):
    database = sqlite3.connect(Path(rasterio.__file__).parent / "proj_data/proj.db")
    codes = database.execute(
        """select p.code, u.conv_factor from projected_crs p
        join axis a on (a.coordinate_system_auth_name, a.coordinate_system_code)
            = (p.coordinate_system_auth_name, p.coordinate_system_code)
        join unit_of_measure u on (u.auth_name, u.code) = (a.uom_auth_name, a.uom_code)
        where p.auth_name = 'EPSG' and a.coordinate_system_order = 1 and not p.deprecated
            and (u.code not in (9001, 9002, 9003) or p.code % 200 = 3 and p.code < 4000)"""
    ).fetchall()
    assert len(codes) > 25
    for code, metres in codes:
        crs = pyproj.CRS.from_epsg(code)
        west, south, east, north = crs.area_of_use.bounds
        try:
            middle = at(f"EPSG:{code}", (west + east) / 2, (south + north) / 2, 30)
        except CPLE_AppDefinedError:
            middle = NORTH_UP  # PROJ cannot compute it either.
        write(path, ONES, crs=f"EPSG:{code}", transform=middle, geotiff_version="1.1")
        hectares = feature(path, "-k", 1)["properties"]["hectares"]
        assert hectares == pytest.approx((30 * metres) ** 2 / 10_000, rel=1e-9), code


@pytest.mark.parametrize("version", ["WKT1_ESRI", "WKT1_GDAL", "WKT2_2019"])
@pytest.mark.parametrize(
    ("crs", "longitude", "latitude", "cell"),
    [("EPSG:2263", -74, 40.7, 50), ("ESRI:54009", 30, -3, 250), ("EPSG:4326", 127, 37.5, 0.01)],
)
def test_gdal_puts_the_outputs_of_a_prj_grid_in_their_place(
    path, crs, longitude, latitude, cell, version
):
    source = prj_grid(path, crs, at(crs, longitude, latitude, cell), version)
    for output in (path, path.with_suffix(".geojson")):
        assert run(source, "-k", 1, "-o", output)[2] == ""
    # The GeoTIFF names its projection to the next run too.
    assert run(path, "-k", 1, "-o", again := path.with_name("again.geojson"))[2] == ""
    with rasterio.open(path) as ranks:
        places = [(ranks.crs, ranks.bounds.left, ranks.bounds.top)]
    for layer in map(pyogrio.read_info, (path.with_suffix(".geojson"), again)):
        places.append((layer["crs"], layer["total_bounds"][0], layer["total_bounds"][3]))
    places.append((tetromax.solve(source).crs, *places[0][1:]))
    for found, x, y in places:
        place = rasterio.warp.transform(CRS.from_user_input(found), "EPSG:4326", [x], [y])
        assert np.ravel(place) == pytest.approx([longitude, latitude], abs=1e-4)


def people(path, transform):
    """Integers that a sum of several cells would overflow."""
    values = np.random.default_rng(1).integers(100, 256, (1, 60, 80), "uint8")
    return write(path, values, crs="EPSG:4326", transform=transform), int(values.sum())


@pytest.mark.parametrize(
    ("transform", "option"),
    [
        (Affine(0.5, 0, 10, 0, -0.5, 60), "-k=90000km2"),
        (Affine(0.01, 0, 10, 0, -0.01, 60) * Affine.rotation(20), "--rect=3kmx3km"),
    ],
)
def test_a_map_that_cannot_be_measured_is_warped_as_the_hint_says(path, transform, option):
    source, total = people(path, transform)
    code, _, err = run(source, option)
    assert code == 2
    warped = follow_advice(err, source)
    summary = report("info", warped)
    assert summary["sum"] == pytest.approx(total, rel=0.005) and summary["missing"] > 0
    assert report(warped, option)["optimal"]


@pytest.mark.parametrize("cell", [0.5, 0.8, 1.0, 1.5])
def test_the_hint_for_a_length_on_a_wide_map_leads_to_an_answer(path, cell):
    transform = Affine(2 * cell, 0, -40 * cell, 0, -cell, 20 * cell + 45)
    source = write(path, np.ones((1, 40, 40), "uint8"), crs="EPSG:4326", transform=transform)
    code, _, err = run(source, "--rect=500kmx500km")
    assert code == 2
    assert report(follow_advice(err, source), "--rect=500kmx500km")["optimal"]


def test_the_lines_of_the_manual(path):
    source, total = people(path, Affine(0.001, 0, 127, 0, -0.001, 37))
    lines = re.findall(r"`((?:gdal|ogr2ogr)[\w.]* [^`]+)`", MANUAL)
    assert len(lines) == 5

    def follow(start, made="out.tif"):
        (line,) = (line for line in lines if start in line)
        path.with_name(made).unlink(missing_ok=True)
        subprocess.run(
            line,
            shell=True,
            cwd=path.parent,
            check=True,
            capture_output=True,
            env={"PATH": "/usr/bin"},
        )
        return path.with_name(made)

    assert report("info", follow("-r sum"))["sum"] == pytest.approx(total, rel=0.005)
    assert report(follow("-r average"), "--min")["placements"][0]["sum"] >= 400

    report(source, "-o", path.with_name("reserves.geojson"))
    assert pyogrio.read_info(follow("RFC7946", "web.geojson"))["crs"] == "EPSG:4326"
    subprocess.run(["gdal_translate", "-q", source, path.with_name("in.nc")], check=True)
    assert report("info", follow("NETCDF"))["sum"] == total
    bands = noise("uint8", 2)
    write(path, bands)
    assert report("info", follow("gdal_calc"))["sum"] == (2.0 * bands[0] + bands[1]).sum()


@pytest.mark.parametrize(
    ("driver", "ending", "name"),
    [
        ("VRT", ".vrt", "VRT"),
        ("HFA", ".img", "Erdas"),
        ("GPKG", ".gpkg", "GeoPackage"),
        ("EHdr", ".bil", "Esri"),
        ("SAGA", ".sdat", "SAGA"),
        ("RRASTER", ".grd", "raster of R"),
    ],
)
def test_other_rasters_are_named_and_can_be_converted(path, driver, ending, name):
    other = path.with_suffix(ending)
    subprocess.run(
        ["gdal_translate", "-q", "-of", driver, write(path, noise("int16")), other], check=True
    )
    code, _, err = run(other)
    assert code == 2 and name in err
    assert report(follow_advice(err, other)) == report(path)


def test_a_footprint_of_other_cells_is_resampled_as_the_hint_says(path):
    grid = write(path.with_name("grid.tif"), ONES)
    write(path, ONES[:, :2, :3], transform=Affine(60, 0, 5e5, 0, -60, 4e6))
    resampled = follow_advice(run(grid, "--footprint", path)[2], path)
    assert run(grid, "--footprint", resampled) == (0, "24\n", "")


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_a_footprint_keeps_its_bearing_on_a_map_that_is_turned(path, turns, mirrored):
    transform = Affine.rotation(90 * turns) * Affine.scale(30, 30 if mirrored else -30)
    footprint = write(path.with_name("footprint.tif"), np.array([[[1, 1, 1], [1, 0, 0]]], "uint8"))
    write(path, noise("uint8"), transform=transform)
    found = report(path, "--footprint", footprint, "--orient", "fixed")["placements"][0]
    centres = np.array(found["coordinates"])
    assert sorted((centres - centres.min(0)).round().tolist()) == [
        [0, 0],
        [0, 30],
        [30, 30],
        [60, 30],
    ]


@pytest.mark.parametrize(
    ("crs", "kind"),
    [
        ("EPSG:32652", "tif"),
        ("+proj=moll +datum=WGS84", "tif"),
        ("+proj=eck4 +datum=WGS84", "tif"),
        ("+proj=eck4 +datum=WGS84", "geojson"),
    ],
)
def test_the_advice_for_a_mask_makes_it_fit(tmp_path, crs, kind):
    values = np.ones((1, 30, 40), "uint8")
    values[0, 3, 3], values[0, 25, 35] = 9, 5
    grid = write(tmp_path / "grid.tif", values, crs=crs, transform=at(crs, 129, 37, 100))
    # In degrees, and with cells of another size, around the lesser peak.
    with rasterio.open(grid) as file:
        x, y = file.xy(25, 35)
    (x,), (y,) = rasterio.warp.transform(crs, "EPSG:4326", [x], [y])
    corner = Affine(0.0002, 0, x - 0.004, 0, -0.0002, y + 0.003)
    mask = write(tmp_path / "mask.tif", ONES, crs="EPSG:4326", transform=corner)
    if kind == "geojson":
        report(mask, "--rect=30x40", "--orient=fixed", "-o", tmp_path / "mask.geojson")

    code, _, refusal = run(grid, "-k1", "--within", tmp_path / f"mask.{kind}")
    assert code == 2
    line = re.search(r"`((gdalwarp|ogr2ogr) .*?)`", refusal)[1]
    subprocess.run(line, shell=True, cwd=tmp_path, check=True, capture_output=True)
    assert report(grid, "-k1", "--within", tmp_path / f"fit.{kind}")["placements"][0]["sum"] == 5
