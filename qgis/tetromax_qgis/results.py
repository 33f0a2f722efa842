"""A solution, as the layers of an algorithm."""

import json
from collections.abc import Iterable
from typing import Any

from qgis.core import (
    Qgis,
    QgsFeature,
    QgsField,
    QgsFields,
    QgsFillSymbol,
    QgsGeometry,
    QgsJsonUtils,
    QgsMarkerSymbol,
    QgsPalLayerSettings,
    QgsPointXY,
    QgsProcessingLayerPostProcessorInterface,
    QgsProperty,
    QgsSingleSymbolRenderer,
    QgsSymbolLayer,
    QgsTextFormat,
    QgsVectorLayerSimpleLabeling,
)
from qgis.PyQt.QtCore import QMetaType

from tetromax import Solution

COLUMNS = {
    "rank": QMetaType.Type.Int,
    "sum": QMetaType.Type.Double,
    "hectares": QMetaType.Type.Double,
    "proven": QMetaType.Type.Bool,
}

# The first is red, and later ranks fade to orange.
COLOUR = "color_hsla(scale_linear(rank, 1, max(maximum(rank), 2), 0, 40), 90, 50, {alpha})"


def columns(of_candidates: Iterable[Any] = ()) -> Any:
    every = QgsFields()
    for name, kind in COLUMNS.items():
        every.append(QgsField(name, kind))
    for column in map(QgsField, of_candidates):
        # A GeoPackage would take "fid" for its own key.
        while column.name().lower() == "fid" or every.lookupField(column.name()) >= 0:
            column.setName(f"site_{column.name()}")
        every.append(column)
    return every


def feature(geometry: Any, attributes: list[Any]) -> Any:
    made = QgsFeature()
    made.setGeometry(geometry)
    made.setAttributes(attributes)
    return made


def polygons(solution: Solution) -> list[Any]:
    made = []
    for found in solution.__geo_interface__["features"]:
        geometry = QgsJsonUtils.geometryFromGeoJson(json.dumps(found["geometry"]))
        geometry.convertToMultiType()
        made.append(feature(geometry, [found["properties"].get(name) for name in COLUMNS]))
    return made


def centres(solution: Solution, outlines: list[Any], candidates: list[Any]) -> list[Any]:
    """Each lies at the centre of its cell, and has the attributes of its candidate."""
    made = []
    for disc, outline in zip(solution.placements, outlines, strict=True):
        own = candidates[disc.site["number"]].attributes() if disc.site else []
        point = QgsGeometry.fromPointXY(QgsPointXY(*disc.centre_coordinates or ()))
        made.append(feature(point, outline.attributes() + own))
    return made


class Styler(QgsProcessingLayerPostProcessorInterface):
    def postProcessLayer(self, layer: Any, context: Any, feedback: Any) -> None:
        is_point = layer.geometryType() == Qgis.GeometryType.Point
        if is_point:
            symbol = QgsMarkerSymbol.createSimple({"size": "2.4", "outline_color": "white"})
        else:
            symbol = QgsFillSymbol.createSimple({"outline_width": "0.6"})
        set_property, colours = (
            symbol.symbolLayer(0).setDataDefinedProperty,
            QgsSymbolLayer.Property,
        )
        set_property(
            colours.FillColor,
            QgsProperty.fromExpression(COLOUR.format(alpha=255 if is_point else 70)),
        )
        if not is_point:
            set_property(colours.StrokeColor, QgsProperty.fromExpression(COLOUR.format(alpha=255)))
        layer.setRenderer(QgsSingleSymbolRenderer(symbol))

        text, labels = QgsTextFormat(), QgsPalLayerSettings()
        text.setSize(12)
        text.buffer().setEnabled(True)
        labels.fieldName = "rank"
        labels.setFormat(text)
        layer.setLabeling(QgsVectorLayerSimpleLabeling(labels))
        layer.setLabelsEnabled(True)


# QGIS holds no reference to a styler's Python half, so these do.
STYLERS: list[Styler] = []


def styler() -> Styler:
    STYLERS.append(Styler())
    return STYLERS[-1]
