"""GDAL finds what the command writes in the right place, with the right cells."""

import json
import re
import subprocess

import numpy as np
import pyogrio
import pytest
import rasterio
import rasterio.features
import rasterio.shutil
import rasterio.vrt
import shapely
from gdal_tools import TRANSFORMS, noise, report, run, write
from rasterio.crs import CRS

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

CUSTOM = "+proj=laea +lat_0=45 +lon_0=-100 +R=6370997 +units=m"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "map.tif"


def ranks_of(placements, shape):
    ranks = np.zeros(shape, int)
    for rank, placement in reversed(list(enumerate(placements, 1))):
        ranks[tuple(np.transpose(placement["cells"]))] = rank
    return ranks


@pytest.mark.parametrize("density", [0.4, 0.6, 0.8])
@pytest.mark.parametrize("transform", TRANSFORMS)
def test_polygons_are_valid_and_cover_the_cells(path, transform, density):
    transform, layer = TRANSFORMS[transform], path.with_suffix(".geojson")
    write(path, noise("float32", rows=40, cols=60), transform=transform)
    np.save(ragged := path.with_suffix(".npy"), np.random.default_rng(3).random((12, 12)) < density)
    placements = report(path, "--footprint", ragged, "--top", 3, "-o", layer)["placements"]

    meta, _, geometries, columns = pyogrio.raw.read(layer)
    shapes, fields = shapely.from_wkb(geometries), dict(zip(meta["fields"], columns, strict=True))
    assert meta["crs"] == "EPSG:32652"
    assert shapely.is_valid(shapes).all(), shapely.is_valid_reason(shapes)
    assert all(part.exterior.is_ccw for part in shapely.get_parts(shapes))
    burnt = rasterio.features.rasterize(
        zip(shapes, fields["rank"], strict=True), (40, 60), transform=transform
    )
    assert (burnt == ranks_of(placements, (40, 60))).all()
    assert fields["rank"].tolist() == [1, 2, 3] and fields["proven"].all()
    assert fields["sum"].tolist() == [placement["sum"] for placement in placements]
    assert fields["cells"].tolist() == [len(placement["cells"]) for placement in placements]
    assert fields["area"] == pytest.approx(shapely.area(shapes))
    assert fields["hectares"] == pytest.approx(shapely.area(shapes) / 10_000)


def test_degrees_keep_longitude_first_and_feet_become_hectares(path):
    layer = path.with_suffix(".geojson")
    degrees = rasterio.Affine(0.5, 0, 120, 0, -0.5, 40)
    report(write(path, np.ones((1, 2, 2), "uint8"), crs=4326, transform=degrees), "-o", layer)
    found = pyogrio.read_info(layer)
    assert (found["crs"], found["total_bounds"]) == ("EPSG:4326", (120, 39, 121, 40))

    report(write(path, np.ones((1, 2, 2), "uint8"), crs=2222), "-o", layer)
    properties = json.loads(layer.read_text())["features"][0]["properties"]
    assert properties["hectares"] == pytest.approx((60 * 0.3048) ** 2 / 10_000)


def test_geojson_names_a_custom_projection(path):
    layer = path.with_suffix(".geojson")
    assert run(write(path, noise("int16"), crs=CUSTOM), "-o", layer)[2] == ""
    assert CRS.from_user_input(pyogrio.read_info(layer)["crs"]) == CRS.from_string(CUSTOM)


def test_geojson_of_a_map_with_no_projection_gets_a_line_that_assigns_one(path):
    err = run(write(path, noise("int16"), crs=None), "-o", path.with_name("in.geojson"))[2]
    line = re.search("`(.*)`", err)[1].replace("CODE", "32652")
    subprocess.run(line, shell=True, cwd=path.parent, check=True)
    assert pyogrio.read_info(path.with_name("out.gpkg"))["crs"] == "EPSG:32652"


@pytest.mark.parametrize("ending", [".ovr", ".aux.xml"])
def test_what_is_left_of_an_earlier_file_gets_a_warning(path, ending):
    target = path.with_name("ranks.tif")
    assert run(write(path, noise("uint8")), "-o", target)[2] == ""
    path.with_name(f"ranks.tif{ending}").touch()
    assert f"ranks.tif{ending} is from an earlier file" in run(path, "-o", target)[2]


@pytest.mark.parametrize("crs", ["EPSG:32652", "EPSG:2263", CUSTOM, "+proj=moll", None])
@pytest.mark.parametrize("transform", TRANSFORMS)
def test_ranks_lie_on_the_sources_grid(path, transform, crs):
    def as_points(file):
        file.update_tags(AREA_OR_POINT="Point" if transform == "oblong" else "Area")

    values, target = noise("int16", rows=270, cols=520), path.with_name("ranks.tif")
    write(path, values, as_points, crs=crs, transform=TRANSFORMS[transform])
    placements = report(path, "--top", 9, "-o", target)["placements"]
    with rasterio.open(path) as source, rasterio.open(target) as ranks:
        assert (ranks.crs, ranks.transform) == (source.crs, source.transform)
        assert (ranks.read(1) == ranks_of(placements, source.shape)).all()


def test_many_ranks_that_overlap(path):
    target = path.with_name("ranks.tif")
    found = report(write(path, noise("int16")), "--top", 300, "--allow-overlap", "-o", target)
    with rasterio.open(target) as ranks:
        assert ranks.dtypes == ("uint16",)
        assert (ranks.read(1) == ranks_of(found["placements"], ranks.shape)).all()


def test_ranks_do_not_take_the_scale_of_heights(path):
    def add_scaling(file):
        file.scales, file.offsets = [0.1], [7]

    target = path.with_name("ranks.tif")
    source = write(path.with_name("source.tif"), noise("int16"), add_scaling)
    with rasterio.open(source) as file, rasterio.vrt.WarpedVRT(file, crs="EPSG:32652+5773") as vrt:
        rasterio.shutil.copy(vrt, path)
    report(path, "-o", target)
    with rasterio.open(path) as heights, rasterio.open(target) as ranks:
        assert heights.scales == (0.1,)
        assert (ranks.scales, ranks.offsets, ranks.crs) == ((1,), (0,), heights.crs)


def test_an_esri_grid_keeps_its_place(path):
    source = write(path.with_suffix(".asc"), noise("int16"), driver="AAIGrid", crs=None)
    report(source, "-o", path)
    with rasterio.open(source) as grid, rasterio.open(path) as ranks:
        assert ranks.transform == grid.transform
