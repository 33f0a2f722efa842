"""The fields of the dialogs. Each stands for a keyword of `tetromax.solve`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from qgis.core import (
    Qgis,
    QgsProcessingParameterArea,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterDistance,
    QgsProcessingParameterDuration,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterNumber,
)

INTEGER = Qgis.ProcessingNumberParameterType.Integer
DOUBLE = Qgis.ProcessingNumberParameterType.Double


class Field(NamedTuple):
    name: str
    label: str
    keyword: str
    make: Callable[[str, str], Any]
    """It makes a parameter of the name and the label."""
    convert: Callable[[Any], Any] = lambda value: value
    is_advanced: bool = False


def number(kind: Any, default: float | None, **limits: float) -> Callable[[str, str], Any]:
    return lambda *names: QgsProcessingParameterNumber(
        *names, kind, default, default is None, **limits
    )


def switch(default: bool) -> Callable[[str, str], Any]:
    return lambda *names: QgsProcessingParameterBoolean(*names, default)


def choice(*options: str) -> Callable[[str, str], Any]:
    return lambda *names: QgsProcessingParameterEnum(*names, list(options), defaultValue=0)


def measure(kind: Any, unit: Any, default: float) -> Callable[[str, str], Any]:
    """It has no parent layer, so that it is never in degrees. The dialog offers other units."""

    def make(name: str, label: str) -> Any:
        parameter = kind(name, label, defaultValue=default, minValue=0)
        parameter.setDefaultUnit(unit)
        return parameter

    return make


def metres(default: float) -> Callable[[str, str], Any]:
    return measure(QgsProcessingParameterDistance, Qgis.DistanceUnit.Meters, default)


def layer(name: str, label: str) -> Any:
    kinds = [Qgis.ProcessingSourceType.VectorAnyGeometry]
    return QgsProcessingParameterFeatureSource(name, label, kinds, optional=True)


HECTARES = measure(QgsProcessingParameterArea, Qgis.AreaUnit.Hectares, 100)
# QGIS shows it in seconds, and gives every duration in milliseconds.
MINUTE = measure(QgsProcessingParameterDuration, Qgis.TemporalUnit.Seconds, 60_000)

AREA = Field("AREA", "Area", "size", HECTARES, "{}ha".format)
COMPACT = Field("COMPACT", "Compact, with a short border", "compact", switch(True))
GOAL = Field("GOAL", "Sum to find", "min", choice("Largest", "Smallest"), bool)
RADIUS = Field("RADIUS", "Radius", "disc", metres(1000), "{}m".format)
COUNT = Field("COUNT", "How many", "top", number(INTEGER, 1, minValue=1))
APART = Field(
    "APART", "Apart, edge to edge", "apart", metres(0), lambda gap: f"{gap}m" if gap else None
)
SITES = Field("SITES", "Number of sites", "top", number(INTEGER, None, minValue=1))
SHARE = Field(
    "SHARE",
    "Share to reach (%)",
    "reach",
    number(DOUBLE, None, minValue=0, maxValue=100),
    "{}%".format,
)
SUM = Field("SUM", "Sum to reach", "reach", number(DOUBLE, None, minValue=0))

WITHIN = Field("WITHIN", "Mask to stay within", "within", layer)
EXCLUDE = Field("EXCLUDE", "Mask to exclude", "exclude", layer)
CANDIDATES = Field("CANDIDATES", "Candidate centres", "centres", layer)
EXISTING = Field("EXISTING", "Existing sites", "existing", layer)

OVERHANG = Field(
    "OVERHANG",
    "May hang over the edge and over cells with no data",
    "overhang",
    switch(True),
    is_advanced=True,
)
ADVANCED = (
    Field("FILL", "Count cells with no data as", "fill", number(DOUBLE, None), is_advanced=True),
    Field(
        "DENSITY",
        "Values are",
        "density",
        choice("Amounts in each cell", "Amounts per km²", "Amounts per hectare"),
        (None, "km2", "ha").__getitem__,
        is_advanced=True,
    ),
    Field(
        "TIME_LIMIT",
        "Time limit (0 for none)",
        "time_limit",
        MINUTE,
        lambda milliseconds: milliseconds / 1000 or None,
        is_advanced=True,
    ),
    Field(
        "TOLERANCE",
        "Stop within this gap (%)",
        "tolerance",
        number(DOUBLE, 0, minValue=0),
        is_advanced=True,
    ),
)
