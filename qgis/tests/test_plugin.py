"""The plugin against the command."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal, ogr
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsMapRendererSequentialJob,
    QgsMapSettings,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsRasterLayer,
    QgsRasterRange,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QSize
from qgis.PyQt.QtGui import QImage, QPainter
from qgis.PyQt.QtWidgets import QComboBox

gdal.UseExceptions()
# It is a copy, since QGIS writes its statistics beside a file.
SCRATCH = tempfile.TemporaryDirectory()
HABITAT = Path(shutil.copy(Path(__file__).parents[2] / "examples/habitat.tif", SCRATCH.name))


def command(*args):
    words = [os.environ["TETROMAX"], *map(str, args), "--json", "--brief"]
    return json.loads(subprocess.run(words, capture_output=True).stdout)


def sums(report):
    return [placement["sum"] for placement in report["placements"]]


def column(path, name):
    source = ogr.Open(str(path))
    return [feature[name] for feature in source.GetLayer()]


def geojson(path, geometries):
    features = [
        {"type": "Feature", "properties": {"name": f"의원 {number}"}, "geometry": geometry}
        for number, geometry in enumerate(geometries)
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return path


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """The command's masks are GeoJSON, and the plugin's are in other formats and projections."""
    folder = tmp_path_factory.mktemp("data") / "지도 자료"
    folder.mkdir()
    shutil.copy(HABITAT, folder / "서식지 1.tif")
    places = np.random.default_rng(1).uniform((129.46, 36.74), (129.67, 36.86), (60, 2)).tolist()
    points = [{"type": "Point", "coordinates": place} for place in places]
    ring = [[129.5, 36.75], [129.66, 36.76], [129.64, 36.85], [129.48, 36.84], [129.5, 36.75]]
    for name, geometries, other, crs in [
        ("sites", points[3:], "gpkg", "EPSG:5179"),
        ("old", points[:3], "shp", "EPSG:4326"),
        ("county", [{"type": "Polygon", "coordinates": [ring]}], "gpkg", "EPSG:5186"),
    ]:
        source = geojson(folder / f"{name}.geojson", geometries)
        gdal.VectorTranslate(str(folder / f"{name}.{other}"), str(source), dstSRS=crs)
    gdal.VectorTranslate(str(folder / "same.geojson"), str(folder / "county.gpkg"))
    return folder


def test_best_regions(profile, files):
    asked = {"AREA": 50, "COUNT": 3, "APART": 2000, "GOAL": 1, "WITHIN": files / "county.gpkg"}
    ran = profile.run(
        "bestregions", INPUT=files / "서식지 1.tif", OUTPUT=files / "결과 1.gpkg", **asked
    )
    wanted = command(
        HABITAT,
        "-k50ha",
        "--compact",
        "--top=3",
        "--apart=2km",
        "--min",
        "--within",
        files / "same.geojson",
    )
    assert column(files / "결과 1.gpkg", "sum") == sums(wanted)
    assert column(files / "결과 1.gpkg", "hectares") == [50] * 3
    assert ran["results"]["PROVEN"] and ran["results"]["TOTAL"] == sum(sums(wanted))
    assert any("50 cells" in note for note in ran["log"]["info"])


@pytest.mark.parametrize(
    ("name", "options"),
    [("plain.tif", ""), ("map.nc", ""), ("lerc.tif", "-co COMPRESS=LERC"), ("map.vrt", "")],
)
def test_best_circles_on_any_raster(profile, files, name, options):
    gdal.Translate(str(files / name), str(HABITAT), options=options)
    asked = {"RADIUS": 750, "COUNT": 2, "EXCLUDE": files / "county.gpkg"}
    asked["OUTPUT"] = files / f"{name}.shp"
    ran = profile.run("bestcircles", INPUT=files / name, **asked)["results"]
    wanted = command(
        HABITAT, "--disc=750m", "--top=2", "--overhang", "--exclude", files / "same.geojson"
    )
    assert column(ran["OUTPUT"], "sum") == sums(wanted)


def test_smallest_circle(profile):
    ran = profile.run("smallestcircle", INPUT=HABITAT, SHARE=40)["results"]
    wanted = command(HABITAT, "--reach=40%")
    assert (ran["FOUND_RADIUS"], ran["COVERAGE"]) == pytest.approx(
        (wanted["radius"], 100 * wanted["share"])
    )


@pytest.mark.parametrize(
    ("asked", "flag"), [({"SITES": 5}, "--top=5"), ({"SHARE": 40}, "--reach=40%")]
)
def test_cover(profile, files, tmp_path, asked, flag):
    layers = {
        "CANDIDATES": files / "sites.gpkg",
        "EXISTING": files / "old.shp",
        "CENTRES": tmp_path / "c.gpkg",
    }
    ran = profile.run("cover", INPUT=HABITAT, RADIUS=2000, **layers, **asked)["results"]
    masks = ["--centres", files / "sites.geojson", "--existing", files / "old.geojson"]
    wanted = command(HABITAT, "--disc=2km", "--cover", flag, *masks)
    assert column(ran["CENTRES"], "name") == [disc["site"]["name"] for disc in wanted["placements"]]
    assert [ran["TOTAL"], ran["BEFORE"], ran["COVERAGE"]] == pytest.approx(
        [wanted["total"], wanted["before"], 100 * wanted["coverage"]]
    )


def test_a_mask_is_brought_to_a_projection_that_only_qgis_knows(profile, files):
    gdal.Warp(str(files / "eckert.tif"), str(HABITAT), dstSRS="ESRI:54012")
    gdal.VectorTranslate(
        str(files / "eckert.geojson"),
        str(files / "county.geojson"),
        options="-t_srs ESRI:54012 -segmentize 0.001",
    )
    ran = profile.run(
        "bestregions", INPUT=files / "eckert.tif", AREA=20, WITHIN=files / "county.gpkg"
    )
    inside = gdal.Warp(
        "", str(files / "eckert.tif"), format="MEM", cutlineDSName=str(files / "county.gpkg")
    )
    gdal.Translate(str(files / "cut.tif"), inside)
    assert ran["results"]["TOTAL"] == sums(command(files / "cut.tif", "-k20ha", "--compact"))[0]
    refusal = profile.attempt("bestcircles", INPUT=files / "eckert.tif").stderr
    assert "Warp (reproject)" in refusal and "map_unit" not in refusal


def test_remarks_speak_of_the_dialog(profile):
    assert (
        '"Number of sites" or "Share to reach (%)"'
        in profile.attempt("cover", INPUT=HABITAT).stderr
    )
    (warning,) = profile.run("bestcircles", INPUT=HABITAT, OVERHANG=False)["log"]["warning"]
    assert '"Count cells with no data as" at 0' in warning and "fill" not in warning


def test_an_unproven_answer_says_so(profile):
    ran = profile.run("cover", INPUT=HABITAT, RADIUS=900, SITES=60, TIME_LIMIT=300)
    assert not ran["results"]["PROVEN"] and ran["results"]["BOUND"] > ran["results"]["TOTAL"]
    assert "not proven" in ran["log"]["warning"][0]


def test_a_zip_for_another_platform_says_so(fresh_profile):
    plugin = fresh_profile.plugins / "tetromax_qgis"
    (core,) = plugin.glob("lib/tetromax/_core*.so")
    core.rename(core.with_name("_core.pyd"))
    (plugin / "platform.txt").write_text("windows-x86_64\n")
    assert "This zip is for windows-x86_64" in fresh_profile.enable().stderr


def run_here(app, name, context, **inputs):
    algorithm = app.processingRegistry().createAlgorithmById(f"tetromax:{name}")
    inputs = {"OUTPUT": "memory:"} | inputs
    return algorithm.run(inputs, context, QgsProcessingFeedback(), catchExceptions=False)[0]


@pytest.fixture
def context(app):
    made = QgsProcessingContext()
    made.setProject(QgsProject.instance())
    return made


@pytest.mark.parametrize("least", [9, 7])
@pytest.mark.parametrize("kind", [gdal.GDT_Byte, gdal.GDT_Float32])
def test_what_is_set_by_hand_on_a_layer_counts(app, context, tmp_path, kind, least):
    path = str(tmp_path / "bare.tif")
    with gdal.GetDriverByName("GTiff").Create(path, 4, 1, 2, kind) as made:
        made.SetGeoTransform([5e5, 100, 0, 4e6, 0, -100])
        made.GetRasterBand(2).WriteArray(np.array([[1, 9, 8, 2]]))
    layer = QgsRasterLayer(path)
    layer.setCrs(QgsCoordinateReferenceSystem("EPSG:32652"))
    layer.dataProvider().setUserNoDataValue(2, [QgsRasterRange(least, 9)])
    ran = run_here(app, "bestregions", context, INPUT=layer, BAND=2, AREA=1)
    assert ran["TOTAL"] == (8 if least == 9 else 2)


def test_selected_features_only(app, context, files):
    sites = QgsProject.instance().addMapLayer(QgsVectorLayer(str(files / "sites.gpkg")))
    sites.selectByExpression("name = '의원 7'")
    selected = QgsProcessingFeatureSourceDefinition(sites.id(), selectedFeaturesOnly=True)
    ran = run_here(
        app, "bestcircles", context, INPUT=str(HABITAT), CANDIDATES=selected, CENTRES="memory:"
    )
    assert [one["name"] for one in context.getMapLayer(ran["CENTRES"]).getFeatures()] == ["의원 7"]


def test_the_interface_stays_alive_and_cancel_ends_the_work(app, context):
    algorithm = app.processingRegistry().algorithmById("tetromax:cover")
    asked = {
        "INPUT": str(HABITAT),
        "RADIUS": 900,
        "SITES": 60,
        "TIME_LIMIT": 0,
        "OUTPUT": "memory:",
    }
    feedback, ends = QgsProcessingFeedback(), []
    task = QgsProcessingAlgRunnerTask(algorithm, asked, context, feedback)
    task.executed.connect(lambda is_done, _: ends.append(is_done))
    app.taskManager().addTask(task)
    while not ends:
        app.processEvents()
        time.sleep(0.01)
        if feedback.progress() > 0:
            feedback.cancel()
    assert ends == [False]


def test_a_dialog_gives_metres_hectares_and_milliseconds(app):
    from processing.gui.AlgorithmDialog import AlgorithmDialog

    QgsProject.instance().addMapLayer(QgsRasterLayer(str(HABITAT)))
    dialog = AlgorithmDialog(app.processingRegistry().createAlgorithmById("tetromax:bestregions"))
    dialog.setParameters({"APART": 3})
    dialog.show()
    for units in dialog.findChildren(QComboBox):
        units.setCurrentText("kilometers")
        units.setCurrentText("square kilometers")
    given = dialog.createProcessingParameters()
    assert (given["APART"], given["AREA"], given["TIME_LIMIT"]) == (3000, 100 * 100, 60_000)


def test_results_come_styled(app, context, files):
    """It also draws the picture of the manual."""
    from processing.core.Processing import Processing
    from processing.gui.AlgorithmDialog import AlgorithmDialog
    from processing.gui.Postprocessing import handleAlgorithmResults

    project = QgsProject.instance()
    project.removeAllMapLayers()
    raster = project.addMapLayer(QgsRasterLayer(str(HABITAT), "habitat"))
    loaded = {
        name: QgsProcessingOutputLayerDefinition("memory:", project)
        for name in ("CENTRES", "OUTPUT")
    }
    run_here(app, "cover", context, INPUT=raster, RADIUS=2000, SITES=5, **loaded)
    Processing.initialize()
    algorithm = app.processingRegistry().createAlgorithmById("tetromax:cover")
    assert handleAlgorithmResults(algorithm, context, QgsProcessingFeedback())
    layers = [project.mapLayersByName(name)[0] for name in ("Centres", "Cover")]
    assert all(layer.labelsEnabled() for layer in layers)

    settings = QgsMapSettings()
    settings.setLayers([*layers, raster])
    settings.setDestinationCrs(raster.crs())
    settings.setExtent(raster.extent())
    settings.setOutputSize(QSize(620, 640))
    job = QgsMapRendererSequentialJob(settings)
    job.start()
    job.waitForFinished()
    dialog = AlgorithmDialog(algorithm)
    dialog.setParameters({"RADIUS": 2000, "SITES": 5})
    dialog.resize(760, 640)
    both = QImage(1380, 640, QImage.Format.Format_RGB32)
    painter = QPainter(both)
    painter.drawPixmap(0, 0, dialog.grab())
    painter.drawImage(760, 0, job.renderedImage())
    painter.end()
    assert both.save(str(Path(os.environ["PICTURES"], "qgis.png")))
