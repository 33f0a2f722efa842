"""A grid in a file, which the engine reads."""

from __future__ import annotations

import os
import stat
from typing import NamedTuple


class File(NamedTuple):
    """What it takes to read a grid, now and again for a picture."""

    path: str
    """Absolute, since the working directory may change."""
    name: str
    reading: dict[str, object]
    nodata: list[float | str]
    version: tuple[int, int] | None

    def is_unchanged(self) -> bool:
        """Whether reading it again would give the same grid."""
        try:
            return self.version is not None and self.version == _version(self.path)
        except OSError:
            return False


def as_file(
    path: str | os.PathLike[str], reading: dict[str, object], nodata: list[float | str]
) -> File:
    """Raises ``FileNotFoundError`` and its kin as ``open`` does."""
    given = os.fsdecode(path)
    name = given if given.isprintable() else repr(given)
    # Unlike abspath, this leaves a ".." after a link for the system to follow.
    absolute = given if os.path.isabs(given) else os.path.join(os.getcwd(), given)
    return File(absolute, name, reading, nodata, _version(given))


def _version(path: str) -> tuple[int, int] | None:
    """The size and the time of a file. A pipe has none, and can be read only once."""
    about = os.stat(path)
    return (about.st_size, about.st_mtime_ns) if stat.S_ISREG(about.st_mode) else None


def as_plain_file(path: str | os.PathLike[str]) -> File:
    """A footprint or a mask, which no keyword for reading reaches."""
    return as_file(path, {}, [])
