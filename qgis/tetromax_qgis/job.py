"""One call of the package, which Cancel can leave behind; and its remarks, for a dialog."""

import threading
from collections.abc import Iterable
from concurrent.futures import Future, wait
from typing import Any

from tetromax._errors import Remark
from tetromax._solve import Answer, answer

from .fields import Field

# Seconds between two looks at Cancel.
POLL = 0.1

REPROJECT = (
    'reproject the raster to a local CRS with "Warp (reproject)", resampling by Sum for counts'
)


def run(keywords: dict[str, Any], feedback: Any) -> Answer | None:
    """`None` after Cancel. The work then ends on its own thread, at its next report."""
    gaps: list[float] = []
    future: Future[Answer] = Future()

    def note_gap(best: float, bound: float) -> bool:
        gaps.append(abs(bound - best))
        return is_left_behind.is_set()

    def work() -> None:
        try:
            future.set_result(answer({**keywords, "progress": note_gap}))
        except BaseException as error:
            future.set_exception(error)

    is_left_behind = threading.Event()
    threading.Thread(target=work, daemon=True).start()
    while not wait([future], POLL).done:
        if feedback.isCanceled():
            is_left_behind.set()
            return None
        if gaps and max(gaps) > 0:
            feedback.setProgress(100 * (1 - gaps[-1] / max(gaps)))
    return future.result()


def worded(remark: str, fields: Iterable[Field]) -> str:
    """A hint is left out if it needs an option that the dialog lacks."""
    if not isinstance(remark, Remark) or not remark.cause:
        return remark
    labels = {field.keyword: f'"{field.label}"' for field in fields}
    if remark.kind == "unmeasurable":
        return f"{remark.cause}; {REPROJECT}"
    if remark.hint is None or any(name not in labels for name, _ in remark.settings):
        return remark.cause
    hint = remark.hint
    for name, value in remark.settings:
        hint = hint.replace("{}", labels[name] + (f" at {value}" if value else ""), 1)
    return f"{remark.cause}; {hint}"
