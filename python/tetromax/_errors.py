"""What ``solve`` raises and warns of, beyond Python's own kinds."""

from collections.abc import Sequence


class NoPlacementError(Exception):
    """The piece fits nowhere on the grid."""


class UnprovenWarning(UserWarning):
    """The time limit or the tolerance ended the work before the answer was proven."""


class IntentWarning(UserWarning):
    """The answer may be to another question than you meant."""


class Remark(str):
    """The text of an error or a warning, with what it is made of. Code goes by that alone."""

    kind = "other"
    cause = ""
    hint: str | None = None
    """Each ``{}`` in it stands for the next of the settings."""
    settings: Sequence[tuple[str, str | None]] = ()
    """The keywords that the hint names, each with its value if it has one."""
    grid_crs: str | None = None
    """For a "foreign mask": the projection that it could not be brought to."""


def remark_of(error: Exception) -> Remark:
    text = error.args[0] if error.args else None
    return text if isinstance(text, Remark) else Remark(error)
