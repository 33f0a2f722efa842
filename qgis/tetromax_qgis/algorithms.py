"""The four algorithms. Their docstrings are the help in their dialogs."""

from qgis.core import QgsProcessingProvider

from . import fields as f
from .dialog import Dialog


class BestRegions(Dialog):
    """Finds the connected region of an area that holds the largest or the smallest sum, then
    the best that keeps clear of it, and so on.

    Example: on a raster of habitat scores, an area of 500 hectares, 3 regions and 2 km
    apart gives three reserves.
    """

    title = "Best regions"
    fields = (f.AREA, f.COMPACT, f.COUNT, f.APART, f.GOAL, f.WITHIN, f.EXCLUDE, f.EXISTING)
    has_centres = False


class BestCircles(Dialog):
    """Finds the circle that holds the largest sum, then the best that keeps clear of it, and
    so on. For circles that may overlap, use Cover.

    Example: on a population raster, a radius of 5 km and 3 circles gives the three most
    crowded places.
    """

    title = "Best circles"
    fields = (f.RADIUS, f.COUNT, f.APART, f.WITHIN, f.EXCLUDE, f.CANDIDATES, f.EXISTING, f.OVERHANG)


class SmallestCircle(Dialog):
    """Finds the smallest circle that holds a share of the raster's sum, or a given sum. Fill
    in one of the two.

    Example: on a population raster, a share of 50 gives the smallest circle in which half
    of the people live.
    """

    title = "Smallest circle"
    fields = (f.SHARE, f.SUM, f.WITHIN, f.EXCLUDE, f.CANDIDATES)
    either = (f.SHARE, f.SUM)
    numbers = ("FOUND_RADIUS", "COVERAGE")


class Cover(Dialog):
    """Finds the sites whose circles cover the most together, or the fewest sites that reach a
    share. Fill in either the number or the share. A cell counts once, and each existing
    site covers its circle already.

    Example: on a population raster, a radius of 10 km, 10 sites, clinics as candidates and
    hospitals as existing sites gives the ten clinics to upgrade.
    """

    title = "Cover"
    fields = (f.RADIUS, f.SITES, f.SHARE, f.WITHIN, f.EXCLUDE, f.CANDIDATES, f.EXISTING)
    either = (f.SITES, f.SHARE)
    keywords = {"cover": True}
    numbers = ("BEFORE", "COVERAGE")


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "tetromax"

    def name(self) -> str:
        return "tetromax"

    def loadAlgorithms(self) -> None:
        for algorithm in (BestRegions, BestCircles, SmallestCircle, Cover):
            self.addAlgorithm(algorithm())
