"""Layers of QGIS, as the package takes grids and masks."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsGeometry,
    QgsProcessingException,
    QgsRectangle,
)

# So many cells are read between two looks at Cancel.
STRIP_CELLS = 2_000_000

# QGIS bends no edge, so each is cut to this share of its shape's length before it is projected.
LONGEST_EDGE = 0.001

# What an .aux.xml may hold besides the statistics that QGIS itself writes there.
OVERRULING = re.compile(rb"<(NoDataValue|Scale|Offset|SRS|GeoTransform|GCPList|GeodataXform)")


def crs_text(crs: Any) -> str:
    """A code says more than a text does, such as the shift of its datum."""
    return str(crs.authid() if crs.authid().startswith("EPSG:") else crs.toWkt())


class Transform(NamedTuple):
    """It stands in for an `Affine`, which QGIS does not bring."""

    numbers: tuple[float, ...]

    def to_gdal(self) -> tuple[float, ...]:
        return self.numbers


class Raster:
    """A band, with the CRS and the missing values that its layer has. Any thread may read it."""

    def __init__(self, layer: Any, band: int) -> None:
        self.provider, self.band, self.crs = layer.dataProvider().clone(), band, layer.crs()
        self.rows, self.cols, self.extent = layer.height(), layer.width(), layer.extent()
        if self.rows == 0:
            raise QgsProcessingException("The raster has no cells of its own. Save it as a file.")
        if not self.crs.isValid():
            raise QgsProcessingException(
                "The raster has no CRS. Set one in the layer's properties."
            )

    def by_path(self) -> dict[str, Any] | None:
        """For a GeoTIFF that holds all that the layer shows."""
        provider, path = self.provider, Path(self.provider.dataSourceUri())
        if path.suffix.lower() not in (".tif", ".tiff") or not path.is_file():
            return None
        extras, ranges = Path(f"{path}.aux.xml"), provider.userNoDataValues(self.band)
        if (
            (extras.is_file() and OVERRULING.search(extras.read_bytes()))
            or any(path.with_suffix(world).exists() for world in (".tfw", ".tifw", ".wld"))
            or provider.sourceHasNoDataValue(self.band) > provider.useSourceNoDataValue(self.band)
            or any(one.min() != one.max() for one in ranges)
        ):
            return None
        nodata = [one.min() for one in ranges]
        return {"grid": path, "band": self.band, "nodata": nodata, "crs": crs_text(self.crs)}

    def as_array(self, feedback: Any) -> dict[str, Any] | None:
        """`None` after Cancel."""
        left, top = self.extent.xMinimum(), self.extent.yMaximum()
        width, height = self.extent.width() / self.cols, self.extent.height() / self.rows
        strips, step = [], max(STRIP_CELLS // self.cols, 1)
        for row in range(0, self.rows, step):
            if feedback.isCanceled():
                return None
            rows = min(step, self.rows - row)
            bottom = top - (row + rows) * height
            extent = QgsRectangle(left, bottom, self.extent.xMaximum(), top - row * height)
            strips.append(cells_of(self.provider.block(self.band, extent, self.cols, rows)))
        transform = Transform((left, width, 0.0, top, 0.0, -height))
        return {"grid": np.ma.vstack(strips), "transform": transform, "crs": crs_text(self.crs)}


def cells_of(block: Any) -> Any:
    if not block.isValid():
        raise QgsProcessingException("QGIS could not read the raster.")
    values = np.array(block.as_numpy(use_masking=False))
    if block.hasNoDataValue():
        return np.ma.masked_equal(values, values.dtype.type(block.noDataValue()))
    if block.hasNoData():
        flags = np.fromiter(map(block.isNoData, range(values.size)), bool, values.size)
        return np.ma.masked_array(values, flags)
    return values


@dataclass
class Shapes:
    """Features. The package asks for `to_crs` only where it cannot project them itself."""

    geometries: list[Any]
    own_crs: Any
    transforms: Any

    @property
    def crs(self) -> str:
        return crs_text(self.own_crs)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        features = [
            {
                "type": "Feature",
                "properties": {"number": number},
                "geometry": json.loads(one.asJson()),
            }
            for number, one in enumerate(self.geometries)
        ]
        return {"type": "FeatureCollection", "features": features}

    def to_crs(self, text: str) -> "Shapes":
        crs = QgsCoordinateReferenceSystem()
        crs.createFromUserInput(text)
        transform = QgsCoordinateTransform(self.own_crs, crs, self.transforms)
        moved = []
        for one in self.geometries:
            longest = LONGEST_EDGE * one.length()
            moved.append(one.densifyByDistance(longest) if longest > 0 else QgsGeometry(one))
            try:
                moved[-1].transform(transform)
            except QgsCsException as error:
                raise ValueError("a feature lies where the raster's CRS does not reach") from error
        return Shapes(moved, crs, self.transforms)
