"""What the algorithms share: from a dialog's fields to one call, and from its answer to outputs."""

from itertools import takewhile
from typing import Any

from qgis.core import (
    NULL,
    Qgis,
    QgsFeatureRequest,
    QgsProcessingAlgorithm,
    QgsProcessingException,
    QgsProcessingOutputBoolean,
    QgsProcessingOutputNumber,
    QgsProcessingParameterBand,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterRasterLayer,
)

from tetromax import Solution
from tetromax._errors import remark_of
from tetromax._solve import Answer

from . import job, results
from .fields import ADVANCED, Field
from .layers import Raster, Shapes

PROOF = """The answer is proven to be the best, unless the time limit comes first. The log then says
so, and gives a bound. Distances are straight, and measured on the ground."""

NUMBERS = {
    "FOUND": "How many were found",
    "TOTAL": "Their sums together",
    "BOUND": "If not proven: what no answer can beat",
    "FOUND_RADIUS": "The radius that was found, in metres",
    "BEFORE": "The sum that existing sites cover",
    "COVERAGE": "The share of the raster's sum that is covered (%)",
}


class Dialog(QgsProcessingAlgorithm):
    """QGIS gives the names of the methods in camel case."""

    title: str
    fields: tuple[Field, ...]
    either: tuple[Field, ...] = ()
    """Just one of these must be filled in."""
    keywords: dict[str, Any] = {}
    numbers: tuple[str, ...] = ()
    has_centres = True

    def createInstance(self) -> "Dialog":
        return type(self)()

    def name(self) -> str:
        return self.title.lower().replace(" ", "")

    def displayName(self) -> str:
        return self.title

    def shortHelpString(self) -> str:
        paragraphs = [*(self.__doc__ or "").split("\n\n"), PROOF]
        return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)

    def initAlgorithm(self, configuration: Any = None) -> None:
        self.addParameter(QgsProcessingParameterRasterLayer("INPUT", "Raster"))
        self.addParameter(QgsProcessingParameterBand("BAND", "Band", 1, "INPUT"))
        for field in (*self.fields, *ADVANCED):
            parameter = field.make(field.name, field.label)
            if field.is_advanced:
                parameter.setFlags(parameter.flags() | Qgis.ProcessingParameterFlag.Advanced)
            self.addParameter(parameter)
        kinds = Qgis.ProcessingSourceType
        self.addParameter(
            QgsProcessingParameterFeatureSink("OUTPUT", self.title, kinds.VectorPolygon)
        )
        if self.has_centres:
            self.addParameter(
                QgsProcessingParameterFeatureSink(
                    "CENTRES", "Centres", kinds.VectorPoint, optional=True
                )
            )
        self.addOutput(QgsProcessingOutputBoolean("PROVEN", "Whether the answer is proven"))
        for name in ("FOUND", "TOTAL", "BOUND", *self.numbers):
            self.addOutput(QgsProcessingOutputNumber(name, NUMBERS[name]))

    def prepareAlgorithm(self, parameters: dict[str, Any], context: Any, feedback: Any) -> bool:
        """It runs on the thread that the layer belongs to."""
        layer = self.parameterAsRasterLayer(parameters, "INPUT", context)
        if layer is None:
            raise QgsProcessingException(self.invalidRasterError(parameters, "INPUT"))
        band = self.parameterAsInt(parameters, "BAND", context)
        if not 1 <= band <= layer.bandCount():
            raise QgsProcessingException(f'"Band" must be from 1 to {layer.bandCount()}.')
        self.raster = Raster(layer, band)
        return True

    def processAlgorithm(
        self, parameters: dict[str, Any], context: Any, feedback: Any
    ) -> dict[str, Any]:
        fields, keywords = (*self.fields, *ADVANCED), dict(self.keywords)
        self.candidates: list[Any] = []
        values = {field: self.value_of(field, parameters, context, feedback) for field in fields}
        if self.either and sum(values[field] is not None for field in self.either) != 1:
            names = " or ".join(f'"{field.label}"' for field in self.either)
            raise QgsProcessingException(f"Fill in either {names}.")
        keywords |= {
            field.keyword: field.convert(value)
            for field, value in values.items()
            if value is not None
        }
        try:
            found = self.solve(keywords, feedback)
        except (ValueError, OSError, MemoryError) as error:
            raise QgsProcessingException(job.worded(remark_of(error), fields)) from None
        if found is None:
            return {}
        for doubt in found.doubts:
            feedback.pushWarning(job.worded(doubt, fields))
        if isinstance(found.result, Exception):
            raise QgsProcessingException(job.worded(remark_of(found.result), fields))
        for note in found.result.notes:
            feedback.pushInfo(note)
        if found.shortfall is not None:
            feedback.pushWarning(job.worded(found.shortfall, fields))
        return self.outputs(found.result, parameters, context)

    def value_of(
        self, field: Field, parameters: dict[str, Any], context: Any, feedback: Any
    ) -> Any:
        """`None` for one that is left empty."""
        definition = self.parameterDefinition(field.name)
        if parameters.get(field.name) in (None, "", NULL) and definition.defaultValue() is None:
            return None
        if definition.type() == "source":
            return self.shapes_of(field, parameters, context, feedback)
        if definition.type() == "boolean":
            return self.parameterAsBoolean(parameters, field.name, context)
        if definition.type() == "enum":
            return self.parameterAsEnum(parameters, field.name, context)
        number = self.parameterAsDouble(parameters, field.name, context)
        return int(number) if number.is_integer() else number

    def shapes_of(
        self, field: Field, parameters: dict[str, Any], context: Any, feedback: Any
    ) -> Shapes:
        source = self.parameterAsSource(parameters, field.name, context)
        if source is None:
            raise QgsProcessingException(self.invalidSourceError(parameters, field.name))
        # A polygon that crosses itself still has an inside.
        unchecked = Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
        every = source.getFeatures(QgsFeatureRequest(), unchecked)
        features = [
            one
            for one in takewhile(lambda _: not feedback.isCanceled(), every)
            if one.hasGeometry()
        ]
        if field.keyword == "centres":
            self.candidates = features
        geometries = [one.geometry() for one in features]
        for geometry in geometries:
            geometry.convertToStraightSegment()
        crs = source.sourceCrs() if source.sourceCrs().isValid() else self.raster.crs
        return Shapes(geometries, crs, context.transformContext())

    def solve(self, keywords: dict[str, Any], feedback: Any) -> Answer | None:
        if (file := self.raster.by_path()) is not None:
            try:
                return job.run(file | keywords, feedback)
            except ValueError as error:
                if remark_of(error).kind != "input":
                    raise
        array = self.raster.as_array(feedback)
        return None if array is None else job.run(array | keywords, feedback)

    def outputs(
        self, solution: Solution, parameters: dict[str, Any], context: Any
    ) -> dict[str, Any]:
        outlines = results.polygons(solution)
        layers = {"OUTPUT": (results.columns(), Qgis.WkbType.MultiPolygon, outlines)}
        if self.has_centres:
            columns = results.columns(self.candidates[0].fields() if self.candidates else ())
            layers["CENTRES"] = (
                columns,
                Qgis.WkbType.Point,
                results.centres(solution, outlines, self.candidates),
            )
        share = solution.share if solution.coverage is None else solution.coverage
        numbers = {
            "FOUND": len(solution.placements),
            "TOTAL": sum(one.sum for one in solution.placements),
            "BOUND": solution.bound,
            "FOUND_RADIUS": solution.radius,
            "BEFORE": solution.before,
            "COVERAGE": None if share is None else 100 * share,
        }
        made: dict[str, Any] = {"PROVEN": solution.optimal}
        made |= {name: number for name, number in numbers.items() if self.outputDefinition(name)}
        for name, (columns, kind, features) in layers.items():
            sink, made[name] = self.parameterAsSink(
                parameters, name, context, columns, kind, self.raster.crs
            )
            if sink is None:
                continue
            if not sink.addFeatures(features):
                raise QgsProcessingException(self.writeFeatureError(sink, parameters, name))
            if context.willLoadLayerOnCompletion(made[name]):
                details = context.layerToLoadOnCompletionDetails(made[name])
                details.name += "" if solution.optimal else " (not proven)"
                details.setPostProcessor(results.styler())
        return made
