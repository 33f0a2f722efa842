"""A fresh profile with the zip installed, and a QGIS in this process."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from qgis.core import QgsApplication


class Profile:
    def __init__(self, folder):
        self.plugins = folder / "profiles/default/python/plugins"
        self.env = os.environ | {"QGIS_CUSTOM_CONFIG_PATH": str(folder)}
        zipfile.ZipFile(os.environ["PLUGIN_ZIP"]).extractall(self.plugins)

    def call(self, *args, stdin=None):
        words = ["qgis_process", *args]
        return subprocess.run(words, env=self.env, input=stdin, capture_output=True, text=True)

    def enable(self):
        return self.call("plugins", "enable", "tetromax_qgis")

    def attempt(self, algorithm, **inputs):
        stdin = json.dumps({"inputs": {"OUTPUT": "TEMPORARY_OUTPUT"} | inputs}, default=str)
        return self.call("run", f"tetromax:{algorithm}", "-", stdin=stdin)

    def run(self, algorithm, **inputs):
        done = self.attempt(algorithm, **inputs)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@pytest.fixture
def fresh_profile(tmp_path):
    return Profile(tmp_path)


@pytest.fixture(scope="session")
def profile(tmp_path_factory):
    made = Profile(tmp_path_factory.mktemp("profile") / "사용자 이름")
    assert made.enable().returncode == 0
    return made


@pytest.fixture(scope="session")
def app(profile):
    running = QgsApplication([], True, str(profile.plugins.parents[1]))
    running.initQgis()
    sys.path += [str(profile.plugins), str(Path(running.pkgDataPath(), "python/plugins"))]
    import tetromax_qgis

    plugin = tetromax_qgis.classFactory(None)
    plugin.initProcessing()
    yield running
    plugin.unload()
