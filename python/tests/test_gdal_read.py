"""Every value read from a GeoTIFF is GDAL's, or the file is refused with a line that works."""

import gzip
import re
import struct
import subprocess

import numpy as np
import pytest
import rasterio
import rasterio.shutil
from gdal_tools import NORTH_UP, TRANSFORMS, follow_advice, noise, report, run, write
from rasterio.control import GroundControlPoint
from rasterio.enums import ColorInterp

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

TYPES = "uint8 int8 uint16 int16 uint32 int32 uint64 int64 float32 float64".split()
TILED = {"tiled": True, "blockxsize": 16, "blockysize": 16}
LAYOUTS = {
    "one strip": {"blockysize": 21},
    "strips": {"blockysize": 4},
    "tiles": TILED,
    "big-endian tiles": {**TILED, "endianness": "big"},
    "big-endian BigTIFF strips": {"blockysize": 4, "bigtiff": "yes", "endianness": "big"},
}


def gdal_values(path, band=1):
    with rasterio.open(path) as file:
        values = file.read(band, masked=True)
        scale, offset = file.scales[band - 1], file.offsets[band - 1]
    if (scale, offset) != (1, 0):
        values = values.astype(float) * scale + offset
    return np.ma.masked_where(np.isnan(values.data), values)


def assert_reads(expected, *args, stdin=b""):
    """Lists every cell that is not missing, as the best placements of one cell."""
    listed = report(*args, "-k", 1, "--top", expected.size, "--allow-overlap", stdin=stdin)
    assert (listed["rows"], listed["cols"]) == expected.shape
    found = {tuple(placement["cells"][0]): placement["sum"] for placement in listed["placements"]}
    present = zip(*np.nonzero(~np.ma.getmaskarray(expected)), strict=True)
    wanted = {(int(row), int(col)): expected[row, col].item() for row, col in present}
    assert found == (pytest.approx(wanted, rel=1e-14) if expected.dtype.kind == "f" else wanted)


def assert_equals_gdal(path, band=None):
    assert_reads(gdal_values(path, band or 1), path, *(["--band", band] if band else []))


def patch_tag(path, code, value):
    """Sets the one number of a tag in the first directory of a little-endian TIFF."""
    data = bytearray(path.read_bytes())
    (start,) = struct.unpack_from("<I", data, 4)
    entries = range(start + 2, start + 2 + 12 * struct.unpack_from("<H", data, start)[0], 12)
    (entry,) = (at for at in entries if struct.unpack_from("<H", data, at) == (code,))
    struct.pack_into("<HII", data, entry + 2, 4, 1, value)
    path.write_bytes(data)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "map.tif"


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", TYPES)
def test_types_and_predictors(path, dtype, layout):
    for predictor in [1, 2, 3] if dtype.startswith("float") else [1, 2]:
        write(path, noise(dtype), compress="deflate", predictor=predictor, **LAYOUTS[layout])
        assert_equals_gdal(path)


@pytest.mark.parametrize("interleave", ["pixel", "band"])
@pytest.mark.parametrize("layout", ["strips", "tiles"])
@pytest.mark.parametrize(
    "compress", ["none", "lzw", "deflate", "zstd", "packbits", "lerc", "lerc_deflate", "lerc_zstd"]
)
def test_compressions_and_bands(path, compress, layout, interleave):
    for dtype, predictor in [("uint8", 2), ("int16", 2), ("float32", 3), ("float64", 3)]:
        options = {"compress": compress, "predictor": predictor, "interleave": interleave}
        write(path, noise(dtype, bands=3), **options, **LAYOUTS[layout])
        assert_equals_gdal(path, band=2)


@pytest.mark.parametrize("bits", [1, 2, 7, 12])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_packed_bits(path, bits, layout):
    values = noise("uint8" if bits < 8 else "uint16", bands=2) % 2**bits
    assert_equals_gdal(write(path, values, nbits=bits, **LAYOUTS[layout]), band=2)


@pytest.mark.parametrize("error", [0, 0.5])
def test_lerc_with_gaps_and_loss(path, error):
    values = noise("float32")
    values[values > 800] = np.nan
    assert_equals_gdal(write(path, values, compress="lerc", max_z_error=error, **TILED))


