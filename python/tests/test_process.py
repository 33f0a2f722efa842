"""The package among threads, signals and forks, and the command that it installs."""

import doctest
import multiprocessing
import os
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import numpy as np
import pytest

import tetromax

ROOT = Path(__file__).parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "tetromax")


def test_another_thread_runs_during_a_search_and_can_interrupt_it():
    endless = np.random.default_rng(1).lognormal(sigma=2, size=(400, 400))
    # A job that a script starts in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        tetromax.solve(endless, size=1000)


def sum_on_threads(value):
    return tetromax.solve(np.full((600, 600), value), threads=2)


def test_it_works_after_fork():
    assert sum_on_threads(1).sum == 4
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert [best.sum for best in pool.map(sum_on_threads, [2, 3])] == [8, 12]


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "tetromax"]])
def test_the_command(command):
    solved = subprocess.run([*command, ROOT / "examples/sample1.txt"], capture_output=True)
    assert (solved.returncode, solved.stdout) == (0, b"19\n")
    refused = subprocess.run(command, input=b"1 4\n1 2 x 4\n", capture_output=True)
    assert (refused.returncode, refused.stdout) == (2, b"")


def test_the_command_starts_without_numpy():
    code = "import sys, tetromax.__main__; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"


LIMITED = """
import resource
import numpy as np
import tetromax

grid = np.zeros((8000, 8000), "u1")
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (40 << 20),) * 2)
try:
    tetromax.solve({arguments}, threads=1)
except MemoryError:
    print(tetromax.solve([[1, 2], [3, 4]]).sum)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux heeds the limit")
@pytest.mark.parametrize(
    "arguments",
    [
        "grid[:6000], size=50",
        "grid, size=50, compact=True",
        "grid, fill=0.5",
        "grid, nodata=1",
    ],
)
def test_the_interpreter_outlives_a_lack_of_memory(arguments):
    code = LIMITED.format(arguments=arguments)
    # A thread's own arena would take more address space than is left, before any work is done.
    env = os.environ | {"MALLOC_ARENA_MAX": "1"}
    assert subprocess.check_output([sys.executable, "-c", code], env=env, timeout=300) == b"10\n"


def test_the_examples_in_the_docs(monkeypatch):
    monkeypatch.chdir(ROOT)
    for result in [
        doctest.testmod(tetromax),
        doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False),
        doctest.testfile(str(ROOT / "docs/notebooks.md"), module_relative=False),
    ]:
        assert result.attempted > 0 and result.failed == 0


@pytest.mark.filterwarnings("ignore:the best piece straggles")
@pytest.mark.parametrize("dtype", [int, np.float32, np.float64])
@pytest.mark.parametrize("seed", range(4))
def test_progress_can_stop_a_run(seed, dtype):
    grid, seen = np.random.default_rng(seed).uniform(1, 1000, (300, 300)).astype(dtype), []
    with pytest.warns(tetromax.UnprovenWarning):
        best = tetromax.solve(grid, size=400, progress=lambda *both: not seen.append(both))
    assert seen[0][0] <= best.sum <= best.bound <= seen[0][1]
