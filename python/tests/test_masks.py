"""Shapes as masks, against Shapely; and tables of points."""

import csv
import io
import re
import subprocess

import geopandas
import numpy as np
import pyproj
import pytest
import shapely
from gdal_tools import report, run, write
from rasterio import Affine

import tetromax

SHAPE = (24, 30)
PROJECTIONS = ["EPSG:4326", "EPSG:32652", "EPSG:5179", "EPSG:3857", "ESRI:54009", "EPSG:6933"]
# In cells. Edges are divided before they are projected, which leaves this doubt.
DOUBT = 0.002


def on_map(crs):
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(126, 38)
    cell = 0.1 if crs == "EPSG:4326" else 10_000
    return Affine(cell, 0, x, 0, -cell, y)


def random_shape(kind, seed, crs):
    """In longitude and latitude with long straight edges, and as it lies in columns and rows."""
    random, transform = np.random.default_rng(seed), on_map(crs)
    to_map = pyproj.Transformer.from_crs(4326, crs, always_xy=True)
    cols, rows = random.uniform(-2, 26, (2, 7))
    x, y = transform.c + transform.a * cols, transform.f + transform.e * rows
    points = np.transpose(to_map.transform(x, y, direction="INVERSE"))
    shape = {
        "polygon": shapely.make_valid(shapely.Polygon(points), method="structure"),
        "line": shapely.LineString(points),
        "points": shapely.MultiPoint(points),
    }[kind]

    def to_cells(points):
        x, y = to_map.transform(*points.T)
        return np.transpose([(x - transform.c) / transform.a, (y - transform.f) / transform.e])

    return shape, shapely.transform(shapely.segmentize(shape, 0.005), to_cells)


def touched(shape, margin):
    rows, cols = np.indices(SHAPE)
    boxes = shapely.box(cols + margin, rows + margin, cols + 1 - margin, rows + 1 - margin)
    return shapely.intersects(shape, boxes)


def free_cells(crs, **masks):
    everywhere = {"size": 1, "top": np.prod(SHAPE), "transform": on_map(crs), "crs": crs}
    return tetromax.solve(np.ones(SHAPE), **everywhere, **masks).ranks() > 0


def assert_between(least, found, most):
    assert least.any() and (least <= found).all() and (found <= most).all()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("kind", "margin"), [("polygon", 0.01), ("line", 0), ("points", 0)])
@pytest.mark.parametrize("crs", PROJECTIONS)
def test_exclude_takes_all_that_a_shape_reaches_into(crs, kind, margin, seed):
    shape, in_cells = random_shape(kind, seed, crs)
    found = ~free_cells(crs, exclude=shape)
    assert_between(touched(in_cells, margin + DOUBT), found, touched(in_cells, margin - DOUBT))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("crs", PROJECTIONS)
def test_within_takes_the_centres_that_a_polygon_holds(crs, seed):
    shape, in_cells = random_shape("polygon", seed, crs)
    rows, cols = np.indices(SHAPE) + 0.5
    least, most = (shapely.contains_xy(in_cells.buffer(by), cols, rows) for by in (-DOUBT, DOUBT))
    # A part that holds no centre takes what it enters.
    for part in shapely.get_parts(in_cells):
        if not shapely.contains_xy(part.buffer(-DOUBT), cols, rows).any():
            most |= touched(part, -DOUBT)
    assert_between(least, free_cells(crs, within=shape), most)
    layer = geopandas.GeoSeries([shapely.segmentize(shape, 0.01)], crs=4326).to_crs(3857)
    assert_between(least, free_cells(crs, within=layer), most)


def test_no_piece_leaves_within_whatever_fills():
    inside = np.array([[1, 1, 0], [1, 0, 0]], bool)
    assert tetromax.solve([[1, 1, 9], [1, 9, 9]], size=3, within=inside, fill=5).sum == 3


def test_a_polygon_takes_both_ends_of_a_map_from_0_to_360():
    world = {"transform": Affine(10, 0, 0, 0, -10, 90), "crs": 4326, "size": 1, "top": 99}
    best = tetromax.solve(np.ones((18, 36)), within=shapely.box(-10, 40, 30, 50), **world)
    assert [one.cells for one in best.placements] == [[(4, 0)], [(4, 1)], [(4, 2)], [(4, 35)]]