def test_a_palette_and_inverted_grey_give_the_stored_numbers(path):
    palette = {index: (255 - index, 0, 0, 255) for index in range(256)}
    assert_equals_gdal(write(path, noise("uint8"), lambda file: file.write_colormap(1, palette)))
    assert_equals_gdal(write(path, noise("uint8"), photometric="miniswhite"))


def test_a_predictor_means_nothing_without_a_compression_that_knows_it(path):
    write(path, np.zeros((1, 4, 4), "uint8"), compress="lzw", predictor=2)
    path.write_bytes(path.read_bytes() + bytes(range(16)))
    for code, value in [(259, 1), (273, path.stat().st_size - 16), (279, 16)]:
        patch_tag(path, code, value)
    assert gdal_values(path).ravel().tolist() == list(range(16))
    assert_equals_gdal(path)


@pytest.mark.parametrize(
    ("dtype", "nodata", "near"),
    [
        ("uint8", 0, 1),
        ("int16", -9999, -9998),
        ("int16", 1.6, 1),
        ("uint32", 2**32 - 1, 2**32 - 2),
        ("float32", -9999.9, -9999.901),
        ("float32", 0, 1e-30),
        ("float32", -3.402823e38, -3.4028235e38),
        ("float32", 1e20, 1.001e20),
        ("float32", np.nan, 0),
        ("float32", -np.inf, -3e38),
        ("float64", -9999.9, np.float32(-9999.9)),
        ("float64", -1.7976931348623157e308, -1e280),
    ],
)
def test_nodata(path, dtype, nodata, near):
    values = noise(dtype)
    values[0, 3, :9], values[0, 5, :9] = nodata, near
    assert gdal_values(write(path, values, nodata=nodata)).mask[3, :9].all()
    assert_equals_gdal(path)


@pytest.mark.parametrize("nodata", [None, 0, 7])
@pytest.mark.parametrize("layout", ["strips", "tiles"])
@pytest.mark.parametrize("compress", ["none", "deflate", "lerc"])
def test_sparse_blocks(path, nodata, layout, compress):
    values = noise("float32", bands=2)
    values[1, :16] = nodata or 0
    options = {"sparse_ok": True, "interleave": "band", "compress": compress, **LAYOUTS[layout]}
    with rasterio.open(write(path, values, nodata=nodata, **options)) as file:
        assert file.get_tag_item("BLOCK_OFFSET_0_0", "TIFF", 2) is None
    assert_equals_gdal(path, band=1)
    assert_equals_gdal(path, band=2)


def add_mask(file):
    file.write_mask(np.random.default_rng(2).random(file.shape) < 0.7)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_internal_mask(path, layout):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        write(path, noise("int16", bands=2), add_mask, **LAYOUTS[layout])
    assert gdal_values(path, 2).mask.any()
    assert_equals_gdal(path, band=2)


def test_a_mask_and_nodata_both_count(path):
    values = noise("int16") % 3
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        write(path, values, add_mask, nodata=0)
    assert_reads(np.ma.masked_equal(gdal_values(path), 0), path)


@pytest.mark.parametrize("dtype", ["uint8", "uint16", "float32"])
def test_alpha(path, dtype):
    values = noise(dtype, bands=2)
    values[1] = values[1] // 1 % 3
    write(path, values, alpha="yes")
    # GDAL's own mask heeds no alpha of floats, which gdalwarp -dstalpha writes all the same.
    assert_reads(np.ma.masked_where(values[1] == 0, values[0]), path)
    assert_equals_gdal(path, band=2)


def test_the_fourth_band_of_bytes_is_alpha_only_if_gdal_takes_it_so(path):
    def plain(file):
        file.colorinterp = [ColorInterp.gray, *[ColorInterp.undefined] * 3]

    for finish, is_masked in [(None, True), (plain, False)]:
        write(path, noise("uint8", bands=4) % 5, finish)
        assert gdal_values(path, 3).mask.any() == is_masked
        assert_equals_gdal(path, band=3)


