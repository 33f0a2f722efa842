"""Grids and footprints that are given as paths, and results on their maps."""

import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import dask.array
import geopandas
import numpy as np
import pytest
import rasterio
import shapely
from gdal_tools import write

import tetromax

HABITAT = Path(__file__).parents[2] / "examples/habitat.tif"
RESERVES = {"size": "50ha", "compact": True, "top": 3, "apart": "2km", "fill": 0}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="grid.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    ("content", "options", "total"),
    [
        ("2 2\n1 2\n3 4\n", {}, 10),
        ("2 2\n1 2\n4 3\n", {"format": "text", "size": 6}, 14),
        ("a,b\n1,2\n3,4\n", {}, 10),
        ("70,80\n1,2\n3,4\n", {"header": True}, 10),
        ("70,1,2\n80,3,4\n", {"index": np.True_}, 10),
        ("1.000;2\n3;4\n", {"decimal": "comma"}, 1009),
        ("1.000;2\n3;4\n", {"decimal": "."}, 10),
        ("1,2,99\n3,4,98\n", {"nodata": [99, 98.0]}, 10),
        ("1,2,B\n3,4,99\n", {"nodata": ["B", "99"]}, 10),
        ("9,9,9\n9,1,2\n9,3,4\n", {"range": "B2:"}, 10),
        ("a,b\n1,2\n3,4\n".encode("utf-16-le"), {"encoding": "utf-16le"}, 10),
    ],
)
def test_reading_options(saved, content, options, total):
    assert tetromax.solve(saved(content), **options).sum == total


def test_a_band(tmp_path):
    path = tmp_path / "bands.tif"
    place = {"transform": rasterio.Affine(30, 0, 5e5, 0, -30, 4e6)}
    with rasterio.open(path, "w", "GTiff", 2, 2, 2, dtype="int16", **place) as raster:
        raster.write(np.arange(8).reshape(2, 2, 2))
    with pytest.raises(ValueError, match="band=1"):
        tetromax.solve(path)
    assert [tetromax.solve(str(path), band=band).sum for band in (1, 2)] == [6, 22]


@pytest.mark.parametrize(
    ("content", "options", "error", "words"),
    [
        ("1,2\n3,x\n", {}, ValueError, "grid.csv: line 2"),
        ("1,2\n3,4\n", {"header": 0}, TypeError, "True or False"),
        ("1,2\n3,4\n", {"format": "xls"}, ValueError, "no format"),
        ("1,2\n3,4\n", {"decimal": "dot"}, ValueError, "point"),
        ("1,2\n3,4\n", {"band": 1}, ValueError, "`band` is for"),
    ],
)
def test_refusals(saved, content, options, error, words):
    with pytest.raises(error, match=words):
        tetromax.solve(saved(content), **options)


def test_a_file_that_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent.tif"):
        tetromax.solve(tmp_path / "absent.tif")
    with pytest.raises(OSError, match=tmp_path.name):
        tetromax.solve(tmp_path)
    with pytest.raises(OSError, match="the footprint"):
        tetromax.solve([[1]], footprint=tmp_path)


def test_what_the_reader_says(saved):
    assert "labels" in tetromax.solve(saved("a,b\n1,2\n3,4\n")).notes[0]
    esri = saved("ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n3 -9999\n")
    with pytest.warns(tetromax.IntentWarning, match="nodata=-9999"):
        tetromax.solve(esri, size=1, min=True)


def test_a_footprint_is_read_as_the_command_reads_it(saved):
    footprint = saved("1 1\n1 0\n")
    assert tetromax.solve([[1, 20], [300, 4000]], footprint=footprint, orient="fixed").sum == 321


def test_a_footprint_with_other_cells_than_the_map(saved):
    footprint = saved("ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 50\n1 1\n")
    with pytest.warns(tetromax.IntentWarning, match="cells are 50 by 50"):
        tetromax.solve(HABITAT, footprint=footprint, orient="fixed", fill=0)


def test_a_map_gives_what_the_command_writes(tmp_path):
    best = tetromax.solve(HABITAT, **RESERVES)
    flags = ["-k", "50ha", "--compact", "--top", "3", "--apart", "2km", "--fill", "0"]
    for name in ["best.geojson", "best.tif"]:
        command = [sys.executable, "-m", "tetromax", HABITAT, *flags, "-o", tmp_path / name]
        report = json.loads(subprocess.check_output([*command, "--json"]))

    assert best.__geo_interface__ == json.loads((tmp_path / "best.geojson").read_text())
    with rasterio.open(tmp_path / "best.tif") as raster:
        assert (best.ranks() == raster.read(1)).all() and best.crs == raster.crs
    perimeters = [placement["perimeter"] for placement in report["placements"]]
    assert [placement.perimeter for placement in best.placements] == perimeters
    assert "50 ha is 50 cells" in best.notes[0]


