"""Arrays that lie on a map, and results for GeoPandas and xarray."""

import pickle
import re
from pathlib import Path

import geopandas
import netCDF4
import numpy as np
import pyproj
import pytest
import rasterio
import rioxarray
import shapely
import xarray

import tetromax

HABITAT = Path(__file__).parents[2] / "examples/habitat.tif"
ASKED = {"size": "20ha", "compact": True, "fill": 0, "top": 2, "apart": "1km"}


def test_an_array_on_a_map_gives_what_its_file_gives():
    of_file = tetromax.solve(HABITAT, **ASKED)
    labelled = rioxarray.open_rasterio(HABITAT, mask_and_scale=True)
    with rasterio.open(HABITAT) as file:
        plain = tetromax.solve(labelled.values, transform=file.transform, crs=file.crs, **ASKED)
    for best in (plain, tetromax.solve(labelled, **ASKED)):
        best = pickle.loads(pickle.dumps(best))
        layer = best.to_geopandas()
        assert layer.crs == of_file.crs and layer.equals(of_file.to_geopandas())
        assert best.crs == of_file.crs
        for name in ("x", "y"):
            assert best.to_xarray()[name].values.tolist() == labelled[name].values.tolist()
        assert (best.to_xarray().values == of_file.to_xarray().values).all()
        assert best.__geo_interface__ == of_file.__geo_interface__


@pytest.mark.parametrize("dims", [("lat", "lon"), ("lon", "lat")])
@pytest.mark.parametrize("step", [1, -1])
def test_longitude_and_latitude_in_any_order_and_direction(dims, step):
    coords = {"lat": np.arange(-85, 90, 10), "lon": np.arange(-175, 180, 10)}
    world = xarray.DataArray(np.zeros((18, 36)), coords, ("lat", "lon"))
    world.loc[5, [165, 175, -175]] = [1, 2, 1]
    world = world.isel(lat=slice(None, None, step)).transpose(*dims)
    best = tetromax.solve(world, disc="1110km")
    assert (best.sum, best.centre_coordinates) == (4, (175, 5))
    assert world.where(best.to_xarray() == 1).sum() == 4


@pytest.mark.parametrize("as_file", [True, False])
def test_a_geodataframe_is_brought_to_the_map(as_file):
    grid = HABITAT if as_file else rioxarray.open_rasterio(HABITAT, mask_and_scale=True)
    first, second = tetromax.solve(grid, size=4, top=2).placements
    taken = tetromax.solve(grid, size=4).to_geopandas().to_crs(4326)
    assert tetromax.solve(grid, size=4, exclude=taken).cells == second.cells != first.cells
    far = geopandas.GeoSeries([shapely.box(0, 0, 1, 1)], crs=4326).to_crs(3857)
    with pytest.raises(ValueError, match=r"misses the grid|two numbers|not GeoJSON"):
        tetromax.solve(grid, within=far)


def in_utm():
    values = np.random.default_rng(1).permutation(30 * 40).reshape(30, 40)
    coords = {"y": 4e6 - 1e3 * np.arange(30), "x": 5e5 + 1e3 * np.arange(40)}
    return xarray.DataArray(values, coords, ("y", "x"), attrs={"crs": "EPSG:32652"})


def in_kilometres(array):
    return array.assign_coords({n: (n, array[n].values / 1e3, {"units": "km"}) for n in "xy"})


def by_attributes(array):
    renamed = array.rename(x="across", y="down")
    renamed.across.attrs["axis"] = "X"
    renamed.down.attrs["standard_name"] = "projection_y_coordinate"
    return renamed


def by_grid_mapping(array):
    mapping = {k: v for k, v in pyproj.CRS(32652).to_cf().items() if k != "crs_wkt"}
    return array.drop_attrs().assign_coords(utm=((), 0, mapping)).assign_attrs(grid_mapping="utm")


@pytest.mark.parametrize(
    "change",
    [
        in_kilometres,
        by_attributes,
        by_grid_mapping,
        lambda array: array.T,
        lambda array: array.expand_dims("band").chunk(11),
    ],
)
def test_an_array_keeps_its_map_however_it_states_it(change):
    place = geopandas.GeoSeries([shapely.box(129.05, 35.9, 129.35, 36.1)], crs=4326)
    for asked in ({"disc": "3.5km"}, {"rect": "2kmx5km", "orient": "fixed"}):
        found, wanted = (
            tetromax.solve(a, within=place, **asked) for a in (change(in_utm()), in_utm())
        )
        assert found.sum == wanted.sum
        assert found.to_geopandas().geometry[0].equals(wanted.to_geopandas().geometry[0])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda array: array.isel(x=[*range(20), 30, 31]), "not evenly spaced"),
        (lambda array: array.drop_attrs().assign_attrs(grid_mapping="utm"), "left behind"),
        (lambda array: array.rio.write_crs(32652).drop_vars(["x", "y"]), "transform="),
        (lambda array: array.drop_vars(["x", "y"]).assign_coords(lon=array.variable), "2-D"),
    ],
)
def test_an_array_says_why_it_has_no_map(change, cause):
    with pytest.raises(ValueError, match=cause):
        tetromax.solve(change(in_utm()), disc="3km")
    assert re.search(cause, tetromax.solve(change(in_utm()), disc=3).notes[-1])


def test_shapes_with_a_projection_are_refused_on_a_grid_with_none():
    with pytest.raises(ValueError, match="map"):
        tetromax.solve(
            np.ones((9, 9)), within=geopandas.GeoSeries([shapely.box(1, 1, 5, 5)], crs=4326)
        )


def test_a_netcdf_variable_keeps_its_mask(tmp_path):
    with netCDF4.Dataset(tmp_path / "rain.nc", "w") as file:
        file.createDimension("side", 2)
        rain = file.createVariable("rain", "f4", ("side", "side"), fill_value=1e20)
        rain[:] = np.ma.masked_equal([[1, 0], [3, 2]], 0)
        assert tetromax.solve(rain, size=1).sum == 3


def test_a_scale_that_is_not_applied_gets_a_warning():
    packed = xarray.DataArray([[1, 2]], attrs={"scale_factor": 0.1})
    with pytest.warns(tetromax.IntentWarning, match="mask_and_scale=True"):
        tetromax.solve(packed, size=1)


@pytest.mark.parametrize("keyword", ["method", "time_limit", "transform"])
def test_a_wrong_type_names_its_keyword(keyword):
    with pytest.raises(TypeError, match=f"^{keyword} must be"):
        tetromax.solve([[1]], size=1, **{keyword: [1]})


@pytest.mark.parametrize("across", [1, -1])
@pytest.mark.parametrize("down", [1, -1])
@pytest.mark.parametrize("dims", [("y", "x"), ("x", "y")])
def test_a_mask_may_run_in_other_directions_than_its_grid(dims, down, across):
    grid = in_utm()
    low = (grid < grid.median())[::down, ::across].transpose(*dims)
    wanted = tetromax.solve(grid, size=3, within=(grid < grid.median()).values)
    assert tetromax.solve(grid, size=3, within=low) == wanted


def test_an_array_that_does_not_fit_is_told_how_to():
    grid = in_utm()
    coarse = (grid > 0).astype("uint8")[::2, ::2]
    with pytest.raises(ValueError, match=r"mask\.rio\.reproject_match\(grid\)"):
        tetromax.solve(grid, within=coarse)
    assert tetromax.solve(grid, within=coarse.rio.reproject_match(grid)).optimal
