"""Takes the `answer` out of each problem in a JSON Lines file."""

import math
from dataclasses import replace

from hgrdsl.evaluation.answers import Answer, tolerance_of
from hgrdsl.readers.files import Entry
from hgrdsl.runtime.errors import HgrError, UnreadableFileError

_HIDDEN = ("answer", "choices", "solution")


def apart_from_its_answer(entry: Entry) -> tuple[Entry, Answer]:
    """An answer of `null` says that no value is right."""
    if isinstance(data := entry.content, HgrError):
        raise UnreadableFileError(str(data))
    if not isinstance(data, dict) or "answer" not in data:
        raise UnreadableFileError(f"{entry.place}: needs an `answer`")
    problem = {key: item for key, item in data.items() if key not in _HIDDEN}
    if (written := str(data["answer"]).strip()) == "proved":
        return replace(entry, content=problem), Answer(None, 0, is_claim=True)
    try:
        value = None if data["answer"] is None else float(written)
    except ValueError:
        value = math.nan
    if value is not None and not math.isfinite(value):
        raise UnreadableFileError(f'{entry.place}: `answer` must be a number, null or "proved"')
    # JSON does not keep how many zeros a number was written with.
    written = written.removesuffix(".0") if isinstance(data["answer"], float) else written
    tolerance = tolerance_of(value, written, str(data.get("problem_text")))
    return replace(entry, content=problem), Answer(value, tolerance, has_no_value=value is None)
