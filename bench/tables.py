"""A tetromino on large CSV files, against pandas and shifted sums.

As a program, it is that peer: tables.py FILE [labelled]
"""

import os
import sys
from pathlib import Path

import numpy as np
import pandas

import peers
from measure import BINARY, Words, command, duration, heading, peak_mebibytes, race, row


def write(path: Path, shape: tuple[int, int], *, decimal: bool, labelled: bool) -> None:
    """Values up to 1000, whole or with two decimals."""
    texts = [f"{n / 100:.2f}" for n in range(100_000)] if decimal else [*map(str, range(1, 1001))]
    cells = np.array(texts, dtype=object)[np.random.default_rng(1).integers(len(texts), size=shape)]
    with path.open("w") as file:
        if labelled:
            print("", *(f"day {col}" for col in range(shape[1])), sep=",", file=file)
        for number, line in enumerate(cells):
            label = f"site {number}," if labelled else ""
            print(label + ",".join(line), file=file)


def tables(folder: Path) -> None:
    heading("CSV", "tetromax", "pandas and NumPy", "Peak")
    path, nothing = folder / "table.csv", Path(os.devnull)
    for name, shape, decimal, labelled in [
        ("5000x5000 decimals", (5000, 5000), True, False),
        ("5000x5000 integers, with labels", (5000, 5000), False, True),
        ("1,000,000x10 decimals, with labels", (1_000_000, 10), True, True),
        ("4x2,500,000 integers", (4, 2_500_000), False, False),
    ]:
        write(path, shape, decimal=decimal, labelled=labelled)
        ours: Words = [BINARY, path]
        peer: Words = [sys.executable, __file__, path, *(["labelled"] if labelled else [])]
        # pandas is slow enough for one round to do.
        theirs = race(1, {"ours": command(ours, nothing), "peer": command(peer, nothing)})["peer"]
        seconds = race(7, {"ours": command(ours, nothing)})["ours"]
        row(name, duration(seconds), f"{theirs / seconds:.1f}×", f"{peak_mebibytes(ours):.0f} MiB")


if __name__ == "__main__":
    first = 0 if sys.argv[2:] else None
    frame = pandas.read_csv(sys.argv[1], header=first, index_col=first)
    print(peers.shifted_sums(frame.to_numpy(), peers.polyominoes(4)))