def add_scaling(file):
    file.scales, file.offsets = [0.01, 1, -2][: file.count], [-273.15, 5, 0][: file.count]


@pytest.mark.parametrize("dtype", ["uint16", "float32"])
def test_scale_and_offset(path, dtype):
    values = noise(dtype, bands=3)
    values[:, 2] = 9
    write(path, values, add_scaling, nodata=9)
    for band in [1, 2, 3]:
        assert_equals_gdal(path, band)


@pytest.mark.parametrize("version", ["1.0", "1.1"])
def test_the_scale_of_heights(path, version):
    source = write(path.with_name("source.tif"), noise("int16"), add_scaling)
    options = ["-a_srs", "EPSG:32652+5773", "-co", f"GEOTIFF_VERSION={version}"]
    subprocess.run(["gdal_translate", "-q", *options, source, path], check=True)
    assert b'role="scale"' not in path.read_bytes()
    assert_equals_gdal(path)


def test_the_users_nodata_is_a_stored_or_a_scaled_number(path):
    values = noise("uint16")
    values[0, 1] = 65535
    write(path, values, add_scaling)
    for marker in [65535, 382.2]:
        assert_reads(np.ma.masked_greater(gdal_values(path), 382.199), path, "--nodata", marker)


@pytest.mark.parametrize("compress", ["none", "lzw", "zstd", "lerc"])
def test_a_cog_with_overviews_and_a_mask(path, compress):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        source = write(path.with_name("source.tif"), noise("float32", rows=140, cols=9), add_mask)
    rasterio.shutil.copy(source, path, driver="COG", blocksize=128, compress=compress)
    with rasterio.open(path) as file:
        assert file.overviews(1)
    assert_equals_gdal(path)
    assert report("info", path)["notes"] == []


def test_from_a_pipe_and_gzipped(path):
    data = write(path, noise("float32"), compress="lzw", **TILED).read_bytes()
    assert_reads(gdal_values(path), stdin=data)
    assert_reads(gdal_values(path), stdin=gzip.compress(data))


@pytest.mark.parametrize("layout", [{}, {"blockysize": 700}, {"tiled": True}])
@pytest.mark.parametrize("compress", ["none", "deflate"])
def test_a_map_of_many_batches_gives_the_answer_of_its_array(path, layout, compress):
    values = noise("int32", rows=700, cols=600)
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        write(path, values, add_mask, compress=compress, **layout)
    np.save(array := path.with_suffix(".npy"), gdal_values(path).astype(float).filled(np.nan))
    assert report("info", path)["sum"] == gdal_values(path).sum()
    for threads in [1, 3]:
        assert run(path, "--top", 5, "--threads", threads) == run(array, "--top", 5)


@pytest.mark.parametrize("nodata", [None, 0])
def test_as_a_footprint(path, nodata):
    write(path, np.array([[[1, 1, 1], [0, 1, 0]]], "uint8"), nodata=nodata)
    board = b"2 4\n1 2 3 4\n5 6 7 8\n"
    assert run("--footprint", path, "--orient", "fixed", stdin=board)[:2] == (0, "16\n")


@pytest.mark.parametrize("area_or_point", ["Area", "Point"])
@pytest.mark.parametrize("transform", TRANSFORMS)
def test_coordinates(path, transform, area_or_point):
    def add_raster_type(file):
        file.update_tags(AREA_OR_POINT=area_or_point)

    write(path, noise("int16"), add_raster_type, transform=TRANSFORMS[transform])
    (best,) = report(path)["placements"]
    found = report("info", path)["map"]
    with rasterio.open(path) as file:
        centres = [file.xy(*cell) for cell in best["cells"]]
        corners = np.array([file.transform * (col, row) for col in (0, 37) for row in (0, 21)])
        assert found["transform"] == pytest.approx(file.transform.to_gdal(), rel=1e-14)
        assert (found["cell_width"], found["cell_height"]) == pytest.approx(file.res)
    assert np.array(best["coordinates"]) == pytest.approx(np.array(centres), rel=1e-14)
    assert found["extent"] == pytest.approx([*corners.min(axis=0), *corners.max(axis=0)], rel=1e-14)


