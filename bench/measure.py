"""Timing in turns, with the answers compared."""

import math
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "target/release/tetromax"

Entry = Callable[[], float | None]
Words = list[str | Path]


def race(
    rounds: int, entries: dict[str, Entry], pick: Callable[[list[float]], float] = statistics.median
) -> dict[str, float]:
    """The seconds of each entry. All that give an answer must give the same one."""
    seconds: dict[str, list[float]] = {name: [] for name in entries}
    answers = {}
    # Otherwise the system writes the inputs to disk during the race.
    os.sync()
    for _ in range(rounds):
        for name, entry in entries.items():
            start = time.perf_counter()
            answer = entry()
            seconds[name].append(time.perf_counter() - start)
            if answer is not None:
                answers[name] = answer
    if not math.isclose(min(answers.values()), max(answers.values()), rel_tol=1e-6):
        raise SystemExit(f"the answers differ: {answers}")
    return {name: pick(times) for name, times in seconds.items()}


def command(words: Words, stdin: Path) -> Entry:
    """An entry that runs a whole program. One that prints 0 has no answer."""

    def run() -> float | None:
        with stdin.open("rb") as file:
            return float(subprocess.check_output(words, stdin=file)) or None

    return run


def peak_mebibytes(words: Words) -> float:
    """Watches the process, since on Linux `ru_maxrss` would start from this one's memory."""
    peak = 0
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            _, found, rest = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")
            peak = int(rest.split()[0]) if found else peak
            time.sleep(0.001)
    return peak / 1024


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))