@pytest.fixture
def coast(tmp_path):
    """Cells of a hundredth of a degree on the equator, with the sea in the first column."""
    values = np.arange(25, dtype="float32").reshape(1, 5, 5)
    values[..., 0] = np.nan
    transform = Affine(0.01, 0, 30, 0, -0.01, 0.05)
    return write(tmp_path / "coast.tif", values, crs=4326, transform=transform)


def test_a_site_counts_on_a_missing_cell_and_off_the_grid(coast):
    def at(col, row):
        return shapely.Point(30.005 + col / 100, 0.045 - row / 100)

    asked = {"disc": "1.2km", "top": 1, "cover": True}
    assert tetromax.solve(coast, centres=at(0, 2), **asked).total == 11
    assert tetromax.solve(coast, existing=at(5, 2), **asked).before == 14


@pytest.mark.parametrize(
    "table",
    [
        b"name,lon,lat\n=A1,30.025,0.025\nnowhere,,\n",
        b"\xef\xbb\xbfLatitude;name;LONGITUDE\r\n0,025;=A1;30,025\r\n;nowhere;\r\n",
        'name\tlng\tlat\n"=A1"\t30.025\t0.025\nnowhere\tNA\tNA\n'.encode("utf-16"),
    ],
)
def test_a_table_of_points_names_the_chosen_site(coast, table):
    sites, chosen = coast.with_name("sites.csv"), coast.with_name("chosen.csv")
    sites.write_bytes(table)
    asked = [coast, "--disc", "1.2km", "--centres", sites]
    assert report(*asked)["placements"][0]["site"]["name"] == "=A1"
    assert re.search("warning.* 1 row", run(*asked, "-o", chosen)[2])
    (row,) = csv.DictReader(io.StringIO(chosen.read_text("utf-8-sig")))
    assert (row["rank"], row["sum"], row["longitude"], row["name"]) == ("1", "60", "30.025", "'=A1")


def test_a_latitude_beyond_the_pole_is_refused_with_its_line(coast):
    (sites := coast.with_name("sites.csv")).write_text("lon,lat\n30,0\n37.5,127\n")
    code, _, refusal = run(coast, "--exclude", sites)
    assert code == 2 and "line 3" in refusal


@pytest.mark.parametrize("ending", ["shp", "gpkg", "kml"])
def test_other_layers_are_converted_as_the_hint_says(coast, ending):
    layer = geopandas.GeoSeries([shapely.box(30.01, 0.04, 30.03, 0.05)], crs=4326)
    layer.to_crs(3857 if ending != "kml" else 4326).to_file(coast.with_name(f"in.{ending}"))
    line = re.search("`(ogr2ogr .*?)`", run(coast, "--within", coast.with_name(f"in.{ending}"))[2])
    subprocess.run(
        line[1].replace("FILE", f"in.{ending}"), shell=True, cwd=coast.parent, check=True
    )
    (converted,) = coast.parent.glob("*.geojson")
    assert report(coast, "-k1", "--within", converted)["placements"][0]["sum"] == 2


def test_a_polygon_becomes_a_footprint_as_the_hint_says(tmp_path):
    grid = write(tmp_path / "grid.tif", np.ones((1, 9, 9), "uint8"))
    plot = geopandas.GeoSeries([shapely.box(6e5, 3e6, 6e5 + 90, 3e6 + 60)], crs=32652)
    plot.to_file(tmp_path / "in.geojson")
    line = re.search("`(gdal_rasterize .*?)`", run(grid, "--footprint", tmp_path / "in.geojson")[2])
    filled_in = line[1].replace("WIDTH HEIGHT", "30 30").replace("FILE", "in.geojson")
    subprocess.run(filled_in, shell=True, cwd=tmp_path, check=True, capture_output=True)
    assert run(grid, "--footprint", tmp_path / "out.tif")[:2] == (0, "6\n")