def test_rasterio_and_the_path_agree():
    with rasterio.open(HABITAT) as raster:
        bands = raster.read(masked=True)
    assert tetromax.solve(bands, disc=3, fill=0) == tetromax.solve(HABITAT, disc="300m", fill=0)


def test_geopandas_takes_a_solution_even_from_another_process():
    best = pickle.loads(pickle.dumps(tetromax.solve(HABITAT, **RESERVES)))
    frame = geopandas.GeoDataFrame.from_features(best, crs=best.crs)
    assert frame["rank"].tolist() == [1, 2, 3] and frame["proven"].all()
    assert frame.area.tolist() == [500_000] * 3 and frame.crs.to_epsg() == 32652
    assert frame.geometry[0].distance(frame.geometry[1]) >= 2000


def test_without_a_map_polygons_are_in_columns_and_rows():
    frame = geopandas.GeoDataFrame.from_features(tetromax.solve([[0, 0, 0], [0, 1, 1]], size=2))
    assert frame.total_bounds.tolist() == [1, 1, 3, 2]


def test_a_file_is_drawn_only_while_it_is_the_one_that_was_solved(tmp_path, monkeypatch):
    path = Path(shutil.copy(HABITAT, tmp_path))
    monkeypatch.chdir(tmp_path)
    best = tetromax.solve(path.name)
    monkeypatch.undo()
    assert best._repr_svg_().startswith("<svg")
    path.write_text("1 2\n3 4\n")
    assert best._repr_svg_() is None
    path.unlink()
    assert best._repr_svg_() is None


@pytest.mark.filterwarnings("ignore:the grid has missing cells")
def test_pickles_of_the_second_version_open_whole(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    on_map, of_array = pickle.loads(Path("python/tests/version2.pickle").read_bytes())
    new = tetromax.solve("examples/town.asc", disc=1, top=2, joint=True)
    assert (on_map.total, on_map.cells, on_map.notes) == (new.total, new.cells, new.notes)
    assert on_map.placements[1].sum == new.placements[1].sum and on_map.centre is None
    assert on_map.to_geopandas().geometry.equals(new.to_geopandas().geometry)
    assert (on_map.to_xarray().values == new.ranks()).all()
    assert of_array == tetromax.solve(np.arange(12).reshape(3, 4), size=2)
    assert of_array.to_geopandas().area.tolist() == [2]


def test_pickles_of_the_third_version_open_whole(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    cover, circle = pickle.loads(Path("python/tests/version3.pickle").read_bytes())
    new = tetromax.solve("examples/town.asc", disc=1, top=2, cover=True)
    assert cover == new and cover.centre_coordinates == new.centre_coordinates
    assert cover.to_geopandas().geometry.equals(new.to_geopandas().geometry)
    assert circle.to_geopandas().crs.to_epsg() == 32652 and circle.radius == 200
    assert circle.to_geopandas().contains(shapely.Point(circle.centre_coordinates)).all()
    assert circle.to_xarray().sum() == len(circle.cells)


def test_a_projection_overrules_that_of_a_file():
    assert tetromax.solve(HABITAT, crs=32651, disc=1, fill=0).centre_lonlat[0] < 124


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("huge", [3.4028235e38, -3.40282e38, 9.969209968386869e36])
@pytest.mark.parametrize("asked", [{"size": 1}, {"disc": 1, "overhang": True}])
def test_huge_placeholders_are_missing_everywhere(tmp_path, dtype, huge, asked):
    grid = np.array([[1, huge, 3], [4, 5, 6.5]], dtype)
    np.save(tmp_path / "grid.npy", grid)
    np.savetxt(tmp_path / "grid.csv", grid, delimiter=",")
    (tmp_path / "grid.json").write_text(json.dumps(grid.tolist()))
    write(tmp_path / "grid.tif", grid[None])
    masked = tetromax.solve(np.ma.masked_where(abs(grid) > 9, grid), top=2, **asked)
    assert not any("never data" in note for note in masked.notes)
    for source in (grid, grid.T.copy().T, dask.array.from_array(grid, 1), *tmp_path.iterdir()):
        found = tetromax.solve(source, top=2, **asked)
        assert found == masked and any("never data" in note for note in found.notes), source