@pytest.mark.parametrize(
    ("crs", "version", "epsg", "unit"),
    [
        ("EPSG:32652", "1.0", 32652, "m"),
        ("EPSG:32652", "1.1", 32652, "m"),
        ("EPSG:26910+5703", "1.1", 26910, "m"),
        ("EPSG:2263", "1.0", 2263, "US ft"),
        ("EPSG:2263", "1.1", 2263, "US ft"),
        ("EPSG:2222", "1.0", 2222, "ft"),
        ("EPSG:2222", "1.1", 2222, "ft"),
        ("EPSG:6539+6360", "1.1", 6539, "US ft"),
        ("EPSG:2314", "1.0", 2314, "units of 0.3048 m"),
        ("EPSG:4326", "1.0", 4326, "degrees"),
        ("EPSG:4269", "1.1", 4269, "degrees"),
        ("+proj=longlat +R=6000000", "1.0", None, "degrees"),
        ("+proj=laea +lat_0=45 +lon_0=-100 +units=km", "1.0", None, "km"),
        ("+proj=laea +lat_0=45 +lon_0=-100 +to_meter=2.5", "1.0", None, "units of 2.5000 m"),
        ("+proj=moll", "1.0", None, "m"),
        ("+proj=moll +units=ft", "1.0", None, "ft"),
        (None, "1.0", None, None),
    ],
)
def test_projections(path, crs, version, epsg, unit):
    found = report("info", write(path, noise("uint8"), crs=crs, geotiff_version=version))["map"]
    assert (found["epsg"], found["unit"]) == (epsg, unit)


@pytest.mark.parametrize(("crs", "cells"), [("EPSG:32652", 11), ("EPSG:2263", 120), (None, 11)])
def test_a_hectare_in_cells_of_30_units(path, crs, cells):
    # In New York for one projection, and near the equator for the other.
    corner = rasterio.Affine(30, 0, 7e5, 0, -30, 2e5)
    write(path, np.ones((1, 21, 37), "uint8"), crs=crs, transform=corner, geotiff_version="1.1")
    assert report(path, "-k", "1ha", "--compact")["placements"][0]["sum"] == cells


def test_a_negative_height_of_cells_still_means_north_up(path):
    data = write(path, noise("uint8")).read_bytes()
    scale, negated = struct.pack("<3d", 30, 30, 0), struct.pack("<3d", 30, -30, 0)
    assert scale in data
    path.write_bytes(data.replace(scale, negated))
    with rasterio.open(path) as file:
        assert report("info", path)["map"]["transform"] == [*file.transform.to_gdal()]


def test_a_plain_tiff_has_no_map(path):
    assert_equals_gdal(write(path, noise("uint8"), crs=None, transform=None))
    assert report("info", path)["map"] is None


def add_nodata_colour(file):
    file.update_tags(NODATA_VALUES="1 0 1")


@pytest.mark.parametrize(
    ("name", "values", "options"),
    [
        ("JPEG", noise("uint8"), {"compress": "jpeg", "finish": add_mask}),
        ("JPEG", noise("uint8", 3) * 0, {"compress": "jpeg", "photometric": "ycbcr"}),
        ("WebP", noise("uint8", 3), {"compress": "webp", "webp_lossless": True}),
        ("LZMA", noise("int16"), {"compress": "lzma", "finish": add_scaling}),
        ("fax", noise("uint8") % 2, {"compress": "ccittfax4", "nbits": 1}),
        ("big-endian", noise("int16"), {"compress": "lerc", "endianness": "big"}),
        ("16 bits", noise("float32"), {"nbits": 16}),
        ("24 bits", noise("uint32") >> 8, {"nbits": 24}),
        ("CMYK", noise("uint8", 4), {"photometric": "cmyk"}),
        ("nodata colour", noise("uint8", 3) % 2, {"finish": add_nodata_colour}),
        ("LERC", noise("uint8", 4) % 2 * 255, {"compress": "lerc"}),
    ],
)
def test_a_refusal_names_the_cause_and_its_advice_works(path, name, values, options):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        write(path, values, **options)
    code, out, err = run(path, "--band", 1)
    assert (code, out) == (2, "") and name in err
    assert_reads(gdal_values(path), follow_advice(err, path), "--band", 1)


