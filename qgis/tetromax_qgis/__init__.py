"""A Processing provider for QGIS. The zip has the Python package in the folder `lib`."""

import platform
import sys
from pathlib import Path
from typing import Any

from qgis.core import QgsApplication

HERE = Path(__file__).parent


class Plugin:
    """QGIS gives the names of its methods."""

    def __init__(self, interface: Any) -> None:
        self.interface = interface
        self.provider: Any = None

    def initProcessing(self) -> None:
        if self.provider is not None:
            return
        sys.path.insert(0, str(HERE / "lib"))
        try:
            import tetromax  # noqa: F401
        except ImportError as error:
            self.complain(error)
            return
        from .algorithms import Provider

        self.provider = Provider()
        QgsApplication.processingRegistry().addProvider(self.provider)

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        if self.provider is not None:
            QgsApplication.processingRegistry().removeProvider(self.provider)

    def complain(self, error: ImportError) -> None:
        made_for = (HERE / "platform.txt").read_text().strip()
        text = (
            f"This zip is for {made_for}, and does not load in this QGIS for {platform.system()} "
            f"on {platform.machine()}. Install the zip for your system. ({error})"
        )
        if self.interface is None:
            print(f"tetromax: {text}", file=sys.stderr)
        else:
            self.interface.messageBar().pushCritical("tetromax", text)


def classFactory(interface: Any) -> Plugin:
    return Plugin(interface)