def test_complex_numbers_are_refused(path):
    code, _, err = run(write(path, noise("float32") + np.complex64(1j)))
    assert code == 2 and "complex" in err
    assert_reads(noise("float32")[0], follow_advice(err, path))


def test_files_beside_the_map_are_named_and_can_be_joined(path):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=False):
        write(path, noise("int16"), add_mask)
    code, _, err = run(path)
    assert code == 2 and ".msk" in err
    assert_reads(gdal_values(path), follow_advice(err, path))

    other = write(path.with_name("b.tif"), noise("int16") % 3)
    band = '<PAMRasterBand band="1"><NoDataValue>0</NoDataValue></PAMRasterBand>'
    other.with_name("b.tif.aux.xml").write_text(f"<PAMDataset>{band}</PAMDataset>")
    code, _, err = run(other)
    assert code == 2 and ".aux.xml" in err
    assert_reads(gdal_values(other), follow_advice(err, other))

    other = write(path.with_name("c.tif"), noise("int16"), profile="baseline", tfw=True)
    other.with_name("c.tif.aux.xml").unlink()
    code, _, err = run(other)
    assert code == 0 and ".tfw" in err
    assert report("info", follow_advice(err, other))["map"]["transform"] == [*NORTH_UP.to_gdal()]


@pytest.mark.parametrize("ending", [".tifw", ".wld"])
def test_every_world_file_is_named(path, ending):
    write(path, noise("int16"), profile="baseline", tfw=True)
    path.with_name("map.tif.aux.xml").unlink()
    path.with_suffix(".tfw").rename(path.with_suffix(ending))
    err = run(path)[2]
    assert ending in err
    assert report("info", follow_advice(err, path))["map"]["transform"] == [*NORTH_UP.to_gdal()]


def test_a_nodata_value_that_is_only_repeated_beside_the_map_changes_nothing(path):
    write(path, noise("int16"), nodata=-9999)
    repeated = "<PAMDataset><NoDataValue>-9.99900000000000E+03</NoDataValue></PAMDataset>"
    path.with_name("map.tif.aux.xml").write_text(repeated)
    assert run(path)[::2] == (0, "")


def test_statistics_beside_the_map_draw_no_warning(path):
    subprocess.run(["gdalinfo", "-stats", write(path, noise("uint8"))], capture_output=True)
    assert path.with_name("map.tif.aux.xml").exists() and run(path)[2] == ""


@pytest.mark.parametrize("text", [b"1.#QNAN", b"-1.#IND", b"-nan(ind)"])
def test_nan_as_windows_prints_it(path, text):
    write(path, noise("float32"), nodata=-123456789)
    path.write_bytes(re.sub(rb"-1234567\d\d", text.ljust(10, b"\0"), path.read_bytes()))
    assert text in path.read_bytes()
    assert_reads(noise("float32")[0], path)


def test_a_sample_format_with_no_value_is_refused(path):
    data = write(path, noise("float32")).read_bytes()
    path.write_bytes(data.replace(struct.pack("<HHI", 339, 3, 1), struct.pack("<HHI", 339, 3, 0)))
    code, _, err = run(path)
    assert code == 2 and "339" in err


def test_more_images_and_control_points_get_a_warning(path):
    write(path, noise("uint8"))
    write(path, noise("int16"), append_subdataset=True)
    assert_equals_gdal(path)
    assert_reads(noise("int16")[0], follow_advice(run(path)[2], path))

    corners = [(0, 0), (0, 37), (21, 0)]
    points = [GroundControlPoint(row, col, *NORTH_UP * (col, row)) for row, col in corners]
    other = write(path.with_name("b.tif"), noise("uint8"), transform=None, gcps=points)
    path.with_name("converted.tif").unlink()
    assert report("info", other)["map"] is None
    assert report("info", follow_advice(run(other)[2], other))["map"]["epsg"] == 32652
